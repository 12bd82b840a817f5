"""Checking from Python: a worksheet, some documents, or one assertion in a test."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .checking import Inputs, unreadable
from .report import files, json
from .runtime.defaults import TIMEOUT
from .runtime.pool import Workers
from .symbolic.checker import auditing
from .symbolic.model.audit import Audit
from .symbolic.model.derivation import Derivation, DerivationError
from .symbolic.model.runner import Runner, run_here
from .symbolic.model.verdict import Status

if TYPE_CHECKING:
    from .symbolic.worksheet import Worksheet


@dataclass(frozen=True, repr=False)
class Outcome(Audit):
    """An audit that prints as `derivlint check` does, and is typeset in Jupyter."""

    @property
    def verdicts(self) -> dict[str, str]:
        """Each step's verdict, by its id."""
        return {entry.step.id: entry.verdict.status.value for entry in self.steps}

    def as_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return json.as_dict(self)

    def explain(self, step: str) -> str:
        """One step in full."""
        from .report import terminal

        return terminal.as_text(terminal.explain(self, step))

    def write_reports(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write the HTML and LaTeX reports, and return their paths."""
        return files.write(self, Path(folder))

    def __repr__(self) -> str:
        from .report import terminal

        return terminal.as_text(terminal.diagnostics(self)).rstrip()

    def _repr_html_(self) -> str:
        from .report import html

        return html.fragment(self)


def check(derivation: Worksheet | Derivation, *, timeout: float | None = TIMEOUT, jobs: int | None = None) -> Outcome:
    """Check every step, giving each `timeout` seconds. With None, they run in this process without a limit."""
    if not isinstance(derivation, Derivation):
        from .symbolic.worksheet import Worksheet

        if not isinstance(derivation, Worksheet):
            raise TypeError(f"check takes a Worksheet, not {type(derivation).__name__}; for a path, use check_files")
        derivation = derivation.derivation()
    with _runner(timeout, jobs) as runner:
        return Outcome(**vars(auditing.check(derivation, runner)))


def check_files(*paths: str | os.PathLike[str], timeout: float | None = TIMEOUT, jobs: int | None = None) -> Outcome:
    """Check documents, folders and derivation files, as `derivlint check` does."""
    if not paths:
        raise TypeError("check_files needs at least one path")
    with _runner(timeout, jobs) as runner:
        audit = Inputs([os.fspath(path) for path in paths], False, runner).check()
    if not audit.steps and (problems := unreadable(audit)):
        raise DerivationError("\n".join(problems))
    return Outcome(**vars(audit))


def assert_proved(*derivation: object, timeout: float | None = TIMEOUT) -> None:
    """Fail, showing the counterexample, if a step is refuted or undecided.

    Takes a worksheet, an outcome, one statement, or the lines of a chain.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    only = derivation[0] if len(derivation) == 1 else None
    outcome = only if isinstance(only, Outcome) else check(_stated(derivation), timeout=timeout)
    open_steps = [entry.step.id for entry in outcome.steps if entry.verdict.status is Status.UNDECIDED]
    refuted = [entry.step.id for entry in outcome.steps if entry.verdict.status is Status.REFUTED]
    complaints = [
        *([f"refuted: {', '.join(refuted)}"] if refuted else []),
        *([f"undecided: {', '.join(open_steps)}"] if open_steps else []),
        *unreadable(outcome),
    ]
    if complaints:
        explained = [outcome.explain(step) for step in (refuted or open_steps)[:3]]
        raise AssertionError("\n\n".join(["; ".join(complaints), *explained]).rstrip())
    if not outcome.steps:
        raise AssertionError("there is no step to check")


def _stated(items: tuple[object, ...]) -> Worksheet | Derivation:
    from .symbolic.worksheet import Worksheet

    if len(items) == 1 and isinstance(items[0], Worksheet | Derivation):
        return items[0]
    sheet = Worksheet()
    if len(items) == 1:
        sheet.result(items[0], name="1")
    else:
        sheet.chain(*items)
    return sheet


@contextmanager
def _runner(timeout: float | None, jobs: int | None) -> Iterator[Runner]:
    if timeout is None:
        yield run_here
    else:
        with Workers(jobs, timeout) as workers:
            yield workers
