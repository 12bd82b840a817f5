"""What a text does not assert is neither a premise nor refuted, and its plain twin still is."""

import pytest
from documents.checked_text import derivation, flags

from derivlint.symbolic.model.doubt import Ground

SQUARE = r"\[ (a+b)^2 = a^2 - 2ab + b^2 \]"
GAP = r"\[ c = n - m = 0 \]"
SUM = r"\[ S = \sum_{i=1}^n m = n m \]"
EXPONENTIAL = r"\[ C = e^{A+B} = e^A e^B \]"


def outcome(text):
    return flags(text).split()[-1]


@pytest.mark.parametrize(
    ("excused", "twin"),
    [
        ("A careless reader would get" + SQUARE, "We get" + SQUARE),
        (r"\[ H = \log 2^n = n \]", r"\[ H = \ln 2^n = n \]"),
        (r"\[ H = \log 8 = 3 \]", r"\[ H = \ln 8 = 3 \]"),
        (
            r"\[ w = \lim_{s \to 0} \frac{t^2}{s^2 + t^2} = 1 \]",
            r"Let $t > 0$. \[ w = \lim_{s \to 0} \frac{t^2}{s^2 + t^2} = 2 \]",
        ),
        (
            r"Using $1 - x \approx e^{-x}$, \[ p = (1-x)^2 = e^{-2x} \] \[ q = (1 - x)^2 = 1 - 2x \]",
            r"\[ p = (1-x)^2 = e^{-2x} \] \[ q = (1 - x)^2 = 1 - 2x \]",
        ),
    ],
)
def test_no_alarm_where_the_text_allows_another_reading(excused, twin):
    assert outcome(excused) not in ("refuted", "suspect")
    assert outcome(twin) == "refuted"


@pytest.mark.parametrize(
    ("doubtful", "twin"),
    [
        ("Unlike the Gaussian case, where $n = m$, there is a gap." + GAP, "We have $n = m$." + GAP),
        ("For the first group we have $n = m$." + GAP, "We have $n = m$." + GAP),
        (r"We must show that \[ n = m. \] Indeed," + GAP, r"Suppose that \[ n = m. \] Indeed," + GAP),
        ("Here $m$ is redrawn for each $i$." + SUM, SUM),
        (
            "Let $A$ and $B$ be the generators of the two semigroups." + EXPONENTIAL,
            EXPONENTIAL.replace("A", "a").replace("B", "b"),
        ),
    ],
)
def test_no_proof_from_what_holds_elsewhere_or_by_default(doubtful, twin):
    assert outcome(doubtful) != "proved"
    assert outcome(twin) == "proved"


def solved(exercise, solution, between=""):
    return flags(
        rf"\begin{{exercise}} {exercise} \end{{exercise}} {between} \begin{{solution}} {solution} \end{{solution}}"
    )


def test_a_solution_works_in_the_setting_of_its_exercise():
    assert solved("Let $n = m$.", GAP) == "given proved"
    assert "proved" not in solved("Let $n = m$.", GAP, between="We turn to another matter.")


@pytest.mark.parametrize(
    "task",
    ["Show that $n = m$.", r"Show that \[ n = m. \]", r"Prove \[ n - m = 0. \]", "Is $n = m$?", r"Derive \[ n = m. \]"],
)
def test_what_an_exercise_asks_for_is_no_premise_of_its_solution(task):
    assert outcome(rf"\begin{{exercise}} {task} \end{{exercise}} \begin{{solution}} {GAP} \end{{solution}}") != "proved"


def test_a_covariance_that_each_row_restates_does_not_rule_out_independence():
    rows = r"\Cov(x, y) &= E[(x - a)(y - b)] \\ \Cov(x, y) &= E[x - a] E[y - b]"
    assert outcome(rf"\begin{{align}} {rows} \end{{align}}") not in ("refuted", "suspect")


@pytest.mark.parametrize(
    ("statement", "claim"),
    [
        (r"For the first $m$ rounds, the step size is $\eta_t = 1/m$.", r"\sum_{t=1}^T \eta_t = T/m"),
        (r"Inside the sphere the potential is $V(r) = r^2$.", r"V'(r) = 2r"),
        (r"Most of the residuals satisfy $r_i \le 1$.", r"\sum_{i=1}^n r_i \le n"),
        (r"The loop stops as soon as $r < 1$.", r"r - 1 < 0"),
    ],
)
def test_words_that_may_limit_a_formula_withhold_it(statement, claim):
    chain = rf"\[ s = {claim} \]"
    assert outcome(statement + chain) != "proved"
    assert outcome(f"Let ${statement.split('$')[-2]}$." + chain) == "proved"


