"""What a worksheet's calls become, and what the checker then says."""

import inspect

import pytest
import sympy as sp
from sympy import Eq

from derivlint import (
    DerivationError,
    Distributed,
    E,
    Event,
    ForAll,
    Independent,
    P,
    Printed,
    RandomVariable,
    Var,
    Worksheet,
    check,
)
from derivlint.symbolic.model.derivation import Role
from derivlint.symbolic.terms.term import Op

a, b, x, y, θ = sp.symbols("a b x y θ")
i, n = sp.symbols("i n", integer=True, positive=True)
f, t = sp.Function("f"), sp.IndexedBase("t")
A, B = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("B", n, n)
X, Y = RandomVariable("X"), RandomVariable("Y", [0, 1])
sample = sp.IndexedBase(RandomVariable("S"))


def verdicts(sheet):
    return check(sheet, timeout=None).verdicts


def test_a_chain_shares_its_lines_and_numbers_its_steps():
    sheet = Worksheet()
    sheet.chain(a, b, "<=", x, label="7")
    sheet.chain(x, "~", Printed(y, "y", notes="Read as $y$."))
    first, second, third = sheet.derivation().steps
    assert [(step.id, step.relation, step.given) for step in (first, second, third)] == [
        ("7.1", Op.EQ, ""),
        ("7.2", Op.LE, ""),
        ("1.1", Op.EQ, "approximation"),
    ]
    assert third.sign == r"\approx"
    assert (first.after, second.after) == (second.before, third.before)
    assert (first.group, third.after.tex, third.notes) == ("Eq. 7", "y", ("Read as $y$.",))


def test_a_step_points_at_its_line_in_the_call():
    sheet, line = Worksheet(), inspect.currentframe().f_lineno
    sheet.chain(θ, θ + 1)
    sheet.chain(*[a, b])
    spelled, starred = (step.place for step in sheet.derivation().steps)
    assert (spelled.file, spelled.line) == (__file__, line + 1)
    assert spelled.excerpt[spelled.column - 1 :][: spelled.length] == "θ + 1"
    assert (starred.line, starred.column) == (line + 2, 5)


def test_a_premise_applies_to_later_steps_only():
    sheet = Worksheet()
    sheet.chain(sp.Abs(x), x)
    sheet.premise(x >= 0)
    sheet.chain(sp.Abs(x), x)
    assert verdicts(sheet) == {"1.1": "refuted", "2.1": "proved"}


def test_the_checker_picks_the_assumptions_that_a_step_needs():
    sheet = Worksheet()
    sheet.assumption("small", y < 1)
    sheet.assumption("positive", x > 0)
    sheet.chain(sp.sqrt(x**2) + y, x + y)
    (step,) = check(sheet, timeout=None).as_dict()["steps"]
    assert (step["verdict"], step["needs"]) == ("conditional", ["positive"])


def test_a_given_equation_is_used_only_where_it_is_cited():
    sheet = Worksheet()
    total, gap = sheet.given(Eq(x + y, a)), sheet.given(Eq(x - y, b))
    solved = sheet.deduce(Eq(2 * x, a + b), total, gap)
    sheet.deduce(Eq(2 * x, a + b), total)
    sheet.result(Eq(x, (a + b) / 2), total, gap, rests_on=solved)
    assert list(verdicts(sheet).values()) == ["given", "given", "proved", "refuted", "proved"]
    assert sheet.derivation().steps[-1].rests_on == ("1.1", "2.1", "3.1")


def test_a_result_checks_the_ends_of_a_chain():
    sheet = Worksheet()
    sheet.result(sheet.chain(2 * a * b, "<=", a**2 - b**2, "<", a**2 + b**2 + 1))
    result = sheet.derivation().steps[-1]
    assert (result.role, result.relation, result.rests_on) == (Role.RESULT, Op.LT, ("1.1", "1.2"))
    assert verdicts(sheet) == {"1.1": "refuted", "1.2": "proved", "result-1": "proved"}


def test_definitions_unfold():
    sheet = Worksheet()
    sheet.define(f(x), x**2)
    sheet.define(t[i], f(i + 1) - f(i))
    sheet.chain(t[n], 2 * n + 1, 2 * n)
    assert verdicts(sheet) == {"1.1": "proved", "1.2": "refuted"}


@pytest.mark.parametrize("premises", [(x > 1, x < 0), (a > 1, a < 0), (Eq(P(Event("F")), 2),)])
def test_contradictory_premises_are_an_error(premises):
    sheet = Worksheet()
    sheet.premise(*premises)
    sheet.chain(x, x + 1)
    with pytest.raises(DerivationError, match=r"test_worksheet_steps\.py:\d+: .*contradict"):
        verdicts(sheet)


