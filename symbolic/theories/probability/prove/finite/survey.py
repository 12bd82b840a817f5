"""Which random variables a term mentions, depends on, and conditions on."""

from __future__ import annotations

from collections.abc import Iterable

from .....terms.context import Context
from .....terms.term import BINDERS, NAMED, Op, Term
from .arithmetic import CONDITIONS
from .network import REST, Query

FIRST_CONDITION = {Op.EXPECT: 1, Op.PROBABILITY: 1, Op.COVARIANCE: 2, Op.LAW: 3}
"""The operators that average, and where their conditions begin."""


class Survey:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._dependence: dict[Term, frozenset[str]] = {}

    def is_finite(self, name: str) -> bool:
        kind = self.context.symbol(name)
        return kind.random and bool(kind.values) and "#" not in name

    def is_random(self, name: str) -> bool:
        return self.context.symbol(name).random

    def nodes(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(name if self.is_finite(name) else REST for name in names)

    def depends_on(self, term: Term) -> frozenset[str]:
        """The random names that the term's value varies with: for E[X | Y, Z = 1], Y alone."""
        known = self._dependence.get(term)
        if known is None:
            known = self._dependence[term] = self._find_dependence(term)
        return known

    def _find_dependence(self, term: Term) -> frozenset[str]:
        inner = list(term.args)
        if term.op in FIRST_CONDITION:
            inner = [condition for condition in inner[FIRST_CONDITION[term.op] :] if condition.op not in CONDITIONS]
            inner += term.args[1:2] if term.op is Op.LAW else ()
        own = [term.data] if term.op in NAMED and self.is_random(term.data) else []
        return frozenset(own).union(*map(self.depends_on, inner))

    def query(self, average: Term) -> Query:
        split = FIRST_CONDITION[average.op]
        subject, given = (
            self.nodes(name for term in terms for name in self.depends_on(term))
            for terms in (average.args[:split], average.args[split:])
        )
        return Query(subject - given, given)

    def is_out_of_reach(self, term: Term) -> bool:
        """Whether this one node is beyond commutative algebra in atoms, which hide what they depend on."""
        if term.op in NAMED:
            kind = self.context.symbol(term.data)
            return kind.shape is not None or (term.op is not Op.SYMBOL and self.is_finite(term.data))
        if term.op in BINDERS and self.is_random(term.args[0].data):
            return True
        if term.op in (Op.DERIVATIVE, Op.ANTIDERIVATIVE, Op.LIMIT, Op.PARTIAL, Op.PROPORTIONAL, Op.OFFSET):
            return any(map(self.is_random, term.names))
        if term.op in (Op.ENTROPY, Op.INFORMATION):
            return True
        return term.op in (Op.MATRIX, Op.IDENTITY, Op.DISTRIBUTED, Op.INDEPENDENT, Op.INDEPENDENT_FAMILY)
