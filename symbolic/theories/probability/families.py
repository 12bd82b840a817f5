"""Definitions of the standard distributions: density, support and valid parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...terms.context import Context
from ...terms.sorts import shape_of
from ...terms.term import INFINITY, ONE, PI, REALS, ZERO, Op, Term, UnsupportedError, call, node


@dataclass(frozen=True)
class Family:
    parameters: tuple[str, ...]
    """The kind of each parameter: real, positive, probability, count or covariance."""
    support: Callable[..., Term]
    density: Callable[..., Term] | None
    """Of a scalar value and the parameters; valid on the support only."""


def _exp(term: Term) -> Term:
    return call("exp", term)


def _gamma(term: Term) -> Term:
    return call("gamma", term)


def _positive_axis(*_: Term) -> Term:
    return node(Op.INTERVAL, ZERO, INFINITY, data="()")


def _real_axis(*_: Term) -> Term:
    return REALS


FAMILIES: Mapping[str, Family] = {
    "normal": Family(
        ("real", "covariance"),
        _real_axis,
        lambda x, mean, variance: _exp(-((x - mean) ** 2) / (2 * variance)) / call("sqrt", 2 * PI * variance),
    ),
    "gamma": Family(
        ("positive", "positive"),
        _positive_axis,
        lambda x, shape, rate: rate**shape / _gamma(shape) * x ** (shape - 1) * _exp(-rate * x),
    ),
    "exponential": Family(("positive",), _positive_axis, lambda x, rate: rate * _exp(-rate * x)),
    "chi-squared": Family(
        ("positive",), _positive_axis, lambda x, k: x ** (k / 2 - 1) * _exp(-x / 2) / (2 ** (k / 2) * _gamma(k / 2))
    ),
    "beta": Family(
        ("positive", "positive"),
        lambda *_: node(Op.INTERVAL, ZERO, ONE, data="()"),
        lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / call("beta", a, b),
    ),
    "uniform": Family(
        ("real", "real"),
        lambda low, high: node(Op.INTERVAL, low, high, data="[]"),
        lambda _, low, high: 1 / (high - low),
    ),
    "bernoulli": Family(("probability",), lambda _: node(Op.RANGE, ZERO, ONE), lambda x, p: p**x * (1 - p) ** (1 - x)),
    "binomial": Family(
        ("count", "probability"),
        lambda n, _: node(Op.RANGE, ZERO, n),
        lambda x, n, p: call("binomial", n, x) * p**x * (1 - p) ** (n - x),
    ),
    "poisson": Family(
        ("positive",),
        lambda _: node(Op.RANGE, ZERO, INFINITY),
        lambda x, rate: rate**x * _exp(-rate) / call("factorial", x),
    ),
    "matrix-normal": Family(("real", "covariance", "covariance"), _real_axis, None),
}


def support(distribution: Term) -> Term:
    return FAMILIES[distribution.data].support(*distribution.args)


def density(value: Term, distribution: Term, context: Context) -> Term:
    """The formula for the density at a value inside the support."""
    shape = shape_of(value, context)
    if shape is None and (formula := FAMILIES[distribution.data].density):
        return formula(value, *distribution.args)
    is_normal = distribution.data in ("normal", "matrix-normal")
    if shape is None or not is_normal or shape_of(distribution.args[1], context) is None:
        raise UnsupportedError(f"the {distribution.data} density at a value of this shape")
    rows, columns = shape
    mean, across_rows, *across_columns = distribution.args
    centred = value if mean == ZERO else value - mean
    form = node(Op.TRANSPOSE, centred) * across_rows**-1 * centred
    if not across_columns:
        return _exp(-form / 2) / call("sqrt", (2 * PI) ** rows * call("det", across_rows))
    volume = call("det", across_rows) ** columns * call("det", across_columns[0]) ** rows
    return _exp(-call("trace", across_columns[0] ** -1 * form) / 2) / call(
        "sqrt", (2 * PI) ** (rows * columns) * volume
    )


def requirements(distribution: Term, context: Context) -> list[Term]:
    """What the parameters must satisfy for the distribution to exist."""
    needed = [node(Op.LT, *distribution.args)] if distribution.data == "uniform" else []
    for kind, parameter in zip(FAMILIES[distribution.data].parameters, distribution.args, strict=True):
        if kind == "covariance" and shape_of(parameter, context):
            needed.append(node(Op.HAS, parameter, data="positive-definite"))
        elif kind in ("positive", "covariance"):
            needed.append(node(Op.GT, parameter, ZERO))
        elif kind == "probability":
            needed += [node(Op.GE, parameter, ZERO), node(Op.LE, parameter, ONE)]
        elif kind == "count":
            needed.append(node(Op.MEMBER, parameter, node(Op.RANGE, ONE, INFINITY)))
    return needed
