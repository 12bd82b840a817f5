"""`odd-copy`: a line of a chain repeats a run of marks from elsewhere in the document, but for one."""

from __future__ import annotations

from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.printing import to_tex
from .....symbolic.terms.term import plain
from ..passage import Passage
from .concordance import LOSABLE, Concordance, Line, Marks, Site, near
from .manuscript import Manuscript
from .words import is_letter

_WEIGHT, _WEIGHT_IF_PLAIN = 20, 45  # in a finished paper, most near copies are meant
_SHORTEST_MATCH = 6  # marks
_SMALLEST_SHOWN = 5  # nodes
_SUSPECT, _PLAIN = 3.5, 4.5


class Evidence(NamedTuple):
    """What speaks for a slip, and against. Counts are logarithms."""

    letters: float
    """In the run that the two share."""
    is_whole: float
    """The run starts with the bracket or the line, so that no sign or factor before it was multiplied out."""
    originals: float
    """The places that have the other mark, between the same four."""
    likes: float
    """Those that have this one."""
    kept: float
    """The longest run with this mark in another line of its chain."""
    is_first: float
    """The mark opens its bracket."""
    is_subscript: float
    is_number: float
    is_letter: float
    is_surplus: float
    """The share of the neighbouring lines that have fewer of this mark."""


_WEIGHTS = Evidence(1.0, 1.1, 0.4, -0.2, -0.5, -0.6, -0.7, -2.7, -2.8, 1.0)
"""From a logistic regression of planted slips against untouched papers; see docs/suspects.md."""


class Miscopy(NamedTuple):
    copy: Site
    original: Site
    change: str
    evidence: Evidence

    @property
    def score(self) -> float:
        return sum(weight * value for weight, value in zip(_WEIGHTS, self.evidence, strict=True))


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    # A lone relation is often one of a pair, as the two roots of a quadratic are.
    for chain in (chain for chain in passage.display.parsed if len(chain.sides) > 2):
        concordance, blamed = manuscript.concordance, set[tuple[int, int]]()
        lines = concordance.lines[id(chain)][1:]  # the first is what the chain is about
        lines = [line for line in lines if "=" in chain.signs[line.side - 1 : line.side + 1]]
        found = (each for line in reversed(lines) for each in miscopies(line, concordance) if each.score > _SUSPECT)
        for miscopy in sorted(found, key=lambda each: -each.score):
            copy, original = miscopy.copy, miscopy.original
            if blamed.isdisjoint((site.line.order, site.line.side) for site in (copy, original)):
                blamed.add((copy.line.order, copy.line.side))
                yield _suspect(passage, miscopy)


def miscopies(line: Line, concordance: Concordance) -> Iterator[Miscopy]:
    for copy in line.sites():
        variants = concordance.variants(copy)
        for marks, sites in variants.items() if len(variants) > 1 else ():
            if change := _change(marks, copy.marks):
                others = (site for site in near(copy, sites) if _may_be_model(site.line, line))
                original = max(others, key=lambda site: _match(copy, site), default=None)
                if original and (evidence := _evidence(copy, original, concordance)):
                    yield Miscopy(copy, original, change, evidence)


def _may_be_model(model: Line, line: Line) -> bool:
    """Across an inequality, the changed mark may be the whole point."""
    first, last = sorted((model.side, line.side))
    return model.chain is not line.chain or set(line.chain.signs[first:last]) == {"="}


def _change(original: Marks, copy: Marks) -> str:
    if not copy:
        return f"lacks {LOSABLE[original]}" if original in LOSABLE else ""
    if original == copy or not len(original) == len(copy) == 1:
        return ""
    if {*original, *copy} == {"+", "-"}:
        return "has another sign"
    is_alike = all(mark.isdigit() for mark in (*original, *copy)) or all(map(is_letter, (*original, *copy)))
    return f"has ${copy[0]}$ for ${original[0]}$" if is_alike else ""


def _match(one: Site, other: Site) -> int:
    return sum(map(len, one.shared_with(other)))


def _evidence(copy: Site, original: Site, concordance: Concordance) -> Evidence | None:
    """None if the document has as long a run that agrees with the copy."""
    before, after = copy.shared_with(original)
    line, variants, length = copy.line, concordance.variants(copy), len(before) + len(after)
    if length < _SHORTEST_MATCH or _is_negated(copy, original, len(before)):
        return None
    likes = {site: _match(copy, site) for site in near(copy, variants[copy.marks]) if site != copy}
    if max(likes.values(), default=0) >= length:
        return None
    mark, opening = "".join(copy.marks), line.opening(copy.at)
    neighbours = concordance.lines[id(line.chain)][line.side - 1 : line.side + 2 : 2]
    surplus = [bool(mark) and other.marks.count(mark) < line.marks.count(mark) for other in neighbours]
    return Evidence(
        letters=log1p(sum(map(is_letter, (*before, *after)))),
        is_whole=copy.at - len(before) <= opening,
        originals=log1p(len(variants[original.marks])),
        likes=log1p(len(variants[copy.marks]) - 1),
        kept=log1p(max((match for site, match in likes.items() if site.line.chain is line.chain), default=0)),
        is_first=opening == copy.at - 1,
        is_subscript=line.is_in_subscript(copy.at),
        is_number=mark.isdigit(),
        is_letter=bool(mark) and is_letter(mark),
        is_surplus=sum(surplus) / len(surplus),
    )


def _is_negated(copy: Site, original: Site, before: int) -> bool:
    """A minus stands before just one of the two runs, and accounts for a changed sign inside it."""
    leading = [site.line.marks[max(site.at - before - 1, 0)] for site in (copy, original)]
    return copy.marks in (("+",), ("-",)) and leading.count("-") == 1


def _suspect(passage: Passage, miscopy: Miscopy) -> Suspect:
    copy, original = miscopy.copy, miscopy.original
    line, model = copy.line, original.line
    theirs = model.lexeme(original.at)
    there = model.chain.formula.source.place(theirs.start, theirs.end)
    ours = line.lexeme(copy.at - (not copy.marks and original.marks[0] in "^+-"))  # the mark that the lost one follows
    place = passage.place(ours.start, ours.end)
    where = f"line {there.line}" + f" of {there.file}" * (there.file != place.file)
    shown = _part_around(original)
    message = f"{where} has {f'${shown}$' if shown else 'the same run of marks'}, and this copy of it {miscopy.change}"
    weight = _WEIGHT_IF_PLAIN if miscopy.score > _PLAIN else _WEIGHT
    return Suspect("odd-copy", passage.beside(line.chain, line.side), place, message, weight)


def _part_around(site: Site) -> str:
    """The TeX of the smallest part of the line that shows the mark in its place, if the line was parsed."""
    term, lexeme = site.line.chain.sides[site.line.side].term, site.line.lexeme(site.at)
    around = [part for part in (term.walk() if term else ()) if part.span and lexeme.start in range(*part.span)]
    large = (part for part in reversed(around) if len(list(plain(part).walk())) >= _SMALLEST_SHOWN)
    return to_tex(plain(next(large, around[0]))) if around else ""
