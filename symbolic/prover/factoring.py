"""Factors, reciprocals and common denominators."""

from __future__ import annotations

from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, TypeAlias

from flint import arb, fmpq, fmpq_mpoly_ctx

from ..terms.term import Term, UnsupportedError
from .polynomial import UNIT, Atom, Cycle, Exponent, Poly, UndefinedError, content, divided
from .rules import NONZERO, AtomKind, Differential
from .writing import write
from .zero import MAX_PASSES, is_zero

if TYPE_CHECKING:
    from .session import Session

Factors: TypeAlias = tuple[fmpq, list[tuple[Poly, Exponent]]]

_MAX_TERMS, _MAX_DEGREE = 400, 40


class Base(AtomKind):
    """A number or a sum, under a root or in a denominator. Whole positive powers are multiplied out."""

    solvable = False
    has_identities = is_base = keeps_sign = True
    ball = staticmethod(arb)

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0])

    def prepare(self, session: Session, atom: Atom) -> None:
        value = atom.args[0].value
        atom.cycle = Cycle(1, atom.args[0], None if value is None else Poly.number(1 / value))

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return d(atom.args[0])


BASE = Base()


def raised(session: Session, factor: Poly, exponent: Exponent) -> Poly:
    """A power of one factor, which must not be negative if the exponent is fractional."""
    atom = factor.atom
    if atom is None and isinstance(exponent, int) and exponent >= 0:
        return factor**exponent
    return Poly.product([(session.intern(BASE, factor) if atom is None else atom, exponent)])


def factors(session: Session, poly: Poly) -> Factors:
    """A number, and powers of atoms and of sums that do not factor further."""
    key = ("factors", poly)
    if key not in session.space.cache:
        session.space.cache[key] = _factors(session, poly)
    result: Factors = session.space.cache[key]
    return result


def _factors(session: Session, poly: Poly) -> Factors:
    found: list[tuple[Poly, Exponent]] = []
    for _ in range(MAX_PASSES):
        if not (common := content(poly)):
            break
        found += [(atom.base, e) for atom, e in common.items()]
        poly = divided(poly, common)
    scale = poly.value
    if scale is None:
        scale, irreducible = _irreducible(session, poly)
        found += irreducible
    return _collected(scale, found) if scale else (scale, [])


def _collected(scale: fmpq, found: list[tuple[Poly, Exponent]]) -> Factors:
    # A radicand keeps its orientation, and whole powers of its negative join it.
    powers: dict[Poly, Exponent] = {}
    for factor, exponent in sorted(found, key=lambda power: power[1].denominator == 1):
        if exponent.denominator == 1 and factor not in powers and (-factor in powers or factor.primitive()[0] < 0):
            factor, scale = -factor, -scale if exponent % 2 else scale
        powers[factor] = powers.get(factor, 0) + exponent
    return scale, [(factor, e.numerator if e.denominator == 1 else e) for factor, e in powers.items() if e]


def _irreducible(session: Session, poly: Poly) -> Factors:
    scale, poly = poly.primitive()
    atoms = poly.atoms
    rows = [dict(monomial) for monomial in poly.terms]
    steps = [lcm(*(row.get(atom, 0).denominator for row in rows)) for atom in atoms]
    degrees = [tuple(int(row.get(atom, 0) * step) for atom, step in zip(atoms, steps, strict=True)) for row in rows]
    if len(poly) > _MAX_TERMS or not 1 < max(map(sum, degrees)) <= _MAX_DEGREE or min(map(min, degrees)) < 0:
        return scale, [(poly, 1)]
    session.space.meter.spend(10 + len(poly) * len(atoms) // 2)
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)), "lex")
    unit, parts = ring.from_dict(dict(zip(degrees, poly.terms.values(), strict=True))).factor()
    found: list[tuple[Poly, Exponent]] = []
    for part, multiplicity in parts:
        size, factor = Poly.sum(
            Poly.product(zip(atoms, map(_exponent, degree, steps), strict=True), coefficient)
            for degree, coefficient in part.terms()
        ).primitive()
        unit *= size**multiplicity
        found.append((factor, int(multiplicity)))
    return scale * unit, found


def _exponent(degree: int, step: int) -> Exponent:
    return int(degree) if step == 1 else Fraction(int(degree), step)


def assembled(session: Session, scale: fmpq, powers: list[tuple[Poly, Exponent]]) -> Poly:
    result = Poly.number(scale)
    for factor, exponent in powers:
        result *= raised(session, factor, exponent)
    return result


def reciprocal(session: Session, poly: Poly) -> Poly:
    if poly.shape:
        raise UnsupportedError("a division by a matrix")
    if is_zero(session, poly):
        raise UndefinedError("a division by zero")
    if (parts := complex_parts(poly))[1]:
        return (2 * parts[0] - poly) * reciprocal(session, parts[0] ** 2 + parts[1] ** 2)
    scale, powers = factors(session, poly)
    return assembled(session, 1 / scale, [(factor, -exponent) for factor, exponent in powers])


def ratio(session: Session, above: Poly, below: Poly) -> Poly:
    """The quotient, in lowest terms."""
    return cancelled(session, above * reciprocal(session, below))


def cancelled(session: Session, poly: Poly) -> Poly:
    """The same value over one denominator, in lowest terms."""
    if len(poly) < 2 or not any(atom.kind is BASE for atom in poly.atoms):
        return poly
    if poly.shape:
        parts = poly.split(lambda atom: bool(atom.shape)).items()
        return Poly.sum(Poly.product(word) * cancelled(session, part) for word, part in parts)
    return assembled(session, *factors(session, poly))


def integer_power(session: Session, poly: Poly, exponent: int) -> Poly:
    return poly**exponent if exponent >= 0 else reciprocal(session, poly) ** -exponent


def essential(session: Session, poly: Poly) -> Poly:
    """What must vanish for the polynomial to: its factors that may be zero, without multiplicity."""
    scale, powers = factors(session, poly)
    result = UNIT if scale else poly
    for factor, exponent in powers:
        if exponent > 0 and not session.shows(factor, NONZERO):
            result *= factor
    return result


class Imaginary(AtomKind):
    """The imaginary unit. It never stays in a denominator or an argument of a real function."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        term: Term = atom.data
        return term

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.is_real, atom.cycle = False, Cycle(2, -UNIT, -UNIT)


IMAGINARY = Imaginary()


def complex_parts(poly: Poly) -> tuple[Poly, Poly]:
    """The terms without the imaginary unit, and its coefficient."""
    unit = next((atom for atom in poly.atoms if atom.kind is IMAGINARY), None)
    parts = {0: poly} if unit is None else poly.powers_of(unit)
    return parts.get(0, Poly({})), parts.get(1, Poly({}))
