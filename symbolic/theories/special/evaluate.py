"""The values of the gamma function, its relatives, and the error function."""

from collections.abc import Callable
from functools import cache, partial
from math import factorial

from flint import acb, arb, fmpq

from ...refuter.failures import UndefinedError
from ...refuter.functions import Primitive, exp, power
from ...refuter.hooks import FUNCTIONS
from ...refuter.numbers import ONE, ZERO, Value, is_integer, is_natural, is_zero, tidy
from ...refuter.ranges import Ranges, note_use
from ...refuter.scalars import Extension, divide, fixed, sign
from ...terms.term import Op, Term, UnsupportedError

_MAX_EXACT_ARGUMENT = 400


def _off_the_poles(name: str, value: fmpq) -> Value:
    if value.q == 1 and value <= 0:
        raise UndefinedError(f"{name} at a pole")
    exact = name == "gamma" and value.q == 1 and value <= _MAX_EXACT_ARGUMENT
    return fmpq(factorial(int(value.p) - 1)) if exact else None


@cache
def _polygamma(order: int) -> Primitive:
    return Primitive(
        name := f"polygamma{order}",
        lambda x: _polygamma(order + 1)(x),
        lambda ball: acb(ball).polygamma(acb(order)).real,
        partial(_off_the_poles, name),
        on_path=lambda ball, _: ball.polygamma(acb(order)),
    )


digamma = Primitive("digamma", _polygamma(1), exact=partial(_off_the_poles, "digamma"))
gamma: Primitive = Primitive("gamma", lambda x: gamma(x) * digamma(x), exact=partial(_off_the_poles, "gamma"))
erf = Primitive("erf", lambda x: exp(-x * x) * (2 / arb.const_sqrt_pi()), limit=fmpq, takes_complex=True)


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


@note_use.register
def _note_counts(ranges: Ranges, term: Term) -> None:
    if term.op is Op.CALL and term.data in ("factorial", "binomial"):
        ranges.note_whole(term.args)


FUNCTIONS |= {"gamma": gamma, "digamma": digamma, "factorial": lambda x: gamma(x + 1), "erf": erf}
FUNCTIONS |= {"beta": beta, "binomial": binomial, "gammainc": gammainc, "betainc": betainc}
