"""Partial outcomes: values for the random variables that an evaluation has needed so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

from ..terms.term import UnsupportedError
from .hooks import Hook
from .numbers import ONE, Token, Value

if TYPE_CHECKING:
    from .scope import Scope

Variable: TypeAlias = tuple[str, tuple[Token, ...]]
"""A random symbol, or one cell of a random table."""
Branches: TypeAlias = "list[tuple[PartialOutcome, Value]]"
Quantity: TypeAlias = Callable[["Scope"], Value]


class UnsampledError(Exception):
    """Asks the nearest enclosing expectation to go through the variable's values."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable


class PartialOutcome:
    __slots__ = ("branches", "values")

    def __init__(self, values: Mapping[Variable, Value] | None = None) -> None:
        self.values = values or {}
        self.branches: dict[Variable, Branches] = {}
        """For a finite variable, this outcome extended by each value, with its probability."""

    def value(self, variable: Variable) -> Value:
        if (found := self.values.get(variable)) is None:
            raise UnsampledError(variable)
        return found

    def extended(self, variable: Variable, value: Value) -> PartialOutcome:
        return PartialOutcome({**self.values, variable: value})


@Hook
def branches_of(wanted: Variable, scope: Scope, sampling: bool) -> Branches:
    """The scope's outcome, extended in each way by the variable or by one that it depends on."""
    raise UnsupportedError("a random variable")


def at_each_outcome(
    quantity: Quantity, scope: Scope, sampling: bool = False, weight: Value = ONE
) -> Iterator[tuple[Scope, Value, Value]]:
    """The scope, probability and value of each outcome. With `sampling`, one value stands for an infinite law."""
    try:
        result = quantity(scope)
    except UnsampledError as missing:
        wanted = missing.variable
    else:
        yield scope, weight, result
        return
    scope.world.budget.spend(2)
    for outcome, chance in branches_of(wanted, scope, sampling):
        yield from at_each_outcome(quantity, scope.at(outcome), sampling, weight * chance)
