"""The corrected derivation: each repaired chain with its lines mended, and the corrected results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..symbolic.model.audit import CheckedStep, Repair
from ..symbolic.model.derivation import Line, Role
from ..symbolic.model.verdict import Status
from ..symbolic.terms.printing import to_tex
from ..symbolic.terms.term import Op
from . import details, printed
from .outline import Outline
from .phrases import Phrase, joined, math, prose, references, say, sentence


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
    texts = {line_id: tex for repair in repairs for line_id, tex in _mended_lines(repair, outline)}
    found = []
    for chain in _chains(outline):
        if any(entry.step.id in mended for entry in chain):
            title = say(prose(chain[-1].step.group) or f"Step {chain[0].step.id}", ", repaired")
            found.append(_passage(title, [mended.get(entry.step.id, entry) for entry in chain], texts))
    for entry in outline.with_role(Role.CORRECTION):
        if entry.verdict.status in (Status.PROVED, Status.CONDITIONAL):
            passage = _passage(prose(entry.step.title or entry.step.id), [entry], {})
            found.append(replace(passage, notes=tuple(_notes(entry, outline))))
    return found


def _notes(entry: CheckedStep, outline: Outline) -> Iterator[Phrase]:
    """What must be pasted along with a corrected result. Its notes, if it has any, define its letters."""
    yield from map(sentence, entry.step.notes)
    conditions = [
        fact.statement
        for fact in entry.verdict.premises
        if details.is_its_own_name(fact)
        and fact not in outline.common_definitions
        and not (entry.step.notes and fact.statement.op is Op.DEFINE)
    ]
    if conditions := [*conditions, *entry.verdict.side_conditions]:
        yield say("Here ", joined(map(math, conditions)), ".")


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


def _mended_lines(repair: Repair, outline: Outline) -> Iterator[tuple[str, str]]:
    """The new TeX of each line that the repair changes, by id."""
    for entry in repair.mended:
        old = outline.by_id[entry.step.id].step
        for was, now in ((old.before, entry.step.before), (old.after, entry.step.after)):
            if was and now and was.term != now.term:
                yield was.id, printed.mended(repair) if was.id == repair.line.id else to_tex(now.term)


def _passage(title: Phrase, chain: list[CheckedStep], texts: dict[str, str]) -> Passage:
    lines = [chain[0].step.before, *(entry.step.after for entry in chain)]
    first, *later = (texts.get(line.id) or line_tex(line) if line else "" for line in lines)
    rows = (details.continuation(entry.step, tex) for entry, tex in zip(chain, later, strict=True))
    return Passage(title, (first, *rows), _remark(chain))


def _remark(entries: list[CheckedStep]) -> Phrase:
    needs = dict.fromkeys(fact for entry in entries for fact in entry.verdict.needs)
    assuming = say(", assuming ", joined(map(details.name_of, needs))) if needs else ()
    unsettled = [entry.step.id for entry in entries if entry.verdict.status in (Status.REFUTED, Status.UNDECIDED)]
    if unsettled:
        return say("The mended steps are proved", assuming, ". Still not proved: ", references(unsettled), ".")
    own = {entry.step.id for entry in entries}
    used = sorted({fact.step for entry in entries for fact in entry.verdict.premises} - own - {""})
    return say("Proved", say(" using ", references(used)) if used else "", assuming, ".")
