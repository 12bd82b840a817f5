"""A unit of measurement. The printer itself lays out ROUNDED, as it does every relation."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece
from ...terms.printing.tex import Printer
from ...terms.term import Op, Term


def _unit(out: Printer, term: Term) -> Piece:
    name = term.data.replace("µ", r"\mu ").replace("Ω", r"\Omega")
    return Piece(rf"\mathrm{{{name}}}")


declare(
    Operator(Op.UNIT, tex=_unit),
    Operator("magnitude"),  # of a unit, in SI base units
    Operator(Op.ROUNDED, sort=lambda infer, term: infer.agree(term, term.args[:2])),
)
