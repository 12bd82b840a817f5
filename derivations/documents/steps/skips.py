"""Matches `skip` directives to the displays and steps that they name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ....symbolic.model.derivation import Problem
from ..prose.directives import Skip
from ..sections import Remark, Section
from ..sources.blocks import Display
from .passage import WHOLE_DISPLAY, Label

Skipped = frozenset[tuple[int, int]]
"""Pairs of a display's position in its section and the number of one of its steps, or WHOLE_DISPLAY."""
Start = tuple[int, int]
"""A section and a position in it."""


class Skips:
    """Those of one document. Each applies only to what comes after it."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Skip, Start]] = []
        self._by_target: dict[str, list[tuple[Skip, Start]]] = {}
        self._unused: dict[Skip, None] = {}

    def add(self, section: Section, remarks: Iterable[Remark]) -> None:
        for remark in remarks:
            if isinstance(skip := remark.content, Skip):
                kept = self._by_target.setdefault(skip.target, []) if skip.target else self._waiting
                kept.append((skip, (section.number, remark.position)))
                self._unused[skip] = None

    def by_position(self, section: Section) -> Skipped:
        """What the skips without a target mean: the next display."""
        found = set()
        for position, piece in enumerate(section.pieces) if self._waiting else ():
            if isinstance(piece, Display) and self._use(self._waiting, section, position):
                found.add((position, WHOLE_DISPLAY))
                self._waiting = [(skip, start) for skip, start in self._waiting if start > (section.number, position)]
        return frozenset(found)

    def by_name(self, section: Section, labels: Sequence[Label], names: Mapping[int, str]) -> Skipped:
        return frozenset(
            (label.position, step)
            for label in (labels if self._by_target else ())
            for target, step in _targets(label, names[label.position])
            if self._use(self._by_target.get(target, ()), section, label.position)
        )

    def unused(self) -> list[Problem]:
        return [skip.origin for skip in self._unused if not skip.shared]

    def _use(self, skips: Iterable[tuple[Skip, Start]], section: Section, position: int) -> bool:
        earlier = [skip for skip, start in skips if start <= (section.number, position)]
        for skip in earlier:
            self._unused.pop(skip, None)
        return bool(earlier)


def _targets(label: Label, name: str) -> Iterator[tuple[str, int]]:
    yield from ((alias, WHOLE_DISPLAY) for alias in label.aliases)
    yield from ((f"{name}.{step}", step) for step in range(1, label.steps + 1))
