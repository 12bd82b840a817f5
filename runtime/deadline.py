"""When a whole run has to end: at its budget, at Ctrl-C, or at a newer edit."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_CHEAP = 0.15


class Deadline:
    def __init__(self) -> None:
        self.allowance: float | None = None
        """Seconds of processor time after which a task is put off."""
        self.start()

    def start(self, budget: float | None = None) -> None:
        self.budget = budget
        self._end = time.monotonic() + (budget or math.inf)
        self.stopped = False
        self.missed = False
        """Whether some work was left undone."""

    def stop(self) -> None:
        self.stopped = True

    def cuts_short(self) -> bool:
        """Whether the work that is still to do must be left. Ask only if there is some."""
        self.missed = self.missed or self.stopped or time.monotonic() >= self._end
        return self.missed

    @property
    def cause(self) -> str:
        return "the run was interrupted" if self.stopped else f"the budget of {self.budget:g} s ran out"

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """In this block, tasks that are not cheap come back as `UNREACHED`."""
        self.allowance = _CHEAP
        try:
            yield
        finally:
            self.allowance = None

    @contextmanager
    def at_interrupt(self) -> Iterator[None]:
        """In this block the first Ctrl-C stops the run, and only a second raises KeyboardInterrupt."""

        def interrupted(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.stop()

        in_main = threading.current_thread() is threading.main_thread()
        if not in_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, interrupted)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
