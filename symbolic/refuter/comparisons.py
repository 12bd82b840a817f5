"""Rigorous comparison of two values."""

from collections.abc import Iterable
from enum import IntEnum

from flint import acb, arb, fmpq

from ..terms.term import Op, UnsupportedError
from .complexes import Complex
from .failures import InexactError, ShapeError
from .matrices import Items, Matrix, entries, shape
from .numbers import Value, is_zero
from .scalars import Infinity, fixed, sign

_SIGNS = {Op.EQ: (0,), Op.NE: (-1, 1), Op.LT: (-1,), Op.LE: (-1, 0), Op.GT: (1,), Op.GE: (0, 1)}
_RELATIVE_WIDTH, _ABSOLUTE_WIDTH, _GREATEST_WIDTH = 1e-4, 1e-7, 0.1


class Truth(IntEnum):
    FAILS = -1
    CLOSE = 0  # the sides lie in narrow enclosures that overlap, which shows nothing either way
    HOLDS = 1


def truth_of(holds: bool) -> Truth:
    return Truth.HOLDS if holds else Truth.FAILS


def negation(truth: Truth) -> Truth:
    return Truth(-truth)


def every(truths: Iterable[Truth]) -> Truth:
    result = Truth.HOLDS
    for truth in truths:
        if truth is Truth.FAILS:
            return truth
        result = min(result, truth)
    return result


def some(truths: Iterable[Truth]) -> Truth:
    return negation(every(map(negation, truths)))


def paired(left: Value, right: Value) -> list[tuple[Value, Value]]:
    """The pairs of scalars that must agree for two values to be equal."""
    if type(left) is Items or type(right) is Items:
        if type(left) is not type(right) or len(left) != len(right):
            raise ShapeError("the two sides are different kinds of object")
        return [pair for a, b in zip(left, right, strict=True) for pair in paired(a, b)]
    if type(left) is str or type(right) is str:
        if left != right:
            raise UnsupportedError("a comparison of distributions of different families")
        return []
    if shape(left) == shape(right):
        return list(zip(entries(left), entries(right), strict=True))
    if is_zero(left) or is_zero(right):
        return [(a, b) for a in entries(left) for b in entries(right)]
    raise ShapeError("the two sides have different shapes")


def compare(op: Op, left: Value, right: Value) -> Truth:
    if type(left) is fmpq and type(right) is fmpq and op is Op.EQ:
        return Truth.HOLDS if left == right else Truth.FAILS
    if type(left) not in (Matrix, Items) and type(right) not in (Matrix, Items):
        return _compare_scalars(op, left, right)
    if op not in (Op.EQ, Op.NE):
        raise UnsupportedError("an inequality between matrices")
    equal = every(_compare_scalars(Op.EQ, a, b) for a, b in paired(left, right))
    return equal if op is Op.EQ else negation(equal)


def _compare_scalars(op: Op, left: Value, right: Value) -> Truth:
    if isinstance(left, Infinity) and left is right:
        return truth_of(0 in _SIGNS[op])
    gap = fixed(left - right)
    if op not in (Op.EQ, Op.NE) and Complex in (type(fixed(left)), type(fixed(right))):
        raise UnsupportedError("an order between complex numbers")
    if type(gap) is Complex:
        return truth_of(op is Op.NE)
    if type(gap) in (arb, acb) and gap.contains(0) and not gap.is_zero():
        magnitude = abs(acb(left)).mid() if type(left) in (fmpq, arb, acb) else 0
        if not gap.rad() < _GREATEST_WIDTH:
            raise InexactError("a number is too large to evaluate")
        if not gap.rad() < _RELATIVE_WIDTH * magnitude + _ABSOLUTE_WIDTH:
            raise InexactError("the enclosures of the two sides are too wide to compare")
        return Truth.CLOSE
    if type(gap) is acb and op in (Op.EQ, Op.NE):
        if not gap.is_finite():
            raise InexactError("a value is too close to a singularity")
        return truth_of(gap.is_zero() == (op is Op.EQ))
    return truth_of(sign(gap) in _SIGNS[op])
