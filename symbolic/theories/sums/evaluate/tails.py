"""Infinite series: the first terms exactly, and a rigorous enclosure of the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flint import arb, fmpq, fmpq_poly

from ....refuter import matrices
from ....refuter.failures import InexactError, UndefinedError
from ....refuter.functions import Primitive, exp, power, whole_power
from ....refuter.numbers import ONE, ZERO, Value, is_exactly, is_integer, is_zero, tidy
from ....refuter.scalars import Extension, divide, fixed, level_of, new_level, reciprocal, sign
from ....terms.term import UnsupportedError
from ...piecewise.evaluate import by_sign
from ...special.evaluate import gamma

_HEAD_LENGTHS = (8, 40, 320)
_MAX_PARTS = 40
_UNIT = fmpq_poly([1])


class Part(NamedTuple):
    """(numerator / denominator)(k) · h(k) for k ≥ N, where h(N) = `first` and h(k+1)/h(k) ∈ k^degree · `ratio`."""

    numerator: fmpq_poly
    denominator: fmpq_poly
    first: Value = ONE
    degree: int = 0
    ratio: Value = ONE
    constant_ratio: bool = True

    @property
    def is_rational(self) -> bool:
        return self.constant_ratio and is_exactly(self.ratio, 1)

    def times(self, other: Part) -> Part:
        numerator, denominator = self.numerator * other.numerator, self.denominator * other.denominator
        common = numerator.gcd(denominator)
        return Part(
            numerator // common,
            denominator // common,
            tidy(self.first * other.first),
            self.degree + other.degree,
            tidy(self.ratio * other.ratio),
            self.constant_ratio and other.constant_ratio,
        )


def _over_leading_power(polynomial: fmpq_poly, start: int) -> Value:
    """Encloses p(k) / k^degree for every k ≥ start."""
    inverse, result = arb(0).union(arb(fmpq(1, start))), arb(0)
    for coefficient in polynomial.coeffs():
        result = result * inverse + coefficient
    return result


def _growth(polynomial: fmpq_poly, start: int) -> Value:
    """Encloses p(k + 1) / p(k) for every k ≥ start."""
    if polynomial.degree() < 1:
        return ONE
    difference = polynomial(fmpq_poly([1, 1])) - polynomial
    relative = divide(_over_leading_power(difference, start), _over_leading_power(polynomial, start))
    return 1 + relative * arb(0).union(arb(fmpq(1, start)))


class Tail(Extension):
    """A term of a series, for every index k from `start` on."""

    __slots__ = ("level", "parts", "start")

    def __init__(self, level: int, start: int, parts: list[Part]) -> None:
        if len(parts) > _MAX_PARTS:
            raise UnsupportedError("a series with this many kinds of term")
        self.level, self.start, self.parts = level, start, parts

    def _of(self, parts: list[Part]) -> Value:
        plain = [part for part in parts if part.is_rational and type(part.first) is fmpq]
        others = [part for part in parts if not (part.is_rational and type(part.first) is fmpq)]
        numerator, denominator = fmpq_poly(), _UNIT
        for part in plain:
            numerator = numerator * part.denominator + part.numerator * denominator * part.first
            denominator = denominator * part.denominator
        merged = [Part(numerator, denominator).times(Part(_UNIT, _UNIT))] if numerator else []
        if not others and (not merged or max(merged[0].numerator.degree(), merged[0].denominator.degree()) < 1):
            return merged[0].numerator[0] / merged[0].denominator[0] if merged else ZERO
        return Tail(self.level, self.start, merged + [part for part in others if not is_zero(part.first)])

    def parts_of(self, value: Value) -> list[Part]:
        if level_of(value) > self.level:
            raise UndefinedError("a term of a series is infinite")
        return value.parts if level_of(value) == self.level else [Part(_UNIT, _UNIT, fixed(value))]

    def plus(self, other: Value) -> Value:
        return self._of(self.parts + self.parts_of(other))

    def times(self, other: Value) -> Value:
        return ZERO if is_zero(other) else self._of([a.times(b) for a in self.parts for b in self.parts_of(other)])

    def _only_part(self) -> Part:
        if len(self.parts) != 1:
            raise UnsupportedError("a series with this kind of term")
        return self.parts[0]

    def reciprocal(self) -> Value:
        part = self._only_part()
        sign(_over_leading_power(part.numerator, self.start))
        first, ratio = reciprocal(part.first), reciprocal(part.ratio)
        return self._of([Part(part.denominator, part.numerator, first, -part.degree, ratio, part.constant_ratio)])

    def _line(self) -> tuple[Value, Value]:
        """The slope and the first value of a term that is linear in k."""
        if not all(p.is_rational and p.numerator.degree() <= 1 and p.denominator.degree() == 0 for p in self.parts):
            raise UnsupportedError("a series with this kind of term")
        slope = matrices.total(p.first * (p.numerator[1] / p.denominator[0]) for p in self.parts)
        return slope, matrices.total(p.first * (p.numerator(self.start) / p.denominator[0]) for p in self.parts)

    def as_exponent_of(self, base: Value) -> Value:
        slope, first = self._line()
        return self._of([Part(_UNIT, _UNIT, power(base, first), 0, power(base, slope))])

    def apply(self, function: Primitive) -> Value:
        if function.name in ("abs", "sign"):
            return by_sign(function.name, self)
        if function.name not in ("exp", "gamma"):
            raise UnsupportedError(f"{function.name} of the index of a series")
        slope, first = self._line()
        if function.name == "exp":
            return self._of([Part(_UNIT, _UNIT, exp(first), 0, exp(slope))])
        if not is_integer(slope) or not 0 < slope <= 6 or type(first) not in (fmpq, arb):
            raise UnsupportedError("a series with this kind of factorial")
        if sign(first) <= 0:
            raise InexactError("a factorial in a series starts at a pole")
        inverse, ratio = arb(0).union(arb(fmpq(1, self.start))), arb(1)
        for step in range(int(slope.p)):
            ratio *= slope + (first - slope * self.start + step) * inverse
        return self._of([Part(_UNIT, _UNIT, gamma(first), int(slope.p), ratio, False)])

    def sign(self) -> int:
        signs = set()
        for part in self.parts:
            if sign(part.ratio) <= 0:
                raise UnsupportedError("the sign of an alternating term")
            over, under = (_over_leading_power(p, self.start) for p in (part.numerator, part.denominator))
            signs.add(sign(part.first) * sign(over) * sign(under))
        if len(signs) != 1:
            raise UnsupportedError("the sign of a term of a series")
        return signs.pop()

    def is_whole(self) -> bool:
        if not all(map(is_integer, self._line())):
            raise UnsupportedError("whether a term of a series is an integer")
        return True

    def is_beyond(self, index: int) -> bool:
        return sign(self - fmpq(index)) > 0

    def remainder(self, value: Value) -> Value:
        return matrices.total(self._remainder_of(part) for part in self.parts_of(value) if not is_zero(part.first))

    def _remainder_of(self, part: Part) -> Value:
        start = self.start
        if part.is_rational:
            return part.first * _rational_remainder(part, start)
        if part.constant_ratio and is_exactly(part.ratio, -1):
            return part.first * _alternating_remainder(part, start)
        if part.constant_ratio and part.denominator.degree() == 0:
            return part.first * _geometric_remainder(part, start)
        if type(part.first) not in (fmpq, arb) or type(part.ratio) not in (fmpq, arb):
            raise UnsupportedError("a series that is differentiated or integrated")
        if part.degree > 0:
            raise UndefinedError("a series diverges")
        ratio = divide(part.ratio * _growth(part.numerator, start), _growth(part.denominator, start))
        bound = abs(arb(ratio)).upper() * whole_power(fmpq(start), part.degree)
        if not bound < 1:
            raise InexactError("the terms of a series are not seen to shrink geometrically")
        first = part.first * divide(part.numerator(start), part.denominator(start))
        return first * (1 + arb(0, 1) * bound / (1 - bound))


def _geometric_remainder(part: Part, start: int) -> Value:
    """Σ p(k) r^(k−N), by summation by parts, which lowers the degree of p each time."""
    ratio = part.ratio
    size = abs(ratio) if not isinstance(ratio, Extension) else ratio * sign(ratio)
    if sign(1 - size) <= 0:
        raise UndefinedError("a series diverges")
    polynomial, factor, result = part.numerator / part.denominator[0], reciprocal(1 - ratio), ZERO
    while polynomial:
        result = result + factor * polynomial(start)
        polynomial, factor = polynomial(fmpq_poly([1, 1])) - polynomial, factor * divide(ratio, 1 - ratio)
    return result


def _rational_remainder(part: Part, start: int) -> Value:
    """The terms lie in c · k^(−s) for a ball c, and Σ k^(−s) is Hurwitz's zeta function."""
    decay = part.denominator.degree() - part.numerator.degree()
    if decay < 2:
        raise UndefinedError("a series diverges")
    size = divide(_over_leading_power(part.numerator, start), _over_leading_power(part.denominator, start))
    return size * arb(decay).zeta(arb(start))


