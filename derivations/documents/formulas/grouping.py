"""Braces do not print. This drops those that group nothing, and gives one form to what is spelled in several."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from . import vocabulary as words
from .lexemes import Category, Lexeme, depth_change, is_foreign

_SCRIPTS = ("^", "_")
_DECORATIONS = words.ACCENTS | words.FONTS
_FRACTIONS = {"\\over": "\\frac", "\\choose": "\\binom"}
_SEPARATORS = words.RELATIONS | words.CONNECTIVES | {",", ";", "&", "\\mid"}
_NO_BASE = frozenset({"", "{", "(", "[", "&", "\\\\", "+", "-", "\\cdot", ","})
_OPERATOR_WORDS = frozenset(words.FUNCTIONS) | {"Var", "Cov", "var", "cov", "Pr", "KL"}


def regrouped(lexemes: list[Lexeme]) -> list[Lexeme]:
    return _with_plain_scripts(_ungrouped(_with_empty_bases(_with_stop_outside(lexemes))))


def _with_stop_outside(lexemes: list[Lexeme]) -> list[Lexeme]:
    """The sentence's punctuation may have slipped into the last group of a row, as in `\\frac{a}{b.}`."""
    marks, done = [*marks_of(lexemes), ""], list(lexemes)
    for position in (n for n, mark in enumerate(marks) if mark in (".", ",") and marks[n + 1] == "}"):
        end = next(n for n in range(position + 1, len(marks)) if marks[n] != "}")
        if marks[end] in ("", "\\\\") and marks[position - 1] not in ("{", "^", "_", "."):
            done[position:end] = [*lexemes[position + 1 : end], lexemes[position]]
    return done


def _with_empty_bases(lexemes: list[Lexeme]) -> list[Lexeme]:
    """A superscript with no operand before it, and a letter after it, is `{}^a X`."""
    marks, done = [*marks_of(lexemes), "", ""], list[Lexeme]()
    for position, lexeme in enumerate(lexemes):
        before = marks[position - 1]
        is_free = before in _NO_BASE or (before == "=" and lexeme.blank)
        if lexeme.mark == "^" and is_free and marks[position - 2] not in (*_SCRIPTS, "\\indices"):
            end = min(_scripts_end(marks, position), len(marks) - 1)
            if _is_letter(marks[end]) and not {"(", "\\word", "\\top", "-"} & set(marks[position:end]):
                done += [lexeme.respelled("{"), lexeme.respelled("}")]
                done[-2].blank = True
        done.append(lexeme)
    return done


def marks_of(lexemes: Sequence[Lexeme]) -> list[str]:
    """With `\\word` for all that is no mark."""
    return [lexeme.mark or "\\word" for lexeme in lexemes]


def argument_end(marks: Sequence[str], start: int) -> int:
    """Where the group, or the letter with its accents, ends. Past the last mark if it is never closed."""
    depth = 0
    for position in range(start, len(marks)):
        depth += (marks[position] == "{") - (marks[position] == "}")
        if depth <= 0 and marks[position] not in _DECORATIONS:
            return position + 1
    return len(marks) + 1


def _scripts_end(marks: Sequence[str], position: int) -> int:
    while position < len(marks) and marks[position] in (*_SCRIPTS, "'"):
        position = position + 1 if marks[position] == "'" else argument_end(marks, position + 1)
    return position


def _top_level(marks: Sequence[str]) -> list[int] | None:
    """The positions outside all brackets; None if the brackets do not pair."""
    depth, found = 0, []
    for position, mark in enumerate(marks):
        found += [position] * (depth == 0)
        if (depth := depth + depth_change(mark)) < 0:
            return None
    return None if depth else found


def _braced(lexemes: Sequence[Lexeme], near: Lexeme) -> list[Lexeme]:
    start, end = (lexemes[0].start, lexemes[-1].end) if lexemes else (near.start, near.end)
    return [Lexeme("{", start, start), *lexemes, Lexeme("}", end, end)]


