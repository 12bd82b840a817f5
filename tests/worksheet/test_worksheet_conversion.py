"""From SymPy to terms: the author's tree, one name for each symbol, and a clear refusal of the rest."""

import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy as sp
from sympy import stats

from derivlint import DerivationError, E, Event, ForAll, Independent, P, Part, RandomVariable, SumOver, Worksheet
from derivlint.symbolic.terms.printing import to_text
from derivlint.symbolic.terms.term import Op, call, node, number, symbol

a, b, c, x, y = sp.symbols("a b c x y")
i, n = sp.symbols("i n", integer=True)
f, t = sp.Function("f"), sp.IndexedBase("t")
A, B, v = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("B", n, n), sp.MatrixSymbol("v", n, 1)
X, Y = RandomVariable("X"), RandomVariable("Y", [-1, 1])
a_, b_, c_, x_, i_, n_, A_, B_, v_ = map(symbol, "abcxinABv")


def step_from(expression):
    sheet = Worksheet()
    sheet.chain(expression, 0)
    return sheet.derivation().steps[0]


def term(expression):
    return step_from(expression).before.term


def apply_f(*arguments):
    return node(Op.APPLY, *arguments, data="f")


TREES = [
    (a - b, a_ - b_),
    (b - a, b_ - a_),
    (a - 1, a_ - 1),
    (a / b, a_ / b_),
    (-a / (2 * b), -(a_ / (2 * b_))),
    (a / b**2, a_ / b_**2),
    (1 / sp.sqrt(a), 1 / call("sqrt", a_)),
    (x**2 - 2 * x + 1, node(Op.ADD, x_**2, -(2 * x_), 1)),
    (0.1, number(Fraction(1, 10))),
    (2.5e-7 * a, a_ / 4000000),
    (sp.Float("0.12345678901234567890123"), number(Fraction("0.12345678901234567890123"))),
    (Decimal("0.3"), number(Fraction(3, 10))),
    (Fraction(-2, 3), number(Fraction(-2, 3))),
    (sp.Abs(a), call("abs", a_)),
    (sp.digamma(a), call("digamma", a_)),
    (sp.Sum(t[i], (i, 1, n)), node(Op.SUM, i_, node(Op.INDEXED, i_, data="t_{#}"), node(Op.RANGE, 1, n_))),
    (sp.Integral(f(x), (x, a, b)), node(Op.INTEGRAL, x_, apply_f(x_), node(Op.INTERVAL, a_, b_, data="[]"))),
    (f(x).diff(x).subs(x, 2 * a), node(Op.DERIVATIVE, x_, apply_f(x_), 2 * a_)),
    (sp.Limit(f(x), x, 0, "-"), node(Op.LIMIT, x_, apply_f(x_), 0, data="-")),
    (sp.Limit(f(x), x, 0, "+-"), node(Op.LIMIT, x_, apply_f(x_), 0, data="")),
    (sp.Piecewise((a, x < 0), (b, True)), node(Op.CASES, a_, node(Op.LT, x_, 0), b_, node(Op.AND))),
    (B * A, B_ * A_),
    (-B * A.I, -(B_ * A_**-1)),
    (v.T * A * v, node(Op.MUL, node(Op.TRANSPOSE, v_), A_, v_)),
    (A[0, i], node(Op.ENTRY, A_, 1, i_ + 1)),
    (v[1, 0], node(Op.ENTRY, v_, 2)),
    (sp.Matrix([[a, b], [c, 1]]), node(Op.MATRIX, a_, b_, c_, 1, data=2)),
    (Part("rest", a), node(Op.PART, a_, data="rest")),
]


@pytest.mark.parametrize("expression, expected", TREES, ids=[str(expression) for expression, _ in TREES])
def test_tree(expression, expected):
    assert term(expression) == expected


def test_an_unevaluated_expression_keeps_its_order_and_its_denominators():
    with sp.evaluate(False):
        written = -c * b * a + x / x - (b - a)
    assert to_text(term(written)) == "-c b a + x/x - (b - a)"


@pytest.mark.parametrize(
    "name, tex",
    [("theta_1", r"\theta_{1}"), (r"\theta_1^+", r"\theta_1^+"), ("price", r"\mathrm{price}"), ("x′", "x'")],
)
def test_names_are_tex(name, tex):
    assert term(sp.Symbol(name)) == symbol(tex)


@pytest.mark.parametrize(
    "first, second",
    [
        (x, sp.Symbol("x", positive=True)),
        (sp.Symbol("theta"), sp.Symbol(r"\theta")),
        (sp.Symbol("f"), f(x)),
        (X, sp.Symbol("X")),
        (Y, RandomVariable("Y", [0, 1])),
        (sp.Trace(A), sp.Trace(sp.MatrixSymbol("A", 2, 2))),
        (t[1], sp.IndexedBase("t", positive=True)[1]),
        (t[1], sp.IndexedBase(RandomVariable("t"))[1]),
        (f(x), sp.Function("f", positive=True)(x)),
    ],
)
def test_different_symbols_never_share_a_name(first, second):
    with pytest.raises(DerivationError, match="two different symbols"):
        Worksheet().chain(first, second)


