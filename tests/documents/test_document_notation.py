"""What the symbols of a formula mean, and what happens to those that are not understood."""

import pytest
from documents.checked_text import audit, claims, display, flags, last, under, verdicts, word, words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\theta_1^+", r"\theta_1^-"),
        (r"\theta_1^+", r"\theta_0^+"),
        (r"\hat{N}", "N"),
        (r"\hat{N}", r"\tilde{N}"),
        ("N", "n"),
        ("x^{(i)}", "x^i"),
        ("x^{(i)}", "x^{(j)}"),
        ("x_{ij}", "x_{ji}"),
        ("x'", "x"),
        ("x^*", "x"),
        (r"\mathcal{L}", "L"),
        (r"\epsilon", r"\varepsilon"),
        (r"x_{\text{in}}", r"x_{\text{out}}"),
    ],
)
def test_decorated_names_stay_distinct(one, other):
    assert verdicts(rf"\[ 2({one} + 1) = 2{one} + 2 \]") == "proved"
    assert verdicts(rf"\[ 2({one} + 1) = 2{other} + 2 \]") != "proved"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\theta_1^+", r"\theta^{+}_{1}"),
        (r"\hat N", r"\widehat{N}"),
        (r"\bar{x}", r"\overline x"),
        ("θ₁", r"\theta_1"),
    ],
)
def test_spellings_of_one_name_are_the_same(one, other):
    assert verdicts(rf"\[ 2({one} + 1) = 2{other} + 2 \]") == "proved"


# Prose, a true claim with a hole, what fills it, and a near miss.
@pytest.mark.parametrize(
    ("prose", "claim", "right", "wrong"),
    [
        ("", r"a(b+c) = ab + HOLE", "ac", "c"),
        ("Let $f$ be real.", r"f(b+c) = fb + HOLE", "fc", "c"),
        ("Let $f(x) = x^2$.", r"f(a+b) = HOLE", "a^2+2ab+b^2", "a^2+b^2"),
        ("", r"x^2 x^3 = HOLE", "x^5", "x^6"),
        ("Let $x$ be real.", r"x^23 = HOLE", "3x^2", "x^{23}"),
        ("", r"\frac12 + \frac13 = HOLE", r"\frac56", r"\frac25"),
        ("", r"-x^2 + x^2 = HOLE", "0", "2x^2"),
        ("", r"0.1 + 0.2 = HOLE", "0.3", "0.30000000000000004"),
        ("", r"\log e^{x+1} = HOLE", "x + 1", "x"),
        ("Let $e$ be a real number.", r"(e + 1)^2 = HOLE", "e^2 + 2e + 1", "e^2 + 1"),
        ("", r"\sum_{i=1}^n i = HOLE", r"\frac{n(n+1)}{2}", r"\frac{n(n-1)}{2}"),
        ("", r"\sum_{i=1}^n (x_i + 1) = HOLE + \sum_{i=1}^n x_i", "n", "1"),
        ("", r"\prod_{i=1}^n e^{x_i} = \exp\left(HOLE_{i=1}^n x_i\right)", r"\sum", r"\prod"),
        ("", r"\int_0^1 x^2 \, dx = HOLE", r"\frac{1}{3}", r"\frac{1}{2}"),
        ("", r"\int x^2 \, \mathrm{d}x = HOLE + C", r"\frac{x^3}{3}", r"\frac{x^3}{2}"),
        ("", r"\frac{d}{dx} \sin(2x) = HOLE \cos(2x)", "2", "3"),
        ("", r"\frac{\partial^2}{\partial x^2} (x^3 y) = HOLE xy", "6", "3"),
        ("", r"\lim_{x \to 0} \frac{\sin 2x}{x} = HOLE", "2", "1"),
        ("", r"\sin^2 x + \cos^2 x = HOLE", "1", "2"),
        ("", r"\sin 2x = HOLE \sin x \cos x", "2", "4"),
        ("", r"\binom{n}{2} = HOLE", r"\frac{n(n-1)}{2}", r"\frac{n(n+1)}{2}"),
        ("Let $x$ be real.", r"\sqrt{x^2} + 1 = HOLE + 1", "|x|", "x"),
        ("Let $x, y$ be real.", r"|x||y| = HOLE", "|xy|", "xy"),
        ("Let $x, y > 0$.", r"\ln(xy) = \ln x HOLE \ln y", "+", "-"),
        ("Let $X$ be a random variable.", r"\mathbb{E}[2X + 1] = HOLE\mathbb{E}[X] + 1", "2", "4"),
        ("Let $A$ and $B$ be events.", r"P(A \cap B) = P(A \mid B) P(HOLE)", "B", "A"),
        ("Let $u$ and $v$ be vectors.", r"\|u+v\|^2 = \|u\|^2 + HOLE u^\top v + \|v\|^2", "2", "3"),
        ("Let $A$ and $B$ be square matrices.", r"(AB)^T = HOLE", "B^T A^T", "A^T B^T"),
        ("", r"\det \begin{pmatrix} a & b \\ c & d \end{pmatrix} = ad HOLE bc", "-", "+"),
        (
            "Let $x$ be real.",
            r"|x| = \begin{cases} x & \text{if } x \ge 0 \\ HOLE & \text{else} \end{cases}",
            "-x",
            "x",
        ),
    ],
)
def test_notation_has_its_usual_meaning(prose, claim, right, wrong):
    text = rf"{prose} Then \[ {claim} \]"
    assert verdicts(text.replace("HOLE", right)) == "proved"
    assert verdicts(text.replace("HOLE", wrong)) == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f$ be a function. Then \[ f(a+b) = f(a) + f(b) \]",
        r"\[ f(a+b) = f(a) + f(b) \]",
        r"Let $e$ be a real number. Then \[ \log e^{x} + 1 = x + 1 \]",
        r"Let $i$ be an integer. Then \[ i^2 + x = x - 1 \]",
        r"Let $A$ and $B$ be square matrices. Then \[ (A+B)^2 = A^2 + 2AB + B^2 \]",
        r"\[ (AB)^T + AB = B^T A^T + BA \]",
        r"Let $[x]$ be the integer part of $x$. Then \[ [x] + [y] = [x + y] \]",
        r"Write $\{x\}$ for the fractional part. Then \[ \{2x\} = 2\{x\} \]",
        r"\[ \pi(a) + \pi(b) = \pi(a + b) \]",
        r"Let $\pi$ be the mixing weight. Then \[ \sin \pi + x = x \]",
        r"\[ d(xy) = x \, dy \]",
        r"Let $f(x) = x$ for $x \ge 0$ and $f(x) = -x$ for $x < 0$. Then \[ f(1) + f(-1) = 0 \]",
    ],
)
def test_nothing_is_proved_under_a_reading_that_the_text_rules_out(text):
    assert verdicts(text) != "proved"


