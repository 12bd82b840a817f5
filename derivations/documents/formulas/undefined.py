"""Commands whose definition was not found, and which the document uses as it would use a letter.

A letter can start a term and end one. An operator, a relation sign or a piece of layout cannot do both.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Flag, auto
from functools import lru_cache, partial

from ..sources.blocks import Block, Display, Formula, Prose, Token
from . import vocabulary as words
from .grouping import argument_end, marks_of
from .lexemes import Lead, is_foreign
from .lexer import lex

_BEFORE_A_TERM = words.RELATIONS | words.OPERATORS | {*"([,{", ""}
_AFTER_A_TERM = words.RELATIONS | words.OPERATORS - words.SIGNS | {"+", "(", ")", "]", ",", ".", "}", ""}
_GLOSSARY = "\\gls@"
_COMMAND = re.compile(r"\\(?:gls@)?(\w[\w:.-]*)")


class _Use(Flag):
    STARTS = auto()
    ENDS = auto()  # or it is followed by its arguments
    TAKES_A_GROUP = auto()


def with_undefined_letters(blocks: Sequence[Block]) -> Sequence[Block]:
    """The blocks, with each such command as a letter of its own."""
    uses: dict[str, _Use] = {}
    formulas = Counter[str]()
    for formula in (formula for block in blocks for formula in _formulas(block)):
        if found := set(filter(_is_undefined, {token.text for token in formula.tokens})):
            formulas.update(found)
            for command, use in _uses(formula):
                uses[command] = uses.get(command, use) | use
    letters = {
        command: _letter(command)
        for command, count in formulas.items()
        if _is_letter(command, uses.get(command), count)
    }
    if not letters or len(set(letters.values())) < len(letters):
        return blocks
    return [_respelled(block, letters) for block in blocks]


def _is_letter(command: str, use: _Use | None, formulas: int) -> bool:
    return command.startswith(_GLOSSARY) or (use == _Use.STARTS | _Use.ENDS and formulas > 1)


def _letter(command: str) -> str:
    return words.UNDEFINED + re.sub(r"[\W_]", "", command.removeprefix(_GLOSSARY)) + "}"


@lru_cache(4096)
def _is_undefined(text: str) -> bool:
    if not (_COMMAND.fullmatch(text) and is_foreign(text)):
        return False
    return marks_of(lex([Token(text, 0, 0), Token("x", 0, 0)], _no_lead))[:1] == [text]


def _no_lead(_: str) -> Lead:
    return Lead.NONE


def _formulas(block: Block) -> list[Formula]:
    if isinstance(block, Prose):
        return [part for part in block.parts if isinstance(part, Formula)]
    return [block.formula] if isinstance(block, Display) else []


def _uses(formula: Formula) -> Iterator[tuple[str, _Use]]:
    """Outside scripts, where a transpose would look like a letter. A mere mention shows nothing."""
    marks = [lexeme.mark or "\\word" for lexeme in lex(formula.tokens, _no_lead) if lexeme.text.strip("~&")]
    mention = words.RELATIONS.isdisjoint(marks) and words.OPERATORS.isdisjoint(marks)
    position, marks = 0, [*marks, "", ""]
    while position < len(marks):
        mark = marks[position]
        if _is_undefined(mark):
            before, end = marks[position - 1], position + 1
            while end < len(marks) - 2 and marks[end] in ("^", "_", "'"):
                end = end + 1 if marks[end] == "'" else min(argument_end(marks, end + 1), len(marks) - 2)
            if marks[position + 1] == "{" and marks[position + 2] != "}":
                yield mark, _Use.TAKES_A_GROUP
            elif not mention:
                leads = before == "\\\\" or before.startswith("\\begin{")
                last = (marks[position + 1] == "_" or before.isdigit()) and marks[end] in _AFTER_A_TERM - {"("}
                if before in _BEFORE_A_TERM or last or (leads and marks[end] in words.RELATIONS):
                    yield mark, _Use.STARTS
                if marks[end] in _AFTER_A_TERM or (marks[end] == "-" and before in _BEFORE_A_TERM):
                    yield mark, _Use.ENDS
        position = argument_end(marks, position + 1) if mark in ("^", "_") else position + 1


def _respelled(block: Block, letters: Mapping[str, str]) -> Block:
    if isinstance(block, Prose):
        parts = (_with_letters(part, letters) if isinstance(part, Formula) else part for part in block.parts)
        return replace(block, parts=tuple(parts))
    return replace(block, formula=_with_letters(block.formula, letters)) if isinstance(block, Display) else block


def _with_letters(formula: Formula, letters: Mapping[str, str]) -> Formula:
    retokenize = partial(_retokenized, formula.retokenize, letters)
    return replace(formula, tokens=_tokens(formula.tokens, letters), retokenize=retokenize)


def _retokenized(
    retokenize: Callable[[str], tuple[Token, ...]], letters: Mapping[str, str], text: str
) -> tuple[Token, ...]:
    return _tokens(retokenize(text), letters)


def _tokens(tokens: Sequence[Token], letters: Mapping[str, str]) -> tuple[Token, ...]:
    return tuple(token._replace(text=letters[token.text]) if token.text in letters else token for token in tokens)
