"""Turns evidence into a verdict: the rules on when a counterexample counts."""

from __future__ import annotations

from ..model import verdict
from ..model.derivation import Fact, Step
from ..model.runner import Failure
from ..model.verdict import Reason, Verdict
from ..terms.term import Op
from .stages import Evidence


def without_engines(step: Step) -> Verdict | None:
    """The verdict of a step that there is nothing to ask about."""
    if step.unread:
        return verdict.undecided(Reason.UNREAD, step.unread, step.hint)
    if step.given:
        return verdict.given(step.given)
    if step.unsupported or step.claim is None:
        return verdict.undecided(Reason.UNSUPPORTED, step.unsupported, step.hint)
    return None


def only_undefined(step: Step, evidence: Evidence) -> bool:
    """Whether the counterexample is just a value outside a domain, which the text does not insist on."""
    undefined = evidence.counterexample is not None and evidence.counterexample.right == "undefined"
    return undefined and step.general is not None and not step.general


def doubts(step: Step, evidence: Evidence) -> list[str]:
    """Why the counterexample alone does not refute the step."""
    if evidence.impossible:
        return []
    known = (*step.facts, *step.assumptions)
    ignored = [known[position].name for position in evidence.search.unconfirmed] if step.general is not None else []
    found = [*step.gaps, *(f"the counterexample may not satisfy {name}" for name in ignored)]
    if only_undefined(step, evidence):
        found.append("the right side is undefined at some values that the text may not mean to allow")
    if step.tentative and not found:
        found.append("it may be a new premise")
    return found


def judge(step: Step, evidence: Evidence | Failure, slip_shown: bool = False) -> Verdict:
    """`slip_shown` says that a small repair points to a slip, which overrules doubts and guesses."""
    if isinstance(evidence, Failure):
        hint = "Raise --timeout, or split the step." if evidence.reason is Reason.TIMEOUT else ""
        return verdict.undecided(evidence.reason, evidence.detail, hint)
    counterexample = evidence.counterexample
    if counterexample and (slip_shown or not (evidence.proof or doubts(step, evidence))):
        return verdict.refuted(counterexample)
    if evidence.proof:
        needs = [step.assumptions[position] for position in evidence.needs]
        needs += [Fact(guess.name, guess.statement) for guess in evidence.guesses]
        return verdict.proved(evidence.proof, evidence.search, step.facts, needs, evidence.without)
    search = evidence.search
    if search.points and not search.counterexample:
        detail = f"no proof found, and no counterexample at {search.points} points"
        return verdict.undecided(Reason.AGREES_NUMERICALLY, detail, "Add an intermediate step.", search.points)
    if step.tentative and step.relation is not Op.IMPLIES:
        return verdict.given("premise")
    if evidence.reading is not None:
        detail = f"false as read, but not with {step.readings[evidence.reading].note}"
        return verdict.undecided(Reason.NEEDS_CONTEXT, detail, step.hint or "Add brackets to settle the reading.")
    if counterexample:
        detail = "it does not follow from what was understood: " + "; ".join(doubts(step, evidence)[:3])
        return verdict.undecided(Reason.NEEDS_CONTEXT, detail, step.hint)
    detail = search.obstacle or "no proof found, and no world to try it in"
    return verdict.undecided(Reason.UNSUPPORTED, detail, "Add an intermediate step.")
