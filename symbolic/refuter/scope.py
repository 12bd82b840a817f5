"""Evaluation of a term in a world, with values for its bound variables."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from ..terms.term import Term, UnsupportedError
from .comparisons import Truth
from .failures import ShapeError
from .hooks import COSTLY, RULES
from .matrices import Elements, Items, Matrix, token
from .numbers import Value

if TYPE_CHECKING:
    from .outcomes import PartialOutcome
    from .world import World

Label: TypeAlias = tuple[tuple[str, Hashable], ...]


_NOT_QUANTITIES = frozenset({Items, Elements, Truth})


class Scope:
    """Scopes with the same exact bindings are one object, so a value is worked out once per world."""

    __slots__ = ("_cost", "_memo", "bound", "label", "outcome", "world")

    def __init__(self, world: World, bound: Mapping[str, Value], label: Label | None, outcome: PartialOutcome) -> None:
        self.world = world
        self.bound = bound
        self.label = label
        self.outcome = outcome
        # Arithmetic on open cells and on symbolic numbers is several times slower.
        self._cost = 1 if label is not None and not world.solving else 4
        self._memo: dict[Term, Value] = {}

    def value(self, term: Term) -> Value:
        found = self._memo.get(term)
        if found is None:
            world = self.world
            home = self.home(term) if term.args and self is not world.root else self
            if home is not self:
                found = home.value(term)
            elif rule := RULES.get(term.op):
                world.budget.spend(self._cost)
                found = rule(term, self)
                if type(found) is Matrix and self._cost > 1 and term.args:
                    self.spend(len(found.entries) // 2)
            else:
                raise UnsupportedError(f"a {term.op.value} in this place")
            self._memo[term] = found
        return found

    def spend(self, nodes: int) -> None:
        """For work within one node that costs as much as several."""
        self.world.budget.spend(nodes * self._cost)

    def values(self, terms: tuple[Term, ...]) -> list[Value]:
        return [self.value(term) for term in terms]

    def quantities(self, terms: tuple[Term, ...]) -> list[Value]:
        values = [self.value(term) for term in terms]
        if not _NOT_QUANTITIES.isdisjoint(map(type, values)):
            raise ShapeError("a statement, set or tuple stands where a quantity should")
        return values

    def home(self, term: Term) -> Scope:
        """A scope that leaves out what the term does not depend on."""
        world, names = self.world, term.names
        outcome = self.outcome
        if outcome is not world.start and not world.problem.sources(term):
            outcome = world.start
        if names.isdisjoint(self.bound):
            return world.root if outcome is world.start else self._with({}, (), outcome)
        if term.op not in COSTLY or self.label is None:
            return self
        if names.issuperset(self.bound):
            return self if outcome is self.outcome else self.at(outcome)
        label = tuple([pair for pair in self.label if pair[0] in names])
        return world.scopes.get((label, outcome)) or self._with({n: self.bound[n] for n, _ in label}, label, outcome)

    def bind(self, name: str, value: Value) -> Scope:
        key = token(value)
        label: Label | None = None
        if key is not None and self.label is not None:
            pair = name, key
            label = tuple(sorted([*(p for p in self.label if p[0] != name), pair])) if self.label else (pair,)
        return self._with({**self.bound, name: value}, label, self.outcome)

    def at(self, outcome: PartialOutcome) -> Scope:
        return self.world.scopes.get((self.label, outcome)) or self._with(self.bound, self.label, outcome)

    def _with(self, bound: Mapping[str, Value], label: Label | None, outcome: PartialOutcome) -> Scope:
        if label is None:
            return Scope(self.world, bound, label, outcome)
        scopes = self.world.scopes
        if (scope := scopes.get((label, outcome))) is None:
            scope = scopes[label, outcome] = Scope(self.world, bound, label, outcome)
        return scope
