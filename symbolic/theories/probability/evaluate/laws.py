"""The law of one random variable, given the values of those it depends on."""

from functools import lru_cache
from typing import NamedTuple

from flint import fmpq

from ....refuter import matrices
from ....refuter.cells import Cell, CellKind, Range
from ....refuter.comparisons import Truth
from ....refuter.failures import UndefinedError
from ....refuter.functions import whole_power
from ....refuter.numbers import HALF, ONE, ZERO, Value, rational
from ....refuter.outcomes import Variable
from ....refuter.scalars import divide, integer, sign
from ....refuter.scope import Scope
from ....refuter.sets import count, elements, first_numbers
from ....refuter.statements import belongs
from ....refuter.symbols import drawn, shape
from ....terms.term import Op, Term, UnsupportedError
from ...special.evaluate import binomial
from .dependence import FINITE_FAMILIES
from .network import connect
from .randomness import randomness

_MAX_TRIALS = 40
_NETWORKS = 12
_UNLIKELY_LIKELY = Range(ZERO, HALF, closed=(HALF,)), Range(HALF, ONE)
_CORRELATION = Range(lower=fmpq(-1, 2), upper=fmpq(1, 2), excluded=(ZERO,))


class Finite(NamedTuple):
    values: list[Value]
    chances: list[Value]


class Infinite(NamedTuple):
    family: str
    parameters: list[Value]


def parents_of(name: str, scope: Scope) -> tuple[str, ...]:
    sketch = scope.world.sketch
    if sketch.parents is None:
        sketch.parents = dict(connect(randomness(scope).layout, sketch.network % _NETWORKS))
    return sketch.parents.get(name, ())


def stated_law(variable: Variable, scope: Scope) -> tuple[Term, Scope] | None:
    """The distribution that the facts give the variable, and the scope of its parameters."""
    name, at = variable
    world = scope.world
    if name not in world.problem.laws:
        return None
    matches = []
    for law in world.problem.laws.get(name, ()):
        subject, distribution = law.core.args
        inner, sets = world.root.at(scope.outcome), dict(law.quantifiers)
        for pattern, argument in zip(subject.args, world.arguments.get(variable, ()), strict=False):
            if pattern.op is Op.SYMBOL and pattern.data in sets:
                inner = inner.bind(pattern.data, argument)
        if not inner.bound.keys() >= sets.keys():
            raise UnsupportedError("a distribution for cells picked by a formula")
        if tuple(map(matrices.token, inner.values(subject.args))) == at:
            inside = all(belongs(inner.bound[index], within, inner) is Truth.HOLDS for index, within in sets.items())
            matches.append((inside, distribution, inner))
    if sum(inside for inside, *_ in matches) > 1:
        raise UnsupportedError("two distributions for one variable")
    return max(matches, key=lambda match: match[0])[1:] if matches else None


def _parent_variables(variable: Variable, scope: Scope) -> list[Variable]:
    name, at = variable
    world = scope.world
    parents: list[Variable] = [(parent, at if "#" in parent else ()) for parent in parents_of(name, scope)]
    for parent in parents:
        world.arguments.setdefault(parent, world.arguments[variable] if parent[1] else [])
    if at and name not in randomness(scope).independent_families and type(at[-1]) is int and at[-1] > 1:
        if randomness(scope).filtrations and at[-1] % 2:
            return parents  # cells depend in pairs, which keeps their ancestors few
        previous = (name, (*at[:-1], at[-1] - 1))
        world.arguments.setdefault(previous, [*world.arguments[variable][:-1], fmpq(at[-1] - 1)])
        parents.append(previous)
    return parents


def values_of(variable: Variable, scope: Scope) -> list[Value]:
    """The values of a variable that no distribution is stated for."""
    (name, at), world = variable, scope.world
    problem, root = world.problem, world.root
    if any((cell.data, tuple(index.data for index in cell.args)) == variable for cell in randomness(scope).fixed_cells):
        return [drawn(Cell(CellKind.OUTCOME, name, at, (0,)), scope)]
    if declared := problem.context.symbol(name).values:
        return [rational(value) for value in declared]
    hints = problem.ranges.of(name, at)
    if choices := next((hint.choices for hint in hints if hint.choices), None):
        return root.values(choices)
    size = Cell(CellKind.COUNT, name)
    if (
        name in randomness(scope).compared
        and shape(name, scope) == matrices.SCALAR
        and not any(h.bounds for h in hints)
    ):
        return (
            elements(randomness(scope).listed[name], root)
            if name in randomness(scope).listed
            else first_numbers(size, scope)
        )
    own = at if name in randomness(scope).varied_families else ()
    length = min(count(size, scope), 2) if randomness(scope).is_crowded else count(size, scope)
    values = [drawn(Cell(CellKind.OUTCOME, name, own, (place,)), scope) for place in range(length)]
    tokens = [key for value in values if (key := matrices.token(value)) is not None]
    if len(set(tokens)) < len(tokens):
        raise UndefinedError("two values of a random variable coincide")
    return values


@lru_cache(maxsize=64)
def _room_in_row(length: int) -> Range:
    return Range(ZERO, fmpq(1, max(1, length - 1)))


