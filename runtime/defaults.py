"""The budgets of one step, unless the caller sets others."""

TIMEOUT = 10.0
"""Seconds of processor time."""

MEMORY = 1 << 30
"""Bytes in use by the worker process."""
