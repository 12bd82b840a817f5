"""The audit for a terminal: diagnostics, a short summary, or one step in full."""

from __future__ import annotations

import difflib
import io
from collections.abc import Iterator
from typing import IO

from rich.console import Console, RenderableType

from ..symbolic.model.audit import Audit, CheckedStep
from ..symbolic.model.derivation import Role
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Status
from ..symbolic.terms.printing import to_tex, to_text
from . import details, fingerprints, notices
from .details import Detail
from .notices import Notice
from .outline import Outline
from .phrases import counted, joined, location, math, paragraphs, plain, prose
from .safety import inert
from .screen import BLANK, Row, Screen, excerpt, labelled, patch, wrapped

__all__ = ["UnknownStepError", "as_text", "diagnostics", "explain", "findings", "inert", "show", "summary"]

_STYLES = {
    Status.PROVED: "green",
    Status.CONDITIONAL: "yellow",
    Status.REFUTED: "bold red",
    Status.UNDECIDED: "blue",
    Status.GIVEN: "dim",
}
_LEVEL_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "bold blue"}
_NOTES_SHOWN = 6
_PIPE_WIDTH = 100
_SHORT_FORMULA = 80


class UnknownStepError(LookupError):
    """No step has the id; the message suggests some that do."""


def show(renderable: RenderableType, file: IO[str] | None = None) -> None:
    console = Console(file=file, highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    console.print(renderable, crop=False)


def as_text(renderable: RenderableType, width: int = _PIPE_WIDTH) -> str:
    text = io.StringIO()
    console = Console(file=text, width=width, color_system=None, force_jupyter=False, markup=False, emoji=False)
    console.print(renderable, crop=False)
    return text.getvalue()


def diagnostics(audit: Audit, verbose: bool = False) -> Screen:
    """Compiler-style notices, then how much was checked. `verbose` shows every step in full."""
    return Screen(lambda width: _diagnostics(Outline(audit), verbose, width))


def findings(audit: Audit) -> Screen:
    """Only the refuted steps and the suspects."""
    found = [each for each in fingerprints.fresh(Outline(audit)) if each.rule == "refuted" or each.suspect]
    return Screen(lambda width: (row for notice in found for row in (*_notice(notice, False, width), BLANK)))


def summary(audit: Audit) -> Screen:
    """The findings and the results, for a derivation that has no source lines to point at."""
    return Screen(lambda width: _summary(Outline(audit), width))


def explain(audit: Audit, step_id: str) -> Screen:
    outline = Outline(audit)
    if step_id not in outline.by_id:
        near = difflib.get_close_matches(step_id, outline.by_id, n=5, cutoff=0.4) or list(outline.by_id)[:5]
        advice = f"try {', '.join(near)}" if near else "there are no steps"
        raise UnknownStepError(inert(f"no step has the id {step_id}; {advice}"))
    return Screen(lambda width: _explanation(outline.by_id[step_id], outline, width))


def _diagnostics(outline: Outline, verbose: bool, width: int) -> Iterator[Row]:
    found = fingerprints.fresh(outline)
    notes = [notice for notice in found if notice.level == "note"]
    hidden = 0 if verbose else max(len(notes) - _NOTES_SHOWN, 0)
    if verbose:
        noticed = {notice.entry.step.id for notice in found if notice.entry and not notice.suspect}
        found += [notices.of_step(entry) for entry in outline.audit.steps if entry.step.id not in noticed]
    for notice in found[: len(found) - hidden]:
        yield from _notice(notice, verbose, width)
        yield BLANK
    yield from _totals(outline, width)
    if not verbose and outline.statuses[Status.UNDECIDED] > min(len(notes), _NOTES_SHOWN):
        yield [("Use --verbose to see every step.", "dim")]


def _notice(notice: Notice, verbose: bool, width: int) -> Iterator[Row]:
    entry = notice.entry
    style = _STYLES[entry.verdict.status] if entry and notice.level == "note" else _LEVEL_STYLES[notice.level]
    where = location(notice.place) if notice.place else notice.file
    # Never wrapped: editors and scripts match this line.
    kind, tag = ("suspect", [(f" [{notice.rule}]", "dim")]) if notice.suspect else (notice.rule, [])
    yield [(f"{where}: " if where else "", "bold"), (f"{kind}: ", style), (plain(notice.message), ""), *tag]
    yield from excerpt(notice.place, width, style)
    facts = list(notice.details)
    if entry and verbose and not notice.suspect:
        own = facts if notice.finding or entry.verdict.reason else details.evidence(entry)
        facts = [*_claim(entry), *details.reading(entry), *own]
    elif entry and not (notice.place and notice.place.excerpt):
        facts = [*_claim(entry), *facts]
    for fact in facts:
        yield from labelled([fact], width)
        if fact.label == "Repair" and notice.replacement:
            yield from patch(notice.replacement, width)


def _claim(entry: CheckedStep) -> list[Detail]:
    claim = entry.step.claim
    if claim is None:
        return [Detail("Read as", (math(entry.step.after.term),))] if entry.step.after else []
    rows = (to_tex(claim.args[0]), details.continuation(entry.step, to_tex(claim.args[1])))
    return [Detail("Read as", tuple(map(math, rows if len(to_text(claim)) > _SHORT_FORMULA else [" ".join(rows)])))]


def _totals(outline: Outline, width: int) -> Iterator[Row]:
    audit = outline.audit
    counts = dict(zip(("finding", "suspect"), map(len, fingerprints.news(outline)), strict=True))
    found = ", ".join(counted(count, "new " * bool(audit.known) + noun) for noun, count in counts.items() if count)
    if outline.main:
        row = [(f"{outline.size()}: ", "bold")]
        for status, count in outline.tally():
            row += [(f"{count:,} {status}", _STYLES[status]), (", ", "")]
        yield [*row[:-1], (f"; {found}." if found else ".", "")]
    elif found:
        yield [(f"{found}.", "bold")]
    yield from wrapped(outline.coverage(), width)
    if audit.known:
        hidden = {
            "finding": len(audit.findings) - counts["finding"],
            "suspect": len(audit.suspects) - counts["suspect"],
        }
        hidden["other notice" if any(hidden.values()) else "notice"] = len(audit.known) - sum(hidden.values())
        listed = joined(counted(count, noun) for noun, count in hidden.items() if count)
        yield from wrapped(f"The baseline hides {plain(listed)}.", width)


def _summary(outline: Outline, width: int) -> Iterator[Row]:
    audit = outline.audit
    yield from wrapped(plain(prose(audit.derivation.title)), width, style="bold")
    for number, finding in enumerate(audit.findings, 1):
        yield BLANK
        yield [(f"Finding {number}: ", "bold red"), (plain(details.headline(finding)), "bold")]
        facts = details.of_finding(finding, outline)
        wanted = ("Cause", "Repair" if finding.repair else "Counterexample", "Effect")
        yield from labelled((fact for fact in facts if fact.label in wanted), width)
    for number, suspect in enumerate(audit.suspects, 1):
        yield from _suspect(number, suspect, width)
    if named := details.named_assumptions(audit):
        yield from (BLANK, [("Assumptions", "bold")])
        for fact in named:
            yield from wrapped(plain(details.stated(fact)), width, [("  ", "")])
    steps, asides = outline.with_role(Role.STEP), outline.with_role(Role.ASIDE)
    for heading, entries in (
        ("Results", outline.results),
        ("Corrected results", outline.with_role(Role.CORRECTION)),
        ("Steps that need more", [entry for entry in steps if entry.verdict.needs or entry.verdict.reason]),
        ("Also found", [entry for entry in asides if entry.verdict.status is not Status.PROVED]),
    ):
        if entries:
            yield from (BLANK, [(heading, "bold")])
            yield from _verdict_table(entries, width)
    yield BLANK
    yield from _totals(outline, width)


def _suspect(number: int, suspect: Suspect, width: int) -> Iterator[Row]:
    style = _LEVEL_STYLES["warning"]
    yield BLANK
    yield from wrapped(f"{plain(prose(suspect.message))} [{suspect.rule}]", width, [(f"Suspect {number}: ", style)])
    yield from excerpt(suspect.place, width, style)
    yield from labelled(details.of_suspect(suspect), width)


def _verdict_table(entries: list[CheckedStep], width: int) -> Iterator[Row]:
    id_width = min(max(len(entry.step.id) for entry in entries), width // 4)
    for entry in entries:
        step, verdict = entry.step, entry.verdict
        title = plain(prose(step.title)) if step.role in (Role.RESULT, Role.ASIDE) else ""
        remark = f"needs {plain(details.needed(verdict))}" if verdict.needs else verdict.reason or ""
        text = "; ".join(filter(None, (title, remark)))
        status = verdict.status.ljust(len("conditional  ") if text else 0)
        yield from wrapped(text, width, [(f"  {step.id:<{id_width}}  ", ""), (status, _STYLES[verdict.status])])


def _explanation(entry: CheckedStep, outline: Outline, width: int) -> Iterator[Row]:
    step, verdict = entry.step, entry.verdict
    style = _STYLES[verdict.status]
    where = f"{location(step.place)}: " if step.place else ""
    yield [(f"{where}step {step.id}: ", "bold"), (details.verdict_name(verdict), style)]
    if heading := ": ".join(plain(prose(text)) for text in (step.group, step.title) if text):
        yield from wrapped(heading, width, style="dim")
    yield from excerpt(step.caret or step.place, width, style)
    yield BLANK
    yield from labelled([*_claim(entry), *details.of_step(entry, outline)], width)
    for number, finding in enumerate(outline.audit.findings, 1):
        if step.id in (*finding.steps, *finding.reaches):
            yield from (BLANK, [(f"Finding {number}: ", "bold red"), (plain(details.headline(finding)), "bold")])
            facts = [fact for fact in details.of_finding(finding, outline) if fact.label != "Counterexample"]
            comment = paragraphs(outline.audit.derivation.commentary.get(finding.steps[0], ""))
            yield from labelled([*facts, Detail("Comment", comment)], width)
    for number, suspect in outline.suspects_of(step.id):
        yield from _suspect(number, suspect, width)
