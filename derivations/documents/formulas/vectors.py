"""Products of two vectors: ⟨x, y⟩, x · y and x × y."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ....symbolic.terms.term import NAMED, Op, Term, bare, node
from .cursor import is_uninterpreted
from .letters import is_capital, letter_of, stem_of

if TYPE_CHECKING:
    from .notation import Notation
    from .parser import Parser

_ENCLOSED = (Op.SYMBOL, Op.INDEXED, Op.PAREN)
_BOLD = re.compile(r"\\(mathbf|vec)\{")


def inner_product(parser: Parser, start: int, left: Term, right: Term) -> Term:
    left, right = (side if side.op in _ENCLOSED else node(Op.PAREN, side, data="(") for side in (left, right))
    return parser.make(start, Op.CALL, node(Op.TRANSPOSE, left) * right, data="inner")


def cross_product(parser: Parser, start: int, left: Term, right: Term) -> Term:
    if Op.TUPLE in left.ops | right.ops:
        return parser.uninterpreted(start, "# \\times #", left, right, about="cross products of lists")
    if not any(_is_vector(part, parser.notation) for part in _vectors_in(left)):
        about = "a × that may be a cross product or one of matrices"
        return parser.uninterpreted(start, "# \\times #", left, right, about=about)
    bold = (part for operand in (left, right) for part in _vectors_in(operand) if _is_bold(part))
    parser.learned.flags.update(f"crossed:{letter_of(part.data)}" for part in bold)
    return parser.make(start, Op.CALL, left, right, data="cross")


def ends_in_two_vectors(parser: Parser, factors: Sequence[Term], sign: str) -> bool:
    """In aᵀb · c the dot only scales c. In ‖f · g‖ it may multiply two functions."""
    notation = parser.notation
    if any(bare(factor).op is Op.TRANSPOSE for factor in factors):
        return False
    operands = [[*_vectors_in(factor)] for factor in factors[-2:]]
    is_vector = _is_vector if sign == "\\cdot" else _may_be_a_vector
    if all(any(is_vector(part, notation) for part in parts) for parts in operands):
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


def _vectors_in(term: Term) -> Iterator[Term]:
    """The parts of which any one, if it is a vector, makes the term one."""
    term = bare(term)
    if term.op in (Op.ADD, Op.NEG):
        yield from (inner for part in term.args for inner in _vectors_in(part))
    elif term.op is Op.MUL and Op.TRANSPOSE not in term.ops:
        yield from _vectors_in(term.args[-1])
    elif term.op in (Op.DIV, Op.PARTIAL, Op.DERIVATIVE):
        yield from _vectors_in(term.args[term.op is Op.DERIVATIVE])
    else:
        yield term


def _is_vector(term: Term, notation: Notation) -> bool:
    if term.op in NAMED:
        is_typed = _is_bold(term) and (not is_capital(term.data) or "\\vec" in letter_of(term.data))
        return is_typed or term.data in notation.vectors or f"crossed:{letter_of(term.data)}" in notation.flags
    if term.op is Op.MATRIX:
        return term.data in (1, len(term.args))
    return term.op is Op.TUPLE or (term.op is Op.CALL and term.data == "cross")


def _may_be_a_vector(term: Term, notation: Notation) -> bool:
    """A bold capital is a field to a physicist."""
    return _is_vector(term, notation) or (_is_bold(term) and stem_of(term.data) not in notation.matrices)


def _is_bold(term: Term) -> bool:
    return term.op in NAMED and not is_uninterpreted(term) and bool(_BOLD.search(letter_of(term.data)))
