"""Sets in normal form, infinite bounds, and membership."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms.sorts import Sort
from ..terms.term import INFINITY, INTEGERS, REALS, Op, Term, UnsupportedError, node, substitute, symbol
from .hooks import Hook
from .polynomial import Poly
from .rules import NEGATIVE, NONNEGATIVE, POSITIVE, RELATIONS
from .workspace import Domain, Variable
from .writing import write

if TYPE_CHECKING:
    from .session import Session

EVIDENT: Hook[[Session, Term], bool] = Hook()
"""Cheap reasoning about other statements than comparisons."""
UNORIENTED = "<>"
"""The ends of an interval of integration whose bounds may stand in either order."""
EVERYWHERE = Domain(Op.NAMED_SET, "R")
"""The domain of a variable of differentiation, of which nothing is known."""
LINE = Domain(Op.INTERVAL, "()", None, None, node(Op.INTERVAL, -INFINITY, INFINITY, data="()"))


def is_infinite(term: Term) -> bool:
    arithmetic = term.op in (Op.ADD, Op.NEG, Op.MUL, Op.DIV)
    return term == INFINITY or (arithmetic and any(map(is_infinite, term.args)))


def direction(session: Session, term: Term) -> int:
    """+1 or -1 for an infinite term such as (-inf - mu)/sigma, and 0 for a finite one."""
    if not is_infinite(term):
        return 0
    parts = [direction(session, arg) for arg in term.args]
    if term.op is Op.CONSTANT or term.op is Op.NEG:
        return -parts[0] if parts else 1
    if term.op is Op.ADD and len(signs := set(parts) - {0}) == 1:
        return signs.pop()
    if term.op is Op.MUL or (term.op is Op.DIV and not parts[1]):
        result = 1
        for arg, part in zip(term.args, parts, strict=True):
            result *= part or {POSITIVE: 1, NEGATIVE: -1}.get(session.sign(session.real(arg)), 0)
        if result:
            return result
    raise UnsupportedError("an infinite bound of unknown sign")


def between(op: Op, low: Poly | None, high: Poly | None, ends: str = "()") -> Domain:
    data = None if op is Op.RANGE else ends
    bounds = (-INFINITY if low is None else write(low), INFINITY if high is None else write(high))
    return Domain(op, data, low, high, Term(op, bounds, data))


def domain_of(session: Session, term: Term) -> Domain:
    if term == REALS:
        return LINE
    if term == INTEGERS:
        return between(Op.RANGE, None, None)
    if term.op not in (Op.RANGE, Op.INTERVAL):
        return Domain(term.op, term.data, term=term)
    low, high = (direction(session, bound) for bound in term.args)
    if low > 0 or high < 0:
        raise UnsupportedError("a range that starts at infinity")
    first, last = (None if side else session.real(bound) for side, bound in zip((low, high), term.args, strict=True))
    return between(term.op, first, last, term.data)


def oriented(session: Session, term: Term) -> tuple[Domain, int]:
    """A domain of integration, and -1 if its bounds had to be exchanged."""
    if term.op is not Op.INTERVAL:
        return domain_of(session, term), 1
    first, last = (direction(session, bound) for bound in term.args)
    if first or last:
        bounds = term.args if first < last else term.args[::-1]
        return domain_of(session, Term(Op.INTERVAL, bounds, "()")), 1 if first < last else -1
    low, high = map(session.real, term.args)
    if session.shows(high - low, NONNEGATIVE):
        return between(Op.INTERVAL, low, high), 1
    if session.shows(low - high, NONNEGATIVE):
        return between(Op.INTERVAL, high, low), -1
    return between(Op.INTERVAL, low, high, UNORIENTED), 1


def quantified(session: Session, statement: Term) -> Term:
    """The body of a FORALL, at an arbitrary element of its set."""
    where = statement.args[2]
    return opened(session, statement, oriented(session, where)[0] if statement.data else domain_of(session, where))[1]


def opened(session: Session, binder: Term, domain: Domain, declared: Sort | None = None) -> tuple[Variable, Term]:
    """A variable of the domain, and the binder's body in terms of it."""
    name, body = binder.args[0].data, binder.args[1]
    variable = session.variable(domain, body.names - {name}, declared or session.space.declared(name))
    return variable, substitute(body, {name: symbol(variable.name)})


def membership(element: Term, where: Term) -> list[Term] | None:
    """Statements that together say that an element is in a set, if comparisons and integrality can."""
    if where == REALS:
        return []
    if where.op is Op.WITHOUT:
        inner = membership(element, where.args[0])
        rest = [node(Op.MEMBER, element, where.args[0])] if inner is None else inner
        return [*rest, node(Op.NE, element, where.args[1])]
    if where.op is Op.SUCH:
        variable, condition, within = where.args
        met = substitute(condition, {variable.data: element})
        inner = [] if within.op is Op.WHOLE else membership(element, within)
        rest = [node(Op.MEMBER, element, within)] if inner is None else inner
        return [*rest, *(met.args if met.op is Op.AND else [met])]
    if where.op is Op.FINITE:
        return [Term(Op.OR, tuple(node(Op.EQ, element, value) for value in where.args))]
    if where.op not in (Op.RANGE, Op.INTERVAL) or where.data == UNORIENTED:
        return None
    ends = where.data or "[]"
    parts = [node(Op.MEMBER, element, INTEGERS)] if where.op is Op.RANGE else []
    for bound, op, usual in zip(
        where.args,
        (Op.GE if ends[0] == "[" else Op.GT, Op.LE if ends[1] == "]" else Op.LT),
        (-INFINITY, INFINITY),
        strict=True,
    ):
        if bound != usual:
            parts.append(node(op, element, bound))
    return parts


def conditions_of(element: Term, where: Term) -> list[Term]:
    """What a set that is given by a condition says of its element, which may be a vector."""
    return membership(element, where) or [] if where.op is Op.SUCH else []


def contains(session: Session, where: Term, element: Poly) -> bool:
    """Whether cheap reasoning shows that the element is in the set."""
    return bool(session.attempt(_contains, session, where, element))


def _contains(session: Session, where: Term, element: Poly) -> bool:
    atom = element.atom
    variable = None if atom is None else session.space.variables.get(atom.data if isinstance(atom.data, str) else "")
    if variable:
        own = variable.domain.term
        if domain_of(session, where).term in (own, *own.args[: own.op is Op.WITHOUT]):
            return True
    if where == INTEGERS:
        return session.is_integer(element)
    if where.op is Op.WHOLE:
        # A value put into the slot of a density is one of that slot's values.
        return not variable
    parts = membership(write(element), where)
    if parts is None:
        return session.facts.states(node(Op.MEMBER, write(element), where))
    return element.is_real and all(evident(session, part) for part in parts)


def evident(session: Session, statement: Term) -> bool:
    """Whether cheap reasoning shows a statement."""
    return bool(session.attempt(_evident, session, statement))


def _evident(session: Session, statement: Term) -> bool:
    op, args = statement.op, statement.args
    if op in RELATIONS:
        return session.shows(session.scalar(args[0]) - session.scalar(args[1]), RELATIONS[op])
    if op in (Op.AND, Op.OR):
        return (all if op is Op.AND else any)(evident(session, arg) for arg in args)
    if op is Op.MEMBER:
        return contains(session, args[1], session.normal(args[0]))
    if op is Op.FORALL:
        return evident(session, quantified(session, statement))
    shown = EVIDENT.first(session, statement)
    return session.facts.states(statement) if shown is None else shown
