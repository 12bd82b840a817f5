"""A proof that needs a default of a described symbol, or a narrower range than is stated, is conditional on it."""

import pytest
from documents.checked_text import derivation, last, verdicts, word

OPERATORS = "Let $H$ be the Hamiltonian and $J$ the coupling."
PRICE = "The price $p$ falls as the quantity $q$ rises."
WEIGHT = "The weight $w$ is computed from the sample $X$."
ROOT = r"Let $\lambda$ be a root of the polynomial."
TAIL = r"\int_1^\infty x^{-p} \, dx = \frac{1}{p-1}"
GEOMETRIC = r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}"

NEEDS = [
    (OPERATORS, "(H+J)^2 = H^2 + 2HJ + J^2", "H and J commute"),
    (OPERATORS, "HJ + H = JH + H", "H and J commute"),
    (PRICE, r"\frac{d}{dq}(p q) = p", "p does not depend on q"),
    (PRICE, r"\int_0^1 p q \, dq = \frac{p}{2}", "p does not depend on q"),
    (WEIGHT, r"\mathbb{E}[w X] = w \mathbb{E}[X]", "w is not random"),
    (ROOT, r"|\lambda|^2 + 1 = \lambda^2 + 1", "λ is real"),
    ("Let $k$ be the kernel.", "k(2a + 2b) = 2k(a + b)", "k is a factor, not a function"),
]


def needs(entry):
    return [fact.name for fact in entry.verdict.needs]


@pytest.mark.parametrize(("prose", "claim", "default"), NEEDS)
def test_the_default_is_named_and_shown_to_be_needed(prose, claim, default):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert (word(entry), needs(entry)) == ("conditional", [default])
    assert entry.verdict.counterexample is not None


@pytest.mark.parametrize("claim", [claim for _, claim, _ in NEEDS])
def test_symbols_that_nobody_describes_keep_their_defaults(claim):
    assert verdicts(rf"Then \[ {claim} \]") == "proved"


def test_what_an_averaged_quantity_is_defined_from_may_be_random():
    entry = last(r"Let $X_i = 2\xi$. Then \[ \mathbb{E}[X_i^2] = \mathbb{E}[X_i]^2 \]")
    assert (word(entry), needs(entry)) == ("conditional", ["ξ is not random"])
    total = r"\operatorname{Var}(\sum_{i=1}^n X_i) = \sum_{i=1}^n \operatorname{Var}(X_i)"
    assert word(last(rf"Let $X_i = \xi$. Then \[ {total} \]")) == "conditional"
    assert word(last(r"Let $c = a + b$ be a constant. Then \[ \mathbb{E}[c] = a + b \]")) == "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (OPERATORS, "(H+J)^2 = H^2 + HJ + JH + J^2"),
        (PRICE, r"\frac{d}{dq}(p + q^2) = \frac{d}{dq} p + 2q"),
        (WEIGHT, r"\mathbb{E}[w X + X] = \mathbb{E}[w X] + \mathbb{E}[X]"),
        (ROOT, r"|2\lambda| + \lambda = 2|\lambda| + \lambda"),
        ("Let $k$ be the kernel.", "k(2a + 2b) = k(2b + 2a)"),
    ],
)
def test_a_proof_that_does_without_the_default_stands(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) == "proved"


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("Let $K > 0$ be the capital and $L$ the labour.", "(K+L)^2 = K^2 + 2KL + L^2"),
        (r"Let $K$ be the capital and $L$ the labour, and let $y = K/L$.", "(K+L)^2 = K^2 + 2KL + L^2"),
        ("Let $K$ be the capital and $L$ the labour.", "(K+L)^2 + 1 = K^2 + 2KL + L^2 + 1"),
        ("Let $a$ be the length and $b$ the width.", "(a+b)^2 = a^2 + 2ab + b^2"),
        ("Let $m > 0$ be the mass.", r"\frac{d}{dt}(m t^2) = 2mt"),
        ("Let $x$ be the input. Let $w$ be the weight.", r"\frac{\partial}{\partial w}(w x)^2 = 2 w x^2"),
        (r"Let $\lambda < 1$ be a root of the polynomial.", r"|\lambda|^2 + 1 = \lambda^2 + 1"),
        (WEIGHT, r"\mathbb{E}[w X + w \mid w] = w \mathbb{E}[X \mid w] + w"),
        ("The returns $X$ and $Y$ are random variables.", "(X+Y)^2 = X^2 + 2XY + Y^2"),
        ("Let $k$ be the stiffness.", "k(a + b) = ka + kb"),
    ],
)
def test_a_default_that_use_establishes_needs_no_condition(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) == "proved"


