"""Matches `skip` directives to the displays and steps that they name."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ...symbolic.derivation import Problem
from .blocks import Display
from .directives import Skip
from .passage import WHOLE_DISPLAY, Label
from .sections import Remark, Section

Skipped = frozenset[tuple[int, int]]
"""Pairs of a display's position in its section and the number of one of its steps, or WHOLE_DISPLAY."""


class Skips:
    """Those of one document. Each applies only to what comes after it."""

    def __init__(self) -> None:
        self._starts: dict[Skip, tuple[int, int]] = {}
        self._used: set[Skip] = set()

    def add(self, section: Section, remarks: Iterable[Remark]) -> None:
        for remark in remarks:
            if isinstance(remark.content, Skip):
                self._starts.setdefault(remark.content, (section.number, remark.position))

    def by_position(self, section: Section) -> Skipped:
        """What the skips without a target mean: the next display."""
        waiting = [skip for skip in self._starts if not skip.target and skip not in self._used]
        displays = [n for n, piece in enumerate(section.pieces) if isinstance(piece, Display)] if waiting else []
        found = {skip: next((n for n in displays if self._reaches(skip, section, n)), None) for skip in waiting}
        self._used.update(skip for skip, position in found.items() if position is not None)
        return frozenset((position, WHOLE_DISPLAY) for position in found.values() if position is not None)

    def by_name(self, section: Section, labels: Sequence[Label], names: Mapping[int, str]) -> Skipped:
        found = set()
        for skip in (skip for skip in self._starts if skip.target):
            for label in (label for label in labels if self._reaches(skip, section, label.position)):
                for step in _meant(skip.target, label.aliases, names[label.position], label.steps):
                    found.add((label.position, step))
                    self._used.add(skip)
        return frozenset(found)

    def unused(self) -> list[Problem]:
        return [skip.origin for skip in self._starts if skip not in self._used and not skip.shared]

    def _reaches(self, skip: Skip, section: Section, position: int) -> bool:
        return self._starts[skip] <= (section.number, position)


def _meant(target: str, aliases: Collection[str], name: str, steps: int) -> Iterator[int]:
    if target in aliases:
        yield WHOLE_DISPLAY
    elif target.startswith(name):
        yield from (step for step in range(1, steps + 1) if target == f"{name}.{step}")
