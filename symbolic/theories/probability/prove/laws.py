"""The density of a random symbol, and sums and integrals over all its values."""

from __future__ import annotations

from ....prover.factoring import reciprocal
from ....prover.polynomial import UNIT, Atom, Poly, alone, without
from ....prover.rules import NONNEGATIVE, AtomKind, reads
from ....prover.session import Session
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError, node, symbol
from ...algebra.prove import SYMBOL
from ...piecewise.prove import INDICATOR, indicator
from ...sums.prove.binders import INTEGRAL, SUM, Over
from .expectation import EXPECTATION, FIELD, Mean, conditioned, is_averaged, law_of, pinned


class Law(AtomKind):
    """The density of a random symbol at a value, jointly with an event: the arguments are these three."""

    name = "law"
    continuous = False
    signs = NONNEGATIVE

    def write(self, atom: Atom) -> Term:
        events = tuple(INDICATOR.statement(inner) for inner in atom.args[2].atoms)
        return node(Op.LAW, write(atom.args[0]), write(atom.args[1]), Term(Op.AND, events))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.random = atom.args[1].random


LAW = Law()


@reads(FIELD, Op.LAW)
def _law(session: Session, term: Term) -> Poly:
    variable, value = map(session.normal, term.args[:2])
    mean, event = conditioned(session, term.args[3:])
    joint = indicator(session, term.args[2]) * event
    if mean.given or variable.atom is None or variable.atom.kind is not SYMBOL:
        raise UnsupportedError("such a conditional density")
    if joint == UNIT and (law := law_of(session, variable.atom)) is not None:
        return session.normal(node(Op.PDF, term.args[1], law))
    parts = (session.atom(LAW, variable, value, alone(monomial)) * coefficient for monomial, coefficient in joint)
    return Poly.sum(parts) * reciprocal(session, mean.close(session, event))


@SUM.evaluations.add("definition of expectation", rank=100)
@INTEGRAL.evaluations.add("definition of expectation", rank=100)
def over_all_values(session: Session, over: Over, body: Poly) -> Poly | None:
    """Σₓ g(x) P(X = x, A) and ∫ g(x) p(x, A) dx are E[g(X); A]."""
    name, [monomial] = over.variable.name, body.terms
    for atom, count in monomial if over.domain.op is Op.WHOLE else ():
        value, rest, variable = session.at(over.variable), without(monomial, atom), symbol(over.domain.data)
        if atom.kind is LAW and atom.args[:2] == (session.normal(variable), value):
            event = atom.args[2]
        elif atom.kind is EXPECTATION and len(atom.args) == 1 and over.kind is SUM:
            pin = session.normal(variable).atom, value
            pins = [a for a, e in next(iter(atom.args[0].terms)) if e > 0 and pinned(a) == pin]
            if not pins:
                continue
            event = without(next(iter(atom.args[0].terms)), pins[0])
        else:
            continue
        if count == 1 and not rest.random and not is_averaged(rest * event, name):
            return Mean().close(session, session.substituted(rest * event, name, variable))
    return None
