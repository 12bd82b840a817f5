"""Words that give no fact still keep a proof from resting on a default that they put in doubt."""

import pytest
from documents.checked_text import last, word

NORM = r"\|u + v\|^2 + \|u - v\|^2 = 2\|u\|^2 + 2\|v\|^2"
SQUARE = "(a+b)^2 = a^2 + 2ab + b^2"
PUT_IN_DOUBT = [
    ("Let $a$ and $b$ be permutations.", SQUARE, "a and b commute"),
    ("Take any two elements $a$, $b$ of the monoid.", SQUARE, "a and b commute"),
    ("Let $a, b \\in G$.", SQUARE, "a and b commute"),
    ("The fields $a$ and $b$ anticommute.", SQUARE, "a and b commute"),
    ("We work in a skew field.", SQUARE, "a and b commute"),
    ("The mass $m > 0$ falls as the fuel burns.", r"\frac{d}{dt}(m t) = m", "m does not depend on t"),
    ("The rate $r$ is time-dependent.", r"\int_0^T r \, dt = rT", "r does not depend on t"),
    ("The slope $b > 0$ is estimated from the sample.", "E[bX] = bE[X]", "b is not random"),
    ("All variables are complex.", "|a|^2 + 1 = a^2 + 1", "a is real"),
    ("Let $x^k$ denote the iterate.", "x^{k+1} x^{k-1} = (x^k)^2", "x^(k+1) is a power"),
    ("We measure all angles in degrees.", r"\frac{d}{dx} \sin x = \cos x", "angles are in radians"),
    ("We measure entropy in bits.", r"\frac{d}{dx} \log x = \frac{1}{x}", "log is the natural logarithm"),
    ("The slash denotes floor division.", "2 (n/2) + 1 = n + 1", "arithmetic is that of the real numbers"),
]


def verdict(prose, claim):
    return word(last(rf"{prose} Then \[ {claim} \]"))


@pytest.mark.parametrize(("prose", "claim", "default"), PUT_IN_DOUBT)
def test_the_default_becomes_a_condition(prose, claim, default):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert (word(entry), [fact.name for fact in entry.verdict.needs]) == ("conditional", [default])
    assert verdict("", claim) == "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Let $u, v \in \mathbb{R}^n$. Distances are measured in the sup norm.", NORM),
        (r"Let $\omega$ be a root of unity.", r"\omega^2 + 1 \ge 1"),
        ("Let $z = x + iy$.", "|z|^2 + 1 = z^2 + 1"),
        (r"Let $u, v \in \mathbb{R}^n$. Let $\|\cdot\|$ be any norm.", NORM),
        ("At equilibrium $x = 2y$.", "x - 2y + z = z"),
        ("We use base-10 logarithms.", r"\log e^x = x"),
        ("Given $Z$, the variables $X$ and $Y$ are independent.", "E[XY] = E[X]E[Y]"),
        ("We have $a_n > 0$ for all sufficiently large $n$.", r"\sum_{n=1}^N |a_n| = \sum_{n=1}^N a_n"),
        ("Assume $x > 0$. We now drop this assumption.", "|x| + x = 2x"),
        ("Suppose that $c = 0$. Now we treat the remaining values.", "(x + c)^2 = x^2"),
    ],
)
def test_no_proof_outruns_the_words(prose, claim):
    assert verdict(prose, claim) != "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("Let $a$ and $b$ be permutations.", "(a+b)^2 = a^2 + ab + ba + b^2"),
        ("Let $a$ and $b$ be the fee and the toll.", SQUARE),
        ("Let $a > 0$ and $b > 0$ be fees.", SQUARE),
        (r"The weight $\lambda$ controls the penalty.", r"\frac{\partial}{\partial w}(\lambda w^2) = 2\lambda w"),
        (r"Let $\mu$ be the mean of $X$.", r"E[\mu X] = \mu E[X]"),
        (r"Let $u, v \in \mathbb{R}^n$. We bound the gradient norm. We use the norm of the sum.", NORM),
        ("We measure entropy in bits. Let $x, y > 0$.", r"\log(xy) = \log x + \log y"),
        ("Let $x^k$ denote the iterate.", "(x^k - x^{k+1})^2 = (x^{k+1} - x^k)^2"),
        ("Assume $x > 0$. This assumption is not restrictive.", "|x| + x = 2x"),
    ],
)
def test_harmless_words_cost_no_proof(prose, claim):
    assert verdict(prose, claim) == "proved"
