"""Terms that make no sense are left undecided, and break nothing."""

import pytest
from documents.checked_text import verdicts

PROSE = r"Let $A, B \in \mathbb{R}^{n \times n}$, $x \in \mathbb{R}^n$ and $z \in \mathbb{C}$."


@pytest.mark.parametrize(
    "term",
    ["(a, b) A", r"\max(A, B)", r"\frac{x}{A}", "x^A", r"\det(x)", r"\sin(x) A", r"\binom{A}{x}", r"\max(z, 1)", "A!"],
)
def test_an_ill_sorted_term_is_no_internal_error(term):
    found = verdicts(rf"{PROSE} Then \[ {term} = {term} + 0 = {term} + B \]").split()
    assert "internal-error" not in found and found[-1] != "proved"


def test_a_zero_vector_and_zero_are_the_same_argument():
    assert verdicts(rf"{PROSE} Then \[ s = f(x - x) + a = a + f(0) \]") == "given proved"


def test_a_fact_about_a_density_is_imposed_at_the_vectors_that_an_integral_runs_over():
    prose = r"Let $\theta \in \mathbb{R}^K$ and let $q$ and $p$ be densities, with $p(\theta) = \frac{1}{Z} r(\theta)$."
    integral = r"\int q(\theta) \log \frac{q(\theta)}{%s(\theta)} d\theta"
    assert verdicts(rf"{prose} Then \[ F = {integral % 'p'} - \log Z = {integral % 'r'} \]") == "given proved"
