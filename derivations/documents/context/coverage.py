"""Whether a step keeps within the range of indices for which a statement is given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....symbolic.terms.term import BINDERS, INFINITY, INTEGERS, ORDERINGS, REALS, Op, Term, plain
from ..formulas.chains import GENERAL_INDEX
from ..formulas.notation import Notation

_Place = tuple[str, int]
"""A table or function, and a position among its indices."""
_Binders = Mapping[Term, Term]
"""By bound variable, its set."""


class Index(NamedTuple):
    """n + 2 as n and 2, and a number as nothing and itself."""

    base: Term | None
    shift: Fraction

    def moved(self, by: Fraction | int) -> Index:
        return Index(self.base, self.shift + by)


class _Extent(NamedTuple):
    first: list[Index]
    last: list[Index]
    sets: list[Term]


def split(index: Term) -> Index:
    if index.op is Op.NUMBER:
        return Index(None, index.data)
    if index.op is Op.NEG and index.args[0].op is Op.NUMBER:
        return Index(None, -index.args[0].data)
    if index.op is not Op.ADD:
        return Index(index, Fraction(0))
    parts = [split(part) for part in index.args]
    bases = tuple(part.base for part in parts if part.base is not None)
    base = Term(Op.ADD, bases) if len(bases) > 1 else next(iter(bases), None)
    return Index(base, sum((part.shift for part in parts), Fraction(0)))


def subject_of(stated: Term, indices: set[str]) -> str | None:
    """The one index that a range bounds. Neither i ≠ j, i < j nor ηₜ < 1 has one."""
    stated = plain(stated)
    sides = stated.args if stated.op in ORDERINGS else stated.args[:1] if stated.op is Op.MEMBER else ()
    named = [side.data for side in sides if side.op is Op.SYMBOL and side.data in indices]
    is_alone = len(named) == 1 and sum(named[0] in side.names for side in stated.args) == 1
    return named[0] if is_alone and (stated.op is Op.MEMBER or len(stated.names & indices) == 1) else None


def general_form(statement: Term) -> Term:
    """That the Xᵢ are independent is said of Xᵢ."""
    is_of_a_family = statement.op is Op.INDEPENDENT_FAMILY
    return Term(Op.INDEXED, (GENERAL_INDEX,), statement.data) if is_of_a_family else plain(statement)


def exceeded(statement: Term, ranges: Sequence[Term], written: Term, notation: Notation) -> set[str]:
    """The indices that `written` may take beyond their ranges, as Σ₁ⁿ vⱼ does with j = 1, …, n − 1.

    An index letter is taken to stay within a range that has a number for its start.
    """
    uses = _uses(statement, ranges, written)
    return {name for name, extent, index, binders in uses if not _is_inside(index, binders, extent, name, notation)}


def is_left(statement: Term, ranges: Sequence[Term], written: Term, conditions: Mapping[str, Sequence[Term]]) -> bool:
    """Whether a later condition lets a letter of the step leave a range, as j > m does with j = 1, …, m."""
    for _, extent, (base, shift), binders in _uses(statement, ranges, written) if conditions else ():
        if base is not None and base.op is Op.SYMBOL and base not in binders:
            now = _extent(base.data, conditions.get(base.data, ()), {base.data})
            ends = [end.moved(shift) for end in (*now.first, *now.last)]
            is_later = any(a.base == b.base and a.shift > b.shift for a in ends for b in extent.last)
            is_earlier = any(a.base == b.base and a.shift < b.shift for a in ends for b in extent.first)
            is_endless = bool(now.first) and not now.last and any(end.base is None for end in extent.last)
            if is_later or is_earlier or is_endless or (now.sets and extent.sets and now.sets != extent.sets):
                return True
    return False


def _uses(statement: Term, ranges: Sequence[Term], written: Term) -> Iterator[tuple[str, _Extent, Index, _Binders]]:
    """Each place in the step that a ranged letter of the statement stands for, with the cells that its range covers."""
    shifts: dict[str, dict[_Place, list[Fraction]]] = {}
    for place, (base, shift), _ in _cells(general_form(statement), {}) if ranges else ():
        if base is not None and base.op is Op.SYMBOL:
            shifts.setdefault(base.data, {}).setdefault(place, []).append(shift)
    for name, places in shifts.items():
        first, last, sets = _extent(name, ranges, set(shifts))
        for place, index, binders in _cells(written, {}) if first or last or sets else ():
            if own := places.get(place):
                covered = _Extent([end.moved(min(own)) for end in first], [end.moved(max(own)) for end in last], sets)
                yield name, covered, index, binders


def is_wanted_elsewhere(statement: Term, written: Term) -> bool:
    """Whether the step has one of its tables or functions at another place, or under a sum."""
    own = {(place, index) for place, index, _ in _cells(general_form(statement), {})}
    places = {place for place, _ in own}
    cells = (cell for cell in _cells(written, {}) if cell[0] in places)
    return not own or any((place, index) not in own or index.base in binders for place, index, binders in cells)


def reaches_a_number(written: Term, tables: frozenset[str]) -> bool:
    """Whether it has a cell at a number, or a sum over cells that starts at one."""
    cells = ((index.base, binders) for place, index, binders in _cells(written, {}) if place[0] in tables)
    domains = (binders.get(base) if base else Term(Op.RANGE, (REALS,)) for base, binders in cells)
    return any(each and each.op is Op.RANGE and not each.args[0].names for each in domains)


def _cells(term: Term, binders: _Binders) -> Iterator[tuple[_Place, Index, _Binders]]:
    """Each index or argument, with the sets of the variables that are bound around it."""
    if term.op in (Op.INDEXED, Op.APPLY):
        yield from (((term.data, position), split(index), binders) for position, index in enumerate(term.args))
    is_ranging = term.op in BINDERS and term.op not in (Op.DERIVATIVE, Op.ANTIDERIVATIVE, Op.LIMIT)
    for position, part in enumerate(term.args):
        if Op.INDEXED in part.ops or Op.APPLY in part.ops:
            yield from _cells(
                part, {**binders, term.args[0]: term.args[2]} if is_ranging and position == 1 else binders
            )


def _extent(name: str, ranges: Sequence[Term], indices: set[str]) -> _Extent:
    extent = _Extent([], [], [])
    for stated in (plain(each) for each in ranges if subject_of(each, indices) == name):
        left, right = stated.args
        if stated.op in ORDERINGS:
            small, large = (left, right) if stated.op in (Op.LT, Op.LE) else (right, left)
            gap = int(stated.op in (Op.LT, Op.GT))
            if name in small.names:
                extent.last.append(split(large).moved(-gap))
            else:
                extent.first.append(split(small).moved(gap))
        elif ends := _ends(right):
            extent.first.append(ends[0])
            extent.last.append(ends[1])
        elif right not in (REALS, INTEGERS):
            extent.sets.append(right)
    return extent._replace(last=[end for end in extent.last if end.base != INFINITY])


def _ends(domain: Term) -> tuple[Index, Index] | None:
    """Of a set without holes."""
    if domain.op is Op.RANGE or (domain.op is Op.INTERVAL and domain.data == "[]"):
        return split(domain.args[0]), split(domain.args[1])
    members = [split(member) for member in domain.args] if domain.op is Op.FINITE else []
    is_a_run = bool(members) and all(member == members[0].moved(n) for n, member in enumerate(members))
    return (members[0], members[-1]) if is_a_run else None


def _is_inside(index: Index, binders: _Binders, extent: _Extent, own: str, notation: Notation) -> bool:
    domain = binders.get(index.base) if index.base else None
    while domain is not None and domain.op in (Op.SUCH, Op.WITHOUT):
        domain = domain.args[2 if domain.op is Op.SUCH else 0]
    if domain is None:
        runs = index.base is not None and any(name == own or notation.is_index(name) for name in index.base.names)
        if runs and all(index.base != end.base for end in (*extent.first, *extent.last)):
            return index.base is not None and (own in index.base.names or all(not end.base for end in extent.first))
        is_listed = all(index in map(split, each.args) for each in extent.sets)
        return is_listed and _lies_between(index, index, extent)
    if domain.op is Op.WHOLE:
        starts = [end.shift for end in extent.first if end.base is None and end.shift <= 1]
        is_cut_short = any(end.base and end.shift < min(starts, default=1) - 1 for end in extent.last)
        return len(starts) == len(extent.first) and not is_cut_short
    if not (ends := _ends(domain)):
        return all(domain == each for each in extent.sets)
    first, last = (end.moved(index.shift) for end in ends)
    if last.base is not None and any(name == own or notation.is_index(name) for name in last.base.names):
        extent = extent._replace(last=[end for end in extent.last if end.base == last.base])  # a partial sum
    return not extent.sets and _lies_between(first, last, extent)


def _lies_between(first: Index, last: Index, extent: _Extent) -> bool:
    """A letter counts as larger than any number."""
    from_start = (first.shift >= end.shift if first.base == end.base else not end.base for end in extent.first)
    to_end = (last.shift <= end.shift if last.base == end.base else not last.base for end in extent.last)
    return all(from_start) and all(to_end)
