"""Bounds on means and probabilities, from those on the random quantities."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ....prover.factoring import reciprocal
from ....prover.polynomial import Atom, Poly
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, RELATIONS, Signs, tactic
from ....prover.search import establish, is_plain
from ....prover.session import Session
from ....prover.sets import is_infinite
from ....prover.workspace import Trail
from ....prover.writing import write
from ....terms.term import ORDERINGS, Op, Term, node
from ...inequalities.prove.gaps import Scene, at_most, bounds
from .expectation import EXPECTATION, Mean

_MOST_MEANS = 3


@tactic("taking expectations", rank=4)
def by_mean_of_premise(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Cancel one expectation of the residual against the mean of a premise that bounds its body."""
    if wanted not in (NONNEGATIVE, NONPOSITIVE) or residual.shape or session.depth > 2:
        return False
    goal = residual if wanted == NONPOSITIVE else -residual
    if _by_means_alone(session, goal, frozenset()):
        return True
    return any(
        _holds(session, trail, establish, session, rest, NONPOSITIVE) for rest, _, trail in _rests(session, goal)
    )


def _by_means_alone(session: Session, goal: Poly, used: frozenset[Term]) -> bool:
    """One premise after another, with no search in between."""
    if len(used) > 0 and session.attempt(is_plain, session, goal, NONPOSITIVE):
        return True
    rests = _rests(session, goal) if len(used) < _MOST_MEANS else ()
    return any(
        statement not in used and _holds(session, trail, _by_means_alone, session, rest, used | {statement})
        for rest, statement, trail in rests
    )


def _holds(session: Session, trail: Trail, argument: Callable[..., bool], *arguments: object) -> bool:
    holds = bool(session.attempt(argument, *arguments))
    session.space.used |= trail if holds else 0
    return holds


def _rests(session: Session, goal: Poly) -> Iterator[tuple[Poly, Term, Trail]]:
    """What is left to show after each such cancellation, with the premise and all that it rests on."""
    means = [atom for atom in goal.atoms if atom.kind is EXPECTATION and not atom.shape]
    for atom in sorted(means, reverse=True)[:_MOST_MEANS]:
        scope = session.space.scope(atom.free)
        for premise in (*session.facts.comparisons, *session.facts.about(Op.GE, write(atom.args[0]))):
            is_random = any(session.space.declared(name).random for name in atom.free & premise.statement.names)
            if premise.statement.op in ORDERINGS and premise.scope <= scope and is_random:
                rest, trail = session.space.traced(session.attempt, _cancelled, session, goal, atom, premise.statement)
                if rest is not None:
                    yield rest, premise.statement, premise.trail | trail


def _cancelled(session: Session, goal: Poly, atom: Atom, statement: Term) -> Poly | None:
    gap = session.real(statement.args[0]) - session.real(statement.args[1])
    bound = Mean(atom.args[1:]).close(session, gap if RELATIONS[statement.op] & NEGATIVE else -gap)
    ours, theirs = goal.linear_in(atom), bound.linear_in(atom)
    if ours is None or theirs is None or not session.shows(theirs[0], NONZERO):
        return None
    scale = ours[0] * reciprocal(session, theirs[0])
    return goal - scale * bound if session.shows(scale, NONNEGATIVE) else None


@bounds("union bound", Op.PROBABILITY)
def _of_a_maximum(scene: Scene, chance: Term) -> Iterator[Term]:
    """The greatest of finitely many exceeds a level only if one of them does."""
    event = chance.args[0]
    if event.op in ORDERINGS:
        place = int(event.op in (Op.LT, Op.LE))
        largest, level = event.args[place], event.args[1 - place]
        if largest.op is Op.EXTREMUM and largest.data in ("max", "sup") and largest.args[2].op is Op.RANGE:
            index, value, where = largest.args
            is_fixed = not any(is_infinite(end) or scene.session.normal(end).random for end in where.args)
            if is_fixed and not any(index.data in part.names for part in (level, *chance.args[1:])):
                yield at_most(chance, node(Op.SUM, index, chance.replaced((0, place), value), where))
