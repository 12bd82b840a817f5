"""`assert_implements`: which inputs it tries, and what it reports."""

import numpy as np
import pytest
from equation_papers import stated

from derivlint import DerivationError, assert_implements, equation
from derivlint.numeric import theta_from_epsilon

# Eq. 24 of the B-FARL paper as it is printed, with the slip in its second row.
EQ_24 = r"""$$\begin{aligned}
(1 - \varepsilon_1^-) \cdot N_{+1,1} + \varepsilon_1^+ \cdot N_{-1,1}
  &= (1 - \theta_1^-) \cdot \hat{N}_{+1,1} + \theta_1^+ \cdot \hat{N}_{-1,1} \\
(1 - \theta_1^+) \frac{1-r}{\sigma-r} N_{+1,1} &= (1 - \varepsilon_1^-) N_{+1,1} \\
\theta_1^- &= \frac{\sigma-r}{1-r} \varepsilon_1^- + \frac{1-\sigma}{1-r}
\end{aligned} \quad (24)$$
"""
RATES = {"names": {"epsilon": "epsilon_1_minus"}, "ranges": {"r": (0, 1), "sigma": (1, 3), "epsilon": (0, 1)}}


def failure(*arguments, **options):
    with pytest.raises(AssertionError) as caught:
        assert_implements(*arguments, **options)
    assert str(caught.value).endswith("This is a test, not a proof.")
    return str(caught.value)


@pytest.fixture
def closed_form(tmp_path):
    (tmp_path / "appendix.md").write_text(EQ_24)
    return equation(tmp_path / "appendix.md", 24, part=3)


def test_our_own_conversion_is_the_printed_formula(closed_form):
    said = assert_implements(
        theta_from_epsilon, closed_form, **RATES, where=lambda epsilon, sigma, r: epsilon >= (sigma - 1) / (sigma - r)
    )
    assert said.startswith("theta_from_epsilon agrees with the formula on 200 inputs (seed 0).")
    assert said.endswith("This is a test, not a proof.")


def test_our_own_conversion_refuses_inputs_at_which_the_printed_formula_is_no_rate(closed_form):
    said = failure(theta_from_epsilon, closed_form, **RATES)
    assert "The formula gives -" in said and "raises ValueError" in said and "narrow the test" in said


def test_the_simplest_input_is_reported_and_is_the_same_each_time(tmp_path):
    variance = stated(
        tmp_path,
        r"v = \frac{1}{n-1} \sum_{i=1}^n (x_i - m)^2",
        r"Let $m := \frac{1}{n} \sum_{j=1}^n x_j$.",
        unfold=True,
    )
    assert_implements(lambda x: np.var(x, ddof=1), variance)
    said = failure(lambda x: np.var(x), variance)
    assert "x = [0, 1]" in said or "x = [1, 0]" in said
    assert "The formula gives 0.5, and <lambda> gives 0.25." in said
    assert said == failure(lambda x: np.var(x), variance)


def test_the_papers_ranges_hold_and_are_what_makes_it_pass(tmp_path):
    assert "u < 0" in assert_implements(lambda u: -u, stated(tmp_path, r"y = \sqrt{u^2}", "Let $u < 0$."))
    assert "u = 1\n" in failure(lambda u: -u, stated(tmp_path, r"y = \sqrt{u^2}"))


def test_all_kinds_of_range_are_met(tmp_path):
    prose = r"Let $100 < T < 101$, $a < b$, $k \in \mathbb{N}$, "
    prose += r"$y_i \in \{0, 1\}$ and $p_i > 0$ with $\sum_{i=1}^n p_i = 1$."
    seen = []

    def function(T, a, b, k, p, y):
        seen.append(len(p))
        assert 100 < T < 101 and a < b and isinstance(k, int) and k >= 0 and set(y) <= {0, 1}
        assert min(p) > 0 and np.isclose(sum(p), 1)
        return T + a + b + k + p @ y

    assert_implements(function, stated(tmp_path, r"z = T + a + b + k + \sum_{i=1}^n p_i y_i", prose), trials=60)
    assert len(seen) == 60 and len(set(seen)) > 3


def test_a_range_beside_the_display_and_one_for_every_index_count(tmp_path):
    assert_implements(lambda u: u, stated(tmp_path, r"y = |u|, \qquad u \ge 0"))
    assert_implements(
        lambda s_t_minus_1: s_t_minus_1, stated(tmp_path, r"y_t = |s_{t-1}|", "Let $s_k > 0$ for all $k$.")
    )


def test_matrices_have_their_stated_properties(tmp_path):
    prose = r"Let $x \in \mathbb{R}^d$, and let $S \in \mathbb{R}^{d \times d}$ be symmetric positive definite."
    form = stated(tmp_path, r"q = x^T S^{-1} x", prose)
    assert_implements(lambda x, S: np.sum(np.linalg.solve(np.linalg.cholesky(S), x) ** 2), form, trials=50)
    assert "S = [[2]]" in failure(lambda x, S: x @ S @ x, form, trials=50)


def test_an_array_is_as_long_as_the_sum_over_it(tmp_path):
    assert_implements(lambda z, J: np.sum(z), stated(tmp_path, r"y = \sum_{j=1}^{2J} z_j"), trials=30)
    assert_implements(lambda z: np.sum(z[:-1]), stated(tmp_path, r"y = \sum_{j=0}^{n-1} z_j + 0 z_n"), trials=30)


def test_a_fact_about_one_cell_is_not_imposed_on_all(tmp_path):
    failure(lambda z: 0, stated(tmp_path, r"y = \sum_{j=1}^n z_j", "Let $z_M = 0$."))


def test_a_missing_transpose_is_found(tmp_path):
    product = stated(tmp_path, r"y = A^T x", r"Let $A \in \mathbb{R}^{d \times d}$ and $x \in \mathbb{R}^d$.")
    assert "d = 2" in failure(lambda A, x: A @ x, product, trials=50)


def test_tiny_values_a_boundary_and_nan_are_compared(tmp_path):
    failure(lambda u: 2e-20 * u, stated(tmp_path, r"y = 10^{-20} u"))
    step = stated(tmp_path, r"y = \begin{cases} 1 & u \ge 0 \\ 0 & u < 0 \end{cases}")
    assert "u = 0\n" in failure(lambda u: u > 0, step)
    assert "gives nan" in failure(lambda u: np.nan, step)
    assert "no number" in failure(lambda u: None, step)
    assert "shape (2,)" in failure(lambda u: [u >= 0] * 2, step)


def test_an_unknown_function_takes_a_fixed_value_and_inputs_are_copies(tmp_path):
    layer = stated(tmp_path, r"y = \sum_{i=1}^n f(z_i)")
    with pytest.raises(TypeError, match="give one in `fixed`"):
        assert_implements(lambda z: 0, layer)
    assert_implements(lambda z: np.tanh(z, out=z).sum(), layer, fixed={"f": np.tanh})
    assert_implements(np.exp, stated(tmp_path, "y = e^x"))


def test_a_test_that_could_try_nothing_does_not_pass(tmp_path):
    with pytest.raises(DerivationError, match="only 0 inputs"):
        assert_implements(lambda u: 0, stated(tmp_path, r"y = \log u", "Let $u < 0$."), trials=10)


def test_names_that_do_not_match_are_listed(closed_form):
    with pytest.raises(TypeError, match="the formula has no epsilon and the function takes no epsilon_1_minus"):
        assert_implements(theta_from_epsilon, closed_form)
    with pytest.raises(TypeError, match="no argument `rho`"):
        assert_implements(lambda **_: 0, closed_form, ranges={"rho": (0, 1)})
