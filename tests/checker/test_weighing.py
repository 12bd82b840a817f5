"""What a counterexample is worth: a refutation, a suspect, or nothing."""

from dataclasses import replace

import pytest
from documents.checked_text import audit, derivation, display, flags, last, verdicts, word

from derivlint.symbolic.checker import auditing
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.checker.suspects import with_suspects
from derivlint.symbolic.checker.trials import cross_checked
from derivlint.symbolic.model.derivation import Edit
from derivlint.symbolic.model.runner import Failure, run_here
from derivlint.symbolic.model.verdict import Reason
from derivlint.symbolic.repair.search import search
from derivlint.symbolic.terms.printing import to_tex
from derivlint.symbolic.terms.term import symbol


@pytest.mark.parametrize(
    "text",
    [
        r"Equating the two gives \[ 3(y + 2) = y + 14 \]",
        r"Subtracting, we get \[ 0 = 5 \]",
        r"The average is then updated as \[ v = \rho v + (1 - \rho) g \]",
        r"Hence \[ \tau \frac{du}{dt} + u = U \]",
        r"Hence \[ q_{n+1} = 2 q_n + q_{n-1} \]",
        r"Let $B$ be a matrix and $r$ a vector. Then \[ B r = \lambda r \]",
        r"Each instalment is therefore \[ \frac{5000}{7} = 714 \]",
    ],
)
def test_a_lone_relation_is_no_identity_without_evidence(text):
    assert flags(text) in ("given", "needs-context")


@pytest.mark.parametrize(
    "words",
    ["Then", "Recall that", "Note that", "In the appendix, we get", "Since this is routine,", "Daraus folgt"],
)
def test_words_that_name_no_symbol_hide_no_slip(words):
    assert verdicts(rf"{words} \[ (a + b)^3 = a^3 + 3 a^2 b - 3 a b^2 + b^3 \]") == "refuted"
    assert verdicts(rf"{words} \[ (a + b)^3 = a^3 + 3 a^2 b + 3 a b^2 + b^3 \]") == "proved"


def test_a_reason_may_make_a_sum_vanish_but_no_product_of_free_numbers():
    assert verdicts(r"Working it out, we get \[ (a + b)^3 = a^3 + 3 a^2 b + b^3 \]") == "refuted"
    rows = r"S &= \sum_{i=1}^n (x_i + a)^2", r"&= \sum_{i=1}^n x_i^2 + 2 a \sum_{i=1}^n x_i + n a^2"
    checked = audit("By construction," + display(*rows, r"&= \sum_{i=1}^n x_i^2 + n a^2"))
    [suspect] = checked.suspects
    assert (word(checked.steps[-1]), suspect.rule, suspect.steps) == ("needs-context", "one-edit", ("1.3",))
    assert to_tex(suspect.unless).replace(" ", "") == r"\sum_{i=1}^nx_i=0"
    assert to_tex(suspect.unless) in checked.steps[-1].verdict.hint


def test_a_repair_that_removes_a_known_symbol_is_no_evidence():
    rows = display("J &= (a + b)^2", "&= a^2 + 2 a c + b^2")
    assert flags("Hence" + rows) == "given refuted"
    assert flags("The coupling $c$ is tabulated below. Hence" + rows) == "given needs-context"


def test_no_hint_is_given_that_was_not_tried():
    assert last(r"Hence \[ a^2 + 2ab + b^2 = c^2 \]").verdict.hint == ""


def test_a_line_that_differs_from_two_equal_ones_is_suspected():
    rows = display("f(x) (a + b)^2 &= f(x) (a^3 + 7 a b^2 + 5 b)", "&= f(x) (a^2 + 2 a b + b^2)")
    assert flags("By the lemma," + rows) == "suspect suspect"


def test_a_fact_that_cannot_be_evaluated_blocks_nothing():
    fact = r"Assume that $\sum_{k=1}^\infty \frac{\cos(k^3 x)}{k^2} \le y$."
    assert verdicts(rf"{fact} Then \[ (x + 3y)^2 = x^2 + 3xy + 9y^2 \]") == "refuted"


@pytest.mark.parametrize(
    "rows", [("2 a x - b + c y &= 0", "n y - d + c x &= 0"), ("w_{t+1} &= R w_t - c_t", r"w_{t+1} &\ge 0")]
)
def test_the_rows_of_a_system_do_not_follow_from_each_other(rows):
    assert verdicts("The conditions are" + display(*rows)) == "given given"


