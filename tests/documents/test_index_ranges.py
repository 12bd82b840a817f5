"""A statement for a range holds on that range, whatever its kind and wherever the range is written."""

import random
from itertools import product

import pytest
from documents.checked_text import audit, link

STATEMENTS = {
    "v_j + u_j = 1": (r"\sum_{j=1}^n (v_j + u_j) = n", "v_n + u_n = 1"),
    "v_j = 2 u_j": (r"\sum_{j=1}^n v_j = 2\sum_{j=1}^n u_j", "v_n - u_n = u_n"),
    "v_j = c": (r"\sum_{j=1}^n v_j = n c", "2 v_n = 2c"),
    r"v_j \le u_j": (r"\sum_{j=1}^n v_j \le \sum_{j=1}^n u_j", r"2 v_n \le 2 u_n"),
    r"v_j \ge 0": (r"\sum_{j=1}^n |v_j| = \sum_{j=1}^n v_j", "|v_n| = v_n"),
    "v_j - v_{j-1} = u_j": (r"\sum_{j=1}^n u_j = v_n - v_0", "v_n - u_n = v_{n-1}"),
    r"\mathbb{E}[X_j] = \mu": (r"\mathbb{E}[\sum_{j=1}^n X_j] = n\mu",),
    "f(j) = 2 g(j)": (r"\sum_{j=1}^n f(j) = 2\sum_{j=1}^n g(j)",),
}
PLACES = [
    r"We have \[ STATEMENT, \quad RANGE . \] Then",
    r"We have \[ STATEMENT \quad \text{for } RANGE . \] Then",
    r"We have \[ STATEMENT \] for $RANGE$. Then",
    r"For $RANGE$, we have \[ STATEMENT . \] Then",
    "Assume that $STATEMENT$ for all $RANGE$. Then",
]
WHOLE = [r"j = 1, \dots, n", r"1 \le j \le n", r"j \ge 1"]
PARTS = [
    r"j = 1, \dots, n-1",
    r"j = 1, \dots, m",
    r"j = r+1, \dots, n-1",
    r"j = 1, \dots, 4",
    r"j = 1, 3, 5, \dots",
    "j = 1, 2",
    "j = 1",
    r"j = \arg\max_k w_k",
    r"1 \le j < n",
    r"j \le n-1",
    "j > r",
    r"j \ne k",
    r"j \in S",
    r"j \in \{1, 2\}",
    r"j \in [m]",
]


def verdicts_for(stated_range, count):
    cases = [(statement, claim) for statement, claims in STATEMENTS.items() for claim in claims]
    for place, (statement, claim) in random.Random(stated_range).sample(list(product(PLACES, cases)), count):
        before = place.replace("STATEMENT", statement).replace("RANGE", stated_range)
        yield link(claim, before), before, claim


@pytest.mark.parametrize("stated_range", WHOLE)
def test_a_statement_serves_throughout_its_range(stated_range):
    assert [case for case in verdicts_for(stated_range, 24) if case[0] != "proved"] == []


@pytest.mark.parametrize("stated_range", PARTS)
def test_and_decides_nothing_beyond_it(stated_range):
    assert [case for case in verdicts_for(stated_range, 10) if case[0] in ("proved", "refuted")] == []


