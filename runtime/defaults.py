"""Settings of derivlint's own processes. The budgets are those of one step, unless the caller sets others."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

TIMEOUT = 10.0
"""Seconds of processor time."""

MEMORY = 1 << 30
"""Bytes in use by the worker process."""


def collect_rarely() -> None:
    """We make millions of small objects and few cycles, so frequent collections find little and cost much."""
    gc.set_threshold(50_000, 10, 10)


def collect_early() -> None:
    """The engines' worlds and proofs are short-lived cycles, cheapest to free while in the processor's cache."""
    gc.set_threshold(8_000, 20, 10)


@contextmanager
def loading() -> Iterator[None]:
    """What is made in this block stays for good, so no collection need ever look at it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()
