"""Rows, signs, tags, reasons, side conditions and brackets."""

import pytest
from documents.checked_text import audit, claims, derivation, display, last, under, verdicts, word, words

SQUARE = r"(a+b)^2 = a^2 + 2ab + b^2"


@pytest.mark.parametrize(
    "template",
    [
        r"\[ LEFT = MIDDLE = RIGHT \]",
        r"$$ LEFT = MIDDLE = RIGHT $$",
        r"\begin{equation} LEFT = MIDDLE = RIGHT \end{equation}",
        r"\begin{align*} LEFT &= MIDDLE \\ &= RIGHT \end{align*}",
        r"\begin{align} LEFT =& MIDDLE \\[2pt] ={}& RIGHT. \end{align}",
        r"\begin{align} & LEFT \\ &= MIDDLE \\ &= RIGHT \\ \end{align}",
        r"\begin{align} LEFT &= MIDDLE = \\ &= RIGHT \end{align}",
        r"\begin{flalign} LEFT &= MIDDLE & \\ &= RIGHT & \end{flalign}",
        r"\begin{alignat}{2} LEFT &= MIDDLE \\ &= RIGHT \end{alignat}",
        r"\begin{gather} LEFT = MIDDLE \\ = RIGHT \end{gather}",
        r"\begin{multline} LEFT = \\ MIDDLE \\ = RIGHT \end{multline}",
        r"\begin{eqnarray} LEFT &=& MIDDLE \nonumber \\ &=& RIGHT \end{eqnarray}",
        r"\begin{equation}\begin{split} LEFT &= MIDDLE \\ &= RIGHT \end{split}\end{equation}",
        r"\[ \begin{aligned} LEFT &= MIDDLE \\ &= RIGHT \end{aligned} \]",
        r"\begin{align} LEFT &= MIDDLE \intertext{which is} &= RIGHT \end{align}",
    ],
)
def test_every_layout_gives_the_same_chain(template):
    text = template.replace("LEFT", "(a+b)^2").replace("MIDDLE", "(a+b)(a+b)").replace("RIGHT", "a^2+2ab+b^2")
    assert claims(text) == ["(a+b)²=(a+b)(a+b)", "(a+b)(a+b)=a²+2ab+b²"]


@pytest.mark.parametrize(
    "rows",
    [
        (r"(a+b)^2 &= a^2", r"&\quad + 2ab + b^2"),
        (r"(a+b)^2 &= a^2 +", r"&\quad 2ab + b^2"),
        (r"(a+b)^2 &= a^2 +", r"&\quad + 2ab + b^2"),
        (r"(a-b)^2 &= a^2 + b^2", r"&\quad - 2ab"),
        (r"a^2 - b^2 &= (a+b)", r"&\quad \times (a-b)"),
        (r"2a + 2b &= 2 \left( a \right.", r"&\quad \left. + b \right)"),
        (r"2a + 2b &= 2 \Big[ a", r"&\quad + b \Big]"),
    ],
)
def test_a_row_continues_an_expression(rows):
    assert verdicts(display(*rows)) == "proved"
    assert verdicts(display(rows[0], rows[1].replace("b", "3b", 1))) == "refuted"


def test_a_display_that_only_subtracts_goes_on_with_the_one_before():
    assert verdicts(r"\[ (a-b)^2 = a^2 + b^2 \] \[ - 2ab \]") == "proved"
    assert verdicts(r"\[ (a+b)^2 = a^2 + 2ab + b^2 \] \[ - 2ab \]") == "refuted"
    assert verdicts(r"\[ 2(a+b) = 2a + 2b \] \[ -(a+b) = -a - b \]") == "proved proved"


def test_a_row_with_its_own_left_side_starts_an_equation():
    text = display(r"(a+b)^2 &= a^2+2ab+b^2", r"(x-y)(x+y) &= x^2-y^2")
    assert verdicts(text) == "proved proved"