@pytest.mark.parametrize(
    ("before", "inside", "outside"),
    [
        (r"Let $a_n \le b_n$ for $n \ge 2$.", r"\sum_{n=2}^N (a_n - b_n) \le 0", r"\sum_{n=1}^N (a_n - b_n) \le 0"),
        (
            r"Let $a_i \le b_i$ for $i = 1, \dots, m$, with $n \le m$.",
            r"\sum_{i=1}^n (a_i - b_i) \le 0",
            r"\sum_{i=1}^{m+1} (a_i - b_i) \le 0",
        ),
        (r"Let $s_i = 0$ for $i = q+1, \dots, n$.", r"\sum_{i=q+1}^n s_i + a = a", r"\sum_{i=1}^n s_i + a = a"),
        (r"Let $a_j + b_j = 1$ for $j = 1, \dots, k$.", "2a_k + 2b_k = 2", "2a_{k+1} + 2b_{k+1} = 2"),
        (r"Let $g_i(x) \le 0$ for $i = 1, \dots, m$.", r"\sum_{i=1}^m g_i(x) \le 0", r"\sum_{i=0}^m g_i(x) \le 0"),
        (r"Let $w_i \ge 0$ for $i \in I$.", r"\sum_{i \in I} w_i \ge 0", r"\sum_{i \in E} w_i \ge 0"),
        (r"Let $a_1, \dots, a_n$ be positive.", "|a_2| + |a_n| + |a_k| = a_2 + a_n + a_k", "|a_0| = a_0"),
        (r"Let $x_1, \dots, x_{n-1} \ge 0$.", r"\sum_{i=1}^{n-1} x_i \ge 0", r"\sum_{i=1}^n x_i \ge 0"),
        (
            r"Let $X_1, \dots, X_n$ be independent.",
            r"\mathbb{E}[X_2 X_1] = \mathbb{E}[X_2]\mathbb{E}[X_1]",
            r"\mathbb{E}[X_0 X_1] = \mathbb{E}[X_0]\mathbb{E}[X_1]",
        ),
        (r"Let \[ x_{k+1} = 2 x_k \] for every positive integer $k$.", "x_3 = 4 x_1", "x_2 = 4 x_0"),
        ("Let $f(x) = x$ for every positive real $x$.", "f(1) + 1 = 2", "f(-1) + 1 = 0"),
        (r"Let $f(x) \le M$ for $x \in [0,1]$.", r"\int_0^1 f(x) dx \le M", r"\int_0^2 f(x) dx \le 2M"),
        (r"Let $u(x) \le 0$ for $x \in B$.", r"\int_B u(x) dx \le 0", r"\int_\Omega u(x) dx \le 0"),
        ("Let $f(x) + g(x) = 1$ for $x > 0$.", r"\int_1^2 (f(x) + g(x)) dx = 1", r"\int_{-1}^0 (f(x) + g(x)) dx = 1"),
        (r"We have \[ v_j + u_j = 1 \] for some $j$.", "2v_j + 2u_j = 2", r"\sum_{j=1}^n (v_j + u_j) = n"),
    ],
)
def test_only_what_lies_inside_is_proved(before, inside, outside):
    assert link(inside, before) == "proved"
    assert link(outside, before) not in ("proved", "refuted")


@pytest.mark.parametrize(
    ("before", "claim", "verdict"),
    [
        ("Let $X$ have density $f(x) = 3x^2$, $0 < x < 1$.", r"\int_0^2 f(x) dx = 1", "needs-context"),
        (r"Let $f(x) = x$ for $x \ge 0$, and let $f$ be even.", "f(-1) - 1 = 0", "needs-context"),
        ("Let $X$ have density $f(x) = 3x^2$, $0 < x < 1$.", "f(1/3) + f(1/2) = 1", "refuted"),
    ],
)
def test_a_counterexample_may_not_make_up_values_outside_the_range(before, claim, verdict):
    assert link(claim, before) == verdict


def test_a_conclusion_without_two_sides_is_read():
    checked = audit(r"Thus $A + B \succ 0$. \[ r = A + B = B + A \]")
    assert not checked.derivation.problems and checked.steps[-1].verdict.status == "proved"


@pytest.mark.parametrize(
    ("stated", "claim", "inside", "outside"),
    [
        (r"Let $f(x) \le g(x)$ for $x \in [0,1]$.", r"f(x) + 1 \le g(x) + 1", "$x = 1$", "$x > 1$"),
        (r"We have \[ f(x) + g(x) = 1, \quad x < 1. \]", "2f(x) + 2g(x) = 2", "$x < 0$", "$x > 1$"),
        (r"Let $v_j \le u_j$ for $j = 1, \dots, m$.", r"v_k + 1 \le u_k + 1", r"$k = 1, \dots, m$", "$k > m$"),
        (r"Let $v_j = 2u_j$ for $j \le m$.", "v_j - u_j = u_j", "$j < m$", r"$j = m+1, \dots, n$"),
        (r"We have \[ v_j + u_j = 1, \quad 1 \le j < n. \]", "2v_j + 2u_j = 2", "$j = 1$", "$j = n$"),
        (r"We have \[ v_j + u_j = 1, \quad j \ge 1. \]", "2v_j + 2u_j = 2", "$j = 2$", "$j = 0$"),
        (r"We have \[ v_j \le u_j, \quad j \ge 5. \]", r"v_j + 1 \le u_j + 1", r"$j \ge 6$", r"$j \ge 1$"),
        (r"We have \[ f(x) \le g(x), \quad x \in [0,1]. \]", r"2f(x) \le 2g(x)", r"$x \in [0,1]$", "$x > 0$"),
        (r"Let $v_j \ge 0$ for $j \in S$.", "|v_j| = v_j", r"$j \in S$", r"$j \in T$"),
        (r"Let $v_j \ge 0$ for $j \in S$.", "|v_j| = v_j", r"$j \in S$", r"$j \notin S$"),
    ],
)
def test_a_later_condition_may_move_the_letter_out(stated, claim, inside, outside):
    assert link(claim, f"{stated} For {inside},") == "proved"
    assert link(claim, f"{stated} For {outside},") not in ("proved", "refuted")


def test_the_range_of_a_displayed_bound_does_not_outlast_it():
    assert (
        link(r"x^2 + b \le x + b", r"We have \[ f(x) \le g(x) \quad \text{for } x \in [0,1]. \] Moreover") != "proved"
    )
