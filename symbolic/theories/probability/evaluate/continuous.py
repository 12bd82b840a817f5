"""Means under the standard laws with infinitely many values: by exact moments, or else by integration."""

from collections.abc import Callable
from functools import lru_cache
from math import comb

from ....refuter import matrices
from ....refuter.cells import ANY, Cell, CellKind, Range
from ....refuter.comparisons import Truth
from ....refuter.failures import InexactError, ShapeError, UndefinedError
from ....refuter.functions import whole_power
from ....refuter.numbers import ONE, ZERO, Value, approximately, is_zero
from ....refuter.outcomes import Variable
from ....refuter.scalars import INFINITY, Infinity, divide, fixed
from ....refuter.scope import Scope
from ....refuter.statements import belongs
from ....refuter.symbols import shape
from ....terms.context import Context
from ....terms.term import Op, Term, UnsupportedError, symbol
from ...calculus.evaluate.integrals import integrate, real_part
from ...calculus.evaluate.kernels import SplitError, coefficients, variable
from ...matrices.evaluate.operations import kron
from ...sums.evaluate.tails import infinite_sum
from ..families import FAMILIES, density, support
from .laws import Infinite

Quantity = Callable[[Value], Value]

_POINT = "⟨value⟩"


@lru_cache(maxsize=32)
def _template(family: str) -> tuple[Term, Term, Term]:
    """The distribution, its support and its density, in placeholders that no document can name."""
    parameters = tuple(symbol(f"⟨{place}⟩") for place in range(len(FAMILIES[family].parameters)))
    distribution = Term(Op.DISTRIBUTION, parameters, family)
    return distribution, support(distribution), density(symbol(_POINT), distribution, Context())


def _with_parameters(law: Infinite, scope: Scope) -> Scope:
    inner = scope.world.root
    for placeholder, value in zip(_template(law.family)[0].args, law.parameters, strict=True):
        inner = inner.bind(placeholder.data, value)
    return inner


def _ends(law: Infinite, scope: Scope) -> list[Value]:
    within = _template(law.family)[1]
    return _with_parameters(law, scope).values(within.args) if within.args else [-INFINITY, INFINITY]


def _density(law: Infinite, point: Value, scope: Scope) -> Value:
    return _with_parameters(law, scope).bind(_POINT, point).value(_template(law.family)[2])


def density_at(law: Infinite, point: Value, owner: Variable, scope: Scope) -> Value:
    if shape(owner[0], scope) != matrices.SCALAR:
        raise UnsupportedError("conditioning on a continuous random vector")
    if belongs(point, _template(law.family)[1], _with_parameters(law, scope)) is not Truth.HOLDS:
        raise UndefinedError("a value is outside the support of its distribution")
    return _density(law, point, scope)


def _next_moment(law: Infinite, moments: list[Value]) -> Value:
    """E[X^(k+1)] from the moments up to k."""
    k, last = len(moments) - 1, moments[-1]
    match law.family, law.parameters:
        case "normal", [mean, variance]:
            return mean * last + (k * variance * moments[-2] if k else ZERO)
        case "gamma", [shape, rate]:
            return divide(last * (shape + k), rate)
        case "exponential", [rate]:
            return divide(last * (k + 1), rate)
        case "chi-squared", [freedom]:
            return last * (freedom + 2 * k)
        case "beta", [a, b]:
            return divide(last * (a + k), a + b + k)
        case "uniform", [low, high]:
            return divide(
                matrices.total(whole_power(low, j) * whole_power(high, k + 1 - j) for j in range(k + 2)), k + 2
            )
        case "poisson", [rate]:
            return rate * matrices.total(comb(k, j) * moment for j, moment in enumerate(moments))
    raise UnsupportedError(f"the moments of the {law.family} distribution")


def _by_moments(law: Infinite, quantity: Quantity, ends: list[Value]) -> Value:
    """The exact mean if the quantity is a polynomial, else None."""
    x = variable(ends[0], ends[1], discrete=law.family == "poisson")
    try:
        value = quantity(x)
    except SplitError as split:
        if split.level != x.level:
            raise
        return None
    except (UnsupportedError, InexactError):
        return None
    moments, means = [ONE], []
    for entry in matrices.entries(value):
        if (terms := coefficients(entry, x.level)) is None:
            return None
        while len(moments) < len(terms):
            moments.append(_next_moment(law, moments))
        means.append(matrices.total(term * moment for term, moment in zip(terms, moments, strict=False)))
    return matrices.matrix(matrices.shape(value), means)


def _scalar_mean(law: Infinite, quantity: Quantity, scope: Scope) -> Value:
    scope.world.budget.spend(40)
    ends = _ends(law, scope)
    if (mean := _by_moments(law, quantity, ends)) is not None:
        return mean

    def weighted(point: Value) -> Value:
        scope.world.budget.spend(40)
        return matrices.scale(_density(law, point, scope), quantity(point))

    if law.family == "poisson":
        return infinite_sum(weighted, 0)
    mean = integrate(weighted, *ends)
    return mean if scope.world.problem.is_complex else real_part(mean)


def _normal_vector(law: Infinite, size: matrices.Shape) -> tuple[list[Value], list[list[Value]]]:
    mean, covariance, *across = law.parameters
    if law.family not in ("normal", "matrix-normal"):
        raise UnsupportedError(f"a random vector with a {law.family} distribution")
    count = size.rows * size.columns
    covariance = kron(covariance, across[0]) if across else covariance
    means = [ZERO] * count if is_zero(mean) else matrices.entries(mean)
    if matrices.shape(covariance) != (count, count) or len(means) != count:
        raise ShapeError("the parameters of a distribution do not fit its variable")
    return means, matrices.rows_of(covariance)


def _vector_mean(means: list[Value], covariance: list[list[Value]], quantity: Quantity, scope: Scope) -> Value:
    """Takes the first entry, and then the others given it. The quantity gets the list of entries."""
    if not means:
        return quantity([])
    (variance, *cross), others = covariance[0], covariance[1:]
    slopes = [divide(value, variance) for value in cross]
    left = [
        [row[j + 1] - slope * cross[j] for j in range(len(cross))] for row, slope in zip(others, slopes, strict=True)
    ]

    def given(first: Value) -> Value:
        shifted = [mean + slope * (first - means[0]) for mean, slope in zip(means[1:], slopes, strict=True)]
        return _vector_mean(shifted, left, lambda rest: quantity([first, *rest]), scope)

    return _scalar_mean(Infinite("normal", [means[0], variance]), given, scope)


def mean_under(law: Infinite, quantity: Quantity, owner: Variable, scope: Scope) -> Value:
    size = shape(owner[0], scope)
    if size == matrices.SCALAR and law.family != "matrix-normal":
        return _scalar_mean(law, quantity, scope)
    return _vector_mean(*_normal_vector(law, size), lambda flat: quantity(matrices.matrix(size, flat)), scope)


def sample(law: Infinite, owner: Variable, scope: Scope) -> Value:
    """A value inside the support."""
    world, size = scope.world, shape(owner[0], scope)
    cell = Cell(CellKind.SAMPLE, *owner)
    if law.family in ("normal", "matrix-normal"):
        return matrices.build(*size, lambda i, j: world.cell(cell._replace(part=(i, j)), ANY, solvable=False))
    lower, upper = (None if isinstance(end, Infinity) else approximately(fixed(end)) for end in _ends(law, scope))
    point = world.cell(cell, Range(lower, upper, whole=law.family == "poisson"), solvable=False)
    density_at(law, point, owner, scope)
    return point
