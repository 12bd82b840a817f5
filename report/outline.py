"""An audit arranged for look-up: by id, role, group and finding."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container
from functools import cached_property

from ..symbolic.model.audit import Audit, CheckedStep, Finding
from ..symbolic.model.derivation import Fact, Role
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Reason, Status
from ..symbolic.terms.term import Op
from .phrases import counted

MAIN_ROLES = (Role.STEP, Role.RESULT)

_UNDECIDED = {
    Reason.UNREAD: "not understood",
    Reason.NEEDS_CONTEXT: "in need of context",
    Reason.AGREES_NUMERICALLY: "in numerical agreement but unproved",
    Reason.UNSUPPORTED: "beyond the checker's rules",
    Reason.TIMEOUT: "out of time or memory",
    Reason.INTERNAL_ERROR: "lost to an internal error",
}


class Outline:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.by_id = {entry.step.id: entry for entry in audit.steps}
        self.main = self.with_role(*MAIN_ROLES)
        self.results = self.with_role(Role.RESULT)
        self.statuses = Counter(entry.verdict.status for entry in self.main)
        self.reasons = Counter(entry.verdict.reason for entry in self.main)
        self.finding_number = {
            step_id: number for number, finding in enumerate(audit.findings, 1) for step_id in finding.steps
        }
        self.readings: dict[str, list[CheckedStep]] = defaultdict(list)
        for entry in self.with_role(Role.READING):
            for step_id in entry.step.rests_on[:1]:
                self.readings[step_id].append(entry)

    def with_role(self, *roles: Role) -> list[CheckedStep]:
        return [entry for entry in self.audit.steps if entry.step.role in roles]

    def first_broken(self, finding: Finding) -> CheckedStep:
        entries = [self.by_id[step_id] for step_id in finding.steps]
        return next((entry for entry in entries if entry.verdict.status is Status.REFUTED), entries[0])

    def suspects_of(self, step_id: str) -> list[tuple[int, Suspect]]:
        """Each with its number."""
        return self._suspects.get(step_id, [])

    @cached_property
    def _suspects(self) -> dict[str, list[tuple[int, Suspect]]]:
        found = defaultdict(list)
        for number, suspect in enumerate(self.audit.suspects, 1):
            for step_id in suspect.steps:
                found[step_id].append((number, suspect))
        return found

    @cached_property
    def unexplained(self) -> list[CheckedStep]:
        """Refuted steps and results that no finding accounts for."""
        explained = {*self.finding_number, *(result for finding in self.audit.findings for result in finding.reaches)}
        return [
            entry for entry in self.main if entry.verdict.status is Status.REFUTED and entry.step.id not in explained
        ]

    @cached_property
    def common_definitions(self) -> dict[Fact, None]:
        """Those that several proofs use, of names that are defined only once; in order."""
        entries = [entry for entry in self.audit.steps if entry.step.role is not Role.READING]
        uses = Counter(fact for entry in entries for fact in entry.verdict.premises if fact.statement.op is Op.DEFINE)
        names = Counter(fact.statement.args[0].data for fact in uses)
        return {fact: None for fact, count in uses.items() if count > 2 and names[fact.statement.args[0].data] == 1}

    def assumptions(self) -> dict[Fact, list[str]]:
        """Each assumption that is needed but not stated, with the ids of the steps that need it."""
        needed_by: dict[Fact, list[str]] = {}
        for entry in self.main:
            for fact in entry.verdict.needs:
                needed_by.setdefault(fact, []).append(entry.step.id)
        return needed_by

    def groups(self, leave_out: Container[str] = ()) -> list[tuple[str, list[CheckedStep]]]:
        """Runs of steps under one heading, in the order of the derivation."""
        runs: list[tuple[tuple[str, str], list[CheckedStep]]] = []
        for entry in (entry for entry in self.with_role(Role.STEP) if entry.step.id not in leave_out):
            key = (entry.step.place.file if entry.step.place else "", entry.step.group)
            if not runs or runs[-1][0] != key:
                runs.append((key, []))
            runs[-1][1].append(entry)
        return [(group or file or "Steps", entries) for (file, group), entries in runs]

    def tally(self) -> list[tuple[Status, int]]:
        return [(status, self.statuses[status]) for status in Status if self.statuses[status]]

    def size(self) -> str:
        results = len(self.results)
        steps = counted(len(self.main) - results, "step")
        files = len(self.audit.derivation.files)
        if results:
            return f"{steps} and {counted(results, 'result')}"
        return f"{steps} in {counted(files, 'file')}" if files > 1 else steps

    def coverage(self) -> str:
        """How much was and was not checked."""
        derivation = self.audit.derivation
        unreadable = len({problem.file for problem in derivation.problems if problem.fatal})
        skipped = f" {counted(unreadable, 'file')} could not be read." if unreadable else ""
        parts = sum(problem.skips for problem in derivation.problems)
        skipped += f" {counted(parts, 'part')} of the text, such as an included file, could not be read." * bool(parts)
        if not self.main:
            if skipped:
                return f"Nothing was checked.{skipped}"
            lacking = "no displayed formulas that state a relation" if derivation.files else "no steps"
            return f"Nothing was checked: there are {lacking}."
        stepless = f" {counted(len(derivation.stepless), 'display')} gave no step." * bool(derivation.stepless)
        claims = len(self.main) - self.statuses[Status.GIVEN]
        undecided = self.statuses[Status.UNDECIDED]
        if not claims:
            return f"Nothing was checked: every step is given, and taken on trust.{skipped}{stepless}"
        if not undecided and skipped:
            return f"Decided the {counted(claims, 'claim')} that could be read.{skipped}{stepless}"
        if not undecided:
            return (
                f"{'The one claim was' if claims == 1 else f'All {claims:,} claims were'} decided.{skipped}{stepless}"
            )
        unreached = sum(entry.unreached for entry in self.main)
        reasons = self.reasons - Counter({Reason.TIMEOUT: unreached})
        counts = {text: reasons[reason] for reason, text in _UNDECIDED.items()} | {"not reached": unreached}
        why = ", ".join(f"{count:,} {text}" for text, count in counts.items() if count)
        return f"Decided {claims - undecided:,} of {counted(claims, 'claim')}. Not decided: {why}.{skipped}{stepless}"
