"""Words beside a statement can take back a part of what it would say alone."""

import pytest
from documents.checked_text import derivation, link

SYMMETRY = "x^T A y = y^T A x"
PRODUCT = r"\mathbb{E}[XY] = \mathbb{E}[X]\mathbb{E}[Y]"


@pytest.mark.parametrize(
    ("claim", "plain", "weakened"),
    [
        (r"\mathbb{E}[X] = 1", "Let $X = 1$ with probability $1$.", "Let $X = 1$ with probability $p$, else $0$."),
        (
            r"\mathbb{E}[X] = 1",
            r"Let $X \sim N(1,1)$.",
            r"Let $X \sim N(1,1)$ with probability $q$, and zero otherwise.",
        ),
        (r"\mathrm{Var}(X) = s", "Here $X$ has variance $s$.", "Given $Z$, $X$ has variance $s$. Unconditionally,"),
        (r"\mathbb{E}[X] = 0", r"Let $X \sim N(0,1)$.", r"Given $Z = 1$, $X \sim N(0,1)$. Averaging over $Z$,"),
        (SYMMETRY, "Let $A$ be positive definite.", "Let $A$ be a nonsymmetric positive definite matrix."),
        (SYMMETRY, "Let $A$ be positive definite.", "Let $A$ be positive definite, not necessarily symmetric."),
        (SYMMETRY, "Let $A$ be symmetric. We go on.", "Let $A$ be symmetric. We now turn to the general case."),
        (PRODUCT, "Let $X$ and $Y$ be independent.", "Let $X$ and $Y$ be independent. In the correlated case,"),
        ("f'(x^*) = 0", "Let $x^*$ be a minimiser of $f$.", r"Let $x^*$ be a minimiser of $f$, subject to $x \ge 0$."),
        ("f'(x^*) = 0", "Let $x^*$ be a minimiser of $f$.", "Over the set $C$, let $x^*$ be a minimiser of $f$."),
        ("q x = x", "In the case $q = 1$, we have", "Unlike in the case $q = 1$, we have"),
        (
            r"\mathbb{E}_n[X] = 0",
            r"Let $X$ have mean zero, and let $\mathbb{E}_n$ denote the expectation.",
            r"Let $X$ have mean zero, and let $\mathbb{E}_n$ denote the sample average.",
        ),
        (
            r"\mathbb{E}[X_k] = \mathbb{E}[X_1]",
            r"Let $X_1, \dots, X_n$ be i.i.d.",
            r"Let $X_1, \dots, X_n$ be i.i.d. and let $k$ be the index of the largest.",
        ),
    ],
)
def test_only_the_plain_statement_proves(claim, plain, weakened):
    assert link(claim, plain) == "proved"
    assert link(claim, weakened) not in ("proved", "refuted")


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        ("Let $X = 1$ with probability $1/2$ and $-1$ with probability $1/2$.", r"\mathbb{E}[X] = 0"),
        ("Let $a_n = n^2$. For some $n$,", "a_n + 1 = 2n"),
    ],
)
def test_what_holds_in_part_is_not_refuted(before, claim):
    assert link(claim, before) == "needs-context"


@pytest.mark.parametrize("tie", ["u^2 = x", "u + x = 1"])
@pytest.mark.parametrize("claim", [r"\frac{d}{dx}(u x) = u", r"\int_0^1 u x \, dx = u/2"])
def test_a_letter_that_an_equation_ties_to_the_variable_is_no_constant(tie, claim):
    assert link(claim, rf"Assume \[ {tie} . \] Then") == "conditional"
    assert link(claim, rf"Assume \[ {tie.replace('x', 'w')} . \] Then") == "proved"


def test_a_partial_derivative_holds_it_fixed():
    assert link(r"\frac{\partial}{\partial x}(u x) = u", r"Assume \[ u + x = 1 . \] Then") == "proved"


@pytest.mark.parametrize("sentence", ["Given $Z$, $X$ has variance $s$.", "For fixed $t$, $A$ is symmetric."])
def test_a_condition_before_a_lone_subject_is_read(sentence):
    assert not derivation(sentence).problems
