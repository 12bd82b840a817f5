"""Seeded random terms: true laws about them are never refuted, and no term raises."""

from random import Random

import pytest
from refuter_terms import (
    COLUMN,
    RANDOM,
    SQUARE,
    A,
    T,
    X,
    Y,
    a,
    cases,
    cell,
    chance,
    cov,
    density,
    derivative,
    entry,
    eq,
    follows,
    function,
    h,
    half,
    i,
    integral,
    interval,
    le,
    limit,
    log,
    lt,
    mean,
    n,
    over_all,
    pdf,
    product,
    search,
    sqrt,
    t,
    total,
    u,
    x,
)

from derivlint.symbolic.terms.lowering import Lowering
from derivlint.symbolic.terms.operators import FUNCTIONS
from derivlint.symbolic.terms.term import INFINITY, ONE, PI, TRUE, ZERO, Op, call, node, number, substitute

SYMBOLS = {"A": SQUARE, "u": COLUMN, "X": RANDOM, "Y": RANDOM}
SMOOTH = ("exp", "sin", "cos", "arctan", "tanh", "erf", "sinh")
CLAIMS = 25


def smooth_term(random, depth):
    """Defined and smooth for all real x and a."""
    if depth == 0:
        return random.choice((x, x, a, number(random.randint(-2, 3))))
    first, second = smooth_term(random, depth - 1), smooth_term(random, depth - 1)
    positive = 1 + second**2
    wrapped = Lowering({}, ())(call(random.choice(SMOOTH), first / 4))
    return random.choice(
        (first + second, first * second, first / positive, wrapped, first * log(positive), first * sqrt(positive))
    )


def any_term(random, depth):
    """Anything at all, well-formed or not."""
    if depth == 0:
        leaves = (x, a, n, i, A, u, X, Y, PI, INFINITY, ZERO, ONE, half, -half, cell("x", i), density("p", (x,), (a,)))
        return random.choice(leaves)
    first, second, third = (any_term(random, random.randrange(depth)) for _ in range(3))
    name = random.choice([name for name in FUNCTIONS if name not in ("indicator", "inner", "norm2", "magnitude")])
    options = (
        *(first + second, first * second, first / second, first**second, -first, T(first), entry(first, second)),
        *(Lowering({}, ())(call(name, *(first, second, third)[: FUNCTIONS[name].arity or 2])),) * 4,
        *(function("f", first), cell("x", first), cases(first, lt(second, third), ONE, TRUE)),
        *(total(i, first), total(i, first, 0, INFINITY), product(i, first, second, third), over_all(x, first)),
        *(integral(x, first, second, third), integral(x, first, 0, 1), integral(x, first, 0, INFINITY)),
        *(derivative(x, first), derivative(u, first), limit(x, first, second), limit(x, first, INFINITY)),
        *(mean(first), mean(first, second), cov(first, second), chance(le(first, second))),
        *(pdf(first, "normal", second, third), pdf(first, "poisson", second)),
        node(Op.EXTREMUM, x, first, interval(second, third), data="max"),
    )
    return random.choice(options)


def calculus_laws(body):
    at = lambda point: substitute(body, {"x": point})  # noqa: E731
    return (
        eq(integral(x, derivative(x, body), 0, 1), at(ONE) - at(ZERO)),
        eq(derivative(t, integral(x, body, 0, t)), at(t)),
        eq(limit(h, (at(x + h) - body) / h, 0), derivative(x, body)),
        eq(integral(x, body, -1, 1), integral(x, body + at(-x), 0, 1)),
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_laws_of_calculus_hold(seed):
    searches = [search(claim, worlds=2) for claim in calculus_laws(smooth_term(Random(seed), 2))]
    assert [found.counterexample for found in searches] == [None] * len(searches)
    assert any(found.points for found in searches)


@pytest.mark.parametrize("seed", range(8))
def test_a_term_equals_itself_or_has_no_value(seed):
    random = Random(seed)
    for _ in range(CLAIMS):
        term = any_term(random, 3)
        facts = random.choice(((), (follows(X, "normal", a, 1),), (eq(any_term(random, 1), any_term(random, 1)),)))
        found = search(eq(term, 1 * term), *facts, symbols=SYMBOLS, worlds=2)
        assert found.counterexample is None, (term, facts)
        assert found.points or found.obstacle


NO_SCALARS = (A, u, node(Op.TUPLE, x, a), node(Op.RANGE, 1, n), node(Op.DISTRIBUTION, 0, 1, data="normal"))


@pytest.mark.parametrize("part", NO_SCALARS, ids=repr)
def test_what_is_no_scalar_may_stand_anywhere_without_raising(part):
    largest = node(Op.EXTREMUM, i, part, node(Op.RANGE, 1, 3), data="max")
    places = (largest, mean(part, le(X, 1)), cov(part, X), integral(x, part, 0, a), limit(x, x, part), total(i, part))
    for term in (*places, derivative(u, function("f", part, u))):
        found = search(le(term, a), symbols=SYMBOLS, worlds=2)
        assert found.counterexample is None and found.obstacle, term


def test_a_statement_as_a_number_is_not_sent_to_z3():
    found = search(le(a, 1), le(x / lt(x, a), -lt(a, x)))
    assert found.counterexample is None and found.obstacle
