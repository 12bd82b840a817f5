"""Equations that cannot be solved for an atom: is the residual a combination of their multiples?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .equations import equations, forms_of
from .factoring import BASE, numerator
from .fields.inverses import defining_relations
from .fields.words import Relation, occurrences, relation_of, transpose
from .polynomial import Monomial, Poly, alone, quotient
from .rules import NONZERO, ZERO, Signs, tactic
from .session import Session
from .workspace import Trail

_ROUNDS, _MAX_ROWS = 3, 160
COMBINATION = "combining equations"


class _Known(NamedTuple):
    relation: Poly | Relation
    trail: Trail


@tactic(COMBINATION)
def combination(session: Session, residual: Poly, wanted: Signs) -> bool:
    if not wanted & ZERO or not (known := list(_relations(session, residual))):
        return False
    residual, trail = numerator(residual), 0
    basis: dict[Monomial, tuple[Poly, Trail]] = {}
    reached = dict.fromkeys(residual.terms)
    frontier = list(reached)
    for _ in range(_ROUNDS):
        rows = (row for monomial in frontier for item in known for row in _multiples(session, monomial, item))
        fresh: dict[Monomial, None] = {}
        for row, reasons in rows:
            fresh.update((monomial, None) for monomial in row.terms if monomial not in reached)
            row, reasons = _reduced(session, basis, row, reasons)
            if row:
                basis[max(row.terms)] = (row / row.terms[max(row.terms)], reasons)
            if len(basis) > _MAX_ROWS:
                break
        residual, trail = _reduced(session, basis, residual, trail)
        if not residual:
            session.space.used |= trail
            return True
        reached.update(fresh)
        frontier = list(fresh)
    return False


def _relations(session: Session, residual: Poly) -> Iterator[_Known]:
    scope = session.space.scope(residual.free)
    for equation in equations(session, residual):
        if equation.scope <= scope:
            [poly, *restated], trail = session.space.traced(forms_of, session, equation.poly)
            trail |= equation.trail
            if poly.shape:
                yield _Known(relation_of(poly), trail)
                flipped, reasons = session.space.traced(transpose, session, poly)
                yield _Known(relation_of(flipped), trail | reasons)
            elif poly.value is None:
                yield from (_Known(form, trail) for form in (poly, *restated))
    yield from (_Known(relation, 0) for relation in defining_relations(residual))


def _reduced(
    session: Session, basis: dict[Monomial, tuple[Poly, Trail]], row: Poly, trail: Trail
) -> tuple[Poly, Trail]:
    while row and (lead := max(row.terms)) in basis:
        session.space.meter.spend(1 + len(row) // 4)
        row, trail = row - basis[lead][0] * row.terms[lead], trail | basis[lead][1]
    return row, trail


def _multiples(session: Session, monomial: Monomial, known: _Known) -> Iterator[tuple[Poly, Trail]]:
    rows, trail = session.space.traced(lambda: list(_matching(session, monomial, known.relation)))
    return ((row, trail | known.trail) for row in rows)


def _matching(session: Session, monomial: Monomial, relation: Poly | Relation) -> Iterator[Poly]:
    """The multiples of a relation in which the monomial occurs."""
    session.space.meter.spend(len(relation))
    if isinstance(relation, Poly):
        present = dict(monomial)
        for part in relation.terms:
            if any(atom in present for atom, _ in part) and (rest := _cofactor(session, monomial, part)):
                yield rest * relation
        return
    for scalar, letters in relation:
        for others, place in occurrences(session, monomial, letters):
            rest = _cofactor(session, others, next(iter(scalar.terms))) or alone(others)
            yield rest * Poly.sum(coefficient * place(word) for coefficient, word in relation)


def _cofactor(session: Session, monomial: Monomial, part: Monomial) -> Poly | None:
    powers = quotient(monomial, dict(part))
    below = (atom.args[0] if atom.kind is BASE else atom.poly for atom, exponent in powers if exponent < 0)
    return Poly.product(powers) if all(session.shows(factor, NONZERO) for factor in below) else None
