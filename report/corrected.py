"""The corrected derivation: each repaired chain with its lines mended, and the corrected results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..symbolic.audit import CheckedStep
from ..symbolic.derivation import Line, Role
from ..symbolic.printing import to_tex
from ..symbolic.verdict import Status
from . import details
from .outline import Outline
from .phrases import Phrase, joined, prose, references, say, sentence


@dataclass(frozen=True)
class Passage:
    title: Phrase
    rows: tuple[str, ...]
    """TeX: the first line, and then each later one with its sign."""
    remark: Phrase
    notes: tuple[Phrase, ...] = ()


def line_tex(line: Line) -> str:
    return line.tex or to_tex(line.term)


def passages(outline: Outline) -> list[Passage]:
    repairs = [finding.repair for finding in outline.audit.findings if finding.repair]
    mended = {entry.step.id: entry for repair in repairs for entry in repair.mended}
    found = [
        _passage(say(prose(chain[0].step.group) or f"Step {chain[0].step.id}", ", repaired"), chain, mended)
        for chain in _chains(outline)
        if any(entry.step.id in mended for entry in chain)
    ]
    for entry in outline.with_role(Role.CORRECTION):
        if entry.verdict.status in (Status.PROVED, Status.CONDITIONAL):
            passage = _passage(prose(entry.step.title or entry.step.id), [entry], {})
            found.append(replace(passage, notes=tuple(map(sentence, entry.step.notes))))
    return found


def _chains(outline: Outline) -> Iterator[list[CheckedStep]]:
    chain: list[CheckedStep] = []
    for entry in outline.with_role(Role.STEP):
        if entry.step.before and entry.step.after:
            last = chain[-1].step.after if chain else None
            if last and last.id != entry.step.before.id:
                yield chain
                chain = []
            chain.append(entry)
    yield chain


def _passage(title: Phrase, chain: list[CheckedStep], mended: dict[str, CheckedStep]) -> Passage:
    entries = [mended.get(entry.step.id, entry) for entry in chain]
    texts: dict[str, str] = {}
    for old, new in zip(chain, entries, strict=True):
        for was, now in ((old.step.before, new.step.before), (old.step.after, new.step.after)):
            if was and now and was.term != now.term:
                texts[was.id] = now.tex if now.tex and now.tex != was.tex else to_tex(now.term)
            elif was:
                texts.setdefault(was.id, line_tex(was))
    first, *later = texts.values()
    rows = (details.continuation(entry.step.relation, tex) for entry, tex in zip(entries, later, strict=False))
    return Passage(title, (first, *rows), _remark(entries))


def _remark(entries: list[CheckedStep]) -> Phrase:
    needs = dict.fromkeys(fact for entry in entries for fact in entry.verdict.needs)
    assuming = say(", assuming ", joined(map(details.name_of, needs))) if needs else ()
    unsettled = [entry.step.id for entry in entries if entry.verdict.status in (Status.REFUTED, Status.UNDECIDED)]
    if unsettled:
        return say("The mended steps are proved", assuming, ". Still not proved: ", references(unsettled), ".")
    own = {entry.step.id for entry in entries}
    used = sorted({fact.step for entry in entries for fact in entry.verdict.premises} - own - {""})
    return say("Proved", say(" using ", references(used)) if used else "", assuming, ".")
