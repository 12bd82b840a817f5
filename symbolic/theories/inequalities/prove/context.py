"""The contexts that keep an order: nonnegative factors, powers, increasing functions, sums, means and extrema."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.congruence import MONOTONE, Pair, bodies_of, is_alike, uncommon
from ....prover.domains import numeral
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, ZERO, Signs
from ....prover.session import Session
from ....prover.writing import joined
from ....terms.sorts import shape_of
from ....terms.term import ONE, E, Op, Term, call
from ....terms.term import ZERO as NOUGHT

_STRICTLY_INCREASING = ("exp", "log", "sqrt", "erf", "arctan", "arcsin")
_INCREASING = ("max", "min", "floor", "ceil")


def _shows(session: Session, term: Term, signs: Signs) -> bool:
    return bool(session.attempt(lambda: session.shows(session.real(term), signs)))


def _at_least_zero(term: Term, *, strictly: bool = False) -> Pair:
    return Pair(NOUGHT, term, NEGATIVE if strictly else NONPOSITIVE)


def _scalar_factors(session: Session, term: Term) -> tuple[list[Term], list[Term]]:
    """Above and below the line. The matrices of a product that comes to a number stay together."""
    if term.op is Op.DIV:
        (a, b), (c, d) = (_scalar_factors(session, part) for part in term.args)
        return a + d, b + c
    if term.op is not Op.MUL:
        return [term] * (term != ONE), []
    context = session.space.scoped_context(term.names)
    shaped = [part for part in term.args if shape_of(part, context)]
    parts = [_scalar_factors(session, part) for part in term.args if part not in shaped]
    above = [factor for part, _ in parts for factor in part] + [joined(Op.MUL, shaped, ONE)] * bool(shaped)
    return above, [factor for _, part in parts for factor in part]


def _quotient(above: list[Term], below: list[Term]) -> Term:
    top = joined(Op.MUL, above, ONE)
    return top / joined(Op.MUL, below, ONE) if below else top


@MONOTONE.add()
def _products(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    if {left.op, right.op}.isdisjoint((Op.MUL, Op.DIV)):
        return
    (top, bottom), (other_top, other_bottom) = _scalar_factors(session, left), _scalar_factors(session, right)
    (a, c), (b, d) = uncommon(top, other_top), uncommon(bottom, other_bottom)
    common = _quotient(uncommon(top, a)[0], uncommon(bottom, b)[0])
    strict = not wanted & ZERO
    sign = [_at_least_zero(common, strictly=strict)]
    if _shows(session, common, NEGATIVE if strict else NONPOSITIVE):
        yield [Pair(_quotient(c, d), _quotient(a, b), wanted)]
        return
    if not strict and (b or d or len(a) == len(c) > 1):
        tops = zip(a, c, strict=True) if len(a) == len(c) else [(_quotient(a, []), _quotient(c, []))]
        steps = [step for x, y in tops for step in (_at_least_zero(x), Pair(x, y, wanted))]
        smaller, larger = _quotient(d, []), _quotient(b, [])
        yield [*sign, *steps, *[_at_least_zero(smaller, strictly=True), Pair(smaller, larger, wanted)] * bool(b or d)]
    if common != ONE:
        yield [*sign, Pair(_quotient(a, b), _quotient(c, d), wanted)]


@MONOTONE.add()
def _powers(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    if not left.op is right.op is Op.POW:
        return
    (base, exponent), (other_base, other_exponent) = left.args, right.args
    if shape_of(base, session.space.scoped_context(base.names)):
        return
    if base == other_base == E:
        yield [Pair(exponent, other_exponent, wanted)]
    elif exponent == other_exponent:
        count = numeral(exponent)
        if count is not None and count > 0 and count % 2 == 0:
            yield [Pair(call("abs", base), call("abs", other_base), wanted)]
        if count is not None and count > 0 and (count % 2 == 1 or count.denominator > 1):
            yield [Pair(base, other_base, wanted)]
        elif _shows(session, exponent, NONNEGATIVE if wanted & ZERO else POSITIVE):
            yield [_at_least_zero(base), Pair(base, other_base, wanted)]
        elif _shows(session, exponent, NONPOSITIVE if wanted & ZERO else NEGATIVE):
            yield [_at_least_zero(other_base, strictly=True), Pair(other_base, base, wanted)]
    elif base == other_base and wanted & ZERO:
        if _shows(session, base - 1, NONNEGATIVE):
            yield [Pair(exponent, other_exponent, wanted)]
        else:
            yield [_at_least_zero(base, strictly=True), Pair(base, ONE, wanted), Pair(other_exponent, exponent, wanted)]


@MONOTONE.add()
def _functions(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    keeps = left.data in _STRICTLY_INCREASING or (left.data in _INCREASING and wanted & ZERO)
    if left.op is Op.CALL and keeps and is_alike(left, right):
        yield [Pair(*each, wanted) for each in zip(left.args, right.args, strict=True)]


@MONOTONE.add()
def _averages(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    places = left.op is Op.EXTREMUM and left.data.startswith("arg")
    if wanted & ZERO and not places and (bodies := bodies_of(session, left, right, ordered=True)):
        yield [*[_at_least_zero(bodies[0])] * (left.op is Op.PRODUCT), Pair(*bodies, wanted)]
