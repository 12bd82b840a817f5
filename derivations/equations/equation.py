"""One display of a document, as SymPy and as NumPy."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...symbolic.model.derivation import DerivationError
from ...symbolic.terms.printing import to_text
from ...symbolic.terms.term import Term, UnsupportedError
from .formula import Formula
from .function import NumpyFunction
from .reading import Statement, read


class Equation:
    """A display of a document. Its right side is the formula, and the symbols in that are its arguments."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula

    @property
    def arguments(self) -> dict[str, str]:
        """By Python name, what each argument was read as."""
        formula = self._formula
        named = (each for key, each in formula.arguments.items() if key not in formula.unnamed)
        return {each.name: formula.described(each) for each in named}

    def to_sympy(self) -> Any:
        """The relation, unevaluated. Its symbols have the names of `arguments`."""
        from . import expression  # It loads SymPy.

        with converting(self._formula.statement):
            return expression.relation(self._formula)

    def to_numpy(self) -> Callable[..., Any]:
        """The right side, as a function that takes `arguments` by keyword."""
        with converting(self._formula.statement):
            return NumpyFunction(self._formula)

    def __repr__(self) -> str:
        statement = self._formula.statement
        return f"{statement.where}: {to_text(Term(statement.relation, (statement.left, statement.right)))}"


def equation(
    path: str | os.PathLike[str], label: str | int, *, part: int | None = None, unfold: bool = False
) -> Equation:
    """The display that has this label or printed number.

    Args:
        part: Which of its relation signs is meant, from 1. By default, the last of a single chain.
        unfold: Put the document's definitions in the place of the names that they define.

    Raises:
        DerivationError: If there is no such display, or it was not understood.
    """
    label = str(label).strip()
    statement = read(path, label[1:-1] if label.startswith("(") and label.endswith(")") else label, part, unfold)
    with converting(statement):
        return Equation(Formula(statement))


@contextmanager
def converting(statement: Statement) -> Iterator[None]:
    try:
        yield
    except UnsupportedError as error:
        raise DerivationError(f"{statement.where}: cannot convert {error}") from None
