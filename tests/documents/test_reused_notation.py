"""Right steps whose letters or signs mean something else than they did before, each with a twin that is wrong."""

import pytest
from checked_text import flags

ROOT = r"\[ y = \sqrt{x^2} + x = 2x \]"


def lemma(statement, proof):
    return flags(rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}").split()[-1]


@pytest.mark.parametrize(
    "statement",
    [
        r"If $x > 0$, then \[ f(x) \le 2 \]",
        r"Let $f$ be a convex function and $c = 2$. If $x > 0$, then \[ f(x) \le c \]",
        r"If $x > 0$, then the loss satisfies \[ f(x) \le 2 \]",
        r"We have \[ f(x) \le 2 \] for all $x > 0$.",
        r"We have \[ f(x) \le 2, \quad x > 0 \]",
    ],
)
def test_the_condition_of_a_theorems_only_result_holds_in_its_proof(statement):
    assert lemma(statement, ROOT) == "proved"


@pytest.mark.parametrize(
    "statement",
    [
        r"If $x > 0$, then \[ f(x) \le 2. \] If $x < 0$, then \[ f(x) \le 3. \]",
        r"If $x > 0$, then \[ f(x) \le 2. \] Otherwise the function is bounded.",
        r"The function is bounded. Then \[ f(x) \le 2 \] for all $x > 0$. Moreover, it is even.",
        r"We have \[ f(x) \le 2 \] if and only if $x > 0$.",
        r"We have \[ f(x) \le 2 \] if $x > 0$, and $f(x) \le 3$ otherwise.",
        r"We have \[ f(x) \le 2 \] if $x > 0$, and conversely.",
        r"\begin{enumerate} \item $f$ is even. \item If $x > 0$, then \[ f(x) \le 2 \] \end{enumerate}",
        r"The function $f$ is convex, and \[ f(x) \le 2 \] for $x > 0$.",
        r"If $x < 0$, $f(x) = 1$. If $x > 0$, then \[ f(x) \le 2 \]",
        r"We have \[ f(x) \le 2 \] only if $x > 0$.",
        r"We have \[ f(x) \le 2 \] for some $x > 0$.",
        r"We have \[ f(x) \le 2 \] for $x > 0$; elsewhere the function is bounded.",
        r"We have \[ f(x) \le 2 \] with equality if $x > 0$.",
    ],
)
def test_the_condition_of_one_claim_among_several_is_no_fact_of_the_proof(statement):
    assert lemma(statement, ROOT) not in ("proved", "refuted")


def test_a_theorems_condition_ends_with_its_proof():
    text = r"\begin{lemma} If $x > 0$, then \[ f(x) \le 2 \] \end{lemma} \begin{proof} Easy. \end{proof}"
    assert flags(text + ROOT).split()[-1] != "proved"


def test_a_lemma_may_give_a_function_piece_by_piece():
    pieces = r"We have \[ f(x) = \begin{cases} 1 & x > 0 \\ 2 & x \le 0 \end{cases} \]"
    assert lemma(pieces, "Easy.") == "needs-context"


def test_a_law_in_a_theorems_condition_reaches_its_proof():
    statement = r"If $Z \sim N(0, 1)$, then \[ P(|Z| > t) \le 2 e^{-t^2/2} \]"
    assert lemma(statement, r"\[ P(Z \ge t) + P(Z \le -t) = 2 P(Z \ge t) \]") != "refuted"


