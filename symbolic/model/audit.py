"""The checker's result, as every report takes it."""

from __future__ import annotations

from dataclasses import dataclass

from ..terms.term import Op, Term
from .derivation import Derivation, Line, Replacement, Step
from .runner import UNREACHED
from .suspect import Suspect
from .verdict import Verdict


@dataclass(frozen=True)
class CheckedStep:
    step: Step
    verdict: Verdict
    tainted_by: tuple[str, ...] = ()
    """Ids of refuted steps that the proof uses as premises."""

    @property
    def unreached(self) -> bool:
        return self.verdict.detail == UNREACHED.detail


@dataclass(frozen=True)
class Repair:
    """A small edit of one line, with which the finding's steps are proved."""

    kind: str
    line: Line
    replacement: Replacement
    before: Term
    """The line with the faulty parts inside MARK nodes."""
    after: Term
    """The mended line with the new parts inside MARK nodes."""
    mended: tuple[CheckedStep, ...]
    """The broken steps with the edit made; each is proved or conditional."""
    relation: Op | None = None
    """The new sign, where the edit changes the sign that leads into the line."""
    follow_ups: tuple[Replacement, ...] = ()
    """The same edit in later lines that carry the slip on."""


@dataclass(frozen=True)
class Finding:
    """One cause with the steps that it breaks."""

    steps: tuple[str, ...]
    cause: str
    """Prose with `$TeX$`."""
    repair: Repair | None = None
    rivals: tuple[Repair, ...] = ()
    """Repairs that fit as well as `repair`. With any, `--fix` leaves the line alone."""
    residual: Term | None = None
    """Left side minus right side of the first broken step, once common terms cancel."""
    recovers: bool | None = None
    """Whether the chain's last line is right in spite of the slip; None if not known."""
    reaches: tuple[str, ...] = ()
    """Ids of the results that fall with it."""
    dependents: tuple[str, ...] = ()
    """Ids of later steps that rest on a broken one."""


@dataclass(frozen=True)
class Audit:
    derivation: Derivation
    steps: tuple[CheckedStep, ...]
    findings: tuple[Finding, ...]
    suspects: tuple[Suspect, ...] = ()
    """The likeliest slip first."""
    complete: bool = True
    """False if the run was cut short. The derivation's problems then say what was left."""
    known: frozenset[str] = frozenset()
    """The fingerprints of the notices that a baseline lists."""
