"""Using equations: solving them for one atom at a time, led by what is left to prove."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..terms.term import Op, Term, call, number
from .factoring import cancelled, essential, reciprocal
from .hooks import Hook
from .polynomial import NIL, Atom, Poly, content, divided
from .rules import NONNEGATIVE, NONPOSITIVE, NONZERO, RESTATEMENTS
from .session import Session
from .workspace import Premise, Trail
from .writing import write
from .zero import is_zero, numerator

SHAPED_FORMS: Hook[[Session, Poly], list[Poly]] = Hook()
"""Equivalent forms of an equation that is not between scalars, the simplest first."""
_BUDGET = 8_000
_MAX_TERMS = 200
_FEW_EQUATIONS = 6


class Equation(NamedTuple):
    """`poly` is zero. `sides` are the normal forms of the sides as they were written."""

    poly: Poly
    sides: tuple[Poly, Poly]
    trail: Trail
    scope: frozenset[str]


def equations(session: Session, residual: Poly | None) -> Iterator[Equation]:
    """The equations that may bear on a residual, or all plain ones, leaving out those that say nothing any more."""
    facts = session.facts
    if not facts.has(Op.EQ):
        return
    names = frozenset[str]().union(residual.free if residual else (), *(atom.free for atom in session.solved))
    premises = list(facts.plain.get(Op.EQ, ()))
    for general in facts.general.get(Op.EQ, ()) if residual else ():
        own = general.premise.statement.names
        if not own or not names.isdisjoint(own) or general.places:
            premises += facts.instances(general, write(residual or NIL))
    for premise in premises:
        if residual is not None and not premise.scope and names.isdisjoint(premise.statement.names):
            if not any(part.op is Op.DENSITY for part in premise.statement.walk()):
                continue
        if equation := session.remember(("equation", premise), _normalised, session, premise):
            yield equation


def _normalised(session: Session, premise: Premise) -> Equation | None:
    space = session.space
    found, trail = space.traced(space.limited, _BUDGET, session.attempt, _sides, session, premise.statement)
    return None if found is None else Equation(found[0], found[1], trail | premise.trail, premise.scope)


def _sides(session: Session, statement: Term) -> tuple[Poly, tuple[Poly, Poly]] | None:
    left, right = map(session.normal, statement.args)
    poly = left - right
    if (left and right and left.shape != right.shape) or len(poly) > _MAX_TERMS or is_zero(session, poly):
        return None
    return poly, (left, right)


def stripped(session: Session, poly: Poly) -> Poly:
    """An equation without its denominators, and without the scalar factors that cannot vanish."""
    poly = numerator(poly)
    if not poly.shape:
        return essential(session, poly)
    return divided(poly, {atom: e for atom, e in content(poly).items() if session.shows(atom.poly, NONZERO)})


def eliminations(session: Session, residual: Poly | None) -> Iterator[Session]:
    """Sessions in which one more atom is eliminated, the most promising first."""
    inside = None if residual is None else residual.deep
    # What an expectation is conditioned on would no longer be seen to be known, once it were replaced by its parts.
    held = {given.atom for atom in inside or () if atom.kind.is_mean and atom.random for given in atom.args[1:]}
    inside = inside - held if inside and held else inside
    seen = []
    for equation in equations(session, residual):
        seen.append(equation)
        left = equation.sides[0]
        # An equation that defines something in the residual is used as it is written.
        if len(left) == 1:
            [(monomial, _)] = left
            above = [atom for atom, exponent in monomial if exponent > 0 and atom.free]
            if len(above) == 1 and (inside is None or above[0] in inside):
                yield from _solutions(session, equation, above, [equation.poly])
    for equation in seen:
        scoped = [atom for atom in equation.poly.atoms if _acts_unseen(equation, atom)]
        if inside is None or scoped or any(atom.free for atom in inside & equation.poly.deep):
            forms, trail = session.space.traced(session.attempt, forms_of, session, equation.poly)
            atoms = {atom for form in forms or () for atom in form.atoms if inside is None or atom in inside}
            right = equation.sides[1].atom
            ordered = sorted({*atoms, *scoped}, key=lambda atom: (atom is not right, not atom.args, -atom))
            yield from _solutions(session, equation._replace(trail=equation.trail | trail), ordered, forms or [])
    # What is left could not be solved. A value for one of its other atoms may let it apply as it stands.
    for equation in equations(session, None) if residual is not None and 0 < len(seen) <= _FEW_EQUATIONS else ():
        atom = equation.sides[0].atom
        if atom is not None and any(atom in other.poly.atoms for other in seen if other is not equation):
            yield from _solutions(session, equation, [atom], [equation.poly])


def _acts_unseen(equation: Equation, atom: Atom) -> bool:
    """Whether knowing an atom may help though it does not occur: an inner sum, or a conditional expectation."""
    return bool(equation.scope) if atom.kind.is_total else atom.kind.is_mean and atom.random


def forms_of(session: Session, poly: Poly) -> list[Poly]:
    forms = [stripped(session, poly)]
    if poly.shape:
        return SHAPED_FORMS.first(session, forms[0]) or forms
    if poly.is_real:
        restated = (session.attempt(restate, session, forms[0]) for _, restate, _ in RESTATEMENTS.rules)
        forms += [stripped(session, other) for other in restated if other]
    return forms


def _solutions(session: Session, equation: Equation, atoms: list[Atom], forms: list[Poly]) -> Iterator[Session]:
    space = session.space
    for solve in (_solve_linear, _solve_root):
        for form in forms:
            for atom in atoms:
                if atom in form.atoms and _may_solve(session, equation, form, atom):
                    value, trail = space.traced(session.attempt, solve, session, form, atom)
                    if value is not None:
                        yield session.solving(atom, Premise(value, trail | equation.trail))
                        return


def _may_solve(session: Session, equation: Equation, form: Poly, atom: Atom) -> bool:
    return (
        atom.kind.solvable
        and bool(atom.free or atom.kind.is_unknown)
        and atom not in session.solved
        and equation.scope | session.space.scope(form.free) <= atom.free
        and bool(atom.shape) == bool(form.shape)
        and atom.random == form.random
        and atom.is_real >= form.is_real
    )


def _solve_linear(session: Session, poly: Poly, atom: Atom) -> Term | None:
    parts = poly.linear_in(atom)
    if parts is None or not session.shows(parts[0], NONZERO):
        return None
    return write(cancelled(session, -parts[1] * reciprocal(session, parts[0])))


def _solve_root(session: Session, poly: Poly, atom: Atom) -> Term | None:
    parts = poly.powers_of(atom)
    degree = max(parts)
    if len(parts) != 2 or 0 not in parts or degree <= 0 or any(atom in other.within for other in poly.atoms):
        return None
    if not poly.is_real or not session.shows(parts[degree], NONZERO):
        return None
    value = write(cancelled(session, -parts[0] * reciprocal(session, parts[degree])))
    if session.shows(atom.poly, NONNEGATIVE):
        return value ** number(1 / Fraction(degree))
    if isinstance(degree, int) and degree % 2:
        return call("root", value, degree)
    return -(value ** number(1 / Fraction(degree))) if session.shows(atom.poly, NONPOSITIVE) else None
