"""The values of symbols, tables and unknown functions."""

from __future__ import annotations

from typing import NamedTuple

from flint import acb, arb, fmpq

from ..terms.term import Op, Term, UnsupportedError
from . import matrices
from .cells import ANY, Cell, CellKind
from .complexes import from_parts
from .failures import RestartError, ShapeError, UndefinedError
from .hooks import CALLS, FUNCTIONS, RULES, Hook
from .matrices import Items
from .numbers import Token, Value
from .scalars import Extension, fixed, integer
from .scope import Scope
from .smooth import smooth_value

LAST_FREE_INDEX = 5
"""A table that an infinite series runs over is constant from this index on."""


class Nudge(NamedTuple):
    """Bound to a table's name while one of its cells is differentiated."""

    at: tuple[Token, ...]
    step: Value
    outer: Nudge | None


def size(term: Term, scope: Scope) -> int:
    if scope.world.problem.is_random(term):
        raise UnsupportedError("a matrix of random size")
    result = integer(scope.value(term), "a size")
    if result < 1:
        raise UndefinedError("a size is not positive")
    if result > matrices.MAX_SIZE:
        raise UnsupportedError("a matrix this large")
    return result


def shape(name: str, scope: Scope) -> matrices.Shape:
    declared = scope.world.problem.context.symbol(name).shape
    if declared is None:
        return matrices.SCALAR
    root = scope.world.root
    return matrices.Shape(size(declared[0], root), size(declared[1], root))


def drawn(cell: Cell, scope: Scope) -> Value:
    """A scalar or a matrix for the cell, in the shape that its name is declared with."""
    size = shape(cell.name, scope)
    if size != matrices.SCALAR:
        return drawn_matrix(cell, size, scope)
    if not scope.world.problem.context.symbol(cell.name).is_complex:
        return scope.world.cell(cell)
    return from_parts(scope.world.cell(cell), scope.world.cell(cell._replace(part=(*cell.part, "im")), ANY))


@Hook
def drawn_matrix(cell: Cell, size: matrices.Shape, scope: Scope) -> Value:
    raise UnsupportedError("a matrix")


def _table_value(name: str, at: tuple[Token, ...], arguments: list[Value], scope: Scope) -> Value:
    world = scope.world
    world.arguments[name, at] = arguments
    if name in world.problem.sampled:
        return scope.outcome.value((name, at))
    if (found := world.named.get((name, at))) is None:
        found = world.named[name, at] = drawn(Cell(CellKind.VALUE, name, at), scope)
    return found


def _defined(name: str, arguments: list[Value], scope: Scope) -> Value:
    parameters, body = scope.world.problem.definitions[name]
    if len(parameters) != len(arguments):
        raise UnsupportedError(f"{name} with different numbers of arguments")
    inner = scope.world.root.at(scope.outcome)
    for parameter, argument in zip(parameters, arguments, strict=True):
        inner = inner.bind(parameter, argument)
    return inner.value(body)


def _symbol(term: Term, scope: Scope) -> Value:
    name = term.data
    if name in scope.bound:
        return scope.bound[name]
    if name in scope.world.problem.definitions:
        return _defined(name, [], scope)
    return _table_value(name, (), [], scope)


def _settled_index(name: str, index: Value, scope: Scope) -> Value:
    settling = scope.world.problem.settling
    if type(index) is not fmpq and hasattr(index, "is_beyond") and index.is_beyond(LAST_FREE_INDEX):
        if name not in settling:
            settling.add(name)
            raise RestartError(f"{name} is summed to infinity")
        return fmpq(LAST_FREE_INDEX)
    return min(index, fmpq(LAST_FREE_INDEX)) if name in settling and type(index) is fmpq else index


def address(term: Term, scope: Scope) -> tuple[list[Value], tuple[Token, ...] | None]:
    """The arguments of a table or function, and their key if they are all exact."""
    arguments = [a if type(a) is fmpq else matrices.entrywise(fixed, a) for a in scope.values(term.args)]
    if term.op is Op.INDEXED and term.data not in scope.world.problem.sampled:
        arguments = [_settled_index(term.data, argument, scope) for argument in arguments]
    tokens = [key for argument in arguments if (key := matrices.token(argument)) is not None]
    return arguments, tuple(tokens) if len(tokens) == len(arguments) else None


def _application(term: Term, scope: Scope) -> Value:
    name, problem = term.data, scope.world.problem
    if name in problem.definitions:
        arguments = scope.values(term.args)
        if name in problem.sampled and (at := address(term, scope)[1]) is not None:
            scope.world.arguments[name, at] = arguments
        return _defined(name, arguments, scope)
    if name in problem.smooth:
        return smooth_value(name, scope.values(term.args), shape(name, scope), scope)
    arguments, at = address(term, scope)
    if at is None:
        if name in problem.sampled:
            raise UnsupportedError("a random function of a varying argument")
        problem.smooth.add(name)
        raise RestartError(f"{name} needs a formula")
    result = _table_value(name, at, arguments, scope)
    nudge = scope.bound.get(name)
    while type(nudge) is Nudge:
        result = matrices.add(result, nudge.step) if nudge.at == at else result
        nudge = nudge.outer
    return result


def position(term: Term, scope: Scope) -> int:
    """Where an ENTRY stands among its matrix's entries."""
    rows, columns = matrices.shape(scope.value(term.args[0]))
    indices = [integer(scope.value(index), "an index") - 1 for index in term.args[1:]]
    if len(indices) == 1:
        if min(rows, columns) > 1:
            raise ShapeError("an entry of a matrix needs two indices")
        indices.insert(columns == 1, 0)
    if not (0 <= indices[0] < rows and 0 <= indices[1] < columns):
        raise UndefinedError("an index is outside its matrix")
    return indices[0] * columns + indices[1]


def of_scalars(term: Term, scope: Scope) -> Value:
    if term.data not in FUNCTIONS:
        raise UnsupportedError(f"{term.data} in this place")
    arguments = scope.quantities(term.args)
    if not all(isinstance(argument, fmpq | arb | acb | Extension) for argument in arguments):
        raise ShapeError(f"{term.data} takes scalars")
    return FUNCTIONS[term.data](*arguments)


RULES |= {Op.SYMBOL: _symbol, Op.INDEXED: _application, Op.APPLY: _application}
RULES[Op.CALL] = lambda term, scope: CALLS.get(term.data, of_scalars)(term, scope)
RULES[Op.TUPLE] = lambda term, scope: Items(scope.values(term.args))
