"""Superscripts that label, commands with no definition, and other ways in which papers depart from the manuals."""

import pytest
from documents.checked_text import derivation, last, link, verdicts, word

# Prose, a true claim with a hole, what fills it, and a near miss.
CLAIMS = [
    ("", r"2V^\pi(s) - V^\pi(s) + V^\pi(u) = V^\pi(HOLE) + V^\pi(s)", "u", "s"),
    ("", r"V^\pi(s) V^\pi(u) + 0 = HOLE", r"V^\pi(u) V^\pi(s)", r"V^{2\pi} s u"),
    ("", r"x^{k+1}(t) + x^{k+1}(t) = HOLE", "2x^{1+k}(t)", "2x x^k(t)"),
    ("", r"\partial_\epsilon (u^\epsilon(x) + x) = HOLE", r"\partial_\epsilon u^\epsilon(x)", "0"),
    ("", r"\frac{d}{dt} x^2(t) = HOLE", "2x(t) x'(t)", "x^2"),
    ("", r"p^k(1-p) + p^{k+1} = HOLE", "p^k", "p^{k+1}"),
    ("", r"a^{[l]} a^{[l]} + 0 = HOLE", r"(a^{[l]})^2", "a^{2l}"),
    ("", r"{k_f}_i + {k_{f}}_{i} = 2k_{f,HOLE}", "i", "j"),
    ("Let $x$ be real.", r"[x - 1]^+ HOLE (1 - x)^{+} = x - 1", "-", "+"),
    ("Let $x$ and $y$ be vectors.", r"<x, y> + <y, x> = HOLE x^\top y", "2", ""),
    ("Let $X$ be a random variable.", r"\mathbb{V}\text{ar}(2X) = HOLE \mathbb{C}\mathrm{ov}(X, X)", "4", "2"),
    ("", r"(a + b)^2 =^{(i)} a^2 + HOLE ab + b^2 \qquad \square", "2", ""),
    ("", r"\norm{2x} + \abs{-a} = HOLE \|x\| + |a|", "2", "4"),
    ("", r"\pmb(a + b\pmb) c = ac + HOLE", "bc", "b"),
    ("", r"\gls{s:a}[^2] + \gls{s:a} = \gls{s:a} \cdot (HOLE + \gls{s:a})", "1", "2"),
    (r"Let $\price = 2\cost$ be paid.", r"\price + \cost = HOLE\cost", "3", "2"),
    ("", r"\begin{cases} (a + b)^2 = a^2 + HOLE ab + b^2 \end{cases}", "2", "3"),
    ("Let $f$ be smooth.", r"\frac{\partial^2 f}{\partial x \partial y} + 1 = 1 + HOLE", r"\partial_{yx} f", "0"),
    ("", r"\lim_n \frac{n + 1}{n} = HOLE", "1", "0"),
    ("Let $X$ be a random variable.", r"\mathbb{E}^Q[2X] = HOLE \mathbb{E}^Q[X]", "2", "2^Q"),
    ("", r"n!/k!(n-k)! \cdot k! = HOLE", r"\frac{n!}{(n-k)!}", "n! (n-k)!"),
    ("", r"\sum_{i \in A \cap B} 2x_i = 2\sum_{i \in A HOLE B} x_i", r"\cap", r"\cup"),
    ("Let $x$ and $y$ be vectors.", r"1^\top (x + y) = 1^\top x + HOLE", r"y^\top \mathbf{1}", r"y^\top x"),
    ("", r"2\operatorname{\textnormal{ld}} a = \operatorname{ld} a + \operatorname{ld} HOLE", "a", "b"),
    (
        "Let $A$ and $B$ be matrices.",
        r"\lambda_{\max}(A + B) + \lambda_{\max} = \lambda_{\max} + HOLE",
        r"\lambda_{\max}(B + A)",
        r"\lambda_{\max}(A) + \lambda_{\max}(B)",
    ),
    (
        "Let $x$ and $y$ be vectors, and let $W$ be a matrix.",
        r"x^\top (\psi(Wy) + y) + \psi(x^\top y) = \psi(HOLE)^\top x + y^\top x + \psi(y^\top x)",
        "Wy",
        "Wx",
    ),
    (
        r"Let $x^k \in \mathbb{R}^n$ and $H^k, B \in \mathbb{R}^{n \times n}$.",
        r"H^k (H^{k+1} + B) x^k = HOLE x^k + H^k B x^k",
        "H^k H^{k+1}",
        "H^{k+1} H^k",
    ),
    (
        r"Let $\mathbf{q}$ be a vector, and $P$ a matrix.",
        r"\mathbf{q} (P + I) = \mathbf{q} P + HOLE\mathbf{q}",
        "",
        "2",
    ),
    ("", r"h(p) + 2h(1 - p) = h(p) + HOLE", "h(1 - p) + h(1 - p)", "h(2 - 2p)"),
    ("", r"x[n] + 2x[n - 1] = x[n] + HOLE", "x[n - 1] + x[n - 1]", "x[2n - 2]"),
    ("", r"2\sigma(a + b) = HOLE", r"\sigma(b + a) + \sigma(a + b)", r"\sigma(2a + 2b)"),
    ("", r"2A_{i_1 i_2} = A_{i_1 i_2} + A_{HOLE}", "i_1, i_2", "i_2 i_1"),
    ("Let $a > 0$.", r"\log 1/a + \log a = HOLE", "0", r"\log a"),
    ("", r"\log p(a \mid s) R + 0 = HOLE", r"R \log p(a \mid s)", r"\log (R p(a \mid s))"),
    ("", r"x_{\phantom{1}} + x = HOLE", "2x", "x"),
    ("", r"(a + b)^2 = \] \[ = a^2 + HOLE ab + b^2", "2", "3"),
    ("", r"(a + b)^2 = \] \[ a^2 + HOLE ab + b^2", "2", "3"),
]


