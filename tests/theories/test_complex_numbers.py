"""Conjugates, adjoints, states and roots of unity, and the rules for real numbers that must not reach them."""

import pytest
import sympy as sp
from documents.checked_text import claims, last, verdicts
from flint import acb, fmpq

from derivlint import DerivationError, assert_proved
from derivlint.symbolic.refuter.complexes import enclosed, from_parts

NUMBERS = r"Let $z, w \in \mathbb{C}$ and $t \in \mathbb{R}$."
MATRICES = r"Let $A, B \in \mathbb{C}^{n \times n}$ and $x, y \in \mathbb{C}^n$."
UNITARY = MATRICES + r" Let $U$ be a unitary matrix and $H$ a Hermitian matrix."
PAULI = (
    r"Let $X = \begin{pmatrix} 0 & 1 \\ 1 & 0 \end{pmatrix}$, $Y = \begin{pmatrix} 0 & -i \\ i & 0 \end{pmatrix}$"
    r" and $Z = \begin{pmatrix} 1 & 0 \\ 0 & -1 \end{pmatrix}$ act on a qubit. We take commutators."
)
STATES = r"Let $|\psi\rangle$ and $|\phi\rangle$ be vectors, and $A$ and $B$ operators."
TURNS = r"Let $N \ge 2$ and $k$ be integers with $0 < k < N$."


def verdict(prose, left, right, sign="="):
    """Of a link of a chain, which is a claim whatever the words say."""
    return verdicts(rf"{prose} Then \[ {left} = {left} {sign} {right} \]").split()[-1]


TRUE_AND_FALSE = [
    (NUMBERS, r"|z + w|^2", r"|z|^2 + |w|^2 + 2 \operatorname{Re}(z \bar{w})", r"|z|^2 + |w|^2 + 2 \Re(z w)"),
    (NUMBERS, "|z|^2", "z z^*", "z^2"),
    (NUMBERS, r"\overline{z w}", r"\bar z \bar w", r"\bar z w"),
    (NUMBERS, r"\frac{1}{z}", r"\frac{\bar{z}}{|z|^2}", r"\frac{z}{|z|^2}"),
    (NUMBERS, r"\Im(z)", r"\frac{z - z^*}{2i}", r"\frac{z - z^*}{2}"),
    (NUMBERS, "|z w|", "|z| |w|", "z |w|"),
    (NUMBERS, "|e^{z}|", r"e^{\Re z}", "e^{z}"),
    (NUMBERS, "(z e^{it})^*", "z^* e^{-it}", "z^* e^{it}"),
    (NUMBERS, "|z e^{jt}|^2", "|z|^2", "2 |z|^2"),
    (NUMBERS + " Let $n$ be an integer.", r"(\cos t + i \sin t)^n", r"\cos(nt) + i \sin(nt)", r"\cos(nt) - i \sin(nt)"),
    (NUMBERS + " Let $n$ be a positive integer.", r"(1 - z) z^n", "z^n - z^{n+1}", "z^n + z^{n+1}"),
    (r"Let $c_k \in \mathbb{C}$.", r"\overline{\sum_{k=1}^n c_k}", r"\sum_{k=1}^n \bar{c}_k", r"\sum_{k=1}^n c_k"),
    (NUMBERS + " Suppose $|z|^2 = 1$.", r"\bar z", r"\frac{1}{z}", r"-\frac{1}{z}"),
    (MATRICES, r"(AB)^\dagger", r"B^\dagger A^\dagger", r"A^\dagger B^\dagger"),
    (MATRICES, r"(AB)^*", r"B^* A^*", r"A^* B^*"),
    (MATRICES, r"(AB)^H", r"B^H A^H", r"B^H A^T"),
    (MATRICES, r"(x^H A y)^*", "y^H A^H x", "y^H A x"),
    (MATRICES, r"\|x + y\|^2", r"\|x\|^2 + \|y\|^2 + 2 \Re(x^H y)", r"\|x\|^2 + \|y\|^2 + 2 x^H y"),
    (MATRICES, r"\|x\|^2", "x^H x", "x^T x"),
    (MATRICES, r"|x^H y|^2", r"\operatorname{tr}(x x^H y y^H)", r"(x^H y)^2"),
    (MATRICES, r"\det(A^H A)", r"|\det(A)|^2", r"\det(A)^2"),
    (MATRICES, r"\log\det(I + A A^H)", r"\log\det(I + A^H A)", r"\log\det(I + 2 A^H A)"),
    (MATRICES, r"(A^{-1})^H", "(A^H)^{-1}", "(A^T)^{-1}"),
    (UNITARY, r"\|U x\|^2", r"\|x\|^2", r"2 \|x\|^2"),
    (UNITARY, r"\operatorname{tr}(U A U^\dagger)", r"\operatorname{tr}(A)", r"\operatorname{tr}(A^\dagger)"),
    (UNITARY, r"(U H U^\dagger)^\dagger", r"U H U^\dagger", r"U^\dagger H U"),
    (UNITARY + r" Let $t \in \mathbb{R}$.", r"(e^{i H t})^\dagger", "e^{-i H t}", "e^{i H t}"),
    ("Let $z = x + iy$.", r"z \bar z", "x^2 + y^2", "x^2 - y^2"),
    (NUMBERS, r"\cos^2 z", r"1 - \sin^2 z", r"1 - |\sin z|^2"),
    (MATRICES, r"\langle x, y \rangle^*", r"\langle y, x \rangle", r"\langle x, y \rangle"),
    (r"Suppose that $[a, a^\dagger] = 1$, the commutation relation.", r"[a^\dagger a, a]", "-a", "a"),
    (r"Suppose $H|\psi\rangle = E|\psi\rangle$.", r"\langle\psi|H|\psi\rangle", r"E \langle\psi|\psi\rangle", "E"),
    (
        r"Let $|\psi\rangle = \sum_{n=0}^N c_n |n\rangle$.",
        r"\langle\psi|\psi\rangle",
        r"\sum_{n=0}^N c_n^* c_n",
        r"\sum_{n=0}^N c_n^2",
    ),
    (UNITARY, r"(i H)^\dagger", r"-i H", r"i H"),
    (MATRICES + " Take commutators.", "[A, BA]", "[A, B] A", "A [A, B]"),
    (PAULI, "[X, Y]", "2 i Z", "-2 i Z"),
    (PAULI, r"Y^\dagger", "Y", "-Y"),
    (PAULI, r"Y |0\rangle", r"i |1\rangle", r"-i |1\rangle"),
    (PAULI, r"(X \otimes Z) |01\rangle", r"-|11\rangle", r"-|10\rangle"),
    (
        STATES,
        r"\langle \phi | A | \psi \rangle^*",
        r"\langle \psi | A^\dagger | \phi \rangle",
        r"\langle \psi | A | \phi \rangle",
    ),
    (
        STATES,
        r"\operatorname{tr}(A |\psi\rangle\langle\phi|)",
        r"\langle\phi|A|\psi\rangle",
        r"\langle\psi|A|\phi\rangle",
    ),
    (STATES, r"(A + B)|\psi\rangle", r"B|\psi\rangle + A|\psi\rangle", r"B|\psi\rangle - A|\psi\rangle"),
    (TURNS, r"\sum_{n=0}^{N-1} e^{2 \pi i k n / N}", "0", "N"),
    (TURNS, r"(e^{2 \pi i / N})^{k + N}", r"e^{2 \pi i k / N}", r"e^{-2 \pi i k / N}"),
]


