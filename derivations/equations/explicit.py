"""Settles all that depends on shapes, so that a conversion can treat each node by itself."""

from __future__ import annotations

from ...symbolic.terms.context import Context
from ...symbolic.terms.operators import operator_of
from ...symbolic.terms.sorts import SCALAR, Shape, shape_of
from ...symbolic.terms.term import ONE, ZERO, Op, Term, UnsupportedError, call, node, plain
from ...symbolic.theories.probability import families

OF_MATRICES = "@"
"""The `data` of a product or a power of matrices."""


def explicit(term: Term, context: Context) -> Term:
    """A product such as xᵀy becomes the trace of a product of matrices, and a density its formula."""
    operator = operator_of(term)
    if term.op is Op.PDF:
        value, law = term.args
        density = families.density(value, law, context)
        if law.data not in ("normal", "matrix-normal"):
            density = node(Op.CASES, density, node(Op.MEMBER, value, families.support(law)), ZERO, node(Op.AND))
        return explicit(plain(density), context)
    if term.op is Op.CALL and term.data == "pm":
        raise UnsupportedError("±, which gives two values")
    if term.op is Op.CALL and operator.definition and (operator.on_matrices or not operator.sympy):
        return explicit(plain(operator.definition(*term.args)), context)
    if term.op is Op.MUL:
        return _product(term, context)
    done = term.map(lambda argument: explicit(argument, context))
    if term.op is Op.IDENTITY and term.args == (ONE,):
        return ONE
    if term.op is Op.MATRIX and len(term.args) == 1:
        return done.args[0]
    if term.op is Op.MATRIX:
        return _with_zero_blocks(done, [shape_of(cell, context) for cell in term.args], term)
    if term.op is not Op.POW and not operator.on_matrices:
        return done
    shape = shape_of(term.args[0], context)
    if term.op is Op.POW:
        return Term(Op.POW, done.args, OF_MATRICES) if shape else done
    if shape is None and len(term.args) == 1:
        return call("abs", *done.args) if term.data == "norm" else done.args[0]
    return call("diagonal", *done.args) if term.data == "diag" and shape and shape[1] != ONE else done


def _with_zero_blocks(done: Term, shapes: list[Shape], written: Term) -> Term:
    """Among blocks, a 0 has the size that its row and column leave it."""
    if not any(shapes):
        return done
    count, cells = done.data, list(done.args)
    known = {at: shape or SCALAR for at, shape in enumerate(shapes) if written.args[at] != ZERO}
    heights = {at // count: shape[0] for at, shape in known.items()}
    widths = {at % count: shape[1] for at, shape in known.items()}
    for at in range(len(cells)) - known.keys():
        cells[at] = call("zeros", heights[at // count], widths[at % count])
    return done.with_args(tuple(cells))


def _product(term: Term, context: Context) -> Term:
    scalars: list[Term] = []
    runs: list[tuple[Term, Term, list[Term]]] = []
    for factor in term.args:
        if (shape := shape_of(factor, context)) is None:
            scalars.append(explicit(factor, context))
            continue
        (rows, columns), factors = shape, [explicit(factor, context)]
        if runs and runs[-1][1] == rows:
            rows, _, earlier = runs.pop()
            factors = earlier + factors
        if (rows, columns) == SCALAR:
            scalars.append(call("trace", Term(Op.MUL, tuple(factors), OF_MATRICES)))
        else:
            runs.append((rows, columns, factors))
    matrices = tuple(factor for *_, factors in runs for factor in factors)
    return Term(Op.MUL, (*scalars, *([Term(Op.MUL, matrices, OF_MATRICES)] if matrices else [])))
