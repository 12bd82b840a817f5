"""Cheap sign analysis: term by term, by linear combination of the facts, and factor by factor."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, ctx, fmpq

from ..terms.term import UnsupportedError
from . import rules
from .factoring import factors
from .linear import Row, infeasible
from .polynomial import UNIT, Atom, ExhaustedError, Exponent, Monomial, Poly, alone, rational
from .rules import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, RESTATEMENTS, ZERO, Signs, mirrored
from .workspace import Premise, Trail

if TYPE_CHECKING:
    from .session import Session

_DECIDED = (NEGATIVE, ZERO, POSITIVE)
_MAX_DEPTH, _MAX_MONOMIALS, _MAX_NESTING = 8, 30, 3
_PRECISION = 128


class Constraint(NamedTuple):
    poly: Poly
    signs: Signs
    trail: Trail = 0
    scope: frozenset[str] = frozenset()

    def rows(self) -> Iterator[Row]:
        if not self.signs & NEGATIVE:
            yield Row(self.poly, not self.signs & ZERO, self.trail)
        if not self.signs & POSITIVE:
            yield Row(-self.poly, not self.signs & ZERO, self.trail)


def sign_of(value: fmpq) -> Signs:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO


def sign_of_product(first: Signs, second: Signs) -> Signs:
    nonzero = (second if first & POSITIVE else 0) | (mirrored(second) if first & NEGATIVE else 0)
    return nonzero | (first | second) & ZERO


def sign_of_power(base: Signs, exponent: Exponent) -> Signs:
    if exponent.denominator == 1 and exponent % 2:
        return base
    return base & ZERO | (POSITIVE if base & NONZERO else 0)


def sign_of_sum(first: Signs, second: Signs) -> Signs:
    nonzero = (first | second) & NONZERO
    return ANY if nonzero == NONZERO else nonzero | first & second & ZERO


def enclosure(poly: Poly) -> arb | None:
    """A rigorous ball around a real constant."""
    if poly.free or not poly.is_real:
        return None
    try:
        with ctx.workprec(_PRECISION):
            ball = _ball(poly)
    except UnsupportedError:
        return None
    return ball if ball.is_finite() else None


def _ball(poly: Poly) -> arb:
    total = arb(0)
    for monomial, coefficient in poly:
        product = arb(coefficient)
        for atom, exponent in monomial:
            if (value := atom.kind.ball) is None:
                raise UnsupportedError("no numerical value")
            product *= value(*map(_ball, atom.args)) ** arb(rational(exponent))
        total += product
    return total


def numerical_bounds(poly: Poly) -> Iterator[Constraint]:
    """Two close rational bounds on a constant."""
    if (ball := enclosure(poly)) is not None and ball.rad() < 1e-20 and abs(ball) < 1e6:
        scale = 10**9
        middle = round(float(ball) * scale)
        yield Constraint(poly - fmpq(middle - 2, scale), POSITIVE)
        yield Constraint(poly - fmpq(middle + 2, scale), NEGATIVE)


class Order:
    """What one session knows about signs."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.space = session.space
        self.constraints: list[Constraint] = []
        self._by_monomial: dict[Monomial, list[Constraint]] = {}
        self._known: dict[Poly, tuple[Signs, Trail]] = {}
        self._intrinsic: dict[Monomial, list[Constraint]] = {}
        self._open: set[Poly] = set()
        self._visited: set[Atom] = set()
        self._granted: set[int] = set()
        self._loaded = self._nesting = 0

    def load(self, poly: Poly) -> None:
        """Take in the premises, and the instances of general ones that bear on a polynomial."""
        facts = self.session.facts
        while self._loaded < len(facts.comparisons) and not self._nesting:
            self._assume(facts.comparisons[self._loaded])
            self._loaded += 1
        deep = sorted(poly.deep - self._visited) if self.space.variables else ()
        for atom in (*poly.atoms, *[atom for atom in deep if not atom.args and atom.data in poly.free]):
            if atom not in self._visited and self._nesting < _MAX_NESTING:
                self._visited.add(atom)
                try:
                    for premise in facts.comparisons_about(atom):
                        self._assume(premise)
                except ExhaustedError:
                    self._visited.discard(atom)  # a later try may have the budget for it
                    raise
        for position, (truth, signs) in enumerate(self.session.truths):
            if position not in self._granted and not set(poly.atoms).isdisjoint(truth.atoms):
                self._granted.add(position)
                self.space.traced(self.session.attempt, self._add_truth, truth, signs)

    def _add_truth(self, poly: Poly, signs: Callable[[Session], Signs]) -> None:
        if (found := signs(self.session)) != ANY:
            self._add(poly, found, scope := self.space.scope(poly.free))
            self._add_factors(poly, found, scope)

    def _assume(self, premise: Premise) -> None:
        # Questions that are open now must not hide their answers from the premise.
        opened, self._open = self._open, set()
        self._nesting += 1
        try:
            self.space.traced(self.session.attempt, self._add_premise, premise)
        finally:
            self._open = opened
            self._nesting -= 1

    def _add_premise(self, premise: Premise) -> None:
        self.space.meter.spend(20)
        left, right = map(self.session.scalar, premise.statement.args)
        poly, signs = left - right, rules.RELATIONS[premise.statement.op]
        self.space.used |= premise.trail
        self._add(poly, signs, premise.scope)
        if not poly.is_real:
            return self._add_factors(poly, NONZERO, premise.scope) if not signs & ZERO else None
        if not signs & ZERO and poly.value is None:
            self.space.traced(self._add_rounded, poly, signs, premise.scope, self.space.used)
        self._add_factors(poly, signs, premise.scope)
        for _, restate, _ in RESTATEMENTS.rules:
            if (other := self.session.attempt(restate, self.session, poly)) is not None:
                self._add(other, signs, premise.scope)
                self._add_factors(other, signs, premise.scope)

    def _add_rounded(self, poly: Poly, signs: Signs, scope: frozenset[str], trail: Trail) -> None:
        self.space.used |= trail
        if self.session.is_integer(poly):
            if (signs := self.sign(poly) if signs == NONZERO else signs) in (POSITIVE, NEGATIVE):
                self._add(poly - 1 if signs == POSITIVE else poly + 1, signs | ZERO, scope)

    def _add_factors(self, poly: Poly, signs: Signs, scope: frozenset[str]) -> None:
        scale, powers = factors(self.session, poly)
        if not powers or (len(powers) == 1 and powers[0][1] == 1):
            return
        if not signs & ZERO:
            for factor, _ in powers:
                self._add(factor, NONZERO, scope)
        if signs == NONZERO:
            return
        rest, known = UNIT, sign_of(scale)
        for factor, exponent in powers:
            part = sign_of_power(self.sign(factor), exponent)
            if part in (POSITIVE, NEGATIVE):
                known = sign_of_product(known, part)
            elif exponent.denominator == 1 and exponent % 2:
                rest *= factor
            else:
                return
        self._add(rest, sign_of_product(signs, known), scope)

    def _add(self, poly: Poly, signs: Signs, scope: frozenset[str]) -> None:
        constraint = Constraint(poly, signs, self.space.used, scope)
        self.constraints.append(constraint)
        for monomial in poly.terms:
            if monomial:
                self._by_monomial.setdefault(monomial, []).append(constraint)
        self._known = {key: known for key, known in self._known.items() if known[0] in _DECIDED}
        self._intrinsic = {}

    def forget(self) -> None:
        """Look again at what a new general premise may say."""
        self._visited.clear()
        self._known.clear()
        self._intrinsic = {}

    def sign(self, poly: Poly) -> Signs:
        if (value := poly.value) is not None:
            return sign_of(value)
        if (known := self._known.get(poly)) is None:
            if poly.shape or poly in self._open or len(self._open) > _MAX_DEPTH:
                return ANY
            self.load(poly)
            self._open.add(poly)
            try:
                known = self._known[poly] = self._narrowed(poly)
            finally:
                self._open.discard(poly)
        self.space.used |= known[1]
        return known[0]

    def _narrowed(self, poly: Poly) -> tuple[Signs, Trail]:
        self.space.meter.spend(5 + len(poly))
        signs, trail = ANY, 0
        methods = (self._numerical, self._stated, self._termwise, self._linear, self._factorwise, self._restated)
        for method in methods if poly.is_real else (self._stated, self._nonzero_product):
            found, reasons = self.space.traced(method, poly)
            if signs & ~found:
                signs, trail = signs & found, reasons | (trail if found & ~signs else 0)
            if signs in _DECIDED or not signs:
                break
        # No sign at all means that the premises are contradictory, which is for the caller to find.
        return (signs, trail) if signs else (ANY, 0)

    def _numerical(self, poly: Poly) -> Signs:
        ball = enclosure(poly)
        return ANY if ball is None else POSITIVE if ball > 0 else NEGATIVE if ball < 0 else ANY

    def _stated(self, poly: Poly) -> Signs:
        lead, signs, scope = max(poly.terms), ANY, self.space.scope(poly.free)
        for known in self._by_monomial.get(lead, ()):
            if len(known.poly) == len(poly) and known.scope <= scope:
                scale = poly.terms[lead] / known.poly.terms[lead]
                found = sign_of_product(known.signs, sign_of(scale))
                if signs & ~found and known.poly * scale == poly:
                    signs &= found
                    self.space.used |= known.trail
        return signs

    def _nonzero_product(self, poly: Poly) -> Signs:
        if len(poly) > 1:
            return ANY
        signs = [
            atom.kind.sign(self.session, atom) if not atom.is_real else self.sign(atom.poly) for atom in poly.atoms
        ]
        return ANY if any(sign & ZERO for sign in signs) else NONZERO

    def _termwise(self, poly: Poly) -> Signs:
        if (atom := poly.atom) is not None:
            return atom.kind.sign(self.session, atom)
        total = ZERO
        for monomial, coefficient in poly:
            part = self._of_monomial(monomial) if len(poly) == 1 else self.sign(alone(monomial))
            total = sign_of_sum(total, sign_of_product(sign_of(coefficient), part))
            if total == ANY:
                break
        return total

    def _of_monomial(self, monomial: Monomial) -> Signs:
        signs = POSITIVE
        for atom, exponent in monomial:
            base = self.sign(atom.base)
            signs = sign_of_product(signs, sign_of_power(base, exponent))
        return signs

    def _linear(self, poly: Poly) -> Signs:
        rows, signs = self.rows_about([poly], self.space.scope(poly.free)), ANY
        bounded = {monomial for row in rows for monomial in row.poly.terms}
        if not bounded.issuperset(filter(None, poly.terms)):
            return ANY
        for side, weak in ((poly, NONNEGATIVE), (-poly, NONPOSITIVE)):
            if (trail := infeasible([*rows, Row(-side, True)], self.space.meter)) is not None:
                strict = infeasible([*rows, Row(-side, False)], self.space.meter)
                self.space.used |= trail if strict is None else strict
                signs &= weak if strict is None else weak & NONZERO
                if strict is not None:
                    break
        return signs

    def rows_about(self, polys: Iterable[Poly], scope: frozenset[str], *, everything: bool = False) -> list[Row]:
        """The linear inequalities that are connected to some polynomials by shared monomials."""
        queue = list(dict.fromkeys(monomial for poly in polys for monomial in poly.terms if monomial))
        taken: dict[Constraint, None] = {}
        for position, monomial in enumerate(queue):
            if position > _MAX_MONOMIALS and not everything:
                break
            self.load(alone(monomial))
            for known in (*self._by_monomial.get(monomial, ()), *self.intrinsic(monomial)):
                if known.scope <= scope and known.signs not in (NONZERO, ANY) and known not in taken:
                    taken[known] = None
                    queue += [other for other in known.poly.terms if other and other not in queue]
        return [row for known in taken for row in known.rows()]

    def intrinsic(self, monomial: Monomial) -> list[Constraint]:
        """What follows for a monomial from the kinds and signs of its atoms."""
        known = self._intrinsic
        if (found := known.get(monomial)) is None:
            found = self._from_atoms(monomial)
            # An answer may fall short while a question about the same atoms is open.
            if not any(atom.base in self._open for atom, _ in monomial):
                known[monomial] = found
        return found

    def _from_atoms(self, monomial: Monomial) -> list[Constraint]:
        poly, session = alone(monomial), self.session
        if not poly.is_real:
            return []
        if not poly.free and (bounds := list(numerical_bounds(poly))):
            return bounds
        scope = self.space.scope(poly.free)
        if (atom := poly.atom) is None:
            return [Constraint(poly, *self.space.traced(self._of_monomial, monomial), scope)]
        found, trail = self.space.traced(lambda: list(atom.kind.bounds(session, atom)))
        own = Constraint(poly, *self.space.traced(atom.kind.sign, session, atom), scope)
        return [own, *(Constraint(*bound, trail, scope) for bound in found)]

    def _factorwise(self, poly: Poly) -> Signs:
        if len(poly) == 1:
            return ANY
        scale, powers = factors(self.session, poly)
        signs = sign_of(scale)
        for factor, exponent in powers:
            signs = sign_of_product(signs, sign_of_power(self.sign(factor), exponent))
        return signs

    def _restated(self, poly: Poly) -> Signs:
        for _, restate, _ in RESTATEMENTS.rules:
            if (other := self.session.attempt(restate, self.session, poly)) is not None:
                return self.sign(other)
        return ANY
