import math

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from derivlint.numeric import bfarl_loss, bfarl_loss_and_gradient, bfarl_loss_per_row
from derivlint.numeric.arrays import BLOCK_ROWS

Y, SCORES, GROUPS = [1, 0, 1, 1, 0], [2, -1, 0.5, 0, -3], [0, 0, 0, 1, 1]
CASE = {"y": Y, "scores": SCORES, "groups": GROUPS, "delta": [10 / 7, 2], "beta": [0.5, 0.25]}
REFERENCE = pytest.approx(0.2043994701844609524, abs=1e-12)
BY_NAME = {"delta": {"m": 10 / 7, "f": 2}, "beta": pd.Series({"f": 0.25, "m": 0.5})}


def logistic(score, label):
    return np.logaddexp(0, score) - label * score


def random_case(seed, rows):
    rng = np.random.default_rng(seed)
    return {
        "y": rng.integers(2, size=rows),
        "scores": rng.normal(0, 3, rows),
        "groups": rng.integers(3, size=rows),
        "delta": 1 + rng.random(3),
        "beta": rng.normal(size=3),
        "sample_weight": rng.random(rows),
    }


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"y": [1, -1, 1, 1, -1]},
        {"y": np.array(Y, bool)},
        {"y": np.array(Y, np.uint8)},
        {"y": np.array(Y, float)},
        {"y": pd.Series(Y, index=[9, 8, 7, 6, 5]), "scores": pd.Series(SCORES), "groups": pd.Series(GROUPS)},
        {"y": pd.Series(Y, dtype="boolean"), "groups": pd.Series(GROUPS, dtype="Int64")},
        {"y": pd.DataFrame({"y": Y}), "scores": np.c_[SCORES]},
        {"scores": np.float32(SCORES)},
        {"groups": np.array(GROUPS, bool)},
        {"groups": np.array(GROUPS, float)},
        {"groups": list("mmmff"), **BY_NAME},
        {"groups": np.array(list("mmmff")), **BY_NAME},
        {"groups": pd.Series(list("mmmff"), dtype="category"), **BY_NAME},
        {"groups": [-1, -1, -1, 900, 900], "delta": {900: 2, -1: 10 / 7}, "beta": {-1: 0.5, 900: 0.25}},
        {"groups": [1, 1, 1, 3, 3], "delta": {1: 10 / 7, 3: 2}, "beta": [9, 0.5, 9, 0.25]},
        {"sample_weight": np.full(5, 200, np.uint8)},
        {"label_rates": [2 / 3, 1 / 2]},
    ],
)
def test_the_reference_value_from_every_form_of_input(change):
    case = CASE | change
    assert bfarl_loss(**case) == REFERENCE
    assert bfarl_loss_and_gradient(**case)[0] == REFERENCE
    assert bfarl_loss_per_row(**case).mean() == REFERENCE


def test_the_reference_value_at_extreme_scores():
    case = {"y": [1, 0, 1, 0], "scores": [800, -800, 40, -40], "groups": [0, 0, 1, 1], "delta": 2, "beta": 0.5}
    with np.errstate(all="raise"):
        value, gradient = bfarl_loss_and_gradient(**case)
        rows = bfarl_loss_per_row(**case)
    assert value == pytest.approx(-105, abs=1e-12)
    np.testing.assert_allclose(gradient, np.array([-1, 1, -1, 1]) / 16, rtol=1e-15)
    np.testing.assert_allclose(rows, [-200, -200, -10, -10], rtol=1e-15)