@pytest.mark.parametrize(
    "text", [r"Hence \[ e^{i\pi} + 1 = 0 \]", r"Let $i$ be the imaginary unit. Then \[ (1+i)^2 = 2i \]"]
)
def test_the_imaginary_unit_raises_no_false_alarm(text):
    assert verdicts(text) != "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"Hence \[ 2\frac{1}{2} = 1 \]",
        r"Hence \[ d(XY) = X \, dY + Y \, dX \]",
        r"Absorbing a factor into the constant, we get \[ e^{x + C} = C e^x \]",
    ],
)
def test_notation_with_a_second_meaning_raises_no_false_alarm(text):
    assert verdicts(text) in ("needs-context", "unsupported")


@pytest.mark.parametrize(
    "claim",
    [r"2\frac{1}{2} x = x", "d(x + y) + d = dx + dy + d", r"\pi (a + b) = \pi a + \pi b", "2[x + 1] = 2x + 2"],
)
def test_without_a_sign_of_that_meaning_it_is_plain_algebra(claim):
    assert verdicts(rf"Hence \[ {claim} \]") == "proved"


def test_a_choice_of_reading_is_shown():
    assert any("function" in note for note in last(r"\[ g(a+b) + g(a+b) = 2g(a+b) \]").step.notes)


def test_macros_are_read_as_their_bodies():
    preamble = (
        r"\newcommand{\sq}[1]{(#1)^2} \def\half{\frac{1}{2}} \DeclareMathOperator{\tr}{tr}"
        r"\DeclarePairedDelimiter{\abs}{\lvert}{\rvert}"
    )
    assert claims(preamble + r"\[ \half \sq{a+b} = \abs*{c} + \tr(A) \]") == claims(
        r"\[ \frac{1}{2} (a+b)^2 = |c| + \operatorname{tr}(A) \]"
    )


