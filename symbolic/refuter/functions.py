"""Elementary and special functions of scalars: exact where the value is rational, else enclosed."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import factorial

from flint import acb, arb, fmpq

from ..terms.term import UnsupportedError
from .failures import DomainError, InexactError, ShapeError, UndefinedError
from .scalars import (
    HALF,
    MAX_BITS,
    ONE,
    ZERO,
    Extension,
    Value,
    divide,
    fixed,
    is_exactly,
    is_integer,
    is_natural,
    is_zero,
    level_of,
    reciprocal,
    sign,
    tidy,
)

ARB_NAMES = {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}
POLYGAMMA = "polygamma"
"""With its order appended, the name of a derivative of digamma."""

_MAX_EXACT_ARGUMENT = 400
_MAX_SYMBOLIC_POWER = 64


def apply(function: str, value: Value) -> Value:
    """A function of one scalar."""
    if function in _COMPOSITE:
        return _COMPOSITE[function](value)
    if isinstance(value, Extension):
        return value.apply(function)
    if type(value) is fmpq:
        return _at_rational(function, int(value.p), int(value.q))
    if type(value) is acb:
        return _at_complex(function, value)
    if type(value) is not arb:
        raise UnsupportedError(f"{function} of a matrix")
    return _at_real(function, value)


def exp(value: Value) -> Value:
    return apply("exp", value)


def log(value: Value) -> Value:
    return apply("log", value)


def gamma(value: Value) -> Value:
    return apply("gamma", value)


def sqrt(value: Value) -> Value:
    return power(value, HALF)


def piecewise(function: str, value: Value) -> Value:
    """`abs` or `sign`, wherever the sign is constant."""
    return value * sign(value) if function == "abs" else fmpq(sign(value))


@lru_cache(maxsize=4096)
def _at_rational(function: str, numerator: int, denominator: int) -> Value:
    value = fmpq(numerator, denominator)
    if function in ("abs", "sign"):
        return piecewise(function, value)
    if function in ("floor", "ceil"):
        return fmpq(getattr(value, function)())
    if denominator == 1 and (function in ("gamma", "digamma") or function.startswith(POLYGAMMA)):
        if numerator <= 0:
            raise UndefinedError(f"{function} at a pole")
        if function == "gamma" and numerator <= _MAX_EXACT_ARGUMENT:
            return fmpq(factorial(numerator - 1))
    return _at_real(function, arb(value))


def _at_real(function: str, value: Value) -> Value:
    if function == "abs":
        return tidy(abs(value))
    if function == "sign":
        return fmpq(sign(value))
    if function == "log" and sign(value) <= 0:
        raise DomainError("the logarithm of a number that is not positive")
    if function in ("arcsin", "arccos") and abs(value) > 1:
        raise DomainError(f"{function} of a number outside [-1, 1]")
    if function.startswith(POLYGAMMA):
        return tidy(acb(value).polygamma(acb(int(function.removeprefix(POLYGAMMA)))).real)
    result = tidy(getattr(value, ARB_NAMES.get(function, function))())
    if function in ("floor", "ceil") and type(result) is not fmpq:
        raise InexactError(f"the {function} of a value too close to an integer")
    return result


def _at_complex(function: str, value: Value) -> Value:
    if function == "abs":
        return tidy(abs(value))
    if function not in ("exp", "sin", "cos", "sinh", "cosh", "tanh", "erf"):
        raise UnsupportedError(f"{function} of a complex number")
    return tidy(getattr(value, function)())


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
    base = fixed(base)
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


def root(value: Value, degree: Value) -> Value:
    degree = fixed(degree)
    if is_integer(degree) and degree.p % 2 and sign(value) < 0:
        return -power(-value, reciprocal(degree))
    return power(value, reciprocal(degree))


def beta(first: Value, second: Value) -> Value:
    return divide(gamma(first) * gamma(second), gamma(first + second))


def binomial(top: Value, bottom: Value) -> Value:
    bottom = fixed(bottom)
    if is_natural(bottom) and bottom <= _MAX_EXACT_ARGUMENT:
        result: Value = ONE
        for step in range(int(bottom.p)):
            result = result * (top - step) * fmpq(1, step + 1)
        return result
    if is_integer(bottom) and bottom < 0 and is_natural(fixed(top)):
        return ZERO
    return divide(gamma(top + 1), gamma(bottom + 1) * gamma(top - bottom + 1))


def _plain_positive(*parameters: Value) -> list[Value]:
    values = [fixed(parameter) for parameter in parameters]
    if any(isinstance(value, Extension) for value in values):
        raise UnsupportedError("an incomplete gamma or beta function with a varying parameter")
    if any(sign(value) <= 0 for value in values):
        raise UndefinedError("an incomplete gamma or beta integral diverges")
    return values


def _incomplete(point: Value, at_number: Callable[[Value], Value], integrand: Callable[[Value], Value]) -> Value:
    point = fixed(point)
    if hasattr(point, "primitive"):
        return point.primitive(lambda inner: _incomplete(inner, at_number, integrand), integrand)
    if isinstance(point, Extension):
        raise UnsupportedError("an incomplete gamma or beta function inside an integral or a series")
    if sign(point) < 0:
        raise UndefinedError("an incomplete gamma or beta function at a negative point")
    return ZERO if is_zero(point) else tidy(at_number(arb(point)))


def gammainc(shape: Value, point: Value) -> Value:
    (shape,) = _plain_positive(shape)
    return _incomplete(point, lambda x: x.gamma_lower(arb(shape)), lambda x: power(x, shape - 1) * exp(-x))


def betainc(point: Value, first: Value, second: Value) -> Value:
    first, second = _plain_positive(first, second)
    if sign(1 - point) < 0:
        raise UndefinedError("the incomplete beta function beyond 1")
    return _incomplete(
        point,
        lambda x: x.beta_lower(arb(first), arb(second)),
        lambda x: power(x, first - 1) * power(1 - x, second - 1),
    )


def maximum(*values: Value) -> Value:
    best = values[0]
    for value in values[1:]:
        if isinstance(gap := value - best, Extension):
            best = best + (gap + apply("abs", gap)) * HALF
        elif type(gap) is arb and gap.contains(0):
            best = arb(best).max(arb(value))
        elif sign(gap) > 0:
            best = value
    return best


def minimum(*values: Value) -> Value:
    return -maximum(*(-value for value in values))


_COMPOSITE: dict[str, Callable[[Value], Value]] = {
    "sqrt": sqrt,
    "factorial": lambda x: gamma(x + 1),
    "tan": lambda x: divide(apply("sin", x), apply("cos", x)),
    "cot": lambda x: divide(apply("cos", x), apply("sin", x)),
    "sec": lambda x: reciprocal(apply("cos", x)),
    "csc": lambda x: reciprocal(apply("sin", x)),
}

_OF_SEVERAL: dict[str, Callable[..., Value]] = {
    "root": root,
    "beta": beta,
    "binomial": binomial,
    "gammainc": gammainc,
    "betainc": betainc,
    "max": maximum,
    "min": minimum,
}


def call(function: str, arguments: list[Value]) -> Value:
    if not all(isinstance(argument, fmpq | arb | acb | Extension) for argument in arguments):
        raise ShapeError(f"{function} takes scalars")
    return _OF_SEVERAL[function](*arguments) if function in _OF_SEVERAL else apply(function, *arguments)
