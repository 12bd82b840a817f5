"""Which random quantities are known to be independent, or known given others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ....prover.polynomial import Atom, Poly
from ....prover.rules import NONZERO
from ....prover.session import Session
from ....terms.term import Op, Term, node
from ...algebra.prove import CELL, Named

Given: TypeAlias = tuple[Poly, ...]
Distinct: TypeAlias = frozenset[frozenset[Atom]]
"""Pairs of cells that are taken to be different ones."""


def sources(session: Session, atoms: Iterable[Atom]) -> list[Atom]:
    """The random symbols and cells that some atoms are functions of."""
    found: dict[Atom, None] = {}
    for atom in atoms:
        if not atom.random:
            continue
        if isinstance(atom.kind, Named) and session.space.declared(atom.kind.name_of(atom)).random:
            found[atom] = None
        inner = [a for arg in atom.args[atom.kind.is_mean :] for a in arg.atoms if a.random]
        found.update(dict.fromkeys(sources(session, inner)))
        if not _shows_its_sources(session, atom):
            found[atom] = None
    return list(found)


def _shows_its_sources(session: Session, atom: Atom) -> bool:
    """Whether all that is random in an atom is in its arguments, and not in its range or set."""
    hidden = atom.data if isinstance(atom.data, Term) else atom.data.domain.term if atom.kind.is_total else None
    return hidden is None or not any(session.space.declared(name).random for name in hidden.names)


def is_known(session: Session, atom: Atom, given: Given) -> bool:
    """Whether an atom is a function of the conditions."""
    if not atom.random or atom.poly in given or _is_fixed_cell(session, atom):
        return True
    if not (given or session.facts.has(Op.EQ)) or not _shows_its_sources(session, atom):
        return False
    if isinstance(atom.kind, Named) and session.space.declared(atom.kind.name_of(atom)).random:
        return False
    args = atom.args[atom.kind.is_mean :]
    return all(arg in given or all(is_known(session, inner, given) for inner in arg.atoms) for arg in args)


def _is_fixed_cell(session: Session, atom: Atom) -> bool:
    """A first cell such as w₀ may be stated not to be random, as E[w₀] = w₀."""
    if atom.kind is not CELL or any(arg.value is None for arg in atom.args):
        return False
    return session.facts.states(node(Op.EQ, node(Op.EXPECT, atom.term), atom.term))


def typical_cell(session: Session, atom: Atom) -> Term | None:
    """The cell whose law all those of an identically distributed family have."""
    if atom.kind is CELL and not any(arg.random for arg in atom.args):
        for statement, trail, _ in session.facts.plain.get(Op.INDEPENDENT_FAMILY, ()):
            if statement.data == atom.data and statement.args:
                session.space.used |= trail
                return statement.args[0]
    return None


def family_trail(session: Session, atom: Atom) -> int | None:
    """The trail of the premise that makes a cell one of an independent family."""
    if atom.kind is CELL and not any(arg.random for arg in atom.args):
        for premise in session.facts.plain.get(Op.INDEPENDENT_FAMILY, ()):
            if premise.statement.data == atom.data:
                return premise.trail
    return None


def are_distinct(session: Session, first: Atom, second: Atom, distinct: Distinct) -> bool:
    if frozenset((first, second)) in distinct:
        return True
    return any(session.shows(a - b, NONZERO) for a, b in zip(first.args, second.args, strict=True))


def are_independent(session: Session, left: list[Atom], right: list[Atom], given: Given, distinct: Distinct) -> bool:
    """Whether two lists of sources are independent, given the conditions."""
    cells = [*left, *right]
    if not given and (trail := family_trail(session, cells[0])) is not None:
        if all(cell.data == cells[0].data and family_trail(session, cell) is not None for cell in cells):
            if all(are_distinct(session, a, b, distinct) for a in left for b in right):
                session.space.used |= trail
                return True
    for premise in session.facts.about(Op.INDEPENDENT, Term(Op.TUPLE, tuple(cell.term for cell in cells))):
        if session.attempt(_separates, session, premise.statement, left, right, given):
            session.space.used |= premise.trail
            return True
    return False


def _separates(session: Session, statement: Term, left: list[Atom], right: list[Atom], given: Given) -> bool:
    conditions, *groups = ([session.normal(item) for item in part.args] for part in statement.args)
    if set(conditions) != set(given):
        return False
    places = [
        [next((at for at, group in enumerate(groups) if cell.poly in group), None) for cell in side]
        for side in (left, right)
    ]
    return None not in places[0] + places[1] and set(places[0]).isdisjoint(places[1])
