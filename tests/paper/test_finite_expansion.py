"""Each rule for finite random variables: something that it proves, and a near miss that it must not."""

import random
from collections import Counter

import pytest
from brute_force import Evaluator, any_law
from sympy import Derivative, Eq, Function, Integral, MatrixSymbol, Piecewise, Rational, Sum, Trace, log, symbols

from derivlint import (
    Cov,
    Density,
    Distributed,
    E,
    Event,
    ForAll,
    Independent,
    Indicator,
    IntegralOver,
    P,
    RandomVariable,
    SumOver,
    Var,
    Worksheet,
)
from derivlint.symbolic.checker.engines import contradiction, prove
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.theories.probability.prove.finite.translation import expand_finite, loses_nothing

F, G, H = map(Event, "FGH")
X, W = RandomVariable("X"), RandomVariable("W")
Y, Z, K = RandomVariable("Y", (-1, 1)), RandomVariable("Z", (0, 1)), RandomVariable("K", (1, 2, 3))
g, h = Function("g"), Function("h")
c, k, p, x, y = symbols("c k p x y")
i, n = symbols("i n", integer=True, positive=True)
A, B = MatrixSymbol("A", 2, 2), MatrixSymbol("B", 2, 2)


def lowered(claim, *premises):
    sheet = Worksheet()
    sheet.premise(*premises)
    sheet.result(claim)
    return Question.of(sheet.derivation().steps[0]).lowered()


def is_proved(claim, *premises):
    """By this expansion and plain algebra alone, so that no other rule can stand in for it."""
    expanded = expand_finite(*lowered(claim, *premises))
    if expanded is None:
        return False
    term, context, *_ = expanded
    facts = tuple(fact for fact in context.facts if not any(context.symbol(name).random for name in fact.names))
    return prove(term, Context({}, facts)) is not None


def eq(left, right):
    return Eq(left, right, evaluate=False)


