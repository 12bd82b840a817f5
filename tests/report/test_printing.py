import random
import re
from fractions import Fraction

import pytest

from derivlint.symbolic.terms.operators import FUNCTIONS
from derivlint.symbolic.terms.printing import tex_to_text, to_tex, to_text
from derivlint.symbolic.terms.term import INFINITY, INTEGERS, PI, REALS, TRUE, Op, call, node, number, symbol

a, b, c, i, j, n, x, y, A, X, Y = map(symbol, "abcijnxyAXY")
x_i = node(Op.INDEXED, i, data="x_{#}")
one_to_n = node(Op.RANGE, 1, n)
total = node(Op.SUM, i, x_i, one_to_n)
normal = node(Op.DISTRIBUTION, a, b**2, data="normal")
f_x = node(Op.APPLY, x, data="f")
positive = node(Op.GT, x, 0)


def mark(term):
    return node(Op.MARK, term)


def slots(*values):
    return node(Op.TUPLE, *(node(Op.SLOT, value, data=label) for label, value in values))


EXAMPLES = [
    (x**2, "x^2", "x²"),
    (A**-1, "A^{-1}", "A⁻¹"),
    (x ** Fraction(1, 2), "x^{1/2}", "x^(1/2)"),
    ((x**a) ** b, "(x^a)^b", "(x^a)^b"),
    (number(-2) ** x, "(-2)^x", "(-2)^x"),
    (a / b, r"\frac{a}{b}", "a/b"),
    ((a + b) / (2 * c), r"\frac{a + b}{2c}", "(a + b)/(2c)"),
    (a / b * c, r"\frac{a}{b} c", "(a/b) c"),
    (a - b, "a - b", "a - b"),
    (a - (b - c), "a - (b - c)", "a - (b - c)"),
    (a + (-b + c), "a - b + c", "a - b + c"),
    (a * -b, "a (-b)", "a (-b)"),
    (x * 2, r"x \cdot 2", "x · 2"),
    (2 * PI, r"2\pi", "2π"),
    (number(Fraction(19, 20)), "0.95", "0.95"),
    (number(Fraction(-1, 3)), r"-\frac{1}{3}", "-1/3"),
    (call("abs", x), "|x|", "|x|"),
    (call("log", x), r"\log x", "log x"),
    (call("log", x) / y, r"\frac{\log x}{y}", "(log x)/y"),
    (2 * call("log", x), r"2 \log x", "2 log x"),
    (node(Op.RANGE, 1, INFINITY), r"\{1, \ldots\}", "{1, …}"),
    (call("log", x) * y, r"\log(x) y", "log(x) y"),
    (call("log", x) ** 2, r"(\log x)^2", "(log x)²"),
    (call("sin", x) ** 2, r"\sin^2 x", "sin² x"),
    (call("exp", node(Op.PAREN, a + b)), r"\exp(a + b)", "exp(a + b)"),
    (call("sqrt", a * b), r"\sqrt{a b}", "√(a b)"),
    (call("factorial", n - 1), "(n - 1)!", "(n - 1)!"),
    (symbol(r"\hat{\theta}_{1}^{+}") ** 2, r"(\hat{\theta}_1^+)^2", "(θ̂₁⁺)²"),
    (symbol("x^{+}′"), "{x^+}'", "x⁺′"),
    (node(Op.INDEXED, i + 1, j, data="a_{##}"), "a_{i+1,j}", "aᵢ₊₁,ⱼ"),
    (node(Op.INDEXED, symbol(r"\mu"), j, data="a_{##}"), r"a_{\mu j}", "a_(μ j)"),
    (node(Op.APPLY, i, x, data="f_{#}"), "f_i(x)", "fᵢ(x)"),
    (a * total + b, r"a \sum_{i=1}^n x_i + b", "a ∑ᵢ₌₁ⁿ xᵢ + b"),
    (a * total * b, r"a \left( \sum_{i=1}^n x_i \right) b", "a (∑ᵢ₌₁ⁿ xᵢ) b"),
    (node(Op.PRODUCT, i, x_i + 1, node(Op.WHOLE, data="i")), r"\prod_i (x_i + 1)", "∏ᵢ (xᵢ + 1)"),
    (node(Op.INTEGRAL, x, f_x, node(Op.INTERVAL, 0, INFINITY, data="[)")), r"\int_0^{\infty} f(x) \, dx", None),
    (node(Op.ANTIDERIVATIVE, x, f_x, x), r"\int f(x) \, dx", "∫ f(x) dx"),
    (node(Op.DERIVATIVE, x, f_x, a), "f'(a)", "f′(a)"),
    (node(Op.DERIVATIVE, x, x**2, a), r"\left. \frac{d}{dx} x^2 \right|_{x=a}", None),
    (node(Op.PARTIAL, a + b, a), r"\frac{\partial}{\partial a} (a + b)", "(∂/∂a) (a + b)"),
    (node(Op.LIMIT, x, f_x, 0, data="+"), r"\lim_{x \to 0^+} f(x)", None),
    (node(Op.EXTREMUM, x, f_x, REALS, data="argmax"), r"\arg\max_{x \in \mathbb{R}} f(x)", None),
    (node(Op.FORALL, x, positive, INTEGERS), r"x > 0 \text{ for all } x \in \mathbb{Z}", "x > 0 for all x ∈ ℤ"),
    (node(Op.MEMBER, x, node(Op.WITHOUT, node(Op.FINITE, a, b), c)), r"x \in \{a, b\} \setminus \{c\}", None),
    (
        node(Op.CASES, a, positive, b, TRUE),
        r"\begin{cases} a & \text{if } x > 0 \\ b & \text{otherwise} \end{cases}",
        "{a if x > 0; b otherwise}",
    ),
    (node(Op.TRANSPOSE, A * X), r"(A X)^\top", "(A X)ᵀ"),
    (node(Op.IDENTITY, n), "I_n", "Iₙ"),
    (node(Op.MATRIX, a, b, c, 1, data=2), r"\begin{pmatrix} a & b \\ c & 1 \end{pmatrix}", "[[a, b], [c, 1]]"),
    (node(Op.ENTRY, A, i, j), "A_{ij}", "Aᵢⱼ"),
    (node(Op.EXPECT, X, Y), r"\mathbb{E}[X \mid Y]", "E[X | Y]"),
    (node(Op.PROBABILITY, node(Op.AND, node(Op.EQ, X, 1), node(Op.NE, Y, 0))), r"P(X = 1, Y \neq 0)", None),
    (node(Op.COVARIANCE, X, Y) + node(Op.VARIANCE, X), r"\operatorname{Cov}(X, Y) + \operatorname{Var}(X)", None),
    (node(Op.LAW, X, x, TRUE, Y), r"p_X(x \mid Y)", None),
    (node(Op.DENSITY, slots(("x", x)), slots(("y", number(0))), data="p"), r"p(x \mid y = 0)", "p(x | y = 0)"),
    (node(Op.DISTRIBUTED, X, normal), r"X \sim \mathcal{N}(a, b^2)", "X ∼ N(a, b²)"),
    (node(Op.PDF, x, normal), r"\mathcal{N}(x; a, b^2)", None),
    (node(Op.AND, node(Op.LT, 0, x), node(Op.LE, x, 1)), r"0 < x \leq 1", "0 < x ≤ 1"),
    (
        node(Op.IFF, node(Op.NOT, positive), node(Op.OR, node(Op.GE, 0, x))),
        r"\neg (x > 0) \Leftrightarrow 0 \geq x",
        None,
    ),
    (node(Op.IMPLIES, positive, node(Op.PROPORTIONAL, a, b, x)), r"x > 0 \Rightarrow a \propto b", "x > 0 ⇒ a ∝ b"),
    (node(Op.OFFSET, a, b, x), r"a = b + \text{const}", "a = b + const"),
    (node(Op.HAS, A, data="positive-definite"), r"A \text{ is positive definite}", "A is positive definite"),
    (node(Op.INDEPENDENT, node(Op.TUPLE, A), node(Op.TUPLE, X), node(Op.TUPLE, Y)), r"X \perp Y \mid A", None),
    (node(Op.INDEPENDENT_FAMILY, data="X_{#}"), r"\text{the } X_i \text{ are independent}", "the Xᵢ are independent"),
    (node(Op.DEFINE, f_x, node(Op.PAREN, x)), "f(x) := (x)", "f(x) := (x)"),
    (c * node(Op.PART, a + b, data="A"), r"c (\underbrace{a + b}_{A})", "c (a + b)"),
    (mark(a + b) * c, "(a + b) c", "(a + b) c"),
    (node(Op.PRECEQ, a, b), r"a \preceq b", None),
    (node(Op.SUCCEQ, a, b), r"a \succeq b", None),
    (2 * node(Op.UNIT, data="kW"), r"2\mathrm{kW}", "2kW"),
    (node(Op.ROUNDED, a, b, 0, 0), "a = b", "a = b"),
    (node(Op.ASYMPTOTIC, a, call("big_o", x)), "a = O(x)", "a = O(x)"),
    (node(Op.SUCH, x, positive, REALS), r"\{x \in \mathbb{R} : x > 0\}", "{x ∈ ℝ : x > 0}"),
    (node(Op.ENTROPY, node(Op.TUPLE, X), node(Op.TUPLE, Y)), r"H(X \mid Y)", "H(X | Y)"),
    (node(Op.INFORMATION, node(Op.TUPLE, X), node(Op.TUPLE, Y), node(Op.TUPLE)), "I(X; Y)", "I(X; Y)"),
]


