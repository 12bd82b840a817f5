"""What a run that was cut short did not reach, in a few lines however many steps that is."""

from itertools import groupby

from ..symbolic.checker.policy import without_engines
from ..symbolic.model.audit import Audit
from ..symbolic.model.derivation import Place, Problem
from .phrases import counted, joined, plain

_MOST_STRETCHES = 8


def shortfall(audit: Audit, cause: str) -> list[Problem]:
    """One problem for each file with steps that were not reached, or else one for the whole run."""
    asked = [(entry.step.place, entry.unreached) for entry in audit.steps if not without_engines(entry.step)]
    stretches: dict[str, list[list[Place]]] = {}
    for (file, unreached), run in groupby(asked, lambda each: (each[0].file if each[0] else "", each[1])):
        if unreached and file:
            stretches.setdefault(file, []).append([place for place, _ in run if place])
    return [_in_file(each, cause) for each in stretches.values()] or [
        Problem(f"{cause} before all was checked", next(iter(audit.derivation.files), ""))
    ]


def _in_file(stretches: list[list[Place]], cause: str) -> Problem:
    spans = dict.fromkeys((places[0].line, places[-1].line) for places in stretches)
    lines = [str(first) if first == last else f"{first}-{last}" for first, last in spans]
    if len(lines) > _MOST_STRETCHES:
        lines[_MOST_STRETCHES - 1 :] = [f"others up to {stretches[-1][-1].line}"]
    where = f"line {lines[0]}" if len(lines) == 1 and lines[0].isdecimal() else f"lines {plain(joined(lines))}"
    steps, first = counted(sum(map(len, stretches)), "step"), stretches[0][0]
    return Problem(f"{cause}, with {steps} not reached in {where}", first.file, first)
