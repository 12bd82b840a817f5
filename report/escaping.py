"""Any text as LaTeX that prints it, and does nothing else."""

from __future__ import annotations

import re
import unicodedata

from ..symbolic.printing.glyphs import DELIMITERS, LARGE, LETTERS, OPERATORS, RELATIONS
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
_BREAK = "\0"  # inert() has removed any other


def escaped(text: str) -> str:
    """Long words, such as paths, may break anywhere."""
    text = _LONG_WORD.sub(lambda word: _BREAK.join(word[0]), inert(unicodedata.normalize("NFC", text)))
    parts = [_character(character) for character in re.sub("(?<=-)(?=-)", "\1", text)]
    # TeX reads a line at a time, into a buffer of limited size.
    return "%\n{}".join("".join(parts[start : start + 400]) for start in range(0, len(parts), 400))


def _character(character: str) -> str:
    if character in _TEXT_CHARACTERS:
        return _TEXT_CHARACTERS[character]
    if character.isascii():
        return {_BREAK: r"\dlbreak{}", "\1": "{}"}.get(character, character)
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
