"""How a theory plugs into the prover.

Its `prove` registers a reader for each operator or function that it understands (`@reads`), describes the
atoms that its readers leave behind (an `AtomKind`), and may add ways to finish a proof (`@tactic`).
Rarer needs have a `Hook` in the module that calls it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from flint import arb

from ..terms.term import Op, Term, UnsupportedError, call
from .hooks import Hook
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
Estimate: TypeAlias = tuple[Poly, Signs | Poly]
"""A polynomial with its possible signs, or with another polynomial that has the same sign."""
Differential: TypeAlias = Callable[[Poly], Poly]
Reader: TypeAlias = "Callable[[Session, Term], Poly]"

READERS: dict[Op | str, tuple[Reader, str]] = {}
COARSE_READERS: dict[Op | str, Callable[[Session, Term], Poly | None]] = {}
"""Those that come first in a session that keeps costly terms whole. None passes."""
COSTLY: set[Op | str] = set()
"""The heads of those terms."""
TACTICS: Hook[[Session, Poly, Signs], bool] = Hook()
"""Ways to show that a residual has one of the wanted signs."""
RESTATEMENTS: Hook[[Session, Poly], Poly] = Hook()
"""Maps from a polynomial to another one with the same sign."""
ESTIMATES: Hook[[Session, list[Atom], Poly], Iterable[Estimate]] = Hook()
"""What holds between some atoms, for the solver to use on a residual."""
SPELLINGS: Hook[[Session, list[Atom], Poly], Iterable[Term]] = Hook()
"""Terms that might have been written for those atoms, at which lemmas are worth trying."""
CARTESIAN: Hook[[Session, Poly], Poly] = Hook()
"""The same value, with the imaginary unit as the only scalar in it that is not real."""
tactic = TACTICS.add


def mirrored(signs: Signs) -> Signs:
    return signs & ZERO | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


def head_of(term: Term) -> Op | str:
    return f"{term.data}()" if term.op in (Op.CALL, Op.CONSTANT) else term.op


def reads(field: str, *heads: Op | str) -> Callable[[Reader], Reader]:
    """Register the normal form of an operator, or of a CALL or CONSTANT by its name.

    A reader may take it that the term is defined, but learns nothing else from that.
    """

    def register(reader: Reader) -> Reader:
        READERS.update({head if isinstance(head, Op) else f"{head}()": (reader, field) for head in heads})
        return reader

    return register


class AtomKind:
    """What is known about one sort of atom. The defaults know nothing."""

    name = ""
    """The function that the default `write` calls."""
    continuous = True
    """Whether it is continuous in its arguments wherever `singularities` allows."""
    solvable = True
    """Whether an equation may be solved for it."""
    has_identities = False
    """Whether different polynomials in such atoms are often equal in value."""
    is_base = False
    """Whether it only stands for its argument, under a root or in a denominator."""
    is_power = False
    """Whether it may stand for a power of zero, which the normal form treats as if it were positive."""
    is_total = False
    """Whether it binds a variable, which is its `data`."""
    is_mean = False
    """Whether it averages over what is random in its first argument."""
    is_unknown = False
    """Whether it is arbitrary even if it depends on no symbol."""
    is_derivative = False
    """Whether it is written as a DERIVATIVE."""
    is_increasing = False
    """Whether it grows with its first argument."""
    never_zero = is_inverse = is_whole = keeps_sign = False
    signs = spectrum = ANY
    """Of a number, and of the eigenvalues of a symmetric matrix."""
    ball: Callable[..., arb] | None = None
    """Its value, from balls around its arguments."""

    def write(self, atom: Atom) -> Term:
        return call(self.name, *map(write, atom.args))

    def prepare(self, session: Session, atom: Atom) -> None:
        """Set the attributes of a new atom that do not follow from its arguments."""

    def sign(self, session: Session, atom: Atom) -> Signs:
        return session.sign(atom.args[0]) if self.keeps_sign else self.signs

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        """Linear inequalities that hold for the atom."""
        return ()

    def is_integer(self, session: Session, atom: Atom) -> bool:
        return self.is_whole

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        """Conditions that are enough for the atom to be defined."""
        return ()

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        """Exhaustive statements, under each of which the atom simplifies."""
        return ()

    def alternatives(self, atom: Atom) -> list[list[Bound]]:
        """An exact description for the solver: all bounds in one of these lists hold."""
        return []

    def moved(self, session: Session, atom: Atom, *args: Poly) -> Poly:
        """The same function at other arguments."""
        return session.atom(self, *args, data=atom.data)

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
        return self.spectrum

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """Apply the identities between atoms of this kind; the result is zero only if `poly` is."""
        return poly
