"""A limit that cannot be worked out is linear in its body, and each monomial that is left becomes an atom.

The limits that are written are taken to exist. Those of their monomials need not, so an atom has no sign and no
derivative: an identity between such atoms holds for any linear map that extends the limit.
"""

from __future__ import annotations

from ....prover.polynomial import UNIT, Atom, Poly, alone
from ....prover.rules import AtomKind, reads
from ....prover.session import Session
from ....prover.sets import EVERYWHERE, between, direction, opened
from ....prover.workspace import Domain, Variable
from ....prover.writing import write
from ....terms.term import INFINITY, Op, Term, node
from ...sums.prove.binders import SUM
from .limits import FIELD, evaluated

_EVENTUALLY = 8
"""Only large values matter at infinity, so a few terms can be split off a sum."""


class Limit(AtomKind):
    """`data` is its variable, its point and its side."""

    name = "limit"
    continuous = False

    def write(self, atom: Atom) -> Term:
        variable, point, side = atom.data
        return node(Op.LIMIT, variable.term, write(atom.args[0]), point, data=side)

    def prepare(self, session: Session, atom: Atom) -> None:
        variable, point, _ = atom.data
        atom.free = atom.free - {variable.name} | session.space.closure(point.names)


LIMIT = Limit()


def _neighbourhood(session: Session, term: Term) -> Domain:
    variable, body, point = term.args
    if direction(session, point) <= 0:
        return EVERYWHERE
    counts = any(part.op is Op.RANGE and variable.data in part.names for part in body.walk())
    return between(Op.RANGE if counts else Op.INTERVAL, UNIT * _EVENTUALLY, None)


def _of_monomial(session: Session, term: Term, variable: Variable, body: Poly) -> Poly:
    point = term.args[2]
    limit = node(Op.LIMIT, variable.term, write(body), point, data=term.data)
    if (value := session.attempt(evaluated, session, limit)) is not None:
        return value
    total = body.atom
    if total is not None and total.kind is SUM and point == INFINITY and total.data.domain.op is Op.RANGE:
        (low, high), summand = (total.data.domain.low, total.data.domain.high), total.args[0]
        runs_on = high is not None and (high - session.at(variable)).integer is not None
        fixed = not any(variable.name in part.term.names for part in summand.atoms)
        if runs_on and fixed and low is not None and variable.name not in low.free:
            endless = node(Op.RANGE, write(low), INFINITY)
            return session.normal(node(Op.SUM, total.data.term, write(summand), endless))
    return session.atom(LIMIT, body, data=(variable, point, "" if direction(session, point) else term.data))


@reads(FIELD, Op.LIMIT)
def _limit(session: Session, term: Term) -> Poly:
    if (value := session.attempt(evaluated, session, term)) is not None:
        return value
    variable, body = opened(session, term, _neighbourhood(session, term))
    parts = session.real(body).split(lambda atom: variable.name in atom.free)
    session.space.cite(FIELD, "linearity of limits")
    return Poly.sum(
        rest * _of_monomial(session, term, variable, alone(monomial)) if monomial else rest
        for monomial, rest in parts.items()
    )
