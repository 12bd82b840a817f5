"""Random variables, stated laws and arbitrary densities."""

from fractions import Fraction

import pytest
from refuter_terms import (
    COLUMN,
    EVENT,
    RANDOM,
    SQUARE,
    A,
    B,
    C,
    T,
    X,
    Y,
    Z,
    a,
    assert_equals,
    assert_tells_apart,
    b,
    both,
    cell,
    chance,
    cos,
    cov,
    density,
    derivative,
    eq,
    exp,
    follows,
    for_all,
    ge,
    gt,
    half,
    i,
    independent,
    independent_family,
    j,
    le,
    log,
    m,
    mean,
    n,
    over_all,
    p,
    pdf,
    proportional,
    q,
    s,
    search,
    span,
    sqrt,
    t,
    total,
    trace,
    u,
    v,
    var,
    whole,
    x,
    y,
    z,
)

from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import ONE, REALS, TRUE, Op, call, node

SYMBOLS = {
    **dict.fromkeys(("X", "Y", "Z", "X_{#}"), RANDOM),
    **dict.fromkeys("AB", EVENT),
    "u": Sort((n, ONE), random=True),
    "v": COLUMN,
    "C": SQUARE,
}
X_i = cell("X", i)
AVERAGE = total(i, X_i) / n
APART, NORMAL = (independent(X, Y),), (follows(X, "normal", m, s**2), gt(s, 0))
MOMENTS = (for_all(i, eq(mean(X_i), m)), for_all(i, eq(var(X_i), s**2)), independent_family("X"))
SAMPLE = (for_all(i, follows(X_i, "normal", m, s), span(1, n)), independent_family("X"))
a1, b1 = eq(A, 1), eq(B, 1)
ALARM = (
    eq(chance(b1), Fraction(1, 50)),
    eq(chance(a1, b1), Fraction(9, 10)),
    eq(chance(a1, eq(B, 0)), Fraction(1, 20)),
)
VECTOR = (follows(u, "normal", v, C),)

EQUALITIES = {
    "dependent by default": (mean(X * Y), mean(X) * mean(Y) + cov(X, Y), mean(X) * mean(Y), ()),
    "independent": (var(X - Y), var(X) + var(Y), var(X) - var(Y), APART),
    "tower rule": (mean(mean(X, Y)), mean(X), mean(Y), ()),
    "total variance": (var(X), mean(var(X, Y)) + var(mean(X, Y)), mean(var(X, Y)), ()),
    "conditionally independent": (cov(X, Y, Z), 0, cov(X, Y), (independent(X, Y, given=(Z,)),)),
    "independent but not conditionally": (cov(X, Y), 0, cov(X, Y, Z), APART),
    "Bayes": (chance(a1, b1), chance(b1, a1) * chance(a1) / chance(b1), chance(b1, a1), ()),
    "stated probabilities": (chance(b1, a1), Fraction(18, 67), Fraction(9, 10), ALARM),
    "union": (chance(node(Op.OR, a1, b1)), chance(a1) + chance(b1) - chance(both(a1, b1)), chance(a1) + chance(b1), ()),
    "model": (cov(X, Y), b * var(X), var(X), (eq(Y, a + b * X + Z), independent(X, Z))),
    "stated moments": (mean(X**2), 1, 0, (eq(mean(X), 0), eq(var(X), 1))),
    "sample mean": (var(AVERAGE), s**2 / n, s**2, MOMENTS),
    "dependent sample": (var(total(i, X_i)), total(i, total(j, cov(X_i, cell("X", j)))), total(i, var(X_i)), ()),
    "normal sample": (mean(total(i, (X_i - AVERAGE) ** 2)), (n - 1) * s, n * s, SAMPLE),
    "fourth moment": (mean((X - m) ** 4), 3 * s**4, s**4, NORMAL),
    "generating function": (mean(exp(t * X)), exp(t * m + t**2 * s**2 / 2), exp(t * m + t**2 * s**2), NORMAL),
    "normal tail": (chance(le(X, m + s)), (1 + call("erf", 1 / sqrt(2))) / 2, half, NORMAL),
    "normals may be correlated": (
        var(X + Y),
        s**2 + 1 + 2 * cov(X, Y),
        s**2 + 1,
        (*NORMAL, follows(Y, "normal", 0, 1)),
    ),
    "coins may be correlated": (
        mean(Y + X * Y),
        q + p * q + cov(X, Y),
        q + p * q,
        (follows(X, "bernoulli", p), follows(Y, "bernoulli", q)),
    ),
    "characteristic function": (mean(cos(X - m)), exp(-(s**2) / 2), exp(-(s**2)), NORMAL),
    "hierarchy": (var(Y), s**2 + 1, 1, (*NORMAL, follows(Y, "normal", X, 1))),
    "memoryless": (chance(gt(X, 3), gt(X, 1)), exp(-2 * a), exp(-3 * a), (follows(X, "exponential", a),)),
    "x log x": (
        mean(X * log(X)),
        a / b * (call("digamma", a + 1) - log(b)),
        a / b * (call("digamma", a) - log(b)),
        (follows(X, "gamma", a, b),),
    ),
    "beta": (mean(X), a / (a + b), b / (a + b), (follows(X, "beta", a, b),)),
    "uniform": (var(X), (b - a) ** 2 / 12, (b - a) ** 2 / 6, (follows(X, "uniform", a, b),)),
    "chi-squared": (var(X), 2 * a, a, (follows(X, "chi-squared", a),)),
    "binomial": (var(X), n * p * (1 - p), n * p, (follows(X, "binomial", n, p),)),
    "Poisson": (mean(X * (X - 1)), a**2, a, (follows(X, "poisson", a),)),
    "Poisson mass": (chance(eq(X, 0)), exp(-a), a * exp(-a), (follows(X, "poisson", a),)),
    "random vector": (var(C * u), C * var(u) * T(C), T(C) * var(u) * C, ()),
    "normal vector": (mean(T(u) * u), trace(C) + T(v) * v, trace(C), VECTOR),
    "law": (node(Op.INTEGRAL, x, x * node(Op.LAW, X, x, TRUE), whole(X)), mean(X), 1, ()),
    "observed data": (X**2, X, 1, (follows(X, "bernoulli", p),)),
}


