"""The assumptions that are guessed for a document, and those that must not be."""

import pytest
from documents.checked_text import last, word

RANDOM = "Let $X$ and $Y$ be random variables."
VARIANCE = r"\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y)"
GRADIENT = r"\nabla_x (x^T A x) = 2Ax"
ROOT = r"\sqrt{x^2 y^2} + 1 = x|y| + 1"
RATES = r"p r_0 + (1 - p) r_1 = r_0"


@pytest.mark.parametrize(
    ("prose", "claim", "needs"),
    [
        ("", ROOT, "x > 0"),
        ("", r"z = p^y (1-p)^{1-y} = \exp(y \log p + (1-y) \log(1-p))", "0 < p < 1"),
        ("", r"ax = ay \Rightarrow x = y", "a ≠ 0"),
        ("", "(-1)^{2k} + k = 1 + k", "k is an integer"),
        (RANDOM, VARIANCE, "X and Y are independent"),
        ("Let $A$ be a square matrix and $x$ a vector.", GRADIENT, "A is symmetric"),
        ("Let $A$ be a square matrix, and $x$ and $y$ vectors.", r"Ax = Ay \Rightarrow x = y", "A is invertible"),
    ],
)
def test_only_the_assumption_that_is_needed_is_named(prose, claim, needs):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert (word(entry), [fact.name for fact in entry.verdict.needs]) == ("conditional", [needs])
    assert entry.verdict.counterexample is not None


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("Let $x < 0$.", ROOT),
        ("Let $x$ be any real number.", ROOT),
        ("Let $X$ and $Y$ be correlated random variables.", VARIANCE),
        (RANDOM + " $X$ and $Y$ are not independent.", VARIANCE),
        (RANDOM + r" Assume $\operatorname{Cov}(X, Y) = 1$.", VARIANCE),
        ("Let $A$ be a non-symmetric square matrix and $x$ a vector.", GRADIENT),
        (r"Assume $r_0 \neq r_1$.", RATES),
        (r"Assume $r_0 < r_1$.", RATES),
    ],
)
def test_what_the_text_denies_is_not_offered(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) in ("refuted", "needs-context")


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("", r"2x > 0"),
        ("", r"r_0 + 1 = r_1 + 1"),
        ("", r"3 r_0 + 2 c + 1 = 3 r_1 + 2 c + 1"),
        ("Let $A$ be a square matrix.", r"A^T = A"),
        ("Let $A$ be a square matrix.", r"2A^T = 2A"),
    ],
)
def test_the_claim_itself_is_not_offered(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) not in ("conditional", "proved")


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("", r"(a+b)^2 = a^2 + b^2"),
        ("", r"3 c (r_0 - r_1) = 2 c r_0 - 2 c r_1"),
        (RANDOM, r"3\operatorname{Cov}(X,Y) = 2(\mathbb{E}[XY] - \mathbb{E}[X]\mathbb{E}[Y])"),
    ],
)
def test_a_degenerate_case_is_not_offered(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) == "refuted"


def test_two_quantities_are_never_guessed_to_be_equal():
    assert word(last(rf"Then \[ {RATES} \]")) in ("refuted", "needs-context")


def test_an_assumption_does_not_excuse_a_slip():
    assert word(last(rf"{RANDOM} Then \[ {VARIANCE.replace(') + ', ') - ')} \]")) == "refuted"


def test_the_logarithm_of_zero_at_the_edge_of_a_range_refutes_nothing():
    claim = r"\[ z = (1 - 1/p)^p = \exp(p \ln(1 - 1/p)) \]"
    assert word(last(r"For all $p \ge 1$:" + claim)) != "refuted"
    assert word(last(r"For all real $x$: \[ z = \ln(x^2) = 2 \ln x \]")) == "refuted"
