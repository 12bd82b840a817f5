"""Checks a derivation: evidence for every step, repairs for the broken ones, then the findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from ..model.audit import Audit, CheckedStep
from ..model.derivation import Derivation, DerivationError, Step
from ..model.evidence import Evidence
from ..model.runner import Failure, Runner, run_here
from ..model.verdict import Status
from .circularity import withdraw_repetitions, withdraw_special_cases
from .dependence import withdraw_unfounded_proofs
from .diagnosis import Diagnosis, diagnose
from .findings import findings
from .policy import fails_as_identity, judge, without_engines
from .question import Question
from .stages import examine
from .suspects import one_edit_suspects, with_suspects
from .weighing import Weight

Gathered: TypeAlias = Mapping[str, Evidence | Failure]


def check(derivation: Derivation, runner: Runner = run_here) -> Audit:
    return conclude(derivation, gather(derivation.steps, runner), runner)


def gather(
    steps: Iterable[Step],
    runner: Runner,
    label: str = "Checking steps",
    meanwhile: Callable[[Gathered], None] | None = None,
) -> dict[str, Evidence | Failure]:
    """By id, the evidence on each step that needs some. The steps may still be arriving.

    `meanwhile` may be shown the evidence so far.
    """
    asked = []

    def questions() -> Iterator[Question]:
        for step in steps:
            if not without_engines(step):
                asked.append(step.id)
                yield Question.of(step)

    if meanwhile:
        results = runner(
            examine, questions(), label, meanwhile=lambda found: meanwhile({asked[n]: found[n] for n in found})
        )
    else:
        results = runner(examine, questions(), label)
    return dict(zip(asked, results, strict=True))


def judged(
    derivation: Derivation, evidence: Gathered, runner: Runner
) -> tuple[dict[str, CheckedStep], list[Diagnosis]]:
    """The verdicts that each chain has by itself. A refutation among them is final."""
    verdicts = {step.id: settled for step in derivation.steps if (settled := without_engines(step))}
    asked = [step for step in derivation.steps if step.id not in verdicts]
    for step in asked:
        _refuse_contradiction(step, evidence[step.id])
    diagnoses = diagnose(derivation, evidence, runner)
    slips = {broken for each in diagnoses if each.weight is Weight.REFUTATION for broken in each.steps}
    diagnosed = {diagnosis.steps[0]: diagnosis for diagnosis in diagnoses}
    for step in asked:
        own = diagnosed.get(step.id, Diagnosis((step.id,)))
        verdict = judge(step, evidence[step.id], step.id in slips, own.unless)
        # The repair that was lost might have refuted it.
        is_open = verdict.status in (Status.UNDECIDED, Status.GIVEN)
        verdicts[step.id] = judge(step, own.lost) if own.lost and is_open else verdict
    checked = {
        step.id: CheckedStep(_as_read(step, evidence.get(step.id)), verdicts[step.id]) for step in derivation.steps
    }
    return checked, diagnoses


def conclude(derivation: Derivation, evidence: Gathered, runner: Runner) -> Audit:
    checked, diagnoses = judged(derivation, evidence, runner)
    suspects = list(one_edit_suspects(derivation, diagnoses))
    detours = {
        diagnosis.steps
        for diagnosis in diagnoses
        if len(diagnosis.steps) == 2
        and all(step.verdict.status is Status.PROVED for step in diagnosis.repairs[0].mended)
    }
    doubted = {
        step.id for step in derivation.steps if step.id in evidence and fails_as_identity(step, evidence[step.id])
    }
    if unreached := {id for id, entry in checked.items() if entry.unreached}:
        doubted |= unreached
        silences = (replace(each, unused=None) if each.steps & unreached else each for each in derivation.silences)
        derivation = replace(derivation, silences=tuple(silences))
    doubted.update(id for suspect in (*suspects, *derivation.suspects) for id in suspect.steps)
    examine_again = partial(gather, runner=runner, label="Checking dependent steps")
    withdraw_repetitions(checked)
    withdraw_special_cases(checked, examine_again)
    withdraw_unfounded_proofs(checked, detours, examine_again, doubted)
    return with_suspects(Audit(derivation, tuple(checked.values()), findings(derivation, checked, diagnoses)), suspects)


def _refuse_contradiction(step: Step, evidence: Evidence | Failure) -> None:
    if isinstance(evidence, Evidence) and evidence.contradiction is not None:
        where = f"{step.place.file}:{step.place.line}: " if step.place else ""
        names = ", ".join(step.facts[position].name for position in evidence.contradiction)
        raise DerivationError(f"{where}the premises of step {step.id} contradict each other: {names}")


def _as_read(step: Step, evidence: Evidence | Failure | None) -> Step:
    if isinstance(evidence, Evidence) and evidence.proof and evidence.reading is not None:
        return replace(step, notes=(*step.notes, f"Proved with {step.readings[evidence.reading].note}."))
    return step
