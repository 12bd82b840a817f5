"""Settings of derivlint's own processes. The budgets are those of one step, unless the caller sets others."""

import gc

TIMEOUT = 10.0
"""Seconds of processor time."""

MEMORY = 1 << 30
"""Bytes in use by the worker process."""


def collect_rarely() -> None:
    """Terms have no cycles, so frequent garbage collections find little and cost much."""
    gc.set_threshold(100_000, 20, 100)
