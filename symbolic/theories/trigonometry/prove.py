"""Sines and cosines, compared as Fourier sums, and the inverse functions with their ranges."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction

from flint import arb, fmpq

from ...prover.factoring import cancelled, reciprocal
from ...prover.polynomial import NIL, UNIT, Atom, Poly, alone
from ...prover.rules import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, AtomKind, Bound, Signs, mirrored, reads
from ...prover.session import Session
from ...prover.zero import is_zero
from ...terms.term import Term, UnsupportedError
from ..algebra.prove import imaginary_unit, pi
from ..exponential.prove.exponents import phase
from ..exponential.prove.powers import ROTATIONS, SHORTER, SQUARED_MODULI, exponential, modulus

FIELD = "trigonometry"
_HALF = Fraction(1, 2)
_TURNS = (0, 1, -1, 2, -2, 3)
_MAX_MULTIPLE = 8


class Circular(AtomKind):
    def __init__(self, name: str, ball: Callable[[arb], arb]) -> None:
        self.name, self.ball = name, ball


class Wave(Circular):
    has_identities = True

    def sign(self, session: Session, atom: Atom) -> Signs:
        half_turn = pi(session)
        angle = atom.args[0] + (half_turn / 2 if self is COS else NIL)
        if session.attempt(session.sign, angle) == ANY and not session.shows(angle + 2 * half_turn, NONNEGATIVE):
            return ANY
        for turn in _TURNS:
            ends = (angle - half_turn * turn, half_turn * (turn + 1) - angle)
            for signs in (POSITIVE, NONNEGATIVE):
                if session.attempt(all, (session.shows(end, signs) for end in ends)):
                    return mirrored(signs) if turn % 2 else signs
        return ANY

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        yield from ((atom.poly + 1, NONNEGATIVE), (atom.poly - 1, NONPOSITIVE))
        if self is SIN and not (signs := session.sign(atom.args[0])) & NEGATIVE:
            yield atom.args[0] - atom.poly, signs

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return cosine(session, atom.args[0]) if self is SIN else -sine(session, atom.args[0])

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        return linearised(session, poly)


class Arc(Circular):
    keeps_sign = True

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        signs = NONNEGATIVE if self is ARCSIN else POSITIVE
        return [(pi(session) / 2 - atom.poly, signs), (pi(session) / 2 + atom.poly, signs)]

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(1 - atom.args[0], NONNEGATIVE), (1 + atom.args[0], NONNEGATIVE)] if self is ARCSIN else []

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        square = atom.args[0] ** 2
        return modulus(session, 1 - square, -_HALF) if self is ARCSIN else reciprocal(session, 1 + square)


SIN, COS = Wave("sin", arb.sin), Wave("cos", arb.cos)
ARCSIN, ARCTAN = Arc("arcsin", arb.asin), Arc("arctan", arb.atan)


def sine(session: Session, angle: Poly) -> Poly:
    return session.remember(("sin", angle), _wave, session, angle, 0)


def cosine(session: Session, angle: Poly) -> Poly:
    return session.remember(("cos", angle), _wave, session, angle, 1)


def _wave(session: Session, angle: Poly, quarters: int) -> Poly:
    """sin(angle + quarters·π/2)."""
    if not angle.is_real:
        raise UnsupportedError("the sine of a value that may not be real")
    half_turn, angle = pi(session), cancelled(session, angle)
    [key] = half_turn.terms
    fraction = angle.terms.get(key, fmpq(0))
    rest = angle - half_turn * fraction
    if not rest:
        return _of_fraction(session, fraction + fmpq(quarters, 2))
    if (part := _separable(session, rest, fraction)) is not None:
        (sin_a, cos_a), other = part[1], angle - part[0]
        return sin_a * _wave(session, other, quarters + 1) + cos_a * _wave(session, other, quarters)
    quarters += int((2 * fraction).p)
    scale, _ = rest.primitive()
    value = session.atom(COS if quarters % 2 else SIN, rest if scale > 0 else -rest)
    return -value if (quarters % 4 > 1) != (scale < 0 and not quarters % 2) else value


def _separable(session: Session, rest: Poly, fraction: fmpq) -> tuple[Poly, tuple[Poly, Poly]] | None:
    """A part of an angle whose sine and cosine are known."""
    half_turn = pi(session)
    if (2 * fraction).q != 1:
        return half_turn * fraction, (_of_fraction(session, fraction), _of_fraction(session, fraction + fmpq(1, 2)))
    for monomial, count in rest:
        atom, side = alone(monomial).atom, 1 if count > 0 else -1
        if atom is not None and isinstance(atom.kind, Arc) and count.q == 1 and abs(count) <= _MAX_MULTIPLE:
            value = atom.args[0]
            if atom.kind is ARCSIN:
                return atom.poly * side, (value * side, modulus(session, 1 - value**2, _HALF))
            scale = modulus(session, 1 + value**2, -_HALF)
            return atom.poly * side, (value * scale * side, scale)
        part = Poly({monomial: count})
        if (half_turn.atoms[0], 1) in monomial and session.is_integer(turns := part * reciprocal(session, half_turn)):
            return part, (NIL, phase(session, -UNIT, turns))
    return None


def _of_fraction(session: Session, fraction: fmpq) -> Poly:
    """sin(fraction·π)."""
    whole = int(fraction.floor())
    fraction -= whole
    fraction = min(fraction, 1 - fraction)
    two, three = (modulus(session, Poly.number(value), _HALF) for value in (2, 3))
    table = [NIL, two * (three - 1) / 4, UNIT / 2, two / 2, three / 2, two * (three + 1) / 4, UNIT]
    twelfths = 12 * fraction
    value = table[int(twelfths.p)] if twelfths.q == 1 else session.atom(SIN, pi(session) * fraction)
    return -value if whole % 2 else value


def linearised(session: Session, poly: Poly) -> Poly:
    """Products of sines and cosines turned into sums."""
    parts = []
    for monomial, rest in poly.split(lambda atom: isinstance(atom.kind, Wave)).items():
        waves = [atom for atom, count in monomial if isinstance(count, int) for _ in range(count)]
        total = UNIT
        for wave in waves:
            if not wave.free:
                total *= wave.poly
                continue
            earlier = total.split(lambda atom: isinstance(atom.kind, Wave) and bool(atom.free)).items()
            total = Poly.sum(c * (_product(session, other[0][0], wave) if other else wave.poly) for other, c in earlier)
        parts.append(rest * total * Poly.product(power for power in monomial if power[0] not in waves))
    return Poly.sum(parts)


def _product(session: Session, first: Atom, second: Atom) -> Poly:
    session.space.meter.spend(5)
    if first.kind is COS and second.kind is SIN:
        first, second = second, first
    total, gap = first.args[0] + second.args[0], first.args[0] - second.args[0]
    if first.kind is not second.kind:
        return (sine(session, total) + sine(session, gap)) / 2
    return (cosine(session, gap) + cosine(session, total) * (1 if first.kind is COS else -1)) / 2


@SHORTER.add()
def shortest(session: Session, poly: Poly) -> Poly | None:
    """A spelling with a single term if there is one, so that sqrt(1 - cos² x) is |sin x|."""
    if len(poly) < 2 or not any(isinstance(atom.kind, Wave) for atom in poly.atoms):
        return None
    options = [linearised(session, poly)]
    for atom in poly.atoms:
        parts = poly.powers_of(atom).items()
        if isinstance(atom.kind, Wave) and all(isinstance(count, int) and count >= 0 for count, _ in parts):
            other = (cosine if atom.kind is SIN else sine)(session, atom.args[0])
            options.append(Poly.sum(part * (1 - other**2) ** (e // 2) * atom.poly ** int(e % 2) for e, part in parts))
            linear = len(poly) == 2 and all(count < 2 for count, _ in parts)
            if atom.kind is COS and linear and abs(atom.args[0].primitive()[0]) >= 1:
                for wave, side in ((cosine, 1), (sine, -1)):
                    options.append(poly.replaced(atom, (2 * wave(session, atom.args[0] / 2) ** 2 - 1) * side))
    return next((option for option in options if len(option) == 1), None)


@reads(FIELD, "sin", "cos", "tan")
def _function(session: Session, term: Term) -> Poly:
    angle = session.cartesian(session.scalar(term.args[0]))
    if not angle.is_real:
        i = imaginary_unit(session)
        up, down = exponential(session, i * angle), exponential(session, -i * angle)
        sin, cos = i * (down - up) / 2, (up + down) / 2
        return sin * reciprocal(session, cos) if term.data == "tan" else cos if term.data == "cos" else sin
    value = (cosine if term.data == "cos" else sine)(session, angle)
    return value * reciprocal(session, cosine(session, angle)) if term.data == "tan" else value


@reads(FIELD, "arcsin", "arccos", "arctan")
def _inverse(session: Session, term: Term) -> Poly:
    value = arc(session, ARCTAN if term.data == "arctan" else ARCSIN, session.real(term.args[0]))
    return pi(session) / 2 - value if term.data == "arccos" else value


def arc(session: Session, kind: Arc, value: Poly) -> Poly:
    if is_zero(session, value):
        return NIL
    half_turn = pi(session)
    for angle in _candidates(session, value):
        gap = sine(session, angle) - value * (cosine(session, angle) if kind is ARCTAN else UNIT)
        signs = POSITIVE if kind is ARCTAN else NONNEGATIVE
        ends = (half_turn / 2 - angle, half_turn / 2 + angle)
        if is_zero(session, gap) and session.attempt(all, (session.shows(end, signs) for end in ends)):
            return angle
    scale, _ = value.primitive()
    if kind is ARCTAN and len(value) == 1 and value.free and all(e < 0 for _, e in next(iter(value.terms))):
        if (signs := session.sign(value)) in (POSITIVE, NEGATIVE):
            return half_turn / (2 if signs == POSITIVE else -2) - arc(session, kind, reciprocal(session, value))
    return session.atom(kind, value) if scale > 0 else -session.atom(kind, -value)


def _candidates(session: Session, value: Poly) -> list[Poly]:
    """Angles that might have this sine or tangent."""
    half_turn = pi(session)
    if not value.free:
        return [half_turn * fmpq(twelfths, 12) for twelfths in range(-6, 7)]
    atoms = (*value.atoms, *linearised(session, value).atoms)
    angles = dict.fromkeys(atom.args[0] for atom in atoms if isinstance(atom.kind, Wave))
    return [angle * side + half_turn * fmpq(k, 2) for angle in angles for side in (1, -1) for k in range(-4, 5)]


@SQUARED_MODULI.add()
def _squared_modulus(session: Session, real: Poly, imaginary: Poly) -> Poly:
    return linearised(session, real**2 + imaginary**2)


@ROTATIONS.add()
def _euler(session: Session, angle: Poly) -> Poly:
    return cosine(session, angle) + imaginary_unit(session) * sine(session, angle)
