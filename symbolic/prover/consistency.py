"""The search for a contradiction among premises, which keeps a proof from being vacuous."""

from __future__ import annotations

from collections.abc import Iterator

from ..terms.term import INTEGERS, REALS, Op, Term, UnsupportedError, substitute
from .equations import eliminations, equations
from .linear import Row, infeasible
from .polynomial import Poly, UndefinedError
from .rules import NONZERO, ZERO
from .session import Session
from .sets import domain_of, is_infinite
from .signs import sign_of
from .solver import Clause, inconsistency
from .workspace import Premise, Trail, joint
from .zero import is_zero

_MAX_ELIMINATIONS, _MAX_ALTERNATIVES = 40, 2


def contradiction_in(session: Session, alternatives: int = _MAX_ALTERNATIVES) -> Trail | None:
    """What a contradiction rests on, if one is found."""
    # Solving an equation such as Var X = -1 hides the sign that makes it false, so signs are looked at first.
    trail, reasons = session.space.traced(_stated_false, session)
    if trail is not None:
        return trail | reasons
    for _ in range(_MAX_ELIMINATIONS):
        if (smaller := next(eliminations(session, None), None)) is None:
            break
        session = smaller
    for search in (_undefined, _stated_false, _linear, _nonlinear):
        trail, reasons = session.space.traced(search, session)
        if trail is not None:
            return trail | reasons
    return _in_every_case(session, alternatives)


def with_samples(session: Session, *, generic: bool) -> Session:
    """Add the general premises at the ends of their ranges, and if `generic` as if no set were empty.

    A contradiction may then mean only that the set is empty.
    """
    facts, samples = session.facts, list[Premise | None]()
    for general in (general for op in (Op.EQ, Op.GE) for general in facts.general.get(op, ())):
        [(name, where), *inner] = general.variables
        values = [end for end in where.args if where.op is Op.RANGE and not is_infinite(end)]
        if generic and not inner:
            statement, trail, _ = general.premise
            samples += [Premise(substitute(statement, {name: value}), trail) for value in values]
        if (generic or where in (INTEGERS, REALS)) and (domain := session.attempt(domain_of, session, where)):
            values.append(session.variable(domain, (), session.space.declared(name)).term)
        samples += [facts.instance(general, (value,)) for value in values if not inner]
        for equation in facts.plain.get(Op.EQ, ()) if general.places else ():
            samples += [sample for sample in facts.instances(general, equation.statement) if not sample.scope]
    kept = [Premise(sample.statement, sample.trail) for sample in samples if sample]
    return session.assuming(*kept) if kept else session


def _undefined(session: Session) -> Trail | None:
    """A premise that the solved equations make divide by zero."""
    for premise in (*session.facts.comparisons, *session.facts.plain.get(Op.EQ, ())):
        try:
            session.space.traced(list, map(session.normal, premise.statement.args))
        except UndefinedError:
            return premise.trail | joint(value.trail for value in session.solved.values())
        except UnsupportedError:
            continue
    return None


def _clauses(session: Session) -> Iterator[Clause]:
    session.order.load(Poly({}))
    yield from (Clause(c.poly, c.signs, c.trail) for c in list(session.order.constraints) if not c.scope)
    yield from (Clause(e.poly, ZERO, e.trail) for e in equations(session, None) if not e.scope)


def _stated_false(session: Session) -> Trail | None:
    for poly, signs, trail in _clauses(session):
        assert not isinstance(signs, Poly)
        if poly.value is not None:
            false = not sign_of(poly.value) & signs
        elif signs == ZERO:
            false = session.shows(poly, NONZERO) or (
                len(poly) == 1 and all(atom.kind.never_zero for atom in poly.atoms)
            )
        else:
            false = not signs & ZERO and bool(session.attempt(is_zero, session, poly))
        if false:
            return trail
    for premise in session.facts.plain.get(Op.MEMBER, ()):
        element, where = premise.statement.args
        found, trail = session.space.traced(session.attempt, session.normal, element)
        if where == INTEGERS and found is not None and found.value is not None and found.integer is None:
            return premise.trail | trail
    for premise in session.facts.plain.get(Op.HAS, ()):
        found, trail = session.space.traced(session.attempt, session.normal, premise.statement.args[0])
        if premise.statement.data in ("invertible", "positive-definite", "orthogonal") and found == Poly({}):
            return premise.trail | trail
    return None


def _linear(session: Session) -> Trail | None:
    clauses = [clause for clause in _clauses(session) if clause.poly.is_real and not clause.poly.shape]
    rows = session.order.rows_about([clause.poly for clause in clauses], frozenset(), everything=True)
    rows += [Row(side * poly, False, trail) for poly, signs, trail in clauses if signs == ZERO for side in (1, -1)]
    if (trail := infeasible(rows, session.space.meter)) is not None:
        return trail
    for poly, signs, stated in clauses:
        if signs == NONZERO and (above := infeasible([*rows, Row(poly, True)], session.space.meter)) is not None:
            if (below := infeasible([*rows, Row(-poly, True)], session.space.meter)) is not None:
                return stated | above | below
    return None


def _nonlinear(session: Session) -> Trail | None:
    clauses = [clause for clause in _clauses(session) if clause.poly.is_real and not clause.poly.shape]
    hard = [clause for clause in clauses if clause.signs != NONZERO and not _is_linear(clause.poly)]
    return inconsistency(session, clauses) if hard else None


def _is_linear(poly: Poly) -> bool:
    return all(len(m) < 2 and all(e == 1 for _, e in m) for m in poly.terms if any(atom.free for atom, _ in m))


def _in_every_case(session: Session, alternatives: int) -> Trail | None:
    choices = session.facts.plain.get(Op.OR, [])
    empty = [premise.trail for premise in choices if not premise.statement.args]
    if empty:
        return empty[0]
    if not alternatives or not choices:
        return None
    chosen = choices[min(alternatives, len(choices)) - 1]
    total = chosen.trail
    for case in chosen.statement.args:
        trail = contradiction_in(session.assuming(Premise(case)), min(alternatives, len(choices)) - 1)
        if trail is None:
            return None
        total |= trail
    return total


def is_impossible(session: Session, case: Term) -> bool:
    """Whether a case cannot arise."""
    trail = contradiction_in(session.assuming(Premise(case)), 0)
    session.space.used |= trail or 0
    return trail is not None
