"""Withdraws the proofs that lean on an earlier step which does not stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from ..model import verdict
from ..model.audit import CheckedStep
from ..model.derivation import Fact, Role, Step
from ..model.evidence import Evidence
from ..model.runner import Failure
from ..model.verdict import Reason, Status, Verdict
from ..terms.term import Op, Term, plain
from .policy import judge

_HOLDS = (Status.PROVED, Status.CONDITIONAL)


def withdraw_unfounded_proofs(
    checked: dict[str, CheckedStep],
    detours: Collection[tuple[str, ...]],
    examine: Callable[[Sequence[Step]], Mapping[str, Evidence | Failure]],
    suspected: Collection[str] = (),
) -> None:
    """Check each such step again without that premise.

    `detours` are pairs of steps around one wrong line. `suspected` steps are no premises unless proved.
    """
    _withdraw_repetitions(checked)
    unsound = set(suspected)
    while True:
        support = _Support(checked, detours, unsound)
        for entry in checked.values():
            if entry.step.role is Role.RESULT and entry.verdict.status in _HOLDS:
                if links := support.weak(entry, entry.step.continues):
                    checked[entry.step.id] = _unfounded(entry.step, entry.verdict, links)
        leaning = [(entry, links) for entry in checked.values() if (links := support.weak_premises(entry))]
        if not leaning:
            return
        retried = [
            replace(entry.step, facts=tuple(f for f in entry.step.facts if not support.weak(entry, _sources(f))))
            for entry, _ in leaning
        ]
        evidence = examine(retried)
        for (entry, links), step in zip(leaning, retried, strict=True):
            fresh = judge(step, evidence[step.id])
            checked[step.id] = (
                CheckedStep(step, fresh) if fresh.status in _HOLDS else _unfounded(step, entry.verdict, links)
            )
            if fresh.status not in _HOLDS and step.role is not Role.RESULT:
                unsound.add(step.id)  # or the next step could lean on it, as on any that is undecided


def _withdraw_repetitions(checked: dict[str, CheckedStep]) -> None:
    """A statement is not proved by having been made before. Only the link of a chain may just cite an equation."""
    lines = Counter(line.id for entry in checked.values() for line in (entry.step.before, entry.step.after) if line)
    for step, outcome in [(entry.step, entry.verdict) for entry in checked.values() if entry.verdict.premises]:
        assert step.claim and step.before and step.after
        follows = step.relation in (Op.IMPLIES, Op.IFF)
        if not (follows or step.role is Role.RESULT or lines[step.before.id] == lines[step.after.id] == 1):
            continue
        shown = plain(step.claim.args[1] if follows else step.claim)
        for fact in (fact for fact in outcome.premises if shown in _instances(fact.statement)):
            source = checked.get(fact.step)
            if source is None or source.verdict.status not in _HOLDS:
                is_given = step.role is not Role.RESULT and not (source and source.verdict.status is not Status.GIVEN)
                detail = f"it only repeats {fact.name}, which is not established"
                repeated = verdict.given("premise") if is_given else verdict.undecided(Reason.NEEDS_CONTEXT, detail)
                checked[step.id] = CheckedStep(step, repeated)


def _instances(statement: Term) -> list[Term]:
    return [plain(statement), *(_instances(statement.args[1]) if statement.op is Op.FORALL else ())]


def _sources(fact: Fact) -> tuple[str, ...]:
    return (*fact.through, fact.step) if fact.lemma else ()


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
        if any(self._shaky(_sources(fact)) for fact in self._checked[name].verdict.premises):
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
        return [link for fact in entry.verdict.premises for link in self.weak(entry, _sources(fact))]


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
