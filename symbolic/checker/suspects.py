"""Chooses which suspects are reported, and in what order."""

from collections.abc import Iterable
from dataclasses import replace

from ..model.audit import Audit
from ..model.suspect import Suspect
from ..model.verdict import Status


def with_suspects(audit: Audit, found: Iterable[Suspect]) -> Audit:
    """Adds the reader's suspects and those `found`. A proof or a refutation of a step makes one moot."""
    derivation = audit.derivation
    settled = {entry.step.id for entry in audit.steps if entry.verdict.status in (Status.PROVED, Status.REFUTED)}
    standing = [suspect for suspect in (*derivation.suspects, *found) if settled.isdisjoint(suspect.steps)]
    unused = [each.unused for each in derivation.silences if each.unused and not any(map(each.covers, standing))]
    heard = [suspect for suspect in standing if not any(each.covers(suspect) for each in derivation.silences)]
    problems = tuple(dict.fromkeys((*derivation.problems, *unused)))
    return replace(audit, derivation=replace(derivation, problems=problems), suspects=ranked(heard))


def ranked(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    """The likeliest slip first; equals keep their order."""
    return tuple(sorted(suspects, key=lambda suspect: -suspect.weight))
