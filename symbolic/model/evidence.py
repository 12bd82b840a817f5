"""What the two engines answer."""

from __future__ import annotations

from dataclasses import dataclass

from ..terms.term import Term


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
