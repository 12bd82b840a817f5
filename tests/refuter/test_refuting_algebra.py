"""Scalar algebra, functions, inequalities and rearranged relations."""

import pytest
from refuter_terms import (
    a,
    assert_equals,
    assert_tells_apart,
    b,
    both,
    c,
    cases,
    cos,
    eq,
    exp,
    finite,
    function,
    gamma,
    ge,
    gt,
    half,
    iff,
    implies,
    interval,
    k,
    le,
    log,
    lt,
    member,
    modulus,
    n,
    offset,
    p,
    proportional,
    search,
    sin,
    sqrt,
    t,
    x,
    y,
    z,
)

from derivlint.symbolic.terms.term import INTEGERS, PI, TRUE, E, Op, call, node, number

POSITIVE = (gt(a, 0), gt(b, 0))
UNIT = (gt(p, 0), lt(p, 1))

EQUALITIES = {
    "square": ((a + b) ** 2, a**2 + 2 * a * b + b**2, a**2 + b**2, ()),
    "fraction": (1 / a - 1 / b, (b - a) / (a * b), (a - b) / (a * b), ()),
    "modulus": (sqrt((a - b) ** 2), modulus(a - b), a - b, ()),
    "logarithm": (log(a**2), 2 * log(a), log(a) ** 2, POSITIVE),
    "exponential": (E ** (a + b), exp(a) * exp(b), exp(a) + exp(b), ()),
    "trigonometry": (sin(2 * x), 2 * sin(x) * cos(x), sin(x) * cos(x), ()),
    "branch": (call("arcsin", sin(x)), PI - x, x, (gt(x, PI / 2), lt(x, PI))),
    "odd root": (call("root", x**3, 3), x, modulus(x), ()),
    "gamma": (gamma(a + 1), a * gamma(a), (a + 1) * gamma(a), POSITIVE),
    "beta": (call("beta", a, 1), 1 / a, 1 / (a + 1), POSITIVE),
    "binomial": (call("binomial", n + 1, 2), n * (n + 1) / 2, n * (n - 1) / 2, ()),
    "digamma": (call("digamma", a + 1), call("digamma", a) + 1 / a, call("digamma", a) + 1, POSITIVE),
    "maximum": (call("max", a, b), (a + b + modulus(a - b)) / 2, (a + b) / 2, ()),
    "floor": (call("floor", x) + call("ceil", -x), 0, 1, ()),
    "cases": (cases(x, gt(x, 0), 0, TRUE), x * call("indicator", gt(x, 0)), x, ()),
    "imaginary unit": (exp(node(Op.CONSTANT, data="i") * x), cos(x) + node(Op.CONSTANT, data="i") * sin(x), cos(x), ()),
    "unknown function": (function("f", a + b), function("f", b + a), function("f", a) + function("f", b), ()),
    "function of a ball": (function("f", log(a * b)), function("f", log(a) + log(b)), function("f", a), POSITIVE),
    "linear facts": (x, (a + b) / 2, (a - b) / 2, (eq(x + y, a), eq(x - y, b))),
    "quadratic fact": (x**4, 4, 2, (eq(x**2, 2),)),
    "circle": (x**2 - y**2, 1 - 2 * y**2, 1 - y**2, (eq(x**2 + y**2, 1),)),
    "transcendental fact": (x, -log(x), log(x), (eq(x * exp(x), 1),)),
    "chained facts": (z, exp(2 * x), exp(x), (eq(z, y**2), eq(y, exp(x)))),
    "finite set": (y**2, y, 1, (member(y, finite(0, 1)),)),
    "integer": ((-1) ** (2 * k), 1, -1, (member(k, INTEGERS),)),
}


@pytest.mark.parametrize("name", EQUALITIES)
def test_equalities(name):
    assert_equals(*EQUALITIES[name])


