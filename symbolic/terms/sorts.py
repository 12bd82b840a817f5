"""The shape of a term, from the declared shapes of its symbols."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from .term import NAMED, ONE, WRAPPERS, Op, Term, number

if TYPE_CHECKING:
    from .context import Context

Shape: TypeAlias = tuple[Term, Term] | None


@dataclass(frozen=True)
class Sort:
    """The sort of a symbol, of each cell of a table, or of a function's values.

    An undeclared name is a real constant. Ranges and properties are facts, not sorts, so that a
    verdict can cite them.
    """

    shape: tuple[Term, Term] | None = None
    """Rows and columns; a vector is a column. Sizes are integers from 1 up."""
    random: bool = False
    values: tuple[Fraction, ...] = ()
    """All values of a finite random variable."""


REAL = Sort()


_SHAPED_LIKE_BODY = frozenset({Op.SUM, Op.PRODUCT, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.LIMIT})
_SHAPED_LIKE_FIRST = WRAPPERS | {Op.NEG, Op.DIV, Op.POW, Op.EXPECT}


def shape_of(term: Term, context: Context) -> Shape:
    """Rows and columns, or None for a scalar. A 1×1 result, such as xᵀy, is a scalar."""
    shape = _shape(term, context)
    return None if shape == (ONE, ONE) else shape


def _shape(term: Term, context: Context) -> Shape:
    op, args = term.op, term.args
    if op in NAMED:
        return context.symbol(term.data).shape
    if op in _SHAPED_LIKE_FIRST:
        return shape_of(args[0], context)
    if op in _SHAPED_LIKE_BODY:
        return shape_of(args[1], context)
    match op:
        case Op.ADD | Op.CASES:
            return next(filter(None, (shape_of(arg, context) for arg in args)), None)
        case Op.MUL:
            return _product_shape([shape for arg in args if (shape := shape_of(arg, context))])
        case Op.TRANSPOSE:
            inner = shape_of(args[0], context)
            return inner and (inner[1], inner[0])
        case Op.IDENTITY:
            return args[0], args[0]
        case Op.MATRIX:
            return number(len(args) // term.data), number(term.data)
        case Op.COVARIANCE | Op.VARIANCE:
            first, second = shape_of(args[0], context), shape_of(args[op is Op.COVARIANCE], context)
            return (first[0] if first else ONE), (second[0] if second else ONE)
        case Op.DERIVATIVE:
            return _derivative_shape(shape_of(args[1], context), shape_of(args[0], context))
        case Op.PARTIAL:
            return _derivative_shape(shape_of(args[0], context), shape_of(args[1], context))
        case Op.CALL:
            return _call_shape(term, context)
    return None


def _product_shape(shapes: list[tuple[Term, Term]]) -> Shape:
    # A run of factors that multiplies out to 1×1 is a scalar wherever it stands, as in A xᵀy.
    open_runs: list[tuple[Term, Term]] = []
    for rows, columns in shapes:
        if open_runs and open_runs[-1][1] == rows:
            rows = open_runs.pop()[0]
        if (rows, columns) != (ONE, ONE):
            open_runs.append((rows, columns))
    return (open_runs[0][0], open_runs[-1][1]) if open_runs else None


def _derivative_shape(body: Shape, variable: Shape) -> Shape:
    """A Jacobian has one row for each entry of the body."""
    return (body[0], variable[0]) if body and variable else body or variable


def _call_shape(term: Term, context: Context) -> Shape:
    if term.data not in ("vec", "diag", "kron"):
        return None
    (rows, columns), *rest = (shape_of(arg, context) or (ONE, ONE) for arg in term.args)
    if term.data == "vec":
        return rows * columns, ONE
    if term.data == "diag":
        return (rows, rows) if columns == ONE else (rows, ONE)
    return rows * rest[0][0], columns * rest[0][1]
