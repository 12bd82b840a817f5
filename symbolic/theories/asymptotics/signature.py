"""Remainders. Each takes its gauge, and has a meaning only inside an ASYMPTOTIC claim, which names the limit."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece
from ...terms.sorts import ANY, Inference, Shape
from ...terms.term import Op, Term

BIG_O, LITTLE_O, ELLIPSIS = REMAINDERS = "big_o", "little_o", "ellipsis"
"""The gauge of the dots that cut off a series is the power in its last term: what they hide is smaller."""


def is_remainder(term: Term) -> bool:
    return term.op is Op.CALL and term.data in REMAINDERS


def remainders(term: Term) -> list[Term]:
    return [part for part in term.walk() if is_remainder(part)] if Op.CALL in term.ops else []


def _any_shape(infer: Inference, term: Term) -> Shape:
    infer.check(term.args)
    return ANY


declare(
    Operator(BIG_O, tex="O", sort=_any_shape),
    Operator(LITTLE_O, tex="o", sort=_any_shape),
    Operator(ELLIPSIS, tex=lambda out, term: Piece(r"\cdots"), sort=_any_shape),
    Operator(Op.ASYMPTOTIC, sort=lambda infer, term: infer.agree(term, term.args[:2])),
)
