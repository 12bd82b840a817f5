"""Closed forms of sums: powers, and geometric, exponential and binomial series times polynomials."""

from __future__ import annotations

from math import comb, prod

from flint import fmpq_poly, fmpz

from ....prover.factoring import BASE, assembled, cancelled, factors, ratio, reciprocal
from ....prover.polynomial import NIL, UNIT, Poly
from ....prover.rules import NONNEGATIVE, NONZERO, POSITIVE
from ....prover.session import Session
from ....prover.writing import write
from ....terms.lowering import Lowering
from ....terms.term import call
from ...algebra.prove import SYMBOL, pi
from ...exponential.prove.exponents import power
from ...exponential.prove.powers import LOG, exponential, logarithm, modulus
from ...special.prove import gamma
from .binders import SUM, Over, affine, is_proper, require
from .sums import MAX_PEELED, terms_between

_MAX_DEGREE = 12


def _is_formula(over: Over, body: Poly) -> bool:
    """Whether the variable occurs in known functions only."""
    varying = [atom for atom in body.deep if over.variable.name in atom.free]
    known = all(a.kind in (SYMBOL, BASE) or a.kind.name in ("exp", "log", "gamma", "phase") for a in varying)
    return known and over.domain.low is not None and not body.shape


def _split(session: Session, over: Over, body: Poly) -> tuple[int, Poly]:
    """The whole power of the variable, and the rest."""
    [(degree, rest)] = body.powers_of(session.at(over.variable).atoms[0]).items()
    return (degree, rest) if isinstance(degree, int) and 0 <= degree <= _MAX_DEGREE else (0, body)


def _polynomial(coefficients: list[Poly], value: Poly) -> Poly:
    return Poly.sum(coefficient * value**degree for degree, coefficient in enumerate(coefficients))


@SUM.evaluations.add(rank=50)
def powers(session: Session, over: Over, body: Poly) -> Poly | None:
    low, high = over.domain.low, over.domain.high
    if low is None or high is None:
        return None
    degree, rest = _split(session, over, body)
    if rest != UNIT or not is_proper(session, over.domain):
        return None
    session.space.cite(SUM.field, "sum of powers" if degree else "sum of a constant")
    bernoulli = [Poly.number(coefficient) for coefficient in fmpq_poly.bernoulli_poly(degree + 1).coeffs()]
    return (_polynomial(bernoulli, high + 1) - _polynomial(bernoulli, low)) / (degree + 1)


@SUM.evaluations.add(rank=60)
def logarithms(session: Session, over: Over, body: Poly) -> Poly | None:
    atom, low, high = body.atom, over.domain.low, over.domain.high
    line = affine(session, over, atom.args[0]) if atom is not None and atom.kind is LOG else None
    if line is None or low is None or high is None or line[0].integer not in (1, -1):
        return None
    shift = line[1] * line[0]
    for first, last in ((low + shift, high + shift), (-high - shift, -low - shift)):
        if session.shows(first, POSITIVE) and is_proper(session, over.domain):
            return logarithm(session, gamma(session, last + 1)) - logarithm(session, gamma(session, first))
    return None


def partial_fractions(session: Session, over: Over, body: Poly) -> Poly | None:
    """One step towards partial fractions, for a product of powers of linear factors."""
    lines = []
    for atom, count in next(iter(body.terms)):
        line = affine(session, over, atom.base)
        if line is None or not isinstance(count, int):
            return None
        lines.append((count, atom, *line))
    if len(lines) < 2:
        return None
    (_, first, a, b), *_, (count, second, c, d) = sorted(lines, key=lambda line: line[0])
    lowered = [
        Poly.product((atom, e + (atom is chosen)) for atom, e in next(iter(body.terms))) for chosen in (first, second)
    ]
    gap = a * d - b * c
    if count > 0:
        # second = (c/a)·first + (ad - bc)/a
        split = (c * lowered[0] + gap * body) * Poly.product([(second, -1)])
        return split * reciprocal(session, a) if session.shows(a, NONZERO) else None
    return (a * lowered[1] - c * lowered[0]) * reciprocal(session, gap) if session.shows(gap, NONZERO) else None


@SUM.evaluations.add("partial fractions", rank=70)
def fractions(session: Session, over: Over, body: Poly) -> Poly | None:
    parts = partial_fractions(session, over, body) if _is_formula(over, body) else None
    return None if parts is None else over.close(session, parts)


@SUM.evaluations.add(rank=80)
def hypergeometric(session: Session, over: Over, body: Poly) -> Poly | None:
    """Sums that are told by the ratio of neighbouring terms."""
    if not _is_formula(over, body):
        return None
    rest, index = _split(session, over, body)[1], session.at(over.variable)
    if rest == UNIT or not any(atom.kind.name in ("exp", "gamma", "phase") for atom in rest.atoms):
        return _inverse_squares(session, over, body)
    step = ratio(session, over.at(session, rest, index + 1), rest)
    if over.variable.name not in step.free:
        return _geometric(session, over, body, step) if step.is_real else None
    if (value := _circular(session, over, body, step)) is not None:
        return value
    assert over.domain.low is not None
    for start in (over.domain.low - back for back in range(MAX_PEELED)):
        # With j = k - start, the ratio is (αj + β)/(j + 1).
        line = affine(session, over, cancelled(session, step * (index - start + 1)))
        if line is not None and line[0].is_real and line[1].is_real:
            return _binomial(session, over, body, start, line[0], line[1] + line[0] * start)
    return None


