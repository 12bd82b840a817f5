"""Expectations, probabilities and covariances, all as expectations of monomials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod

from ....prover.factoring import reciprocal
from ....prover.facts import STATEMENTS
from ....prover.hooks import Hook
from ....prover.polynomial import UNIT, Atom, Monomial, Poly, alone, partition, quotient, without
from ....prover.rules import NONNEGATIVE, NONPOSITIVE, ZERO, Bound, Differential, reads
from ....prover.session import Session
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError, node, symbol
from ...algebra.prove import SYMBOL
from ...exponential.prove.powers import EXP, exponential
from ...matrices.prove.words import Form, dimensions, ends, letters_of, multiply, rotations, spelled, trace, transpose
from ...piecewise.prove import INDICATOR, has_sign, indicator, nested
from ...sums.prove.averages import Average, Measure, average_sign, keep_whole, measures, merged
from ...sums.prove.binders import Over, Total, has_random_bounds
from ..families import FAMILIES, support
from .independence import Distinct, Given, are_distinct, are_independent, family_trail, is_known, sources, typical_cell

FIELD, _LINEARITY = "probability", "linearity of expectation"
MEANS: Hook[[Session, Mean, Monomial, Distinct], Poly] = Hook(FIELD)
"""Simpler forms of the mean of a monomial."""


class Expectation(Average):
    """The arguments are a monomial and the random quantities that it is conditioned on."""

    name, is_mean = "expectation", True

    def write(self, atom: Atom) -> Term:
        return Term(Op.EXPECT, tuple(map(write, atom.args)))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.random, atom.shape = len(atom.args) > 1, atom.args[0].shape

    def measure(self, session: Session, atom: Atom, avoid: Iterable[str] = ()) -> Mean:
        return Mean(atom.args[1:])

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        events = all(inner.idempotent and count > 0 for inner, count in next(iter(atom.args[0].terms)))
        return [(atom.poly - 1, NONPOSITIVE)] if events else []

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        if any(d(arg) for arg in atom.args[1:]):
            raise UnsupportedError("a derivative in a condition")
        return super().differential(session, atom, d)


EXPECTATION = Expectation()


@dataclass(frozen=True)
class Mean(Measure):
    given: Given = ()

    def covers(self, atom: Atom) -> bool:
        return atom.kind is EXPECTATION and atom.args[1:] == self.given

    def body(self, session: Session, atom: Atom) -> Poly:
        return atom.args[0]

    def varies(self, session: Session, atom: Atom) -> bool:
        return not is_known(session, atom, self.given)

    def close(self, session: Session, poly: Poly, distinct: Distinct = frozenset()) -> Poly:
        def varies(atom: Atom) -> bool:
            return self.varies(session, atom)

        parts = []
        for monomial, rest in poly.split(varies).items():
            before, core, after = ends(session, monomial, varies)
            value = session.remember(("mean", self, core, distinct), self._of_monomial, session, core, distinct)
            parts.append(rest * multiply(session, before, value, after))
        return Poly.sum(parts)

    def _of_monomial(self, session: Session, monomial: Monomial, distinct: Distinct) -> Poly:
        if not monomial:
            return UNIT
        session.space.meter.spend(20)
        if (value := session.by_first(MEANS, self, monomial, distinct)) is not None:
            return value
        return session.atom(EXPECTATION, alone(monomial), *self.given)


@MEANS.add(_LINEARITY)
def _through_sums(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    avoid = alone(monomial).free.union(*(condition.free for condition in mean.given))
    for atom, count in monomial:
        letters, rest = letters_of(atom) if atom.shape else (atom,), without(monomial, atom)
        at = next((at for at, letter in enumerate(letters) if isinstance(letter.kind, Total)), None)
        if at is not None and count >= 1 and not has_random_bounds(session, letters[at].data.domain):
            total = letters[at]
            assert isinstance(total.kind, Total)
            over = total.kind.measure(session, total, avoid)
            body = multiply(
                session, spelled(session, letters[:at]), over.body(session, total), spelled(session, letters[at + 1 :])
            )
            return over.close(session, mean.close(session, rest * body, distinct))
    return None


@MEANS.add("tower rule")
def _tower(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    for atom, count in monomial:
        if atom.kind is EXPECTATION and isinstance(count, int) and count > 0:
            rest, finer = without(monomial, atom), atom.args[1:]
            coarser = (inner for condition in mean.given if condition not in finer for inner in condition.atoms)
            if all(is_known(session, inner, finer) for inner in (*rest.atoms, *coarser)):
                return mean.close(session, rest * atom.args[0], distinct)
    return None


@MEANS.add("tower rule")
def _through_known_mean(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """The tower rule read backwards, where an equation gives the inner expectation."""
    for atom in session.solved:
        if atom.kind is EXPECTATION and (finer := atom.args[1:]) and finer != mean.given and not atom.shape:
            rest = Poly.product(quotient(monomial, dict(next(iter(atom.args[0].terms)))))
            coarser = (inner for condition in mean.given if condition not in finer for inner in condition.atoms)
            if all(is_known(session, inner, finer) for inner in (*rest.atoms, *coarser)):
                return mean.close(session, rest * session.resolved(atom), distinct)
    return None


def pinned(atom: Atom) -> tuple[Atom, Poly] | None:
    """The X and x of the indicator of X = x."""
    if atom.kind is INDICATOR and atom.data is Op.EQ:
        for inner in atom.args[0].atoms:
            line = atom.args[0].linear_in(inner) if inner.kind is SYMBOL and inner.random else None
            if line is not None and line[0].integer in (1, -1) and not line[1].random:
                return inner, -line[1] * line[0]
    return None


def is_averaged(poly: Poly, name: str) -> bool:
    return any(atom.kind.name in ("expectation", "law") and name in atom.free for atom in poly.deep)


@MEANS.add()
def _nested_events(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    simpler = nested(session, alone(monomial))
    return None if simpler is None else mean.close(session, simpler, distinct)


@MEANS.add()
def _at_value(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """Beside the indicator of X = x, X is x."""
    for atom, count in monomial:
        if count > 0 and (pin := pinned(atom)) is not None:
            rest, name = without(monomial, atom), pin[0].data
            earlier = any(pinned(a) and a < atom for a in rest.atoms if name in a.free)
            if name in rest.free and not is_averaged(rest, name) and not earlier:
                return mean.close(session, atom.poly * session.substituted(rest, name, pin[1]), distinct)
    return None


@MEANS.add(_LINEARITY)
def _through_forms(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """Move the expectation inside a trace or form, or between two linear forms."""
    pieces, scalars = partition(monomial, lambda atom: isinstance(atom.kind, Form) or bool(atom.shape))
    if not any(isinstance(atom.kind, Form) for atom, _ in pieces) or any(count not in (1, 2) for _, count in pieces):
        return None
    atoms = [atom for atom, count in sorted(pieces, key=lambda power: not power[0].shape) for _ in range(int(count))]
    if len(atoms) == 1:
        cuts = []
        for turned in rotations(letters_of(atoms[0])):
            stop = max(at for at, letter in enumerate(turned) if mean.varies(session, letter)) + 1
            if mean.varies(session, turned[0]) and (core := spelled(session, turned[:stop])).shape and len(core) == 1:
                cuts.append((stop, turned, core))
        if not cuts:
            return None
        stop, turned, core = min(cuts, key=lambda cut: cut[:2])
        if core.shape and any(isinstance(atom.kind, Form) for atom in core.atoms):
            return None
        inner = mean.close(session, alone(scalars) * core, distinct)
        return trace(session, multiply(session, inner, spelled(session, turned[stop:])))
    linear = [_linear_form(session, mean, atom) for atom in atoms]
    if len(atoms) != 2 or linear[0] is None or linear[1] is None:
        return None
    (left, first), (right, second) = linear[0], linear[1]
    inner = mean.close(session, alone(scalars) * multiply(session, first, transpose(session, second)), distinct)
    return multiply(session, left, inner, transpose(session, right))


def _linear_form(session: Session, mean: Mean, atom: Atom) -> tuple[Poly, Poly] | None:
    """The known M and random column x of a form or column Mx."""
    letters = letters_of(atom)
    varying = [at for at, letter in enumerate(letters) if mean.varies(session, letter)]
    if varying == [len(letters) - 1] and dimensions(letters[-1])[1] == UNIT:
        return spelled(session, letters[:-1]), letters[-1].poly
    if varying == [0] and not atom.shape and dimensions(letters[0])[0] == UNIT:
        return transpose(session, spelled(session, letters[1:])), transpose(session, letters[0].poly)
    return None


@MEANS.add("independence")
def _factored(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """Split off a part that is independent of the rest."""
    if not session.facts.has(Op.INDEPENDENT, Op.INDEPENDENT_FAMILY):
        return None
    conditions = sources(session, (atom for condition in mean.given for atom in condition.atoms))
    for first, second in _splits(session, monomial):
        left, right = sources(session, first.atoms), sources(session, second.atoms)
        if mean.given and are_independent(session, left, right + conditions, (), distinct):
            return multiply(session, Mean().close(session, first, distinct), mean.close(session, second, distinct))
        if left and right and are_independent(session, left, right, mean.given, distinct):
            return multiply(session, mean.close(session, first, distinct), mean.close(session, second, distinct))
    return None


def _splits(session: Session, monomial: Monomial) -> Iterable[tuple[Poly, Poly]]:
    yield alone(monomial), UNIT
    for size in range(1, min(len(monomial), 4)):
        for chosen in combinations(monomial, size):
            yield alone(chosen), alone(tuple(power for power in monomial if power not in chosen))
    letters = letters_of(monomial[0][0]) if len(monomial) == 1 and monomial[0][0].shape else ()
    yield from ((spelled(session, letters[:cut]), spelled(session, letters[cut:])) for cut in range(1, len(letters)))


@MEANS.add("independence")
def _by_equal_cells(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """Two cells of an independent family are either the same one, or independent."""
    body = alone(monomial)
    cells = [a for a in sources(session, body.atoms) if family_trail(session, a) is not None and a.free <= body.free]
    for first, second in combinations(cells, 2):
        if first.data == second.data and not are_distinct(session, first, second, distinct):
            if any(atom.kind is EXPECTATION for atom in body.deep):
                return None
            same = prod(
                (has_sign(session, a - b, ZERO) for a, b in zip(first.args, second.args, strict=True)), start=UNIT
            )
            joined = session.normal(_replaced(write(body), second.term, first.term))
            apart = mean.close(session, body, distinct | {frozenset((first, second))})
            return same * mean.close(session, joined, distinct) + (1 - same) * apart
    return None


@MEANS.add("independence")
def _over_family(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    """The mean of exp Σ g(Xᵢ) over an independent family is the product of the means."""
    if mean.given or any(atom.kind is not EXP for atom, _ in monomial):
        return None
    exponent = Poly.sum(atom.args[0] * count for atom, count in monomial)
    over = next(iter(measures(session, exponent)), None)
    if not isinstance(over, Over) or not over.is_finite or has_random_bounds(session, over.domain):
        return None
    body, rest = merged(session, over, exponent)
    cells = sources(session, body.atoms)
    if len(cells) != 1 or rest.random or any(atom.kind.is_total and atom.random for atom in body.deep):
        return None
    if (trail := family_trail(session, cells[0])) is None or session.at(over.variable) not in cells[0].args:
        return None
    session.space.used |= trail
    factor = mean.close(session, exponential(session, body))
    product = session.normal(node(Op.PRODUCT, over.variable.term, write(factor), over.domain.term))
    return product * exponential(session, rest)


def _replaced(term: Term, old: Term, new: Term) -> Term:
    return new if term == old else term.map(lambda arg: _replaced(arg, old, new))


def law_of(session: Session, variable: Atom) -> Term | None:
    for statement, trail, _ in session.facts.about(Op.DISTRIBUTED, variable.term):
        subject, law = statement.args
        if law.data in FAMILIES and subject.op is variable.term.op and session.normal(subject) == variable.poly:
            if not any(session.normal(parameter).random for parameter in law.args):
                session.space.used |= trail
                return law
    return None


@MEANS.add("the stated distribution")
def _by_distribution(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    body = alone(monomial)
    found = list(sources(session, body.atoms))
    if len(found) != 1 or mean.given or any(isinstance(atom.kind, Average) for atom in body.deep):
        return None
    [source] = found
    if (law := law_of(session, source)) is None:
        return None
    if source.shape:
        centre, spread = session.normal(law.args[0]), session.normal(law.args[-1])
        if law.data not in ("normal", "matrix-normal") or not spread.shape or (centre and not centre.shape):
            return None  # a scalar law for a vector may be meant entry by entry
        if law.data != "normal":
            return centre if body == source.poly else None
        row = transpose(session, source.poly)
        second = spread + multiply(session, centre, transpose(session, centre))
        return {source.poly: centre, row: transpose(session, centre), multiply(session, source.poly, row): second}.get(
            body
        )
    value, where = symbol("§value"), support(law)
    weighted = node(Op.PDF, value, law) * _replaced(write(body), source.term, value)
    return session.normal(node(Op.SUM if where.op is Op.RANGE else Op.INTEGRAL, value, weighted, where))


@MEANS.add("identical distributions", rank=10)
def _as_typical(session: Session, mean: Mean, monomial: Monomial, distinct: Distinct) -> Poly | None:
    body = alone(monomial)
    found = sources(session, body.atoms)
    if len(found) != 1 or mean.given or any(isinstance(atom.kind, Average) for atom in body.deep):
        return None
    [source] = found
    typical = typical_cell(session, source)
    if typical is None or session.normal(typical) == source.poly or law_of(session, source):
        return None
    moved = session.normal(_replaced(write(body), source.term, typical))
    return None if source in moved.deep else mean.close(session, moved)


def conditioned(session: Session, conditions: Sequence[Term]) -> tuple[Mean, Poly]:
    """What is conditioned on: the random quantities, and the indicator of the events."""
    event = indicator(session, Term(Op.AND, tuple(part for part in conditions if part.op in STATEMENTS)))
    values = (session.normal(part) for part in conditions if part.op not in STATEMENTS)
    return Mean(
        tuple(sorted({value for value in values if value.random}, key=lambda poly: sorted(poly.terms.items())))
    ), event


def expect(session: Session, body: Poly, conditions: Sequence[Term]) -> Poly:
    mean, event = conditioned(session, conditions)
    session.space.cite(FIELD, "conditioning on an event", event != UNIT)
    value = mean.close(session, body * event) * reciprocal(session, mean.close(session, event))
    if event == UNIT:
        keep_whole(session, mean, body, value)
    else:
        session.grant(value, lambda later: average_sign(later, mean, later.sign(body)))
    return value


@reads(FIELD, Op.EXPECT)
def _expect(session: Session, term: Term) -> Poly:
    body = session.normal(term.args[0])
    session.space.cite(FIELD, _LINEARITY, [*body.terms.values()] != [1] or not all(atom.random for atom in body.atoms))
    return expect(session, body, term.args[1:])


@reads(FIELD, Op.PROBABILITY)
def _probability(session: Session, term: Term) -> Poly:
    value = expect(session, indicator(session, term.args[0]), term.args[1:])
    session.grant(value, lambda _: NONNEGATIVE)
    session.grant(1 - value, lambda _: NONNEGATIVE)
    return value


@reads(FIELD, Op.COVARIANCE)
def _covariance(session: Session, term: Term) -> Poly:
    first, second = session.normal(term.args[0]), transpose(session, session.normal(term.args[1]))
    joint, *means = (expect(session, body, term.args[2:]) for body in (multiply(session, first, second), first, second))
    value = joint - multiply(session, *means)
    session.space.cite(FIELD, "covariance through expectations")
    if first == second and first.is_real:
        session.grant(value, lambda _: NONNEGATIVE)
        if len(term.args) == 2:
            session.averages[value] = (Mean(), (first - means[0]) ** 2, session.space.used)
    return value
