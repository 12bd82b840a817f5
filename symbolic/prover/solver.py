"""Real arithmetic by z3, over atoms and the lemmas that the fields know about them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import lcm, prod
from typing import NamedTuple

from flint import fmpq

from ..model.lemma import LEMMAS
from ..terms.term import Op, Term
from . import rules
from .equations import equations
from .factoring import BASE
from .instantiation import instances
from .polynomial import Atom, Exponent, Poly, divided, magnitude
from .rules import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, RELATIONS, ZERO, Estimate, Signs, head_of
from .session import Session
from .workspace import Law, Trail, joint

_EFFORT = 40_000
_COST, _MAX_TERMS, _MAX_ROOTS = 2_500, 40, 64
_MAX_ATOMS, _MAX_EQUALITY_ATOMS, _MAX_DEGREE, _MAX_LEMMAS, _MAX_MET = 22, 12, 12, 60, 16
_OPERATORS = {NEGATIVE: "<", NONPOSITIVE: "<=", ZERO: "=", NONZERO: "distinct", NONNEGATIVE: ">=", POSITIVE: ">"}


class Clause(NamedTuple):
    poly: Poly
    signs: Signs | Poly
    trail: Trail = 0

    @property
    def polys(self) -> tuple[Poly, ...]:
        return (self.poly, self.signs) if isinstance(self.signs, Poly) else (self.poly,)


def _visible(polys: Iterable[Poly]) -> list[Atom]:
    """The atoms that the solver sees, which looks into denominators and roots."""
    found: dict[Atom, None] = {}
    for poly in polys:
        for atom in poly.atoms:
            if atom.kind is not BASE:
                found[atom] = None
            if atom.kind is BASE or atom.kind.alternatives(atom):
                found.update(dict.fromkeys(_visible(atom.args)))
    return list(found)


@rules.tactic("real arithmetic", rank=10)
def arithmetic(session: Session, residual: Poly, wanted: Signs) -> bool:
    if residual.shape or not residual.is_real:
        return False
    scope, atoms = session.space.scope(residual.free), _visible([residual])
    stated = [Clause(e.poly, ZERO, e.trail) for e in equations(session, residual) if e.scope <= scope]
    stated = [clause for clause in stated if not clause.poly.shape and clause.poly.is_real]
    if wanted == ZERO:
        related = any(atom in atoms for clause in stated for atom in _visible(clause.polys))
        # Cases about a random variable are not split, so the solver takes them.
        related = related or any(atom.random and atom.kind.alternatives(atom) for atom in atoms)
        if not related or len(atoms) > _MAX_EQUALITY_ATOMS:
            return False
    # The solver would take the xⁿ/x that stands for xⁿ⁻¹ literally at x = 0, where only weak bounds carry over.
    powers = (atom for atom in atoms if atom.kind.is_power)
    if wanted not in (NONNEGATIVE, NONPOSITIVE) and not all(session.shows(atom.poly, POSITIVE) for atom in powers):
        return False
    goal = Clause(_cleared(session, residual), ANY & ~wanted)
    facts = _connected(session, [goal], stated, scope)
    # Lemmas make the problem harder, so it is tried without them first.
    trail = unsatisfiable(session, [goal, *facts])
    if trail is None:
        atoms = _visible(poly for clause in (goal, *facts) for poly in clause.polys)
        known = dict.fromkeys((*_estimates(session, atoms, residual), *_lemmas(session, atoms, residual)))
        if extra := [clause for clause in known if all(poly.is_real for poly in clause.polys)]:
            trail = unsatisfiable(session, [goal, *extra, *_connected(session, [goal, *extra], stated, scope)])
    session.space.used |= trail or 0
    return trail is not None


def _cleared(session: Session, poly: Poly) -> Poly:
    for atom in reversed(poly.atoms):
        lowest = min(poly.powers_of(atom), default=0)
        if lowest < 0 and session.shows(atom.base, POSITIVE):
            poly = divided(poly, {atom: lowest})
    return poly


def _estimates(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Clause]:
    space = session.space
    for _, source, name in rules.ESTIMATES.rules:
        found = iter(source(session, atoms, residual) or ())
        for _ in range(_MAX_LEMMAS):
            estimate, trail = space.traced(session.attempt, next, found, None)
            if estimate is None:
                break
            yield _cited(session, name, estimate, trail)


def _lemmas(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Clause]:
    space, names = session.space, frozenset[str]().union(*(atom.free for atom in atoms))

    def bears(term: Term) -> bool:
        return space.scope(term.names) <= names and session.normal(term).free <= names

    own = [atom.term for atom in atoms]
    spelled = space.traced(session.attempt, list, rules.SPELLINGS.all(session, atoms, residual))[0] or []
    for lemma in sorted(LEMMAS, key=lambda lemma: lemma.name):
        heads = dict.fromkeys(map(head_of, lemma.triggers)) if lemma.as_written else {}
        met = [t for head in heads for t in islice(space.met.get(head, ()), _MAX_MET)]
        terms = [*(term for term in met if space.traced(session.attempt, bears, term)[0]), *(spelled if heads else ())]
        for statement, trail, _ in instances(session, lemma, [term for term in terms + own if term.names]):
            for part in statement.args if statement.op is Op.AND else [statement]:
                estimate, reasons = space.traced(session.attempt, _estimate, session, part)
                if estimate is not None:
                    yield _cited(session, lemma.name, estimate, trail | reasons)


def _estimate(session: Session, statement: Term) -> Estimate | None:
    """A comparison between numbers as the solver takes it, unless it says nothing."""
    if statement.op not in RELATIONS:
        return None
    if statement.op is Op.EQ and all(head_of(side) == "sign()" for side in statement.args):
        first, second = (session.real(side.args[0]) for side in statement.args)
        return None if not first else (first, second) if first.primitive()[0] > 0 else (-first, -second)
    gap = session.real(statement.args[0]) - session.real(statement.args[1])
    return (gap, RELATIONS[statement.op]) if gap else None


def _cited(session: Session, name: str, estimate: Estimate, trail: Trail) -> Clause:
    """The lemma's name stands for the laws that went into its normal form."""
    laws = sum(session.space.bit(label) for label in session.space.labels(trail) if isinstance(label, Law))
    return Clause(*estimate, trail & ~laws | session.space.bit(Law("", name)))


