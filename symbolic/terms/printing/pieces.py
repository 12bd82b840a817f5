"""Pieces of TeX that know how tightly they bind, and the spelling of names and numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple


class Level(IntEnum):
    IMPLICATION = auto()
    OR = auto()
    AND = auto()
    RELATION = auto()
    SUM = auto()
    SIGNED = auto()
    PRODUCT = auto()
    SCRIPTED = auto()  # cannot take a superscript as it stands
    ATOM = auto()


class Piece(NamedTuple):
    tex: str
    level: Level = Level.ATOM
    closed: str = ""
    """What to write before another factor, if `tex` would swallow it as `\\sum_i x_i` does."""

    def at(self, level: Level) -> Piece:
        return self if self.level >= level else Piece(fenced(self.tex))


_TALL = re.compile(r"\\(?:d?frac|sum|prod|int|begin|binom)(?![A-Za-z])")
_HOLE = re.compile(r"(?<!\\)#")
_BRACED = re.compile(r"\{[^{}]*\}")
_MAX_DECIMALS = 12


def fenced(tex: str, left: str = "(", right: str = ")") -> str:
    if _TALL.search(tex):
        return rf"\left{left} {tex} \right{right}"
    return f"{left} {tex} {right}" if left[-1].isalpha() else f"{left}{tex}{right}"


def open_ended(tex: str) -> Piece:
    return Piece(tex, Level.PRODUCT, fenced(tex))


def script(tex: str) -> str:
    return tex if re.fullmatch(r"[A-Za-z0-9+*-]", tex) else f"{{{tex}}}"


def outside_braces(tex: str) -> str:
    count = 1
    while count:
        tex, count = _BRACED.subn("", tex)
    return tex


def holes(name: str) -> int:
    return len(_HOLE.findall(name))


def subscripted(tex: str, index: str) -> str:
    return f"({tex})_{script(index)}" if "_" in outside_braces(tex) else f"{tex}_{script(index)}"


@lru_cache(4096)
def named(name: str, indices: tuple[str, ...] = ()) -> Piece:
    """The name with an index in each hole; a hole without one shows a dot."""
    stem = name.rstrip("′")
    tex = _filled(stem, indices)
    tex = re.sub(r"(?<!\\)([_^])\{([A-Za-z0-9+*-])\}", r"\1\2", tex)
    if extra := indices[holes(stem) :]:
        tex = subscripted(tex, ",".join(extra))
    if primes := "'" * (len(name) - len(stem)):
        tex = f"{{{tex}}}{primes}" if re.search("['^]", outside_braces(tex)) else tex + primes
    return Piece(tex, Level.SCRIPTED if re.search("['^]", outside_braces(tex)) else Level.ATOM)


def _filled(name: str, indices: Sequence[str]) -> str:
    first, *rest = _HOLE.split(name)
    plain = all(re.fullmatch(r"\w|\\[A-Za-z]+", index) for index in indices)
    for position, following in enumerate(rest):
        index = indices[position] if position < len(indices) else r"\cdot"
        if first.endswith(("_", "^")):
            index = f"{{{index}}}"
        elif position and not rest[position - 1] and not plain:
            index = "," + index
        first = _joined(_joined(first, index), following)
    return first


def _joined(left: str, right: str) -> str:
    return f"{left} {right}" if right[:1].isalpha() and re.search(r"\\[A-Za-z]+$", left) else left + right


@lru_cache(1024)
def numeral(value: Fraction, *, slash: bool = False) -> Piece:
    """Halves, quarters and eighths stay fractions; other short decimals are written as such."""
    if value < 0:
        return Piece("-" + numeral(-value, slash=slash).tex, Level.SIGNED)
    top, bottom = (format(Decimal(part), "f") for part in value.as_integer_ratio())  # str() limits its digits
    if bottom == "1":
        return Piece(top)
    if 8 % value.denominator and 10**_MAX_DECIMALS % value.denominator == 0:
        digits = format(Decimal(int(value * 10**_MAX_DECIMALS)), "f").zfill(_MAX_DECIMALS + 1)
        return Piece(f"{digits[:-_MAX_DECIMALS]}.{digits[-_MAX_DECIMALS:].rstrip('0')}")
    return Piece(f"{top}/{bottom}" if slash else rf"\frac{{{top}}}{{{bottom}}}", Level.SCRIPTED)
