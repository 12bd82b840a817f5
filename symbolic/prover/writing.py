"""From a normal form back to a term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from flint import fmpq

from ..terms.term import BINDERS, NAMED, ONE, ZERO, Op, Term, call, number
from .polynomial import Atom, Exponent, Monomial, Poly

_HALF = Fraction(1, 2)


def write(poly: Poly) -> Term:
    # A positive term goes first, and the constant last.
    ordered = sorted(poly, key=lambda item: (item[1] < 0, not item[0], [(atom, -e) for atom, e in item[0]]))
    parts = [_signed(monomial, coefficient) for monomial, coefficient in ordered]
    return joined(Op.ADD, parts, ZERO)


def joined(op: Op, parts: Sequence[Term], empty: Term) -> Term:
    return Term(op, tuple(parts)) if len(parts) > 1 else parts[0] if parts else empty


def _signed(monomial: Monomial, coefficient: fmpq) -> Term:
    above = [_power(atom, e) for atom, e in sorted(monomial, key=lambda power: bool(power[0].shape)) if e > 0]
    below = [_power(atom, -e) for atom, e in monomial if e < 0]
    for factors, whole in ((above, abs(int(coefficient.p))), (below, int(coefficient.q))):
        if whole != 1:
            factors.insert(0, number(whole))
    term = joined(Op.MUL, above, ONE)
    if below:
        term /= joined(Op.MUL, below, ONE)
    return -term if coefficient < 0 else term


def _power(atom: Atom, exponent: Exponent) -> Term:
    if exponent == 1:
        return atom.term
    return call("sqrt", atom.term) if exponent == _HALF else atom.term**exponent


def renamed(term: Term, names: dict[str, str]) -> Term:
    """The term with other names for some free symbols, tables and functions; the new names must be unused."""
    if term.names.isdisjoint(names):
        return term
    if term.op in BINDERS:
        variable, body, where = term.args
        inner = {old: new for old, new in names.items() if old != variable.data}
        return term.with_args((variable, renamed(body, inner), renamed(where, names)))
    args = tuple(renamed(arg, names) for arg in term.args)
    return Term(term.op, args, names.get(term.data, term.data) if term.op in NAMED else term.data)


def subterms(terms: Iterable[Term]) -> Iterator[Term]:
    """Each distinct subterm once; unfolded definitions share theirs."""
    seen: set[Term] = set()
    pending = list(terms)[::-1]
    while pending:
        term = pending.pop()
        if term not in seen:
            seen.add(term)
            yield term
            pending.extend(reversed(term.args))