@pytest.mark.parametrize(
    ("solution", "verdict"), [("2 e^{-3t}", "proved"), ("2 e^{3t}", "refuted"), ("e^{-3t}", "refuted")]
)
def test_a_stated_solution_must_meet_its_equation_and_conditions(solution, verdict):
    assert verdicts(rf"Suppose $y'(t) = -3 y(t)$ and $y(0) = 2$. The solution is \[ y(t) = {solution} \]") == verdict


def test_a_lost_repair_search_shows_as_one():
    def runner(work, tasks, label, budgets=1):
        lost = Failure(Reason.TIMEOUT, "no result in time")
        return [lost for _ in tasks] if work is search else run_here(work, tasks, label)

    checked = auditing.check(derivation(r"\[ (a + b)^2 = a^2 - 2ab + b^2 \]"), runner)
    assert word(checked.steps[0]) == "timeout"


@pytest.mark.parametrize(
    "text",
    [
        r"Here $c$ is a universal constant." + display(r"R &\le c \sqrt{T} + c \sqrt{T}", r"&\le c \sqrt{T}"),
        r"By periodicity of $g$," + display("A &= g(x + 1) + g(x)", "&= 2 g(x)"),
        r"As $z$ is an involution," + display("P &= 1 + 2z + z^2", "&= 2 + 2z"),
        r"By Theorem~\ref{a}," + display(r"D &= -\eta g + \frac{L\eta^2}{2} g", r"&= -\frac{\eta}{2} g"),
        "The two cases cost" + display("T &= 2 n + m", "T &= 3 n + m"),
        r"Many write \[ (a + b)^2 = a^2 + b^2, \] which is of course false.",
    ],
)
def test_what_the_words_about_a_symbol_may_explain_is_not_flagged(text):
    assert not {"refuted", "suspect"} & set(flags(text).split())


@pytest.mark.parametrize(
    "text",
    [
        "Let $g$ be the gain curve." + display("A &= g(2(x + y))", "&= g(2x - 2y)"),
        "Let $x$ be the price." + display("P &= (1 - x)^2", "&= 1 + 2x + x^2"),
    ],
)
def test_they_do_not_explain_a_slip_in_plain_algebra(text):
    assert verdicts(text) == "given refuted"


def test_a_double_angle_and_a_cross_term_of_matrices_are_mended():
    assert verdicts(r"Let $u$ be the angle. Then \[ 2 \sin u \cos u = \sin^2 u \]") == "refuted"
    assert verdicts(r"Let $A$ and $B$ be $n \times n$ matrices. \[ (A + B)^2 = A^2 + 2AB + B^2 \]") == "refuted"


def test_an_edit_that_only_makes_a_factor_zero_shows_nothing():
    text = r"Let $x$ and $y$ be random variables, and $m = E[x]$, $k = E[y]$. By the last remark," + display(
        "c &= E[(x - m)(y - k)]", "&= E[x - m] E[y - k]"
    )
    assert flags(text).split()[-1] in ("needs-context", "conditional")


def test_a_bound_that_may_rest_on_an_unread_sign_is_not_refuted():
    assert (
        verdicts(r"By the lemma," + display(r"D &= 2 \nabla f(x)^\top u", r"&\le 3 \nabla f(x)^\top u"))
        != "given refuted"
    )


def test_a_name_on_one_side_may_vanish_by_a_natural_assumption():
    assert verdicts(r"Hence \[ \sin(x + 2\pi k) = \sin x \]") == "conditional"


def test_a_reason_may_make_a_one_sided_factor_one():
    assert flags("By construction," + display(r"G &= |a| \, |p + q|", "&= |p + q|")) == "given needs-context"


