"""The inequalities that bear on a polynomial: the facts, their instances, and those of the terms as written."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from ....prover.hooks import Hook
from ....prover.instantiation import at_terms
from ....prover.polynomial import Atom, Monomial, Poly
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, RELATIONS
from ....prover.session import Session
from ....prover.workspace import Law, Trail
from ....terms.term import Op, Term, node

Head: TypeAlias = Op | str
Rule: TypeAlias = Callable[["Scene", Term], Iterable[Term]]
_Rule = TypeVar("_Rule", bound=Rule)

_RULES: dict[Head, list[tuple[Rule, str]]] = {}
RELATED: Hook[[Scene], Iterable[Term]] = Hook()
"""Inequalities between several terms of a scene."""
_MAX_WRITTEN, _MAX_LOOKED_AT, _MAX_PER_RULE, _MAX_TERMS = 12, 60, 30, 40


def bounds(law: str, *heads: Head) -> Callable[[_Rule], _Rule]:
    """Register a rule that gives inequalities for a term with one of these heads; a function is `name()`."""

    def register(rule: _Rule) -> _Rule:
        for head in heads:
            _RULES.setdefault(head, []).append((rule, law))
        return rule

    return register


def at_most(small: Term, large: Term) -> Term:
    return node(Op.LE, small, large)


class Gap(NamedTuple):
    """`poly` is at most zero."""

    poly: Poly
    trail: Trail
    scope: frozenset[str]


class Scene:
    """One goal, and the polynomial that the search has made of it so far."""

    def __init__(self, session: Session, goal: Poly) -> None:
        self.session, self.space = session, session.space
        self.goal = self.poly = goal
        self.by_atom: dict[Atom, list[tuple[Gap, Monomial]]] = {}
        self._gaps: set[Poly] = set()
        self._seen: set[object] = set()
        self._values: dict[Term, Poly | None] = {}
        # What an earlier search has made up is no part of the goal.
        self._made_up: set[Term] = self.space.cache.setdefault("made up", set())
        self.original = self._met() - self._made_up

    def _met(self) -> set[Term]:
        return {term for terms in self.space.met.values() for term in terms}

    def _value(self, term: Term) -> Poly | None:
        if term not in self._values:
            self._values[term] = self.space.traced(self.session.attempt, self.session.normal, term)[0]
        return self._values[term]

    def occurs(self, term: Term, share: Callable[[Iterable[bool]], bool] = all) -> bool:
        """Whether the term has an atom of the polynomial. Of a squared root, a `share` of its atoms is left."""
        value, present = self._value(term), self.poly.deep
        atoms = [atom for atom in value.atoms if atom.args] or value.atoms if value else ()
        return any(
            atom in present
            or (atom.cycle and atom.args and atom.free and share(inner in present for inner in atom.args[0].atoms))
            for atom in atoms
        )

    def written(self, *heads: Head) -> list[Term]:
        """The terms that were read with these heads, and occur in the polynomial."""
        return [term for head in heads for term in islice(filter(self._bears, self._read_as(head)), _MAX_WRITTEN)]

    def _read_as(self, head: Head) -> list[Term]:
        known = (term for term in self.space.met.get(head, ()) if term in self.original or term in self.session.memo)
        return list(islice(known, _MAX_LOOKED_AT))

    def _bears(self, term: Term) -> bool:
        return self.occurs(term, any if term in self.original else all)

    def look_at(self, poly: Poly) -> None:
        """Collect the gaps that bear on another polynomial."""
        try:
            self._collect(poly)
        finally:
            self._made_up |= self._met() - self.original

    def _collect(self, poly: Poly) -> None:
        self.poly, session = poly, self.session
        for atom in sorted(poly.deep):
            if not atom.shape and atom.is_real and self._is_new(atom):
                session.order.load(atom.poly)
                for known in session.order.intrinsic(((atom, 1),)):
                    self._constrain(*known)
        for known in list(session.order.constraints):
            if self._is_new(known):
                self._constrain(*known)
        for head, rules in _RULES.items():
            for term in self.written(head) if head in self.space.met else ():
                for rule, law in rules if self._is_new(term) else ():
                    self._take(rule(self, term), law)
        for statement, trail, _ in at_terms(session, self.written) if session.facts.general else ():
            self._state(statement, trail)
        for _, related, law in RELATED.rules:
            self._take(related(self) or (), law)

    def _is_new(self, key: object) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _take(self, statements: Iterable[Term], law: str) -> None:
        """A rule's reasons for one inequality are kept for its later ones, which may rest on them too."""
        found, reasons = iter(statements), self.space.bit(Law("", law))
        for _ in range(_MAX_PER_RULE):
            statement, trail = self.space.traced(self.session.attempt, next, found, None)
            if statement is None:
                return
            reasons |= trail
            self._state(statement, reasons)

    def _state(self, statement: Term, trail: Trail) -> None:
        if self._is_new(("statement", statement)):
            self.space.traced(self.session.attempt, self._read, statement, trail)

    def _read(self, statement: Term, trail: Trail) -> None:
        session = self.session
        left, right = map(session.real, statement.args)
        divisors = {atom: None for monomial in (left - right).terms for atom, e in monomial if e < 0}
        if all(session.shows(atom.base, NONZERO) for atom in divisors):
            scope = self.space.scope(statement.names)
            self._constrain(left - right, RELATIONS[statement.op], trail | self.space.used, scope)

    def _constrain(self, poly: Poly, signs: int, trail: Trail, scope: frozenset[str]) -> None:
        for gap in (poly,) * (not signs & POSITIVE) + (-poly,) * (not signs & NEGATIVE):
            if self._add(Gap(gap, trail, scope)):
                squared, reasons = self.space.traced(self._squared, gap)
                if squared is not None:
                    self._add(Gap(squared, trail | reasons, scope))

    def _add(self, gap: Gap) -> bool:
        if not gap.poly.is_real or not 1 < len(gap.poly) <= _MAX_TERMS or gap.poly in self._gaps:
            return False
        self._gaps.add(gap.poly)
        for monomial in gap.poly.terms:
            if monomial:
                pivot = max(monomial, key=lambda power: (bool(power[0].args), power[1] > 0, power[0]))[0]
                self.by_atom.setdefault(pivot, []).append((gap, monomial))
        return True

    def _squared(self, gap: Poly) -> Poly | None:
        """The square of a root or a modulus is multiplied out, and would not be matched by the root itself."""
        small = Poly({monomial: c for monomial, c in gap if c > 0})
        large = small - gap
        lone = [side for side in (small, large) if len(side) == 1 and any(atom.cycle for atom in side.atoms)]
        if lone and len(gap) <= 4 and self.session.shows(small, NONNEGATIVE):
            return small**2 - large**2
        return None
