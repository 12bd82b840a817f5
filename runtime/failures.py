"""What a task that gave no result says about itself."""

from __future__ import annotations

import signal

from ..symbolic.model.runner import Failure
from ..symbolic.model.verdict import Reason
from .errors import describe

OUT_OF_MEMORY = Failure(Reason.TIMEOUT, "the memory budget ran out")


def out_of_time(seconds: float) -> Failure:
    return Failure(Reason.TIMEOUT, f"the time budget of {seconds:g} s ran out")


def from_error(error: Exception) -> Failure:
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, RecursionError):
        return Failure(Reason.TIMEOUT, "the budget for nesting ran out")
    return Failure(Reason.INTERNAL_ERROR, describe(error))


def from_exit(status: int, last_words: str, seconds: float) -> Failure:
    """Why a worker died, from its exit status and the end of what it printed."""
    if -status == getattr(signal, "SIGPROF", None):
        return out_of_time(seconds)
    # GMP, FLINT and the C++ runtime under z3 abort, each in its own words, when memory is refused.
    if "alloc" in last_words or "MemoryError" in last_words:
        return OUT_OF_MEMORY
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return Failure(Reason.INTERNAL_ERROR, f"the worker process crashed ({cause})")
