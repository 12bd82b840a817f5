"""Bounds on means and probabilities, from those on the random quantities."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.factoring import reciprocal
from ....prover.polynomial import Atom, Poly
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, RELATIONS, Signs, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.sets import is_infinite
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
    means = [atom for atom in residual.atoms if atom.kind is EXPECTATION and not atom.shape]
    goal = residual if wanted == NONPOSITIVE else -residual
    for atom in sorted(means, reverse=True)[:_MOST_MEANS]:
        scope = session.space.scope(atom.free)
        for premise in (*session.facts.comparisons, *session.facts.about(Op.GE, write(atom.args[0]))):
            shared = atom.free & premise.statement.names
            if premise.statement.op in ORDERINGS and premise.scope <= scope:
                is_random = any(session.space.declared(name).random for name in shared)
                if is_random and session.attempt(_cancelled, session, goal, atom, premise.statement):
                    session.space.used |= premise.trail
                    return True
    return False


def _cancelled(session: Session, goal: Poly, atom: Atom, statement: Term) -> bool:
    gap = session.real(statement.args[0]) - session.real(statement.args[1])
    bound = Mean(atom.args[1:]).close(session, gap if RELATIONS[statement.op] & NEGATIVE else -gap)
    ours, theirs = goal.linear_in(atom), bound.linear_in(atom)
    if ours is None or theirs is None or not session.shows(theirs[0], NONZERO):
        return False
    scale = ours[0] * reciprocal(session, theirs[0])
    return session.shows(scale, NONNEGATIVE) and establish(session, goal - scale * bound, NONPOSITIVE)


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
