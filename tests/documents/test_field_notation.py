"""Notation and arguments that a field takes for granted, each with a twin that must not be proved."""

import pytest
from documents.checked_text import claims, last, verdicts, word

VECTORS = r"Let $x_t, u_i, v_j, \theta \in \mathbb{R}^d$."
PLANE = r"Let $x, y \in \mathbb{R}^n$ and $f: \mathbb{R}^n \to \mathbb{R}$."
DEFINITE = r"Let $V$ be positive definite, and $x, y \in \mathbb{R}^d$."
RANDOM = "Let $X$ and $Y$ be random vectors."


def outcome(prose, claim):
    return verdicts(rf"{prose} Then \[ z = {claim} \]").split()[-1]


@pytest.mark.parametrize(
    ("prose", "claim", "right", "wrong"),
    [
        (VECTORS, r"\nabla_{x_t} \|x_t - a x_0\|^2 = 2 (x_t %s a x_0)", "-", "+"),
        (VECTORS, r"\nabla_{u_i} \sum_{k=1}^n (u_k^T v_j)^2 = 2 (u_i^T v_j) %s", "v_j", "u_i"),
        (VECTORS, r"\nabla_\theta p(y|\theta) = %s \nabla_\theta \log p(y|\theta)", r"p(y|\theta)", "2"),
        (PLANE, r"\nabla (f(x) + \|x\|^2) = \nabla f(x) + %s x", "2", ""),
        (PLANE, r"f(y) - f(x) = \int_0^1 \langle \nabla f(x + t(y - x)), %s \rangle dt", "y - x", "x - y"),
        (PLANE, r"\nabla f(y) - \nabla f(x) = \int_0^%s \nabla^2 f(x + t(y - x)) (y - x) dt", "1", "2"),
        (DEFINITE, r"x^T y \le \|x\|_{%s} \|y\|_V", "V^{-1}", "V"),
        (DEFINITE, r"x^T V x \ge \lambda_{%s}(V) \|x\|^2", r"\min", r"\max"),
        (DEFINITE, r"x^T V^{-1} x \le \|x\|^2 / \lambda_{%s}(V)", r"\min", r"\max"),
        (RANDOM, r"E \langle X, Y \rangle \le %s \sqrt{E\|X\|^2} \sqrt{E\|Y\|^2}", "", r"\frac12"),
        ("Let $X$ be random.", r"E[X; X > t] + E[X %s X \le t] = E[X]", ";", r"\mid"),
        ("Let the $X_i$ be random.", r"P(\max_{1 \le i \le n} X_i > t) \le \sum_{i=%s}^n P(X_i > t)", "1", "2"),
        ("", r"E_{a \sim \pi(\cdot|s)}[Q(s, a)] = \sum_a %s Q(s, a)", r"\pi(a|s)", r"\pi(s|a)"),
        ("", r"E_{s \sim p(s), a \sim p(\cdot|s)}[Q(s, a)] = E_{%s}[Q(s, a)]", "p(s, a)", "p(s) p(a)"),
        ("", r"\partial_x (u^2) \partial_x v = %s u \partial_x u \partial_x v", "2", "3"),
        ("", r"\int_{-\infty}^\infty e^{x} \delta(x - a) dx = e^{%s}", "a", "-a"),
        (r"Here $\delta$ is the Dirac delta.", r"\int f(x) \delta(x + a) dx = f(%s)", "-a", "a"),
        ("", r"\int d^3x \, (A + 2 B) = \int d^3x \, A + %s \int d^3x \, B", "2", "3"),
        ("", r"\sum_k y_k (\delta_{kj} - p_j) = y_j %s p_j \sum_k y_k", "-", "+"),
        (r"Let $E[e_i e_j] = \delta_{ij}$.", r"E[(\sum_{i=1}^n e_i)^2] = %s", "n", "n^2"),
        (PLANE, r"\mathbf{1}^T x = %s \sum_{i=1}^n x_i", "", "n"),
        (PLANE, r"\mathbf{1}^T (x - \frac%s \mathbf{1} \mathbf{1}^T x) = 0", "1n", "2n"),
        (PLANE, r"\|x - y\|^2 = \sum_i (x_i %s y_i)^2", "-", "+"),
        ("", r"\frac{1}{|B|} \sum_{i \in B} (g_i - c) = \frac{1}{|B|} \sum_{i \in B} g_i - %s", "c", "|B| c"),
        ("", r"\sum_{s = \pm 1} e^{h s} = 2 \%s h", "cosh", "sinh"),
        ("", r"\sup_u (u t %s u^2) = t^2 / 4", "-", "+"),
        (r"Let $t > 0$.", r"\sup_{u > 0} (%s u t - u^2) = t^2 / 4", "", "-"),
        (PLANE, r"\arg\min_x (2 y^T x + \|x\|^2) = %s y", "-", ""),
        ("Let $X$ be random.", r"\%s_c E[(X - c)^2] = \mathrm{Var}(X)", "min", "max"),
        ("", r"\|\nabla (u - I v)\| \le \|\nabla u\| + \|\nabla %s\|", "(I v)", "v"),
        ("", r"\|f(\cdot, s) - g(\cdot, s)\|_1 \le \|f(\cdot, s)\|_1 + \|g(%s)\|_1", r"\cdot, s", r"s, \cdot"),
        ("", r"\nabla_x f(x', y) + 1 = 1 + \nabla_x f(%s, y)", "x'", "x"),
        ("", r"\|T^\pi Q - Q\|_\infty \le \|T^\pi Q\|_\infty %s \|Q\|_\infty", "+", "-"),
        ("", r"E_{x \sim p_{\mathrm{data}}}[f(x)] = \int p_{\mathrm{%s}}(x) f(x) dx", "data", "model"),
        ("", r"E_{q(x_t|x_0)}[\log \frac{q(x_t|x_0)}{p(x_t)}] = %s KL(q(x_t|x_0) \| p(x_t))", "", "-"),
        ("", r"\int_{B_r(y)} |f(x) + g(x)| dx \le \int_{B_r(y)} |f(x)| dx %s \int_{B_r(y)} |g(x)| dx", "+", "-"),
        ("", r"(n %s 1) \ge 1", r"\vee", r"\wedge"),
        (
            "",
            r"e^{\mathbf{k} \cdot (\mathbf{r} - \mathbf{r}')} = e^{%s\mathbf{k} \cdot (\mathbf{r}' - \mathbf{r})}",
            "-",
            "",
        ),
        ("", r"\mathrm{ReLU}(x) %s \mathrm{ReLU}(-x) = x", "-", "+"),
        ("", r"\mathrm{logit}(\mathrm{sigmoid}(x)) = %s", "x", "-x"),
        ("", r"\mathrm{softplus}(x) %s \mathrm{softplus}(-x) = x", "-", "+"),
        ("", r"\mathrm{erfc}(x) %s \mathrm{erf}(x) = 1", "+", "-"),
        (r"Let $\dot x = A x$, for a vector $x$ and a matrix $A$.", r"\frac{d}{dt} x^T x = %s x^T A x", "2", ""),
    ],
)
def test_the_step_is_proved_and_its_slip_is_not(prose, claim, right, wrong):
    assert outcome(prose, claim % right) == "proved"
    assert outcome(prose, claim % wrong) != "proved"


