"""Expectations and probabilities. A term is evaluated at each outcome of the variables that it turns out to need."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from ....refuter import matrices
from ....refuter.building import almost_surely
from ....refuter.comparisons import Truth, compare, every, truth_of
from ....refuter.conditions import Condition
from ....refuter.failures import InexactError, UndefinedError
from ....refuter.hooks import COSTLY, MOMENTS, RULES
from ....refuter.numbers import ONE, ZERO, Value, is_zero
from ....refuter.outcomes import Branches, Quantity, UnsampledError, Variable, at_each_outcome, branches_of
from ....refuter.scalars import reciprocal
from ....refuter.scope import Scope
from ....refuter.statements import STATEMENTS, decide, truth
from ....refuter.symbols import address
from ....terms.term import NAMED, TRUE, Op, Term, UnsupportedError
from .continuous import density_at, mean_under, sample
from .joint import Query, conditions_of, joint_of, query_of
from .laws import Infinite, law_of, stated_law
from .randomness import randomness


class InfiniteLawError(UnsupportedError):
    """The outcomes cannot be listed."""


def _next_step(variable: Variable, scope: Scope) -> tuple[Variable, Branches | Infinite]:
    """The variable, or else its first ancestor that the outcome lacks, with its law."""
    for _ in range(100):
        if (known := scope.outcome.branches.get(variable)) is not None:
            return variable, known
        try:
            law = law_of(variable, scope)
        except UnsampledError as missing:
            variable = missing.variable
        else:
            if isinstance(law, Infinite):
                return variable, law
            outcome, pairs = scope.outcome, zip(law.values, law.chances, strict=True)
            outcome.branches[variable] = [(outcome.extended(variable, x), p) for x, p in pairs if not is_zero(p)]
            return variable, outcome.branches[variable]
    raise UnsupportedError("random variables that depend on each other in a circle")


def average(quantity: Quantity, scope: Scope) -> Value:
    """The mean of the quantity, given the scope's outcome."""
    try:
        return quantity(scope)
    except UnsampledError as missing:
        wanted = missing.variable
    scope.world.budget.spend(2)
    variable, law = _next_step(wanted, scope)
    if isinstance(law, Infinite):
        outcome = scope.outcome
        return mean_under(law, lambda x: average(quantity, scope.at(outcome.extended(variable, x))), variable, scope)
    return matrices.total(matrices.scale(chance, average(quantity, scope.at(outcome))) for outcome, chance in law)


@branches_of.register
def _branches(wanted: Variable, scope: Scope, sampling: bool) -> Branches:
    variable, law = _next_step(wanted, scope)
    if not isinstance(law, Infinite):
        return law
    if not sampling:
        raise InfiniteLawError("a statement about every value of a continuous variable")
    return [(scope.outcome.extended(variable, sample(law, variable, scope)), ONE)]


@almost_surely.register
def _at_every_outcome(condition: Condition, scope: Scope) -> Truth | None:
    core = condition.core
    if not scope.world.problem.is_random(core):
        return None
    try:
        return every(result for _, _, result in at_each_outcome(lambda inner: truth(core, inner), scope))
    except InfiniteLawError:
        return truth_of(is_zero(average(lambda inner: ZERO if decide(core, inner) else ONE, scope)))


class Given:
    """The conditions of an expectation, as they stand in one scope."""

    def __init__(self, conditions: tuple[Term, ...], scope: Scope) -> None:
        self._scope = scope
        self._start = scope.world.start
        self._events: list[Term] = []
        self._equations: list[tuple[Term, Value]] = []
        for condition in conditions:
            self._add(condition)
        self._outcomes = self._listed()

    def _add(self, condition: Term) -> None:
        scope = self._scope
        if condition.op in (Op.AND, Op.TUPLE):
            for part in condition.args:
                self._add(part)
        elif condition.op is Op.EQ and not scope.world.problem.is_random(condition.args[1]):
            self._fix(condition.args[0], scope.value(condition.args[1]))
        elif condition.op in STATEMENTS:
            self._events.append(condition)
        else:
            self._fix(condition, scope.value(condition))

    def _fix(self, subject: Term, value: Value) -> None:
        scope = self._scope.at(self._start)
        if subject.op in NAMED and subject.data in scope.world.problem.laws and subject.data not in scope.bound:
            variable = variable_of(subject, scope)
            first, law = _next_step(variable, scope)
            if first == variable and isinstance(law, Infinite):
                # An event of probability zero: conditioning on it means fixing a variable without parents.
                density_at(law, value, variable, scope)
                self._start = self._start.extended(variable, value)
                return
        self._equations.append((subject, value))

    def _holds(self, scope: Scope) -> bool:
        for subject, value in self._equations:
            found = scope.value(subject)
            if found is not value and (equal := compare(Op.EQ, found, value)) is not Truth.HOLDS:
                if equal is Truth.CLOSE:
                    raise InexactError("a condition is too close to call")
                return False
        return all(decide(event, scope) for event in self._events)

    def _key(self) -> Hashable:
        scope = self._scope
        terms = (*self._events, *(subject for subject, _ in self._equations))
        tokens = tuple(matrices.token(value) for _, value in self._equations)
        if None in tokens or self._start is not scope.world.start:
            return None
        closed = all(term.names.isdisjoint(scope.bound) for term in terms)
        return ("given", terms, tokens, () if closed else scope.label) if closed or scope.label is not None else None

    def _listed(self) -> Branches | None:
        """The outcomes in which the conditions hold, with conditional probabilities, if they can be listed."""
        if not self._events and not self._equations:
            return [(self._start, ONE)]
        cache, key = self._scope.world.cache, self._key()
        if key is not None and key in cache:
            listed: Branches = cache[key]
            return listed
        try:
            everything = list(at_each_outcome(self._holds, self._scope.at(self._start)))
        except InfiniteLawError:
            return None
        kept = [(scope.outcome, chance) for scope, chance, holds in everything if holds]
        if len(kept) == 1:
            listed = [(kept[0][0], ONE)]
        else:
            factor = _per_unit(matrices.total(chance for _, chance in kept))
            listed = [(outcome, chance * factor) for outcome, chance in kept]
        if key is not None:
            cache[key] = listed
        return listed

    def mean(self, quantity: Quantity) -> Value:
        scope = self._scope
        if self._outcomes is not None:
            return matrices.total(
                matrices.scale(chance, average(quantity, scope.at(outcome))) for outcome, chance in self._outcomes
            )
        scope = scope.at(self._start)
        factor = _per_unit(average(lambda inner: ONE if self._holds(inner) else ZERO, scope))
        return matrices.scale(factor, average(lambda inner: quantity(inner) if self._holds(inner) else ZERO, scope))


