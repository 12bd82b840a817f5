"""The values of block matrices and Hadamard products, and the truth of the semidefinite order."""

from collections.abc import Sequence

from ...refuter.failures import ShapeError
from ...refuter.hooks import CALLS, RULES
from ...refuter.matrices import Shape, entries, matrix, rows_of, shape, subtract
from ...refuter.numbers import ZERO, Value, is_zero
from ...refuter.scope import Scope
from ...terms.term import Op, Term
from ..matrices.evaluate.operations import has_property


def _extent(line: Sequence[Value], axis: int) -> int:
    """Of a row or a column of blocks. The number 0 fills any block."""
    sizes = {shape(block)[axis] for block in line if not is_zero(block)} or {1}
    if len(sizes) > 1:
        raise ShapeError("the blocks of a matrix do not fit together")
    return sizes.pop()


def _assembled(term: Term, scope: Scope) -> Value:
    blocks, count = scope.quantities(term.args), term.data
    widths = [_extent(blocks[column::count], 1) for column in range(count)]
    flat: list[Value] = []
    for start in range(0, len(blocks), count):
        line = blocks[start : start + count]
        for row in range(_extent(line, 0)):
            for block, width in zip(line, widths, strict=True):
                flat += [ZERO] * width if is_zero(block) else rows_of(block)[row]
    return matrix(Shape(len(flat) // sum(widths), sum(widths)), flat)


def _hadamard(term: Term, scope: Scope) -> Value:
    left, right = scope.quantities(term.args)
    if is_zero(left) or is_zero(right):
        return ZERO
    if shape(left) != shape(right):
        raise ShapeError("the factors of a Hadamard product have different shapes")
    return matrix(shape(left), [a * b for a, b in zip(entries(left), entries(right), strict=True)])


def _ordered(term: Term, scope: Scope) -> Value:
    lower, upper = scope.quantities(term.args if term.op is Op.PRECEQ else term.args[::-1])
    return has_property(subtract(upper, lower), "positive-semidefinite")


RULES |= {Op.MATRIX: _assembled, Op.PRECEQ: _ordered, Op.SUCCEQ: _ordered}
CALLS["hadamard"] = _hadamard