def _connected(session: Session, start: list[Clause], stated: list[Clause], scope: frozenset[str]) -> list[Clause]:
    """The premises that share atoms with some clauses, directly or not, and what holds of those atoms."""
    atoms = _visible(poly for clause in start for poly in clause.polys)
    found: dict[Clause, None] = {}
    for position, atom in enumerate(atoms):
        if position and len(atoms) > _MAX_ATOMS - 4:
            break
        session.order.load(atom.poly)
        known = [*session.order.constraints, *session.order.intrinsic(((atom, 1),))]
        clauses = [Clause(c.poly, c.signs, c.trail) for c in known if c.scope <= scope and c.signs != ANY]
        for clause in (*clauses, *stated):
            if clause not in found and clause.poly.is_real and atom in (inside := _visible(clause.polys)):
                found[clause] = None
                atoms += [other for other in inside if other not in atoms and (atom.free or not other.free)]
    return list(found)


def inconsistency(session: Session, clauses: list[Clause]) -> Trail | None:
    atoms = _visible(clause.poly for clause in clauses)
    own = [Clause(c.poly, c.signs, c.trail) for atom in atoms for c in session.order.intrinsic(((atom, 1),))]
    return unsatisfiable(session, [*clauses, *(clause for clause in own if clause.signs != ANY)])


def _degree(poly: Poly) -> Exponent:
    """The degree that the solver sees. Its effort limit does not hold on high ones, so they are left out."""
    if len(poly) > _MAX_TERMS:
        return _MAX_DEGREE + 1
    steps = {atom: lcm(*(e.denominator for e in poly.powers_of(atom))) for atom in poly.atoms}
    inner = {atom: _degree(atom.args[0]) if atom.kind is BASE else 1 for atom in poly.atoms}
    return max(
        (sum(magnitude(e) * steps[a] * max(inner[a], 1) for a, e in monomial) for monomial in poly.terms), default=0
    )


