"""Words that were typed as runs of italic letters: `log`, `s.t.`, `max\\_depth`, or an "and" between spaces."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ..sources.blocks import Token
from . import vocabulary as words
from .lexemes import Category, Lead
from .tokens import QUAD, spelled

if TYPE_CHECKING:
    from .lexer import Lexer

_NAME = re.compile(r"[A-Za-z]+(?:§[A-Za-z0-9]+)+")
_WORD_SPACE = 5  # mu
_AS_TYPED = {**dict.fromkeys(words.SPACES, "~"), "\\,": "?", "\\_": "§", "\\\\": "&", "\\end{cases}": "&"}
_ABBREVIATION = re.compile(rf"(?:{'|'.join(map(re.escape, words.ABBREVIATIONS))})(?:\.|(?= *[~&]))(?!\w)")
_PHRASE = re.compile(r"[a-z]{2,}(?: *~[ ~]*(?:[a-z]{3,}|to)(?![\w(]))*(?=[.,]? *(?:[~&]|$))")
_OPENERS = frozenset({"(", "[", "\\left", *words.SIZES})
_BLANKS = frozenset({*words.SPACES, " "})
_AWAITING = words.OPERATORS | words.RELATIONS | {"^", "_"}


def letters(lexer: Lexer, first: str, token: Token) -> None:
    start = end = lexer.position
    if start < 2 or len(before := lexer.tokens[start - 2].text) > 1 or before in " ([{}+-=/,&~":
        if (lexer.ahead(1).isalpha() or lexer.ahead(1) in (".", "\\_")) and _takes_words(lexer, token):
            return
        while end < len(lexer.tokens) and end < start + 6 and lexer.tokens[end].text.isalpha():
            end += 1
    word = first + spelled(lexer.tokens[start:end])
    called = spelled(lexer.tokens[end : end + 1]) in _OPENERS and len(word) > 1
    if word in words.BARE_WORDS or (called and word in words.FUNCTIONS):
        lexer.position = end
        lexer.emit(word, token, Category.NAME)
    else:
        lexer.emit(first, token)


def _takes_words(lexer: Lexer, token: Token) -> bool:
    start = lexer.position - 1
    tokens = lexer.tokens[start : start + 60]
    typed = "".join(_AS_TYPED.get(part.text, part.text if len(part.text) == 1 else "?") for part in tokens)
    name = _NAME.match(typed) or _ABBREVIATION.match(typed)
    if not (found := name or _phrase(lexer, typed)):
        return False
    lexer.position = start + found.end()
    text = re.sub("[ ~]+", " ", found[0]).replace("§", "\\_")
    lexer.emit(text, token, Category.NAME if name else Category.TEXT, tokens[: found.end()])
    return True


def _phrase(lexer: Lexer, typed: str) -> re.Match[str] | None:
    """One that starts with a joining word, has space around it, and is no operand as the `by` of ax + by is."""
    before = next((lexeme.mark for lexeme in lexer.lexemes[:-4:-1] if lexeme.category is not Category.GAP), "&")
    leads = before in ("&", "\\\\", ",") or before.startswith("\\begin")
    is_set_off = leads or (lexer.space >= _WORD_SPACE and before not in _AWAITING)
    if not (is_set_off and (found := _PHRASE.match(typed))):
        return None
    rest = lexer.tokens[lexer.position - 1 + found.end() :][:8]
    after = next((words.ALIASES.get(part.text, part.text) for part in rest if part.text not in _BLANKS), "&")
    phrase, is_wide = re.sub("[ ~]+", " ", found[0]), lexer.space >= QUAD
    if after in _AWAITING and not (after == "-" and is_wide):
        return None
    is_last = after in ("&", "\\\\", ",", ".") or after.startswith("\\end")
    if len(phrase) == 2 and (is_last or not (phrase == "if" or (not leads and (is_wide or phrase in ("in", "or"))))):
        return None  # the product a t
    return found if lexer.classify(phrase) != Lead.WORDS or phrase in ("in", "on") else None
