"""Where a formula ends, and whether it ends at all: one missing delimiter must not swallow the next formula."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass

from . import limits
from .blocks import Token
from .expansion import Expander
from .stream import PARAGRAPH, Stream, TeXError, environment, spelled
from .vocabulary import DISPLAY_OPENERS, DISPLAYS, HEADINGS, TEXT_COMMANDS

_STOPS = DISPLAY_OPENERS | frozenset(HEADINGS) | {"\\end{document}", "\\end{proof}", "\\begin{proof}"}
_NOTABLE = _STOPS | {"{", "}", "$", PARAGRAPH}
_WORDS_LINE = re.compile(r"^[ \t>]*+(?:#+ |[*_]*+[^\W\d_]{2,}+[,.:*]*+(?: [^\W\d_]++[,.:*]*+)*+(?: \$|[ \t]*+$))", re.M)
_IN_BOX = re.compile(r"\$(?:[^${}\n]|\{[^${}\n]{0,99}+\}){1,200}+\$\s{0,9}\}")
BLANK_LINE = re.compile(r"\n[ \t>]*+\n")
_LOOKAHEAD = 2_000


@dataclass
class Content:
    tokens: list[Token]
    closer: Token | None
    """None if the formula was left open."""


def environment_arguments(opener: str, stream: Stream) -> tuple[str, bool]:
    """Consumes a display's arguments. Returns its name without a star, and whether it is numbered."""
    name = environment(opener)
    for kind in DISPLAYS.get(name.rstrip("*"), ""):
        argument = stream.optional() if kind == "o" else stream.argument()
        if kind == "m" and name == "empheq":
            name = spelled(argument).partition("=")[0]
    name = "" if name == "displaymath" else name
    return name.rstrip("*"), bool(name) and not name.endswith("*")


def collect(expander: Expander, closer: str) -> Content:
    """The unexpanded tokens before `closer`. Only a macro that may hide a delimiter is expanded."""
    stream, macros = expander.stream, expander.macros
    tokens: list[Token] = []
    words = 0  # the depth of braces within \text{…}, where `$` starts a formula of its own
    braces = 0
    while token := stream.next():
        text = token.text
        if text in macros.delimiting and not words and (macro := macros.get(text)):
            with suppress(TeXError):  # then it stays, and fails again as part of this formula
                expander.expand(token, macro)
                continue
        position = token.start - stream.offset
        if text == closer == "$" and braces > 0 and not words:
            if tokens[-1].text == "{" or _IN_BOX.match(stream.text, position):  # a box that we do not know by name
                words, braces = 1, braces - 1
        braces += 0 if words else (text == "{") - (text == "}")
        if text == closer == "$" and stream.text.startswith((" $$", "\n$$"), position - 1):
            stream.push([token])  # not the end of this formula, but the start of a display
            break
        if text == closer and not (words and text == "$"):
            return Content(tokens, token)
        if text in _NOTABLE:
            if text == "$" and closer == "$$" and (second := stream.take("$", after_space=False)):
                if not words or stream.text[position - 1 : position].isspace():
                    return Content(tokens, Token("$$", token.start, second.end))
                stream.push([second])
            elif _interrupts(text, closer, tokens, words):
                stream.push([token])
                break
            elif text == "{" and (words or (tokens and tokens[-1].text in TEXT_COMMANDS)):
                braces -= not words
                words += 1
            elif text == "}" and words:
                words -= 1
        if len(tokens) <= limits.FORMULA_TOKENS:
            tokens.append(token)
    return _left_open(tokens, stream)


def _interrupts(text: str, closer: str, tokens: list[Token], words: int) -> bool:
    if text == PARAGRAPH:
        return closer in ("$", "$$", "\\)")
    if text == "$":
        return not words and bool(tokens) and tokens[-1].text == "$" and closer != "$$"
    wrapped = closer in ("$$", "\\]") and text.startswith("\\begin") and len(tokens) < 2 and not spelled(tokens)
    return text in _STOPS and not wrapped


def _left_open(tokens: list[Token], stream: Stream) -> Content:
    """The formula is taken to end with its paragraph, or before any other formula; the rest is text again."""
    end = next((index for index, token in enumerate(tokens) if token.text in (PARAGRAPH, "$")), len(tokens))
    stream.budget.spend(len(tokens) - end)
    stream.push(tokens[end:])
    return Content(tokens[:end], None)


def opens_another(text: str, start: int, closer: int) -> bool:
    """Whether the `$$` at `closer` starts the next display, and so does not end the one begun at `start`."""
    content = text[start:closer]
    if not BLANK_LINE.search(content) and not _WORDS_LINE.search(content.partition("\n")[2]):
        return False
    after = text[closer + 2 : closer + _LOOKAHEAD]
    if BLANK_LINE.split(after, maxsplit=1)[0].count("$$") % 2:
        return True
    return any(_WORDS_LINE.match(paragraph) for paragraph in BLANK_LINE.split(content)[1:]) and "$$" in after