def test_a_description_outlives_its_section():
    assert verdicts(rf"\section{{One}} {OPERATORS} \section{{Two}} Then \[ HJ + H = JH + H \]") == "conditional"


def test_a_slip_beside_a_default_is_still_refuted():
    assert verdicts(rf"{OPERATORS} Then \[ (H+J)^2 = H^2 - 2HJ + J^2 \]") == "refuted"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"AB \cdot CD = AC \cdot BD", "conditional"),
        (r"AB \cdot CD = CD \cdot AB", "proved"),
        (r"AB \cdot CD = A \cdot BCD", "proved"),
        ("ABCD = ACBD", "proved"),
    ],
)
def test_capitals_that_only_occur_run_together_may_be_names(claim, verdict):
    assert verdicts(rf"Hence \[ {claim} \]") == verdict


@pytest.mark.parametrize(
    ("prose", "claim", "verdict"),
    [
        ("Let $p > 0$.", TAIL, "conditional"),
        (r"Let $p \ne 1$.", TAIL, "conditional"),
        ("Let $p > 1$.", TAIL, "proved"),
        ("", TAIL, "proved"),
        ("Let $r > 0$.", GEOMETRIC, "conditional"),
        ("Let $0 < r < 1$.", GEOMETRIC, "proved"),
        ("Let $x$ be any real number.", r"e^{\log x} = x", "conditional"),
        (r"Let $x \ge 0$.", r"e^{\log x} = x", "proved"),
        ("Let $x > 0$.", r"\frac{x^2 - 1}{x - 1} = x + 1", "proved"),
        ("Let $x > 0$.", r"2\log(x - 1) = \log(x - 1) + \log(x - 1)", "proved"),
    ],
)
def test_a_side_condition_may_not_narrow_a_stated_range(prose, claim, verdict):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert word(entry) == verdict
    assert (entry.verdict.counterexample is not None) == (verdict == "conditional")


@pytest.mark.parametrize(
    ("plain", "other", "claim"),
    [
        ("Let $p$ and $q$ be prices.", "Let $p$ and $q$ be quaternions giving the attitude.", "z = p q = q p"),
        (r"Let $\Gamma(n)$ be the gamma function.", r"Let $\Gamma(n)$ be the width.", r"z = \Gamma(3) = 2"),
        (
            r"Let $X \sim N(m, t)$.",
            r"Write $X \sim N(m, t)$ for mean $m$ and precision $t$.",
            "z = E[X^2] = m^2 + t",
        ),
        (
            r"Each $X_i$ has mean $m$. The number of packets $N$ is at least one.",
            r"Each $X_i$ has mean $m$. The number of packets $N$ is itself random.",
            r"z = E[\sum_{i=1}^N X_i] = N m",
        ),
        (r"We have \[ P V = n T \]", r"Were the gas ideal, we would have \[ P V = n T \]", "z = P V / n = T"),
        (
            "Let $A > 0$ and $x$ be numbers.",
            r"Let $A$ be a matrix all of whose entries are positive, $A > 0$, and $x$ a vector.",
            r"z = x^T A x \ge 0",
        ),
    ],
)
def test_a_proof_does_not_outlast_the_usual_meaning(plain, other, claim):
    assert verdicts(rf"{plain} Then \[ {claim} \]").endswith("proved")
    assert not verdicts(rf"{other} Then \[ {claim} \]").endswith("proved")


CELL = r"\frac{\partial}{\partial x_t}(x_0 + x_t) = 1"
LATER_CELLS = r"\frac{\partial}{\partial x_i} \sum_{j=2}^n x_j^2 = 2 x_i"


