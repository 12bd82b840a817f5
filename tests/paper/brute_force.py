"""Evaluates the author's own tree in a finite world, by enumeration. It shares no code with either engine."""

import operator
import random
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import prod

from derivlint.symbolic.terms.term import Op

COMPARE = {
    Op.EQ: operator.eq,
    Op.NE: operator.ne,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}
STATEMENTS = {*COMPARE, Op.AND, Op.OR, Op.NOT, Op.IMPLIES, Op.IFF}


@dataclass
class World:
    """Outcomes with their probabilities. Any constant, table or function not given is drawn from the seed."""

    outcomes: list = field(default_factory=list)
    values: dict = field(default_factory=dict)
    seed: int = 0

    def lookup(self, name, *arguments):
        key = (name, *arguments) if arguments else name
        if key not in self.values:
            self.values[key] = Fraction(random.Random(f"{self.seed} {key}").randrange(1, 400), 37)
        return self.values[key]

    def range_of(self, variable):
        return sorted({outcome[variable] for outcome, _ in self.outcomes})


class Evaluator:
    """Raises ZeroDivisionError where a term is undefined."""

    def __init__(self, world, facts=()):
        self.world = world
        statements = [fact.statement for fact in facts]
        self.definitions = {term.args[0].data: term.args for term in statements if term.op is Op.DEFINE}
        self.premises = [term for term in statements if term.op is not Op.DEFINE]
        self.averages = {}

    def allows(self):
        return all(self(premise) for premise in self.premises)

    def __call__(self, term, bound=None, outcome=None):
        bound, outcome = bound or {}, outcome or {}
        op, args = term.op, term.args
        if op in (Op.SUM, Op.INTEGRAL):
            members = self.members(args[2], bound)
            return sum(self(args[1], {**bound, args[0].data: member}, outcome) for member in members)
        if op in (Op.EXPECT, Op.PROBABILITY):
            return self.mean(args[0], args[1:], bound, outcome)
        if op in (Op.COVARIANCE, Op.VARIANCE):
            u, v, *given = args if op is Op.COVARIANCE else (args[0], *args)
            mean_uv, mean_u, mean_v = (self.mean(body, tuple(given), bound, outcome) for body in (u * v, u, v))
            return mean_uv - mean_u * mean_v
        if op is Op.LAW:
            kept = self.outcomes_given(args[3:], bound, outcome)
            point = self(args[1], bound, outcome)
            mass = sum(p for other, p in kept if other[args[0].data] == point and self(args[2], bound, other))
            return Fraction(mass) / sum(p for _, p in kept)
        if op is Op.CASES:
            cases = zip(args[::2], args[1::2], strict=True)
            return next(self(value, bound, outcome) for value, when in cases if self(when, bound, outcome))
        values = [self(arg, bound, outcome) for arg in args]
        if op in (Op.SYMBOL, Op.INDEXED, Op.APPLY):
            return self.named(term.data, values, bound, outcome)
        return term.data if op is Op.NUMBER else combine(term, values)

    def named(self, name, arguments, bound, outcome):
        if name in bound or name in outcome:
            return bound[name] if name in bound else outcome[name]
        if name in self.definitions:
            head, body = self.definitions[name]
            return self(body, dict(zip((arg.data for arg in head.args), arguments, strict=True)), outcome)
        return self.world.lookup(name, *arguments)

    def members(self, domain, bound):
        if domain.op is Op.WITHOUT:
            return [member for member in self.members(domain.args[0], bound) if member != self(domain.args[1], bound)]
        assert domain.op is Op.WHOLE
        return self.world.range_of(domain.data)

    def outcomes_given(self, conditions, bound, outcome):
        wanted = [True if c.op in STATEMENTS else self(c, bound, outcome) for c in conditions]
        return [
            (other, p)
            for other, p in self.world.outcomes
            if all(self(c, bound, other) == value for c, value in zip(conditions, wanted, strict=True))
        ]

    def mean(self, body, conditions, bound, outcome):
        seen = tuple(self(c, bound, outcome) for c in conditions if c.op not in STATEMENTS)
        mentioned = body.names.union(*(c.names for c in conditions))
        key = body, conditions, seen, frozenset(item for item in bound.items() if item[0] in mentioned)
        if key not in self.averages:
            kept = self.outcomes_given(conditions, bound, outcome)
            weighted = sum(p * self(body, bound, other) for other, p in kept)
            self.averages[key] = Fraction(weighted) / sum(p for _, p in kept)
        return self.averages[key]


