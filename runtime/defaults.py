"""Settings of derivlint's own processes. The budgets are those of one step, unless the caller sets others."""

import gc

TIMEOUT = 10.0
"""Seconds of processor time."""

MEMORY = 1 << 30
"""Bytes in use by the worker process."""


def collect_rarely() -> None:
    """We make millions of small objects and few cycles, so frequent collections find little and cost much."""
    gc.set_threshold(50_000, 10, 10)
