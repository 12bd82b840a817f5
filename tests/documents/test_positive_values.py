"""Laws of logarithms and powers, where the text does not say that anything is positive."""

import pytest
from checked_text import last, word

from derivlint.symbolic.terms.printing import to_text


def step(formula, prose="So"):
    return last(rf"{prose} \[ Z = {formula} \]")


@pytest.mark.parametrize(
    "formula",
    [
        r"\log \frac{g(y)}{f(y)} = \log g(y) - \log f(y)",
        r"\log \prod_{i=1}^n g(x_i) = \sum_{i=1}^n \log g(x_i)",
        r"\log g(x)^a = a \log g(x)",
    ],
)
def test_a_function_under_a_logarithm_may_be_assumed_positive(formula):
    verdict = step(formula).verdict
    assert (verdict.status, [need.name for need in verdict.needs]) == ("conditional", ["g(u) > 0"])


def test_a_positive_function_does_not_excuse_a_slip():
    assert word(step(r"\log \frac{g(y)}{f(y)} = \log g(y) + \log f(y)")) == "refuted"


def test_a_real_power_has_a_positive_base_as_its_side_condition():
    verdict = step(r"\prod_{i=1}^n p^{x_i} = p^{\sum_{i=1}^n x_i}").verdict
    assert (verdict.status, [*map(to_text, verdict.side_conditions)][:1]) == ("proved", ["p > 0"])


@pytest.mark.parametrize("formula", [r"(x^2)^{a/2} = x^a", r"|x|^n = x^n", r"(p q)^a = p^a q^a"])
def test_a_law_that_fails_for_a_negative_base_stays_conditional(formula):
    assert word(step(formula)) == "conditional"


def test_a_sum_may_run_on_over_the_next_term():
    product = r"\log \prod_{i=1}^n p^{x_i} (1-p)^{1-x_i}"
    assert word(step(product + r" = \sum_{i=1}^n x_i \log p + (1-x_i) \log(1-p)", "Let $0 < p < 1$.")) == "proved"
    assert word(step(product + r" = \sum_{i=1}^n x_i \log p - (1-x_i) \log(1-p)", "Let $0 < p < 1$.")) != "proved"


def test_a_sum_may_run_on_past_a_term_without_its_index():
    logarithm = r"\log \prod_{i=1}^n \frac{\lambda^{x_i} e^{-\lambda}}{x_i!}"
    assert word(step(logarithm + r" = \sum_{i=1}^n x_i \log\lambda - \lambda - \log x_i!")) == "conditional"


def test_an_e_that_nothing_introduces_may_be_eulers_number():
    assert word(step(r"\log(2 e s) = 1 + \log(2 s)")) == "proved"
    assert word(step(r"\log(2 e s) = 1 + \log(2 s)", "Let $e > 0$ be the error.")) != "proved"


def test_a_power_is_integrated_from_zero_where_the_integral_converges():
    verdict = step(r"\int_0^1 x^a dx = \frac{1}{a + 1}").verdict
    assert verdict.status == "proved" and "a + 1 > 0" in map(to_text, verdict.side_conditions)
    assert word(step(r"\int_0^1 x^{-2} dx = -1")) != "proved"
