"""The elements of finite sets. An arbitrary set is {1, ..., m} for a small m."""

from flint import arb, fmpq

from ..terms.term import INFINITY, INTEGERS, REALS, Op, Term, UnsupportedError
from . import matrices
from .cells import Cell, CellKind, Range
from .comparisons import Truth, compare
from .failures import InexactError, ShapeError, UndefinedError
from .hooks import RULES, Hook
from .matrices import Elements
from .numbers import Value
from .ranges import nodes
from .scalars import Extension, fixed, integer
from .scope import Scope
from .symbols import drawn, shape

MAX_TERMS = 2000
EVERY_WHOLE = Cell(CellKind.COUNT, "")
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
    if type(found := scope.value(within)) is not Elements:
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
    return Elements(map(fmpq, range(first, last + 1)))


def _differs(first: Value, second: Value) -> bool:
    if (result := compare(Op.NE, first, second)) is Truth.CLOSE:
        raise InexactError("two elements of a set are too close to tell apart")
    return result is Truth.HOLDS


def _listed(term: Term, scope: Scope) -> list[Value]:
    values = scope.values(term.args)
    if not all(_differs(value, earlier) for place, value in enumerate(values) for earlier in values[:place]):
        raise UndefinedError("a set lists an element twice")
    return Elements(values)


def _without(term: Term, scope: Scope) -> list[Value]:
    left_out = scope.value(term.args[1])
    return Elements(value for value in elements(term.args[0], scope) if _differs(value, left_out))


def first_numbers(cell: Cell, scope: Scope) -> list[Value]:
    return Elements(fmpq(value + 1) for value in range(count(cell, scope)))


def _named(term: Term, scope: Scope) -> list[Value]:
    if not is_finite(term):
        raise UnsupportedError("an infinite set in this place")
    return first_numbers(Cell(CellKind.COUNT, term.data, part=("set",)), scope)


@Hook
def range_of(term: Term, scope: Scope) -> Term:
    """The set that a binder runs over."""
    return term.args[2]


@Hook
def summand(name: str, body: Term) -> Term:
    """What is evaluated for the body of a sum or an integral over the name."""
    return body


def indices_of(entry: Term, place: int, value: Value) -> list[Value]:
    """All that one index of an ENTRY can be, given the value of its matrix."""
    sizes = matrices.shape(value)
    return [fmpq(index + 1) for index in range(sizes[place] if len(entry.args) > 2 else max(sizes))]


def members(term: Term, within: Term, scope: Scope) -> list[Value]:
    """The values that the variable of a binder takes in a finite set."""
    name = term.args[0].data
    if within.op is not Op.WHOLE or within.data in scope.world.problem.sampled:
        return elements(within, scope)
    if Op.ENTRY in scope.world.problem.kinds:
        for part in nodes(term.args[1]):
            if part.op is Op.ENTRY and term.args[0] in part.args[1:] and name not in part.args[0].names:
                return indices_of(part, part.args.index(term.args[0], 1) - 1, scope.value(part.args[0]))
    return in_shape_of(name, elements(within, scope), scope)


def in_shape_of(name: str, numbers: list[Value], scope: Scope) -> list[Value]:
    """The elements of an unstated range. For a vector, each number stands for one drawn at random."""
    if shape(name, scope) == matrices.SCALAR:
        return numbers
    vectors = [drawn(Cell(CellKind.OUTCOME, name, (), (place,)), scope) for place in range(len(numbers))]
    keys = [matrices.token(matrices.entrywise(fixed, vector)) for vector in vectors]
    # A density finds its row by the vector alone, so the sets of two variables must agree on its place too.
    if any(scope.world.cache.setdefault(("member", key), place) != place for place, key in enumerate(keys)):
        raise UndefinedError("two elements of a set coincide")
    return vectors


def finite_sum(term: Term, within: Term, scope: Scope) -> Value:
    name = term.args[0].data
    body = summand(name, term.args[1])
    return matrices.total([scope.bind(name, value).value(body) for value in members(term, within, scope)])


RULES |= {Op.RANGE: _range, Op.FINITE: _listed, Op.WITHOUT: _without, Op.NAMED_SET: _named}
