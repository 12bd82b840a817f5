"""What the prose asserts, what it only mentions, and what it may explain."""

import pytest
from documents.checked_text import last, premises, verdicts, word

SIGN = r"\sqrt{\sigma^2} + 1 = \sigma + 1"
SYMMETRY = r"x^T A y = y^T A x"
PRODUCT = r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]"
VECTORS, RANDOM = "Let $x$ and $y$ be vectors. ", "Let $X$ and $Y$ be random variables. "


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Let $\sigma > 0$.", SIGN),
        (r"Let σ > 0.", SIGN),
        (r"Here $\sigma$ is positive.", SIGN),
        (r"Fix a non-negative number $\sigma$.", SIGN),
        (r"Assume $\sigma \in (0, 1)$.", SIGN),
        (r"Suppose $0 < \tau < \sigma$.", SIGN),
        (VECTORS + "The matrix $A$ is symmetric.", SYMMETRY),
        (VECTORS + "Let $A$ be a positive definite matrix.", SYMMETRY),
        ("Let $Q$ be an orthogonal matrix and $x$ a vector.", r"\|Qx\|^2 = \|x\|^2"),
        ("$X$ and $Y$ are independent.", PRODUCT),
        (RANDOM + "X and Y are independent.", PRODUCT),
        (RANDOM + "Suppose that $X$ is independent of $Y$.", PRODUCT),
        ("Let $X$ and $Y$ be uncorrelated random variables.", PRODUCT),
        (r"Let $X \sim \mathcal{N}(m, s^2)$.", r"\mathbb{E}[X^2] = m^2 + s^2"),
        (r"Let $X$ be a random variable with mean $m$ and variance $v$.", r"\mathbb{E}[X^2] = m^2 + v"),
    ],
)
def test_the_prose_supplies_facts(prose, claim):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert word(entry) == "proved"
    assert premises(entry)


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Let $\sigma < 0$.", SIGN),
        (r"Let $\tau > 0$.", SIGN),
        (r"Here $\sigma$ is not positive.", SIGN),
        (r"Without assuming $\sigma > 0$, we go on.", SIGN),
        (r"Here $\sigma$ need not be positive.", SIGN),
        (r"We do not assume $\sigma > 0$.", SIGN),
        (r"Suppose for contradiction that $\sigma > 0$. This is absurd.", SIGN),
        (r"We ask whether $\sigma > 0$.", SIGN),
        (r"Either $\sigma > 0$ or $\sigma < -1$.", SIGN),
        (r"The square of $\sigma$ is positive.", SIGN),
        (r"If $\sigma > 0$, the root is easy to take. We turn to the general case.", SIGN),
        ("% Let $\\sigma > 0$.\n", SIGN),
        (VECTORS + "The matrix $A$ is not symmetric.", SYMMETRY),
        (VECTORS + "Let $A$ be a skew-symmetric matrix.", SYMMETRY),
        (RANDOM + "$X$ and $Y$ are not independent.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are conditionally independent given $Z$.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are independent of $Z$.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are linearly independent.", PRODUCT),
        (r"We use $(a+b)^2 = a^2 + b^2$.", r"2(a+b)^2 = 2a^2 + 2b^2"),
    ],
)
def test_what_the_prose_does_not_assert_is_no_fact(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) != "proved"


def test_contradictory_prose_proves_nothing():
    assert word(last(r"Assume $x > 1$ and $x < 0$. Then \[ (x+1)^2 = x^2 + 1 \]")) != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Hence \[ a^2 + 2ab + b^2 = c^2 \]",
        r"Let $m$ be the mean of $a$ and $b$. Then \[ (a - m) + (b - m) = 0 \]",
        r"Suppose $a \bowtie b$. Then \[ a^3 + b = b^2 + 7a \]",
        r"Neglecting small terms, we get \[ (1 + x)^5 = 1 + 5x \]",
    ],
)
def test_what_the_text_may_explain_is_not_refuted(text):
    assert verdicts(text) == "needs-context"


@pytest.mark.parametrize(
    "text",
    [
        r"Under the null hypothesis $\mu=0$. Under the alternative, \[ (x-\mu)^2 = x^2+\mu^2 \]",
        r"The sum runs from $k=1$ to $n$, and each term is \[ (k+1)^2-k^2 = 2k^2+1 \]",
        r"The integrand has a pole at $x=a$, and \[ \frac{x^2+a^2}{x+a} = x \]",
    ],
)
def test_a_value_that_is_only_mentioned_proves_nothing(text):
    assert verdicts(text) != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"In steady state, \[ k_{t+1}-(1-\delta)k_t = \delta k_t \]",
        r"Without loss of generality the mean is zero. Then \[ \operatorname{Var}(X) = \mathbb E[X^2] \]",
        r"Hence \[ \frac{2}{3} = 66.7\% \]",
        r"Hence \[ \frac{2}{3} \times 100 = 66.7\% \]",
        r"With a step size $\eta$ and $0 \le \gamma \le 1$, \[ \eta\gamma^2 \le \eta\gamma \le \eta \]",
    ],
)
def test_what_is_right_in_its_setting_is_not_refuted(text):
    assert "refuted" not in verdicts(text)


def test_a_percentage_that_is_no_rounding_is_refuted():
    assert verdicts(r"Hence \[ \frac{2}{3} = 76.7\% \]") == "refuted"


def test_an_assumption_that_the_text_waives_is_not_offered():
    claim = r"\[ \nabla_x x^\top A x = 2Ax \]"
    assert verdicts("For a square matrix $A$ and a vector $x$, " + claim) == "conditional"
    assert verdicts("For a square matrix $A$, not necessarily symmetric, and a vector $x$, " + claim) == "refuted"
