"""Marks that authors type in place of others: `\\mid` for a modulus, `]0, 1[`, `<<`, or a full stop for a product."""

from __future__ import annotations

from ..sources.vocabulary import commands
from . import vocabulary as words
from .grouping import marks_of
from .lexemes import Category, Lexeme, depth_change

_BREAKS = words.RELATIONS | words.CONNECTIVES | {",", ";", ":", "&", "\\\\", "", "\\forall", "\\exists"}
_BEFORE_AN_OPERAND = _BREAKS | words.OPERATORS | frozenset(words.CLOSERS)
_AFTER_AN_OPERAND = _BREAKS | words.OPERATORS | words.CLOSING | {"^", "_", "."}
_AFTER_AN_INTERVAL = _AFTER_AN_OPERAND - words.SIGNS - {"\\cdot", ":"} | {"\\word"}
_JOINED = {(":", "="): "\\coloneq", (":", "\\coloneq"): "\\coloneq", ("\\perp", "\\perp"): "\\perp"}
_DOUBLED = {("=", "="): "=", ("<", "<"): "\\ll", (">", ">"): "\\gg"}
_MONOTONE = commands("uparrow downarrow nearrow searrow")
_OPERAND_STARTS = (
    words.ACCENTS | words.FONTS | words.BIG_OPERATORS | {"(", "[", "\\frac", "\\sqrt", "\\lvert", "\\lVert"}
)


def with_plain_delimiters(lexemes: list[Lexeme]) -> list[Lexeme]:
    lexemes = _joined(lexemes)
    marks = [*marks_of(lexemes), ""]
    changed = _moduli(marks) if "\\mid" in marks else {}
    changed |= _open_ends(marks) if "," in marks or ";" in marks else {}
    done = [lexeme.respelled(changed[n]) if n in changed else lexeme for n, lexeme in enumerate(lexemes)]
    for position in changed:
        done[position].blank &= not (changed[position] == changed.get(position - 1) == "|")
    return done


def _joined(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Signs that are typed as two."""
    marks, done = [*marks_of(lexemes), "", ""], list[Lexeme]()
    for position, lexeme in enumerate(lexemes):
        pair = done[-1].mark if done else "", lexeme.mark
        between = _ends_operand(marks[position - 2]) and marks[position + 1] not in _AFTER_AN_OPERAND - {"-"}
        sign = _JOINED.get(pair) or (between and not lexeme.blank and _DOUBLED.get(pair))
        if sign and marks[position - 2] not in ("^", "_"):
            done[-1] = done[-1].respelled(sign)
            done[-1].end, done[-1].inner = lexeme.end, lexeme.inner
        else:
            done.append(lexeme)
    return done


def _moduli(marks: list[str]) -> dict[int, str]:
    """A bar that gives a condition has something on both sides."""
    found: dict[int, str] = {}
    levels: list[list[int]] = [[]]
    for position, mark in enumerate(marks):
        if mark == "\\mid":
            levels[-1].append(position)
        elif depth_change(mark) > 0:
            levels.append([])
        elif depth_change(mark) < 0 or mark in _BREAKS:
            found |= dict.fromkeys(_plain_bars(marks, levels[-1]) if levels[-1] else (), "|")
            levels[-1:] = [[]] * (depth_change(mark) == 0 or len(levels) == 1)
    return found


def _plain_bars(marks: list[str], bars: list[int]) -> list[int]:
    """Of those in one expression. One that is left over stays a condition's."""
    odd, after = len(bars) % 2, marks[bars[-1] + 1]
    if odd and after == "_" and marks[bars[-1] - 1] != "\\mid":
        return bars  # the last one evaluates
    if marks[bars[0] - 1] in _BEFORE_AN_OPERAND and marks[bars[0] - 2] not in ("^", "_"):
        return bars[: len(bars) - odd]
    return bars[odd:] if after in _AFTER_AN_OPERAND or bars == [bars[0], bars[0] + 1] else []


def _open_ends(marks: list[str]) -> dict[int, str]:
    """The outward brackets of ]a, b[."""
    found: dict[int, str] = {}
    levels: list[tuple[int, list[str]]] = []  # where each bracket opens, and its separators
    for position, mark in enumerate(marks):
        opener, separators = levels[-1] if levels else (-1, [])
        is_pair = marks[opener] in ("[", "]") and len(separators) == 1 and marks[position - 1] not in _BEFORE_AN_OPERAND
        turned = mark == "[" and (marks[opener] == "]" or marks[position + 1] in _AFTER_AN_INTERVAL)
        closes = marks[position - 1] != "\\in" and (marks[opener] == "[" or (marks[opener] == "(" and bool(separators)))
        if is_pair and (mark == "]" or turned):
            found |= {opener: "("} if marks[opener] == "]" else {}
            found |= {position: ")"} if mark == "[" else {}
            levels.pop()
        elif depth_change(mark) > 0 or (mark == "]" and not closes):
            levels.append((position, []))
        elif depth_change(mark) < 0:
            del levels[-1:]
        elif mark in (",", ";"):
            separators.append(mark)
    return found


def with_plain_signs(lexemes: list[Lexeme]) -> list[Lexeme]:
    marks, done, depth = [*marks_of(lexemes), "", ""], list[Lexeme](), 0
    for position, lexeme in enumerate(lexemes):
        mark, before = marks[position], done[-1].mark if done else ""
        depth = max(0, depth + depth_change(mark) * (not mark.startswith(("\\begin", "\\end"))))
        if mark == "\\prime" and _ends_operand(before):
            done.append(lexeme.respelled("'"))
        elif mark == "." and _multiplies(lexemes, marks, position, depth):
            done.append(lexeme.respelled("\\cdot"))
        elif mark in _MONOTONE and not depth and _ends_operand(before) and marks[position + 1] not in _BREAKS:
            done.append(lexeme.respelled("\\to"))
        else:
            done.append(lexeme)
    return done


def _ends_operand(mark: str) -> bool:
    return mark.isalnum() or words.is_letter_command(mark) or mark in words.CLOSING or mark in ("'", "!")


def _multiplies(lexemes: list[Lexeme], marks: list[str], position: int, depth: int) -> bool:
    """Whether a full stop is a product's, rather than that of a sentence, a number, a list or a quantifier."""
    before, after = marks[position - 1], marks[position + 1]
    if not (_ends_operand(before) and after) or (following := lexemes[position + 1]).spaced:
        return False
    if before.isdigit() and marks[position - 2] not in ("^", "_"):
        numbers_an_item = marks[position - 2] in ("", "\\\\", "&") and following.blank
        if (
            after.isdigit()
            or after in ("\\bar", "\\dot")
            or numbers_an_item
            or (before == "0" and not lexemes[position].blank)
        ):
            return False
    is_function = following.category is Category.NAME and following.applies
    if not (after.isalnum() or words.is_letter_command(after) or after in _OPERAND_STARTS or is_function):
        return False
    if marks[position - 2] == "\\lambda" or "\\forall" in marks[:position] or "\\exists" in marks[:position]:
        return False
    ends_sentence = following.blank and not lexemes[position].blank and not words.RELATIONS.isdisjoint(marks[position:])
    return bool(depth) or not ends_sentence
