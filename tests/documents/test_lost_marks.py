"""A mark that the reading drops makes two different formulas one, and so proves a false step."""

import pytest
from documents.checked_text import flags, last, link, word


@pytest.mark.parametrize(
    "claim",
    [
        r"\|f\|_{L^2(\Omega)} = \|f\|_{L^\infty(\Omega)}",
        r"\|f\|_{H^1_0(\Omega)} = \|f\|_{H^2_0(\Omega)}",
        r"\sum_{i \in I^N_j} a_i = \sum_{i \in I_j} a_i",
        r"\Delta x^2_1 = \Delta x_1",
        r"\Delta \dot x + y = \Delta x + y",
        r"\Delta(a \mid b) = \Delta(a, b)",
        r"\partial L / \partial \dot q = \partial L / \partial q",
        r"\int f(q) \, d\dot q = \int f(q) \, dq",
        r"\dot{\pi}(a \mid s) = \pi(a \mid s)",
        r"\dot{E}[X] = E[X]",
        r"\mathbb{E}_{Z \sim q(z \mid y)}[A(Z)] = A(Z)",
        r"\mathbb{E}_{q(z \mid y)}[A(Z)] = A(Z)",
        r"\mathbb{E}_{w \sim q(z)}[A(w)] = A(w)",
        r"\mathbb{E}_{q(z)}[A(z_1)] = A(z_1)",
        r"\mathbb{E}_{x}[f(x)] = f(x)",
        r"\mathbb{E}_{\pi}[f(a, s)] = f(a, s)",
        r"\mathbb{E}_{\tau \sim p(\tau)}[R(s_t, a_t)] = R(s_t, a_t)",
        r"\mathbb{E}_{\epsilon \sim \mathcal{N}(0, 1)}[f(z)] = f(z)",
        r"\sum_{k=1}^n \mathbb{E}_{x \sim p_k}[f(x)] = n \mathbb{E}_{x \sim p_k}[f(x)]",
        r"\sum_{a=1}^n T_{abc} = n T_{abc}",
        r"\mathbb{E}[Y(1)] = \mathbb{E}[Y]",
        r"\mathbb{E}[Y(1) - Y(0)] = Y(1) - Y(0)",
        r"\mathbb{E}[Y_i(1) \mid D_i = 1] = \mathbb{E}[Y_i(1)]",
        r"(i \gamma \partial_\mu - m) \psi = 0",
        r"[T^n 0](x) = 0",
        r"\frac{\partial G1(V, s)}{\partial p} + p = p",
        r"F(w - 0) + F(w + 0) = 2 F(w)",
        r"\int d\theta^A \cos\theta^A = \cos\theta^A \int d\theta^A",
        r"\int d\Delta v \, f(\Delta v) = v f(\Delta v) \int d\Delta",
        r"tr\Big(A + B\Big) = r t A + r t B",
        r"I(T) + 1 = J(T) + O(N)",
        r"\partial_{x_j} (C_j u) = 2 \partial_{x_j} (C_j u)",
        r"\mathbf{v}(t) \times \mathbf{b} = \mathbf{v}(t) \mathbf{b}",
    ],
)
def test_what_differs_in_print_is_not_proved_equal(claim):
    assert link(claim) != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\|f + g\|_{L^2(\Omega)} \le \|f\|_{L^2(\Omega)} + \|g\|_{L^2(\Omega)}",
        r"\mathbb{E}_{\tau \sim p(\tau)}[2 R(s_t) + G] = 2 \mathbb{E}_{\tau \sim p(\tau)}[R(s_t) + G / 2]",
        r"\mathbb{E}_{a \sim \pi(a \mid s)}[b(s)] = b(s)",
        r"\mathbb{E}_{q(z)}[\log p(x)] = \log p(x)",
        r"\mathbb{E}[Y(1) - Y(0)] = \mathbb{E}[Y(1)] - \mathbb{E}[Y(0)]",
        r"tr\Big(A^T + B\Big) = tr\Big(A + B\Big)",
        r"x \cdot 0 + y 0.5 = y / 2",
        r"\Delta x^2_1 = (\Delta x_1)^2",
        r"\mathbb{E}_{Z \sim q(z \mid y)}[A(Z)] = \int q(z \mid y) A(z) \, dz",
        r"\mathbb{E}_{q(z)}[A(z) B(z_0)] = B(z_0) \mathbb{E}_{q(z)}[A(z)]",
        r"\hat{\mathbf{n}} \cdot \hat{\mathbf{b}} = \hat{\mathbf{b}} \cdot \hat{\mathbf{n}}",
    ],
)
def test_the_marks_keep_their_meaning(claim):
    assert link(claim) == "proved"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (r"\dot{\mathbf{x}}", r"\mathbf{B}"),
        (r"\boldsymbol\omega", r"\boldsymbol\rho"),
        (r"\vec{v}(t)", r"\hat{\mathbf{n}}"),
        (r"\frac{d\vec{v}}{dt}", r"\vec{b}"),
    ],
)
def test_a_cross_between_vectors_of_any_spelling_anticommutes(a, b):
    assert link(rf"{a} \times {b} = -{b} \times {a}") == "proved"
    assert link(rf"{a} \times {b} = {b} \times {a}") == "refuted"


def test_a_cross_between_bold_capitals_is_a_product_of_matrices_only_if_they_are_declared():
    claim = r"(\mathbf{A} \times \mathbf{B}) \times \mathbf{C} = \mathbf{A} \times (\mathbf{B} \times \mathbf{C})"
    assert link(claim) == "unsupported"
    assert link(claim, r"Let $\mathbf{A}$, $\mathbf{B}$ and $\mathbf{C}$ be matrices.") == "proved"


def test_two_references_are_not_equal():
    assert word(last(r"\[ a = b \Longrightarrow \eqref{one} = \eqref{two} \]")) == "unsupported"


def test_a_range_from_zero_is_no_product():
    assert link(r"0 \ldots N = 0 \ldots M") == "unsupported"


@pytest.mark.parametrize(("product", "verdict"), [(r"7 \cdot 11^3", "proved"), (r"7 \cdot 11^2", "refuted")])
def test_the_columns_of_a_table_are_not_one_number(product, verdict):
    assert flags(rf"\[ \begin{{array}}{{c|l}} m & b_m \\ 7 & 9317 = {product} \end{{array}} \]") == verdict


def test_one_integral_sign_takes_all_its_differentials():
    assert link(r"\int f(s, a) \, ds \, da = d a \int f(s, a) \, ds") != "proved"
    assert link(r"\int 2 f(s, a) \, ds \, da = 2 \int f(s, a) \, ds \, da") == "proved"


def test_a_small_letter_under_an_integral_sign_is_its_variable():
    assert link(r"\int_z p(x_i \mid z) p(z) = p(x_i)") == "proved"


def test_only_one_letter_of_an_exponent_is_the_imaginary_unit():
    assert link(r"e^{2 \pi i j k / N} = e^{-2 \pi k / N}") != "proved"


def test_a_wedge_between_two_statements_is_no_minimum():
    assert "proved" not in flags(r"\[ \epsilon = 0 \land \delta \le 1 \]")
    assert link(r"2 x \le 2 (x \vee 1)") == "proved"


def test_two_primes_are_no_transposes():
    text = r"Let $K$ and $M$ be matrices. \[ (K)' = -M K \] Hence \[ r = (K)'' = K \]"
    assert word(last(text)) != "proved"
