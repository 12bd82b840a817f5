"""Operators on vectors and matrices. `norm` is Euclidean or Frobenius."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece, script, subscripted
from ...terms.printing.tex import Fenced, Printer
from ...terms.sorts import ANY, SCALAR, Inference, Shape
from ...terms.term import ONE, Op, Term, node, number


def _transposed(infer: Inference, term: Term) -> Shape:
    shape = infer.operand(term)
    return shape and (shape[1], shape[0])


def _of_square(infer: Inference, term: Term) -> None:
    infer.require(term, [infer.operand(term) or SCALAR])


def _of_any(infer: Inference, term: Term) -> None:
    infer.operand(term)


def _of_pair(infer: Inference, term: Term) -> None:
    transposed, second = term.args[0].args
    infer.agree(term, (transposed.args[0], second))


def _of_entry(infer: Inference, term: Term) -> None:
    shape = infer.definite(term.args[0])
    if shape is None or (shape[1] == ONE) != (len(term.args) == 2):
        infer.mismatch(term)


def _laid_out(infer: Inference, term: Term) -> Shape:
    """The entries may be blocks, among which the number 0 takes the size that its row and column leave it."""
    shapes, count = [infer.visit(entry) for entry in term.args], term.data
    if not any(map(infer.resolved, shapes)):
        return number(len(shapes) // count), number(count)
    rows = [shapes[start : start + count] for start in range(0, len(shapes), count)]
    totals = []
    for axis, lines in enumerate((rows, [shapes[column::count] for column in range(count)])):
        sizes = [[(shape or SCALAR)[axis] for shape in line if shape is not ANY] for line in lines]
        if not all(sizes):
            infer.mismatch(term)
        infer.require(term, ((line[0], size) for line in sizes for size in line[1:]))
        extents = [line[0] if line else ONE for line in sizes]
        totals.append(infer.computed(node(Op.ADD, *extents)) if len(extents) > 1 else extents[0])
    return totals[0], totals[1]


def _stacked(infer: Inference, term: Term) -> Shape:
    shape = infer.operand(term)
    return shape and (infer.computed(shape[0] * shape[1]), ONE)


def _diagonal(infer: Inference, term: Term) -> Shape:
    rows, columns = infer.operand(term) or SCALAR
    return rows, rows if columns == ONE else ONE


def _blocks(infer: Inference, term: Term) -> Shape:
    first, second = infer.operand(term) or SCALAR, infer.definite(term.args[1]) or SCALAR
    return infer.computed(first[0] * second[0]), infer.computed(first[1] * second[1])


def _kron(out: Printer, term: Term) -> Piece:
    return Piece(r" \otimes ".join(out.tex(arg, Level.SCRIPTED) for arg in term.args), Level.SUM)


def _transpose(out: Printer, term: Term) -> Piece:
    return Piece(out.tex(term.args[0], Level.ATOM) + r"^\top", Level.SCRIPTED)


def _ones(out: Printer, term: Term) -> Piece:
    [size] = term.args[0].args or term.args
    return Piece(r"\mathbf{1}_" + script(out.small(size)))


def _identity(out: Printer, term: Term) -> Piece:
    return Piece("I_" + script(out.small(term.args[0])) if term.args else "I")


def _matrix(out: Printer, term: Term) -> Piece:
    cells = [out.tex(entry) for entry in term.args]
    rows = (" & ".join(cells[start : start + term.data]) for start in range(0, len(cells), term.data))
    return Piece(r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}")


def _entry(out: Printer, term: Term) -> Piece:
    indices = [out.small(index) for index in term.args[1:]]
    comma = "" if all(len(index) == 1 for index in indices) else ","
    return Piece(subscripted(out.tex(term.args[0], Level.ATOM), comma.join(indices)))


declare(
    Operator(Op.TRANSPOSE, linear=0, sort=_transposed, on_matrices=True, tex=_transpose, sympy="Transpose"),
    Operator(Op.IDENTITY, sort=lambda _, term: (term.args[0], term.args[0]), tex=_identity, sympy="Identity"),
    Operator(Op.MATRIX, sort=_laid_out, tex=_matrix),
    Operator(Op.ENTRY, linear=0, sort=_of_entry, tex=_entry),
    Operator(
        "trace",
        linear=0,
        sort=_of_square,
        on_matrices=True,
        takes_complex=True,
        spellings="tr Tr trace Trace",
        tex=r"\operatorname{tr}",
        sympy="Trace",
    ),
    Operator(
        "det",
        sort=_of_square,
        takes_complex=True,
        on_matrices=True,
        spellings=r"\det Det",
        tex=r"\det",
        sympy="Determinant",
    ),
    Operator("norm", sort=_of_any, takes_complex=True, is_real=True, on_matrices=True, tex=Fenced(r"\|", r"\|")),
    # A vector of ones, as long as the identity that it takes.
    Operator("ones", sort=lambda _, term: (term.args[0].args[0], ONE), on_matrices=True, tex=_ones),
    Operator("vec", linear=0, sort=_stacked, takes_complex=True, on_matrices=True, spellings="vec"),
    Operator("diag", linear=0, sort=_diagonal, takes_complex=True, on_matrices=True, spellings="diag Diag"),
    Operator("kron", 2, sort=_blocks, takes_complex=True, on_matrices=True, tex=_kron),
    # Only as parsed: what ‖x‖₂ and ⟨x, y⟩ mean depends on shapes, so elaboration replaces them.
    Operator("norm2", sort=_of_any, takes_complex=True, is_real=True, on_matrices=True),
    Operator("inner", sort=_of_pair, on_matrices=True),
)
