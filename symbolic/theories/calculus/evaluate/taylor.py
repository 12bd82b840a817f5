"""Truncated Laurent series in an infinitesimal ε, for derivatives and limits."""

from __future__ import annotations

from collections.abc import Callable
from operator import add, mul

from flint import arb, fmpq

from ....refuter.failures import InexactError, UndefinedError
from ....refuter.functions import Primitive, exp, power, whole_power
from ....refuter.matrices import total
from ....refuter.numbers import ONE, ZERO, Value, is_integer, is_zero, tidy
from ....refuter.scalars import Extension, divide, fixed, level_of, new_level, reciprocal, sign
from ....terms.term import UnsupportedError
from ...piecewise.evaluate import by_sign

_FLAT = 30
"""An order of smallness that exp(−1/ε) certainly has."""


class Scales:
    """The sizes that a limit compares as ε falls to zero: 1/log(1/ε), then ε, then exp(−rate/ε).

    Each is smaller than every power of the one before, so a series in it has the earlier ones in
    its coefficients.
    """

    def __init__(self, length: int) -> None:
        self.slow, self.step, self.fast = (Series(new_level(), self, 1, [ONE] + [ZERO] * length) for _ in range(3))
        self.rate: Value = None


class Series(Extension):
    """The sum of `terms[k] ε^(start + k)`, with an error of the next order.

    For a limit ε is positive, and one of its `scales`; for a derivative it has either sign, so the function
    must be smooth at the point.
    """

    __slots__ = ("level", "order", "scales", "start", "terms")

    def __init__(self, level: int, scales: Scales | None, start: int, terms: list[Value]) -> None:
        zeros = 0
        while zeros < len(terms) and is_zero(terms[zeros]):
            zeros += 1
        self.level, self.scales, self.order = level, scales, start + len(terms)
        self.start, self.terms = start + zeros, terms[zeros:]

    def _like(self, start: int, terms: list[Value]) -> Series:
        return Series(self.level, self.scales, start, terms)

    def coefficient(self, degree: int) -> Value:
        if degree >= self.order:
            raise InexactError("a series expansion is too short")
        return self.terms[degree - self.start] if degree >= self.start else ZERO

    def anchor(self) -> Value:
        if self.start < 0:
            raise UnsupportedError("this function at infinity")
        return self.coefficient(0)

    def plus(self, other: Value) -> Value:
        if level_of(other) < self.level:
            if self.start == 0 and self.terms:
                return self._like(0, [tidy(self.terms[0] + other), *self.terms[1:]])
            other = self._like(0, [other] + [ZERO] * max(0, self.order - 1))
        order = min(self.order, other.order)
        start = min(self.start, other.start, order)
        own, theirs = [ZERO] * (self.start - start) + self.terms, [ZERO] * (other.start - start) + other.terms
        return self._like(start, list(map(tidy, map(add, own[: order - start], theirs))))

    def times(self, other: Value) -> Value:
        if level_of(other) < self.level:
            return ZERO if is_zero(other) else self._like(self.start, [term * other for term in self.terms])
        a, b = self.terms, other.terms
        terms = [tidy(total(map(mul, a, b[k::-1]))) for k in range(min(len(a), len(b)))]
        return self._like(self.start + other.start, terms)

    def reciprocal(self) -> Value:
        if self.start and not self.scales:
            raise UndefinedError("a denominator is zero")
        if not self.terms:
            raise InexactError("a series expansion is too short")
        terms = [reciprocal(self.terms[0])]
        for k in range(1, len(self.terms)):
            terms.append(-total(self.terms[i] * terms[k - i] for i in range(1, k + 1)) * terms[0])
        return self._like(-self.start, terms)

    def sign(self) -> int:
        if not self.terms or (self.start and not self.scales):
            raise InexactError("a sign may change at the point in question")
        return sign(self.terms[0])

    def primitive(self, at_anchor: Callable[[Value], Value], derivative: Callable[[Value], Value]) -> Value:
        """f(self), from f at the anchor and f′: each order of f comes from one order fewer of f′."""
        constant = at_anchor(self.anchor())
        if self.order == 1:
            return self._like(0, [constant])
        length = min(self.order, _FLAT) - 1
        shorter = self._like(0, [self.coefficient(k) for k in range(length)])
        slope = self._like(0, [self.coefficient(k + 1) * (k + 1) for k in range(length)])
        rate = derivative(shorter) * slope
        if level_of(rate) < self.level:
            return self._like(0, [constant] + [ZERO] * length)
        if rate.start < 0:
            raise UnsupportedError("a function at a point where it is not smooth")
        return self._like(
            0, [constant] + [rate.coefficient(k) * fmpq(1, k + 1) for k in range(min(rate.order, length))]
        )

    def apply(self, function: Primitive) -> Value:
        if function.name in ("abs", "sign"):
            return by_sign(function.name, self)
        if function.name == "log" and self.start and self.terms and self.scales:
            if self.level != self.scales.step.level:
                raise UnsupportedError("this logarithm in a limit")
            return function(self._like(0, self.terms)) - self.scales.slow.reciprocal() * self.start
        if self.start < 0 and self.terms:
            return self._at_infinity(function)
        if function.name in ("floor", "ceil"):
            whole = function(self.anchor())
            step = (self - whole).sign()
            return whole - (step < 0) if function.name == "floor" else whole + (step > 0)
        if function.name == "exp" and not self.terms and self.start > 0:
            return self + ONE
        if function.derivative is None:
            raise UnsupportedError(f"the derivative of {function.name}")
        return self.primitive(function, function.derivative)

    def _at_infinity(self, function: Primitive) -> Value:
        direction, negligible = self.sign(), self._like(_FLAT, [])
        if function.name == "exp" and direction < 0:
            return negligible
        if function.name == "exp" and self.scales and self.level == self.scales.step.level and self.start == -1:
            rate = self.scales.rate
            self.scales.rate = self.terms[0] if rate is None else rate
            steps = ONE if rate is None else divide(self.terms[0], rate)
            if is_integer(steps) and level_of(self.terms[0]) < 0:
                return whole_power(self.scales.fast, -int(steps.p)) * exp(self._like(0, self.terms[1:]))
        if function.name == "erf":
            return negligible + fmpq(direction)
        if function.name == "arctan":
            return arb.pi() * direction / 2 - function(self.reciprocal())
        if function.name in ("sin", "cos"):
            return self._like(0, [])
        raise UnsupportedError(f"{function.name} at infinity")

    def power(self, exponent: Value) -> Value:
        if self.start == 0 or not self.terms:
            if self.start:
                raise InexactError("a series expansion is too short")
            return self.primitive(lambda x: power(x, exponent), lambda x: exponent * power(x, exponent - 1))
        if not self.scales:
            raise UndefinedError("a real power is not smooth at zero")
        if not is_integer(degree := fixed(exponent * self.start)):
            raise UnsupportedError("a fractional order of growth")
        unit = self._like(0, self.terms).power(exponent)
        return self._like(unit.start + int(degree.p), unit.terms)


def infinitesimal() -> Series:
    """A new ε, for a first derivative."""
    return Series(new_level(), None, 1, [ONE])


def slope(value: Value, step: Series) -> Value:
    """The derivative of something that was computed at a point plus `step`."""
    if level_of(value) > step.level:
        raise UndefinedError("the derivative of an infinite quantity")
    return value.coefficient(1) if level_of(value) == step.level else ZERO
