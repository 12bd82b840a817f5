"""Finds the slips in the chains whose evidence is in, while that of other chains is still being gathered."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..model.audit import Audit
from ..model.derivation import Derivation, Step
from ..model.evidence import Evidence
from ..model.runner import UNREACHED, Runner
from .auditing import Gathered, judged
from .findings import findings
from .policy import without_engines


class Scout:
    """The final audit asks for the same repairs again, so the runner should remember its results."""

    def __init__(self, read: Callable[[], Derivation], runner: Runner, report: Callable[[Audit], None]) -> None:
        """`read` gives the steps so far. `report` is given an audit of some chains, each at most once."""
        self._read, self._runner, self._report = read, runner, report
        self._done: set[str] = set()

    def look(self, evidence: Gathered) -> None:
        derivation, ready = self._read(), []
        for chain in _chains(step for step in derivation.steps if step.id not in self._done):
            found = [evidence.get(step.id, UNREACHED) for step in chain if not without_engines(step)]
            if UNREACHED not in found:
                self._done.update(step.id for step in chain)
                if any(isinstance(each, Evidence) and each.counterexample for each in found):
                    ready.append(chain)
        # Few at first, so that the first findings do not wait for the search of all.
        size = 2
        while ready:
            self._diagnose(derivation, ready[:size], evidence)
            ready, size = ready[size:], 4 * size

    def _diagnose(self, derivation: Derivation, chains: list[list[Step]], evidence: Gathered) -> None:
        part = replace(derivation, steps=tuple(step for chain in chains for step in chain))
        checked, diagnoses = judged(part, evidence, self._runner)
        put_off = {diagnosis.steps[0] for diagnosis in diagnoses if diagnosis.lost == UNREACHED}
        unfinished = [chain for chain in chains if any(step.id in put_off for step in chain)]
        left = {step.id for chain in unfinished for step in chain}
        self._done -= left
        checked = {id: entry for id, entry in checked.items() if id not in left}
        if found := findings(replace(part, steps=tuple(entry.step for entry in checked.values())), checked, diagnoses):
            self._report(Audit(part, tuple(checked.values()), found))


def _chains(steps: Iterable[Step]) -> list[list[Step]]:
    """Steps that meet in a line go together."""
    chains: list[list[Step]] = []
    through: dict[str, list[Step]] = {}
    for step in steps:
        lines = [line.id for line in (step.before, step.after) if line]
        chain = next((through[line] for line in lines if line in through), [])
        if not chain:
            chains.append(chain)
        chain.append(step)
        through |= dict.fromkeys(lines, chain)
    return chains
