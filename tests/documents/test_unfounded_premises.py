"""A premise that the text does not assert at that place, or in that generality, proves nothing."""

import pytest
from documents.checked_text import flags, last, link, verdicts, word


@pytest.mark.parametrize(
    ("unfounded", "founded"),
    [
        (
            r"If $\|x_t\| \le d$, \[ r = 2 \|x_{t+1}\| \le 2 d \]",
            r"If $\|x_t\| \le d$, \[ r = 2 \|x_t\| \le 2 d \]",
        ),
        (
            r"If $t \in (t_i, t_{i+1}]$, we have \[ r = \int_{t_i}^{t_{i+1}} f(u) \, du \le t_{i+1} - t_i \]",
            r"If $q_k > 0$, we have \[ r = \sum_{k=1}^n q_k \ge 0 \]",
        ),
        (r"Assume that $x_i \le x_k$. \[ r = 2 x_k \le 2 x_i \]", r"Assume that $x_i \le x_0$. \[ r = x_k \le x_0 \]"),
        (
            r"Let $t_i \le t < t_{i+1}$. \[ r = 2 t_{i+1} \le 2 t \]",
            r"Let $t_i \le t < t_{i+1}$. \[ r = 2 t \le 2 t_{i+1} \]",
        ),
        (
            r"\[ f(x_0) = g(x_0) \] Hence \[ r = f'(x_0) = g'(x_0) \]",
            r"\[ f(x_0) = g(x_0) \] Hence \[ r = 2 f(x_0) = 2 g(x_0) \]",
        ),
        (
            r"In equilibrium \[ D(p) = S(p) \] Hence \[ r = D'(p) = S'(p) \]",
            r"\[ D(p) = 2 S(p) \] Hence \[ r = D'(p) = 2 S'(p) \]",
        ),
        (
            r"Let $T = t_{k+5}$. Assume that $t_k + T \ge T$. \[ r = 2 t_{k+1} \ge 0 \]",
            r"Let $T = t_{k+5}$. Assume that $t_k + T \ge T$. \[ r = 2 t_k \ge 0 \]",
        ),
        (
            r"\[ u_T = K_T x_T + k_T \] Hence \[ r = u_{T-1} = K_{T-1} x_{T-1} + k_{T-1} \]",
            r"\[ u_t = K_t x_t + k_t \] Hence \[ r = u_{t-1} = K_{t-1} x_{t-1} + k_{t-1} \]",
        ),
        (
            r"Given $Z = 0$ we have $Y = W$. The other part is easy. \[ r = 2 Y = 2 W \]",
            r"Given $Z = 0$ and $Y = W$. \[ r = 2 Y = 2 W \]",
        ),
        (
            r"When $\rho > 0$, $a = b$; then $D \le -e$. When $\rho = 0$, \[ r = 2 D \le -2 e \]",
            r"We have $a = b$; then $D \le -e$. So \[ r = 2 D \le -2 e \]",
        ),
        (
            r"It suffices to show that for a free edge: \[ |p - q| \le c \] Now \[ r = 2 |p - q| \le 2 c \]",
            r"We assume that for a free edge: \[ |p - q| \le c \] Now \[ r = 2 |p - q| \le 2 c \]",
        ),
        (
            r"\section{A} \[ f(x) = x^2 \] \section{B} We bound $f$. Let $f$ be continuous. \[ r = f(y) \ge 0 \]",
            r"\section{A} \[ f(x) = x^2 \] \section{B} We bound $f$. \[ r = f(y) \ge 0 \]",
        ),
        (
            r"\section{A} \[ L = D M \] \section{B} We bound $\|L\|$, $L^T$ and $A^T$. \[ r = A L = L A \]",
            r"Let $A, D, M \in \mathbb{R}^{d \times d}$. \[ L = D M \] \[ r = A L = A D M \]",
        ),
    ],
)
def test_only_the_premise_that_holds_there_proves(unfounded, founded):
    assert word(last(unfounded)) != "proved"
    assert word(last(founded)) == "proved"


def test_premises_that_contradict_each_other_prove_no_bound():
    text = r"Assume that $a_i < b$ and $b \le a_{i+1}$. \[ r = c (a_{i+1} - a_i) \le a_{i+1} - a_i \]"
    assert word(last(text)) != "proved"


