"""Beside a moment of X, P(X = x) is the probability of an event, or under ∫ dx a density of that same X."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping

from ....symbolic.terms.term import Op, Term, node, plain, symbol
from .averages import label_of
from .conditioning import FIRST_CONDITION, moments_in


def event_variables(claim: Term, random: Collection[str]) -> dict[str, Term]:
    """The random variables by their slots, if the claim is to be read with events."""
    if claim.ops & {Op.ENTROPY, Op.INFORMATION} or claim.ops.isdisjoint((Op.DENSITY, Op.WHOLE)):
        return {}
    cells = (inner for moment in moments_in(claim) for inner in moment.walk() if inner.op is Op.INDEXED)
    named = [*(symbol(name) for name in sorted(random) if "#" not in name), *cells]
    variables = {
        label_of(cell.data): cell for cell in named if cell.data in random and label_of(cell.data) != cell.data
    }
    densities = [inner for inner in claim.walk() if inner.op is Op.DENSITY]
    if densities:
        return variables if all(_is_mass(density, variables) for density in densities) else {}
    events = (inner for moment in moments_in(claim) for inner in moment.walk() if inner.op is Op.EQ)
    return variables if any(variables.get(event.args[1].data) == event.args[0] for event in events) else {}


def _is_mass(density: Term, variables: Mapping[str, Term]) -> bool:
    """Whether each slot is of a random variable, or is a parameter that is conditioned on."""
    own, given = (part.args for part in density.args)
    known = all(slot.data in variables for slot in own)
    return density.data == "P" and known and all(s.data in variables or s.args[0].data == s.data for s in given)


def with_values(term: Term, random: Mapping[str, Hashable]) -> Term:
    """A sum with no range, over the k of an event Y = k, runs over the values of Y.

    `random` gives two variables the same key only if they have the same values.
    """
    if Op.WHOLE not in term.ops:
        return term
    term = term.map(lambda part: with_values(part, random))
    if (
        term.op is not Op.SUM
        or (term.args[2].args[0] if term.args[2].op is Op.WITHOUT else term.args[2]).op is not Op.WHOLE
    ):
        return term
    events = (inner for moment in moments_in(term.args[1]) for inner in plain(moment).walk() if inner.op is Op.EQ)
    subjects = [event.args[0] for event in events if event.args[1] == term.args[0] and event.args[0].op is Op.SYMBOL]
    if (
        not subjects
        or subjects[0].data not in random
        or len({random[s.data] for s in subjects if s.data in random}) > 1
    ):
        return term
    return term.replaced((2, 0) if term.args[2].op is Op.WITHOUT else (2,), Term(Op.WHOLE, data=subjects[0].data))


def with_events(term: Term, variables: Mapping[str, Term], points: frozenset[Term] = frozenset()) -> Term:
    """`points` are the equations X = x for the x of enclosing integrals."""
    if not variables:
        return term
    if term.op is Op.WHOLE and (variable := variables.get(term.data)) and variable.op is Op.SYMBOL:
        return Term(Op.WHOLE, data=variable.data)
    if term.op is Op.INTEGRAL and term.args[2].op is Op.WHOLE and (variable := variables.get(term.args[2].data)):
        points |= {node(Op.EQ, variable, term.args[0])}
    if term.op is Op.DENSITY and _is_mass(term, variables):
        own, given = ([_event(slot, variables) for slot in part.args] for part in term.args)
        term = Term(Op.PROBABILITY, (own[0] if len(own) == 1 else node(Op.AND, *own), *given), span=term.span)
    term = term.map(lambda part: with_events(part, variables, points))
    return _at_points(term, points) if points and term.op in FIRST_CONDITION else term


def _event(slot: Term, variables: Mapping[str, Term]) -> Term:
    variable = variables.get(slot.data)
    return node(Op.EQ, variable.with_args(slot.args[1:]), slot.args[0]) if variable else slot.args[0]


def _at_points(moment: Term, points: frozenset[Term]) -> Term:
    equations, first = {point.args[1]: point for point in points}, FIRST_CONDITION[moment.op]
    subjects, conditions = moment.args[:first], [equations.get(part, part) for part in moment.args[first:]]
    events = subjects[0].args if subjects[0].op is Op.AND else subjects[:1]
    point = next((event for event in events if event in points), None) if moment.op is Op.PROBABILITY else None
    if point is None:
        return moment.with_args((*subjects, *conditions))
    others = node(Op.AND, *(event for event in events if event != point))
    return Term(Op.LAW, (*point.args, others, *conditions), span=moment.span)
