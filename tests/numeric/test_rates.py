import random
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from derivlint.numeric import delta_from_flip_rates, epsilon_from_theta, theta_from_epsilon

REFERENCE = [
    (Fraction(1, 4), 1, Fraction(3, 10), Fraction(1, 4)),
    (Fraction(1, 4), Fraction(11, 10), Fraction(1, 2), Fraction(1, 10)),
    (Fraction(2, 5), Fraction(13, 10), Fraction(3, 10), Fraction(1, 7)),
]


@pytest.mark.parametrize(("epsilon", "sigma", "r", "theta"), REFERENCE)
def test_reference_values_are_exact_in_fractions(epsilon, sigma, r, theta):
    result = theta_from_epsilon(epsilon, sigma=sigma, r=r)
    assert type(result) is Fraction and result == theta
    assert epsilon_from_theta(theta, sigma=sigma, r=r) == epsilon


@pytest.mark.parametrize(("epsilon", "sigma", "r", "theta"), REFERENCE)
def test_one_float_makes_the_result_a_float(epsilon, sigma, r, theta):
    result = theta_from_epsilon(epsilon, sigma=float(sigma), r=r)
    assert type(result) is float and result == pytest.approx(float(theta), abs=1e-12)


def test_arrays_broadcast():
    theta = theta_from_epsilon(pd.Series([0.5, 0.75, 1]), sigma=[[1], [1.5]], r=0.5)
    np.testing.assert_allclose(theta, [[0.5, 0.75, 1], [0, 0.5, 1]])


def test_lists_of_fractions_and_decimals_stay_exact():
    assert list(theta_from_epsilon([Fraction(1, 4), np.int64(1)], sigma=Decimal("1.1"), r=Fraction(1, 2))) == [
        Fraction(1, 10),
        1,
    ]


def test_the_general_form_satisfies_the_counting_equations():
    rng = random.Random(0)
    for _ in range(100):
        positives, negatives = rng.randint(20, 60), rng.randint(20, 60)
        kept = rng.randint(positives // 2, positives)
        r = Fraction(positives, positives + negatives)
        theta = Fraction(rng.randint(3, 7), 10)
        plus = {"epsilon_plus": Fraction(rng.randint(0, 5), 100), "theta_plus": Fraction(rng.randint(0, 5), 100)}
        seen = (1 - theta) * kept + plus["theta_plus"] * negatives
        epsilon = 1 - (seen - plus["epsilon_plus"] * negatives) / positives
        sigma = r / Fraction(kept, kept + negatives)
        assert theta_from_epsilon(epsilon, sigma=sigma, r=r, **plus) == theta
        assert epsilon_from_theta(theta, sigma=sigma, r=r, **plus) == epsilon


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("edge", [0, 1])
def test_rounding_at_the_edge_of_the_range_is_accepted(dtype, edge):
    grid = [(1 + Fraction(i, 70), Fraction(j, 100)) for i in range(100) for j in range(1, 100, 7)]
    sigma, r = np.array(grid, dtype=object).T
    epsilon = epsilon_from_theta(edge, sigma=sigma, r=r)
    theta = theta_from_epsilon(epsilon.astype(dtype), sigma=sigma.astype(dtype), r=r.astype(dtype))
    assert theta.min() >= 0 and theta.max() <= 1
    np.testing.assert_allclose(theta, edge, atol=100 * np.finfo(dtype).eps)


def test_arguments_rounded_over_their_own_edge_are_accepted():
    assert theta_from_epsilon(0.3 - 0.1 - 0.2, sigma=np.nextafter(1, 0), r=0.5) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"epsilon": 0.1}, "epsilon must be between 0.5 and 1 for sigma = 1.5, r = 0.5, but epsilon = 0.1"),
        ({"epsilon": 0.5 - 1e-12}, "between 0.5 and 1"),
        ({"epsilon": 1 + 1e-12}, "between 0.5 and 1"),
        ({"epsilon": np.nan}, "between 0.5 and 1 .* NaN"),
        ({"epsilon": [[0.6, 0.1]]}, r"at index \[0, 1\]"),
        (
            {"epsilon": Fraction(1, 2) - Fraction(1, 10**30), "sigma": Fraction(3, 2), "r": Fraction(1, 2)},
            "between 1/2 and 1",
        ),
        ({"epsilon": "1/4"}, "epsilon must hold real numbers"),
        ({"sigma": 0.9}, "sigma must be finite and at least 1"),
        ({"sigma": np.inf}, "sigma must be finite and at least 1"),
        ({"sigma": np.nan}, "sigma must be finite and at least 1"),
        ({"r": 0}, "r must be strictly between 0 and 1"),
        ({"r": 1}, "r must be strictly between 0 and 1"),
        ({"r": np.nan}, "r must be strictly between 0 and 1"),
        ({"epsilon": [0.6, 0.7], "r": [0.1, 0.2, 0.3]}, "do not broadcast"),
        ({"theta_plus": 0.1}, "both epsilon_plus and theta_plus"),
        ({"epsilon_plus": 2, "theta_plus": 0}, "epsilon_plus must be between 0 and 1"),
        ({"epsilon_plus": 0.25, "theta_plus": 0}, "between 0.75 and 1"),
        ({"epsilon_plus": 1, "theta_plus": 0}, "no epsilon between 0 and 1 is possible"),
    ],
)
def test_errors_state_the_range(arguments, message):
    with pytest.raises(ValueError, match=message):
        theta_from_epsilon(**{"epsilon": 0.6, "sigma": 1.5, "r": 0.5} | arguments)


def test_the_inverse_refuses_a_theta_whose_epsilon_is_no_rate():
    with pytest.raises(ValueError, match=r"theta must be between 0\.5 and 1"):
        epsilon_from_theta(0.25, sigma=1, r=0.5, epsilon_plus=0, theta_plus=0.5)


def test_delta():
    assert delta_from_flip_rates(Fraction(1, 10), Fraction(1, 5)) == Fraction(10, 7)
    assert delta_from_flip_rates([0, 0], [0, 0]).dtype == np.float64
    assert delta_from_flip_rates({"f": 0.5, "m": 0}, pd.Series({"m": 0.75, "f": 0})) == {"f": 2, "m": 4}
    assert delta_from_flip_rates({"f": 0.5, "m": 0}, 0) == {"f": 2, "m": 1}
    assert delta_from_flip_rates(pd.Series([0.5, 0]), [0, 0.75]) == {0: 2, 1: 4}


@pytest.mark.parametrize(
    ("plus", "minus", "message"),
    [
        (0.7, 0.3, r"theta_plus \+ theta_minus must be below 1"),
        (np.float32(0.9), np.float32(0.1), "must be below 1"),
        (Fraction(1, 2), Fraction(1, 2), "must be below 1"),
        ({"f": 0.6}, {"f": 0.6}, "for group 'f', theta_plus"),
        ({"f": 0.1}, {"m": 0.1}, r"theta_minus is for \['m'\]"),
        (-0.1, 0, "theta_plus must be between 0 and 1"),
        (0, np.nan, "theta_minus must be between 0 and 1"),
    ],
)
def test_delta_errors(plus, minus, message):
    with pytest.raises(ValueError, match=message):
        delta_from_flip_rates(plus, minus)


def test_the_package_loads_nothing_heavy_but_numpy():
    script = (
        "import sys, derivlint.numeric; print(*{'sympy', 'scipy', 'pandas', 'derivlint.symbolic'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
