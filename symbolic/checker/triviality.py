"""Proofs that hold for the wrong reason: a guess, a side condition or a premise has taken the content out of a step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..model.derivation import Edit
from ..model.evidence import Guess, Proof, ProofBudget
from ..terms.term import COMPARISONS, NAMED, ORDERINGS, WRAPPERS, ZERO, Op, Path, Term, plain, symbol
from .question import Question

_FEW_NAMES, _MOST_DOUBLINGS = 3, 6
_ARITHMETIC = WRAPPERS | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.TRANSPOSE}


def is_degenerate(question: Question, guesses: Sequence[Guess]) -> bool:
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
    if not (left.names and right.names) or all(guess.kind != "independent" for guess in guesses):
        return False
    follows = question.claim.op in (Op.IMPLIES, Op.IFF)
    emptied = question.conclusion_alone() if follows else replace(question, claim=Term(Op.EQ, (left, left - left)))
    return emptied.assuming(*(guess.statement for guess in guesses)).prove() is not None


def may_narrow(question: Question, condition: Term) -> bool:
    """Whether a side condition bounds symbols whose range the text has stated. Nonzero divisors go without saying."""
    if condition.op not in ORDERINGS or question.claim.op not in COMPARISONS or not condition.names:
        return False
    ranges = (fact for fact in question.facts if fact.op in COMPARISONS - {Op.EQ} or Op.INTERVAL in fact.ops)
    stated = {name for fact in ranges if len(fact.names) == 1 for name in fact.names}
    limits = {name for term in question.claim.walk() if term.op is Op.RANGE for name in term.names}
    if not limits.isdisjoint(condition.names):
        return len(condition.names) == 1 and condition.names <= stated
    plain_symbols = condition.ops.isdisjoint((Op.APPLY, Op.INDEXED, Op.DENSITY))
    return plain_symbols and condition.names <= stated.union(question.general or ())


def forced_to_zero(question: Question, proof: Proof) -> Term | None:
    """A symbol that both sides keep, beside others, and that the proof's equations leave no value but zero.

    The author would have dropped it, so one of those equations is a slip or was misread. Where the text sets the symbol
    to zero outright, the reader has already judged whether that counts.
    """
    claim, stated = question.claim, set(proof.used) - question.lemmas  # an earlier claim stands or falls by itself
    used = [fact for position, fact in enumerate(question.facts) if position in stated]
    if claim.op not in COMPARISONS or len(claim.names) < 2:
        return None
    equations = tuple(fact for fact in used if fact.op is Op.EQ and len(fact.names) <= _FEW_NAMES)
    for name in sorted(claim.args[0].names & claim.args[1].names):
        variable = symbol(name)
        about = [fact for fact in equations if variable in fact.walk()]
        if about and not any(plain(fact).args == (variable, ZERO) for fact in about):
            if Question(Term(Op.EQ, (variable, ZERO)), question.symbols, equations).prove(quick=True):
                return variable
    return None


def left_without_effect(question: Question, proof: Proof) -> str | None:
    """A name on which the new line depends, but which the proof's equations would let it double."""
    claim, used = question.claim, [question.facts[at] for at in proof.used if at < len(question.facts)]
    if claim.op is not Op.EQ or not claim.args[0].names or not any(_is_equation(fact) for fact in used):
        return None
    before, after = claim.args
    definitions = [fact for fact in question.facts if fact.op is Op.DEFINE and not _is_equation(fact)]
    used = [fact for fact in used if fact not in definitions]
    ranges = [fact for fact in used if not _is_equation(fact)]

    def follows(left: Term, right: Term, facts: Sequence[Term]) -> bool:
        equation = Question(Term(Op.EQ, (left, right)), question.symbols, (*facts, *definitions))
        return replace(equation, budget=ProofBudget.QUICK).prove() is not None

    # Where the text sets a symbol to zero outright, the reader has already judged whether that counts.
    zeros = {plain(fact).args[0].data for fact in used if fact.op is Op.EQ and plain(fact).args[1] == ZERO}
    doublings = islice((pair for pair in _doublings(after) if pair[0] not in zeros), _MOST_DOUBLINGS)
    return next(
        (name for name, new in doublings if follows(before, new, used) and not follows(after, new, ranges)), None
    )


def _is_equation(fact: Term) -> bool:
    """A definition is one only if it gives a symbol a second name."""
    if fact.op is Op.DEFINE:
        return plain(fact.args[1]).op in (Op.SYMBOL, Op.INDEXED)
    return _is_equation(fact.args[1]) if fact.op is Op.FORALL else plain(fact).op is Op.EQ


def _doublings(line: Term) -> Iterator[tuple[str, Term]]:
    """The line with one name doubled, for each that is a term or a factor in it, and no index or argument."""

    def places(term: Term, here: Path) -> Iterator[tuple[str, Path]]:
        if term.op in NAMED:
            yield term.data, here
        elif term.op in _ARITHMETIC or (term.op is Op.CALL and term.data == "sqrt"):
            for position, part in enumerate(term.args[: 1 if term.op is Op.POW else None]):
                yield from places(part, (*here, position))
        elif term.op is Op.SUM:
            yield from places(term.args[1], (*here, 1))

    found = list(places(line, ()))
    for name in sorted(line.names & {name for name, _ in found}):
        changes = tuple((path, 2 * line.at(path)) for other, path in found if other == name)
        yield name, Edit(changes, "constant").apply(line)
