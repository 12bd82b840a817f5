"""Words that name no symbol may still excuse a step. Words about the working do not."""

import pytest
from documents.checked_text import flags

SQUARE = r"\[ (a+b)^2 = a^2 + b^2 \]"
CHAIN = r"\[ (a+b)^2 = (a+b) (a+b) = a^2 + b^2 \]"
TWINS = r"\[ Q = q_1 + q_2 = 2 q_1 \]"


def outcome(text):
    return flags(text).split()[-1]


@pytest.mark.parametrize(
    ("excused", "twin"),
    [
        ("The pupil wrote" + SQUARE, "We obtained" + SQUARE),
        ("A common blunder is to write" + SQUARE, "It follows that" + SQUARE),
        ("Many people think that" + SQUARE, "Note that" + SQUARE),
        ("We have" + SQUARE + "which was mended later.", "We have" + SQUARE + "which we use later."),
        ("The curves meet at the roots of" + SQUARE, "Euler found the identity" + SQUARE),
        ("The generators are nilpotent, so" + SQUARE, "The terms are expanded, so" + SQUARE),
        ("The generators are nilpotent. Hence" + SQUARE, "The generators are nilpotent. We have" + SQUARE),
        ("With zorbic numbers," + SQUARE, "In the next line," + SQUARE),
        ("Points are written in projective form. We have" + SQUARE, "The terms are written out. We have" + SQUARE),
        ("Some scripts contain the line" + CHAIN, "We have" + CHAIN),
        (
            r"It shrinks by the divine proportion $p$ at each step. \[ r = p (p + 1) = 2 p + 1 \]",
            r"Let $p > 0$. \[ r = p (p + 1) = 2 p + 1 \]",
        ),
        ("The firms are alike. Output is" + TWINS, "Output is" + TWINS),
        (r"On a clock, \[ 9 + 5 = 2 \]", r"In total, \[ 9 + 5 = 2 \]"),
        (r"In binary, \[ 10 + 10 + 10 = 110 \]", r"It is late, so \[ 10 + 10 + 10 = 110 \]"),
        (r"They meet iff" + SQUARE, "We get" + SQUARE),
        (r"The dial wraps, so \[ 9 + 5 = 2 \]", r"Ann has 9 pears, so \[ 9 + 5 = 2 \]"),
        (r"We measure angles in degrees. \[ h = \sin(2 \cdot 3) = 0.105 \]", r"\[ h = \sin(2 \cdot 3) = 0.105 \]"),
    ],
)
def test_only_words_about_other_things_excuse(excused, twin):
    assert outcome(excused) != "refuted"
    assert outcome(twin) == "refuted"


def test_a_missing_term_is_still_a_suspect():
    assert outcome("The generators are nilpotent, so" + SQUARE) == "suspect"


def test_letters_that_were_brought_in_are_not_what_the_words_speak_of():
    assert outcome("Let $a, b > 0$. The weather is fine, so" + SQUARE) == "refuted"


def test_a_wrong_sign_is_not_excused():
    assert outcome(r"The generators are nilpotent, so \[ (a+b)^2 = a^2 - 2ab + b^2 \]") == "refuted"
