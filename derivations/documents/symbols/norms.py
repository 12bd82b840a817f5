"""Settles which norm a subscript means, from the shapes of the operand and the subscript."""

from __future__ import annotations

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import ONE, Op, Term, plain
from ..formulas.cursor import Remarks
from .shapes import Sizes

NORMS = ("norm2", "pnorm", "normed", "pairing")
UNNAMED = Term(Op.SYMBOL, data="{\\cdot}{}")


def settled(term: Term, remarks: Remarks, sizes: Sizes, paired: frozenset[Term]) -> Term:
    """`paired` are the subscripts of the inner products beside it."""
    shape, tag = sizes.of(term.args[0]), plain(term.args[-1])
    is_vector = shape is not None and ONE in shape
    if term.data == "norm2":
        return Term(Op.CALL, term.args, "spectral" if shape and not is_vector else "euclidean", term.span)
    if term.data == "pnorm" and is_vector:
        return term
    weight = sizes.of(tag)
    is_weighted = bool(shape and shape[1] == ONE and weight and weight[0] == weight[1] == shape[0])
    if not is_weighted:
        remarks.vague[None] = f"the text may say more of the norm with the subscript ${to_tex(tag)}$"
    if weight and weight[0] == weight[1] and not is_weighted and (term.data == "pairing" or tag in paired):
        remarks.opaque = "an inner product whose weight does not fit"
    if term.data == "pairing":
        return term
    return Term(Op.CALL, term.args, "induced" if is_weighted or tag in paired else "normed", term.span)


def by_convention(term: Term, norm: str, sizes: Sizes) -> Term:
    """With another norm for the bars that have no subscript."""
    term = term.map(lambda part: by_convention(part, norm, sizes))
    if term.op is not Op.CALL or term.data != "norm":
        return term
    if norm == "normed":
        return Term(Op.CALL, (*term.args, UNNAMED), norm, term.span)
    return term if ONE in (sizes.of(term.args[0]) or (ONE,)) else Term(Op.CALL, term.args, norm, term.span)


def paired_tags(terms: list[Term]) -> frozenset[Term]:
    calls = (part for term in terms if Op.CALL in term.ops for part in term.walk() if part.op is Op.CALL)
    return frozenset(plain(part.args[2]) for part in calls if part.data == "pairing")
