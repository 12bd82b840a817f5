"""The quick way to a mean or a probability, where all that is involved is a few finite random symbols.

One joint table serves every expectation of a world. Whatever does not fit goes the general way,
outcome by outcome, in `moments`.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from flint import fmpq

from ....refuter import matrices
from ....refuter.failures import UndefinedError
from ....refuter.numbers import ONE, ZERO, Value, is_zero
from ....refuter.outcomes import PartialOutcome
from ....refuter.scope import Scope
from ....refuter.world import World
from ....terms.term import Op, Term
from .laws import Finite, law_of, parents_of, support_of
from .randomness import Randomness

Names: TypeAlias = tuple[str, ...]
Places: TypeAlias = tuple[int, ...]
"""For each of some variables, which of its values it takes."""

_MAX_VARIABLES = 6


class Query(NamedTuple):
    """E[· | given = values], or P(asked = wanted | given = values)."""

    given: Names
    values: tuple[Term, ...]
    asked: Names
    wanted: tuple[Term, ...] | None


def _assignments(conditions: tuple[Term, ...], known: Randomness) -> dict[str, Term] | None:
    """The conditions as `symbol = value`, if they are all of that form."""
    found: dict[str, Term] = {}
    stack = list(conditions)
    while stack:
        condition = stack.pop()
        if condition.op in (Op.AND, Op.TUPLE):
            stack += condition.args
            continue
        subject, value = condition.args if condition.op is Op.EQ else (condition, condition)
        tabled = subject.op is Op.SYMBOL and subject.data in known.tabled and subject.data not in found
        if not tabled or (value is not subject and known.problem.is_random(value)):
            return None
        found[subject.data] = value
    return dict(sorted(found.items()))


def conditions_of(moment: Term) -> tuple[Term, ...]:
    return moment.args[{Op.COVARIANCE: 2, Op.LAW: 3}.get(moment.op, 1) :]


def query_of(term: Term, known: Randomness) -> Query | None:
    problem, own = known.problem, len(term.args) - len(conditions_of(term))
    if len(known.tabled) > _MAX_VARIABLES or (given := _assignments(term.args[own:], known)) is None:
        return None
    if term.op in (Op.PROBABILITY, Op.LAW):
        events = term.args[:1] if own == 1 else (Term(Op.EQ, term.args[:2]), term.args[2])
        if (asked := _assignments(events, known)) is None or any(map(problem.is_random, asked.values())):
            return None
        return Query(tuple(given), tuple(given.values()), tuple(asked), tuple(asked.values()))
    sources = frozenset[str]().union(*map(problem.sources, term.args[:own]))
    return Query(tuple(given), tuple(given.values()), tuple(sorted(sources)), None) if sources <= known.tabled else None


@lru_cache(maxsize=1024)
def _picker(order: Names, names: Names) -> Callable[[Places], Places]:
    """From the places of all variables in `order` to those of some."""
    columns = [order.index(name) for name in names]
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))


class Joint:
    def __init__(self, world: World) -> None:
        self._world = world
        self._joints: dict[Names, dict[Places, Value]] = {(): {(): ONE}}
        self._conditionals: dict[tuple[Names, Names], dict[Places, dict[Places, Value]]] = {}
        self._outcomes: dict[tuple[Names, Places], PartialOutcome] = {((), ()): world.start}
        self._supports: dict[str, list[Value]] = {}

    def values(self, name: str) -> list[Value]:
        if name not in self._supports:
            self._world.arguments[name, ()] = []
            self._supports[name] = support_of((name, ()), self._world.root)
        return self._supports[name]

    def _with_ancestors(self, names: Names, order: list[str]) -> list[str]:
        for name in names:
            if name not in order:
                self._with_ancestors(parents_of(name, self._world.root), order).append(name)
        return order

    def outcome(self, names: Names, places: Places) -> PartialOutcome:
        if (found := self._outcomes.get((names, places))) is None:
            pairs = zip(names, places, strict=True)
            found = self._outcomes[names, places] = PartialOutcome(
                {(name, ()): self.values(name)[k] for name, k in pairs}
            )
        return found

    def _joint(self, order: Names) -> dict[Places, Value]:
        if order not in self._joints:
            root, name = self._world.root, order[-1]
            parents = parents_of(name, root)
            of_parents = _picker(order, parents)
            self.values(name)
            table = {}
            for places, weight in self._joint(order[:-1]).items():
                given = self.outcome(parents, of_parents(places))
                if (law := self._world.cache.get((name, given))) is None:
                    law = self._world.cache[name, given] = law_of((name, ()), root.at(given))
                assert isinstance(law, Finite)
                for k, chance in enumerate(law.chances):
                    if not is_zero(chance):
                        table[*places, k] = weight * chance
            self._world.budget.spend(len(table))
            self._joints[order] = table
        return self._joints[order]

    def _conditional(self, given: Names, asked: Names) -> dict[Places, dict[Places, Value]]:
        if (rows := self._conditionals.get((given, asked))) is None:
            order = tuple(self._with_ancestors(tuple(sorted({*given, *asked})), []))
            left, right = _picker(order, given), _picker(order, asked)
            rows = {}
            for places, weight in self._joint(order).items():
                row = rows.setdefault(left(places), {})
                column = right(places)
                row[column] = row[column] + weight if column in row else weight
            for row in rows.values() if given else ():
                mass = matrices.total(row.values())
                row.update({column: weight / mass for column, weight in row.items()})
            self._conditionals[given, asked] = rows
        return rows

    def _places(self, names: Names, terms: tuple[Term, ...], scope: Scope) -> Places | None:
        """None if a value is not plainly one of its variable's."""
        places = []
        for name, term in zip(names, terms, strict=True):
            value, support = scope.value(term), self._supports.get(name) or self.values(name)
            if type(value) is not fmpq or name in scope.bound:
                return None
            try:
                places.append(support.index(value))
            except ValueError:
                return None
        return tuple(places)

    def _row(self, query: Query, scope: Scope) -> dict[Places, Value] | None:
        if (places := self._places(query.given, query.values, scope)) is None:
            return None
        if (row := self._conditional(query.given, query.asked).get(places)) is None:
            raise UndefinedError("a condition has probability zero")
        return row

    def probability(self, query: Query, scope: Scope) -> Value:
        """None if the table cannot tell."""
        assert query.wanted is not None
        row, places = self._row(query, scope), self._places(query.asked, query.wanted, scope)
        return None if row is None or places is None else row.get(places, ZERO)

    def outcomes(self, query: Query, scope: Scope) -> list[tuple[PartialOutcome, Value]] | None:
        row = self._row(query, scope)
        return None if row is None else [(self.outcome(query.asked, places), chance) for places, chance in row.items()]


def joint_of(world: World) -> Joint:
    joint: Joint = world.cache.get(Joint) or world.cache.setdefault(Joint, Joint(world))
    return joint
