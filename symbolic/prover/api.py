"""The prover's entry points. Whatever they cannot handle gives None."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..model.evidence import Proof, ProofBudget
from ..terms.context import Context
from ..terms.term import FALSE, Term, UnsupportedError
from .consistency import contradiction_in, with_samples
from .hooks import Hook
from .polynomial import ExhaustedError
from .proving import Attempt, size_premises
from .session import Session
from .tidying import tidy
from .workspace import Premise, Workspace

_Result = TypeVar("_Result")


class Translation(NamedTuple):
    """A claim in simpler terms. Its facts keep their positions, and new ones may follow them."""

    claim: Term
    context: Context
    used: tuple[int, ...] = ()
    """The positions of the facts that are built into it."""
    method: str = ""
    is_faithful: bool = False
    """Whether the original is not worth trying if this is not proved."""


TRANSLATIONS: Hook[[Term, Context], Translation] = Hook()


def prove(claim: Term, context: Context, budget: ProofBudget = ProofBudget.FULL) -> Proof | None:
    """A proof that the claim holds wherever it is defined and the facts hold."""
    if new := _translated(claim, context):
        if proof := _guarded(lambda: _proof(new.claim, new.context, budget)):
            method = new.method + ("" if proof.method == "algebra" else f", {proof.method}")
            return replace(proof, method=method, used=_original(context, *proof.used, *new.used))
        if new.is_faithful:
            return None
    return _guarded(lambda: _proof(claim, context, budget))


def _proof(claim: Term, context: Context, budget: ProofBudget) -> Proof | None:
    attempt = Attempt(claim, context, budget)
    try:
        return attempt.run()
    finally:
        attempt.space.discard()


def contradiction(context: Context) -> tuple[int, ...] | None:
    """The positions of facts that are shown to be inconsistent."""
    new = _translated(FALSE, context) or Translation(FALSE, context)
    found = _guarded(lambda: _inconsistent(new.context))
    return None if found is None else _original(context, *found, *new.used)


def simplified(term: Term, context: Context, budget: ProofBudget = ProofBudget.FULL) -> Term | None:
    """The normal form of an expression as a tidy term, equal to it wherever it is defined."""
    term, context, *_ = _translated(term, context) or Translation(term, context)
    return _guarded(lambda: tidy(Attempt(term, context, budget).session(), term))


def _translated(term: Term, context: Context) -> Translation | None:
    return _guarded(lambda: TRANSLATIONS.first(term, context))


def _inconsistent(context: Context) -> list[int] | None:
    space = Workspace(context, 2 * ProofBudget.FULL)
    stated = [Premise(fact, space.bit(position)) for position, fact in enumerate(context.facts)]
    session = Session(space, [*stated, *size_premises(context, context.facts)])
    trail = contradiction_in(with_samples(session, generic=False))
    return None if trail is None else [label for label in space.labels(trail) if isinstance(label, int)]


def _original(context: Context, *positions: int) -> tuple[int, ...]:
    return tuple(sorted({position for position in positions if position < len(context.facts)}))


def _guarded(compute: Callable[[], _Result]) -> _Result | None:
    try:
        return compute()
    except (UnsupportedError, ExhaustedError, RecursionError):
        return None
