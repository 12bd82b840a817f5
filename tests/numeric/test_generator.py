import numpy as np
import pytest

from derivlint.numeric import epsilon_from_theta, make_biased_data

ROWS = 200_000


def assert_rate(events, rate):
    assert events.mean() == pytest.approx(rate, abs=4 * np.sqrt(rate * (1 - rate) / events.size))


def test_the_papers_defaults():
    data = make_biased_data(random_state=0)
    assert (data.X.shape, data.w.shape) == ((2000, 14), (14,))
    data = make_biased_data(ROWS, random_state=0)
    assert_rate(data.a, 0.1)
    for j, feature in enumerate(data.X.T):
        assert_rate(feature, (j + 1) ** -0.5)
    np.testing.assert_array_equal(data.z, np.maximum(0, np.sign(data.X @ data.w)))
    assert_rate(data.a[data.z == 1], 0.1)


def test_other_settings():
    data = make_biased_data(500, n_features=2000, rarity=0, protected_share=1, weight_variance=9, random_state=0)
    assert data.X.all() and data.a.all()
    assert data.w.std() == pytest.approx(3, abs=0.2)


@pytest.mark.parametrize(
    ("settings", "plus", "minus"),
    [
        ({}, [0.5, 0], [0, 0.5]),
        ({"flip": 0.2}, [0.2, 0], [0, 0.2]),
        ({"flip": 1}, [1, 0], [0, 1]),
        ({"theta_plus": [0.1, 0.2], "theta_minus": {1: 0.4, 0: 0.3}}, [0.1, 0.2], [0.3, 0.4]),
    ],
)
def test_flip_rates(settings, plus, minus):
    data = make_biased_data(ROWS, random_state=0, **settings)
    assert (list(data.theta_plus), list(data.theta_minus)) == (plus, minus)
    for group in (0, 1):
        assert_rate(data.y[(data.a == group) & (data.z == 0)], plus[group])
        assert_rate(1 - data.y[(data.a == group) & (data.z == 1)], minus[group])


@pytest.mark.parametrize("seeded", [int, np.random.default_rng, np.random.RandomState])
def test_the_same_seed_gives_the_same_data(seeded):
    first, again, other = (make_biased_data(random_state=seeded(seed), selection_bias=1.2) for seed in (0, 0, 1))
    np.testing.assert_equal(vars(first), vars(again))
    assert not np.array_equal(first.w, other.w)


def test_one_setting_leaves_the_other_draws_alone():
    data = make_biased_data(random_state=3)
    np.testing.assert_equal(vars(make_biased_data(random_state=3, w=data.w)), vars(data))
    np.testing.assert_array_equal(make_biased_data(random_state=3, flip=0).y, data.z)


def test_a_test_set_shares_the_weights():
    train = make_biased_data(n_features=5, random_state=0)
    test = make_biased_data(w=train.w, random_state=1)
    np.testing.assert_array_equal(test.z, test.X @ train.w > 0)
    assert not np.array_equal(test.X, train.X)


def test_selection_only_removes_protected_positives():
    # With this many features no two rows are alike, so rows can be traced.
    settings = {"n_samples": 20_000, "n_features": 100, "rarity": 0.2, "w": np.resize([1, -1], 100), "random_state": 0}
    whole, selected = make_biased_data(**settings), make_biased_data(**settings, selection_bias=1.5)
    before, after = ({bytes(row) for row in np.c_[d.a, d.z, d.y, d.X].astype(np.uint8)} for d in (whole, selected))
    assert len(after) == len(selected.y) and after < before
    assert {row[:2] for row in before - after} == {bytes([1, 1])}
    share = whole.z[whole.a == 1].mean()
    assert selected.z[selected.a == 1].mean() == pytest.approx(share / 1.5, abs=1 / selected.a.sum())


def test_counts_agree_with_the_rate_conversion():
    whole, selected = (make_biased_data(ROWS, flip=0.25, selection_bias=sigma, random_state=0) for sigma in (1, 1.5))
    lost = 1 - np.sum(selected.a & selected.z & selected.y) / np.sum(whole.a & whole.z)
    assert lost == pytest.approx(epsilon_from_theta(0.25, sigma=1.5, r=whole.z[whole.a == 1].mean()), abs=0.01)


def test_selection_with_no_protected_row_changes_nothing():
    assert make_biased_data(10, protected_share=0, selection_bias=2).y.size == 10


def test_arithmetic_on_labels_does_not_wrap_round():
    data = make_biased_data(random_state=0)
    assert set(2 * data.y - 1) == {-1, 1}
    assert (data.X.T @ data.y)[0] == data.y @ data.y == np.count_nonzero(data.y)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_samples": 0}, "n_samples must be an integer"),
        ({"n_samples": 2.5}, "n_samples must be an integer"),
        ({"n_features": 0}, "n_features must be an integer"),
        ({"flip": 1.5}, "flip must be one number between 0 and 1"),
        ({"flip": np.nan}, "flip must be one number"),
        ({"theta_plus": [0, 0]}, "both theta_plus and theta_minus"),
        ({"theta_plus": 0, "theta_minus": 0, "flip": 0.1}, "not both"),
        ({"theta_plus": [0, 0, 0], "theta_minus": 0}, "theta_plus must have one rate for each"),
        ({"theta_plus": 0, "theta_minus": [0, 2]}, "theta_minus must be between 0 and 1"),
        ({"selection_bias": 0.5}, "selection_bias must be .* at least 1"),
        ({"selection_bias": 2, "w": [1]}, "has no negatives"),
        ({"protected_share": -0.1}, "protected_share must be"),
        ({"rarity": -1}, "rarity must be"),
        ({"weight_variance": 0}, "weight_variance must be above 0"),
        ({"w": [1, np.nan]}, r"w\[1\] is NaN"),
        ({"w": []}, "w is empty"),
        ({"w": np.eye(2)}, "w must have one weight per feature"),
        ({"w": [1, 2], "n_features": 3}, "w has length 2, but n_features is 3"),
        ({"random_state": -1}, "random_state must be"),
        ({"random_state": "seed"}, "random_state must be"),
    ],
)
def test_errors_name_the_argument(settings, message):
    with pytest.raises(ValueError, match=message):
        make_biased_data(**settings)
