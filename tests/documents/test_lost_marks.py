"""A mark that the reading drops makes two different formulas one, and so proves a false step."""

import pytest
from documents.checked_text import audit, flags, last, word


def outcome(claim, before=""):
    return word(last(rf"{before} \[ r = {claim} \]"))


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
    assert outcome(claim) != "proved"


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
    assert outcome(claim) == "proved"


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
    assert outcome(rf"{a} \times {b} = -{b} \times {a}") == "proved"
    assert outcome(rf"{a} \times {b} = {b} \times {a}") == "refuted"


def test_a_cross_between_bold_capitals_is_a_product_of_matrices_only_if_they_are_declared():
    claim = r"(\mathbf{A} \times \mathbf{B}) \times \mathbf{C} = \mathbf{A} \times (\mathbf{B} \times \mathbf{C})"
    assert outcome(claim) == "unsupported"
    assert outcome(claim, r"Let $\mathbf{A}$, $\mathbf{B}$ and $\mathbf{C}$ be matrices.") == "proved"


def test_two_references_are_not_equal():
    assert word(last(r"\[ a = b \Longrightarrow \eqref{one} = \eqref{two} \]")) == "unsupported"


def test_a_range_from_zero_is_no_product():
    assert outcome(r"0 \ldots N = 0 \ldots M") == "unsupported"


def test_a_boundary_value_says_nothing_of_other_arguments():
    assert outcome("u(x, 0) = g(x)", r"\[ u(x, T) = g(x) \] Then") != "proved"
    assert outcome("2 u(x, T) = 2 g(x)", r"\[ u(x, T) = g(x) \] Then") == "proved"


def test_a_derivative_at_a_point_does_not_make_a_premise_zero():
    assert word(last(r"\[ \partial_t u(0) = u(0) = 0 \]")) != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\delta (a b c) = \delta (a b) c + a b \, \delta c",
        r"\delta (R^T \dot R) = \delta R^T \dot R + R^T \delta \dot R",
        r"(\mathcal{L}_\xi g) b + g (\mathcal{L}_\xi b + w) = \mathcal{L}_\xi (g b) + g w",
        r"D (u v) = u D v + v D u",
    ],
)
def test_a_letter_that_obeys_the_product_rule_is_no_factor(claim):
    assert flags(rf"\[ r = {claim} \]") == "given needs-context"


def test_a_discount_factor_is_one():
    assert outcome(r"\delta (p V + q W) = \delta p V + q \delta W") == "proved"
    assert outcome(r"\delta (p V + q W) = \delta p V - \delta q W") == "refuted"


def test_a_list_of_initial_values_is_no_calculation():
    assert flags(r"\[ a_0 = a_1 = a_2 = a_3 = 1 \]") == "given given given given"


@pytest.mark.parametrize(("product", "verdict"), [(r"7 \cdot 11^3", "proved"), (r"7 \cdot 11^2", "refuted")])
def test_the_columns_of_a_table_are_not_one_number(product, verdict):
    assert flags(rf"\[ \begin{{array}}{{c|l}} m & b_m \\ 7 & 9317 = {product} \end{{array}} \]") == verdict


def test_one_integral_sign_takes_all_its_differentials():
    assert outcome(r"\int f(s, a) \, ds \, da = d a \int f(s, a) \, ds") != "proved"
    assert outcome(r"\int 2 f(s, a) \, ds \, da = 2 \int f(s, a) \, ds \, da") == "proved"


def test_a_small_letter_under_an_integral_sign_is_its_variable():
    assert outcome(r"\int_z p(x_i \mid z) p(z) = p(x_i)") == "proved"


def test_only_one_letter_of_an_exponent_is_the_imaginary_unit():
    assert outcome(r"e^{2 \pi i j k / N} = e^{-2 \pi k / N}") != "proved"


def test_a_wedge_between_two_statements_is_no_minimum():
    assert "proved" not in flags(r"\[ \epsilon = 0 \land \delta \le 1 \]")
    assert outcome(r"2 x \le 2 (x \vee 1)") == "proved"


def test_two_primes_are_no_transposes():
    text = r"Let $K$ and $M$ be matrices. \[ (K)' = -M K \] Hence \[ r = (K)'' = K \]"
    assert word(last(text)) != "proved"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\mathbb{E}(X - Y) \mathbf{1}_{X \ne Y} = \mathbb{E}[(X - Y) \mathbf{1}_{X \ne Y}]", "proved"),
        (r"\mathbb{E}(a^T X)^2 = \mathbb{E}[(a^T X)^2]", "proved"),
        (r"\Omega(1) \cdot \Omega(n^2) = \Omega(n^2 + 1)", "needs-context"),
        (r"L P f(x) = P L f(x)", "conditional"),
        (r"a b f(x) = b a f(x)", "proved"),
    ],
)
def test_a_letter_before_a_bracket_reaches_as_far_as_its_field_means(claim, verdict):
    assert outcome(claim) == verdict


