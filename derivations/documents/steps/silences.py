"""Matches `allow` and `disable` directives to the text that they are about."""

from collections.abc import Iterator, Sequence
from math import inf

from ....symbolic.model.suspect import Silence, Suspect
from ..prose.directives import Allowance
from .passage import Passage


def silences(
    allowances: Sequence[tuple[int, Allowance]], passages: Sequence[Passage], suspects: Sequence[tuple[int, Suspect]]
) -> Iterator[Silence]:
    """Allowances and suspects come with their positions among the blocks. An `allow` ends with the next display."""
    for position, allowance in allowances:
        later = [passage for passage in passages if passage.display.order > position]
        end = inf if allowance.lasting else min((passage.display.order for passage in later), default=inf)
        steps = frozenset(id for passage in later if passage.display.order <= end for id in passage.ids.values())
        places = frozenset(suspect.place for order, suspect in suspects if position < order <= end)
        for rule in allowance.rules:
            yield Silence(rule, steps, places, allowance.unused(rule))
