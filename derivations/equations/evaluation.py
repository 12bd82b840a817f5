"""A term as nested Python closures over NumPy. No source code is generated, so no name in a document can run."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np

from ...symbolic.terms.operators import operator_of
from ...symbolic.terms.printing import to_text
from ...symbolic.terms.sorts import Shape
from ...symbolic.terms.term import INTEGERS, ONE, REALS, Op, Term, UnsupportedError
from .explicit import OF_MATRICES
from .formula import Formula

Values: TypeAlias = Mapping[str, Any]
Closure: TypeAlias = Callable[[Values], Any]

_SINGULAR = 1e12
_CONSTANTS = {"pi": np.pi, "e": np.e, "inf": np.inf, "i": 1j}


def _root(x: Any, degree: Any) -> Any:
    return np.where(degree % 2 == 1, np.sign(x) * np.abs(x) ** (1 / degree), x ** (1 / degree))


def _beta(a: float, b: float) -> float:
    if a > 0 and b > 0:
        return math.exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b))
    return math.gamma(a) * math.gamma(b) / math.gamma(a + b)


def _cellwise(function: Callable[..., Any]) -> Callable[..., Any]:
    def total(*values: float) -> float:
        try:
            return float(function(*values))
        except (ArithmeticError, ValueError, TypeError):  # a pole, or a value that is not real
            return math.nan

    return np.vectorize(total, otypes=[float])


def _matrix_power(matrix: Any, exponent: Any) -> Any:
    if exponent % 1:  # Papers take such powers only of symmetric matrices.
        if not np.allclose(matrix, matrix.T):
            return matrix * np.nan
        values, vectors = np.linalg.eigh(matrix)
        return vectors * values**exponent @ vectors.T
    try:
        return np.linalg.matrix_power(matrix, int(exponent))
    except np.linalg.LinAlgError:
        return matrix * np.nan


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("sqrt", "exp", "log", "abs", "sign", "floor", "ceil", "trace", "kron")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "arcsin", "arccos", "arctan")},
    "arsinh": np.arcsinh,
    "arcosh": np.arccosh,
    "artanh": np.arctanh,
    "root": _root,
    "indicator": lambda holds: holds * 1.0,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "gamma": _cellwise(math.gamma),
    "factorial": _cellwise(lambda n: math.gamma(n + 1)),
    "beta": _cellwise(_beta),
    "erf": _cellwise(math.erf),
    "det": np.linalg.det,
    "norm": np.linalg.norm,
    "spectral": lambda matrix: np.linalg.norm(matrix, 2),
    "eigmin": lambda matrix: np.linalg.eigvals(matrix).real.min(),
    "eigmax": lambda matrix: np.linalg.eigvals(matrix).real.max(),
    "pnorm": lambda vector, p: np.linalg.norm(np.ravel(vector), p),
    "hadamard": np.multiply,
    "conj": np.conj,
    "re": np.real,
    "im": np.imag,
    "ones": lambda identity: np.ones((len(identity), 1)),
    "zeros": lambda rows, columns: np.zeros((whole(rows), whole(columns))),
    "vec": lambda matrix: matrix.reshape(-1, 1, order="F"),
    "diag": np.diagflat,
    "diagonal": lambda matrix: np.diagonal(matrix).reshape(-1, 1),
}
_NODES: dict[Op, Callable[..., Any]] = {
    Op.ADD: lambda *terms: reduce(operator.add, terms),
    Op.MUL: lambda *factors: reduce(operator.mul, factors),
    Op.NEG: np.negative,
    Op.DIV: np.divide,
    Op.POW: np.power,
    Op.TRANSPOSE: np.transpose,
    Op.IDENTITY: lambda size: np.eye(whole(size)),
    Op.EQ: partial(np.isclose, rtol=1e-12, atol=0),
    Op.NE: lambda left, right: ~np.isclose(left, right, rtol=1e-12, atol=0),
    Op.LT: np.less,
    Op.LE: np.less_equal,
    Op.GT: np.greater,
    Op.GE: np.greater_equal,
    Op.AND: lambda *parts: reduce(np.logical_and, parts, np.True_),
    Op.OR: lambda *parts: reduce(np.logical_or, parts, np.False_),
    Op.NOT: np.logical_not,
    Op.IMPLIES: lambda given, then: np.logical_or(np.logical_not(given), then),
}
_PROPERTIES: dict[str, Callable[[Any], Any]] = {
    "symmetric": lambda m: np.allclose(m, m.T),
    "diagonal": lambda m: np.allclose(m, np.diag(np.diag(m))),
    "orthogonal": lambda m: np.allclose(m.T @ m, np.eye(m.shape[1])),
    "invertible": lambda m: np.linalg.cond(m) < _SINGULAR,
    "positive-definite": lambda m: np.allclose(m, m.T) and np.linalg.eigvalsh(m)[0] > 1 / _SINGULAR,
    "positive-semidefinite": lambda m: np.allclose(m, m.T) and np.linalg.eigvalsh(m)[0] > -1 / _SINGULAR,
}
_FOLDS: dict[str, Callable[[list[Any], list[Any]], Any]] = {
    "sum": lambda _, values: sum(values, np.float64(0)),
    "product": lambda _, values: math.prod(values, start=np.float64(1)),
    **dict.fromkeys(("max", "sup"), lambda _, values: reduce(np.maximum, values, -np.inf)),
    **dict.fromkeys(("min", "inf"), lambda _, values: reduce(np.minimum, values, np.inf)),
    "argmax": lambda points, values: np.take(points, np.argmax(values, axis=0)) if values else np.nan,
    "argmin": lambda points, values: np.take(points, np.argmin(values, axis=0)) if values else np.nan,
}


def whole(value: Any) -> int:
    if np.ndim(value) or value % 1:
        raise ValueError(f"an index or a limit must be one whole number, not {value}")
    return int(value)


def as_matrix(value: Any, shape: Shape) -> Any:
    """Outside, a vector has one axis; inside, it is a column or a row."""
    if shape is None or ONE not in shape:
        return value
    return np.reshape(value, (-1, 1) if shape[1] == ONE else (1, -1))


def as_given(value: Any, shape: Shape) -> Any:
    return np.ravel(value) if shape and ONE in shape else value


class Compiler:
    """`fragile` is told of each matrix that is inverted."""

    def __init__(self, formula: Formula, fragile: Callable[[Any], None] = lambda _: None) -> None:
        self._formula, self._fragile = formula, fragile

    def __call__(self, term: Term) -> Closure:
        op, data, context = term.op, term.data, self._formula.context
        if op in (Op.NUMBER, Op.CONSTANT):
            if op is Op.NUMBER and abs(data) > np.finfo(float).max:
                raise UnsupportedError("a number that is too large for a float")
            constant = np.asarray(float(data) if op is Op.NUMBER else _CONSTANTS[data])[()]
            return lambda _: constant
        if op is Op.SYMBOL:
            shape = context.symbol(data).shape
            return lambda values: as_matrix(values[data], shape)
        if op in (Op.SUM, Op.PRODUCT, Op.EXTREMUM):
            return self._fold(term)
        if op is Op.MEMBER:
            return self._member(self(term.args[0]), term.args[1])
        function = None if op in (Op.INDEXED, Op.APPLY, Op.CASES) else self._function(term)
        parts = [self(argument) for argument in term.args]
        if function:
            return lambda values: function(*[part(values) for part in parts])
        if op is Op.CASES:
            return partial(_cases, parts)
        return self._cell(term, parts) if op is Op.INDEXED else self._applied(term, parts)

    def _function(self, term: Term) -> Callable[..., Any]:
        op, data = term.op, term.data
        if data == OF_MATRICES:
            return self._power if op is Op.POW else lambda *factors: reduce(np.matmul, factors)
        if op is Op.MATRIX:
            return lambda *cells: np.block([list(cells[at : at + data]) for at in range(0, len(cells), data)])
        if op is Op.ENTRY:
            return lambda matrix, *at: _cell(matrix if len(at) > 1 else matrix.ravel(), [1] * len(at), at, term)
        if op is Op.HAS and data in _PROPERTIES:
            return lambda matrix: _PROPERTIES[data](np.atleast_2d(matrix))
        if function := _FUNCTIONS.get(data) if op is Op.CALL else _NODES.get(op):
            return function
        if op is Op.CALL and (name := operator_of(term).sympy):
            import sympy

            if hasattr(sympy, name):  # The name is the registry's, never the document's.
                return _cellwise(lambda *xs: getattr(sympy, name)(*(x if x % 1 else int(x) for x in xs)))
        raise UnsupportedError(f"`{to_text(term)}`")

    def _power(self, matrix: Any, exponent: Any) -> Any:
        if exponent < 0:
            self._fragile(matrix)
        return _matrix_power(matrix, exponent)

    def _cell(self, term: Term, indices: Sequence[Closure]) -> Closure:
        argument = self._formula.arguments[term.data]
        firsts = [axis.first for axis in argument.axes[: len(indices)]]
        return lambda values: as_matrix(
            _cell(values[term.data], firsts, [index(values) for index in indices], term), argument.shape
        )

    def _applied(self, term: Term, parts: Sequence[Closure]) -> Closure:
        shape = self._formula.context.symbol(term.data).shape

        def value(values: Values) -> Any:
            given = (part(values) for part in parts)
            flat = (x.ravel() if vector else x for x, vector in zip(given, vectors, strict=True))
            found = as_matrix(np.asarray(values[term.data](*flat), float), shape)
            if shape and found.ndim != 2:
                raise ValueError(f"{to_text(term)} was read as a matrix, and its function gives none")
            return found

        vectors = [ONE in (self._formula.shape_of(argument) or ()) for argument in term.args]
        return value

    def _fold(self, term: Term) -> Closure:
        name, body, points = term.args[0].data, self(term.args[1]), self._points(term.args[2], term)
        fold = _FOLDS[term.data if term.op is Op.EXTREMUM else term.op.value]
        if term.op is Op.PRODUCT and self._formula.shape_of(term.args[1]):
            raise UnsupportedError("a product of a sequence of matrices")

        def value(values: Values) -> Any:
            found = points(values)
            return fold(found, [body({**values, name: point}) for point in found])

        return value

    def _points(self, domain: Term, binder: Term) -> Callable[[Values], list[Any]]:
        if domain.op is Op.WITHOUT:
            points, left_out = self._points(domain.args[0], binder), self(domain.args[1])
            return lambda values: [point for point in points(values) if point != left_out(values)]
        if domain.op not in (Op.RANGE, Op.FINITE) or any(inner.data == "inf" for inner in domain.walk()):
            raise UnsupportedError(f"`{to_text(binder)}`, which runs over no finite range")
        parts = [self(argument) for argument in domain.args]
        if domain.op is Op.FINITE:
            return lambda values: [part(values) for part in parts]
        return lambda values: [*np.arange(whole(parts[0](values)), whole(np.floor(parts[1](values))) + 1, dtype=float)]

    def _member(self, element: Closure, domain: Term) -> Closure:
        if domain in (REALS, INTEGERS):
            return lambda values: np.logical_or(domain == REALS, element(values) % 1 == 0)
        if domain.op is Op.WITHOUT:
            inside, left_out = self._member(element, domain.args[0]), self(domain.args[1])
            return lambda values: inside(values) & (element(values) != left_out(values))
        if domain.op not in (Op.FINITE, Op.RANGE, Op.INTERVAL):
            raise UnsupportedError(f"the set `{to_text(domain)}`")
        parts, (opener, closer) = [self(argument) for argument in domain.args], domain.data or "[]"

        def holds(values: Values) -> Any:
            x, ends = element(values), [part(values) for part in parts]
            if domain.op is Op.FINITE:
                return np.isin(x, ends)
            between = (x >= ends[0] if opener == "[" else x > ends[0]) & (
                x <= ends[1] if closer == "]" else x < ends[1]
            )
            return between & (x % 1 == 0) if domain.op is Op.RANGE else between

        return holds


def _cell(array: Any, firsts: Sequence[int], indices: Sequence[Any], term: Term) -> Any:
    """An index before the first must not wrap around."""
    places = tuple(whole(index) - first for index, first in zip(indices, firsts, strict=True))
    if not all(0 <= place < size for place, size in zip(places, array.shape, strict=False)):
        raise IndexError(
            f"{to_text(term)} is read at {', '.join(f'{index:g}' for index in indices)}, outside its array"
        )
    return array[places]


def _cases(parts: Sequence[Closure], values: Values) -> Any:
    """A value is worked out only if its case occurs, since it may read a cell that does not exist."""
    result, waiting = np.asarray(np.nan), np.True_
    for value, condition in zip(parts[::2], parts[1::2], strict=True):
        here = waiting & condition(values)
        if np.any(here):
            result = np.where(here, value(values), result)
        waiting = waiting & ~here
        if not np.any(waiting):
            break
    return np.broadcast_to(result, np.broadcast_shapes(result.shape, np.shape(waiting))).copy()[()]
