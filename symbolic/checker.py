"""Checks a derivation: evidence for every step, repairs for the broken ones, then the findings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from . import verdict
from .audit import Audit, CheckedStep
from .derivation import Derivation, DerivationError, Fact, Role, Step
from .diagnosis import diagnose
from .examine import Evidence, examine
from .findings import findings
from .judgement import judge, without_engines
from .question import Question
from .runner import Failure, Runner, run_here
from .verdict import Reason, Status, Verdict


def check(derivation: Derivation, runner: Runner = run_here) -> Audit:
    verdicts = {step.id: settled for step in derivation.steps if (settled := without_engines(step))}
    asked = [step for step in derivation.steps if step.id not in verdicts]
    evidence = _examine(asked, runner, "Checking steps")
    for step in asked:
        _refuse_contradiction(step, evidence[step.id])
    diagnoses = diagnose(derivation, evidence, runner)
    slips = {broken for diagnosis in diagnoses if diagnosis.shows_slip for broken in diagnosis.steps}
    verdicts |= {step.id: judge(step, evidence[step.id], step.id in slips) for step in asked}
    checked = {
        step.id: CheckedStep(_as_read(step, evidence.get(step.id)), verdicts[step.id]) for step in derivation.steps
    }
    _withdraw_unfounded_proofs(checked, runner)
    return Audit(derivation, tuple(checked.values()), findings(derivation, checked, diagnoses))


def _examine(steps: Sequence[Step], runner: Runner, label: str) -> dict[str, Evidence | Failure]:
    results = runner(examine, [Question.of(step) for step in steps], label) if steps else []
    return {step.id: result for step, result in zip(steps, results, strict=True)}


def _refuse_contradiction(step: Step, evidence: Evidence | Failure) -> None:
    if isinstance(evidence, Evidence) and evidence.contradiction is not None:
        where = f"{step.place.file}:{step.place.line}: " if step.place else ""
        names = ", ".join(step.facts[position].name for position in evidence.contradiction)
        raise DerivationError(f"{where}the premises of step {step.id} contradict each other: {names}")


def _as_read(step: Step, evidence: Evidence | Failure | None) -> Step:
    if isinstance(evidence, Evidence) and evidence.proof and evidence.reading is not None:
        return replace(step, notes=(*step.notes, f"Proved with {step.readings[evidence.reading].note}."))
    return step


def _withdraw_unfounded_proofs(checked: dict[str, CheckedStep], runner: Runner) -> None:
    """Check again each proof that leans on a step which does not stand, this time without it."""
    while True:
        shaky = _shaky_steps(checked)
        for entry in checked.values():
            if entry.step.role is Role.RESULT and entry.verdict.status in (Status.PROVED, Status.CONDITIONAL):
                if links := [checked[link] for link in entry.step.continues if link in shaky]:
                    checked[entry.step.id] = _unfounded(entry.step, entry.verdict, links)
        leaning = [entry for entry in checked.values() if any(_weak_links(entry, entry.verdict.premises, shaky))]
        if not leaning:
            return
        retried = [
            replace(entry.step, facts=tuple(f for f in entry.step.facts if not any(_weak_links(entry, [f], shaky))))
            for entry in leaning
        ]
        evidence = _examine(retried, runner, "Checking dependent steps")
        for entry, step in zip(leaning, retried, strict=True):
            links = [checked[link] for link in dict.fromkeys(_weak_links(entry, entry.verdict.premises, shaky))]
            checked[step.id] = _rejudge(step, evidence[step.id], entry.verdict, links)


def _shaky_steps(checked: dict[str, CheckedStep]) -> dict[str, bool]:
    """For each step that is not established, whether it is known to fail as stated."""
    shaky: dict[str, bool] = {}
    for entry in checked.values():
        status = entry.verdict.status
        if status in (Status.REFUTED, Status.CONDITIONAL) or entry.tainted_by:
            shaky[entry.step.id] = True
        elif status is Status.UNDECIDED or any(link in shaky for link in _links(entry.verdict.premises)):
            shaky[entry.step.id] = False
    return shaky


def _links(facts: Iterable[Fact]) -> Iterable[str]:
    return (link for fact in facts if fact.lemma for link in (*fact.through, fact.step))


def _weak_links(entry: CheckedStep, facts: Iterable[Fact], shaky: dict[str, bool]) -> Iterable[str]:
    """A step may lean on an earlier one that is merely undecided. A result may not."""
    strict = entry.step.role is Role.RESULT
    return (link for link in _links(facts) if link in shaky and (strict or shaky[link]))


def _rejudge(step: Step, evidence: Evidence | Failure, earlier: Verdict, links: list[CheckedStep]) -> CheckedStep:
    fresh = judge(step, evidence)
    if fresh.status in (Status.PROVED, Status.CONDITIONAL):
        return CheckedStep(step, fresh)
    return _unfounded(step, earlier, links)


def _unfounded(step: Step, earlier: Verdict, links: list[CheckedStep]) -> CheckedStep:
    refuted = [link.step.id for link in links if link.verdict.status is Status.REFUTED]
    tainted = tuple(dict.fromkeys([*refuted, *(cause for link in links for cause in link.tainted_by)]))
    states = ", ".join(f"{link.step.id} ({link.verdict.status})" for link in links[:3])
    detail = f"it follows by {earlier.detail}, but only by way of step {states}"
    return CheckedStep(step, verdict.undecided(Reason.NEEDS_CONTEXT, detail, "Settle that step first."), tainted)