@pytest.mark.parametrize(("label", "score"), [(1, 40), (0, -40)])
def test_a_tiny_loss_does_not_cancel(label, score):
    value, gradient = bfarl_loss_and_gradient([label], [score], groups=[0], delta=1, beta=0)
    np.testing.assert_allclose([value, -np.sign(score) * gradient[0]], math.exp(-40), rtol=1e-14)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    case = random_case(seed, 12)
    scores = case.pop("scores")
    scores[:2] = 0.0, -0.0
    differences = [
        (bfarl_loss(scores=scores + step, **case) - bfarl_loss(scores=scores - step, **case)) / 2e-6
        for step in 1e-6 * np.eye(12)
    ]
    np.testing.assert_allclose(bfarl_loss_and_gradient(scores=scores, **case)[1], differences, atol=1e-8)


def test_several_blocks_agree_with_the_closed_form():
    case = random_case(0, 2 * BLOCK_ROWS + 7)
    y, scores, groups, delta, beta, weights = case.values()
    q = np.bincount(groups, weights * y) / np.bincount(groups, weights)
    curvature, pull = (delta - beta)[groups], delta[groups] * y - (beta * q)[groups]
    rows = curvature * np.logaddexp(0, scores) - pull * scores
    value, gradient = bfarl_loss_and_gradient(**case)
    assert value == pytest.approx(np.average(rows, weights=weights), abs=1e-12)
    np.testing.assert_allclose(bfarl_loss_per_row(**case), rows, atol=1e-12)
    np.testing.assert_allclose(
        gradient * weights.sum(), (curvature / (1 + np.exp(-scores)) - pull) * weights, atol=1e-12
    )


def test_the_gradient_has_the_shape_of_the_scores():
    _, gradient = bfarl_loss_and_gradient(**CASE | {"scores": np.c_[np.float32(SCORES)]})
    assert (gradient.shape, gradient.dtype) == ((5, 1), np.float64)


def test_scipy_finds_the_log_odds():
    def objective(w):
        value, gradient = bfarl_loss_and_gradient(Y, np.full(5, w[0]), groups=GROUPS, delta=1, beta=0)
        return value, gradient.sum()

    assert minimize(objective, [0.0], jac=True).x[0] == pytest.approx(math.log(3 / 2), abs=1e-4)


@pytest.mark.parametrize("counts", [[3, 1, 0, 2, 5], [1, 2, 1, 0, 0]])
def test_whole_weights_repeat_rows(counts):
    repeated = {name: np.repeat(CASE[name], counts) for name in ("y", "scores", "groups")}
    assert bfarl_loss(**CASE, sample_weight=counts) == pytest.approx(bfarl_loss(**CASE | repeated))


@pytest.mark.parametrize(
    "groups",
    [{"label_rates": [2 / 3, 1 / 2]}, {"groups": list("mmmff"), "label_rates": {"m": 2 / 3, "f": 0.5}} | BY_NAME],
)
def test_batches_that_lack_a_group_add_up_with_fixed_rates(groups):
    case = CASE | groups
    total = 0
    for rows in (slice(0, 1), slice(1, 3), slice(3, 5)):
        batch = {name: case[name][rows] for name in ("y", "scores", "groups")}
        total += len(batch["y"]) * bfarl_loss(**case | batch)
    assert total / 5 == REFERENCE


@pytest.mark.parametrize(
    ("y", "loss"),
    [
        (Y, logistic),
        (np.array(Y, bool), logistic),
        ([1, -1, 1, 1, -1], lambda score, label: np.logaddexp(0, -label * score)),
        ([1, -1, 1, 1, -1], lambda score, label: math.log1p(math.exp(-label * score))),
        (Y, lambda score, label: np.mean(logistic(score, label))),
    ],
)
def test_any_loss_gets_labels_in_the_callers_code(y, loss):
    assert bfarl_loss(**CASE | {"y": y}, loss=loss) == REFERENCE


def test_a_loss_may_be_infinite_where_it_does_not_count():
    def log_loss(p, label):
        return -np.log(np.where(label == 1, p, 1 - p))

    assert bfarl_loss([1, 0], [1.0, 0.0], groups=[0, 0], delta=1, beta=0, loss=log_loss) == 0


