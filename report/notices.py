"""What deserves an author's attention, as the terminal, SARIF and GitHub all present it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..symbolic.model import suspect as suspects
from ..symbolic.model.audit import CheckedStep, Finding
from ..symbolic.model.derivation import Place, Problem, Replacement
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Reason, Status
from . import details
from .details import Detail
from .outline import Outline
from .phrases import Phrase, joined, plain, prose, say, sentence
from .safety import inert

Level: TypeAlias = Literal["error", "warning", "note"]

_LONG = 80  # a longer reason is split at its colon, between the message and a detail
RULES: dict[str, tuple[Level, str]] = {
    "refuted": ("error", "A step is false: there is a counterexample."),
    "unreadable": ("error", "A file could not be read."),
    "conditional": ("warning", "A step needs an assumption that the text does not state."),
    "problem": ("warning", "Something is wrong with the input, outside any one step."),
    "timeout": ("warning", "A step ran out of time or memory."),
    "internal-error": ("warning", "The checker failed on a step."),
    "unread": ("note", "A step was not understood, and so not checked."),
    "needs-context": ("note", "A step may rest on something in the text that was not understood."),
    "no-step": ("note", "A display states no relation, and so was not checked."),
    **{rule: ("warning", text) for rule, text in suspects.RULES.items()},
}


@dataclass(frozen=True)
class Notice:
    rule: str
    message: Phrase
    place: Place | None
    details: tuple[Detail, ...] = ()
    file: str = ""
    entry: CheckedStep | None = None
    finding: Finding | None = None
    suspect: Suspect | None = None

    @property
    def replacement(self) -> Replacement | None:
        if self.finding and self.finding.repair:
            return self.finding.repair.replacement
        return self.suspect.repair if self.suspect else None

    @property
    def level(self) -> Level:
        return RULES[self.rule][0] if self.rule in RULES else "note"

    def text(self) -> str:
        """The message and its details, one to a line."""
        lines = [plain(self.message), *(f"{detail.label}: {' '.join(_lines(detail))}" for detail in self.details)]
        return "\n".join(map(inert, lines))


def _lines(detail: Detail) -> list[str]:
    values = [say(joined(detail.values, ", ", ", "), ".")] if detail.values else []
    return [plain(line) for line in (*values, *detail.lines)]


def _equation(entry: CheckedStep) -> str:
    """The printed number, where the step's id does not already give it."""
    number = entry.step.equation
    return f" in equation ({number})" if number and entry.step.id.rpartition(".")[0] != number else ""


def of_finding(finding: Finding, outline: Outline) -> Notice:
    entry = outline.first_broken(finding)
    facts = tuple(details.of_finding(finding, outline))
    return Notice(
        "refuted",
        say(details.headline(finding), _equation(entry)),
        entry.step.place,
        facts,
        entry=entry,
        finding=finding,
    )


def of_suspect(suspect: Suspect, outline: Outline) -> Notice:
    entry = outline.by_id[suspect.steps[0]] if suspect.steps else None
    facts = tuple(details.of_suspect(suspect))
    return Notice(suspect.rule, prose(suspect.message), suspect.place, facts, entry=entry, suspect=suspect)


def of_step(entry: CheckedStep) -> Notice:
    step, verdict = entry.step, entry.verdict
    if verdict.reason:
        gist, _, grounds = verdict.detail.partition(": ") if len(verdict.detail) > _LONG else (verdict.detail, "", "")
        message = say(f"step {step.id}", _equation(entry), say(": ", prose(gist)) if gist else "")
        advice = (*[Detail("Why", (sentence(grounds),))] * bool(grounds), *details.hint(verdict))
        return Notice(verdict.reason.value, message, step.caret or step.place, advice, entry=entry)
    if verdict.needs:
        message = say(f"step {step.id}", _equation(entry), " is proved assuming ", details.needed(verdict))
    else:
        message = say(f"step {step.id}", " is false" * (verdict.status is Status.REFUTED), _equation(entry))
    named = tuple(details.stated(fact) for fact in verdict.needs if not details.is_its_own_name(fact))
    facts = (
        *[Detail("Needs", named)] * bool(named),
        *details.counterexample(entry),
        *details.caution(entry),
        *details.hint(verdict),
    )
    return Notice(verdict.status.value, message, step.place, facts, entry=entry)


def of_problem(problem: Problem) -> Notice:
    return Notice("unreadable" if problem.fatal else "problem", say(problem.message), problem.place, file=problem.file)


def notices(outline: Outline) -> Iterator[Notice]:
    """The most serious first, and otherwise in the order of the derivation."""
    yield from (of_finding(finding, outline) for finding in outline.audit.findings)
    yield from map(of_step, outline.unexplained)
    yield from (of_suspect(suspect, outline) for suspect in outline.audit.suspects)
    yield from map(of_problem, sorted(outline.audit.derivation.problems, key=lambda problem: not problem.fatal))
    yield from (of_step(entry) for entry in outline.main if entry.verdict.status is Status.CONDITIONAL)
    for reasons in ((Reason.TIMEOUT, Reason.INTERNAL_ERROR), (Reason.UNREAD, Reason.NEEDS_CONTEXT)):
        yield from (of_step(entry) for entry in outline.main if entry.verdict.reason in reasons and not entry.unreached)
    message = say("this display states no relation, and so was not checked")
    yield from (Notice("no-step", message, place) for place in outline.audit.derivation.stepless)