EARLIER = r"\section{Systems} Let $b = 3 a x$. \section{Lines} "


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (
            EARLIER + r"We get \[ s = \frac{d}{dx} (a x + b) = a \]",
            EARLIER + r"We get \[ s = (a + b)^2 = a^2 + 3 a b + b^2 \]",
        ),
        (r"\[ s = 2 \odot 3 = 2 \]", r"\[ s = 2 \cdot 3 = 2 \]"),
        (
            r"Let $a, b, c$ be integers. \[ s = a \times (b \times c) = b (a \cdot c) - c (a \cdot b) \]",
            r"Let $a, b, c$ be integers. \[ s = a \cdot (b \cdot c) = b (a \cdot c) + c (a \cdot b) \]",
        ),
        (
            r"\[ v = e^{it} a + e^{is} b = e^{it} (a + e^{i(s-t)} b) \equiv a + e^{i(s-t)} b \]",
            r"\[ v = e^{it} a + e^{is} b = e^{it} (a + e^{i(s-t)} b) = a + e^{i(s-t)} b \]",
        ),
        (
            r"Let $X \sim \mathrm{Exp}(\beta)$. Then \[ s = E[X] + E[X] = 2 \beta \]",
            r"Let $X \sim \mathrm{Exp}(\lambda)$. Then \[ s = E[X] + E[X] = 2 \lambda \]",
        ),
        (
            r"From the left, \[ A = 2 (0 + 8) = 16. \] From the right, we have \[ A = 2 (8 + 64) \]",
            r"From the left, \[ A = 2 (0 + 8) = 16. \] From the right, we have \[ A = 2 (8 + 64) = 140 \]",
        ),
        (
            r"Auf $[0, 1]$ gilt \[ 0 \le x^2 + x^4 \le x + x^3 \]",
            r"For $x > 0$, \[ 0 \le x^2 + x^4 \le x + x^3 \]",
        ),
        (
            r"\[ a_n = \int_0^\pi (\cos(n x) + x \sin(n x)) / n \, dx = \int_0^\pi x \sin(n x) / n \, dx \]",
            r"\[ a = \int_0^\pi (\cos(n x) + x \sin(n x)) / n \, dx = \int_0^\pi x \sin(n x) / n \, dx \]",
        ),
        (
            r"Let $p > 0$. \begin{align*} p(2) &= 3/16 \\ p(4) &= 2/16 \end{align*}",
            r"Let $p > 0$. \begin{align*} 2 p &= 3/16 \\ 4 p &= 2/16 \end{align*}",
        ),
        (r"\[ s = (u + W) + (v + W) = (u + v) + W \]", r"\[ s = (u + w) + (v + w) = (u + v) + w \]"),
        (
            r"\[ (a * b) * c = (ab + a + b) * c = (ab + a + b) c + (ab + a + b) + c \]",
            r"\[ s = (ab + a + b) c = (ab + a + b) c + (ab + a + b) + c \]",
        ),
        (
            r"\[ s = P(A \cup B \cup C) = P(A) + P(B) + P(C) \]",
            r"Let $A$, $B$ and $C$ be any events. \[ s = P(A \cup B \cup C) = P(A) + P(B) + P(C) \]",
        ),
        (
            r"\[ p(\theta, y) = \frac{1}{y!} \theta^y e^{-\theta} \propto \theta^y e^{-\theta} \]",
            r"\[ p(\theta, y) = \frac{1}{y!} \theta^y e^{-\theta} \propto \theta^{-y} e^{-\theta} \]",
        ),
        (
            r"\begin{align*} n &= 1 & M &= 2 h \\ n &> 1 & K &= 3 h \end{align*}",
            r"\begin{align*} n &= 1 \\ &> 1 \end{align*}",
        ),
        (
            r"Let $\varphi$ be the golden ratio. Then \[ \varphi (\varphi + 1) = 2 \varphi + 1 \]",
            r"For all real $\varphi$, \[ \varphi (\varphi + 1) = 2 \varphi + 1 \]",
        ),
        (
            r"In steady state, capital no longer changes. Thus \[ k_{t+1} - (1 - \delta) k_t = \delta k_t \]",
            r"In steady state, capital no longer changes. Thus \[ y = k_t - (1 - \delta) k_t = -\delta k_t \]",
        ),
        (
            r"The pulse has the shape $g(t) = 1 - t^2$ inside its support. \[ \int_{-2}^2 g(t) dt = \frac43 \]",
            r"The pulse has the shape $g(t) = 1 - t^2$. \[ \int_{-2}^2 g(t) dt = \frac43 \]",
        ),
        (r"\[ w = \frac{h_i}{h_{i-1} + h_i} = \frac{1}{2} \]", r"\[ w = \frac{h_i}{h_i + h_i} = \frac{1}{3} \]"),
        (
            r"\[ h_i = \frac13 (h_i + h_{i-1} + h_{i+1}) = \frac12 (h_{i-1} + h_{i+1}) \]",
            r"\[ s = \frac13 (h_i + h_{i-1} + h_{i+1}) = \frac12 (h_i + h_{i-1} + h_{i+1}) \]",
        ),
        (
            r"Let $t := x - x_0$ and $0 \le x - x_0 \le 3h$. \[ \phi'(t) = 3t^2 - 8ht + 3h^2 = 0 \]",
            r"For all real $t$ and $h$, \[ 3t^2 - 8ht + 3h^2 = 0 \]",
        ),
    ],
)
def test_only_the_twin_is_refuted(right, wrong):
    assert "refuted" not in flags(right)
    assert "refuted" in flags(wrong)


def test_an_index_named_t_is_no_transpose():
    series = r"\[ p = \sum_{T=0}^\infty (\mathbf{W}^T) v = \sum_{T=%s}^\infty (\mathbf{W}^{T-1}) v \]"
    assert flags(series % 1) == "given proved"
    assert "proved" not in flags(series % 0)
    assert "proved" not in flags(r"\[ p = \sum_{k=0}^\infty f(c) = \sum_{k=1}^\infty f(c) \]")


def test_the_case_of_equality_is_no_condition_of_the_bound():
    assert flags(r"We have \[ y = \sqrt{x^2} \le x \] if $x > 0$.") == "given proved"
    assert "proved" not in flags(r"We have \[ y = \sqrt{x^2} \le x \] with equality if $x > 0$.")


def test_a_counterexample_outside_a_proofs_side_conditions_is_no_disagreement():
    mean = r"\[ s = \int_a^b \frac{1}{b - a} dx = 1 \]"
    assert flags(r"Let $0 < a < 1$. \section{Uniform}" + mean) == "given proved"
    assert "proved" not in flags("Let $b = a$." + mean)
