"""Any text as LaTeX that prints it, and does nothing else."""

from __future__ import annotations

import re
import unicodedata

from ..symbolic.terms.printing.glyphs import ACCENTS, DELIMITERS, LARGE, LETTERS, OPERATORS, RELATIONS
from .safety import inert

# Reversed, so that the first command listed for a character wins.
MATH_CHARACTERS = {
    glyph: command
    for command, glyph in reversed((LETTERS | OPERATORS | RELATIONS | LARGE | DELIMITERS).items())
    if not glyph.isascii()
} | {"−": "-", "∣": r"\mid", "µ": r"\mu", "√": r"\surd", "𝟙": r"\mathbf{1}"}
MATH_CHARACTERS |= {glyph: rf"\mathbb{{{letter}}}" for glyph, letter in zip("ℂℕℚℝℤ𝔼ℙ", "CNQRZEP", strict=True)}

_TEXT_CHARACTERS = {
    **{character: "\\" + character for character in "{}$&#_%"},
    **{character: f"{{{character}}}" for character in "[]*"},  # never the option of a preceding \\ or \item
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\ldots{}",
    "′": "$'$",
    "§": r"\S{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
    "ᵀ": r"$^\top$",
    "\xa0": "~",
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_LONG_WORD = re.compile(r"\S{18,}")
_MATH_ACCENTS = {mark: command for command, mark in reversed(ACCENTS.items())}
_GLYPH = re.compile(f".[{''.join(_MATH_ACCENTS)}]?", re.DOTALL)
_BREAK, _NO_LIGATURE = "\0", "\1"  # inert() has removed any others


def escaped(text: str) -> str:
    """Long words, such as paths, may break anywhere."""
    text = _LONG_WORD.sub(lambda word: _BREAK.join(_GLYPH.findall(word[0])), inert(unicodedata.normalize("NFC", text)))
    parts = [_glyph(glyph) for glyph in _GLYPH.findall(re.sub("(?<=-)(?=-)", _NO_LIGATURE, text))]
    # TeX reads a line at a time, into a buffer of limited size.
    return "%\n{}".join("".join(parts[start : start + 400]) for start in range(0, len(parts), 400))


def _glyph(glyph: str) -> str:
    """A character, with any accent that Unicode does not compose with it."""
    base, mark = glyph[0], glyph[1:]
    if mark and (letter := base if base.isascii() and base.isalpha() else MATH_CHARACTERS.get(base)):
        return f"${_MATH_ACCENTS[mark]}{{{letter}}}$"
    return "".join(map(_character, glyph))


def _character(character: str) -> str:
    if character in _TEXT_CHARACTERS:
        return _TEXT_CHARACTERS[character]
    if character.isascii():
        return {_BREAK: r"\dlbreak{}", _NO_LIGATURE: "{}"}.get(character, character)
    if character in MATH_CHARACTERS:
        return f"${MATH_CHARACTERS[character]}$"
    kind, *codes = unicodedata.decomposition(character).split() or [""]
    if kind in _SCRIPTS and len(codes) == 1:
        return rf"${{}}{_SCRIPTS[kind]}{{\text{{{_character(chr(int(codes[0], 16)))}}}}}$"
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if base.isascii() and base.isalnum() and not marks:
        return base
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return f"{{[U+{ord(character):04X}]}}"
