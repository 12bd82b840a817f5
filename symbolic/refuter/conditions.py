"""Facts taken apart into single conditions, and the instances at which a world must meet each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from flint import fmpq

from ..terms.term import INTEGERS, Op, Term, UnsupportedError
from .comparisons import Truth
from .failures import RestartError
from .hooks import Hook
from .matrices import token
from .numbers import Value, is_integer
from .outcomes import at_each_outcome
from .ranges import nodes
from .sets import elements, indices_of, is_finite
from .statements import belongs

if TYPE_CHECKING:
    from .scope import Scope
    from .world import World

_TABLES = (Op.INDEXED, Op.APPLY)
_MAX_INSTANCES = 400


@dataclass(frozen=True)
class Condition:
    core: Term
    quantifiers: tuple[tuple[str, Term], ...] = ()
    source: str = ""
    """How to name it in an obstacle."""
    lemma: int | None = None

    @cached_property
    def endless(self) -> tuple[str, ...]:
        """The variables that range over an infinite set, or pick cells from an unstated one."""
        return tuple(
            name
            for name, within in self.quantifiers
            if not is_finite(within) or (within.op is Op.WHOLE and not _loose(self.core, (name,)))
        )

    @cached_property
    def names(self) -> frozenset[str]:
        names = self.core.names.union(*(within.names for _, within in self.quantifiers))
        return names.difference(name for name, _ in self.quantifiers)

    @cached_property
    def tables(self) -> list[Term]:
        """The cells and slots that move with an endless variable."""
        kinds = (*_TABLES, Op.SLOT, Op.ENTRY)
        return [term for term in nodes(self.core) if term.op in kinds and not term.names.isdisjoint(self.endless)]

    @cached_property
    def only_cell(self) -> Term | None:
        """The cell, if this says one thing about each cell of one table, such as q_k > 0."""
        if len(self.tables) != 1 or self.core.op is Op.EQ or _loose(self.core, self.endless):
            return None
        (cell,) = self.tables
        variables = sorted(arg.data for arg in cell.args if arg.op is Op.SYMBOL)
        plain = len(variables) == len(cell.args) and variables == sorted(name for name, _ in self.quantifiers)
        return cell if cell.op in _TABLES and plain else None

    def about(self, core: Term) -> Condition:
        return replace(self, core=core)


def split(statement: Term, within: Condition) -> Iterator[Condition]:
    if statement.op is Op.AND:
        for part in statement.args:
            yield from split(part, within)
    elif statement.op is Op.FORALL:
        variable, body, members = statement.args
        yield from split(body, replace(within, quantifiers=(*within.quantifiers, (variable.data, members))))
    else:
        yield within.about(statement)


def _loose(term: Term, variables: tuple[str, ...]) -> bool:
    """Whether a variable is used other than to pick a cell."""
    if term.names.isdisjoint(variables) or term.op is Op.INDEXED:
        return False
    if term.op is Op.IMPLIES and not any(part.op in _TABLES for part in nodes(term.args[0])):
        return term.args[0].op is not Op.NE or _loose(term.args[1], variables)
    picks = term.op in (Op.APPLY, Op.SLOT, Op.ENTRY)
    rest = [arg for arg in term.args if not (picks and arg.op is Op.SYMBOL)]
    return term.op is Op.SYMBOL or any(_loose(arg, variables) for arg in rest)


def check_extends(condition: Condition) -> None:
    """A fact about infinitely many cells is imposed on those in use, which must be enough.

    It is, where the variables only pick cells, since the other cells can copy these, and where the
    fact is a recurrence, which gives each further cell its value.
    """
    core = condition.core
    recurrence = core.op is Op.EQ and any(side.op is Op.INDEXED and side in condition.tables for side in core.args)
    if _loose(core, condition.endless) and not recurrence:
        raise UnsupportedError("a statement about all numbers")


def _shifts(condition: Condition, variable: str, world: World) -> list[int]:
    origin = world.root.bind(variable, fmpq(0))
    indices = (arg for table in condition.tables for arg in table.args if arg.names == {variable})
    return [int(shift.p) for index in indices if is_integer(shift := origin.value(index))] or [0]


def _is_index(condition: Condition, variable: str) -> bool:
    within = dict(condition.quantifiers)[variable]
    return within == INTEGERS or within.op in (Op.RANGE, Op.WITHOUT)


def _values_to_try(condition: Condition, variable: str, scope: Scope) -> list[Value]:
    vectors = [term for term in condition.tables if term.op is Op.ENTRY and variable in term.names]
    if any(variable in term.args[0].names for term in vectors):
        raise UnsupportedError("a statement about the entries of every matrix in a table")
    if vectors:
        place = next(place for place, arg in enumerate(vectors[0].args[1:]) if variable in arg.names)
        outcomes = at_each_outcome(lambda inner: inner.value(vectors[0].args[0]), scope, sampling=True)
        return indices_of(vectors[0], place, next(outcomes)[2])
    return window(condition, variable, scope)


@Hook
def window(condition: Condition, variable: str, scope: Scope) -> list[Value]:
    """The values of an endless variable at which the condition is imposed."""
    world = scope.world
    if not _is_index(condition, variable):
        return list(world.sketch.points) or [fmpq(1), fmpq(1, 2)]
    (first, last), shifts = world.sketch.indices, _shifts(condition, variable, world)
    start = first - min(shifts)
    if last - max(shifts) - start > _MAX_INSTANCES:
        raise UnsupportedError("a statement about this many cells")
    return [fmpq(index) for index in range(start, max(start, last - max(shifts)) + 1)]


def _cells_in_use(condition: Condition, cell: Term, world: World) -> Iterator[Scope]:
    for (name, _), arguments in list(world.arguments.items()):
        if name == cell.data and len(arguments) == len(cell.args):
            scope = world.root
            for variable, argument in zip(cell.args, arguments, strict=True):
                scope = scope.bind(variable.data, argument)
            if all(belongs(scope.bound[name], within, scope) is Truth.HOLDS for name, within in condition.quantifiers):
                yield scope


def instances(condition: Condition, world: World) -> list[Scope]:
    if condition.endless:
        if any(table.data in world.problem.smooth for table in condition.tables):
            if world.problem.bounds_a_table(condition):
                return []
            raise UnsupportedError("a statement about every value of a smooth function")
        if condition.only_cell is not None and (found := list(_cells_in_use(condition, condition.only_cell, world))):
            return found
    scopes = [world.root]
    for variable, within in condition.quantifiers:
        endless = variable in condition.endless
        scopes = [
            scope.bind(variable, value)
            for scope in scopes
            for value in (_values_to_try(condition, variable, scope) if endless else elements(within, scope))
            if not endless or belongs(value, within, scope) is Truth.HOLDS
        ]
        if len(scopes) > _MAX_INSTANCES:
            raise UnsupportedError("a statement about this many cells")
    return scopes


def widen_windows(conditions: list[Condition], world: World) -> None:
    """Start again if evaluation has used a cell that an endless condition was not imposed on."""
    sketch = world.sketch
    before = sketch.indices, len(sketch.points)
    for condition in conditions:
        if not condition.endless or condition.only_cell is not None:
            continue
        for table in condition.tables:
            for argument, variable in _arguments_in_use(table, condition, world):
                if not _is_index(condition, variable):
                    if token(argument) not in map(token, sketch.points):
                        sketch.points += (argument,)
                elif is_integer(argument):
                    sketch.indices = min(sketch.indices[0], int(argument.p)), max(sketch.indices[1], int(argument.p))
    if (sketch.indices, len(sketch.points)) != before:
        raise RestartError("a fact must be imposed on more cells")


def _arguments_in_use(table: Term, condition: Condition, world: World) -> Iterator[tuple[Value, str]]:
    for (name, _), arguments in world.arguments.items():
        if name == table.data:
            # The values of a slot need no window: each stands for one of its few outcomes.
            for pattern, argument in list(zip(table.args, arguments, strict=False))[table.op is Op.SLOT :]:
                yield from ((argument, variable) for variable in condition.endless if variable in pattern.names)
