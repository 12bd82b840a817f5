"""A likely slip that falls short of a refutation. It is a warning, and its steps keep their verdicts."""

from dataclasses import dataclass

from ..terms.term import Term
from .derivation import Place, Problem, Replacement

RULES = {
    "one-edit": "A step fails as it was read, and one small edit makes it hold.",
    "shape-mismatch": "Matrices or vectors cannot fit under the sizes that the text states, or in a quadratic form.",
    "stray-index": "An index stands outside its sum, in its own range, or on one side only.",
    "zero-difference": "The size of a difference is taken whose two terms are the same.",
    "odd-symbol": "A symbol that nothing introduces stands in the place of a common one that looks like it.",
    "odd-copy": "A line of a chain repeats a part of another formula, but for one mark.",
    "malformed": "A line is not well formed.",
}


def unknown_rule(name: str) -> str:
    """What is wrong with the name, if anything."""
    return "" if name in RULES else f"unknown rule `{name}`; use one of: {', '.join(RULES)}"


@dataclass(frozen=True)
class Suspect:
    rule: str
    steps: tuple[str, ...]
    place: Place | None
    message: str
    """Prose with `$TeX$`."""
    weight: int
    """From 1 to 100; a likelier slip has more."""
    unless: Term | None = None
    """The condition under which the step would hold."""
    repair: Replacement | None = None


@dataclass(frozen=True)
class Silence:
    """The author wants to hear nothing from a rule about some displays."""

    rule: str
    steps: frozenset[str]
    places: frozenset[Place | None] = frozenset()
    """Of the suspects in those displays that stand beside no step."""
    unused: Problem | None = None
    """Reported if nothing is silenced."""

    def covers(self, suspect: Suspect) -> bool:
        inside = not self.steps.isdisjoint(suspect.steps) if suspect.steps else suspect.place in self.places
        return inside and suspect.rule == self.rule
