"""Lets a hurried caller put off the tasks that turn out to be costly. A task that ends gives its usual result."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..model.runner import UNREACHED, Failure, Result, Task

_due = math.inf


class _Postponed(BaseException):
    """No error, so nothing on the way up may handle it."""


def within(seconds: float, work: Callable[[Task], Result], task: Task) -> Result | Failure:
    """Gives up at the first checkpoint after `seconds` of processor time."""
    global _due
    _due = time.process_time() + seconds
    try:
        return work(task)
    except _Postponed:
        return UNREACHED
    finally:
        _due = math.inf


@contextmanager
def untimed() -> Iterator[None]:
    """For imports, which make no task costly."""
    global _due
    started = time.process_time()
    yield
    _due += time.process_time() - started


def checkpoint() -> None:
    """Call it only between uses of the engines, where leaving spoils none of their state."""
    if _due < math.inf and time.process_time() > _due:
        raise _Postponed
