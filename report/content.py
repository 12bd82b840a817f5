"""What the written reports say, in their order. The HTML and LaTeX templates only dress it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from ..symbolic.model.derivation import Paragraph, Place, Plot, Role
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Status
from . import brief, corrected, details, picture, printed
from .details import Detail
from .formulas import RIGHT, WRONG
from .outline import Outline
from .phrases import (
    Phrase,
    code,
    counted,
    finding_link,
    location,
    paragraphs,
    prose,
    references,
    say,
    sentence,
    suspect_link,
)
from .safety import SIGNATURE

if TYPE_CHECKING:
    from jinja2 import Environment

MEANINGS = {
    Status.PROVED: "holds for all values that the text allows",
    Status.CONDITIONAL: "proved once a named assumption is added",
    Status.REFUTED: "false, with a counterexample",
    Status.UNDECIDED: "neither proved nor refuted",
    Status.GIVEN: "a definition, premise or approximation, taken on trust",
}
_SHORT_TEX = 12


@dataclass(frozen=True)
class StepCard:
    entry: CheckedStep
    title: Phrase
    rows: tuple[str, ...]
    """TeX; the left side is left out where the card above ends with it."""
    source: Place | None
    details: list[Detail]


@dataclass(frozen=True)
class FindingCard:
    """Of a finding or a suspect."""

    number: int
    title: Phrase
    source: Place | None
    comment: tuple[Phrase, ...]
    comparison: tuple[tuple[str, tuple[str, ...]], ...]
    """Captions, each with rows of TeX."""
    details: list[Detail]


def fields(audit: Audit) -> dict[str, Any]:
    """The variables of a template."""
    outline = Outline(audit)
    derivation = audit.derivation
    supplements = (("Results", Role.RESULT), ("Corrected results", Role.CORRECTION), ("Other claims", Role.ASIDE))
    chapters = [(title, _cards(outline.with_role(role), outline)) for title, role in supplements]
    return {
        "signature": SIGNATURE,
        "version": __version__,
        "title": prose(derivation.title),
        "introduction": paragraphs(derivation.introduction),
        "outline": outline,
        "meanings": MEANINGS,
        "brief": brief.lists(outline),
        "problems": [(location(each.place) if each.place else each.file, each.message) for each in derivation.problems],
        "picture": picture.draw(outline),
        "findings": [_finding_card(number, finding, outline) for number, finding in enumerate(audit.findings, 1)],
        "suspects": [_suspect_card(number, suspect, outline) for number, suspect in enumerate(audit.suspects, 1)],
        "caveat": "These are likely slips that were not refuted, the likeliest first.",
        "assumptions": [(details.stated(fact), references(ids)) for fact, ids in outline.assumptions().items()],
        "definitions": [details.stated(fact) for fact in outline.common_definitions],
        "groups": [(prose(heading), _cards(entries, outline)) for heading, entries in outline.groups()],
        "chapters": [(title, cards) for title, cards in chapters if cards],
        "sections": derivation.sections,
        "passages": corrected.passages(outline),
    }


def environment(filters: Mapping[str, Any], **syntax: Any) -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(__name__.rpartition(".")[0])
    jinja = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **syntax)
    jinja.filters.update(filters, prose=prose, location=location, counted=counted)
    jinja.tests.update(paragraph=lambda block: isinstance(block, Paragraph), plot=lambda block: isinstance(block, Plot))
    return jinja


def anchors(audit: Audit) -> dict[str, str]:
    """Link targets by step id. They are numbered, as an id may hold anything."""
    entries = [entry for entry in audit.steps if entry.step.role is not Role.READING]
    return {entry.step.id: f"step-{number}" for number, entry in enumerate(entries, 1)}


def _rows(entry: CheckedStep) -> tuple[str, ...]:
    step = entry.step
    if step.before is None or step.after is None:
        return tuple(corrected.line_tex(line) for line in (step.before, step.after) if line)
    return corrected.line_tex(step.before), details.continuation(step, corrected.line_tex(step.after))


def _cards(entries: Sequence[CheckedStep], outline: Outline) -> list[StepCard]:
    cards = []
    above = None
    for entry in entries:
        step, rows = entry.step, _rows(entry)
        continues = step.role is Role.STEP and above and step.before and above.id == step.before.id
        facts = details.of_step(entry, outline, outline.common_definitions)
        if number := outline.finding_number.get(step.id):
            finding = outline.audit.findings[number - 1]
            remedy = details.change(finding.repair.replacement) if finding.repair else ()
            facts.append(Detail("Cause", (say("See ", finding_link(number), ". ", remedy),)))
        if suspects := outline.suspects_of(step.id):
            facts.append(Detail("Suspect", tuple(say("See ", suspect_link(number), ".") for number, _ in suspects)))
        source = step.caret or (None if rows else step.place)
        if rows and len(rows[0]) <= _SHORT_TEX:
            rows = (" ".join(rows),)
        elif continues:
            rows = rows[1:]
        cards.append(StepCard(entry, prose(step.title), rows, source, facts))
        above = step.after if rows else None
    return cards


def _comparison(repair: Repair, outline: Outline) -> tuple[tuple[str, tuple[str, ...]], ...]:
    before, after = printed.highlighted(repair)
    for entry in repair.mended:
        step = outline.by_id[entry.step.id].step
        if repair.relation and step.before and step.after and step.after.id == repair.line.id:
            left = corrected.line_tex(step.before)
            before = f"{left} {details.continuation(step, before, WRONG)}"
            after = f"{left} {details.continuation(replace(step, relation=repair.relation, sign=''), after, RIGHT)}"
    return ("As written", (before,)), ("Repaired", (after,))


def _suspect_card(number: int, suspect: Suspect, outline: Outline) -> FindingCard:
    shown = [(f"Step {step_id}", _rows(outline.by_id[step_id])) for step_id in suspect.steps]
    return FindingCard(
        number,
        sentence(suspect.message),
        suspect.place,
        (),
        tuple((caption, rows) for caption, rows in shown if len(rows) == 2)[:1],
        [*details.of_suspect(suspect), Detail("Rule", (code(suspect.rule),))],
    )


def _finding_card(number: int, finding: Finding, outline: Outline) -> FindingCard:
    entry, repair = outline.first_broken(finding), finding.repair
    first, *rest = details.headline(finding)
    return FindingCard(
        number,
        say(
            prose(entry.step.group),
            ": " * bool(entry.step.group),
            first.text if entry.step.group else first.text.title(),
            tuple(rest),
        ),
        (repair and repair.replacement.place) or entry.step.place,
        paragraphs(outline.audit.derivation.commentary.get(finding.steps[0], "")),
        _comparison(repair, outline) if repair else ((f"Step {entry.step.id}", _rows(entry)),),
        details.of_finding(finding, outline),
    )
