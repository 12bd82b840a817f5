"""What a proof has taken for granted: a default of a described symbol, a narrower range, or a symbol that vanishes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ..model.derivation import LAW, Default
from ..model.evidence import Counterexample, Evidence, Guess, Search
from ..terms.lowering import definitions
from ..terms.printing import tex_to_text, to_text
from ..terms.term import ORDERINGS, Op, Term
from .question import Question
from .trials import FEW_WORLDS
from .triviality import has_an_empty_definition, left_without_effect, may_narrow, why_trivial

_MOST_SINGLED_OUT = 4
_ARITHMETIC = ORDERINGS | {Op.EQ, Op.DEFINE, Op.SYMBOL, Op.NUMBER, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.PAREN}
_Need = tuple[Guess, Counterexample | None]


def with_presumptions(question: Question, evidence: Evidence) -> Evidence:
    if evidence.proof is None or evidence.search.counterexample or not question.open_world:
        return evidence
    if evidence.reading is not None:
        question = question.read_as(question.readings[evidence.reading])
    if why := why_trivial(question, evidence.proof):
        # A definition that wipes out its own name may be of an old meaning, so the step is tried without it.
        trivial = not has_an_empty_definition(question)
        return Evidence(Search(obstacle=f"it follows only because {why}"), trivial=trivial)
    if name := left_without_effect(question, evidence.proof):
        why = f"it follows only because its premises leave {tex_to_text(name.replace('#', 'i'))} without effect"
        return Evidence(Search(obstacle=why), trivial=name not in definitions(question.facts))
    if denied := _denied(question, evidence.proof.side_conditions):
        return Evidence(Search(obstacle=f"it follows only if {to_text(denied)}, which the text rules out"))
    question = question.assuming(*(guess.statement for guess in evidence.guesses))
    settled = question.assuming(*(question.assumptions[position] for position in evidence.needs))
    groups = (list(group) for _, group in groupby(question.defaults, key=lambda default: default.kind))
    needs: list[_Need] = []
    for group in groups:
        needs += [] if needs and group[0].kind == LAW else _needed(settled, group)
    needs += _narrowings(question.assuming(*question.assumptions), evidence.proof.side_conditions)
    if not needs:
        return evidence
    needs.sort(key=lambda need: need[1] is None)
    without = evidence.without if evidence.needs or evidence.guesses else needs[0][1]
    return replace(evidence, presumed=tuple(guess for guess, _ in needs), without=without)


def _denied(question: Question, conditions: Sequence[Term]) -> Term | None:
    """A side condition, such as that a series converges or a divisor is not zero, which the text contradicts."""
    plain_facts = [fact for fact in question.facts if fact.ops <= _ARITHMETIC and fact.names]
    for condition in conditions:
        # Only an equation can make a divisor zero.
        kinds = (Op.EQ, Op.DEFINE) if condition.op is Op.NE else (Op.EQ, Op.DEFINE, *ORDERINGS)
        bounds = tuple(fact for fact in plain_facts if fact.op in kinds and fact.names <= condition.names)
        stated = Question(condition, question.symbols, bounds)
        if bounds and stated.assuming(condition).contradiction() is not None and stated.contradiction() is None:
            return condition
    return None


def _needed(question: Question, defaults: Sequence[Default]) -> list[_Need]:
    """Of defaults of one kind. Most proofs need none, which one try without any of them shows."""
    holds, counterexample = _try_without(question, defaults)
    if holds:
        return []
    several = counterexample and 1 < len(defaults) <= _MOST_SINGLED_OUT
    alone = [(default, _try_without(question, [default])) for default in defaults] if several else []
    culprits = [(default, found) for default, (stands, found) in alone if not stands]
    others = [default for default, (stands, _) in alone if stands]
    if not culprits or (len(others) > 1 and not _try_without(question, others)[0]):
        culprits = [(default, counterexample) for default in defaults]
    return [(Guess(default.kind, default.name, default.statement), found) for default, found in culprits]


def _try_without(question: Question, defaults: Sequence[Default]) -> tuple[bool, Counterexample | None]:
    """Whether the claim is still proved, and if not, where it fails."""
    meanings = {old: new for default in defaults for old, new in default.meanings}
    wider = replace(
        question,
        claim=_reread(question.claim, meanings),
        facts=tuple(_reread(fact, meanings) for fact in question.facts),
        symbols={**question.symbols, **{name: sort for one in defaults for name, sort in one.symbols.items()}},
    )
    # A proof may leave a defined name folded, with the sort that it had by default.
    changed = {name for one in defaults for name in one.symbols}.union(*(old.names for old in meanings))
    folded = any(fact.op is Op.DEFINE and not changed.isdisjoint(fact.names) for fact in question.facts)
    if not folded and wider.prove(quick=True):
        return True, None
    counterexample = wider.refute(FEW_WORLDS).counterexample
    return counterexample is None and wider.prove() is not None, counterexample


def _reread(term: Term, meanings: Mapping[Term, Term]) -> Term:
    if not meanings:
        return term
    # A meaning may hold the term that it stands for.
    inside = {old: new for old, new in meanings.items() if old != term} if term in meanings else meanings
    return meanings.get(term, term).map(lambda part: _reread(part, inside))


def _narrowings(question: Question, conditions: Sequence[Term]) -> Iterator[_Need]:
    for condition in conditions:
        if may_narrow(question, condition):
            failures = (_failure(question.assuming(outside)) for outside in _outside(condition))
            if found := next(filter(None, failures), None):
                yield Guess("range", to_text(condition), condition), found


def _outside(condition: Term) -> list[Term]:
    """Of a bound, the open outside only: nobody expects p log p to have a value at the edge of [0, 1]."""
    subject, other = condition.args
    if condition.op is Op.MEMBER:
        return [Term(Op.EQ, (subject, other.args[0] - 1)), Term(Op.EQ, (subject, other.args[1] + 1))]
    return [Term({Op.NE: Op.EQ, Op.GT: Op.LT, Op.GE: Op.LT}.get(condition.op, Op.GT), condition.args)]


def _failure(question: Question) -> Counterexample | None:
    """A world in which the sides differ, or one alone has a value. Where neither has, the step says nothing."""
    search = question.refute(FEW_WORLDS)
    if search.counterexample or search.points:
        return search.counterexample
    for position, side in enumerate(question.claim.args[:2]):
        # A claim that fails wherever the side has a value makes the refuter give that value.
        if found := replace(question, claim=Term(Op.NE, (side, side))).refute(FEW_WORLDS).counterexample:
            return replace(found, right="undefined") if position == 0 else replace(found, left="undefined")
    return None
