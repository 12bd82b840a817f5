"""The chain rule for the random variables of a claim, thinned out by the independence facts.

Every order of the variables parametrises every joint law, so the order never affects soundness. It
decides only which facts can be built in, and how many conditional probabilities come out as one atom.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

REST = ""
"""The one node that stands for all the variables that are not finite."""

_MOST_PERMUTED = 5


@dataclass(frozen=True)
class Independence:
    """Disjoint groups of nodes that are mutually independent, given others."""

    position: int
    given: frozenset[str]
    groups: tuple[frozenset[str], ...]

    def thin(self, variable: str, parents: frozenset[str]) -> frozenset[str]:
        """The parents that still matter. The fact is silent once anything outside it is conditioned on."""
        own = next((group for group in self.groups if variable in group), None)
        if own is None or not self.given <= parents <= self.given.union(*self.groups):
            return parents
        return parents & (self.given | own)


@dataclass(frozen=True)
class Query:
    """The nodes before and after the bar of one conditional expectation."""

    subject: frozenset[str]
    given: frozenset[str]


@dataclass(frozen=True)
class Network:
    parents: Mapping[str, tuple[str, ...]]
    """Each node comes after its parents."""
    reasons: Mapping[str, frozenset[int]]
    """For each node, the positions of the facts that took parents from it."""

    def ancestry(self, nodes: Iterable[str]) -> tuple[str, ...]:
        """The nodes and their ancestors, in order. All other nodes sum out to one."""
        needed = set(nodes)
        for variable in reversed(list(self.parents)):
            if variable in needed:
                needed.update(self.parents[variable])
        return tuple(variable for variable in self.parents if variable in needed)

    def facts_behind(self, nodes: Iterable[str]) -> frozenset[int]:
        return frozenset[int]().union(*(self.reasons[variable] for variable in nodes))


@lru_cache(maxsize=256)
def best_network(nodes: tuple[str, ...], facts: tuple[Independence, ...], queries: frozenset[Query]) -> Network:
    def lateness(variable: str) -> int:
        return sum(_times_after(variable, other, queries) - _times_after(other, variable, queries) for other in nodes)

    start = tuple(sorted(nodes, key=lateness))
    orders = permutations(start) if len(nodes) <= _MOST_PERMUTED else [start]
    return min((_network(order, facts) for order in orders), key=lambda network: _awkwardness(network, queries))


def _times_after(variable: str, other: str, queries: Collection[Query]) -> int:
    return sum(variable in query.subject and other in query.given for query in queries)


def _network(order: Sequence[str], facts: Sequence[Independence]) -> Network:
    parents, reasons = {}, {}
    for place, variable in enumerate(order):
        kept, used = frozenset(order[:place]), set[int]()
        while fact := next((fact for fact in facts if fact.thin(variable, kept) != kept), None):
            kept = fact.thin(variable, kept)
            used.add(fact.position)
        parents[variable] = tuple(earlier for earlier in order if earlier in kept)
        reasons[variable] = frozenset(used)
    return Network(parents, reasons)


def _awkwardness(network: Network, queries: Collection[Query]) -> tuple[int, int, int]:
    """Densities that will not cancel; then facts left out; then conditions that need Bayes' rule."""
    densities = sum(REST in query.given and not query.given.issuperset(network.parents[REST]) for query in queries)
    inversions = sum(len(network.ancestry(query.given)) - len(query.given) for query in queries)
    return densities, -len(network.facts_behind(network.parents)), inversions
