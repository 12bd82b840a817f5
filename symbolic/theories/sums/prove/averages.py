"""What sums, integrals and expectations have in common: they are linear, and keep an order."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import ANY, NONZERO, ZERO, AtomKind, Differential, Signs
from ....prover.session import Session
from ....terms.term import UnsupportedError
from ...matrices.prove.definiteness import definiteness
from ...matrices.prove.words import FORM_VALUES, Form, Letters, letters_in, letters_of, multiply, spelled, transpose


class Measure(ABC):
    """One way of averaging, such as summing over one range with one variable."""

    @abstractmethod
    def covers(self, atom: Atom) -> bool:
        """Whether the atom is an average of this sort."""

    @abstractmethod
    def body(self, session: Session, atom: Atom) -> Poly: ...

    @abstractmethod
    def close(self, session: Session, poly: Poly) -> Poly:
        """The average of a polynomial."""

    @abstractmethod
    def varies(self, session: Session, atom: Atom) -> bool: ...

    def keeps_order(self, session: Session) -> bool:
        return True

    def has_mass(self, session: Session) -> bool:
        """Whether the average of something positive is positive."""
        return True


@dataclass(frozen=True)
class Joint(Measure):
    """One average inside another."""

    outer: Measure
    inner: Measure

    def covers(self, atom: Atom) -> bool:
        return False  # no one atom is of both

    def body(self, session: Session, atom: Atom) -> Poly:
        raise UnsupportedError("the body of a joint average")

    def close(self, session: Session, poly: Poly) -> Poly:
        return self.outer.close(session, self.inner.close(session, poly))

    def varies(self, session: Session, atom: Atom) -> bool:
        return self.outer.varies(session, atom) or self.inner.varies(session, atom)

    def keeps_order(self, session: Session) -> bool:
        return self.outer.keeps_order(session) and self.inner.keeps_order(session)

    def has_mass(self, session: Session) -> bool:
        return self.outer.has_mass(session) and self.inner.has_mass(session)


class Average(AtomKind, ABC):
    """The average of one monomial, which is the first argument."""

    @abstractmethod
    def measure(self, session: Session, atom: Atom, avoid: Iterable[str] = ()) -> Measure:
        """The atom's measure, with a variable that is none of the names to avoid."""

    def mapped(self, session: Session, atom: Atom, change: Callable[[Poly], Poly], avoid: Iterable[str] = ()) -> Poly:
        measure = self.measure(session, atom, avoid)
        return measure.close(session, change(measure.body(session, atom)))

    def sign(self, session: Session, atom: Atom) -> Signs:
        return average_sign(session, self.measure(session, atom), session.sign(atom.args[0]))

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return self.mapped(session, atom, lambda body: transpose(session, body))

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        return average_sign(session, self.measure(session, atom), definiteness(session, atom.args[0]))

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return self.mapped(session, atom, lambda body: under_the_sign(body, d))


def under_the_sign(body: Poly, d: Differential) -> Poly:
    """The differential of an integrand. A moving jump, as of |x - t|/(x - t), would add a term of its own."""
    kinked = any(atom.kind.name in ("abs", "phase") and d(atom.args[0]) for atom in sorted(body.deep))
    smoothed = all(e > 0 and atom.kind.name != "phase" for monomial in body.terms for atom, e in monomial)
    if kinked and not smoothed:
        raise UnsupportedError("a derivative under an integral whose integrand may jump")
    return d(body)


def average_sign(session: Session, measure: Measure, signs: Signs) -> Signs:
    if signs & NONZERO == NONZERO or not measure.keeps_order(session):
        return ANY
    return signs if signs & ZERO or measure.has_mass(session) else signs | ZERO


def keep_whole(session: Session, measure: Measure, body: Poly, value: Poly) -> None:
    """Keep what is lost in splitting or evaluating an average: its body, and its sign."""
    session.grant(value, lambda later: average_sign(later, measure, later.sign(body)))
    if value and not value.shape:
        session.averages[value] = (measure, body, session.space.used)


@FORM_VALUES.add()
def absorbed(session: Session, form: Form, letters: Letters) -> Poly | None:
    """Move the rest of a word into a sum that is one of its letters."""
    at = next((at for at, letter in enumerate(letters) if letter.kind.is_total), None)
    if at is None or not isinstance(kind := letters[at].kind, Average):
        return None
    before, after = spelled(session, letters[:at]), spelled(session, letters[at + 1 :])
    avoid = before.free | after.free
    return kind.mapped(
        session, letters[at], lambda body: form.closed(session, multiply(session, before, body, after)), avoid
    )


def merged(session: Session, measure: Measure, poly: Poly) -> tuple[Poly, Poly]:
    """Two polynomials such that `poly` is the average of the first plus the second."""
    inside, outside = [], []
    for monomial, coefficient in poly:
        term = Poly({monomial: coefficient})
        for atom, exponent in reversed(monomial):
            letters = letters_of(atom) if atom.shape else (atom,)
            at = next((at for at, letter in enumerate(letters) if measure.covers(letter)), None)
            others = Poly.product(((a, e - (a is atom)) for a, e in monomial), coefficient)
            if at is None or exponent < 1 or any(measure.varies(session, a) for a in (*others.atoms, *letters)):
                continue
            ends = (spelled(session, letters[:at]), spelled(session, letters[at + 1 :])) if atom.shape else (UNIT, UNIT)
            inside.append(others * multiply(session, ends[0], measure.body(session, letters[at]), ends[1]))
            break
        else:
            outside.append(term)
    return Poly.sum(inside), Poly.sum(outside)


def measures(session: Session, poly: Poly) -> list[Measure]:
    """The different measures of the averages in a polynomial, the newest first."""
    found: list[Measure] = []
    for atom in sorted({*poly.atoms, *letters_in(poly)}, reverse=True):
        if isinstance(atom.kind, Average) and not any(measure.covers(atom) for measure in found):
            found.append(atom.kind.measure(session, atom, poly.free))
    return found
