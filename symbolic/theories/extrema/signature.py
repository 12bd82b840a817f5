"""The sets that extrema run over. The extremum itself is declared with the other big operators."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece, fenced
from ...terms.printing.tex import Printer
from ...terms.term import Op, Term


def _set_builder(out: Printer, term: Term) -> Piece:
    variable, condition, within = term.args
    return Piece(fenced(f"{out.over(variable, within)} : {out.tex(condition)}", r"\{", r"\}"))


declare(Operator(Op.SUCH, binds=True, tex=_set_builder))
