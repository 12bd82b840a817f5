"""How a field of mathematics plugs into the prover.

A field is one module in `fields/`, listed in `fields/everything.py`. It registers a reader for each
operator or function that it understands (`@reads`), describes the atoms that its readers leave
behind (a `Kind`), and may add ways to finish a proof (`@tactic`, `@lemmas`, `@restates`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from flint import arb

from ..terms.term import Op, Term, UnsupportedError, call
from .polynomial import Atom, Poly
from .writing import write

if TYPE_CHECKING:
    from .session import Session

# A set of signs that a quantity may have.
Signs: TypeAlias = int
NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY = 3, 5, 6, 7
RELATIONS = {Op.EQ: ZERO, Op.NE: NONZERO, Op.LT: NEGATIVE, Op.LE: NONPOSITIVE, Op.GT: POSITIVE, Op.GE: NONNEGATIVE}

Bound: TypeAlias = tuple[Poly, Signs]
Lemma: TypeAlias = tuple[Poly, Signs | Poly]
"""A polynomial with its possible signs, or with another polynomial that has the same sign."""
Differential: TypeAlias = Callable[[Poly], Poly]
Reader: TypeAlias = "Callable[[Session, Term], Poly]"
Tactic: TypeAlias = "Callable[[Session, Poly, Signs], bool]"
Lemmas: TypeAlias = "Callable[[Session, list[Atom], Poly], Iterable[Lemma]]"
Restatement: TypeAlias = "Callable[[Session, Poly], Poly | None]"

READERS: dict[Op | str, tuple[Reader, str]] = {}
TACTICS: list[tuple[Tactic, str]] = []
LEMMAS: list[tuple[Lemmas, str]] = []
RESTATEMENTS: list[Restatement] = []

_Rule = TypeVar("_Rule")


def mirrored(signs: Signs) -> Signs:
    return signs & ZERO | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


def reads(field: str, *heads: Op | str) -> Callable[[Reader], Reader]:
    """Register the normal form of an operator, or of a CALL or CONSTANT by its name.

    A reader may take it that the term is defined, but learns nothing else from that.
    """

    def register(reader: Reader) -> Reader:
        READERS.update({head if isinstance(head, Op) else f"{head}()": (reader, field) for head in heads})
        return reader

    return register


def _listed(registry: list[tuple[_Rule, str]], name: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        registry.append((rule, name))
        return rule

    return register


def tactic(name: str) -> Callable[[Tactic], Tactic]:
    """Register a way to show that a residual has one of the wanted signs."""
    return _listed(TACTICS, name)


def lemmas(name: str) -> Callable[[Lemmas], Lemmas]:
    """Register a source of true inequalities between some atoms, for the solver to use on a residual."""
    return _listed(LEMMAS, name)


def restates(rule: Restatement) -> Restatement:
    """Register a map from a polynomial to another one with the same sign."""
    RESTATEMENTS.append(rule)
    return rule


class Kind:
    """What is known about one sort of atom. The defaults know nothing."""

    name = ""
    """The function that the default `write` calls."""
    continuous = True
    """Whether it is continuous in its arguments wherever `singularities` allows."""
    solvable = True
    """Whether an equation may be solved for it."""
    has_identities = False
    """Whether different polynomials in such atoms are often equal in value."""

    def write(self, atom: Atom) -> Term:
        return call(self.name, *map(write, atom.args))

    def prepare(self, session: Session, atom: Atom) -> None:
        """Set the attributes of a new atom that do not follow from its arguments."""

    def sign(self, session: Session, atom: Atom) -> Signs:
        return ANY

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        """Linear inequalities that hold for the atom."""
        return ()

    def is_integer(self, session: Session, atom: Atom) -> bool:
        return False

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        """Conditions that are enough for the atom to be defined."""
        return ()

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        """Exhaustive statements, under each of which the atom simplifies."""
        return ()

    def alternatives(self, atom: Atom) -> list[list[Bound]]:
        """An exact description for the solver: all bounds in one of these lists hold."""
        return []

    def moved(self, session: Session, atom: Atom, *args: Poly) -> Poly | None:
        """The same function at other arguments. Only an atom that is written as a DERIVATIVE needs this."""
        return None

    def enclosure(self, atom: Atom, *args: arb) -> arb:
        raise UnsupportedError("no numerical value")

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        """The partial derivative in one argument."""
        raise UnsupportedError("no derivative")

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        changes = enumerate(map(d, atom.args))
        return Poly.sum(self.slope(session, atom, position) * change for position, change in changes if change)

    def transposed(self, session: Session, atom: Atom) -> Poly | None:
        """The transpose of a matrix atom, if there is more to say than that it is one."""
        return None

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        """POSITIVE or NONNEGATIVE for a symmetric matrix atom with such eigenvalues."""
        return ANY

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """Apply the identities between atoms of this kind; the result is zero only if `poly` is."""
        return poly