def _alternating_remainder(part: Part, start: int) -> Value:
    """In pairs, which form a series of rational terms."""
    if part.numerator.degree() >= part.denominator.degree():
        raise UndefinedError("a series diverges")
    even, odd = (fmpq_poly([start % 2 + shift, 2]) for shift in (0, 1))
    top, bottom = part.numerator, part.denominator
    pair = Part(top(even) * bottom(odd) - top(odd) * bottom(even), bottom(even) * bottom(odd))
    return _rational_remainder(pair, start // 2)


def _is_narrow(value: Value) -> bool:
    return all(type(x) is not arb or x.rad() < 1e-12 * (1 + abs(x).mid()) for x in matrices.entries(value))


def infinite_sum(summand: Callable[[Value], Value], first: int) -> Value:
    head, done = ZERO, first
    for length in _HEAD_LENGTHS:
        start = max(first, 0) + length
        index = Tail(new_level(), start, [Part(fmpq_poly([0, 1]), _UNIT)])
        try:
            rest = matrices.entrywise(index.remainder, summand(index))
        except InexactError:
            if length == _HEAD_LENGTHS[-1]:
                raise
            continue
        head, done = matrices.total([head, *(summand(fmpq(k)) for k in range(done, start))]), start
        if _is_narrow(result := matrices.add(head, rest)):
            break
    return matrices.entrywise(tidy, result)
