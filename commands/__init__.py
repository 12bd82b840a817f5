"""One module for each subcommand, offering `run(arguments) -> int`. Bad input raises ValueError or OSError."""

import sys

from ..report.safety import inert

OK, REFUTED, ERROR, INCOMPLETE = 0, 1, 2, 3
INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports death by SIGINT and by SIGPIPE


def tell(message: str) -> None:
    """Stdout holds the result and nothing else."""
    print(*map(inert, message.split("\n")), sep="\n", file=sys.stderr)


def complain(message: str) -> None:
    tell(f"derivlint: error: {message}")
