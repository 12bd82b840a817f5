"""Numbers, arithmetic, known functions and matrix operations."""

from __future__ import annotations

from flint import acb, arb, fmpq

from ..terms.term import E, Op, Term
from . import functions, matrices
from .comparisons import Truth
from .failures import ShapeError, UndefinedError
from .scalars import INFINITY, ONE, ZERO, Value, fixed, integer, is_integer, rational, reciprocal, tidy
from .scope import Rule, Scope
from .statements import decide
from .symbols import size

_NOT_QUANTITIES = frozenset({tuple, list, Truth})


def _constant(term: Term, _: Scope) -> Value:
    return {"pi": arb.pi(), "e": arb.const_e(), "i": acb(0, 1), "inf": INFINITY}[term.data]


def _operands(terms: tuple[Term, ...], scope: Scope) -> list[Value]:
    values = [scope.value(term) for term in terms]
    if not _NOT_QUANTITIES.isdisjoint(map(type, values)):
        raise ShapeError("a statement, set or tuple stands where a quantity should")
    return values


def _factors(term: Term) -> tuple[Term, ...]:
    return tuple(factor for arg in term.args for factor in _factors(arg)) if term.op is Op.MUL else (term,)


def _product(term: Term, scope: Scope) -> Value:
    try:
        result = matrices.multiply(_operands(term.args, scope))
    except ShapeError:
        # In (A uᵀ) v only the whole run of factors makes sense.
        if (factors := _factors(term)) == term.args:
            raise
        result = matrices.multiply(_operands(factors, scope))
    if type(result) is matrices.Matrix:
        exact = type(result.entries[0]) is fmpq
        scope.world.budget.spend(len(result.entries) * (1 if exact else 4 * len(term.args)))
    return result


def _quotient(term: Term, scope: Scope) -> Value:
    # The denominator goes first: a world where it is zero says nothing, whatever the numerator does.
    factor = reciprocal(scope.value(term.args[1]))
    return tidy(matrices.scale(factor, *_operands(term.args[:1], scope)))


def _power(term: Term, scope: Scope) -> Value:
    base, exponent = term.args[0], fixed(scope.value(term.args[1]))
    if base == E:
        return functions.exp(exponent)
    if base.op is Op.CALL and base.data in ("norm", "sqrt") and is_integer(exponent) and exponent.p % 2 == 0:
        # An even power of a root stays exact, and a squared norm stays smooth at zero.
        inner = scope.value(base.args[0])
        if base.data == "norm":
            return functions.power(matrices.squared_norm(inner), exponent / 2)
        scope.value(base)
        return functions.power(inner, exponent / 2)
    return matrices.raise_to(_operands(term.args, scope)[0], exponent)


def _call(term: Term, scope: Scope) -> Value:
    if term.data == "indicator":
        return ONE if decide(term.args[0], scope) else ZERO
    if term.data == "log" and term.args[0] == E:
        return ONE
    arguments = _operands(term.args, scope)
    if term.data in matrices.FUNCTIONS:
        return matrices.FUNCTIONS[term.data](*arguments)
    return functions.call(term.data, arguments)


def _cases(term: Term, scope: Scope) -> Value:
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        if decide(condition, scope):
            return scope.value(value)
    raise UndefinedError("none of the cases applies")


def _literal(term: Term, scope: Scope) -> Value:
    entries = _operands(term.args, scope)
    if any(type(entry) is matrices.Matrix for entry in entries):
        raise ShapeError("an entry of a matrix is not a scalar")
    return matrices.matrix(matrices.Shape(len(entries) // term.data, term.data), entries)


def position(term: Term, scope: Scope) -> int:
    """Where an ENTRY stands among its matrix's entries."""
    rows, columns = matrices.shape(scope.value(term.args[0]))
    indices = [integer(scope.value(index), "an index") - 1 for index in term.args[1:]]
    if len(indices) == 1:
        if min(rows, columns) > 1:
            raise ShapeError("an entry of a matrix needs two indices")
        indices.insert(columns == 1, 0)
    if not (0 <= indices[0] < rows and 0 <= indices[1] < columns):
        raise UndefinedError("an index is outside its matrix")
    return indices[0] * columns + indices[1]


RULES: dict[Op, Rule] = {
    Op.NUMBER: lambda term, _: rational(term.data),
    Op.CONSTANT: _constant,
    Op.ADD: lambda term, scope: tidy(matrices.total(_operands(term.args, scope))),
    Op.NEG: lambda term, scope: matrices.negate(*_operands(term.args, scope)),
    Op.MUL: _product,
    Op.DIV: _quotient,
    Op.POW: _power,
    Op.CALL: _call,
    Op.CASES: _cases,
    Op.TUPLE: lambda term, scope: tuple(scope.values(term.args)),
    Op.DISTRIBUTION: lambda term, scope: (term.data, *scope.values(term.args)),
    Op.TRANSPOSE: lambda term, scope: matrices.transpose(scope.value(term.args[0])),
    Op.IDENTITY: lambda term, scope: matrices.identity(size(term.args[0], scope)),
    Op.MATRIX: _literal,
    Op.ENTRY: lambda term, scope: matrices.entries(scope.value(term.args[0]))[position(term, scope)],
}