def test_a_constraint_that_is_written_again_is_not_proved():
    assert verdicts(r"Assume that \[ a + b \le c \] Hence \[ a + b \le c \]") == "given given"
    assert verdicts(r"Assume that \[ a + b \le c \] Hence \[ r = a + b \le c \]") == "given given proved"


def test_a_claim_that_is_written_again_stays_open():
    assert verdicts(r"Hence \[ f(a) + b \le f(c) \] Hence \[ f(a) + b \le f(c) \]") == "needs-context needs-context"


def test_a_lemma_is_no_premise_of_its_own_proof():
    lemma = r"\begin{lemma} The rate satisfies \[ a \le p + q \] \end{lemma}"
    assert "proved" not in verdicts(lemma + r"\begin{proof} Hence \[ r = 2 a \le 2 p + 2 q \] \end{proof}")


def test_two_values_of_an_unknown_function_may_be_set_equal():
    assert "suspect" not in flags(r"The restriction is \[ Y_i(d = 0, z = 2) = Y_i(d = 0, z = 0) \equiv Y_{i0} \]")


def result(claim, proof, hypothesis="Let $x$ and $y$ be real."):
    theorem = rf"\begin{{theorem}} {hypothesis} Then \[ {claim} \] \end{{theorem}}"
    return verdicts(theorem + rf"\begin{{proof}} {proof} \end{{proof}}").split()[0]


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        ("|x| = x", r"Assume $x \ge 0$. The claim is clear."),
        ("|x| = x", r"Assume that \[ x \ge 0 \] The claim is clear."),
        ("x^2 + y^2 = 2 x y", "Let $y = x$."),
        (r"f(x) \le 3 g(x)^2", r"We use the induction hypothesis \[ f(x) \le g(x)^2 \]"),
        ("|x| = x", r"Without loss of generality, $x \ge 0$."),
        ("|x| = x", r"Let $x \in [0, 1]$."),
        (r"x \le y", r"Clearly $x + 1 \le y$."),
        (r"x \le y", r"Note that \[ x \le y - 1 \]"),
        (r"x \le y", r"\begin{align} 2 x &\le 2 y \\ \iff x - y &\le 0 \end{align}"),
        (r"x \le y", r"\begin{align} x &\le y \\ x - y &\le 0 \\ 2 x - 2 y &\le 0 \end{align}"),
        (r"\mathbb{E}[T] = \mu", r"We find that \[ \mu = \mathbb{E}[T] \]"),
        ("x^2 + y^2 = 5 x^2", "Take $y = 2 x$."),
        (r"f(x) \le 3 g(x)^2", r"Suppose that $f(x) \le g(x)^2$. Then \[ 2 f(x) \le 2 g(x)^2 \le 4 g(x)^2 \]"),
        ("s = 2 x", r"Suppose that $x > 0$. Then \[ s = |x| + x = 2 x \]"),
    ],
)
def test_a_result_does_not_rest_on_what_its_proof_supposes(claim, proof):
    assert result(claim, proof) in ("needs-context", "conditional")


def test_a_proof_may_suppose_what_its_result_does_not_need():
    assert result("|x| = x", r"Assume $x \ge 0$. The claim is clear.", r"Let $x \ge 0$.") == "proved"
    assert result(r"x^2 \ge 0", r"Assume $x \ge 0$. The other case is alike.") == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $L(\beta_0, \beta_1) = (\beta_0 + \beta_1)^2$. \[ r = L(1, 2) = 9 \]",
        r"\[ Y = W \] Then \[ r = \frac{dY}{dT} + \frac{dY}{dW} = 1 \]",
    ],
)
def test_a_parameter_may_be_numbered_or_unwritten(text):
    assert word(last(text)) == "proved"


def test_a_boundary_value_says_nothing_of_other_arguments():
    assert link("u(x, 0) = g(x)", r"\[ u(x, T) = g(x) \] Then") != "proved"
    assert link("2 u(x, T) = 2 g(x)", r"\[ u(x, T) = g(x) \] Then") == "proved"


def test_a_derivative_at_a_point_does_not_make_a_premise_zero():
    assert word(last(r"\[ \partial_t u(0) = u(0) = 0 \]")) != "proved"


def test_a_list_of_initial_values_is_no_calculation():
    assert flags(r"\[ a_0 = a_1 = a_2 = a_3 = 1 \]") == "given given given given"


