"""Limits, by expansion in a small positive t."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import factorial
from typing import NamedTuple

from ....prover.claims import CLAIMS
from ....prover.factoring import BASE, cancelled, reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Exponent, Poly, exponent_of
from ....prover.rules import NEGATIVE, NONZERO, POSITIVE, RELATIONS, ZERO, Signs
from ....prover.search import establish
from ....prover.session import Session
from ....prover.sets import between, direction
from ....prover.writing import write
from ....prover.zero import is_zero
from ....terms.term import Op, Term, UnsupportedError, substitute
from ...algebra.prove import FUNCTION, SYMBOL, pi
from ...exponential.prove.exponents import PHASE, power
from ...exponential.prove.powers import ABS, EXP, LOG, exponential, logarithm
from ...piecewise.prove import INDICATOR
from ...special.prove import ERF
from ...trigonometry.prove import ARCTAN, Wave
from .derivatives import derivative

FIELD, _DEPTHS = "limits", (2, 4, 7)
_EXACT = 1000
_SLIGHT = Fraction(1, 10**12)
"""Stands for an unknown positive order."""


class Series(NamedTuple):
    """A sum of powers of t and of log t, with an error of order `error`, up to logarithms."""

    poly: Poly
    error: Exponent


class Expansion:
    def __init__(self, session: Session, avoid: Iterable[str], depth: int = _DEPTHS[0]) -> None:
        self.session, self.depth = session, depth
        self.variable = session.variable(between(Op.INTERVAL, NIL, None, "(]"), avoid)
        self.t = session.at(self.variable)
        self.log = logarithm(session, self.t)

    def near(self, point: Poly | None, side: int) -> Poly:
        """A value above (+1) or below (-1) a point; None is the infinity that is approached from that side."""
        return reciprocal(self.session, self.t) * -side if point is None else point + self.t * side

    def terms(self, series: Series) -> dict[Exponent, Poly]:
        terms = sorted(series.poly.powers_of(self.t.atoms[0]).items(), key=lambda term: term[0])
        return {order: part for order, part in terms if order < series.error and not is_zero(self.session, part)}

    def _order(self, series: Series) -> Exponent:
        return next(iter(self.terms(series)), series.error)

    def _power_of_t(self, order: Exponent) -> Poly:
        return Poly.product([(self.t.atoms[0], order)])

    def _cut(self, poly: Poly, error: Exponent) -> Series:
        terms = self.terms(Series(poly, error)).items()
        return Series(Poly.sum(part * self._power_of_t(order) for order, part in terms), error)

    def _times(self, first: Series, second: Series) -> Series:
        return self._cut(
            first.poly * second.poly, min(first.error + self._order(second), second.error + self._order(first))
        )

    def _composed(self, coefficients: Iterable[Poly], small: Series) -> Series:
        error = min(small.error, self._order(small) * self.depth)
        total, term = NIL, Series(UNIT, _EXACT)
        for coefficient in coefficients:
            total, term = total + coefficient * term.poly, self._cut(self._times(term, small).poly, error)
        return self._cut(total, error)

    def _lead(self, series: Series) -> tuple[Exponent, Poly, Series]:
        """The k, c and small u of c·tᵏ(1 + u)."""
        order, lead = next(iter(self.terms(series).items()), (0, NIL))
        if self.variable.name in lead.free or not self.session.shows(lead, NONZERO):
            raise UnsupportedError("a series whose leading term may vanish")
        rest = series.poly * self._power_of_t(-order) * reciprocal(self.session, lead) - 1
        return order, lead, self._cut(rest, series.error - order)

    def sign(self, poly: Poly) -> Signs:
        """The signs that a polynomial may have for all small t."""
        if (signs := self.session.sign(poly)) in (POSITIVE, NEGATIVE, ZERO):
            return signs
        return self._sign_of_lead(next(iter(self.terms(self.of(poly)).values()), None))

    def _sign_of_lead(self, lead: Poly | None) -> Signs:
        if lead is not None:
            count, part = max(lead.powers_of(self.log.atoms[0]).items(), key=lambda term: term[0])
            for signs in (POSITIVE, NEGATIVE):
                if establish(self.session, -part if count % 2 else part, signs):
                    return signs
        raise UnsupportedError("a sign that is not settled near the limit")

    def of(self, poly: Poly) -> Series:
        parts = []
        for monomial, rest in poly.split(lambda atom: self.variable.name in atom.free).items():
            product, exponent = Series(rest, _EXACT), NIL
            for atom, count in monomial:
                if atom.kind is EXP:
                    exponent += atom.args[0] * count
                elif atom.kind is BASE and (growth := self._growth(atom.args[0])):
                    exponent += growth * count
                    tamed = self.of(atom.args[0] * exponential(self.session, -growth))
                    product = self._times(product, self._raised(tamed, count))
                else:
                    product = self._times(product, self._of_power(atom, count))
            parts.append(self._with_exponential(product, exponent) if exponent else product)
        return self._cut(Poly.sum(part.poly for part in parts), min((part.error for part in parts), default=_EXACT))

    def _growth(self, poly: Poly) -> Poly:
        """The exponent of the term that grows fastest, if one grows exponentially."""
        fastest = NIL
        for monomial in poly.terms:
            exponent = Poly.sum(a.args[0] * e for a, e in monomial if a.kind is EXP and self.variable.name in a.free)
            if exponent and self._order(self.of(gap := exponent - fastest)) < 0 and self.sign(gap) == POSITIVE:
                fastest = exponent
        return fastest

    def _with_exponential(self, factor: Series, exponent: Poly) -> Series:
        series = self.of(exponent)
        order, lead = next(iter(self.terms(series).items()), (0, NIL))
        if order < 0 and self._sign_of_lead(lead) == NEGATIVE:
            return Series(NIL, _EXACT)
        parts = self.terms(series).get(0, NIL).linear_in(self.log.atoms[0])
        bases = [
            atom.args[0] for atom in sorted(exponent.deep) if atom.kind is LOG and self.variable.name not in atom.free
        ]
        if order < 0 or series.error <= 0 or parts is None or not all(self.session.shows(b, NONZERO) for b in bases):
            raise UnsupportedError("an exponential that may grow")
        if parts[0].value is None:
            if not self.session.shows(parts[0] + self._order(factor), POSITIVE):
                raise UnsupportedError("a power of unknown order")
            return Series(NIL, _SLIGHT)
        small = Series(series.poly - self.terms(series).get(0, NIL), series.error)
        scale = exponential(self.session, parts[1]) * self._power_of_t(exponent_of(parts[0].value))
        taylor = self._composed((UNIT / factorial(count) for count in range(self.depth)), small)
        return self._times(self._times(factor, Series(scale, _EXACT)), taylor)

    def _of_power(self, atom: Atom, count: Exponent) -> Series:
        if atom.poly == self.t or (atom.poly == self.log and isinstance(count, int)):
            return Series(Poly.product([(atom, count)]), _EXACT)
        return self._raised(self._of_atom(atom), count)

    def _raised(self, base: Series, count: Exponent) -> Series:
        if isinstance(count, int) and count > 0:
            result = base
            for _ in range(count - 1):
                result = self._times(result, base)
            return result
        order, lead, small = self._lead(base)
        coefficients = [power(self.session, lead, Poly.number(count))]
        for step in range(1, self.depth):
            coefficients.append(coefficients[-1] * (count - step + 1) / step)
        return self._times(Series(self._power_of_t(order * count), _EXACT), self._composed(coefficients, small))

    def _of_atom(self, atom: Atom) -> Series:
        kind, session = atom.kind, self.session
        if kind is BASE:
            return self.of(atom.args[0])
        if kind is ABS:
            return self.of(atom.args[0] * (1 if self.sign(atom.args[0]) == POSITIVE else -1))
        if kind is INDICATOR and atom.data in RELATIONS:
            return Series(UNIT if self.sign(atom.args[0]) == RELATIONS[atom.data] else NIL, _EXACT)
        if kind is PHASE:
            positive = session.attempt(self.sign, atom.args[0]) == POSITIVE
            return Series(UNIT, _EXACT) if positive else Series(NIL, 0)
        if kind is LOG:
            return self._logarithm(atom.args[0])
        if (kind in (ERF, ARCTAN) or isinstance(kind, Wave)) and self._order(self.of(atom.args[0])) < 0:
            if isinstance(kind, Wave):
                return Series(NIL, 0)
            side = 1 if self.sign(atom.args[0]) == POSITIVE else -1
            return Series(UNIT * side, _EXACT) if kind is ERF else Series(pi(session) * side / 2, _SLIGHT)
        return self._taylor(atom)

    def _logarithm(self, poly: Poly) -> Series:
        exponent = self._growth(poly)
        growth = self.of(exponent)
        order, lead, small = self._lead(self.of(poly * exponential(self.session, -exponent)))
        start = logarithm(self.session, lead) + self.log * order
        rest = self._composed([start, *(UNIT * (-1) ** (k + 1) / k for k in range(1, self.depth))], small)
        return self._cut(growth.poly + rest.poly, min(growth.error, rest.error))

    def _taylor(self, atom: Atom) -> Series:
        session, name = self.session, self.variable.name
        inner = [part for part in sorted({atom, *atom.within}) if name in part.free]
        totals = [part for part in inner if part.kind.is_total]
        if not all(part.kind.continuous for part in inner) or not all(map(_is_smooth_integral, totals)):
            raise UnsupportedError("a limit of something that may jump")
        inner += (part for total in totals for part in sorted(total.within) if part.kind is FUNCTION)
        smooth = {name for binder in session.space.written if binder.op is Op.DERIVATIVE for name in binder.names}
        if any(part.kind is FUNCTION and part.data[0] not in smooth for part in inner):
            raise UnsupportedError("a limit of an unknown function that need not be continuous")
        for part in (part for part in inner if part not in totals):
            lower = [a.base for arg in part.args for m, _ in arg for a, e in m if e < 0]
            needed = [*part.kind.singularities(part), *((poly, NONZERO) for poly in lower if name in poly.free)]
            if not all(session.shows(session.substituted(poly, name, NIL), signs) for poly, signs in needed):
                raise UnsupportedError("a limit at a singularity")
        poly, total = atom.poly, session.substituted(atom.poly, name, NIL)
        rough = any(part.kind is ABS or (part.kind.name == "arcsin" and part.args[0].offset) for part in inner)
        if rough or any(
            e.denominator != 1 for part in inner for arg in part.args for m, _ in arg for a, e in m if name in a.free
        ):
            return Series(total, _SLIGHT)
        for order in range(1, self.depth):
            poly = derivative(session, poly, name)
            total += session.substituted(poly, name, NIL) * self.t**order / factorial(order)
        return Series(total, self.depth)

    def limit(self, poly: Poly) -> Poly:
        series = self.of(poly)
        terms = self.terms(series)
        constant = terms.get(0, NIL).powers_of(self.log.atoms[0])
        if series.error <= 0 or min(terms, default=0) < 0 or max(constant, default=0) > 0:
            raise UnsupportedError("a limit that may not exist")
        return constant.get(0, NIL)

    def is_unbounded(self, poly: Poly) -> bool:
        order, lead = next(iter(self.terms(self.of(poly)).items()), (1, NIL))
        return order < 0 or (order == 0 and max(lead.powers_of(self.log.atoms[0])) > 0)


def _is_smooth_integral(atom: Atom) -> bool:
    """Of a body with no singularity anywhere, between ends that are polynomials."""
    ends = atom.data.domain.low, atom.data.domain.high
    if atom.data.domain.op is not Op.INTERVAL or None in ends:
        return False
    inner = [part for poly in (atom.args[0], *ends) for part in poly.deep]
    polys = (atom.args[0], *ends, *(arg for part in inner for arg in part.args))
    whole = all(isinstance(e, int) and (e > 0 or a.kind is EXP) for poly in polys for m in poly.terms for a, e in m)
    return whole and all(part.kind in (SYMBOL, FUNCTION, EXP) or isinstance(part.kind, Wave) for part in inner)


def _limit(expansion: Expansion, poly: Poly) -> Poly:
    for expansion.depth in _DEPTHS:
        if (value := expansion.session.attempt(expansion.limit, poly)) is not None:
            return value
    raise UnsupportedError("a limit that was not found")


def limit_at(session: Session, poly: Poly, name: str, point: Poly | None, side: int) -> Poly:
    expansion = Expansion(session, poly.free | (point.free if point else frozenset()))
    return _limit(expansion, session.substituted(poly, name, expansion.near(point, side)))


def _approaches(session: Session, term: Term) -> list[tuple[Expansion, Term]]:
    """The body of a LIMIT in terms of t, from each side."""
    variable, body, where = term.args
    if session.space.declared(variable.data).shape:
        raise UnsupportedError("a limit in a matrix")
    infinite = direction(session, where)
    point = None if infinite else session.real(where)
    sides = [-infinite] if infinite else {"+": [1], "-": [-1]}.get(term.data, [1, -1])
    expansion = Expansion(session, term.names)
    return [(expansion, substitute(body, {variable.data: write(expansion.near(point, side))})) for side in sides]


def evaluated(session: Session, term: Term) -> Poly:
    """The value of a LIMIT."""
    first, *others = (
        _limit(expansion, cancelled(session, session.normal(body))) for expansion, body in _approaches(session, term)
    )
    if others and not is_zero(session, first - others[0]):
        raise UnsupportedError("a limit that differs on its two sides")
    return first


@CLAIMS.add()
def holds_eventually(session: Session, claim: Term) -> bool | None:
    """Whether the statement in a LIMIT holds near the point."""

    def holds(expansion: Expansion, statement: Term) -> bool:
        if statement.op is Op.OR:
            return any(session.attempt(holds, expansion, part) for part in statement.args)
        if statement.op not in RELATIONS:
            return False
        left, right = map(session.real, statement.args)
        return not expansion.sign(left - right) & ~RELATIONS[statement.op]

    return all(holds(*approach) for approach in _approaches(session, claim)) if claim.op is Op.LIMIT else None


@CLAIMS.add()
def is_infinite_limit(session: Session, claim: Term) -> bool | None:
    if claim.op is not Op.EQ or claim.args[0].op is not Op.LIMIT:
        return None
    left, right = claim.args
    wanted = POSITIVE if direction(session, right) > 0 else NEGATIVE
    bodies = [(expansion, session.real(body)) for expansion, body in _approaches(session, left)]
    return all(expansion.is_unbounded(body) and expansion.sign(body) == wanted for expansion, body in bodies)
