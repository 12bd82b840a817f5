"""Offsets into a text, as places in its file."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from ....symbolic.model.derivation import Place, Replacement


class TextSource:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]

    def line_start(self, offset: int) -> int:
        return self._starts[bisect_right(self._starts, offset) - 1]

    def line(self, offset: int) -> str:
        return str(self.place(offset, offset + 1).line)

    def place(self, start: int, end: int) -> Place:
        row = bisect_right(self._starts, start) - 1
        line, column = self._lines[row], start - self._starts[row]
        return Place(self.name, row + 1, column + 1, max(1, min(end - start, len(line) - column)), line)

    def replacement(self, start: int, end: int, new: str) -> Replacement:
        return Replacement(self.text[start:end], new, self.place(start, end))
