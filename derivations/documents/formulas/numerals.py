"""Numbers: with separators, in scientific notation, and mixed with a fraction."""

from __future__ import annotations

import re
from fractions import Fraction
from math import gcd
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term

if TYPE_CHECKING:
    from .parser import Parser

_MAX_DIGITS = 1000
_EXPONENT = re.compile(r"[eE](?:([-+]?)([0-9]{1,3})|\{([-+]?)([0-9]{1,3})\})(?![0-9.^_])")
_UNCERTAINTY = re.compile(r"\(([0-9]{1,2})\)")  # 1.234(5)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00")
_FRACTION = re.compile(r"\{([0-9]{1,3})\}\{([0-9]{1,3})\}|([0-9])([0-9])")


def _ahead(parser: Parser, first: int) -> str:
    """One character for each of the next lexemes."""
    lexemes = parser.lexemes[first : first + 12]
    return "".join(
        x.text if len(x.text) == 1 and text else "?" for x, text in zip(lexemes, parser.texts[first:], strict=False)
    )


def numeral(parser: Parser) -> Term:
    start, digits = parser.position, ""
    while True:
        if parser.peek().isdigit() and parser.peek().isascii():
            grouped = parser.lexeme.spaced and not parser.lexeme.apart
            grouped = grouped and (
                "." in digits or re.match(r"[0-9]{3}(?!\^)", _ahead(parser, parser.position)) is not None
            )
            if digits and (parser.lexeme.blank or parser.lexeme.spaced) and not grouped:
                raise parser.error("two numbers stand side by side")
            digits += parser.advance()
        elif parser.peek() == "." and "." not in digits and parser.peek(1).isdigit():
            digits += parser.advance()
        elif "." not in digits and (comma := re.match(r"\{,\}([0-9]+)", _ahead(parser, parser.position))):
            digits += "." * (len(comma[1]) != 3 or digits == "0")  # a decimal comma
            parser.position += 3
        else:
            break
    if not digits.strip(".") or len(digits) > _MAX_DIGITS:
        raise parser.malformed(f"numbers need 1 to {_MAX_DIGITS} plain digits", start)
    if re.fullmatch("0[0-9]{2,}", digits):
        parser.remarks.opaque = "strings of digits"
    if "." in digits and (uncertainty := _UNCERTAINTY.match(_ahead(parser, parser.position))):
        if parser.choose("uncertainty", False, "bracketed digits as an uncertainty", "bracketed digits as a factor"):
            parser.position += uncertainty.end()
    if _GROUPED.fullmatch(digits) and parser.choose("thousands", False, "a point between thousands", "a decimal point"):
        digits = digits.replace(".", "")
    scale = Fraction(10) ** _exponent(parser, digits)
    value = Fraction(digits) * scale
    if "." in digits:
        parser.remarks.decimals[value] = scale / 10 ** len(digits.partition(".")[2])
    whole = parser.make(start, Op.NUMBER, data=value)
    if digits.isdigit() and value and _is_mixed(parser, start):
        return parser.make(start, Op.PAREN, parser.make(start, Op.ADD, whole, parser.primary()), data="(")
    return whole


def is_glued_on(parser: Parser, before: Term) -> bool:
    """As the digits of T0 and G1(x) are: the first is an argument, and the second a subscript."""
    if (before.args[0] if before.op is Op.POW else before).op not in (Op.SYMBOL, Op.INDEXED):
        return False
    if parser.peek() == "0":
        return not (parser.peek(1) in (".", "{") or parser.peek(1).isdigit())
    return parser.peek().isdigit() and parser.peek(1) == "(" and parser.peek(-1).isupper() and not parser.lexeme.blank


def _exponent(parser: Parser, mantissa: str) -> int:
    """That of 1.5e-3. But 2e-1 may be twice Euler's number, less one."""
    match = _EXPONENT.match(_ahead(parser, parser.position))
    if not match or any(x.blank or x.spaced for x in parser.lexemes[parser.position : parser.position + match.end()]):
        return 0
    sign, power = (match[1], match[2]) if match[2] else (match[3], match[4])
    usual = not match[1] or "." in mantissa or mantissa == "1" or power.startswith("0")
    if not parser.choose("exponent", usual, "e after a number as a power of ten", "e after a number as a factor"):
        return 0
    parser.position += match.end()
    return int(sign + power)


def _is_mixed(parser: Parser, start: int) -> bool:
    """2½ is a mixed number where it is a whole term. Before a symbol, or after a dot, it is more often a product."""
    if parser.peek() != "\\frac" or parser.lexeme.spaced:
        return False
    match = _FRACTION.match(_ahead(parser, parser.position + 1))
    top, bottom = map(int, filter(None, match.groups())) if match else (0, 0)
    if not match or not 0 < top < bottom or parser.peek(1 + match.end()) == "^":
        return False
    alone = parser.peek(1 + match.end()) in (
        "",
        "+",
        "-",
        ")",
        "]",
        "}",
        ",",
        "/",
        "\\times",
        "\\cdot",
        "\\word",
        "\\%",
    )
    alone = alone and (start == 0 or parser.texts[start - 1] in ("+", "-", "(", "[", "{", ",", "/", "\\times"))
    usual = alone and gcd(top, bottom) == 1
    return parser.choose(
        "mixed", usual, "a number before a fraction as a mixed number", "a number before a fraction as a factor"
    )