@pytest.mark.parametrize(
    ("enough", "too_little", "claim"),
    [
        ("", r"Let $\delta_{ij}$ be the dissimilarity of two items.", r"\sum_{j=1}^n \delta_{ij} x_j = x_i"),
        ("", r"Let $\mathrm{ReLU}(x) = \max(x, x/10)$.", r"\mathrm{ReLU}(x) \ge 0"),
        (
            "Let $A$ be a symmetric matrix and $x$ a vector.",
            "Let $A$ be a square matrix and $x$ a vector.",
            r"x^T A x \ge \lambda_{\min}(A) \|x\|^2",
        ),
        (
            VECTORS + r" Let $p_i \ge 0$ and $\sum_{i=1}^n p_i = 1$.",
            VECTORS + r" Let $\sum_{i=1}^n p_i = 1$.",
            r"\|\sum_{i=1}^n p_i u_i\|^2 \le \sum_{i=1}^n p_i \|u_i\|^2",
        ),
        (VECTORS + r" Let $i \ne j$.", VECTORS, r"\nabla_{u_i} (u_i^T u_j) = u_j"),
    ],
)
def test_a_proof_needs_what_the_text_says(enough, too_little, claim):
    assert outcome(enough, claim) == "proved"
    assert outcome(too_little, claim) != "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("", r"\int d^3x \, e^{-x^2} = \sqrt{\pi}"),
        ("", r"\int d^3x \, A B = A \int d^3x \, B"),
        ("", r"\delta_{ij} x_j + y_i = x_i + y_i"),
        ("", r"C_n^k + C_n^{k+1} = C_{n+1}^{k+1}"),
        ("", r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n"),
        ("", r"\partial_x D(x) \partial_x u(x) = D'(x) u'(x) + D(x) u''(x)"),
        ("Let $X$ be random.", r"\min_c E[(X - c)^4] = E[X^4] - 1"),
        (r"Let $x = r \cos u$ and $y = r \sin u$.", "dx^2 + dy^2 = dr^2 + r^2 du^2"),
        ("Let $X$ be random.", r"E|X| \le (E|X|^4)^{1/4}"),
    ],
)
def test_a_habit_that_is_not_certain_is_neither_proved_nor_refuted(prose, claim):
    assert outcome(prose, claim) not in ("proved", "refuted")


