"""A defined name stands for its body where it is used, and an argument is never captured."""

import pytest
from documents.checked_text import last, word


@pytest.mark.parametrize(
    ("definition", "left", "right", "wrong"),
    [
        # An argument that has the name of a variable bound in the body.
        (r"f(t) = \sum_{k=1}^3 k t", "f(k) + k", "7k", "14 + k"),
        (r"g(t) = \int_0^1 x t \, dx", "2 g(x) + x", "2x", r"\frac{2}{3} + x"),
        (r"h(t) = \frac{d}{dx} (x t)", "h(x) + x", "2x", "3x"),
        # Arguments are put in all at once.
        ("f(x, y) = x - 2y", "f(y, x)", "y - 2x", "x - 2x"),
        ("f(x) = x^2 + 1", "f(f(x))", "(x^2+1)^2 + 1", "x^2 + 1"),
        # A parameter or a bound variable hides a definition of its name.
        ("x = 2a$ and $f(x) = x^2", "f(b) + x", "b^2 + 2a", "4a^2 + 2a"),
        ("k = 2a", r"k + \sum_{k=1}^3 k", "2a + 6", "8a"),
        # A definition depends on the variable of a binder around its use.
        ("u = x - m", r"\int_0^2 u \, dx", "2 - 2m", "2u"),
        ("u = x^2", r"\frac{d}{dx} (x u)", "3x^2", "u"),
        ("r_i = y_i - m", r"\sum_{j=1}^n r_j", r"\sum_{j=1}^n y_j - nm", r"\sum_{j=1}^n y_j - m"),
        ("Z = 2X", r"\mathbb{E}[Z X]", r"2\mathbb{E}[X^2]", r"Z \mathbb{E}[X]"),
        # Definitions build on each other.
        ("s = a + b$ and $t = s^2", "t - b^2", "a^2 + 2ab", "a^2 + ab"),
        # Derivatives in a square or in a defined name.
        (
            r"L = \log \sigma$ with $\sigma > 0",
            r"\frac{\partial L}{\partial \sigma^2}",
            r"\frac{1}{2\sigma^2}",
            r"\frac{1}{\sigma}",
        ),
        ("u = 2x", r"\frac{d}{du} u^2", "4x", "8x"),
    ],
)
def test_unfolding(definition, left, right, wrong):
    text = rf"Let $a, b, k, x, y$ be real. Let ${definition}$. Then \[ {left} = RIGHT \]"
    assert word(last(text.replace("RIGHT", right))) == "proved"
    assert word(last(text.replace("RIGHT", wrong))) == "refuted"


@pytest.mark.parametrize(
    ("fact", "claim"),
    [
        ("x > 0", r"\int_{-1}^1 |x| \, dx = \int_{-1}^1 x \, dx"),
        ("k + m = 1", r"\sum_{k=1}^3 (k + m) = 3"),
        ("x^2 = 1", r"\frac{d}{dx} x^2 = 0"),
    ],
)
def test_a_fact_says_nothing_of_a_bound_variable_of_the_same_name(fact, claim):
    assert word(last(rf"Assume ${fact}$. Then \[ {claim} \]")) != "proved"


def test_a_name_defined_by_itself_proves_nothing():
    assert word(last(r"Define $x := x + 1$. Then \[ 2x + y = 2x + y + 2 \]")) != "proved"


def test_a_cross_check_keeps_to_what_an_unfolded_hypothesis_implies():
    text = r"Let $T = \sqrt{a / m}$. \[ \sqrt{a / m} = T \implies \frac{a}{m} = T^2 \]"
    assert word(last(text)) == "proved"


def test_a_cross_check_keeps_a_property_of_a_defined_function():
    text = r"Let $g(x) = f(x) - c x$. Since $u$ is a minimizer of $g$, \[ z = g(u) \le g(x - h) \]"
    assert word(last(text)) == "proved"
