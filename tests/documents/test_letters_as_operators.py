"""Letters that stand where a factor would, and mean something else."""

import pytest
from documents.checked_text import flags, link


@pytest.mark.parametrize(
    "claim",
    [
        r"\delta (a b c) = \delta (a b) c + a b \, \delta c",
        r"\delta (R^T \dot R) = \delta R^T \dot R + R^T \delta \dot R",
        r"(\mathcal{L}_\xi g) b + g (\mathcal{L}_\xi b + w) = \mathcal{L}_\xi (g b) + g w",
        r"D (u v) = u D v + v D u",
    ],
)
def test_a_letter_that_obeys_the_product_rule_is_no_factor(claim):
    assert flags(rf"\[ r = {claim} \]") == "given needs-context"


def test_a_discount_factor_is_one():
    assert link(r"\delta (p V + q W) = \delta p V + q \delta W") == "proved"
    assert link(r"\delta (p V + q W) = \delta p V - \delta q W") == "refuted"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\mathbb{E}(X - Y) \mathbf{1}_{X \ne Y} = \mathbb{E}[(X - Y) \mathbf{1}_{X \ne Y}]", "proved"),
        (r"\mathbb{E}(a^T X)^2 = \mathbb{E}[(a^T X)^2]", "proved"),
        (r"\Omega(1) \cdot \Omega(n^2) = \Omega(n^2 + 1)", "needs-context"),
        (r"L P f(x) = P L f(x)", "conditional"),
        (r"a b f(x) = b a f(x)", "proved"),
    ],
)
def test_a_letter_before_a_bracket_reaches_as_far_as_its_field_means(claim, verdict):
    assert link(claim) == verdict


def test_an_identity_beside_numbers_is_one():
    assert link(r"x - \eta h x = (I - \eta h) x") == "needs-context"
    assert link(r"x - \eta h x = (I + \eta h) x") != "proved"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"A flow has density $\rho$ and velocity $u$. \[ \partial_x (\rho u) = \rho \partial_x u \]", "conditional"),
        (r"Let $\rho > 0$ be a constant. \[ \partial_x (\rho u) = \rho \partial_x u \]", "proved"),
        (r"Let $Z$ be the norm of $p_\theta$. \[ \partial_\theta (\theta x - \log Z) = x \]", "conditional"),
        (r"For the units, \[ a b = -b a \]", "needs-context"),
    ],
)
def test_a_described_letter_may_vary_or_have_a_law(text, verdict):
    assert flags(text) == verdict
