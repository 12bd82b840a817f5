"""Rules for limits that have no closed form, for nested totals, and for powers with symbolic exponents."""

import pytest
from documents.checked_text import last, word

TO_INFINITY = r"\lim_{n \to \infty}"

# A step with a hole, what makes it true, and a near miss.
STEPS = [
    (rf"{TO_INFINITY} (a_n + 2 b_n) = {TO_INFINITY} a_n + @ {TO_INFINITY} b_n", "2", "3"),
    (rf"{TO_INFINITY} \frac{{a_n + n}}{{n}} = 1 @", rf"+ {TO_INFINITY} \frac{{a_n}}{{n}}", ""),
    (rf"{TO_INFINITY} \frac1n \sum_{{t=1}}^n (x_t - m) = -@ + {TO_INFINITY} \frac1n \sum_{{t=1}}^n x_t", "m", "2m"),
    (rf"{TO_INFINITY} \sum_{{k=1}}^n a_k = \sum_{{k=@}}^\infty a_k", "1", "2"),
    (r"\lim_{h \to 0} f(x+h) (g(h) + 1) = \lim_{u \to @} (f(x+u) g(u) + f(x+u))", "0", "1"),
    (r"\lim_{s^2 \to \infty} \frac{s^2}{s^2 + c} = @", "1", "0"),
    (r"\int_0^t \int_0^s f(u) \, du \, ds = \int_0^t @ f(u) \, du", "(t - u)", "u"),
    (r"\sum_{t=0}^\infty \sum_{s=0}^t a_s b_t = \sum_{s=0}^\infty \sum_{t=@}^\infty a_s b_t", "s", "s+1"),
    (r"\sum_{k=2}^\infty k(k-1) a_k x^{k-2} = \sum_{k=0}^\infty (k+@)(k+1) a_{k+2} x^k", "2", "3"),
    (r"\sum_{m=2}^\infty (m+r) a_m x^{m+r-1} = \sum_{m=0}^\infty (m+r+2) a_{m+2} x^{m+r+@}", "1", "2"),
    (r"\sum_{k=0}^n \binom{n}{k} a^{k+1} b^{n-k} = \sum_{k=1}^{@} \binom{n}{k-1} a^k b^{n-k+1}", "n+1", "n"),
    (r"\sum_{k=0}^n k! \, x^{k+r} = \sum_{j=1}^{n+1} (n+1-j)! \, x^{n+@-j+r}", "1", "2"),
    (r"\prod_{k=1}^n (a_k + k!) = \prod_{j=3}^{n+2} (a_{j-2} + (j-@)!)", "2", "1"),
    (r"(\sum_i |u_i\rangle\langle v_i|) |w\rangle = @ \sum_i |u_i\rangle\langle v_i|w\rangle", "", "2"),
    (r"\int_0^\infty f'(t) \, dt = @ - f(0)", r"\lim_{t \to \infty} f(t)", "0"),
    (r"\int_0^\infty e^{-x - 1/x} x^{-3/2} \, dx = @ \int_0^\infty e^{-1/t^2 - t^2} \, dt", "2", "4"),
    (r"a_{m+1} + a_{m+2} + \dots + a_n = \sum_{k=@}^n a_k", "m+1", "m"),
    (r"a_n x^n + a_{n-1} x^{n-1} + \dots + a_0 = \sum_{i=@}^n a_i x^i", "0", "1"),
    (r"\frac{1}{n+1} + \dots + \frac{1}{2n} = \sum_{k=n+1}^{@} \frac1k", "2n", "2n+1"),
    (r"r_{t+1} + g r_{t+2} + g^2 r_{t+3} + \cdots = r_{t+1} + @ (r_{t+2} + g r_{t+3} + \cdots)", "g", "g^2"),
    (r"a_m p_m + \sum_{k \ne m} a_k p_k = @ \sum_k a_k p_k", "", "2"),
    (r"\frac{\partial}{\partial \log x} (x^2 + \log x) = @ + 1", "2x^2", "0"),
    (r"\int_0^1 (f(h)/r)^{-a} f(h) \, dh = r \int_0^1 (f(h)/r)^{@-a} \, dh", "1", "2"),
]


def verdict(step):
    return word(last(f"Then $$Q = {step}$$"))


@pytest.mark.parametrize(("step", "right", "wrong"), STEPS)
def test_a_step_is_proved_and_its_near_miss_is_not(step, right, wrong):
    assert verdict(step.replace("@", right)) == "proved"
    assert verdict(step.replace("@", wrong)) != "proved"


def test_powers_may_be_joined_but_not_split_where_their_bases_may_be_negative():
    assert verdict(r"k^a l^{-a} = (k/l)^a") == "proved"
    assert verdict(r"(k/l)^a = k^a l^{-a}") != "proved"


def test_dots_are_not_filled_in_against_an_earlier_term():
    assert verdict(r"1 + 2 + 4 + \dots + 64 = 127") != "refuted"
    assert verdict(r"1 + 2 + 4 + \dots + 64 = 1057") != "proved"


def test_a_series_does_not_telescope_unless_its_terms_fade():
    assert verdict(r"\sum_{k=0}^\infty (a_k - a_{k+1}) = a_0") != "proved"


def test_a_symbol_that_is_subscripted_with_the_variable_is_no_constant():
    assert verdict(rf"{TO_INFINITY} \frac{{a_n}}{{n}} = 0") != "proved"
    assert word(last(r"As $n \to \infty$, $$1 + a_n/n = 1 + 2 a_n/n + O(1/n)$$")) != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\log \int\int p(r, m, t) \, dt \, dm @ \int\int q(m, t) \log \frac{p(r, m, t)}{q(m, t)} \, dt \, dm",
        r"\int\int q(f, u) \log \frac{q(f, u)}{p(f, u \mid y)} \, du \, df + a @ a",
        r"\log \sum_x 2^{-\ell_x} @ \sum_x p(x) \log \frac{1}{p(x) 2^{\ell_x}}",
    ],
)
def test_jensen_holds_one_way_under_a_joint_density_and_beside_other_terms(claim):
    text = rf"The model is $p(x \mid z)$. \[ L = {claim} \]"
    assert word(last(text.replace("@", r"\ge"))) == "proved"
    assert word(last(text.replace("@", r"\le"))) != "proved"


def test_a_joint_density_with_a_normal_factor_is_integrated_over_the_line():
    joint = r"The prior is $p(m \mid t)$. Let $t > 0$. \[ p(y, m, t) = \mathcal{N}(m; a, 1/t) \exp(-t y^2) \] Hence"
    assert word(last(rf"{joint} \[ \int p(y, m, t) \, dm = \exp(-t y^2) \]")) == "proved"
    assert word(last(rf"{joint} \[ \int p(y, m, t) \, dm = \exp(t y^2) \]")) != "proved"
