"""`odd-copy`: a part that is copied from a neighbouring line, but for one mark that the step does not offset."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.printing import to_tex
from .....symbolic.terms.term import NAMED, ONE, Op, Term, number, plain
from .....symbolic.theories.asymptotics.signature import is_remainder
from ...formulas.letters import base_letter
from ..passage import Passage
from .manuscript import Manuscript

_WEIGHT, _WEIGHT_BETWEEN_TWO = 58, 68
_LONGEST_LINE, _SMALL, _LARGE = 400, 4, 8  # nodes
_SIGN, _ACCENT, _FACTOR = "has another sign", "lacks an accent", "lacks a factor"
_SHIFT = "is not shifted by one"
_POWERS = {number(2): "lacks its square", -ONE: "lacks its inverse"}
_ESTIMATE = re.compile(r"\\(?:hat|bar|tilde)\{(\\?\w+(?:\{\\?\w+\})?)\}")
_CHANGE_OF_VARIABLE = frozenset({Op.INTEGRAL, Op.ANTIDERIVATIVE})

Descent = tuple[Term, ...]
"""Terms, each a part of the one before."""


class Miscopy(NamedTuple):
    original: Descent
    """From the copied part down to the mark."""
    copy: Descent
    change: str
    may_be_meant: bool = False


class Line:
    def __init__(self, term: Term) -> None:
        self.term = _with_signs(plain(term))
        self.parts = Counter(self.term.walk())
        self.letters = _letters(self.term)


def check(passage: Passage, _: Manuscript) -> Iterator[Suspect]:
    # A lone relation may well be an equation to solve, or a symmetry.
    for chain in (chain for chain in passage.display.parsed if len(chain.sides) > 2):
        for at, model, miscopy, is_between in miscopies([side.term for side in chain.sides], chain.signs):
            where = "the line before has" if model < at else "the next line has"
            where = "the lines before and after have" if is_between else where
            message = f"{where} ${to_tex(plain(miscopy.original[0]))}$, and this copy of it {miscopy.change}"
            sign = chain.clause.signs[min(at, model)]
            span = next((part.span for part in reversed(miscopy.copy) if part.span), (sign.start, sign.end))
            steps = passage.beside(chain, max(at, model))[:1]
            yield Suspect(
                "odd-copy", steps, passage.place(*span), message, _WEIGHT_BETWEEN_TWO if is_between else _WEIGHT
            )


def miscopies(sides: Sequence[Term | None], signs: Sequence[str]) -> Iterator[tuple[int, int, Miscopy, bool]]:
    """At most one for a line: its position, that of its model, and whether its other neighbour agrees with that."""
    lines = {at: Line(side) for at, side in enumerate(sides) if side and _size(side) <= _LONGEST_LINE}
    done = {0}  # the first line is what the chain is about
    for link in (at for at, sign in enumerate(signs) if sign == "=" and {at, at + 1} <= lines.keys()):
        for at, model in ((link + 1, link), (link, link + 1)):
            others = [line for position, line in lines.items() if position != at]
            for miscopy, around in () if at in done else _near_copies(lines[model], lines[at]):
                is_between = _is_in(miscopy, lines.get(2 * at - model), lines[at])
                if not is_between and (miscopy.may_be_meant or miscopy.change == _SHIFT):
                    continue
                is_new = all(miscopy.copy[0] not in line.parts for line in others)
                if is_new and (is_between or _is_telling(miscopy, around)):
                    yield at, model, miscopy, is_between
                    done |= {at, model} if miscopy.change == _SIGN else {at}
                    break


def _near_copies(model: Line, line: Line) -> Iterator[tuple[Miscopy, tuple[Descent, Descent]]]:
    """Each largest one, with what stands around its original and around itself."""
    lost, gained = model.parts - line.parts, line.parts - model.parts
    originals: defaultdict[frozenset[str], list[Descent]] = defaultdict(list)
    for descent in _descents((model.term,), lost):
        originals[frozenset(map(base_letter, descent[-1].names))].append(descent)
    taken: set[Term] = set()
    for *around, part in _descents((line.term,), gained):
        for *before, original in originals[frozenset(map(base_letter, part.names))] if taken.isdisjoint(around) else ():
            if miscopy := _compared((original,), (part,)):
                taken.add(part)
                is_meant = _may_be_meant(before, miscopy.original) or _may_be_meant(around, miscopy.copy)
                if miscopy.change == _SHIFT or _is_left_alone(miscopy, model, line):
                    yield miscopy._replace(may_be_meant=is_meant), (tuple(before), tuple(around))
                break


def _descents(descent: Descent, wanted: Counter[Term]) -> Iterator[Descent]:
    if descent[-1] in wanted and descent[-1].names:
        yield descent
    for part in descent[-1].args:
        yield from _descents((*descent, part), wanted)


def _compared(originals: Descent, copies: Descent) -> Miscopy | None:
    original, copy = originals[-1], copies[-1]
    if change := _change(original, copy):
        return Miscopy(originals, copies, change)
    if (original.op, original.data, len(original.args)) != (copy.op, copy.data, len(copy.args)):
        return None
    unlike = [pair for pair in zip(original.args, copy.args, strict=True) if pair[0] != pair[1]]
    return _compared((*originals, unlike[0][0]), (*copies, unlike[0][1])) if len(unlike) == 1 else None


def _change(original: Term, copy: Term) -> str:
    first, *rest = original.args or [original]
    if {original.op, copy.op} == {Op.MARK, Op.NEG} and original.args == copy.args:
        return _SIGN
    if original.op in (Op.POW, Op.TRANSPOSE) and first == copy:
        return _POWERS.get(rest[0], "") if rest else "lacks its transpose"
    if original.op is Op.MUL and first.op is Op.NUMBER and tuple(rest) == (copy.args if copy.op is Op.MUL else (copy,)):
        return _FACTOR
    if original.op is Op.ADD and first == Term(Op.MARK, (copy,)) and [part.args for part in rest] == [(ONE,)]:
        return _SHIFT
    is_twin = original.op in NAMED and (original.op, original.args) == (copy.op, copy.args)
    return _ACCENT if is_twin and original.data != copy.data == _ESTIMATE.sub(r"\1", original.data) else ""


def _may_be_meant(around: Sequence[Term], within: Descent) -> bool:
    """An index or an exponent is often shifted, a variable of integration changed, and an order of size loosened."""
    descent = (*around, *within)
    counts = any(
        outer.op in (Op.INDEXED, Op.RANGE) or (outer.op is Op.POW and inner is outer.args[1])
        for outer, inner in pairwise(descent)
    )
    return counts or any(map(is_remainder, descent)) or any(term.op in _CHANGE_OF_VARIABLE for term in around)


def _is_left_alone(miscopy: Miscopy, model: Line, line: Line) -> bool:
    """Whether the rest of the step keeps the count of one of its symbols. Collecting like terms would not."""
    before, after = model.letters - _letters(miscopy.original[0]), line.letters - _letters(miscopy.copy[0])
    marked = next(part.names for part in reversed(miscopy.original) if part.names) | miscopy.copy[-1].names
    return any(before[name] == after[name] for name in marked)


def _is_in(miscopy: Miscopy, beyond: Line | None, line: Line) -> bool:
    """Whether the other neighbour has the original too, with a little of what stands around the mark."""
    parts = (part for part in miscopy.original if _size(part) >= _SMALL)
    return beyond is not None and any(beyond.parts[part] > line.parts[part] for part in parts)


def _is_telling(miscopy: Miscopy, around: tuple[Descent, Descent]) -> bool:
    """With one neighbour only, it takes a whole term of the line, or a whole bracket. A factor may have moved."""
    size, outer = _size(miscopy.copy[0]), {term.op for descent in around for term in descent}
    may_be_reindexed = not miscopy.copy[-1].names and not outer.isdisjoint((Op.SUM, Op.PRODUCT))
    if miscopy.change == _FACTOR or may_be_reindexed or not all(around):
        return False
    if outer == {Op.ADD}:
        return miscopy.change != _ACCENT or size >= _SMALL
    if miscopy.change == _ACCENT:
        return size >= _LARGE
    return any(term.op is Op.ADD for term in miscopy.copy[:-1])


def _with_signs(term: Term) -> Term:
    """Each term of a sum gets a mark for its plus sign, to tell it from the same term after a minus."""
    term = term.map(_with_signs)
    if term.op is not Op.ADD:
        return term
    return term.map(lambda part: part if part.op is Op.NEG else Term(Op.MARK, (part,), span=part.span))


def _letters(term: Term) -> Counter[str]:
    return Counter(part.data for part in term.walk() if part.op in NAMED)


def _size(term: Term) -> int:
    return sum(part.op is not Op.MARK for part in term.walk())
