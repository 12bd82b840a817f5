"""Gathers the evidence for one step: a proof, a counterexample, and the assumptions between them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from ..model.evidence import Counterexample, Proof, Search
from ..terms.lowering import definitions
from ..terms.term import COMPARISONS, TRUE, Op, Term, plain
from . import engines
from .guesses import Guess, equal_pairs, natural
from .question import Question

_CROSS_CHECK_WORLDS = 6
_MOST_LONE_NAMES = 4
_FEW_EQUATIONS = 3
_MOST_PAIRS = 6
_MOST_DENIED_PAIRS = 3
_OPPOSITE = {Op.LT: Op.GE, Op.LE: Op.GT, Op.GT: Op.LE, Op.GE: Op.LT}
_EQUATIONS = frozenset({Op.EQ, Op.DISTRIBUTED, Op.PROPORTIONAL})


@dataclass(frozen=True)
class Evidence:
    search: Search = field(default_factory=Search)
    """The refuter's answer under every assumption on offer; with a proof, the cross-check."""
    proof: Proof | None = None
    needs: tuple[int, ...] = ()
    """Positions of the offered assumptions that the proof needs."""
    guesses: tuple[Guess, ...] = ()
    """Assumptions, not on offer, that the proof needs."""
    without: Counterexample | None = None
    reading: int | None = None
    """The other reading that was proved, or that survives the counterexample."""
    impossible: bool = False
    """The claim is false for all values, so it cannot be a premise either."""
    contradiction: tuple[int, ...] | None = None

    @property
    def counterexample(self) -> Counterexample | None:
        """A world that the text allows, as far as it was understood, in which the claim fails."""
        if self.proof:
            return self.without if self.guesses else None
        return self.search.counterexample if self.reading is None else None


def examine(question: Question) -> Evidence:
    evidence = _gather(question)
    if not question.open_world and evidence.search.points == 0 and evidence.search.counterexample is None:
        return replace(evidence, contradiction=question.contradiction())
    return evidence


def _gather(question: Question) -> Evidence:
    offered = question.assuming(*question.assumptions)
    conventions = any(reading.conventional for reading in question.readings)
    lone = len(offered.lone_names()) if question.open_world and not conventions else 0
    if lone > _MOST_LONE_NAMES and (search := _without_equations(offered)).counterexample:
        return Evidence(search)  # neither a proof nor a repair is in reach, so the equations are not worth solving
    costly_to_fail = question.assumptions or any(Op.CASES in term.ops for term in (question.claim, *question.facts))
    glance = _glance(question) if costly_to_fail else None
    if glance and not glance.counterexample and (evidence := _proved(question, question.prove(), glance)):
        return evidence
    # Where a proof is unlikely or costly, a quick look for a counterexample comes first.
    unlikely = question.assumptions or (lone and question.claim.op is Op.EQ)
    if question.has_gaps and not unlikely:
        if evidence := _proved(question, question.prove(quick=True)):
            return evidence
        unlikely = True  # a counterexample will not refute it by itself, so it may stand in for a failed proof
    search = offered.refute(_cross_check_worlds(question)) if unlikely else Search()
    if search.counterexample is None or (question.open_world and (search.unconfirmed or conventions)):
        if glance is None and (evidence := _proved_as_stated(question)):
            return evidence
    if search.counterexample is None:
        if evidence := _conditional(question, question.assumptions, glance and search):
            return replace(evidence, without=_without(question, evidence.needs))
        search = _search(offered)
    if search.counterexample is None:
        return _failing_rarely(question, search) or Evidence(search)
    for position, reading in enumerate(question.readings):
        survival = _search(offered.read_as(reading))
        if survival.counterexample is None and survival.points:
            return Evidence(search, reading=position)
    return _guessed(question, search)


def _proved_as_stated(question: Question) -> Evidence | None:
    if evidence := _proved(question, question.prove()):
        return evidence
    for position, reading in enumerate(question.readings):
        other = question.read_as(reading)
        if reading.conventional and (evidence := _proved(other, other.prove())):
            return replace(evidence, reading=position)
    return None


def _cross_check_worlds(question: Question) -> int:
    return 2 if question.finite else _CROSS_CHECK_WORLDS


