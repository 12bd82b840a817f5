"""Physical units: upright names of known units that follow a number."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term
from ....symbolic.theories.numbers.units import UNITS
from ..sources.blocks import Token
from . import vocabulary as words
from .lexemes import Category, Lexeme

if TYPE_CHECKING:
    from .parser import Parser

_GLYPHS = {"\\mu": "µ", "\\upmu": "µ", "\\Omega": "Ω"}
_NAME = re.compile(r"µ? ?[A-Za-zΩ]+")
_POWER = r"(?:\^(?:[0-9]|\{-?[0-9]\}))?"
_COMPOUND = re.compile(rf" *{_NAME.pattern}{_POWER}(?:(?: *[/·] *| +){_NAME.pattern}{_POWER})* *")
_ENDS_A_NUMBER = frozenset("0123456789})]")
_JOINS = ("/", "\\cdot")


def unit_lexemes(content: Sequence[Token], before: Sequence[Lexeme]) -> list[Lexeme]:
    """Of upright text such as `kg\\,m/s^2`, if it follows a number or a unit and names only units."""
    previous = next((lexeme for lexeme in reversed(before) if lexeme.category is not Category.GAP), None)
    if previous is None or not (previous.mark in _ENDS_A_NUMBER or previous.text in UNITS):
        return []
    spelled = [" " if token.text in words.SPACES else _GLYPHS.get(token.text, token.text) for token in content]
    spelled = ["·" if text == "\\cdot" else text for text in spelled]
    text = "".join(spelled)
    if len(text) != len(content) or not _COMPOUND.fullmatch(text) or (text.isalpha() and text.isascii()):
        return []
    lexemes = []
    for match in re.finditer(rf"{_NAME.pattern}|[^ ]", text):
        part, tokens = match[0].replace(" ", ""), content[match.start() : match.end()]
        if part.isalpha() and part not in UNITS:
            return []
        category = Category.NAME if part.isalpha() else Category.MARK
        lexemes.append(
            Lexeme(part.replace("·", "\\cdot"), tokens[0].start, tokens[-1].end, category, spaced=part.isalpha())
        )
    return lexemes


def _symbol(parser: Parser, ahead: int = 0) -> tuple[str, int]:
    """The unit that stands there, and how many lexemes it takes."""
    micro = parser.peek(ahead) == "\\mu"
    name = "µ" * micro + ("Ω" if parser.peek(ahead + micro) == "\\Omega" else parser.word(ahead + micro))
    if name not in UNITS or parser.peek(ahead + micro + 1) in ("(", "[", "_", "'"):
        return "", 0
    lexeme = parser.lexemes[parser.position + ahead + micro]
    is_variable = ("\\Omega" if name == "Ω" else f"\\mathrm{{{name}}}") in parser.notation.variables
    return ("", 0) if is_variable or lexeme.applies else (name, 1 + micro)


def at_unit(parser: Parser, factor: Term) -> bool:
    """Whether a unit follows the factor. One letter, as in 2N, needs a space or a decimal before it."""
    name = _symbol(parser)[0] if parser.peek() in ("\\word", "\\mu", "\\Omega") else ""
    if not name or factor.names or (name == "Ω" and not parser.lexeme.spaced):
        return False
    return len(name) > 1 or parser.lexeme.spaced or bool(parser.remarks.decimals)


def unit(parser: Parser) -> Term:
    """A product of powers of units. All that follows a slash is divided by, as in J/mol K."""
    start = parser.position
    above, below = [_power(parser)], list[Term]()
    while True:
        joined = parser.peek() in _JOINS
        if not _symbol(parser, joined)[0]:
            break
        divides = joined and parser.advance() == "/"
        (below if divides or below else above).append(_power(parser))
    term = parser.multiply(start, above)
    return parser.make(start, Op.DIV, term, parser.multiply(start, below)) if below else term


def _power(parser: Parser) -> Term:
    start, (name, length) = parser.position, _symbol(parser)
    parser.position += length
    term = parser.make(start, Op.UNIT, data=name)
    return parser.make(start, Op.POW, term, parser.argument()) if parser.take("^") else term
