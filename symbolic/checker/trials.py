"""Cross-checks of proofs, and searches for counterexamples, as every stage runs them."""

from __future__ import annotations

from dataclasses import replace

from ..model.evidence import Evidence, Proof, ProofBudget, Search
from ..terms.lowering import definitions
from ..terms.term import OPPOSITE_ORDERING, TRUE, Op, Term
from ..theories.properties.laws import is_property
from . import engines
from .question import Question

FEW_WORLDS = 6
_FEW_EQUATIONS = 3
_EQUATIONS = frozenset({Op.EQ, Op.DISTRIBUTED, Op.PROPORTIONAL, Op.SUM, Op.INTEGRAL, Op.LIMIT})


def cross_check_worlds(question: Question) -> int:
    return 2 if question.finite else FEW_WORLDS


def glance_at(question: Question) -> Search | None:
    """The cross-check ahead of the proof, where it does not depend on the proof. If it fails, none need be tried."""
    if question.open_world or question.lemmas or question.readings:
        return None
    return engines.refute(*question.lowered(), worlds=cross_check_worlds(question), witness=False)


def cross_checked(question: Question, proof: Proof | None, glance: Search | None = None) -> Evidence | None:
    if proof is None:
        return None
    facts, lemmas = question.facts, question.lemmas.difference(proof.used)
    if question.open_world:
        # The premises that a verdict lists must be enough by themselves.
        # A formula that the proof left folded would take the place of a function, and of its named property.
        modelled = {facts[n].args[0].data for n in proof.used if n < len(facts) and is_property(facts[n])}
        kept = {n for name, n in definitions(facts).items() if name not in modelled}.union(proof.used)
        facts = tuple(fact if n in kept else TRUE for n, fact in enumerate(facts))
        lemmas = frozenset()
    listed = replace(question, facts=facts, lemmas=lemmas)
    cross_check = glance or listed.refute(cross_check_worlds(question))
    if cross_check.is_off_domain and proof.side_conditions:
        # A condition for an integral to converge may be what keeps a root real too.
        cross_check = listed.assuming(*proof.side_conditions).refute(cross_check_worlds(question))
    elif cross_check.counterexample and proof.side_conditions and question.open_world:
        # An index lies in its range, and a divisor is not zero, even under an integral over no width.
        within = listed.assuming(*proof.side_conditions).refute(cross_check_worlds(question))
        if not (within.points or within.counterexample):  # one for a whole interval may be beyond the refuter
            at_a_point = (each for each in proof.side_conditions if Op.FORALL not in each.ops)
            within = listed.assuming(*at_a_point).refute(cross_check_worlds(question))
        cross_check = within if within.points or within.counterexample else cross_check
    if not cross_check.points and question.claim.op in (Op.IMPLIES, Op.IFF) and proof.used:
        if listed.assuming(question.claim.args[0]).contradiction() is not None:
            return None  # the facts rule out the line before, so anything would follow from it
    if not cross_check.points and question.open_world and question.claim.op in OPPOSITE_ORDERING and proof.used:
        opposite = Term(OPPOSITE_ORDERING[question.claim.op], question.claim.args)
        if replace(listed, claim=opposite).within(ProofBudget.MODEST).prove():
            return None  # its premises contradict each other
    return Evidence(cross_check, proof)


def thorough_search(question: Question) -> Search:
    equations = equations_in(question)
    crowded = question.open_world and len(equations) > _FEW_EQUATIONS
    search = question.refute(FEW_WORLDS * 2) if crowded else question.refute()
    if search.counterexample or search.points or not question.open_world or not equations:
        return search
    # No world met every equation of the text. One that ignores them can still point to a slip.
    relaxed = search_without_equations(question)
    return relaxed if relaxed.counterexample or relaxed.points else search


def equations_in(question: Question) -> list[int]:
    """Positions of the facts that take solving to meet."""
    defined = definitions(question.facts)
    return [
        position
        for position, fact in enumerate(question.facts)
        if fact.op is not Op.DEFINE
        and (fact.ops & _EQUATIONS or len(fact.names) > 2 or not fact.names.isdisjoint(defined))
    ]


def search_without_equations(question: Question, worlds: int = FEW_WORLDS * 2) -> Search:
    ignored = equations_in(question)
    search = replace(question.without(ignored), lemmas=frozenset()).refute(worlds)
    return replace(search, unconfirmed=tuple(ignored))
