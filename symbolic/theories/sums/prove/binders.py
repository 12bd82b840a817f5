"""Sums and integrals as linear operators: what is free of the variable is pulled out, nested ones
are put in a fixed order, and a monomial that no rule evaluates becomes an atom."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ....prover.factoring import BASE, IMAGINARY, complex_parts
from ....prover.hooks import Hook
from ....prover.polynomial import NIL, UNIT, Atom, Monomial, Poly, alone
from ....prover.rules import NONNEGATIVE, POSITIVE, AtomKind, Bound, Differential
from ....prover.session import Session
from ....prover.sets import UNORIENTED, between
from ....prover.workspace import Domain, Variable, compared
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError, node, substitute
from ...matrices.prove.words import ends, multiply
from .averages import Average, Measure, keep_whole, under_the_sign

_MAX_NESTED, _MAX_ALIGNMENTS = 4, 12


class Total(Average):
    """A sum or an integral. `data` is its variable."""

    name, is_total = "total", True

    def __init__(self, op: Op, field: str) -> None:
        self.op, self.field = op, field
        self.evaluations: Hook[[Session, Over, Poly], Poly] = Hook(field)
        """Closed forms of a monomial."""
        self.alignments: Hook[[Session, Over, Poly, Atom], Poly] = Hook(field)
        """Ways to express a monomial's total through another atom."""

    def write(self, atom: Atom) -> Term:
        return node(self.op, atom.data.term, write(atom.args[0]), atom.data.domain.term)

    def prepare(self, session: Session, atom: Atom) -> None:
        variable: Variable = atom.data
        atom.free = (atom.free | variable.free) - {variable.name}
        atom.random = atom.random or has_random_bounds(session, variable.domain)
        atom.shape = atom.args[0].shape

    def measure(self, session: Session, atom: Atom, avoid: Iterable[str] = ()) -> Over:
        variable: Variable = atom.data
        if variable.name in session.space.closure(avoid):
            variable = session.variable(variable.domain, {*avoid, *atom.free}, variable.declared)
        return Over(self, variable)

    def is_integer(self, session: Session, atom: Atom) -> bool:
        return Over(self, atom.data).is_finite and session.is_integer(atom.args[0])

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        # Nothing shows that an infinite one exists.
        return [] if Over(self, atom.data).is_finite else [(NIL, POSITIVE)]

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        domain = atom.data.domain
        return [compared(op, domain.high - domain.low) for op in (Op.GE, Op.LT)] if domain.data == UNORIENTED else []

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        variable: Variable = atom.data
        result = Over(self, variable).close(
            session, d(atom.args[0]) if self is SUM else under_the_sign(atom.args[0], d)
        )
        for end, side in ((variable.domain.high, 1), (variable.domain.low, -1)):
            if end is not None and (change := d(end)):
                if self is SUM:
                    raise UnsupportedError("a derivative in the bound of a sum")
                result += session.substituted(atom.args[0], variable.name, end) * change * side
        if variable.domain.op not in (Op.RANGE, Op.INTERVAL) and session.space.scope(variable.domain.free):
            raise UnsupportedError("a derivative of a total over a set that may vary")
        return result

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """Adjacent ranges add up: write each total as the difference of a primitive at its ends."""
        groups: dict[Poly, list[Atom]] = {}
        ordered = [a for a in poly.atoms if a.kind is self and a.data.domain.op in (Op.RANGE, Op.INTERVAL)]
        if len({atom.data.domain.term for atom in ordered}) < 2:
            return poly
        common = session.variable(between(ordered[0].data.domain.op, None, None), poly.free)
        for atom in ordered:
            if not atom.data.declared.shape and not atom.shape and is_proper(session, atom.data.domain):
                groups.setdefault(session.substituted(atom.args[0], atom.data.name, common.term), []).append(atom)
        for body, atom in ((body, atom) for body, atoms in groups.items() if len(atoms) > 1 for atom in atoms):
            domain = atom.data.domain
            before = domain.low - 1 if self is SUM and domain.low is not None else domain.low
            high, low = (
                session.intern(_PRIMITIVE, body, NIL if end is None else end, data=(self, end is None and side)).poly
                for end, side in ((domain.high, 1), (before, -1))
            )
            session.space.cite(self.field, "adjacent ranges")
            poly = poly.replaced(atom, high - low)
        return poly


SUM, INTEGRAL, _PRIMITIVE = Total(Op.SUM, "sums"), Total(Op.INTEGRAL, "integrals"), AtomKind()


def has_random_bounds(session: Session, domain: Domain) -> bool:
    if domain.op in (Op.RANGE, Op.INTERVAL):
        return any(end is not None and end.random for end in (domain.low, domain.high))
    return any(session.space.declared(name).random for name in domain.free)


def is_proper(session: Session, domain: Domain) -> bool:
    """Whether a range has last - first + 1 elements."""
    if domain.op is not Op.RANGE or domain.low is None or domain.high is None:
        return True
    return session.shows(domain.high - domain.low + 1, NONNEGATIVE)


