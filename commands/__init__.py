"""One module for each subcommand, offering `run(arguments) -> int`. Bad input raises ValueError or OSError."""

import sys

from ..report.safety import inert

OK, REFUTED, ERROR = 0, 1, 2


def tell(message: str) -> None:
    """Stdout holds the result and nothing else."""
    print(*map(inert, message.split("\n")), sep="\n", file=sys.stderr)


def complain(message: str) -> None:
    tell(f"derivlint: error: {message}")
