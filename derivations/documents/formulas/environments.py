"""Matrices and case distinctions."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.term import TRUE, ZERO, Op, Term, node
from . import conjugates, probability
from . import vocabulary as words
from .cursor import DOTS
from .lexemes import Category, Lead, Lexeme

if TYPE_CHECKING:
    from .parser import Parser

Cell = tuple[int, int]
_FENCED = {"vmatrix": "det", "Vmatrix": "norm", "vsmallmatrix": "det"}
_NO_ENTRY = words.RELATIONS | words.BIG_OPERATORS | {",", ";", ":", "\\mid", "\\cell", "\\\\"}
_BEFORE_A_NAME = words.OPERATORS | {"^", "_"}
_IN_WORDS = "cases that are told apart in words"


def environment(parser: Parser) -> Term:
    start = parser.position
    braced = parser.take("\\{")
    opener = parser.position
    name = parser.advance()[7:-1]
    rows = _cells(parser, opener, f"\\end{{{name}}}")
    if not rows:
        raise parser.error("this environment is empty", opener)
    if braced or name.endswith("cases"):
        parser.position += braced and parser.peek() == "\\}"
        return parser.make(start, Op.CASES, *(part for row in rows for part in _case(parser, row)))
    if not (name.endswith("matrix") or name == "array"):
        raise parser.error(f"the environment `{name}` is not understood", opener)
    # A column that is empty throughout only makes room.
    columns = sorted({column for row in rows for column, (first, end) in enumerate(row) if first < end})
    cells = [row[column] if column < len(row) else (0, 0) for row in rows for column in columns]
    entries = [parser.within(first, end) if first < end else ZERO for first, end in cells]
    conjugates.note_entries(parser, entries)
    if any(first == end for first, end in cells):
        parser.remarks.abstraction = "a matrix with blank entries"
    matrix = parser.make(start, Op.MATRIX, *entries, data=len(columns))
    return parser.make(start, Op.CALL, matrix, data=_FENCED[name]) if name in _FENCED else matrix


def spaced_row(parser: Parser) -> Term | None:
    """`[a \\quad b]`, where wide spaces part the entries."""
    start, opener = parser.position, parser.peek()
    level = parser.level(start + 1) if opener in ("[", "(") else []
    cuts = [position for position in level[1:] if parser.lexemes[position].apart]
    inside = {parser.texts[position] for position in level}
    if not cuts or not inside.isdisjoint(_NO_ENTRY) or any(parser.texts[cut - 1] in words.OPERATORS for cut in cuts):
        return None
    if any(parser.texts[cut] in words.OPERATORS - ({"-"} if opener == "[" else set()) for cut in cuts):
        return None
    end = parser.matching(start)
    if opener == "(" and len(cuts) == 1 and parser.texts[end + 1] not in ("^", "'"):
        return None  # it may be a product
    entries = [parser.within(*cell) for cell in pairwise([start + 1, *cuts, end])]
    parser.position = end
    parser.close(start, words.CLOSERS[opener])
    parser.remarks.vague[None] = "wide spaces in a bracket are read as parting the entries of a row"
    return parser.make(start, Op.MATRIX, *entries, data=len(entries))


def _cells(parser: Parser, opener: int, closer: str) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[]]
    first, depth = parser.position, 0
    while True:
        text = parser.peek()
        if not text:
            raise parser.malformed("this environment is never closed", opener)
        if depth == 0 and text in ("\\cell", "\\\\", closer):
            rows[-1].append(_trimmed(parser, first, parser.position))
            first = parser.position + 1
            rows += [[]] * (text == "\\\\")
        parser.advance()
        if depth == 0 and text == closer:
            return [row for row in rows if any(start < end for start, end in row)]
        depth += text.startswith("\\begin{") - text.startswith("\\end{") + (text == "{") - (text == "}")


def _trimmed(parser: Parser, first: int, end: int) -> Cell:
    while end > first and parser.texts[end - 1] in (",", ".", ";", ":", "\\cell"):
        end -= 1
    while first < end and parser.texts[first] in ("\\cell", ",", ":"):
        first += 1
    return first, end


def _case(parser: Parser, row: list[Cell]) -> tuple[Term, Term]:
    filled = [(first, end) for first, end in row if first < end]
    (start, stop), end = filled[0], filled[-1][1]
    leads = Lead.CASE | Lead.RANGE | Lead.OTHERWISE
    level = [position for position in parser.level(start) if position < stop]
    cuts = [p for p in level if parser.texts[p] == "," or parser.lexemes[p].lead & leads]
    cut = min([*cuts, *(p for p in level[1:] if len(filled) == 1 and _is_prose(parser, p)), stop])
    value, (first, end) = parser.within(*_trimmed(parser, start, cut)), _trimmed(parser, cut, end)
    if value == DOTS:
        return value, TRUE
    if first == end and probability.is_statement(value):
        parser.remarks.opaque = "a system of equations beside a sign"
    elif first == end and len(row) < 2:
        raise parser.error("this case has no condition", start)
    if first == end or (first + 1 == end and Lead.OTHERWISE in parser.lexemes[first].lead):
        return value, TRUE
    lexemes = [part for position in range(first, end) for part in _unquoted(parser.lexemes[position])]
    lexemes = [lexeme for lexeme in lexemes if lexeme.text != "\\cell"]
    if lexemes and (lexemes[0].lead & leads or lexemes[0].mark == "\\forall") and " " not in lexemes[0].text:
        del lexemes[0]
    unknown_word = bool(lexemes) and lexemes[0].category is Category.TEXT
    if not lexemes or unknown_word or any(" " in lexeme.text for lexeme in lexemes):
        parser.remarks.opaque = _IN_WORDS
        return value, TRUE
    nested = type(parser)(lexemes, parser.notation, parser.learned is parser.notation, parser.flipped)
    nested.remarks, nested.bound, nested.depth = parser.remarks, parser.bound, parser.depth
    return value, _condition(nested)


def _is_prose(parser: Parser, position: int) -> bool:
    return parser.lexemes[position].category is Category.TEXT and parser.texts[position - 1] not in _BEFORE_A_NAME


def _unquoted(lexeme: Lexeme) -> list[Lexeme]:
    """`\\text{if $x > 0$}` as the word and the formula."""
    if len(lexeme.inline) != 1 or not (quoted := re.fullmatch(r"(\w*) *\$[^$]*\$[.,]*", lexeme.text)):
        return [lexeme]
    word = Lexeme(quoted[1], lexeme.start, lexeme.start, lexeme.category, lead=lexeme.lead)
    return [word] * bool(quoted[1]) + [part for part in lexeme.inline[0] if part.text]


def _condition(parser: Parser) -> Term:
    parts: list[Term] = []
    for item in parser.listing(*_trimmed(parser, 0, len(parser.lexemes))):
        term, last = item.term, parts[-1] if parts else TRUE
        if probability.is_statement(term):
            parts.append(term)
        elif last.op is Op.EQ and term.op in (Op.NUMBER, Op.NEG) and parser.texts[item.first - 1] == ",":
            parts[-1] = node(Op.MEMBER, last.args[0], node(Op.FINITE, last.args[1], term))  # n = 0, 1
        elif "\\word" in parser.texts[item.first : item.end]:
            parser.remarks.opaque = _IN_WORDS
        else:
            parser.remarks.opaque = "cases with this kind of condition"
    joints = {lexeme.lead & (Lead.CONJUNCTION | Lead.ALTERNATIVE) for lexeme in parser.lexemes} - {Lead.NONE}
    if any(Lead.JOINING in lexeme.lead and not lexeme.joins for lexeme in parser.lexemes):
        parser.remarks.opaque = _IN_WORDS
    if len(parts) > 1 and Lead.ALTERNATIVE in joints and (len(joints) > 1 or "," in parser.texts):
        parser.remarks.opaque = "cases with this kind of condition"
    return parts[0] if len(parts) == 1 else node(Op.OR if Lead.ALTERNATIVE in joints else Op.AND, *parts)
