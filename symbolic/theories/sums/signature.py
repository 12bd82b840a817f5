"""Sums, products and extrema over a set."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece, open_ended, script
from ...terms.printing.tex import Printer
from ...terms.sorts import Inference, Shape
from ...terms.term import NAMED, Op, Term


def looks_whole(limit: Term) -> bool:
    """Whether it is an integer wherever its letters are, as n - 1 is and n/2 is not."""
    if limit.op is Op.NUMBER:
        return bool(limit.data.denominator == 1)
    if limit.op is Op.CALL and limit.data in ("floor", "ceil"):
        return True
    is_fractional = limit.op is Op.DIV or (limit.op is Op.CALL and limit.data in ("sqrt", "log", "exp"))
    return not is_fractional and (limit.op in NAMED or all(map(looks_whole, limit.args)))


def _best(infer: Inference, term: Term) -> Shape:
    """Only numbers are ordered. The place of the extremum is a value of the variable."""
    infer.scalars(term, term.args[1:2])
    return infer.definite(term.args[0]) if term.data.startswith("arg") else None


def _sum(out: Printer, term: Term) -> Piece:
    variable, body, domain = term.args
    if domain.op is Op.RANGE:
        limits = f"_{{{out.tex(variable)}={out.small(domain.args[0])}}}^{script(out.small(domain.args[1]))}"
    else:
        limits = "_" + script(out.over(variable, domain))
    head = r"\sum" if term.op is Op.SUM else r"\prod"
    return open_ended(f"{head}{limits} {out.tex(body, Level.PRODUCT)}")


def _extremum(out: Printer, term: Term) -> Piece:
    variable, body, domain = term.args
    head = "\\" + term.data.replace("arg", "arg\\")
    return open_ended(f"{head}_{script(out.over(variable, domain))} {out.tex(body, Level.PRODUCT)}")


declare(
    Operator(Op.SUM, binds=True, linear=1, tex=_sum),
    Operator(Op.PRODUCT, binds=True, sort=lambda infer, term: infer.definite(term.args[1]), tex=_sum),
    Operator(Op.EXTREMUM, binds=True, sort=_best, tex=_extremum),
)