def _widened(inner: list[Lexeme], opener: Lexeme, closer: Lexeme) -> list[Lexeme]:
    """The content takes the place of its braces, so that a repair replaces both or neither."""
    spacing = {name: getattr(opener, name) or getattr(inner[0], name) for name in ("spaced", "apart")}
    inner[0] = replace(inner[0], blank=opener.blank, **spacing)
    if inner[0].mark not in words.RELATIONS:
        inner[0].start = min(opener.start, inner[0].start)
        inner[-1] = replace(inner[-1], end=max(closer.end, inner[-1].end))
    return inner


def _ungrouped(lexemes: list[Lexeme]) -> list[Lexeme]:
    marks, done = marks_of(lexemes), list[Lexeme]()
    position = owed = 0  # how many of the next items are arguments of a command
    head: Lexeme | None = None  # the last item that was neither script nor argument
    root_degree = font_is_argument = False
    while position < len(lexemes):
        lexeme, mark = lexemes[position], marks[position]
        end = argument_end(marks, position) if mark == "{" else position + 1
        if mark in words.FONTS and marks[end : end + 1] in (["("], ["["], [")"], ["]"]):
            position += 1  # a bold bracket
            continue
        if mark != "{" or end > len(lexemes):
            done.append(lexeme)
            head = head if owed or mark in _SCRIPTS else lexeme
            font_is_argument, owed = owed > 0, max(owed - 1, 0) + words.ARGUMENT_COUNTS.get(mark, 0)
            if root_degree and mark == "]":
                owed, root_degree = 1, False
            root_degree |= marks[position - 1 : position + 1] == ["\\sqrt", "["]
            position += 1
            continue
        inner, closer = _as_fraction(_ungrouped(lexemes[position + 1 : end - 1])), lexemes[end - 1]
        following = marks[end] if end < len(marks) else ""
        if owed and done[-1].mark == "\\vec" and marks_of(inner) == ["\\nabla"]:
            done[-1] = inner[0]
        elif owed and done[-1].mark in words.FONTS and (styled := _in_font(done[-1], inner)):
            styled = _widened(styled, done.pop(), closer)
            done += _braced(styled, lexeme) if font_is_argument else styled
        elif owed or (head and is_foreign(head.mark)) or marks[position + 1 : end] == [",", "}"]:
            done += [lexeme, *inner, closer]
        elif not inner:
            attached = (
                done
                and not (lexeme.blank or lexeme.spaced)
                and (done[-1].mark in ("}", ")") or done[-1].text.isalnum())
            )
            done += [lexeme.respelled("\\prescript")] * (following in _SCRIPTS and not attached)
        else:
            dissolves = _groups_nothing(marks_of(inner), head, following)
            done += _widened(inner, lexeme, closer) if dissolves else [lexeme, *inner, closer]
            head = inner[0] if dissolves and inner[0].category is Category.NAME else closer
        position, owed = end, max(owed - 1, 0)
    return done


def _as_fraction(inner: list[Lexeme]) -> list[Lexeme]:
    """`a \\over b`, `n \\choose k`, and the rows of `a \\atop b`."""
    marks = marks_of(inner)
    for position in _top_level(marks) or () if {*_FRACTIONS, "\\atop"} & set(marks) else ():
        infix, above, below = inner[position], inner[:position], inner[position + 1 :]
        if infix.mark == "\\atop":
            return [replace(infix, text="\\substack"), *_braced([*above, infix.respelled("\\\\"), *below], infix)]
        if infix.mark in _FRACTIONS:
            command = Lexeme(_FRACTIONS[infix.mark], inner[0].start, inner[0].start)
            return [command, *_braced(above, infix), *_braced(below, infix)]
    return inner