@dataclass(frozen=True)
class Over(Measure):
    kind: Total
    variable: Variable

    @property
    def domain(self) -> Domain:
        return self.variable.domain

    @property
    def is_bounded(self) -> bool:
        return self.domain.low is not None and self.domain.high is not None

    @property
    def is_finite(self) -> bool:
        return self.kind is SUM and self.is_bounded

    def covers(self, atom: Atom) -> bool:
        own = self.variable
        other: Variable = atom.data
        return atom.kind is self.kind and (other.domain.term, other.declared) == (own.domain.term, own.declared)

    def body(self, session: Session, atom: Atom) -> Poly:
        same = atom.data == self.variable
        return atom.args[0] if same else session.substituted(atom.args[0], atom.data.name, self.variable.term)

    def varies(self, session: Session, atom: Atom) -> bool:
        return self.variable.name in atom.free

    def at(self, session: Session, poly: Poly, value: Poly) -> Poly:
        return session.substituted(poly, self.variable.name, value)

    def keeps_order(self, session: Session) -> bool:
        return bool(self.domain.data != UNORIENTED)

    def has_mass(self, session: Session) -> bool:
        low, high = self.domain.low, self.domain.high
        if low is None or high is None:
            return self.domain.op in (Op.RANGE, Op.INTERVAL, Op.WHOLE)
        return session.shows(high - low + int(self.kind is SUM), POSITIVE)

    def close(self, session: Session, poly: Poly, *, reorder: bool = True) -> Poly:
        def varies(atom: Atom) -> bool:
            return self.variable.name in atom.free

        parts = []
        for monomial, rest in poly.split(varies).items():
            before, core, after = ends(session, monomial, varies)
            value = session.remember(("total", self, core, reorder), self._of_monomial, session, core, reorder)
            parts.append(rest * multiply(session, before, value, after))
        return Poly.sum(parts)

    def _of_monomial(self, session: Session, monomial: Monomial, reorder: bool) -> Poly:
        session.space.meter.spend(20)
        body = alone(monomial)
        if (value := session.by_first(self.kind.evaluations, self, body)) is not None:
            return value
        if reorder and (value := session.attempt(self._reordered, session, body)) is not None:
            return value
        first = session.variable(self.domain, body.free - {self.variable.name}, self.variable.declared)
        if first != self.variable:
            renamed = session.substituted(body, self.variable.name, first.term)
            return Over(self.kind, first).close(session, renamed, reorder=False)
        return self._atom(session, body)

    def _atom(self, session: Session, body: Poly) -> Poly:
        atom = session.intern(self.kind, body, data=self.variable)
        if atom not in session.totals and atom not in session.solved:
            scope = session.space.scope(atom.free)
            others = [a for a in session.totals if a.kind is self.kind and session.space.scope(a.free) <= scope]
            for other in [other for other in others if tables(other) == tables(atom)][:_MAX_ALIGNMENTS]:
                if (value := session.by_first(self.kind.alignments, self, body, other)) is not None:
                    return value
            session.totals[atom] = None
        return session.resolved(atom)

    def converges(self, session: Session, body: Poly) -> bool:
        """Whether this very total is written, and so may be assumed to exist."""
        return self.is_finite or (self.kind, self.variable, body) in session.convergent

    def _reordered(self, session: Session, body: Poly) -> Poly | None:
        """Try each variable of a nest of totals as the outermost, and keep the simplest result."""
        nest, flat = _flattened(session, [self], body)
        if not 1 < len(nest) <= _MAX_NESTED or not _may_swap(session, nest, flat):
            return None
        nest, flat = _untriangled(session, nest, flat)
        options = []
        for outer in nest:
            if not any(other.variable.name in outer.variable.free for other in nest if other is not outer):
                inner = flat
                for other in reversed(nest):
                    inner = inner if other is outer else other.close(session, inner)
                options.append(outer.close(session, inner, reorder=False))
        best = min(options, key=lambda poly: (sum(isinstance(a.kind, Total) for a in poly.deep), sorted(poly.terms)))
        session.space.cite(self.kind.field, f"swapping {self.kind.field}", best != options[0])
        return best


def tables(atom: Atom) -> set[object]:
    """The unknowns that a total ranges over."""
    unknowns = (a for a in atom.within if a.args and isinstance(a.data, str | tuple) and not a.kind.name)
    return {a.data for a in unknowns if atom.data.name in a.free}


def _flattened(session: Session, nest: list[Over], body: Poly) -> tuple[list[Over], Poly]:
    while len(body) == 1 and len(nest) <= _MAX_NESTED:
        [(monomial, _)] = body
        inner = next((a for a, e in monomial if isinstance(a.kind, Total) and isinstance(e, int) and e > 0), None)
        if inner is None:
            break
        assert isinstance(inner.kind, Total)
        over = inner.kind.measure(session, inner, {*body.free, *(other.variable.name for other in nest)})
        body = body * Poly.product([(inner, -1)]) * over.body(session, inner)
        nest = [*nest, over]
    return nest, body


