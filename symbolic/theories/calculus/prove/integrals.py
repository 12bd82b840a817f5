"""Definite integrals: standard ones, the fundamental theorem, and substitution."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from ....prover.factoring import BASE, cancelled, complex_parts, ratio, reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Poly, magnitude
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, AtomKind, reads
from ....prover.session import Session
from ....prover.sets import LINE, UNORIENTED, between, opened, oriented
from ....prover.workspace import Domain
from ....prover.writing import write
from ....prover.zero import is_continuous, is_zero
from ....terms.term import INFINITY, Op, Term, UnsupportedError, node, substitute
from ...algebra.prove import FUNCTION, GRADIENT, SYMBOL, imaginary_unit, pi
from ...exponential.prove.exponents import PHASE, power
from ...exponential.prove.powers import ABS, EXP, LOG, exponential, logarithm, modulus
from ...piecewise.prove import INDICATOR
from ...probability.prove.densities import cut_to_support, total_mass
from ...special.prove import BETAINC, GAMMAINC, beta, gamma, incomplete, polygamma
from ...sums.prove.binders import INTEGRAL, Over, affine, read_total, require
from ...trigonometry.prove import COS, Wave
from .antiderivatives import antiderivative, exponent_in, quadratic
from .derivatives import derivative
from .limits import Expansion, limit_at

HALF_LINE, UNIT_INTERVAL = between(Op.INTERVAL, NIL, None), between(Op.INTERVAL, NIL, UNIT)
_MAX_PIECES = 16


@reads(INTEGRAL.field, Op.INTEGRAL)
def _integral(session: Session, term: Term) -> Poly:
    where = cut_to_support(session, term)
    if (mass := total_mass(session, term, where)) is not None:
        return mass
    domain, side = oriented(session, where)
    if domain.low is not None and domain.low == domain.high:
        return NIL
    variable, inner = opened(session, term, domain)
    over, body = Over(INTEGRAL, variable), session.normal(inner)
    total = read_total(session, over, body, written=term in session.space.written)
    if len(body) > 1 and any(over.covers(atom) for atom in total.atoms):
        # The pieces may diverge, or have no antiderivative, where the whole is plain.
        whole = session.attempt(fundamental_theorem, session, over, body)
        total = total if whole is None else whole
    return total * side


def _is_scalar(session: Session, over: Over) -> bool:
    return over.domain.op is Op.INTERVAL and not session.at(over.variable).shape


def _is_formula(session: Session, over: Over, body: Poly) -> bool:
    varying = (atom for atom in body.deep if over.variable.name in atom.free)
    unknown = any(
        atom.kind is not SYMBOL and atom.kind is not BASE and atom.kind.name in ("", "total") for atom in varying
    )
    return _is_scalar(session, over) and not unknown and not body.shape


def _changed(session: Session, over: Over, body: Poly, domain: Domain, formula: Term) -> Poly:
    """The integral after x = formula(x), which maps the new domain onto the old one and increases."""
    new = Over(INTEGRAL, session.variable(domain, body.free - {over.variable.name} | over.domain.free))
    value = session.normal(substitute(formula, {over.variable.name: new.variable.term}))
    moved = over.at(session, body, value) * derivative(session, value, new.variable.name)
    return read_total(session, new, moved, written=over.converges(session, body))


def _evaluated(poly: Poly) -> Poly | None:
    return None if any(atom.kind is INTEGRAL for atom in poly.atoms) else poly


@INTEGRAL.evaluations.add("splitting the interval", rank=20)
def in_pieces(session: Session, over: Over, body: Poly) -> Poly | None:
    """Split the interval where a modulus or an indicator changes its formula."""
    low, high = over.domain.low, over.domain.high
    if not _is_scalar(session, over) or over.domain.data == UNORIENTED:
        return None
    for atom in sorted(body.deep):
        if atom.kind in (ABS, INDICATOR, PHASE) and over.varies(session, atom) and not isinstance(atom.data, Term):
            inside = [
                point
                for point in _zeros(session, over, atom.args[0])
                if (low is None or (session.shows(point - low, NONNEGATIVE) and point != low))
                and (high is None or (session.shows(high - point, NONNEGATIVE) and point != high))
            ]
            if inside:
                pieces = (between(Op.INTERVAL, *ends).term for ends in pairwise([low, *inside, high]))
                return Poly.sum(
                    session.normal(node(Op.INTEGRAL, over.variable.term, write(body), piece)) for piece in pieces
                )
    return None


def _zeros(session: Session, over: Over, poly: Poly) -> list[Poly]:
    wave = poly.atom if poly.atom is not None and isinstance(poly.atom.kind, Wave) else None
    line = affine(session, over, poly if wave is None else wave.args[0])
    if line is None or not session.shows(line[0], NONZERO if wave is None else POSITIVE):
        return []
    if wave is None:
        return [-line[1] * reciprocal(session, line[0])]
    turns = (pi(session) * (k + Fraction(wave.kind is COS, 2)) for k in range(-_MAX_PIECES, _MAX_PIECES))
    return [(turn - line[1]) * reciprocal(session, line[0]) for turn in turns] if over.is_bounded else []


@INTEGRAL.evaluations.add("Gaussian integral", rank=30)
def gaussian(session: Session, over: Over, body: Poly) -> Poly | None:
    """A power, and perhaps a wave, times exp(ax² + bx) over the whole line."""
    if over.domain != LINE or not _is_formula(session, over, body):
        return None
    [(degree, rest)] = body.powers_of(session.at(over.variable).atoms[0]).items()
    others = Poly.product(power for power in next(iter(rest.terms)) if power[0].kind is not EXP)
    form, wave = quadratic(session, over, exponent_in(rest)), others.atom
    line = affine(session, over, wave.args[0]) if wave is not None and isinstance(wave.kind, Wave) else None
    if form is None or not isinstance(degree, int) or degree < 0 or (line is None and others != UNIT):
        return None
    a, b, _ = form
    if not require(session, over, body, -a):
        return None
    speed, shift = (imaginary_unit(session) * part for part in line or (NIL, NIL))
    variance = -reciprocal(session, 2 * a)
    mean = (b + speed) * variance
    scale = modulus(session, 2 * pi(session) * variance, Fraction(1, 2))
    moments = [NIL, scale * exponential(session, mean * (b + speed) / 2 + shift)]
    for order in range(degree):
        moments.append(mean * moments[-1] + variance * moments[-2] * order)
    return moments[-1] if wave is None else complex_parts(moments[-1])[wave.kind is not COS]


def _logarithms(over: Over, body: Poly) -> tuple[Poly, Poly]:
    """The logarithmic factors of a monomial, and the rest."""
    [(logs, rest)] = body.split(lambda atom: atom.kind is LOG).items()
    return Poly.product(logs), rest


def _elasticity(session: Session, over: Over, body: Poly, weight: Poly) -> Poly:
    return ratio(session, derivative(session, body, over.variable.name) * weight, body)


def _scaled(session: Session, over: Over, body: Poly, model: Poly, value: Poly) -> Poly | None:
    """The integral of a body that is a constant multiple of a model with a known integral."""
    scale = ratio(session, body, model)
    return None if over.variable.name in scale.free else scale * value


@INTEGRAL.evaluations.add("gamma integral", rank=40)
def gamma_integral(session: Session, over: Over, body: Poly) -> Poly | None:
    """xˢ exp(-b xᵏ) from 0, with up to two factors log x."""
    if over.domain.low != NIL or over.domain.data == UNORIENTED or not _is_formula(session, over, body):
        return None
    x, (logs, rest), top = session.at(over.variable), _logarithms(over, body), over.domain.high
    parts = _elasticity(session, over, rest, x).powers_of(x.atoms[0]) if exponent_in(rest) else {}
    order = parts.pop(0, NIL)
    if len(parts) != 1 or any(over.variable.name in part.free for part in (order, *parts.values())):
        return None
    [(k, slope)] = parts.items()
    shape, rate = (order + 1) / k, -slope / k
    model = power(session, x, order) * exponential(session, -rate * power(session, x, Poly.number(k)))
    if top is not None and (k != 1 or logs != UNIT or order.integer is not None):
        return None
    if not require(session, over, body, shape, rate):
        return None
    whole = gamma(session, shape) if top is None else incomplete(session, GAMMAINC, shape, rate * top)
    mean = (polygamma(session, shape, 0) - logarithm(session, rate)) / k if logs != UNIT else NIL
    moments = {UNIT: UNIT, logarithm(session, x): mean}
    if logs == logarithm(session, x) ** 2:
        moments[logs] = mean**2 + polygamma(session, shape, 1) / k**2
    if logs not in moments:
        return None
    return _scaled(session, over, rest, model, whole * power(session, rate, -shape) * moments[logs] / magnitude(k))


@INTEGRAL.evaluations.add("beta integral", rank=50)
def beta_integral(session: Session, over: Over, body: Poly) -> Poly | None:
    """xˢ(1 - x)ʳ from 0, perhaps with a factor log x or log(1 - x)."""
    top = over.domain.high
    if over.domain.low != NIL or top is None or over.domain.data == UNORIENTED or not _is_formula(session, over, body):
        return None
    x, (logs, rest) = session.at(over.variable), _logarithms(over, body)
    line = affine(session, over, _elasticity(session, over, rest, x * (1 - x)))
    if line is None or not session.shows(top - 1, NONPOSITIVE):
        return None
    a, b = line[1] + 1, 1 - line[0] - line[1]
    if (top != UNIT and logs != UNIT) or not require(session, over, body, a, b) or (b == UNIT and logs == UNIT):
        return None
    means = {logarithm(session, base): shape for base, shape in ((x, a), (1 - x, b))}
    if logs != UNIT and logs not in means:
        return None
    mean = UNIT if logs == UNIT else polygamma(session, means[logs], 0) - polygamma(session, a + b, 0)
    model = power(session, x, a - 1) * power(session, 1 - x, b - 1)
    return _scaled(session, over, rest, model, incomplete(session, BETAINC, top, a, b) * mean)


@INTEGRAL.evaluations.add("fundamental theorem of calculus", rank=60)
def fundamental_theorem(session: Session, over: Over, body: Poly) -> Poly | None:
    name = over.variable.name
    if not _is_scalar(session, over) or not is_continuous(session, body, name):
        return None
    if (primitive := _along_a_path(session, over, body)) is not None:
        first, last = (over.at(session, primitive, end or NIL) for end in (over.domain.low, over.domain.high))
        return last - first
    if not _is_formula(session, over, body) and not any(
        atom.kind is FUNCTION and any(atom.data[1]) for atom in body.atoms
    ):
        return None
    primitive = antiderivative(session, over, body)
    if primitive is None or not is_continuous(session, primitive, name):
        return None
    return _at_end(session, over, primitive, over.domain.high, -1) - _at_end(
        session, over, primitive, over.domain.low, 1
    )


def _along_a_path(session: Session, over: Over, body: Poly) -> Poly | None:
    """The multiple of f or ∇f at a moving point whose derivative is the body."""
    slopes = (atom for atom in sorted(body.deep) if atom.kind is GRADIENT and over.varies(session, atom))
    slope = next(slopes, None) if over.is_bounded else None
    if slope is None or not all(_is_continuous_to_the_ends(session, over, arg) for arg in slope.args):
        return None
    name, position, place, order = slope.data
    if order == 2:
        value = session.atom(GRADIENT, *slope.args, data=(name, position, place, 1))
    else:
        value = session.atom(FUNCTION, *slope.args, data=(name, (0,) * len(slope.args)))
    change = derivative(session, value, over.variable.name)
    scales = (body.terms[monomial] / coefficient for monomial, coefficient in change if monomial in body.terms)
    return next((value * scale for scale in scales if change * scale == body), None)


def _is_continuous_to_the_ends(session: Session, over: Over, poly: Poly) -> bool:
    if not over.is_bounded:
        return False
    low, high = over.domain.low, over.domain.high
    closed = over.domain if over.domain.data == UNORIENTED else between(Op.INTERVAL, low, high, "[]")
    variable = session.variable(closed, poly.free - {over.variable.name})
    return is_continuous(session, over.at(session, poly, session.at(variable)), variable.name)


def _at_end(session: Session, over: Over, poly: Poly, end: Poly | None, side: int) -> Poly:
    if end is not None and _is_continuous_to_the_ends(session, over, poly):
        return over.at(session, poly, end)
    if end is None and any(atom.kind is FUNCTION and over.varies(session, atom) for atom in poly.deep):
        return session.normal(
            node(Op.LIMIT, over.variable.term, write(poly), INFINITY if side < 0 else -INFINITY, data="")
        )
    return limit_at(session, poly, over.variable.name, end, side)


@INTEGRAL.evaluations.add("beta integral", rank=70)
def beta_prime_integral(session: Session, over: Over, body: Poly) -> Poly | None:
    """xˢ(c + d xᵏ)⁻ʳ over the half line."""
    if over.domain != HALF_LINE or not _is_formula(session, over, body):
        return None
    x = session.at(over.variable)
    for inner in dict.fromkeys(
        atom.args[0] for atom in sorted(body.deep) if atom.kind in (BASE, LOG) and over.varies(session, atom)
    ):
        parts = inner.powers_of(x.atoms[0])
        if len(parts) != 2 or 0 not in parts or (k := max(parts)) <= 0:
            continue
        c, d = parts[0], parts[k]
        growth = _elasticity(session, over, body, x * inner).powers_of(x.atoms[0])
        order = cancelled(session, growth.get(0, NIL) * reciprocal(session, c))
        fall = cancelled(session, order - growth.get(k, NIL) * reciprocal(session, d)) / k
        shape = (order + 1) / k
        if over.variable.name in (order.free | fall.free | c.free | d.free) or not session.shows(c, POSITIVE):
            continue
        if session.shows(d, POSITIVE) and require(session, over, body, shape, fall - shape):
            value = beta(session, shape, fall - shape) * power(session, c, shape - fall) * power(session, d, -shape) / k
            return _scaled(session, over, body, power(session, x, order) * power(session, inner, -fall), value)
    return None


@INTEGRAL.evaluations.add("substitution", rank=80)
def to_standard_form(session: Session, over: Over, body: Poly) -> Poly | None:
    """Move, stretch or fold the interval onto one that the standard integrals have."""
    is_standard = over.domain in (HALF_LINE, UNIT_INTERVAL)
    if is_standard or over.domain.data == UNORIENTED or not _is_formula(session, over, body):
        return None
    x, low, high = over.variable.term, over.domain.low, over.domain.high
    if over.domain == LINE:
        if any(inner.kind is EXP and over.varies(session, inner) for atom in body.atoms for inner in atom.within):
            return _evaluated(_changed(session, over, body, HALF_LINE, node(Op.CALL, x, data="log")))
        parts = body, over.at(session, body, -session.at(over.variable))
        halves = (_changed(session, over, part, HALF_LINE, x) for part in parts)
        values = [_evaluated(half) for half in halves]
        return None if None in values else Poly.sum(value for value in values if value is not None)
    if low is None:
        assert high is not None
        return _evaluated(-_changed(session, over, body, HALF_LINE, write(high) - x))
    if high is None:
        return _evaluated(_changed(session, over, body, HALF_LINE, write(low) + x))
    if not session.shows(high - low, POSITIVE):
        return None
    return _evaluated(_changed(session, over, body, UNIT_INTERVAL, write(low) + write(high - low) * x))


def _exists(session: Session, over: Over, body: Poly) -> bool:
    return over.converges(session, body) or _is_continuous_to_the_ends(session, over, body)


@INTEGRAL.alignments.add("substitution")
def substitution(session: Session, over: Over, body: Poly, atom: Atom) -> Poly | None:
    other = INTEGRAL.measure(session, atom, body.free - {over.variable.name})
    if not (_is_scalar(session, over) and _is_scalar(session, other)) or body.shape or atom.shape:
        return None
    theirs = other.body(session, atom)
    if not (_exists(session, over, body) or _exists(session, other, theirs)):
        return None
    if (scale := _pulled_back(session, over, body, other, theirs)) is not None:
        return scale * session.resolved(atom)
    scale = _pulled_back(session, other, theirs, over, body)
    return reciprocal(session, scale) * session.resolved(atom) if scale and session.shows(scale, NONZERO) else None


def _pulled_back(session: Session, over: Over, body: Poly, other: Over, theirs: Poly) -> Poly | None:
    """The c with ∫ body = c ∫ theirs, if a substitution u = h(x) shows one."""
    name = over.variable.name
    for inner in dict.fromkeys(_substitutions(session, over, body, other)):
        slope = derivative(session, inner, name)
        moved = session.attempt(other.at, session, theirs, inner) if slope else None
        scale = session.attempt(ratio, session, body, moved * slope) if moved else None
        if scale is None or name in scale.free or not is_continuous(session, inner, name):
            continue
        if not (
            session.shows(slope, NONNEGATIVE) or session.shows(slope, NONPOSITIVE) or is_continuous(session, body, name)
        ):
            continue
        targets = [(other.domain.low, NEGATIVE), (other.domain.high, POSITIVE)]
        for side in (1, -1):
            ends = zip(((over.domain.low, 1), (over.domain.high, -1)), targets[::side], strict=True)
            if session.attempt(all, (_tends_to(session, over, inner, *end, *target) for end, target in ends)):
                return scale * side
    return None


def _substitutions(session: Session, over: Over, body: Poly, other: Over) -> Iterator[Poly]:
    x, (low, high), (first, last) = session.at(over.variable), *((o.domain.low, o.domain.high) for o in (over, other))
    for atom in sorted(body.deep):
        if over.varies(session, atom) and atom.kind is not SYMBOL:
            yield from (a for a in atom.args if over.variable.name in a.free and a != x and a.is_real and not a.shape)
    if exponent := exponent_in(body):
        yield -exponent
    yield -x
    if low == NIL == first:
        yield from [x**2] if high is not None else [x**2, reciprocal(session, x), reciprocal(session, x**2)]
    if not (low is None or high is None or first is None or last is None) and session.shows(high - low, NONZERO):
        share = (x - low) * reciprocal(session, high - low) * (last - first)
        yield from (part for part in (first + share, last - share) if part != x)
    elif low is not None and first is not None and low != first:
        yield x - low + first


def _tends_to(
    session: Session, over: Over, poly: Poly, end: Poly | None, side: int, target: Poly | None, signs: int
) -> bool:
    if target is not None:
        return is_zero(session, _at_end(session, over, poly, end, side) - target)
    expansion = Expansion(session, poly.free)
    near = over.at(session, poly, expansion.near(end, side))
    return expansion.is_unbounded(near) and expansion.sign(near) == signs


class Antiderivative(AtomKind):
    """Of a body, at a point. `data` is its variable. It is fixed only up to a constant, so only its slope is known."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.ANTIDERIVATIVE, atom.data[0].term, write(atom.args[0]), write(atom.args[1]))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.free = atom.args[0].free - {atom.data[0].name} | atom.args[1].free

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        if not position:
            raise UnsupportedError("the derivative of an antiderivative in a parameter")
        return session.substituted(atom.args[0], atom.data[0].name, atom.args[1])


ANTIDERIVATIVE = Antiderivative()


@reads(INTEGRAL.field, Op.ANTIDERIVATIVE)
def _antiderivative(session: Session, term: Term) -> Poly:
    # The point may be the variable of a derivative, which must not be taken for this one.
    variable = session.variable(LINE, term.names)
    inner = substitute(term.args[1], {term.args[0].data: variable.term})
    return session.atom(ANTIDERIVATIVE, session.scalar(inner), session.real(term.args[2]), data=(variable,))
