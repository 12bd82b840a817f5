"""What the facts say about which random variables may depend on which."""

from __future__ import annotations

from collections import Counter
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from ....refuter.problem import Problem
from ....terms.term import NAMED, Op, Term, UnsupportedError
from .network import Layout, Separation

if TYPE_CHECKING:
    from .randomness import Randomness

FINITE_FAMILIES = frozenset({"bernoulli", "binomial"})


def different_cells(first: Term, second: Term) -> bool:
    """Whether two groups are single, differently indexed cells of one table."""
    if len(first.args) != 1 or len(second.args) != 1:
        return False
    a, b = first.args[0], second.args[0]
    return a.op is b.op is Op.INDEXED and a.data == b.data and a != b


def _mentioned(term: Term, problem: Problem) -> frozenset[str]:
    return (problem.unfolded(term.names) & problem.sampled).difference(problem.definitions)


def _separations(statement: Term, known: Randomness) -> list[Separation]:
    problem = known.problem
    given, *groups = statement.args
    subjects = (
        item.args[0] if item.op is Op.EQ and not problem.is_random(item.args[1]) else item for item in given.args
    )
    plain = frozenset(s.data for s in subjects if s.op is Op.SYMBOL and s.data in _mentioned(s, problem))
    # Conditioning on a function of C is harmless to groups that are independent of C as well.
    hidden = _mentioned(given, problem) - plain
    sources = [_mentioned(group, problem) for group in groups]
    for first, second in combinations(range(len(groups)), 2):
        if different_cells(groups[first], groups[second]) and groups[first].args[0].data not in problem.definitions:
            known.independent_families.add(groups[first].args[0].data)
            sources[second] -= {groups[first].args[0].data}
    return [Separation(sources[i], hidden.union(*sources[i + 1 :]), plain) for i in range(len(groups) - 1)]


def _law_parents(name: str, problem: Problem) -> list[str]:
    laws = problem.laws.get(name, ())
    return sorted({parent for law in laws for parent in _mentioned(law.core.args[1], problem)})


def _may_depend(parent: str, child: str, known: Randomness) -> bool:
    """Whether we can build a law in which the child depends on the parent. A cell depends on the like cell."""
    problem = known.problem
    families = known.independent_families
    if "#" in parent and (child.count("#") != parent.count("#") or parent not in families):
        return False
    if child in families and "#" not in parent:
        return False
    if child not in problem.laws:
        return known.families(parent) <= FINITE_FAMILIES
    return all(
        known.families(name) == known.families(child) in ({"normal"}, {"bernoulli"})
        and problem.context.symbol(name).shape is None
        and not _law_parents(name, problem)
        for name in (parent, child)
    )


def _independent_sources(known: Randomness) -> None:
    """Make derived cells such as Y_i = a + X_i independent, by making what they are derived from so."""
    problem = known.problem
    for name in sorted(known.independent_families & problem.definitions.keys()):
        sources = _mentioned(problem.definitions[name][1], problem)
        parameters = problem.definitions[name][0]
        cells = (term for term in problem.definitions[name][1].walk() if term.op in NAMED and term.data in sources)
        if any(tuple(arg.data for arg in cell.args) != parameters for cell in cells):
            raise UnsupportedError("independence between quantities that share a random variable")
        known.independent_families |= sources


def only_conditions(problem: Problem) -> set[str]:
    """Tables such as a filtration, whose cells are only conditioned on. To chain them would cost and show nothing."""
    given = Counter(c for term in problem.nodes if term.op is Op.EXPECT for c in term.args[1:] if c.op is Op.INDEXED)
    uses = Counter(part for term in problem.nodes for part in term.args if part.op is Op.INDEXED)
    return {cell.data for cell in given} - {cell.data for cell in uses - given} - problem.laws.keys()


def layout_of(known: Randomness) -> Layout:
    problem = known.problem
    mentioned = dict.fromkeys(term.data for term in problem.nodes if term.op in NAMED)
    names = [name for name in mentioned if name in problem.sampled and name not in problem.definitions]
    separations = tuple(
        separation for statement in known.independences for separation in _separations(statement, known)
    )
    _independent_sources(known)
    known.independent_families |= known.filtrations
    # Causes first, so that the tables read as the text's own conditional probabilities.
    explained = [term.args[0].names for term in problem.nodes if term.op is Op.PROBABILITY and len(term.args) > 1]
    names.sort(key=lambda name: sum(name in event for event in explained))
    required = tuple((parent, name) for name in names for parent in _law_parents(name, problem))
    if any(child in known.independent_families for _, child in required):
        raise UnsupportedError("independent variables whose distribution is itself random")
    allowed = frozenset(edge for edge in permutations(names, 2) if _may_depend(*edge, known))
    return Layout(tuple(names), allowed, required, separations)
