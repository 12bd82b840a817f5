"""Brackets that may take a part of a number, and sums that may run over pairs."""

import pytest
from documents.checked_text import last, word


def outcome(claim, prose=""):
    return word(last(rf"{prose} Hence \[ {claim} \]"))


@pytest.mark.parametrize(
    "claim",
    [
        "[x] - x = 0",
        "[x] = x",
        "2[x] + 2[z] = 2[x + z]",
        r"\{x\}^2 = x^2",
        r"\{x\} z = z x",
        "[x_i] - x_i = 0",
        "2[n/2] = n",
        r"\left[ \frac{n}{2} \right] + \frac{n}{2} = n",
        r"[\sqrt{n}] - \sqrt{n} = 0",
        "[nt] = tn",
        "[2.5] = 2.5",
        r"\int_0^1 [x] \, dx = \frac{1}{2}",
    ],
)
def test_brackets_that_group_nothing_may_take_a_part(claim):
    assert outcome(f"y = {claim}") == "unsupported"


@pytest.mark.parametrize(
    "claim",
    [
        "[x] + [x] = 2[x]",
        "[2x]^2 = 4x^2",
        r"3\left[ \frac{a}{b} \right] = \frac{3a}{b}",
        r"\sin[x] + \sqrt[3]{8} = 2 + \sin x",
        r"\frac{d}{dx}[x] = 1",
        "[x]_0^1 = 1",
        r"\sum_{i \in [n]} 1 = n",
    ],
)
def test_other_brackets_keep_their_meaning(claim):
    assert outcome(f"y = {claim}") == "proved"


def test_a_range_in_brackets_is_still_a_fact():
    assert outcome(r"y = k + 1 \ge 2", r"Let $k \in [n]$.") == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"S = \sum_{i \ne j} x_i x_j = (\sum_i x_i)^2 - \sum_i x_i^2",
        r"S = \sum_{i \ne j}^n (x_i - x_j) = 0",
        r"S = \sum_{i < j}^3 x_i x_j = x_1 x_2 + x_1 x_3 + x_2 x_3",
        r"S = \sum_{i < j} x_i x_j = \sum_{k < l} x_k x_l",
        r"S = \sum_{j \ne i} 2 x_i x_j = 2 \sum_{j \ne i} x_j x_i",
        r"S_j = \sum_{i \ne j} x_i x_j = x_j (\sum_i x_i - x_j)",
        r"S = \sum_j \sum_{i \ne j} x_i x_j = \sum_j x_j \sum_{i \ne j} x_i",
        r"S = \sum_{i \ne j}^n 1 = n - 1 \quad \forall j",
    ],
)
def test_the_second_index_runs_unless_something_fixes_it(claim):
    assert outcome(claim) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\sum_{i \ne j}^n 1 = n - 1",
        r"\sum_{i \ne j}^n \frac{x_j}{x_j} = n - 1",
        r"\sum_{j \ne i}^n (x_i - x_j) = 0",
        r"\sum_{i \ne j} x_i x_j = (\sum_i x_i)^2",
        r"\sum_{1 \le i < j} x_i x_j = \sum_{1 \le k < l} x_k x_l + 1",
    ],
)
def test_what_depends_on_a_doubtful_second_index_stays_open(claim):
    assert outcome(f"S = {claim}") in ("unsupported", "needs-context")


def test_an_index_that_the_prose_fixes_is_not_summed_for_sure():
    assert outcome(r"S = \sum_{i \ne j}^n (x_i - x_j) = 0", "Let $j$ be an integer.") == "unsupported"


def test_bracketed_capitals_commute_unless_the_text_speaks_of_matrices():
    assert outcome("y = [K][M] = [M][K]") == "proved"
    assert outcome("y = [K][M] = [M][K]", "We assemble the matrices.") == "unsupported"


@pytest.mark.parametrize(
    ("meant", "slip"),
    [
        (r"D(uv) = u Dv + v Du", r"D(u + v) = Du + 2Dv"),
        (r"\delta(u^2) = 2u \delta u", r"\delta(u + v) = \delta u - \delta v"),
        (r"\frac{d}{dx}(x y) = y + x y'", r"\frac{d}{dx}(x^2 y) = 3 x y"),
        (r"\frac{d}{dt}(e^{-t} u) = e^{-t}(u_t - u)", r"\frac{d}{dt}(e^{-t} u) = e^{-t} u"),
        (r"|z|^2 = z z^*", r"|x - x^*|^2 = x^2 + 2 x x^* + (x^*)^2"),
        (r"\vec p \cdot \vec p = p^2", r"\vec p \cdot (\vec p + \vec q) = \vec p \cdot \vec p - \vec p \cdot \vec q"),
        (r"|2 \pi \Sigma| = (2 \pi)^d |\Sigma|", r"|2 X|^n + |X|^n = 2 |X|^n"),
        (r"\log(2n) = \log n + 1", r"\log(2n) = \log n - \log 2"),
    ],
)
def test_a_habit_that_makes_a_step_true_excuses_no_other_slip(meant, slip):
    assert (outcome(f"r = {meant}"), outcome(f"r = {slip}")) == ("needs-context", "refuted")


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{Du}{Dt} t = u",
        r"\frac{\mathrm{D}}{\mathrm{D}t}(u^2) = 2 u \frac{\mathrm{D}u}{\mathrm{D}t}",
        r"\int_0^T \sigma \, dW_t = \sigma T",
        r"\int_0^T dB_s = \int_0^T ds",
    ],
)
def test_a_material_derivative_is_no_quotient_and_a_process_no_variable(claim):
    assert outcome(f"r = {claim}") == "unsupported"


def test_an_integral_against_a_process_is_linear():
    assert outcome(r"r = \int_0^t 2 \sigma_s dW_s = 2 \int_0^t \sigma_s dW_s") == "proved"
