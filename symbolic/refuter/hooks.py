"""The places where a theory adds to the refuter. The core knows a field through these alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeAlias, TypeVar

from ..terms.term import BINDERS, Op, Term
from .numbers import Value

if TYPE_CHECKING:
    from .scope import Scope

Rule: TypeAlias = Callable[[Term, "Scope"], Value]
_P = ParamSpec("_P")
_R = TypeVar("_R")

RULES: dict[Op, Rule] = {}
FUNCTIONS: dict[str, Callable[..., Value]] = {}
"""The known functions of scalars."""
CALLS: dict[str, Rule] = {}
"""The known functions that need their term, or take more than scalars."""
BRANCHING: set[str] = set()
"""The functions whose identities may hold in one region and fail in the next."""
MOMENTS: dict[Op, Callable[[Term], list[Term]]] = {}
"""The operators that average over outcomes, each with the parts of a term that it leaves random."""
COSTLY = {*BINDERS, Op.APPLY}
"""The operators whose values are worth sharing between scopes."""


class Hook(Generic[_P, _R]):
    """A function that theories add cases to. A case returns None to pass, and no two may answer the same call."""

    def __init__(self, default: Callable[_P, _R]) -> None:
        self._default = default
        self._cases: list[Callable[_P, _R | None]] = []

    def register(self, case: Callable[_P, _R | None]) -> None:
        self._cases.append(case)

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        for case in self._cases:
            if (result := case(*args, **kwargs)) is not None:
                return result
        return self._default(*args, **kwargs)
