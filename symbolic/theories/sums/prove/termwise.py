"""Tactics for residuals with sums, integrals or expectations: term by term, and by induction."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.equations import equations
from ....prover.factoring import cancelled, reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Poly, alone, quotient
from ....prover.rules import NONNEGATIVE, NONZERO, ZERO, Signs, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.sets import between
from ....prover.zero import is_defined
from ....terms.term import Op
from ...algebra.prove import SYMBOL
from ...calculus.prove.integrals import fundamental_theorem
from ...exponential.prove.powers import EXP
from ...trigonometry.prove import linearised
from .averages import Average, Measure, measures, merged
from .binders import INTEGRAL, SUM, Over

_MAX_DEPTH, _MAX_MEASURES = 3, 2


@tactic("term by term", rank=50)
def termwise(session: Session, residual: Poly, wanted: Signs) -> bool:
    if session.depth > _MAX_DEPTH or wanted == NONZERO:
        return False
    for measure in measures(session, residual)[:_MAX_MEASURES]:
        body, rest = merged(session, measure, residual)
        if not body and rest != residual and establish(session, rest, wanted):
            return True  # the averages cancel once their factors are taken inside
        if body and (wanted == ZERO or measure.keeps_order(session)):
            if session.attempt(_by_terms, session, measure, body, rest, wanted):
                return True
            if session.attempt(_by_regrouping, session, measure, body, rest, wanted):
                return True
    return False


@tactic("term by term", rank=60)
def as_written(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Compare the bodies that were written, where their averages have since been split up or evaluated."""
    if session.depth or wanted in (ZERO, NONZERO) or residual.shape:
        return False
    for measure in dict.fromkeys(record[0] for record in session.averages.values()):
        if measure.keeps_order(session) and session.attempt(_by_written_terms, session, measure, residual, wanted):
            return True
    return False


def _by_written_terms(session: Session, measure: Measure, rest: Poly, wanted: Signs) -> bool:
    body = NIL
    for value, (own, inner, trail) in sorted(session.averages.items(), key=lambda item: -len(item[0])):
        if own == measure and (scale := _multiple(session, value, rest)) is not None:
            if not any(measure.varies(session, atom) for atom in scale.atoms):
                body, rest = body + scale * inner, rest - scale * value
                session.space.used |= trail
    more, rest = merged(session, measure, rest)
    return bool(body) and _by_terms(session, measure, body + more, rest, wanted)


def _multiple(session: Session, part: Poly, whole: Poly) -> Poly | None:
    """A monomial such that all terms of that multiple of `part` stand in `whole`."""
    if not part or (len(part) == 1 and any(isinstance(atom.kind, Average) for atom in part.atoms)):
        return None
    lead = max(part.terms)
    for monomial, coefficient in whole:
        if set(lead) <= set(monomial):
            scale = Poly.product(quotient(monomial, dict(lead)), coefficient / part.terms[lead])
            if all(whole.terms.get(other) == c for other, c in scale * part):
                return scale
    return None


def _by_terms(session: Session, measure: Measure, body: Poly, rest: Poly, wanted: Signs) -> bool:
    strict = not wanted & ZERO
    for weight in _unit_weights(session, measure, body, rest):
        if (not strict or measure.has_mass(session)) and establish(session, body + rest * weight, wanted):
            return True
    return bool(rest) and establish(session, rest, wanted) and establish(session, body, wanted | ZERO)


def _unit_weights(session: Session, measure: Measure, body: Poly, rest: Poly) -> Iterator[Poly]:
    """Bodies whose average is 1, over which the rest can be spread."""
    if not rest:
        yield NIL
        return
    if any(measure.varies(session, atom) for atom in rest.atoms):
        return
    mass = measure.close(session, UNIT)
    if not any(measure.covers(atom) for atom in mass.atoms):
        # Over an empty range the rest must itself be a multiple of the mass.
        if session.shows(mass, NONZERO) or (mass.atom is not None and min(rest.powers_of(mass.atom)) >= 1):
            yield reciprocal(session, mass)
    for weight in _known_parts(session, measure, body):
        total = measure.close(session, weight)
        if not any(isinstance(atom.kind, Average) for atom in total.atoms) and session.shows(total, NONZERO):
            yield weight * reciprocal(session, total)
    for equation in equations(session, rest + measure.close(session, body)):
        weight, total = merged(session, measure, equation.poly)
        if weight and not equation.scope and not weight.shape and session.shows(total, NONZERO):
            session.space.used |= equation.trail
            yield -weight * reciprocal(session, total)


def _known_parts(session: Session, measure: Measure, body: Poly) -> list[Poly]:
    """The densities in a body, and its exponential factor."""

    def is_known(atom: Atom) -> bool:
        return measure.varies(session, atom) and atom.kind is EXP

    parts = [atom.poly for atom in body.atoms if atom.kind.name == "density"]
    return parts + [alone(monomial) for monomial in body.split(is_known) if monomial][:1]


def _by_regrouping(session: Session, measure: Measure, body: Poly, rest: Poly, wanted: Signs) -> bool:
    """Terms that were averaged apart may simplify together."""
    if isinstance(measure, Over) and measure.kind is INTEGRAL:
        if (value := session.attempt(fundamental_theorem, session, measure, body)) is not None:
            return establish(session, value + rest, wanted)
    simpler = cancelled(session, linearised(session, body))
    return len(simpler) < len(body) and establish(session, measure.close(session, simpler) + rest, wanted)


@tactic("induction", rank=70)
def induction(session: Session, residual: Poly, wanted: Signs) -> bool:
    """On the upper bound of a sum: the residual starts right, and no step takes it the wrong way."""
    if session.depth or wanted == NONZERO:
        return False
    for atom in residual.atoms:
        domain = atom.data.domain if atom.kind is SUM else None
        if domain is not None and domain.op is Op.RANGE and domain.low is not None and domain.high is not None:
            count = (domain.high - domain.high.offset).atom
            if count is not None and count.kind is SYMBOL and count.data not in domain.low.free and not count.random:
                return _from(session, residual, count.poly, domain.low - 1 - domain.high.offset, wanted)
    return False


def _from(session: Session, residual: Poly, count: Poly, empty: Poly, wanted: Signs) -> bool:
    name = count.atoms[0].data
    start = next((empty + step for step in (3, 2, 1, 0) if session.shows(count - empty - step, NONNEGATIVE)), None)
    if start is None or not session.is_integer(count - start):
        return False
    anywhere, later = (session.variable(between(Op.RANGE, start + step, count), residual.free) for step in (0, 1))
    if not is_defined(session, session.substituted(residual, name, anywhere.term), anywhere.name):
        return False
    here, before = (session.substituted(residual, name, session.at(later) - step) for step in (0, 1))
    return establish(session, session.substituted(residual, name, start), wanted) and establish(
        session, here - before, wanted | ZERO
    )
