"""What a step with printed decimals claims. Documents and worksheets both ask here.

Each number gets two margins. The step is proved if it holds within the narrow ones, and refuted only if it fails
beyond the wide ones.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from ...model.derivation import Reading, Step
from ...model.doubt import Ground, Reach, doubt
from ...terms.lowering import Lowering
from ...terms.term import ONE, WRAPPERS, ZERO, Op, Path, Term, node, number, plain
from .units import is_natural

Decimals: TypeAlias = Mapping[Fraction, Fraction]
"""For each number that is printed with a decimal point, the value of its last place."""

_TEN, _HUNDRED = number(10), number(100)
_MOST_PLACES = 30
_SUMS = frozenset({Op.NUMBER, Op.ADD, Op.NEG, *WRAPPERS})
_ARITHMETIC = _SUMS | {Op.MUL, Op.DIV, Op.UNIT}
_SLACK_IN_ARITHMETIC, _SLACK_OF_A_METHOD = Fraction(1, 100), Fraction(1, 20)
"""The relative error that ≈ may hide. Beside a function it may be that of a method, such as Stirling's formula."""


def last_place(value: Fraction) -> Fraction | None:
    """Of the shortest decimal that has this value, if one has."""
    places = (Fraction(1, 10**count) for count in range(_MOST_PLACES))
    return next((place for place in places if value % place == 0), None)


def mantissa(term: Term) -> Path | None:
    """Where the digits stand, if the term is one figure: −1.5, 88.9%, 5.2 × 10⁷ J."""
    if term.op is Op.NUMBER:
        return ()
    scaled = term.op is Op.MUL or (term.op is Op.DIV and (term.args[1] == _HUNDRED or _is_unit(term.args[1])))
    if term.op in WRAPPERS or term.op is Op.NEG or (scaled and all(map(_is_scale, term.args[1:]))):
        inner = mantissa(term.args[0])
        return None if inner is None else (0, *inner)
    return None


def _is_unit(term: Term) -> bool:
    if term.op is Op.POW:
        return _is_unit(term.args[0]) and term.args[1].ops <= _SUMS
    return term.op is Op.UNIT or (term.op in (Op.MUL, Op.DIV, *WRAPPERS) and all(map(_is_unit, term.args)))


def _is_scale(term: Term) -> bool:
    term = plain(term)
    if term.op is Op.POW and term.args[0] == _TEN:
        return term.args[1].ops <= _SUMS
    percent = term == _HUNDRED
    return percent or _is_unit(term) or (term.op in (Op.MUL, Op.DIV) and all(map(_is_scale, term.args)))


