"""`derivlint check`: anyone's documents and derivation files."""

import argparse
import sys
from dataclasses import replace

from ..checking import Inputs, unreadable
from ..report import notices
from ..report.outline import Outline
from ..report.phrases import location, plain, prose
from ..report.safety import inert
from ..runtime.cache import Cached, default_folder
from ..runtime.deadline import Deadline
from ..runtime.pool import Workers
from ..runtime.progress import Log, Progress, on_terminal
from ..symbolic.model.audit import Audit
from ..symbolic.model.runner import Runner
from ..symbolic.model.suspect import unknown_rule
from . import ERROR, INCOMPLETE, OK, REFUTED, complain, fixing, output, tell
from .arguments import report_folder
from .watching import watch

_CLASHES = (
    ("watch", "fix"),
    ("watch", "diff"),
    ("diff", "step"),
    ("diff", "out"),
    ("diff", "pdf"),
    ("budget", "fix"),
    ("budget", "diff"),
)


def run(arguments: argparse.Namespace) -> int:
    _refuse_clashes(arguments)
    for complaint in filter(None, map(unknown_rule, arguments.disable)):
        raise ValueError(f"--disable: {complaint}")
    deadline, progress = Deadline(), Log() if arguments.progress else on_terminal()
    with Workers(arguments.jobs, arguments.timeout, progress=progress, deadline=deadline) as workers:
        runner = Cached(workers, None if arguments.no_cache else arguments.cache_dir or default_folder())
        if arguments.watch:
            watch(arguments.paths, lambda: _check(arguments, runner, deadline, progress)[1])
        return _check(arguments, runner, deadline, progress)[0]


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


def _check(
    arguments: argparse.Namespace, runner: Runner, deadline: Deadline, progress: Progress
) -> tuple[int, set[str]]:
    """The exit status, and the paths that matter to it."""
    folder = report_folder(arguments)
    deadline.start(arguments.budget)
    with progress:
        inputs = Inputs(arguments.paths, arguments.allow_outside, runner, deadline)
        with deadline.at_interrupt():
            audit = inputs.check(early=(lambda part: _announce(part, progress)) if progress.visible else None)
    if deadline.stopped:
        if not arguments.diff:
            output.print_audit(audit, arguments.format, arguments.step, verbose=arguments.verbose)
        raise KeyboardInterrupt
    errors = unreadable(audit)
    as_diagnostics = arguments.format == "text" and not arguments.diff and arguments.step is None
    # On a terminal the diagnostics would say the same again.
    if not (as_diagnostics and audit.steps and sys.stdout.isatty()):
        for error in errors:
            complain(error)
    if errors and not audit.steps and arguments.format == "text":
        return ERROR, inputs.consulted

    if arguments.diff or arguments.fix:
        with progress:
            mending = fixing.mend(audit, inputs.check)
        if arguments.diff:
            output.print_patch(mending.draft.diff())
        else:
            mending.draft.write()
            audit = mending.audit
        tell(fixing.account(mending, written=arguments.fix))
    audit = replace(audit, suspects=tuple(each for each in audit.suspects if each.rule not in arguments.disable))
    if not arguments.diff:
        with output.followed_by_reports(lambda: audit, folder, arguments.pdf, arguments.format):
            output.print_audit(audit, arguments.format, arguments.step, verbose=arguments.verbose)
    sys.stdout.flush()
    fails = output.refutes(audit) or (arguments.strict and audit.suspects)
    return ERROR if errors else REFUTED if fails else OK if audit.complete else INCOMPLETE, inputs.consulted


def _announce(part: Audit, progress: Progress) -> None:
    outline = Outline(part)
    for finding in part.findings:
        notice = notices.of_finding(finding, outline)
        where = f"{location(notice.place)}: " if notice.place else ""
        progress.found(inert(f"{where}found: {plain(notice.message)}. {plain(prose(finding.cause))}"))
