import pytest
from documents.checked_text import verdicts


def second_moment(words, value):
    return verdicts(rf"Let $X$ be {words}. Then \[ 2 \mathbb{{E}}[X^2] = 2 \left({value}\right) \]")


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("a standard normal random variable", "1"),
        (r"normally distributed with mean $\mu$ and variance $\sigma^2$", r"\mu^2 + \sigma^2"),
        (r"Gaussian with mean $\mu$ and variance $v > 0$", r"\mu^2 + v"),
        (r"exponential with rate $\lambda > 0$", r"\frac{2}{\lambda^2}"),
        (r"a Poisson random variable with mean $\lambda$", r"\lambda^2 + \lambda"),
        ("a Bernoulli variable with success probability $p$", "p"),
        ("binomial with parameters $n$ and $p$", "n p (1 - p) + n^2 p^2"),
        ("gamma distributed with shape $a$ and rate $b$", r"\frac{a (a + 1)}{b^2}"),
        ("uniform on $[a, b]$, with $a < b$", r"\frac{a^2 + a b + b^2}{3}"),
    ],
)
def test_a_law_in_words_gives_its_moments(words, value):
    assert second_moment(words, value) == "proved"
    assert second_moment(words, value + " + 1") != "proved"


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("approximately standard normal", "1"),
        ("not standard normal", "1"),
        ("standard normal given $Y$ is positive", "1"),
        ("a standard normal variable truncated to $[0, 1]$", "1"),
        (r"exponential with mean $\lambda$", r"\frac{2}{\lambda^2}"),
        (r"uniform on $\{0, 1\}$", r"\frac{1}{3}"),
        ("discrete uniform on $[0, 3]$", "3"),
    ],
)
def test_a_qualified_law_is_not_the_plain_one(words, value):
    assert second_moment(words, value) != "proved"


@pytest.mark.parametrize("law", [r"$z \sim \mathcal{N}(0, 1)$", "$z$ be standard normal"])
def test_a_scalar_law_does_not_make_a_vector_a_scalar(law):
    assert verdicts(rf"Let $z \in \mathbb{{R}}^d$. Let {law}. Then \[ 2 \mathbb{{E}}[z^\top z] = 2 \]") != "proved"
