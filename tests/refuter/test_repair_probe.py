"""The filter that the repair search puts its candidates through."""

import pytest
from refuter_terms import (
    COLUMN,
    RANDOM,
    H,
    T,
    X,
    Y,
    a,
    b,
    c,
    cov,
    density,
    eq,
    ge,
    gt,
    i,
    implies,
    lt,
    m,
    n,
    offset,
    product,
    sqrt,
    u,
    var,
    x,
    y,
)

from derivlint.symbolic.checker.engines import Probe
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import INFINITY, Op, node


def probe(claim, *facts, symbols=None):
    return Probe(claim, Context(symbols or {}, facts))


@pytest.mark.parametrize(
    ("middle", "admitted"),
    [(2 * a * b, True), (a * b + b * a, True), (2 * a, False), (a * a, False), (c * a * b, False), (a / 0, False)],
)
def test_only_true_edits_are_admitted(middle, admitted):
    left = (a + b) ** 2
    assert probe(eq(left, a**2 + a * b + b**2)).admits(eq(left, a**2 + middle + b**2)) is admitted


def test_candidates_are_judged_under_the_facts():
    filtering = probe(eq(y, x), eq(y, c * x))
    assert filtering.admits(eq(y, x * c)) is True
    assert filtering.admits(eq(y, x / c)) is False


def test_the_original_counterexample_is_among_the_worlds():
    claim = gt((a + b) / 2, sqrt(a * b))
    filtering = probe(claim, gt(a, 0), gt(b, 0))
    assert filtering.admits(claim) is False
    assert filtering.admits(ge(*claim.args)) is True


def test_either_side_of_an_implication_may_change():
    filtering = probe(implies(eq(a * x, b), eq(x, a / b)))
    assert filtering.admits(implies(eq(a * x, b), eq(x, b / a))) is True
    assert filtering.admits(implies(eq(b * x, a), eq(x, a / b))) is True
    assert filtering.admits(implies(eq(a + x, b), eq(x, a / b))) is False


def test_an_ill_shaped_candidate_is_refused():
    filtering = probe(eq(T(H * u), T(H) * T(u)), symbols={"H": Sort((m, n)), "u": COLUMN})
    assert filtering.admits(eq(T(H * u), T(u) * T(H))) is True
    assert filtering.admits(eq(T(H * u), u * H)) is False


def test_claims_up_to_a_constant():
    filtering = probe(offset((x - a) ** 2, x**2 - a * x, x))
    assert filtering.admits(offset((x - a) ** 2, x**2 - 2 * a * x, x)) is True
    assert filtering.admits(offset((x - a) ** 2, x**2 + 2 * a * x, x)) is False


def test_random_variables():
    filtering = probe(eq(var(X + Y), var(X) + var(Y) + cov(X, Y)), symbols={"X": RANDOM, "Y": RANDOM})
    assert filtering.admits(eq(var(X + Y), var(X) + var(Y) + 2 * cov(X, Y))) is True
    assert filtering.admits(eq(var(X + Y), var(X) + var(Y))) is False


def test_what_cannot_be_evaluated_is_neither():
    assert probe(eq(a, b)).admits(eq(product(i, a, 1, INFINITY), b)) is None
    assert probe(eq(a, b), lt(a**2, 0)).admits(eq(a, a)) is None


def test_a_malformed_density_is_refused():
    p_x = density("p", (x,))
    emptied = p_x.replaced((0, 0), node(Op.SLOT, data="x"))
    assert probe(eq(p_x, 1)).admits(eq(emptied, 1)) is False
