"""The values of matrix operations, and the truth of matrix properties."""

from collections.abc import Callable
from itertools import combinations

from flint import acb, acb_mat, arb, arb_mat, fmpq, fmpq_mat

from ....refuter import matrices, symbols
from ....refuter.comparisons import Truth, compare, every
from ....refuter.complexes import Complex, conjugate, enclosed, squared_modulus
from ....refuter.failures import ShapeError, UndefinedError
from ....refuter.functions import exp, power, sqrt
from ....refuter.hooks import CALLS, RULES, Rule
from ....refuter.matrices import Matrix, Shape, add, build, entries, entrywise, matrix, rows_of, scale, shape, total
from ....refuter.numbers import HALF, ONE, ZERO, Value, is_integer, is_zero, tidy
from ....refuter.scalars import divide, fixed, reciprocal, sign
from ....refuter.scope import Scope
from ....terms.term import Op, Term, UnsupportedError

_MAX_EXPANDED = 5
_MAX_POWER = 64


def identity(size: int) -> Value:
    return build(size, size, lambda i, j: ONE if i == j else ZERO)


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
    if matrices.is_exact(value):
        return Matrix(value.shape, matrices.to_flint(value).inv().entries())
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


def exponential(value: Value) -> Value:
    if type(value) is not Matrix:
        return exp(value)
    table = square_rows(entrywise(lambda entry: enclosed(fixed(entry)), value))
    kinds = {type(entry) for row in table for entry in row}
    if not kinds <= {fmpq, arb, acb}:
        raise UnsupportedError("the exponential of a varying matrix")
    return Matrix(value.shape, [tidy(entry) for entry in (acb_mat if acb in kinds else arb_mat)(table).exp().entries()])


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
    return matrices.multiply([factor] * abs(int(exponent.p))) if exponent != 0 else identity(size)


def squared_norm(term: Term, scope: Scope) -> Value:
    """A quantity that varies does not show whether it is real, so the problem is asked."""
    flat = entries(*scope.quantities((term,)))
    return total(map(squared_modulus, flat) if scope.world.problem.is_complex else (entry * entry for entry in flat))


def norm(value: Value) -> Value:
    squares = (squared_modulus(entry) if type(entry) in (Complex, acb) else entry * entry for entry in entries(value))
    return sqrt(total(squares))


def adjoint(value: Value) -> Value:
    return matrices.transpose(
        entrywise(lambda entry: conjugate(entry) if type(entry) in (Complex, acb) else entry, value)
    )


def diag(value: Value) -> Value:
    flat = entries(value)
    if shape(value).columns == 1:
        return build(len(flat), len(flat), lambda i, j: flat[i] if i == j else ZERO)
    table = square_rows(value)
    return build(len(table), 1, lambda i, _: table[i][i])


def vec(value: Value) -> Value:
    flat = entries(matrices.transpose(value))
    return matrix(Shape(len(flat), 1), flat)


def kron(left: Value, right: Value) -> Value:
    a, b, (rows, columns) = rows_of(left), rows_of(right), shape(right)
    return build(len(a) * rows, len(a[0]) * columns, lambda i, j: a[i // rows][j // columns] * b[i % rows][j % columns])


def has_property(value: Value, name: str) -> Truth:
    table = rows_of(value)
    size = len(table)
    if size != len(table[0]):
        return Truth.FAILS
    if name == "invertible":
        return compare(Op.NE, determinant(value), ZERO)
    mirror = matrices.transpose(value) if name in ("orthogonal", "symmetric") else adjoint(value)
    if name in ("orthogonal", "unitary"):
        return compare(Op.EQ, matrices.multiply([mirror, value]), identity(size))
    pairs = [(table[i][j], table[j][i]) for i, j in combinations(range(size), 2)]
    if name == "diagonal":
        return every(compare(Op.EQ, entry, ZERO) for pair in pairs for entry in pair)
    symmetric = every(compare(Op.EQ, a, b) for a, b in zip(entries(value), entries(mirror), strict=True) if a is not b)
    if name in ("symmetric", "hermitian") or symmetric is Truth.FAILS:
        return symmetric
    if name == "positive-definite":
        return min(symmetric, every(compare(Op.GT, minor, ZERO) for minor in leading_minors(value)))
    chosen = (rows for count in range(1, size + 1) for rows in combinations(range(size), count))
    minors = (determinant_of([[table[i][j] for j in rows] for i in rows]) for rows in chosen)
    return min(symmetric, every(compare(Op.GE, minor, ZERO) for minor in minors))


def _of_quantities(function: Callable[..., Value]) -> Rule:
    return lambda term, scope: function(*scope.quantities(term.args))


RULES |= {
    Op.TRANSPOSE: _of_quantities(matrices.transpose),
    Op.IDENTITY: lambda term, scope: identity(symbols.size(term.args[0], scope)),
    Op.ENTRY: lambda term, scope: entries(*scope.quantities(term.args[:1]))[symbols.position(term, scope)],
    Op.HAS: lambda term, scope: has_property(scope.quantities(term.args)[0], term.data),
}
_FUNCTIONS = dict[str, Callable[..., Value]](trace=trace, det=determinant, vec=vec, diag=diag, kron=kron)
CALLS |= {name: _of_quantities(function) for name, function in _FUNCTIONS.items()}
CALLS["norm"] = lambda term, scope: sqrt(squared_norm(term.args[0], scope))
CALLS["ones"] = lambda term, scope: build(symbols.size(term.args[0].args[0], scope), 1, lambda *_: ONE)
