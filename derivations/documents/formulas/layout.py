"""Cuts a formula into clauses: chains of sides and signs, however its rows are broken."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from ..sources.blocks import Formula, Token
from . import breaks
from . import vocabulary as words
from .grouping import marks_of
from .lexemes import Category, Classifier, Lead, Lexeme, depth_change, references
from .lexer import lex
from .pairs import free_letters, label_letters
from .rows import LABEL, PUNCTUATION, TAB, Row, by_column, content_of, rows_of

_GOES_ON = words.SIGNS | {"\\times", "\\cdot"}
_EXISTS = "claims that something exists"
_MULTIPLIER = re.compile(r"[(\[]\\(lambda|mu|nu|alpha|beta|gamma)(_\w{1,3})?[)\]][.,;]?")


@dataclass
class Clause:
    """`sides[0] signs[0] sides[1] …`. A lone expression has one side and no sign."""

    sides: list[list[Lexeme]] = field(default_factory=lambda: [[]])
    signs: list[Lexeme] = field(default_factory=list)
    connective: Lexeme | None = None
    """The arrow that leads into the clause."""
    lead: Lead = Lead.NONE
    heading: str = ""
    """A name before a colon, such as `H_0`."""
    opaque: str = ""
    """Why it is no plain claim, as after ∃."""
    opens_row: bool = False
    row: int = 0
    remarks: dict[int, list[Token]] = field(default_factory=dict)
    """By position of the sign, the reason written over or beside it."""
    sign_rows: list[int] = field(default_factory=list)
    free_in_display: frozenset[str] = frozenset()

    def free_letters(self) -> frozenset[str]:
        return frozenset[str]().union(*(free_letters(marks_of(side)) for side in self.sides))

    def label_letters(self) -> frozenset[str]:
        return frozenset(letter for side in self.sides for letter in label_letters(marks_of(side)))

    @property
    def empty(self) -> bool:
        return not self.signs and not self.sides[0]

    def cited(self, position: int) -> list[str]:
        return references(self.remarks.get(position, ()))


@dataclass
class Layout:
    clauses: list[Clause]
    rows: list[Row]

    def resume(self, earlier: Layout) -> bool:
        """After some words, a display that starts with a sign may go on from the last line of the one before."""
        if not (self.clauses and earlier.clauses):
            return False
        first, tail = self.clauses[0], earlier.clauses[-1].sides[-1]
        if first.connective or first.lead or first.sides[0] or not (first.signs and tail):
            return False
        first.sides[0] = tail
        return True

    def continue_from(self, earlier: Layout) -> None:
        """A display that starts with a sign takes its left side from the one just before it, or lengthens that side."""
        if not self.clauses or not earlier.clauses:
            return
        first, last = self.clauses[0], earlier.clauses[-1]
        dangling = len(last.sides) > 1 and not last.sides[-1] and last.sides[-2]
        tail, head = last.sides[-1], first.sides[0]
        is_cut = bool(tail) and tail[-1].mark in _GOES_ON and [x.mark for x in tail[-2:-1]] not in (["^"], ["_"])
        if first.connective or first.lead or not (len(earlier.clauses) == 1 or dangling or is_cut or last.opens_row):
            return
        if tail and head and (is_cut or (head[0].mark in _GOES_ON and not (head[0].mark == "-" and first.signs))):
            _drop_repeated_sign(tail, head[0])
            tail += head
            first.sides[0] = tail  # one list, which a third display may lengthen
        elif first.signs and not head:
            first.sides[0] = next(filter(None, reversed(last.sides)), [])
            if dangling and last.signs[-1].text == first.signs[0].text:
                del last.signs[-1], last.sign_rows[-1], last.sides[-1]  # repeated after the break
        elif dangling:
            last.sides[-1] = head


def lay_out(formula: Formula, classify: Classifier, tokens: tuple[Token, ...] | None = None) -> Layout:
    rows = rows_of(lex(formula.tokens if tokens is None else tokens, classify), formula.environment)
    cutter = _Cutter()
    filled = [(number, cell) for number, cell in by_column(rows) if content_of(cell)]
    for position, (number, row) in enumerate(filled):
        cutter.add_row(number, row, content_of(filled[position + 1][1]) if position + 1 < len(filled) else [])
    for clause in cutter.clauses:
        for position, number in enumerate(clause.sign_rows):
            if rows[number].reason and number not in clause.sign_rows[position + 1 :]:
                clause.signs[position].inner += rows[number].reason
                clause.remarks[position] += rows[number].reason
    clauses = _gather_lists([clause for clause in cutter.clauses if not clause.empty])
    free = frozenset[str]().union(*(clause.free_letters() for clause in clauses if len(clauses) > 1))
    for clause in clauses:
        clause.free_in_display = free
    return Layout(clauses, rows)


def _depths(row: list[Lexeme], depth: int) -> Iterator[int]:
    """The bracket depth at each lexeme. A sign at the alignment point is always at the top level."""
    for position, lexeme in enumerate(row):
        text = lexeme.mark
        if text in words.CLOSING or text.startswith("\\end{"):
            depth = max(0, depth - 1)
        elif depth and (text in words.RELATIONS or text in words.CONNECTIVES):
            if position == 0 or TAB in (neighbour.text for neighbour in row[position - 1 : position + 2]):
                depth = 0
        yield depth
        if text.startswith("\\begin{"):
            # The brace of a case distinction is never closed.
            depth += not (position and row[position - 1].text == "\\{" and not _closed(row[position:]))
        elif text in words.CLOSERS:
            depth += 1
    yield depth


def _closed(rest: list[Lexeme]) -> bool:
    return sum((lexeme.text == "\\}") - (lexeme.text == "\\{") for lexeme in rest) > 0


class _Cutter:
    def __init__(self) -> None:
        self.clauses = [Clause(opens_row=True)]
        self.depth = 0
        self.row = 0
        self.chain: Clause | None = None  # what a row that starts with a sign extends

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def start(self) -> Clause:
        if not self.clause.empty:
            self.clauses.append(Clause(row=self.row, opaque=self.clause.opaque))
        return self.clause

    def add_row(self, number: int, row: list[Lexeme], following: list[Lexeme]) -> None:
        self.row = number
        first, *rest = content_of(row)
        if (
            first.category is Category.TEXT
            and not rest
            and self.chain
            and following
            and following[0].mark in words.RELATIONS
        ):
            following[0].inner += first.inner  # words in a row of their own
            return
        # Where the row above is of a quantity that words name, so is this one.
        is_named = self.chain is not None and [each.category for each in self.chain.sides[0]] == [Category.TEXT]
        if first.category is Category.TEXT and (self.chain or not self.clause.empty) and rest and not is_named:
            if rest[0].mark in words.RELATIONS or (
                rest[0].mark in ("+", "\\times", "\\cdot") and Lead.JOINING in first.lead
            ):
                row = [lexeme for lexeme in row if lexeme is not first]
                rest[0].inner += first.inner  # words between rows are a reason for the next sign
        content_of(row)[0].apart = False  # an indent
        *depths, depth = _depths(row, self.depth)
        if depth and not following and not self.clause.signs and not self.depth:
            # With a bracket left open, the first sign still makes a step, which then reports it.
            signs = [n for n, lexeme in enumerate(row) if lexeme.mark in words.RELATIONS]
            if signs and all(depths[n] for n in signs) and not any(lexeme.text.startswith("\\begin") for lexeme in row):
                depths[signs[0]] = 0
        top = [lexeme for lexeme, level in zip(row, depths, strict=True) if level == 0]
        self.begin_row(row, top, following)
        _drop_repeated_sign(self.clause.sides[-1], content_of(row)[0])
        for position, (lexeme, level) in enumerate(zip(row, depths, strict=True)):
            if level == 0 and self.structure(lexeme, row, depths, position):
                continue
            if lexeme.category is not Category.GAP and lexeme.text != TAB:
                self.clause.sides[-1].append(lexeme)
        self.depth = depth

    def begin_row(self, row: list[Lexeme], top: list[Lexeme], following: list[Lexeme]) -> None:
        first = content_of(row)[0]
        joins = first.mark in words.RELATIONS or (first.mark in words.OPERATORS and self.continues(row, top, following))
        if joins and self.chain is not None and self.chain is not self.clause:
            # Go back past the remarks and conditions of the row above.
            self.clauses.remove(self.chain)
            self.clauses.append(self.chain)
        elif not joins and not self.continues(row, top, following):
            # What a row says to exist may be stated in the next one.
            awaited = self.clause.opaque if self.clause.empty or "\\exists" in marks_of(self.clause.sides[0]) else ""
            self.start().opens_row = True
            self.clause.opaque = awaited
            self.clause.row = self.row
            self.chain = None

    def continues(self, row: list[Lexeme], top: list[Lexeme], following: list[Lexeme]) -> bool:
        first, side = content_of(row)[0], self.clause.sides[-1]
        has_sign = any(lexeme.mark in words.RELATIONS for lexeme in top)
        indented = not content_of(row[: next((n for n, lexeme in enumerate(row) if lexeme.text == TAB), len(row))])
        if first.mark in words.CONNECTIVES or first.text == "\\dots":
            return False
        if first.mark in words.OPERATORS:
            is_awaited = not side or side[-1].mark in words.OPERATORS
            return first.text != "-" or not has_sign or indented or not self.clause.signs or is_awaited
        if self.clause.empty:
            return False
        if not side or side[-1].mark in words.OPERATORS or (self.depth and not has_sign):
            return True
        if has_sign or first.category is Category.TEXT:
            return False
        return not (self.clause.signs and following and following[0].mark in words.RELATIONS)

    def structure(self, lexeme: Lexeme, row: list[Lexeme], depths: list[int], position: int) -> bool:
        """Act on a top-level lexeme that is no part of an expression."""
        clause, text = self.clause, lexeme.text
        scripted = position > 0 and row[position - 1].text in ("^", "_")
        if scripted:
            return False
        if clause.signs and clause.sides[-1] and breaks.starts_an_enumeration(clause.sides[-1], row, position):
            self.start()
            return False
        if lexeme.mark in words.RELATIONS:
            if (
                clause.signs
                and not clause.sides[-1]
                and clause.signs[-1].text == text
                and clause.sign_rows[-1] < self.row
            ):
                del clause.signs[-1], clause.sign_rows[-1], clause.sides[-1]  # repeated after a row break
            clause.remarks[len(clause.signs)] = list(lexeme.inner)
            clause.signs.append(lexeme)
            clause.sign_rows.append(self.row)
            clause.sides.append([])
            self.chain = self.chain or clause
        elif lexeme.mark in words.CONNECTIVES:
            self.start().connective = lexeme
            self.chain = None
        elif lexeme.mark in words.DENIALS:
            clause.opaque = self.start().opaque = "claims that one statement does not follow from another"
            self.chain = None
        elif lexeme.category is Category.GAP or text == TAB:
            if clause.signs and clause.sides[-1]:
                self.gap(clause.sides[-1], row, depths, position)
            elif not text and breaks.is_heading(clause, content_of(row[position + 1 :])):
                clause.heading, clause.sides[0] = clause.sides[0][0].text, []
            elif not (text or clause.signs) and breaks.stands_apart(clause.sides[0], row, depths, position):
                self.start()
                content_of(row[position + 1 :])[0].apart = False
        elif lexeme.category is Category.TEXT or (lexeme.category is Category.NAME and breaks.is_remark(row, position)):
            return self.words(lexeme, row, position)
        elif lexeme.category is not Category.MARK:
            return False
        elif text == "\\forall":
            self.start().lead = Lead.WORDS | Lead.CONDITION | Lead.UNIVERSAL
        elif text == "\\exists":
            self.start().opaque = _EXISTS
            self.clause.sides[0].append(lexeme)
        elif text == ":" and (clause.signs or clause.opaque) and breaks.ends_a_clause(clause, row, depths, position):
            ranges = clause.signs and clause.signs[-1].text in words.COMPARISONS and not (clause.lead or clause.opaque)
            is_condition = ranges and breaks.later_signs(row, depths, position)[:1] == ["\\in"]
            self.start().lead = Lead.WORDS | Lead.CONDITION if is_condition else Lead.NONE
            self.chain = self.chain if is_condition else None
        elif (
            text == ":" and not clause.signs and not breaks.is_an_operator(clause.sides[0], lexeme, row[position + 1 :])
        ):
            clause.heading = "".join(part.text for part in clause.sides[0] if part.text not in "{}")
            clause.sides[0] = []
        elif text in PUNCTUATION and not breaks.is_decimal_point(row, position):
            self.start().lead = Lead.COMMA if text == "," else self.clause.lead
        else:
            return False
        return True

    def gap(self, side: list[Lexeme], row: list[Lexeme], depths: list[int], position: int) -> None:
        """What is set apart after a side is another clause or an annotation, and never a factor."""
        gap, rest = row[position], content_of(row[position + 1 :])
        if not rest or not content_of(row[:position]) or breaks.awaits_more(side, rest[0]):
            return
        if rest[0].mark in words.OPERATORS - {"-"} | words.RELATIONS or rest[0].text in PUNCTUATION:
            return
        later = zip(row[position + 1 :], depths[position + 1 :], strict=True)
        bracketed = rest[0].text in ("(", "[")
        has_sign = any(lexeme.mark in words.RELATIONS and level <= bracketed for lexeme, level in later)
        typed = "".join(lexeme.text for lexeme in rest if lexeme.text not in "{}")
        label = LABEL.fullmatch(typed) or (gap.text != "~" and rest[0].apart and _MULTIPLIER.fullmatch(typed))
        worded = bracketed and (
            rest[1:2] and rest[1].category is Category.NAME and not rest[1].applies and len(rest[1].text) > 1
        )
        worded = worded or (bracketed and any(lexeme.category is Category.TEXT for lexeme in rest))
        if worded and not has_sign:
            self.clause.remarks[len(self.clause.signs) - 1] += [token for lexeme in rest for token in lexeme.inner]
        if label or worded or (has_sign and gap.text != TAB) or (gap.apart and rest[0].text != "-"):
            self.start()
        rest[0].apart |= gap.apart

    def words(self, lexeme: Lexeme, row: list[Lexeme], position: int) -> bool:
        side = self.clause.sides[-1]
        rest = content_of(row[position + 1 :])
        is_operand = (side and breaks.awaits_more(side, lexeme)) or (self.clause.signs and not side)
        opens = self.clause.empty and rest and (rest[0].mark in words.RELATIONS | words.OPERATORS)
        suffixed = re.fullmatch("-[a-z]+", lexeme.text) and side and not lexeme.spaced  # p-value
        if Lead.JOINING not in lexeme.lead and (is_operand or opens or suffixed):
            return False
        if self.chain is not None and self.chain.signs:
            self.chain.remarks[len(self.chain.signs) - 1] += lexeme.inner
        clause = self.start()
        clause.lead = clause.lead.then(lexeme.lead)
        for nested in lexeme.inline:
            if any(part.mark in words.RELATIONS for part in nested):
                lead = clause.lead
                *levels, _ = _depths(nested, 0)
                for index, (part, level) in enumerate(zip(nested, levels, strict=True)):
                    if level or not self.structure(part, nested, levels, index):
                        self.clause.sides[-1].append(part)
                self.start().lead = lead
        return True


def _drop_repeated_sign(side: list[Lexeme], first: Lexeme) -> None:
    if len(side) > 1 and side[-1].mark == first.mark and first.mark in words.SIGNS and side[-2].mark not in ("^", "_"):
        first.repeated = side.pop().mark == "-"


def _gather_lists(clauses: list[Clause]) -> list[Clause]:
    """Rejoin what commas cut apart: `a, b > 0` and `i = 1, …, n`."""
    gathered: list[Clause] = []
    for clause in map(_unbracket, clauses):
        last = gathered[-1] if gathered else None
        if last is None or clause.lead != Lead.COMMA or clause.opens_row or clause.connective:
            gathered.append(clause)
        elif not last.signs or not clause.signs or _is_shared_range(last, clause):
            edge = last.sides[-1][-1].end if last.sides[-1] else 0
            last.remarks |= {len(last.signs) + position: remark for position, remark in clause.remarks.items()}
            last.sides[-1] += [Lexeme(",", edge, edge), *clause.sides[0]]
            last.sides += clause.sides[1:]
            last.signs += clause.signs
            last.sign_rows += clause.sign_rows
        else:
            _move_list_items(last, clause)
            gathered.append(clause)
    return gathered


def _move_list_items(last: Clause, clause: Clause) -> None:
    """In `a > 0, b, c > 1` the b belongs to what follows; in `i = 1, …, n, j = …` the n does not."""
    side = last.sides[-1]
    commas = [position for position, lexeme in enumerate(side) if lexeme.text == "," and lexeme.start == lexeme.end]
    if commas and not any(lexeme.text == "\\dots" for lexeme in side) and last.signs[-1].text != "=":
        clause.sides[0] = [*side[commas[0] + 1 :], side[commas[0]], *clause.sides[0]]
        del side[commas[0] :]


def _is_shared_range(last: Clause, clause: Clause) -> bool:
    """`0 < a, b < 1` bounds both symbols on both sides."""
    ascending = all(sign.text in ("<", "\\le") for sign in (*last.signs, *clause.signs))
    if not (ascending and len(last.signs) == len(clause.signs) == 1 and last.sides[0] and clause.sides[0]):
        return False
    return last.sides[0][-1].text.isdigit() and not clause.sides[0][-1].text.isdigit()


def _unbracket(clause: Clause) -> Clause:
    """A condition in brackets, `(x > 0)`, is a clause like any other."""
    side = clause.sides[0]
    if clause.signs or len(side) < 3 or (side[0].text, side[-1].text) not in (("(", ")"), ("[", "]")):
        return clause
    if 0 in list(accumulate(depth_change(lexeme.mark) for lexeme in side))[:-1]:
        return clause  # two brackets side by side
    cutter = _Cutter()
    cutter.add_row(clause.row, side[1:-1], [])
    inner = _gather_lists([found for found in cutter.clauses if not found.empty])
    if len(inner) != 1 or not inner[0].signs:
        return clause
    inner[0].opaque = inner[0].opaque or clause.opaque
    inner[0].lead, inner[0].opens_row = clause.lead or Lead.WORDS | Lead.CONDITION, False
    return inner[0]
