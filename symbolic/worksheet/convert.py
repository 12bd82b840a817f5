"""From SymPy's trees to terms, with subtraction and division as an author writes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from ..model.derivation import DerivationError
from ..terms.term import FALSE, INFINITY, INTEGERS, ONE, PI, REALS, TRUE, E, Op, Term, call, node, number, substitute
from ..theories.asymptotics.signature import BIG_O
from . import inexact, notation
from .functions import BUILDERS, predicate
from .names import Names
from .operands import exact

_CONSTANTS = {
    sympy.pi: PI,
    sympy.E: E,
    sympy.I: Term(Op.CONSTANT, data="i"),
    sympy.oo: INFINITY,
    -sympy.oo: -INFINITY,
    sympy.GoldenRatio: (1 + call("sqrt", 5)) / 2,
    sympy.EulerGamma: -call("digamma", 1),
    sympy.true: TRUE,
    sympy.false: FALSE,
    sympy.Reals: REALS,
    sympy.Integers: INTEGERS,
    sympy.Naturals: node(Op.RANGE, 1, INFINITY),
    sympy.Naturals0: node(Op.RANGE, 0, INFINITY),
}
_HALF = number(Fraction(1, 2))


class Converter:
    """Converts the expressions of one worksheet, which share their names."""

    def __init__(self) -> None:
        self.names = Names()
        # By identity, as SymPy's equality is slow on deep trees. Holding the expression keeps its id in use.
        self._memo: dict[int, tuple[Any, Term]] = {}

    def __call__(self, expression: Any) -> Term:
        if id(expression) not in self._memo:
            self._memo[id(expression)] = expression, self._convert(expression)
        return self._memo[id(expression)][1]

    def _convert(self, expression: Any) -> Term:
        if expression in _CONSTANTS:
            return _CONSTANTS[expression]
        if isinstance(expression, sympy.conjugate | sympy.re | sympy.im | sympy.Adjoint):
            self.names.check_field(expression)
        if builder := BUILDERS.get(type(expression)):
            return builder(*map(self, expression.args))
        for kind in type(expression).__mro__:
            # A subclass may mean anything, unless it is one of a family that SymPy itself subclasses.
            if kind in _METHODS and (kind is type(expression) or kind in _FAMILIES):
                return _METHODS[kind](self, expression)
        if type(expression).__module__.startswith("sympy.physics.units"):
            return inexact.unit(expression)
        raise DerivationError(_refusal(expression))

    # Names

    def _number(self, value: Any) -> Term:
        return number(exact(value))

    def _symbol(self, variable: Any) -> Term:
        return self.names.of_symbol(variable)

    def _index(self, index: Any) -> Term:
        bounds = INTEGERS if index.lower is None else node(Op.RANGE, self(index.lower), self(index.upper))
        return self(index.label) if index.label.is_Number else self.names.of_index(index, bounds)

    def _indexed(self, cell: Any) -> Term:
        name = self.names.of_table(cell.base, len(cell.indices))
        return node(Op.INDEXED, *map(self, cell.indices), data=name)

    def _applied(self, value: Any) -> Term:
        return node(Op.APPLY, *map(self, value.args), data=self.names.of_function(value.func, len(value.args)))

    # Arithmetic. Python's operators, left unevaluated, nest in pairs and keep the author's order. Longer
    # sums and products have been sorted by SymPy, so they take the order in which it would print them.

    def _add(self, total: Any) -> Term:
        is_sorted = len(total.args) > 2 and not total.is_Matrix
        first, *others = map(self, total.as_ordered_terms() if is_sorted else total.args)
        positive = next((term for term in others if not _is_negative(term)), None)
        if _is_negative(first) and positive and (is_sorted or _may_be_sorted(*total.args[:2])):
            others.remove(positive)
            first, others = positive, [first, *others]
        signed = [-number(-term.data) if term.op is Op.NUMBER and term.data < 0 else term for term in others]
        return node(Op.ADD, *(first.args if first.op is Op.ADD else [first]), *signed)

    def _mul(self, product: Any) -> Term:
        is_sorted = len(product.args) - product.args[0].is_Number > 2 and product.is_commutative
        factors = list(product.as_ordered_factors() if is_sorted else product.args)
        negative = False
        above, below = [], []
        if factors[0].is_Rational or factors[0].is_Float:
            coefficient = exact(factors.pop(0))
            negative, size = coefficient < 0, abs(coefficient)
            above += [number(size.numerator)] * (size.numerator != 1)
            below += [number(size.denominator)] * (size.denominator != 1)
        for factor in factors:
            if _is_reciprocal(factor):
                below.append(self(factor).args[1])
            else:
                above.append(self(factor))
        quotient = _product(above) / _product(below) if below else _product(above)
        return -quotient if negative else quotient

    def _pow(self, power: Any) -> Term:
        base, exponent = map(self, power.args)
        if _is_reciprocal(power):
            return ONE / _raised(base, number(-exponent.data))
        return _raised(base, exponent) if power.base.is_commutative else base**exponent

    def _piecewise(self, cases: Any) -> Term:
        return node(Op.CASES, *(self(part) for case in cases.args for part in case.args))

    # Binders

    def _bound(self, variable: Any) -> Term:
        term = self(variable)
        if term.op is not Op.SYMBOL or isinstance(variable, notation.RandomVariable):
            raise DerivationError(f"{variable} cannot be a bound variable; use a plain symbol")
        return term

    def _series(self, series: Any) -> Term:
        term = self(series.function)
        op = Op.SUM if isinstance(series, sympy.Sum) else Op.PRODUCT
        for index, first, last in series.limits:
            with sympy.evaluate(True):
                # To SymPy a range that runs backwards is not empty: it undoes the terms between its ends.
                backwards = (last - first + 1).doit().is_negative
                bounds = (last + 1, first - 1) if backwards else (first, last)
            term = node(op, self._bound(index), term, node(Op.RANGE, *map(self, bounds)))
            if backwards:
                term = -term if op is Op.SUM else ONE / term
        return term

    def _integral(self, integral: Any) -> Term:
        term = self(integral.function)
        for variable, *ends in integral.limits:
            if len(ends) == 2:
                interval = node(Op.INTERVAL, *map(self, ends), data="[]")
                term = node(Op.INTEGRAL, self._bound(variable), term, interval)
            else:
                term = node(Op.ANTIDERIVATIVE, self._bound(variable), term, self(ends[0] if ends else variable))
        return term

    def _derivative(self, derivative: Any) -> Term:
        term = self(derivative.expr)
        for variable, order in derivative.variable_count:
            if not order.is_Integer:
                raise DerivationError(f"a derivative of symbolic order {order} is not supported")
            target = self(variable)
            for _ in range(order):
                is_plain = target.op is Op.SYMBOL
                term = node(Op.DERIVATIVE, target, term, target) if is_plain else node(Op.PARTIAL, term, target)
        return term

    def _subs(self, subs: Any) -> Term:
        pairs = zip(subs.variables, subs.point, strict=True)
        return substitute(self(subs.expr), {self._bound(variable).data: self(point) for variable, point in pairs})

    def _limit(self, limit: Any) -> Term:
        body, variable, point, side = limit.args
        side = "" if point.is_infinite or str(side) == "+-" else str(side)
        return node(Op.LIMIT, self._bound(variable), self(body), self(point), data=side)

    def _order(self, order: Any) -> Term:
        return call(BIG_O, self(order.expr))

    def _values(self, domain: Any) -> Term:
        is_variable = isinstance(domain, notation.RandomVariable)
        return Term(Op.WHOLE, data=self(domain).data) if is_variable else self(domain)

    def _over_values(self, binding: Any) -> Term:
        variable, body, source, *excluded = binding.args
        domain = self._values(source)
        for value in excluded:
            domain = node(Op.WITHOUT, domain, self(value))
        op = {notation.ValueSum: Op.SUM, notation.ValueIntegral: Op.INTEGRAL, notation.Universal: Op.FORALL}
        return node(op[type(binding)], self._bound(variable), self(body), domain)

    # Matrices

    def _matrix_symbol(self, matrix: Any) -> Term:
        return self.names.of_matrix(matrix, (self(matrix.rows), self(matrix.cols)))

    def _matrix(self, matrix: Any) -> Term:
        return node(Op.MATRIX, *map(self, matrix), data=matrix.cols)

    def _blocks(self, matrix: Any) -> Term:
        return node(Op.MATRIX, *map(self._block, matrix.blocks), data=matrix.blocks.cols)

    def _block(self, block: Any) -> Term:
        """A zero block keeps its shape, in case a whole row or column of them is zero."""
        if not isinstance(block, sympy.ZeroMatrix):
            return self(block)
        column, row = (call("ket", 0, node(Op.IDENTITY, self(size))) for size in block.shape)
        return node(Op.MUL, 0, column, node(Op.TRANSPOSE, row))

    def _entry(self, entry: Any) -> Term:
        indices = [self(index) for index in (entry.args[1:2] if entry.parent.cols == 1 else entry.args[1:])]
        from_one = (number(index.data + 1) if index.op is Op.NUMBER else index + 1 for index in indices)
        return node(Op.ENTRY, self(entry.parent), *from_one)

    # Sets and statements

    def _interval(self, interval: Any) -> Term:
        brackets = ("(" if interval.left_open else "[") + (")" if interval.right_open else "]")
        return node(Op.INTERVAL, self(interval.start), self(interval.end), data=brackets)

    def _range(self, integers: Any) -> Term:
        if integers.step != 1:
            raise DerivationError(f"{integers} is not supported: its step must be 1")
        return node(Op.RANGE, self(integers.start), self(sympy.Add(integers.stop, -1, evaluate=True)))

    def _predicate(self, applied: Any) -> Term:
        if len(applied.arguments) != 1:
            raise DerivationError(_refusal(applied))
        return predicate(str(applied.function.name), self(applied.arguments[0]))

    def _independence(self, statement: Any) -> Term:
        if len(statement.args) > 2:
            return node(Op.INDEPENDENT, *map(self, statement.args))
        families = [Term(Op.INDEPENDENT_FAMILY, data=name) for name in self.names.tables_of(statement.args[1][0])]
        return families[0] if len(families) == 1 else node(Op.AND, *families)

    def _distribution(self, statement: Any) -> Term:
        variable, family, *parameters = statement.args
        return node(Op.DISTRIBUTED, self(variable), node(Op.DISTRIBUTION, *map(self, parameters), data=family.name))

    def _part(self, part: Any) -> Term:
        return node(Op.PART, self(part.args[1]), data=part.args[0].name)


_METHODS: Mapping[type, Callable[[Converter, Any], Term]] = {
    sympy.Rational: Converter._number,
    sympy.Float: Converter._number,
    sympy.Symbol: Converter._symbol,
    sympy.Idx: Converter._index,
    sympy.Indexed: Converter._indexed,
    AppliedUndef: Converter._applied,
    sympy.Add: Converter._add,
    sympy.MatAdd: Converter._add,
    sympy.Mul: Converter._mul,
    sympy.MatMul: Converter._mul,
    sympy.Pow: Converter._pow,
    sympy.Piecewise: Converter._piecewise,
    sympy.Sum: Converter._series,
    sympy.Product: Converter._series,
    sympy.Integral: Converter._integral,
    sympy.Derivative: Converter._derivative,
    sympy.Subs: Converter._subs,
    sympy.Limit: Converter._limit,
    sympy.Order: Converter._order,
    sympy.MatrixSymbol: Converter._matrix_symbol,
    sympy.ImmutableDenseMatrix: Converter._matrix,
    sympy.ImmutableSparseMatrix: Converter._matrix,
    sympy.BlockMatrix: Converter._blocks,
    sympy.BlockDiagMatrix: Converter._blocks,
    MatrixElement: Converter._entry,
    sympy.Interval: Converter._interval,
    sympy.Range: Converter._range,
    sympy.AppliedPredicate: Converter._predicate,
    notation.ValueSum: Converter._over_values,
    notation.ValueIntegral: Converter._over_values,
    notation.Universal: Converter._over_values,
    notation.Independence: Converter._independence,
    notation.Distribution: Converter._distribution,
    notation.NamedPart: Converter._part,
}
_FAMILIES = frozenset({sympy.Rational, sympy.Symbol, AppliedUndef, sympy.Derivative})
notation.Printable.to_term = lambda expression: Converter()(expression)


def _is_negative(term: Term) -> bool:
    return term.op is Op.NEG or (term.op is Op.NUMBER and term.data < 0)


def _may_be_sorted(first: Any, second: Any) -> bool:
    return bool(first.is_Number or first.is_Matrix or first.compare(second) < 0)


def _is_reciprocal(factor: Any) -> bool:
    return bool(type(factor) is sympy.Pow and factor.exp.is_Rational and factor.exp.p < 0 and factor.is_commutative)


def _raised(base: Term, exponent: Term) -> Term:
    return base if exponent == ONE else call("sqrt", base) if exponent == _HALF else base**exponent


def _product(factors: Sequence[Term]) -> Term:
    flat = [inner for factor in factors for inner in (factor.args if factor.op is Op.MUL else [factor])]
    return node(Op.MUL, *flat) if len(flat) > 1 else flat[0] if flat else ONE


def _refusal(expression: Any) -> str:
    if expression in (sympy.zoo, sympy.nan):
        return f"SymPy evaluated part of this to {expression}, as it does a division by zero"
    if type(expression).__module__.startswith("sympy.stats"):
        return f"{expression} comes from sympy.stats; use derivlint's RandomVariable, P, E, Var and Cov"
    if isinstance(expression, sympy.IndexedBase):
        return f"the table {expression} needs an index"
    return f"SymPy's {type(expression).__name__} is not supported, in {expression!s:.80}"
