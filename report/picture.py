"""Lays out the picture of how steps lead to results: a row for each equation, and rails between rows."""

from __future__ import annotations

from dataclasses import dataclass

from ..symbolic.model.audit import CheckedStep
from ..symbolic.model.verdict import Status
from .outline import Outline
from .phrases import plain, prose

ROW, CHIP_HEIGHT, GAP, LANE = 32, 22, 10, 16
_CHARACTER = 6.9
_PER_LINE, _MOST_LINES, _MOST_LANES = 5, 36, 8
_CONCERN = (Status.REFUTED, Status.CONDITIONAL, Status.UNDECIDED, Status.PROVED, Status.GIVEN)
_LONGEST_LABEL, _LONGEST_ID, _LONGEST_RESULT = 24, 7, 26


@dataclass(frozen=True)
class Chip:
    x: int
    y: int
    width: int
    label: str
    entry: CheckedStep


@dataclass(frozen=True)
class Rail:
    """Runs right from each start to `x`, down, and back to the tip of its arrow."""

    x: int
    starts: list[tuple[int, int]]
    tip: tuple[int, int]
    status: Status

    @property
    def lines(self) -> list[tuple[int, int, int, int]]:
        """Each as left, top, width and height."""
        top = self.starts[0][1]
        return [*((x, y, self.x - x, 0) for x, y in (*self.starts, self.tip)), (self.x, top, 0, self.tip[1] - top)]


@dataclass(frozen=True)
class Picture:
    """`y` grows downwards, and names the middle of a row."""

    width: int
    height: int
    labels: list[tuple[int, str]]
    chips: list[Chip]
    rails: list[Rail]
    omitted: int

    @property
    def caption(self) -> str:
        rails = " An arrow gathers the rows marked with its dots, and points to what rests on them." * bool(self.rails)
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
    result_width = _chip_width(
        max((_shortened(entry.step.id, _LONGEST_RESULT) for entry in outline.results), key=len, default="")
    )
    chips: list[list[Chip]] = []
    for line, (_, entries) in enumerate(rows):
        y = ROW * line + ROW // 2
        if entries[0].step.id in results:
            chips.append([Chip(left, y, result_width, _shortened(entries[0].step.id, _LONGEST_RESULT), entries[0])])
        else:
            spaced = ((left + (step_width + GAP) * at, entry) for at, entry in enumerate(entries))
            chips.append([Chip(x, y, step_width, _short_id(entry.step.id), entry) for x, entry in spaced])
    right = max(map(_end, chips)) + GAP
    rails = _rails(chips, right, results)
    width = max([right, *(rail.x + GAP for rail in rails)])
    labels = [(row[0].y, label) for (label, _), row in zip(rows, chips, strict=True) if label]
    shown = [chip for row in chips for chip in row]
    return Picture(width, ROW * len(rows), labels, shown, rails, len(outline.main) - len(shown))


def _chip_width(label: str) -> int:
    return round(_CHARACTER * len(label)) + 30


def _short_id(step_id: str) -> str:
    step_id = step_id.rpartition(":")[2]  # without the file's name
    if len(step_id) > _LONGEST_ID and "." in step_id:
        step_id = step_id[step_id.rindex(".") :]  # the row's label has the rest
    return _shortened(step_id, _LONGEST_ID)


def _shortened(text: str, length: int) -> str:
    """Ids and labels differ most at their ends."""
    return text if len(text) <= length else "…" + text[1 - length :]


def _end(row: list[Chip]) -> int:
    return row[-1].x + row[-1].width


def _rows(outline: Outline) -> list[tuple[str, list[CheckedStep]]]:
    """One page of rows at most, keeping those that matter most."""
    rows = []
    for heading, entries in outline.groups():
        label = _shortened(plain(prose(heading)), _LONGEST_LABEL)
        rows += [(label, entries[start : start + _PER_LINE]) for start in range(0, len(entries), _PER_LINE)]
    rows += [("Results", [entry]) for entry in outline.results]
    by_weight = sorted(range(len(rows)), key=lambda at: min(_CONCERN.index(e.verdict.status) for e in rows[at][1]))
    kept = [rows[at] for at in sorted(by_weight[:_MOST_LINES])]
    return [("" if at and kept[at - 1][0] == label else label, entries) for at, (label, entries) in enumerate(kept)]


def _rails(chips: list[list[Chip]], right: int, results: set[str]) -> list[Rail]:
    """A rail into each result or, where there are none, into each row that uses an earlier one."""
    row_of = {chip.entry.step.id: at for at, row in enumerate(chips) for chip in row}
    rails: list[Rail] = []
    busy_until: list[int] = []
    for target, row in enumerate(chips):
        entries = [chip.entry for chip in row if not results or chip.entry.step.id in results]
        used = {name for e in entries for name in (*e.step.rests_on, *(fact.step for fact in e.verdict.premises))}
        sources = sorted({row_of[name] for name in used if row_of.get(name, target) < target})
        lane = next((at for at, end in enumerate(busy_until) if sources and end < sources[0]), len(busy_until))
        if sources and lane < _MOST_LANES:
            busy_until[lane : lane + 1] = [target]
            # What leaves a row runs just below what enters it.
            entered = {rail.tip[1] for rail in rails}
            starts = [(_end(chips[at]), chips[at][0].y + 7 * (chips[at][0].y in entered)) for at in sources]
            status = min((entry.verdict.status for entry in entries), key=_CONCERN.index)
            rails.append(Rail(right + LANE * (lane + 1), starts, (_end(row), row[0].y), status))
    return rails