def _digits(value: Fraction, place: Fraction) -> int:
    return len(str(abs(value // place))) if value else 0


def _values(*terms: Term) -> dict[Fraction, None]:
    return {part.data: None for term in terms for part in term.walk() if part.op is Op.NUMBER}


def with_figures(step: Step, decimals: Decimals, approximate: bool = False) -> Step:
    """An equation, or with `approximate` a step with ≈, read to the digits that it shows."""
    if step.before is None or step.after is None:
        return step
    left, right = step.before.term, step.after.term
    lower = Lowering({}, [fact.statement for fact in step.facts])
    known = lower(left)
    margins = _margins(known, left, right, decimals, approximate)
    claim = node(Op.ROUNDED, left, right, *margins) if margins else node(Op.EQ, left, right)
    closed = not (known.names or lower(right).names)
    step = replace(step, readings=(*step.readings, *_conventions(claim, known, step, closed)))
    units = {part.data for side in (known, right) for part in side.walk() if part.op is Op.UNIT}
    if len(units) > 1 and any(map(is_natural, units)):
        natural = doubt(Ground.NOTATION, "the units may be natural ones, with ħ = c = 1", reach=Reach.ANY)
        step = replace(step, doubts=(*step.doubts, natural))
    if not margins:
        return step
    if approximate or (closed and decimals):
        readings = (
            replace(reading, claim=node(Op.ROUNDED, *reading.claim.args, *margins))
            if reading.claim.op is Op.EQ
            else reading
            for reading in step.readings
        )
        return replace(step, relation=Op.ROUNDED, variables=margins, readings=tuple(readings))
    provable = margins[0] != ZERO or (not right.names and len(margins) > 2)
    return replace(step, readings=(*step.readings, Reading("the numbers as rounded", claim, step.symbols, provable)))


def _margins(known: Term, left: Term, right: Term, decimals: Decimals, approximate: bool) -> tuple[Term, ...]:
    """The further arguments of ROUNDED, or none if every number is exact. `known` is `left` with its names unfolded."""
    path, inputs = mantissa(right), _values(left)
    narrow = wide = ZERO
    if path is not None and (figure := right.at(path).data):
        computed = any(value in decimals for value in inputs) or Op.UNIT in right.ops
        percent = _HUNDRED in right.walk() and right != _HUNDRED
        near, far = _of_figure(figure, decimals.get(figure), known, approximate, computed or percent)
        if not far and any(part.op is Op.POW and part.args[0] == _TEN for part in right.walk()):
            far = Fraction(1, 2)  # 85 × 10⁶ may be rounded
        narrow, wide = (_unsigned(right.replaced(path, number(margin))) if margin else ZERO for margin in (near, far))
    # Short numbers in a plain sum are taken as printed: a reader who adds them up should get the total.
    added = not approximate and known.ops | right.ops <= _SUMS
    rounded = []
    for value in _values(known, *[right] * (path is None)):
        is_result = value not in _values(known)
        place = decimals.get(value) or (last_place(value) if value.denominator > 1 else None)
        if place and (digits := _digits(value, place)) >= 2 + (added and not is_result):
            shown = value in decimals and digits >= 3 - is_result
            rounded.append(node(Op.TUPLE, value, place / 2 * shown, place if is_result and digits > 2 else place / 2))
    return (narrow, wide, *rounded) if wide != ZERO or (rounded and decimals) else ()


def _of_figure(
    value: Fraction, place: Fraction | None, left: Term, approximate: bool, measured: bool
) -> tuple[Fraction, Fraction]:
    """A figure that was cut off, or rounded up, is less than one place off. That is neither proved nor refuted."""
    if not approximate:
        if place:
            return place / 2 * (_digits(value, place) > 1), place
        rounded = value.denominator == 1 and (value >= 100 or (value >= 10 and measured))
        place = _last_significant(value)
        is_padded = measured and rounded and place > 1 and _digits(value, place) > 1  # the zeros of 8700 psi
        return Fraction(rounded and measured, 2), place / 2 if is_padded else Fraction(rounded)
    place = place or _last_significant(value)
    slack = _SLACK_IN_ARITHMETIC if left.ops <= _ARITHMETIC else _SLACK_OF_A_METHOD
    # One digit may only give the order of magnitude.
    return place / 2, max(place, abs(value) * slack) if _digits(value, place) > 1 else 4 * abs(value)


def _last_significant(value: Fraction) -> Fraction:
    place = last_place(value) or Fraction(1, 10**_MOST_PLACES)
    while value % (10 * place) == 0:
        place *= 10
    return place


def _unsigned(term: Term) -> Term:
    if term.op is Op.NEG or term.op in WRAPPERS:
        return _unsigned(term.args[0])
    return term.replaced((0,), _unsigned(term.args[0])) if term.args else term


def _conventions(claim: Term, known: Term, step: Step, closed: bool) -> Iterator[Reading]:
    """Authors often leave the units out of a calculation, and give them with its result."""
    left, right, *margins = claim.args
    if right.op is Op.DIV and right.args[1] == _HUNDRED and _HUNDRED in left.walk():
        yield Reading("the per cent sign as a unit", claim.replaced((0,), left / _HUNDRED), step.symbols, True)
    if Op.UNIT not in known.ops | right.ops:
        return
    one_sided = (Op.UNIT in known.ops) != (Op.UNIT in right.ops)
    if one_sided:
        yield Reading("the units as labels", _without_units(claim), step.symbols, True)
    if one_sided or not closed:
        sides = (_in_base_units(side) for side in (known, right, *margins))
        yield Reading("bare numbers in SI units", claim.with_args(tuple(sides)), step.symbols, one_sided)


def _without_units(term: Term) -> Term:
    return ONE if term.op is Op.UNIT else term.map(_without_units)


def _in_base_units(term: Term) -> Term:
    return node(Op.CALL, term, data="magnitude") if term.op is Op.UNIT else term.map(_in_base_units)