def test_columns_hold_separate_equations():
    assert claims(display(r"2(a+1) &= 2a+2 & 3(b+1) &= 3b+3")) == ["2(a+1)=2a+2", "3(b+1)=3b+3"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (r"2x + 6 &= 4y", r"\Rightarrow x &= 2y - 3", "proved"),
        (r"2x + 6 &= 4y", r"\Rightarrow x &= 2y + 3", "refuted"),
        (r"2x + 6 &= 4y", r"\iff x &= 2y - 3", "proved"),
        (r"2x + 6 &= 4y", r"x &= 2y - 3", "proved"),
        (r"x + 1 &= y", r"\implies (x+1)^2 &= y^2", "proved"),
        (r"x + 1 &= y", r"\iff (x+1)^2 &= y^2", "refuted"),
        (r"(x+1)^2 &= y^2", r"\implies x + 1 &= y", "refuted"),
        (r"(x+1)^2 &= y^2", r"\Leftarrow x + 1 &= y", "proved"),
        (r"-2x &< 4y", r"\iff x &> -2y", "proved"),
        (r"-2x &< 4y", r"\iff x &< -2y", "refuted"),
    ],
)
def test_a_row_follows_from_the_one_before(first, second, expected):
    assert verdicts("Let $x$ and $y$ be real numbers.\n" + display(first, second)) == f"given {expected}"


def test_one_of_two_alternatives_is_no_claim():
    assert "refuted" not in verdicts(display("x^2 &= 4", r"\iff x &= 2 \text{ or } x = -2"))


def test_each_sign_of_a_row_is_a_step_at_its_own_column():
    checked = audit(r"\[ 2ab \le a^2 + b^2 = (a+b)^2 - 2ab < (a+b)^2 - 2ab + 1 \]")
    assert words(checked) == "proved proved proved"
    assert [under(entry.step.place) for entry in checked.steps] == [r"\le", "=", "<"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"(a+b)^2 \approx a^2", "given"),
        (r"(a+b)^2 \geq 4ab", "proved"),
        (r"(a+b)^2 > 4ab", "refuted"),
        (r"a^2 + b^2 + 1 \neq 2ab", "proved"),
        (r"a^2 + b^2 \neq 2ab", "refuted"),
    ],
)
def test_signs(formula, expected):
    assert verdicts(rf"Let $a, b$ be real numbers. Then \[ {formula} \]") == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"e^{-(x-m)^2} \propto e^{-x^2 + 2mx}", "proved"),
        (r"e^{-(x-m)^2} \propto e^{-x^2 - 2mx}", "refuted"),
        (r"(x-m)^2 = x^2 - 2mx + \text{const}", "proved"),
        (r"(x-m)^2 = x^2 + 2mx + \text{const}", "refuted"),
    ],
)
def test_claims_up_to_a_constant(formula, expected):
    assert verdicts(rf"As a function of $x$, we have \[ {formula} \]") == expected


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (display(SQUARE, environment="equation") * 2, ["1.1", "2.1"]),
        (display("a &= b", "&= c") + display("d = e"), ["1.1", "1.2", "3.1"]),
        (display(r"a &= b \nonumber", "&= c") + display("d = e"), ["1.1", "1.2", "2.1"]),
        (display(r"a = b \tag{A7}") + display("d = e"), ["A7.1", "1.1"]),
        (r"\[ a = b \qquad (15) \]", ["15.1"]),
        (r"\[ a = b \label{key} \]", ["key.1"]),
        ("\n\n\\[ a = b = c \\]", ["L3.1", "L3.2"]),
        (r"\[ a = b \tag{1} \] \[ c = d \tag{1} \]", ["1.1", "1~2.1"]),
    ],
)
def test_step_ids(text, ids):
    assert [step.id for step in derivation(text).steps] == ids


@pytest.mark.parametrize(
    "row",
    [
        r"(a+b)^2 &= a^2 + 2ab + b^2 && \text{by expanding}",
        r"(a+b)^2 &= a^2 + 2ab + b^2 \quad \text{(binomial theorem)}",
        r"(a+b)^2 &\overset{\text{binomial}}{=} a^2 + 2ab + b^2",
        r"(a+b)^2 &\stackrel{(i)}{=} a^2 + 2ab + b^2",
        r"(a+b)^2 &= a^2 + \underbrace{2ab}_{\text{cross term}} + b^2",
        r"(a+b)^2 &= \overbrace{a^2}^{\geq 0} + 2ab + b^2",
        r"(a+b)^2 &= \boxed{a^2 + 2ab + b^2} \label{eq:x} \tag{$*$}",
        r"(a+b)^2 &= a^2 + \textcolor{red}{2ab} + b^2 \,.",
    ],
)
def test_reasons_and_decoration_are_no_part_of_the_claim(row):
    assert verdicts(display(row)) == "proved"
    assert verdicts(display(row.replace("2ab", "3ab"))) == "refuted"