def combine(term, values):
    match term.op:
        case Op.ADD:
            return sum(values)
        case Op.NEG:
            return -values[0]
        case Op.MUL:
            return prod(values)
        case Op.DIV:
            return Fraction(values[0]) / values[1]
        case Op.POW:
            return Fraction(values[0]) ** int(values[1])
        case Op.PART:
            return values[0]
        case Op.CALL if term.data == "indicator":
            return int(values[0])
        case Op.AND:
            return all(values)
        case Op.OR:
            return any(values)
        case Op.NOT:
            return not values[0]
        case Op.IMPLIES:
            return not values[0] or values[1]
        case Op.IFF:
            return values[0] == values[1]
    return COMPARE[term.op](*values)


def chances(rng, count):
    weights = [rng.randrange(1, 30) for _ in range(count)]
    return [Fraction(weight, sum(weights)) for weight in weights]


def any_law(seed, **ranges):
    """A joint law of the named variables with no structure at all."""
    cells = [dict(zip(ranges, map(Fraction, values), strict=True)) for values in product(*ranges.values())]
    return World(list(zip(cells, chances(random.Random(seed), len(cells)), strict=True)), seed=seed)


def labelled_world(seed, assumptions=(), points=2):
    """A law of (A, Z, X, Y) with flip rates below 1/2, which meets the named assumptions and no others."""
    rng = random.Random(seed)
    p_a, shared_z, shared_x = chances(rng, 2), chances(rng, 2), [chances(rng, points) for _ in range(2)]
    independent_z, independent_x = "z-independent-of-a" in assumptions, "a-independent-of-x" in assumptions
    assert independent_z or not independent_x, "not needed by any test"
    outcomes = []
    for a in (0, 1):
        p_z = shared_z if independent_z else chances(rng, 2)
        for side, z in enumerate((-1, 1)):
            p_x = shared_x[side] if independent_x else chances(rng, points)
            flips = [Fraction(rng.randrange(1, 48), 97) for _ in range(points)]
            for x in range(points):
                flip = flips[0 if "constant-flip-rates" in assumptions else x]
                for y, p_y in ((z, 1 - flip), (-z, flip)):
                    outcome = {"A": Fraction(a), "Z": Fraction(z), "X": Fraction(x), "Y": Fraction(y)}
                    outcomes.append((outcome, p_a[a] * p_z[side] * p_x[x] * p_y))
    return World(outcomes, seed=seed)


def selection_world(seed, assumptions=()):
    """Counts and rates that satisfy Eqs. 21–23 and the named assumptions."""
    rng = random.Random(seed)
    plus, minus = (Fraction(rng.randrange(40, 90)) for _ in range(2))
    sigma, r = 1 + Fraction(rng.randrange(1, 9), 31), plus / (plus + minus)
    theta_plus, theta_minus, epsilon_plus = (Fraction(rng.randrange(10, 20), 61) for _ in range(3))
    kept_minus = minus if "negatives-kept" in assumptions else minus - rng.randrange(1, 9)
    epsilon_plus = theta_plus if "equal-plus-rates" in assumptions else epsilon_plus
    kept_plus = kept_minus * r / (sigma - r)
    observed = (1 - theta_minus) * kept_plus + theta_plus * kept_minus
    values = {
        "N_{+1,1}": plus,
        "N_{-1,1}": minus,
        r"\hat{N}_{+1,1}": kept_plus,
        r"\hat{N}_{-1,1}": kept_minus,
        r"\tilde{N}_{+1,1}": observed,
        r"\theta_1^+": theta_plus,
        r"\theta_1^-": theta_minus,
        r"\varepsilon_1^+": epsilon_plus,
        r"\varepsilon_1^-": 1 - (observed - epsilon_plus * minus) / plus,
        r"\sigma": sigma,
        "r": r,
    }
    return World(values=values, seed=seed)
