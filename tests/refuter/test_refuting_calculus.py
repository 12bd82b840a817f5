"""Derivatives, limits and integrals."""

import pytest
from refuter_terms import (
    a,
    antiderivative,
    assert_equals,
    assert_tells_apart,
    b,
    c,
    cell,
    cos,
    density,
    derivative,
    eq,
    exp,
    for_all,
    function,
    gamma,
    ge,
    gt,
    h,
    half,
    i,
    integral,
    j,
    k,
    limit,
    log,
    lt,
    member,
    modulus,
    n,
    offset,
    over_all,
    pdf,
    s,
    search,
    sin,
    sqrt,
    t,
    total,
    x,
    y,
)

from derivlint.symbolic.terms.term import INFINITY, INTEGERS, PI, REALS, E, Op, call, node

POSITIVE = (gt(a, 0), gt(b, 0))
f, g = function("f", x), function("g", x)
df, dg = derivative(x, f), derivative(x, g)
x_i, x_j = cell("x", i), cell("x", j)
BELL = exp(-a * x**2)


def everywhere(body):
    return integral(x, body, -INFINITY, INFINITY)


def positive_axis(body):
    return integral(x, body, 0, INFINITY)


EQUALITIES = {
    "chain rule": (derivative(x, sin(x**2)), 2 * x * cos(x**2), cos(x**2), ()),
    "variable exponent": (derivative(a, a**a), a**a * (log(a) + 1), a**a, POSITIVE),
    "second derivative": (derivative(x, derivative(x, x**3 * y)), 6 * x * y, 3 * x * y, ()),
    "mixed derivative": (derivative(y, derivative(x, exp(x * y))), (1 + x * y) * exp(x * y), exp(x * y), ()),
    "product rule": (derivative(x, f * g), df * g + f * dg, df * dg, ()),
    "positive function": (derivative(x, log(f)), df / f, 1 / f, (for_all(x, gt(f, 0), REALS),)),
    "log gamma": (derivative(a, log(gamma(a))), call("digamma", a), 1 / a, POSITIVE),
    "modulus": (derivative(x, modulus(x)), call("sign", x), 1, ()),
    "one cell": (node(Op.PARTIAL, total(i, x_i**2), x_j), 2 * x_j, 2 * total(i, x_i), ()),
    "compound interest": (limit(t, (1 - a / t) ** t, INFINITY), exp(-a), exp(a), POSITIVE),
    "sinc": (limit(x, sin(a * x) / x, 0), a, 1, ()),
    "difference quotient": (limit(h, (exp(x + h) - exp(x)) / h, 0), exp(x), exp(x) + 1, ()),
    "one side": (limit(x, modulus(x) / x, 0, "-"), -1, 1, ()),
    "roots at infinity": (limit(x, sqrt(x + 1) / sqrt(4 * x), INFINITY), half, 1, ()),
    "decay": (limit(x, x**2 * exp(-a * x) + 1, INFINITY), 1, 0, POSITIVE),
    "infinite limit": (limit(x, 1 / x, 0, "+"), INFINITY, 0, ()),
    "x log x": (limit(x, x * log(x) + x**x, 0, "+"), 1, 0, ()),
    "slow growth": (limit(x, (a * log(x) + 1) / log(x**2), INFINITY), a / 2, a, ()),
    "fast growth": (limit(x, (exp(a * x) + x**3) / (1 + 2 * exp(a * x)), INFINITY), half, 1, POSITIVE),
    "partial sums": (limit(n, total(k, half**k), INFINITY), 1, 2, ()),
    "Riemann sum": (limit(n, total(k, (a * k / n) ** 2 / n), INFINITY), a**2 / 3, a**2 / 2, ()),
    "inverse gamma": (positive_axis(x ** (-a - 1) * exp(-b / x)), gamma(a) / b**a, gamma(a) * b**a, POSITIVE),
    "log-normal": (positive_axis(exp(-(log(x) ** 2) / 2)), sqrt(2 * PI * E), sqrt(2 * PI), ()),
    "logistic": (everywhere(exp(-a * x) / (1 + exp(-a * x)) ** 2), 1 / a, a, POSITIVE),
    "cubed denominator": (positive_axis(x / (a + x) ** 3), 1 / (2 * a), 1 / a, POSITIVE),
    "rational tail": (integral(x, 1 / (x * (x + 1)), 1, INFINITY), log(2), log(3), ()),
    "double with sines": (integral(x, integral(y, sin(x) * sin(y), 0, PI), 0, PI), 4, 2, ()),
    "density on the line": (everywhere((x + c) * density("p", (x,))), everywhere(x * density("p", (x,))) + c, c, ()),
    "polynomial": (integral(x, x**2, s, t), (t**3 - s**3) / 3, (t - s) ** 3 / 3, ()),
    "reciprocal": (integral(x, 1 / x, a, b), log(b / a), log(a / b), POSITIVE),
    "kinks": (integral(t, modulus(sin(2 * t)), 0, 2 * PI), 4, 2, ()),
    "narrow peak": (integral(x, exp(-(10**6) * (x - half) ** 2) * cos(0 * x), 0, 1), sqrt(PI) / 1000, 0, ()),
    "root at the end": (integral(x, sqrt(1 - x**2), -1, 1), PI / 2, PI, ()),
    "Gaussian": (everywhere(BELL * exp(c * x)), sqrt(PI / a) * exp(c**2 / (4 * a)), sqrt(PI / a), POSITIVE),
    "Gaussian moment": (everywhere(x**2 * BELL), sqrt(PI / a) / (2 * a), sqrt(PI / a) / a, POSITIVE),
    "absolute moment": (everywhere(modulus(x) * BELL), 1 / a, 0, POSITIVE),
    "under the sign": (derivative(a, everywhere(BELL)), -everywhere(x**2 * BELL), everywhere(x**2 * BELL), POSITIVE),
    "gamma": (positive_axis(x ** (a - 1) * exp(-b * x)), gamma(a) / b**a, gamma(a) * b**a, POSITIVE),
    "log moment": (positive_axis(log(x) * pdf(x, "gamma", a, b)), call("digamma", a) - log(b), log(a / b), POSITIVE),
    "beta": (
        integral(x, x ** (a - 1) * (1 - x) ** (b - 1), 0, 1),
        call("beta", a, b),
        call("beta", a + 1, b),
        POSITIVE,
    ),
    "Cauchy": (everywhere(1 / (a**2 + x**2)), PI / a, PI, POSITIVE),
    "Laplace transform": (positive_axis(exp(-a * x) * sin(b * x)), b / (a**2 + b**2), a / (a**2 + b**2), POSITIVE),
    "cut to the support": (everywhere(x * pdf(x, "uniform", 0, a)), a / 2, a, POSITIVE),
    "support as the range": (over_all(x, x * pdf(x, "exponential", a), Op.INTEGRAL), 1 / a, a, POSITIVE),
    "double": (integral(x, integral(y, x * y, 0, x), 0, a), a**4 / 8, a**4 / 4, POSITIVE),
    "moving bound": (derivative(t, integral(x, sin(x**2), 0, t**2)), 2 * t * sin(t**4), sin(t**4), (lt(t**2, 4),)),
    "under a numerical sign": (derivative(t, integral(x, sin(t * x), 0, 1)), integral(x, x * cos(t * x), 0, 1), 0, ()),
    "by parts": (integral(x, df * g, 0, 1), integral(x, derivative(x, f * g) - f * dg, 0, 1), 0, ()),
    "normalised function": (everywhere((f + f) * c), 2 * c, c, (eq(everywhere(f), 1),)),
    "shifted function": (everywhere(function("f", x - c)), everywhere(f), everywhere(f) - c, ()),
}


