"""`derivlint check`: anyone's documents and derivation files."""

import argparse
import sys
from dataclasses import replace
from functools import partial

from ..checking import Inputs, unreadable
from ..report import fingerprints
from ..report.outline import Outline
from ..report.phrases import counted, location, plain, prose
from ..report.safety import inert
from ..runtime.cache import Cached, default_folder
from ..runtime.deadline import Deadline
from ..runtime.pool import Workers
from ..runtime.progress import Log, Progress, on_terminal
from ..symbolic.model.audit import Audit
from ..symbolic.model.suspect import unknown_rule
from . import ERROR, INCOMPLETE, OK, REFUTED, complain, fixing, output, tell
from .arguments import report_folder
from .baseline import Baseline
from .configured import configured
from .watching import watch

_CLASHES = (
    ("watch", "fix"),
    ("watch", "diff"),
    ("diff", "step"),
    ("diff", "out"),
    ("diff", "pdf"),
    ("budget", "fix"),
    ("budget", "diff"),
    ("quiet", "step"),
    *(("write_baseline", other) for other in ("watch", "fix", "diff", "step", "budget")),
)


def run(arguments: argparse.Namespace) -> int:
    _refuse_clashes(arguments)
    for complaint in filter(None, map(unknown_rule, arguments.disable)):
        raise ValueError(f"--disable: {complaint}")
    deadline = Deadline()
    progress = Log() if arguments.progress else Progress() if arguments.quiet else on_terminal()
    with Workers(arguments.jobs, progress=progress, deadline=deadline) as workers:
        checker = _Checker(arguments, workers, deadline, progress)
        if arguments.watch:
            watch(configured(arguments).paths, checker.check, checker.consulted)
        return checker.check()


def _refuse_clashes(arguments: argparse.Namespace) -> None:
    for first, second in _CLASHES:
        if getattr(arguments, first) and getattr(arguments, second):
            raise ValueError(f"--{first.replace('_', '-')} cannot be used with --{second}")
    for name in ("diff", "quiet"):
        if getattr(arguments, name) and arguments.format != "text":
            raise ValueError(f"--{name} cannot be used with --format {arguments.format}")
    if arguments.step is not None and arguments.format not in ("text", "json"):
        raise ValueError(f"--step cannot be used with --format {arguments.format}")
    for name in ("fix", "diff", "watch"):
        if getattr(arguments, name) and "-" in arguments.paths:
            raise ValueError(f"--{name} needs files, not stdin")


class _Checker:
    def __init__(self, arguments: argparse.Namespace, workers: Workers, deadline: Deadline, progress: Progress) -> None:
        self._arguments, self._workers, self._deadline, self._progress = arguments, workers, deadline, progress
        self._runner = Cached(workers, None if arguments.no_cache else arguments.cache_dir or default_folder())
        self.consulted: set[str] = set()
        """The paths that matter to the result."""

    def check(self) -> int:
        options = configured(self._arguments)
        folder = report_folder(options)
        self.consulted.update([str(options.baseline)] if options.baseline else ())
        baseline = Baseline.read(options.baseline) if options.baseline else None
        if options.write_baseline:
            baseline = Baseline.to_replace(options.write_baseline)
        inputs, audit = self._audit(options, baseline)
        errors = unreadable(audit)
        as_diagnostics = options.format == "text" and not (options.diff or options.quiet) and options.step is None
        # On a terminal the diagnostics would say the same again.
        if not (as_diagnostics and audit.steps and sys.stdout.isatty()):
            for error in errors:
                complain(error)
        if errors and not audit.steps and options.format == "text":
            return ERROR
        if options.diff or options.fix:
            audit = self._mended(audit, inputs, options)
        audit = _without_disabled(audit, options)
        if baseline and options.write_baseline:
            baseline = _accept(audit, baseline, readable=not errors)
        if baseline:
            audit = baseline.applied_to(audit, options.disable)
        if not options.diff:
            with output.followed_by_reports(
                lambda: replace(audit, known=frozenset()), folder, options.pdf, options.format
            ):
                _print(audit, options)
        sys.stdout.flush()
        if errors:
            return ERROR
        if output.refutes(audit) or (options.strict and fingerprints.news(Outline(audit))[1]):
            return REFUTED
        return OK if audit.complete else INCOMPLETE

    def _audit(self, options: argparse.Namespace, baseline: Baseline | None) -> tuple[Inputs, Audit]:
        """At Ctrl-C it prints what there is, and no file is written."""
        self._workers.timeout = options.timeout
        self._deadline.start(options.budget)
        with self._progress:
            inputs = Inputs(options.paths, options.allow_outside, self._runner, self._deadline)
            with self._deadline.at_interrupt():
                audit = inputs.check(early=partial(self._announce, baseline) if self._progress.visible else None)
        self.consulted.update(inputs.consulted)
        if self._deadline.stopped:
            if not options.diff:
                audit = _without_disabled(audit, options)
                _print(baseline.hiding(audit) if baseline else audit, options)
            raise KeyboardInterrupt
        return inputs, audit

    def _announce(self, baseline: Baseline | None, part: Audit) -> None:
        for notice in fingerprints.fresh(Outline(baseline.hiding(part) if baseline else part)):
            if notice.finding and notice.place:
                cause = plain(prose(notice.finding.cause))
                self._progress.found(inert(f"{location(notice.place)}: found: {plain(notice.message)}. {cause}"))

    def _mended(self, audit: Audit, inputs: Inputs, options: argparse.Namespace) -> Audit:
        with self._progress:
            mending = fixing.mend(audit, inputs.check)
        if options.diff:
            output.print_patch(mending.draft.diff())
        else:
            mending.draft.write()
        tell(fixing.account(mending, written=options.fix))
        return mending.audit if options.fix else audit


def _without_disabled(audit: Audit, options: argparse.Namespace) -> Audit:
    return replace(audit, suspects=tuple(each for each in audit.suspects if each.rule not in options.disable))


def _accept(audit: Audit, baseline: Baseline, readable: bool) -> Baseline:
    if not readable:
        complain(f"{baseline.path} is not written, as an input could not be read")
        return baseline
    baseline = baseline.updated(audit)
    baseline.write()
    tell(f"Wrote {counted(len(baseline.entries), 'notice')} to {baseline.path}.")
    return baseline


def _print(audit: Audit, options: argparse.Namespace) -> None:
    output.print_audit(audit, options.format, options.step, verbose=options.verbose, quiet=options.quiet)
    if not audit.complete and (options.quiet or options.step is not None):
        tell("derivlint: the run ended before all steps were checked")