def test_a_proof_lists_the_denominators_that_it_cancelled():
    entry = last(r"\[ \frac{x^2 - 1}{x - 1} = x + 1 \]")
    assert word(entry) == "proved"
    assert [condition.names for condition in entry.verdict.side_conditions] == [{"x"}]


# Dropping the token would leave a true step, or a false one.
@pytest.mark.parametrize(
    ("right_side", "token"),
    [
        (r"2a + 2b \mystery", r"\mystery"),
        (r"2a + \mystery{2b}", r"\mystery"),
        (r"2a + 2b \bowtie c", r"\bowtie"),
        (r"2a + 2b ?", "?"),
        (r"2a + 2b +", "+"),
        (r"2a + 2b^", "^"),
    ],
)
def test_what_is_not_understood_is_never_dropped(right_side, token):
    (entry,) = audit(rf"\[ 2(a+b) = {right_side} \]").steps
    assert word(entry) == "unread"
    assert under(entry.step.caret) == token


@pytest.mark.parametrize(
    "tail", [r"+ \dots", r"+ \tilde{O}(a^2)", r"\pm c", r"+ \text{higher terms}", r"\pmod{2}", r"+ \frac{c}"]
)
def test_a_vague_tail_decides_nothing(tail):
    assert verdicts(rf"Hence \[ 2(a+b) = 2a + 2b {tail} \]") not in ("proved", "refuted")


def test_an_unread_line_costs_only_the_steps_beside_it():
    checked = audit(display(r"2(a+b) &= 2a + 2b", r"&= \mystery", r"&= 2b + 2a", r"&= b + b + 2a"))
    assert words(checked) == "proved unread unread proved"


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"\|\vec a - \vec b\|^2 = \|\vec a\|^2 - 2\vec a\cdot\vec b + \|\vec b\|^2", "proved"),
        (r"(u + v) \cdot (u - v) = u \cdot u - v \cdot v", "proved"),
        (r"(u + v) \cdot (u + v) = u \cdot u - 2 u \cdot v + v \cdot v", "refuted"),
        (r"(\vec a\cdot\vec b)\,\vec c = \vec a\,(\vec b\cdot\vec c)", "suspect"),
        (r"u^\top v \cdot u = v^\top u \cdot u", "proved"),
    ],
)
def test_a_dot_between_vectors_is_their_inner_product(formula, verdict):
    assert flags(rf"Let $u, v \in \mathbb{{R}}^n$. Then \[ {formula} \]") == verdict


@pytest.mark.parametrize(
    ("left", "right", "same"),
    [(r"H(X \mid Y)", "H(X | Y)", True), ("H(X | Y)", "H(X, Y)", False), ("I(X; Y, Z)", "I(X, Y; Z)", False)],
)
def test_each_grouping_of_arguments_is_its_own_function(left, right, same):
    assert (verdicts(rf"Then \[ 2 {left} = {right} + {right} \]") == "proved") is same


@pytest.mark.parametrize(("sign", "verdict"), [("-", "proved"), ("+", "refuted")])
def test_a_divergence_between_named_laws_is_its_integral(sign, verdict):
    divergence = r"D_{\mathrm{KL}}(\mathcal N(\mu,\sigma^2) \| \mathcal N(0,1))"
    value = rf"-\log\sigma + \frac{{\sigma^2+\mu^2}}{{2}} {sign} \frac12"
    assert verdicts(rf"For $\sigma>0$, we have \[ {divergence} = {value} \]") == verdict


def test_an_expectation_is_of_something_random():
    assert verdicts(r"Then \[ 2\mathbb{E}[(y - \hat y)^2] = 2 (y - \hat y)^2 \]") != "proved"
    assert verdicts(r"Let $a$ and $b$ be constants. Then \[ 2\mathbb{E}[(a - b)^2] = 2 (a - b)^2 \]") == "proved"
