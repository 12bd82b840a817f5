"""The kernel: the only module that makes verdicts, and only out of evidence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from enum import StrEnum

from ..terms.term import Term
from .derivation import Fact
from .evidence import Counterexample, Proof, Search


class Status(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    GIVEN = "given"


class Reason(StrEnum):
    UNREAD = "unread"
    NEEDS_CONTEXT = "needs-context"
    AGREES_NUMERICALLY = "agrees-numerically"
    UNSUPPORTED = "unsupported"
    TIMEOUT = "timeout"
    INTERNAL_ERROR = "internal-error"


_KERNEL = object()


@dataclass(frozen=True)
class Verdict:
    key: InitVar[object]
    status: Status
    reason: Reason | None = None
    detail: str = ""
    """The method of a proof, the kind of a given step, or why a step is undecided."""
    premises: tuple[Fact, ...] = ()
    side_conditions: tuple[Term, ...] = ()
    needs: tuple[Fact, ...] = ()
    counterexample: Counterexample | None = None
    """For a conditional step, a world without the first assumption in `needs`."""
    points: int = 0
    hint: str = ""
    """What the user could add to settle the step."""

    def __post_init__(self, key: object) -> None:
        if key is not _KERNEL:
            raise TypeError("verdicts are made by the functions of symbolic.model.verdict")


def given(kind: str) -> Verdict:
    return Verdict(_KERNEL, Status.GIVEN, detail=kind)


def undecided(reason: Reason, detail: str, hint: str = "", points: int = 0) -> Verdict:
    return Verdict(_KERNEL, Status.UNDECIDED, reason, detail, points=points, hint=hint)


def refuted(counterexample: Counterexample) -> Verdict:
    return Verdict(_KERNEL, Status.REFUTED, counterexample=counterexample)


def proved(
    proof: Proof,
    cross_check: Search,
    facts: Sequence[Fact],
    needs: Sequence[Fact] = (),
    without: Counterexample | None = None,
) -> Verdict:
    """A proof from `facts` and `needs`, which stands only if the refuter found nothing against it."""
    if cross_check.counterexample is not None:
        detail = f"the prover ({proof.method}) and the refuter disagree"
        return undecided(Reason.INTERNAL_ERROR, detail, "Please report this step as a bug.")
    if needs and without is None:
        names = ", ".join(fact.name for fact in needs)
        return undecided(Reason.UNSUPPORTED, f"proved assuming {names}, but not shown to fail without")
    return Verdict(
        _KERNEL,
        Status.CONDITIONAL if needs else Status.PROVED,
        detail=proof.method,
        premises=tuple(facts[position] for position in proof.used if position < len(facts)),
        side_conditions=proof.side_conditions,
        needs=tuple(needs),
        counterexample=without,
        points=cross_check.points,
    )
