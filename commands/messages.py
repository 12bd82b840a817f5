"""Messages on stderr. Stdout holds the result and nothing else."""

from __future__ import annotations

import os
import sys


def tell(message: str) -> None:
    from ..report.safety import inert

    print(*map(inert, message.split("\n")), sep="\n", file=sys.stderr)


def complain(error: Exception | str) -> None:
    tell(f"derivlint: error: {error if isinstance(error, str) else explanation(error)}")


def wants_traceback() -> bool:
    return bool(os.environ.get("DERIVLINT_TRACEBACK"))


def explanation(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, OSError | ValueError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    from ..runtime.failures import describe

    return f"internal error, please report it: {describe(error)}"
