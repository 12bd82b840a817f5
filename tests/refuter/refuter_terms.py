"""Short ways to write the terms that the refuter's tests need."""

from fractions import Fraction
from functools import partial

from derivlint.symbolic.checker.engines import refute
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import INTEGERS, ONE, Op, Term, call, node, number, symbol

a, b, c, h, i, j, k, m, n, p, q, r, s, t, x, y, z = map(symbol, "abchijkmnpqrstxyz")
A, B, C, H, Q, X, Y, Z, u, v, w = map(symbol, "ABCHQXYZuvw")
half = number(Fraction(1, 2))

eq, ne, lt, le, gt, ge = (partial(node, op) for op in (Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE))
implies, iff, both, member = (partial(node, op) for op in (Op.IMPLIES, Op.IFF, Op.AND, Op.MEMBER))
offset, proportional, cases = (partial(node, op) for op in (Op.OFFSET, Op.PROPORTIONAL, Op.CASES))
mean, chance, cov = (partial(node, op) for op in (Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE))
T, entry, finite, span = (partial(node, op) for op in (Op.TRANSPOSE, Op.ENTRY, Op.FINITE, Op.RANGE))
exp, log, sqrt, sin, cos, modulus = (partial(call, name) for name in ("exp", "log", "sqrt", "sin", "cos", "abs"))
gamma, factorial, trace, det, norm = (partial(call, name) for name in ("gamma", "factorial", "trace", "det", "norm"))


def cell(name, *indices):
    return node(Op.INDEXED, *indices, data=f"{name}_{{{','.join('#' * len(indices))}}}")


def function(name, *arguments):
    return node(Op.APPLY, *arguments, data=name)


def interval(lower, upper, ends="[]"):
    return node(Op.INTERVAL, lower, upper, data=ends)


def whole(variable):
    return node(Op.WHOLE, data=variable.data)


def total(index, body, first=1, last=n):
    return node(Op.SUM, index, body, span(first, last))


def product(index, body, first=1, last=n):
    return node(Op.PRODUCT, index, body, span(first, last))


def over_all(variable, body, op=Op.SUM):
    return node(op, variable, body, whole(variable))


def integral(variable, body, lower, upper):
    return node(Op.INTEGRAL, variable, body, interval(lower, upper))


def antiderivative(variable, body):
    return node(Op.ANTIDERIVATIVE, variable, body, variable)


def derivative(variable, body):
    return node(Op.DERIVATIVE, variable, body, variable)


def limit(variable, body, point, side=""):
    return node(Op.LIMIT, variable, body, point, data=side)


def for_all(variable, statement, within=INTEGERS):
    return node(Op.FORALL, variable, statement, within)


def has(matrix, name):
    return node(Op.HAS, matrix, data=name)


def identity(size=n):
    return node(Op.IDENTITY, size)


def law(family, *parameters):
    return node(Op.DISTRIBUTION, *parameters, data=family)


def follows(variable, family, *parameters):
    return node(Op.DISTRIBUTED, variable, law(family, *parameters))


def pdf(point, family, *parameters):
    return node(Op.PDF, point, law(family, *parameters))


def var(body, *conditions):
    return cov(body, body, *conditions)


def independent(*variables, given=()):
    return node(Op.INDEPENDENT, node(Op.TUPLE, *given), *(node(Op.TUPLE, each) for each in variables))


def independent_family(name):
    return Term(Op.INDEPENDENT_FAMILY, data=cell(name, i).data)


def density(name, own, given=()):
    groups = (node(Op.TUPLE, *(node(Op.SLOT, each, data=each.data) for each in group)) for group in (own, given))
    return node(Op.DENSITY, *groups, data=name)


RANDOM = Sort(random=True)
EVENT = Sort(random=True, values=(Fraction(0), Fraction(1)))
SQUARE, COLUMN = Sort((n, n)), Sort((n, ONE))


def search(claim, *facts, symbols=None, **options):
    return refute(claim, Context(symbols or {}, facts), **options)


def assert_tells_apart(true, false, facts=(), symbols=None):
    """The true claim is evaluated and survives; its near miss is refuted."""
    survivor = search(true, *facts, symbols=symbols)
    assert survivor.counterexample is None, survivor
    assert survivor.points > 0, survivor
    refuted = search(false, *facts, symbols=symbols)
    assert refuted.counterexample is not None, refuted
    assert refuted.counterexample.right != "undefined", refuted


def assert_equals(left, right, wrong, facts=(), symbols=None):
    assert_tells_apart(eq(left, right), eq(left, wrong), facts, symbols)