@pytest.mark.parametrize("name", EQUALITIES)
def test_equalities(name):
    assert_equals(*EQUALITIES[name])


def test_antiderivatives_are_compared_up_to_a_constant():
    left = antiderivative(x, x * cos(x))
    assert_tells_apart(offset(left, x * sin(x) + cos(x), x), offset(left, x * sin(x) - cos(x), x))
    left = antiderivative(x, 1 / x)
    assert_tells_apart(offset(left, log(modulus(x)), x), offset(left, -1 / x**2, x))


def test_an_antiderivative_whose_constant_matters_is_declined():
    found = search(offset(exp(-x) * antiderivative(x, exp(x)), 1, x))
    assert found.counterexample is None
    assert "constant" in found.obstacle


@pytest.mark.parametrize(
    "claim",
    [
        eq(integral(x, 1 / x**2, -1, 1), -2),
        eq(integral(x, 1 / x, -1, 2), 7),
        eq(positive_axis(exp(x)), -1),
        eq(limit(x, modulus(x) / x, 0), 0),
        eq(limit(x, sin(x), INFINITY), 5),
        eq(node(Op.DERIVATIVE, x, modulus(x), 0), 5),
    ],
)
def test_what_does_not_exist_gets_no_value(claim):
    found = search(claim)
    assert (found.counterexample, found.points) == (None, 0)


@pytest.mark.parametrize("fact", [member(j, INTEGERS), ge(j, 0)])
def test_a_differentiated_cell_is_one_of_those_summed_over(fact):
    assert_equals(node(Op.PARTIAL, total(i, x_i**2), x_j), 2 * x_j, x_j, (fact,))


def test_two_integrals_with_kinks_fit_in_the_budget():
    left, right = (integral(t, modulus(body), 0, 2 * PI) for body in (2 * sin(t) * cos(t), sin(2 * t)))
    assert search(eq(left, right), worlds=6).points == 1


def test_a_function_that_needs_a_formula_inside_an_integral_has_it_outside_too():
    start, change = function("f", a), integral(x, derivative(x, function("f", x)), a, b)
    assert_equals(function("f", b), start + change, start - change)
