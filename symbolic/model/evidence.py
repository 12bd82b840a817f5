"""What the two engines answer, and the evidence on a step that is made of their answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from ..terms.term import Term
from .derivation import Edit

BEFORE, AFTER = 0, 1


class ProofBudget(IntEnum):
    """Units of the prover's work. A proof that fails spends all of it."""

    QUICK = 8_000
    MODEST = 25_000
    AMPLE = 70_000
    FULL = 140_000


@dataclass(frozen=True)
class Proof:
    method: str
    used: tuple[int, ...] = ()
    """Positions of the facts that the proof rests on."""
    side_conditions: tuple[Term, ...] = ()
    """What it takes for the claim to be defined, where the facts do not already say so."""


@dataclass(frozen=True)
class Counterexample:
    """Values are plain text: `1/2`, `[[1, 0], [2, 1]]`, `[0.693147 +/- 2e-7]` or `undefined`."""

    values: tuple[tuple[str, str], ...]
    """Pairs of a TeX name and its value; enough to recompute both sides by hand."""
    left: str
    right: str
    exact: bool = True
    note: str = ""


@dataclass(frozen=True)
class Search:
    """The refuter's answer. No counterexample claims no more than that."""

    counterexample: Counterexample | None = None
    points: int = 0
    """Worlds that met every fact, and in which the claim could be evaluated and did not fail."""
    obstacle: str = ""
    """Why no world could be tried, if so."""
    unconfirmed: tuple[int, ...] = ()
    """Positions of the lemmas that the counterexample was not seen to satisfy."""
    blames_claim: bool = False
    """No world was found, and no fact was seen to be in the way."""

    @property
    def is_off_domain(self) -> bool:
        """Whether the counterexample shows no more than that the right side has no value there."""
        return self.counterexample is not None and self.counterexample.right == "undefined"


@dataclass(frozen=True)
class Guess:
    kind: str
    name: str
    statement: Term


@dataclass(frozen=True)
class Evidence:
    search: Search = field(default_factory=Search)
    """The refuter's answer under every assumption on offer; with a proof, the cross-check."""
    proof: Proof | None = None
    needs: tuple[int, ...] = ()
    """Positions of the offered assumptions that the proof needs."""
    guesses: tuple[Guess, ...] = ()
    """Assumptions, not on offer, that the proof needs."""
    presumed: tuple[Guess, ...] = ()
    """Defaults and narrower ranges that the proof needs. That the claim fails without them is no sign of a slip."""
    without: Counterexample | None = None
    reading: int | None = None
    """The other reading that was proved, or that survives the counterexample."""
    impossible: bool = False
    """The claim is false for all values, so it cannot be a premise either."""
    contradiction: tuple[int, ...] | None = None
    trivial: bool = False
    """It had a proof, which would have passed a slip as well."""

    @property
    def counterexample(self) -> Counterexample | None:
        """A world that the text allows, as far as it was understood, in which the claim fails."""
        if self.proof:
            return self.without if self.guesses else None
        return self.search.counterexample if self.reading is None else None


@dataclass(frozen=True)
class Candidate:
    """An edit of one line, with which the step is proved."""

    side: int
    edit: Edit
    score: int
    evidence: Evidence
    neighbour: Evidence | None = None
    """For the broken step on the line's other side, which the edit mends too."""
    tight: bool = True
    """False where an inequality was merely loosened until it held."""
    vanishes: bool = False
    """Both sides of the mended step are zero."""
    follow_ups: tuple[Edit, ...] = ()
    """For the lines after it, in order."""

    @property
    def mends_step_before(self) -> bool:
        return self.side == BEFORE and self.neighbour is not None