@pytest.mark.parametrize(("term", "tex", "text"), EXAMPLES, ids=[tex for _, tex, _ in EXAMPLES])
def test_example(term, tex, text):
    assert to_tex(term) == tex
    assert to_text(term) == text if text else "\\" not in to_text(term)


def test_examples_cover_every_kind_of_node():
    assert {part.op for term, _, _ in EXAMPLES for part in term.walk()} == set(Op)


# Dots and ± are printed as the author wrote them; their argument is the reader's own.
@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("ellipsis", "pm")])
def test_every_function_shows_its_arguments(name):
    arguments = [symbol(letter) for letter in "UVW"[: FUNCTIONS[name].arity or 3]]
    text = to_text(call(name, *arguments))
    assert "\\" not in text
    assert all(argument.data in text for argument in arguments)


def test_mark_wraps_only_the_marked_part_and_takes_a_minus_sign_along():
    assert to_tex(a * mark(b + c) + mark(-x) + mark(y), mark=lambda tex: f"<{tex}>") == "a (<b + c>) <- x> + <y>"


@pytest.mark.parametrize(
    ("part", "own", "build", "expected"),
    [
        (a + b, "a+b", lambda part: 2 * part, "2(a+b)"),
        (a + b, "a+b", lambda part: part - c, "a+b - c"),
        (a / b, "a/b", lambda part: part * c, "(a/b) c"),
        (a / b, r"\tfrac ab", lambda part: part * c, r"\tfrac ab c"),
        (call("exp", x), "e^x", lambda part: part**2, "(e^x)^2"),
        (call("log", a * b), r"\ln ab", lambda part: part * c, r"(\ln ab) c"),
        (call("log", a), r"\ln(a)", lambda part: part * c, r"\ln(a) c"),
        (x, r"\vx", lambda part: part**2, r"\vx^2"),
    ],
)
def test_the_authors_text_is_kept_and_bracketed_where_needed(part, own, build, expected):
    assert to_tex(build(part), source=lambda term: own if term is part else None) == expected


