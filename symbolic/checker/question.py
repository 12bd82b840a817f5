"""The mathematics of one step, free of ids and places, and the two engines put to it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from ..model.derivation import Default, Reading, Step
from ..model.doubt import Ground, leeway
from ..model.evidence import Proof, ProofBudget, Search
from ..terms.context import Context
from ..terms.lowering import Lowering, definitions, foldable, reachable
from ..terms.sorts import REAL, Sort, may_be_complex
from ..terms.term import COMPARISONS, INFINITY, TRUE, Op, Term, without_sizes
from ..theories.properties.laws import is_property
from . import engines


@dataclass(frozen=True)
class Question:
    claim: Term
    symbols: Mapping[str, Sort]
    facts: tuple[Term, ...] = ()
    lemmas: frozenset[int] = frozenset()
    """Positions of the facts that a counterexample need not satisfy."""
    assumptions: tuple[Term, ...] = ()
    readings: tuple[Reading, ...] = ()
    general: frozenset[str] | None = None
    tentative: bool = False
    defaults: tuple[Default, ...] = ()
    abstracted: bool = False
    """The claim says less than the step does, so only a proof is of use."""
    budget: ProofBudget = ProofBudget.FULL
    restricted: frozenset[str] = frozenset()
    """Where a sum or an integral may diverge, the names of which the text says something that gave no fact."""

    @classmethod
    def of(cls, step: Step) -> Question:
        assert step.claim is not None
        unread = (doubt for doubt in step.doubts if doubt.ground is Ground.UNREAD)
        told_of = (doubt.subject for doubt in step.doubts if doubt.ground is Ground.MENTION and doubt.subject)
        return cls(
            step.claim,
            dict(step.symbols),
            tuple(fact.statement for fact in step.facts),
            frozenset(position for position, fact in enumerate(step.facts) if fact.lemma),
            tuple(assumption.statement for assumption in step.assumptions),
            step.readings,
            step.general,
            step.tentative,
            step.defaults,
            bool(step.abstraction),
            restricted=leeway(unread).names.union(told_of) if INFINITY in step.claim.walk() else frozenset(),
        )

    @property
    def open_world(self) -> bool:
        """Whether the source may say more than the facts do."""
        return self.general is not None

    @property
    def finite(self) -> bool:
        """Whether finite random variables occur. Their worlds are costly, and each one is generic."""
        return any(symbol.values for symbol in self.symbols.values())

    def lone_names(self) -> set[str]:
        """Names on one side only, that no equation among the facts explains."""
        left, right = (reachable(without_sizes(side).names, self.facts) for side in self.claim.args[:2])
        equations = [fact for fact in self.facts if fact.op is not Op.DEFINE and fact.ops & {Op.EQ, Op.DISTRIBUTED}]
        lone = right - left if self.claim.op is Op.IMPLIES else left ^ right if self.claim.op in COMPARISONS else set()
        if any(is_property(fact) and fact.args[0].data in left | right for fact in self.facts):
            return set()  # a property speaks of every point
        return lone.difference(definitions(self.facts), *(fact.names for fact in equations))

    def conclusion_alone(self) -> Question:
        """An implication without its hypothesis, which may be among the earlier results too."""
        return replace(self.without(self.lemmas), claim=self.claim.args[1])

    def without(self, positions: Collection[int]) -> Question:
        facts = tuple(TRUE if position in positions else fact for position, fact in enumerate(self.facts))
        return replace(self, facts=facts, lemmas=self.lemmas.difference(positions))

    def forgetting(self, positions: Collection[int]) -> Question:
        """Without some facts. A name that loses its definition is still random, or complex, if its body was."""
        symbols = dict(self.symbols)
        lower = Lowering(self.symbols, self.facts)
        for name, position in definitions(self.facts).items():
            if position in positions:
                body = lower(self.facts[position].args[1])
                symbols[name] = replace(
                    symbols.get(name, REAL),
                    random=any(symbols.get(inner, REAL).random for inner in (name, *body.names)),
                    is_complex=may_be_complex(body, Context(self.symbols)),
                )
        return replace(self.without(positions), symbols=symbols)

    def assuming(self, *statements: Term) -> Question:
        return replace(self, facts=(*self.facts, *statements))

    def within(self, budget: ProofBudget) -> Question:
        return replace(self, budget=min(self.budget, budget))

    def read_as(self, reading: Reading) -> Question:
        facts = (*self.facts, reading.premise) if reading.premise else self.facts
        return replace(self, claim=reading.claim, symbols=reading.symbols, facts=facts, readings=())

    def lowered(self) -> tuple[Term, Context]:
        """The claim, and the facts that bind a counterexample."""
        lower = Lowering(self.symbols, self.facts)
        return lower(self.claim), lower.context(self.lemmas)

    def prove(self, quick: bool = False) -> Proof | None:
        budget = ProofBudget.QUICK if quick else self.budget
        budget = min(budget, ProofBudget.AMPLE) if self.open_world else budget
        for opaque in islice(self._foldings(), 1 if quick else None):
            lower = Lowering(self.symbols, self.facts, opaque)
            if proof := engines.prove(lower(self.claim), lower.context(), budget):
                unfolded = lower.unfolded([self.claim, *(self.facts[position] for position in proof.used)])
                return replace(proof, used=tuple(sorted({*proof.used, *unfolded})))
        return None

    def refute(self, worlds: int = 40) -> Search:
        lower = Lowering(self.symbols, self.facts)
        lemmas = sorted(self.lemmas)
        statements = [lower(self.facts[position]) for position in lemmas]
        # With several unexplained names, or in a trial of a repair, a counterexample is hardly ever shown.
        shown = not self.open_world or (self.budget is ProofBudget.FULL and len(self.lone_names()) < 2)
        claim, context = lower(self.claim), lower.context(self.lemmas)
        search = engines.refute(claim, context, lemmas=statements, insist=self.open_world, worlds=worlds, shrink=shown)
        return replace(search, unconfirmed=tuple(lemmas[position] for position in search.unconfirmed))

    def contradiction(self) -> tuple[int, ...] | None:
        return engines.contradiction(self.lowered()[1])

    def _foldings(self) -> Iterator[list[str]]:
        """Fold all that may stay folded, which keeps terms and premise lists short; then nothing."""
        opaque = [] if self.finite else foldable(self.claim, self.facts)
        mentioned = reachable(self.claim.names, self.facts)
        if not mentioned.isdisjoint(opaque):
            yield opaque
            # A name on one side only has to be unfolded; one on both sides often just rides along.
            left, right = (side.names for side in self.claim.args[:2])
            shared = [name for name in opaque if (name in left) == (name in right)]
            if shared != opaque and not mentioned.isdisjoint(shared):
                yield shared
        yield []
