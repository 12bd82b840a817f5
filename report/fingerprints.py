"""A name for each notice that outlasts edits elsewhere. Baseline files hold these, so the recipe must not change."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

from ..symbolic.model.audit import Finding
from ..symbolic.model.derivation import Place, Step
from ..symbolic.model.display import Display
from ..symbolic.model.suspect import Suspect
from ..symbolic.terms import term
from .notices import Notice, notices
from .outline import Outline
from .phrases import plain

VERSION = 1


class Keyed(NamedTuple):
    key: str
    notice: Notice


def keyed(outline: Outline) -> list[Keyed]:
    found = list(notices(outline))
    displays = {display.place: display for display in outline.audit.derivation.displays}
    subjects = ([notice.rule, _subject(notice, outline, displays)] for notice in found)
    digests = (blake2b(json.dumps(subject).encode(), digest_size=8).hexdigest() for subject in subjects)
    return list(map(Keyed, numbered(digests), found))


def numbered(digests: Iterable[str]) -> Iterator[str]:
    """Equal notices are counted, so that a copy of a known slip is new."""
    seen = Counter[str]()
    for digest in digests:
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def fresh(outline: Outline) -> list[Notice]:
    """Those that no baseline lists."""
    known = outline.audit.known
    return [notice for key, notice in keyed(outline) if key not in known] if known else list(notices(outline))


def news(outline: Outline) -> tuple[Sequence[Finding], Sequence[Suspect]]:
    """The findings and suspects that no baseline lists."""
    if not outline.audit.known:
        return outline.audit.findings, outline.audit.suspects
    found = fresh(outline)
    return [each.finding for each in found if each.finding], [each.suspect for each in found if each.suspect]


def known_to_be_false(outline: Outline) -> set[str]:
    """The ids of the steps whose refutation a baseline lists."""
    ids: set[str] = set()
    for key, notice in keyed(outline) if outline.audit.known else ():
        if key in outline.audit.known and notice.rule == "refuted" and notice.entry:
            ids.update(notice.finding.steps if notice.finding else [notice.entry.step.id])
    return ids


def steps_of(notice: Notice, outline: Outline) -> list[Step]:
    if finding := notice.finding:
        return [outline.by_id[id].step for id in finding.steps if id not in finding.reaches]
    if notice.suspect:
        return [outline.by_id[id].step for id in notice.suspect.steps]
    return [notice.entry.step] if notice.entry else []


def _subject(notice: Notice, outline: Outline, displays: Mapping[Place, Display]) -> object:
    if steps := steps_of(notice, outline):
        return [[step.sign, *_nodes(step.claim)] if step.claim else _source_line(step.place) for step in steps]
    if notice.rule == "no-step" and notice.place and notice.place in displays:
        sides = (cell.content for chain in displays[notice.place].chains for cell in chain)
        return [side if isinstance(side, str) else _nodes(side) for side in sides]
    return plain(notice.message) if notice.rule in ("problem", "unreadable") else _source_line(notice.place)


def _nodes(formula: term.Term) -> list[object]:
    return [(node.op.value, str(node.data), len(node.args)) for node in term.plain(formula).walk()]


def _source_line(place: Place | None) -> str:
    return "".join(place.excerpt.split()) if place else ""
