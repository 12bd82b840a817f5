"""Lays out the picture of how steps lead to results: a row for each equation, and rails between rows."""

from __future__ import annotations

from dataclasses import dataclass

from ..symbolic.audit import CheckedStep
from ..symbolic.verdict import Status
from .outline import Outline
from .phrases import plain, prose

ROW, CHIP_HEIGHT, GAP, LANE = 32, 22, 10, 16
_CHARACTER = 6.6
_PER_LINE, _MOST_LINES, _MOST_LANES = 5, 36, 8
_LONGEST_LABEL, _LONGEST_ID = 14, 10


@dataclass(frozen=True)
class Chip:
    x: int
    y: int
    width: int
    label: str
    entry: CheckedStep


@dataclass(frozen=True)
class Wire:
    """A horizontal or vertical line, whose first point is the upper or left one."""

    x1: int
    y1: int
    x2: int
    y2: int


@dataclass(frozen=True)
class Picture:
    """`y` grows downwards, and names the middle of a row."""

    width: int
    height: int
    labels: list[tuple[int, str]]
    chips: list[Chip]
    wires: list[Wire]
    dots: list[tuple[int, int]]
    arrows: list[tuple[int, int]]
    """The tips of arrows that point left."""
    omitted: int

    @property
    def caption(self) -> str:
        rails = " A rail gathers the rows marked with a dot, and leads to what rests on them." * bool(self.dots)
        omitted = f" For lack of room, {self.omitted:,} steps of less concern are left out." * bool(self.omitted)
        return f"Each row is an equation, read from left to right.{rails}{omitted}"


def draw(outline: Outline) -> Picture | None:
    rows = _rows(outline)
    if not rows:
        return None
    left = round(_CHARACTER * max(len(label) for label, _ in rows)) + 2 * GAP
    results = {entry.step.id for entry in outline.results}
    step_ids = [entry.step.id for _, entries in rows for entry in entries if entry.step.id not in results]
    step_width = _chip_width(max((_short_id(step_id) for step_id in step_ids), key=len, default=""))
    result_width = _chip_width(max((entry.step.id[:30] for entry in outline.results), key=len, default=""))
    chips: list[list[Chip]] = []
    for line, (_, entries) in enumerate(rows):
        y = ROW * line + ROW // 2
        if entries[0].step.id in results:
            chips.append([Chip(left, y, result_width, entries[0].step.id[:30], entries[0])])
        else:
            spaced = ((left + (step_width + GAP) * at, entry) for at, entry in enumerate(entries))
            chips.append([Chip(x, y, step_width, _short_id(entry.step.id), entry) for x, entry in spaced])
    right = max(map(_end, chips)) + GAP
    wires, dots, arrows = _rails(chips, right, results)
    wires += [Wire(row[0].x, row[0].y, row[-1].x, row[0].y) for row in chips if len(row) > 1]
    width = max([right, *(wire.x2 + GAP for wire in wires)])
    labels = [(row[0].y, label) for (label, _), row in zip(rows, chips, strict=True) if label]
    shown = [chip for row in chips for chip in row]
    return Picture(width, ROW * len(rows), labels, shown, wires, dots, arrows, len(outline.main) - len(shown))


def _chip_width(label: str) -> int:
    return round(_CHARACTER * len(label)) + 30


def _short_id(step_id: str) -> str:
    return step_id if len(step_id) <= _LONGEST_ID else "…" + step_id[1 - _LONGEST_ID :]


def _end(row: list[Chip]) -> int:
    return row[-1].x + row[-1].width


def _rows(outline: Outline) -> list[tuple[str, list[CheckedStep]]]:
    """One page of rows at most, keeping those that matter most."""
    rows = []
    for heading, entries in outline.groups():
        label = plain(prose(heading))
        label = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
        rows += [(label, entries[start : start + _PER_LINE]) for start in range(0, len(entries), _PER_LINE)]
    rows += [("Results", [entry]) for entry in outline.results]
    ranks = {Status.REFUTED: 0, Status.CONDITIONAL: 1, Status.PROVED: 2, Status.UNDECIDED: 2, Status.GIVEN: 3}
    by_weight = sorted(range(len(rows)), key=lambda at: min(ranks[entry.verdict.status] for entry in rows[at][1]))
    kept = [rows[at] for at in sorted(by_weight[:_MOST_LINES])]
    return [("" if at and kept[at - 1][0] == label else label, entries) for at, (label, entries) in enumerate(kept)]


def _rails(
    chips: list[list[Chip]], right: int, results: set[str]
) -> tuple[list[Wire], list[tuple[int, int]], list[tuple[int, int]]]:
    """A rail into each result or, where there are none, into each row that uses an earlier one."""
    row_of = {chip.entry.step.id: at for at, row in enumerate(chips) for chip in row}
    wires, dots, arrows = [], [], []
    busy_until: list[int] = []
    for target, row in enumerate(chips):
        entries = [chip.entry for chip in row if not results or chip.entry.step.id in results]
        used = {name for e in entries for name in (*e.step.rests_on, *(fact.step for fact in e.verdict.premises))}
        sources = sorted({row_of[name] for name in used if row_of.get(name, target) < target})
        if not sources:
            continue
        lane = next((at for at, end in enumerate(busy_until) if end < sources[0]), len(busy_until))
        if lane == _MOST_LANES:
            continue
        busy_until[lane : lane + 1] = [target]
        x, y = right + LANE * (lane + 1), row[0].y
        wires += [Wire(_end(chips[source]), chips[source][0].y, x, chips[source][0].y) for source in sources]
        wires += [Wire(x, chips[sources[0]][0].y, x, y), Wire(_end(row), y, x, y)]
        dots += [(x, chips[source][0].y) for source in sources]
        arrows.append((_end(row), y))
    return wires, dots, arrows
