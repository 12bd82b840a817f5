"""From the tokens between two delimiters to those of a `Formula`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from . import limits
from .blocks import Token
from .counters import without_counting
from .expansion import ACTIVE, Expander, Mode
from .glyphs import in_text_mode, spell_unicode
from .macros import EarlierMacros, Macros
from .overlays import OVERLAYS, TAKE_SLIDES, last_slide
from .stream import DIRECTIVE, PARAGRAPH, Budget, Stream, TeXError, lex, texts

_BOOKDOWN_LABEL = re.compile(r"\(\\#(eq:[\w/:.-]{1,200}+)\)")
_MISDECODED = re.compile("[ÂÃÎÏâð][^\0-\x7fÀ-ÿ]")
_OPENERS = frozenset(("{", "(", "[", "\\{", "\\langle"))
_CLOSERS = frozenset(("}", ")", "]", "\\}", "\\rangle"))


@dataclass(frozen=True)
class Dialect:
    """What Markdown adds to the text of a formula."""

    markdown: bool = False
    inline: bool = False
    quotes: int = 0
    """How many `>` start each line."""

    def lex(self, text: str, offset: int) -> list[Token]:
        if self.quotes:
            text = re.sub(rf"(?<=\n)(?:[ \t]*+>){{1,{self.quotes}}}", lambda marks: " " * len(marks[0]), text)
        tokens = lex(text, offset)
        for label in islice(_BOOKDOWN_LABEL.finditer(text), limits.NESTING) if self.markdown else ():
            start, end = (offset + edge for edge in label.span())
            spelling = [Token(part, start, end) for part in ("\\label", "{", *label[1], "}")]
            tokens = [*(t for t in tokens if t.start < start), *spelling, *(t for t in tokens if t.start >= end)]
        if not self.markdown or not ("\\_" in text or "\\*" in text):
            return tokens
        return [
            token._replace(text=token.text[1]) if not in_text and self._is_escape(token.text, after) else token
            for (token, in_text), after in zip(in_text_mode(tokens), [*texts(tokens[1:]), ""], strict=False)
        ]

    def _is_escape(self, text: str, after: str) -> bool:
        return text == "\\*" or (text == "\\_" and (self.inline or after == "{"))


LATEX = Dialect()


def cook(raw: Sequence[Token], macros: Macros, budget: Budget) -> tuple[Token, ...]:
    """Expands macros and spells out Unicode. Raises TeXError."""
    if len(raw) > limits.FORMULA_TOKENS:
        raise TeXError(f"the formula is longer than the limit of {limits.FORMULA_TOKENS:,} tokens", raw[0])
    tokens, names = list(raw), set(texts(raw))
    if DIRECTIVE in names or PARAGRAPH in names:
        tokens = plain(tokens)
    if not ACTIVE.isdisjoint(names) or any(map(macros.get, names)):
        tokens = _expanded(tokens, macros, budget)
        names = set(texts(tokens))
    if not OVERLAYS.isdisjoint(names) or ("<" in names and not TAKE_SLIDES.isdisjoint(names)):
        tokens = last_slide(tokens)
    if not all(map(str.isascii, names)):
        _check_encoding(tokens)
        tokens = spell_unicode(tokens)
    _check_nesting(tokens)
    return tuple(tokens)


def plain(tokens: Sequence[Token]) -> list[Token]:
    return [t._replace(text=" ") if t.text == PARAGRAPH else t for t in tokens if t.text != DIRECTIVE]


def _expanded(raw: Sequence[Token], macros: Macros, budget: Budget) -> list[Token]:
    stream = Stream(budget=budget)
    stream.push(raw)
    expander = Expander(stream, macros, Mode.MATH)
    tokens: list[Token] = []
    while token := expander.next(tokens):
        tokens.append(token)
    return plain(tokens)


def _check_encoding(tokens: Sequence[Token]) -> None:
    """Read as Latin-1, a β is Î², which would pass for a square."""
    for token, after in pairwise(tokens):
        if _MISDECODED.fullmatch(token.text + after.text):
            raise TeXError("the file mixes UTF-8 with Latin-1, which garbles this sign; save it as UTF-8", token)


def _check_nesting(tokens: Sequence[Token]) -> None:
    if len(tokens) <= limits.NESTING:
        return
    depth = 0
    for token in tokens:
        if token.text in _OPENERS:
            depth += 1
            if depth > limits.NESTING:
                raise TeXError(f"brackets are nested deeper than the limit of {limits.NESTING}", token)
        elif depth and token.text in _CLOSERS:
            depth -= 1


def stray_brace(tokens: Sequence[Token]) -> Token | None:
    opened: list[Token] = []
    for token in tokens:
        if token.text == "{":
            opened.append(token)
        elif token.text == "}":
            if not opened:
                return token
            opened.pop()
    return opened[-1] if opened else None


@dataclass(frozen=True)
class Retokenizer:
    """Reads other text in a formula's place. Text that cannot be expanded has no tokens."""

    macros: Macros
    clock: int
    offset: int
    dialect: Dialect

    def __call__(self, text: str) -> tuple[Token, ...]:
        try:
            macros = EarlierMacros(self.macros, self.clock)
            return without_counting(cook(self.dialect.lex(text, self.offset), macros, Budget()))
        except (TeXError, limits.Refusal):
            return ()
