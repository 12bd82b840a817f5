"""Runs samples through derivlint, and sets its verdicts beside the known answers."""

from dataclasses import dataclass

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load_text
from derivlint.symbolic.checker.auditing import check

from . import Sample, samples


@dataclass(frozen=True)
class Outcome:
    sample: Sample
    line: int
    true: bool
    verdict: str
    """The status, or for an undecided step its reason; `missing` if no step was read on that line."""

    @property
    def unsound(self):
        return not self.true and self.verdict == "proved"

    @property
    def caught(self):
        return not self.true and self.verdict in ("refuted", "conditional")

    @property
    def false_alarm(self):
        """`conditional` counts, as it claims a counterexample to the step as stated."""
        return self.true and self.verdict in ("refuted", "conditional")

    @property
    def is_bug(self):
        return self.unsound or self.false_alarm or self.verdict.startswith("internal-error")

    def __str__(self):
        return f"The {str(self.true).lower()} step on line {self.line} is {self.verdict}:\n{self.sample.text}"


def trial(field, seed):
    return [outcome for sample in samples(field, seed) for outcome in _outcomes(sample)]


def _outcomes(sample):
    try:
        audit = check(read([load_text(sample.text, "chain.tex")]))
    except Exception as error:  # listed with its document, while the run goes on
        return [Outcome(sample, line, true, f"internal-error: {error!r}") for line, true in sample.truths.items()]
    # Where a line holds an equation and the arrow that leads to it, the step to judge is the arrow.
    checked = sorted(audit.steps, key=lambda checked: checked.step.relation.name == "IMPLIES")
    verdicts = {c.step.place.line: str(c.verdict.reason or c.verdict.status) for c in checked if c.step.place}
    return [Outcome(sample, line, true, verdicts.get(line, "missing")) for line, true in sample.truths.items()]
