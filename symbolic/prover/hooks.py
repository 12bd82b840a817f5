"""The places where a theory adds rules to the prover, or to another theory."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, ParamSpec, TypeVar

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")
_Item = TypeVar("_Item")


class Hook(Generic[_Args, _Result]):
    """The rules for one job, lowest rank first, whatever the order of imports. A rule that gives None passes."""

    def __init__(self, field: str = "") -> None:
        self.field = field
        self.rules: list[tuple[int, Callable[_Args, _Result | None], str]] = []

    def add(self, name: str = "", rank: int = 0) -> Callable[[_Item], _Item]:
        """A decorator. A proof that uses the rule is told by `name`."""

        def register(rule: _Item) -> _Item:
            assert callable(rule)
            self.rules.append((rank, rule, name))
            self.rules.sort(key=lambda entry: (entry[0], entry[1].__module__))
            return rule

        return register

    def first(self, *args: _Args.args, **named: _Args.kwargs) -> _Result | None:
        for _, rule, _ in self.rules:
            if (result := rule(*args, **named)) is not None:
                return result
        return None

    def all(self: Hook[_Args, Iterable[_Item]], *args: _Args.args, **named: _Args.kwargs) -> Iterator[_Item]:
        return (item for _, rule, _ in self.rules for item in rule(*args, **named) or ())
