"""Rigorous numerical integration by Arb, which needs to know where the integrand is not analytic."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flint import acb, arb, fmpq

from ....refuter import matrices
from ....refuter.failures import DomainError, InexactError, UndefinedError
from ....refuter.functions import Primitive, log
from ....refuter.numbers import Value, tidy
from ....refuter.scalars import Extension, fixed, sign
from ....terms.term import UnsupportedError
from .taylor import Series

_TOLERANCE = 2.0**-26
_MAX_EVALUATIONS = 3000


class Point(Extension):
    """A complex ball on or around the path. If `analytic`, a function without that property there has no value."""

    __slots__ = ("analytic", "ball", "path")
    level = 2

    def __init__(self, ball: acb, analytic: bool, path: object) -> None:
        self.ball, self.analytic, self.path = ball, analytic, path

    def _to(self, ball: acb) -> Point:
        if not ball.is_finite():
            raise InexactError("an integrand is not bounded here")
        return Point(ball, self.analytic, self.path)

    def _ball_of(self, other: Value) -> Value:
        if type(other) is not Point:
            return fixed(other)
        if other.path is not self.path:
            raise UnsupportedError("a double integral without a closed form")
        return other.ball

    def plus(self, other: Value) -> Value:
        return self._to(self.ball + self._ball_of(other))

    def times(self, other: Value) -> Value:
        return self._to(self.ball * self._ball_of(other))

    def reciprocal(self) -> Value:
        return self._to(1 / self.ball)

    def sign(self) -> int:
        """Of the real part. Where that is constant, the branch taken continues the real function."""
        if self.ball.real.contains(0):
            raise InexactError("a sign changes along the path")
        return sign(self.ball.real)

    def _require_positive(self) -> None:
        if self.sign() < 0:
            raise (InexactError if self.analytic else DomainError)("a logarithm or root of a negative integrand")

    def power(self, exponent: Value) -> Value:
        exponent = fixed(exponent)
        if not self.analytic and self.ball.real.contains(0) and self.ball.imag.is_zero() and sign(exponent) > 0:
            # An integrand that is written is defined, so only the part of the ball above zero matters.
            return self._to(acb((self.ball.real.abs_upper() ** arb(exponent)).union(arb(0))))
        self._require_positive()
        return self._to((self.ball.log() * exponent).exp())

    def apply(self, function: Primitive) -> Value:
        if function is log:
            self._require_positive()
        ball = function.on_path(self.ball, self.analytic) if function.on_path else getattr(self.ball, function.name)()
        if ball is None:
            raise InexactError(f"{function.name} is not analytic here")
        return self._to(ball)


def _number(function: Callable[[Point], Value], lower: Value, upper: Value, path: object) -> Value:
    failures: list[BaseException] = []

    def callback(ball: acb, analytic: bool) -> acb:
        # An exception must not cross Arb's C code.
        try:
            if not failures:
                value = function(Point(ball, analytic, path))
                return Point(acb(0), analytic, path).plus(value).ball  # type: ignore[no-any-return]
        except (InexactError, UndefinedError) as error:
            if isinstance(error, DomainError):
                failures.append(error)
        except BaseException as error:
            failures.append(error)
        return acb("nan")

    result = acb.integral(
        callback, acb(lower), acb(upper), rel_tol=_TOLERANCE, abs_tol=_TOLERANCE, eval_limit=_MAX_EVALUATIONS
    )
    if failures:
        raise failures[0]
    return tidy(result)


def _like(model: Value, function: Callable[[Point], Value], integral: Callable[..., Value]) -> Value:
    """Integrate each number in a value that is shaped like `model`."""
    if type(model) is matrices.Matrix:
        parts = [partial(lambda k, x: matrices.entries(function(x))[k], k) for k in range(len(model.entries))]
        return matrices.Matrix(model.shape, [_like(m, f, integral) for m, f in zip(model.entries, parts, strict=True)])
    if type(model) is Series:
        if model.scales:
            raise UnsupportedError("a limit of an integral without a closed form")

        def coefficient(degree: int, x: Point) -> Value:
            return (Series(model.level, None, 2, []) + function(x)).coefficient(degree)

        terms = [_like(model.coefficient(k), partial(coefficient, k), integral) for k in range(2)]
        return Series(model.level, None, 0, terms)

    def number(x: Point) -> Value:
        if isinstance(value := fixed(function(x)), Extension) and type(value) is not Point:
            raise UnsupportedError("a double integral without a closed form")
        return value

    return integral(number)


def quadrature(integrand: Callable[[Value], Value], lower: Value, upper: Value) -> Value:
    if any(type(end) not in (fmpq, arb) for end in (lower, upper)):
        raise UnsupportedError("an integral with infinite or varying bounds and no closed form")
    path = object()
    inside = acb(lower + (upper - lower) * fmpq(389, 1000))
    model = integrand(Point(inside, False, path))
    return _like(model, integrand, lambda function: _number(function, lower, upper, path))
