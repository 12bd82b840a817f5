"""Equations that cannot be solved for an atom: is the residual a combination of their multiples?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from .equations import equations, forms_of
from .hooks import Hook
from .polynomial import Monomial, Poly, quotient
from .rules import NONZERO, ZERO, Signs, tactic
from .session import Session
from .workspace import Trail
from .zero import numerator

_ROUNDS, _MAX_ROWS = 3, 160
COMBINATION = "combining equations"


Multiples: TypeAlias = Callable[[Monomial], Iterable[Poly]]
"""An equation, as the multiples of it in which a monomial occurs."""
SHAPED_RELATIONS: Hook[[Session, Poly], Iterable[tuple[Multiples, Trail]]] = Hook()
"""The uses of an equation that is not between scalars."""
DEFINING_RELATIONS: Hook[[Session, Poly], Iterable[Multiples]] = Hook()
"""The equations that hold by the definitions of the atoms in a residual."""


@tactic(COMBINATION, rank=40)
def combination(session: Session, residual: Poly, wanted: Signs) -> bool:
    if not wanted & ZERO or not (known := list(_relations(session, residual))):
        return False
    residual, trail = numerator(residual), 0
    basis: dict[Monomial, tuple[Poly, Trail]] = {}
    reached = dict.fromkeys(residual.terms)
    frontier = list(reached)
    for _ in range(_ROUNDS):
        rows = (row for monomial in frontier for item in known for row in _multiples(session, monomial, *item))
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


def _relations(session: Session, residual: Poly) -> Iterator[tuple[Multiples, Trail]]:
    scope = session.space.scope(residual.free)
    for equation in equations(session, residual):
        if equation.scope <= scope:
            [poly, *restated], trail = session.space.traced(forms_of, session, equation.poly)
            trail |= equation.trail
            if poly.shape:
                yield from ((found, trail | more) for found, more in SHAPED_RELATIONS.all(session, poly))
            elif poly.value is None:
                yield from ((partial(_matching, session, form), trail) for form in (poly, *restated))
    yield from ((found, 0) for found in DEFINING_RELATIONS.all(session, residual))


def _reduced(
    session: Session, basis: dict[Monomial, tuple[Poly, Trail]], row: Poly, trail: Trail
) -> tuple[Poly, Trail]:
    while row and (lead := max(row.terms)) in basis:
        session.space.meter.spend(1 + len(row) // 4)
        row, trail = row - basis[lead][0] * row.terms[lead], trail | basis[lead][1]
    return row, trail


def _multiples(session: Session, monomial: Monomial, relation: Multiples, trail: Trail) -> Iterator[tuple[Poly, Trail]]:
    rows, reasons = session.space.traced(lambda: list(relation(monomial)))
    return ((row, trail | reasons) for row in rows)


def _matching(session: Session, relation: Poly, monomial: Monomial) -> Iterator[Poly]:
    session.space.meter.spend(len(relation))
    present = dict(monomial)
    for part in relation.terms:
        if any(atom in present for atom, _ in part) and (rest := cofactor(session, monomial, part)):
            yield rest * relation


def cofactor(session: Session, monomial: Monomial, part: Monomial) -> Poly | None:
    powers = quotient(monomial, dict(part))
    below = (atom.base for atom, exponent in powers if exponent < 0)
    return Poly.product(powers) if all(session.shows(factor, NONZERO) for factor in below) else None
