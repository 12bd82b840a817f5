"""The Hadamard product and the cross product. A block matrix is a MATRIX whose entries have shapes."""

from collections.abc import Callable

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece
from ...terms.printing.tex import Printer
from ...terms.sorts import SCALAR, Inference, Shape
from ...terms.term import ONE, Op, Term, node, number

_COLUMN = number(3), ONE


def _infix(sign: str) -> Callable[[Printer, Term], Piece]:
    return lambda out, term: Piece(f" {sign} ".join(out.tex(arg, Level.SCRIPTED) for arg in term.args), Level.SUM)


def _in_space(infer: Inference, term: Term) -> Shape:
    infer.require(
        term, (pair for part in term.args for pair in zip(infer.definite(part) or SCALAR, _COLUMN, strict=True))
    )
    return _COLUMN


def _cross(left: Term, right: Term) -> Term:
    def product(i: int, j: int) -> Term:
        return node(Op.ENTRY, left, i) * node(Op.ENTRY, right, j)

    return node(Op.MATRIX, *(product(i, j) - product(j, i) for i, j in ((2, 3), (3, 1), (1, 2))), data=1)


declare(
    Operator(
        "cross", 2, sort=_in_space, on_matrices=True, takes_complex=True, definition=_cross, tex=_infix(r"\times")
    ),
    Operator(
        "hadamard",
        2,
        sort=lambda infer, term: infer.agree(term, term.args),
        on_matrices=True,
        takes_complex=True,
        tex=_infix(r"\odot"),
    ),
)
