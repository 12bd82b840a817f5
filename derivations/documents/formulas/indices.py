"""Tells the running indices in a script from its labels."""

from __future__ import annotations

from itertools import pairwise
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Term, symbol
from . import vocabulary as words
from .cursor import tex_of
from .grouping import argument_end

if TYPE_CHECKING:
    from .parser import Parser

_SIMPLE_MARKS = words.GREEK | {"\\bullet", "\\cdot", "*", ".", "\\infty", "\\star"}


def read_indices(parser: Parser, stem: str, end: int) -> tuple[str, list[Term]]:
    """The label of a script, with `#` for each running index, and those indices."""
    ranges = _split(parser, stem, end)
    labels, indices = [], []
    items = [_classify(parser, first, last) for first, last in ranges]
    legible = all(item or last - first <= 2 for item, (first, last) in zip(items, ranges, strict=True))
    for position, (item, (first, last)) in enumerate(zip(items, ranges, strict=True)):
        if item and legible:
            parser.learned.slot_items[stem, len(ranges), position].add(item)
        if item in parser.bound and item.isalpha() and legible:
            parser.learned.slot_items[stem, len(ranges), position].add("…")
        if item and (
            parser.notation.is_index(item)
            or (item in parser.bound and item.isalpha())
            or parser.notation.is_live(stem, len(ranges), position)
        ):
            labels.append("#")
            outside, parser.in_index = parser.in_index, True
            try:
                indices.append(parser.within(first, last))
            finally:
                parser.in_index = outside
        else:
            text, running = with_running(parser, first, last)
            labels.append(text.removeprefix("+" * (last - first > 1)))
            indices += running
    joined = all(len(label) == 1 and label != "#" for label in labels) and "," not in parser.texts[ranges[0][0] : end]
    return ("" if joined else ",").join(labels), indices


def with_running(parser: Parser, first: int, end: int) -> tuple[str, list[Term]]:
    """A label such as `1:t` or `-i`, with `#` for each letter in it that a sum around it runs over."""
    texts = parser.texts[first:end]
    running = [text for text in texts if text in parser.bound and not (len(texts) > 1 and "".join(texts).isalpha())]
    if running:
        parser.remarks.vague[None] = f"it is not known how the label ${tex_of(parser.lexemes[first:end])}$ is meant"
    holes = [lexeme.respelled("§") if lexeme.mark in running else lexeme for lexeme in parser.lexemes[first:end]]
    return tex_of(holes).replace("§", "#"), [*map(symbol, running)]


def _split(parser: Parser, stem: str, end: int) -> list[tuple[int, int]]:
    first = parser.position
    level = [position for position in parser.level(first) if position < end]
    commas = [position for position in level if parser.texts[position] == ","]
    if commas:
        return list(zip([first, *(comma + 1 for comma in commas)], [*commas, end], strict=True))
    if len(starts := _names_in_a_row(parser, first, end)) > 1:
        return list(pairwise([*starts, end]))
    texts = parser.texts[first:end]
    simple = all((len(text) == 1 and text.isalnum()) or text in _SIMPLE_MARKS for text in texts)
    word = "".join(texts)
    if not simple or (
        word.isdigit()
        and not parser.notation.is_live(stem, len(texts), 0)
        and not parser.notation.is_live(stem, len(texts), 1)
    ):
        return [(first, end)]
    if len(word) > 2 and word.isalpha() and not (all(map(parser.notation.is_index, word)) or word in ascii_lowercase):
        return [(first, end)]
    if word in ("2i", "2j", "2k", "2n") and parser.notation.is_live(stem, 1, 0):
        return [(first, end)]
    return [(position, position + 1) for position in range(first, end)]


def _names_in_a_row(parser: Parser, position: int, end: int) -> list[int]:
    """Where each starts, in a script such as i₁i₂ or jj′. Such indices are not multiplied."""
    starts, texts = [], parser.texts
    marked = not {"_", "'"}.isdisjoint(texts[position:end])
    while marked and position < end:
        if not (texts[position].isalpha() or words.is_letter_command(texts[position])):
            return []
        starts.append(position)
        position += 1
        while position < end and texts[position] in ("_", "'"):
            position = position + 1 if texts[position] == "'" else argument_end(texts, position + 1)
    return starts if position == end else []


def _classify(parser: Parser, first: int, last: int) -> str:
    """A letter, digits, "…" for a compound index, or "" for what can only be a label."""
    texts = parser.texts[first:last]
    word = "".join(texts)
    if word.isdigit() or (len(texts) == 1 and (word.isalpha() or words.is_letter_command(word))):
        return word
    letters = [text for text in texts if text.isalpha() or words.is_letter_command(text)]
    arithmetic = all(text.isalnum() or words.is_letter_command(text) or text in "+-_^{}()'" for text in texts)
    if not arithmetic or not letters or texts[0] in "+-" or texts[-1] in "+-" or word.isalpha():
        return ""
    return "…" if any(text in "+-" for text in texts) or any(map(parser.notation.is_index, letters)) else letters[0]
