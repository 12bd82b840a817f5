"""`derivlint audit`: the B-FARL paper's appendices."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from . import OK, REFUTED, options

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..symbolic.model.audit import Audit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if a step is refuted")
    default = f"default: {options.REPORT_FOLDER}; none with --step or --format json"
    options.add_output_options(parser, ("text", "json"), default)
    options.add_budget_options(parser, jobs=2)  # More would add memory, and save little time.


def run(arguments: argparse.Namespace) -> int:
    from ..runtime import Workers
    from ..runtime.defaults import loading

    folder = options.report_folder(arguments, by_default=arguments.format == "text" and arguments.step is None)
    with Workers(arguments.jobs, arguments.timeout, progress=True) as workers:
        needed = ("auditing", "engines:prove", "engines:refute")
        workers.prepare(*(f"derivlint.symbolic.checker.{name}" for name in needed), "z3")
        with loading():
            from ..derivations import bfarl
            from ..symbolic.checker.auditing import check
            from . import output

            derivation = bfarl.derivation()
        audit = check(derivation, workers)
    with output.followed_by_reports(lambda: _with_simulations(audit), folder, arguments.pdf, arguments.format):
        output.print_audit(audit, arguments.format, arguments.step, _summary)
    return REFUTED if arguments.strict and output.refutes(audit) else OK


def _summary(audit: Audit) -> RenderableType:
    from ..report import terminal

    return terminal.summary(audit)


def _with_simulations(audit: Audit) -> Audit:
    from ..derivations.bfarl import simulation

    sections = (*audit.derivation.sections, *simulation.sections())
    return replace(audit, derivation=replace(audit.derivation, sections=sections))