def unsatisfiable(session: Session, clauses: list[Clause]) -> Trail | None:
    """The trail of an irredundant set of clauses that cannot hold together, if one is found."""
    clauses = [clause for clause in clauses if all(_degree(poly) <= _MAX_DEGREE for poly in clause.polys)]
    script = _Script([poly for clause in clauses for poly in clause.polys])
    if not script.is_small:
        return None
    formulas = tuple((script.formula(clause), clause.trail) for clause in clauses)
    session.space.meter.spend(_COST)
    # Facts are dropped before lemmas, which cost the reader nothing.
    labels = session.space.labels(joint(clause.trail for clause in clauses))[::-1]
    lemmas = [label for label in labels if isinstance(label, Law) and not label.field]
    spare = [label for label in labels if not isinstance(label, str | Law)] + lemmas * (len(lemmas) > 1)
    return _least_trail(script.preamble(), formulas, tuple(map(session.space.bit, spare)))


@lru_cache(1024)
def _least_trail(preamble: str, formulas: tuple[tuple[str, Trail], ...], spare: tuple[Trail, ...]) -> Trail | None:
    import z3

    context = z3.Context()  # of its own, so that the answer depends on no other problem

    def refuted(dropped: Trail) -> bool:
        solver = z3.Tactic("qfnra-nlsat", context).solver()
        solver.set("rlimit", _EFFORT)
        solver.from_string(preamble + "".join(f"(assert {text})" for text, trail in formulas if not trail & dropped))
        return bool(solver.check() == z3.unsat)

    if not refuted(dropped := 0):
        return None
    for bit in spare:
        dropped |= bit if refuted(dropped | bit) else 0
    return joint(trail for _, trail in formulas if not trail & dropped)


class _Script:
    """SMT-LIB text. Only numbers and generated names go into it."""

    def __init__(self, polys: list[Poly]) -> None:
        self.roots: dict[Atom, int] = {}
        self.definitions: dict[str, str] = {}
        for poly in polys:
            self._survey(poly)
        plain = sum(atom.kind is not BASE for atom in self.roots)
        self.is_small = plain <= _MAX_ATOMS and prod(self.roots.values()) <= _MAX_ROOTS

    def _survey(self, poly: Poly) -> None:
        for monomial in poly.terms:
            for atom, exponent in monomial:
                self.roots[atom] = lcm(self.roots.get(atom, 1), exponent.denominator)
                if atom.kind is BASE or atom.kind.alternatives(atom):
                    self._survey(atom.args[0])

    def preamble(self) -> str:
        names = "".join(f"(declare-const {name} Real)" for name in self.definitions)
        return names + "".join(f"(assert {formula})" for formula in self.definitions.values())

    def formula(self, clause: Clause) -> str:
        value = self._poly(clause.poly)
        if not isinstance(clause.signs, Poly):
            return f"({_OPERATORS[clause.signs]} {value} 0)"
        other = self._poly(clause.signs)
        return f"(and (= (> {value} 0) (> {other} 0)) (= (< {value} 0) (< {other} 0)))"

    def _poly(self, poly: Poly) -> str:
        products = (f"(* 1 {_number(c)} {' '.join(self._power(*power) for power in m)})" for m, c in poly)
        return f"(+ 0 0 {' '.join(products)})"

    def _power(self, atom: Atom, exponent: Exponent) -> str:
        name, count = f"a{int(atom)}", int(magnitude(exponent))
        if atom.kind is BASE:
            value = self._poly(atom.args[0])
        else:
            value = name
            if name not in self.definitions:
                self.definitions[name] = "true"
                cases = [
                    " ".join(self.formula(Clause(*bound)) for bound in case) for case in atom.kind.alternatives(atom)
                ]
                self.definitions[name] = f"(or false (and {') (and '.join(cases or ['true'])}))"
        if exponent.denominator != 1:
            # Where the radicand is negative the root is left free, as it stands in a case that does not arise.
            name, count = f"r{name}", int(magnitude(exponent) * self.roots[atom])
            power = " ".join([name] * self.roots[atom])
            self.definitions[name] = f"(and (>= {name} 0) (or (< {value} 0) (= (* {power}) {value})))"
            value = name
        if exponent < 0:
            name = f"i{name}"
            self.definitions[name] = f"(or (= {value} 0) (= (* {name} {value}) 1))"
            value = name
        return " ".join([value] * count)


def _number(value: fmpq) -> str:
    text = f"(/ {abs(value.p)} {value.q})"
    return f"(- {text})" if value < 0 else text
