"""A short, courteous list of the findings and suspects, for a referee to paste into a review."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .. import __version__
from ..symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from ..symbolic.model.derivation import Place, Replacement
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Status
from ..symbolic.terms.printing import to_text
from ..symbolic.terms.term import Op, Term
from . import details, fingerprints
from .locations import Locations
from .outline import Outline
from .phrases import Phrase, as_text, code, counted, joined, math, plain, say, sentence
from .safety import inert

_MOST = 10
_MOST_VALUES = 6
_LONGEST_CASE = 200
_LONGEST_LINE = 60
# Markup, and what would let a renderer make a link or a mention out of plain text.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$@#]|:(?=//)|(?<=www)\.")


def render(audit: Audit) -> str:
    outline = Outline(audit)
    review = _Review(outline)
    findings, suspects = fingerprints.news(outline)
    false = [*map(review.finding, findings), *map(review.refuted, outline.unexplained)]
    conditional = [entry for entry in outline.main if entry.verdict.status is Status.CONDITIONAL]
    lists = (
        ("Steps that do not seem to hold", false, len(false)),
        ("Possible slips, the likeliest first", [*map(review.suspect, suspects)], _MOST),
        ("Assumptions that could be stated", [*map(review.conditional, conditional)], _MOST),
    )
    blocks, count = list[str](), 0
    for heading, items, most in (each for each in lists if each[1]):
        blocks.append(f"**{heading}**")
        blocks.append("\n".join(f"{count + at}. {item}" for at, item in enumerate(items[:most], 1)))
        blocks += [f"The check raised {len(items) - most:,} more of this kind."] * (len(items) > most)
        count += len(items[:most])
    opening = f"An automated check of the displayed equations (derivlint {__version__})"
    if count:
        opening += " raised the following. It can misread notation, so please disregard whatever does not apply."
    else:
        opening += " raised no point." if outline.statuses[Status.PROVED] else " could decide nothing."
    return "\n\n".join([opening, *blocks, f"*Extent of the check:* {outline.coverage()}"]) + "\n"


class _Review:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._locations = outline, Locations(outline)

    def finding(self, finding: Finding) -> str:
        entry, repair = self._outline.first_broken(finding), finding.repair
        proposal: Phrase = ()
        if repair:
            needs = [fact for mended in repair.mended for fact in mended.verdict.needs]
            assuming = (
                say(", assuming ", joined(math(fact.statement) for fact in dict.fromkeys(needs))) if needs else ()
            )
            proposal = say(
                _proposed(repair),
                " The step then holds",
                assuming,
                ". ",
                "Other small changes would serve as well. " * bool(finding.rivals),
                f"The same change applies to {counted(len(repair.follow_ups), 'later line')}. "
                * bool(repair.follow_ups),
            )
        effect = " The last line of the derivation is not affected." * bool(finding.recovers)
        place = (repair and repair.replacement.place) or entry.step.place
        return self._item([entry.step.id], place, say(proposal, _case(entry, "As written, " * bool(repair)), effect))

    def refuted(self, entry: CheckedStep) -> str:
        return self._item([entry.step.id], entry.step.place, _case(entry, ""))

    def suspect(self, suspect: Suspect) -> str:
        repair = say(" ", _question(suspect.repair)) if suspect.repair else ()
        unless = say(" As written, it holds only if ", math(suspect.unless), ".") if suspect.unless else ()
        return self._item(suspect.steps, suspect.place, say(sentence(suspect.message), repair, unless))

    def conditional(self, entry: CheckedStep) -> str:
        needs = joined(math(fact.statement) for fact in entry.verdict.needs)
        text = say("This step holds if ", needs, ". It may help to say so here.")
        return self._item([entry.step.id], entry.step.place, text)

    def _item(self, steps: Sequence[str], place: Place | None, text: Phrase) -> str:
        location = self._locations.find(steps, place)
        name = location.equation or ("Unnumbered equation" if place else f"Step {steps[0]}" if steps else "Equation")
        where = [
            *[say("in “", location.section, "”")] * bool(location.section),
            *([say(code(place.file), f", line {place.line}")] if place else []),
        ]
        aside = say(" (", joined(where, "; ", "; "), ")") if where else ()
        return f"**{_written(say(name))}**{_written(say(aside, '. ', text))}"


def _question(edit: Replacement) -> Phrase:
    show = code if edit.place else math
    old, new = (" ".join(text.split()) for text in (edit.old, edit.new))
    if old and new:
        return say("Should ", show(old), " read ", show(new), "?")
    return say("Is ", show(new), " missing?") if new else say("Should ", show(old), " be deleted?")


def _proposed(repair: Repair) -> Phrase:
    """A short line is quoted whole, since a lone sign is hard to find on the printed page."""
    before, after = _unmarked(repair.before), _unmarked(repair.after)
    if before != after and len(to_text(before)) <= _LONGEST_LINE:
        return say("Should ", math(before), " read ", math(after), "?")
    return _question(repair.replacement)


def _unmarked(term: Term) -> Term:
    return _unmarked(term.args[0]) if term.op is Op.MARK else term.map(_unmarked)


def _case(entry: CheckedStep, opening: str) -> Phrase:
    """The counterexample, if a reader could follow it in a sentence."""
    subject = f"{opening}the two sides" if opening else "The two sides"
    for detail in details.counterexample(entry):
        values = say("for ", joined(code(plain(value)) for value in detail.values)) if detail.values else ()
        case = say(f"{subject} disagree", " " * bool(values), values, ". ", joined(detail.lines, " ", " "))
        if len(detail.values) <= _MOST_VALUES and len(plain(case)) <= _LONGEST_CASE:
            return case
    return say(f"{subject} disagree in a numerical example.")


def _written(phrase: Phrase) -> str:
    """Formulas are Unicode in code spans, since many review forms typeset no TeX."""
    parts: list[str] = []
    for kind, text in as_text(phrase):
        quoted = kind in ("math", "code", "name")
        text = inert(text)
        if not quoted:
            parts.append(_ACTIVE.sub(r"\\\g<0>", text))
        elif text.strip():
            fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
            pad = " " * (len(fence) > 1)
            apart = " " * (bool(parts) and parts[-1].endswith("`"))  # two fences would run together
            parts.append(f"{apart}{fence}{pad}{text}{pad}{fence}")
    return "".join(parts)
