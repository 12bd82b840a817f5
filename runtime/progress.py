"""How far a run is and what it has found so far, on stderr: as a bar on a terminal, or as lines for a log."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_DRAWINGS = 0.2
_SECONDS_BETWEEN_LINES = 5.0


class Progress:
    """Shows nothing. A `with` block is one run."""

    visible = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def show(self, label: str, done: int, total: int) -> None:
        pass

    def found(self, line: str) -> None:
        pass


class Log(Progress):
    visible = True

    def __enter__(self) -> Self:
        self._start = self._due = time.monotonic()
        self._last = ("", 0, 0)
        print(f"[{0:6.1f} s] Reading", file=sys.stderr, flush=True)
        return self

    def show(self, label: str, done: int, total: int) -> None:
        now, state = time.monotonic(), (label, done, total)
        if now >= self._due or label != self._last[0] or (done == total and state != self._last):
            print(f"[{now - self._start:6.1f} s] {label}: {done:,} of {total:,}", file=sys.stderr, flush=True)
            self._due, self._last = now + _SECONDS_BETWEEN_LINES, state

    def found(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)


class Bar(Progress):
    """The findings stand above it. Both give way to the full result."""

    visible = True

    def __enter__(self) -> Self:
        self._start = time.monotonic()
        self._due = self._start + _QUIET_SECONDS
        self._lines: list[str] = []
        self._live: Live | None = None
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def show(self, label: str, done: int, total: int) -> None:
        if (now := time.monotonic()) < self._due:
            return
        from rich.console import Console, Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        if self._live is None:
            console = Console(stderr=True)
            self._live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False)
            self._live.start()
        bar = Table.grid(padding=(0, 1))
        bar.add_row(label, ProgressBar(total, done, width=30), f"{done:,}/{total:,}", f"{now - self._start:.0f} s")
        latest = self._lines[-max(self._live.console.height // 4, 1) :]
        self._live.update(Group(*map(Text, latest), bar), refresh=True)
        self._due = now + _SECONDS_BETWEEN_DRAWINGS

    def found(self, line: str) -> None:
        self._lines.append(line)


def on_terminal() -> Progress:
    return Bar() if sys.stderr is not None and sys.stderr.isatty() else Progress()