@pytest.mark.parametrize(
    "words",
    [
        "Let $p$ be a point with $f(p) = 2 p + 1$.",
        "There exists $p > 0$ such that $f(p) = 2 p + 1$.",
        r"Let $p$ be the point where \[ f(p) = 2 p + 1 \]",
        r"Let $p$ solve \[ f(p) = 2 p + 1 \]",
        r"Choose $p$ so that \[ f(p) = 2 p + 1 \]",
        r"The optimal $p$ satisfies \[ f(p) = 2 p + 1 \]",
    ],
)
def test_an_equation_that_singles_out_a_point_defines_no_function(words):
    assert link("f(x) = 2 x + 1", f"{words} Then") != "proved"
    assert link("f'(p) = 2", f"{words} Then") != "proved"
    assert link("2 f(p) = 4 p + 2", f"{words} Then") == "proved"


@pytest.mark.parametrize(
    "words",
    [
        "Let $f$ be the function of $p$ with $f(p) = 2 p + 1$.",
        "The loss grows with the price $p$, where $f(p) = 2 p + 1$.",
        "Choose $a$ so that $f(p) = 2 p + 1 + a - a$.",
        "Let $f(p) = 2 p + 1$ be the weight of the spin-$p$ part.",
        r"The energy is \[ f(T) = 2 T + 1 \]",
    ],
)
def test_other_words_leave_it_a_definition(words):
    assert link("f(x) = 2 x + 1", f"{words} Then") == "proved"


@pytest.mark.parametrize("end", ["T", "t_f"])
def test_a_terminal_condition_holds_at_the_end_only(end):
    before = rf"The state is $x(t)$. In the end \[ y({end}) = q x({end}) \] Then"
    assert link("y(t) = q x(t)", before) != "proved"
    assert link(f"2 y({end}) = 2 q x({end})", before) == "proved"


def test_a_fixed_point_makes_no_identity_of_its_map():
    assert link("|f(x) - f(p)| = |x - p|", "Suppose that $f(p) = p$. Then") != "proved"
    assert link("|f(x) - f(p)| = |f(x) - p|", "Suppose that $f(p) = p$. Then") == "proved"


@pytest.mark.parametrize(
    ("words", "general", "special"),
    [
        ("Let $n$ be the smallest index with $a_n = 2 n$.", "a_k = 2 k", "3 a_n = 6 n"),
        (r"Choose $j$ such that $x_j \ge y_j$.", r"\sum_i x_i \ge \sum_i y_i", r"2 x_j \ge 2 y_j"),
        (r"Let $a$ be a root of $g$. Then \[ f(a) = 2 a \]", "2 f(x) = 4 x", "2 f(a) = 4 a"),
        (r"\[ x_j \ge y_j \] for some $j$.", r"\sum_i x_i \ge \sum_i y_i", r"2 x_j \ge 2 y_j"),
        (r"Pick $j$ with $x_j \le 1$.", r"\sum_{i=1}^n x_i \le n", r"2 x_j \le 2"),
        (r"Take $j$ with $x_j \ge y_j$. So \[ 2 x_j \ge 2 y_j \]", r"\sum_i x_i \ge \sum_i y_i", r"3 x_j \ge 3 y_j"),
        (r"Take $p$ with $f(p) = 2 p$. So \[ f(p) + 1 = 2 p + 1 \]", "3 f'(p) = 6", "3 f(p) = 6 p"),
        (r"At rest, \[ f(\bar x) = c \bar x \]", r"2 f'(\bar x) = 2 c", r"2 f(\bar x) = 2 c \bar x"),
        (r"\[ f(x_{\max}) = c x_{\max} \]", "2 f(x) = 2 c x", r"2 f(x_{\max}) = 2 c x_{\max}"),
        (r"\[ f(x_\star) = c x_\star \]", "2 f(x) = 2 c x", r"2 f(x_\star) = 2 c x_\star"),
        (r"For some $c$, \[ f(c) = 2 c \]", "2 f(x) = 4 x", "2 f(c) = 4 c"),
    ],
)
def test_what_holds_at_a_chosen_place_is_left_open_elsewhere(words, general, special):
    assert link(general, f"{words} Then") == "needs-context"
    assert link(special, f"{words} Then") == "proved"


