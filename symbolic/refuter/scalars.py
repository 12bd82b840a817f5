"""Scalars: the plain numbers, and the symbolic ones that calculus and equations build on them."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from ..terms.term import UnsupportedError
from .failures import InexactError, ShapeError, UndefinedError
from .numbers import ONE, ZERO, Value, is_integer, is_zero, tidy

if TYPE_CHECKING:
    from .functions import Primitive


# Levels below these belong to unknowns and to points of an integration path.
_levels = count(10)


def new_level() -> int:
    return next(_levels)


class Extension:
    """A number that depends on a variable. Its coefficients are numbers of a lower `level`.

    An operation on two extensions is carried out by the higher one, so nested derivatives and
    integrals never confuse their variables.
    """

    __slots__ = ()
    level: int

    def plus(self, other: Value) -> Value:
        raise NotImplementedError

    def times(self, other: Value) -> Value:
        raise NotImplementedError

    def reciprocal(self) -> Value:
        raise NotImplementedError

    def apply(self, function: Primitive) -> Value:
        raise UnsupportedError(f"{function.name} of this varying quantity")

    def power(self, exponent: Value) -> Value:
        """To an exponent of a lower level that is not a whole number."""
        raise UnsupportedError("a real power of this varying quantity")

    def sign(self) -> int:
        raise UnsupportedError("the sign of this varying quantity")

    def fixed(self) -> Value:
        """The same number with its unknowns given their values."""
        return self

    def is_whole(self) -> bool:
        raise UnsupportedError("whether a varying quantity is an integer")

    def __add__(self, other: Value) -> Value:
        if isinstance(other, Extension) and other.level > self.level:
            return other.plus(self)
        return self.plus(fmpq(other) if type(other) is int else other)

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, Extension) and other.level > self.level:
            return other.times(self)
        return self.times(fmpq(other) if type(other) is int else other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return self.times(-ONE)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other


class Infinity(Extension):
    """A bound or a limit of ±∞."""

    __slots__ = ("direction",)
    level = 1 << 62

    def __init__(self, direction: int) -> None:
        self.direction = direction

    def plus(self, other: Value) -> Value:
        if isinstance(other, Infinity) and other.direction != self.direction:
            raise UndefinedError("∞ − ∞")
        return self

    def times(self, other: Value) -> Value:
        if not (direction := self.direction * sign(other)):
            raise UndefinedError("0 · ∞")
        return INFINITY if direction > 0 else MINUS_INFINITY

    def reciprocal(self) -> Value:
        return ZERO

    def apply(self, function: Primitive) -> Value:
        return super().apply(function) if (limit := function.limit(self.direction)) is None else limit

    def power(self, exponent: Value) -> Value:
        return (self if sign(exponent) > 0 else ZERO) if self.direction > 0 else super().power(exponent)

    def sign(self) -> int:
        return self.direction


INFINITY, MINUS_INFINITY = Infinity(1), Infinity(-1)


def level_of(value: Value) -> int:
    return value.level if isinstance(value, Extension) else -1


def fixed(value: Value) -> Value:
    return value.fixed() if isinstance(value, Extension) else value


def sign(value: Value) -> int:
    if type(value) is fmpq:
        numerator = value.p
        return 1 if numerator > 0 else -1 if numerator else 0
    if isinstance(value, Extension):
        return value.sign()
    if type(value) is acb:
        raise UnsupportedError("the sign of a complex number")
    if type(value) is not arb:
        raise ShapeError("only real numbers have an order")
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value.is_zero():
        return 0
    raise InexactError("a value is too close to zero to tell its sign")


def reciprocal(value: Value) -> Value:
    if isinstance(value, Extension):
        return value.reciprocal()
    if type(value) not in (fmpq, arb, acb):
        raise ShapeError("a denominator is not a scalar")
    if is_zero(value):
        raise UndefinedError("a denominator is zero")
    return 1 / value if type(value) is fmpq else tidy(1 / value)


def divide(numerator: Value, denominator: Value) -> Value:
    return numerator * reciprocal(fmpq(denominator) if type(denominator) is int else denominator)


def integer(value: Value, role: str) -> int:
    value = fixed(value)
    if isinstance(value, Extension):
        raise UnsupportedError(f"{role} that varies continuously or is infinite")
    if not is_integer(value):
        raise UndefinedError(f"{role} is not an integer")
    return int(value.p)