def test_an_e_that_is_also_a_quantity_is_no_mean():
    assert claims(r"Let $X$ be random. \[ z = E |X| \]") == ["z=E[|X|]"]
    assert claims(r"Let $X$ be random, and $m = E / c^2$. \[ z = E |X| \]") == ["z=E|X|"]


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (
            r"Let $h_l \in \mathbb{R}^d$, $W_l\in\mathbb{R}^{d\times d}$ and $h_{l+1} = W_l h_l$.",
            r"\nabla_{W_l} \|h_{l+1}\|^2 = 0",
        ),
        (r"Let $x_t\in\mathbb{R}^d$ and $m_{t+1} = 2 x_t$.", r"\nabla_{x_t} \|m_{t+1}\|^2 = 0"),
        (r"Let $X$ be a random variable and $E>0$ a constant.", r"E X^2 \ge (EX)^2"),
        (r"Let $k$ be a positive integer.", r"\min_k (k^2-k) = -\frac14"),
        (r"Let $p\in[0,1]$.", r"\max_p (4p - p^2) = 4"),
        (r"Subject to $x\ge 1$,", r"\min_x x^2 = 0"),
        (r"For $\lambda>0$ and any real $t$,", r"\inf_\lambda (\lambda^2 - \lambda t) = -t^2/4"),
        (r"Let $\delta(x) = e^{-x^2}$.", r"\int_{-\infty}^\infty \delta(x) f(x) dx = f(0)"),
        (
            r"Let $\delta_{ij} = 1$ if $i$ and $j$ are adjacent and $0$ otherwise.",
            r"\sum_{j=1}^n \delta_{ij} a_j = a_i",
        ),
        (r"Let $\delta_{ij}\sim N(0,1)$.", r"\sum_{j=1}^n \delta_{ij} a_j = a_i"),
        (r"Suppose $|\delta_{ij}| \le \epsilon$.", r"\sum_{j=1}^n \delta_{ij} a_j = a_i"),
        (r"Let $\Delta = (\delta_{ij})$ be a symmetric matrix.", r"\sum_{j=1}^n \delta_{ij} a_j = a_i"),
        (r"The strain is $\delta_{ij}$.", r"\delta_{ij}^2 = \delta_{ij}"),
        (r"Let $\delta_{ij}$ be the Kronecker delta and $1\le i\le n$.", r"\sum_{j=1}^{n-1} \delta_{ij} a_j = a_i"),
        (r"Let $N$ be a stopping time.", r"\mathbb{E}\sum_{i=1}^N X_i = \sum_{i=1}^N \mathbb{E} X_i"),
        (
            r"Let $\tau$ be the first time that $X_i>0$.",
            r"\mathbb{E}\sum_{i=1}^\tau X_i = \sum_{i=1}^\tau \mathbb{E} X_i",
        ),
        (
            r"Let $V$ be positive definite, $x\in\mathbb{R}^n$, and write $\|x\|_V^2 := x^\top V^{-1} x$.",
            r"\|x\|_V^2 = x^\top V x",
        ),
        (r"Let $V$ be positive definite, $x\in\mathbb{R}^n$, and $\|x\|_V = \|Vx\|$.", r"\|x\|_V^2 = x^\top V x"),
        (
            r"Let $x_i \in \mathbb{R}^d$ and let $\bar{x}$ be their mean.",
            r"\nabla_{x_i} \|x_i-\bar{x}\|^2 = 2(x_i-\bar{x})",
        ),
        (
            r"Let $x\in\mathbb{R}^n$ and let $\mathbf{1}$ denote the indicator of $S$.",
            r"\mathbf{1}^\top x = \sum_{i=1}^n x_i",
        ),
        ("", r"\frac{1}{r^2}\partial_r r^2 \partial_r r^2 = 4"),
    ],
)
def test_what_the_text_says_of_a_notation_stops_a_false_proof(prose, claim):
    assert outcome(prose, claim) != "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (
            r"Let $h_l \in \mathbb{R}^d$, $W_l\in\mathbb{R}^{d\times d}$ and $h_{l+1} = W_l h_l$.",
            r"\nabla_{W_l} \|h_{l+1}\|^2 = 2 h_{l+1} h_l^\top",
        ),
        (r"Let $x_{t+1} = 2 x_t$.", r"\frac{\partial x_{t+1}}{\partial x_t} = 2"),
        (r"Let $x_t \in \mathbb{R}^d$ and $x_t = a x_0 + b \epsilon$.", r"\nabla_{x_0} \|x_t\|^2 = 2 a x_t"),
        ("", r"E X^2 \ge (E X)^2"),
        ("", r"E(X+c) = EX + c"),
        (r"Let $\delta(x)=e^{-x^2}$.", r"\int_{-\infty}^\infty \delta(x) dx = \sqrt{\pi}"),
        (
            r"Let $\lambda_{\max}(A)$ denote the largest singular value of $A\in\mathbb R^{n\times n}$, $x$ a vector.",
            r"\|Ax\| \le \lambda_{\max}(A) \|x\|",
        ),
        (r"Let $X\sim N(\theta,1)$.", r"E[X; \theta=1] = 1"),
    ],
)
def test_what_the_text_may_mean_by_a_notation_stops_a_false_alarm(prose, claim):
    assert outcome(prose, claim) != "refuted"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (
            r"Let $V$ be positive definite, $x,y\in\mathbb{R}^n$, and write $\|x\|_V := \sqrt{x^\top V x}$.",
            r"x^T y \le \|x\|_{V^{-1}} \|y\|_V",
        ),
        (
            r"Let $x\in\mathbb{R}^n$ and let $\mathbf{1}$ denote the vector of ones.",
            r"\mathbf{1}^\top x = \sum_{i=1}^n x_i",
        ),
        (r"Let $\lambda>0$ and $t>0$.", r"\inf_\lambda (\lambda^2 - \lambda t) = -t^2/4"),
        (r"Let $\delta_{ij}$ be the Kronecker delta and $1\le i\le n$.", r"\sum_{j=1}^{n} \delta_{ij} a_j = a_i"),
        (r"Let $n$ be the number of observations $X_i$.", r"\mathbb{E}\sum_{i=1}^n X_i = \sum_{i=1}^n \mathbb{E} X_i"),
        (r"We draw $n$ independent copies $X_i$ of $X$.", r"\mathbb{E}\sum_{i=1}^n X_i = \sum_{i=1}^n \mathbb{E} X_i"),
    ],
)
def test_a_notation_that_the_text_explains_as_usual_keeps_its_rules(prose, claim):
    assert outcome(prose, claim) == "proved"


