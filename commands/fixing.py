"""Chooses the repairs for `--fix` and `--diff`. Every edit is checked in memory before it is kept."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ..derivations.documents.sources import Draft, EditError
from ..symbolic.model.audit import Audit, Finding
from ..symbolic.model.derivation import Replacement
from ..symbolic.model.verdict import Status

Recheck: TypeAlias = Callable[[Mapping[Path, bytes]], Audit]
Steps: TypeAlias = frozenset[int]
"""Positions in an audit. Ids and places may move with an edit; the order of the steps does not."""

_LONGEST_CASCADE = 8


@dataclass(frozen=True)
class Mending:
    audit: Audit
    """Of the documents as the draft has them."""
    draft: Draft = field(default_factory=Draft)
    applied: tuple[Replacement, ...] = ()


def mend(audit: Audit, recheck: Recheck) -> Mending:
    """Repeats until nothing more can be mended. Each success leaves fewer steps refuted, so this ends."""
    mending = Mending(audit)
    while (better := _mend_some(mending, list(_fixable(mending.audit)), recheck)) is not mending:
        mending = better
    return mending


def account(mending: Mending, written: bool) -> str:
    lines = [
        f"{edit.place.file}:{edit.place.line}:{edit.place.column}: fixed: {_brief(edit.old)} -> {_brief(edit.new)}"
        for edit in mending.applied
        if written and edit.place
    ]
    count = len(mending.applied)
    lines.append(f"{'Made' if written else 'Would make'} {count or 'no'} edit{'s' * (count != 1)}.")
    for finding in _mistakes(mending.audit).values():
        obstacle = _obstacle(finding) or "the document does not check cleanly with its repair"
        lines.append(f"Left step {finding.steps[0]} alone: {obstacle}.")
    return "\n".join(lines)


def _brief(tex: str) -> str:
    return f"`{' '.join(tex.split())}`"


def _obstacle(finding: Finding) -> str:
    if finding.repair is None:
        return "no small repair was found"
    if finding.rivals:
        return "several repairs fit equally well"
    if any(edit.place is None or edit.place.file.endswith(".py") for edit in _edits(finding)):
        return "its repair has no place in a document"
    if any(edit.place and not Path(edit.place.file).is_file() for edit in _edits(finding)):
        return "its repair lies in an archive; unpack that first"
    return ""


def _edits(finding: Finding) -> tuple[Replacement, ...]:
    return (finding.repair.replacement, *finding.repair.follow_ups) if finding.repair else ()


def _mistakes(audit: Audit) -> dict[Steps, Finding]:
    """The findings that refute a step, by the steps that they break."""
    position = {checked.step.id: number for number, checked in enumerate(audit.steps)}
    refuted = _having(audit, Status.REFUTED)
    findings = {frozenset(position[id] for id in finding.steps): finding for finding in audit.findings}
    return {steps: finding for steps, finding in findings.items() if steps & refuted}


def _fixable(audit: Audit) -> dict[Steps, Finding]:
    return {steps: finding for steps, finding in _mistakes(audit).items() if not _obstacle(finding)}


def _mend_some(mending: Mending, targets: Sequence[Steps], recheck: Recheck) -> Mending:
    """All at once, since a recheck is dear. If that does harm, half by half."""
    if better := _attempt(mending, targets, recheck):
        return better
    if len(targets) < 2:
        return mending
    half = len(targets) // 2
    return _mend_some(_mend_some(mending, targets[:half], recheck), targets[half:], recheck)


def _attempt(start: Mending, targets: Sequence[Steps], recheck: Recheck) -> Mending | None:
    """An edit may expose the same slip in a later equation, which must then be mended with it."""
    refuted = _having(start.audit, Status.REFUTED)
    mending, wanted = start, frozenset[int]().union(*targets)
    must_hold = _having(start.audit, Status.PROVED) | (wanted & refuted)
    for _ in range(_LONGEST_CASCADE):
        edited = _edited(mending, wanted, recheck)
        if edited is None or len(edited.audit.steps) != len(start.audit.steps):
            return None
        mending, still_refuted = edited, _having(edited.audit, Status.REFUTED)
        if not (wanted := still_refuted - refuted):
            holding = _having(mending.audit, Status.PROVED) | (_having(mending.audit, Status.CONDITIONAL) & refuted)
            return mending if still_refuted < refuted and must_hold <= holding else None
        must_hold |= wanted
    return None


def _edited(mending: Mending, wanted: Steps, recheck: Recheck) -> Mending | None:
    findings = [finding for steps, finding in _fixable(mending.audit).items() if steps & wanted]
    edits = tuple(dict.fromkeys(edit for finding in findings for edit in _edits(finding)))
    try:
        draft = mending.draft.edited(edits)
    except EditError:
        return None
    return Mending(recheck(draft.overlay), draft, mending.applied + edits) if edits else None


def _having(audit: Audit, status: Status) -> Steps:
    return frozenset(number for number, checked in enumerate(audit.steps) if checked.verdict.status is status)
