"""Partial outcomes: values for the random variables that an evaluation has needed so far."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from .scalars import Token, Value

Variable: TypeAlias = tuple[str, tuple[Token, ...]]
"""A random symbol, or one cell of a random table."""


class UnsampledError(Exception):
    """Asks the nearest enclosing expectation to go through the variable's values."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable


class Outcome:
    __slots__ = ("branches", "values")

    def __init__(self, values: Mapping[Variable, Value] | None = None) -> None:
        self.values = values or {}
        self.branches: dict[Variable, list[tuple[Outcome, Value]]] = {}
        """For a finite variable, this outcome extended by each value, with its probability."""

    def value(self, variable: Variable) -> Value:
        if (found := self.values.get(variable)) is None:
            raise UnsampledError(variable)
        return found

    def extended(self, variable: Variable, value: Value) -> Outcome:
        return Outcome({**self.values, variable: value})
