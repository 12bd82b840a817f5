"""An expansion fails if, for one choice of the remainders on its left, the difference outgrows every gauge."""

from collections.abc import Callable, Iterator
from functools import partial

from ...refuter.cells import Cell, CellKind
from ...refuter.comparisons import Truth, compare
from ...refuter.failures import DomainError, InexactError, NoValueError, UndefinedError
from ...refuter.hooks import RULES
from ...refuter.numbers import ZERO as NOUGHT
from ...refuter.numbers import Value
from ...refuter.scalars import Infinity, fixed, level_of, reciprocal
from ...refuter.scope import Scope
from ...refuter.witness import show, shown_sides
from ...terms.printing import to_text
from ...terms.term import BINDERS, ZERO, Op, Term, UnsupportedError
from ..calculus.evaluate.limits import one_sided
from ..calculus.evaluate.taylor import Scales
from .signature import BIG_O, ELLIPSIS, is_remainder, remainders

_LENGTHS = (5, 13)
_LINEAR = (Op.ADD, Op.NEG, Op.MUL, Op.DIV)


def _zeroed(term: Term) -> Term:
    return ZERO if is_remainder(term) else term.map(_zeroed)


def _gauges(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each remainder, and what it adds to the term when it is as large as its gauge."""
    if is_remainder(term):
        yield term, term.args[0]
        return
    holding = [position for position, arg in enumerate(term.args) if remainders(arg)]
    if holding and (term.op not in _LINEAR or (term.op is Op.DIV and holding != [0])):
        raise UnsupportedError("a remainder inside a function")
    if term.op is Op.MUL and len(holding) > 1:
        raise UnsupportedError("a product of remainders")
    for position in holding:
        for remainder, gauge in _gauges(term.args[position]):
            yield remainder, gauge if term.op is Op.ADD else term.replaced((position,), gauge)


def _instances(left: Term) -> Iterator[Term]:
    """The left side without its remainders, and with each O(g) as g."""
    if any(part.op in BINDERS and remainders(part) for part in left.walk()):
        raise UnsupportedError("a remainder under a sum, an integral or a derivative")
    yield _zeroed(left)
    for path, part in left.paths():
        if is_remainder(part) and part.data == BIG_O:
            yield _zeroed(left.replaced(path, part.args[0]))


def _side(claim: Term, scope: Scope) -> int:
    """From above, which is what an author means who does not say, unless the facts keep the variable below."""
    upper = scope.world.range_of(Cell(CellKind.VALUE, claim.args[2].data)).upper
    point = fixed(scope.value(claim.args[3]))
    return -1 if upper is not None and compare(Op.LE, upper, point) is Truth.HOLDS else 1


def _near(term: Term, claim: Term, scope: Scope, value: Value) -> Value:
    scope.world.budget.spend(300)
    try:
        return scope.bind(claim.args[2].data, value).value(term)
    except DomainError as error:
        raise UndefinedError(str(error)) from error


def _limit(function: Callable[[Value], Value], point: Value, side: int) -> Value:
    try:
        return one_sided(function, point, side, _LENGTHS[0])
    except InexactError:
        return one_sided(function, point, side, _LENGTHS[1])


def _expansion(claim: Term, scope: Scope) -> Truth:
    if len(claim.args) < 4 or claim.args[2].op is not Op.SYMBOL:
        raise UnsupportedError("an expansion in no stated limit")
    left, right, _, point = claim.args
    gauges = [*_gauges(right)]
    if any(part.data == ELLIPSIS for part in remainders(left)):
        gauges += (pair for pair in _gauges(left) if pair[0].data == ELLIPSIS)
    if not gauges:
        raise UnsupportedError("a remainder that is dropped")
    target, side = fixed(scope.value(point)), _side(claim, scope)

    def absorbs(remainder: Term, ratio: Term) -> bool:
        limit = _limit(partial(_near, ratio, claim, scope), target, side)
        if isinstance(limit, Infinity):
            return False
        return remainder.data == BIG_O or compare(Op.EQ, limit, NOUGHT) is not Truth.FAILS

    for instance in _instances(left):
        if not any(absorbs(remainder, (instance - _zeroed(right)) / gauge) for remainder, gauge in gauges):
            return Truth.FAILS
    return Truth.CLOSE


def _first_difference(claim: Term, scope: Scope) -> tuple[int, Value, Value] | None:
    """The lowest power of the distance whose coefficients differ, if both sides are plain series."""
    point, step = fixed(scope.value(claim.args[3])), Scales(_LENGTHS[1]).step
    value = reciprocal(step) * point.direction if isinstance(point, Infinity) else point + step
    sides = [_near(_zeroed(side), claim, scope, value) for side in claim.args[:2]]
    if any(level_of(side) > step.level for side in sides):
        return None
    series = [side + step - step for side in sides]
    for power in range(min(each.start for each in series), min(each.order for each in series)):
        left, right = (each.coefficient(power) for each in series)
        if max(level_of(left), level_of(right)) >= 0:
            return None
        if compare(Op.EQ, left, right) is Truth.FAILS:
            return power, left, right
    return None


@shown_sides.register
def _sides(statement: Term, scope: Scope) -> tuple[str, str, str] | None:
    if statement.op is not Op.ASYMPTOTIC:
        return None
    variable, point = statement.args[2:]
    limit = f"as {to_text(variable)} → {to_text(point)}"
    try:
        found = _first_difference(statement, scope)
    except (NoValueError, UnsupportedError):
        found = None
    if found is None:
        return "fails", "fails", f"The difference of the sides is larger than the remainder allows, {limit}."
    power, left, right = found
    infinite = isinstance(scope.value(point), Infinity)
    base = variable if infinite or point == ZERO else variable - point
    order = to_text(base ** (-power if infinite else power))
    return show(left), show(right), f"These are the coefficients of {order} on the two sides, {limit}."


RULES[Op.ASYMPTOTIC] = _expansion
