"""The Markdown cells of a Jupyter notebook as one text, whose places point into the JSON."""

from __future__ import annotations

import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ....symbolic.model.derivation import Place, Replacement
from . import limits
from .limits import Refusal
from .text import TextSource

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?(\s*+:\s*+)?')
_TO_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+([\[\]{}])')
_NEEDED = ("cells", "source")
_DECODER = json.JSONDecoder()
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
    notebook = _outline(text)
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Refusal("this is not a Jupyter notebook of format 4: it has no list of cells")
    for number, cell in enumerate(notebook["cells"], 1):
        kind = cell.get("cell_type") if isinstance(cell, dict) else None
        if isinstance(kind, str) and text.startswith('"markdown"', int(kind)):
            if not all(isinstance(line, str) for line in _listed(cell.get("source"))):
                raise Refusal(f"the source of cell {number} is not text")
            yield [int(line) for line in _listed(cell["source"])]


def _outline(text: str) -> Any:
    """The JSON without outputs, and with each string's offset in its stead, as `json` keeps no positions."""
    pieces: list[str] = []
    position, length, origins = 0, 0, [(0, 0)]  # where each kept run starts, in the outline and in the text
    try:
        while string := _STRING.search(text, position):
            pieces.append(text[position : string.start()])
            content, position = _DECODER.raw_decode(text, string.start())[0], string.end()
            if string[1] and content not in _NEEDED and text.startswith(("[", "{"), position):
                written, position = '"":0', _container_end(text, position)
            else:
                written = string[0] if string[1] else f'"{string.start()}"'
            length += len(pieces[-1]) + len(written)
            pieces.append(written)
            origins.append((length, position))
        return json.loads("".join(pieces) + text[position:])
    except json.JSONDecodeError as error:
        inside, start = (0, 0) if error.doc is text else origins[bisect_right(origins, (error.pos, len(text))) - 1]
        located = json.JSONDecodeError(error.msg, text, start + error.pos - inside)
        raise Refusal(f"the notebook is not valid JSON (line {located.lineno}, column {located.colno})") from None
    except (RecursionError, ValueError):
        raise Refusal("the notebook's JSON is nested too deeply or holds too long a number") from None


def _container_end(text: str, position: int) -> int:
    depth = 0
    while bracket := _TO_BRACKET.match(text, position):
        depth, position = depth + (1 if bracket[1] in "[{" else -1), bracket.end()
        if depth == 0:
            return position
    raise json.JSONDecodeError("a bracket is never closed", text, len(text))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
