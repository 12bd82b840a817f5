"""`derivlint check`: anyone's documents and derivation files."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from . import ERROR, OK, REFUTED, options
from .messages import complain, tell

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..symbolic.model.audit import Audit
    from ..symbolic.model.runner import Runner

_CLASHES = (("watch", "fix"), ("watch", "diff"), ("diff", "step"), ("diff", "out"), ("diff", "pdf"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a document, a folder of documents, - for stdin, or a .py derivation (which is run)",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show every step, with its verdict")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    parser.add_argument("--allow-outside", action="store_true", help="let \\input read outside the project folder")
    options.add_output_options(parser, ("text", "json", "sarif", "github"), "default: no reports")

    repairs = parser.add_argument_group("repairs").add_mutually_exclusive_group()
    repairs.add_argument("--diff", action="store_true", help="print what --fix would change, as a patch")
    repairs.add_argument("--fix", action="store_true", help="apply the unambiguous repairs, and check again")

    cache = options.add_budget_options(parser).add_mutually_exclusive_group()
    cache.add_argument("--no-cache", action="store_true", help="neither read nor write stored results")
    cache.add_argument("--cache-dir", type=Path, metavar="DIR", help="store results here, not in the user's cache")


def run(arguments: argparse.Namespace) -> int:
    from ..runtime import Workers
    from ..runtime.cache import Cached, default_folder
    from .watching import watch

    _refuse_clashes(arguments)
    with Workers(arguments.jobs, arguments.timeout, progress=True) as workers:
        folder = None if arguments.no_cache else arguments.cache_dir or default_folder()
        check = partial(_check, arguments, Cached(workers, folder))
        if arguments.watch:
            watch(arguments.paths, lambda: check()[1].derivation.files)
        return check()[0]


def _refuse_clashes(arguments: argparse.Namespace) -> None:
    for first, second in _CLASHES:
        if getattr(arguments, first) and getattr(arguments, second):
            raise ValueError(f"--{first} cannot be used with --{second}")
    if arguments.diff and arguments.format != "text":
        raise ValueError(f"--diff cannot be used with --format {arguments.format}")
    if arguments.step is not None and arguments.format not in ("text", "json"):
        raise ValueError(f"--step cannot be used with --format {arguments.format}")
    for name in ("fix", "diff", "watch"):
        if getattr(arguments, name) and "-" in arguments.paths:
            raise ValueError(f"--{name} needs files, not stdin")


def _check(arguments: argparse.Namespace, runner: Runner) -> tuple[int, Audit]:
    from . import output
    from .inputs import Inputs, unreadable

    folder = options.report_folder(arguments)
    inputs = Inputs(arguments.paths, arguments.allow_outside, runner)
    audit = inputs.check()
    errors = unreadable(audit)
    as_diagnostics = arguments.format == "text" and not arguments.diff and arguments.step is None
    # On a terminal the diagnostics would say the same again.
    if not (as_diagnostics and audit.steps and sys.stdout.isatty()):
        for error in errors:
            complain(error)
    if errors and not audit.steps and arguments.format == "text":
        return ERROR, audit

    if arguments.diff or arguments.fix:
        from . import fixing

        mending = fixing.mend(audit, inputs.check)
        if arguments.diff:
            output.print_patch(mending.draft.diff())
        else:
            mending.draft.write()
            audit = mending.audit
        tell(fixing.account(mending, written=arguments.fix))
    if not arguments.diff:
        with output.followed_by_reports(lambda: audit, folder, arguments.pdf, arguments.format):
            output.print_audit(audit, arguments.format, arguments.step, partial(_diagnostics, arguments.verbose))
    sys.stdout.flush()
    return ERROR if errors else REFUTED if output.refutes(audit) else OK, audit


def _diagnostics(verbose: bool, audit: Audit) -> RenderableType:
    from ..report import terminal

    return terminal.diagnostics(audit, verbose=verbose)
