"""Finds the fewest assumptions, offered or guessed, under which a step is proved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..model.evidence import Counterexample, Evidence, Guess, ProofBudget, Search
from ..terms.term import OPPOSITE_ORDERING, Op, Term
from . import engines
from .guesses import natural, real_bases
from .question import Question
from .trials import FEW_WORLDS, cross_checked, glance_at, thorough_search
from .triviality import is_degenerate

_MOST_DENIED_PAIRS = 3


def conditional(question: Question, offered: Sequence[Term], glance: Search | None = None) -> Evidence | None:
    """A proof from a minimal subset of `offered`. `glance` is the cross-check under all of them, if it is known."""
    proof = question.assuming(*offered).prove() if offered else None
    if proof is None:
        return None
    start = len(question.facts)
    needs = [position - start for position in proof.used if position >= start]
    glance = glance if len(needs) == len(offered) else None
    for dropped in reversed(list(needs)):
        if rest := [position for position in needs if position != dropped]:
            weaker = question.assuming(*(offered[position] for position in rest))
            look = glance_at(weaker)
            if not (look and look.counterexample) and (smaller := weaker.prove()):
                needs, proof, glance = rest, smaller, look
    used = (*(position for position in proof.used if position < start), *range(start, start + len(needs)))
    assumed = question.assuming(*(offered[position] for position in needs))
    evidence = cross_checked(assumed, replace(proof, used=used), glance)
    if evidence and needs and question.open_world and assumed.contradiction() and not question.contradiction():
        return None  # the text rules it out
    return evidence and replace(evidence, needs=tuple(needs))


def counterexample_without(question: Question, needs: Sequence[int]) -> Counterexample | None:
    """A counterexample that lacks the first needed assumption; if possible, only that one."""
    for kept in dict.fromkeys((tuple(needs[1:]), ())) if needs else ():
        if found := thorough_search(
            question.assuming(*(question.assumptions[position] for position in kept))
        ).counterexample:
            return found
    return None


def guessed(question: Question, search: Search) -> Evidence:
    """A proof from natural assumptions, or else a counterexample that meets them if there is one."""
    if question.general is None or (question.claim.op is Op.EQ and len(question.lone_names()) > 2):
        return Evidence(search)
    if question.lone_names() and not question.lemmas.issuperset(search.unconfirmed):
        return Evidence(search, impossible=_impossible(question))  # what it lacks is a fact, and no sign
    claim, context = question.lowered()
    mild = natural(claim, context, question.general)
    trial = _search_assuming(question, mild) if mild else search
    if not (trial.points or trial.counterexample):
        if not question.lemmas.issuperset(search.unconfirmed):
            return Evidence(search, impossible=_impossible(question))  # no world met the facts before either
        # The text denies some of them.
        allowed = [guess for guess in mild if _is_allowed(question, guess)]
        mild, trial = allowed, trial if allowed == mild else _search_assuming(question, allowed)
    signs = [guess for guess in mild if guess.kind in ("nonzero", "positive")]
    if trial.counterexample and mild == signs and len(trial.unconfirmed) <= len(search.unconfirmed):
        search = trial
    if mild and (evidence := _proved_by_guessing(question, mild, trial)):
        return replace(evidence, without=search.counterexample)
    if (
        mild
        and mild == signs
        and claim.op is Op.EQ
        and trial.points
        and not (trial.counterexample or trial.unconfirmed)
    ):
        return Evidence(trial)  # it fails only at a zero or a negative value, which the author hardly means to allow
    return Evidence(search, impossible=_impossible(question))


def failing_rarely(question: Question, search: Search) -> Evidence | None:
    """A step that fails only where sampling seldom goes: a cancelled factor is zero, or a base is negative."""
    if question.general is None:
        return None
    kinds = ("nonzero",) * (question.claim.op in (Op.IMPLIES, Op.IFF)) + ("positive",) * bool(search.points)
    if not kinds:
        return None
    claim, context = question.lowered()
    guesses = natural(claim, context, question.general)
    for kind in kinds:
        chosen = [guess for guess in guesses if guess.kind == kind]
        evidence = _proved_by_guessing(question, chosen, _search_assuming(question, chosen)) if chosen else None
        if evidence is None:
            continue
        for denial in _denials(evidence.guesses):
            if without := question.assuming(*question.assumptions, *denial).refute().counterexample:
                return replace(evidence, without=without)
        if _only_keep_powers_real(claim, evidence.guesses):
            return _as_side_conditions(question, evidence)
    return None


def _only_keep_powers_real(claim: Term, guesses: Sequence[Guess]) -> bool:
    names = frozenset[str]().union(*(base.names for base in real_bases(claim)))
    return claim.op is Op.EQ and all(guess.statement.names <= names for guess in guesses)


def _as_side_conditions(question: Question, evidence: Evidence) -> Evidence | None:
    """A real power is defined for a positive base, which goes without saying if no other base breaks the claim."""
    assert evidence.proof is not None
    others = (question.assuming(*_denials([guess])[0]).refute(FEW_WORLDS * 2) for guess in evidence.guesses[1:])
    if any(search.counterexample for search in (evidence.search, *others)):
        return None
    used = tuple(position for position in evidence.proof.used if position < len(question.facts))
    conditions = dict.fromkeys((*(guess.statement for guess in evidence.guesses), *evidence.proof.side_conditions))
    return Evidence(evidence.search, replace(evidence.proof, used=used, side_conditions=tuple(conditions)))


def _denials(guesses: Sequence[Guess]) -> list[tuple[Term, ...]]:
    """Ways for the first guess to fail: alone, or with one more, as two signs may have to cancel."""

    def denied(statement: Term) -> Term:
        if statement.op is Op.FORALL:
            return statement.replaced((1,), denied(statement.args[1]))
        return Term(Op.EQ if statement.op is Op.NE else Op.LT, statement.args)

    first, *others = (denied(guess.statement) for guess in guesses)
    return [(first,), *((first, other) for other in others[:_MOST_DENIED_PAIRS])]


def _search_assuming(question: Question, guesses: Sequence[Guess]) -> Search:
    """Within the ranges of earlier sections, so that no guess and no counterexample goes against them."""
    return question.assuming(*question.assumptions, *(guess.statement for guess in guesses)).refute(FEW_WORLDS)


def _is_allowed(question: Question, guess: Guess) -> bool:
    """Whether some world meets the facts and the guess. Which way the claim goes there is of no account."""
    claim, context = question.assuming(*question.assumptions, guess.statement).lowered()
    search = engines.refute(claim, context, worlds=2, witness=False)
    return bool(search.points or search.counterexample)


def _proved_by_guessing(question: Question, guesses: Sequence[Guess], trial: Search) -> Evidence | None:
    if trial.counterexample or not trial.points:
        return None
    evidence = conditional(question.within(ProofBudget.MODEST), [guess.statement for guess in guesses])
    if evidence is None or not evidence.needs:
        return None
    needed = tuple(guesses[position] for position in evidence.needs)
    return None if is_degenerate(question, needed) else replace(evidence, needs=(), guesses=needed)


def _impossible(question: Question) -> bool:
    opposite = OPPOSITE_ORDERING.get(question.claim.op)
    if opposite is None or not question.tentative:
        return False
    return Question(Term(opposite, question.claim.args), question.symbols).prove() is not None