@pytest.mark.parametrize(
    "text",
    [
        r"Under equal variances, \[ \sigma_1^2 + \sigma_2^2 = 2 \sigma_1^2 \]",
        r"For Poisson counts $N$, \[ \mathbb{E}[N^2] = \mathbb{E}[N] + (\mathbb{E}[N])^2 \]",
        r"Hence, \[ e^{2 \pi i n} = 1 \]",
        r"When does this hold? \[ \log(x + y) = \log x + \log y \]",
        r"The gains satisfy $g_1 = 2 g_2$ in the first run. We then get \[ g_1 = g_2 = 1 \]",
        r"Let $Q$ be a matrix and $x$ a vector. Were $Q = -Q^\top$ to hold, by $x^\top Q x \in \mathbb{R}$ one has"
        r"\[ r = x^\top Q^\top x = -x^\top Q x \]",
    ],
)
def test_what_the_text_may_well_make_true_is_not_refuted(text):
    assert "refuted" not in verdicts(text)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\rho$ be as in the last lemma. \[ w = \nu (1 - \rho)^2 \le \nu (1 - \rho)^2 a^0 \le \nu \]",
        r"Let $p$ be as in the last lemma. \[ w = |p (a - b)| = p (a - b) = |p a - p b| \]",
    ],
)
def test_an_unread_range_accounts_for_a_bound_or_for_dropped_bars(text):
    assert "refuted" not in verdicts(text)


def test_a_wrong_letter_is_suspected_unless_words_may_explain_it():
    chain = display(r"L &= \log(n + y) + (n - y)^2", r"&= (n - k)^2 + \log(k + n)")
    assert flags("The count is $k$, and the outcome $y$." + chain).split()[-1] == "suspect"
    assert flags("The count is $k$, and the outcome $y$. By symmetry," + chain).split()[-1] == "needs-context"


def test_a_new_name_may_be_short_for_the_part_that_it_replaces():
    rows = (r"a_j &= \frac{L_j p(g_j = 1)}{\sum_k L_k}", r"&= \frac{q_j L_j}{\sum_k L_k}")
    assert flags(display(*rows)) == "given needs-context"


def test_a_line_that_its_two_steps_read_differently_is_edited_in_one_only():
    edit = Edit((((1, 0), symbol("y")),), "symbol")
    x = symbol("x")
    assert edit.fits(x + x * x, x + x * x)
    assert not edit.fits(x + x * x, x + x)
    assert not edit.fits(x + x * x, x + x / x)


def test_a_huge_value_in_a_subscript_does_not_stall_the_search():
    split = r"1 = E(w Y^k) = E(w) E(Y^k) + r_{w, Y^k} \frac{\sigma(w)}{E(w)} \sigma(Y^k)"
    meaning = r"r_{w, Y^k} \equiv \frac{\operatorname{cov}(w, Y^k)}{\sigma(w) \sigma(Y^k)}"
    text = rf"Let $w$ be a random variable and let $E \cdot w Y^k = 1$. \[ {split} \] where \[ {meaning} \]"
    assert flags(text).split()[1] == "suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"Then we would need \[ 0 = \text{deg}(G) = \text{deg}(h) = 1 \]",
        r"For a function $L(q, v)$ we get "
        r"\[ \frac{\partial}{\partial v} L(q, v) = -\frac{\partial}{\partial q} L(q, v) \]",
    ],
)
def test_what_may_be_a_law_of_an_unknown_function_is_not_refuted(text):
    assert "refuted" not in verdicts(text)


UNREAD = r"It is not known whether $a + b = c^2$. "


@pytest.mark.parametrize(
    ("claim", "outcome"),
    [
        (r"(a + b)^3 = a^3 + 3 a^2 b - 3 a b^2 + b^3", "refuted"),
        (r"(a + b)^3 = a^3 + 3 a^2 b + 6 a b^2 + b^3", "suspect"),
        (r"a (a + b) = a^2 - a b", "suspect"),
    ],
)
def test_beside_an_unread_fact_only_a_sign_in_a_long_step_refutes(claim, outcome):
    assert flags(UNREAD + display(f"z = {claim}")) == f"given {outcome}"
    assert flags(display(f"z = {claim}")) == "given refuted"


def test_a_proved_link_speaks_for_the_reading_of_the_next():
    assert flags(UNREAD + display(r"z = (b + a) a = a (a + b) = a^2 - a b")) == "given proved refuted"


def test_an_unknown_word_after_a_number_may_be_its_unit():
    assert verdicts(r"\[ 250000 \cdot 1200 \approx 0.3 \text{ GB} \]") == "given"
    assert verdicts(r"\[ 250000 \cdot 1200 \approx 0.3 \]") == "refuted"


def test_an_equation_for_a_letter_of_an_earlier_section_is_a_new_problem():
    text = r"\section{One} Let $u(t) = \frac{1}{1 + t}$. HOLE \[ u'(t) = u(t)^3 \]"
    assert flags(text.replace("HOLE", r"\section{Two}")) == "needs-context"
    assert flags(text.replace("HOLE", "")) == "refuted"


