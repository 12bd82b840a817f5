"""Chains of bounds: parts of a residual are replaced by larger ones, also inside sums and roots, until it is plain."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple, TypeAlias

from ....prover.factoring import BASE, reciprocal
from ....prover.polynomial import Atom, Exponent, Monomial, Poly, quotient
from ....prover.rules import (
    COSTLY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Signs,
    mirrored,
    tactic,
)
from ....prover.search import establish, is_plain
from ....prover.session import Session
from ....prover.workspace import Trail
from ...exponential.prove.powers import EXP, LOG, exponential, logarithm, modulus
from ...sums.prove.averages import Average
from .gaps import Scene

Move: TypeAlias = tuple[Poly, Trail]
"""A bound, and what it rests on."""
_MAX_NODES, _MAX_MOVES, _MAX_STEPS, _MAX_NESTING, _MAX_TERMS = 12, 48, 7, 4, 40
_MAX_DETOUR = 8
_BUDGET, _FINISHING_BUDGET, _FINISHED = 12_000, 7_000, 2


class _Node(NamedTuple):
    distance: int
    serial: int
    steps: int
    poly: Poly
    trail: Trail


@tactic("", rank=5)
def chained(session: Session, residual: Poly, wanted: Signs) -> bool:
    if wanted in (ZERO, NONZERO) or session.depth > 1 or residual.shape or not residual.is_real:
        return False
    # The solver decides what is only arithmetic in plain symbols.
    if len(residual) > _MAX_TERMS or all(atom.kind is BASE or not atom.args for atom in residual.deep):
        return False
    if wanted & POSITIVE:
        residual, wanted = -residual, mirrored(wanted)
    return session.decide(("chain", residual, wanted), _Search(session, residual, wanted).run)


def _distance(poly: Poly) -> int:
    """How far the terms of the two signs are from having the same parts."""
    above, below = (Poly({m: c for m, c in poly if (c > 0) == side}).deep for side in (True, False))
    return len(poly) + sum(1 + bool(atom.args) for atom in above ^ below)


class _Search:
    """Best first. Each node is at least the residual, so it is enough that one has the wanted sign."""

    def __init__(self, session: Session, residual: Poly, wanted: Signs) -> None:
        self.session, self.space, self.wanted = session, session.space, wanted
        self.scene = Scene(session, residual)
        self.start = _Node(_distance(residual), 0, 0, residual, 0)
        self.nodes = {residual: self.start}

    def run(self) -> bool:
        space = self.space
        if (trail := space.limited(min(_BUDGET, space.meter.left * 2 // 3), self._explore)) is not None:
            space.used |= trail
            return True
        closer = sorted(node for node in self.nodes.values() if node.steps and node.distance <= self.start.distance)
        return not self.session.depth and any(self.session.attempt(self._finish, node) for node in closer[:_FINISHED])

    def _finish(self, node: _Node) -> bool:
        self.space.used |= node.trail
        self.session.depth += 1  # no chain starts inside it
        depth, self.space.depth = self.space.depth, 3
        try:
            return bool(self.space.limited(_FINISHING_BUDGET, establish, self.session, node.poly, self.wanted))
        finally:
            self.session.depth -= 1
            self.space.depth = depth

    def _explore(self) -> Trail | None:
        queue, session = [self.start], self.session
        # A goal whose norms are multiplied out has been searched before, with them whole.
        is_repeated = not session.coarse and not COSTLY.isdisjoint(self.space.met)
        for _ in range(_MAX_NODES // 3 if is_repeated else _MAX_NODES):
            if not queue or queue[0].distance > self.start.distance + _MAX_DETOUR:
                break
            node = heappop(queue)
            plain, reasons = self.space.traced(session.attempt, is_plain, session, node.poly, self.wanted)
            if plain:
                return node.trail | reasons
            if node.steps == _MAX_STEPS:
                continue
            self.space.traced(self.scene.look_at, node.poly)
            for poly, trail in islice(self._above(node.poly, self.space.scope(self.start.poly.free), 0), _MAX_MOVES):
                if poly not in self.nodes and len(poly) <= _MAX_TERMS:
                    self.nodes[poly] = _Node(_distance(poly), len(self.nodes), node.steps + 1, poly, node.trail | trail)
                    if not poly and self.wanted & ZERO:
                        return node.trail | trail
                    heappush(queue, self.nodes[poly])
        return None

    def _above(self, poly: Poly, scope: frozenset[str], nesting: int) -> Iterator[Move]:
        """Upper bounds, each by one inequality. Those of the positive terms, and of the newest atoms, come first."""
        terms = sorted(poly, key=lambda term: term[1] < 0)
        for monomial, coefficient in terms:
            term = Poly({monomial: coefficient})
            for atom, _ in reversed(monomial):
                for gap, part in self.scene.by_atom.get(atom, ()):
                    if gap.scope <= scope:
                        scale, trail = self.space.traced(self._multiplier, term, part, gap.poly)
                        if scale is not None:
                            yield poly - scale * gap.poly, trail | gap.trail
        for monomial, coefficient in terms if nesting < _MAX_NESTING else ():
            term = Poly({monomial: coefficient})
            for atom, exponent in monomial:
                rest = Poly.product((power for power in monomial if power[0] is not atom), coefficient)
                signs, trail = self.space.traced(self.session.sign, rest) if atom.args or exponent < 0 else (NONZERO, 0)
                if signs & NONZERO != NONZERO:
                    side = -1 if signs & NEGATIVE else 1
                    for bound, reasons in self._of_power(atom, exponent, side, scope, nesting + 1):
                        yield poly - term + rest * bound, trail | reasons
            if nesting and len(poly) > 1:
                is_negative, trail = self.space.traced(self.session.shows, term, NONPOSITIVE)
                yield from [(poly - term, trail)] * is_negative

    def _multiplier(self, term: Poly, part: Monomial, gap: Poly) -> Poly | None:
        """The multiple of a gap, not negative, in which one of its parts becomes the term."""
        session = self.session
        self.space.meter.spend(3)
        [(monomial, coefficient)] = term
        own, powers = dict(monomial), quotient(monomial, dict(part))
        for atom, exponent in powers:
            divides = exponent < min(own.get(atom, 0), 0)
            if divides and ((atom.args and atom not in own) or not session.shows(atom.base, NONZERO)):
                return None
        scale = Poly.product(powers, coefficient / gap.terms[part])
        return scale if session.shows(scale, NONNEGATIVE) else None

    def _bounds(self, poly: Poly, side: int, scope: frozenset[str], nesting: int) -> Iterator[Move]:
        """Upper bounds if `side` is 1, and lower ones if it is -1."""
        return ((bound * side, trail) for bound, trail in self._above(poly * side, scope, nesting))

    def _of_power(
        self, atom: Atom, exponent: Exponent, side: int, scope: frozenset[str], nesting: int
    ) -> Iterator[Move]:
        inward = side if exponent > 0 else -side
        if exponent == 1:
            yield from self._of_atom(atom, side, scope, nesting)
            return
        known, trail = self.space.traced(self.session.shows, atom.base, NONNEGATIVE if exponent > 0 else POSITIVE)
        direct = atom.kind is BASE or exponent < 0 or exponent.denominator > 1
        moves = (
            self._bounds(atom.base, inward, scope, nesting) if direct else self._of_atom(atom, inward, scope, nesting)
        )
        for bound, reasons in moves if known else ():
            value, more = self.space.traced(self.session.attempt, self._raised, bound, exponent, inward)
            if value is not None:
                yield value, trail | reasons | more

    def _raised(self, bound: Poly, exponent: Exponent, inward: int) -> Poly | None:
        if inward < 0 and not self.session.shows(bound, NONNEGATIVE if exponent > 0 else POSITIVE):
            return None
        if exponent.denominator > 1:
            return modulus(self.session, bound, exponent)
        return (bound if exponent > 0 else reciprocal(self.session, bound)) ** abs(int(exponent))

    def _of_atom(self, atom: Atom, side: int, scope: frozenset[str], nesting: int) -> Iterator[Move]:
        session, kind = self.session, atom.kind
        if isinstance(kind, Average):
            measure = kind.measure(session, atom, scope)
            body, trail = self.space.traced(lambda: measure.keeps_order(session) and measure.body(session, atom))
        elif kind in (EXP, LOG):
            needed = atom.poly if kind is EXP else atom.args[0]
            body, trail = self.space.traced(lambda: session.shows(needed, POSITIVE) and atom.args[0])
        else:
            body, trail = kind.is_increasing and atom.args[0], 0
        if not isinstance(body, Poly) or body.shape or not body.is_real:
            return

        def rebuilt(bound: Poly) -> Poly | None:
            if isinstance(kind, Average):
                return measure.close(session, bound)
            if kind is LOG:
                return logarithm(session, bound) if side > 0 or session.shows(bound, POSITIVE) else None
            return exponential(session, bound) if kind is EXP else kind.moved(session, atom, bound)

        for bound, reasons in self._bounds(body, side, scope | self.space.scope(body.free), nesting):
            value, more = self.space.traced(session.attempt, rebuilt, bound)
            if value is not None:
                yield value, trail | reasons | more