def test_a_batch_of_ones_needs_no_other_label_unless_rates_are_fixed():
    case = CASE | {"y": [1] * 5}
    assert bfarl_loss(**case, loss=logistic) == pytest.approx(bfarl_loss(**case))
    with pytest.raises(ValueError, match="y is all 1"):
        bfarl_loss(**case, loss=logistic, label_rates=0.5)


def test_inputs_are_left_alone():
    case = random_case(0, 9)
    bfarl_loss_and_gradient(**case)
    bfarl_loss(**case, loss=lambda scores, labels: np.subtract(scores, labels, out=scores))
    np.testing.assert_equal(case, random_case(0, 9))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": [1, 0, np.nan, 1, 0]}, r"y\[2\] is NaN"),
        ({"y": [1, 0, 2, 1, 0]}, r"y\[2\] is 2"),
        ({"y": [1, 0, -1, 1, 0]}, "y mixes label codes"),
        ({"y": list("10110")}, "y must hold real numbers"),
        ({"y": pd.Series([True, None, True, True, False], dtype="boolean")}, "^y "),
        ({"y": [], "scores": [], "groups": []}, "y is empty"),
        ({"scores": [0, 0, 0, np.nan, 0]}, r"scores\[3\] is NaN"),
        ({"scores": [0, 0, 0, np.inf, 0]}, "scores must be finite"),
        ({"scores": SCORES[:4]}, "scores has length 4, but y has length 5"),
        ({"scores": np.zeros((5, 2))}, r"scores\[:, 1\] - scores\[:, 0\]"),
        ({"scores": np.zeros((5, 3))}, "scores must have one value per row"),
        ({"scores": [[1, 2], 3, 4, 5, 6]}, "scores is not a regular array"),
        ({"scores": np.ma.masked_less(SCORES, 0)}, "scores has masked entries"),
        ({"scores": np.zeros(5, "datetime64[ns]")}, "scores must hold real numbers"),
        ({"groups": [0, 1]}, "groups has length 2"),
        ({"groups": [0, 0, np.nan, 1, 1]}, r"groups\[2\] is NaN"),
        ({"groups": ["m", "m", np.nan, "f", "f"], "delta": 1, "beta": 0}, r"groups\[2\] is NaN"),
        ({"groups": pd.Series(["m", None, "m", "f", "f"], dtype="string")}, "groups must not be missing"),
        ({"groups": list("mmmff")}, "delta has no value for 'm'.*pass a mapping"),
        ({"groups": [1, 1, 1, 2, 2]}, "delta has no value for 2"),
        ({"groups": [-1, -1, -1, 1, 1]}, "delta has no value for -1"),
        ({"groups": [0, 0, 0.5, 1, 1]}, "delta has no value for 0.5"),
        ({"beta": {0: 0.5}}, "beta has no value for 1"),
        ({"delta": [1, 2, 3]}, "delta has length 3 and beta has length 2"),
        ({"delta": [1, -2]}, "delta must be finite and at least 0"),
        ({"beta": [0, np.nan]}, "beta must be finite, but is NaN for group 1"),
        (random_case(0, 50) | {"delta": np.ones(50), "beta": 0}, "delta seems to have one value per row"),
        ({"label_rates": [0.5, 1.5]}, "label_rates must be between 0 and 1"),
        ({"sample_weight": [1, 1, -1, 1, 1]}, r"sample_weight\[2\] is -1"),
        ({"sample_weight": [1, 1, np.nan, 1, 1]}, r"sample_weight\[2\] is NaN"),
        ({"sample_weight": [0] * 5}, "sample_weight must have a positive, finite sum"),
        ({"loss": "hinge"}, "loss must be a function"),
        ({"loss": lambda score, label: score * np.nan}, "loss must be finite"),
        ({"loss": lambda score, label: [0, 0]}, "loss must give one number per score"),
    ],
)
def test_errors_name_the_argument(change, message):
    with pytest.raises(ValueError, match=message):
        bfarl_loss(**CASE | change)
