"""A progress bar on stderr, for runs long enough to need one."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str, wanted: bool) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the numbers of tasks done and known. Only a terminal is drawn on."""
    visible = wanted and sys.stderr is not None and sys.stderr.isatty()
    due = time.monotonic() + _QUIET_SECONDS
    bar: Progress | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        if visible and time.monotonic() >= due:
            bar = bar or cleanup.enter_context(_new_bar(label))
            bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as cleanup:
        yield show


def _new_bar(label: str) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    bar = Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    bar.add_task(label)
    return bar
