"""Finite sums and products, facts about whole tables, and infinite series."""

import pytest
from refuter_terms import (
    a,
    assert_equals,
    assert_tells_apart,
    b,
    c,
    cell,
    cos,
    eq,
    exp,
    factorial,
    finite,
    for_all,
    function,
    ge,
    gt,
    i,
    j,
    k,
    le,
    log,
    lt,
    m,
    member,
    n,
    over_all,
    pdf,
    product,
    r,
    search,
    sin,
    span,
    t,
    total,
    whole,
    x,
    z,
)

from derivlint.symbolic.terms.term import INFINITY, PI, REALS, Op, node

x_i, x_j, q_i = cell("x", i), cell("x", j), cell("q", i)
WEIGHTS = (for_all(i, gt(q_i, 0)), eq(total(i, q_i), 1))
RATIO = (gt(r, 0), lt(r, 1))
DECAY = (for_all(t, eq(cell("x", t + 1), r * cell("x", t))),)
BALANCED = (for_all(j, eq(total(i, cell("w", i, j) * x_i), 0), span(1, m)),)

EQUALITIES = {
    "constant term": (total(i, x_i + c), total(i, x_i) + n * c, total(i, x_i) + c, ()),
    "geometric": (total(j, r**j, 0, n - 1), (1 - r**n) / (1 - r), (1 - r ** (n + 1)) / (1 - r), RATIO),
    "product": (product(i, c * x_i), c**n * product(i, x_i), c * product(i, x_i), ()),
    "log of a product": (log(product(i, q_i)), total(i, log(q_i)), log(total(i, q_i)), WEIGHTS[:1]),
    "telescope": (total(i, cell("x", i + 1) - x_i), cell("x", n + 1) - cell("x", 1), cell("x", n) - cell("x", 1), ()),
    "escaped index": (total(i, x_i), total(j, x_j), total(i, x_j), ()),
    "weights": (total(i, q_i * (x_i + c)), total(i, q_i * x_i) + c, total(i, q_i * x_i) + n * c, WEIGHTS),
    "binary labels": (total(i, x_i**2), total(i, x_i), n, (for_all(i, member(x_i, finite(0, 1))),)),
    "recurrence": (cell("x", n), r**n * cell("x", 0), r ** (n + 1) * cell("x", 0), DECAY),
    "table definition": (total(i, q_i), 2 * total(i, x_i), total(i, x_i), (for_all(i, eq(q_i, 2 * x_i)),)),
    "balanced columns": (total(j, total(i, cell("w", i, j) * x_i), 1, m), 0, total(i, x_i), BALANCED),
    "renamed unstated range": (over_all(i, x_i), over_all(j, x_j), over_all(j, x_j**2), ()),
    "geometric series": (total(k, r**k, 0, INFINITY), 1 / (1 - r), r / (1 - r), RATIO),
    "weighted series": (total(k, k * r**k, 1, INFINITY), r / (1 - r) ** 2, 1 / (1 - r) ** 2, RATIO),
    "exponential series": (total(k, x**k / factorial(k), 0, INFINITY), exp(x), exp(x) - 1, ()),
    "sine series": (total(k, (-1) ** k * x ** (2 * k + 1) / factorial(2 * k + 1), 0, INFINITY), sin(x), cos(x), ()),
    "logarithmic series": (total(k, r**k / k, 1, INFINITY), -log(1 - r), log(1 + r), RATIO),
    "alternating series": (total(k, (-1) ** (k + 1) / k, 1, INFINITY), log(2), -log(2), ()),
    "Basel": (total(k, 1 / k**2, 1, INFINITY), PI**2 / 6, PI**2 / 8, ()),
    "rational series": (total(k, 1 / (k * (k + 1)), 1, INFINITY), 1, 2, ()),
    "discounted table": (
        total(i, r**i * x_i, 0, INFINITY),
        cell("x", 0) + r * total(i, r**i * cell("x", i + 1), 0, INFINITY),
        cell("x", 0) + total(i, r**i * cell("x", i + 1), 0, INFINITY),
        RATIO,
    ),
    "Poisson mean": (total(k, k * pdf(k, "poisson", a), 0, INFINITY), a, a + 1, (gt(a, 0),)),
    "sum cut to the support": (total(k, k * pdf(k, "binomial", n, r), 0, INFINITY), n * r, r, RATIO),
    "maximum": (node(Op.EXTREMUM, i, c * i, span(1, n), data="max"), c * n, c, (gt(c, 0),)),
    "minimiser": (node(Op.EXTREMUM, z, total(i, (x_i - z) ** 2), REALS, data="argmin"), total(i, x_i) / n, 0, ()),
}


@pytest.mark.parametrize("name", EQUALITIES)
def test_equalities(name):
    assert_equals(*EQUALITIES[name])


def test_jensen_has_a_direction():
    outer, inner = log(total(i, q_i * x_i)), total(i, q_i * log(x_i))
    assert_tells_apart(ge(outer, inner), le(outer, inner), (*WEIGHTS, for_all(i, gt(x_i, 0))))


def test_a_bound_that_fails_only_for_long_sums():
    assert_tells_apart(le(total(k, 1 / k), 1 + log(n)), le(total(k, 1 / k), 3))


def test_a_free_index_is_one_of_the_terms():
    assert_tells_apart(le(x_j**2, total(i, x_i**2)), le(x_j, total(i, x_i)))


def test_a_divergent_series_has_no_value():
    found = search(eq(total(k, 1 / k, 1, INFINITY), 1))
    assert found.counterexample is None
    assert "diverges" in found.obstacle


def test_a_fact_about_all_numbers_is_not_checked_on_a_few():
    found = search(le(c, 0), for_all(k, le(c, 1 / k), span(1, INFINITY)))
    assert found.counterexample is None
    assert "all numbers" in found.obstacle


def test_a_formula_over_an_unstated_range_is_left_alone():
    assert search(eq(over_all(k, exp(-a) * a**k / factorial(k)), 1)).counterexample is None


def test_a_fact_about_unused_cells_still_binds():
    between = (for_all(i, lt(a, x_i)), for_all(i, lt(x_i, b)))
    assert_tells_apart(lt(a, b), lt(a + 1, b), between)


def test_a_fact_over_an_unstated_range_covers_a_free_argument():
    f, g = function("f", x), function("g", x)
    facts = (for_all(x, eq(f + g, 1), whole(x)), gt(x, 5))
    assert_equals(2 * f, 2 - 2 * g, 2 - g, facts)


def test_a_formula_is_not_assumed_to_obey_other_facts():
    f = function("f", x)
    found = search(eq(a, 0), for_all(x, eq(f, a * x + 1), REALS), for_all(x, gt(f, 0), REALS))
    assert found.counterexample is None
