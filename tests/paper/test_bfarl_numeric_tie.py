"""The NumPy functions compute the very expressions that the checker proves."""

import random
from fractions import Fraction

import numpy as np
import pytest
from audited import steps, verdict
from brute_force import Evaluator, World, labelled_world

from derivlint.numeric import bfarl_loss, decompose_loss, epsilon_from_theta, theta_from_epsilon
from derivlint.symbolic.terms.term import Op, node

THETA, EPSILON = r"\theta_1^-", r"\varepsilon_1^-"


def proved(name):
    assert verdict(name).status in ("proved", "conditional")
    return steps()[name]


def side_equal_to(name, step):
    return next(line.term.args[1] for line in (step.after, step.before) if line.term.args[0].data == name)


def rates(seed):
    rng = random.Random(seed)
    names = THETA, EPSILON, r"\theta_1^+", r"\varepsilon_1^+"
    values = {name: Fraction(rng.randrange(21), 20) for name in names}
    return values | {"r": Fraction(rng.randrange(1, 10), 10), r"\sigma": 1 + Fraction(rng.randrange(6), 10)}


@pytest.mark.parametrize("seed", range(60))
def test_the_conversion_and_its_range(seed):
    values = rates(seed)
    evaluate, selection = Evaluator(World(values=values)), {"sigma": values[r"\sigma"], "r": values["r"]}
    in_range = proved("corrected-24-range")
    if Evaluator(World(values=values), in_range.facts)(in_range.before.term):
        assert theta_from_epsilon(values[EPSILON], **selection) == evaluate(side_equal_to(THETA, proved("result-24")))
    else:
        with pytest.raises(ValueError, match="epsilon"):
            theta_from_epsilon(values[EPSILON], **selection)
    inverse = side_equal_to(EPSILON, proved("corrected-24-inverse"))
    assert epsilon_from_theta(values[THETA], **selection) == evaluate(inverse)


def test_the_general_conversion():
    compared = 0
    for values in map(rates, range(200)):
        expected = Evaluator(World(values=values))(side_equal_to(THETA, proved("corrected-24")))
        if 0 <= expected <= 1:
            plus_rates = {"epsilon_plus": values[r"\varepsilon_1^+"], "theta_plus": values[r"\theta_1^+"]}
            assert theta_from_epsilon(values[EPSILON], sigma=values[r"\sigma"], r=values["r"], **plus_rates) == expected
            compared += 1
    assert compared >= 40


class Rows:
    """A finite world as weighted rows, with the loss as a table."""

    def __init__(self, world):
        self.world = world
        a, z, x, y = (np.array([int(outcome[name]) for outcome, _ in world.outcomes]) for name in "AZXY")
        self.data, self.clean_labels = (y, x.astype(float)), z
        self.options = {
            "groups": a,
            "beta": [float(world.lookup(r"\beta_{#}", Fraction(group))) for group in (0, 1)],
            "sample_weight": [float(p) for _, p in world.outcomes],
            "loss": np.vectorize(self.loss),
        }

    def loss(self, score, label):
        return float(self.world.lookup(r"\ell", self.world.lookup("f", Fraction(score)), Fraction(int(label))))

    def decomposed(self, form):
        lam = float(self.world.lookup(r"\lambda"))
        return decompose_loss(*self.data, clean_labels=self.clean_labels, lam=lam, form=form, **self.options)


def value(world, step, term):
    return pytest.approx(float(Evaluator(world, step.facts)(term)), rel=1e-11, abs=1e-11)


@pytest.fixture(params=range(8))
def world(request):
    return labelled_world(request.param, ["constant-flip-rates"], points=2 + request.param % 2)


def test_the_loss_is_the_left_side_of_eq_14(world):
    step, rows = proved("corrected-14"), Rows(world)
    delta = [float(Evaluator(world, step.facts)(node(Op.INDEXED, group, data=r"\delta_{#}"))) for group in (0, 1)]
    assert bfarl_loss(*rows.data, delta=delta, **rows.options) == value(world, step, step.before.term)


def test_the_terms_are_the_parts_of_the_corrected_eq_14(world):
    step, terms = proved("corrected-14"), Rows(world).decomposed("risk")
    parts = {part.data: value(world, step, part) for part in step.after.term.args}
    assert {"clean": terms.clean, "fairness": terms.fairness, "bias": terms.bias} == parts


def test_the_peer_form_is_the_other_corrected_eq_20(world):
    terms = Rows(world).decomposed("peer")
    for name, computed in {
        "corrected-19": [terms.clean, terms.label_bias],
        "corrected-20-peer": [terms.fairness, terms.peer_bias],
    }.items():
        step = proved(name)
        assert computed == [value(world, step, summand) for summand in step.after.term.args]


def test_the_printed_form_leaves_the_residual_of_the_refuted_eq_14(world):
    step, terms = steps()["result-14"], Rows(world).decomposed("printed")
    assert terms.total == value(world, step, step.after.term)
    assert terms.residual == value(world, step, step.before.term - step.after.term)
