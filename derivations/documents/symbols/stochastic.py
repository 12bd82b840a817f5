"""Settles for one step what is random, what each expectation holds fixed, and which density it is under."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import NAMED, Op, Term, bare, node, plain, unquantified
from ....symbolic.theories.probability.slices import is_slice, table_name
from ..formulas.letters import is_capital
from ..formulas.notation import Notation, Topic
from ..formulas.slices import split_index
from .averages import Densities
from .conditioning import (
    FILTRATION,
    Past,
    abbreviations,
    drawn,
    held_name,
    inner_settings,
    moments_in,
    outside_moments,
    spelled_out,
    with_held_fixed,
)
from .events import event_variables, with_events, with_values
from .slices import sliced_tables, with_runs
from .sorts import MOMENTS, Sorts


class Stochastic:
    """Called on the claim and on each of its facts, so that all are read alike."""

    def __init__(
        self, claim: Term, sides: Sequence[Term], known: Sequence[Term], sorts: Sorts, notation: Notation
    ) -> None:
        self._sliced = sliced_tables([claim, *known])
        claim, *sides = (with_runs(term, self._sliced) for term in (claim, *sides))
        defined = [fact for fact in known if fact.op is Op.DEFINE]
        bodies = [with_runs(definition.args[1], self._sliced) for definition in defined]
        self._is_stochastic = any(term.ops & MOMENTS for term in (claim, *bodies))
        self.random: set[str] = set()
        self.finite: dict[str, Sort] = {}
        if not self._is_stochastic:
            return
        self._past, self._inner = Past([*sides, claim], known), inner_settings([*sides, claim, *known])
        self._full = abbreviations([*sides, claim, *known])
        self.random = sorts.random_names([*sides, claim, *bodies], (d.args[0].data for d in defined))
        self.random |= drawn(sides).difference(d.args[0].data for d in defined)
        self._follow_facts(known, sorts, {definition.args[0].data for definition in defined})
        self.finite = {name: sort for name, sort in _finite(known) if name in self.random and not sorts.shape(name)}
        self._events = event_variables(node(Op.TUPLE, claim, *bodies), self.random)
        # A small letter that stands in the integral as well is a parameter, if the text does not say otherwise.
        varying = {
            name
            for name in self.random
            if sorts.is_random(name, is_capital(name) or name not in outside_moments(claim))
        }
        self._densities = Densities(
            with_events(claim, self._events), defined, varying, notation.mentions(Topic.DENSITIES)
        )
        self.random |= {FILTRATION, *map(held_name, self._inner), *map(table_name, filter(is_slice, self.random))}

    def _follow_facts(self, known: Sequence[Term], sorts: Sorts, defined: set[str]) -> None:
        """A law's parameter and a moment are numbers. What a fact averages, and what that drives, is random."""
        cores = [unquantified(fact) for fact in known]
        numbers = {name for core in cores for name in _numbers(core)}
        averaged = {moment.args[0].data for core in cores for moment in moments_in(core) if _is_value(moment.args[0])}
        held = {variable.data for variables in self._inner.values() for variable in variables}
        presumed = (self.random - numbers | averaged | held | self._past.unfolding()) - defined
        stated = {name for fact in known for name in fact.names if sorts.is_random(name)}
        self.random = stated | {name for name in presumed | self.random if sorts.is_random(name, name in presumed)}
        for head, body in (core.args for core in cores if core.op is Op.EQ and core.args[0].op is Op.INDEXED):
            drives = head.data in body.names and body.ops.isdisjoint(MOMENTS) and not self.random.isdisjoint(body.names)
            if drives and sorts.is_random(head.data, True):
                self.random.add(head.data)

    def __call__(self, term: Term) -> Term:
        term = with_runs(term, self._sliced)
        if not self._is_stochastic:
            return term
        term = with_values(with_events(term, self._events), {name: self.finite.get(name, name) for name in self.random})
        term = self._densities(spelled_out(term, self._full))
        return with_held_fixed(self._past.explicit(term, self.random), self._inner)

    def notes(self) -> Iterator[str]:
        if self._is_stochastic:
            yield from (f"Read with expectations under the density ${name}$." for name in self._densities.used)
            if cells := self._past.known_cells(self.random):
                yield f"Read with ${', '.join(map(to_tex, cells))}$ as known to the conditional expectation."


def _finite(known: Sequence[Term]) -> Iterator[tuple[str, Sort]]:
    """The symbols whose values a fact lists."""
    for element, where in (plain(fact).args for fact in known if fact.op is Op.MEMBER):
        values = [split_index(value) for value in where.args]
        if element.op is Op.SYMBOL and where.op is Op.FINITE and all(value and not value[0] for value in values):
            yield element.data, Sort(random=True, values=tuple(sorted({Fraction(v[1]) for v in values if v})))


def _is_value(term: Term) -> bool:
    return bare(term).op in (Op.SYMBOL, Op.INDEXED)


def _numbers(fact: Term) -> frozenset[str]:
    if fact.op is Op.DISTRIBUTED:
        return fact.args[1].names
    sides = (fact.args, fact.args[::-1]) if fact.op is Op.EQ else ()
    whole = (other for one, other in sides if one.op in (Op.EXPECT, Op.VARIANCE) and len(one.args) == 1)
    return frozenset(other.data for other in whole if other.op in NAMED)