def test_dummies_stay_apart():
    assert len(term(sp.Dummy("x") + sp.Dummy("x") + x).names) == 3


@pytest.mark.parametrize(
    "expression, facts",
    [
        (x, []),
        (sp.Symbol("x", positive=True), ["x > 0"]),
        (sp.Symbol("x", nonpositive=True), ["x ≤ 0"]),
        (sp.Symbol("x", nonzero=True), ["x ≠ 0"]),
        (sp.Symbol("k", integer=True, nonnegative=True), ["k ≥ 0", "k ∈ ℤ"]),
        (sp.Symbol("k", odd=True), ["k ≠ 0", "k ∈ ℤ", "(k - 1)/2 ∈ ℤ"]),
        (sp.Trace(A), ["n ∈ ℤ"]),
    ],
)
def test_assumptions_are_facts(expression, facts):
    assert [to_text(fact.statement) for fact in step_from(expression).facts] == facts


@pytest.mark.parametrize("value", [sp.IndexedBase("w", positive=True)[1], sp.Function("g", positive=True)(1)])
def test_assumptions_cover_every_cell_and_argument(value):
    (fact,) = step_from(value).facts
    assert (fact.statement.op, fact.statement.args[1].op) == (Op.FORALL, Op.GT)


def test_an_assumption_that_no_fact_expresses_is_a_gap():
    assert [doubt.message for doubt in step_from(sp.Symbol("p", prime=True)).doubts] == ["$p$ is declared prime"]


@pytest.mark.parametrize(
    "expression, message",
    [
        (None, "got NoneType"),
        (1 / 3, "looks rounded"),
        (x / sp.S.Zero, "division by zero"),
        (sp.besselj(0, x), "besselj is not supported"),
        (sp.conjugate(x), "real=True or complex=True"),
        (sp.Symbol("z", commutative=False), "symbols are numbers"),
        (stats.Normal("N", 0, 1), "sympy.stats"),
        (sp.Derivative(f(x), (x, n)), "symbolic order"),
        (sp.Integral(X, (X, 0, 1)), "cannot be a bound variable"),
        (t, "needs an index"),
        (sp.IndexedBase("t_{#,#}")[1], "one index for each #"),
        (sp.Eq(x, y), "expected an expression"),
    ],
)
def test_refusal(expression, message):
    with pytest.raises(DerivationError, match=message):
        term(expression)


@pytest.mark.parametrize(
    "build, message",
    [
        (lambda: E("x + 1"), "strings are not parsed"),
        (lambda: P(Y == 1), r"write Eq\(a, b\)"),
        (lambda: P(Y), "expected a statement"),
        (lambda: E(A), "expected a scalar"),
        (lambda: RandomVariable("Y", [1, 1.0]), "distinct numbers"),
        (lambda: RandomVariable("Y", [x]), "rational number"),
        (lambda: SumOver(x, y, x), "expected a RandomVariable"),
        (lambda: ForAll(x, [1, 2], x > 0), "expected a set"),
        (lambda: Independent(X), "two or more"),
    ],
)
def test_notation_refuses(build, message):
    with pytest.raises(DerivationError, match=message):
        build()


def test_a_string_is_never_run(tmp_path):
    code = f"open({str(tmp_path / 'made')!r}, 'w')"
    for use in (Worksheet().premise, E, lambda text: Worksheet().chain(text, 1), lambda text: E(X, given=text)):
        with pytest.raises(DerivationError):
            use(code)
    assert not list(tmp_path.iterdir())


def test_the_notation_behaves_as_sympy_does():
    total = SumOver(a, Y, a * b * P(sp.Eq(Y, a), given=Event("F")))
    assert a not in total.free_symbols
    assert total.subs(a, 1) == total
    assert total.subs(b, 2) == SumOver(a, Y, 2 * a * P(sp.Eq(Y, a), given=Event("F")))
    assert a in total.subs(b, a).free_symbols
    assert pickle.loads(pickle.dumps(total)) == total
    assert sp.expand(E(X) * (1 + E(X))) == E(X) + E(X) ** 2


def test_the_notation_prints_with_its_conditions():
    mean = E(X, given=sp.Eq(Y, 1))
    assert str(2 * mean) == "2*E[X | Y = 1]"
    assert sp.latex(mean) == r"\mathbb{E}[X \mid Y = 1]"
    assert "besselj" in str(E(sp.besselj(0, X)))