@pytest.mark.parametrize(
    "hypothesis",
    [
        r"Assume that the claim holds for $k$, that is, \[ a_k = 2^k \]",
        r"Assume as the induction hypothesis that \[ a_k = 2^k \]",
        "We use induction. Suppose that $a_k = 2^k$.",
    ],
)
def test_an_induction_hypothesis_does_not_give_the_next_case(hypothesis):
    assert link("3 a_{k+1} = 3 \\cdot 2^{k+1}", f"{hypothesis} Then") == "needs-context"
    assert link("2 a_k = 2^{k+1}", f"{hypothesis} Then") == "proved"


@pytest.mark.parametrize(
    "condition",
    [
        r"\[ u = g \quad \text{on } \partial\Omega \label{bc} \]",
        r"\begin{align} \Delta v &= f && \text{in } \Omega \\ u &= g && \text{on } \Gamma \label{bc} \end{align}",
        r"We impose \[ u = g \label{bc} \] on $\Gamma$.",
        r"\[ u = g \label{bc} \] up to a constant.",
        r"\[ u = g \label{bc} \] unless the constraint binds.",
        r"\[ u = g \quad \text{if the test fails} \label{bc} \]",
        r"\[ u = g \quad \mbox{ at the wall} \label{bc} \]",
    ],
)
def test_an_equation_that_words_limit_holds_only_where_it_is_cited(condition):
    assert link("2 u + w = 2 g + w", f"{condition} Inside,") == "needs-context"
    assert link("2 u + w = 2 g + w", rf"{condition} By \eqref{{bc}},") == "proved"


@pytest.mark.parametrize(
    "words", ["for short.", "where $g$ is the gain.", r"in $\Omega$.", "On the whole, it is small."]
)
def test_other_words_after_an_equation_leave_it_in_force(words):
    assert link("2 u + w = 2 g + 2 + w", rf"\[ u = g + 1 \] {words} Then") == "proved"


def test_the_range_of_a_recurrence_singles_out_no_index():
    recurrence = r"\[ a_{t+1} = a_t + c \] for $t \ge 1$ and with $a_1 \doteq c$. Let $i \ge 1$ be an integer. Then"
    assert link("2 a_{i+1} = 2 a_i + 2 c", recurrence) == "proved"


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (r"Choose $j$ such that $x_j \ge y_j$.", r"\sum_{j=1}^n x_j \ge \sum_{j=1}^n y_j"),
        ("We use induction. Suppose that $a_k = 2^k$.", r"\sum_{k=1}^n a_k = \sum_{k=1}^n 2^k"),
    ],
)
def test_a_sum_over_the_same_letter_does_not_capture_a_chosen_index(words, total):
    assert link(total, f"{words} Then") == "needs-context"


def test_an_equation_that_words_limit_does_not_prove_its_own_copy():
    assert link("u = 1 + g", r"We have \[ u = g + 1 \quad \text{on } \Gamma. \] Hence") != "proved"
    assert link("u = 1 + g", r"We have \[ u = g + 1. \] Hence") == "proved"


FORMULA = "a(n) = n/2 + c"
UNREAD_CONDITIONS = [
    *(
        rf"{lead} \[ {FORMULA}. \]"
        for lead in (
            "For even $n$ we have",
            "For all sufficiently large $n$,",
            "If $n$ is prime, then",
            "For $n$ near $0$,",
            r"As $n \to \infty$,",
            r"For $n \in \partial\Omega$,",
            r"For $n \gg 1$,",
            r"For $n \notin S$,",
            r"For $n \equiv 0 \pmod 2$,",
            "For $g(n) > 0$,",
        )
    ),
    *(rf"We have \[ {FORMULA} \] {rest}." for rest in ("if $n$ is even", "for $n$ large enough")),
    *(rf"\[ {FORMULA}, \quad {rest} \]" for rest in (r"\text{for even } n", r"n \to \infty", r"n \gg 1")),
]


@pytest.mark.parametrize("given", UNREAD_CONDITIONS)
def test_a_formula_under_an_unread_condition_holds_for_its_own_argument_only(given):
    assert link("2 a(3) = 3 + 2 c", f"{given} Then") == "needs-context"
    assert link("2 a(n) + b = n + 2 c + b", f"{given} Then") == "proved"


@pytest.mark.parametrize("turn", ["If $n$ is odd, then", "If $n < 2$, then"])
def test_an_unread_condition_ends_with_the_next_one_on_its_letter(turn):
    assert link("2 a(n) + b = n + 2 c + b", rf"If $n$ is even, then \[ {FORMULA}. \] {turn}") != "proved"


