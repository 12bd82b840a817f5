"""An earlier relation about the t-th term, used for each term of a sum."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import COMPARISONS, INTEGERS, Op, Term, node, plain, symbol
from ..formulas.notation import Notation

_CELLS = (Op.INDEXED, Op.APPLY)
_OVER_INDICES = (Op.SUM, Op.PRODUCT, Op.EXTREMUM)

Places = dict[tuple[str, int], set[str]]
"""By table or function and position, the variables of the sums that run through it."""


def summed_places(written: Term) -> Places:
    places: Places = {}
    for total in written.walk() if not written.ops.isdisjoint(_OVER_INDICES) else ():
        if total.op in _OVER_INDICES and total.args[2].op is Op.RANGE:
            for place, name in counters_in(total.args[1]):
                if name == total.args[0].data:
                    places.setdefault(place, set()).add(name)
    return places


def counters_in(term: Term) -> Iterator[tuple[tuple[str, int], str]]:
    """Each index or argument that is one letter, perhaps shifted."""
    for cell in (part for part in term.walk() if part.op in _CELLS):
        for position, index in enumerate(cell.args):
            if len(index.names) == 1 and index.ops <= {Op.SYMBOL, Op.NUMBER, Op.ADD, Op.NEG}:
                yield (cell.data, position), min(index.names)


def for_each_term(fact: Fact, places: Places, known: Sequence[Term], notation: Notation) -> Iterable[Fact]:
    """The fact for all values of its counters that meet what is `known` of them."""
    statement = plain(fact.statement)
    if statement.op not in COMPARISONS:
        return ()
    counters = {
        name
        for place, name in counters_in(statement)
        if place in places and name in statement.names and (name in places[place] or notation.is_index(name))
    }
    about = [each for each in dict.fromkeys(known) if not counters.isdisjoint(each.names - _only_counting(each))]
    if not counters or any(each.op is Op.DEFINE and each.args[0].data in counters for each in about):
        return ()
    return [
        guarded(fact, counters, [each for each in about if each.op is not Op.DEFINE and each.ops.isdisjoint(_CELLS)])
    ]


def guarded(fact: Fact, counters: Iterable[str], guards: Sequence[Term], numbers: Term = INTEGERS) -> Fact:
    general = fact.statement
    for name in sorted(counters):
        own = [guard for guard in guards if name in guard.names]
        guards = [guard for guard in guards if guard not in own]
        within = node(Op.SUCH, symbol(name), node(Op.AND, *own), numbers) if own else numbers
        general = node(Op.FORALL, symbol(name), general, within)
    return replace(fact, statement=general, lemma=True)


def loose_indices(head: Term, body: Term) -> set[str]:
    """Those that the body has and its name has not, as the j of μ = E[Xⱼ]."""
    cells = (part for part in body.walk() if part.op is Op.INDEXED)
    return {name for cell in cells for _, name in counters_in(cell)} & (body.names - head.names)


def may_be_a_common_value(definition: Term, places: Places) -> bool:
    """μ := E[Xⱼ] may be about one j, or say that all terms of a sum are alike."""
    loose = loose_indices(*definition.args)
    return any(place in places and name in loose for place, name in counters_in(definition.args[1]))


def _only_counting(statement: Term) -> frozenset[str]:
    """The names of which it says no more than that they are whole."""
    return statement.names if statement.op is Op.MEMBER and statement.args[1] == INTEGERS else frozenset()


def has_stray_index(statement: Term) -> bool:
    """As Σₜ aᵢ has, where i stands nowhere else. Taken for every i, such a slip says far too much."""
    sums = (term for term in statement.walk() if term.op is Op.SUM) if Op.SUM in statement.ops else ()
    for total in (term for term in sums if term.args[0].data not in term.args[1].names):
        cells = (term for term in total.args[1].walk() if term.op is Op.INDEXED)
        indices = {name for cell in cells for index in cell.args for name in index.names} & statement.names
        elsewhere = (term for term in _outside(statement, total) if term.op is Op.SYMBOL)
        if indices - {term.data for term in elsewhere}:
            return True
    return False


def _outside(term: Term, part: Term) -> Iterator[Term]:
    if term != part:
        yield term
        yield from (inner for argument in term.args for inner in _outside(argument, part))
