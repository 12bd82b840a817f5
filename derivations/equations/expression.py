"""A term as a SymPy expression, built node by node: nothing is parsed."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Any

import sympy

from ...symbolic.terms.operators import operator_of
from ...symbolic.terms.printing import to_tex, to_text
from ...symbolic.terms.sorts import may_be_complex
from ...symbolic.terms.term import INTEGERS, ONE, REALS, Op, Term, UnsupportedError
from .explicit import OF_MATRICES, explicit
from .formula import Formula
from .indices import whole_set
from .names import identifiers

_LARGEST = 1000  # SymPy would work out 10^(10^10) or (10^10)!, and never finish.
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "inf": sympy.oo, "i": sympy.I}
_SIDES = {"": "+-", "+": "+", "-": "-"}


def _is_huge(*values: Any) -> bool:
    return any(value.is_Rational and max(abs(value.p), value.q) > _LARGEST for value in values)


def _power(base: Any, exponent: Any) -> Any:
    bits = max((max(abs(each.p), each.q).bit_length() for each in base.atoms(sympy.Rational)), default=0)
    if any(bits * abs(each) > _LARGEST**2 for each in exponent.atoms(sympy.Rational)):
        raise UnsupportedError("a power that is too large to work out")
    return base**exponent


def _pnorm(vector: Any, p: Any) -> Any:
    if p.is_infinite or 1 not in vector.shape:
        raise UnsupportedError("this norm")
    place, column = sympy.Dummy("place", integer=True), vector if vector.shape[1] == 1 else vector.T
    return sympy.Sum(abs(column[place, 0]) ** p, (place, 0, column.shape[0] - 1)) ** (1 / p)


def _matrix(rows: list[list[Any]]) -> Any:
    if not any(cell.is_Matrix for row in rows for cell in row):
        return sympy.ImmutableMatrix(rows)
    return sympy.BlockMatrix(
        [[cell if cell.is_Matrix else sympy.ImmutableMatrix([cell]) for cell in row] for row in rows]
    )


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": sympy.sqrt,
    "root": lambda x, n: sympy.sign(x) * abs(x) ** (1 / n) if n.is_odd else x ** (1 / n),
    "log": sympy.log,
    "indicator": lambda holds: sympy.Piecewise((1, holds), (0, True)),
    "beta": sympy.beta,
    "betainc": lambda x, a, b: sympy.betainc(a, b, 0, x),
    "norm": lambda matrix: sympy.sqrt(sympy.Trace(matrix.T * matrix)),
    "hadamard": sympy.hadamard_product,
    "pnorm": _pnorm,
    "ones": lambda identity: sympy.OneMatrix(identity.rows, 1),
    "zeros": sympy.ZeroMatrix,
    "diag": sympy.DiagMatrix,
    "diagonal": sympy.DiagonalOf,
    "kron": sympy.KroneckerProduct,
}
_NODES: dict[Op, Callable[..., Any]] = {
    Op.ADD: lambda *terms: reduce(add, [term for term in terms if term != 0] or terms),
    Op.MUL: lambda *factors: reduce(mul, factors),
    Op.NEG: lambda term: -term,
    Op.DIV: lambda top, bottom: top / bottom,
    Op.POW: _power,
    Op.CASES: lambda *parts: sympy.Piecewise(*zip(parts[::2], parts[1::2], strict=True)),
    Op.ENTRY: lambda matrix, *at: matrix[(at[0] - 1, at[1] - 1) if len(at) > 1 else (at[0] - 1, 0)],
    Op.TRANSPOSE: lambda matrix: matrix.T,
    Op.AND: sympy.And,
}


def relation(formula: Formula) -> Any:
    """A left side that SymPy has no form for, such as p(x | y), is a symbol."""
    statement, converted = formula.statement, _Converter(formula)
    right = converted(formula.right)
    try:
        left = converted(explicit(formula.with_cells(statement.left), formula.context))
    except UnsupportedError:
        left = None
    if statement.left.op is Op.INDEXED and len(statement.left.names) == 1:
        left = None  # θ₁ is a name, as it would be on the right
    if left is None or left.is_Matrix != right.is_Matrix or (left.is_Matrix and left.shape != right.shape):
        name = formula.names.get(tex := to_tex(statement.left)) or formula.free_name(identifiers([tex])[tex])
        left = (
            sympy.MatrixSymbol(name, *right.shape)
            if right.is_Matrix
            else sympy.Symbol(name, real=right.is_real or None)
        )
    return getattr(sympy, operator_of(Term(statement.relation)).sympy)(left, right, evaluate=False)


class _Converter:
    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        terms = (*formula.right.walk(), *formula.statement.left.walk())
        self._whole = {*formula.outer, *(key for key, argument in formula.arguments.items() if argument.counts)}
        self._whole |= {term.args[0].data for term in terms if term.op in (Op.SUM, Op.PRODUCT)}
        self._whole |= {name for sort in formula.context.symbols.values() for n in sort.shape or () for name in n.names}

    def __call__(self, term: Term) -> Any:
        op, data = term.op, term.data
        if op is Op.NUMBER:
            return sympy.Rational(data.numerator, data.denominator)
        if op is Op.CONSTANT:
            return _CONSTANTS[data]
        if op in (Op.SYMBOL, Op.INDEXED, Op.APPLY):
            return self._named(term)
        if op in (Op.SUM, Op.PRODUCT, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.DERIVATIVE, Op.LIMIT, Op.PARTIAL):
            return self._bound(term)
        if op is Op.MEMBER:
            return self._set(term.args[1]).as_relational(self(term.args[0]))
        if op is Op.MATRIX:
            return _matrix([[*map(self, term.args[at : at + data])] for at in range(0, len(term.args), data)])
        if op is Op.CALL and data == "norm" and may_be_complex(term.args[0], self._formula.context):
            return sympy.sqrt(sympy.Trace((matrix := self(term.args[0])).adjoint() * matrix))
        if op is Op.POW and data == OF_MATRICES:
            return sympy.MatPow(*map(self, term.args)).doit(deep=False)
        if function := _FUNCTIONS.get(data) if op is Op.CALL else _NODES.get(op):
            return function(*map(self, term.args))
        name = operator_of(term).sympy  # The registry's, never the document's.
        if not hasattr(sympy, name) or op in (Op.FINITE, Op.TUPLE):
            raise UnsupportedError(f"`{to_text(term)}`")
        parts = [self(argument) for argument in term.args]
        return getattr(sympy, name)(*parts, **{"evaluate": False} if op is Op.CALL and _is_huge(*parts) else {})

    def _named(self, term: Term) -> Any:
        formula, parts = self._formula, [self(argument) for argument in term.args]
        name = formula.names.get(term.data) or formula.free_name(identifiers([term.data])[term.data])
        shape = formula.context.symbol(term.data).shape
        field = {"complex" if formula.context.symbol(term.data).is_complex else "real": True}
        if term.op is Op.APPLY:
            if shape:
                raise UnsupportedError(f"`{to_text(term)}`, a function with vectors or matrices as values")
            return sympy.Function(name, **field)(*parts)
        if term.op is Op.SYMBOL:
            if shape:
                return sympy.MatrixSymbol(name, *map(self, shape))
            return sympy.Symbol(name, integer=True) if term.data in self._whole else sympy.Symbol(name, **field)
        table = sympy.IndexedBase(sympy.Symbol(name, **field))
        if shape is None:
            return table[tuple(parts)]
        places = sympy.Dummy("row"), sympy.Dummy("column")
        cell = table[(*parts, *(place + 1 for place, size in zip(places, shape, strict=True) if size != ONE))]
        return sympy.FunctionMatrix(*map(self, shape), sympy.Lambda(places, cell))

    def _bound(self, term: Term) -> Any:
        if term.op is Op.PARTIAL:
            if term.args[1].op not in (Op.SYMBOL, Op.INDEXED):
                raise UnsupportedError(f"`{to_text(term)}`")
            return sympy.Derivative(*map(self, term.args))
        variable, body, last = self(term.args[0]), self(term.args[1]), term.args[2]
        if term.op is Op.LIMIT:
            point = self(last)
            return sympy.Limit(body, variable, point, "+" if point.is_infinite else _SIDES[term.data or ""])
        if term.op in (Op.DERIVATIVE, Op.ANTIDERIVATIVE):
            whole = (sympy.Derivative if term.op is Op.DERIVATIVE else sympy.Integral)(body, variable)
            return whole if last == term.args[0] else sympy.Subs(whole, variable, self(last))
        if term.op is Op.INTEGRAL and (last.op is Op.INTERVAL or last == REALS):
            return sympy.Integral(body, (variable, *(map(self, last.args) if last.args else (-sympy.oo, sympy.oo))))
        if term.op is not Op.INTEGRAL and last.op is Op.FINITE:
            return reduce(add if term.op is Op.SUM else mul, [body.subs(variable, self(each)) for each in last.args])
        if term.op is Op.INTEGRAL or whole_set(last).op is not Op.RANGE:
            raise UnsupportedError(f"`{to_text(term)}`, whose range is not stated")
        while last.op is Op.WITHOUT:
            neutral = body * 0 if term.op is Op.SUM else 1
            body, last = sympy.Piecewise((neutral, sympy.Eq(variable, self(last.args[1]))), (body, True)), last.args[0]
        if body.is_Matrix:  # A Sum of matrices is no matrix to SymPy, so the sum is taken in each entry.
            if term.op is Op.PRODUCT:
                raise UnsupportedError("a product of a sequence of matrices")
            places = sympy.Dummy("row", integer=True), sympy.Dummy("column", integer=True)
            entry = sympy.Sum(body[places], (variable, *map(self, last.args)))
            return sympy.FunctionMatrix(*body.shape, sympy.Lambda(places, entry))
        return (sympy.Sum if term.op is Op.SUM else sympy.Product)(body, (variable, *map(self, last.args)))

    def _set(self, domain: Term) -> Any:
        if domain.op is Op.FINITE:
            return sympy.FiniteSet(*map(self, domain.args))
        if domain.op is Op.INTERVAL:
            return sympy.Interval(*map(self, domain.args), domain.data[0] == "(", domain.data[1] == ")")
        if domain.op is Op.RANGE:
            return sympy.Intersection(sympy.Interval(*map(self, domain.args)), sympy.Integers, evaluate=False)
        if domain not in (REALS, INTEGERS):
            raise UnsupportedError(f"the set `{to_text(domain)}`")
        return sympy.Reals if domain == REALS else sympy.Integers
