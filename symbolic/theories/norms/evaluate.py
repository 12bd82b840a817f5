"""The values of norms. One that is only named is given its likeliest model, the Euclidean norm."""

from ...refuter import matrices
from ...refuter.comparisons import Truth
from ...refuter.failures import ShapeError, UndefinedError
from ...refuter.functions import power, sqrt
from ...refuter.hooks import BRANCHING, CALLS, FUNCTIONS
from ...refuter.numbers import Value
from ...refuter.scalars import INFINITY, fixed, reciprocal, sign
from ...refuter.scope import Scope
from ...terms.sorts import shape_of
from ...terms.term import Term, UnsupportedError
from ..matrices.evaluate.operations import has_property, norm


def _pnorm(term: Term, scope: Scope) -> Value:
    vector, order = scope.quantities(term.args)
    if 1 not in matrices.shape(vector) or type(order) is matrices.Matrix:
        raise ShapeError("a p-norm takes a vector and a number")
    sizes = [FUNCTIONS["abs"](entry) for entry in matrices.entries(vector)]
    if order is INFINITY:
        return FUNCTIONS["max"](*sizes)
    if sign(order) <= 0:
        raise UndefinedError("the order of a norm is not positive")
    return power(matrices.total(power(size, order) for size in sizes), reciprocal(order))


def _spectral(term: Term, scope: Scope) -> Value:
    matrix = matrices.entrywise(fixed, *scope.quantities(term.args))
    if 1 in matrices.shape(matrix):
        return norm(matrix)
    return sqrt(FUNCTIONS["max"](*_eigenvalues(matrices.multiply([matrices.transpose(matrix), matrix]), scope)))


def _eigenvalues(matrix: Value, scope: Scope) -> list[Value]:
    if not matrices.is_exact(matrix):
        raise UnsupportedError("the eigenvalues of an inexact matrix")
    scope.world.budget.spend(40)
    polynomial: Value = matrices.to_flint(matrix).charpoly()
    values: list[Value] = []
    for factor, _ in polynomial.factor()[1]:
        roots = [root for root, _ in factor.complex_roots()] if factor.degree() > 1 else []
        if any(root.imag != 0 for root in roots):
            raise UndefinedError("an eigenvalue is not real")
        values += [root.real for root in roots] or [-factor[0] / factor[1]]
    return values


def _extreme_eigenvalue(term: Term, scope: Scope) -> Value:
    matrix = matrices.entrywise(fixed, *scope.quantities(term.args))
    rows, columns = matrices.shape(matrix)
    if rows != columns:
        raise ShapeError("only a square matrix has eigenvalues")
    return matrix if rows == 1 else FUNCTIONS[term.data.removeprefix("eig")](*_eigenvalues(matrix, scope))


def _paired(first: Value, second: Value, tag: Term, scope: Scope) -> Value:
    size = shape_of(tag, scope.world.problem.context)
    if size and size[0] == size[1] and matrices.shape(second).columns == 1:
        if has_property(weight := scope.value(tag), "positive-semidefinite") is Truth.FAILS:
            raise UndefinedError("the weight of a norm is not semidefinite")
        second = matrices.multiply([weight, second])
    if matrices.shape(first) != matrices.shape(second):
        raise ShapeError("the two sides of an inner product differ in shape")
    return matrices.total(a * b for a, b in zip(matrices.entries(first), matrices.entries(second), strict=True))


def _pairing(term: Term, scope: Scope) -> Value:
    first, second = scope.quantities(term.args[:2])
    return _paired(first, second, term.args[2], scope)


def _induced(term: Term, scope: Scope) -> Value:
    [vector] = scope.quantities(term.args[:1])
    return sqrt(_paired(vector, vector, term.args[1], scope))


CALLS |= {"pnorm": _pnorm, "spectral": _spectral, "pairing": _pairing, "induced": _induced}
CALLS["normed"] = lambda term, scope: norm(*scope.quantities(term.args[:1]))
CALLS |= dict.fromkeys(("eigmin", "eigmax"), _extreme_eigenvalue)
BRANCHING |= {"pnorm", "spectral", "eigmin", "eigmax"}
