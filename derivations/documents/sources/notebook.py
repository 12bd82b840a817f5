"""The Markdown cells of a Jupyter notebook as one text, whose places point into the JSON."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import Iterator
from typing import Any

from ....symbolic.model.derivation import Place, Replacement
from . import limits
from .limits import Refusal
from .text import TextSource

_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?')
_PIECE = re.compile(r'\\r\\n|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.|[^\\"]+')
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class NotebookSource(TextSource):
    def __init__(self, name: str, text: str) -> None:
        self._file = TextSource(name, text)
        self._from, self._to = array("q"), array("q")  # where each character stands in the file
        self.cells: list[tuple[int, int]] = []
        pieces: list[str] = []
        for strings in _markdown_cells(text):
            start = len(self._from)
            for offset in strings:
                pieces.extend(self._unescape(offset))
            self.cells.append((start, len(self._from)))
            pieces.append("\n")
            after = self._to[-1] if self._to else 0
            self._from.append(after)
            self._to.append(after)
        super().__init__(name, "".join(pieces))

    def _unescape(self, quote: int) -> Iterator[str]:
        position = quote + 1
        while piece := _PIECE.match(self._file.text, position):
            start, position = piece.span()
            if len(self._from) + position - start > limits.FILE_BYTES:
                raise Refusal(f"the Markdown cells exceed the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")
            if piece[0].startswith("\\"):
                self._from.append(start)
                self._to.append(position)
                yield _NOT_TEXT.sub("\ufffd", json.loads(f'"{piece[0]}"')[-1].replace("\r", "\n"))
            else:
                self._from.extend(range(start, position))
                self._to.extend(range(start + 1, position + 1))
                yield piece[0]

    def _in_file(self, start: int, end: int) -> tuple[int, int]:
        first = self._from[min(start, len(self._from) - 1)]
        return first, self._to[min(end, len(self._to)) - 1] if end > start else first

    def place(self, start: int, end: int) -> Place:
        return self._file.place(*self._in_file(start, end))

    def replacement(self, start: int, end: int, new: str) -> Replacement:
        return self._file.replacement(*self._in_file(start, end), json.dumps(new, ensure_ascii=False)[1:-1])


def _markdown_cells(text: str) -> Iterator[list[int]]:
    """For each Markdown cell, the offsets of the strings that make up its source."""
    try:
        notebook = json.loads(text)
        # The same tree with each string's offset in its stead, as `json` keeps no positions.
        offsets = json.loads(_STRING.sub(lambda string: string[0] if string[2] else str(string.start()), text))
    except json.JSONDecodeError as error:
        raise Refusal(f"the notebook is not valid JSON (line {error.lineno}, column {error.colno})") from None
    except (RecursionError, ValueError):
        raise Refusal("the notebook's JSON is nested too deeply or holds too long a number") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Refusal("this is not a Jupyter notebook of format 4: it has no list of cells")
    for number, (cell, located) in enumerate(zip(notebook["cells"], offsets["cells"], strict=True), 1):
        if isinstance(cell, dict) and cell.get("cell_type") == "markdown":
            if not all(isinstance(line, str) for line in _listed(cell.get("source"))):
                raise Refusal(f"the source of cell {number} is not text")
            yield _listed(located["source"])


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
