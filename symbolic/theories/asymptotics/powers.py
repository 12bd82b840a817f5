"""What the way an expansion is written says of its limit. Nothing here decides a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ...model.derivation import Fact
from ...terms.term import INFINITY, ORDERINGS, ZERO, Op, Term, call, plain
from .signature import is_remainder, remainders


class Limit(NamedTuple):
    variable: Term
    point: Term
    is_clear: bool = True
    """Beside one power only, as in 3n + O(n²), the remainder may be meant as the larger part."""


def _rational(term: Term) -> Fraction | None:
    if term.op is Op.NUMBER:
        return Fraction(term.data)
    parts = [part for arg in term.args if (part := _rational(arg))]
    if term.op not in (Op.NEG, Op.DIV) or len(parts) < len(term.args):
        return None
    return -parts[0] if term.op is Op.NEG else parts[0] / parts[1]


def degree(term: Term, base: Term) -> Fraction | None:
    """The k of c·baseᵏ, where c is free of the base's variable. The term has no brackets."""
    if term == base:
        return Fraction(1)
    if _variable(base).data not in term.names:
        return Fraction(0)
    if term.op not in (Op.NEG, Op.MUL, Op.DIV, Op.POW) and term.data != "sqrt" and not is_remainder(term):
        return None
    parts = [part for arg in term.args if (part := degree(arg, base)) is not None]
    if len(parts) < len(term.args):
        return None
    if term.op is Op.POW:
        exponent = _rational(term.args[1])
        return None if exponent is None else parts[0] * exponent
    return parts[0] - parts[1] if term.op is Op.DIV else sum(parts, Fraction(0)) / (2 if term.data == "sqrt" else 1)


def _variable(base: Term) -> Term:
    return base.args[0] if base.args else base


def _bases(term: Term) -> Iterator[Term]:
    """The x and x − a that a term may be a power of."""
    if term.op is Op.SYMBOL or (term.op is Op.ADD and len(term.args) == 2 and _is_shift(*term.args)):
        yield term
    elif term.op in (Op.NEG, Op.MUL, Op.DIV, Op.POW) or term.data == "sqrt":
        yield from (base for arg in term.args[: 1 if term.op is Op.POW else None] for base in _bases(arg))


def _is_shift(variable: Term, offset: Term) -> bool:
    return variable.op is Op.SYMBOL and variable.data not in offset.names


def leading_base(terms: Sequence[Term]) -> tuple[Term, Fraction] | None:
    """The base whose powers rise, or else fall, through the terms of a series; and its last power."""
    terms = [plain(term) for term in terms]
    if len(terms) == 2 and all(term.names and term.ops.isdisjoint((Op.POW, Op.DIV, Op.APPLY)) for term in terms):
        return None  # a + b + … is a list
    for direction in (1, -1):
        for base in reversed(list(_bases(terms[-1]))):
            powers = [power for term in terms if (power := degree(term, base)) is not None]
            steady = all((later - earlier) * direction > 0 for earlier, later in pairwise(powers))
            if len(powers) == len(terms) > 1 and steady:
                return base, powers[-1]
    return None


def _point(base: Term) -> Term:
    offset = base.args[1] if base.args else ZERO
    return offset.args[0] if offset.op is Op.NEG else -offset if base.args else ZERO


def is_tied(limit: Limit, facts: Iterable[Fact]) -> bool:
    """Whether a premise may make another symbol move with the variable. At a finite point, |x| < r does not."""
    infinite = INFINITY in limit.point.walk()
    premises = (fact.statement for fact in facts if not fact.lemma and fact.statement.op is not Op.DEFINE)
    ties = (tie for tie in premises if limit.variable.data in tie.names and len(tie.names) > 1)
    return any(infinite or not _bounds_above(plain(tie), limit.variable) for tie in ties)


def _bounds_above(statement: Term, variable: Term) -> bool:
    if statement.op not in ORDERINGS:
        return False
    small, large = statement.args[:: -1 if statement.op in (Op.GT, Op.GE) else 1]
    return small in (variable, call("abs", variable)) and variable.data not in large.names


def written_limit(side: Term) -> Limit | None:
    """The limit in which a remainder is smaller than the terms that it is added to."""
    for total in plain(side).walk():
        last = total.args[-1] if total.op is Op.ADD else ZERO
        limits = []
        for base in dict.fromkeys(base for found in remainders(last)[:1] for base in _bases(found.args[0])):
            power, others = degree(last, base), {degree(term, base) for term in total.args[:-1]}
            gaps = [power - other for other in others if power is not None and other is not None]
            if any(gaps) and (min(gaps) >= 0 or max(gaps) <= 0):
                limits.append(Limit(_variable(base), _point(base) if max(gaps) > 0 else INFINITY, len(gaps) > 1))
        if len(limits) == 1:
            return limits[0]
    return None
