"""A document's displays by section, with a verdict on each sign and the evidence behind it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..symbolic.model.audit import CheckedStep
from ..symbolic.model.display import Cell, Display, Heading
from ..symbolic.model.verdict import Status
from ..symbolic.terms.printing import to_tex
from ..symbolic.terms.term import Term, plain
from . import details
from .details import Detail
from .locations import Locations
from .outline import Outline
from .phrases import Phrase, math, prose

_SHORT_TEX = 40
_SIGNS = {r"\coloneq": ":=", r"\eqqcolon": "=:"}


@dataclass(frozen=True)
class Row:
    """A sign with its right side; or a left side that is too long to share a row with them."""

    formulas: tuple[tuple[bool, str], ...]
    """Each is TeX if it was read, and source text if not."""
    number: str
    continues: bool = False
    entry: CheckedStep | None = None
    suspected: bool = False
    details: list[Detail] = field(default_factory=list)

    @property
    def flagged(self) -> bool:
        failing = self.entry is not None and self.entry.verdict.status in (Status.REFUTED, Status.CONDITIONAL)
        return failing or self.suspected


@dataclass
class Part:
    """The displays under one heading."""

    title: Phrase
    depth: int
    flagged: bool = False
    """Whether it, or a section within it, has a flagged row."""
    displays: list[tuple[Display, list[Row]]] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for _, rows in self.displays for row in rows]

    def tally(self) -> list[tuple[Status, int]]:
        counts = Counter(row.entry.verdict.status for row in self.rows if row.entry)
        return [(status, counts[status]) for status in Status if counts[status]]


def parts(outline: Outline, locations: Locations) -> list[Part]:
    """A section without a display is left out, unless it has a subsection with one."""
    found: dict[Heading | None, Part] = {}
    suspected = {id(locations.display((), each.place)) for each in outline.audit.suspects if not each.steps}
    for display in outline.audit.derivation.displays:
        rows = [row for chain in display.chains for row in _rows(chain, outline)]
        if rows and id(display) in suspected:
            rows[0] = replace(rows[0], suspected=True)
        for depth, heading in enumerate(display.headings or (None,)):
            part = found.setdefault(heading, Part(prose(heading.title) if heading else (), depth))
            part.flagged |= any(row.flagged for row in rows)
        part.displays.append((display, rows))
    return list(found.values())


def _formulas(cell: Cell) -> tuple[tuple[bool, str], ...]:
    sign = _SIGNS.get(cell.sign, cell.sign)
    if isinstance(cell.content, Term):
        return ((True, f"{{}} {sign} {to_tex(cell.content)}" if sign else to_tex(cell.content)),)
    return (*[(True, f"{{}} {sign} {{}}")] * bool(sign), *[(False, cell.content)] * bool(cell.content))


def _rows(chain: tuple[Cell, ...], outline: Outline) -> list[Row]:
    left = _formulas(chain[0])
    joins = len(chain) > 1 and not chain[0].number and sum(len(text) for _, text in left) <= _SHORT_TEX
    rows = [] if joins else [Row(left, chain[0].number)]
    for before, cell in pairwise(chain):
        formulas = _formulas(cell) if rows else (*left, *_formulas(cell))
        entry = outline.by_id.get(cell.step)
        facts = [*_claim(entry, before, cell), *details.with_causes(entry, outline)] if entry else []
        rows.append(Row(formulas, cell.number, bool(rows), entry, bool(outline.suspects_of(cell.step)), facts))
    return rows


def _claim(entry: CheckedStep, before: Cell, after: Cell) -> list[Detail]:
    """What was checked, where that is not simply the two sides of the sign."""
    claim, sides = entry.step.claim, (before.content, after.content)
    if claim is None or entry.step.given:
        return []
    written = [to_tex(plain(side)) if isinstance(side, Term) else side for side in sides]
    return [] if written == [to_tex(plain(side)) for side in claim.args[:2]] else [Detail("Checked as", (math(claim),))]
