"""How the checker hands out its work, so that a caller can add processes, budgets and a cache."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, TypeVar

from .verdict import Reason

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failure:
    """A task that gave no result: TIMEOUT for any exhausted budget, or INTERNAL_ERROR."""

    reason: Reason
    detail: str


UNREACHED = Failure(Reason.TIMEOUT, "the run ended before this step was checked")
"""It says nothing about the task, and is never remembered."""

Meanwhile: TypeAlias = Callable[[Mapping[int, Any]], None]


class Runner(Protocol):
    def __call__(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        label: str,
        *,
        budgets: int = 1,
        meanwhile: Meanwhile | None = None,
    ) -> list[Result | Failure]:
        """Results in the order of the tasks, each of which may take `budgets` times a step's time.

        `work` is a pure module-level function. Tasks and results are frozen dataclasses of this
        package, built from terms, enums, tuples, frozensets, string-keyed dicts and scalars.
        Terms may lose their spans on the way. Work may start while later tasks are still being made.

        `meanwhile` may be given the results so far, by position. It may use the runner itself.
        """


def run_here(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    label: str,
    *,
    budgets: int = 1,
    meanwhile: Meanwhile | None = None,
) -> list[Result | Failure]:
    """Run in this process, with no budget, letting errors through."""
    return [work(task) for task in tasks]
