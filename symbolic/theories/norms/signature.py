"""Norms and inner products with a subscript. The Euclidean norm belongs to the theory of matrices.

A *tag* is a subscript that names a norm. A square matrix as a tag is a weight; any other is only a name.
"""

from collections.abc import Callable

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece, fenced, script
from ...terms.printing.tex import Printer
from ...terms.sorts import Inference
from ...terms.term import Term, call


def _of_anything(infer: Inference, term: Term) -> None:
    """A function has a norm too, and no shape."""
    infer.check(term.args[:1])


def _of_matrix(infer: Inference, term: Term) -> None:
    infer.operand(term)


def _of_pair(infer: Inference, term: Term) -> None:
    infer.agree(term, term.args[:2])


def _bars(label: str = "") -> Callable[[Printer, Term], Piece]:
    def layout(out: Printer, term: Term) -> Piece:
        return Piece(fenced(out.tex(term.args[0]), r"\|", r"\|") + "_" + script(label or out.small(term.args[1])))

    return layout


def _eigenvalue(label: str) -> Callable[[Printer, Term], Piece]:
    return lambda out, term: Piece(rf"\lambda_{{{label}}}" + fenced(out.tex(term.args[0]), "(", ")"))


def _angles(out: Printer, term: Term) -> Piece:
    return Piece(fenced(out.listed(term.args[:2]), r"\langle ", r" \rangle") + "_" + script(out.small(term.args[2])))


declare(
    Operator(
        "frobenius",
        sort=_of_matrix,
        takes_complex=True,
        is_real=True,
        on_matrices=True,
        definition=lambda x: call("norm", x),
        tex=_bars("F"),
    ),
    Operator(
        "euclidean",
        sort=_of_matrix,
        takes_complex=True,
        is_real=True,
        on_matrices=True,
        definition=lambda x: call("norm", x),
        tex=_bars("2"),
    ),
    Operator("spectral", sort=_of_matrix, on_matrices=True, tex=_bars("2")),
    Operator("eigmin", sort=_of_matrix, on_matrices=True, tex=_eigenvalue(r"\min")),
    Operator("eigmax", sort=_of_matrix, on_matrices=True, tex=_eigenvalue(r"\max")),
    # Of the entries of a vector, for a positive or infinite p.
    Operator("pnorm", 2, sort=_of_anything, tex=_bars()),
    # Any seminorm, by its tag.
    Operator("normed", 2, sort=_of_anything, tex=_bars()),
    # Any inner product, by its tag, and the norm that comes from it.
    Operator("pairing", 3, sort=_of_pair, tex=_angles),
    Operator("induced", 2, sort=_of_anything, tex=_bars()),
)
