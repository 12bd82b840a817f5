"""The rows and columns of a display, with the labels and numbers that belong to each row."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from ..sources.blocks import Token
from ..sources.vocabulary import commands
from . import vocabulary as words
from .grouping import argument_end, marks_of
from .lexemes import Category, Lead, Lexeme, depth_change

PUNCTUATION = (",", ".", ";")
_IN_WORDS = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{4}")
LABEL = re.compile(r"[(\[]([A-Z]?[\d.]*\d[a-z']?|[A-Za-z]|[ivx]+|[IVX]+|(\*|\\star|\\dagger)+)[)\]][.,;]?")
_BULLETS = commands("triangleright blacktriangleright")
_END_MARKS = commands("Box diamond Diamond lozenge triangleleft blacktriangleleft")
_CHAINING = {*words.COMPARISONS, *words.APPROXIMATE}  # an arrow in the margin starts a remark
TAB, _COLUMN = "&", "&&"


@dataclass
class Row:
    lexemes: list[Lexeme] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    tag: str | None = None
    """None leaves the numbering to LaTeX; "" suppresses it."""
    reason: tuple[Token, ...] = ()
    """A tag that is words."""
    outer: bool = True
    """It ends a row of the outer environment, which is what LaTeX numbers."""


def rows_of(lexemes: list[Lexeme], environment: str) -> list[Row]:
    lexemes = _with_reasons(_as_rows(lexemes))
    three_columns = "eqnarray" in environment or any(
        lexeme.text.endswith(("eqnarray}", "{array}")) for lexeme in lexemes[:2]
    )
    return _rows(lexemes, paired_columns=not three_columns)


def _as_rows(lexemes: list[Lexeme]) -> list[Lexeme]:
    """A brace before a system of equations, with nothing beside them, only gathers rows."""
    places = [n for n, lexeme in enumerate(lexemes) if lexeme.mark and lexeme.text not in PUNCTUATION]
    places = places[bool(places) and lexemes[places[0]].text == "\\{" :]
    marks = [lexemes[n].text for n in places]
    if marks[:1] not in (["\\begin{cases}"], ["\\begin{dcases}"], ["\\begin{array}"]):
        return lexemes
    closer = marks[0].replace("begin", "end")
    if TAB in marks or marks[-1] != closer or marks.count(closer) > 1 or words.RELATIONS.isdisjoint(marks):
        return lexemes
    first, last = places[0], places[-1]
    if any(lexeme.category in (Category.NAME, Category.TEXT) for lexeme in lexemes[:first] + lexemes[last:]):
        return lexemes
    opener, end = lexemes[first].respelled("\\begin{aligned}"), lexemes[last].respelled("\\end{aligned}")
    notes = [lexeme for lexeme in lexemes[:first] if not lexeme.mark]
    return [*notes, opener, *lexemes[first + 1 : last], end, *lexemes[last + 1 :]]


def _with_reasons(lexemes: list[Lexeme]) -> list[Lexeme]:
    """A label or phrase in a script on a relation sign is a remark on it, like one that is stacked over it."""
    marks, done, position = marks_of(lexemes), list[Lexeme](), 0
    while position < len(lexemes):
        if marks[position] in ("^", "_") and done and done[-1].mark in words.RELATIONS:
            end = argument_end(marks, position + 1)
            script = lexemes[position + 1 : end]
            label = LABEL.fullmatch("".join(part.text for part in script if part.text not in "{}"))
            scripted = len(done) > 1 and done[-2].text in ("^", "_")
            worded = any(part.category is Category.TEXT for part in script)
            is_reason = label or worded or done[-1].text in words.APPROXIMATE | {"\\sim"}
            if (is_reason or marks[position] == "_") and end < len(marks) + bool(is_reason) and not scripted:
                done[-1].qualified |= not is_reason
                done[-1].inner += tuple(Token(part.text, part.start, part.end) for part in script if part.text)
                position = end
                continue
        done.append(lexemes[position])
        position += 1
    return done


def by_column(rows: list[Row]) -> list[tuple[int, list[Lexeme]]]:
    """The rows in reading order: where chains run down several columns, one column after the other."""
    cells = _cells(rows)
    signed = ([any(lexeme.mark in words.RELATIONS for lexeme in cell) for cell in row] for row in cells)
    runs_down = any(
        content[0].mark in words.RELATIONS for row in cells for cell in row[1:] if (content := content_of(cell))
    )
    if not (runs_down and any(sum(row) > 1 for row in signed)):
        return [(number, [_as_gap(lexeme) for lexeme in row.lexemes]) for number, row in enumerate(rows)]
    return [
        (number, row[column])
        for column in range(max(map(len, cells)))
        for number, row in enumerate(cells)
        if column < len(row)
    ]


def _cells(rows: list[Row]) -> list[list[list[Lexeme]]]:
    """A sign at the start of a column goes on with its row, unless a chain has begun higher up in that column."""
    cells: list[list[list[Lexeme]]] = []
    begun: set[int] = set()
    for row in rows:
        cells.append([[]])
        for position, lexeme in enumerate(row.lexemes):
            rest = row.lexemes[position + 1 :] if lexeme.text == _COLUMN else []
            starts_with_sign = any(first.mark in _CHAINING for first in content_of(rest)[:1])
            goes_on = starts_with_sign and begun.isdisjoint(range(len(cells[-1]), len(row.lexemes)))
            if lexeme.text == _COLUMN and not (goes_on or _parts_a_relation(cells[-1][-1], rest)):
                cells[-1].append([])
            else:
                cells[-1][-1].append(_as_gap(lexeme))
        begun.update(column for column, cell in enumerate(cells[-1]) if content_of(cell))
    return cells


def _parts_a_relation(cell: list[Lexeme], rest: list[Lexeme]) -> bool:
    """Whether a column break stands between a left side and its sign."""
    last = list(takewhile(lambda lexeme: lexeme.text or lexeme.category is not Category.GAP, reversed(cell)))
    is_a_side = bool(content_of(last)) and all(lexeme.mark not in words.RELATIONS for lexeme in last)
    return is_a_side and bool(rest) and rest[0].mark in words.RELATIONS


def _as_gap(lexeme: Lexeme) -> Lexeme:
    return replace(lexeme, text="", apart=True) if lexeme.text == _COLUMN else lexeme


def content_of(row: list[Lexeme]) -> list[Lexeme]:
    return [lexeme for lexeme in row if lexeme.category is not Category.GAP and lexeme.text != TAB]


def _rows(lexemes: list[Lexeme], paired_columns: bool) -> list[Row]:
    rows = [Row()]
    opened: list[bool] = []  # for each open environment, whether it only arranges rows
    braces = [0]  # how many are open in the display, and in each of those
    tabs = 0
    for position, lexeme in enumerate(lexemes):
        row, text = rows[-1], lexeme.text
        if lexeme.category is Category.LABEL:
            row.labels.append(text)
            continue
        if lexeme.category is Category.TAG:
            row.tag = text
            row.reason = lexeme.inner if _IN_WORDS.search("".join(token.text for token in lexeme.inner)) else ()
            continue
        if lexeme.category is Category.INTERTEXT:
            # It ends the row before it. Only its first word says what the next row is.
            lead = lexeme.lead if Lead.JOINING in lexeme.lead else Lead.WORDS
            if content_of(row.lexemes):
                row.outer, tabs = False, 0
                rows.append(Row())
            rows[-1].lexemes.append(replace(lexeme, category=Category.TEXT, lead=lead | Lead.JOINING))
            continue
        if text.startswith("\\begin{"):
            braces.append(0)
            alone = text == "\\begin{array}" and len(rows) == 1 and not content_of(row.lexemes)
            opened.append(text[7:-1] in words.LAYOUTS or alone)
            if opened[-1]:
                continue
        elif text.startswith("\\end{") and opened:
            braces.pop()
            if opened.pop():
                continue
        braces[-1] = max(0, braces[-1] + (lexeme.mark == "{") - (lexeme.mark == "}"))
        if text == "\\\\" and all(opened):
            if braces[-1] == 0:
                row.outer = not opened
                rows.append(Row())
                tabs = 0
                continue
        elif text == TAB and all(opened):
            tabs += 1
            if tabs % 2 == 0 if paired_columns else _parts_two_entries(lexemes[max(position - 1, 0) : position + 2]):
                lexeme = Lexeme(_COLUMN, lexeme.start, lexeme.end, Category.GAP)
        if text == TAB and not all(opened):
            lexeme = Lexeme("\\cell", lexeme.start, lexeme.end)
        row.lexemes.append(lexeme)
    depth = 0
    for row in rows:
        _drop_ornaments(row, is_alone=not depth)
        depth = max(0, depth + sum(depth_change(lexeme.mark) for lexeme in row.lexemes))
        _take_typed_number(row)
    return rows


def _parts_two_entries(around: list[Lexeme]) -> bool:
    """As the tab of `9 & 17` does in a table."""
    return len(around) == 3 and around[0].mark.isalnum() and around[2].mark.isalnum()


def _drop_ornaments(row: Row, is_alone: bool) -> None:
    """The mark that ends a proof, and the bullet or the `1)` that starts an item."""
    lexemes = row.lexemes
    if (
        len(lexemes) > 1
        and lexemes[-1].mark in _END_MARKS
        and lexemes[-1].spaced
        and lexemes[-2].mark not in words.OPERATORS | words.RELATIONS
    ):
        lexemes.pop()
    content = content_of(lexemes[:8])
    if len(content) > 1 and content[0].mark in _BULLETS:
        lexemes.remove(content.pop(0))
    if is_alone and len(content) > 2 and content[0].mark.isalnum() and content[1].mark == ")":
        row.lexemes = [lexeme for lexeme in lexemes if lexeme is not content[0] and lexeme is not content[1]]


def _take_typed_number(row: Row) -> None:
    """`\\quad (15)` at the end of a row is its number, not a factor."""
    tail = row.lexemes[-9:]
    gaps = [position for position, lexeme in enumerate(tail) if lexeme.category is Category.GAP]
    if gaps and (
        typed := re.fullmatch(r"\((\d+(\.\d+)*[a-z]?|\*+|\\star)\)", "".join(x.text for x in tail[gaps[-1] :]))
    ):
        row.tag = typed[1]
        del row.lexemes[len(row.lexemes) - len(tail) + gaps[-1] :]