@pytest.mark.parametrize(("prose", "claim", "right", "wrong"), CLAIMS)
def test_a_true_claim_is_proved_and_its_near_miss_is_not(prose, claim, right, wrong):
    text = rf"{prose} Hence \[ {claim} \]"
    assert verdicts(text.replace("HOLE", right)) == "proved"
    assert verdicts(text.replace("HOLE", wrong)) not in ("proved", "unread")


def test_a_chain_goes_on_after_a_full_stop_and_words():
    rows = r"(a+b)^2 &= (a+b)(a+b). \\ \intertext{Now expand the product:} &= a^2 + 2ab + b^2"
    assert verdicts(rf"\begin{{align}} {rows} \end{{align}}") == "proved proved"


def test_a_word_before_a_wide_space_is_no_factor():
    (step,) = derivation(r"\[ \text{minimize} \qquad C = a + b \]").steps
    assert step.given and not step.atoms and step.before.term.data == "C"


def test_an_undefined_letter_is_named_in_the_notes():
    entry = last(r"The pay is $\wage$. Hence \[ \wage + \wage = 2\wage \]")
    assert word(entry) == "proved" and r"`\wage` is not defined, and is read as a symbol." in entry.step.notes


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\first \second + \first = \second \first + \first + \second - \second", "conditional"),
        (r"\frac{d}{dt} (\wage + t) = 1", "conditional"),
        (r"\half x + x \half + \half = x + \half", "needs-context"),
        (r"(a \had b) c = a \had (b c)", "unread"),
        (r"(a^2 \had (b)) c = a^2 \had (b c)", "unread"),
        (r"(a b)\inv = a\inv b", "unread"),
        (r"1 + \mean(2x + 2y) = 1 + 2\mean(x + y)", "needs-context"),
    ],
)
def test_nothing_is_taken_for_granted_of_an_undefined_command(claim, verdict):
    mentions = r"We write $\first$, $\second$, $\wage$, $\half$, $\had$, $\inv$ and $\mean$."
    assert verdicts(rf"{mentions} \section{{Next}} Hence \[ {claim} \]") == verdict


@pytest.mark.parametrize(("figure", "is_refuted"), [("8700", False), ("8800", True), ("8710", True)])
def test_the_last_zeros_of_a_measure_may_be_padding(figure, is_refuted):
    assert (link(rf"100\,\text{{GPa}} \cdot 0.06\% = {figure}\,\text{{psi}}") == "refuted") is is_refuted


@pytest.mark.parametrize(("figure", "is_refuted"), [("85", False), ("84", True), ("86", True)])
def test_a_whole_number_before_a_power_of_ten_may_be_rounded(figure, is_refuted):
    assert (link(rf"144 \cdot 768^2 = {figure} \times 10^6") == "refuted") is is_refuted


def test_a_pi_that_is_a_whole_number_is_a_name():
    assert verdicts(r"The profit is \[ \pi = 10 \cdot 5 - 20 = 30 \]") == "given proved"
    assert verdicts(r"Hence \[ \pi = 4 \arctan 1 \]") == "proved"


@pytest.mark.parametrize("use", [r"\pi = k/n", r"0 < \pi < 1", r"\pi \in (0, 1)", r"v = \pi (1 - \pi)"])
def test_a_probability_called_pi_is_not_the_constant(use):
    assert link(r"2 \pi > 6", rf"We have \[ {use} \]") != "proved"
    assert "refuted" not in verdicts(rf"We have \[ {use} \] and \[ r = \cos \pi + \pi = \pi - 1 \]")


@pytest.mark.parametrize("use", [r"\pi = 4 \arctan 1", r"0 < \theta < \pi", r"\pi > 1", r"v = 1 - \pi/4"])
def test_other_uses_leave_pi_the_constant(use):
    assert link(r"2 \pi > 6", rf"We have \[ {use} \]") == "proved"