@pytest.mark.parametrize(("prose", "left", "right", "wrong"), TRUE_AND_FALSE)
def test_a_true_step_is_proved_and_its_slip_is_not(prose, left, right, wrong):
    assert verdict(prose, left, right) == "proved"
    assert verdict(prose, left, wrong) in ("refuted", "needs-context", "conditional")


@pytest.mark.parametrize(
    ("prose", "left", "sign", "right"),
    [
        (NUMBERS, r"|z|", r"\ge", r"\Re(z)"),
        (NUMBERS, r"z \bar z", r"\ge", "0"),
        (MATRICES, "x^H A^H A x", r"\ge", "0"),
    ],
)
def test_what_is_real_has_an_order(prose, left, sign, right):
    assert verdict(prose, left, right, sign) == "proved"


@pytest.mark.parametrize(
    ("prose", "left", "sign", "right"),
    [
        (NUMBERS, "z^2", r"\ge", "0"),
        (NUMBERS, r"\sqrt{z^2}", "=", "|z|"),
        (NUMBERS, r"z^{1/2}", "=", "|z|^{1/2}"),
        (NUMBERS, r"\log(z w)", "=", r"\log z + \log w"),
        (NUMBERS, r"\log(e^z)", "=", "z"),
        (NUMBERS, r"(e^{z})^{t}", "=", "e^{t z}"),
        (NUMBERS, r"|\sin z|", r"\le", "1"),
        (NUMBERS, r"|e^{i z}|", "=", "1"),
        (NUMBERS + " Let $u = z w$.", "|u|^2", "=", "u^2"),
        (NUMBERS + r" Let $u = e^{it}$.", "u^*", "=", "u"),
        (NUMBERS, r"\operatorname{Var}(i z)", "=", r"-\operatorname{Var}(z)"),
        (MATRICES, "x^T x", r"\ge", "0"),
        (MATRICES, "x^H A x", "=", r"\Re(x^H A x)"),
        (MATRICES, r"\operatorname{tr}(A^T A)", r"\ge", "0"),
        (MATRICES, r"\langle x, y \rangle", "=", r"\langle y, x \rangle"),
        (MATRICES + r" Let $A$ be positive definite.", "A^T", "=", "A"),
        (UNITARY, r"U^T U x", "=", "x"),
        (UNITARY, r"\det(U)^2", "=", "1"),
        (PAULI, r"Y^T Y", "=", r"Y^\dagger Y"),
        (STATES, r"A B |\psi\rangle", "=", r"B A |\psi\rangle"),
        (STATES, r"\hat{x} \hat{p} |\psi\rangle", "=", r"\hat{p} \hat{x} |\psi\rangle"),
        (STATES, r"a^\dagger a |\psi\rangle", "=", r"a a^\dagger |\psi\rangle"),
        (STATES, r"\langle \psi | \phi \rangle", "=", r"\langle \phi | \psi \rangle"),
        (STATES, r"(c |\psi\rangle)^\dagger", "=", r"c \langle\psi|"),
        (STATES, r"A (|0\rangle\langle 0| + |1\rangle\langle 1|)", "=", "A"),
        ("Let $N$ be a positive integer and $k$ an integer.", r"\sum_{n=0}^{N-1} e^{2 \pi i k n / N}", "=", "0"),
        (
            "Let $A$ and $B$ be matrices.",
            r"\operatorname{Im}(A + B)",
            "=",
            r"\operatorname{Im}(A) + \operatorname{Im}(B)",
        ),
    ],
)
def test_a_rule_for_real_numbers_does_not_reach_complex_ones(prose, left, sign, right):
    assert verdict(prose, left, right, sign) != "proved"


