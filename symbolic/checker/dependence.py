"""Withdraws the proofs that lean on an earlier step which does not stand."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from ..model import verdict
from ..model.audit import CheckedStep
from ..model.derivation import Role, Step
from ..model.evidence import Evidence
from ..model.runner import Failure
from ..model.verdict import Reason, Status, Verdict
from ..terms.term import Op
from .policy import judge

HOLDS = (Status.PROVED, Status.CONDITIONAL)
Examine = Callable[[Sequence[Step]], Mapping[str, Evidence | Failure]]


def withdraw_unfounded_proofs(
    checked: dict[str, CheckedStep],
    detours: Collection[tuple[str, ...]],
    examine: Examine,
    suspected: Collection[str] = (),
) -> None:
    """Check each such step again without that premise.

    `detours` are pairs of steps around one wrong line. `suspected` steps are no premises unless proved.
    """
    unsound = set(suspected)
    while True:
        support = _Support(checked, detours, unsound)
        for entry in checked.values():
            if entry.step.role is Role.RESULT and entry.verdict.status in HOLDS:
                if links := support.weak(entry, entry.step.continues):
                    checked[entry.step.id] = _unfounded(entry.step, entry.verdict, links)
        leaning = [(entry, links) for entry in checked.values() if (links := support.weak_premises(entry))]
        if not leaning:
            return
        retried = [support.without_weak_premises(entry) for entry, _ in leaning]
        evidence = examine(retried)
        for (entry, links), step in zip(leaning, retried, strict=True):
            fresh = judge(step, evidence[step.id])
            checked[step.id] = (
                CheckedStep(step, fresh) if fresh.status in HOLDS else _unfounded(step, entry.verdict, links)
            )
            if fresh.status not in HOLDS and step.role is not Role.RESULT:
                unsound.add(step.id)  # or the next step could lean on it, as on any that is undecided


def _is_unsettled(entry: CheckedStep) -> bool:
    """Undecided, or taken for a premise only because it failed as an identity."""
    claim = entry.step.claim
    if entry.verdict.status is Status.GIVEN and entry.step.tentative and claim is not None:
        return claim.args[0].names == claim.args[1].names
    return entry.verdict.status is Status.UNDECIDED


def _may_undo(step: Step, link: CheckedStep) -> bool:
    """The step out of a wrong line always follows from the step into it. A line with a new name may define that."""
    first, middle = link.step.before, link.step.after
    if not (first and middle and step.before and middle.id == step.before.id):
        return False
    return (
        middle.term.names <= first.term.names and step.relation is Op.EQ and link.verdict.reason is Reason.NEEDS_CONTEXT
    )


class _Support:
    def __init__(
        self, checked: Mapping[str, CheckedStep], detours: Collection[tuple[str, ...]], unsound: Collection[str]
    ) -> None:
        self._checked = checked
        self._partner = {one: other for pair in detours for one, other in (pair, pair[::-1])}
        self._fails: dict[str, bool] = {}
        """For each step that is not established, whether it is known to fail as stated."""
        for name, entry in checked.items():
            status = entry.verdict.status
            doubted = name in unsound and status is not Status.PROVED
            if status in (Status.REFUTED, Status.CONDITIONAL) or entry.tainted_by or doubted:
                self._fails[name] = True
            elif _is_unsettled(entry) or entry.verdict.premises:
                self._fails[name] = False
        # A theorem stands before its proof, so one pass is not enough. What rests on itself is never established.
        pending = [name for name, fails in self._fails.items() if not (fails or _is_unsettled(checked[name]))]
        while len(left := [name for name in pending if not self._establish(name)]) < len(pending):
            pending = left

    def _establish(self, name: str) -> bool:
        if any(self._shaky(fact.sources) for fact in self._checked[name].verdict.premises):
            return False
        del self._fails[name]
        return True

    def _shaky(self, steps: Sequence[str]) -> list[str]:
        """A wrong middle line does no harm to what rests on both steps around it."""
        return [name for name in steps if name in self._fails and self._partner.get(name) not in steps]

    def weak(self, entry: CheckedStep, steps: Sequence[str]) -> list[CheckedStep]:
        """A step may lean on an earlier one that is merely undecided. A result may not."""
        strict = entry.step.role is Role.RESULT
        links = (self._checked[name] for name in self._shaky(steps))
        return [link for link in links if strict or self._fails[link.step.id] or _may_undo(entry.step, link)]

    def weak_premises(self, entry: CheckedStep) -> list[CheckedStep]:
        used = (*entry.verdict.premises, *entry.verdict.needs)
        return [link for fact in used for link in self.weak(entry, fact.sources)]

    def without_weak_premises(self, entry: CheckedStep) -> Step:
        facts, assumptions = (
            tuple(fact for fact in stated if not self.weak(entry, fact.sources))
            for stated in (entry.step.facts, entry.step.assumptions)
        )
        return replace(entry.step, facts=facts, assumptions=assumptions)


def _unfounded(step: Step, earlier: Verdict, links: Iterable[CheckedStep]) -> CheckedStep:
    by_id = {link.step.id: link for link in links}
    refuted = [name for name, link in by_id.items() if link.verdict.status is Status.REFUTED]
    tainted = tuple(dict.fromkeys([*refuted, *(cause for link in by_id.values() for cause in link.tainted_by)]))
    states = [
        f"{name} ({'resting on an undecided step' if link.verdict.status is Status.PROVED else link.verdict.status})"
        for name, link in by_id.items()
    ]
    detail = f"it follows by {earlier.detail}, but only by way of step {', '.join(states[:3])}"
    return CheckedStep(step, verdict.undecided(Reason.NEEDS_CONTEXT, detail, "Settle that step first."), tainted)