@pytest.mark.parametrize("lead", ["For each layer $n$,", r"For $n \in \mathbb{R}$,", r"For $m \gg 1$,", "For all $n$,"])
def test_words_that_only_name_an_argument_leave_a_formula_general(lead):
    assert link("2 a(3) = 3 + 2 c", rf"{lead} \[ {FORMULA}. \] Then") == "proved"


def test_a_recurrence_under_an_unread_condition_gives_no_other_cell():
    assert link("2 a_2 = 2 a_1 + 2 c", r"For even $n$, \[ a_{n+1} = a_n + c \] Then") == "needs-context"


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (r"{} \[ a_{{n+1}} = a_n + c \] So \[ 2 a_{{n+1}} = 2 a_n + 2 c \]", r"3 a_2 = 3 a_1 + 3 c"),
        (r"{} \[ a_n = n c \] So \[ 2 a_n = 2 n c \]", r"\sum_{n=1}^N 2 a_n = 2 c \sum_{n=1}^N n"),
        (r"{} let \[ a(n) = n c \] So \[ 2 a(k) = 2 k c \]", r"\sum_{k=1}^N 2 a(k) = 2 c \sum_{k=1}^N k"),
    ],
)
def test_a_derived_line_holds_no_further_than_its_source(source, claim):
    assert link(claim, source.format(r"For $n \ge 1$,")) == "proved"
    assert link(claim, source.format(r"For even $n$,")) != "proved"
    assert link(claim, source.format(r"For $n \ge 5$,")) != "proved"


@pytest.mark.parametrize(
    ("one_value", "two_values"),
    [
        (
            r"There is a constant $C$ such that \[ a \le C n \] and \[ b \ge C n . \]",
            r"There is a constant $C$ such that \[ a \le C n . \] There is a $C$ such that \[ b \ge C n . \]",
        ),
        (
            r"We have \[ a \le C n \] for some $C$. Also \[ b \ge C n . \]",
            r"We have \[ a \le C n \] for some $C$. Also \[ b \ge C n \] for some $C$.",
        ),
        (
            r"There is a point $\xi$ with \[ a = f(\xi) - 1 \] and \[ b \ge f(\xi) . \]",
            r"There is a point $\xi$ with \[ a + 1 = f(\xi) . \] There is a point $\xi$ with \[ b \ge f(\xi) . \]",
        ),
        (
            r"Here $C$ is a constant. \[ a \le C n \] and \[ b \ge C n . \]",
            r"Here $C$ is a constant that may change from line to line. \[ a \le C n \] and \[ b \ge C n . \]",
        ),
    ],
)
def test_two_statements_about_some_value_need_not_mean_the_same_one(one_value, two_values):
    assert link(r"2 a \le 2 b", one_value) == "proved"
    assert link(r"2 a \le 2 b", two_values) == "needs-context"


@pytest.mark.parametrize(
    ("doubtful", "plain", "claim"),
    [
        ("We work in interval arithmetic.", "We work it out.", "X - X^2 + X^2 = X"),
        (
            "The $X_i$ are i.i.d. with mean $m$. The number $N$ of claims follows a Poisson law.",
            "The $X_i$ are i.i.d. with mean $m$. Let $N$ be a positive integer.",
            r"\mathbb{E}[\sum_{i=1}^N X_i] = N m",
        ),
        (r"We take $N$ steps of length $h$. As $h \to 0$,", r"Fix $N$. As $h \to 0$,", r"N \cdot O(h^2) = O(h^2)"),
    ],
)
def test_words_may_take_a_default_from_a_link(doubtful, plain, claim):
    assert link(claim, plain) == "proved"
    assert link(claim, doubtful) != "proved"


