"""Notation that is parsed, but has no meaning for the engines. It becomes an arbitrary function of its operands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.term import ZERO, Op, Term, call, symbol
from ..sources.vocabulary import commands
from . import conjugates, names
from . import vocabulary as words
from .cursor import tex_of
from .lexemes import depth_change

if TYPE_CHECKING:
    from .parser import Parser

_PLACEHOLDERS = frozenset({"\\cdot", "\\bullet", "*", "\\star", "\\bot", "\\top", "\\Box", "\\times", ".", ":"})
_STATES = commands("uparrow downarrow")
_AFTER_PLACEHOLDER = words.CLOSING | words.BARS | {"", ",", ";"}
_BEFORE_A_VALUE = frozenset({"|", "\\mid", "=", ",", "(", "{", "_", "\\{", "\\cell", "\\\\"})
_TRUTH_SIGN = symbol("\\pm")


def labelled(parser: Parser, start: int, pattern: str, script: tuple[int, int], *operands: Term, about: str) -> Term:
    """The label takes the place of the `@` in the pattern, after all operands."""
    label, inner = names.label(parser, *script)
    return parser.uninterpreted(start, pattern.replace("@", label), *operands, *inner, about=about)


def plus_or_minus(parser: Parser, start: int, term: Term) -> Term:
    """All ± of a step take the upper sign together, or the lower."""
    parser.remarks.abstraction = "the signs ± and ∓"
    return parser.make(start, Op.MUL, call("pm", _TRUTH_SIGN), term)


def infix(parser: Parser, start: int, left: Term, stop: frozenset[str]) -> Term:
    sign = parser.advance()
    label, inner = names.label(parser, *parser.script()) if parser.take("_") else ("", [])
    pattern = f"# {sign}" + f"_{{{label}}}" * bool(label) + " #"
    return parser.uninterpreted(start, pattern, left, *inner, parser.signed(stop), about=f"the operation ${sign}$")


def at_colon(parser: Parser) -> bool:
    """That of a ratio, or of two tensors. In brackets a colon starts a condition."""
    if parser.peek() != ":" or parser.open_bars:
        return False
    return not sum(map(depth_change, parser.texts[: parser.position])) and parser.peek(1) not in ("", ":")


def one_sided(parser: Parser, start: int, point: Term) -> Term:
    """The t− of X(t−), or of X(t − 0)."""
    side = parser.advance()
    parser.take("0")
    return parser.uninterpreted(start, f"#{side}", point, about="one-sided limits", scalar=True)


def sign_as_value(parser: Parser) -> Term | None:
    """As in a sum over s = ±, or in a matrix of signs."""
    before = parser.texts[parser.position - 1] if parser.position else "+"
    if not parser.depth or before not in _BEFORE_A_VALUE or parser.peek(1) not in ("", ",", ")", "\\}", "\\mid"):
        return None
    parser.remarks.opaque = "a sign in place of a value"
    return parser.uninterpreted(parser.position, parser.advance(), about=parser.remarks.opaque)


def with_indices(parser: Parser, start: int, term: Term) -> Term:
    """Those of the tensor package, of which none is an exponent."""
    label, inner = names.label(parser, *parser.script())
    return parser.uninterpreted(start, f"#{{}}{label}", term, *inner, about="upper and lower indices", scalar=True)


def remainder(parser: Parser, start: int, left: Term) -> Term:
    parser.remarks.modular = True
    parser.learned.flags.add("modular")
    return parser.uninterpreted(start, "# \\bmod #", left, parser.product(), about="modular arithmetic", scalar=True)


def subscripted(parser: Parser, start: int, term: Term) -> Term:
    """f(x)_i and the like."""
    first, end = parser.script()
    if parser.texts[first:end] == ["+"] and term.op is not Op.NUMBER:
        return parser.make(start, Op.CALL, term, ZERO, data="max")
    if term.op is Op.APPLY and all(text.isalnum() or text == "," for text in parser.texts[first:end]):
        label, indices = names.label(parser, first, end)
        return parser.uninterpreted(start, f"#_{{{label}}}", term, *indices, about="components of a value", scalar=True)
    return labelled(parser, start, "#_{@}", (first, end), term, about="a subscript on an expression")


def accented(parser: Parser) -> Term:
    """An accent over more than a name. The letters of a segment AB do not commute."""
    start, accent, about = parser.position, parser.advance(), "an accent over an expression"
    if accent == "\\bar" and conjugates.is_bar(parser.notation, parser.texts[slice(*parser.script_range())]):
        return parser.make(start, Op.CALL, parser.argument(), data="conj")
    first, end = parser.script_range()
    inner = [text for text in parser.texts[first:end] if text not in ("{", "}", "'", *words.ACCENTS, *words.FONTS)]
    if inner in (["\\nabla"], ["\\partial"]):
        parser.script()
        while parser.take("_", "^"):
            parser.script()
        parser.remarks.opaque = "a derivative with an accent"
        pattern = tex_of(parser.lexemes[start : parser.position])
        operands = [parser.factor()] if parser.starts_factor() else []
        return parser.uninterpreted(start, pattern + " #" * len(operands), *operands, about=parser.remarks.opaque)
    if parser.peek(1) in words.BIG_OPERATORS and parser.peek(1) not in ("\\nabla", "\\partial"):
        raise parser.error("an accent on an operator is not understood", start)
    if all(text.isalpha() for text in parser.texts[slice(*parser.script_range())]):
        return labelled(parser, start, f"{accent}{{@}}", parser.script(), about=about)
    if accent in ("\\dot", "\\ddot"):
        parser.remarks.opaque = "a dot over an expression"
    return parser.uninterpreted(start, f"{accent}{{#}}", parser.argument(), about=about)


def _is_lone_argument(parser: Parser) -> bool:
    """As the dot of π(· | s) is, which all the functions of a line then share."""
    openers = [at for at in range(parser.position) if parser.texts[at] == "(" and parser.matching(at) > parser.position]
    if not openers or parser.peek(-1) not in ("(", ",") or parser.peek() != "\\cdot":
        return False
    return parser.texts[openers[-1] : parser.matching(openers[-1])].count("\\cdot") == 1


def prefixed(parser: Parser) -> Term | None:
    """A placeholder, ∠ABC, #A, or a name with scripts on its left."""
    start, sign = parser.position, parser.peek()
    if sign in _PLACEHOLDERS and parser.peek(1) in _AFTER_PLACEHOLDER:
        is_argument = _is_lone_argument(parser)
        if sign != "\\bot" and not is_argument:
            parser.remarks.opaque = "a placeholder"  # two of them need not stand for the same
        return parser.uninterpreted(start, parser.advance(), about="a placeholder", scalar=is_argument)
    if sign in _STATES:
        return parser.uninterpreted(start, parser.advance(), about="an arrow in place of a value", scalar=True)
    if parser.take("\\overset", "\\underset"):
        label, inner = names.label(parser, *parser.script())
        pattern = f"{sign}{{{label}}}{{#}}"
        return parser.uninterpreted(start, pattern, *inner, parser.argument(), about="a mark over or under a term")
    if parser.take("\\prescript"):
        (upper, above), (lower, below) = names.label(parser, *parser.script()), names.label(parser, *parser.script())
        pattern = "{}" + f"^{{{upper}}}" * bool(upper) + f"_{{{lower}}}" * bool(lower) + "#"
        return parser.uninterpreted(start, pattern, *above, *below, parser.primary(), about="scripts before a name")
    if not parser.take(*words.PREFIXES):
        return None
    first, about = parser.position, f"the sign ${sign}$"
    while len(parser.peek()) == 1 and parser.peek().isupper() and parser.peek(1) not in ("_", "^", "'", "("):
        parser.advance()
    if parser.position > first:
        return labelled(parser, start, f"{sign} @", (first, parser.position), about=about)
    if sign in ("\\triangle", "\\Box"):
        parser.remarks.opaque = about  # it may be a differential operator
    operands = [parser.factor()] if parser.starts_factor() else []
    return parser.uninterpreted(start, sign + " #" * len(operands), *operands, about=about)