def _may_swap(session: Session, nest: list[Over], body: Poly) -> bool:
    """Unknown functions are taken to be absolutely summable; a formula that ties two infinite totals is not."""
    names = {over.variable.name for over in nest if not over.is_finite}
    tied = [atom for atom in body.atoms if len(names & atom.free) > 1]
    return not any(atom.kind is BASE or atom.kind.name in ("indicator", "sin", "cos") for atom in tied) or (
        session.shows(body, NONNEGATIVE)
    )


def _untriangled(session: Session, nest: list[Over], body: Poly) -> tuple[list[Over], Poly]:
    """Turn Σᵢ Σ_{j ≤ i} into Σⱼ Σ_{i ≥ j}."""
    outer, inner = nest[0], nest[1]
    (a, b), (c, top) = (outer.domain.low, outer.domain.high), (inner.domain.low, inner.domain.high)
    if len(nest) > 2 or outer.kind is not inner.kind or a is None or c is None or top is None:
        return nest, body
    shift, avoid = top - session.at(outer.variable), body.free | inner.variable.free
    if shift.integer is None or not (outer.is_finite or _is_summable(body, nest)):
        return nest, body
    if outer.kind is SUM and (c - a - shift).integer in (0, 1):
        first = session.variable(between(Op.RANGE, c, None if b is None else b + shift), avoid)
        second = session.variable(between(Op.RANGE, session.at(first) - shift, b), avoid)
    elif outer.kind is INTEGRAL and c == a and not shift and outer.domain.data == inner.domain.data:
        first = session.variable(outer.domain, avoid - {outer.variable.name, inner.variable.name})
        second = session.variable(between(Op.INTERVAL, session.at(first), b, outer.domain.data), avoid)
    else:
        return nest, body
    names = {inner.variable.name: first.term, outer.variable.name: second.term}
    return [Over(outer.kind, first), Over(outer.kind, second)], session.normal(substitute(write(body), names))


def _is_summable(body: Poly, nest: list[Over]) -> bool:
    """Unknown functions are taken to be, also with polynomial and exponential weights."""
    names = {over.variable.name for over in nest}
    powers = [(atom, e) for monomial in body.terms for atom, e in monomial if not names.isdisjoint(atom.free)]
    plain = all(
        atom.kind.name == "exp" or (atom.kind is not BASE and not atom.kind.name and e > 0) for atom, e in powers
    )
    return plain and any(atom.args and not atom.kind.name for atom, _ in powers)


def read_total(session: Session, over: Over, body: Poly, *, written: bool) -> Poly:
    """The total of a body, keeping note that it exists if it is written."""
    parts = body.split(lambda atom: over.varies(session, atom))
    field = over.kind.field
    session.space.cite(field, f"linearity of {field}", any(parts) and [*parts.values()] != [UNIT])
    # A complex total exists only if its real and its imaginary part do.
    has_parts = all(atom.is_real or atom.kind is IMAGINARY for atom in body.atoms)
    for half in (complex_parts(body) if has_parts else (body,)) if written else ():
        varying = half.split(lambda atom: over.varies(session, atom))
        if len(varying) == 1 or (over.kind is SUM and _is_one_series(session, over, varying)):
            session.convergent.update((over.kind, over.variable, alone(monomial)) for monomial in varying)
    total = over.close(session, body)
    keep_whole(session, over, body, total)
    return total


def _is_one_series(session: Session, over: Over, parts: dict[Monomial, Poly]) -> bool:
    """Whether the terms are p(k)·aₖ for a polynomial p. If they tend to zero, so do those of each monomial of p."""
    if over.is_finite or not parts:
        return False
    cores = {without_powers(session, over, alone(monomial)) for monomial in parts}
    unknown = any(atom.args and not atom.kind.name for core in cores for atom in core.atoms)
    return len(cores) == 1 and unknown and len({scale.primitive()[1] for scale in parts.values()}) == 1


def without_powers(session: Session, over: Over, body: Poly) -> Poly:
    """A monomial without its whole positive power of the variable."""
    index = session.at(over.variable).atom
    return Poly.product((a, e) for a, e in next(iter(body.terms)) if not (a is index and isinstance(e, int) and e > 0))


def affine(session: Session, over: Over, poly: Poly) -> tuple[Poly, Poly] | None:
    """Slope and intercept in the variable."""
    index = session.at(over.variable).atom
    parts = None if index is None or index.shape else poly.linear_in(index)
    return parts if parts and not any(over.variable.name in part.free for part in parts) else None


def require(session: Session, over: Over, body: Poly, *needed: Poly) -> bool:
    """Whether quantities are positive, as they must be for a total to exist."""
    missing = [poly for poly in needed if not session.shows(poly, POSITIVE)]
    if missing and over.converges(session, body):
        for poly in missing:
            session.want(compared(Op.GT, poly))
    return not missing
