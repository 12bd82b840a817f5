"""Units as positive constants, and equality to the digits shown."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import prod

from flint import arb, ctx

from ...prover.claims import CLAIMS, holds
from ...prover.polynomial import Atom, Poly, rational
from ...prover.rules import POSITIVE, AtomKind, reads
from ...prover.session import Session
from ...terms.term import PI, ZERO, E, Op, Term, UnsupportedError, node, number
from .units import size_of

_PRECISION = 200
_INSIDE = Fraction(999, 1000)
"""A rounded number is taken to lie strictly within half a place."""


class BaseUnit(AtomKind):
    signs, solvable = POSITIVE, False

    def write(self, atom: Atom) -> Term:
        return Term(Op.UNIT, data=atom.data)


_BASE_UNIT = BaseUnit()


@reads("units", Op.UNIT)
def _unit(session: Session, term: Term) -> Poly:
    scale, powers = size_of(term.data)
    return Poly.product(((session.intern(_BASE_UNIT, data=base), power) for base, power in powers), scale)


@reads("units", "magnitude")
def _magnitude(session: Session, term: Term) -> Poly:
    return Poly.number(size_of(term.args[0].data).scale)


def _power(base: arb, exponent: arb) -> arb:
    whole = exponent.unique_fmpz() if exponent.is_exact() else None
    return base ** (exponent if whole is None else int(whole))


_CONTINUOUS: dict[Op | str, Callable[..., arb]] = {
    Op.ADD: lambda *terms: sum(terms, arb(0)),
    Op.MUL: lambda *factors: prod(factors, start=arb(1)),
    Op.NEG: operator.neg,
    Op.DIV: operator.truediv,
    Op.POW: _power,
    "abs": abs,
    "magnitude": operator.pos,
    "arctan": arb.atan,
    "root": lambda radicand, degree: radicand ** (1 / degree),
    "factorial": lambda count: (count + 1).gamma(),
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
    **{name: getattr(arb, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "erf", "gamma")},
}


def enclosure(term: Term, spread: Mapping[Fraction, Fraction]) -> arb:
    """A ball around the values of a closed term, in SI units, while some numbers vary by their `spread`.

    The term is continuous there if every ball on the way is finite.
    """
    with ctx.workprec(_PRECISION):
        if term.op is Op.NUMBER:
            return arb(rational(term.data)) + arb(0, 1) * rational(spread.get(term.data, 0))
        if term in (PI, E):
            return arb.pi() if term == PI else arb(1).exp()
        if term.op is Op.UNIT:
            return arb(rational(size_of(term.data).scale))
        function = _CONTINUOUS.get(term.data if term.op is Op.CALL else term.op)
        if function is None or not (ball := function(*(enclosure(arg, spread) for arg in term.args))).is_finite():
            raise UnsupportedError("a term that is not shown to be continuous")
        return ball


def _moved(term: Term, shifts: Mapping[Fraction, Fraction]) -> Term:
    if term.op is Op.NUMBER:
        return number(term.data + shifts.get(term.data, 0))
    return term.map(lambda arg: _moved(arg, shifts))


def _within(session: Session, least: Term, greatest: Term, radius: Term) -> bool:
    """Whether something between two values is no further from zero than the radius."""
    if radius == ZERO:
        return holds(session, node(Op.LE, least, 0)) and holds(session, node(Op.GE, greatest, 0))
    return holds(session, node(Op.LE, least / radius, 1)) and holds(session, node(Op.GE, greatest / radius, -1))


def _with_rounded_inputs(session: Session, gap: Term, radius: Term, spread: Mapping[Fraction, Fraction]) -> bool:
    """By the intermediate value theorem, between the two corners at which the gap is likely to be extreme."""
    enclosure(gap, spread)
    middle = enclosure(gap, {}).mid()
    rising = {value: enclosure(_moved(gap, {value: step}), {}).mid() > middle for value, step in spread.items()}
    least, greatest = (
        _moved(gap, {value: step if rising[value] == upward else -step for value, step in spread.items()})
        for upward in (False, True)
    )
    return _within(session, least, greatest, radius)


@CLAIMS.add()
def is_rounded(session: Session, claim: Term) -> bool | None:
    if claim.op is not Op.ROUNDED:
        return None
    left, right, radius, _, *inputs = claim.args
    if holds(session, node(Op.EQ, left, right)):
        return True
    if radius != ZERO and _within(session, left - right, left - right, radius):
        session.space.note("right to the digits shown")
        return True
    spread = {value.data: step.data * _INSIDE for value, step, _ in (each.args for each in inputs) if step != ZERO}
    session.space.note("right to the digits shown, if the decimals in it are rounded")
    # The right side holds no input where it is a figure, though it may repeat the digits of one.
    gap = left - (_as_fractions(right) if radius != ZERO else right)
    return bool(spread) and _with_rounded_inputs(session, gap, radius, spread)


def _as_fractions(term: Term) -> Term:
    """The same value, with no decimal in it."""
    return node(Op.DIV, *term.data.as_integer_ratio()) if term.op is Op.NUMBER else term.map(_as_fractions)
