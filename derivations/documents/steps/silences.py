"""Matches `allow` and `disable` directives to the displays that they are about."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from ....symbolic.model.suspect import Silence, Suspect
from ..prose.directives import Allowance
from .passage import Passage


def silences(allowances: Sequence[tuple[int, Allowance]], suspects: dict[Passage, list[Suspect]]) -> Iterator[Silence]:
    """Each allowance comes with its position among the blocks, and each display with its suspects."""
    passages = sorted(suspects, key=attrgetter("display.order"))
    for position, allowance in allowances:
        later = [passage for passage in passages if passage.display.order > position]
        covered = later if allowance.lasting else later[:1]
        steps = frozenset(id for passage in covered for id in passage.ids.values())
        places = frozenset(suspect.place for passage in covered for suspect in suspects[passage])
        for rule in allowance.rules:
            yield Silence(rule, steps, places, allowance.unused(rule))