@pytest.mark.parametrize(
    ("prose", "formula"),
    [
        ("The model is complex, and $x^*$ is its optimum.", "x^* + x"),
        ("Let $A$ be a matrix with pseudo-inverse $A^\\dagger$.", r"A A^\dagger A"),
        ("The mean of the sample is", r"\bar{x} + x"),
    ],
)
def test_a_mark_is_part_of_a_name_among_real_quantities(prose, formula):
    claim = last(rf"{prose} \[ {formula} = {formula} \]").step.claim
    assert not any(term.data in ("conj", "adjoint") for term in claim.walk())


def test_a_bar_covers_the_subscript_and_the_argument():
    [claim] = claims(r"Let $z_k, f \in \mathbb{C}$. \[ \bar{z}_k + \bar f(t) = \overline{z_k} + f^*(t) \]")
    left, right = claim.split("=")
    assert left == right


def test_a_counterexample_is_complex_and_a_missing_conjugate_is_restored():
    entry = last(rf"{NUMBERS} Then \[ |z w|^2 = z w \bar{{z}} \bar{{w}} = z \bar{{z}} w^2 \]")
    assert entry.verdict.counterexample.exact
    assert any(value.endswith("i") for _, value in entry.verdict.counterexample.values)


@pytest.mark.parametrize("algebra", [r"\mathbb{C}[G]", r"\mathbb{R}[G]", r"\mathcal{B}(H)"])
def test_complex_numbers_commute_but_the_members_of_an_algebra_need_not(algebra):
    square = r"Then \[ (z + w)^2 = z^2 + 2 z w + w^2 \]"
    assert verdicts(rf"Let $z, w \in \mathbb{{C}}$. {square}") == "proved"
    assert verdicts(rf"Let $z, w \in {algebra}$. {square}") == "conditional"


def test_they_come_from_sympy():
    z, w = sp.symbols("z w", complex=True)
    n = sp.Symbol("n", integer=True, positive=True)
    a, b = (sp.MatrixSymbol(sp.Symbol(name, complex=True), n, n) for name in "AB")
    assert_proved(sp.Abs(z + w) ** 2, (z + w) * (sp.conjugate(z) + sp.conjugate(w)))
    assert_proved(sp.re(z * w), sp.re(z) * sp.re(w) - sp.im(z) * sp.im(w))
    assert_proved(sp.Adjoint(a * b), sp.Adjoint(b) * sp.Adjoint(a))
    for left, right in ((sp.Abs(z) ** 2, z**2), (sp.Adjoint(a), a.T)):
        with pytest.raises(AssertionError, match="refuted"):
            assert_proved(left, right)


@pytest.mark.parametrize("expression", [sp.conjugate(sp.Symbol("x")), sp.Adjoint(sp.MatrixSymbol("A", 2, 2))])
def test_a_conjugated_name_must_be_declared(expression):
    with pytest.raises(DerivationError, match="real=True or complex=True"):
        assert_proved(expression, expression)


def test_a_star_conjugates_a_phase_whose_names_are_all_real():
    assert verdict(NUMBERS, "(e^{it})^*", "e^{-it}") == "proved"


def test_a_part_that_comes_out_complex_is_added_in():
    assert enclosed(from_parts(acb(1, 2), fmpq(3))) == acb(1, 5)
    assert enclosed(from_parts(fmpq(3), acb(1, 2))) == acb(1, 1)
