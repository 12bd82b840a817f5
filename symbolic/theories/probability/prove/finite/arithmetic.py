"""What can be worked out at once when finite variables are replaced by their values."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from fractions import Fraction
from math import prod

from .....terms.term import COMPARISONS, ONE, ZERO, Op, Term, UnsupportedError, call, number

_COMPARE = {op: getattr(operator, op.value) for op in COMPARISONS}
_MOST_BITS = 4096
_NUMBER = Op.NUMBER  # Looking up an enum member is slow.

CONDITIONS = frozenset({*_COMPARE, Op.AND, Op.OR, Op.NOT, Op.IMPLIES, Op.IFF, Op.MEMBER})


def total(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term.args or term != ZERO]
    return folded(Term(Op.ADD, tuple(kept))) if len(kept) > 1 else kept[0] if kept else ZERO


def product(factors: Iterable[Term]) -> Term:
    kept = []
    for factor in factors:
        if factor.op is not _NUMBER or (factor.data and factor.data != 1):
            kept.append(factor)
        elif not factor.data:
            return ZERO
    return folded(Term(Op.MUL, tuple(kept))) if len(kept) > 1 else kept[0] if kept else ONE


def complement(term: Term) -> Term:
    return number(1 - term.data) if term.op is Op.NUMBER else ONE - term


def folded(term: Term) -> Term:
    """The term's value, if its arguments are numbers and the value is a rational one of fair size."""
    if term.op is Op.DIV and term.args[1] == ZERO:
        raise UnsupportedError("a division by zero for one value of a random variable")
    if not term.args or term.args[-1].op is not _NUMBER or any(arg.op is not _NUMBER for arg in term.args):
        return term
    value = _value(term, [arg.data for arg in term.args])
    return term if value is None else number(value)


def _value(term: Term, values: list[Fraction]) -> Fraction | int | None:
    first = values[0]
    match term.op, term.data:
        case Op.ADD, _:
            return sum(values)
        case Op.NEG, _:
            return -first
        case Op.MUL, _:
            return prod(values)
        case Op.DIV, _:
            return first / values[1]
        case Op.POW, _:
            return _power(first, values[1])
        case Op.CALL, "abs":
            return abs(first)
        case Op.CALL, "sign":
            return (first > 0) - (first < 0)
        case Op.CALL, "max" | "min":
            return max(values) if term.data == "max" else min(values)
        case Op.CALL, "log" | "sqrt" if first < 0 or (first == 0 and term.data == "log"):
            raise UnsupportedError(f"{term.data} outside its domain for one value of a random variable")
    return None


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    if (base == 0 and exponent < 0) or (base < 0 and exponent.denominator != 1):
        raise UnsupportedError("a power that is undefined for one value of a random variable")
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    return base**exponent.numerator if exponent.denominator == 1 and bits * abs(exponent) <= _MOST_BITS else None


def indicator(statement: Term) -> Term:
    """1 where the statement holds and 0 elsewhere, as a polynomial in indicators of what is still open."""
    args = statement.args
    match statement.op:
        case Op.AND:
            return product(map(indicator, dict.fromkeys(args)))
        case Op.OR:
            return complement(product(complement(indicator(arg)) for arg in dict.fromkeys(args)))
        case Op.NOT:
            return complement(indicator(args[0]))
        case Op.IMPLIES:
            return complement(product([indicator(args[0]), complement(indicator(args[1]))]))
        case Op.IFF:
            return product(indicator(Term(Op.IMPLIES, pair)) for pair in (args, args[::-1]))
        case Op.MEMBER if args[1].op is Op.FINITE:
            return indicator(Term(Op.OR, tuple(Term(Op.EQ, (args[0], member)) for member in args[1].args)))
        case op if op in _COMPARE and all(arg.op is Op.NUMBER for arg in args):
            return ONE if _COMPARE[op](args[0].data, args[1].data) else ZERO
        case Op.NE:
            return complement(call("indicator", Term(Op.EQ, args)))
        case Op.LE | Op.GE:
            return complement(call("indicator", Term(Op.GT if statement.op is Op.LE else Op.LT, args)))
    return call("indicator", statement)
