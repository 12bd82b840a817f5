"""Instances of a lemma at the terms that match its triggers. What is not shown to be allowed gives no instance."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice

from ..model.lemma import Lemma
from ..terms.context import Context
from ..terms.term import BINDERS, ORDERINGS, Op, Term, fresh_name, substitute, symbol
from .domains import Domains
from .polynomial import Poly
from .rules import head_of
from .session import Session
from .sets import evident
from .workspace import Premise
from .writing import subterms, write
from .zero import has_value

_MAX_MATCHES, _MAX_PAIRED = 12, 6
_BOUND = "§bound"
_TRIGGERING = (Op.APPLY, Op.INDEXED, Op.CALL, Op.EXPECT)


def instances(session: Session, lemma: Lemma, terms: Sequence[Term]) -> Iterator[Premise]:
    """Each rests on the facts that show its conditions, and that it is defined."""
    space, seen = session.space, set[tuple[Poly, ...]]()
    matches = [
        found
        for term in terms
        for each in lemma.triggers
        if _match(lemma.variables, each, term, found := dict[str, Term]())
    ]
    for values in _joined(list(lemma.variables), matches, {}):
        statement, trail = space.traced(session.attempt, _instance, session, lemma, values, seen)
        if statement is not None:
            yield Premise(statement, trail, space.scope(statement.names))


def at_terms(session: Session, written: Callable[[Op | str], list[Term]]) -> Iterator[Premise]:
    """Instances of the general inequalities among the facts, at the written terms that match their parts."""
    general = session.facts.general
    for fact in (*general.get(Op.GE, ()), *general.get(Op.IMPLIES, ())):
        names = [name for name, _ in fact.variables]
        triggers = _triggers(fact.premise.statement, frozenset(names))
        terms = {head: written(head) for head in dict.fromkeys(map(head_of, triggers))}
        matches = [
            found
            for each in triggers
            for term in terms[head_of(each)]
            if _match(names, each, term, found := dict[str, Term]()) and found
        ]
        for values in islice(_joined(names, matches, {}), _MAX_MATCHES):
            chosen = tuple(values[name] for name in names)
            premise = session.remember(("instance", fact, chosen), session.facts.instance, fact, chosen)
            if premise is not None:
                yield from _detached(session, premise)


def _triggers(statement: Term, names: frozenset[str]) -> list[Term]:
    """The functions, cells and binders that hold a variable and no bound one."""
    free = statement.names
    parts = (part for part in subterms([statement]) if part.op in _TRIGGERING or part.op in BINDERS)
    return [part for part in parts if part.names & names and part.names <= free]


def _detached(session: Session, premise: Premise) -> Iterator[Premise]:
    statement = premise.statement
    if statement.op is Op.IMPLIES:
        holds, trail = session.space.traced(evident, session, statement.args[0])
        if holds:
            yield from _detached(session, Premise(statement.args[1], premise.trail | trail, premise.scope))
    elif statement.op is Op.AND:
        for part in statement.args:
            yield from _detached(session, premise._replace(statement=part))
    elif statement.op in ORDERINGS:
        yield premise


def _match(variables: Collection[str], pattern: Term, term: Term, values: dict[str, Term]) -> bool:
    if pattern.op is Op.SYMBOL and pattern.data in variables:
        return not any(name.startswith(_BOUND) for name in term.names) and values.setdefault(pattern.data, term) == term
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    pairs = list(zip(pattern.args, term.args, strict=True))
    if pattern.op in BINDERS:
        bound = symbol(fresh_name(_BOUND, pattern.names | term.names))
        ours, theirs = (substitute(side.args[1], {side.args[0].data: bound}) for side in (pattern, term))
        pairs[:2] = [(ours, theirs)]
    return all(_match(variables, *pair, values) for pair in pairs)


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
