"""Whether a space, a colon, a word or a point in a row ends a clause there. `layout` asks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import vocabulary as words
from .grouping import argument_end, marks_of
from .lexemes import Category, Lead, Lexeme
from .rows import PUNCTUATION, TAB, content_of

if TYPE_CHECKING:
    from .layout import Clause

_DERIVATIVES = frozenset({"d", "\\partial"})


def later_signs(row: list[Lexeme], depths: list[int], position: int) -> list[str]:
    later = zip(row[position + 1 :], depths[position + 1 :], strict=True)
    return [lexeme.mark for lexeme, level in later if lexeme.mark in words.RELATIONS and not level]


def stands_apart(side: list[Lexeme], row: list[Lexeme], depths: list[int], position: int) -> bool:
    """Whether a label, a quantified name or a system stands before a relation, and is no part of its left side."""
    rest = content_of(row[position + 1 :])
    if not (side and rest and content_of(row[:position])) or awaits_more(side, rest[0]):
        return False
    goes_on = rest[0].mark in words.OPERATORS | words.RELATIONS or not _DERIVATIVES.isdisjoint(marks_of(side)[:3])
    return not goes_on and bool(later_signs(row, depths, position))


def starts_an_enumeration(side: list[Lexeme], row: list[Lexeme], position: int) -> bool:
    """As the t of `y = x \\ t = 1, …, n` does, with too little space before it for a gap."""
    if not (row[position].spaced and row[position].text.isalpha()) or awaits_more(side, row[position]):
        return False
    marks = marks_of(content_of(row[position + 1 :]))
    return marks[:1] == ["="] and marks[2:3] == [","] and "\\dots" in marks[3:8]


def ends_a_clause(clause: Clause, row: list[Lexeme], depths: list[int], position: int) -> bool:
    """Whether a colon parts two statements. In a : b it is an operation."""
    rest, signs = content_of(row[position + 1 :]), later_signs(row, depths, position)
    if not clause.sides[-1]:
        return False
    if clause.opaque or not rest or rest[0].category is Category.TEXT:
        return True
    if Lead.UNIVERSAL in clause.lead:
        return bool(signs) or clause.signs[-1].text != "\\in"  # not the range of k ∈ 1 : n
    is_set_off = rest[0].apart or row[position].apart or row[position + 1].text == TAB
    return is_set_off or (bool(signs) and (signs[0] == "\\in" or clause.signs[-1].text not in words.COMPARISONS))


def is_an_operator(side: list[Lexeme], colon: Lexeme, rest: list[Lexeme]) -> bool:
    """Whether a colon before the first sign makes a ratio or contracts two tensors, and so ends no heading."""
    marks, content = marks_of(side), content_of(rest)
    if not (side and content) or not {"\\to", "\\mapsto"}.isdisjoint(marks_of(content)):
        return False
    if len(marks) == 1 and marks[0].isalnum() and not marks[0].isupper():
        leans_on_colon = side[0].end == colon.start < content[0].start - 1
        return not (leans_on_colon or content[0].spaced)
    is_tensor = not words.INTEGRALS.keys().isdisjoint(marks) or marks[0] == content[0].mark == "\\mathbf"
    return is_tensor and not content[0].spaced


def is_heading(clause: Clause, rest: list[Lexeme]) -> bool:
    """A word, such as "minimize", that is set apart from the formula after it."""
    if clause.signs or len(clause.sides[0]) != 1 or not rest or rest[0].mark in words.RELATIONS | words.OPERATORS:
        return False
    word = clause.sides[0][0]
    known = word.applies or word.text in words.EXTREMA or word.text in words.FUNCTIONS
    return word.category is Category.NAME and len(word.text) > 3 and not known


def awaits_more(side: list[Lexeme], following: Lexeme) -> bool:
    """Whether a side ends in an operator, with or without limits, or goes on with a differential."""
    marks, position, last = marks_of(side), 0, side[0]
    while position < len(side):
        last = last if marks[position] in ("^", "_") else side[position]
        position = argument_end(marks, position + (marks[position] in ("^", "_")))
    differential = following.text == "d" and not words.INTEGRALS.keys().isdisjoint(marks)
    return differential or last.applies or last.mark in words.OPERATORS | words.BIG_OPERATORS


def is_remark(row: list[Lexeme], position: int) -> bool:
    """Whether a single upright word is prose rather than a name."""
    lexeme = row[position]
    if Lead.JOINING in lexeme.lead:
        return True
    before = content_of(row[:position])
    set_apart = position > 0 and row[position - 1].category is Category.GAP and bool(before)
    set_apart |= bool(before) and lexeme.text.removesuffix(".") in words.ABBREVIATIONS
    rest = content_of(row[position + 1 :])
    alone = all(later.text in PUNCTUATION for later in rest) or "." in lexeme.text
    # Such as "in" or "et". A unit or an operator is not set off like that.
    between = lexeme.apart and len(lexeme.text) > 1 and not lexeme.applies and lexeme.text not in words.FUNCTIONS
    between = between and bool(rest) and rest[0].spaced and rest[0].mark not in words.OPERATORS | words.RELATIONS
    between = between and (lexeme.text in ("in", "on") or not words.RELATIONS.isdisjoint(marks_of(rest)))
    return set_apart and (alone or between) and before[-1].mark not in words.OPERATORS | words.RELATIONS


def is_decimal_point(row: list[Lexeme], position: int) -> bool:
    following = row[position + 1] if position + 1 < len(row) else None
    return row[position].text == "." and following is not None and following.text.isdigit() and not following.blank