def _circular(session: Session, over: Over, body: Poly, step: Poly) -> Poly | None:
    """The series of cos x, and of sin x over x, and of their hyperbolic twins."""
    index = session.at(over.variable)
    if over.domain.low != NIL or over.domain.high is not None or _split(session, over, body)[0]:
        return None
    for odd in (0, 1):
        square = cancelled(session, step * (2 * index + 1 + odd) * (2 * index + 2 + odd))
        signs = session.sign(square) if over.variable.name not in square.free and square.is_real else NONZERO
        if signs & NONZERO != NONZERO:
            scale, powers = factors(session, square)
            if all(count % 2 == 0 for _, count in powers) and abs(scale) == 1:
                x = assembled(session, abs(scale), [(factor, count // 2) for factor, count in powers])
                name = ("cos", "sin")[odd] + ("h" if signs & POSITIVE else "")
                value = session.normal(Lowering({}, ())(call(name, write(x)))) * over.at(session, body, NIL)
                return value * reciprocal(session, x) if odd else value
    return None


def _inverse_squares(session: Session, over: Over, body: Poly) -> Poly | None:
    squares = body * session.at(over.variable) ** 2 == UNIT
    return pi(session) ** 2 / 6 if squares and over.domain.low == UNIT and over.domain.high is None else None


def _within_unit_circle(session: Session, over: Over, body: Poly, value: Poly) -> bool:
    return session.shows(1 - modulus(session, value), POSITIVE) or require(session, over, body, 1 - value, 1 + value)


def _geometric(session: Session, over: Over, body: Poly, step: Poly) -> Poly | None:
    degree, rest = _split(session, over, body)
    low, high = over.domain.low, over.domain.high
    if high is None and not _within_unit_circle(session, over, body, step):
        return None
    if low is None or not is_proper(session, over.domain) or not (high is None or session.shows(step - 1, NONZERO)):
        return None
    session.space.cite(SUM.field, "geometric series")
    # The polynomial Q with step·Q(k + 1) - Q(k) = k^degree.
    coefficients, inverse = [NIL] * (degree + 1), reciprocal(session, step - 1)
    for power_ in reversed(range(degree + 1)):
        carried = Poly.sum(coefficients[higher] * comb(higher, power_) for higher in range(power_ + 1, degree + 1))
        coefficients[power_] = (int(power_ == degree) - step * carried) * inverse

    def primitive(value: Poly) -> Poly:
        return _polynomial(coefficients, value) * over.at(session, rest, value)

    return (NIL if high is None else primitive(high + 1)) - primitive(low)


def _binomial(session: Session, over: Over, body: Poly, start: Poly, alpha: Poly, beta: Poly) -> Poly | None:
    """Σ tⱼ is t₀(1 - α)^(-β/α), or t₀ e^β if α is 0; the falling powers of j follow by differentiating."""
    degree, rest = _split(session, over, body)
    low, high = over.domain.low, over.domain.high
    assert low is not None
    count = cancelled(session, -beta * reciprocal(session, alpha)) if alpha else NIL
    if high is None:
        tail = NIL if not alpha or _within_unit_circle(session, over, body, alpha) else None
    elif alpha and session.shows(count, NONNEGATIVE) and is_proper(session, over.domain):
        missing = (start + count - high).integer
        tail = None if missing is None or missing < 0 else terms_between(session, over, body, high + 1, start + count)
    else:
        return None
    if tail is None or (head := terms_between(session, over, body, start, low - 1)) is None:
        return None
    session.space.cite(SUM.field, "binomial series" if alpha else "exponential series")
    moments = [
        prod((alpha * step + beta for step in range(order)), start=UNIT)
        * (power(session, 1 - alpha, count - order) if alpha else exponential(session, beta))
        for order in range(degree + 1)
    ]
    total = Poly.sum(
        start ** (degree - plain) * moments[order] * (comb(degree, plain) * int(fmpz.stirling_s2(plain, order)))
        for plain in range(degree + 1)
        for order in range(plain + 1)
    )
    return over.at(session, rest, start) * total - head - tail


@SUM.evaluations.add("logarithmic series", rank=90)
def mercator(session: Session, over: Over, body: Poly) -> Poly | None:
    """Σ xᵏ/k is -log(1 - x)."""
    if over.domain.low != UNIT or over.domain.high is not None or not _is_formula(over, body):
        return None
    index = session.at(over.variable)
    rest = body * index
    step = ratio(session, over.at(session, rest, index + 1), rest)
    if over.variable.name in step.free or not step.is_real:
        return None
    if step != -UNIT and not (session.shows(1 - step, POSITIVE) and session.shows(1 + step, NONNEGATIVE)):
        return None
    return -over.at(session, rest, NIL) * logarithm(session, 1 - step)
