"""The schedule: stages that gather evidence on one step, cheapest first. None says what the evidence is worth."""

from __future__ import annotations

from dataclasses import replace

from ..model.evidence import Evidence, Search
from ..terms.term import Op
from .assumptions import conditional, counterexample_without, failing_rarely, guessed
from .defaults import with_presumptions
from .question import Question
from .trials import cross_check_worlds, cross_checked, glance_at, search_without_equations, thorough_search

_MOST_LONE_NAMES = 4


class _Inquiry:
    """What the stages have found so far."""

    def __init__(self, question: Question) -> None:
        self.question, self.offered = question, question.assuming(*question.assumptions)
        self.conventions = any(reading.conventional for reading in question.readings)
        self.lone = len(self.offered.lone_names()) if question.open_world and not self.conventions else 0
        self.proof_unlikely = bool(question.assumptions or (self.lone and question.claim.op is Op.EQ))
        self.glance: Search | None = None
        self.search = Search()

    def unrelated_sides(self) -> Evidence | None:
        """Neither a proof nor a repair is in reach, so the equations are not worth solving."""
        search = search_without_equations(self.offered) if self.lone > _MOST_LONE_NAMES else self.search
        return Evidence(search) if search.counterexample else None

    def costly_proof(self) -> Evidence | None:
        question = self.question
        if question.assumptions or any(Op.CASES in term.ops for term in (question.claim, *question.facts)):
            self.glance = glance_at(question)
        hopeful = self.glance and not self.glance.counterexample
        return cross_checked(question, question.prove(), self.glance) if hopeful else None

    def quick_proof(self) -> Evidence | None:
        if not self.question.doubtful or self.proof_unlikely:
            return None
        self.proof_unlikely = True
        return cross_checked(self.question, self.question.prove(quick=True))

    def quick_search(self) -> None:
        if self.proof_unlikely:
            self.search = self.offered.refute(cross_check_worlds(self.question))

    def proof(self) -> Evidence | None:
        question, search = self.question, self.search
        failed = search.counterexample and not (question.open_world and (search.unconfirmed or self.conventions))
        if failed or self.glance:
            return None
        if evidence := cross_checked(question, question.prove()):
            return evidence
        for position, reading in enumerate(question.readings):
            other = question.read_as(reading)
            if reading.conventional and (evidence := cross_checked(other, other.prove())):
                return replace(evidence, reading=position)
        return None

    def offered_assumptions(self) -> Evidence | None:
        question = self.question
        if self.search.counterexample:
            return None
        evidence = conditional(question, question.assumptions, self.glance and self.search)
        return evidence and replace(evidence, without=counterexample_without(question, evidence.needs))

    def full_search(self) -> Evidence | None:
        if not self.search.counterexample:
            self.search = thorough_search(self.offered)
        return (
            None if self.search.counterexample else failing_rarely(self.question, self.search) or Evidence(self.search)
        )

    def other_readings(self) -> Evidence | None:
        for position, reading in enumerate(self.question.readings):
            survival = thorough_search(self.offered.read_as(reading))
            if survival.counterexample is None and survival.points:
                return Evidence(self.search, reading=position)
        return None

    def natural_assumptions(self) -> Evidence:
        return guessed(self.question, self.search)


_STAGES = (
    _Inquiry.unrelated_sides,
    _Inquiry.costly_proof,
    _Inquiry.quick_proof,
    _Inquiry.quick_search,
    _Inquiry.proof,
    _Inquiry.offered_assumptions,
    _Inquiry.full_search,
    _Inquiry.other_readings,
    _Inquiry.natural_assumptions,
)


def examine(question: Question) -> Evidence:
    inquiry = _Inquiry(question)
    evidence = next(found for stage in _STAGES if (found := stage(inquiry)))
    if not question.open_world and evidence.search.points == 0 and evidence.search.counterexample is None:
        return replace(evidence, contradiction=question.contradiction())
    return with_presumptions(question, evidence)