def random_expression(rng, depth):
    if not depth:
        return rng.choice([(a, Fraction(2)), (b, Fraction(5)), (number(3), Fraction(3)), (number(-7), Fraction(-7))])
    (left, u), (right, v) = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    choices = [(left + right, u + v), (left - right, u - v), (left * right, u * v), (-left, -u), (left**2, u**2)]
    return rng.choice([*choices, (left / right, u / v)] if v else choices)


def test_printed_arithmetic_keeps_its_value():
    rng = random.Random(0)
    for _ in range(500):
        term, value = random_expression(rng, 5)
        python = re.sub(r"(?<=[\w)]) ?(?=[\w(])", "*", to_text(term).replace("²", "**2").replace(" · ", "*"))
        python = re.sub(r"\d", r"F(\g<0>)", python)
        assert eval(python, {"a": Fraction(2), "b": Fraction(5), "F": Fraction}) == value, to_text(term)


def test_long_sums_and_huge_numbers_print():
    assert to_tex(sum([x] * 3000, start=x)).count("+") == 3000
    assert len(to_tex(number(10**5000))) == 5001


@pytest.mark.parametrize("tex", ["{" * 5000, "}}x^", r"\frac", r"\sqrt[", r"\begin{cases}", "\\", r"\hat" * 5000])
def test_malformed_tex_gives_some_text(tex):
    assert tex_to_text("q " + tex).startswith("q")
