"""A position in the tokens of a formula, and the arguments and lengths that commands take from there."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..sources.blocks import Token
from . import vocabulary as words

QUAD = 18  # mu
_AMOUNT = re.compile(r" *=? *([-+]? *[\d.]*) *(?:(mu|pt|bp|px|ex|em|mm|cm|in|pc|fil+)|(\\fontdimen\d\\font|\\\w+))?")
_STRETCH = re.compile(r"( *(plus|minus) *-?[\d.]+ *(fil+|[a-z]{2}))*")
_LENGTHS = ("skip", "sep", "width", "space", "font", "jot", "indent", "height", "depth", "@M")


def spelled(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)


def _width(amount: re.Match[str] | None) -> float:
    """In mu. A length that is not known counts as wide."""
    try:
        return float(amount[1].replace(" ", "")) * words.MU_PER_UNIT[amount[2]] if amount else QUAD
    except (KeyError, ValueError):
        return -1 if amount and "-" in amount[1] else QUAD


def width_of(length: str) -> float:
    return _width(_AMOUNT.match(length))


class TokenCursor(ABC):
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = list(tokens)
        self.position = 0

    @abstractmethod
    def unclosed(self, opener: Token) -> None:
        """Called for an argument that never ends."""

    def push(self, token: Token, *parts: str | Sequence[Token]) -> None:
        """Read these next. A string is a token at the place of `token`, or, for a brace, at an edge of the command."""
        end = max(token.end, self.tokens[self.position - 1].end)
        places = {"{": (token.start, token.start), "}": (end, end)}
        runs = ([Token(p, *places.get(p, (token.start, token.end)))] if isinstance(p, str) else p for p in parts)
        self.tokens[self.position : self.position] = [part for run in runs for part in run]

    def upcoming(self) -> str:
        while self.position < len(self.tokens) and self.tokens[self.position].text == " ":
            self.position += 1
        return self.ahead(1)

    def ahead(self, count: int) -> str:
        return spelled(self.tokens[self.position : self.position + count])

    def take(self, text: str) -> bool:
        found = self.ahead(1) == text
        self.position += found
        return found

    def argument(self, opener: str = "{", closer: str = "}") -> Sequence[Token]:
        first = self.upcoming()
        start, depth = self.position, 0
        if first != opener:
            self.position += bool(first)
            return self.tokens[start : self.position]
        for end in range(start, len(self.tokens)):
            depth += (self.tokens[end].text == opener) - (self.tokens[end].text == closer)
            if depth == 0:
                self.position = end + 1
                return self.tokens[start + 1 : end]
        self.position += 1
        self.unclosed(self.tokens[start])
        return ()

    def optional(self) -> Sequence[Token]:
        return self.argument("[", "]") if self.upcoming() == "[" else ()

    def skip_arguments(self, kinds: str) -> None:
        if "m" in kinds:
            self.take("*")
        for kind in kinds:
            self.optional() if kind == "o" else self.argument()

    def amount(self) -> float:
        """Pass over a number or length that stands without braces, and give its width."""
        text = self.ahead(40)
        amount = _AMOUNT.match(text)
        assert amount is not None
        end = amount.start(3) if amount[3] and not amount[3].endswith(_LENGTHS) else amount.end()
        stretch = _STRETCH.match(text, end)
        end = stretch.end() if stretch else end
        while end > 0:
            end -= len(self.tokens[self.position].text)
            self.position += 1
        return _width(amount)
