"""Whether the j of a sum over i < j or i ≠ j is fixed, or runs too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import TYPE_CHECKING

from . import vocabulary as words
from .grouping import argument_end
from .lexemes import depth_change

if TYPE_CHECKING:
    from .parser import Parser

_RUNNING = ("\\sum", "\\prod")
_USUAL = frozenset("ijkl")


class Partner(Enum):
    FIXED = auto()
    RUNS = auto()
    EITHER = auto()


def free_letters(marks: Sequence[str]) -> frozenset[str]:
    """Those that stand somewhere outside every sum or product whose range may bind them."""
    free, depth = set[str](), 0
    sums: list[tuple[int, set[str]]] = []
    for position, mark in enumerate(marks):
        depth += depth_change(mark)
        while sums and depth < sums[-1][0] + (mark in words.SIGNS):
            sums.pop()
        if mark in _RUNNING:
            sums.append((depth, _may_bind(marks, position + 1)))
        elif (mark.isalpha() or words.is_letter_command(mark)) and not any(mark in bound for _, bound in sums):
            free.add(mark)
    return frozenset(free)


def label_letters(marks: Sequence[str]) -> Iterator[str]:
    """Those in a subscript, and those that a bra or a ket encloses."""
    for position, mark in enumerate(marks):
        if mark == "_":
            yield from marks[position + 1 : argument_end(marks, position + 1)]
        elif mark in ("\\rangle", "\\langle"):
            yield from (
                marks[max(position - 2, 0) : position] if mark == "\\rangle" else marks[position + 1 : position + 3]
            )


def _may_bind(marks: Sequence[str], position: int) -> set[str]:
    if "".join(marks[position : position + 1]) == "^":
        position = argument_end(marks, position + 1)
    if "".join(marks[position : position + 1]) != "_":
        return set()
    script = marks[position + 1 : argument_end(marks, position + 1)]
    several = "," in script or "\\\\" in script
    return set(takewhile(lambda mark: several or mark not in ("=", "\\in"), script))


def partner(parser: Parser, variable: str, other: str, sign: str) -> Partner:
    """Of the letter that a sum's variable is compared with. The summand comes next."""
    own, beside = parser.surroundings.free, parser.surroundings.free_in_display
    if other in parser.bound or other in own or (other in beside and variable not in beside):
        return Partner.FIXED
    summand = _summand(parser)
    if not _is_a_subscript(summand, other):
        counts_pairs = {variable, other} <= _USUAL and variable not in summand
        return Partner.EITHER if counts_pairs or (other in _USUAL and other in summand) else Partner.FIXED
    step = ord(other) - ord(variable) if len(variable + other) == 2 else 0
    is_usual = (step == 1 and sign in ("<", "\\ne")) or (abs(step) == 1 and sign == ">" and other in _USUAL)
    introduced = other in parser.notation.declared and variable not in parser.notation.declared
    return Partner.RUNS if is_usual and other != "t" and not introduced else Partner.EITHER


def _summand(parser: Parser) -> list[str]:
    level = parser.level(parser.position)
    ends = (position for position in level[1:] if parser.texts[position] in words.SIGNS)
    return parser.texts[parser.position : next(ends, parser.matching(level[-1]) + 1 if level else 0)]


def _is_a_subscript(marks: list[str], letter: str) -> bool:
    starts = (position + 1 for position, mark in enumerate(marks) if mark == "_")
    return any(letter in marks[start : argument_end(marks, start)] for start in starts)
