"""Makes suspects of counterexamples that fall short of refuting, and ranks them with those of the reader."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..model.audit import Audit
from ..model.derivation import Derivation
from ..model.suspect import Suspect
from ..model.verdict import Reason, Status, Verdict
from .diagnosis import Chains, Diagnosis
from .findings import cause_of
from .weighing import Weight


def one_edit_suspects(derivation: Derivation, diagnoses: Iterable[Diagnosis]) -> Iterator[Suspect]:
    steps, chains = {step.id: step for step in derivation.steps}, Chains(derivation.steps)
    for diagnosis in (each for each in diagnoses if Weight.NONE < each.weight < Weight.REFUTATION):
        step, ids, repair = steps[diagnosis.steps[0]], diagnosis.steps, next(iter(diagnosis.repairs), None)
        if repair:
            message = cause_of(step, repair)
        elif not diagnosis.bridged:
            message = "The two sides differ as read, and no small edit mends the step."
        else:
            message = "This line differs from the lines before and after it, which are equal."
            ids += (next(chains.following(step)).id,)
        replacement = repair.replacement if repair else None
        yield Suspect("one-edit", ids, step.place, message, int(diagnosis.weight), diagnosis.unless, replacement)


def with_suspects(audit: Audit, found: Iterable[Suspect]) -> Audit:
    """Adds the reader's suspects and those `found`. Evidence for or against a step makes one moot."""
    derivation = audit.derivation
    settled = {entry.step.id for entry in audit.steps if _settles(entry.verdict)}
    standing = [suspect for suspect in (*derivation.suspects, *found) if settled.isdisjoint(suspect.steps)]
    unused = [each.unused for each in derivation.silences if each.unused and not any(map(each.covers, standing))]
    heard = [suspect for suspect in standing if not any(each.covers(suspect) for each in derivation.silences)]
    heard = _merged(heard)
    problems = tuple(dict.fromkeys((*derivation.problems, *unused)))
    return replace(audit, derivation=replace(derivation, problems=problems), suspects=ranked(heard))


def _settles(verdict: Verdict) -> bool:
    return verdict.status in (Status.PROVED, Status.REFUTED) or verdict.reason is Reason.AGREES_NUMERICALLY


def _merged(suspects: Iterable[Suspect]) -> list[Suspect]:
    """One for each place and message, though a formula there is read more than once."""
    found: dict[Suspect, tuple[str, ...]] = {}
    for suspect in suspects:
        key = replace(suspect, steps=()) if suspect.place else suspect
        found[key] = tuple(dict.fromkeys((*found.get(key, ()), *suspect.steps)))
    return [replace(suspect, steps=steps) for suspect, steps in found.items()]


def ranked(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    """The likeliest slip first; equals keep their order."""
    return tuple(sorted(suspects, key=lambda suspect: -suspect.weight))
