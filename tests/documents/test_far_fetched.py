"""True steps that lean on something unread, and that some edit or detour would turn into an identity."""

import pytest
from checked_text import claims, display, flags, verdicts


@pytest.mark.parametrize(
    "text",
    [
        r"We do not claim that $u > 0$ or $v > 0$. Hence \[ F = u v = u/v \]",
        r"Let $X$ be a random variable. \[ I = a + b \mathbb{E}[X] = a + b \mu \]",
        r"Let $V$ be a set. \[ F = \sum_{u \in V} d^+_u = \sum_{v \in V} d^-_v \]",
        r"The function $u$ obeys the law of the cavity at $t$. \[ f(t, u) = -u(t) = -u(t)^2 \]",
    ],
)
def test_a_far_fetched_edit_flags_nothing(text):
    assert flags(text) == "given needs-context"


def test_a_slip_in_a_calculation_is_still_flagged_beside_unread_words():
    assert flags(r"We never show that $u > v$. \[ w = (u - 1) v = u v + v \]") == "given suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"Sous la contrainte \[ g(x, y, z) = 0 \] on a $x = y$ et \[ g(x, y, z) = x + y + z - 5 = 0 \]",
        r"Assume $g(x, y) = 0$. \[ g(x, y) = x + y - 5 = 0 \]",
    ],
)
def test_a_constraint_that_is_spelled_out_is_no_slip(text):
    assert not {"suspect", "refuted"} & {*flags(text).split()}


def test_figures_may_be_put_in_for_symbols_but_must_be_worked_out_right():
    assert verdicts(r"\[ 15 \nu = u \eta \] \[ \tau = \frac{\nu}{\eta} = \frac{3}{6} = 2 \]").split()[2:] == [
        "needs-context",
        "refuted",
    ]


def test_a_differential_inside_a_product_is_no_factor():
    assert "refuted" not in verdicts(r"The dimension is $d$. \[ g = a x \, d(p q) b = a x (q \, dp + p \, dq) b \]")


def test_a_bar_beside_a_modulus_may_be_the_conjugate():
    assert flags(r"\[ s = \frac{a}{|a|^2} = \frac{1}{\bar{a}} \]") == "given needs-context"


def test_superscripts_zero_and_one_may_be_labels():
    assert "refuted" not in verdicts(r"\[ r = a F^1 + (1 - a) F^0 + F = a (F^1 - F^0) + 2 F^0 \]")


def test_an_enumeration_after_a_thin_space_is_no_factor():
    text = r"Here $Y_t = X_t - m\ t = 1, 2, \dots, n$. So \[ S = \sum_{t=1}^n (X_t - m)^2 = \sum_{t=1}^n Y_t^2 \]"
    assert verdicts(text) == "given proved"


def test_rows_that_words_name_are_no_chain():
    rows = display(r"\text{monthly change} &= (p - q)^{12}", r"\text{yearly change} &= (p - q)^{1/12}")
    assert claims(rows)[1].startswith("yearlychange=")


def test_a_numbered_letter_may_be_an_entry_of_the_vector_beside_it():
    assert flags(r"Let $x \in \mathbb{R}^n$. \[ s = \|x\|^2 + 1 \ge x_1^2 + 1 \]") == "given needs-context"


def test_a_second_setting_is_no_slip():
    rows = r"\text{Set 1} \qquad a^4 &= 2, \qquad b = 5,", r"\text{Set 2} \qquad a^4 &= b^4 = 13"
    assert not {"suspect", "refuted"} & {*flags(display(*rows)).split()}


def test_rows_without_titles_share_their_values():
    assert flags(display("b &= 5,", "a^4 &= b^4 = 13")).endswith("refuted")
