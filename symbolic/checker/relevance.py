"""What the names of a step and of its facts show, before any engine is asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..terms.lowering import definitions, reachable, varied_in
from ..terms.term import COMPARISONS, NAMED, ORDERINGS, TRUE, Op, Term, plain, unquantified, without_sizes

# Under any other operator, such as a derivative or an integral, a name may rightly vanish.
_TRANSPARENT = NAMED | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL, Op.TRANSPOSE, Op.PAREN, Op.PART}


def idle(claim: Term, facts: Sequence[Term], candidates: Sequence[int]) -> set[int]:
    """The relations among `candidates` that have a name to themselves: they speak of that, and leave the claim free."""
    cores = {position: core for position in candidates if (core := unquantified(facts[position])).op in COMPARISONS}
    wanted = reachable(claim.names, facts)
    written = set(plain(claim).walk())
    for body in (fact.args[1] for fact in facts if fact.op is Op.DEFINE and fact.args[0].data in wanted):
        written.update(plain(body).walk())
    names: dict[Term, set[str]] = {}
    for position, core in sorted(cores.items(), key=lambda item: facts[item[0]].op is Op.FORALL):
        names[core] = reachable(without_sizes(core).names & facts[position].names, facts).difference(definitions(facts))
    # A formula for something that the claim holds is of use, whatever else it brings in.
    while giving := [core for core in names if any(_occurs(side, written, wanted) for side in core.args)]:
        for core in giving:
            wanted |= names.pop(core)
            written.update(inner for side in core.args for inner in side.walk() if inner.op in NAMED)
    dropped: set[Term] = set()
    while True:
        uses = Counter(name for core in names if core not in dropped for name in names[core])
        lonely = {name for name, count in uses.items() if count == 1 and name not in wanted}
        if not lonely:
            return {position for position, core in cores.items() if core in dropped}
        dropped.update(core for core in names if not lonely.isdisjoint(names[core]))


def dispensable(claim: Term, facts: Sequence[Term]) -> list[int]:
    """The facts without which the claim means the same: all but the definitions that a binder of it reaches into."""
    defined = definitions(facts)
    wanted = reachable(claim.names, facts)
    varied = varied_in([claim])
    needed = reachable((name for name in wanted & defined.keys() if varied & reachable([name], facts)), facts)
    kept = {defined[name] for name in needed & defined.keys()}
    return [position for position, fact in enumerate(facts) if position not in kept and fact != TRUE]


def nearest(claim: Term, facts: Sequence[Term]) -> set[int]:
    """The definitions of the names on one side only, and the facts that bring in no other names than these do."""
    one_sided = claim.args[0].names ^ claim.args[1].names if claim.op in COMPARISONS else claim.names
    unfolded = {position for name, position in definitions(facts).items() if name in one_sided}
    # A name that one of these definitions brings to the other side then stands on both.
    unfolded -= {n for n in unfolded if any(facts[n].args[0].data in facts[other].args[1].names for other in unfolded)}
    names = claim.names.union(*(facts[position].names for position in unfolded))
    stated = (n for n, fact in enumerate(facts) if fact.op is not Op.DEFINE and fact.names and fact.names <= names)
    return unfolded.union(stated)


def nearest_bound(claim: Term, facts: Sequence[Term], results: Iterable[int]) -> int | None:
    """Of the earlier results that are inequalities, the one whose names differ least from the claim's."""
    bounds = [position for position in sorted(results) if unquantified(facts[position]).op in ORDERINGS]
    return min(bounds, key=lambda position: len(facts[position].names ^ claim.names), default=None)


def within(claim: Term, facts: Sequence[Term], positions: Iterable[int]) -> set[int]:
    """The plain equations among these that say nothing of any name but the claim's."""
    names = reachable(claim.names, facts)
    return {position for position in positions if facts[position].op is Op.EQ and facts[position].names <= names}


def _occurs(side: Term, written: set[Term], wanted: set[str]) -> bool:
    return bool(side.names) and (side in written or (side.op in NAMED and side.data in wanted))


def strays(claim: Term, facts: Sequence[Term]) -> set[str]:
    """Names that an equation has once, and that no fact ties to another. Nothing can make up for such a name."""
    if claim.op is not Op.EQ:
        return set()
    tied = (fact for fact in facts if len(fact.names) > 1 or fact.ops & {Op.EQ, Op.DEFINE, Op.HAS, Op.DISTRIBUTED})
    exposed = {name for side in claim.args for name in _exposed(side)} - repeated(claim)
    return exposed.difference(*(fact.names for fact in tied))


def repeated(claim: Term) -> set[str]:
    """The names that it has more than once, and that may therefore cancel."""
    times = Counter(term.data for term in claim.walk() if term.op in NAMED)
    return {name for name, count in times.items() if count > 1}


def _exposed(term: Term) -> Iterator[str]:
    if term.op in NAMED:
        yield term.data
    elif term.op in _TRANSPARENT:
        for argument in term.args:
            yield from _exposed(argument)