@pytest.mark.parametrize(
    ("prose", "claim", "narrower"),
    [
        (r"Let $t \in \{0, \dots, T\}$.", CELL, "t ≠ 0"),
        (r"Let $0 \le t \le T$.", CELL, "t ≠ 0"),
        (r"Let $i \in \{1, \dots, n\}$.", LATER_CELLS, "i ∈ {2, …, n}"),
        ("Here $x$ is a step size.", r"\min_x (x + 1)^2 = 0", "x ranges over all values"),
        ("Let $n$ be a positive integer.", r"\sum_{i=1}^{n/2} 1 = n/2", "n/2 is an integer"),
        ("Let $x > 0$ be real.", r"\sum_{i=1}^{x} 1 = x", "x is an integer"),
    ],
)
def test_a_variable_keeps_to_the_range_that_the_text_gives_it(prose, claim, narrower):
    entry = last(rf"{prose} Then \[ v = {claim} \]")
    assert (word(entry), needs(entry)) == ("conditional", [narrower])


@pytest.mark.parametrize(
    ("prose", "claim", "holds"),
    [
        (r"Let $t \ge 1$.", CELL, True),
        ("Let $t = 0$.", CELL, False),
        (r"Let $i \in \{2, \dots, n\}$.", LATER_CELLS, True),
        ("Let $i = 1$.", LATER_CELLS, False),
        ("Let $i = 1$.", r"\frac{\partial}{\partial x_i} \sum_{j=1}^n x_j^2 = 2 x_i", True),
        ("Let $i = 1$.", r"\frac{\partial}{\partial x_i} \sum_{j=1}^n x_j^2 = 0", False),
        ("Let $w$ be the weight.", r"\min_w (2 f(w) + 1) = 2 \min_w f(w) + 1", True),
        ("", r"\partial_x u v = 0", False),
        ("", r"\sum_{i=1}^{n/2} 2 a_i = 2 \sum_{i=1}^{n/2} a_i", True),
        ("", r"\sum_{i=1}^{n/2} 1 \le n/2", True),
        ("", r"\sum_{i=1}^{n/2} 1 \ge n/2", False),
        ("", r"\sum_{i=1}^{\lfloor n/2 \rfloor} 1 = \lfloor n/2 \rfloor", True),
        ("", r"\sum_{i=n/3}^{n} 1 = 2n/3 + 1", False),
        (r"Suppose \[ x: b = c \]", "b + 1 = c + 1", True),
        (r"Suppose \[ a : b = c \]", "b + 1 = c + 1", False),
    ],
)
def test_what_is_proved_of_a_placed_variable(prose, claim, holds):
    outcome = word(last(rf"{prose} Then \[ v = {claim} \]"))
    assert (outcome == "proved") == holds
    assert outcome != "internal-error"


def test_a_delta_before_a_letter_may_be_part_of_its_name():
    matrix = r"Let $A$ be an $n \times n$ matrix and $x$ a vector."
    slip = r"\[ z = x^T A^T \delta x + x^T A \delta x = x^T (A + A) \delta x \]"
    assert word(last(matrix + slip)) == "conditional"
    elsewhere = r"\section{Stopping} Here $\delta$ is the threshold. \section{Forms}"
    assert word(last(elsewhere + matrix + slip)) == "conditional"
    assert word(last(matrix + r"Let $\delta > 0$." + slip)) == "proved"
    assert word(last(matrix + r"\[ z = \delta x^T A x + x^T A \delta x = x^T (A^T + A) \delta x \]")) == "proved"
    assert word(last(r"\[ z = (1 - \delta) x + \delta x = x \]")) == "proved"


