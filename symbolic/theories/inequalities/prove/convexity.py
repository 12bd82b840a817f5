"""The classical inequalities: Jensen, Cauchy–Schwarz, the triangle inequality and squaring."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ....prover import rules
from ....prover.factoring import ratio, reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Poly, alone
from ....prover.rules import ESTIMATES, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Estimate, Signs, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.sets import contains
from ....prover.writing import write
from ....terms.term import Op, Term, call, node
from ...algebra.prove import CELL
from ...exponential.prove.exponents import power
from ...exponential.prove.powers import ABS, EXP, LOG, exponential, logarithm, modulus
from ...matrices.prove.definiteness import definiteness
from ...matrices.prove.words import FORM, dimensions, letters_of, spelled, transpose
from ...sums.prove.averages import Average, Joint, Measure, measures, merged
from ...sums.prove.binders import SUM

_MAX_DEPTH, _MAX_PAIRED = 1, 6


@tactic("squaring", rank=80)
def squaring(session: Session, residual: Poly, wanted: Signs) -> bool:
    """For a and b that are not negative, a - b has the sign of a² - b²."""

    def roots(poly: Poly) -> int:
        return len({tuple(a for a, e in m if e.denominator == 2 or a.kind is ABS) for m in poly.terms} - {()})

    if residual.shape or not residual.is_real or session.depth > 2 or not 0 < roots(residual) <= 3:
        return False
    sides: tuple[list[Poly], list[Poly]] = ([], [])
    for monomial, rest in residual.split(
        lambda atom: atom.kind is ABS or any(e.denominator == 2 for e in residual.powers_of(atom))
    ).items():
        part = alone(monomial) * rest
        signs = session.sign(part)
        if signs & NONZERO == NONZERO:
            return False
        sides[bool(signs & NEGATIVE)].append(part)
    squares = Poly.sum(sides[0]) ** 2 - Poly.sum(sides[1]) ** 2
    return all(sides) and roots(squares) < roots(residual) and establish(session, squares, wanted)


@tactic("Jensen's inequality", rank=90)
def jensen(session: Session, residual: Poly, wanted: Signs) -> bool:
    if wanted in (ZERO, NONZERO) or session.depth > _MAX_DEPTH:
        return False
    if wanted & NEGATIVE:
        residual, wanted = -residual, rules.mirrored(wanted)
    for measure, body in _averages(session, residual):
        for weight, value, function in _convex_terms(session, measure, body) if measure.keeps_order(session) else ():
            if session.attempt(_by_jensen, session, measure, residual, wanted, (weight, value, function)):
                return True
    return False


def _averages(session: Session, residual: Poly) -> Iterator[tuple[Measure, Poly]]:
    """Each measure with what it averages, and then the same for the joint measure of two variables."""
    for outer in measures(session, residual)[:2]:
        body = merged(session, outer, residual)[0]
        yield outer, body
        for inner in measures(session, body)[:1]:
            inside, outside = merged(session, inner, body)
            yield Joint(outer, inner), inside + _spread(session, inner, inside, outside)


def _spread(session: Session, inner: Measure, inside: Poly, outside: Poly) -> Poly:
    """Terms from which the inner variable was integrated out, with the joint density in place of the marginal one."""
    for joint in (atom for atom in inside.atoms if atom.kind.name == "density" and inner.varies(session, atom)):
        marginal = inner.close(session, joint.poly).atom
        if marginal is not None and (factor := outside.powers_of(marginal).get(1)):
            return factor * joint.poly
    return NIL


def _convex_terms(session: Session, measure: Measure, body: Poly) -> Iterator[tuple[Poly, Poly, Poly | str]]:
    """Ways to see part of a body as w·f(g) with f convex: -log, exp or the power given."""

    def varies(atom: Atom) -> bool:
        return measure.varies(session, atom)

    # Under a density, whatever stands beside a logarithm may be part of it, as ℓ log 2 is of log 2^ℓ.
    for density in (atom for atom in body.atoms if atom.kind.name == "density" and varies(atom)):
        factor = body.powers_of(density).get(1, NIL)
        others = [atom for atom in factor.atoms if varies(atom) and atom.kind is not LOG]
        if others and any(atom.kind is LOG and varies(atom) for atom in factor.atoms):
            yield density.poly, exponential(session, -factor), "log"
    for monomial, part in body.split(lambda atom: varies(atom) and atom.kind is not LOG).items():
        logs = Poly.sum(
            alone(m) * c for m, c in part.split(lambda atom: atom.kind is LOG and varies(atom)).items() if m
        )
        if logs:
            first = next(iter(logs.split(varies).values()))
            scale = first if session.shows(first, POSITIVE) else -first
            exponent = ratio(session, -logs, scale)
            if all(alone(m).atom is not None for m in exponent.terms):
                yield alone(monomial) * scale, exponential(session, exponent), "log"
        rest = part - logs
        exponent = Poly.sum(atom.args[0] * count for atom, count in monomial if atom.kind is EXP)
        if rest and exponent:
            yield rest * Poly.product(p for p in monomial if p[0].kind is not EXP), exponent, "exp"
        for atom, count in monomial if rest else ():
            if count != 1 and atom.kind is not EXP:
                base = atom.base
                yield rest * Poly.product(p for p in monomial if p[0] is not atom), base, Poly.number(count)


def _by_jensen(
    session: Session, measure: Measure, residual: Poly, wanted: Signs, term: tuple[Poly, Poly, Poly | str]
) -> bool:
    weight, value, function = term
    side = 1
    if isinstance(function, Poly):
        count = function.offset
        side = -1 if 0 < count < 1 else 1
        even = count > 0 and count.q == 1 and count.p % 2 == 0
        if not even and not session.shows(value, NONNEGATIVE if count > 0 else POSITIVE):
            return False
    if not session.shows(weight := weight * side, NONNEGATIVE) or not value.is_real or value.shape:
        return False
    if function == "log" and not session.shows(value, POSITIVE):
        return False

    def convex(argument: Poly) -> Poly:
        if isinstance(function, Poly):
            return power(session, argument, function) * side
        return exponential(session, argument) if function == "exp" else -logarithm(session, argument)

    mass = measure.close(session, weight)
    if not establish(session, mass, POSITIVE):
        return False
    centre = measure.close(session, weight * value) * reciprocal(session, mass)
    gap = measure.close(session, weight * convex(value)) - mass * convex(centre)
    return establish(session, residual - gap, wanted)


@ESTIMATES.add("Cauchy–Schwarz")
def between_averages(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Estimate]:
    averages = [atom for atom in atoms if isinstance(atom.kind, Average)][: 2 * _MAX_PAIRED]
    for measure in measures(session, Poly.sum(atom.poly for atom in averages)):
        known = {measure.body(session, atom): atom.poly for atom in averages if measure.covers(atom)}
        known[UNIT] = measure.close(session, UNIT)
        positive = [body for body in known if session.shows(body, NONNEGATIVE)] if measure.keeps_order(session) else []
        for middle in (body for body in known if body.is_real):
            for first, second in combinations(positive, 2):
                if first * second == middle**2:
                    yield known[first] * known[second] - known[middle] ** 2, NONNEGATIVE
            if positive and (size := modulus(session, middle)) != middle and size in known:
                yield known[size] ** 2 - known[middle] ** 2, NONNEGATIVE


@ESTIMATES.add("Cauchy–Schwarz")
def between_covariances(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Estimate]:
    written = [term for term in session.space.met.get(Op.COVARIANCE, ()) if not session.space.scope(term.names)]
    spread = {(part, *term.args[2:]): None for term in written for part in term.args[:2]}
    for first, second in combinations(spread, 2):
        if first[1:] == second[1:] and not (session.normal(first[0]).shape or session.normal(second[0]).shape):
            (x, *given), y = first, second[0]
            xx, yy, xy = (session.real(node(Op.COVARIANCE, *pair, *given)) for pair in ((x, x), (y, y), (x, y)))
            yield xx * yy - xy**2, NONNEGATIVE


@rules.SPELLINGS.add()
def _norms(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Term]:
    for letters in (letters_of(atom) for atom in atoms if atom.kind is FORM and len(atom.args) % 2 == 0):
        half = spelled(session, letters[len(letters) // 2 :])
        if transpose(session, spelled(session, letters[: len(letters) // 2])) == half:
            yield call("norm", write(half))


@tactic("inner products", rank=100)
def one_dimensional(session: Session, residual: Poly, wanted: Signs) -> bool:
    """A linear combination of inner products has the sign that it has for numbers in place of the vectors."""
    if not wanted & ZERO or wanted == ZERO or not any(atom.kind is FORM for atom in residual.atoms):
        return False
    body, rest, numbers = NIL, NIL, dict[Poly, Poly]()

    def number(vector: Poly) -> Poly:
        return numbers.setdefault(vector, session.normal(node(Op.SYMBOL, data=f"§number {len(numbers)}")))

    metrics = set()
    for monomial, scale in residual.split(lambda atom: atom.kind is FORM).items():
        atom = alone(monomial).atom
        if atom is None:
            rest += alone(monomial) * scale
            continue
        letters = letters_of(atom)
        row, middle, column = _halves(session, letters)
        metrics.add((middle, dimensions(column)[0]))
        body += scale * number(transpose(session, row)) * number(column)
    if len(metrics) != 1 or definiteness(session, next(iter(metrics))[0]) & ~NONNEGATIVE:
        return False
    return establish(session, rest, wanted) and establish(session, body, wanted)


def _halves(session: Session, letters: tuple[Atom, ...]) -> tuple[Poly, Poly, Poly]:
    """A form as xᵀMy, with M semidefinite or 1."""
    middle = spelled(session, letters[1:-1])
    if len(letters) > 2 and not definiteness(session, middle) & ~NONNEGATIVE:
        return letters[0].poly, middle, letters[-1].poly
    cut = len(letters) // 2
    return spelled(session, letters[:cut]), UNIT, spelled(session, letters[cut:])


@ESTIMATES.add("term by term")
def one_term(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Estimate]:
    """A sum of terms that are not negative is at least any one of them."""
    cells = [
        inner for atom in atoms for inner in (atom, *sorted(atom.within)) if inner.kind is CELL and atom.kind is not SUM
    ]
    for atom in (atom for atom in atoms if atom.kind is SUM and session.shows(atom.args[0], NONNEGATIVE)):
        for index in dict.fromkeys(arg for cell in cells for arg in cell.args):
            if contains(session, atom.data.domain.term, index):
                yield atom.poly - session.substituted(atom.args[0], atom.data.name, index), NONNEGATIVE
