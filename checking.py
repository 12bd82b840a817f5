"""Paths in, one audit out. An input that fails becomes a problem beside the others' results."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .derivations.documents import sources
from .derivations.documents.builder import DerivationBuilder
from .derivations.documents.sources.blocks import Document
from .derivations.documents.sources.limits import FILE_BYTES
from .report.shortfall import shortfall
from .runtime.deadline import Deadline
from .runtime.errors import explanation
from .symbolic.checker.auditing import Gathered, check, conclude, gather
from .symbolic.checker.scouting import Scout
from .symbolic.checker.suspects import ranked
from .symbolic.model.audit import Audit
from .symbolic.model.derivation import Derivation, DerivationError, Problem, Step
from .symbolic.model.runner import UNREACHED, Runner


class Inputs:
    def __init__(
        self, paths: Sequence[str], allow_outside: bool, runner: Runner, deadline: Deadline | None = None
    ) -> None:
        """`deadline` is the one that the runner keeps to."""
        files, problems = sources.discover(paths, allow_outside=allow_outside)
        self._paths, self._allow_outside = paths, allow_outside
        self.consulted: set[str] = set()
        """The paths whose change could change the result."""
        self._runner, self._deadline = runner, deadline or Deadline()
        self._stdin = _standard_input() if "-" in files else None
        self._documents = [file for file in files if not file.endswith(".py")]
        self._others = [_script(file, len(files) > 1, runner) for file in files if file.endswith(".py")]
        if problems:
            self._others.append(_failed(problems))

    def check(self, overlay: Mapping[Path, bytes] | None = None, early: Callable[[Audit], None] | None = None) -> Audit:
        """`overlay` stands in for the content of some documents. `early` is shown findings ahead of the result."""
        audits = list(self._others)
        if self._documents:
            builder = DerivationBuilder(len(self._documents) > 1, self._deadline.cuts_short)
            evidence = self._evidence(builder, overlay, early)
            audits.insert(0, conclude(builder.derivation(), evidence, self._runner))
        audit = _merged(audits)
        if not self._deadline.missed:
            return audit
        problems = (*shortfall(audit, self._deadline.cause), *audit.derivation.problems)
        return replace(audit, derivation=replace(audit.derivation, problems=problems), complete=False)

    def _evidence(
        self, builder: DerivationBuilder, overlay: Mapping[Path, bytes] | None, early: Callable[[Audit], None] | None
    ) -> Gathered:
        steps, runner = self._steps(builder, overlay), self._runner
        scout = Scout(builder.so_far, runner, early or (lambda _: None))
        if self._deadline.budget is None:
            evidence = gather(steps, runner, meanwhile=scout.look if early else None)
            if early:
                scout.look(evidence)
            return evidence
        # Repairs are sought along the way, since without one most counterexamples refute nothing.
        with self._deadline.hurrying():
            cheap = gather(steps, runner)
            scout.look(cheap)
        scout.look(cheap)
        costly = [step for step in builder.so_far().steps if cheap.get(step.id) == UNREACHED]
        evidence = cheap | gather(costly, runner, meanwhile=lambda more: scout.look({**cheap, **more}))
        scout.look(evidence)
        return evidence

    def _steps(self, builder: DerivationBuilder, overlay: Mapping[Path, bytes] | None) -> Iterator[Step]:
        for file in self._documents:
            if self._deadline.cuts_short():
                unread = Problem("the run ended before this file was read", file, skips=True)
                builder.leave_out(Document(file, ()), unread)
                continue
            document = self._load(file, overlay)
            self.consulted.update(document.files, document.consulted)
            try:
                yield from builder.take(document)
            except Exception as error:
                builder.leave_out(document, _problem(document.name, error))

    def _load(self, file: str, overlay: Mapping[Path, bytes] | None) -> Document:
        try:
            if file == "-":
                if self._stdin is None:
                    raise ValueError("stdin is closed")
                return sources.load_text(self._stdin, allow_outside=self._allow_outside)
            folder = sources.folder_of(file, self._paths)
            return sources.load(file, allow_outside=self._allow_outside, overlay=overlay, folder=folder)
        except Exception as error:
            return Document(file, (), (_problem(file, error),), (file,))


def unreadable(audit: Audit) -> list[str]:
    """A message for each input that could not be read."""
    return [_described(problem) for problem in audit.derivation.problems if problem.fatal]


def _described(problem: Problem) -> str:
    place = problem.place
    where = f"{place.file}:{place.line}:{place.column}" if place else problem.file
    return problem.message if problem.message.startswith(f"{where}:") else f"{where}: {problem.message}"


def _standard_input() -> bytes | None:
    return None if sys.stdin is None else sys.stdin.buffer.read(FILE_BYTES + 1)


def _script(file: str, among_others: bool, runner: Runner) -> Audit:
    from .symbolic.worksheet import load

    try:
        return check(load(file, prefix=file if among_others else ""), runner)
    except DerivationError as error:
        return _failed([_problem(file, error)])


def _problem(file: str, error: Exception) -> Problem:
    return Problem(explanation(error), file, fatal=True)


def _failed(problems: Sequence[Problem]) -> Audit:
    return Audit(Derivation(", ".join(problem.file for problem in problems), (), tuple(problems)), (), ())


def _merged(audits: Sequence[Audit]) -> Audit:
    if len(audits) == 1:
        return audits[0]
    parts = [audit.derivation for audit in audits]
    derivation = Derivation(
        title=", ".join(part.title for part in parts if part.files) or parts[0].title,
        steps=tuple(step for part in parts for step in part.steps),
        problems=tuple(problem for part in parts for problem in part.problems),
        files=tuple(file for part in parts for file in part.files),
        introduction="\n\n".join(part.introduction for part in parts if part.introduction),
        sections=tuple(section for part in parts for section in part.sections),
        stepless=tuple(place for part in parts for place in part.stepless),
        displays=tuple(display for part in parts for display in part.displays),
        commentary={id: text for part in parts for id, text in part.commentary.items()},
    )
    steps = tuple(step for audit in audits for step in audit.steps)
    findings = tuple(finding for audit in audits for finding in audit.findings)
    return Audit(derivation, steps, findings, ranked(suspect for audit in audits for suspect in audit.suspects))