FIELDS = {
    "sum": (sp.Sum(i, (i, 1, n)), n * (n + 1) / 2, n * (n - 1) / 2, []),
    "product": (sp.Product(2 * t[i], (i, 1, n)) / sp.Product(t[i], (i, 1, n)), 2**n, 2, []),
    "table facts": (sp.Abs(t[1]), t[1], t[2], [ForAll(i, sp.Integers, t[i] > 0)]),
    "integral": (sp.Integral(x**2, (x, 0, a)), a**3 / 3, a**3 / 2, []),
    "antiderivative": (sp.Integral(2 * x, x), x**2 + 1, x**2 + x, []),
    "derivative": (sp.Derivative(f(x) ** 2, x), 2 * f(x) * f(x).diff(x), 2 * f(x), []),
    "limit": (sp.Limit((x + 1) / x, x, sp.oo), 1, 0, []),
    "special function": (sp.gamma(x + 1), x * sp.gamma(x), (x + 1) * sp.gamma(x), [x > 0]),
    "derived function": (sp.erfc(x) + sp.erf(x), 1, 0, []),
    "matrix": (sp.Transpose(A * B), B.T * A, A * B.T, [sp.Q.symmetric(A)]),
    "distribution": (E(X**2), a**2 + b, a**2 + b**2, [Distributed(X, "normal", a, b)]),
    "sample": (Var(sample[1] + sample[2]), Var(sample[1]) + Var(sample[2]), Var(sample[1]), [Independent(sample)]),
}  # fmt: skip


@pytest.mark.parametrize("left, right, wrong, premises", FIELDS.values(), ids=FIELDS)
def test_ordinary_sympy_is_decided(left, right, wrong, premises):
    sheet = Worksheet()
    sheet.premise(*premises)
    sheet.chain(left, right)
    sheet.chain(left, wrong)
    assert verdicts(sheet) == {"1.1": "proved", "2.1": "refuted"}


MISUSES = {
    "at least two lines": lambda sheet: sheet.chain(x),
    "must end in one": lambda sheet: sheet.chain(x, y, "<"),
    "between two lines": lambda sheet: sheet.chain(x, "<", "=", y),
    "not one of the signs": lambda sheet: sheet.chain(x, "x + 1"),
    "already evaluated": lambda sheet: sheet.result(Eq(x, x)),
    "premise is false": lambda sheet: sheet.premise(n < 0),
    "already defined": lambda sheet: [sheet.define(a, 1), sheet.define(a, 2)],
    "refers to itself": lambda sheet: [sheet.define(a, b + 1), sheet.define(b, a)],
    "distinct symbols": lambda sheet: sheet.define(f(x, x), x),
    "not random variables": lambda sheet: sheet.define(X, Y),
    "is a matrix": lambda sheet: sheet.define(a, A),
    "does not match": lambda sheet: [sheet.define(f(x), x), sheet.chain(f(x, y), x)],
    "inside the average": lambda sheet: [sheet.define(t[a], E(X, given=Eq(Y, a))), sheet.chain(E(t[Y]), E(X))],
    r"x² is not random, in E\[x²\]": lambda sheet: sheet.chain(E(x**2), x**2),
    "y > 0 is not random": lambda sheet: sheet.chain(E(X, given=y > 0), E(X)),
    "y is not random": lambda sheet: sheet.premise(Independent(X, y)),
    "a is not random": lambda sheet: sheet.premise(Distributed(a, "poisson", 1)),
    "name of its own": lambda sheet: [sheet.assumption("same", x > 0), sheet.assumption("same", y > 0)],
    "follows from": lambda sheet: sheet.deduce(Eq(x, y)),
    "this worksheet's": lambda sheet: sheet.deduce(Eq(x, y), Worksheet().given(Eq(y, x))),
    "two ends": lambda sheet: sheet.result(sheet.chain(a, "<", b, ">", x)),
    "no step": lambda sheet: sheet.result(x > y, rests_on="9.9"),
    "already a step": lambda sheet: [sheet.chain(x, y), sheet.result(x > y, name="1.1")],
    "unknown role": lambda sheet: sheet.result(x > y, role="lemma"),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse(message):
    with pytest.raises(DerivationError, match=message):
        MISUSES[message](Worksheet())


@pytest.mark.parametrize(
    ("backwards", "value", "if_empty"),
    [
        (sp.Sum(i, (i, 5, 2)), -7, 0),
        (sp.Product(i, (i, 5, 2)), sp.Rational(1, 12), 1),
        (sp.Sum(i, (i, n + 3, n)), -2 * n - 3, 0),
    ],
)
def test_a_backward_range_means_what_it_does_in_sympy(backwards, value, if_empty):
    assert backwards.doit().expand() == value
    sheet = Worksheet()
    sheet.chain(backwards, value)
    sheet.chain(backwards, if_empty)
    assert list(verdicts(sheet).values()) == ["proved", "refuted"]


def test_a_range_that_ends_just_before_its_start_is_empty():
    sheet = Worksheet()
    sheet.chain(sp.Sum(i, (i, 5, 4)), 0)
    assert list(verdicts(sheet).values()) == ["proved"]


@pytest.mark.parametrize("state", [Worksheet.define, lambda sheet, name, value: sheet.premise(Eq(name, value))])
def test_a_range_that_turns_out_to_run_backwards_is_not_proved_empty(state):
    sheet = Worksheet()
    state(sheet, n, 2)
    sheet.chain(sp.Sum(i, (i, 5, n)), 0)
    assert list(verdicts(sheet).values()) != ["proved"]