@pytest.mark.parametrize(
    ("words", "twin", "claim"),
    [
        (r"The tilt $u$ is given in degrees.", r"The tilt $u$ is small.", r"\frac{d}{du} \sin u = \cos u"),
        (
            r"Let $A$ and $B$ be matrices. We take the largest entry, written $\|A\|$.",
            r"Let $A$ and $B$ be matrices.",
            r"\|AB\| \le \|A\| \|B\|",
        ),
        (
            r"Let $N$ be the count, which is Poisson. Let $X_i$ be i.i.d. with mean $m$.",
            r"Let $N$ be the count. Let $X_i$ be i.i.d. with mean $m$.",
            r"E\left[\sum_{i=1}^N X_i\right] = N m",
        ),
    ],
)
def test_a_remark_in_passing_puts_a_default_in_doubt(words, twin, claim):
    assert word(last(rf"{words} Then \[ {claim} \]")) != "proved"
    assert word(last(rf"{twin} Then \[ {claim} \]")) == "proved"


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("Superscripts label the players.", "u^1 + u^2 = 2 u^1"),
        ("All arithmetic on the symbols is over a field of two elements.", "(x + y)^2 = x^2 + y^2"),
    ],
)
def test_a_default_in_doubt_serves_no_counterexample(words, claim):
    assert word(last(rf"{words} Then \[ z = {claim} \]")) != "refuted"
    assert word(last(rf"Then \[ z = {claim} \]")) == "refuted"


@pytest.mark.parametrize("sort", ["a positive integer", "a natural number", "the number of steps"])
def test_a_limit_that_is_called_whole_needs_no_default(sort):
    assert not derivation(rf"Let $K$ be {sort}. \[ \sum_{{k=0}}^{{K-1}} 1 = K \]").steps[-1].defaults


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\int_0^1 u^2 \, dx = \left( \int_0^1 u \, dx \right)^2", "conditional"),
        (r"\int_0^1 (u + v) \, dx = \int_0^1 u \, dx + \int_0^1 v \, dx", "proved"),
        (r"\int_0^L c \, dx = c L", "proved"),
        (r"\int_E \phi \, d\mu = \int_E \phi \, d\nu", "unsupported"),
        (r"\int_E \phi \, d\mu_{t,P} = \int_E \phi \, d\mu_{t,Q}", "unsupported"),
        (r"\int_E 2 \phi \, d\mu = 2 \int_E \phi \, d\mu", "proved"),
    ],
)
def test_an_integrand_may_leave_out_its_variable(claim, verdict):
    assert word(last(rf"\[ r = {claim} \]")) == verdict


@pytest.mark.parametrize(
    ("pattern", "part"),
    [
        (r"\int PART p(\mathbf{x}) d\mathbf{x} = PART \int p(\mathbf{x}) d\mathbf{x}", "x_1"),
        (r"\sum_{\vec k} PART f(\vec k) = PART \sum_{\vec k} f(\vec k)", "k^2"),
        (r"\frac{\partial}{\partial x_1} (x_1 f(PART)) = f(PART)", r"\mathbf{x}"),
    ],
)
def test_the_length_and_the_entries_of_a_vector_vary_with_it(pattern, part):
    assert word(last(rf"\[ z = {pattern.replace('PART', part)} \]")) == "conditional"
    assert word(last(rf"\[ z = {pattern.replace('PART', 'c')} \]")) == "proved"


def test_what_a_subscript_draws_is_random_though_it_stands_outside_too():
    mean = r"\mathbb{E}_{(x, y) \sim D}"
    assert word(last(rf"\[ z = {mean}[y f(x)] = y {mean}[f(x)] \]")) != "proved"
    assert word(last(rf"\[ z = {mean}[c f(x)] = c {mean}[f(x)] \]")) == "proved"


@pytest.mark.parametrize(
    ("slip", "right"),
    [
        (r"P A P^{-1} = A", r"P A P^{-1} P = P A"),
        (r"g^{-1} h g = h", r"g^{-1} h g g^{-1} = g^{-1} h"),
        (r"S_{12} S_{22}^{-1} S_{21} = S_{12} S_{21} S_{22}^{-1}", r"a b^{-1} c = a c b^{-1}"),
        (r"a a^\dagger = a^\dagger a", r"(a + b) a^\dagger a = a a^\dagger a + b a^\dagger a"),
        (r"\hat{A} \hat{B} = \hat{B} \hat{A}", r"\hat{a} \hat{b} = \hat{b} \hat{a}"),
    ],
)
def test_letters_that_are_written_as_matrices_need_not_commute(slip, right):
    assert [word(last(rf"\[ z = {claim} \]")) for claim in (slip, right)] == ["conditional", "proved"]
