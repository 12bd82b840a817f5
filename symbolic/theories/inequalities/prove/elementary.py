"""Bounds on sums, powers, logarithms and maxima, as they are written."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.congruence import factors_of
from ....prover.domains import numeral
from ....prover.rules import NONNEGATIVE, POSITIVE, Signs
from ....prover.session import Session
from ....prover.sets import domain_of, evident, is_infinite, opened
from ....prover.writing import joined
from ....terms.term import INFINITY, ONE, E, Op, Term, call, node
from ...sums.prove.binders import SUM
from .gaps import Scene, at_most, bounds

_MAX_FACTORS = 3


def _shows(session: Session, term: Term, signs: Signs) -> bool:
    value = session.normal(term)
    return value.is_real and session.shows(value, signs)


@bounds("tangent bounds on exp", Op.POW)
def _below_an_exponential(scene: Scene, term: Term) -> Iterator[Term]:
    """(1 + x)ⁿ ≤ exp(nx)"""
    (base, exponent), session = term.args, scene.session
    if base == E:
        yield at_most(1 + exponent, term)
    elif exponent.names and _shows(session, base, POSITIVE) and _shows(session, exponent, NONNEGATIVE):
        yield at_most(term, call("exp", exponent * (base - 1)))
        if _shows(session, 1 - base, NONNEGATIVE):
            yield at_most(term, ONE)


@bounds("tangent bounds on exp", "exp()")
def _above_its_tangent(scene: Scene, term: Term) -> Iterator[Term]:
    yield at_most(1 + term.args[0], term)


@bounds("tangent bounds on log", "log()")
def _below_its_tangent(scene: Scene, term: Term) -> Iterator[Term]:
    if term.names and _shows(scene.session, term.args[0], POSITIVE):
        yield at_most(term, term.args[0] - 1)


@bounds("one of several values", "max()", "min()")
def _one_of_several(scene: Scene, term: Term) -> Iterator[Term]:
    return (at_most(value, term) if term.data == "max" else at_most(term, value) for value in term.args)


def _is_nonnegative(session: Session, total: Term) -> bool:
    return _shows(session, opened(session, total, domain_of(session, total.args[2]))[1], NONNEGATIVE)


@bounds("more terms that are not negative", Op.SUM)
def _more_terms(scene: Scene, term: Term) -> Iterator[Term]:
    """Over a longer range that is written too, or over an endless one that has a closed form."""
    session, (variable, body, where) = scene.session, term.args
    if where.op is not Op.RANGE or any(map(is_infinite, where.args)) or session.normal(term).shape:
        return
    first, last = where.args
    ranges = [other.args[2] for other in scene.written(Op.SUM) if other.args[2].op is Op.RANGE]
    series = Op.POW in body.ops and body.ops.isdisjoint((Op.INDEXED, Op.APPLY))
    for longer in dict.fromkeys([*ranges, *[node(Op.RANGE, first, INFINITY)] * series]):
        start, end = longer.args
        if longer == where or is_infinite(start) or not evident(session, at_most(start, first)):
            continue
        total = node(Op.SUM, variable, body, longer)
        if (end == INFINITY or evident(session, at_most(last, end))) and _is_nonnegative(session, total):
            if longer in ranges or all(atom.kind is not SUM for atom in session.normal(total).atoms):
                yield at_most(term, total)


@bounds("Cauchy–Schwarz", Op.SUM, Op.EXPECT)
def _of_a_product(scene: Scene, term: Term) -> Iterator[Term]:
    """Only where the bound's own sums occur."""
    place = int(term.op is Op.SUM)
    body = term.args[place]
    factors = factors_of(body)
    if len(factors) > _MAX_FACTORS or scene.session.normal(term).shape or numeral(body) is not None:
        return
    if not any(atom.cycle or e != 1 for monomial in scene.goal.terms for atom, e in monomial if atom.args):
        return
    for cut in range(len(factors)):
        first, second = (
            term.replaced((place,), joined(Op.MUL, part, ONE) ** 2) for part in (factors[:cut], factors[cut:])
        )
        if scene.occurs(second) and (not cut or scene.occurs(first)):
            yield at_most(term, call("sqrt", first) * call("sqrt", second))
            yield at_most(term**2, first * second)