@pytest.mark.parametrize("name", EQUALITIES)
def test_equalities(name):
    assert_equals(*EQUALITIES[name], SYMBOLS)


def test_jensen_and_markov():
    assert_tells_apart(ge(log(mean(X)), mean(log(X))), le(log(mean(X)), mean(log(X))), (gt(X, 0),), SYMBOLS)
    markov = le(chance(ge(X, a)), mean(X) / a)
    assert search(markov, ge(X, 0), gt(a, 0), symbols=SYMBOLS).counterexample is None
    assert search(markov, gt(a, 0), symbols=SYMBOLS).counterexample is not None


def test_a_law_that_cannot_be_built_is_an_obstacle():
    found = search(eq(mean(X), 7), follows(X * Y, "gamma", a, b), symbols=SYMBOLS)
    assert (found.counterexample, found.points) == (None, 0)
    assert "distribution" in found.obstacle


joint, p_x, p_y, q_x = density("p", (x, y)), density("p", (x,)), density("p", (y,)), density("q", (x,))
DENSITIES = {
    "product rule": (joint, density("p", (x,), (y,)) * p_y, p_x * p_y, ()),
    "marginal": (over_all(x, joint, Op.INTEGRAL), p_y, 1, ()),
    "three variables": (density("p", (x, y), (z,)), density("p", (x,), (y, z)) * density("p", (y,), (z,)), joint, ()),
    "escaped variable": (over_all(x, over_all(y, joint * log(p_y))), over_all(y, p_y * log(p_y)), over_all(x, p_y), ()),
    "stated independence": (
        density("p", (x,), (y,)),
        p_x,
        p_y,
        (for_all(x, for_all(y, eq(joint, p_x * p_y), REALS), REALS),),
    ),
    "score": (over_all(x, derivative(y, density("p", (x,), (y,)))), 0, derivative(y, density("p", (x,), (y,))), ()),
}


@pytest.mark.parametrize("name", DENSITIES)
def test_densities(name):
    assert_equals(*DENSITIES[name])


def test_divergence_is_not_negative():
    assert_tells_apart(ge(over_all(x, p_x * log(p_x / q_x)), 0), ge(over_all(x, p_x * log(q_x / p_x)), 0))


def test_a_posterior_is_proportional_to_the_joint():
    posterior = density("p", (x,), (y,))
    assert_tells_apart(proportional(posterior, joint, x), proportional(posterior, density("p", (y,), (x,)), x))


def test_independent_cells_are_different_cells():
    X_j = cell("X", j)
    assert_tells_apart(eq(cov(X_i, X_j), 0), eq(var(X_i), 0), (independent(X_i, X_j),), SYMBOLS)


def test_a_stated_density_may_exceed_one():
    assert_equals(2 * p_x, 14, 7, (eq(p_x, 7),))


def test_a_density_with_a_formula():
    stated = for_all(x, eq(p_x, pdf(x, "exponential", a)), whole(x))
    assert_equals(log(p_x), log(a) - a * x, log(a) + a * x, (stated, gt(x, 0)))
    assert search(eq(joint, p_x), stated).counterexample is None


def test_a_condition_that_is_stated_to_be_idle():
    with_model = density("p", (x,), (m,))
    assert_equals(density("p", (x, y), (m,)) / with_model, joint / p_x, p_y, (eq(with_model, p_x),))
    assert search(eq(with_model, p_x)).counterexample is not None


def test_a_fact_about_every_value_of_a_density_binds_its_derivative():
    stated = for_all(x, for_all(y, eq(joint, p_x * p_y), REALS), REALS)
    assert search(eq(derivative(y, density("p", (x,), (y,))), 0), stated).counterexample is None


def test_the_density_of_a_compound_expression_is_declined():
    first_moment = node(Op.INTEGRAL, x, x * node(Op.LAW, -X, x, TRUE), whole(X))
    found = search(eq(first_moment, mean(X)), symbols={"X": RANDOM})
    assert found.counterexample is None
    assert "compound expression" in found.obstacle
