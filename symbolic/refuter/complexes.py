"""Complex numbers with exact parts, so that a world can be seen to meet an equation such as U†U = I."""

from flint import acb, arb, fmpq

from ..terms.term import UnsupportedError
from .failures import ShapeError
from .numbers import ONE, ZERO, Value, is_zero, tidy
from .scalars import INFINITY, Extension, fixed, reciprocal

_LAST_UNKNOWN_LEVEL = 1


class Complex(Extension):
    """Its parts are rational, or still open in an equation. It turns into a ball where it meets anything else."""

    __slots__ = ("imag", "real")
    level = INFINITY.level - 1

    def __init__(self, real: Value, imag: Value) -> None:
        self.real, self.imag = real, imag

    def plus(self, other: Value) -> Value:
        if not _has_parts(other):
            return other + enclosed(self)
        real, imag = parts(other)
        return from_parts(self.real + real, self.imag + imag)

    def times(self, other: Value) -> Value:
        if not _has_parts(other):
            return other * enclosed(self)
        real, imag = parts(other)
        return from_parts(self.real * real - self.imag * imag, self.real * imag + self.imag * real)

    def reciprocal(self) -> Value:
        value = self.fixed()
        return conjugate(value) * reciprocal(squared_modulus(value))

    def apply(self, function: Value) -> Value:
        return function(enclosed(self))

    def sign(self) -> int:
        if type(value := self.fixed()) is fmpq:
            return int(value > 0) - int(value < 0)
        raise UnsupportedError("the sign of a complex number")

    def fixed(self) -> Value:
        return from_parts(fixed(self.real), fixed(self.imag))

    def is_whole(self) -> bool:
        return False


UNIT = Complex(ZERO, ONE)


def _has_parts(value: Value) -> bool:
    if isinstance(value, Extension):
        return type(value) is Complex or value.level <= _LAST_UNKNOWN_LEVEL
    return type(value) in (fmpq, arb, acb)


def from_parts(real: Value, imag: Value) -> Value:
    real, imag = tidy(real), tidy(imag)
    if is_zero(imag):
        return real
    if {fmpq} != {type(real), type(imag)} <= {fmpq, arb, acb}:
        return acb(real) + acb(imag) * acb(0, 1)  # a part that was open may have come out complex
    return Complex(real, imag)


def parts(value: Value) -> tuple[Value, Value]:
    """The real and the imaginary part."""
    if type(value) in (Complex, acb):
        return tidy(value.real), tidy(value.imag)
    if _has_parts(value):
        return value, ZERO
    if isinstance(value, Extension):
        raise UnsupportedError("the real part of a varying quantity")
    raise ShapeError("only numbers have a real part")


def conjugate(value: Value) -> Value:
    real, imag = parts(value)
    return from_parts(real, -imag)


def squared_modulus(value: Value) -> Value:
    real, imag = parts(value)
    return tidy(real * real + imag * imag)


def enclosed(value: Value) -> Value:
    """A ball in place of an exact complex number; any other value as it is."""
    value = value.fixed() if type(value) is Complex else value
    return acb(value.real, value.imag) if type(value) is Complex else value
