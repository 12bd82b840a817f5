"""The elements of finite sets. An arbitrary set is {1, ..., m} for a small m."""

from __future__ import annotations

from flint import arb, fmpq

from ..terms.term import INFINITY, INTEGERS, REALS, Op, Term, UnsupportedError
from .cells import Cell, Kind, Range
from .comparisons import Truth, compare
from .failures import InexactError, ShapeError, UndefinedError
from .scalars import Extension, Value, integer
from .scope import Scope

MAX_TERMS = 2000
EVERY_WHOLE = Cell(Kind.COUNT, "")
"""All unstated ranges are the same set, so that renaming a summation index changes nothing."""


def count(cell: Cell, scope: Scope) -> int:
    usual = Range(choices=(fmpq(scope.world.sketch.style.outcomes),))
    return integer(scope.world.cell(cell, usual, solvable=False), "a count")


def is_finite(within: Term) -> bool:
    if within.op is Op.WITHOUT:
        return is_finite(within.args[0])
    if within.op is Op.RANGE:
        return INFINITY not in within.walk()
    return within not in (REALS, INTEGERS) if within.op is Op.NAMED_SET else within.op is not Op.INTERVAL


def elements(within: Term, scope: Scope) -> list[Value]:
    found: list[Value] = scope.value(within)
    if type(found) is not list:
        raise UnsupportedError("a quantity used as a set")
    return found


def ends(within: Term, scope: Scope) -> tuple[Value, Value]:
    """Of an interval, or of the real line."""
    lower, upper = scope.values(within.args or (-INFINITY, INFINITY))
    if not all(isinstance(end, fmpq | arb | Extension) for end in (lower, upper)):
        raise ShapeError("an end of an interval is not a real number")
    return lower, upper


def _range(term: Term, scope: Scope) -> list[Value]:
    first, last = (integer(bound, "a bound of a sum") for bound in scope.values(term.args))
    if last < first - 1:
        raise UndefinedError("a range runs backwards")
    if last - first > MAX_TERMS:
        raise UnsupportedError("a range this long")
    return [fmpq(value) for value in range(first, last + 1)]


def _differs(first: Value, second: Value) -> bool:
    if (result := compare(Op.NE, first, second)) is Truth.CLOSE:
        raise InexactError("two elements of a set are too close to tell apart")
    return result is Truth.HOLDS


def _listed(term: Term, scope: Scope) -> list[Value]:
    values = scope.values(term.args)
    if not all(_differs(value, earlier) for place, value in enumerate(values) for earlier in values[:place]):
        raise UndefinedError("a set lists an element twice")
    return values


def _without(term: Term, scope: Scope) -> list[Value]:
    left_out = scope.value(term.args[1])
    return [value for value in elements(term.args[0], scope) if _differs(value, left_out)]


def first_numbers(cell: Cell, scope: Scope) -> list[Value]:
    return [fmpq(value + 1) for value in range(count(cell, scope))]


def _named(term: Term, scope: Scope) -> list[Value]:
    if not is_finite(term):
        raise UnsupportedError("an infinite set in this place")
    return first_numbers(Cell(Kind.COUNT, term.data, part=("set",)), scope)


RULES = {
    Op.RANGE: _range,
    Op.FINITE: _listed,
    Op.WITHOUT: _without,
    Op.NAMED_SET: _named,
}
