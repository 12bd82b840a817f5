"""Written-out and block matrices, Schur complements, Hadamard products and the semidefinite order."""

import pytest
import sympy as sp
from documents.checked_text import verdicts

from derivlint import assert_proved

BLOCKS = (
    r"Let $A \in \mathbb{R}^{p \times p}$, $B \in \mathbb{R}^{p \times q}$, $C \in \mathbb{R}^{q \times p}$,"
    r" $D \in \mathbb{R}^{q \times q}$, $x \in \mathbb{R}^p$ and $y \in \mathbb{R}^q$."
)
SQUARES = r"Let $A, B, C \in \mathbb{R}^{n \times n}$ and $x, y, z \in \mathbb{R}^n$."
EIGENPAIR = SQUARES + r" Let $x$ be an eigenvector of $A$ with eigenvalue $\lambda$."
SCHUR = BLOCKS + r" Let $S = D - C A^{-1} B$."


def table(*rows):
    return r"\begin{pmatrix} " + r" \\ ".join(row.replace(",", " &") for row in rows) + r" \end{pmatrix}"


def verdict(prose, left, right, sign="="):
    return verdicts(rf"{prose} Then \[ {left} = {left} {sign} {right} \]").split()[-1]


WHOLE, STACKED = table("A, B", "C, D"), table("x", "y")
TRUE_AND_FALSE = [
    (BLOCKS, WHOLE + STACKED, table("Ax + By", "Cx + Dy"), table("Ax - By", "Cx + Dy")),
    (SQUARES, table("A, B", "C, I") + "^T", table("A^T, C^T", "B^T, I"), table("A^T, B^T", "C^T, I")),
    (BLOCKS, f"{STACKED}^T {WHOLE} {STACKED}", "x^TAx + x^TBy + y^TCx + y^TDy", "x^TAx + 2x^TBy + y^TDy"),
    (
        BLOCKS,
        r"\operatorname{tr}" + WHOLE,
        r"\operatorname{tr} A + \operatorname{tr} D",
        r"\operatorname{tr} A - \operatorname{tr} D",
    ),
    (BLOCKS, table("I, B", "0, I") + table("I, -B", "0, I"), "I", "2I"),
    (BLOCKS, r"\det" + table("A, B", "0, D"), r"\det(A) \det(D)", r"\det(A) + \det(D)"),
    (BLOCKS, r"\det" + WHOLE, r"\det(A) \det(D - C A^{-1} B)", r"\det(A) \det(D + C A^{-1} B)"),
    (BLOCKS, r"\det" + WHOLE, r"\det(D) \det(A - B D^{-1} C)", r"\det(D) \det(A - B D C)"),
    (
        BLOCKS,
        table("A, B", "0, D") + "^{-1}",
        table("A^{-1}, -A^{-1} B D^{-1}", "0, D^{-1}"),
        table("A^{-1}, A^{-1} B D^{-1}", "0, D^{-1}"),
    ),
    (
        SCHUR,
        WHOLE + "^{-1}",
        table("A^{-1} + A^{-1} B S^{-1} C A^{-1}, -A^{-1} B S^{-1}", "-S^{-1} C A^{-1}, S^{-1}"),
        table("A^{-1} - A^{-1} B S^{-1} C A^{-1}, -A^{-1} B S^{-1}", "-S^{-1} C A^{-1}, S^{-1}"),
    ),
    (BLOCKS + " Let $c > 0$.", r"\det" + table("c, x^T", "x, A"), r"c \det(A - x x^T / c)", r"c \det(A + x x^T / c)"),
    (BLOCKS, r"\left\|" + STACKED + r"\right\|^2", r"\|x\|^2 + \|y\|^2", r"\|x\|^2 - \|y\|^2"),
    (
        BLOCKS,
        "(A + B D C)^{-1}",
        "A^{-1} - A^{-1} B (D^{-1} + C A^{-1} B)^{-1} C A^{-1}",
        "A^{-1} - A^{-1} B (D + C A^{-1} B)^{-1} C A^{-1}",
    ),
    (BLOCKS, "(I + B C)^{-1} B", "B (I + C B)^{-1}", "B (I - C B)^{-1}"),
    (
        SQUARES,
        "(A + x y^T)^{-1}",
        r"A^{-1} - \frac{A^{-1} x y^T A^{-1}}{1 + y^T A^{-1} x}",
        r"A^{-1} - \frac{A^{-1} x y^T A^{-1}}{1 + x^T A^{-1} y}",
    ),
    (EIGENPAIR, "(A^2 + I) x", r"(\lambda^2 + 1) x", r"(\lambda + 1) x"),
    (EIGENPAIR, "x^T A^T A x", r"\lambda^2 \|x\|^2", r"\lambda \|x\|^2"),
    (EIGENPAIR + r" Let $\lambda > 0$.", "A^{-1} x", r"\frac{1}{\lambda} x", r"\lambda x"),
    (EIGENPAIR + " Let $k$ be a positive integer.", "A^k x", r"\lambda^k x", r"k \lambda x"),
    ("", r"\det(\operatorname{diag}(a, b) - t I)", "(a - t)(b - t)", "(a - t)(b + t)"),
    ("", table("a", "b") + r"\otimes" + table("c", "d"), table("ac", "ad", "bc", "bd"), table("ac", "bc", "ad", "bd")),
    (SQUARES, r"(A \odot (B + C))^T", r"B^T \odot A^T + A^T \odot C^T", r"B \odot A^T + A^T \odot C^T"),
    (SQUARES, r"(A x) \odot y", r"y \odot (A x)", r"A (x \odot y)"),
    (SQUARES, r"x \odot (y \odot z)", r"\operatorname{diag}(z) (y \odot x)", r"\operatorname{diag}(z) (y \odot y)"),
    (SQUARES, r"(A \odot B)_{ij}", "A_{ij} B_{ij}", "A_{ij} B_{ji}"),
    (SQUARES + " Let $k$ be a positive integer.", "(2 B A B^{-1})^k", "2^k B A^k B^{-1}", "2 B A^k B^{-1}"),
    (SQUARES + " Let $k$ be an integer.", "(A^k)^T", "(A^T)^k", "-(A^T)^k"),
    (
        "",
        r"\mathbf{a} \times (\mathbf{b} \times \mathbf{c})",
        r"(\mathbf{a} \cdot \mathbf{c}) \mathbf{b} - (\mathbf{a} \cdot \mathbf{b}) \mathbf{c}",
        r"(\mathbf{a} \times \mathbf{b}) \times \mathbf{c}",
    ),
    (
        r"Let $y \in \mathbb{R}^m$ and $z \in \mathbb{R}^n$. \[ u^T y = 1 \]",
        "(u + z)^T z",
        "u^T z + z^T z",
        "u^T z - z^T z",
    ),
    (SQUARES, "e^{A t} A e^{-A s}", "A e^{A (t - s)}", "A e^{A (t + s)}"),
    (SQUARES, r"\det(e^{A + t I})", r"e^{\operatorname{tr}(A) + n t}", r"e^{\operatorname{tr}(A) + t}"),
    (SQUARES, "e^{B A B^{-1}}", "B e^{A} B^{-1}", "B^{-1} e^{A} B"),
    (
        "",
        "e^{t" + table("0, -1", "1, 0") + "}",
        table(r"\cos t, -\sin t", r"\sin t, \cos t"),
        table(r"\cos t, \sin t", r"-\sin t, \cos t"),
    ),
    (SQUARES, r"(I - A) \sum_{k=0}^m A^k", "I - A^{m+1}", "I - A^m"),
    (
        SQUARES,
        r"\mathrm{tr}(\sum_{k=1}^m A^k)",
        r"\sum_{k=1}^m \operatorname{tr}(A^k)",
        r"m \operatorname{tr}(A)",
    ),
    (SQUARES, r"x^T (y \odot z)", r"y^T (x \odot z)", r"-y^T (x \odot z)"),
]


