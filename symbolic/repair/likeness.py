"""Orders edits by how they bear on what a line shares with those around it, so that the likely ones are tried first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush

from ..model.derivation import Edit
from ..terms.term import Op, Path, Term, plain
from .sites import size

_SPOILS_A_COPY, _MAKES_A_COPY = 6, -4
_COSTLY, _SLOW = 10, (Op.INTEGRAL, Op.LIMIT)  # an edit outside them is tried for next to nothing
_SMALLEST_COPY = 3  # nodes
_LEVELS = 3

PricedEdit = tuple[int, int, Edit]
"""A price, a side, and an edit of that side."""


class Likeness:
    def __init__(self, line: Term, other: Term, beyond: Iterable[Term]) -> None:
        """`other` is the other side of the step, and `beyond` the line on the far side of this one."""
        self._line = line
        own, theirs = Counter(plain(line).walk()), Counter(plain(other).walk())
        self._copied = {part for part in own if theirs[part] >= own[part] and size(part) >= _SMALLEST_COPY}
        self._lacking = set(theirs - own).union(*(Counter(plain(term).walk()) - own for term in beyond))

    def delay(self, edit: Edit) -> int:
        """To add to the price of an edit. A slip is seldom in a part that was copied, and often spoils a copy."""
        if not edit.changes:
            return 0
        path, new = edit.changes[0]
        around = self._around(path)
        return self._by_copies(around, path, new) + _COSTLY * any(part.op in _SLOW for part in around[:-1])

    def _by_copies(self, around: list[Term], path: Path, new: Term) -> int:
        if copy := next((part for part in map(plain, around[:-1]) if part in self._copied), None):
            return min(size(copy) - _SMALLEST_COPY, _SPOILS_A_COPY)
        mended = [new]
        for outer, position in zip(around[-2 : -2 - _LEVELS : -1], reversed(path), strict=False):
            mended.append(outer.replaced((position,), mended[-1]))
        copies = (part in self._lacking and size(part) >= _SMALLEST_COPY for part in map(plain, mended))
        return _MAKES_A_COPY * any(copies)

    def _around(self, path: Path) -> list[Term]:
        """From the whole line down to the site."""
        around = [self._line]
        for position in path:
            around.append(around[-1].args[position])
        return around


def likeliest_first(by_price: Iterable[PricedEdit], likeness: Callable[[int], Likeness]) -> Iterator[PricedEdit]:
    """Looks ahead no further than a delay can reach, since most searches end long before the last edit."""
    waiting: list[tuple[int, int, PricedEdit]] = []
    for position, (price, side, edit) in enumerate(by_price):
        while waiting and waiting[0][0] <= price + _MAKES_A_COPY:
            yield heappop(waiting)[2]
        heappush(waiting, (price + likeness(side).delay(edit), position, (price, side, edit)))
    yield from (each for _, _, each in sorted(waiting))
