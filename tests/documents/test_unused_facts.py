"""A counterexample must not ignore what the text states and the reading cannot use, nor a proof overstep it."""

import pytest
from documents.checked_text import link

# The statement, and a claim that is false without it.
NEEDED = [
    (r"Let $x_1 \ge x_2 \ge \dots \ge x_n$.", r"\sum_{k=1}^n x_k \le n x_1"),
    (r"We have \[ x_1 \ge x_2 \ge \cdots \ge x_n . \]", r"\max(x_1, x_3) = x_1"),
    (r"Let $x_1 = \dots = x_n = c$.", r"\sum_{k=1}^n x_k = n x_1"),
    (r"Let $x = (c, \dots, c)$.", r"\sum_{k=1}^n x_k = n x_1"),
    (r"Let $n = 1, 3, 5, \dots$.", "(-x)^n = -x^n"),
    (r"Let $n \equiv 0 \pmod 2$.", "(-1)^n x = x"),
    (r"Let $x \in \{0, 1\}^n$.", r"\sum_{j=1}^n x_j^2 = \sum_{j=1}^n x_j"),
    (r"Let \[ (x, y) \in [-1, 1] \times [0, 2] . \]", r"x^4 \le x^2"),
    (r"Let $u, v \in \mathbb{R}^n$ with $u^T v = 0$.", r"\sum_{i=1}^n (u_i + v_i)^2 = \sum_{i=1}^n (u_i^2 + v_i^2)"),
    ("Let $A$ be a symmetric matrix.", "A_{12} + A_{21} = 2 A_{12}"),
    (r"We have \[ A_{ij} - A_{ji} = 0 \quad \forall i, j . \]", "A_{12} + A_{21} = 2 A_{12}"),
    (r"Let $x \in V$ and $y \in V^\perp$.", r"\|x + y\|^2 = \|x\|^2 + \|y\|^2"),
    (r"Let $x, y \in \mathbb{R}^n$ with $x \perp y$.", r"\|x + y\|^2 = \|x\|^2 + \|y\|^2"),
    (r"Let $|x + iy| = 1$.", "(x + y)^2 = 1 + 2xy"),
]


@pytest.mark.parametrize(("statement", "claim"), NEEDED)
def test_a_claim_that_needs_the_statement_is_not_refuted(statement, claim):
    assert link(claim) == "refuted"
    assert link(claim, statement) != "refuted"


def test_a_list_of_parts_constrains_nothing():
    assert link(r"\sum_{k=1}^n x_k = n x_1", r"Let $x = (x_1, \dots, x_n)$.") == "refuted"


def test_a_premise_on_a_name_counts_against_a_counterexample_and_proves_nothing_of_its_parts():
    claim, premise = "(a + b)^4 = (a + b)^2", "Let $s = a + b$. Assume $s^2 = 1$."
    assert link(claim, "Let $s = a + b$.") == "refuted"
    assert link(claim, premise) == "needs-context"
    assert link(claim, rf"{premise} Then \[ y = 2 . \] Now let $a$ and $b$ be arbitrary.") != "proved"
    assert link(claim, "Let $s = a + b$. Assume $s^2 = 4$.") != "proved"


@pytest.mark.parametrize(
    ("table", "claim"),
    [
        (r"We have \[ b_0 = 0, \qquad b_k = k + 1, \quad k = 1, \dots, n . \]", r"\sum_{j=0}^n b_j = n (n + 3) / 2"),
        (r"We have \[ a_n = 2 a_{n-1}, \quad n \ge 2, \qquad a_1 = 1 . \]", "a_1 + a_2 + a_3 = 7"),
    ],
)
def test_a_formula_beside_its_starting_value_is_not_ignored(table, claim):
    assert link(claim, table) != "refuted"


@pytest.mark.parametrize(
    ("table", "inside", "outside"),
    [
        (r"Let \[ a_n = 1/2^n, \quad n = 1, 2, \dots \]", "a_1 + a_2 = 3/4", "a_0 + a_1 = 3/2"),
        (
            r"Let \[ b_k = k + 1, \quad k = 1, \dots, n . \]",
            r"\sum_{j=1}^n b_j = n (n + 3) / 2",
            r"\sum_{j=0}^n b_j = (n + 1) (n + 2) / 2",
        ),
        (r"Let $w_0 = 1/2$ and $w_k = 1$ otherwise.", "w_0 + w_0 = 1", r"\sum_{j=0}^n w_j = n + 1"),
    ],
)
def test_a_formula_keeps_to_the_indices_that_are_listed_for_it(table, inside, outside):
    assert link(inside, table) == "proved"
    assert link(outside, table) != "proved"


@pytest.mark.parametrize(
    ("use", "claim"),
    [(r"0 \le e < 1", r"\ln e = 1"), (r"1 \le i \le n", "(i + 1) (i - 1) = -2"), (r"\pi = P(Y = 1)", r"\pi \ge 3")],
)
def test_a_letter_with_a_range_is_not_the_constant(use, claim):
    assert link(claim) == "proved"
    assert link(claim, f"Let ${use}$.") != "proved"


@pytest.mark.parametrize(
    ("sure", "unsure", "claim"),
    [
        ("Let $X = -1$.", "Let $X = 1$ with probability $1/2$ and $X = -1$ with probability $1/2$.", "2 E[X] = -2"),
        (r"Let $|X| \le 1$.", r"Let $|X| \le 1$ with probability $0.95$.", r"E[X^2] \le 1"),
        ("Let $x < 0$.", r"For $x \ge 0$ we have $y = x$, and for $x < 0$ we have $y = -x$.", r"x^3 \le 0"),
        ("Let $x < 0$.", r"Let $|x| = x$ if $x \ge 0$ and $|x| = -x$ if $x < 0$.", r"x^3 \le 0"),
        (r"Let \[ f(x) = x . \]", r"Let $x$ be the unique solution of \[ f(x) = x . \]", "2 f(2) = 4"),
        (r"Let $X \sim N(0, 1)$.", r"Let $X \sim N(0, 1)$ truncated to $[0, 1]$.", "2 E[X] = 0"),
        ("Let $h > 0$.", "Let $n h = 1$ and $h > 0$.", r"\lim_{n \to \infty} \frac{1}{1 + n h} = 0"),
        ("", r"Let $\frac{dy}{dx} = 1$.", r"\frac{d}{dx} (x y) = y"),
        ("Let $j = 2$.", r"Let $j = \sqrt{-1}$.", "|j|^2 = j^2"),
    ],
)
def test_a_proof_does_not_overstep_a_statement(sure, unsure, claim):
    assert link(claim, sure) == "proved"
    assert link(claim, unsure) != "proved"
