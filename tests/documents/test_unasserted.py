"""What a text does not assert is neither a premise nor refuted, and its plain twin still is."""

import pytest
from documents.checked_text import flags

SQUARE = r"\[ (a+b)^2 = a^2 - 2ab + b^2 \]"
GAP = r"\[ c = n - m = 0 \]"
SUM = r"\[ S = \sum_{i=1}^n m = n m \]"
EXPONENTIAL = r"\[ C = e^{A+B} = e^A e^B \]"


def outcome(text):
    return flags(text).split()[-1]


@pytest.mark.parametrize(
    ("excused", "twin"),
    [
        ("A careless reader would get" + SQUARE, "We get" + SQUARE),
        (r"\[ H = \log 2^n = n \]", r"\[ H = \ln 2^n = n \]"),
        (r"\[ H = \log 8 = 3 \]", r"\[ H = \ln 8 = 3 \]"),
        (
            r"\[ w = \lim_{s \to 0} \frac{t^2}{s^2 + t^2} = 1 \]",
            r"Let $t > 0$. \[ w = \lim_{s \to 0} \frac{t^2}{s^2 + t^2} = 2 \]",
        ),
        (
            r"Using $1 - x \approx e^{-x}$, \[ p = (1-x)^2 = e^{-2x} \] \[ q = (1 - x)^2 = 1 - 2x \]",
            r"\[ p = (1-x)^2 = e^{-2x} \] \[ q = (1 - x)^2 = 1 - 2x \]",
        ),
    ],
)
def test_no_alarm_where_the_text_allows_another_reading(excused, twin):
    assert outcome(excused) not in ("refuted", "suspect")
    assert outcome(twin) == "refuted"


@pytest.mark.parametrize(
    ("doubtful", "twin"),
    [
        ("Unlike the Gaussian case, where $n = m$, there is a gap." + GAP, "We have $n = m$." + GAP),
        ("For the first group we have $n = m$." + GAP, "We have $n = m$." + GAP),
        ("Here $m$ is redrawn for each $i$." + SUM, SUM),
        (
            "Let $A$ and $B$ be the generators of the two semigroups." + EXPONENTIAL,
            EXPONENTIAL.replace("A", "a").replace("B", "b"),
        ),
    ],
)
def test_no_proof_from_what_holds_elsewhere_or_by_default(doubtful, twin):
    assert outcome(doubtful) != "proved"
    assert outcome(twin) == "proved"
