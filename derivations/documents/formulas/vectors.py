"""Products of two vectors: ⟨x, y⟩, x · y and x × y."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare, node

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


def ends_in_two_vectors(factors: Sequence[Term], notation: Notation) -> bool:
    """In aᵀb · c the dot only scales c."""
    transposed = any(bare(factor).op is Op.TRANSPOSE for factor in factors)
    return not transposed and all(_is_vector(factor, notation) for factor in factors[-2:])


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
