"""Offsets into a text, as places in its file."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from ....symbolic.model.derivation import Place, Replacement


class TextSource:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self._lines: dict[int, str] = {}
        """Those that a place lies in. All places in a line share one copy of it."""

    @cached_property
    def _starts(self) -> Sequence[int]:
        return array("q", chain([0], (end.end() for end in re.finditer("\n", self.text))))

    def _line_at(self, row: int) -> str:
        if row not in self._lines:
            end = self._starts[row + 1] - 1 if row + 1 < len(self._starts) else len(self.text)
            self._lines[row] = self.text[self._starts[row] : end]
        return self._lines[row]

    def line_start(self, offset: int) -> int:
        return self._starts[bisect_right(self._starts, offset) - 1]

    def line(self, offset: int) -> str:
        return str(self.place(offset, offset + 1).line)

    def place(self, start: int, end: int) -> Place:
        row = bisect_right(self._starts, start) - 1
        line, column = self._line_at(row), start - self._starts[row]
        return Place(self.name, row + 1, column + 1, max(1, min(end - start, len(line) - column)), line)

    def replacement(self, start: int, end: int, new: str) -> Replacement:
        return Replacement(self.text[start:end], new, self.place(start, end))