def _groups_nothing(marks: list[str], head: Lexeme | None, following: str) -> bool:
    top = _top_level(marks)
    if top is None:
        return True  # a bracket opens in it and closes outside
    bracket = depth_change(marks[0]) > 0 and marks[0] != "{"
    if bracket and _scripts_end(marks, [*top, len(marks)][1]) == len(marks):
        return True
    if marks[:2] == ["\\word", "\\word"] and _scripts_end(marks, 2) == len(marks):
        return True  # arg min
    word = head.text if head and head.category is Category.NAME else ""
    if word in words.FUNCTIONS:
        return False
    if marks[0] == "\\frac":
        return argument_end(marks, argument_end(marks, 1)) == len(marks) or _is_fragment(marks, top, head, following)
    if not marks[0].isdigit() and _scripts_end(marks, argument_end(marks, 0)) == len(marks):
        return True
    return len(word) < 2 and _is_fragment(marks, top, head, following)


def _is_fragment(marks: list[str], top: list[int], head: Lexeme | None, following: str) -> bool:
    """Whether a group is no expression by itself, as in `a {\\color{red} + b}` and `A{^\\top}`."""
    if marks[0] in (*_SCRIPTS, "'"):
        return True
    after_operand = head is not None and not (head.mark in words.OPERATORS or head.mark in words.BIG_OPERATORS)
    dangling = marks[-1] in words.OPERATORS and marks[-2] not in _SCRIPTS
    loose = dangling or (marks[0] in words.OPERATORS and after_operand) or marks[0] in ("d", "\\partial")
    loose = loose and not (marks[0] in ("d", "\\partial") and not dangling and words.SIGNS & set(marks))
    return following not in _SCRIPTS and (loose or any(marks[position] in _SEPARATORS for position in top))


def _in_font(font: Lexeme, inner: list[Lexeme]) -> list[Lexeme]:
    """A font around a whole expression is a font on each of its letters. Nothing, if it holds one name."""
    marks, word = marks_of(inner), "".join(lexeme.text for lexeme in inner)
    if not inner or marks[0] == font.mark:
        return inner if argument_end(marks, 0) == len(marks) else _each_letter(font, inner)
    if word.isalpha() and len(word) > 1:
        if word in _OPERATOR_WORDS or (font.mark == "\\mathit" and len(word) > 2):
            return [Lexeme(word, inner[0].start, inner[-1].end, Category.NAME)]
        if font.mark != "\\mathbf" or len(inner) == 1 or len(word) > 4 or re.fullmatch("[A-Z]?[a-z]{2,}|Id", word):
            return []
    one_letter = argument_end(marks, 0) == len(marks) and (_is_letter(marks[0]) or word in "01" or marks == ["\\word"])
    return [] if one_letter else _each_letter(font, inner)


def _is_letter(mark: str) -> bool:
    return mark.isalpha() or words.is_letter_command(mark) or mark in _DECORATIONS


def _each_letter(font: Lexeme, inner: list[Lexeme]) -> list[Lexeme]:
    marks, done, position = marks_of(inner), list[Lexeme](), 0
    while position < len(inner):
        mark = marks[position]
        end = (
            argument_end(marks, position + (mark in _SCRIPTS)) if _is_letter(mark) or mark in _SCRIPTS else position + 1
        )
        part = inner[position:end]
        styled = (_is_letter(mark) and mark != font.mark) or marks[:2] in (["1", "^"], ["1", "_"], ["0", "_"])
        done += [part[0].respelled(font.mark), *_braced(part, font)] if styled and mark not in _SCRIPTS else part
        position = end
    return done


