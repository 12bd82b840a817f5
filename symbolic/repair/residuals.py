"""What is left of a false equation once common terms cancel, and the condition that would make it vanish."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..checker import engines
from ..checker.question import Question
from ..model.evidence import ProofBudget
from ..terms.term import ZERO, Op, Term, bare
from .sites import size

_LARGEST_RESIDUAL, _LARGEST_CONDITION = 400, 40


def residual_of(question: Question) -> Term | None:
    claim, context = question.assuming(*question.assumptions).lowered()
    if claim.op in (Op.IMPLIES, Op.IFF) and claim.args[1].op is Op.EQ:
        claim, context = claim.args[1], context.with_facts(claim.args[0])
    residual = engines.simplified(claim.args[0] - claim.args[1], context) if claim.op is Op.EQ else None
    return residual if residual is not None and size(residual) <= _LARGEST_RESIDUAL else None


def condition_for(question: Question, residual: Term | None) -> Term | None:
    """That the residual vanishes; or rather one factor of it, such as Σxᵢ in 2aΣxᵢ, which a text might say."""
    if residual is None or size(residual) > _LARGEST_CONDITION:
        return None
    factors = sorted((factor for factor in _factors(residual) if factor.names), key=size)
    if not factors:
        return None
    whole = factors[-1] if factors[-1].args or len(factors) == 1 else Term(Op.MUL, tuple(factors))
    condition = Term(Op.EQ, (whole, ZERO))
    return condition if replace(question, budget=ProofBudget.MODEST).assuming(condition).prove() else None


def _factors(term: Term) -> Iterator[Term]:
    term = bare(term)
    matrices = term.op is Op.MUL and Op.TRANSPOSE in term.ops
    if term.op in (Op.MUL, Op.NEG, Op.DIV) and not matrices:
        for part in term.args[: 1 if term.op is Op.DIV else None]:
            yield from _factors(part)
    else:
        yield term
