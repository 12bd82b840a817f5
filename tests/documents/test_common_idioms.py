"""Ways of writing that papers use without comment, each with a twin that must not be proved."""

import pytest
from documents.checked_text import verdicts

NORMAL = r"\mathcal{N}(m, s^2)"
WHITENING = "Let $V$ and $W$ be square matrices, with $W^T W = V^{-1}$, and $x$ a vector."


@pytest.mark.parametrize(
    ("prose", "left", "right", "wrong"),
    [
        ("", r"\tanh'(x)", r"1 - \tanh^2(x)", r"1 + \tanh^2(x)"),
        ("", r"\int x e^x \, dx", r"x e^x - \int e^x \, dx", r"x e^x + \int e^x \, dx"),
        ("Let $x$ and $d$ be vectors.", r"\nabla f(x)^T d", r"d^T \nabla f(x)", r"-d^T \nabla f(x)"),
        ("Let $X$ have mean $m$ and standard deviation $s$.", r"\mathbb{E}[X^2]", "m^2 + s^2", "m^2 + s"),
        ("Let $H$ be the hat matrix.", "(I - H)(I - H)", "I - H", "I + H"),
        ("Let $P$ be the orthogonal projection onto a subspace.", "P^T P", "P", "I"),
        (WHITENING, r"\|Wx\|^2", "x^T V^{-1} x", "x^T V x"),
    ],
)
def test_a_true_step_is_proved_and_its_slip_refuted(prose, left, right, wrong):
    assert verdicts(rf"{prose} Then \[ {left} = {right} \]") == "proved"
    assert verdicts(rf"{prose} Then \[ {left} = {wrong} \]") == "refuted"


@pytest.mark.parametrize(
    ("enough", "too_little", "claim"),
    [
        (rf"Let $X, Y \overset{{iid}}{{\sim}} {NORMAL}$.", rf"Let $X, Y \sim {NORMAL}$.", r"\mathbb{E}[XY] = m^2"),
        (
            rf"Let $X_i \overset{{\text{{i.i.d.}}}}{{\sim}} {NORMAL}$.",
            rf"Let $X_i \sim {NORMAL}$.",
            r"\operatorname{Var}\left(\sum_{i=1}^n X_i\right) = n s^2",
        ),
        (
            "Let $P$ be an orthogonal projection matrix and $x$ a vector.",
            "Let $P$ be a projection matrix and $x$ a vector.",
            r"\|Px\|^2 = x^T P x",
        ),
        (
            "Write $A = U S V^T$ with $U$ and $V$ orthogonal.",
            "Write $A = U S V^T$ with $V$ orthogonal.",
            "A^T A = V S^T S V^T",
        ),
        ("Let $a > 0$ and $b > 0$.", "", r"\log(ab) = \log a + \log b"),
        ("Let $x > 0$.", "", "(x^a)^b = x^{ab}"),
    ],
)
def test_a_proof_needs_what_the_text_says(enough, too_little, claim):
    assert verdicts(rf"{enough} Then \[ {claim} \]") == "proved"
    assert verdicts(rf"{too_little} Then \[ {claim} \]") in ("conditional", "refuted", "needs-context")


@pytest.mark.parametrize(
    "prose",
    [
        "Let $H$ be the ridge hat matrix.",
        "Let $H$ be the hat matrix of a smoothing spline.",
        "Let $H$ be the hat matrix for ridge regression.",
        "Let $H$ be a learned linear projection.",
        "Let $H$ be a random projection matrix.",
        "Let $H$ be the query projection matrix.",
        "Let $H$ be the orthogonal projection of $X$ onto a subspace.",
        "Let $H$ be the orthogonal projection onto a convex set.",
        "Take random variables with $H$ and $Y$ orthogonal.",
    ],
)
@pytest.mark.parametrize("claim", ["H H + H = 2H", "H^T H + H = I + H"])
def test_a_matrix_word_in_another_sense_decides_nothing(prose, claim):
    assert verdicts(rf"{prose} Then \[ {claim} \]") == "needs-context"


def test_centred_data_may_explain_a_vanished_sum():
    claim = r"\[ \sum_{i=1}^n (x_i + a)^2 = \sum_{i=1}^n x_i^2 + n a^2 \]"
    assert verdicts(claim) == "refuted"
    assert verdicts("The data were centred. " + claim) == "needs-context"


def test_an_expectation_under_a_product_of_densities_is_under_the_joint_law():
    claim = r"\[ z = E_{%s}[\log p(y)] = E_{p(y)}[\log p(y)] \]"
    assert verdicts(claim % r"p(\theta) p(y|\theta)").endswith("proved")
    assert not verdicts(claim % r"p(\theta|y) p(y|\theta)").endswith("proved")


def test_a_density_of_vectors_that_do_not_vary_has_no_gradient():
    claim = r"Let $a$ and $b$ be vectors. \[ z = \nabla_a (q(x|%s) \, a^T b) = q(x|%s) \, b \]"
    assert verdicts(claim % ("b", "b")).endswith("proved")
    assert not verdicts(claim % ("a", "a")).endswith("proved")


def test_an_undefined_delta_may_be_diracs():
    claim = r"\[ z = \int_{-\infty}^\infty %s(x) e^{x} dx = \int_{-\infty}^\infty %s(x) dx \]"
    assert "refuted" not in verdicts(claim % (r"\delta", r"\delta"))


def test_a_calculation_within_a_hypothesis_is_checked():
    text = r"Assume that \[ z = (a + b)^2 = a^2 + %s a b + b^2 \]"
    assert verdicts(text % 2) == "given proved"
    assert verdicts(text % 3).split()[-1] not in ("proved", "given")
