"""Lays out lines for a terminal. Text goes straight into segments, so Rich never reads it as markup."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from ..symbolic.model.derivation import Place, Replacement
from .details import Detail
from .phrases import Phrase, plain
from .safety import inert

Row: TypeAlias = Sequence[tuple[str, str]]
"""One line, as pairs of text and style."""

BLANK: Row = ()
_WIDEST, _NARROWEST = 120, 20
_TIE = "\N{NO-BREAK SPACE}"
_LONGEST_TIED = 60
_LABEL_WIDTH = len("counterexample  ")


@dataclass(frozen=True)
class Screen:
    """A Rich renderable made from a function of the width."""

    rows: Callable[[int], Iterable[Row]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for row in self.rows(min(options.max_width, _WIDEST)):
            for text, style in row:
                shown = inert(text).encode(options.encoding, "backslashreplace").decode(options.encoding)
                yield Segment(shown, Style.parse(style) if style else None)
            yield Segment.line()


def wrapped(text: str, width: int, lead: Row = (), style: str = "") -> Iterator[Row]:
    """The text after `lead`, with later lines indented to match."""
    indent = sum(cell_len(inert(part)) for part, _ in lead)
    lines = textwrap.wrap(inert(text), max(width - indent, _NARROWEST), break_long_words=False, break_on_hyphens=False)
    for position, line in enumerate(lines or [""]):
        yield [*(lead if position == 0 else [(" " * indent, "")]), (line.replace(_TIE, " "), style)]


def _tied(text: str) -> str:
    return text.replace(" ", _TIE) if len(text) < _LONGEST_TIED else text


def _with_ties(phrase: Phrase) -> str:
    """Short formulas and source text stay on one line."""
    return "".join(span.text if span.kind == "text" else _tied(plain((span,))) for span in phrase)


def labelled(details: Iterable[Detail], width: int, indent: int = 2) -> Iterator[Row]:
    for detail in details:
        values = [", ".join(_tied(plain(value)) for value in detail.values) + "."] if detail.values else []
        for position, line in enumerate([*values, *map(_with_ties, detail.lines)]):
            label = "" if position else detail.label.lower()
            yield from wrapped(line, width, [(" " * indent + label.ljust(_LABEL_WIDTH), "cyan")])


def _window(before: str, focus: str, after: str, room: int) -> tuple[str, str, str]:
    """As much of a line as fits around its focus."""
    before, focus, after = (inert(part) for part in (before.lstrip()[-_WIDEST:], focus, after.rstrip()[:_WIDEST]))
    room = max(room, _NARROWEST)
    if len(focus) > room // 2:
        focus, after = focus[: room // 2] + "…", ""
    spare = room - len(focus)
    left = min(len(before), max(spare // 2, spare - len(after)))
    right = spare - left
    return (
        before if len(before) <= left else "…" + before[len(before) - left + 1 :],
        focus,
        after if len(after) <= right else after[: right - 1] + "…",
    )


def _split(place: Place, length: int) -> tuple[str, str, str]:
    start = place.column - 1
    return place.excerpt[:start], place.excerpt[start : start + length], place.excerpt[start + length :]


def excerpt(place: Place | None, width: int, style: str) -> Iterator[Row]:
    """The source line with a caret under the place."""
    if place and place.excerpt.strip():
        gutter = f"{place.line:>5} | "
        before, focus, after = _window(*_split(place, place.length), width - len(gutter))
        yield [(gutter, "dim"), (before, ""), (focus, style), (after, "")]
        caret = " " * cell_len(before) + "^" * max(cell_len(focus), 1)
        yield [("| ".rjust(len(gutter)), "dim"), (caret, style)]


def patch(replacement: Replacement, width: int) -> Iterator[Row]:
    """The source line before and after an edit that stays within it."""
    place = replacement.place
    if place and place.excerpt.strip() and "\n" not in replacement.old + replacement.new:
        start, old, end = _split(place, len(replacement.old))
        if old == replacement.old:
            longer = max(old, replacement.new, key=len)
            before, focus, after = _window(start, longer, end, width - len(f"{place.line:>5} - "))
            for sign, text, style in (("-", old, "red"), ("+", replacement.new, "green")):
                shown = text if len(text) <= len(focus) else text[: len(focus) - 1] + "…"
                yield [
                    (f"{place.line:>5} ", "dim"),
                    (f"{sign} ", style),
                    (before, ""),
                    (shown, f"bold {style}"),
                    (after, ""),
                ]