def test_an_equation_that_picks_values_is_no_identity():
    assert outcome(r"Determine all real $x$ for which \[ |x-1| + |x+1| = 2 . \]") == "given"


def test_an_assumption_in_words_reaches_the_displays_that_follow_without_a_break():
    first, second = r"\[ u = E[x] \]", r"\[ c = E[x y] = E[x] E[y] + 1 \]"
    for lead, reached in (("If we assume independence,", True), ("We have", False)):
        doubts = derivation(lead + first + second).steps[-1].doubts
        assert any(doubt.ground is Ground.REASON for doubt in doubts) == reached


@pytest.mark.parametrize("part", ["[x]", r"\{x\}", r"\left[ x \right]"])
def test_brackets_around_one_letter_may_take_a_part_of_it(part):
    assert outcome(rf"\[ y = x - {part} = 0 \]") == "unsupported"
    assert outcome(rf"\[ y = x - {part.replace('x', 'x + 1')} = -1 \]") == "proved"


def test_names_with_one_label_may_be_given_one_value():
    assert outcome(r"\[ f_A^s = f_B^s = s \]") != "refuted"


def test_an_ordered_sequence_is_no_claim():
    assert "refuted" not in flags(r"\[ 0 = b_0 < b_1 < b_2 < \dots < b_K = 1 \]")
    assert outcome(r"Let $a = 3$ and let $b = 2$. Then \[ 0 < a < b \]") == "refuted"


def test_an_empty_range_mends_nothing():
    assert "refuted" not in flags(r"By the lemma on thin functions, \[ 0 \le 0 \le \int_a^b f(x) g(x) dx \le 0 \]")


@pytest.mark.parametrize(
    ("sound", "slip"),
    [
        (r"\[ V = (2 \times 3)(3 \times 5) = (2 \times 5) \]", r"\[ V = (2 \times 3)(3 \times 5) = 2 \times 5 \]"),
        (r"\[ P\,dV = -V\,dP \]", r"Let $d > 0$. \[ z = P\,dV = -V\,dP \]"),
        (r"Let $C$ be a matrix. \[ C^T = C^{-1} = -C \]", r"Let $C$ be a matrix. \[ z = (C^T)^T = -C \]"),
        (r"In double precision the sum is cut. So \[ 1 + 10^{-20} = 1 \]", r"So \[ 1 + 10^{-2} = 1 \]"),
        (r"True or false? For all $x$, \[ (x+1)^2 = x^2 + 1 \]", r"For all $x$, \[ (x+1)^2 = x^2 + 1 \]"),
        (r"Here $\pi$ is the share of zorbs. \[ 0 \le \pi (2 - \pi) \]", r"We have \[ 0 \le \pi (2 - \pi) \]"),
        (
            r"As a function of $t$, \[ p(t) \propto \binom{n}{k} t^k \propto t^k \]",
            r"As a function of $t$, \[ p(t) \propto \binom{n}{k} t^k \propto t^{k+1} \]",
        ),
        (
            r"\section{A} Let $y = u/k$. Let $u = a + b$. \section{B} \[ u = k y^3 \]",
            r"\section{A} Let $y = u/k$. Let $u = a + b$. \section{B} Hence \[ z = u = k y^3 \]",
        ),
    ],
)
def test_a_statement_about_its_symbols_is_not_taken_for_a_calculation(sound, slip):
    assert {"refuted", "suspect"}.isdisjoint(flags(sound).split())
    assert {"refuted", "suspect"} & set(flags(slip).split())


@pytest.mark.parametrize(
    "text",
    [
        r"Take the partition \[ -1 = x_0 < x_1 < x_2 = 1 \] with $x_{i+1} = x_i + h$.",
        r"\section{A} Let $V(r) = r^2$. \section{B} Therefore, \[ V(r) = \int_r^\infty e^{-s} ds = e^{-r} \]",
        r"We find $7 \bmod 5 = 2$, and go on in this field. \[ b = 4 - 2 \cdot 4 + 0 = 1 \]",
        r"Some take $f(0)=1$. By symmetry of $f$, \[ z = \frac{f(x)^2}{g(x) + 1} = \frac{f(x) f(-x)}{1 + g(x)} \]",
        r"The conditions are \begin{align} h L^2 + m &\le 1/2 \\ h L + m &\le 1/2 \end{align}",
        r"Thus \[ V_T + W_T = 2 K_T . \] It follows that \[ z = V_{T-1} + W_{T-1} = 2 K_{T-1} \]",
        r"Such a variable has \[ P(X = -1) = P(X = 1) = \frac12 \]",
    ],
)
def test_what_the_text_may_be_stating_is_not_refuted(text):
    assert "refuted" not in flags(text)
