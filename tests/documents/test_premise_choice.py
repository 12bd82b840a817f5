"""Which of the statements in force are put before the engines."""

import pytest
from documents.checked_text import derivation, display, flags, last, premises, word

RATES = r"\section{Model} Let $r_k \in (0,1)$ and $q_k = 1 - r_k$. \section{Bounds} "
ROOT = display(r"z = \sqrt{q_k^2} = 1 - r_k")


def test_an_index_in_common_makes_no_fact_relevant():
    text = r"Assume $u_{t+1} = 2 u_t$, $v_{t+1} = v_t + c$ and $w_t > 0$. Then" + display(r"z = 3 u_{t+1} = 6 u_t")
    names = {name for fact in derivation(text).steps[-1].facts for name in fact.statement.names}
    assert names == {"u_{#}", "t", "z"}


def test_a_bound_on_an_index_is_still_taken():
    assert word(last(r"Let $t \ge 1$." + display(r"z = |t - 1| u_t = (t - 1) u_t"))) == "proved"


def test_a_range_lasts_with_a_definition_that_was_built_on_it():
    assert word(last(RATES + ROOT)) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"\section{Model} Let $q_k = 1 - r_k$. Now suppose that $r_k \in (0,1)$. \section{Bounds} " + ROOT,
        r"\section{A} Let $r_k \in (0,1)$. \section{B} Let $q_k = 1 - r_k$. \section{C} " + ROOT,
        r"\section{A} Let $x > 0$ and $g(x) = x^2$. \section{B} " + display(r"z = \sqrt{g(x)} = x"),
        RATES + display(r"z = \sqrt{r_k^2} = r_k"),
    ],
)
def test_no_other_range_outlasts_its_section(text):
    assert word(last(text)) != "proved"


CLASH = r"Let $p \in (0, 1)$ be an integer. "


def test_a_long_definition_that_the_step_does_not_need_stays_folded():
    text = (
        r"Let $z = (a + b + c + d + 1)^9$, $y = z^3 + w z$ and $w > 0$. Then \[ B = y^2 = z^6 + %s w z^4 + w^2 z^2 \]"
    )
    assert premises(last(text % 2)) == ["y = z³ + w z"]
    assert word(last(text % 3)) != "proved"


def test_facts_that_no_world_meets_do_not_block_a_step_that_needs_none():
    assert flags(CLASH + r"\[ z = (y + 1/p)^2 = y^2 + 2y/p + 1/p^2 \]") == "given proved"
    assert flags(CLASH + r"\[ z = (y + 1/p)^2 = y^2 - 2y/p + 1/p^2 \]") in ("given suspect", "given refuted")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ and $Z$ be random variables, and $Y = X + 1$. \[ z = E[YZ]/p = Y E[Z]/p \]",
        r"Let $u = x^2$. \[ z = \frac{\partial}{\partial x} (u x)/p = u/p \]",
        r"Let $u = 2x$. As a function of $x$, \[ q(x) \propto u e^x / p \propto e^x \]",
        r"Let $w = e^{i t}$, where $i$ is the imaginary unit. \[ z = |w|^2/p = w^2/p \]",
    ],
)
def test_a_step_without_its_facts_keeps_what_its_names_stand_for(text):
    assert word(last(CLASH + text)) != "proved"


DESCENT = r"""
Let $F: \mathbb{R}^d \to \mathbb{R}$, $x_{k+1} = x_k - h v_k$, $h > 0$, $M > 0$, $s > 0$ and $h \le 1/M$.
Let $K$ be a positive integer. We write $\mathbb{E}_k$ for the expectation conditioned on $x_k$.
Assume $\mathbb{E}_k[v_k] = \nabla F(x_k)$ and $\mathbb{E}_k\|v_k - \nabla F(x_k)\|^2 \le s^2$.
Assume that for all $u, v \in \mathbb{R}^d$,
\[ F(v) \le F(u) + \langle \nabla F(u), v - u \rangle + \frac{M}{2}\|v - u\|^2 . \]
Then \[ F(x_{k+1}) \le F(x_k) - h \langle \nabla F(x_k), v_k \rangle + \frac{M h^2}{2}\|v_k\|^2 \tag{1} \]
and \[ \mathbb{E}_k\|v_k\|^2 \le s^2 + \|\nabla F(x_k)\|^2 . \tag{2} \]
By (1) and (2),
\[ \mathbb{E}_k[F(x_{k+1})] \le F(x_k) - h \|\nabla F(x_k)\|^2 + \frac{M h^2}{2}(s^2 + \|\nabla F(x_k)\|^2)
\le F(x_k) - \frac{h}{2}\|\nabla F(x_k)\|^2 + \frac{M h^2 s^2}{2} . \]
Summing, \[ \frac{1}{K}\sum_{k=0}^{K-1}\mathbb{E}\|\nabla F(x_k)\|^2
\le \frac{%d}{h K}\sum_{k=0}^{K-1}(\mathbb{E}[F(x_k)] - \mathbb{E}[F(x_{k+1})]) + M h s^2 . \]
"""


def test_a_bound_is_summed_though_the_facts_that_led_to_it_are_still_in_scope():
    assert word(last(DESCENT % 2)) == "proved"
    assert word(last(DESCENT % 1)) != "proved"
