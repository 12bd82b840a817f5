"""Arithmetic and roots. The printer itself lays out arithmetic, since that decides all brackets."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece
from ...terms.printing.tex import Printer
from ...terms.sorts import Inference, Shape
from ...terms.term import ZERO, E, Op, Term, node


def _product(infer: Inference, term: Term) -> Shape:
    # A run of factors that multiplies out to 1×1 is a scalar wherever it stands, as in A xᵀy.
    runs: list[tuple[Term, Term]] = []
    for rows, columns in filter(None, map(infer.definite, term.args)):
        if runs and infer.unify(runs[-1][1], rows):
            rows = runs.pop()[0]
        if infer.resolved((rows, columns)):
            runs.append((rows, columns))
    if len(runs) > 1:
        infer.mismatch(term)
    return infer.resolved((runs[0][0], runs[-1][1])) if runs else None


def _quotient(infer: Inference, term: Term) -> Shape:
    infer.scalars(term, term.args[1:])
    return infer.visit(term.args[0])


def _power(infer: Inference, term: Term) -> Shape:
    # A matrix that is not known to be square may be meant entry by entry.
    if term.args[0] == E and (shape := infer.definite(term.args[1])) and shape[0] == shape[1]:
        return shape
    infer.scalars(term, term.args[1:])
    if shape := infer.definite(term.args[0]):
        infer.require(term, [shape])
    return shape


def _radical(out: Printer, term: Term) -> Piece:
    degree = "".join(f"[{out.small(degree)}]" for degree in term.args[1:])
    return Piece(rf"\sqrt{degree}{{{out.tex(term.args[0])}}}", Level.SCRIPTED)


def _root_domain(radicand: Term, degree: Term) -> list[Term]:
    """An odd root of a negative number is real."""
    degree = degree.args[0] if degree.op is Op.NEG else degree
    return [] if degree.op is Op.NUMBER and degree.data % 2 == 1 else [node(Op.GE, radicand, ZERO)]


declare(
    Operator(Op.ADD, sort=lambda infer, term: infer.agree(term, term.args)),
    Operator(Op.NEG, linear=0),
    Operator(Op.MUL, sort=_product),
    Operator(Op.DIV, linear=0, sort=_quotient),
    Operator(Op.POW, sort=_power),
    Operator("sqrt", domain=lambda x: [node(Op.GE, x, ZERO)], tex=_radical),
    Operator("root", 2, domain=_root_domain, tex=_radical),
)
