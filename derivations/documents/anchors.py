"""Stand-ins for line numbers, places and the names of displays.

These change when text is added further up. A section is read with the stand-ins, which are replaced
afterwards, so its reading still holds after such an edit.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...symbolic.model.derivation import Place, Replacement
from .sources.blocks import Formula

_MARK = re.compile(r"\0(line|name) (\d+) (\d+)\0")  # No document's text holds a NUL.


@dataclass(frozen=True)
class Anchor:
    """The source of one formula, as the reading of its section sees it."""

    name: str
    section: int
    position: int
    """Among the formulas of the section."""
    origin: int

    @property
    def text(self) -> str:
        raise TypeError("a section is read from its tokens alone")

    def line(self, offset: int) -> str:
        """That of the formula's start."""
        return f"\0line {self.section} {self.position}\0"

    def place(self, start: int, end: int) -> Place:
        """Only `located` makes sense of it."""
        return Place(self.name, self.position, start - self.origin, end - start)

    def replacement(self, start: int, end: int, new: str) -> Replacement:
        raise TypeError("a section is read from its tokens alone")


def name_of_display(section: int, position: int) -> str:
    """`position` is among the pieces of the section."""
    return f"\0name {section} {position}\0"


def filled(line: Callable[[int, int], str], name: Callable[[int, int], str], text: str) -> str:
    if "\0" not in text:
        return text
    return _MARK.sub(lambda mark: (line if mark[1] == "line" else name)(int(mark[2]), int(mark[3])), text)


def located(place: Place, formulas: Sequence[Formula]) -> Place:
    formula = formulas[place.line]
    start = formula.start + place.column
    return formula.source.place(start, start + place.length)
