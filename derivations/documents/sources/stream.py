"""TeX's tokens, read one at a time, and the ways in which a command takes its arguments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from . import limits
from .blocks import Token

PARAGRAPH = "\\par"
DIRECTIVE = "%derivlint"
"""The text of a token that spans what follows `derivlint:` in a comment."""

_TOKEN = r"""
    (?P<plain>[^\\%\s<])
  | (?P<environment>\\(?P<side>begin|end)[ \t]*+\{[ ]*+(?P<name>[^{}\\\#%\n]{1,80}?)[ ]*+\})
  | (?P<command>\\(?:[LETTERS]+|\S))
  | (?P<paragraph>[^\S\n]*+\n[^\S\n]*+\n\s*+)
  | (?P<space>\s++)
  | (?P<comment>%++(?:[ \t]*+derivlint:[ \t]*+(?P<note>[^\n]*+)|[^\n]*+)(?:\n[ \t]*+(?!\n))?)
  | (?P<html><!--(?:\s*+derivlint:\s*+(?P<html_note>[^\n]{0,1000}?)|[^\n]{0,1000}?)[ ]?-->)
  | (?P<control_space>\\(?=\s))
  | (?P<other>.)
"""
_IN_DOCUMENT = re.compile(_TOKEN.replace("LETTERS", "A-Za-z"), re.VERBOSE)
_IN_PACKAGE = re.compile(_TOKEN.replace("LETTERS", "A-Za-z@"), re.VERBOSE)
_SPELLING = {"paragraph": PARAGRAPH, "space": " ", "control_space": "\\ "}


class TeXError(Exception):
    def __init__(self, message: str, token: Token, *, skips: bool = False) -> None:
        super().__init__(message)
        self.token, self.skips = token, skips


class Budget:
    """The tokens that a document may still read again or produce, which keeps its cost linear."""

    def __init__(self) -> None:
        self.left = limits.DOCUMENT_EXPANSION_TOKENS

    def spend(self, tokens: int) -> None:
        self.left -= tokens
        if self.left < 0:
            raise limits.Refusal(
                f"macros and unclosed groups exceed the limit of {limits.DOCUMENT_EXPANSION_TOKENS:,} tokens"
            )


class Stream:
    """The tokens of `text`, whose first character stands at `offset`, after any that were put back."""

    def __init__(self, text: str = "", offset: int = 0, budget: Budget | None = None) -> None:
        self.text = text
        self.offset = offset
        self.position = 0
        self.pending: list[Token] = []
        self.last = Token("", offset, offset)
        self.budget = budget or Budget()
        self._pattern = _IN_DOCUMENT

    @property
    def at_is_letter(self) -> bool:
        return self._pattern is _IN_PACKAGE

    def make_at_letter(self, letter: bool) -> None:
        self._pattern = _IN_PACKAGE if letter else _IN_DOCUMENT

    def next(self) -> Token | None:
        if self.pending:
            self.last = self.pending.pop()
            return self.last
        while match := self._pattern.match(self.text, self.position):
            start, self.position = match.span()
            kind = match.lastgroup or ""
            if kind == "plain" or kind == "command":
                self.last = Token(match[0], start + self.offset, self.position + self.offset)
            elif token := self._rare(kind, match):
                self.last = token
            else:
                continue
            return self.last
        return None

    def _rare(self, kind: str, match: re.Match[str]) -> Token | None:
        if kind in ("comment", "html"):
            group = "note" if kind == "comment" else "html_note"
            if match[group] is None:
                return None
            return Token(DIRECTIVE, match.start(group) + self.offset, match.end(group) + self.offset)
        text = f"\\{match['side']}{{{match['name']}}}" if kind == "environment" else _SPELLING.get(kind, match[0])
        return Token(text, match.start() + self.offset, match.end() + self.offset)

    def push(self, tokens: Sequence[Token]) -> None:
        self.pending.extend(reversed(tokens))

    def finish(self) -> None:
        self.pending.clear()
        self.position = len(self.text)

    def raw(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Consumes source text that is not to be read as tokens."""
        match = None if self.pending else pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def take(self, text: str, *, after_space: bool = True) -> Token | None:
        """Consumes the next token if it is `text`."""
        last, position, seen = self.last, self.position, []
        waiting = len(self.pending)
        while token := self.next():
            if token.text == text:
                return token
            seen.append(token)
            if token.text != " " or not after_space or len(seen) > 8:
                break
        self.push(seen[:waiting])
        self.last, self.position = last, position
        return None

    def visible(self) -> Token | None:
        while (token := self.next()) and token.text in (" ", DIRECTIVE):
            pass
        return token

    def argument(self) -> list[Token]:
        """One token, or the content of a group."""
        command = self.last
        token = self.visible()
        if token is None or token.text in ("}", PARAGRAPH):
            self.push([token] if token else [])
            raise TeXError("an argument is missing here", command)
        return self.until(("}",)) if token.text == "{" else [token]

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        return self.until((closer,), opener if opener + closer == "()" else "") if self.take(opener) else None

    def until(self, delimiter: Sequence[str], nests: str = "") -> list[Token]:
        """The tokens before `delimiter`, outside any group. If it never comes, nothing is consumed."""
        opener, size, depth, inner = self.last, len(delimiter), 0, 0
        tokens: list[Token] = []
        while len(tokens) < limits.FORMULA_TOKENS and (token := self.next()):
            tokens.append(token)
            if depth == 0 and token.text == delimiter[-1] and texts(tokens[-size:]) == list(delimiter):
                if not inner:
                    return tokens[:-size]
                inner -= 1
            inner += depth == 0 and token.text == nests
            depth += (token.text == "{") - (token.text == "}")
            in_long_group = depth > 0 or delimiter[-1] == "}"
            if depth < 0 or token.text == "\\begin{document}" or (token.text == PARAGRAPH and not in_long_group):
                break
        self._unread(tokens, opener)
        raise TeXError(f"`{opener.text}` has no closing `{''.join(delimiter)}`", opener)

    def _unread(self, tokens: list[Token], opener: Token) -> None:
        self.budget.spend(len(tokens))
        if opener.end - opener.start == 1 and self.text.startswith(opener.text, opener.start - self.offset):
            self.position = opener.end - self.offset  # from the source again, so that verbatim text stays verbatim
            self.pending.clear()
        else:
            self.push(tokens)


def lex(text: str, offset: int = 0) -> list[Token]:
    """At most one token more than a formula may have."""
    stream, tokens = Stream(text, offset), list[Token]()
    while len(tokens) <= limits.FORMULA_TOKENS and (token := stream.next()):
        tokens.append(token)
    return tokens


def texts(tokens: Iterable[Token]) -> list[str]:
    return [token.text for token in tokens]


def spelled(tokens: Iterable[Token] | None) -> str:
    return "".join(texts(tokens or ())).strip()


def split(tokens: Sequence[Token], separator: str) -> list[list[Token]]:
    """The parts outside any group, less their outer spaces and braces. With no separator, each token or group."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth or token.text != separator:
            parts[-1].append(token)
        if depth == 0 and separator in (token.text, ""):
            parts.append([])
    return [_stripped(part) for part in parts if separator or spelled(part)]


def _stripped(tokens: list[Token]) -> list[Token]:
    visible = [index for index, token in enumerate(tokens) if token.text not in (" ", PARAGRAPH)]
    tokens = tokens[visible[0] : visible[-1] + 1] if visible else []
    depths = accumulate((token.text == "{") - (token.text == "}") for token in tokens[:-1])
    return tokens[1:-1] if len(tokens) > 1 and all(depths) else tokens


def environment(text: str) -> str:
    """The name in a `\\begin{name}` or `\\end{name}` token, and "" for any other."""
    return text[text.index("{") + 1 : -1] if text.startswith(("\\begin{", "\\end{")) else ""
