"""Verdicts come from evidence alone."""

import dataclasses

import pytest

from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.derivation import Derivation, DerivationError, Fact, Line, Step
from derivlint.symbolic.model.evidence import Counterexample, Proof, Search
from derivlint.symbolic.model.runner import Failure
from derivlint.symbolic.model.verdict import Reason, Status, Verdict
from derivlint.symbolic.terms.term import Op, node, symbol

x = symbol("x")
POSITIVE, NEGATIVE = Fact("positive", node(Op.GT, x, 0)), Fact("negative", node(Op.LT, x, 0))
WORLD = Counterexample((("x", "-1"),), "1", "-1")


def one_step(left, right, *facts):
    return Derivation("test", (Step("1", Line("left", left), Line("right", right), facts=facts),))


def test_a_verdict_cannot_be_made_or_changed_elsewhere():
    honest = verdict.undecided(Reason.UNSUPPORTED, "no rule")
    with pytest.raises(TypeError, match=r"symbolic\.model\.verdict"):
        Verdict(object(), Status.PROVED)
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(honest, status=Status.PROVED)
    with pytest.raises(dataclasses.FrozenInstanceError):
        honest.status = Status.PROVED


def test_a_proof_carries_the_premises_that_it_used():
    made = verdict.proved(Proof("algebra", used=(1,)), Search(points=3), [NEGATIVE, POSITIVE])
    assert (made.status, made.premises) == (Status.PROVED, (POSITIVE,))


def test_a_proof_beside_a_counterexample_is_an_internal_error():
    made = verdict.proved(Proof("algebra"), Search(WORLD), [])
    assert (made.status, made.reason) == (Status.UNDECIDED, Reason.INTERNAL_ERROR)


def test_the_checker_puts_every_proof_to_the_refuter(monkeypatch):
    monkeypatch.setattr("derivlint.symbolic.prover.prove", lambda *_: Proof("wishful thinking"))
    checked = check(one_step(x + x, 3 * x))
    assert checked.steps[0].verdict.reason is Reason.INTERNAL_ERROR


def test_sampling_never_proves(monkeypatch):
    monkeypatch.setattr("derivlint.symbolic.prover.prove", lambda *_: None)
    made = check(one_step(x + x, 2 * x)).steps[0].verdict
    assert made.reason is Reason.AGREES_NUMERICALLY
    assert made.points > 0


@pytest.mark.parametrize(("without", "status"), [(WORLD, Status.CONDITIONAL), (None, Status.UNDECIDED)])
def test_a_conditional_verdict_needs_a_world_without_the_assumption(without, status):
    assert verdict.proved(Proof("algebra"), Search(points=3), [], [POSITIVE], without).status is status


def test_contradictory_premises_are_an_error():
    with pytest.raises(DerivationError, match="positive, negative"):
        check(one_step(x + x, 3 * x, POSITIVE, NEGATIVE))


def test_a_step_that_runs_out_of_time_says_so():
    def out_of_time(work, tasks, label, budgets=1):
        return [Failure(Reason.TIMEOUT, "too slow") for _ in tasks]

    checked = check(one_step(x + x, 3 * x), out_of_time)
    assert (checked.steps[0].verdict.reason, checked.findings) == (Reason.TIMEOUT, ())
