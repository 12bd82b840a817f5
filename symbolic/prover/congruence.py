"""A step whose sides differ in one part reduces to that part, whatever surrounds it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..terms.sorts import is_well_sorted, shape_of
from ..terms.term import BINDERS, NAMED, ONE, Op, Term, substitute
from ..terms.term import ZERO as NOUGHT
from .hooks import Hook
from .rules import NEGATIVE, ZERO, Signs, mirrored
from .search import compare
from .session import Session
from .sets import UNORIENTED, domain_of, is_infinite, oriented
from .workspace import Effort
from .writing import joined, write


class Pair(NamedTuple):
    """To be shown: `left - right` has one of the wanted signs, which are those of =, < or ≤."""

    left: Term
    right: Term
    wanted: Signs


MONOTONE: Hook[[Session, Pair], Iterator[list[Pair]]] = Hook()
"""For an inequality, lists of smaller ones that are enough for it."""
_ARITHMETIC = (Op.ADD, Op.NEG, Op.MUL, Op.DIV)
_POINTWISE = NAMED | {Op.CALL, Op.POW, Op.DIV, Op.TRANSPOSE, Op.ENTRY}
_OVER_A_SET = (Op.SUM, Op.PRODUCT, Op.INTEGRAL, Op.EXTREMUM)
_MAX_PAIRS, _GLANCE = 5, 400


def at_a_glance(session: Session, left: Term, right: Term, wanted: Signs, effort: Effort = Effort.NORMAL_FORM) -> bool:
    """Whether a comparison holds for little work. Multiplying out a long sum may take more than its parts do."""
    space = session.space
    return bool(space.limited(space.meter.left // 4, space.within, effort, compare, session, left, right, wanted))


def _is_unreadable(session: Session, term: Term) -> bool:
    def fails() -> bool:
        return session.attempt(session.normal, term) is None

    return bool(session.space.traced(session.space.limited, _GLANCE, fails)[0])


def by_parts(session: Session, left: Term, right: Term, wanted: Signs) -> bool:
    pair = Pair(left, right, wanted) if wanted == ZERO or wanted & NEGATIVE else Pair(right, left, mirrored(wanted))
    hidden = _is_unreadable(session, left - right)
    if hidden and not is_well_sorted(left - right, session.space.scoped_context(left.names | right.names)):
        return False
    if found := _descend(session, pair, hidden):
        session.space.cite("", "congruence" if wanted == ZERO else "monotonicity")
    return found


def _descend(session: Session, pair: Pair, hidden: bool) -> bool:
    """`hidden` says that the search on the whole step does not see this part as it stands."""
    inside = hidden or pair.left.op not in (_ARITHMETIC if pair.wanted == ZERO else _ARITHMETIC[:2])
    options, reasons = _reductions(session, pair), 0
    while True:
        parts, trail = session.space.traced(session.attempt, next, options, None)
        if parts is None:
            return False
        reasons |= trail
        if len(parts) <= _MAX_PAIRS and session.attempt(_all_hold, session, parts, inside):
            session.space.used |= reasons
            return True


def _all_hold(session: Session, parts: list[Pair], hidden: bool) -> bool:
    return all(_holds(session, part, hidden) for part in parts)


def _holds(session: Session, pair: Pair, hidden: bool) -> bool:
    space = session.space
    if is_infinite(pair.left) or is_infinite(pair.right):
        return False
    effort = Effort.EQUATIONS if hidden and pair.wanted == ZERO else Effort.NORMAL_FORM
    if (pair.left == pair.right and pair.wanted & ZERO) or at_a_glance(session, *pair, effort):
        return True
    if pair.left == NOUGHT and Op.ADD not in pair.right.ops and pair.wanted != ZERO:
        return False  # no search finds the sign of a product that a glance does not
    if space.limited(space.meter.left * 2 // 3, _descend, session, pair, hidden):
        return True
    return hidden and bool(space.limited(space.meter.left * 4 // 5, compare, session, *pair))


def _reductions(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    if Op.ADD in (left.op, right.op):
        ours, theirs = uncommon(summands(left), summands(right))
        if len(ours) == len(theirs) > 1:
            loosest = [wanted | ZERO] * (len(ours) - 1) + [wanted]
            yield [Pair(*each) for each in zip(ours, theirs, loosest, strict=True)]
        if len(ours) < len(summands(left)):
            yield [Pair(joined(Op.ADD, ours, NOUGHT), joined(Op.ADD, theirs, NOUGHT), wanted)]
    elif left.op is right.op is Op.NEG:
        yield [Pair(right.args[0], left.args[0], wanted)]
    elif wanted != ZERO:
        yield from MONOTONE.all(session, pair)
    elif Op.MUL in (left.op, right.op):
        yield from _equal_products(session, left, right)
    elif is_alike(left, right) and left.op in _POINTWISE and left.data != "indicator" and left.args:
        yield [Pair(*each, ZERO) for each in zip(left.args, right.args, strict=True) if each[0] != each[1]]
    elif bodies := bodies_of(session, left, right):
        yield [Pair(*bodies, ZERO)]
    elif is_alike(left, right) and left.op in (Op.SUM, Op.PRODUCT):
        yield from _reindexed(session, left, right)


def _reindexed(session: Session, left: Term, right: Term) -> Iterator[list[Pair]]:
    """Over ranges of one length, the terms may match after a shift, or in a sum from the other end."""
    ours, theirs = (domain_of(session, side.args[2]) for side in (left, right))
    if ours.op is not Op.RANGE or theirs.op is not Op.RANGE or ours.low is None or theirs.low is None:
        return
    lengths = [None if each.high is None or each.low is None else each.high - each.low for each in (ours, theirs)]
    if lengths[0] != lengths[1] or not session.is_integer(theirs.low - ours.low):
        return
    if ours.high is None and left.args[0].data not in left.args[1].names:
        return  # it diverges, and would take in any term that was dropped
    index = session.variable(ours, left.names | right.names)
    places = [session.at(index) - ours.low + theirs.low]
    places += [theirs.high + ours.low - session.at(index)] if left.op is Op.SUM and theirs.high is not None else []
    for place in places:
        first = substitute(left.args[1], {left.args[0].data: index.term})
        session.space.cite("sums", "shift of the index")
        yield [Pair(first, substitute(right.args[1], {right.args[0].data: write(place)}), ZERO)]


def _equal_products(session: Session, left: Term, right: Term) -> Iterator[list[Pair]]:
    context = session.space.scoped_context(left.names | right.names)
    ours, theirs = factors_of(left), factors_of(right)
    count = len(ours)
    for factor in list(ours):
        if factor in theirs and not shape_of(factor, context):
            ours.remove(factor)
            theirs.remove(factor)
    for end in (0, -1):
        while len(ours) > 1 and len(theirs) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    if len(ours) < count:
        yield [Pair(joined(Op.MUL, ours, ONE), joined(Op.MUL, theirs, ONE), ZERO)]


def is_alike(left: Term, right: Term) -> bool:
    return (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args))


def bodies_of(session: Session, left: Term, right: Term, *, ordered: bool = False) -> tuple[Term, Term] | None:
    """Of two expectations, or of two binders at one element of their set. `ordered` excludes a reversed integral."""
    if not is_alike(left, right):
        return None
    if left.op is Op.EXPECT:
        return (left.args[0], right.args[0]) if left.args[1:] == right.args[1:] else None
    if left.op not in BINDERS or left.op not in _OVER_A_SET or left.args[2] != right.args[2]:
        return None
    declared, other = (session.space.declared(side.args[0].data) for side in (left, right))
    where = left.args[2]
    domain, direction = oriented(session, where) if left.op is Op.INTEGRAL else (domain_of(session, where), 1)
    if declared.shape != other.shape or (ordered and (direction < 0 or domain.data == UNORIENTED)):
        return None
    variable = session.variable(domain, left.names | right.names, declared)
    first, second = (substitute(side.args[1], {side.args[0].data: variable.term}) for side in (left, right))
    return first, second


def summands(term: Term) -> list[Term]:
    if term.op is Op.NEG and term.args[0].op in (Op.ADD, Op.NEG):
        return [part.args[0] if part.op is Op.NEG else -part for part in summands(term.args[0])]
    return [part for arg in term.args for part in summands(arg)] if term.op is Op.ADD else [term]


def factors_of(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in factors_of(arg)] if term.op is Op.MUL else [term]


def uncommon(ours: Sequence[Term], theirs: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    left, right = [], list(theirs)
    for part in ours:
        if part in right:
            right.remove(part)
        else:
            left.append(part)
    return left, right
