"""Sentences about a notation, and sorts that outlast their section."""

import pytest
from documents.checked_text import derivation, last, verdicts, word

from derivlint.derivations.documents.formulas.notation import Topic
from derivlint.derivations.documents.prose.topics import topics

NORM = r"\|u + v\|^2 + \|u - v\|^2 = 2\|u\|^2 + 2\|v\|^2"


def is_set_apart(prose, claim):
    step = derivation(rf"{prose} Then \[ {claim} \]").steps[-1]
    return bool(step.unsupported or step.given)


@pytest.mark.parametrize(
    ("prose", "value"),
    [
        ("All logarithms are to base 2.", "6"),
        (r"Throughout, $\log$ is the logarithm to base $8$. \section{Next}", "2"),
        ("Logs are taken in base two.", "6"),
    ],
)
def test_a_stated_base_takes_effect(prose, value):
    assert verdicts(rf"{prose} Then \[ \log 64 = {value} \]") == "proved"
    assert verdicts(rf"{prose} Then \[ \log 64 = \ln 64 \]") == "refuted"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("All logarithms are to an arbitrary base.", r"\log e^x = x"),
        ("Logs are to base 2. From now on logs are to base 10.", r"\log 4 + 1 = 3"),
        ("All divisions are integer divisions.", "2 (n/2) = n"),
        ("Write $||A||$ for the largest entry of $A$.", r"||A|| + 1 = 1 + ||A||"),
        (r"Let $\langle\cdot,\cdot\rangle$ denote a bilinear form.", r"\langle u, v \rangle = \langle v, u \rangle"),
        ("Superscripts denote the time level.", "u^{n+1} - u^n = u^n (u - 1)"),
        ("Angles are in degrees.", r"2 \sin 30 = 1"),
        ("We use the summation convention.", "2 A_{ij} x_i x_j = 2 A_{ji} x_i x_j"),
        ("We work modulo 2.", "(x + y)^2 = x^2 + y^2"),
        (r"Let $x, y \in \mathbb{F}_2$.", "(x + y)^2 = x^2 + y^2"),
        (r"Let $x \in \mathbb{C}^n$.", "|x|^2 + 1 = x^2 + 1"),
    ],
)
def test_a_notation_with_its_own_meaning_is_not_taken_at_face_value(prose, claim):
    assert is_set_apart(prose, claim)
    assert not is_set_apart("", claim)
    assert "modulo" in prose or not is_set_apart(prose, "(a + b) c = ac + bc")


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Here $\|\cdot\|$ is the Euclidean norm.", NORM),
        (r"Let $\|\cdot\|$ be any norm. Now $\|\cdot\|$ denotes the Euclidean norm.", NORM),
        (r"Here $\|u\|$ is small.", NORM),
        (r"Here $\log$ denotes the natural logarithm.", r"\log e^x = x"),
        ("Taking logarithms is the next step.", r"\log e^x = x"),
        ("The models differ in degrees of freedom.", r"2 \sin x = \sin x + \sin x"),
        (r"Let $z$ be complex. \section{Later} Let $z$ be real.", "|z|^2 + 1 = z^2 + 1"),
        ("The prices were rounded.", "100 / 12 = 8"),
    ],
)
def test_the_usual_meaning_changes_nothing(prose, claim):
    assert not is_set_apart(prose, claim)


def test_a_rounded_figure_is_not_refuted():
    claim = r"the price is \[ 100 / 12 = 8 \]"
    assert verdicts(f"Hence {claim}") == "refuted"
    assert verdicts(f"To the nearest cent, {claim}") in ("given", "unsupported")


def test_a_set_of_matrices_holds_no_numbers():
    assert verdicts(r"Let $A, B \in M_n(\mathbb{R})$. Then \[ (A + B)^2 = A^2 + 2AB + B^2 \]") != "proved"


def test_topics_are_whole_words():
    assert not topics("An accurate bound on the complexity")
    assert topics("The rate of a complex wave") == {Topic.RATE_PARAMETER, Topic.COMPLEX_NUMBERS}


def test_arithmetic_means_are_no_convention():
    prose = "Flatness is the ratio of the geometric and arithmetic means of the spectrum."
    assert verdicts(rf"{prose} Then \[ (a + b)^2 = a^2 + 2ab + b^2 \]") == "proved"


@pytest.mark.parametrize(
    ("remark", "later"),
    [
        ("Addition is a costly part of the circuit.", "proved"),
        ("All operations take the state as an argument.", "proved"),
        ("Throughout, addition is a carry-free operation.", "unsupported"),
        ("Addition is modulo 2.", "unsupported"),
        ("All arithmetic is tropical.", "unsupported"),
    ],
)
def test_a_remark_on_addition_ends_with_its_section(remark, later):
    step = r" \[ z = (a + b)^2 = a^2 + 2ab + b^2 \]"
    assert word(last(r"\section{One} " + remark + step)) == "unsupported"
    assert word(last(r"\section{One} " + remark + r" \section{Two}" + step)) == later


@pytest.mark.parametrize("said", ["Here the logarithm is the decimal one.", "The base of the logarithm is ten."])
def test_words_on_the_logarithm_keep_it_from_being_taken_as_natural(said):
    assert verdicts(said + r" Then \[ \frac{d}{dx} \log x = \frac{1}{x} \]") == "conditional"


@pytest.mark.parametrize(
    ("name", "is_euclidean"),
    [
        (r"$\ell_2$ norm for vectors", True),
        (r"$\ell_2$-norm", True),
        ("usual 2-norm", True),
        (r"$\ell_1$ norm", False),
        (r"weighted $\ell_2$ norm", False),
        (r"$\ell_1$ or $\ell_2$ norm", False),
    ],
)
def test_the_second_norm_is_the_euclidean_one(name, is_euclidean):
    text = rf"Throughout, $\|\cdot\|$ denotes the {name}. \[ r = \|x + y\|^2 = \|x\|^2 + 2 x^T y + \|y\|^2 \]"
    assert (word(last(text)) == "proved") is is_euclidean