def test_a_coefficient_that_is_cut_off_is_not_refuted():
    claim = r"\frac{h^2}{8 m} \pi^2 = %s \frac{h^2}{m}"
    assert [outcome("", claim % figure) for figure in ("1.2337005", "1.2347005")] == ["needs-context", "refuted"]


def test_a_section_that_writes_one_mean_with_a_plain_e_writes_all_so():
    assert claims(r"\[ z = E[X] + E \xi^2 \]") == ["z=E[X]+E[ξ²]"]


@pytest.mark.parametrize(("figure", "expected"), [("0.667", False), ("0.767", True)])
def test_a_rounded_figure_may_be_complex(figure, expected):
    verdict = outcome("Let $i$ be the imaginary unit.", rf"\frac{{2 i}}{{3}} = {figure} i")
    assert (verdict == "refuted", verdict == "internal-error") == (expected, False)


def test_a_relative_clause_holds_whatever_we_do_with_its_subject():
    claim = r"f(x/2 + y/2) \le f(x)/2 + f(y)/2"
    assert outcome("We minimise $f$, which is convex.", claim) == "proved"
    assert outcome("We doubt $f$ and hope that it is convex.", claim) != "proved"


@pytest.mark.parametrize(("factor", "proved"), [("", True), ("2", False)])
def test_a_bound_is_carried_through_a_conditional_mean(factor, proved):
    text = rf"""Let $w_t$ and $g_t$ be random vectors, $f: \mathbb{{R}}^d \to \mathbb{{R}}$, and $c, h, s > 0$.
    Let $w_{{t+1}} = w_t - h g_t$. Assume $\mathbb{{E}}_t[g_t] = \nabla f(w_t)$ and $\mathbb{{E}}_t\|g_t\|^2 \le s$.
    Assume \[ f(w_{{t+1}}) \le f(w_t) - h \langle \nabla f(w_t), g_t \rangle + c \|g_t\|^2 . \]
    Hence \[ \mathbb{{E}}_t[f(w_{{t+1}})] \le f(w_t) - {factor} h \|\nabla f(w_t)\|^2 + c s . \]"""
    assert verdicts(text).endswith("proved") == proved


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("", r"2 \nabla_m \log p(x|y) = 3 \nabla_m \log p(x|y)"),
        (r"Let $X = \prod_{i=1}^n a_i$.", r"\mathrm{Var}(X) = 3 \mathrm{Var}(X)"),
        ("", "(f + g)(0) = (f - g)(0)"),
        ("", "T^i T^j - T^j T^i = 3 (T^j T^i - T^i T^j)"),
    ],
)
def test_nothing_is_proved_because_a_misreading_makes_both_sides_zero(prose, claim):
    assert outcome(prose, claim) != "proved"


