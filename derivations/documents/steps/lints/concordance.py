"""Every mark of a document's formulas, filed under the two marks before it and the two after it."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...formulas.chains import Chain
from ...formulas.lexemes import Category, Lexeme, depth_change
from .words import is_letter, shared_start

Marks = tuple[str, ...]

LOSABLE: dict[Marks, str] = {
    ("^", "2"): "its square",
    ("^", "-", "1"): "its inverse",
    **dict.fromkeys((("^", "\\top"), ("^", "T"), ("^", "\\dagger")), "its transpose"),
    **dict.fromkeys((("+", "1"), ("-", "1")), "a shift by one"),
    **dict.fromkeys((("\\hat",), ("\\bar",), ("\\tilde",)), "an accent"),
    **{(digit,): "a number" for digit in "0123456789"},
}
_EDGE = ("", "")
_REACH = 25  # marks on either side; a longer match says no more
_NEAREST = 16  # places on either side, which keeps the work linear in a document that repeats itself


class Line:
    """One side of a chain as a run of marks without braces. It need not have been parsed."""

    def __init__(self, chain: Chain, side: int, order: int) -> None:
        self.chain, self.side, self.order = chain, side, order
        self._shown = list(_shown(chain.clause.sides[side]))
        self.marks = (*_EDGE, *(lexeme.text for lexeme, _, _ in self._shown), *_EDGE)

    def lexeme(self, at: int) -> Lexeme:
        return self._shown[min(at - len(_EDGE), len(self._shown) - 1)][0]

    def is_in_subscript(self, at: int) -> bool:
        return at - len(_EDGE) < len(self._shown) and self._shown[at - len(_EDGE)][2]

    def opening(self, at: int) -> int:
        """The position just before the bracket's content, the group or the line that holds this one."""
        depths = [-1] * len(_EDGE) + [depth for _, depth, _ in self._shown] + [0]
        return next((before for before in range(at - 1, 0, -1) if depths[before] < depths[at]), 1)

    def sites(self) -> Iterator[Site]:
        """Each gap between two marks, each sign, digit and letter, and each run that is easily lost."""
        marks, end = self.marks, len(self.marks) - len(_EDGE)
        for at in range(len(_EDGE), end + 1):
            yield Site(self, at, ())
            is_sign = marks[at] in ("+", "-") and marks[at - 1] not in ("^", "_")  # S^+ and S^- come in pairs
            if is_sign or is_letter(marks[at]):
                yield Site(self, at, marks[at : at + 1])
            for run in _LOSABLE_BY_FIRST.get(marks[at], ()):
                if marks[at : at + len(run)] == run:
                    yield Site(self, at, run)


_LOSABLE_BY_FIRST = {first: [run for run in LOSABLE if run[0] == first] for first, *_ in LOSABLE}


class Site(NamedTuple):
    line: Line
    at: int
    marks: Marks

    @property
    def frame(self) -> Marks:
        end = self.at + len(self.marks)
        return self.line.marks[self.at - 2 : self.at] + self.line.marks[end : end + 2]

    def shared_with(self, other: Site) -> tuple[Marks, Marks]:
        """The marks before both, nearest first, and those after both."""
        (before, after), (theirs_before, theirs_after) = self._around(), other._around()
        return before[: shared_start(before, theirs_before)], after[: shared_start(after, theirs_after)]

    def _around(self) -> tuple[Marks, Marks]:
        marks, end = self.line.marks, self.at + len(self.marks)
        return marks[max(self.at - _REACH, 0) : self.at][::-1], marks[end : end + _REACH]


class Concordance:
    def __init__(self, chains: Iterable[Chain]) -> None:
        self.lines: dict[int, list[Line]] = {}
        """By the `id` of their chain."""
        self._sites: defaultdict[Marks, dict[Marks, list[Site]]] = defaultdict(dict)
        for order, chain in enumerate(chains):
            self.lines[id(chain)] = [Line(chain, side, order) for side in range(len(chain.clause.sides))]
            for site in (site for line in self.lines[id(chain)] for site in line.sites()):
                self._sites[site.frame].setdefault(site.marks, []).append(site)

    def variants(self, site: Site) -> dict[Marks, list[Site]]:
        """The sites with the same frame, by what stands in them. This one is among them."""
        return self._sites[site.frame]


def near(site: Site, others: Sequence[Site]) -> Sequence[Site]:
    middle = bisect(others, site.line.order, key=lambda other: other.line.order)
    return others[max(middle - _NEAREST, 0) : middle + _NEAREST]


def _shown(lexemes: Sequence[Lexeme]) -> Iterator[tuple[Lexeme, int, bool]]:
    """Each mark with its depth in brackets and braces, and whether it is in a subscript."""
    subscripts: list[bool] = []
    depth, previous = 0, ""
    for lexeme in lexemes:
        if lexeme.text == "{":
            subscripts.append(previous == "_")
        elif lexeme.text == "}":
            del subscripts[-1:]
        elif lexeme.text not in ("&", "") and lexeme.category is not Category.GAP:
            change = depth_change(lexeme.text)
            yield lexeme, depth + min(change, 0) + len(subscripts), previous == "_" or any(subscripts)
            depth += change
        previous = lexeme.text
