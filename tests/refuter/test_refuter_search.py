"""What a search promises: real counterexamples, small ones, honest counts, and no exceptions."""

from fractions import Fraction

import pytest
from flint import ctx
from refuter_terms import (
    EVENT,
    RANDOM,
    SQUARE,
    A,
    B,
    X,
    Y,
    a,
    b,
    c,
    cell,
    chance,
    cos,
    derivative,
    eq,
    exp,
    factorial,
    finite,
    function,
    gt,
    i,
    identity,
    iff,
    implies,
    j,
    k,
    le,
    lt,
    mean,
    member,
    n,
    offset,
    search,
    sin,
    span,
    total,
    u,
    x,
    y,
    z,
)

from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import PI, Op, node, number


def values_of(found):
    return dict(found.counterexample.values)


def test_a_counterexample_lists_just_the_values_used():
    found = search(eq((a + b) ** 2, a**2 + b**2), gt(c, 0))
    assert values_of(found) == {"a": "1", "b": "1"}
    assert (found.counterexample.left, found.counterexample.right, found.counterexample.exact) == ("4", "2", True)


def test_a_counterexample_meets_every_fact():
    facts = (eq(x + y + z, 1), gt(x, 0), gt(y, x), gt(z, y), eq(a * z, x))
    values = {name: Fraction(text) for name, text in values_of(search(eq(a + x + y, z), *facts)).items()}
    assert values["x"] + values["y"] + values["z"] == 1
    assert 0 < values["x"] < values["y"] < values["z"]
    assert values["a"] * values["z"] == values["x"]


def test_cells_and_matrices_are_named_in_tex():
    assert set(values_of(search(eq(total(i, cell("x", i)), cell("x", 1))))) == {"n", "x_{1}", "x_{2}"}
    found = search(eq(A * B, B * A), symbols={"A": SQUARE, "B": SQUARE})
    assert values_of(found)["A"].count("[") == 3


def test_a_smooth_function_is_shown_by_its_formula():
    f = function("f", x)
    assert values_of(search(eq(derivative(x, f), f)))["f(x)"] in ("1", "x", "x^2", "x^3")


def test_probabilities_are_shown_as_conditional_tables():
    found = search(eq(chance(eq(A, 1), eq(B, 1)), chance(eq(A, 1))), symbols={"A": EVENT, "B": EVENT})
    values = {name: Fraction(text) for name, text in values_of(found).items()}
    first, second = (values[rf"P(A=1 \mid B={value})"] for value in (0, 1))
    assert Fraction(found.counterexample.left) == second
    assert Fraction(found.counterexample.right) == first + values["P(B=1)"] * (second - first)


def test_enclosures_are_marked_inexact():
    found = search(eq(exp(1), 3)).counterexample
    assert found.left.startswith("[2.71828 +/-")
    assert not found.exact


def test_enclosures_show_enough_digits_to_differ():
    found = search(eq(PI + number(10) ** -9, PI)).counterexample
    assert found.left.split()[0] != found.right.split()[0]


def test_an_implication_shows_what_holds_and_what_fails():
    found = search(implies(eq(x**2, 4), eq(x, 2))).counterexample
    assert (found.left, found.right) == ("holds: 4 = 4", "fails: -2 ≠ 2")
    found = search(iff(eq(x, 2), eq(x**2, 4))).counterexample
    assert (found.left, found.right) == ("fails: -2 ≠ 2", "holds: 4 = 4")


def test_points_count_distinct_worlds():
    assert search(eq(number(2) + 2, 4)).points == 1
    assert search(eq(y**2, y), member(y, finite(0, 1))).points == 2
    assert 0 < search(eq(a * b, b * a), worlds=6).points <= 6


def test_facts_that_cannot_be_met_leave_no_counterexample():
    found = search(eq(a, 1), gt(x, 1), lt(x**2, 0))
    assert (found.counterexample, found.points) == (None, 0)
    assert "about x" in found.obstacle


def test_a_fact_that_is_only_nearly_met_refutes_nothing():
    found = search(eq(a, 1), eq(sin(1) ** 2 + cos(1) ** 2, 1 + number(10) ** -60))
    assert (found.counterexample, found.points) == (None, 0)
    assert "approximately" in found.obstacle


def test_lemmas_are_imposed_where_they_can_be():
    found = search(eq(y, 3 * x), lemmas=[eq(y, 2 * x)])
    values = values_of(found)
    assert Fraction(values["y"]) == 2 * Fraction(values["x"])
    assert found.unconfirmed == ()


def test_lemmas_that_were_not_seen_to_hold_are_listed():
    assert search(eq(y, 2 * x), lemmas=[gt(x**2, -1), eq(y, 2 * x)]).unconfirmed == (1,)
    assert search(eq(y, 2 * x), lemmas=[lt(x**2, 0), gt(x, 5)]).unconfirmed == (0,)


def deeply_nested():
    term = x
    for _ in range(5000):
        term = sin(term)
    return term


def repeatedly_squared():
    term = x + 2
    for _ in range(60):
        term = term * term
    return term


@pytest.mark.parametrize(
    "side",
    [
        lambda: number(9) ** (number(9) ** (number(9) ** 9)),
        lambda: factorial(number(10) ** 100),
        lambda: total(i, cell("x", i), 1, 10**9),
        lambda: total(i, total(j, total(k, i * j * k * x, 1, 1000), 1, 1000), 1, 1000),
        lambda: identity(10**6),
        lambda: node(Op.TUPLE, x) + 1,
        lambda: sin(gt(x, 0)),
        lambda: gt(x, 0) * 2,
        lambda: span(1, n) + 1,
        deeply_nested,
        repeatedly_squared,
    ],
)
def test_what_is_too_large_or_malformed_is_never_an_exception(side):
    term = side()
    assert search(eq(term, term), worlds=3).counterexample is None


def test_a_search_is_repeatable_and_restores_the_precision():
    before, claim = ctx.prec, le(total(i, cell("x", i)) ** 2, total(i, exp(cell("x", i))))
    first = search(claim)
    search(eq(mean(X * Y), 0), symbols={"X": Sort(random=True), "Y": RANDOM})
    assert search(claim) == first
    assert ctx.prec == before


def test_huge_enclosures_that_overlap_are_no_agreement():
    huge = number(9) ** (number(9) ** 9)
    found = search(eq(huge, huge + 1))
    assert found.points == 0
    assert "too large" in found.obstacle


def test_a_random_size_is_named_as_the_obstacle():
    found = search(eq(mean(u), 2 * u), symbols={"u": Sort((n, number(1)), random=True), "n": RANDOM})
    assert found.counterexample is None
    assert "random size" in found.obstacle


def test_a_variable_may_be_named_twice_in_a_claim_up_to_a_constant():
    assert search(offset(x**2 + y, x**2, x, x)).counterexample is None
    assert search(offset(x**2 + y, x, x, x)).counterexample is not None
