"""What every format says about a step or a finding, as labelled phrases."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from ..symbolic.model.derivation import Fact, Replacement, Role, Step
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Status, Verdict
from ..symbolic.terms.printing import to_text
from ..symbolic.terms.printing.tex import PLUS_CONSTANT, SIGNS
from ..symbolic.terms.term import Op
from .outline import Outline
from .phrases import (
    Phrase,
    Span,
    code,
    counted,
    finding_link,
    joined,
    location,
    math,
    prose,
    references,
    say,
    sentence,
    suspect_link,
)


class Detail(NamedTuple):
    label: str
    lines: tuple[Phrase, ...]
    values: tuple[Phrase, ...] = ()
    """The assignments of a counterexample, which come before the lines."""


def _detail(label: str, *lines: Phrase) -> Iterator[Detail]:
    if any(lines):
        yield Detail(label, tuple(filter(None, lines)))


def verdict_name(verdict: Verdict) -> str:
    return f"{verdict.status} ({verdict.reason})" if verdict.reason else verdict.status.value


def continuation(step: Step, tex: str, mark: str = "") -> str:
    """The right side of a step with the sign that leads into it, which `mark` may highlight."""
    sign = step.sign or SIGNS[step.relation]
    if mark:
        sign = f"{mark}{{{{}}{sign}{{}}}}"
    return f"{sign} {tex}{PLUS_CONSTANT * (step.relation is Op.OFFSET)}"


def is_its_own_name(fact: Fact) -> bool:
    if fact.statement.op is Op.DEFINE and not fact.step:
        return True
    return fact.name in (text := to_text(fact.statement), text.partition(" for all ")[0])


def name_of(fact: Fact) -> Phrase:
    if is_its_own_name(fact):
        return math(fact.statement)
    return (Span("name", fact.name),) if re.fullmatch(r"[A-Za-z][\w-]*", fact.name) else prose(fact.name)


def named_assumptions(audit: Audit) -> list[Fact]:
    """Those that the report calls by a name which does not say what they are."""
    mended = (entry for finding in audit.findings if finding.repair for entry in finding.repair.mended)
    needed = dict.fromkeys(fact for entry in (*audit.steps, *mended) for fact in entry.verdict.needs)
    return [fact for fact in needed if not is_its_own_name(fact)]


def needed(verdict: Verdict) -> Phrase:
    return joined(map(name_of, verdict.needs))


def outcome(verdict: Verdict) -> Phrase:
    """The verdict, to follow `is`."""
    return say("proved assuming ", needed(verdict)) if verdict.needs else say(verdict_name(verdict))


def stated(fact: Fact) -> Phrase:
    if is_its_own_name(fact):
        return name_of(fact)
    gloss = say(". ", sentence(fact.description)) if fact.description else ()
    return say(name_of(fact), ": ", math(fact.statement), gloss)


def _value(text: str) -> Phrase:
    if ball := re.fullmatch(r"\[(-?[0-9.e+-]+) \+/- ([0-9.e+-]+)\]", text):
        return math(re.sub(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", rf"{ball[1]} \pm {ball[2]}"))
    return math(text) if re.fullmatch(r"-?[0-9./]{1,24}", text) else say(text)


def _assignment(name: str, value: str) -> Phrase:
    return say(math(name.replace("#", r"\cdot ")), " is " if value.startswith("one of") else " = ", _value(value))


def counterexample(entry: CheckedStep, name_the_step: bool = False) -> Iterator[Detail]:
    example, needs = entry.verdict.counterexample, entry.verdict.needs
    if example is None:
        return
    values = tuple(_assignment(name, value) for name, value in example.values)
    opening = f"In {entry.step.id}, the" if name_the_step else "The"
    if example.right.startswith(("holds", "fails")):
        sides = say(f"{opening} first relation {example.left}. The second {example.right}.")
    else:
        sides = say(
            f"{opening} left side is ", _value(example.left), ", and the right side is ", _value(example.right), "."
        )
    broken = say(" This case does not meet the assumption: ", name_of(needs[0]), ".") if needs else ()
    yield Detail("Counterexample", tuple(filter(None, (say(sides, broken), sentence(example.note)))), values)


def hint(verdict: Verdict) -> Iterator[Detail]:
    yield from _detail("Hint", prose(verdict.hint))


def evidence(entry: CheckedStep, listed: Container[Fact] = ()) -> Iterator[Detail]:
    """Why the step has its verdict. Definitions that are `listed` elsewhere are only named."""
    verdict = entry.verdict
    if verdict.status is Status.GIVEN:
        yield from _detail("Taken as", sentence(verdict.detail))
    elif verdict.status is Status.UNDECIDED:
        yield from _detail("Why", sentence(verdict.detail))
    elif verdict.detail:
        checked = f" Cross-checked at {counted(verdict.points, 'point')}." if verdict.points else ""
        yield from _detail("Method", say(sentence(verdict.detail), checked))
    yield from _detail("Needs", *map(stated, verdict.needs))
    yield from _detail("Uses", *_premises(verdict.premises, listed))
    yield from _detail("Provided", joined(map(math, verdict.side_conditions)))
    yield from counterexample(entry)
    yield from caution(entry)
    yield from hint(verdict)


def _premises(facts: Sequence[Fact], listed: Container[Fact]) -> Iterator[Phrase]:
    if heads := [math(fact.statement.args[0]) for fact in facts if fact in listed]:
        yield say("The definitions of " if len(heads) > 1 else "The definition of ", joined(heads), ".")
    yield joined(name_of(fact) for fact in facts if is_its_own_name(fact) and fact not in listed)
    yield from (stated(fact) for fact in facts if not is_its_own_name(fact) and fact not in listed)


def caution(entry: CheckedStep) -> Iterator[Detail]:
    if entry.tainted_by:
        which = "which is refuted" if len(entry.tainted_by) == 1 else "which are refuted"
        yield from _detail("Caution", say("The proof uses ", references(entry.tainted_by), f", {which}."))


def reading(entry: CheckedStep) -> Iterator[Detail]:
    yield from _detail("Reading", *map(sentence, entry.step.notes))
    yield from _detail("Also tried", *(sentence(other.note) for other in entry.step.readings))


def of_step(entry: CheckedStep, outline: Outline, listed: Container[Fact] = ()) -> list[Detail]:
    others = (
        say(prose(other.step.title or other.step.id), ": ", outcome(other.verdict), ".")
        for other in outline.readings.get(entry.step.id, ())
    )
    results = {result.step.id for result in outline.results} if entry.step.role is Role.CORRECTION else set()
    replaced = [step_id for step_id in entry.step.rests_on if step_id in results]
    return [
        *reading(entry),
        *evidence(entry, listed),
        *_detail("Rests on", references((each for each in entry.step.rests_on if each not in replaced), most=30)),
        *_detail("Replaces", references(replaced)),
        *_detail("Other readings", *others),
    ]


def with_causes(entry: CheckedStep, outline: Outline, listed: Container[Fact] = ()) -> list[Detail]:
    """With links to the step's finding and suspects."""
    facts = of_step(entry, outline, listed)
    if number := outline.finding_number.get(entry.step.id):
        repair = outline.audit.findings[number - 1].repair
        remedy = change(repair.replacement) if repair else ()
        facts.append(Detail("Cause", (say("See ", finding_link(number), ". ", remedy),)))
    if suspects := outline.suspects_of(entry.step.id):
        lines = (say(suspect_link(number), ". ", sentence(suspect.message)) for number, suspect in suspects)
        facts.append(Detail("Suspect", tuple(lines)))
    return facts


