"""Sums, products and extrema, and what an unstated range means."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from flint import fmpq

from ..terms.term import Op, Term, UnsupportedError, symbol
from ..theories.probability.families import support
from . import matrices
from .cells import Cell, Kind
from .comparisons import Truth, compare
from .densities import cut_to_support, densities_of, slot_values
from .failures import UndefinedError
from .functions import binomial, maximum, minimum
from .kernels import coefficients, critical_points
from .kernels import variable as kernel_variable
from .laws import stated_law
from .probability import at_each_outcome
from .ranges import nodes
from .scalars import INFINITY, ZERO, Value, fixed, integer
from .scope import Rule, Scope
from .sets import elements, ends, is_finite
from .symbols import drawn, shape
from .tails import infinite_sum
from .taylor import Series

_OPAQUE = frozenset({Op.INDEXED, Op.APPLY, Op.DENSITY, Op.LAW, Op.PROBABILITY, Op.EXPECT, Op.ENTRY})


def _whole(term: Term, scope: Scope) -> list[Value]:
    if term.data not in scope.world.problem.sampled:
        return slot_values(term.data, scope)
    if term.data in scope.world.problem.tabled:
        return scope.world.joint.values(term.data)
    outcomes = at_each_outcome(lambda inner: inner.value(symbol(term.data)), scope.world.root)
    distinct: dict[object, Value] = {}
    for _, _, value in outcomes:
        key = matrices.token(value)
        distinct.setdefault(("inexact", id(value)) if key is None else key, value)
    return list(distinct.values())


@lru_cache(maxsize=1024)
def _is_formula_in(name: str, body: Term) -> bool:
    return name in body.names and not any(term.op in _OPAQUE and name in term.names for term in nodes(body))


def range_of(term: Term, scope: Scope) -> Term:
    """The set that a binder runs over; for an unstated one, the support of a density in it."""
    variable, body, within = term.args
    if within.op is not Op.WHOLE:
        return within
    problem = scope.world.problem
    if within.data in problem.laws and (stated := stated_law((within.data, ()), scope.world.root)):
        return support(stated[0])
    siblings = (other for other in problem.nodes if other.op is term.op and other.args[2] == within)
    for binder in (term, *siblings) if Op.PDF in problem.kinds else ():
        for found in densities_of(binder.args[0].data, binder.args[1]):
            if found.args[0] != binder.args[0]:
                raise UnsupportedError("a density of a transformed variable over an unstated range")
            return support(found.args[1])
    if _is_formula_in(variable.data, body):
        # The writer has a particular range in mind, and a small set would misrepresent it.
        raise UnsupportedError("an explicit formula over a range that is not stated")
    return within


def members(term: Term, within: Term, scope: Scope) -> list[Value]:
    """The values that the variable of a binder takes in a finite set."""
    name = term.args[0].data
    if within.op is not Op.WHOLE or within.data in scope.world.problem.sampled:
        return elements(within, scope)
    if Op.ENTRY in scope.world.problem.kinds:
        for part in nodes(term.args[1]):
            if part.op is Op.ENTRY and term.args[0] in part.args[1:] and name not in part.args[0].names:
                sizes = matrices.shape(scope.value(part.args[0]))
                length = sizes[part.args.index(term.args[0], 1) - 1] if len(part.args) > 2 else max(sizes)
                return [fmpq(index + 1) for index in range(length)]
    numbers = elements(within, scope)
    if shape(name, scope) == matrices.SCALAR:
        return numbers
    vectors = [drawn(Cell(Kind.OUTCOME, name, (), (place,)), scope) for place in range(len(numbers))]
    keys = [matrices.token(matrices.entrywise(fixed, vector)) for vector in vectors]
    if len(set(keys)) < len(keys):
        raise UndefinedError("two elements of a set coincide")
    scope.world.cache.update({("member", key): place for place, key in enumerate(keys)})
    return vectors


def finite_sum(term: Term, within: Term, scope: Scope) -> Value:
    name = term.args[0].data
    body = cut_to_support(name, term.args[1]) if Op.PDF in scope.world.problem.kinds else term.args[1]
    return matrices.total([scope.bind(name, value).value(body) for value in members(term, within, scope)])


def _polynomial_sum(term: Term, last: Series, scope: Scope) -> Value:
    """Up to a bound that tends to infinity, by Newton's forward differences."""
    name, body = term.args[0].data, term.args[1]
    first = fmpq(integer(scope.value(term.args[2].args[0]), "a bound of a sum"))
    index = kernel_variable(first, INFINITY, discrete=True)
    if (terms := coefficients(scope.bind(name, index).value(body), index.level)) is None:
        raise UnsupportedError("the limit of this sum")
    row = [matrices.total(c * (first + k) ** d for d, c in enumerate(terms)) for k in range(len(terms))]
    result = ZERO
    for order in range(len(terms)):
        result = result + row[0] * binomial(last - first + 1, fmpq(order + 1))
        row = [after - before for before, after in pairwise(row)]
    return result


def _sum(term: Term, scope: Scope) -> Value:
    within = range_of(term, scope)
    last = scope.value(within.args[1]) if within.op is Op.RANGE else None
    if type(last) is Series and last.scales and last.start < 0:
        return _polynomial_sum(term, last, scope)
    if is_finite(within) and last is not INFINITY:
        return finite_sum(term, within, scope)
    if last is not INFINITY:
        raise UnsupportedError("a sum over this set")
    name = term.args[0].data
    body = cut_to_support(name, term.args[1])
    first = integer(scope.value(within.args[0]), "a bound of a sum")
    return infinite_sum(lambda index: scope.bind(name, index).value(body), first)


def _product(term: Term, scope: Scope) -> Value:
    variable, body, _ = term.args
    values = members(term, range_of(term, scope), scope)
    return matrices.multiply([scope.bind(variable.data, value).value(body) for value in values])


def _extremum(term: Term, scope: Scope) -> Value:
    variable, body, _ = term.args
    largest = term.data in ("max", "sup", "argmax")

    def height(point: Value) -> Value:
        return scope.bind(variable.data, point).value(body)

    if is_finite(within := range_of(term, scope)):
        points = members(term, within, scope)
    elif shape(variable.data, scope) != matrices.SCALAR or within.op not in (Op.INTERVAL, Op.NAMED_SET):
        raise UnsupportedError("an extremum over this set")
    elif within.data in ("[]", "R") or (within.op is Op.INTERVAL and term.data in ("sup", "inf")):
        lower, upper = ends(within, scope)
        points = critical_points(height, lower, upper, largest)
    else:
        raise UnsupportedError("an extremum that may not be attained")
    if not points:
        raise UndefinedError("an extremum over an empty set")
    heights = [height(point) for point in points]
    best = (maximum if largest else minimum)(*heights)
    if not term.data.startswith("arg"):
        return best
    winners = [p for p, value in zip(points, heights, strict=True) if compare(Op.EQ, value, best) is not Truth.FAILS]
    if len(winners) != 1:
        raise UndefinedError("an extremum is attained more than once")
    return winners[0]


RULES: dict[Op, Rule] = {Op.WHOLE: _whole, Op.SUM: _sum, Op.PRODUCT: _product, Op.EXTREMUM: _extremum}
