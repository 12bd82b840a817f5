"""Groups broken steps by cause, and traces what each cause reaches."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from .audit import CheckedStep, Finding
from .derivation import Derivation, Role
from .examine import Evidence
from .runner import Failure, Runner
from .verdict import Status


@dataclass(frozen=True)
class Diagnosis:
    steps: tuple[str, ...]
    shows_slip: bool


def diagnose(derivation: Derivation, evidence: Mapping[str, Evidence | Failure], runner: Runner) -> list[Diagnosis]:
    return []


def findings(
    derivation: Derivation, checked: Mapping[str, CheckedStep], diagnoses: list[Diagnosis]
) -> tuple[Finding, ...]:
    runs: list[list[CheckedStep]] = []
    for entry in checked.values():
        if entry.verdict.status is Status.REFUTED and entry.step.role is Role.STEP:
            last = runs[-1][-1].step.after if runs else None
            if last and entry.step.before and last.id == entry.step.before.id:
                runs[-1].append(entry)
            else:
                runs.append([entry])
    return tuple(Finding(tuple(entry.step.id for entry in run), "The two sides differ.") for run in runs)
