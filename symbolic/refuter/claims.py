"""What it takes for a claim to fail in a world."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..terms.term import COMPARISONS, Op, Term, UnsupportedError, fresh_name, node, substitute, symbol
from .comparisons import Truth, compare, every, paired
from .failures import DomainError, InexactError, ShapeError, UndefinedError
from .hooks import BRANCHING, Hook
from .numbers import ZERO, Value
from .outcomes import at_each_outcome
from .ranges import nodes
from .scalars import divide
from .scope import Scope
from .statements import truth
from .world import World

UP_TO_A_CONSTANT = (Op.PROPORTIONAL, Op.OFFSET)


class Goal(NamedTuple):
    """Find a world where `assumed` holds and `statement` fails."""

    statement: Term
    assumed: Term | None = None
    reversed: bool = False
    """The assumption is the claim's right side."""
    lenient: bool = False
    """The statement may be taken to be defined."""


class Failure(NamedTuple):
    statement: Term
    scope: Scope
    undefined: bool = False
    """The statement has no value here, as it should have had."""


def goals(claim: Term) -> Iterator[Goal]:
    if claim.op is Op.IMPLIES:
        premise = claim.args[0]  # an unfolded definition says nothing, and balls could not confirm it
        is_empty = premise.op is Op.EQ and premise.args[0] == premise.args[1]
        # It still says that its sides have a value.
        yield Goal(claim.args[1], lenient=True) if is_empty else Goal(claim.args[1], premise)
    elif claim.op is Op.IFF:
        yield Goal(claim.args[1], claim.args[0], lenient=True)
        yield Goal(claim.args[0], claim.args[1], reversed=True, lenient=True)
    elif claim.op is Op.AND and any(part.op in (Op.IMPLIES, Op.IFF, *UP_TO_A_CONSTANT) for part in claim.args):
        for part in claim.args:
            yield from goals(part)
    elif claim.op is Op.FORALL:
        variable, body, within = claim.args
        instance = symbol(fresh_name(variable.data + "′", claim.names))
        yield Goal(substitute(body, {variable.data: instance}), node(Op.MEMBER, instance, within))
    else:
        yield Goal(claim)


def is_analytic(goal: Goal) -> bool:
    """Whether the statement is an identity without branches, which a few varied worlds are enough to test."""
    if goal.assumed is not None or goal.statement.op not in (Op.EQ, *UP_TO_A_CONSTANT):
        return False
    return not any(
        term.op in (Op.CASES, Op.EXTREMUM, Op.LIMIT, Op.LT, Op.LE, Op.GT, Op.GE)
        or (term.op is Op.CALL and term.data in BRANCHING)
        for term in nodes(goal.statement)
    )


def failure_of(goal: Goal, worlds: Sequence[World]) -> Failure | None:
    """None if the statement holds, or its sides are close. Raises NoValueError if the worlds say nothing."""
    if goal.statement.op in UP_TO_A_CONSTANT:
        return _varying_constant(goal.statement, worlds)
    world = worlds[0]
    try:
        found = _first_failure(goal, world)
    except ShapeError:
        if not world.has_gradient:
            raise
        return _first_failure(goal, world.afresh(row_gradients=True))
    if found is not None and world.has_gradient:
        # Either layout of a gradient is right, so the statement must fail in both.
        with suppress(ShapeError):
            return _first_failure(goal, world.afresh(row_gradients=True)) and found
    return found


def _first_failure(goal: Goal, world: World) -> Failure | None:
    outcomes = at_each_outcome(lambda scope: _failure_at(goal.statement, goal, scope), world.root, sampling=True)
    return next((found for _, _, found in outcomes if found is not None), None)


def _failure_at(statement: Term, goal: Goal, scope: Scope) -> Failure | None:
    if statement.op is Op.AND:
        return next(filter(None, (_failure_at(part, goal, scope) for part in statement.args)), None)
    if goal.assumed is None and statement.op in (*COMPARISONS, Op.MEMBER):
        scope.value(statement.args[0])
    try:
        return Failure(statement, scope) if truth(statement, scope) is Truth.FAILS else None
    except DomainError:
        if goal.lenient:
            raise
        return Failure(statement, scope, undefined=True)


def sides_of(statement: Term, world: World) -> list[tuple[Value, Value]]:
    if world.problem.is_random(statement):
        raise UnsupportedError("a claim up to a constant about random quantities")
    return paired(*world.root.values(statement.args[:2]))


def _varying_constant(statement: Term, worlds: Sequence[World]) -> Failure | None:
    first, second = (sides_of(statement, world) for world in worlds)
    if len(first) != len(second):
        raise UndefinedError("the sides change shape with the variable")
    if statement.op is Op.OFFSET:
        same = every(compare(Op.EQ, a + d, b + c) for (a, b), (c, d) in zip(first, second, strict=True))
    else:
        same = _same_ratio([*first, *second])
    return Failure(statement, worlds[0].root) if same is Truth.FAILS else None


def _same_ratio(pairs: list[tuple[Value, Value]]) -> Truth:
    zeros = [(compare(Op.EQ, left, ZERO), compare(Op.EQ, right, ZERO)) for left, right in pairs]
    # Where one side vanishes throughout, so does the constant, as C(n, k) does for k > n.
    vanishes = any(all(pair[side] is not Truth.FAILS for pair in zeros) for side in (0, 1))
    if not vanishes and any(left * right < 0 for left, right in zeros):
        return Truth.FAILS
    known = [pair for pair, zero in zip(pairs, zeros, strict=True) if zero == (Truth.FAILS, Truth.FAILS)]
    if len(known) < 2:
        raise InexactError("the sides are zero, so they have no ratio")
    ratios = [divide(left, right) for left, right in known]
    return every(compare(Op.EQ, ratios[0], ratio) for ratio in ratios[1:])


@Hook
def check_evaluable(statement: Term) -> None:
    """Raises UnsupportedError if a failure in a world would not show the statement false."""
