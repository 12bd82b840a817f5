"""What the two engines are told about a claim."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from .sorts import REAL, Sort
from .term import Term


@dataclass(frozen=True)
class Context:
    symbols: Mapping[str, Sort] = field(default_factory=dict)
    facts: tuple[Term, ...] = ()
    """Statements that hold at the point in question. They say nothing of a bound variable of the
    same name; a fact about every cell of a table, or every argument of a function, is a FORALL."""

    def symbol(self, name: str) -> Sort:
        return self.symbols.get(name.rstrip("′"), REAL)

    def with_facts(self, *facts: Term) -> Context:
        return Context(self.symbols, (*self.facts, *facts))
