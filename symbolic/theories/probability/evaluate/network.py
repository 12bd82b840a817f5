"""Which random variables depend on which: as many as the stated independences allow."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias

from ....terms.term import UnsupportedError

Parents: TypeAlias = Mapping[str, tuple[str, ...]]
Edge: TypeAlias = tuple[str, str]

_MAX_PARENTS = 3


class Separation(NamedTuple):
    first: frozenset[str]
    second: frozenset[str]
    given: frozenset[str]


class Layout(NamedTuple):
    names: tuple[str, ...]
    allowed: frozenset[Edge]
    required: tuple[Edge, ...]
    separations: tuple[Separation, ...]


def _ancestors(names: Iterable[str], parents: Parents) -> set[str]:
    found, stack = set(), list(names)
    while stack:
        if (name := stack.pop()) not in found:
            found.add(name)
            stack.extend(parents[name])
    return found


def _separated(separation: Separation, parents: Parents) -> bool:
    """d-separation, by the moral graph of the ancestors. It implies independence for any tables."""
    first, second, given = separation
    families = [{name, *parents[name]} - given for name in _ancestors(first | second | given, parents)]
    reached = set(first - given)
    while grown := [family for family in families if family & reached and not family <= reached]:
        reached.update(*grown)
    return reached.isdisjoint(second - given)


@lru_cache(maxsize=512)
def connect(layout: Layout, variant: int) -> Parents:
    """Variant 0 follows the order of `names`; the others shuffle it."""
    parents = {name: tuple(parent for parent, child in layout.required if child == name) for name in layout.names}
    if not all(_separated(separation, parents) for separation in layout.separations):
        raise UnsupportedError("independence between quantities that share a random variable")
    order, random = list(layout.names), Random(variant)
    if variant:
        random.shuffle(order)
    edges = sorted(combinations(order, 2), key=lambda edge: -order.index(edge[1]))
    if variant % 2 == 0 < variant:
        random.shuffle(edges)
    for parent, child in edges:
        crowded = len(parents[child]) >= _MAX_PARENTS or parent in parents[child]
        if (parent, child) in layout.allowed and not crowded and child not in _ancestors([parent], parents):
            trial = {**parents, child: (*parents[child], parent)}
            if all(_separated(separation, trial) for separation in layout.separations):
                parents = trial
    return parents