SCREENING = [eq(P(F), 0.01), eq(P(G, given=F), 0.9), eq(P(G, given=~F), 0.05)]
RULES = {
    "complement": (P(~F), 1 - P(F), P(F), []),
    "product rule": (P(F & G), P(F, given=G) * P(G), P(F) * P(G), []),
    "inclusion-exclusion": (P(F | G), P(F) + P(G) - P(F & G), P(F) + P(G), []),
    "three events": (
        P(F | G | H),
        P(F) + P(G) + P(H) - P(F & G) - P(F & H) - P(G & H) + P(F & G & H),
        P(F) + P(G) + P(H) - P(F & G) - P(F & H) - P(G & H) - P(F & G & H),
        [],
    ),
    "Bayes": (P(F, given=G), P(G, given=F) * P(F) / P(G), P(G, given=F) * P(G) / P(F), []),
    "total probability": (
        P(G),
        SumOver(k, K, P(G, given=Eq(K, k)) * P(Eq(K, k))),
        SumOver(k, K, P(G, given=Eq(K, k)) * P(Eq(K, k)), excluding=3),
        [],
    ),
    "numbers in facts": (P(F, given=G), Rational(2, 13), Rational(9, 10), SCREENING),
    "values sum to one": (SumOver(k, K, P(Eq(K, k))), 1, 3, []),
    "inequality as an event": (P(K > 1), P(Eq(K, 2)) + P(Eq(K, 3)), P(K >= 1), []),
    "mean of a finite variable": (E(Y), 2 * P(Eq(Y, 1)) - 1, P(Eq(Y, 1)), []),
    "variance of an indicator": (Var(Indicator(F)), P(F) * P(~F), P(F) ** 2, []),
    "Bernoulli": (Var(Z), p * (1 - p), p, [Distributed(Z, "bernoulli", p)]),
    "cases": (E(Piecewise((c, Eq(Z, 1)), (0, True))), c * E(Z), c, []),
    "a symbolic value": (P(Eq(Y, y), F), P(Eq(Y, y), given=F) * P(F), P(Eq(Y, y)) * P(F), []),
    "linearity": (E(c * g(X) + Y), c * E(g(X)) + E(Y), c * g(E(X)) + E(Y), []),
    "a random factor stays inside": (E(Z * X), P(Eq(Z, 1)) * E(X, given=Eq(Z, 1)), E(Z) * E(X), []),
    "covariance": (Cov(X, Y), E(X * Y) - E(X) * E(Y), E(X * Y), []),
    "tower, finite": (E(E(g(X), given=K)), E(g(X)), E(g(X), given=Eq(K, 1)), []),
    "tower, arbitrary": (E(g(X) * E(Y, given=X)), E(g(X) * Y), E(g(X)) * E(Y), []),
    "tower, both": (E(E(Y, given=[X, Z]), given=Eq(Z, 1)), E(Y, given=Eq(Z, 1)), E(Y), []),
    "a function of the condition": (E(E(Y, given=Y + Z)), E(Y), E(Y + Z), []),
    "total variance": (Var(X), E(Var(X, given=Z)) + Var(E(X, given=Z)), E(Var(X, given=Z)), []),
    "a random claim": (E(Z * X, given=Z), Z * E(X, given=Z), Z * E(X), []),
    "an event in an arbitrary variable": (P(F & (X > 0)) + P(F & (X <= 0)), P(F), P(F) * P(X > 0), []),
    "density": (IntegralOver(x, X, Density(X, x, given=F) * g(x)), E(g(X), given=F), E(g(X)), []),
    "joint density": (IntegralOver(x, X, Density(X, x, F)), P(F), 1, []),
    "conditioning on the point": (
        IntegralOver(x, X, P(F, given=Eq(X, x)) * Density(X, x)),
        P(F),
        IntegralOver(x, X, P(F) * Density(X, x, F)),
        [],
    ),
    "independence": (P(F & G), P(F) * P(G), P(F) * P(H), [Independent(F, G)]),
    "independence of an arbitrary variable": (E(Y * g(X)), E(Y) * E(g(X)), E(Y) * g(E(X)), [Independent(X, Y)]),
    "conditional independence": (P(F, given=[G, H]), P(F, given=H), P(F), [Independent(F, G, given=H.lhs)]),
    "independence given one event": (
        P(F & G, given=H),
        P(F, given=H) * P(G, given=H),
        P(F) * P(G),
        [Independent(F, G, given=H)],
    ),
    "mutual independence": (P(F & G & H), P(F) * P(G) * P(H), P(F) * P(G), [Independent(F, G, H)]),
    "almost sure facts": (P(F | G), P(F) + P(G), P(F), [~(F & G)]),
    "facts for every value": (E(K), 2, 1, [ForAll(k, K, eq(P(Eq(K, k)), Rational(1, 3)))]),
}  # fmt: skip


@pytest.mark.parametrize("left, right, wrong, premises", RULES.values(), ids=RULES)
def test_rule(left, right, wrong, premises):
    assert is_proved(eq(left, right), *premises)
    assert not is_proved(eq(left, wrong), *premises)


FALLACIES = {
    "pairwise is not mutual": (
        eq(P(F & G & H), P(F) * P(G) * P(H)),
        [Independent(F, G), Independent(F, H), Independent(G, H)],
    ),
    "conditioning can create dependence": (eq(P(F, given=[G, H]), P(F, given=H)), [Independent(F, G)]),
    "given H is not given not-H": (eq(P(F, given=[G, ~H]), P(F, given=~H)), [Independent(F, G, given=H)]),
    "conditional is not marginal": (eq(P(F & G), P(F) * P(G)), [Independent(F, G, given=H.lhs)]),
    "one event of three": (eq(P(F, Eq(K, 2)), P(F) * P(Eq(K, 2))), [Independent(F, Eq(K, 1))]),
    "one arbitrary variable of two": (eq(E(Y * X * W), E(Y) * E(X * W)), [Independent(Y, X), Independent(Y, W)]),
    "given one arbitrary variable of two": (eq(E(E(Y, given=X) * W), E(Y * W)), []),
    "given a variable outside the claim": (eq(E(Y * X), E(Y) * E(X)), [Independent(Y, X, given=W)]),
    "a function of a variable": (eq(E(Y * X), E(Y) * E(X)), [Independent(Y, X**2)]),
    "two copies of X": (eq(IntegralOver(x, X, Density(X, x) * E(Z * x * X)), E(Z * X**2)), []),
    "X beside its integral": (eq(E(Z * IntegralOver(x, X, Density(X, x) * x * X)), E(Z) * E(X**2)), []),
    "an integral without a density": (eq(IntegralOver(x, X, P(F)), P(F)), []),
    "a moment depends on the index": (eq(Sum(E(Z * g(X, i)), (i, 1, n)), n * E(Z * g(X, i))), []),
    "a moment depends on the variable": (eq(Integral(E(Z * g(X, c)), (c, 0, 1)), E(Z * g(X, c))), []),
    "a moment has a derivative": (eq(Derivative(E(Z * g(X, c)), c), 0), []),
    "a value of probability zero": (eq(c, 0), [eq(c * Z, 0)]),
    "a probability may be zero": (P(F) > 0, []),
    "a mean is not a probability": (E(Z * X) <= 1, []),
    "matrices do not commute": (eq(E(Z * Trace(A * B * A * B)), E(Z * Trace(A * A * B * B))), []),
    "undefined in a cell": (eq(E(log(Z)), 7), []),
}  # fmt: skip


