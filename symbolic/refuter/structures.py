"""Matrices that have a property by construction."""

from __future__ import annotations

from flint import fmpq, fmpq_mat

from .cells import ANY, POSITIVE, Sketch
from .ranges import PROJECTION
from .scalars import ONE, ZERO, Value

SYMMETRIC = frozenset({"symmetric", "positive-definite", "positive-semidefinite"})


def _diagonal(entries: list[fmpq]) -> fmpq_mat:
    return fmpq_mat([[entry if i == j else ZERO for j in range(len(entries))] for i, entry in enumerate(entries)])


def _triangular(size: int, sketch: Sketch) -> fmpq_mat:
    """Lower triangular with ones on the diagonal, and so invertible."""
    return fmpq_mat([[sketch.draw(ANY) if j < i else fmpq(i == j) for j in range(size)] for i in range(size)])


def _rotation(size: int, sketch: Sketch) -> fmpq_mat:
    """The Cayley transform of a skew matrix: orthogonal, with rational entries."""
    lower, unit = _triangular(size, sketch), _diagonal([ONE] * size)
    skew = lower - lower.transpose()
    return (unit - skew) * (unit + skew).inv()


def _square(properties: set[str], size: int, sketch: Sketch) -> fmpq_mat | None:
    if PROJECTION in properties:
        basis = _rotation(size, sketch) if properties & SYMMETRIC else _triangular(size, sketch)
        return basis * _diagonal([ONE] * (size - 1) + [ZERO]) * basis.inv()
    if "orthogonal" in properties:
        mirror = _diagonal([ONE] * (size - 1) + [sketch.random.choice((ONE, -ONE))])
        return mirror if properties & {"diagonal", *SYMMETRIC} else _rotation(size, sketch) * mirror
    definite = bool(properties & {"positive-definite", "positive-semidefinite"})
    pivots = [sketch.draw(POSITIVE if definite else ANY) for _ in range(size)]
    if properties == {"positive-semidefinite"} and sketch.style.edges:
        pivots[-1] = ZERO
    if "diagonal" in properties:
        return _diagonal(pivots)
    if definite:
        lower = _triangular(size, sketch)
        return lower * _diagonal(pivots) * lower.transpose()
    return None


def propose(properties: set[str], rows: int, columns: int, sketch: Sketch) -> list[Value]:
    """Entries row by row, or none if freely drawn ones will do."""
    square = _square(properties, max(rows, columns), sketch)
    return [] if square is None else [square[i, j] for i in range(rows) for j in range(columns)]