LAGRANGIAN = r"Let $L = \frac12 m (\dot r^2 + r^2 \dot\theta^2) - V(r)$. Then"


@pytest.mark.parametrize(
    ("before", "true", "false"),
    [
        (
            "",
            r"\frac{\partial}{\partial q} (q \dot q^2 + q^2) = \dot q^2 + 2 q",
            r"\frac{\partial}{\partial q} (q \dot q^2 + q^2) = 2 q",
        ),
        (
            LAGRANGIAN,
            r"\frac{d}{dt} \frac{\partial L}{\partial \dot\theta} = m r^2 \ddot\theta + 2 m r \dot r \dot\theta",
            r"\frac{d}{dt} \frac{\partial L}{\partial \dot\theta} = m r^2 \ddot\theta",
        ),
        (
            "",
            r"\frac{d}{dt} (x^T P x) = \dot{x}^T P x + x^T P \dot{x}",
            r"\frac{d}{dt} (x^T P x) = \dot{x}^T P x - x^T P \dot{x}",
        ),
        (
            "",
            r"\frac{d}{dt} (\mathbf{x} \times \dot{\mathbf{x}}) = \mathbf{x} \times \ddot{\mathbf{x}}",
            r"\frac{d}{dt} (\mathbf{x} \times \dot{\mathbf{x}}) = \ddot{\mathbf{x}} \times \mathbf{x}",
        ),
        ("", "x + K (y - H x) = (I - K H) x + K y", "x + K (y - H x) = (I - H K) x + K y"),
    ],
)
def test_a_rate_is_a_quantity_of_its_own_with_the_shape_of_its_function(before, true, false):
    assert outcome(true, before) == "proved"
    assert outcome(false, before) != "proved"


def test_an_identity_beside_numbers_is_one():
    assert outcome(r"x - \eta h x = (I - \eta h) x") == "needs-context"
    assert outcome(r"x - \eta h x = (I + \eta h) x") != "proved"


@pytest.mark.parametrize(
    ("derivative", "true", "false"),
    [
        (r"\frac{\partial}{\partial (1/T)} (T + 1/T)", "1 - T^2", "1"),
        (r"\frac{\partial}{\partial (1/T)} \frac{E}{T}", "E", "0"),
        (r"\frac{\partial}{\partial \sigma_k^2} (\log\sigma_k + \sigma_k^2)", r"\frac{1}{2 \sigma_k^2} + 1", "1"),
        (r"\frac{\partial}{\partial S_k^{-1}} (\log\det S_k + x^T S_k^{-1} x)", "-S_k^T + x x^T", "x x^T"),
        (r"\frac{d}{d(\cos\theta)} (\sin^2\theta + \cos\theta)", r"1 - 2 \cos\theta", "1"),
        (r"\frac{\partial}{\partial S^{-1}} (\log\det S + x^T S^{-1} x)", "-S^T + x x^T", "x x^T"),
        (r"\frac{\partial}{\partial (x y)} (x y)^2", "2 x y", "2 y"),
    ],
)
def test_a_derivative_in_a_compound_moves_its_parts_too(derivative, true, false):
    assert outcome(f"{derivative} = {true}") == "proved"
    assert outcome(f"{derivative} = {false}") != "proved"


def test_a_compound_of_several_symbols_does_not_say_what_is_held_fixed():
    assert outcome(r"\frac{\partial}{\partial (x y)} (x y + x) = 1") == "unsupported"


@pytest.mark.parametrize(("figure", "is_refuted"), [("8700", False), ("8800", True), ("8710", True)])
def test_the_last_zeros_of_a_measure_may_be_padding(figure, is_refuted):
    assert (outcome(rf"100\,\text{{GPa}} \cdot 0.06\% = {figure}\,\text{{psi}}") == "refuted") is is_refuted


@pytest.mark.parametrize(
    "formula", [r"(c \nabla \times \nabla \times + k) E = J", r"s = \sum_{R, \phi, Z} (\Delta \theta_i)^2"]
)
def test_a_spared_operand_or_index_is_no_suspect(formula):
    assert not audit(rf"\[ {formula} \]").suspects


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"A flow has density $\rho$ and velocity $u$. \[ \partial_x (\rho u) = \rho \partial_x u \]", "conditional"),
        (r"Let $\rho > 0$ be a constant. \[ \partial_x (\rho u) = \rho \partial_x u \]", "proved"),
        (r"Let $Z$ be the norm of $p_\theta$. \[ \partial_\theta (\theta x - \log Z) = x \]", "conditional"),
        (r"For the units, \[ a b = -b a \]", "needs-context"),
    ],
)
def test_a_described_letter_may_vary_or_have_a_law(text, verdict):
    assert flags(text) == verdict
