"""An expression taken at a point, or between two: f|ₓ₌₀ and [F]ₐᵇ."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.term import BINDERS, Op, Term, bare, node, plain, substitute, symbol
from . import names, uninterpreted
from .letters import base_letter

if TYPE_CHECKING:
    from .parser import Parser

_UNCLEAR = "an evaluation whose variable is not clear"


def at_bar(parser: Parser) -> bool:
    return parser.peek() == "|" and parser.peek(1) == "_" and not parser.open_bars


def is_derivative(term: Term) -> bool:
    return bare(term).op in (Op.PARTIAL, Op.DERIVATIVE)


def has_upper_end(parser: Parser) -> bool:
    if not parser.take("^"):
        return False
    first, end = parser.script_range()
    parser.position -= 1
    return parser.texts[first:end] != ["\\top"] and names.is_exponent(parser, first, end)


def evaluated(parser: Parser, start: int, body: Term) -> Term:
    """The subscript comes next."""
    script = parser.script()
    transposed = parser.peek(1) == "T" and "=" in parser.texts[slice(*script)] and is_derivative(body)
    if has_upper_end(parser) and not transposed:
        return between(parser, start, body, script)
    return at_point(parser, start, body, script)


def at_point(parser: Parser, start: int, body: Term, script: tuple[int, int]) -> Term:
    if "=" in parser.texts[slice(*script)]:
        items = [item.term for item in parser.listing(*script)]
        if all(item.op is Op.EQ and plain(item.args[0]).op is Op.SYMBOL for item in items):
            for item in items:
                body = _taken_at(parser, body, plain(item.args[0]), item.args[1])
            return parser.make(start, Op.PAREN, body, data="(")
    elif bare(body).op is Op.PARTIAL and (variable := plain(bare(body).args[1])).op is Op.SYMBOL:
        texts = parser.texts[slice(*script)]
        if "," not in texts and ("".join(texts).isdigit() or base_letter(variable.data) in texts):
            return parser.make(start, Op.PAREN, _taken_at(parser, body, variable, parser.within(*script)), data="(")
    parser.remarks.opaque = _UNCLEAR
    return uninterpreted.labelled(parser, start, "#|_{@}", script, body, about=_UNCLEAR)


def _taken_at(parser: Parser, body: Term, variable: Term, point: Term) -> Term:
    """With a binder, which also reaches the variable inside a defined name."""
    term = bare(body)
    if term.op is Op.PARTIAL and plain(term.args[1]) == variable:
        return node(Op.DERIVATIVE, variable, term.args[0], point)
    if variable.data not in term.names:
        parser.remarks.opaque = _UNCLEAR
    if not term.ops.isdisjoint((Op.CASES, Op.CALL)):
        parser.remarks.vague[None] = "the value at a point is read as a limit"
    if any(inner.data in ("indicator", "sign", "floor", "ceil") or inner.op is Op.CASES for inner in term.walk()):
        parser.remarks.opaque = "the value of a function that jumps"
    return value_at(body, variable, point)


def value_at(body: Term, variable: Term, point: Term) -> Term:
    """As a limit. An unknown function need not be continuous, so it is taken at the point itself."""

    def moved(term: Term) -> Term:
        if term.op is Op.APPLY:
            return substitute(term, {variable.data: point})
        return term if term.op in BINDERS or term.op is Op.PARTIAL else term.map(moved)

    value = body if variable.data in point.names else moved(body)
    # A defined name may still hold the variable.
    symbols = {term.data for term in value.walk() if term.op in (Op.SYMBOL, Op.INDEXED)}
    return value if value != body and symbols <= point.names else node(Op.LIMIT, variable, value, point, data="")


def between(parser: Parser, start: int, body: Term, lower: tuple[int, int]) -> Term:
    """With limits, so that an infinite end makes sense."""
    floor = parser.within(*lower)
    parser.advance()
    ceiling = parser.argument()
    ceiling = ceiling.args[1] if ceiling.op is Op.EQ else ceiling
    if floor.op is Op.EQ:
        variable, floor = floor.args
    else:
        free = {term.data for term in body.walk() if term.op is Op.SYMBOL} & body.names
        candidates = (free & parser.notation.integration_variables or free) - floor.names - ceiling.names
        variable = symbol(candidates.pop()) if len(candidates) == 1 else body
    if variable.op is not Op.SYMBOL or variable.data not in body.names:
        parser.remarks.opaque = _UNCLEAR
        return parser.uninterpreted(start, "#|_{#}^{#}", body, floor, ceiling, about=_UNCLEAR)
    if body.op is Op.SYMBOL and body.data not in parser.notation.integration_variables:
        parser.remarks.opaque = _UNCLEAR  # F|ₐᵇ
    difference = node(Op.LIMIT, variable, body, ceiling, data="-") - node(Op.LIMIT, variable, body, floor, data="+")
    return parser.make(start, Op.PAREN, difference, data="(")


def at_arguments(parser: Parser, start: int, function: Term, derivative: Term) -> Term:
    """(∂V/∂a)(b, c) is the derivative of V, taken at (b, c)."""
    if parser.peek() != "(" or function.op not in (Op.SYMBOL, Op.APPLY):
        return derivative
    usual = "," in names.bracket_content(parser) or names.is_single_atom(parser, names.bracket_content(parser))
    if not usual or not parser.choose("point", True, "the bracket after a derivative as a point", "it as a factor"):
        return derivative
    points = [point for group in parser.arguments() for point in group]
    variables = [variable.data for variable in function.args if variable.op is Op.SYMBOL]
    bound = _bound(derivative)
    if (
        not len(points) == len(function.args) == len(set(variables))
        or Op.PARTIAL in bound.ops
        or not bound.names <= function.names
    ):
        parser.remarks.opaque = "a derivative at a point, of a function whose arguments are not known"
        return parser.make(start, Op.MUL, derivative, *points)
    return parser.respan(start, substitute(bound, dict(zip(variables, points, strict=True))))


def _bound(term: Term) -> Term:
    if term.op is not Op.PARTIAL or (variable := plain(term.args[1])).op is not Op.SYMBOL:
        return term
    return node(Op.DERIVATIVE, variable, _bound(term.args[0]), variable)
