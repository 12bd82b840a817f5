"""Notation whose usual reading would give a wrong verdict, each beside a twin that keeps the right one."""

import pytest
from checked_text import flags


def final(prose, formula):
    return flags(rf"{prose} \[ Z = {formula} \]").split()[-1]


SERIES = r"\sum_{t=0}^\infty \left(\frac{1+g}{1+r}\right)^t = \frac{1+r}{r-g}"
SQUARED_GAP = r"\mathbb{E}[(X-Y)^2] = 0"


@pytest.mark.parametrize(
    ("misleading", "plain", "formula"),
    [
        ("Let $g > r > 0$.", "Let $r > g > 0$.", SERIES),
        ("Let $x = 1$.", "Let $x = 2$.", r"\sum_{k=0}^{n-1} x^k = \frac{1-x^n}{1-x}"),
        ("Let $a = b$.", "Let $a > b$.", r"\frac{a^2 - b^2}{a - b} = a + b"),
        ("Let $a = b$ up to a constant.", "Let $a = b$.", "a - b = 0"),
        (r"Let $a \stackrel{+}{=} b$.", "Let $a = b$.", "a - b = 0"),
        ("If $x > 0$ there is nothing to prove. Hence", "If $x > 0$, then $2x > 0$. Hence", "|x| + 1 = x + 1"),
        ("Let $f$ be increasing for $x > 0$.", "Let $f$ be increasing.", r"f(-2) \le f(-1)"),
        (r"Let $X \stackrel{d}{=} Y$.", "Let $X = Y$.", SQUARED_GAP),
        ("Let $w(x) = x^2$.", "Let $w > 0$.", r"\int_0^1 w x \, dx = w \int_0^1 x \, dx"),
        ("Let $w(x) = e^x$.", "Let $w > 0$.", r"\frac{d}{dx}(w x) = w"),
        ("A body at $r$ has momentum $p$.", "Let $r, p > 0$.", r"r \times p = p \times r"),
        ("Let $u, v, w$ be velocities.", "Let $u, v, w > 0$.", r"(u \cdot v) w = u (v \cdot w)"),
        (r"We write $|\Sigma|$ for the determinant.", r"Let $\Sigma > 0$.", r"|4\Sigma| = 4|\Sigma|"),
        (
            r"Take an exponential distribution with mean $\lambda$. Let $X \sim \mathrm{Exp}(\lambda)$.",
            r"Let $X \sim \mathrm{Exp}(\lambda)$.",
            r"\operatorname{Var}(X) = \frac{1}{\lambda^2}",
        ),
    ],
)
def test_no_proof_where_the_text_shows_another_meaning(misleading, plain, formula):
    assert final(misleading, formula) != "proved"
    assert final(plain, formula) == "proved"


@pytest.mark.parametrize(
    ("meant", "slip"),
    [
        (r"200 \sin 5 = 17.4", r"200 \sin 5 = 27.4"),
        (r"\frac{592}{640} = 92.5", r"\frac{592}{640} = 82.5"),
        (r"2 \times 1.234(5) = 2.468(10)", r"2 \times 1.234(5) = 2.648(10)"),
        (r"1.200 + 300 = 1.500", r"1.200 + 300 = 1.600"),
        (r"\left[\frac{8-1}{2}\right] = 3", r"\frac{8-1}{2} = 3"),
        (r"0^3 1^2 = 00011", r"0^3 1^2 = 11"),
        (r"V \cos(\omega t) = V e^{i \omega t}", r"V \sin(\omega t) = V e^{i \omega t}"),
        (r"\int 2(x+1) \, dx = (x+1)^2 = x^2 + 2x", r"\int 2(x+1) \, dx = (x+1)^2 = x^2 + x"),
    ],
)
def test_a_habit_of_writing_is_no_mistake(meant, slip):
    assert final("So", meant) not in ("refuted", "suspect")
    assert final("So", slip) == "refuted"


def test_a_squared_function_may_be_applied_twice():
    assert final("Let $f(x) = 3x + 1$. Then", "f^2(x) = 9x + 4") == "needs-context"
    assert final("Let $f(x) = 3x + 1$. Then", "f^2(x) = 9x^2 + 6x + 2") == "refuted"


def test_the_last_link_may_be_the_equation_that_the_sentence_speaks_of():
    chain = r" \[ (x-1)^2 = x^2 - 2x + 1 = 2x + 1 \]"
    assert flags("The crossings lie at the solutions of" + chain) == "proved needs-context"
    assert flags("We have" + chain) == "proved refuted"


@pytest.mark.parametrize(
    ("reason", "formula"),
    [
        ("Ignoring constants,", r"\log\left(\frac{1}{\sqrt{2\pi}} e^{-x^2/2}\right) = -\frac{x^2}{2}"),
        ("In the limit of large $N$,", r"\frac{N(N-1)}{2} = \frac{N^2}{2}"),
        ("By symmetry,", "K_{12} + K_{21} = 2K_{12}"),
        (r"Optimising over $\eta$ gives", r"\frac{a}{\eta} + b\eta \le 2\sqrt{ab}"),
    ],
)
def test_a_reason_that_could_account_for_the_edit_keeps_the_step_from_being_refuted(reason, formula):
    assert final(reason, formula) != "refuted"
    assert final("So", formula) == "refuted"


def test_an_upper_index_under_a_derivative_is_no_power():
    assert (
        final("So", r"\frac{\partial y^0}{\partial x^\alpha} v = \frac{\partial t}{\partial x^\alpha} v")
        == "unsupported"
    )
    assert final("So", r"\frac{\partial}{\partial \sigma^2} \sigma^4 = 2\sigma^2") == "proved"
