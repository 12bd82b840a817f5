"""What it takes for a term to be defined, read off the term as written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from ..terms.context import Context
from ..terms.operators import operator_of
from ..terms.sorts import shape_of
from ..terms.term import BINDERS, INTEGERS, ZERO, Op, Term, node, substitute
from .facts import STATEMENTS, cells, negation
from .hooks import Hook
from .sets import is_infinite


class Role(Enum):
    ASSUMED = auto()
    """May be assumed wherever it arises, as that a denominator is not zero."""
    REAL = auto()
    """Keeps a logarithm or root real: assumed on the left of a claim, and to be shown on its right."""
    IMPLICIT = auto()
    """Goes without saying, as that the n of a sum up to n is an integer."""
    TACIT = auto()
    """Built into an atom, as that a density is positive. Reported only if a proof has this role as a label."""


CONDITIONS: Hook[[Term, Context], Iterable[tuple[Term, Role]]] = Hook()
"""What an operator needs of its arguments."""


class Condition(NamedTuple):
    statement: Term
    role: Role
    usable: Term | None
    """What a proof may take from it. Under an integral it may fail at some points."""


def numeral(term: Term) -> Fraction | None:
    """The value of a number, also of one written as -1/2."""
    if term.op is Op.NUMBER:
        return Fraction(term.data)
    if term.op not in (Op.NEG, Op.DIV):
        return None
    first, last = numeral(term.args[0]), numeral(term.args[-1])
    if first is None or last is None:
        return None
    return -first if term.op is Op.NEG else first / last if last else None


class Domains:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._known: dict[Term, tuple[Condition, ...]] = {}

    def of(self, term: Term) -> tuple[Condition, ...]:
        """Inner conditions come before those that rest on them."""
        if not term.args:
            return ()
        if term not in self._known:
            own = (Condition(statement, role, statement) for statement, role in self._own(term))
            self._known[term] = tuple(dict.fromkeys((*self._inherited(term), *own)))
        return self._known[term]

    def _inherited(self, term: Term) -> Iterator[Condition]:
        if term.op in BINDERS:
            yield from self.of(term.args[2])
            yield from (_bound(term, condition) for condition in self.of(term.args[1]) if not _is_own(term, condition))
        elif term.op is Op.CASES:
            earlier: list[Term] = []
            for value, test in zip(term.args[::2], term.args[1::2], strict=True):
                yield from (_guarded(earlier, condition) for condition in self.of(test))
                yield from (_guarded([*earlier, test], condition) for condition in self.of(value))
                earlier.append(negation(test))
        elif term.op in (Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE) and (events := _events(term)):
            yield from (_guarded(events, condition) for arg in term.args for condition in self.of(arg))
        else:
            yield from (condition for arg in term.args for condition in self.of(arg))

    def _own(self, term: Term) -> Iterator[tuple[Term, Role]]:
        op, args = term.op, term.args
        yield from ((need, Role.ASSUMED if need.op is Op.NE else Role.REAL) for need in operator_of(term).domain(*args))
        yield from CONDITIONS.all(term, self.context)
        if op is Op.DIV and not is_infinite(args[1]) and not numeral(args[1]):
            yield node(Op.NE, args[1], ZERO), Role.ASSUMED
        elif op is Op.POW:
            yield from self._of_power(*args)
        if op in (Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE) and (events := _events(term)):
            yield node(Op.GT, node(Op.PROBABILITY, node(Op.AND, *events)), ZERO), Role.IMPLICIT

    def _of_power(self, base: Term, exponent: Term) -> Iterator[tuple[Term, Role]]:
        value = numeral(exponent)
        if shape_of(base, self.context):
            if value is not None and value.denominator != 1:
                yield node(Op.HAS, base, data="positive-definite"), Role.REAL
            elif value is not None and value < 0:
                yield node(Op.HAS, base, data="invertible"), Role.ASSUMED
        elif value is None:
            if base.op is not Op.CONSTANT and not (numeral(base) or 0) > 0:
                yield node(Op.OR, node(Op.GE, base, ZERO), node(Op.MEMBER, exponent, INTEGERS), data="power"), Role.REAL
        else:
            if value.denominator != 1:
                yield node(Op.GE, base, ZERO), Role.REAL
            if value < 0:
                yield node(Op.NE, base, ZERO), Role.ASSUMED


def _events(term: Term) -> list[Term]:
    return [arg for arg in term.args[2 if term.op is Op.COVARIANCE else 1 :] if arg.op in STATEMENTS]


def _guarded(guards: list[Term], condition: Condition) -> Condition:
    if not guards or condition.role is Role.IMPLICIT:
        return condition
    return Condition(node(Op.IMPLIES, node(Op.AND, *guards), condition.statement), condition.role, None)


def _is_own(binder: Term, condition: Condition) -> bool:
    """A bound value is not assumed to be in a support, nor a bound index in the range of a matrix."""
    statement = condition.statement
    while statement.op is Op.FORALL:
        statement = statement.args[1]
    placed = statement.op is Op.MEMBER and statement.args[1] != INTEGERS
    return placed and binder.op is not Op.DERIVATIVE and binder.args[0].data in condition.statement.names


def _bound(binder: Term, condition: Condition) -> Condition:
    variable, _, where = binder.args
    statement, role, usable = condition
    if variable.data not in statement.names:
        return condition
    if binder.op in (Op.DERIVATIVE, Op.ANTIDERIVATIVE):
        point = {variable.data: where}
        return Condition(substitute(statement, point), role, usable and substitute(usable, point))
    if binder.op is Op.LIMIT:
        return Condition(Term(Op.LIMIT, (variable, statement, where), binder.data), role, None)
    if binder.op is Op.INTEGRAL and where.op is Op.INTERVAL:
        where = Term(Op.INTERVAL, where.args, "()")
    if usable and binder.op is Op.INTEGRAL and where.op is not Op.WHOLE:
        if not any(variable.data in arg.names for *_, arg in cells(usable)):
            usable = Term(Op.GE, usable.args) if usable.op in (Op.GT, Op.GE) else None
    general = node(Op.FORALL, variable, statement, where, data="integral" if binder.op is Op.INTEGRAL else None)
    return Condition(general, role, usable and node(Op.FORALL, variable, usable, where))