@pytest.mark.parametrize(
    "condition",
    [
        r", \quad x > 0",
        r"\quad \text{for } x > 0",
        r"\qquad (x > 0)",
        r"\quad \text{if $x > 0$}",
        r"\quad \forall x > 0",
    ],
)
def test_a_side_condition_holds_for_its_row(condition):
    text = rf"Let $x$ be real. Then \[ \sqrt{{x^2}} + 1 = x + 1 {condition} \]"
    assert word(audit(text).steps[0]) == "proved"
    assert word(audit(text.replace(">", "<")).steps[0]) == "refuted"


def test_a_side_condition_ends_with_its_display():
    text = r"Let $x$ be real. \[ |x| + 1 = x + 1 \quad \text{if } x > 0 \] Hence \[ |x| + 2 = x + 2 \]"
    assert word(last(text)) != "proved"


def test_each_row_has_its_own_case():
    rows = (r"|x| + 1 &= x + 1 \quad \text{if } x > 0", r"|x| + 1 &= x + 1 \quad \text{if } x < 0")
    text = "Let $x$ be real. Then\n" + display(*rows)
    assert word(audit(text).steps[2]) != "proved"
    assert verdicts(text.replace(rows[1], rows[1].replace("x + 1", "1 - x"))) == "proved given proved given"


def test_where_defines_a_name_for_the_row_before():
    text = r"\[ (a+b)^2 = s^2 \quad \text{where } s = a + b \]"
    assert verdicts(text) == "proved given"
    assert verdicts(text.replace("a + b", "a - b")) == "refuted given"


@pytest.mark.parametrize(
    ("formula", "bracket", "column"),
    [("2(a + b = 2a + 2b", "(", 5), ("2a + 2b = 2(a + b))", ")", 22), ("2a + 2b = 2[a + (b + 0]", "(", 20)],
)
def test_an_unbalanced_bracket_is_reported_at_its_place(formula, bracket, column):
    (entry,) = audit(rf"\[ {formula} \]").steps
    assert word(entry) == "unread"
    assert (under(entry.step.caret), entry.step.caret.column) == (bracket, column)


def test_an_unbalanced_bracket_costs_only_the_steps_beside_it():
    checked = audit(display(r"2(a+b) &= 2a + 2b", r"&= 2(b + a", r"&= 2b + 2a", r"&= b + b + 2a"))
    assert words(checked) == "proved unread unread proved"
    assert checked.steps[1].step.caret.line == 3


def test_an_unbalanced_bracket_is_reported_without_any_sign():
    (suspect,) = derivation(r"\[ (a + b \]").suspects
    assert under(suspect.place) == "("


@pytest.mark.parametrize(
    ("between", "line", "expected"),
    [
        ("and, on expanding the square,", "a^2 + 2ab + b^2", "proved"),
        ("which is", "a^2 + 2ab + b^2", "proved"),
        ("and for the remainder we get", "2ab", "needs-context"),
        ("so that the remainder is", "a^2 + 2ab + b^2", "unread"),
        (r"\section{Other}", "a^2 + 2ab + b^2", "unread"),
        ("One. Two. Three.", "a^2 + 2ab + b^2", "unread"),
    ],
)
def test_a_display_that_starts_with_a_sign_may_resume_after_a_few_words(between, line, expected):
    assert verdicts(rf"\[ z = (a + b)^2 \] {between} \[ = {line} \]") == f"given {expected}"


def test_a_sign_in_a_later_column_goes_on_with_its_row():
    rows = display(r"P &= a b &&= 1 \cdot 6 &&= 6", r"Q &= c d &&= 4 \cdot 2 &&= 9")
    assert claims(rows) == ["P=ab", "ab=1·6", "1·6=6", "Q=cd", "cd=4·2", "4·2=9"]
    columns = display("P &= a & Q &= c", "&= b &&= d")
    assert claims(columns) == ["P=a", "Q=c", "a=b", "c=d"]


def test_an_arrow_in_the_margin_does_not_go_on_with_the_chain():
    rows = display(r"y &= (a+b)^2 && \leftarrow \text{expand}", r"&= a^2 + 2ab + b^2")
    assert "(a+b)²=a²+2ab+b²" in claims(rows)
