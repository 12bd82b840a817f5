"""The Hadamard product. A block matrix is a MATRIX whose entries have shapes."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece
from ...terms.printing.tex import Printer
from ...terms.term import Term


def _hadamard(out: Printer, term: Term) -> Piece:
    return Piece(r" \odot ".join(out.tex(arg, Level.SCRIPTED) for arg in term.args), Level.SUM)


declare(
    Operator(
        "hadamard",
        2,
        sort=lambda infer, term: infer.agree(term, term.args),
        on_matrices=True,
        takes_complex=True,
        tex=_hadamard,
    ),
)