@pytest.mark.parametrize(("prose", "left", "right", "wrong"), TRUE_AND_FALSE)
def test_a_true_step_is_proved_and_its_slip_is_not(prose, left, right, wrong):
    assert verdict(prose, left, right) == "proved"
    assert verdict(prose, left, wrong) in ("refuted", "needs-context", "conditional")


ORDERED = SQUARES + r" Let $A$ be positive definite, $t > 0$, and suppose $A \preceq B$."


@pytest.mark.parametrize(
    ("left", "sign", "right"),
    [
        ("C^T A C + t A", r"\preceq", "C^T B C + t B + I"),
        ("B^{-1}", r"\preceq", "A^{-1}"),
        ("C + C^T", r"\preceq", "I + C^T C"),
        ("x x^T", r"\preceq", r"\|x\|^2 I"),
        ("A + x x^T", r"\succeq", "A"),
        ("x^T A x", r"\le", "x^T B x"),
        (r"\operatorname{tr}(C^T A C)", r"\le", r"\operatorname{tr}(C^T B C)"),
    ],
)
def test_the_semidefinite_order_holds_one_way(left, sign, right):
    assert verdict(ORDERED, left, right, sign) == "proved"
    assert verdict(ORDERED, right, left, sign) != "proved"


@pytest.mark.parametrize(("left", "right"), [("A^2", "B^2"), ("C A", "C B"), ("s A", "s B")])
def test_the_order_does_not_survive_a_product(left, right):
    assert verdict(ORDERED, left, right, r"\preceq") != "proved"


def test_exponentials_join_and_are_differentiated_only_along_one_matrix():
    assert verdict(SQUARES, "e^{A + B}", "e^{A} e^{B}") != "proved"
    assert verdict(SQUARES, r"\frac{d}{dt} e^{A t}", "A e^{A t}") == "proved"
    assert verdict(SQUARES, r"\frac{d}{dt} e^{A t + B}", "A e^{A t + B}") != "proved"


def test_the_formula_for_numbers_does_not_hold_for_blocks():
    assert verdict(SQUARES, r"\det" + table("A, B", "C, A"), r"\det(A A - B C)") == "refuted"


def test_they_come_from_sympy():
    p, q = sp.symbols("p q", integer=True, positive=True)
    a, b, d = sp.MatrixSymbol("A", p, p), sp.MatrixSymbol("B", p, q), sp.MatrixSymbol("D", q, q)
    triangular = sp.BlockMatrix([[a, b], [sp.ZeroMatrix(q, p), d]])
    assert_proved(sp.Determinant(triangular), sp.Determinant(a) * sp.Determinant(d))
    assert_proved(sp.Transpose(sp.BlockDiagMatrix(a, d)), sp.BlockDiagMatrix(a.T, d.T))
    assert_proved(sp.Transpose(sp.HadamardProduct(a, a.T)), sp.HadamardProduct(a, a.T))