def _per_unit(probability: Value) -> Value:
    if is_zero(probability):
        raise UndefinedError("a condition has probability zero")
    return reciprocal(probability)


def variable_of(subject: Term, scope: Scope) -> Variable:
    arguments, at = address(subject, scope)
    if at is None:
        raise UnsupportedError("a random table at an inexact index")
    scope.world.arguments[subject.data, at] = arguments
    return subject.data, at


def _query(term: Term, scope: Scope) -> Query | None:
    """While cells are open the table is no help: its products would fix them."""
    if scope.world.solving:
        return None
    known = randomness(scope)
    try:
        return known.queries[term]
    except KeyError:
        return known.queries.setdefault(term, query_of(term, known))


def _mean_given(term: Term, conditions: tuple[Term, ...], scope: Scope) -> Callable[[Quantity], Value]:
    query = _query(term, scope)
    if query is None or (outcomes := joint_of(scope.world).outcomes(query, scope)) is None:
        return Given(conditions, scope).mean
    scopes = [(scope.at(outcome), chance) for outcome, chance in outcomes]
    return lambda quantity: matrices.total([matrices.scale(chance, quantity(inner)) for inner, chance in scopes])


def _expectation(term: Term, scope: Scope) -> Value:
    return _mean_given(term, term.args[1:], scope)(lambda inner: inner.value(term.args[0]))


def _probability(term: Term, scope: Scope) -> Value:
    if (query := _query(term, scope)) and (known := joint_of(scope.world).probability(query, scope)) is not None:
        return known
    return Given(term.args[1:], scope).mean(lambda inner: ONE if decide(term.args[0], inner) else ZERO)


def _outer(left: Value, right: Value) -> Value:
    return matrices.multiply([left, matrices.transpose(right)])


def _covariance(term: Term, scope: Scope) -> Value:
    first, second = term.args[:2]
    mean = _mean_given(term, term.args[2:], scope)
    separately = _outer(mean(lambda inner: inner.value(first)), mean(lambda inner: inner.value(second)))
    return matrices.subtract(mean(lambda inner: _outer(inner.value(first), inner.value(second))), separately)


def _law(term: Term, scope: Scope) -> Value:
    if (query := _query(term, scope)) and (known := joint_of(scope.world).probability(query, scope)) is not None:
        return known
    subject, point, event, *conditions = term.args
    if subject.op not in NAMED:
        raise UnsupportedError("the density of a compound expression")
    value, start = scope.value(point), scope.at(scope.world.start)
    if stated_law(variable := variable_of(subject, scope), start):
        first, law = _next_step(variable, start)
        if isinstance(law, Infinite):
            if first != variable or conditions or event != TRUE:
                raise UnsupportedError("the conditional density of a continuous variable")
            return density_at(law, value, variable, start)

    def mass(inner: Scope) -> Value:
        found = inner.world.root.at(inner.outcome).value(subject)
        if (equal := Truth.HOLDS if found is value else compare(Op.EQ, found, value)) is Truth.CLOSE:
            raise InexactError("a value is too close to call")
        return ONE if equal is Truth.HOLDS and decide(event, inner) else ZERO

    return Given(tuple(conditions), scope).mean(mass)


def _conditioning(conditions: tuple[Term, ...]) -> list[Term]:
    """The conditions that stand for their own value, unlike events."""
    grouped = [part for term in conditions if term.op in (Op.AND, Op.TUPLE) for part in _conditioning(term.args)]
    return grouped + [term for term in conditions if term.op not in STATEMENTS and term.op is not Op.TUPLE]


def _left_random(term: Term) -> list[Term]:
    return [*_conditioning(conditions_of(term)), *term.args[1:2] * (term.op is Op.LAW)]


_MOMENTS = {Op.EXPECT: _expectation, Op.PROBABILITY: _probability, Op.COVARIANCE: _covariance, Op.LAW: _law}
RULES |= _MOMENTS
MOMENTS |= dict.fromkeys(_MOMENTS, _left_random)
COSTLY |= {*_MOMENTS, Op.DENSITY}
