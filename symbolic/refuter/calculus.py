"""Derivatives, gradients and integrals."""

from __future__ import annotations

from collections.abc import Callable

from flint import fmpq

from ..terms.term import REALS, Op, Term, UnsupportedError, node
from . import matrices
from .algebra import position
from .cells import Cell, Kind, Range
from .densities import cut_to_support
from .failures import UndefinedError
from .integrals import integrate, real_part
from .quadrature import Point
from .ranges import IMAGINARY_UNIT, nodes
from .scalars import Value, level_of
from .scope import Rule, Scope
from .sets import ends, is_finite
from .sums import finite_sum, range_of
from .symbols import Nudge, address, shape
from .taylor import Series, infinitesimal, slope

_BASE_POINT = Range(choices=(fmpq(1), fmpq(1, 2), fmpq(0), fmpq(2)))


def _along(function: Callable[[Series], Value]) -> Value:
    step = infinitesimal()
    return matrices.entrywise(lambda entry: slope(entry, step), function(step))


def _nudged(value: Value, place: int, step: Series) -> Value:
    entries = list(matrices.entries(value))
    entries[place] += step
    return matrices.matrix(matrices.shape(value), entries)


def _derivative(term: Term, scope: Scope) -> Value:
    variable, body, point = term.args
    at = scope.value(point)
    size = matrices.shape(at)

    def partial(place: int) -> Value:
        scope.world.budget.spend(10)
        return _along(lambda step: scope.bind(variable.data, _nudged(at, place, step)).value(body))

    partials = [partial(place) for place in range(size.rows * size.columns)]
    if size == matrices.SCALAR:
        return partials[0]
    scope.world.has_gradient = True
    if all(matrices.shape(value) == matrices.SCALAR for value in partials):
        result = matrices.Matrix(size, partials)
    elif size.columns == 1 and all(matrices.shape(value).columns == 1 for value in partials):
        height = max(matrices.shape(value).rows for value in partials)
        columns = [matrices.entries(value) * (height // matrices.shape(value).rows) for value in partials]
        result = matrices.build(height, size.rows, lambda i, j: columns[j][i])
    else:
        raise UnsupportedError("the derivative of a matrix in a matrix")
    return matrices.transpose(result) if scope.world.row_gradients else result


def _partial(term: Term, scope: Scope) -> Value:
    body, target = term.args
    table = target.args[0] if target.op is Op.ENTRY else target
    if table.op not in (Op.SYMBOL, Op.INDEXED) or table.data in scope.world.problem.definitions:
        raise UnsupportedError("a derivative in this quantity")
    whole = scope.value(table)
    size = matrices.shape(whole)
    summed = any(part.op in (Op.SUM, Op.PRODUCT) and table.data in part.names for part in nodes(body))

    def partial(place: int) -> Value:
        def moved(step: Series) -> Value:
            if table.op is Op.SYMBOL:
                return scope.bind(table.data, _nudged(whole, place, step)).value(body)
            if (at := address(table, scope)[1]) is None:
                raise UnsupportedError("a derivative in a cell with an inexact index")
            change = _nudged(matrices.scale(fmpq(0), whole), place, step)
            result = scope.bind(table.data, Nudge(at, change, scope.bound.get(table.data))).value(body)
            if summed and all(level_of(entry) != step.level for entry in matrices.entries(result)):
                raise UndefinedError("the cell is not among those summed over")
            return result

        return _along(moved)

    if target.op is Op.ENTRY:
        return partial(position(target, scope))
    partials = [partial(place) for place in range(size.rows * size.columns)]
    if size == matrices.SCALAR:
        return partials[0]
    if any(type(value) is matrices.Matrix for value in partials):
        raise UnsupportedError("the derivative of a matrix in a cell that is a matrix")
    scope.world.has_gradient = True
    gradient = matrices.Matrix(size, partials)
    return matrices.transpose(gradient) if scope.world.row_gradients else gradient


def _over_interval(term: Term, lower: Value, upper: Value, scope: Scope) -> Value:
    name = term.args[0].data
    body = cut_to_support(name, term.args[1])
    if shape(name, scope) != matrices.SCALAR:
        raise UnsupportedError("an integral over a vector")

    def integrand(point: Value) -> Value:
        if type(point) is Point:
            scope.world.budget.open_reserve()
        scope.world.budget.spend(5)
        return scope.bind(name, point).value(body)

    result = integrate(integrand, lower, upper)
    return result if IMAGINARY_UNIT in nodes(body) else real_part(result)


def _integral(term: Term, scope: Scope) -> Value:
    within = range_of(term, scope)
    if is_finite(within):
        return finite_sum(term, within, scope)
    if within != REALS and within.op is not Op.INTERVAL:
        raise UnsupportedError("an integral over this set")
    constants = scope.world.problem.constants
    if term in constants:
        return constants[term]
    lower, upper = ends(within, scope)
    result = _over_interval(term, lower, upper, scope)
    if not term.names and scope.world.problem.kinds.isdisjoint((Op.WHOLE, Op.NAMED_SET, Op.DENSITY)):
        constants[term] = result
    return result


def _antiderivative(term: Term, scope: Scope) -> Value:
    base = scope.world.cell(Cell(Kind.SAMPLE, term.args[0].data, (), ("base point",)), _BASE_POINT, solvable=False)
    return _over_interval(term, base, ends(node(Op.INTERVAL, 0, term.args[2]), scope)[1], scope)


RULES: dict[Op, Rule] = {
    Op.DERIVATIVE: _derivative,
    Op.PARTIAL: _partial,
    Op.INTEGRAL: _integral,
    Op.ANTIDERIVATIVE: _antiderivative,
}