def _glance(question: Question) -> Search | None:
    """The cross-check ahead of the proof, where it does not depend on the proof. If it fails, none need be tried."""
    if question.open_world or question.lemmas or question.readings:
        return None
    return engines.refute(*question.lowered(), worlds=_cross_check_worlds(question), witness=False)


def _proved(question: Question, proof: Proof | None, glance: Search | None = None) -> Evidence | None:
    if proof is None:
        return None
    facts, lemmas = question.facts, question.lemmas.difference(proof.used)
    if question.open_world:
        # The premises that a verdict lists must be enough by themselves.
        facts = tuple(fact if n in proof.used or fact.op is Op.DEFINE else TRUE for n, fact in enumerate(facts))
        lemmas = frozenset()
    listed = replace(question, facts=facts, lemmas=lemmas)
    cross_check = glance or listed.refute(_cross_check_worlds(question))
    if not cross_check.points and question.claim.op in (Op.IMPLIES, Op.IFF) and proof.used:
        if listed.assuming(question.claim.args[0]).contradiction() is not None:
            return None  # the facts rule out the line before, so anything would follow from it
    return Evidence(cross_check, proof)


def _search(question: Question) -> Search:
    equations = _equations(question)
    crowded = question.open_world and len(equations) > _FEW_EQUATIONS
    search = question.refute(_CROSS_CHECK_WORLDS * 2) if crowded else question.refute()
    if search.counterexample or search.points or not question.open_world or not equations:
        return search
    # No world met every equation of the text. One that ignores them can still point to a slip.
    relaxed = _without_equations(question)
    return relaxed if relaxed.counterexample or relaxed.points else search


def _equations(question: Question) -> list[int]:
    """Positions of the facts that take solving to meet."""
    defined = definitions(question.facts)
    return [
        position
        for position, fact in enumerate(question.facts)
        if fact.op is not Op.DEFINE
        and (fact.ops & _EQUATIONS or len(fact.names) > 2 or not fact.names.isdisjoint(defined))
    ]


def _without_equations(question: Question) -> Search:
    ignored = _equations(question)
    facts = tuple(TRUE if position in ignored else fact for position, fact in enumerate(question.facts))
    search = replace(question, facts=facts, lemmas=frozenset()).refute(_CROSS_CHECK_WORLDS * 2)
    return replace(search, unconfirmed=tuple(ignored))


def _conditional(question: Question, offered: Sequence[Term], glance: Search | None = None) -> Evidence | None:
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
            look = _glance(weaker)
            if not (look and look.counterexample) and (smaller := weaker.prove()):
                needs, proof, glance = rest, smaller, look
    used = (*(position for position in proof.used if position < start), *range(start, start + len(needs)))
    evidence = _proved(question.assuming(*(offered[position] for position in needs)), replace(proof, used=used), glance)
    return evidence and replace(evidence, needs=tuple(needs))


def _without(question: Question, needs: Sequence[int]) -> Counterexample | None:
    """A counterexample that lacks the first needed assumption; if possible, only that one."""
    for kept in dict.fromkeys((tuple(needs[1:]), ())) if needs else ():
        if found := _search(question.assuming(*(question.assumptions[position] for position in kept))).counterexample:
            return found
    return None


def _guessed(question: Question, search: Search) -> Evidence:
    """A proof from natural assumptions, or else a counterexample that meets them if there is one."""
    if question.general is None or (question.claim.op is Op.EQ and len(question.lone_names()) > 2):
        return Evidence(search)
    claim, context = question.lowered()
    mild = natural(claim, context, question.general)
    trial = _search_assuming(question, mild) if mild else search
    if not (trial.points or trial.counterexample):
        if not question.lemmas.issuperset(search.unconfirmed):
            return Evidence(search, impossible=_impossible(question))  # no world met the facts before either
        # The text denies some of them.
        mild = [
            guess for guess in mild if (alone := _search_assuming(question, [guess])).points or alone.counterexample
        ]
        trial = _search_assuming(question, mild)
    signs = [guess for guess in mild if guess.kind in ("nonzero", "positive")]
    if trial.counterexample and mild == signs and len(trial.unconfirmed) <= len(search.unconfirmed):
        search = trial
    if mild and (evidence := _proved_by_guessing(question, mild, trial)):
        return replace(evidence, without=search.counterexample)
    premise_like = question.tentative and claim.op is not Op.IMPLIES
    pairs = [] if premise_like else equal_pairs(question.claim, context)[:_MOST_PAIRS]
    vanishing = [pair for pair in pairs if set(pair.statement.args).isdisjoint(plain(question.claim.args[1]).walk())]
    for chosen in (*combinations(pairs, 1), *combinations(vanishing[:4], 2)):
        guesses = [*signs, *chosen]
        if evidence := _proved_by_guessing(question, guesses, _search_assuming(question, guesses)):
            return replace(evidence, without=search.counterexample)
    return Evidence(search, impossible=_impossible(question))


