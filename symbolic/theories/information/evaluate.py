"""Entropies and mutual information, outcome by outcome."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ...refuter import matrices
from ...refuter.failures import InexactError, UndefinedError
from ...refuter.hooks import COSTLY, FUNCTIONS, MOMENTS, RULES
from ...refuter.numbers import ZERO, Value, is_zero
from ...refuter.outcomes import at_each_outcome
from ...refuter.scalars import divide
from ...refuter.scope import Scope
from ...refuter.statements import STATEMENTS, decide
from ...terms.term import Op, Term
from ..probability.evaluate.densities import cells_of

Outcome = tuple[Hashable, ...]


def _table(term: Term, scope: Scope) -> dict[Outcome, Value]:
    """Given the events, the probability of each way for the term's groups of variables to turn out."""
    events = [part for part in term.args[-1].args if part.op in STATEMENTS]
    groups = [
        [cell for part in group.args if part not in events for cell in cells_of(part, scope)] for group in term.args
    ]

    def outcome(inner: Scope) -> Outcome | None:
        if not all(decide(event, inner) for event in events):
            return None
        tokens = tuple(tuple(map(matrices.token, inner.values(tuple(group)))) for group in groups)
        if any(None in group for group in tokens):
            raise InexactError("the entropy of an inexact value")
        return tokens

    masses: dict[Outcome, Value] = {}
    for _, chance, found in at_each_outcome(outcome, scope.at(scope.world.start)):
        scope.world.budget.spend(10)
        if found is not None:
            masses[found] = masses.get(found, ZERO) + chance
    if is_zero(total := matrices.total(masses.values())):
        raise UndefinedError("a condition has probability zero")
    return {found: divide(mass, total) for found, mass in masses.items()}


def _mean_log_ratio(
    table: dict[Outcome, Value], above: Sequence[Sequence[int]], below: Sequence[Sequence[int]]
) -> Value:
    """E log of a quotient of marginal probabilities, each given by the positions of its groups."""

    def part(found: Outcome, kept: Sequence[int]) -> Outcome:
        return tuple((at, found[at]) for at in kept)

    marginals: dict[Outcome, Value] = {}
    for found, mass in table.items():
        for kept in (*above, *below):
            marginals[part(found, kept)] = marginals.get(part(found, kept), ZERO) + mass

    def product(found: Outcome, factors: Sequence[Sequence[int]]) -> Value:
        return matrices.multiply([marginals[part(found, kept)] for kept in factors])

    ratios = ((mass, divide(product(found, above), product(found, below))) for found, mass in table.items())
    return matrices.total(mass * FUNCTIONS["log"](ratio) for mass, ratio in ratios)


_RULES = {
    Op.ENTROPY: lambda term, scope: _mean_log_ratio(_table(term, scope), [[1]], [[0, 1]]),
    Op.INFORMATION: lambda term, scope: _mean_log_ratio(_table(term, scope), [[0, 1, 2], [2]], [[0, 2], [1, 2]]),
}
RULES |= _RULES
MOMENTS |= dict.fromkeys(_RULES, lambda _: [])
COSTLY |= set(_RULES)
