"""Pairs the delimiters that may stand alone: bars, bras and kets, and the brace of a system of equations."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from . import vocabulary as words
from .grouping import argument_end, marks_of
from .lexemes import Category, Lexeme, depth_change

_LONE_DERIVATIVE = re.compile(r"\\frac\{(d|\\partial|\\word)(\^\{?\d\}?)?\}\{([^{}]|\{[^{}]*\})*\}")
_PLAIN = {"\\lvert": "|", "\\rvert": "|", "\\lVert": "\\|", "\\rVert": "\\|"}
_BEFORE_AN_OPERAND = frozenset(words.COMPARISONS) | words.SIGNS | {"(", "[", "{", "\\cdot", ""}
_AFTER_AN_OPERAND = words.CLOSING | {"=", ",", "^", "_", "/", ""}
_ENDS_ANGLES = words.RELATIONS | {"\\\\", "&"}
_PRINTED_CLOSERS = (words.CLOSING | words.BARS) - {"}"}
_DECIMAL = re.compile(r"(?<![\d.,_^])\d+(,)\d+(?![\d.,])")
_THOUSANDS = re.compile(r"(?<![\d.,_^])[1-9]\d{0,2}(,\d{3})+(?!,?\d)")


@dataclass
class _Level:
    """One open bracket."""

    opener: int
    bars: list[int] = field(default_factory=list)
    bra: tuple[int, int] | None = None
    """The last one, which a later ⟩ may still turn into ⟨a|b⟩."""


class _Pairing:
    """Respells marks in place; "" drops one."""

    def __init__(self, marks: list[str]) -> None:
        self.marks = marks
        self.levels = [_Level(-1)]
        self.closers: dict[int, int] = {}
        self.outermost: set[int] = set()
        """The commas that separate no arguments."""

    @property
    def opener(self) -> str:
        return self.marks[self.levels[-1].opener] if len(self.levels) > 1 else ""

    def run(self) -> None:
        for position, mark in enumerate(self.marks):
            if mark in ("\\rvert", "\\rVert"):
                self.right_bar(position)
            elif mark == "\\rangle":
                self.right_angle(position)
            elif mark == "|":
                self.bar(position)
            elif depth_change(mark) > 0 or mark == "\\left.":
                self.levels.append(_Level(position))
            elif depth_change(mark) < 0:
                self.close(position)
            elif mark in words.RELATIONS and self.opener == "\\langle" and len(self.levels[-1].bars) == 1:
                self.abandon()
            elif mark == "," and (not self.opener or (self.opener == "{" and not self.is_script())):
                self.outermost.add(position)
        while self.opener:
            self.abandon()

    def is_script(self) -> bool:
        return self.marks[self.levels[-1].opener - 1] in ("^", "_")

    def abandon(self) -> None:
        """The innermost opener has no closer."""
        opener, level = self.opener, self.levels.pop()
        if opener == "\\langle" and level.bars:
            self.marks[level.opener], self.marks[level.bars[0]] = "\\lbra", "\\rbra"
            self.levels[-1].bra = level.opener, level.bars[0]
        elif opener in _PLAIN or opener == "\\left.":
            self.marks[level.opener] = _PLAIN.get(opener, "")
            self.levels[-1].bars += [level.opener] * (opener == "\\lvert") + level.bars
        elif opener == "\\{" and "".join(self.marks[level.opener + 1 : level.opener + 2])[7:-1] in words.LAYOUTS:
            self.marks[level.opener] = ""
            if level.opener and self.marks[level.opener - 1] in words.RELATIONS and level.opener + 1 in self.closers:
                self.marks[level.opener + 1], self.marks[self.closers[level.opener + 1]] = (
                    "\\begin{cases}",
                    "\\end{cases}",
                )

    def close(self, position: int) -> None:
        if self.opener == "\\left." and len(self.levels) == 2 and self.marks[position : position + 2] == [")", "_"]:
            self.marks[self.levels[-1].opener] = "("  # a derivative with what is held fixed
        while self.opener in (*_PLAIN, "\\left.") or (self.opener == "\\langle" and self.levels[-1].bars):
            self.abandon()
        mark = self.marks[position]
        if mark == "\\}" and self.opener != "\\{" and self.marks[position - 1].startswith("\\end{"):
            self.marks[position] = ""
            return
        if self.opener == "\\{" and mark.startswith("\\end{"):
            self.abandon()
        if self.opener:
            self.closers[self.levels.pop().opener] = position

    def bar(self, position: int) -> None:
        level = self.levels[-1]
        level.bars.append(position)
        if self.opener == "\\langle" and self.marks[level.opener - 1] == "\\rket":
            self.abandon()

    def right_bar(self, position: int) -> None:
        mark = self.marks[position]
        scripted = self.marks[position + 1 : position + 2] in (["_"], ["^"], ["'"])
        spanned = self.opener == "\\left."
        below = self.marks[self.levels[-2].opener] if len(self.levels) > 2 else ""
        if spanned and scripted and mark == "\\rvert" and (below != "\\lvert" or self.marks[position + 1] == "_"):
            opener = self.levels.pop().opener
            # The operand of d/dt|ₜ₌₀ comes after the bar.
            is_operator = _LONE_DERIVATIVE.fullmatch("".join(self.marks[opener + 1 : position]))
            self.marks[opener], self.marks[position] = ("", "|") if is_operator else ("\\leval", "\\reval")
            return
        while self.opener == "\\left.":
            self.abandon()
        if words.CLOSERS.get(self.opener) == mark:
            opener = self.levels.pop().opener
            self.closers[opener] = position
            if mark == "\\rvert" == self.marks[position - 1] and self.closers.get(opener + 1) == position - 1:
                self.marks[opener : opener + 2], self.marks[position - 1 : position + 1] = (
                    ["\\lVert", ""],
                    ["", "\\rVert"],
                )
            return
        self.marks[position] = "\\mid" if spanned and mark == "\\rvert" else _PLAIN[mark]
        self.levels[-1].bars += [position] * (mark == "\\rvert")
        if self.opener == "\\langle" and len(self.levels[-1].bars) == 1:
            self.abandon()

    def right_angle(self, position: int) -> None:
        while self.opener in ("\\lvert", "\\left."):
            self.abandon()
        level = self.levels[-1]
        if self.opener == "\\langle":
            self.levels.pop()
        elif level.bars and not (level.bra and level.bra[1] > level.bars[-1]):
            self.marks[level.bars.pop()], self.marks[position] = "\\lket", "\\rket"
        elif level.bra:
            self.marks[level.bra[0]], self.marks[level.bra[1]] = "\\langle", "|"
            level.bra = None


def paired(lexemes: list[Lexeme]) -> list[Lexeme]:
    lexemes = _without_inserts(lexemes)
    pairing = _Pairing(_with_angles(marks_of(lexemes)))
    pairing.run()
    marks = pairing.marks
    _plain_numbers(lexemes, marks, pairing.outermost)
    done: list[Lexeme] = []
    for lexeme, mark in zip(lexemes, marks, strict=True):
        if mark:
            done.append(lexeme if mark in (lexeme.text, "\\word") else lexeme.respelled(mark))
    return _subscripts_first(_with_moduli(done))


def _without_inserts(lexemes: list[Lexeme]) -> list[Lexeme]:
    """The brackets of `\\gls{x}[^T]` do not print."""
    marks, dropped = marks_of(lexemes), set[int]()
    for position in (n for n, mark in enumerate(marks[:-1]) if mark == "[" and marks[n + 1] in ("^", "_")):
        end = argument_end(marks, position + 2)
        dropped |= {position, end} if position and marks[end : end + 1] == ["]"] else set()
    return [lexeme for position, lexeme in enumerate(lexemes) if position not in dropped] if dropped else lexemes


def _with_angles(marks: list[str]) -> list[str]:
    """The signs of <x, y> are brackets where no operand precedes the first, or none follows the second."""
    for first in [position for position, mark in enumerate(marks) if mark == "<"][::-1]:
        before = next((mark for mark in marks[max(first - 2, 0) : first][::-1] if mark != "&"), "")
        last = _closing_angle(marks, first)
        leads = "," in marks[:12] and "\\word" not in marks[first:last]
        opens = before in _BEFORE_AN_OPERAND and (before or leads)
        after, then = [*marks[last + 1 : last + 3], "", ""][:2]
        closes = after in _AFTER_AN_OPERAND or (after == "." and not then.isdigit())
        if (
            last > first + 1
            and (opens or (closes and {",", "\\word"}.isdisjoint(marks[first:last])))
            and {before, marks[last - 1]}.isdisjoint(("^", "_"))
        ):
            marks[first], marks[last] = "\\langle", "\\rangle"
    return marks


def _closing_angle(marks: list[str], first: int) -> int:
    depth = 0
    for position in range(first + 1, min(first + 200, len(marks))):
        depth += depth_change(marks[position])
        if depth < 0 or (not depth and marks[position] in _ENDS_ANGLES and marks[position - 1] not in ("^", "_")):
            return position * (marks[position] == ">")
    return 0


def _plain_numbers(lexemes: list[Lexeme], marks: list[str], outermost: set[int]) -> None:
    """The commas of 1,000,000, and the decimal one of 0,5x. In (0,100) the comma separates."""
    typed = "".join(
        mark if len(mark) == 1 and not (lexeme.blank and "," in (mark, before)) else "x"
        for before, mark, lexeme in zip(["", *marks], marks, lexemes, strict=False)
    )
    for number in _THOUSANDS.finditer(typed):
        commas = [position for position in range(*number.span()) if marks[position] == ","]
        if commas[0] in outermost or ",0" in number[0]:
            for comma in commas:
                marks[comma] = ""
    for number in _DECIMAL.finditer(typed):
        comma, after = number.start(1), [*marks, ""][number.end()]
        multiplies = after.isalpha() or words.is_letter_command(after) or after in ("\\cdot", "\\times", "(")
        if comma in outermost and marks[comma] and multiplies and not lexemes[number.end()].spaced:
            marks[comma] = "."


def _with_moduli(lexemes: list[Lexeme]) -> list[Lexeme]:
    """`\\pmod{n}`, `(mod n)` and `mod n` all become `\\bmod n`."""
    done: list[Lexeme] = []
    for lexeme in lexemes:
        if lexeme.mark in ("\\pmod", "\\bmod") or (lexeme.text in ("mod", "(mod", "modulo") and done):
            bracket = [done.pop()] if done and done[-1].mark == "(" else [lexeme.respelled("(")] * ("(" in lexeme.text)
            while done and done[-1].category is Category.GAP:
                done.pop()
            done += [lexeme.respelled("\\bmod"), *bracket]
        elif lexeme.category is not Category.GAP or not any(earlier.mark == "\\bmod" for earlier in done[-2:]):
            done.append(lexeme)
    return done


def _subscripts_first(lexemes: list[Lexeme]) -> list[Lexeme]:
    """`\\|x\\|^2_2` as `\\|x\\|_2^2`."""
    marks = marks_of(lexemes)
    for position in range(1, len(marks)):
        if marks[position] in ("^", "'") and marks[position - 1] in _PRINTED_CLOSERS:
            middle = argument_end(marks, position + 1) if marks[position] == "^" else position + 1
            if marks[middle : middle + 1] == ["_"] and (end := argument_end(marks, middle + 1)) <= len(marks):
                lexemes[position:end] = lexemes[middle:end] + lexemes[position:middle]
                marks[position:end] = marks[middle:end] + marks[position:middle]
    return lexemes
