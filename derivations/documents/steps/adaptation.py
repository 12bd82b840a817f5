"""The settings for checking one paper thoroughly: its notation, assumptions on offer, and that nothing else counts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ....symbolic.model.derivation import Fact, Problem, Step
from ....symbolic.terms.term import Term
from ..formulas.chains import parse_chain, statements
from ..formulas.layout import lay_out
from ..formulas.notation import Notation
from ..prose.directives import Completeness, Offer, Setting
from ..prose.remarks import lead_of
from ..sources.blocks import Block
from ..sources.rewriting import Rule, rewritten
from ..symbols.elaboration import elaborate
from ..symbols.survey import ParsedDisplay


def _is_readable(offer: Offer) -> bool:
    chains = [parse_chain(offer.formula, clause, 0, Notation()) for clause in lay_out(offer.formula, lead_of).clauses]
    return len(chains) == 1 and len(chains[0].signs) == 1 and any(statements(chains[0], 0))


def _statements(offer: Offer, display: ParsedDisplay) -> Iterator[Term]:
    """In the notation of the display, on which the names of its symbols depend."""
    for clause in lay_out(offer.formula, lead_of).clauses:
        chain = elaborate(parse_chain(offer.formula, clause, 0, display.chains[0].notation), display.sorts)
        yield from statements(chain, 0)


def _with_offers(step: Step, display: ParsedDisplay, offers: Sequence[Offer]) -> Step:
    if step.claim is None:
        return step
    names = step.claim.names.union(*(fact.statement.names for fact in step.facts))
    facts = [Fact(offer.name, statement) for offer in offers for statement in _statements(offer, display)]
    facts = [fact for fact in facts if not names.isdisjoint(fact.statement.names)]
    random = [name for fact in facts for name in fact.statement.names if display.sorts.is_random(name)]
    symbols = display.sorts.symbols([fact.statement for fact in facts], random)
    return replace(step, assumptions=(*step.assumptions, *facts), symbols={**symbols, **step.symbols})


class Adaptation:
    """What the settings do to a document's formulas before they are read, and to its steps afterwards."""

    def __init__(self, stated: Sequence[Setting]) -> None:
        self._rules = [each for each in stated if isinstance(each, Rule)]
        self._offers = [each for each in stated if isinstance(each, Offer) and _is_readable(each)]
        self._is_complete = any(isinstance(each, Completeness) for each in stated)
        self.instructions = [each for each in stated if not isinstance(each, Rule | Offer | Completeness)]
        self.instructions += (
            Problem(f"the optional assumption `{each.name}` is not one relation", each.place.file, each.place, True)
            for each in stated
            if isinstance(each, Offer) and each not in self._offers
        )

    def block(self, block: Block) -> Block:
        return rewritten(block, self._rules)

    def step(self, step: Step, displays: Mapping[str, ParsedDisplay]) -> Step:
        if self._offers and (display := displays.get(step.id.rpartition(".")[0])):
            step = _with_offers(step, display, self._offers)
        if not self._is_complete:
            return step
        # The chain that a step continues gave it its left side, and is no reason to doubt a counterexample.
        facts = (fact for fact in step.facts if not (step.restated and fact.lemma and fact.step in step.continues))
        return replace(step, doubts=(), facts=tuple(facts))
