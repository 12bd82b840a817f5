"""The opening of a written report: what stands, what falls, what to change, and what is still open."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..symbolic.model.audit import CheckedStep, Finding
from ..symbolic.model.derivation import Role
from ..symbolic.model.verdict import Status
from . import details
from .outline import Outline
from .phrases import Phrase, counted, finding_link, joined, location, prose, references, say, sentence, suspect_link

_MOST = 8
_HOLDING = (Status.PROVED, Status.CONDITIONAL)


def lists(outline: Outline) -> list[tuple[str, Status, list[Phrase]]]:
    """Headings, each with the verdict whose colour it takes and its items."""
    if not outline.main:
        return []
    suspected = _few(_suspected(outline))
    unchanged = "No change is certain to be needed." if suspected else "No change was found to be needed."
    found = [
        ("What stands", Status.PROVED, [*_stands(outline)] or [say("No step was proved.")]),
        ("What falls", Status.REFUTED, _few(_falls(outline)) or [say("No step was refuted.")]),
        ("What is suspect", Status.CONDITIONAL, suspected),
        ("What to change", Status.CONDITIONAL, [*_changes(outline)] or [say(unchanged)]),
        ("What is open", Status.UNDECIDED, [*_open(outline)]),
    ]
    return [(heading, status, items) for heading, status, items in found if items]


def _few(phrases: Iterable[Phrase]) -> list[Phrase]:
    items = list(phrases)
    if len(items) <= _MOST:
        return items
    return [*items[: _MOST - 1], say(f"And {len(items) - _MOST + 1:,} more, listed below.")]


def _judged(entry: CheckedStep, why: Phrase = ()) -> Phrase:
    step, link = entry.step, references([entry.step.id])
    outcome = say(" is ", details.outcome(entry.verdict), why)
    if step.title:
        return say(sentence(step.title), " This", outcome, " (", link, ").")
    if step.place:
        return say(f"The claim at {location(step.place)}", outcome, " (", link, ").")
    return say("Step ", link, outcome, ".")


def _stands(outline: Outline) -> Iterator[Phrase]:
    yield from _few(_judged(entry) for entry in outline.results if entry.verdict.status in _HOLDING)
    statuses = [entry.verdict.status for entry in outline.with_role(Role.STEP)]
    proved, conditional = statuses.count(Status.PROVED), statuses.count(Status.CONDITIONAL)
    if proved:
        yield say(f"{counted(proved, 'step')} {'is' if proved == 1 else 'are'} proved as written.")
    if conditional:
        verb = "holds" if conditional == 1 else "hold"
        yield say(f"{counted(conditional, 'step')} {verb} under added assumptions.")
    if tainted := [entry.step.id for entry in outline.main if entry.tainted_by]:
        yield say("Caution: a refuted step is a premise of ", references(tainted, most=_MOST), ".")


def _falls(outline: Outline) -> Iterator[Phrase]:
    findings = list(enumerate(outline.audit.findings, 1))
    for entry in outline.results:
        causes = [finding_link(number) for number, finding in findings if entry.step.id in finding.reaches]
        if causes and entry.verdict.status is Status.REFUTED:
            yield _judged(entry, say(" through ", joined(causes)))
    for number, finding in findings:
        effect = ", but the conclusion survives." if finding.recovers and not finding.reaches else "."
        yield say(finding_link(number), ": ", details.headline(finding), effect)
    yield from map(_judged, outline.unexplained)


def _suspected(outline: Outline) -> Iterator[Phrase]:
    for number, suspect in enumerate(outline.audit.suspects, 1):
        where = f" ({location(suspect.place)})" if suspect.place else ""
        yield say(suspect_link(number), where, ". ", sentence(suspect.message))


def _changes(outline: Outline) -> Iterator[Phrase]:
    corrections = [entry for entry in outline.with_role(Role.CORRECTION) if entry.verdict.status in _HOLDING]
    edits = []
    for number, finding in enumerate(outline.audit.findings, 1):
        group = outline.first_broken(finding).step.group
        where = say(" (", prose(group), ")") if group else ()
        edits.append(say(finding_link(number), where, ". ", _advice(finding, corrections)))
    yield from _few(edits)
    if names := list(dict.fromkeys(map(details.name_of, outline.assumptions()))):
        shown = names if len(names) <= _MOST else [*names[:_MOST], say("the others listed below")]
        yield say("State the assumptions: " if len(names) > 1 else "State the assumption: ", joined(shown), ".")


def _advice(finding: Finding, corrections: list[CheckedStep]) -> Phrase:
    if repair := finding.repair:
        into = [entry.step.id for entry in repair.mended if entry.step.after and entry.step.after.id == repair.line.id]
        line = say(" in step ", references(into)) if into else ()
        return say(details.change(repair.replacement, line), " Other edits fit as well." * bool(finding.rivals))
    fallen = {*finding.reaches, *finding.steps}
    if replacements := [entry.step.id for entry in corrections if fallen.intersection(entry.step.rests_on)]:
        return say("No small edit was found. For a form that holds, see ", references(replacements), ".")
    return say("No small edit was found; rework ", references(finding.steps), ".")


def _open(outline: Outline) -> Iterator[Phrase]:
    for role, noun in ((Role.RESULT, "result"), (Role.STEP, "step")):
        if ids := [entry.step.id for entry in outline.with_role(role) if entry.verdict.reason]:
            verb = "is" if len(ids) == 1 else "are"
            yield say(f"{counted(len(ids), noun)} {verb} neither proved nor refuted: ", references(ids, most=5), ".")
