"""Python names for a document's symbols. They are built from ASCII letters and digits alone."""

from __future__ import annotations

import keyword
import re
from collections import Counter
from collections.abc import Iterable

from ...symbolic.terms.printing import glyphs

_WORD = re.compile(r"\\?[A-Za-z]+|[0-9]+|[-+*'′]")
_MARKS = {"+": "plus", "-": "minus", "*": "star", "ast": "star", "'": "prime", "′": "prime"}
_FONTS = {*glyphs.MATH_FONTS, *glyphs.TEXT_FONTS, r"\operatorname", r"\left", r"\right"}


def identifiers(names: Iterable[str]) -> dict[str, str]:
    """By TeX name. Where two would be alike, fonts and variants tell them apart, and failing that a number."""
    short = {name: _identifier(name, False) for name in names}
    uses, found = Counter(short.values()), dict[str, str]()
    for name in sorted(short, key=lambda name: (uses[short[name]], len(name), name)):
        wanted = candidate = short[name] if uses[short[name]] == 1 else _identifier(name, True)
        count = 1
        while candidate in found.values():
            candidate = f"{wanted}_{(count := count + 1)}"
        found[name] = candidate
    return found


def _identifier(name: str, in_full: bool) -> str:
    words: list[str] = []
    accents: list[str] = []
    for token in _WORD.findall(name):
        word = token.removeprefix("\\")
        if token in glyphs.ACCENTS or (token in _FONTS and in_full):
            accents.append(re.sub("^(wide|math)", "", word))
        elif token not in _FONTS:
            word = word.removeprefix("var") if token in glyphs.GLYPHS and not in_full else word
            words, accents = [*words, _MARKS.get(word, word), *reversed(accents)], []
    text = "_".join(words) or "x"
    return f"x_{text}" if text[0].isdigit() else f"{text}_" if keyword.iskeyword(text) else text