def test_a_derivative_that_is_zero_as_read_may_be_dropped_or_moved():
    assert outcome("", r"\nabla_m (m^2 + \log p(x|y)) = 2 m") == "proved"
    assert outcome("", r"2 (a + \nabla_m \log p(x|y)) = 2 a + 2 \nabla_m \log p(x|y)") == "proved"


def test_the_entropy_of_a_coin_may_be_in_bits():
    assert outcome("It carries one bit.", r"-\tfrac12 \log \tfrac12 - \tfrac12 \log \tfrac12 = 1") != "refuted"


def test_a_bare_e_before_a_sum_is_a_mean_though_another_is_misread():
    prose = r"Let $\mathbf{E}[X] = 0$. The value of $\mathbf{E}<X,Y>$ is known, and $2\mathbf{E}<X,X> = 1$."
    claim = r"Z = \mathbf{E}\sum_{i=1}^n (a_i + z_i) = \mathbf{E}\sum_{i=1}^n a_i + \sum_{i=1}^n \mathbf{E}[z_i]"
    assert word(last(rf"{prose} \[ {claim} \]")) == "proved"


def test_the_subscript_of_an_expectation_is_printed_as_one():
    assert claims(r"\[ \mathbb{E}_k[2X \mid Y] = 2 \mathbb{E}_k[X \mid Y] \]") == ["Eₖ[2X|Y]=2Eₖ[X|Y]"]
