"""Cells left open while equations are met, so that one evaluation solves for them exactly.

Arithmetic on open cells stays affine. Where it cannot, as in a product of two of them or inside a
logarithm, the less promising cells take their drawn values. Each equation then fixes one open cell
in terms of the others, as in Gaussian elimination.
"""

from __future__ import annotations

from collections.abc import Callable

from flint import arb, fmpq

from .cells import Cell
from .functions import Primitive, power
from .numbers import ONE, ZERO, Value, is_integer, is_zero, tidy
from .scalars import Extension, divide, fixed, reciprocal, sign


class System:
    def __init__(self, preference: Callable[[Cell], float]) -> None:
        self._preference = preference
        self._drawn: dict[Cell, Value] = {}
        self._rank: dict[Cell, tuple[float, int]] = {}
        self._known: dict[Cell, Value] = {}
        self.frozen: dict[Cell, Value] = {}
        self.pivots: list[Cell] = []

    def open(self, cell: Cell, drawn: Value) -> Affine:
        self._drawn[cell] = drawn
        self._rank[cell] = (self._preference(cell), len(self._rank))
        return Affine(self, ZERO, {cell: ONE})

    def reduce(self, value: Value) -> Value:
        """The value in terms of the cells that are still open."""
        if type(value) is not Affine or self._known.keys().isdisjoint(value.slopes):
            return value
        slopes = {cell: slope for cell, slope in value.slopes.items() if cell not in self._known}
        result = Affine(self, value.constant, slopes) if slopes else value.constant
        for cell, slope in value.slopes.items():
            if cell in self._known:
                self._known[cell] = self.reduce(self._known[cell])
                result = result + slope * self._known[cell]
        return tidy(result)

    def freeze(self, value: Value) -> Value:
        if type(value := self.reduce(value)) is Affine:
            for cell in value.slopes:
                self._known[cell] = self.frozen[cell] = self._drawn[cell]
        return self.reduce(value)

    def promise(self, value: Affine) -> tuple[float, int]:
        return max(self._rank[cell] for cell in value.slopes)

    def make_zero(self, value: Value) -> Value:
        """Solve `value = 0` for an open cell. Returns what is left of the value: zero on success."""
        value = self.reduce(value.numerator if type(value) is Quotient else value)
        if type(value) is not Affine:
            return value
        usable = [cell for cell, slope in value.slopes.items() if type(slope) is not arb or not slope.contains(0)]
        if not usable or not all(type(part) in (fmpq, arb) for part in (value.constant, *value.slopes.values())):
            return self.freeze(value)
        pivot = max(usable, key=self._rank.__getitem__)
        others = {cell: slope for cell, slope in value.slopes.items() if cell != pivot}
        rest = Affine(self, value.constant, others) if others else value.constant
        self._known[pivot] = tidy(divide(-rest, value.slopes[pivot]))
        self.pivots.append(pivot)
        return ZERO

    def solution(self) -> dict[Cell, Value]:
        return {cell: self.freeze(self._known[cell]) for cell in self.pivots}


class _Open(Extension):
    __slots__ = ()

    def apply(self, function: Primitive) -> Value:
        return function(self.fixed())

    def power(self, exponent: Value) -> Value:
        return power(self.fixed(), exponent)

    def sign(self) -> int:
        return sign(self.fixed())

    def is_whole(self) -> bool:
        return is_integer(self.fixed())


class Affine(_Open):
    __slots__ = ("constant", "slopes", "system")
    level = 0

    def __init__(self, system: System, constant: Value, slopes: dict[Cell, Value]) -> None:
        self.system = system
        self.constant = constant
        self.slopes = slopes

    def plus(self, other: Value) -> Value:
        if type(other) is not Affine:
            return Affine(self.system, self.constant + other, self.slopes)
        slopes = dict(self.slopes)
        for cell, slope in other.slopes.items():
            slopes[cell] = slopes[cell] + slope if cell in slopes else slope
            if is_zero(slopes[cell]):
                del slopes[cell]
        constant = self.constant + other.constant
        return Affine(self.system, constant, slopes) if slopes else constant

    def times(self, other: Value) -> Value:
        system = self.system
        if type(other) is Affine:
            first, second = system.reduce(self), system.reduce(other)
            if type(first) is Affine and type(second) is Affine:
                first, second = sorted((first, second), key=system.promise)
                first = system.freeze(first)
            return first * system.reduce(second)
        if is_zero(other):
            return ZERO
        return Affine(system, self.constant * other, {cell: slope * other for cell, slope in self.slopes.items()})

    def reciprocal(self) -> Value:
        value = self.system.reduce(self)
        return Quotient(ONE, value) if type(value) is Affine else reciprocal(value)

    def fixed(self) -> Value:
        return self.system.freeze(self)


class Quotient(_Open):
    """Keeps a denominator open, so that an equation such as P(A | F) = 9/10 can be multiplied out."""

    __slots__ = ("denominator", "numerator")
    level = 1

    def __init__(self, numerator: Value, denominator: Affine) -> None:
        self.numerator = numerator
        self.denominator = denominator

    def plus(self, other: Value) -> Value:
        if type(other) is not Quotient:
            return divide(self.numerator + other * self.denominator, self.denominator)
        if other.denominator is self.denominator:
            return Quotient(self.numerator + other.numerator, self.denominator)
        numerator = self.numerator * other.denominator + other.numerator * self.denominator
        return divide(numerator, self.denominator * other.denominator)

    def times(self, other: Value) -> Value:
        if type(other) is Quotient:
            return divide(self.numerator * other.numerator, self.denominator * other.denominator)
        return ZERO if is_zero(other) else Quotient(self.numerator * other, self.denominator)

    def reciprocal(self) -> Value:
        return divide(self.denominator, self.numerator)

    def fixed(self) -> Value:
        return divide(fixed(self.numerator), self.denominator.fixed())
