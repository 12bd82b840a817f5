"""The verdict that the evidence on a step gives."""

from __future__ import annotations

from ..model import verdict
from ..model.derivation import Fact, Step
from ..model.evidence import Evidence
from ..model.runner import UNREACHED, Failure
from ..model.verdict import Reason, Verdict
from ..repair.sites import size
from ..terms.printing import to_tex
from ..terms.term import COMPARISONS, NAMED, ORDERINGS, Op, Term, plain
from .weighing import Weight, doubts, weigh

_FEWEST_POINTS = 4
"""The first few worlds have short sums and many ones, where most false steps hold too."""


def without_engines(step: Step) -> Verdict | None:
    """The verdict of a step that there is nothing to ask about."""
    if step.unread:
        return verdict.undecided(Reason.UNREAD, step.unread)
    if step.given:
        return verdict.given(step.given)
    if step.unsupported or step.claim is None:
        return verdict.undecided(Reason.UNSUPPORTED, step.unsupported)
    return None


def fails_as_identity(step: Step, evidence: Evidence | Failure) -> bool:
    """Whether a claim with the same quantities on both sides has a counterexample, and so is no premise."""
    claim = step.claim
    if isinstance(evidence, Failure) or evidence.counterexample is None or claim is None or claim.op not in COMPARISONS:
        return False
    if step.abstraction:
        return False
    left, right = (side.names for side in claim.args)
    if left != right or not step.tentative:
        return left == right
    # It may be an equation in one unknown, a recurrence, or a law of an unknown function.
    one, other = ({term for term in plain(side).walk() if term.op in NAMED} for side in claim.args)
    return len(left) > 1 and one == other and claim.ops.isdisjoint((Op.PARTIAL, Op.DERIVATIVE))


def judge(step: Step, evidence: Evidence | Failure, slip_shown: bool = False, unless: Term | None = None) -> Verdict:
    """`slip_shown` says that a repair of this step, or of the one beside it, refutes it.

    `unless` is a condition with which it was proved.
    """
    if isinstance(evidence, Failure):
        too_slow = evidence.reason is Reason.TIMEOUT and evidence != UNREACHED
        hint = "Raise --timeout, or split the step." if too_slow else ""
        return verdict.undecided(evidence.reason, evidence.detail, hint)
    counterexample = evidence.counterexample
    if counterexample and not step.abstraction and (slip_shown or weigh(step, evidence) is Weight.REFUTATION):
        return verdict.refuted(counterexample)
    if evidence.guesses and step.tentative and step.relation in ORDERINGS:
        return verdict.given("premise")  # a bound that needs a guess is more likely the assumption itself
    if evidence.proof:
        needs = [step.assumptions[position] for position in evidence.needs]
        needs += [Fact(guess.name, guess.statement) for guess in (*evidence.guesses, *evidence.presumed)]
        return verdict.proved(evidence.proof, evidence.search, step.facts, needs, evidence.without)
    if step.approximate:
        return verdict.given("approximation")
    if step.atoms:
        return verdict.undecided(Reason.UNREAD, step.atoms[0].message)
    if step.abstraction and not step.tentative:
        return verdict.undecided(Reason.UNSUPPORTED, f"no rule covers {step.abstraction}")
    search = evidence.search
    if search.points and not search.counterexample:
        if search.points < _FEWEST_POINTS and step.claim and step.claim.names:
            return verdict.undecided(Reason.UNSUPPORTED, "no proof found, and only the simplest values could be tried")
        detail = f"no proof found, and no counterexample at {search.points} points"
        return verdict.undecided(Reason.AGREES_NUMERICALLY, detail, points=search.points)
    if step.tentative and step.relation is not Op.IMPLIES:
        return verdict.given("premise")
    if evidence.reading is not None:
        detail = f"false as read, but not with {step.readings[evidence.reading].note}"
        return verdict.undecided(Reason.NEEDS_CONTEXT, detail)
    if counterexample:
        messages = list(dict.fromkeys(doubt.message for doubt in doubts(step, evidence)))
        why = "; ".join(messages[:3]) or "it may need a condition that its setting implies"
        detail = f"it does not follow from what was understood: {why}"
        says_less = unless and step.claim and 2 * size(unless.args[0]) <= size(step.claim)  # than the step itself
        hint = f"It is proved if the text states ${to_tex(unless)}$." if unless and says_less else ""
        return verdict.undecided(Reason.NEEDS_CONTEXT, detail, hint)
    detail = search.obstacle or "no proof found, and no world to try it in"
    return verdict.undecided(Reason.UNSUPPORTED, detail)
