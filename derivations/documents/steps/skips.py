"""Matches `skip` directives to the displays and steps that they name."""

from __future__ import annotations

from collections.abc import Iterable

from ....symbolic.model.derivation import Problem
from ..prose.directives import Skip


class Skips:
    """Those of one document. Each applies only to what comes after it; positions count its blocks."""

    def __init__(self) -> None:
        self._by_target: dict[str, list[tuple[Skip, int]]] = {}
        self._next_displays: set[int] = set()
        self._unused: dict[Skip, None] = {}

    def add(self, skip: Skip, position: int) -> None:
        self._by_target.setdefault(skip.target, []).append((skip, position))
        self._unused[skip] = None

    def meet_display(self, position: int) -> None:
        """A skip without a target means the next display."""
        if self.names([""], position):
            self._next_displays.add(position)
            del self._by_target[""]

    def whole_display(self, aliases: Iterable[str], position: int) -> bool:
        return self.names(aliases, position) or position in self._next_displays

    def names(self, targets: Iterable[str], position: int) -> bool:
        earlier = [skip for target in targets for skip, start in self._by_target.get(target, ()) if start <= position]
        for skip in earlier:
            self._unused.pop(skip, None)
        return bool(earlier)

    def unused(self) -> list[Problem]:
        return [skip.origin for skip in self._unused]