def headline(finding: Finding) -> Phrase:
    ids = [step_id for step_id in finding.steps if step_id not in finding.reaches]
    one = len(ids) == 1
    return say("step " if one else "steps ", references(ids, most=5), " is false" if one else " are false")


def change(replacement: Replacement, line: Phrase = ()) -> Phrase:
    """An edit as an instruction: in source text where there is a file, and otherwise typeset, with `line`."""
    show = code if replacement.place else math
    old, new = replacement.old.strip(), replacement.new.strip()
    where = f" at {location(replacement.place)}" if replacement.place else line
    if old and new:
        return say("Replace ", show(old), " with ", show(new), where, ".")
    return say("Insert " if new else "Delete ", show(old or new), where, ".")


def mended(repair: Repair) -> Phrase:
    by_outcome: dict[Phrase, list[str]] = {}
    for entry in repair.mended:
        by_outcome.setdefault(outcome(entry.verdict), []).append(entry.step.id)
    clauses = [say(references(ids), " is " if len(ids) == 1 else " are ", how) for how, ids in by_outcome.items()]
    return say("Then ", joined(clauses, "; ", "; "), ".") if clauses else ()


def repairs(finding: Finding) -> Iterator[Detail]:
    if repair := finding.repair:
        yield from _detail("Repair", *map(change, (repair.replacement, *repair.follow_ups)), mended(repair))
    yield from _detail("Fits as well", *(change(rival.replacement) for rival in finding.rivals))


def effect(finding: Finding, outline: Outline) -> Phrase:
    parts: list[str | Phrase] = []
    if finding.recovers is not None:
        parts.append(
            "The chain recovers: its last line is right." if finding.recovers else "The chain's last line is wrong."
        )
    if finding.reaches:
        parts.append(say("It brings down ", references(finding.reaches), "."))
    elif outline.results and not (outline.unexplained or outline.first_broken(finding).step.place):
        parts.append("No result falls with it.")
    if finding.dependents:
        parts.append(say("Later steps that rest on it: ", references(finding.dependents), "."))
    return joined(parts, " ", " ")


def of_suspect(suspect: Suspect) -> list[Detail]:
    one = len(suspect.steps) < 2
    subject = say("Step " if one else "Steps ", references(suspect.steps)) if suspect.steps else "This"
    holds = say(subject, " holds" if one else " hold", " only if ", math(suspect.unless), ".") if suspect.unless else ()
    return [
        *_detail("Repair", change(suspect.repair) if suspect.repair else ()),
        *_detail("Condition", holds),
        *_detail("Step" if one else "Steps", () if holds else references(suspect.steps)),
    ]


def of_finding(finding: Finding, outline: Outline) -> list[Detail]:
    entry = outline.first_broken(finding)
    several = len(finding.steps) > 1
    which = f" (left minus right in {entry.step.id})" if several else " (left minus right)"
    return [
        *_detail("Cause", sentence(finding.cause)),
        *repairs(finding),
        *counterexample(entry, name_the_step=several),
        *_detail("Residual", say(math(finding.residual), which) if finding.residual else ()),
        *_detail("Effect", effect(finding, outline)),
    ]
