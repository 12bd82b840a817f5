"""The values of numbers, arithmetic, powers and roots."""

from flint import arb, fmpq

from ...refuter import complexes, matrices
from ...refuter.failures import ShapeError
from ...refuter.functions import power, sqrt
from ...refuter.hooks import FUNCTIONS, RULES
from ...refuter.numbers import Value, is_integer, rational, tidy
from ...refuter.scalars import INFINITY, fixed, reciprocal, sign
from ...refuter.scope import Scope
from ...terms.term import E, Op, Term
from ..matrices.evaluate.operations import exponential, raise_to, squared_norm


def _constant(term: Term, _: Scope) -> Value:
    return {"pi": arb.pi(), "e": arb.const_e(), "i": complexes.UNIT, "inf": INFINITY}[term.data]


def _factors(term: Term) -> tuple[Term, ...]:
    return tuple(factor for arg in term.args for factor in _factors(arg)) if term.op is Op.MUL else (term,)


def _product(term: Term, scope: Scope) -> Value:
    try:
        result = matrices.multiply(scope.quantities(term.args))
    except ShapeError:
        # In (A uᵀ) v only the whole run of factors makes sense.
        if (factors := _factors(term)) == term.args:
            raise
        result = matrices.multiply(scope.quantities(factors))
    if type(result) is matrices.Matrix:
        exact = type(result.entries[0]) is fmpq
        scope.world.budget.spend(len(result.entries) * (1 if exact else 4 * len(term.args)))
    return result


def _quotient(term: Term, scope: Scope) -> Value:
    # The denominator goes first: a world where it is zero says nothing, whatever the numerator does.
    factor = reciprocal(scope.value(term.args[1]))
    return tidy(matrices.scale(factor, *scope.quantities(term.args[:1])))


def _power(term: Term, scope: Scope) -> Value:
    base, exponent = term.args[0], fixed(scope.value(term.args[1]))
    if base == E:
        return exponential(exponent)
    if base.op is Op.CALL and base.data in ("norm", "sqrt") and is_integer(exponent) and exponent.p % 2 == 0:
        # An even power of a root stays exact, and a squared norm stays smooth at zero.
        if base.data == "norm":
            return power(squared_norm(base.args[0], scope), exponent / 2)
        scope.value(base)
        return power(scope.value(base.args[0]), exponent / 2)
    if base.op is Op.CALL and base.data == "abs" and is_integer(exponent) and exponent.p % 2 == 0:
        if type(inner := scope.value(base.args[0])) is complexes.Complex:
            return power(complexes.squared_modulus(inner), exponent / 2)
    return raise_to(scope.quantities(term.args)[0], exponent)


def _root(value: Value, degree: Value) -> Value:
    degree = fixed(degree)
    if is_integer(degree) and degree.p % 2 and sign(value) < 0:
        return -power(-value, reciprocal(degree))
    return power(value, reciprocal(degree))


RULES |= {
    Op.NUMBER: lambda term, _: rational(term.data),
    Op.CONSTANT: _constant,
    Op.ADD: lambda term, scope: tidy(matrices.total(scope.quantities(term.args))),
    Op.NEG: lambda term, scope: matrices.negate(*scope.quantities(term.args)),
    Op.MUL: _product,
    Op.DIV: _quotient,
    Op.POW: _power,
}
FUNCTIONS |= {"sqrt": sqrt, "root": _root}