def _with_plain_scripts(lexemes: list[Lexeme]) -> list[Lexeme]:
    marks, done, position = marks_of(lexemes), list[Lexeme](), 0
    while position < len(lexemes):
        lexeme, mark = lexemes[position], marks[position]
        end = _scripts_end(marks, position + (mark == "\\prescript"))
        if mark == "\\prescript" and position + 1 < end <= len(marks):
            replacement, end = _left_scripts(lexemes, marks, position, end)
            done += replacement
        elif marks[position : position + 3] == ["_", "{", "}"]:
            end = position + 3  # it held a phantom
        elif mark == "_" and done and _is_letter(done[-1].mark) and (end := _second_subscript(marks, position)):
            middle = argument_end(marks, position + 1)
            first, second = (_unbraced(lexemes[a + 1 : b]) for a, b in ((position, middle), (middle, end)))
            joined = [*first, lexemes[middle].respelled(","), *second]
            done += [lexeme, *_widened(_braced(_with_plain_scripts(joined), lexeme), lexeme, lexemes[end - 1])]
        elif mark == "^" and (end := argument_end(marks, position + 1)) <= len(marks):
            done += _superscript(lexeme, lexemes[position + 1 : end], marks[position - 1 : position] == ["e"])
        else:
            done.append(lexeme)
            end = position + 1
        position = end
    return done


def _second_subscript(marks: list[str], first: int) -> int:
    """Where it ends, or 0. `{k_f}_i` prints as one letter with two subscripts."""
    middle = argument_end(marks, first + 1)
    scripted = first > 1 and marks[first - 2] in _SCRIPTS
    end = argument_end(marks, middle + 1) if marks[middle : middle + 1] == ["_"] and not scripted else 0
    return end * (end <= len(marks))


def _unbraced(script: list[Lexeme]) -> list[Lexeme]:
    return script[1:-1] if script[0].mark == "{" else script


def _left_scripts(lexemes: list[Lexeme], marks: list[str], start: int, end: int) -> tuple[list[Lexeme], int]:
    """`{}^a_b X` as `\\prescript{a}{b}X`, and `{}^1/_2` as a fraction."""
    scripts = {"^": list[Lexeme](), "_": list[Lexeme]()}
    slanted = marks[start + 1] == "^" and marks[end : end + 2] == ["/", "_"]
    end = argument_end(marks, end + 2) if slanted else end
    position = start + 1
    while position < min(end, len(marks)):
        stop = argument_end(marks, position + 1) if marks[position] in scripts else position + 1
        scripts.get(marks[position], []).extend(lexemes[position + 1 : stop])
        position = stop
    parts = (part if part[:1] and part[0].mark == "{" else _braced(part, lexemes[start]) for part in scripts.values())
    command = lexemes[start].respelled("\\frac" if slanted else "\\prescript")
    return [command, *(lexeme for part in parts for lexeme in part)], end


def _superscript(caret: Lexeme, script: list[Lexeme], is_exponent: bool = False) -> list[Lexeme]:
    """`^\\prime` is a prime, and `^{*2}` a star and then a power. `^{(i)\\top}` is two scripts as well."""
    braced = script[0].mark == "{"
    inner = _with_plain_scripts(script[1:-1] if braced else script)
    marks = marks_of(inner)
    if marks in ([], ["\\prescript"]):
        return []
    rest = inner[1:]
    power = re.fullmatch(r"\^?\{?-?(\d+|T|\\top)\}?", "".join(lexeme.text for lexeme in rest))
    after_an_index = marks[0] == "(" and marks[-2:] == [")", "T"] and not is_exponent
    if marks[0] in ("\\prime", "'"):
        first = [Lexeme("'", caret.start, inner[0].end if rest else script[-1].end)]
    elif marks[0] in ("*", "\\star", "\\dagger") and power:
        first = [caret, inner[0]]
    elif len(marks) > 1 and marks[-2] not in ("-", "^", "{") and (marks[-1] == "\\top" or after_an_index):
        return [caret, *_braced(inner[:-1], caret), inner[-1].respelled("^"), inner[-1]]
    else:
        return [caret, script[0], *inner, script[-1]] if braced else [caret, *inner]
    return first + (rest if marks[1:2] == ["^"] else _superscript(caret, _braced(rest, caret)))