def _failing_rarely(question: Question, search: Search) -> Evidence | None:
    """A step that fails only where sampling seldom goes: a cancelled factor is zero, or a base is negative."""
    if question.general is None:
        return None
    kinds = ("nonzero",) * (question.claim.op in (Op.IMPLIES, Op.IFF)) + ("positive",) * bool(search.points)
    guesses = natural(*question.lowered(), question.general) if kinds else []
    for kind in kinds:
        chosen = [guess for guess in guesses if guess.kind == kind]
        evidence = _proved_by_guessing(question, chosen, _search_assuming(question, chosen)) if chosen else None
        if evidence is None:
            continue
        for denial in _denials(evidence.guesses):
            if without := question.assuming(*denial).refute().counterexample:
                return replace(evidence, without=without)
    return None


def _denials(guesses: Sequence[Guess]) -> list[tuple[Term, ...]]:
    """Ways for the first guess to fail: alone, or with one more, as two signs may have to cancel."""

    def denied(statement: Term) -> Term:
        if statement.op is Op.FORALL:
            return statement.replaced((1,), denied(statement.args[1]))
        return Term(Op.EQ if statement.op is Op.NE else Op.LT, statement.args)

    first, *others = (denied(guess.statement) for guess in guesses)
    return [(first,), *((first, other) for other in others[:_MOST_DENIED_PAIRS])]


def _search_assuming(question: Question, guesses: Sequence[Guess]) -> Search:
    return question.assuming(*(guess.statement for guess in guesses)).refute(_CROSS_CHECK_WORLDS)


def _proved_by_guessing(question: Question, guesses: Sequence[Guess], trial: Search) -> Evidence | None:
    if trial.counterexample or not trial.points:
        return None
    evidence = _conditional(question, [guess.statement for guess in guesses])
    if evidence is None or not evidence.needs:
        return None
    needed = tuple(guesses[position] for position in evidence.needs)
    return None if _degenerate(question, needed) else replace(evidence, needs=(), guesses=needed)


def _degenerate(question: Question, guesses: Sequence[Guess]) -> bool:
    """Whether a guess is the claim itself, or the guesses only make it hold by wiping out its content."""
    left, right = question.claim.args[:2]
    if question.claim.op in (Op.LE, Op.GE) and Op.CALL in left.ops & right.ops:
        # An inequality that points the wrong way holds in its case of equality.
        if replace(question, claim=Term(Op.EQ, (left, right))).assuming(*(g.statement for g in guesses)).prove():
            return True
    if (
        len(guesses) == 1
        and question.claim.op in COMPARISONS
        and Op.CALL not in question.claim.ops
        and len(question.claim.names) == 1
    ):
        return (
            replace(question, claim=guesses[0].statement).assuming(question.claim).prove() is not None
            or guesses[0].kind == "symmetric"
        )
    if [guess.kind for guess in guesses] == ["equal"]:
        if replace(question, claim=guesses[0].statement).assuming(question.claim).prove():
            return True
    if not (left.names and right.names) or all(guess.kind not in ("equal", "independent") for guess in guesses):
        return False
    follows = question.claim.op in (Op.IMPLIES, Op.IFF)
    emptied = question.conclusion_alone() if follows else replace(question, claim=Term(Op.EQ, (left, left - left)))
    return emptied.assuming(*(guess.statement for guess in guesses)).prove() is not None


def _impossible(question: Question) -> bool:
    opposite = _OPPOSITE.get(question.claim.op)
    if opposite is None or not question.tentative:
        return False
    return Question(Term(opposite, question.claim.args), question.symbols).prove() is not None
