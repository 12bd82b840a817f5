"""Functions of scalars, and powers: exact where the value is rational, else enclosed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from flint import acb, arb, fmpq

from ..terms.term import UnsupportedError
from .complexes import enclosed
from .failures import DomainError, InexactError, UndefinedError
from .numbers import HALF, MAX_BITS, ONE, ZERO, Value, is_exactly, is_integer, is_zero, tidy
from .scalars import INFINITY, Extension, fixed, level_of, reciprocal, sign

_MAX_SYMBOLIC_POWER = 64


@dataclass(frozen=True, eq=False)
class Primitive:
    """A function of one scalar that Arb encloses, with what series and integrals need to know of it."""

    name: str
    derivative: Callable[[Value], Value] | None = None
    enclosure: Callable[[Value], Value] | None = None
    """On a ball, if that is not Arb's method of the same name."""
    exact: Callable[[fmpq], Value] = lambda _: None
    """At a rational, or None to enclose it."""
    limit: Callable[[int], Value] = lambda _: None
    """At infinity in a direction, or None."""
    on_path: Callable[[acb, bool], Value] | None = None
    """On a ball around a path of integration, if it is not meromorphic. None where it is not analytic."""
    takes_complex: bool = False

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Extension):
            return value.apply(self)
        if type(value) is fmpq:
            return _at_rational(self, int(value.p), int(value.q))
        if type(value) is not arb and not (type(value) is acb and self.takes_complex):
            raise UnsupportedError(f"{self.name} of a {'complex number' if type(value) is acb else 'matrix'}")
        return tidy(self.enclosure(value) if self.enclosure else getattr(value, self.name)())


@lru_cache(maxsize=4096)
def _at_rational(function: Primitive, numerator: int, denominator: int) -> Value:
    value = fmpq(numerator, denominator)
    return function(arb(value)) if (exact := function.exact(value)) is None else exact


def _logarithm(ball: Value) -> Value:
    if sign(ball) == 0:
        raise UndefinedError("the logarithm of zero")  # like a zero denominator, it is read as a limit
    if sign(ball) < 0:
        raise DomainError("the logarithm of a negative number")
    return ball.log()


# Real powers are made of these two.
exp: Primitive = Primitive("exp", lambda x: exp(x), limit=lambda end: INFINITY if end > 0 else ZERO, takes_complex=True)
log = Primitive("log", reciprocal, _logarithm, limit=lambda end: INFINITY if end > 0 else None)


def sqrt(value: Value) -> Value:
    return power(value, HALF)


def whole_power(base: Value, exponent: int) -> Value:
    """By squaring, which unlike Arb's own power also encloses a ball around zero."""
    if exponent < 0:
        return whole_power(reciprocal(base), -exponent)
    if type(base) is fmpq and base.height_bits() * exponent < MAX_BITS:
        return base**exponent
    if exponent > (_MAX_SYMBOLIC_POWER if isinstance(base, Extension) else 2**64):
        raise UnsupportedError("a power this large")
    result: Value = ONE
    while exponent:
        if exponent & 1:
            result = tidy(result * base)
        if exponent := exponent >> 1:
            base = tidy(base * base)
    return result


def power(base: Value, exponent: Value) -> Value:
    exponent = fixed(exponent)
    if is_integer(exponent):
        return whole_power(base, int(exponent.p))
    base, exponent = enclosed(fixed(base)), enclosed(exponent)
    if level_of(base) > level_of(exponent):
        return base.power(exponent)
    if is_exactly(base, 1):
        return ONE
    if is_zero(base):
        if sign(exponent) > 0:
            return ZERO
        raise UndefinedError("a negative power of zero")
    if hasattr(exponent, "as_exponent_of"):
        return exponent.as_exponent_of(base)
    if type(base) is acb:
        raise UnsupportedError("a real power of a complex number")
    if sign(base) < 0:
        if type(exponent) is fmpq and exponent.q % 2 == 0:
            raise DomainError("an even root of a negative number")
        if type(exponent) is arb and exponent.contains_integer():
            raise InexactError("an exponent is too close to an integer")
        raise DomainError("a real power of a negative number")
    if type(base) is fmpq and type(exponent) is fmpq and (exact := _exact_root(base, int(exponent.q))) is not None:
        return whole_power(exact, int(exponent.p))
    return exp(exponent * log(base))


def _exact_root(value: Value, degree: int) -> Value:
    if degree > _MAX_SYMBOLIC_POWER:
        return None
    candidate = fmpq(value.p.root(degree), value.q.root(degree))
    return candidate if candidate**degree == value else None
