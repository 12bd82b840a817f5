"""The schedule: stages that gather evidence on one step, smallest context first. None says what it is worth."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..model.derivation import Reading
from ..model.evidence import Evidence, ProofBudget, Search
from ..model.work import Allowance
from ..terms.lowering import definitions
from ..terms.term import ORDERINGS, TRUE, Op
from .assumptions import conditional, counterexample_without, failing_rarely, guessed
from .defaults import with_presumptions
from .question import Question
from .relevance import dispensable, idle, nearest, nearest_bound, strays
from .trials import (
    cross_check_worlds,
    cross_checked,
    equations_in,
    glance_at,
    search_without_equations,
    thorough_search,
)

_MOST_LONE_NAMES, _MOST_LONE_NAMES_UNSEEN, _MANY_EQUATIONS = 4, 2, 4
_COSTLY_SEARCH = 24_000
"""Where a few worlds take this much work, more would end on their budget before they showed anything new."""


class _Inquiry:
    """What the stages have found so far."""

    def __init__(self, question: Question) -> None:
        self.question, self.offered = question, question.assuming(*question.assumptions)
        self.equations = equations_in(self.offered)
        self.lone = self.offered.lone_names()
        self.untied = self.lone.difference(*(fact.names for fact in self.offered.facts if len(fact.names) > 1))
        self.glance: Search | None = None
        self.alone = self.search = Search()
        self._evaluation_is_costly = False

    def _in_a_few_worlds(self, search: Callable[[int], Search]) -> Search:
        allowance = Allowance(_COSTLY_SEARCH)
        found = search(cross_check_worlds(self.question))
        self._evaluation_is_costly = allowance.is_spent
        return found

    def search_alone(self) -> Evidence | None:
        """With definitions and plain ranges only, so that no other fact can block it or cost time."""
        self.alone = self.search = self._in_a_few_worlds(partial(search_without_equations, self.offered))
        conventions = any(reading.conventional for reading in self.question.readings)
        unrelated = not conventions and len(self.lone) > _MOST_LONE_NAMES
        return Evidence(self.alone) if unrelated and self.alone.counterexample else None

    def search_in_outline(self) -> Evidence:
        """A counterexample to an abstracted claim refutes nothing, but in a calculation it may lead to an edit."""
        claim = self.question.claim
        if claim.op is not Op.EQ or self.question.tentative or claim.args[0].names != claim.args[1].names:
            return Evidence(Search())
        search = search_without_equations(self.offered, cross_check_worlds(self.question))
        return Evidence(search if search.counterexample else Search())

    def proof_alone(self) -> Evidence | None:
        if self.alone.counterexample:
            return None
        # With assumptions on offer, the long search is left to the stage that has them.
        question = _budgeted(self.question.without(self.equations), self.alone)
        is_unlikely = self.untied and not self.alone.points
        question = _quick(question) if question.assumptions or is_unlikely else question
        return cross_checked(self.question, question.prove())

    def quick_proof(self) -> Evidence | None:
        if len(self.lone) > _MOST_LONE_NAMES_UNSEEN and not (self.alone.points or self.alone.counterexample):
            return None
        if len(self.untied) > 1 and (self.alone.counterexample or not self.alone.points):
            return None
        if self._is_unrelated() and self.question.assumptions:
            return self._with_assumptions(_quick(self.question), quick=True)
        return cross_checked(self.question, self.question.prove(quick=True)) if self.equations else None

    def _is_unrelated(self) -> bool:
        if self.alone.points and not self.alone.counterexample:
            return False
        return bool(strays(self.question.claim, self.offered.facts) or (self.question.tentative and self.lone))

    def unrelated_sides(self) -> Evidence | None:
        """Most open steps end here: their sides speak of different things, which no longer search will change."""
        if not self._is_unrelated():
            return None
        if (evidence := self.conventional_readings()) or not self.alone.counterexample:
            return evidence or Evidence(self.alone)
        # A single name may vanish by a natural assumption, as a whole number of turns does.
        return self.other_readings() or (self.natural_assumptions() if len(self.lone) == 1 else Evidence(self.alone))

    def search_in_context(self) -> None:
        if self.equations and (self.alone.counterexample or not (self.alone.points or self._evaluation_is_costly)):
            search = self._in_a_few_worlds(self.offered.refute)
            self.search = search if search.counterexample or search.points else self.alone

    def proof_from_one_result(self) -> Evidence | None:
        """A bound is mostly the one before it, rearranged or summed. Other bounds only lead the search astray."""
        question = self.question
        fails_in_context = self.search.counterexample and self.search is not self.alone
        if question.claim.op not in ORDERINGS or len(self.equations) < _MANY_EQUATIONS or fails_in_context:
            return None
        if (nearest := nearest_bound(question.claim, question.facts, question.lemmas)) is None:
            return None
        if len(question.facts[nearest].names ^ question.claim.names) > _MOST_LONE_NAMES:
            return None
        others = [position for position in self.equations if position != nearest]
        return cross_checked(question, question.without(others).prove())

    def proof_in_context(self) -> Evidence | None:
        question, search = _budgeted(self.question, self.search), self.search
        if not (self.equations or question.assumptions) or (search.counterexample and not search.unconfirmed):
            return None
        if (self.lone and search.counterexample) or (self.untied and not search.points):
            return None
        if self.untied or (search is self.alone and self.equations):
            question = _modest(question)
        return self._with_assumptions(question)

    def _with_assumptions(self, question: Question, quick: bool = False) -> Evidence | None:
        if quick and not question.assuming(*question.assumptions).prove(quick=True):
            return None
        evidence = conditional(question, question.assumptions)
        if question.assumptions and not (evidence and evidence.needs):
            return evidence
        if stated := cross_checked(question, question.prove()):
            return stated
        return evidence and replace(evidence, without=counterexample_without(question, evidence.needs))

    def conventional_readings(self) -> Evidence | None:
        for position, reading in enumerate(self.question.readings):
            other = self.question.read_as(reading)
            if reading.conventional and not self._leaves_several(self.untied, reading):
                other = _modest(other) if self.search.counterexample or self.search.points else _quick(other)
                if evidence := cross_checked(other, other.prove()):
                    return replace(evidence, reading=position)
        return None

    def _leaves_several(self, lone: set[str], reading: Reading) -> bool:
        return len(lone & self.offered.read_as(reading).lone_names()) > 1

    def costly_proof(self) -> Evidence | None:
        """Where a proof that fails would cost much, a look for a counterexample comes first."""
        question = self.question
        if question.assumptions or any(Op.CASES in term.ops for term in (question.claim, *question.facts)):
            self.glance = glance_at(question)
        hopeful = self.glance and not self.glance.counterexample
        return cross_checked(question, question.prove(), self.glance) if hopeful else None

    def search_with_assumptions(self) -> None:
        if self.question.assumptions:
            self.search = self.offered.refute(cross_check_worlds(self.question))

    def proof(self) -> Evidence | None:
        if self.search.counterexample or self.glance:
            return None
        return cross_checked(self.question, self.question.prove()) or self.conventional_readings()

    def offered_assumptions(self) -> Evidence | None:
        question = self.question
        if self.search.counterexample:
            return None
        evidence = conditional(question, question.assumptions, self.glance and self.search)
        return evidence and replace(evidence, without=counterexample_without(question, evidence.needs))

    def full_search(self) -> Evidence | None:
        evaluable = self.search.points or not self.question.open_world
        if evaluable and not (self.search.counterexample or self._evaluation_is_costly):
            self.search = thorough_search(self.offered)
        if self.search.counterexample:
            return None
        if self._evaluation_is_costly:
            return Evidence(self.search)
        return failing_rarely(_modest(self.question), self.search) or Evidence(self.search)

    def other_readings(self) -> Evidence | None:
        search = search_without_equations if self.search is self.alone and self.equations else thorough_search
        for position, reading in enumerate(self.question.readings):
            if reading.premise or self._leaves_several(self.lone, reading):
                continue
            survival = search(_modest(self.offered.read_as(reading)))
            if survival.is_off_domain and not self.search.is_off_domain:
                assumed = guessed(_modest(self.question.read_as(reading)), survival) if reading.conventional else None
                return replace(assumed if assumed and assumed.proof else Evidence(self.search), reading=position)
            if survival.counterexample is None and survival.points:
                return Evidence(self.search, reading=position)
        return None

    def natural_assumptions(self) -> Evidence:
        evidence = guessed(self.question, self.search)
        return evidence if evidence.proof else self._mentioned_premises() or evidence

    def _mentioned_premises(self) -> Evidence | None:
        question = self.offered.without(self.equations) if self.search is self.alone else self.offered
        for position, reading in enumerate(question.readings):
            survival = _modest(question.read_as(reading)).refute() if reading.premise else Search()
            if survival.points and not survival.counterexample:
                return Evidence(self.search, reading=position)
        return None


def _budgeted(question: Question, search: Search) -> Question:
    """Only a claim that was seen to hold is worth a long search for its proof."""
    return question if search.points and not search.counterexample else _modest(question)


def _modest(question: Question) -> Question:
    return question.within(ProofBudget.MODEST)


def _quick(question: Question) -> Question:
    return question.within(ProofBudget.QUICK)


_LAST_STAGES = (_Inquiry.full_search, _Inquiry.other_readings, _Inquiry.natural_assumptions)
_DOCUMENT_STAGES = (
    _Inquiry.search_alone,
    _Inquiry.proof_alone,
    _Inquiry.quick_proof,
    _Inquiry.unrelated_sides,
    _Inquiry.search_in_context,
    _Inquiry.proof_from_one_result,
    _Inquiry.proof_in_context,
    _Inquiry.conventional_readings,
    *_LAST_STAGES,
)
_ABSTRACTED_STAGES = (_Inquiry.proof_alone, _Inquiry.quick_proof, _Inquiry.search_in_outline)
# A worksheet states just the premises that a step needs.
_WORKSHEET_STAGES = (
    _Inquiry.costly_proof,
    _Inquiry.search_with_assumptions,
    _Inquiry.proof,
    _Inquiry.offered_assumptions,
    *_LAST_STAGES,
)


def examine(question: Question) -> Evidence:
    evidence = _with_relevant_facts(question)
    search = evidence.search
    is_answered = evidence.proof or evidence.trivial or evidence.reading is not None
    if is_answered or not question.open_world:
        return evidence
    is_self_contained = question.claim.names.isdisjoint(definitions(question.facts))
    if not (search.points or search.counterexample or (search.blames_claim and is_self_contained)):
        evidence = _without_facts(question) or evidence
    search = evidence.search
    is_hopeful = search.counterexample or search.points
    return (_from_nearest_facts(question, search) if is_hopeful and not evidence.proof else None) or evidence


def _from_nearest_facts(question: Question, search: Search) -> Evidence | None:
    """Distant facts may use up the budget of a short proof, or contradict each other through a letter's old meaning."""
    near, spare = nearest(question.claim, question.facts), dispensable(question.claim, question.facts)
    if near.issuperset(spare) or (search.counterexample and near.isdisjoint(search.unconfirmed)):
        return None
    question = replace(question, assumptions=(), readings=())
    was_seen_to_hold = not search.counterexample
    for kept in [set[int]()] * was_seen_to_hold + [near] * bool(near):
        narrow = question.forgetting([position for position in spare if position not in kept])
        narrow = _modest(narrow) if was_seen_to_hold else _quick(narrow)
        if (evidence := cross_checked(narrow, narrow.prove())) and not evidence.search.counterexample:
            evidence = with_presumptions(question, evidence)
            return evidence if evidence.proof else None
    return None