def chances(row: Cell, length: int, scope: Scope, likely: int | None = None) -> list[Value]:
    """One row of a probability table. The first entry is what the others leave."""
    room = _room_in_row(length) if length != 2 or likely is None else _UNLIKELY_LIKELY[likely]
    kind, name, at, given = row
    rest = [scope.world.cell(Cell(kind, name, at, (place, *given)), room) for place in range(1, length)]
    result = [ONE - matrices.total(rest), *rest]
    # Only an equation may make an outcome impossible.
    least = 0 if scope.world.solved else 1
    if not scope.world.solving and any(sign(chance) < least for chance in result):
        raise UndefinedError("a probability is out of range")
    return result


def _place(variable: Variable, scope: Scope) -> int:
    """Which of its values a finite variable has in this outcome."""
    value = scope.outcome.value(variable)
    return next(place for place, other in enumerate(support_of(variable, scope)) if other is value)


def support_of(variable: Variable, scope: Scope) -> list[Value]:
    """The values of a finite variable. They are the same objects in every outcome."""
    cache = scope.world.cache
    if ("values", variable) not in cache:
        if (stated := stated_law(variable, scope.world.root.at(scope.outcome))) is None:
            cache["values", variable] = values_of(variable, scope)
        else:
            distribution, inner = stated
            if distribution.data not in FINITE_FAMILIES:
                raise UnsupportedError("a variable with infinitely many values in this place")
            trials = ONE if distribution.data == "bernoulli" else inner.world.root.value(distribution.args[0])
            if integer(trials, "a number of trials") > _MAX_TRIALS:
                raise UnsupportedError("this many trials")
            cache["values", variable] = [fmpq(value) for value in range(integer(trials, "a number of trials") + 1)]
    values: list[Value] = cache["values", variable]
    if not values:
        raise UndefinedError("a random variable has no value in its range")
    return values


def _like_parent(variable: Variable, family: str, scope: Scope) -> tuple[Variable, list[Value]] | None:
    """A scalar parent with a fixed law of the same family, and its parameters."""
    name, at = variable
    for parent in _parent_variables(variable, scope):
        stated = stated_law(parent, scope) if parent[0] == name or not at else None
        if stated and stated[0].data == family and not scope.world.problem.is_random(stated[0]):
            scalars = shape(name, scope) == shape(parent[0], scope) == matrices.SCALAR
            return (parent, stated[1].values(stated[0].args)) if scalars else None
    return None


def _correlated(variable: Variable, family: str, parameters: list[Value], scope: Scope) -> list[Value]:
    """The parameters of a normal or Bernoulli variable given a parent. Its marginal law stays as stated."""
    world = scope.world
    if (found := _like_parent(variable, family, scope)) is None:
        return parameters
    parent, theirs = found
    share = world.cell(Cell(CellKind.SLOPE, *variable, parent), _CORRELATION)
    deviation = scope.outcome.value(parent) - theirs[0]
    if family == "bernoulli":
        slope, spread = share * parameters[0] * (1 - parameters[0]), theirs[0] * (1 - theirs[0])
        given = [parameters[0] + slope * deviation]
        valid = world.solving or sign(given[0] * (1 - given[0])) >= 0
    else:
        slope, spread = share * divide(2 * parameters[1], parameters[1] + theirs[1]), theirs[1]
        given = [parameters[0] + slope * deviation, parameters[1] - slope * slope * spread]
        valid = world.solving or sign(given[1]) > 0
    if not valid:
        raise UndefinedError("a covariance is too large")
    world.cache["covariance", variable, parent] = slope * spread
    return given


def law_of(variable: Variable, scope: Scope) -> Finite | Infinite:
    """Raises UnsampledError for a parent that the scope's outcome lacks."""
    (name, at), problem = variable, scope.world.problem
    if (stated := stated_law(variable, scope)) is None:
        values = support_of(variable, scope)
        parents = _parent_variables(variable, scope)
        row = tuple((parent, _place(parent, scope)) for parent in parents if _varies(parent, scope))
        own = at if row or name in randomness(scope).varied_families else ()
        scope.world.cache["table", name, own] = variable
        # A noisy copy of a parent with the same values mostly agrees with it, as facts tend to require.
        copied = (place for parent, place in row if problem.context.symbol(parent[0]) == problem.context.symbol(name))
        likely = (
            next(copied, None)
            if problem.context.symbol(name).values and scope.world.sketch.network % _NETWORKS < 8
            else None
        )
        return Finite(values, chances(Cell(CellKind.CHANCE, name, own, row), len(values), scope, likely))
    distribution, inner = stated
    parameters = inner.values(distribution.args)
    if distribution.data in ("normal", "bernoulli") and not problem.is_random(distribution):
        parameters = _correlated(variable, distribution.data, parameters, scope)
    if distribution.data in FINITE_FAMILIES:
        values, success = support_of(variable, scope), parameters[-1]
        last = len(values) - 1
        masses = [
            binomial(values[-1], values[k]) * whole_power(success, k) * whole_power(1 - success, last - k)
            for k in range(last + 1)
        ]
        return Finite(values, masses)
    return Infinite(distribution.data, parameters)


def _varies(variable: Variable, scope: Scope) -> bool:
    stated = stated_law(variable, scope)
    finite = stated is None or stated[0].data in FINITE_FAMILIES
    return finite and len(support_of(variable, scope)) > 1