@pytest.mark.parametrize("claim, premises", FALLACIES.values(), ids=FALLACIES)
def test_fallacy_is_not_proved(claim, premises):
    assert not is_proved(claim, *premises)


@pytest.mark.parametrize("claim", [P(F) <= 1, P(F & G) <= P(F), P(F | G) <= P(F) + P(G), P(Eq(K, 1)) >= 0])
def test_probabilities_lie_between_zero_and_one(claim):
    assert is_proved(claim)


def test_facts_keep_their_positions_and_used_independence_is_reported():
    claim, context = lowered(eq(P(F & G), c * P(G)), c > 0, Independent(H, K), Independent(F, G), eq(P(F), c))
    _, expanded, used, *_ = expand_finite(claim, context)
    assert used == (2,)
    assert expanded.facts[0] == context.facts[0]
    assert expanded.facts[3].names == {"P(F = 1)", "c"}
    assert {2, 3} <= set(prove(claim, context).used) <= {0, 2, 3}


def test_a_claim_without_finite_variables_is_left_alone():
    assert expand_finite(*lowered(eq(E(X + c), E(X) + c), eq(P(F), 0.5))) is None


def test_other_rules_are_tried_where_atoms_forget_something():
    assert loses_nothing(*lowered(eq(E(Y * g(X)), 1), Independent(X, Z)))
    assert not loses_nothing(*lowered(Var(Y * X) >= 0))
    assert not loses_nothing(*lowered(eq(E(Y * log(X)), 1)))
    assert not loses_nothing(*lowered(eq(E(Y * X), 1), Distributed(X, "normal", 0, 1)))


def test_impossible_probabilities_are_a_contradiction():
    assert contradiction(lowered(eq(c, 1), eq(P(F), 0.2), eq(P(F & G), 0.3))[1]) is not None
    assert contradiction(lowered(eq(c, 1), eq(P(F), 0.3), eq(P(F & G), 0.2))[1]) is None


def test_too_many_variables_are_declined():
    events = [Event(f"F_{number}") for number in range(30)]
    assert expand_finite(*lowered(eq(P(*events), 0))) is None


def random_term(rng, depth):
    if depth == 0:
        return rng.choice([Y, Z, K, X, g(X, Y), h(X), c, Indicator(X > 0), Indicator(K > 1)])
    first, second = random_term(rng, depth - 1), random_term(rng, rng.randrange(depth))
    given = rng.sample([Eq(Y, 1), rng.choice([K < 3, K]), Z, X], rng.randrange(3))
    return rng.choice([first + second, first * second, E(first, given=given), Cov(first, second, given=given)])


def test_the_tower_rule_is_proved_only_where_enumeration_agrees():
    tally = Counter()
    for seed in range(80):
        rng = random.Random(seed)
        body, weight = random_term(rng, 2), rng.choice([Y, Z, h(X), Z * X])
        claim = eq(E(weight * body), E(weight * E(body, given=rng.sample([Y, Z, X], rng.randrange(1, 4)))))
        world = any_law(seed, X=(-1, 1, 2), Y=(-1, 1), Z=(0, 1), K=(1, 2, 3))
        tally[Evaluator(world)(lowered(claim)[0]), is_proved(claim)] += 1
    assert tally[False, True] == 0
    assert tally[False, False] >= 10
    assert tally[True, True] >= 25