RELATIONS = {
    "tie in AM-GM": (ge((a + b) / 2, sqrt(a * b)), gt((a + b) / 2, sqrt(a * b)), POSITIVE),
    "tie at exp 0": (ge(exp(x), 1 + x), gt(exp(x), 1 + x), ()),
    "tie at log 1": (le(log(a), a - 1), lt(log(a), a - 1), POSITIVE),
    "tie away from the usual values": (ge((x - 7 * y - 13) ** 2, 0), gt((x - 7 * y - 13) ** 2, 0), ()),
    "Young": (le(x * y, a * x**2 / 2 + y**2 / (2 * a)), le(x * y, a * x**2 / 2 + y**2 / (4 * a)), POSITIVE),
    "only for small values": (ge(a + 1, sqrt(a)), ge(10 * a, sqrt(a)), POSITIVE),
    "only for large values": (le(log(a), a), le(a**2, 20 * a + 20), POSITIVE),
    "only in a narrow window": (
        ge((x - 17) ** 2 * (y + 41) ** 2, 0),
        ge(((x - 17) ** 2 + (y + 41) ** 2) * 10**6, 1),
        (),
    ),
    "solved equation": (implies(eq(a * x, b - x), eq(x, b / (a + 1))), implies(eq(a * x, b - x), eq(x, b / a)), ()),
    "lost root": (implies(eq(x**2, 4), eq(modulus(x), 2)), implies(eq(x**2, 4), eq(x, 2)), ()),
    "cancelled zero": (implies(eq(x**2, x), eq(x**3, x)), implies(eq(x**2, x), eq(x, 1)), ()),
    "cancelled factor": (implies(eq(x, y), eq(c * x, c * y)), implies(eq(c * x, c * y), eq(x, y)), ()),
    "gained root": (iff(eq(x, y), eq(x**3, y**3)), iff(eq(x, y), eq(x**2, y**2)), ()),
    "logit": (
        implies(eq(p, 1 / (1 + exp(-z))), eq(z, log(p) - log(1 - p))),
        implies(eq(p, 1 / (1 + exp(-z))), eq(z, log(p) + log(1 - p))),
        UNIT,
    ),
    "dividing by a negative": (
        iff(le(t * log(p), log(a)), ge(t, log(a) / log(p))),
        iff(le(t * log(p), log(a)), le(t, log(a) / log(p))),
        (*UNIT, gt(a, 0)),
    ),
    "strictness": (implies(le(3 * x, y), le(x, y / 3)), implies(le(3 * x, y), lt(x, y / 3)), ()),
    "threshold": (implies(ge(x, 70 * a), ge(x, 69 * a)), implies(ge(x, 70 * a), ge(x, 71 * a)), POSITIVE),
    "chain": (both(lt(0, p**2), lt(p**2, p)), both(lt(0, p**2), lt(p, p**2)), UNIT),
    "membership": (member(p / (1 + p), interval(0, half)), member(1 / (1 + p), interval(0, half)), UNIT),
    "offset": (offset((x - a) ** 2, x**2 - 2 * a * x, x), offset((x - a) ** 2, x**2 - a * x, x), ()),
    "proportion": (proportional(exp(a + x), exp(x), x), proportional(exp(a * x), exp(x), x), ()),
    "offset through a fact": (offset(y, 2 * x, x), offset(y, x, x), (eq(y, 2 * x + a),)),
}


@pytest.mark.parametrize("name", RELATIONS)
def test_relations(name):
    assert_tells_apart(*RELATIONS[name])


def test_an_undefined_right_side_is_reported_only_when_nothing_else_fails():
    assert search(eq(log(x**2), 2 * log(x))).counterexample.right == "undefined"
    assert search(eq(log(x**2), 3 * log(x))).counterexample.right != "undefined"


def test_worlds_outside_the_left_domain_are_skipped():
    assert search(eq(log(a) + log(b), log(a * b))).counterexample is None
    assert search(eq(x / x, 1)).counterexample is None
    assert search(iff(eq(exp(x), a), eq(x, log(a)))).counterexample is None


def test_close_enclosures_never_refute_a_strict_inequality():
    assert search(lt(sin(x) ** 2 + cos(x) ** 2, 1 + number(10) ** -60), gt(x, 0)).counterexample is None
