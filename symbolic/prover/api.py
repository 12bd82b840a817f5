"""The prover's entry points. Whatever they cannot handle gives None."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ..model.evidence import Proof
from ..terms.context import Context
from ..terms.term import FALSE, Term, UnsupportedError
from .consistency import contradiction_in, with_samples
from .finite import expand_finite, loses_nothing
from .polynomial import ExhaustedError
from .proving import BUDGET, QUICK_BUDGET, Attempt, size_premises
from .session import Premise, Session
from .tidying import tidy
from .workspace import Workspace

_Result = TypeVar("_Result")


def prove(claim: Term, context: Context, quick: bool = False) -> Proof | None:
    """A proof that the claim holds wherever it is defined and the facts hold."""
    budget = QUICK_BUDGET if quick else BUDGET
    if expansion := _guarded(lambda: expand_finite(claim, context)):
        expanded, wider, spent = expansion
        if proof := _guarded(lambda: Attempt(expanded, wider, budget).run()):
            method = "finite probability" + ("" if proof.method == "algebra" else f", {proof.method}")
            return replace(proof, method=method, used=_original(context, *proof.used, *spent))
        if loses_nothing(claim, context):
            return None
    return _guarded(lambda: Attempt(claim, context, budget).run())


def contradiction(context: Context) -> tuple[int, ...] | None:
    """The positions of facts that are shown to be inconsistent."""
    _, wider, spent = _expanded(FALSE, context)
    found = _guarded(lambda: _inconsistent(wider))
    return None if found is None else _original(context, *found, *spent)


def simplified(term: Term, context: Context) -> Term | None:
    """The normal form of an expression as a tidy term, equal to it wherever it is defined."""
    term, context, _ = _expanded(term, context)
    return _guarded(lambda: tidy(Attempt(term, context).session(), term))


def _expanded(term: Term, context: Context) -> tuple[Term, Context, tuple[int, ...]]:
    expansion = _guarded(lambda: expand_finite(term, context))
    return (term, context, ()) if expansion is None else expansion


def _inconsistent(context: Context) -> list[int] | None:
    space = Workspace(context, 2 * BUDGET)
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
