"""Small matrices of any scalars, and arithmetic on values that may be either. A 1×1 matrix is a scalar."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from ..terms.term import UnsupportedError
from .failures import DomainError, ShapeError, UndefinedError
from .functions import power, sqrt
from .scalars import HALF, ONE, ZERO, Token, Value, divide, fixed, is_integer, is_zero, reciprocal, sign, tidy

MAX_SIZE = 12
_MAX_EXPANDED = 5
_MAX_POWER = 64


class Shape(NamedTuple):
    rows: int
    columns: int


SCALAR = Shape(1, 1)


class Matrix:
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
    if type(value) is Matrix and _is_exact(value):
        return str(rows_of(value))
    return None


def _is_exact(value: Value) -> bool:
    return all(type(entry) is fmpq for entry in entries(value))


def _to_flint(value: Matrix) -> fmpq_mat:
    return fmpq_mat(*value.shape, value.entries)


def identity(size: int) -> Value:
    return build(size, size, lambda i, j: ONE if i == j else ZERO)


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
        result = value if result is ZERO else add(result, value)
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
    if _is_exact(left) and _is_exact(right):
        return matrix(result, [tidy(entry) for entry in (_to_flint(left) * _to_flint(right)).entries()])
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


def square_rows(value: Value) -> list[list[Value]]:
    if shape(value).rows != shape(value).columns:
        raise ShapeError("a matrix is not square")
    return rows_of(value)


def trace(value: Value) -> Value:
    return total(row[i] for i, row in enumerate(square_rows(value)))


def _minor(table: list[list[Value]], row: int, column: int) -> list[list[Value]]:
    return [line[:column] + line[column + 1 :] for i, line in enumerate(table) if i != row]


def determinant_of(table: list[list[Value]]) -> Value:
    """Cofactor expansion where entries are inexact: it divides by nothing, so it needs no pivot."""
    if len(table) == 1:
        return table[0][0]
    if all(type(entry) is fmpq for row in table for entry in row):
        return fmpq_mat(table).det()
    if len(table) > _MAX_EXPANDED:
        raise UnsupportedError("the determinant of a large inexact matrix")
    return total((-1) ** j * entry * determinant_of(_minor(table, 0, j)) for j, entry in enumerate(table[0]))


def determinant(value: Value) -> Value:
    return determinant_of(square_rows(value))


def inverse(value: Value) -> Value:
    if type(value) is not Matrix:
        return reciprocal(value)
    value = entrywise(fixed, value)
    if is_zero(volume := determinant(value)):
        raise UndefinedError("a matrix has no inverse")
    if _is_exact(value):
        return Matrix(value.shape, _to_flint(value).inv().entries())
    table, factor = rows_of(value), reciprocal(volume)
    return build(len(table), len(table), lambda i, j: (-1) ** (i + j) * factor * determinant_of(_minor(table, j, i)))


def leading_minors(value: Value) -> list[Value]:
    table = square_rows(value)
    return [determinant_of([row[:size] for row in table[:size]]) for size in range(1, len(table) + 1)]


def _square_root(value: Matrix) -> Value:
    table = square_rows(value)
    pairs = [(table[i][j], table[j][i]) for i in range(len(table)) for j in range(i)]
    if any(sign(a - b) for a, b in pairs) or any(sign(minor) <= 0 for minor in leading_minors(value)):
        raise UndefinedError("the square root of a matrix that is not positive definite")
    if all(is_zero(entry) for entry, _ in pairs):
        return entrywise(sqrt, value)
    if len(table) > 2:
        raise UnsupportedError("the square root of a full matrix larger than 2×2")
    shift = sqrt(determinant(value))
    return scale(divide(ONE, sqrt(trace(value) + 2 * shift)), add(value, scale(shift, identity(2))))


def raise_to(base: Value, exponent: Value) -> Value:
    if type(exponent) is Matrix:
        raise UnsupportedError("a matrix as an exponent")
    if type(base) is not Matrix:
        return power(base, exponent)
    exponent = fixed(exponent)
    if type(exponent) is fmpq and abs(exponent) == HALF:
        return _square_root(base) if exponent > 0 else inverse(_square_root(base))
    if not is_integer(exponent) or abs(exponent) > _MAX_POWER:
        raise UnsupportedError("this power of a matrix")
    size = len(square_rows(base))
    factor = base if exponent >= 0 else inverse(base)
    return multiply([factor] * abs(int(exponent.p))) if exponent != 0 else identity(size)


def squared_norm(value: Value) -> Value:
    return total(entry * entry for entry in entries(value))


def norm(value: Value) -> Value:
    try:
        return sqrt(squared_norm(value))
    except DomainError as error:
        raise UnsupportedError("the norm of a complex vector") from error


def diag(value: Value) -> Value:
    flat = entries(value)
    if shape(value).columns == 1:
        return build(len(flat), len(flat), lambda i, j: flat[i] if i == j else ZERO)
    table = square_rows(value)
    return build(len(table), 1, lambda i, _: table[i][i])


def vec(value: Value) -> Value:
    flat = entries(transpose(value))
    return matrix(Shape(len(flat), 1), flat)


def kron(left: Value, right: Value) -> Value:
    a, b, (rows, columns) = rows_of(left), rows_of(right), shape(right)
    return build(len(a) * rows, len(a[0]) * columns, lambda i, j: a[i // rows][j // columns] * b[i % rows][j % columns])


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "trace": trace,
    "det": determinant,
    "norm": norm,
    "vec": vec,
    "diag": diag,
    "kron": kron,
}
