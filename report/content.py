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
from . import brief, corrected, details, paper, picture, printed
from .details import Detail
from .formulas import RIGHT, WRONG
from .locations import Location, Locations
from .outline import Outline
from .phrases import (
    Phrase,
    code,
    counted,
    location,
    paragraphs,
    prose,
    references,
    say,
    sentence,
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
    location: Location
    comment: tuple[Phrase, ...]
    comparison: tuple[tuple[str, tuple[str, ...]], ...]
    """Captions, each with rows of TeX."""
    details: list[Detail]


def fields(audit: Audit, by_display: bool = False) -> dict[str, Any]:
    """The variables of a template. With `by_display`, a document's steps come as `parts` rather than as cards."""
    outline = Outline(audit)
    derivation = audit.derivation
    supplements = (("Results", Role.RESULT), ("Corrected results", Role.CORRECTION), ("Other claims", Role.ASIDE))
    locations, is_document = Locations(outline), bool(derivation.displays)
    parts = paper.parts(outline, locations) if by_display else []
    shown = {row.entry.step.id for part in parts for row in part.rows if row.entry}
    chapters = [
        (title, _cards([entry for entry in outline.with_role(role) if entry.step.id not in shown], outline))
        for title, role in supplements
    ]
    groups = outline.groups(leave_out=shown)
    return {
        "signature": SIGNATURE,
        "version": __version__,
        "title": prose(derivation.title),
        "introduction": paragraphs(derivation.introduction),
        "outline": outline,
        "meanings": MEANINGS,
        "is_document": is_document,
        "names": [] if is_document else [details.stated(fact) for fact in details.named_assumptions(audit)],
        "brief": [] if is_document else brief.lists(outline),
        "parts": parts,
        "problems": [(location(each.place) if each.place else each.file, each.message) for each in derivation.problems],
        "picture": None if is_document else picture.draw(outline),
        "findings": [_finding_card(at, each, outline, locations) for at, each in enumerate(audit.findings, 1)],
        "suspects": [_suspect_card(at, each, outline, locations) for at, each in enumerate(audit.suspects, 1)],
        "caveat": "These are likely slips that were not refuted, the likeliest first.",
        "assumptions": [
            (details.stated(fact) if is_document else details.name_of(fact), references(ids))
            for fact, ids in outline.assumptions().items()
        ],
        "definitions": [details.stated(fact) for fact in outline.common_definitions],
        "groups": [(prose(heading), _cards(entries, outline)) for heading, entries in groups],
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
        facts = details.with_causes(entry, outline, outline.common_definitions)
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


def _suspect_card(number: int, suspect: Suspect, outline: Outline, locations: Locations) -> FindingCard:
    shown = [(f"Step {step_id}", _rows(outline.by_id[step_id])) for step_id in suspect.steps]
    return FindingCard(
        number,
        sentence(suspect.message),
        suspect.place,
        locations.find(suspect.steps, suspect.place),
        (),
        tuple((caption, rows) for caption, rows in shown if len(rows) == 2)[:1],
        [*details.of_suspect(suspect), Detail("Rule", (code(suspect.rule),))],
    )


def _finding_card(number: int, finding: Finding, outline: Outline, locations: Locations) -> FindingCard:
    entry, repair = outline.first_broken(finding), finding.repair
    first, *rest = details.headline(finding)
    place = (repair and repair.replacement.place) or entry.step.place
    facts = details.of_finding(finding, outline)
    if locations.display(finding.steps, None):  # Step ids are not what the paper prints, so they come last.
        title = sentence(finding.cause)
        facts = [*(each for each in facts if each.label != "Cause"), Detail("Breaks", (references(finding.steps),))]
    else:
        group = entry.step.group
        title = say(prose(group), ": " * bool(group), first.text if group else first.text.title(), tuple(rest))
    return FindingCard(
        number,
        title,
        place,
        locations.find([entry.step.id], place),
        paragraphs(outline.audit.derivation.commentary.get(finding.steps[0], "")),
        _comparison(repair, outline) if repair else ((f"Step {entry.step.id}", _rows(entry)),),
        facts,
    )
