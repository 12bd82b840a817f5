"""In a list of variables, a slice and the cells next to it are one longer slice."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from ....prover.polynomial import Poly
from ....prover.writing import write
from ....terms.term import Op, Term
from ..slices import is_slice, slice_name, table_name

_MOST_LISTED = 6


class Run(NamedTuple):
    table: str
    first: Poly
    last: Poly

    @classmethod
    def of(cls, name: str, indices: Sequence[Poly]) -> Run | None:
        is_run = len(indices) == 1 + is_slice(name) == name.count("#")
        return cls(table_name(name), indices[0], indices[-1]) if is_run else None


def joined(runs: Sequence[Run]) -> list[Term]:
    """The same variables as the fewest slices. A short one is listed cell by cell, and an empty one is dropped."""
    runs = [run for run in dict.fromkeys(runs) if (run.last - run.first).integer != -1]
    for one, other in permutations(runs, 2):
        if one.table == other.table and (longer := _union(one, other)) is not None:
            return joined([longer, *(run for run in runs if run not in (one, other))])
    return [term for run in runs for term in _written(run)]


def _union(one: Run, other: Run) -> Run | None:
    if (other.first - one.last).integer == 1:
        return Run(one.table, one.first, other.last)
    return one if other.first == other.last and other.first in (one.first, one.last) else None


def _written(run: Run) -> list[Term]:
    if (gap := (run.last - run.first).integer) is not None and 0 <= gap < _MOST_LISTED:
        return [Term(Op.INDEXED, (write(run.first + step),), run.table) for step in range(gap + 1)]
    return [Term(Op.INDEXED, (write(run.first), write(run.last)), slice_name(run.table))]
