"""The `derivlint` command: picks a subcommand, and turns whatever goes wrong into one line and a status."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Sequence

from . import __version__
from .commands import BROKEN_PIPE, ERROR, INTERRUPTED, arguments, complain
from .runtime.defaults import collect_rarely, loading
from .runtime.errors import explanation

_COMMANDS = {
    arguments.check: "check the mathematics in LaTeX, Markdown, notebooks or a SymPy derivation",
    arguments.lsp: "serve diagnostics, hovers and repairs to an editor, on stdin and stdout",
    arguments.sweep: "check each archive or subfolder of a folder as one paper, on one machine or many",
    arguments.audit: "audit Appendices A-C of the B-FARL paper, and write the reports",
    arguments.rate: "convert between the paper's flip rates theta and epsilon",
    arguments.generate: "write the paper's synthetic data with biased labels",
}
_STATUSES = "Exit status: 0; 1 when a step is refuted; 2 for a wrong call or an unreadable input; 3 out of --budget."


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    collect_rarely()
    try:
        status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return BROKEN_PIPE
    except Exception as error:
        complain(explanation(error))
        try:
            sys.stdout.flush()
        except OSError:
            _drop_unwritten_output()
        return ERROR
    return status


def _dispatch(argv: Sequence[str]) -> int:
    parser = _parser()
    try:
        given = parser.parse_args(argv)
    except SystemExit as stop:
        return ERROR if stop.code else 0
    if given.command is None:
        parser.print_help(sys.stderr)
        return ERROR
    with loading():  # Only now, since each command needs its own slow libraries.
        command = importlib.import_module(f".commands.{given.command}", __package__)
    status: int = command.run(given)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="derivlint",
        description="Checks the mathematics in papers: a proof for each step, or a counterexample and a repair.",
        epilog=f"Start with `derivlint check paper.tex`. {_STATUSES}",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"derivlint {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for add_arguments, summary in _COMMANDS.items():
        name, description = add_arguments.__name__, f"{summary[0].upper()}{summary[1:]}."
        add_arguments(commands.add_parser(name, help=summary, description=description, allow_abbrev=False))
    return parser


def _prepare_streams() -> None:
    """Printing must not fail on a stream that is closed, or that has no code for θ."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _drop_unwritten_output() -> None:
    """Otherwise Python tries again at exit, and prints the error itself."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