def test_an_exponent_may_be_a_size_only_beside_a_determinant_or_a_density():
    matrices = "Let $A$ and $B$ be matrices."
    assert flags(matrices + display(r"z = c^s (A + B) = c^s A - c^s B")) == "given refuted"
    assert flags(matrices + display(r"z = \det(c A) = c^s \det(A)")) == "given needs-context"


def test_a_fact_that_the_counterexample_can_meet_raises_no_doubt():
    text = r"Assume $2 a + w = 3 b$ and $c + a = 1$." + display(r"z = (a + c) b^2 = b^3 + a - c b")
    assert verdicts(text) == "given refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"Then \[ z = \mathbb{P}(1 \in S, 2 \in S) = \frac{2}{7} \]",
        r"By Bayes' rule, \[ p(f, g \mid y) = \frac{p(y \mid f) p(f, g)}{p(y)} \]",
        r"We solve \[ r^5 - 2 r^4 + m r^2 - 1 = 0 \] For the next point, \[ r^5 + 2 r^4 + m r^2 - 1 = 0 \]",
    ],
)
def test_a_model_or_a_second_equation_is_no_slip(text):
    assert "refuted" not in verdicts(text)


@pytest.mark.parametrize(("sign", "expected"), [("+", "suspect"), ("+ c -", "needs-context")])
def test_a_long_calculation_a_sign_from_an_identity_is_suspect_under_any_notation(sign, expected):
    claim = display(rf"z = a (\delta(x) - b)^2 = a \delta(x)^2 {sign} 2 a b \delta(x) + a b^2")
    assert flags(claim) == f"given {expected}"


@pytest.mark.parametrize(("reason", "is_flagged"), [(r"\quad \text{(as the code is fixed)}", False), ("", True)])
def test_a_reason_may_be_that_a_dropped_mean_is_zero(reason, is_flagged):
    row = rf"z = E[(X - Y)^2] + E[4 X Y] + E[X^3] = E[(X - Y)^2] + E[4 X Y] {reason}"
    assert (flags("Let $X$ and $Y$ be random variables." + display(row)) != "given needs-context") is is_flagged


def test_an_old_definition_that_wipes_out_a_symbol_hides_no_slip():
    old = r"\section{One} Let $K = \operatorname{Var}(c)$, where $c$ is a constant. \section{Two}"
    row = r"z = s m + (b - s (K - m)) = b + 2 s (m - K)"
    assert flags(old + display(row)) == "given suspect"


def test_the_step_out_of_a_wrong_line_is_not_proved_from_the_step_into_it():
    words = "Let $X$ be a random variable with finite moments."
    rows = (r"c - \operatorname{Var}(X) &= c", r"&= c - (E[X^2] - E[X]^2)")
    assert "proved" not in verdicts(words + display(*rows))


def test_a_cross_check_keeps_to_the_side_conditions_that_it_can_evaluate():
    text = r"Define $g(x) = \int_0^\infty t^{x-1} e^{-t} dt$ for $x > 0$. \[ g(y + 1) = y g(y) \]"
    question = Question.of(derivation(text).steps[-1])
    assert question.refute().counterexample
    assert cross_checked(question, question.prove()).search.counterexample is None


def test_a_suspect_is_told_once_for_its_place():
    checked = audit(display("a = (b + c"))
    [suspect] = checked.suspects
    [merged] = with_suspects(checked, [replace(suspect, steps=("other",))]).suspects
    assert merged.steps == (*suspect.steps, "other")


def test_an_edit_of_a_mean_is_not_made_in_the_integral_that_spells_it_out():
    setting = r"Let $x$ be a random variable with density $p(x)$ and $\bar x = E[x]$."
    chain = r"\[ \mathrm{Var}(x) = \sigma^2 = E[(x - \bar x)] = \int_{-\infty}^\infty (x - \bar x)^2 p(x) dx \]"
    assert flags(setting + chain).endswith("suspect")


def test_no_counterexample_leaves_out_values_of_a_compound_variable():
    text = r"Let $X$ and $Y$ be random variables. \[ s = \mathbb{E}[X + Y] = \sum_z z P(X + Y = z) \]"
    assert flags(text).split()[-1] in ("proved", "unsupported")


def test_no_hint_repeats_the_step():
    assert last(r"\[ w = \frac{h_i}{h_{i-1} + h_i} = \frac12 \]").verdict.hint == ""
