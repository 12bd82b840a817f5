"""Where something stands, as a reader of the printed paper would look for it, and the source lines around it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..symbolic.model.derivation import Place
from ..symbolic.model.display import Display
from .outline import Outline
from .phrases import Phrase, around, joined, prose

_LINES_AROUND = 3
_REACH = 160
_DISPLAYS_AFTER = 2
_HEADINGS = 3


class SourceLine(NamedTuple):
    number: int
    before: str
    focus: str = ""
    after: str = ""


class Location(NamedTuple):
    equation: str
    """`Eq. (3.2)`; where no number is printed, `After Eq. (3.1)` if that is near, or else nothing."""
    section: Phrase
    lines: tuple[SourceLine, ...]


class Locations:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        displays = outline.audit.derivation.displays
        self._by_step = {cell.step: each for each in displays for chain in each.chains for cell in chain if cell.step}
        self._after: dict[Place, str] = {}
        number, since = "", 0
        for before, each in zip((None, *displays), displays, strict=False):
            number = number if before and before.headings == each.headings else ""
            self._after[each.place] = number if since < _DISPLAYS_AFTER else ""
            numbers = [cell.number for chain in each.chains for cell in chain if cell.number]
            number, since = (numbers[-1], 0) if numbers else (number, since + 1)
        self._by_line: dict[tuple[str, int], list[Display]] = {}
        for each in displays:
            for line in each.lines:
                self._by_line.setdefault((line.file, line.line), []).append(each)

    def display(self, steps: Sequence[str], place: Place | None) -> Display | None:
        """The one that holds the first of the steps, or else the last that starts before the place."""
        if steps or place is None:
            return next((self._by_step[step] for step in steps if step in self._by_step), None)
        near = self._by_line.get((place.file, place.line), [])
        started = [each for each in near if (each.place.line, each.place.column) <= (place.line, place.column)]
        return started[-1] if started else None

    def find(self, steps: Sequence[str], place: Place | None) -> Location:
        display = self.display(steps, place)
        numbers = [self._outline.by_id[step].step.equation for step in steps]
        if display and not steps:
            numbers = [cell.number for chain in display.chains for cell in chain]
        shown = [f"({number})" for number in dict.fromkeys(numbers) if number]
        equation = f"Eqs. {shown[0]}–{shown[-1]}" if len(shown) > 1 else "".join(f"Eq. {each}" for each in shown)
        if not equation and display and self._after[display.place]:
            equation = f"After Eq. ({self._after[display.place]})"
        headings = display.headings[-_HEADINGS:] if display else ()
        section = joined((prose(each.title) for each in headings), " / ", " / ")
        return Location(equation, section, self._lines(place) if place and place.excerpt.strip() else ())

    def _lines(self, place: Place) -> tuple[SourceLine, ...]:
        near = self._by_line.get((place.file, place.line), [])
        lines = sorted({line.line: line.excerpt.rstrip() for each in near for line in each.lines}.items())
        before = [line for line in lines if line[0] < place.line][-_LINES_AROUND:]
        after = [line for line in lines if line[0] > place.line][:_LINES_AROUND]
        return (
            *(SourceLine(number, "…" * (len(text) > _REACH) + text[-_REACH:].lstrip()) for number, text in before),
            SourceLine(place.line, *around(place, _REACH)),
            *(SourceLine(number, text[:_REACH].lstrip() + "…" * (len(text) > _REACH)) for number, text in after),
        )
