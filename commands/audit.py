"""`derivlint audit`: the B-FARL paper's appendices."""

import argparse
from dataclasses import replace

from ..runtime.cache import Cached, default_folder
from ..runtime.defaults import loading
from ..runtime.pool import Workers
from ..runtime.progress import on_terminal
from ..symbolic.checker.auditing import check
from ..symbolic.model.audit import Audit
from . import OK, REFUTED, output
from .arguments import report_folder


def run(arguments: argparse.Namespace) -> int:
    folder = report_folder(arguments, by_default=arguments.format == "text" and arguments.step is None)
    with on_terminal() as progress, Workers(arguments.jobs, arguments.timeout, progress=progress) as workers:
        cache = None if arguments.no_cache else arguments.cache_dir or default_folder()
        if cache is None:  # With a cache there may be nothing for a worker to do.
            needed = ("auditing", "engines:prove", "engines:refute")
            workers.prepare(*(f"derivlint.symbolic.checker.{name}" for name in needed), "z3")
        with loading():
            from ..derivations import bfarl  # SymPy loads while the workers start.

            derivation = bfarl.derivation()
        audit = check(derivation, Cached(workers, cache))
    with output.followed_by_reports(lambda: _with_simulations(audit), folder, arguments.pdf, arguments.format):
        output.print_audit(audit, arguments.format, arguments.step, summary=True)
    return REFUTED if arguments.strict and output.refutes(audit) else OK


def _with_simulations(audit: Audit) -> Audit:
    from ..derivations.bfarl import simulation

    sections = (*audit.derivation.sections, *simulation.sections())
    return replace(audit, derivation=replace(audit.derivation, sections=sections))
