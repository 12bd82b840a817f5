"""Conjugates and what is made of them. `conj`, `re` and `im` act on each entry of a matrix."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece, fenced
from ...terms.printing.tex import Printer
from ...terms.sorts import SCALAR, Inference, Shape
from ...terms.term import ONE, Op, Term, call, node


def _entrywise(infer: Inference, term: Term) -> Shape:
    return infer.visit(term.args[0])


def _flipped(infer: Inference, term: Term) -> Shape:
    shape = infer.definite(term.args[0])
    return shape and (shape[1], shape[0])


def _of_squares(infer: Inference, term: Term) -> Shape:
    infer.operand(term)
    shape = infer.agree(term, term.args)
    infer.require(term, [infer.resolved(shape) or SCALAR])
    return shape


def _starred(out: Printer, term: Term) -> Piece:
    return Piece(out.tex(term.args[0], Level.ATOM) + "^*", Level.SCRIPTED)


def _dagger(out: Printer, term: Term) -> Piece:
    inner = out.tex(term.args[0], Level.ATOM)
    if term.args[0].op is not Op.MUL and inner.startswith("|") and inner.endswith(r"\rangle"):
        return Piece(r"\langle " + inner[1:].removesuffix(r"\rangle").strip() + "|")
    return Piece(inner + r"^\dagger", Level.SCRIPTED)


def _ket(out: Printer, term: Term) -> Piece:
    space = "" if term.args[1].op is Op.IDENTITY else f"_{{{out.small(term.args[1])}}}"
    return Piece(rf"|{out.small(term.args[0])}\rangle{space}")


declare(
    Operator("conj", sort=_entrywise, takes_complex=True, tex=_starred, sympy="conjugate"),
    Operator(
        "re", sort=_entrywise, takes_complex=True, is_real=True, spellings=r"\Re", tex=r"\operatorname{Re}", sympy="re"
    ),
    Operator(
        "im", sort=_entrywise, takes_complex=True, is_real=True, spellings=r"\Im", tex=r"\operatorname{Im}", sympy="im"
    ),
    Operator(
        "adjoint",
        sort=_flipped,
        on_matrices=True,
        takes_complex=True,
        definition=lambda x: node(Op.TRANSPOSE, call("conj", x)),
        tex=_dagger,
        sympy="Adjoint",
    ),
    Operator(
        "commutator",
        2,
        sort=_of_squares,
        on_matrices=True,
        takes_complex=True,
        definition=lambda a, b: a * b - b * a,
        tex=lambda out, term: Piece(fenced(out.listed(term.args), "[", "]")),
    ),
    Operator(
        "anticommutator",
        2,
        sort=_of_squares,
        on_matrices=True,
        takes_complex=True,
        definition=lambda a, b: a * b + b * a,
        tex=lambda out, term: Piece(fenced(out.listed(term.args), r"\{", r"\}")),
    ),
    # The state |k⟩ of an orthonormal basis, counted from 0, and the identity of its space.
    Operator(
        "ket",
        2,
        sort=lambda _, term: (term.args[1].args[0], ONE),
        takes_complex=True,
        tex=_ket,
    ),
)
