"""Shapes are solved over a whole section, and what is ill sorted stays away from the engines."""

import pytest
from documents.checked_text import derivation, verdicts

from derivlint.derivations.documents.symbols.shapes import Sizes
from derivlint.symbolic.terms.term import ONE, Op, node, symbol

COLUMN = r"\begin{pmatrix} 1 \\ \vdots \\ 0 \end{pmatrix}"


def displays(*formulas):
    return " ".join(rf"Next, \[ {formula} \]" for formula in formulas)


def claimed(prose, *formulas):
    """The formulas as the second links of chains, where they cannot be taken for premises."""
    return prose + displays(*(f"Z_{{{number}}} = {formula}" for number, formula in enumerate(formulas)))


def final(text):
    return verdicts(text).split()[-1]


@pytest.mark.parametrize(
    ("before", "left", "right", "wrong"),
    [
        pytest.param(
            r"Let $x$ be a vector and $s \ge 0$. We have $x + s$ and $s - x$.",
            "x^T (x + s)",
            "x^T x + s^T x",
            "x^T x - s^T x",
            id="a comparison does not outweigh several uses as a vector",
        ),
        pytest.param(
            r"Let $C \in \mathbb{R}^{1 \times d}$ and $B \in \mathbb{R}^d$.",
            r"(C B - \hat{C} \hat{B})^2",
            r"(\hat{C} \hat{B} - B^T C^T)^2",
            r"(\hat{C} \hat{B} + B^T C^T)^2",
            id="an accented capital is shaped like the plain one",
        ),
        pytest.param(
            r"Let $C$ be a vector, $P$ an $n \times n$ matrix and $x \in \mathbb{R}^n$.",
            "C P (x + x)",
            "2 x^T P^T C^T",
            "2 x^T P C^T",
            id="a vector may be a row",
        ),
        pytest.param(
            r"Let $x, y \in \mathbb{R}^n$.",
            r"\|x^k - y\|^2",
            r"\|x^k\|^2 - 2 y^T x^k + \|y\|^2",
            r"\|x^k\|^2 - y^T x^k + \|y\|^2",
            id="the power of a vector is an iterate",
        ),
        pytest.param(
            rf"Let $A$ be a $d \times d$ matrix. Think of ${COLUMN} = b$.",
            "b^T (A + A^T) b",
            "2 b^T A b",
            "b^T A b",
            id="dots stand for any number of rows",
        ),
    ],
)
def test_a_step_is_decided_once_its_shapes_are_solved(before, left, right, wrong):
    assert final(f"{before} {displays(f'{left} = {right}')}") == "proved"
    assert final(f"{before} {displays(f'{left} = {wrong}')}") != "proved"


def test_an_early_guess_gives_way_to_later_formulas():
    text = "Let $b$ and $y$ be vectors. " + displays(
        r"(X^T b)^T (X^T b) \ge 0", "y - X c = -(X c - y)", "c^T c = c^T c"
    )
    steps = derivation(text).steps
    assert not any(step.unsupported for step in steps)
    assert ONE not in steps[1].symbols["X"].shape


def test_a_missing_transpose_costs_only_its_own_step():
    odd, sound = "q + (u - v) X^T X (u - v) = (u - v) X^T X (u - v) + q", "X^T X = X^T X + 0"
    steps = derivation(claimed("Let $u$ and $v$ be vectors. ", odd, odd.replace("q", "p"), sound)).steps[1::2]
    assert [bool(step.unsupported) for step in steps] == [True, True, False]
    assert ONE not in steps[2].symbols["X"].shape


@pytest.mark.parametrize("claim", ["e^A e^B = e^{A + B}", r"\exp(A) \exp(B) = \exp(A + B)", "(1 + A) B = B (1 + A)"])
def test_matrices_of_an_earlier_section_do_not_become_numbers(claim):
    text = claimed(r"Let $A$ and $B$ be $n \times n$ matrices. \section{Later} ", claim)
    assert final(text) in ("unsupported", "refuted")


def test_a_letter_can_be_a_number_again():
    text = r"Let $x \in \mathbb{R}^n$. \section{Later} " + displays(r"\int_0^1 x^k \, dx + x^k = x^k + \frac{1}{k + 1}")
    assert derivation(text).steps[-1].symbols.get("x") is None


