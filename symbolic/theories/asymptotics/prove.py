"""An expansion holds if the difference of its sides, over a gauge on the right, is bounded or tends to zero.

A remainder on the left is its gauge times an unknown that stays bounded, or that tends to zero.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...prover.claims import CLAIMS
from ...prover.factoring import factors, reciprocal
from ...prover.polynomial import NIL, Poly
from ...prover.rules import NONNEGATIVE, NONPOSITIVE, NONZERO, ZERO
from ...prover.search import establish
from ...prover.session import Session
from ...prover.sets import direction
from ...prover.workspace import compared
from ...prover.writing import write
from ...terms.term import BINDERS, NAMED, Op, Term, UnsupportedError, substitute, symbol
from ..calculus.prove.limits import Expansion
from .signature import BIG_O, ELLIPSIS, is_remainder, remainders

_DEPTHS = (2, 4, 7, 12)


@dataclass
class _Unknowns:
    """One for each remainder, as no two need hide the same."""

    kinds: dict[str, str] = field(default_factory=dict)

    def put_in(self, term: Term) -> Term:
        if not remainders(term):
            return term
        if term.op in BINDERS or term.op in NAMED or (is_remainder(term) and remainders(term.args[0])):
            raise UnsupportedError("a remainder that need not be uniform")
        if not is_remainder(term):
            return term.map(self.put_in)
        name = f"§remainder {len(self.kinds)}"
        self.kinds[name] = term.data
        return symbol(name) * term.args[0]


@CLAIMS.add()
def is_expansion(session: Session, claim: Term) -> bool | None:
    if claim.op is not Op.ASYMPTOTIC:
        return None
    unknowns = _Unknowns()
    left = unknowns.put_in(claim.args[0])
    hidden = {name for name, kind in unknowns.kinds.items() if kind != ELLIPSIS}
    gap = left - unknowns.put_in(claim.args[1])
    allowed = [name for name in unknowns.kinds if name not in hidden]
    session.space.cite("expansions", "comparison of orders")
    if _is_multiple(session, session.real(gap), allowed, unknowns):
        return True
    if len(claim.args) < 4:
        return False
    variable, point = claim.args[2:]
    if variable.op is not Op.SYMBOL:
        return False
    expansion = Expansion(session, claim.names)
    for near in _approaches(session, expansion, variable, point):
        residual, gauges = _taken_apart(session.real(substitute(gap, {variable.data: write(near)})), allowed)
        if not _is_tame(residual, hidden, expansion):
            return False
        bounds = (
            session.attempt(_is_small, expansion, residual, gauge, unknowns.kinds[name] == BIG_O, unknowns)
            for name, gauge in gauges.items()
            if gauge.free.isdisjoint(hidden)
        )
        if not any(bounds):
            return False
    return True


def _taken_apart(poly: Poly, allowed: list[str]) -> tuple[Poly, dict[str, Poly]]:
    """Without the remainders that may absorb the difference, and the multiple in which each of them comes."""
    gauges = {}
    for name in allowed:
        atom = next((atom for atom in poly.atoms if atom.data == name), None)
        if atom is not None and (parts := poly.linear_in(atom)):
            gauges[name], poly = parts
    if any(not part.free.isdisjoint(allowed) for part in (poly, *gauges.values())):
        raise UnsupportedError("a remainder that the side is not linear in")
    return poly, gauges


def _is_multiple(session: Session, gap: Poly, allowed: list[str], unknowns: _Unknowns) -> bool:
    """Whether the difference is a numerical multiple of a gauge, which is enough in any limit."""
    residual, gauges = _taken_apart(gap, allowed)
    for monomial, part in residual.split(lambda atom: atom.data in unknowns.kinds).items():
        if not part.free.isdisjoint(unknowns.kinds) or any(power != 1 for _, power in monomial):
            return False
        vanishing = any(unknowns.kinds[atom.data] != BIG_O for atom, _ in monomial)
        fitting = (gauge for name, gauge in gauges.items() if vanishing or unknowns.kinds[name] == BIG_O)
        if not any(_is_number_times(part, gauge) for gauge in fitting):
            return False
    return bool(gauges)


def _is_number_times(poly: Poly, gauge: Poly) -> bool:
    ours, theirs = (each.split(lambda atom: bool(atom.free) or atom.kind.is_unknown) for each in (poly, gauge))
    if ours.keys() != theirs.keys() or any(part.value is None for part in theirs.values()):
        return False
    first = next(iter(ours))
    return all(ours[key] * theirs[first] == theirs[key] * ours[first] for key in ours)


def _sides(session: Session, variable: Term, point: Term) -> list[int]:
    distance = session.real(variable - point)
    return [1] if session.shows(distance, NONNEGATIVE) else [-1] if session.shows(distance, NONPOSITIVE) else [1, -1]


def _approaches(session: Session, expansion: Expansion, variable: Term, point: Term) -> Iterator[Poly]:
    if infinite := direction(session, point):
        yield expansion.near(None, -infinite)
    else:
        yield from (expansion.near(session.real(point), side) for side in _sides(session, variable, point))


def _is_tame(poly: Poly, hidden: set[str], expansion: Expansion) -> bool:
    """Whether bounded unknowns keep the coefficients bounded, as they would not in a denominator of their own."""
    atoms = [atom for atom in poly.deep if not atom.free.isdisjoint(hidden)]
    powers = [
        power for part in (poly, *(arg for atom in atoms for arg in atom.args)) for m in part.terms for power in m
    ]
    whole = all(isinstance(count, int) and count > 0 for atom, count in powers if atom.data in hidden)
    return whole and all(expansion.variable.name in atom.free for atom in atoms if atom.args)


def _is_small(expansion: Expansion, residual: Poly, gauge: Poly, bounded: bool, unknowns: _Unknowns) -> bool:
    """Whether the residual is O(gauge), or without `bounded` o(gauge)."""
    session = expansion.session
    for factor, _ in factors(session, gauge)[1]:
        if expansion.variable.name not in factor.free and not session.shows(factor, NONZERO):
            session.want(compared(Op.NE, factor))
            return False
    ratio = residual * reciprocal(session, gauge)
    for expansion.depth in _DEPTHS:
        series = session.attempt(expansion.of, ratio)
        if series is not None and series.error > 0:
            break
    else:
        return False
    vanishing = [name for name, kind in unknowns.kinds.items() if kind != BIG_O]
    for order, part in expansion.terms(series).items():
        for logs, coefficient in part.powers_of(expansion.log.atoms[0]).items() if order <= 0 else ():
            if order == 0 and (logs < 0 or (logs == 0 and bounded)):
                continue
            for name in vanishing if order == logs == 0 else ():
                coefficient = session.substituted(coefficient, name, NIL)
            if coefficient and not establish(session, coefficient, ZERO):
                return False
    return True
