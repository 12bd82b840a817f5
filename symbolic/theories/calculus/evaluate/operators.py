"""The values of derivatives, gradients and integrals."""

from collections.abc import Callable

from flint import fmpq

from ....refuter import matrices
from ....refuter.cells import Cell, CellKind, Range
from ....refuter.claims import check_evaluable
from ....refuter.complexes import enclosed
from ....refuter.failures import UndefinedError
from ....refuter.hooks import RULES, Hook
from ....refuter.numbers import Value
from ....refuter.ranges import nodes
from ....refuter.scalars import level_of
from ....refuter.scope import Scope
from ....refuter.sets import ends, finite_sum, is_finite, range_of, summand
from ....refuter.symbols import Nudge, address, position, shape
from ....terms.term import REALS, Op, Term, UnsupportedError, node
from .integrals import integrate, real_part
from .quadrature import Point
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
    [at] = scope.quantities((point,))

    def partial(place: int) -> Value:
        scope.world.budget.spend(10)
        return _along(lambda step: scope.bind(variable.data, _nudged(at, place, step)).value(body))

    return _gradient(partial, matrices.shape(at), scope)


def _gradient(partial: Callable[[int], Value], size: matrices.Shape, scope: Scope) -> Value:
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
    return _gradient(partial, matrices.shape(whole), scope)


def _over_interval(term: Term, lower: Value, upper: Value, scope: Scope) -> Value:
    name = term.args[0].data
    body = summand(name, term.args[1])
    if shape(name, scope) != matrices.SCALAR:
        raise UnsupportedError("an integral over a vector")

    def integrand(point: Value) -> Value:
        if type(point) is Point:
            scope.world.budget.open_reserve()
        scope.world.budget.spend(5)
        return matrices.entrywise(enclosed, scope.bind(name, point).value(body))

    result = integrate(integrand, lower, upper)
    return result if scope.world.problem.is_complex else real_part(result)


@Hook
def special_integral(term: Term, scope: Scope) -> Value:
    """The value of an integral that another theory knows how to take, or None."""
    return None


def _integral(term: Term, scope: Scope) -> Value:
    if (value := special_integral(term, scope)) is not None:
        return value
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
    base = scope.world.cell(Cell(CellKind.SAMPLE, term.args[0].data, (), ("base point",)), _BASE_POINT, solvable=False)
    return _over_interval(term, base, ends(node(Op.INTERVAL, 0, term.args[2]), scope)[1], scope)


@check_evaluable.register
def _check_antiderivatives(statement: Term) -> None:
    """Any one antiderivative will do only where another would merely shift a side by a constant."""
    if Op.ANTIDERIVATIVE not in statement.ops:
        return
    moving = frozenset[str]().union(*(variable.names for variable in statement.args[2:]))
    if statement.op is Op.OFFSET and all(_only_shifts(side, moving) for side in statement.args[:2]):
        return
    if not all(_only_differentiated(side) for side in statement.args):
        raise UnsupportedError("an antiderivative whose constant matters")


def _only_differentiated(term: Term) -> bool:
    if term.op is Op.DERIVATIVE and _only_shifts(term.args[1], term.args[0].names):
        return True
    return term.op is not Op.ANTIDERIVATIVE and all(map(_only_differentiated, term.args))


def _only_shifts(term: Term, moving: frozenset[str]) -> bool:
    if Op.ANTIDERIVATIVE not in term.ops:
        return True
    if term.op is Op.ANTIDERIVATIVE:
        inner = term.args[1].names - term.args[0].names
        return Op.ANTIDERIVATIVE not in term.args[1].ops and inner.isdisjoint(moving)
    if term.op in (Op.ADD, Op.NEG):
        return all(_only_shifts(arg, moving) for arg in term.args)
    varying = [arg for arg in term.args if Op.ANTIDERIVATIVE in arg.ops or not arg.names.isdisjoint(moving)]
    linear = term.op is Op.MUL or (term.op is Op.DIV and varying == [term.args[0]])
    return linear and len(varying) == 1 and _only_shifts(varying[0], moving)


RULES |= {Op.DERIVATIVE: _derivative, Op.PARTIAL: _partial, Op.INTEGRAL: _integral, Op.ANTIDERIVATIVE: _antiderivative}
