"""Facts that the notation itself implies: a sum's limit is an integer, a variance is positive."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ....symbolic.terms.context import Context
from ....symbolic.terms.term import (
    INFINITY,
    INTEGERS,
    NAMED,
    ORDERINGS,
    REALS,
    ZERO,
    Op,
    Term,
    node,
    number,
    plain,
)
from ....symbolic.theories.probability import families
from ..formulas.chains import Chain, listed
from ..symbols.sorts import Sorts


def implied_ranges(term: Term, sorts: Sorts) -> Iterator[Term]:
    """Statements about the free names of a term."""
    term = plain(term)
    for inner in term.walk():
        for statement in _implied(inner, sorts):
            subject = statement.args[0]
            if subject.op is Op.INDEXED or (subject.names and subject.names <= term.names):
                yield statement


def _implied(term: Term, sorts: Sorts) -> Iterator[Term]:
    if term.op is Op.RANGE:
        first, last = term.args
        for limit in (each for each in (last, first) if not sorts.is_called_real(each)):
            if limit is last and last.op in NAMED and first.op is Op.NUMBER:
                yield _at_least(last, min(first.data, 1))
            else:
                yield from _integers(limit)
    elif term.op in (Op.INDEXED, Op.ENTRY):
        for index in term.args[term.op is Op.ENTRY :]:
            yield from _integers(index)
    elif term.op is Op.CALL and term.data in ("factorial", "binomial"):
        counted = term.args[-1]
        if counted.op in NAMED:
            yield _at_least(counted, 0)
    elif term.op in (Op.PDF, Op.DISTRIBUTED):
        yield from _of_distribution(term.args[0], term.args[1], sorts)


def _at_least(term: Term, least: int) -> Term:
    return node(Op.MEMBER, term, node(Op.RANGE, number(least), INFINITY))


def _integers(term: Term) -> Iterator[Term]:
    if term.op is Op.SYMBOL:
        yield node(Op.MEMBER, term, INTEGERS)
    elif term.op in (Op.ADD, Op.NEG, Op.MUL):
        for part in term.args:
            yield from _integers(part)


def _of_distribution(value: Term, law: Term, sorts: Sorts) -> Iterator[Term]:
    context = Context(sorts.symbols([value, law], ()))
    support = families.support(law)
    if value.op in NAMED and support != REALS:
        yield node(Op.MEMBER, value, support)
    for requirement in families.requirements(law, context):
        if requirement.op in (Op.GT, Op.HAS):
            factors = list(_factors(requirement.args[0]))
            matrices = [factor for factor in factors if sorts.sizes.of(factor)]
            if all(factor.op in NAMED for factor in factors) and len(matrices) <= 1:
                # By convention σ, τ and V in 𝒩(μ, σ²V) or 𝒩(μ, (τV)⁻¹) are each positive.
                yield from (node(Op.GT, factor, ZERO) for factor in factors if factor not in matrices)
                yield from (node(Op.HAS, matrix, data="positive-definite") for matrix in matrices)
                continue
        if requirement.op is not Op.HAS:
            yield requirement


def _factors(term: Term) -> Iterator[Term]:
    if term.op in (Op.MUL, Op.DIV):
        for part in term.args:
            yield from _factors(part)
    elif term.op is Op.POW and not term.args[1].names:
        yield from _factors(term.args[0])
    elif term.op not in (Op.NUMBER, Op.IDENTITY):
        yield term


def independence(chain: Chain) -> Iterator[Term]:
    """What "i.i.d." or "ind." over a ∼ says."""
    for position, sign in enumerate(chain.clause.signs):
        words = re.sub(r"\\[a-z]+|[^a-z]", "", " ".join(token.text for token in sign.inner))
        link = chain.link(position) if sign.text == "\\sim" and words in ("iid", "ind", "indep") else None
        variables = [plain(variable) for variable in listed(link[0])] if link else []
        if len(variables) > 1 and all(variable.op in (Op.SYMBOL, Op.INDEXED) for variable in variables):
            yield node(Op.INDEPENDENT, node(Op.TUPLE), *(node(Op.TUPLE, variable) for variable in variables))
        elif variables and variables[0].op is Op.INDEXED and all(i.op is Op.SYMBOL for i in variables[0].args):
            yield node(Op.INDEPENDENT_FAMILY, data=variables[0].data)


def index_ranges(claim: Term, known: Sequence[Term]) -> Iterator[Term]:
    """A free index, as in ∂/∂x_j, lies in the range that the step sums that table over, unless it has its own."""
    claim = plain(claim)
    placing = ORDERINGS | {Op.EQ, Op.DEFINE}
    stated = (fact for fact in known if fact.op in placing or (fact.op is Op.MEMBER and fact.args[1].op is Op.RANGE))
    free = claim.names - {side.data for fact in stated for side in fact.args if side.op is Op.SYMBOL}
    ranges: dict[tuple[object, int], Term] = {}
    for term in claim.walk():
        ranged = term.op in (Op.SUM, Op.PRODUCT) and term.args[2].op in (Op.RANGE, Op.WHOLE)
        if ranged and term.args[2].names <= claim.names:
            for table, position, index in _indices(term.args[1]):
                if index == term.args[0]:
                    ranges.setdefault((table, position), term.args[2])
    for table, position, index in dict.fromkeys(_indices(claim)):
        domain = ranges.get((table, position))
        if domain and index.op is Op.SYMBOL and index.data in free and index.data not in domain.names:
            yield node(Op.MEMBER, index, domain)


def _indices(term: Term) -> Iterator[tuple[object, int, Term]]:
    for inner in term.walk():
        if inner.op is Op.INDEXED:
            yield from ((inner.data, position, index) for position, index in enumerate(inner.args))
        elif inner.op is Op.ENTRY:
            yield from ((inner.args[0], position, index) for position, index in enumerate(inner.args[1:]))
