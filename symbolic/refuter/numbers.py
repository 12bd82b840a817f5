"""Plain numbers: exact rationals, and Arb's balls."""

from fractions import Fraction
from typing import Any, TypeAlias

from flint import acb, arb, fmpq

from .failures import InexactError

Value: TypeAlias = Any
"""An fmpq, arb, acb, Extension or Matrix; a Truth for a statement; the Items of a tuple, or the Elements of a set."""

Token: TypeAlias = int | str
"""An exact value as a dictionary key that can also be printed."""

PRECISION = 128
MAX_BITS = 20_000
ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)


def rational(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def is_zero(value: Value) -> bool:
    """Known to be exactly zero."""
    kind = type(value)
    # python-flint 0.9's fmpq.is_zero() is false even for zero.
    return not value if kind is fmpq else (kind is arb or kind is acb) and bool(value.is_zero())


def is_exactly(value: Value, number: int | fmpq) -> bool:
    return type(value) is fmpq and bool(value == number)


def is_integer(value: Value) -> bool:
    return type(value) is fmpq and bool(value.q == 1)


def is_natural(value: Value) -> bool:
    return is_integer(value) and bool(value >= 0)


def tidy(value: Value) -> Value:
    """Keep exact zeros exact, and turn a rational that has grown too long into a ball."""
    kind = type(value)
    if kind is fmpq:
        return value if value.height_bits() < MAX_BITS else arb(value)
    if kind is acb and value.imag.is_zero():
        return tidy(value.real)
    if kind is arb or kind is acb:
        if not value.is_finite():
            raise InexactError("a value is too large or too close to a singularity")
        if kind is arb and value.is_exact() and (value.is_zero() or 2**-64 < abs(value) < 2**64):
            return value.fmpq()
    return value


def approximately(value: Value, denominator: int = 10**6) -> fmpq:
    """A nearby rational, for steering a search. Nothing rigorous rests on it."""
    if type(value) is fmpq:
        return value
    if type(value) is not arb or not abs(value) < 10**30:
        raise InexactError("a value is too large to steer by")
    return rational(Fraction(float(value)).limit_denominator(denominator))
