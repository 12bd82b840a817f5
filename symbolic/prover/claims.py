"""Statements of every form, reduced to comparisons."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..terms.sorts import shape_of
from ..terms.term import BINDERS, FALSE, INTEGERS, ZERO, Op, Term, UnsupportedError, fresh_name, node, substitute
from . import rules
from .congruence import at_a_glance, by_parts
from .consistency import is_impossible
from .facts import negation
from .hooks import Hook
from .search import compare
from .session import Session
from .sets import evident, is_infinite, membership, oriented, quantified
from .workspace import Effort, Premise
from .writing import renamed, subterms

CLAIMS: Hook[[Session, Term], bool] = Hook()
"""Proofs of statements that are no comparisons of finite values."""
_MAX_ALTERNATIVES, _PARTS_BUDGET = 6, 16_000
_TRANSPARENT = (Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.SUM, Op.PRODUCT, Op.INTEGRAL)


def holds(session: Session, claim: Term) -> bool:
    return bool(session.attempt(_holds, session, claim))


def _holds(session: Session, claim: Term) -> bool:
    op, args = claim.op, claim.args
    if op is Op.EQ:
        return _equal(session, *args)
    if op in rules.RELATIONS:
        if is_infinite(args[0]) or is_infinite(args[1]):
            return False
        return _compared(session, args[0], args[1], rules.RELATIONS[op])
    match op:
        case Op.AND:
            return all(holds(session, part) for part in args)
        case Op.OR:
            return _some(session, claim)
        case Op.NOT:
            return negation(args[0]).op is not Op.NOT and holds(session, negation(args[0]))
        case Op.IMPLIES:
            return _follows(session, *args)
        case Op.IFF:
            return _follows(session, args[0], args[1]) and _follows(session, args[1], args[0])
        case Op.FORALL:
            return holds(session, quantified(session, claim))
        case Op.MEMBER if args[1] != INTEGERS and not evident(session, claim):
            parts = membership(*args)
            return parts is not None and session.real(args[0]).is_real and holds(session, node(Op.AND, *parts))
        case Op.OFFSET | Op.PROPORTIONAL:
            return _up_to_constant(session, claim)
    shown = CLAIMS.first(session, claim)
    return evident(session, claim) if shown is None else shown


def _equal(session: Session, left: Term, right: Term) -> bool:
    if left.op in (Op.TUPLE, Op.DISTRIBUTION):
        alike = (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args))
        return alike and all(_equal(session, *pair) for pair in zip(left.args, right.args, strict=True))
    if is_infinite(right):
        return bool(CLAIMS.first(session, node(Op.EQ, left, right)))
    return bool(session.attempt(_has_equal_bodies, session, left, right)) or _compared(session, left, right, rules.ZERO)


def _compared(session: Session, left: Term, right: Term, wanted: rules.Signs) -> bool:
    """The normal form, then the parts that differ, then the whole: first with costly terms kept whole, then without."""
    space = session.space
    if wanted == rules.NONZERO or (space.effort is Effort.NORMAL_FORM and wanted == rules.ZERO):
        return compare(session, left, right, wanted)
    if space.effort is Effort.NORMAL_FORM:
        return at_a_glance(session, left, right, wanted)

    def within_share(method: Callable[[Session, Term, Term, rules.Signs], bool], chosen: Session) -> bool:
        budget = min(space.meter.left * 3 // 5, _PARTS_BUDGET)
        return bool(space.limited(budget, chosen.attempt, method, chosen, left, right, wanted))

    plain = partial(space.within, Effort.NORMAL_FORM, compare) if wanted == rules.ZERO else at_a_glance
    if plain(session, left, right, wanted):
        return True
    is_costly = wanted != rules.ZERO and not rules.COSTLY.isdisjoint(map(rules.head_of, subterms([left, right])))
    coarse = session.coarsened() if is_costly else session
    if within_share(by_parts, coarse) or (is_costly and within_share(compare, coarse)):
        return True
    return compare(session, left, right, wanted)


def _has_equal_bodies(session: Session, left: Term, right: Term) -> bool:
    """Sides that differ only inside a sum or integral are compared there, before anything is multiplied out."""
    crossed = False
    while (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args)) and left.op in _TRANSPARENT:
        if left.op in BINDERS:
            if left.args[2] != right.args[2] or shape_of(left.args[0], session.space.context) != shape_of(
                right.args[0], session.space.context
            ):
                break
            domain = oriented(session, left.args[2])[0]
            variable = session.variable(domain, left.names | right.names, session.space.declared(left.args[0].data))
            left, right = (substitute(side.args[1], {side.args[0].data: variable.term}) for side in (left, right))
            crossed = True
        elif len(different := [pair for pair in zip(left.args, right.args, strict=True) if pair[0] != pair[1]]) == 1:
            [(left, right)] = different
        else:
            break
        if crossed and left.op not in BINDERS:
            break
    if crossed and left.op is right.op is Op.POW and left.args[1] == right.args[1]:
        left, right = left.args[0], right.args[0]
    return crossed and session.space.within(Effort.NORMAL_FORM, compare, session, left, right, rules.ZERO)


def _some(session: Session, claim: Term) -> bool:
    if evident(session, claim):
        return True
    if claim == FALSE or len(claim.args) > _MAX_ALTERNATIVES:
        return False
    first, *others = claim.args
    if any(holds(session, part) for part in claim.args):
        return True
    if any(session.space.declared(name).random for name in claim.names):
        return False
    return bool(others) and _follows(session, negation(node(Op.OR, *others)), first, vacuously=True)


def _follows(session: Session, antecedent: Term, consequent: Term, *, vacuously: bool = False) -> bool:
    if antecedent.op in (Op.OFFSET, Op.PROPORTIONAL):
        return False
    inner = session.assuming(Premise(antecedent, 0, session.space.scope(antecedent.names)))
    return holds(inner, consequent) or (vacuously and is_impossible(session, antecedent))


def _up_to_constant(session: Session, claim: Term) -> bool:
    """Compare the sides at two values of the variables, both of which meet the stated ranges."""
    left, right, *variables = claim.args
    varying = frozenset[str]().union(*(variable.names for variable in variables))
    if not varying:
        raise UnsupportedError("no variable is named")
    session = _without_equations_in(session, varying)
    if claim.op is Op.OFFSET and any(part.op is Op.ANTIDERIVATIVE for part in claim.walk()):
        if len(variables) > 1:
            raise UnsupportedError("antiderivatives in several variables")
        [variable] = variables
        slope = node(Op.DERIVATIVE, variable, left - right, variable)
        return variable.op is Op.SYMBOL and compare(session, slope, ZERO, rules.ZERO)
    taken = {part.data for term in (claim, *(p.statement for p in session.premises)) for part in term.walk()}
    names: dict[str, str] = {}
    for name in sorted(varying):
        names[name] = fresh_name(name, {*taken, *names.values()})
    moved = [p._replace(statement=renamed(p.statement, names)) for p in session.premises if p.statement.names & varying]
    both = session.assuming(*moved)
    left_there, right_there = renamed(left, names), renamed(right, names)
    if claim.op is Op.OFFSET:
        return compare(both, left - right, left_there - right_there, rules.ZERO)
    return compare(both, left * right_there, left_there * right, rules.ZERO) and compare(
        session, left / right, ZERO, rules.NONZERO
    )


def _without_equations_in(session: Session, varying: frozenset[str]) -> Session:
    """An equation at one point says nothing of how things vary."""

    def pins(statement: Term) -> bool:
        return bool(statement.names & varying) and any(part.op is Op.EQ for part in statement.walk())

    return Session(session.space, (premise for premise in session.premises if not pins(premise.statement)))
