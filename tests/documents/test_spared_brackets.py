"""Formulas as authors write them when the meaning seems plain, each beside a slip that must not pass."""

import pytest
from checked_text import audit, claims, last, word

from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.checker.trials import cross_checked


def verdict(formula):
    return word(last(rf"So \[ Z = {formula} \]"))


@pytest.mark.parametrize(
    ("true", "slip"),
    [
        (r"\frac{d}{dx} x^2 + 3x = 2x + 3", r"\frac{d}{dx} x^2 + 3x = 2x + 4"),
        (r"\frac{d}{dx} x^2 + 3x = 5x", r"\frac{d}{dx} (x^2) + 3x = 2x + 3"),
        (r"Tr[x^TAx] = Tr[Axx^T]", r"Tr[x^TAx] = 2 Tr[Axx^T]"),
        (r"\sum_{ij} A_{ij}x_ix_j = x^TAx", r"\sum_{ij} A_{ij}x_ix_j = 2x^TAx"),
        (r"\|a+b\|^2 = \|a\|^2 + 2a\cdot b + \|b\|^2", r"\|a+b\|^2 = \|a\|^2 + a\cdot b + \|b\|^2"),
        (r"\frac{1}{a+ib} = \frac{a-ib}{a^2+b^2}", r"\frac{1}{a+ib} = \frac{a+ib}{a^2+b^2}"),
        (r"\left.\frac{d}{dt}\right|_{t=0} (x+tv)^2 = 2xv", r"\left.\frac{d}{dt}\right|_{t=0} (x+tv)^2 = xv"),
    ],
)
def test_the_meant_reading_is_proved_and_its_slip_is_not(true, slip):
    assert verdict(true) == "proved"
    assert verdict(slip) not in ("proved", "conditional")


def test_a_dot_inside_a_norm_is_no_inner_product():
    assert "ᵀ" not in claims(r"So \[ Z = \|f \cdot g\| \le \|f\| \|g\| \]")[-1]


@pytest.mark.parametrize(
    "formula",
    [
        r"\sum_{t=1}^T f(x_t) - f(x^*) = \sum_{t=1}^T (f(x_t) - f(x^*))",
        r"\sum_{k=0}^{n-1} 2k+1 = n^2",
        r"\mathrm{Var}(aX+b) = a^2\mathrm{Var}(X)",
        r"(y-Xw)^T(y-Xw) + \lambda w^Tw = y^Ty - 2w^TX^Ty + w^T(X^TX+\lambda)w",
    ],
)
def test_a_step_that_a_common_habit_explains_is_not_flagged(formula):
    checked = audit(rf"So \[ Z = {formula} \]")
    assert (word(checked.steps[-1]), checked.suspects) == ("needs-context", ())


def test_a_sum_that_loses_its_brackets_is_refuted():
    assert verdict(r"\sum_{i=1}^n (x_i - \mu) = \sum_{i=1}^n x_i - \mu") == "refuted"


@pytest.mark.parametrize(
    ("formula", "needs"),
    [
        (r"n + n^2 \le 2n^2", ["n ≥ 1"]),
        (r"(1+\epsilon)^2 \le 1 + 3\epsilon", ["ϵ > 0", "ϵ < 1"]),
        (r"(1-\mu/L)^k \le \exp(-k\mu/L)", ["k > 0", "1 - μ/L > 0"]),
    ],
)
def test_a_bound_may_rest_on_the_usual_size_of_a_letter(formula, needs):
    assert [need.name for need in last(rf"So \[ Z = {formula} \]").verdict.needs] == needs


@pytest.mark.parametrize("formula", [r"x + x^2 \le 2x^2", r"n + n^2 \le 2n", r"(x-y)^n = (y-x)^n"])
def test_no_usual_size_excuses_these(formula):
    assert verdict(formula) == "refuted"


def test_a_value_of_the_error_is_no_multiple_of_eulers_number():
    prose = r"Let $c > 0$ and $n \ge 1$. So $x = e + u$."
    assert word(last(prose + r" So \[ Z = c \|e(0)\| \le c n \]")) != "proved"


def test_a_proof_is_cross_checked_with_each_index_in_the_range_that_it_needs():
    claim = r"\sum_{k=1, k \ne j}^d a_k - a_i = \sum_{k=1, k \ne i, k \ne j}^d a_k"
    question = Question.of(last(rf"Let $i \ne j$ be integers. So \[ Z = {claim} \]").step)
    glance = question.refute()
    assert glance.counterexample  # with an index beyond d
    assert not cross_checked(question, question.prove(), glance).search.counterexample
