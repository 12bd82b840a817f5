"""Instances of a lemma at the terms that match its triggers. What is not shown to be allowed gives no instance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ..model.lemma import Lemma
from ..terms.context import Context
from ..terms.term import BINDERS, Op, Term, fresh_name, substitute, symbol
from .domains import Domains
from .polynomial import Poly
from .session import Session
from .sets import evident
from .workspace import Premise
from .writing import write
from .zero import has_value

_MAX_MATCHES, _MAX_PAIRED = 12, 6
_BOUND = "§bound"


def instances(session: Session, lemma: Lemma, terms: Sequence[Term]) -> Iterator[Premise]:
    """Each rests on the facts that show its conditions, and that it is defined."""
    space, seen = session.space, set[tuple[Poly, ...]]()
    matches = [
        found for term in terms for each in lemma.triggers if _match(lemma, each, term, found := dict[str, Term]())
    ]
    for values in _joined(list(lemma.variables), matches, {}):
        statement, trail = space.traced(session.attempt, _instance, session, lemma, values, seen)
        if statement is not None:
            yield Premise(statement, trail, space.scope(statement.names))


def _match(lemma: Lemma, pattern: Term, term: Term, values: dict[str, Term]) -> bool:
    if pattern.op is Op.SYMBOL and pattern.data in lemma.variables:
        return not any(name.startswith(_BOUND) for name in term.names) and values.setdefault(pattern.data, term) == term
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    pairs = list(zip(pattern.args, term.args, strict=True))
    if pattern.op in BINDERS:
        bound = symbol(fresh_name(_BOUND, pattern.names | term.names))
        ours, theirs = (substitute(side.args[1], {side.args[0].data: bound}) for side in (pattern, term))
        pairs[:2] = [(ours, theirs)]
    return all(_match(lemma, *pair, values) for pair in pairs)


def _joined(names: list[str], matches: list[dict[str, Term]], values: dict[str, Term]) -> Iterator[dict[str, Term]]:
    """The ways to give all names a value, from matches that agree. A term is not paired with itself."""
    if (name := next((name for name in names if name not in values), None)) is None:
        yield values
        return
    fitting = {(*found.items(),): found for found in matches if name in found and found | values == values | found}
    for found in islice(fitting.values(), _MAX_PAIRED if len(names) > 1 else _MAX_MATCHES):
        if len(found) > 1 or found[name] not in values.values():
            yield from _joined(names, matches, values | found)


def _instance(session: Session, lemma: Lemma, values: dict[str, Term], seen: set[tuple[Poly, ...]]) -> Term | None:
    polys = tuple(session.normal(values[name]) for name in lemma.variables)
    if polys in seen:
        return None
    seen.add(polys)
    sorts = {name: lemma.variables.get(name) or session.space.declared(name) for name in lemma.statement.names}
    # A statement about numbers holds for random ones too, unless it may average over them.
    averages, sizes = any(sort.random for sort in sorts.values()), dict[Term, Poly]()
    for sort, poly in zip(lemma.variables.values(), polys, strict=True):
        if bool(sort.shape) != bool(poly.shape) or not poly.is_real or (averages and poly.random and not sort.random):
            return None
        for size, found in zip(sort.shape or (), poly.shape or (), strict=True):
            if found != (sizes.setdefault(size, found) if size.data in lemma.sizes else session.real(size)):
                return None
    values = values | {size.data: write(found) for size, found in sizes.items()}
    domains = session.space.cache.setdefault(frozenset(sorts.items()), Domains(Context(sorts)))
    defined = (condition.statement for condition in domains.of(lemma.statement))
    allowed = all(has_value(session, poly) for poly in polys) and all(
        evident(session, substitute(condition, values)) for condition in (*lemma.conditions, *defined)
    )
    return substitute(lemma.statement, values) if allowed else None
