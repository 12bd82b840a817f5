"""Limits, by expanding the body in the distance to the point."""

from collections.abc import Callable
from functools import partial

from flint import arb, fmpq

from ....refuter import matrices
from ....refuter.comparisons import Truth, compare
from ....refuter.failures import DomainError, UndefinedError
from ....refuter.hooks import RULES
from ....refuter.numbers import Value
from ....refuter.scalars import INFINITY, Infinity, fixed, level_of, reciprocal, sign
from ....refuter.scope import Scope
from ....terms.term import Op, Term, UnsupportedError
from .taylor import Scales, Series

_TERMS = 6


def _value_at_zero(value: Value, step: Series) -> Value:
    if level_of(value) != step.level:
        return value
    for degree in range(value.start, 0):
        term = value.coefficient(degree)
        # A limit that is written exists, so a pole whose coefficient cannot be told from zero is none.
        if not (type(term) is arb and term.contains(0) and term.rad() < 1e-20) and (direction := sign(term)):
            return INFINITY * fmpq(direction)
    return value.coefficient(0)


def one_sided(function: Callable[[Value], Value], point: Value, side: int, length: int = _TERMS) -> Value:
    def approach(squared: bool) -> Value:
        scales = Scales(length)
        distance = scales.step * scales.step if squared else scales.step
        result = function(
            reciprocal(distance) * point.direction if isinstance(point, Infinity) else point + distance * side
        )
        for step in (scales.fast, scales.step, scales.slow):
            result = matrices.entrywise(partial(_value_at_zero, step=step), result)
        return result

    try:
        return approach(False)
    except UnsupportedError:
        # With the distance as a square, square roots have whole orders too.
        return approach(True)


def _only_ends_sums(term: Term, name: str) -> bool:
    """Whether the term is a continuous function of partial sums that end at the variable."""
    if name not in term.names:
        return True
    if term.op is Op.SUM and term.args[2].op is Op.RANGE:
        first, last = term.args[2].args
        ends = last.op is Op.SYMBOL or (last.op is Op.ADD and [arg.op for arg in last.args if arg.names] == [Op.SYMBOL])
        return ends and name not in first.names | term.args[1].names
    return term.op in (Op.ADD, Op.NEG, Op.MUL, Op.DIV) and all(_only_ends_sums(arg, name) for arg in term.args)


def _limit(term: Term, scope: Scope) -> Value:
    variable, body, target = term.args
    point = fixed(scope.value(target))
    if type(point) is matrices.Matrix:
        raise UnsupportedError("a limit in a vector")

    def function(near: Value) -> Value:
        scope.world.budget.spend(300)
        try:
            return scope.bind(variable.data, near).value(body)
        except DomainError as error:
            # The variable may be meant as an integer, as in (−1)ⁿ, so this is no fault of the claim.
            raise UndefinedError(str(error)) from error

    if point is INFINITY and _only_ends_sums(body, variable.data):
        return function(point)
    if isinstance(point, Infinity) or term.data:
        return one_sided(function, point, -1 if term.data == "-" else 1)
    limits = []
    for side in (1, -1):
        try:
            limits.append(one_sided(function, point, side))
        except UndefinedError:
            if side < 0 and not limits:
                raise
    if compare(Op.EQ, limits[0], limits[-1]) is Truth.FAILS:
        raise UndefinedError("the limits from the two sides differ")
    return limits[0]


RULES[Op.LIMIT] = _limit