def _without_facts(question: Question) -> Evidence | None:
    """A fact that no world meets, such as one about a letter's old meaning, must not block a step that needs none."""
    spare = dispensable(question.claim, question.assuming(*question.assumptions).facts)
    if not spare:
        return None
    near = nearest(question.claim, question.facts).difference(equations_in(question))
    for ignored in dict.fromkeys(filter(None, (tuple(n for n in spare if n not in near), tuple(spare)))):
        bare = replace(_modest(question).forgetting(ignored), assumptions=(), readings=())
        search = Search() if question.abstracted else bare.refute(cross_check_worlds(bare))
        if search.counterexample:
            return Evidence(replace(search, unconfirmed=tuple(sorted({*ignored, *search.unconfirmed}))))
        if search.points:
            break
    evidence = cross_checked(bare, (bare if search.points else _quick(bare)).prove())
    evidence = evidence and with_presumptions(question, evidence)
    return evidence if evidence and evidence.proof else None


def _with_relevant_facts(question: Question) -> Evidence:
    offered, stated = question.assuming(*question.assumptions), len(question.facts)
    unused = idle(question.claim, offered.facts, equations_in(offered)) if question.open_world else set()
    assumptions = tuple(TRUE if stated + n in unused else each for n, each in enumerate(question.assumptions))
    evidence = _examined(
        replace(question.without(unused), assumptions=assumptions if set(assumptions) - {TRUE} else ())
    )
    if not (unused and evidence.search.counterexample):
        return evidence
    if not (evidence.proof or evidence.search.unconfirmed or offered.lone_names()):
        # Only the facts left out stand between this and a finding.
        if (whole := _examined(question)).search.counterexample and not whole.search.unconfirmed:
            return whole
    unconfirmed = tuple(sorted(unused.union(evidence.search.unconfirmed)))
    return replace(evidence, search=replace(evidence.search, unconfirmed=unconfirmed))


def _examined(question: Question) -> Evidence:
    inquiry = _Inquiry(question)
    stages: Sequence[Callable[[_Inquiry], Evidence | None]]
    stages = _DOCUMENT_STAGES if question.open_world else _WORKSHEET_STAGES
    stages = _ABSTRACTED_STAGES if question.abstracted else stages
    evidence = next(found for stage in stages if (found := stage(inquiry)))
    if not question.open_world and evidence.search.points == 0 and evidence.search.counterexample is None:
        return replace(evidence, contradiction=question.contradiction())
    return with_presumptions(question, evidence)
