import itertools

import numpy as np
import pytest

from derivlint.numeric import bfarl_loss, decompose_loss, delta_from_flip_rates, make_biased_data


def finite_world(seed, independent=False):
    """One row for each (x, a, z, y), weighted by its probability, with a random table as the loss."""
    rng = np.random.default_rng(seed)
    x, a, z, y = np.array(list(itertools.product(range(3), *[(0, 1)] * 3))).T
    joint = rng.random((3, 1 if independent else 2, 2)) * rng.random((2, 1))
    plus, minus = rng.random((2, 2)) / 2
    flip = np.where(z, minus[a], plus[a])
    table = rng.normal(size=(3, 2))
    rows = {
        "y": y,
        "scores": x,
        "groups": a,
        "beta": rng.normal(size=2),
        "sample_weight": joint[x, a, z] * np.where(y == z, 1 - flip, flip),
        "loss": lambda score, label: table[score.astype(int), label],
    }
    return rows, z, {"theta_plus": plus, "theta_minus": minus}


def weighted(rows, values, where=True):
    return np.average(values, weights=rows["sample_weight"] * where)


@pytest.mark.parametrize("form", ["peer", "risk"])
@pytest.mark.parametrize("seed", range(10))
def test_corrected_terms_add_up_to_the_loss(seed, form):
    rows, z, rates = finite_world(seed)
    loss = bfarl_loss(**rows, delta=delta_from_flip_rates(**rates))
    for given in (rates, {}):
        terms = decompose_loss(**rows, **given, clean_labels=z, lam=0.7, form=form)
        assert [terms.clean + terms.fairness + terms.bias, terms.expected, terms.observed] == pytest.approx(
            [loss] * 3, abs=1e-12
        )
        assert terms.clean == pytest.approx(weighted(rows, rows["loss"](rows["scores"], z)))
        assert terms.fairness + terms.peer_bias == pytest.approx(bfarl_loss(**rows, delta=0))


@pytest.mark.parametrize("form", ["risk", "printed"])
def test_the_fairness_term_is_the_gap_of_ordinary_risks(form):
    rows, z, _ = finite_world(0)
    risks = [weighted(rows, rows["loss"](rows["scores"], rows["y"]), rows["groups"] == a) for a in (0, 1)]
    assert decompose_loss(**rows, clean_labels=z, lam=2, form=form).fairness == pytest.approx(2 * (risks[0] - risks[1]))


def test_the_peer_fairness_term_is_the_gap_of_weighted_peer_risks():
    rows, z, _ = finite_world(0)
    gap = bfarl_loss(**rows | {"beta": [-1, 1]}, delta=0)
    assert decompose_loss(**rows, clean_labels=z, lam=2).fairness == pytest.approx(2 * gap)


def test_the_printed_terms_miss_the_smallest_witness():
    y = [0, 1] * 4
    terms = decompose_loss(
        y, np.zeros(8), clean_labels=y, groups=[0] * 6 + [1] * 2, beta=0, lam=1, form="printed", loss=lambda s, k: 1
    )
    assert terms.fairness + terms.peer_bias == pytest.approx(-1 / 2)
    assert terms.residual == pytest.approx(1 / 2)


@pytest.mark.parametrize("independent", [True, False])
def test_without_lambda_the_printed_terms_hold_just_when_z_is_independent_of_a(independent):
    rows, z, _ = finite_world(1, independent)
    residual = decompose_loss(**rows, clean_labels=z, lam=0, form="printed").residual
    assert (abs(residual) < 1e-12) == independent


def test_the_expectation_is_the_mean_over_fresh_flips():
    data = make_biased_data(4000, random_state=0)
    rng = np.random.default_rng(0)
    common = {"scores": data.X @ data.w, "groups": data.a, "beta": [0.5, 0.25]}
    flipped = (data.z ^ ((data.z == data.a) & (rng.random(4000) < 0.5)) for _ in range(200))
    losses = [bfarl_loss(y, delta=2, **common) for y in flipped]
    terms = decompose_loss(data.y, clean_labels=data.z, lam=1, theta_plus=[0.5, 0], theta_minus=[0, 0.5], **common)
    assert terms.total == pytest.approx(np.mean(losses), abs=4 * np.std(losses) / 200**0.5)
    assert terms.observed == pytest.approx(bfarl_loss(data.y, delta=2, **common))


def test_the_group_that_sorts_first_is_group_zero():
    rows, z, _ = finite_world(2)
    by_name = {
        "groups": np.array(["f", "m"], object)[rows["groups"]],
        "beta": dict(zip("fm", rows["beta"], strict=True)),
    }
    backwards = {name: (rows | by_name)[name][::-1] for name in ("y", "scores", "groups", "sample_weight")}
    named = decompose_loss(**rows | by_name | backwards, clean_labels=z[::-1], lam=1)
    assert vars(named) == pytest.approx(vars(decompose_loss(**rows, clean_labels=z, lam=1)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"groups": [0, 0, 0, 0]}, "exactly two groups"),
        ({"groups": [0, 0, 1, 2]}, "exactly two groups"),
        ({"groups": ["f", "f", 1, 1]}, "all names or all numbers"),
        ({"clean_labels": [0, 1, 0]}, "clean_labels has length 3"),
        ({"clean_labels": [0, 1, 1, 1]}, "no negative in group 1, so theta_plus cannot be counted"),
        ({"clean_labels": [0, 1, 1, 1], "theta_plus": 0, "form": "printed"}, "printed terms are not defined"),
        ({"theta_plus": 0.7, "theta_minus": 0.3}, r"theta_plus \+ theta_minus must be below 1"),
        ({"lam": np.nan}, "lam must be one finite number"),
        ({"form": "corrected"}, "form must be"),
    ],
)
def test_errors(change, message):
    case = {"y": [0, 1, 0, 1], "scores": [1, 2, 3, 4], "clean_labels": [0, 1, 0, 1], "groups": [0, 0, 1, 1]}
    with pytest.raises(ValueError, match=message):
        decompose_loss(**case | {"beta": 0.5, "lam": 1} | change)
