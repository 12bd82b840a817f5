"""What the two engines are told about a claim."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from .term import Term


@dataclass(frozen=True)
class Symbol:
    """The type of a symbol, of each cell of a table, or of a function's values.

    An undeclared name is a real constant. Ranges and properties are facts, not types, so that a
    verdict can cite them.
    """

    shape: tuple[Term, Term] | None = None
    """Rows and columns; a vector is a column. Sizes are integers from 1 up."""
    random: bool = False
    values: tuple[Fraction, ...] = ()
    """All values of a finite random variable."""


REAL = Symbol()


@dataclass(frozen=True)
class Context:
    symbols: Mapping[str, Symbol] = field(default_factory=dict)
    facts: tuple[Term, ...] = ()
    """Statements that hold at the point in question. They say nothing of a bound variable of the
    same name; a fact about every cell of a table, or every argument of a function, is a FORALL."""

    def symbol(self, name: str) -> Symbol:
        return self.symbols.get(name.rstrip("′"), REAL)

    def with_facts(self, *facts: Term) -> Context:
        return Context(self.symbols, (*self.facts, *facts))
