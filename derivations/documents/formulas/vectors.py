"""Products of two vectors: ⟨x, y⟩, x · y and x × y."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare, node
from .letters import is_capital

if TYPE_CHECKING:
    from .notation import Notation
    from .parser import Parser

_ENCLOSED = (Op.SYMBOL, Op.INDEXED, Op.PAREN)
_TYPED_AS_VECTOR = re.compile(r"\\vec\{|\\mathbf\{[a-z]\}")


def inner_product(parser: Parser, start: int, left: Term, right: Term) -> Term:
    left, right = (side if side.op in _ENCLOSED else node(Op.PAREN, side, data="(") for side in (left, right))
    return parser.make(start, Op.CALL, node(Op.TRANSPOSE, left) * right, data="inner")


def cross_product(parser: Parser, start: int, left: Term, right: Term) -> Term:
    if Op.TUPLE in left.ops | right.ops:
        return parser.uninterpreted(start, "# \\times #", left, right, about="cross products of lists")
    return parser.make(start, Op.CALL, left, right, data="cross")


def ends_in_two_vectors(parser: Parser, factors: Sequence[Term], sign: str) -> bool:
    """In aᵀb · c the dot only scales c. In ‖f · g‖ it may multiply two functions."""
    notation = parser.notation
    if any(bare(factor).op is Op.TRANSPOSE for factor in factors):
        return False
    if all(_is_vector(factor, notation) for factor in factors[-2:]):
        return True
    if sign != "\\cdot":
        return False
    normed = (notation.normed - notation.functions) | notation.vectors
    return (
        all(not normed.isdisjoint(combined(factor)) for factor in factors[-2:])
        and not _is_in_norm(parser)
        and parser.choose("dot", True, "the dot as an inner product", "the dot as a plain product")
    )


def combined(term: Term) -> Iterator[str]:
    """The small letters of which the term is a linear combination."""
    term = bare(term)
    if term.op in (Op.SYMBOL, Op.INDEXED) and not is_capital(term.data):
        yield term.data
    elif term.op in (Op.ADD, Op.NEG):
        yield from (name for part in term.args for name in combined(part))
    elif term.op is Op.MUL:
        yield from combined(term.args[-1])


def _is_in_norm(parser: Parser) -> bool:
    before = parser.texts[: parser.position]
    return bool(before.count("\\|") % 2 or "".join(before).count("||") % 2) or (
        before.count("\\lVert") > before.count("\\rVert")
    )


def _is_vector(term: Term, notation: Notation) -> bool:
    term = bare(term)
    if term.op is Op.CALL:
        return bool(term.data == "cross")
    if term.op in (Op.SYMBOL, Op.INDEXED):
        return bool(_TYPED_AS_VECTOR.match(term.data)) or term.data in notation.vectors
    if term.op in (Op.TUPLE, Op.MATRIX):
        return term.op is Op.TUPLE or term.data in (1, len(term.args))
    if term.op is Op.MUL:
        return Op.TRANSPOSE not in term.ops and _is_vector(term.args[-1], notation)
    return term.op in (Op.ADD, Op.NEG) and any(_is_vector(part, notation) for part in term.args)