@pytest.mark.parametrize(
    ("plain", "more", "claim"),
    [
        (
            r"Consider a loop with gain $k > 0$.",
            "To avoid peaking, the gain is ramped up during the transient.",
            r"\frac{d}{dt} e^{-kt} = -k e^{-kt}",
        ),
        (
            r"Let $\epsilon \sim \mathcal{N}(0, \sigma^2)$. Let $\theta \in \mathbb{R}$ be the effect.",
            "We take a Bayesian view, with a flat prior on the effect.",
            r"\operatorname{Var}(\theta + \epsilon) = \sigma^2",
        ),
        (
            r"Let $s > 0$ be a constant.",
            "Each client has its own constant $s$.",
            r"\sum_{i=1}^n s d_i = s \sum_{i=1}^n d_i",
        ),
        (
            r"Let $x_1, \dots, x_m$ be the inputs.",
            "Let $c$ be the mean of the batch that was drawn.",
            r"\frac{\partial}{\partial x_1} (x_1 - c) = 1",
        ),
    ],
)
def test_a_range_does_not_make_a_constant_of_what_other_words_speak_of(plain, more, claim):
    assert link(claim, plain) == "proved"
    assert link(claim, f"{plain} {more}") == "conditional"


@pytest.mark.parametrize(
    ("everywhere", "somewhere", "formula", "claim"),
    [
        ("At every node the value is", "At interior nodes the value is", "v_j = u_j + u_{j+1}", "v_N - u_N = u_{N+1}"),
        ("The schedule is", "When the warm-up is over, the schedule is", "a_{t+1} = c a_t", "a_1 + a_2 = (1 + c) a_1"),
        ("We have", "We meet an iterate with", r"g_t \le C / T", r"2 g_T \le 2 C / T"),
    ],
)
def test_words_without_a_letter_may_say_for_which_index_a_formula_holds(everywhere, somewhere, formula, claim):
    assert link(claim, rf"{everywhere} \[ {formula} . \] Then") == "proved"
    assert link(claim, rf"{somewhere} \[ {formula} . \] Then") != "proved"


def test_figures_in_another_setting_are_not_refuted():
    assert link(r"|3|^2 = \frac19") == "refuted"
    assert link(r"|3|^2 = \frac19", "We work in the field of triadic numbers.") != "refuted"


@pytest.mark.parametrize(
    ("doubtful", "plain", "claim"),
    [
        (
            "The norm of a matrix is the largest of its entries.",
            "The norm of $A$ is the goal.",
            r"\|AB\| \le \|A\| \|B\|",
        ),
        ("The number of claims $N$ is Poisson distributed.", "", r"\mathbb{E}[\sum_{i=1}^N X_i] = N m"),
    ],
)
def test_unread_words_on_a_norm_or_a_limit_leave_a_proof_conditional(doubtful, plain, claim):
    setting = r"Let $A, B \in \mathbb{R}^{n \times n}$. The $X_i$ are i.i.d. with mean $m$."
    assert link(claim, f"{setting} {plain}") == "proved"
    assert link(claim, f"{setting} {doubtful}") != "proved"


@pytest.mark.parametrize("row", ["", r"\\"])
def test_the_rows_of_one_calculation_do_not_change_its_verdict(row):
    def verdict(prose, first, second):
        return word(last(rf"{prose} \begin{{align}} r &= {first} {row} = {second} \end{{align}}"))

    assert verdict("All operations are in single precision.", "(a + b) - a", "b") != "proved"
    assert verdict("After nine on a clock the hand shows", "9 + 8", "5") != "refuted"
    assert verdict("We have", "9 + 8", "5") == "refuted"


def test_theta_is_neither_a_rate_nor_a_scale_where_the_text_names_both():
    law = r"Let $T \sim \mathrm{Exp}(\theta)$."
    assert link(r"2 \mathbb{E}[T] = 2 / \theta", f"{law} Its parameter is the rate.") == "proved"
    assert link(r"2 \mathbb{E}[T] = 2 / \theta", f"{law} Its parameter is the scale, not the rate.") != "proved"
    assert link(r"2 \mathbb{E}[T] = 2 \theta", f"{law} Its parameter is the rate, not the scale.") != "proved"


def test_a_law_of_two_symbols_may_leave_a_constant_term():
    claim = "a^2 + ab + ba + b^2 = a^2 + 2ba + b^2 + 1"
    assert link(claim) == "refuted"
    assert link(claim, "Let $a$ lower and $b$ raise the level of an oscillator.") != "refuted"


def test_a_formula_with_its_own_range_keeps_it_after_a_place_in_words():
    formula = r"At interior nodes we have \[ v_j + u_j = 1 \quad \text{for all } j = 1, \dots, n . \] Then"
    assert link(r"\sum_{j=1}^n (v_j + u_j) = n", formula) == "proved"