@pytest.mark.parametrize(
    "claim",
    [
        r"x^2 + y = y + x^2",
        r"x^k x = x x^k",
        r"\nabla_x f(x^k) + y = y",
        r"\max(A, B) = \max(B, A)",
        r"\max_{t} t A = \max_{t} (t A)",
        r"\mathbb{E}[(a, b) A] = \mathbb{E}[(a, b) A] + 0",
        r"f((a, b) A) = f((a, b) A) + 0",
        r"x^T y + 1 = x y^T",
    ],
)
def test_an_ill_sorted_step_is_not_put_to_the_engines(claim):
    prose = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x, y \in \mathbb{R}^n$. "
    assert derivation(claimed(prose, claim)).steps[-1].unsupported


def test_the_reason_names_a_function_of_a_matrix():
    step = derivation(claimed("Let $A$ be a square matrix. ", r"\log A + \log A = 2 \log A")).steps[-1]
    assert "functions of a vector or a matrix" in step.unsupported


A, B, C, x, m, n, p = map(symbol, "ABCxmnp")


@pytest.mark.parametrize(
    ("group", "clash"),
    [
        ([A * B], None),
        ([B * A], {p, m}),
        ([A, node(Op.TRANSPOSE, A)], {m, n}),
        ([B * C * A + B], None),
        ([x * A * x], None),
        ([A + 1], None),
    ],
)
def test_only_stated_sizes_contradict_each_other(group, clash):
    sizes = Sizes({})
    sizes.declare("A", "matrix", (m, n))
    sizes.declare("B", "matrix", (n, p))
    sizes.declare("C", "matrix")
    sizes.infer([group], [])
    found = sizes.contradiction(group)
    assert (found and set(found.sizes)) == clash


def test_sizes_that_fit_once_are_not_tried_again():
    text = (
        r"Let $X$ and $Z$ be Hermitian operators with $X^2 = Z^2 = I$ and $XZ + ZX = 0$."
        r"\begin{lemma} Then $X \simeq \sigma_X \otimes I$ and $Z \simeq \sigma_Z \otimes I$. \end{lemma}"
        r"\begin{lemma} Put $P = \frac12 (Z + I)$ and $Q = \frac12 (X + I)$. \end{lemma}"
    )
    assert not derivation(text).problems


WAVES = r"Let $q$ and $r$ be vectors, and $A$ and $B$ matrices. Then \[ s = q^T r = r^T q \]"


def test_a_display_that_uses_a_letter_as_a_number_has_sorts_of_its_own():
    assert verdicts(WAVES + r"\[ z = \frac{a + b}{q} = \frac{a}{q} + \frac{b}{q} \]").endswith("proved")


@pytest.mark.parametrize("claim", [r"A q = q A", r"q r - r q = 0", r"A B / q = B A / q"])
def test_sorts_of_its_own_explain_no_slip_away(claim):
    assert not verdicts(WAVES + rf"\[ z = {claim} \]").endswith("proved")


def test_a_letter_above_a_bold_vector_is_a_label():
    square = r"\[ z = \|\mathbf{x}^a - \mathbf{x}^r\|^2 = \|\mathbf{x}^a\|^2 - 2 %s + \|\mathbf{x}^r\|^2 \]"
    assert verdicts(square % r"(\mathbf{x}^a)^T \mathbf{x}^r") == "given proved"
    assert verdicts(square % r"(\mathbf{x}^r)^T \mathbf{x}^r") != "given proved"


def test_the_variable_of_an_integral_over_the_line_is_real():
    text = r"Let $i$ be the imaginary unit and $w = \bar{z}$, with $\operatorname{Re} z > 0$. \[ a = %s = %s \]"
    integral = r"\int_0^1 (e^{iz} + z) dz"
    assert verdicts(text % (integral, r"\int_0^1 e^{iz} dz + 1/2")).endswith("proved")
    assert not verdicts(text % (integral, r"\int_0^1 e^{iz} dz + 1")).endswith("proved")


def test_the_square_of_a_bold_vector_is_its_squared_length():
    square = r"Let $\mathbf{x}$ and $\mathbf{m}$ be vectors. \[ z = (\mathbf{x} - \mathbf{m})^2 = %s \]"
    expanded = r"\mathbf{x}^2 %s 2 \mathbf{x} \cdot \mathbf{m} + \mathbf{m}^2"
    assert verdicts(square % (expanded % "-")) == "given proved"
    assert verdicts(square % (expanded % "+")) == "given refuted"


def test_a_display_in_which_no_shape_matters_is_read_as_numbers():
    text = WAVES + r"\[ z = (q + 1) (A + 2) = %s \]"
    assert verdicts(text % "q A + 2 q + A + 2").endswith("proved")
    assert not verdicts(text % "A q + 2 q + A + 2").endswith("proved")
