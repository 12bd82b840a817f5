"""Small matrices of any scalars, and arithmetic on values that may be either. A 1×1 matrix is a scalar."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from ..terms.term import UnsupportedError
from .failures import ShapeError
from .numbers import ONE, ZERO, Token, Value, is_zero, tidy

MAX_SIZE = 12


class Shape(NamedTuple):
    rows: int
    columns: int


SCALAR = Shape(1, 1)


class Compound:
    """A value that is no scalar. Using it as one is a fault of the formula, wherever that happens."""

    __slots__ = ()

    def _refuse(self, *_: Value) -> Value:
        raise ShapeError("a matrix, set or tuple stands where a scalar should")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _refuse


class Items(Compound, tuple[Value, ...]):
    """A tuple, or the name of a family of distributions and its parameters."""


class Elements(Compound, list[Value]):
    """A finite set."""


class Matrix(Compound):
    __slots__ = ("entries", "shape")

    def __init__(self, shape: Shape, entries: list[Value]) -> None:
        self.shape = shape
        self.entries = entries


def matrix(shape: Shape, entries: list[Value]) -> Value:
    return entries[0] if len(entries) == 1 else Matrix(shape, entries)


def build(rows: int, columns: int, entry: Callable[[int, int], Value]) -> Value:
    if max(rows, columns) > MAX_SIZE**2:
        raise UnsupportedError("a matrix this large")
    return matrix(Shape(rows, columns), [entry(i, j) for i in range(rows) for j in range(columns)])


def shape(value: Value) -> Shape:
    return value.shape if type(value) is Matrix else SCALAR


def entries(value: Value) -> list[Value]:
    return value.entries if type(value) is Matrix else [value]


def rows_of(value: Value) -> list[list[Value]]:
    flat, width = entries(value), shape(value).columns
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def entrywise(change: Callable[[Value], Value], value: Value) -> Value:
    if type(value) is Matrix:
        return Matrix(value.shape, [change(entry) for entry in value.entries])
    return change(value)


def token(value: Value) -> Token | None:
    """A key for an exact value, or None for any other."""
    if type(value) is fmpq:
        return int(value.p) if value.q == 1 else str(value)
    if type(value) is Matrix and is_exact(value):
        return str(rows_of(value)) if any(value.entries) else 0  # the number 0 has any shape
    return None


def is_exact(value: Value) -> bool:
    return {fmpq}.issuperset(map(type, entries(value)))


def to_flint(value: Matrix) -> fmpq_mat:
    return fmpq_mat(*value.shape, value.entries)


def transpose(value: Value) -> Value:
    rows, table = shape(value).rows, rows_of(value)
    return build(len(table[0]), rows, lambda i, j: table[j][i])


def add(left: Value, right: Value) -> Value:
    if type(left) is not Matrix and type(right) is not Matrix:
        return left + right
    if shape(left) == shape(right):
        return Matrix(left.shape, [a + b for a, b in zip(left.entries, right.entries, strict=True)])
    if is_zero(left) or is_zero(right):
        return right if is_zero(left) else left
    raise ShapeError("the terms of a sum have different shapes")


def total(values: Iterable[Value]) -> Value:
    result: Value = ZERO
    for value in values:
        if result is ZERO:
            result = value
        else:
            result = add(result, value) if type(value) is Matrix or type(result) is Matrix else result + value
    return result


def negate(value: Value) -> Value:
    return Matrix(value.shape, [-entry for entry in value.entries]) if type(value) is Matrix else -value


def subtract(left: Value, right: Value) -> Value:
    return add(left, negate(right))


def scale(factor: Value, value: Value) -> Value:
    if type(value) is Matrix:
        return Matrix(value.shape, [factor * entry for entry in value.entries])
    return factor * value


def _dot(row: Sequence[Value], column: Sequence[Value]) -> Value:
    return tidy(total(a * b for a, b in zip(row, column, strict=True)))


def _matrix_product(left: Matrix, right: Matrix) -> Value:
    result = Shape(left.shape.rows, right.shape.columns)
    if is_exact(left) and is_exact(right):
        return matrix(result, [tidy(entry) for entry in (to_flint(left) * to_flint(right)).entries()])
    columns = [right.entries[j :: result.columns] for j in range(result.columns)]
    return matrix(result, [_dot(row, column) for row in rows_of(left) for column in columns])


def multiply(factors: Iterable[Value]) -> Value:
    """The product in order. A run of factors that comes to 1×1 is a scalar wherever it stands."""
    scalar: Value = ONE
    runs: list[Matrix] = []
    for factor in factors:
        while type(factor) is Matrix and runs and runs[-1].shape.columns == factor.shape.rows:
            factor = _matrix_product(runs.pop(), factor)
        if type(factor) is Matrix:
            runs.append(factor)
        else:
            scalar = factor if scalar is ONE else scalar * factor
    if not runs:
        return tidy(scalar)
    if len(runs) > 1:
        raise ShapeError("the factors of a product do not fit together")
    return runs[0] if scalar is ONE else scale(tidy(scalar), runs[0])
