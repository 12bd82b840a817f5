"""The values of sums, products and extrema."""

from collections.abc import Iterator
from itertools import pairwise

from flint import fmpq

from ....refuter import matrices
from ....refuter.comparisons import Truth, compare
from ....refuter.conditions import Condition
from ....refuter.failures import UndefinedError
from ....refuter.hooks import RULES
from ....refuter.numbers import ZERO, Value
from ....refuter.problem import taken_for_granted
from ....refuter.ranges import nodes
from ....refuter.scalars import INFINITY, integer
from ....refuter.scope import Scope
from ....refuter.sets import ends, finite_sum, is_finite, members, range_of, summand
from ....refuter.symbols import shape
from ....terms.context import Context
from ....terms.sorts import shape_of
from ....terms.term import INTEGERS, Op, Term, UnsupportedError, node, number
from ...calculus.evaluate.kernels import coefficients, critical_points
from ...calculus.evaluate.kernels import variable as kernel_variable
from ...calculus.evaluate.taylor import Series
from ...piecewise.evaluate import maximum, minimum
from ...special.evaluate import binomial
from .tails import infinite_sum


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


def _leaves_out_a_stranger(term: Term, within: Term, scope: Scope) -> bool:
    whole, missing = within.args
    meant = whole.op is Op.WHOLE or (
        whole.op is Op.RANGE and missing.op is Op.SYMBOL and missing.data not in scope.bound
    )
    return meant and is_finite(whole) and len(members(term, whole, scope)) == len(members(term, within, scope))


def _sum(term: Term, scope: Scope) -> Value:
    within = range_of(term, scope)
    if within.op is Op.WITHOUT and _leaves_out_a_stranger(term, within, scope):
        raise UndefinedError("the term that is left out is not among those summed over")
    last = scope.value(within.args[1]) if within.op is Op.RANGE else None
    if type(last) is Series and last.scales and last.start < 0:
        return _polynomial_sum(term, last, scope)
    if is_finite(within) and last is not INFINITY:
        return finite_sum(term, within, scope)
    if last is not INFINITY:
        raise UnsupportedError("a sum over this set")
    name = term.args[0].data
    body = summand(name, term.args[1])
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


def _indices(term: Term) -> Iterator[tuple[tuple[object, int], Term]]:
    """Each index in the term, with the table and the position that it indexes."""
    for part in nodes(term):
        if part.op is Op.INDEXED:
            yield from (((part.data, place), index) for place, index in enumerate(part.args))
        elif part.op is Op.ENTRY:
            yield from (((part.args[0], place), index) for place, index in enumerate(part.args[1:]))


@taken_for_granted.register
def _index_bounds(claim: Term, context: Context) -> list[Condition] | None:
    """Beside a sum of x_1, ..., x_n, the x_j of a free index j is one of its terms."""
    if claim.ops.isdisjoint((Op.INDEXED, Op.ENTRY)):
        return None
    parts = list(nodes(claim))
    free = claim.names.difference(*(term.names for term in (*context.facts, *parts) if term.op is Op.RANGE))
    stated = (fact for fact in context.facts if fact.op is not Op.FORALL and fact.args[1:] != (INTEGERS,))
    free = free.difference(*(fact.names for fact in stated))
    ends: dict[tuple[object, int], list[Term]] = {}
    for part in parts:
        if part.op in (Op.SUM, Op.PRODUCT) and part.args[2].op is Op.RANGE and is_finite(part.args[2]):
            for table, index in _indices(part.args[1]):
                if index == part.args[0] and (last := part.args[2].args[1]).names <= claim.names:
                    ends.setdefault(table, []).append(last)
        elif part.op is Op.ENTRY and (size := shape_of(part.args[0], context)):
            for place in range(len(part.args) - 1):
                ends.setdefault((part.args[0], place), []).append(size[place or size[0] == number(1)])
    return [
        Condition(node(Op.LE, index, last), source="the range of an index")
        for table, index in _indices(claim)
        for last in ends.get(table, ())
        if (index.op is Op.SYMBOL and index.data in free and index != last and last.names)
        or (index.op is Op.NUMBER and index.data > 1 and last.op is Op.SYMBOL)
    ]


RULES |= {Op.SUM: _sum, Op.PRODUCT: _product, Op.EXTREMUM: _extremum}
