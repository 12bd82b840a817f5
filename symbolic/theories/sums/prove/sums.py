"""Sums and products: short ones written out, Kronecker deltas, and shifts between ranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from ....prover.domains import CONDITIONS, Role, numeral
from ....prover.factoring import factors, ratio
from ....prover.polynomial import NIL, UNIT, Atom, Poly, alone
from ....prover.rules import NEGATIVE, NONNEGATIVE, NONPOSITIVE, reads
from ....prover.session import Session
from ....prover.sets import contains, domain_of, is_infinite, opened
from ....prover.writing import write
from ....prover.zero import is_defined
from ....terms.context import Context
from ....terms.term import INTEGERS, Op, Term, UnsupportedError, node, substitute
from ...algebra.prove import CELL, FUNCTION
from ...calculus.prove.limits import limit_at
from ...exponential.prove.exponents import note_if_zero, phase
from ...exponential.prove.powers import exponential, logarithm
from ...matrices.prove.entries import BASIS, contraction
from ...matrices.prove.words import multiply
from ...piecewise.prove import INDICATOR, has_sign, indicator
from ...probability.prove.densities import cut_to_support
from ..signature import looks_whole
from .binders import SUM, Over, affine, is_proper, read_total, tables, without_powers

_MAX_WRITTEN_OUT, MAX_PEELED = 60, 6


def _elements(session: Session, where: Term) -> list[Term] | None:
    if where.op is Op.FINITE:
        return list(where.args)
    domain = domain_of(session, where)
    if domain.op is not Op.RANGE or domain.low is None or domain.high is None:
        return None
    count = (domain.high - domain.low + 1).integer
    if count is None:
        return [] if session.shows(domain.high - domain.low, NEGATIVE) else None
    return [write(domain.low + step) for step in range(count)] if count <= _MAX_WRITTEN_OUT else None


@reads(SUM.field, Op.SUM)
def _sum(session: Session, term: Term) -> Poly:
    variable, body, where = term.args
    where = cut_to_support(session, term)
    if (elements := _elements(session, where)) is not None:
        return session.normal(Term(Op.ADD, tuple(substitute(body, {variable.data: value}) for value in elements)))
    bound, inner = opened(session, term, domain_of(session, where))
    poly = session.normal(inner)
    whole = session.attempt(_with_element, session, Over(SUM, bound), poly) if where.op is Op.WITHOUT else None
    if whole is not None:
        return whole
    return read_total(session, Over(SUM, bound), poly, written=term in session.space.written)


def _with_element(session: Session, over: Over, body: Poly) -> Poly | None:
    """A sum that leaves one element out, as the whole sum less that term."""
    where, missing = over.domain.term.args
    element = session.normal(missing)
    variable = session.variable(domain_of(session, where), body.free - {over.variable.name} | element.free)
    moved = session.substituted(body, over.variable.name, variable.term)
    if not contains(session, where, element) or not is_defined(session, moved, variable.name):
        return None
    whole = session.normal(node(Op.SUM, variable.term, write(moved), where))
    return whole - over.at(session, body, element)


@reads(SUM.field, Op.PRODUCT)
def _product(session: Session, term: Term) -> Poly:
    variable, body, where = term.args
    if (elements := _elements(session, where)) is not None:
        return multiply(session, *(session.normal(substitute(body, {variable.data: value})) for value in elements))
    domain = domain_of(session, where)
    if domain.op is Op.RANGE and (domain.low is None or domain.high is None):
        raise UnsupportedError("an infinite product")
    bound, inner = opened(session, term, domain)
    poly = session.real(inner)

    def total(summand: Poly) -> Poly:
        return session.normal(node(Op.SUM, bound.term, write(summand), where))

    note_if_zero(session, poly)
    size = exponential(session, total(logarithm(session, poly)))
    if session.shows(poly, NONNEGATIVE):
        return size
    scale, powers = factors(session, poly)
    signs = [Poly.number(scale), *(factor for factor, count in powers if count % 2 == 1)]
    for factor in signs:
        base, count = (-UNIT, has_sign(session, factor, NEGATIVE)) if bound.name in factor.free else (factor, UNIT)
        size *= phase(session, base, total(count))
    return size


@SUM.evaluations.add("Kronecker delta", rank=20)
def delta(session: Session, over: Over, body: Poly) -> Poly | None:
    """Only one term is left beside the indicator of i = j."""
    for atom, count in next(iter(body.terms)):
        line = (
            affine(session, over, atom.args[0]) if atom.kind is INDICATOR and atom.data is Op.EQ and count > 0 else None
        )
        if line is not None and line[0].integer in (1, -1):
            value = -line[1] * line[0]
            member = node(Op.MEMBER, write(value), over.domain.term)
            # An unstated range holds every value put into a density, but of the indices only those said to be in it.
            is_index = not session.space.scope(value.free) and any(inner.kind is CELL for inner in body.deep)
            if over.domain.op is Op.WHOLE and is_index and not session.facts.states(member):
                continue
            inside = indicator(session, member)
            return inside and inside * over.at(session, body, value)
    return None


@SUM.evaluations.add(rank=30)
def cut_off(session: Session, over: Over, body: Poly) -> Poly | None:
    """The indicator of i > j shortens the range."""
    low, high = over.domain.low, over.domain.high
    for atom, count in next(iter(body.terms)) if low is not None and high is not None else ():
        line = (
            affine(session, over, atom.args[0]) if atom.kind is INDICATOR and atom.data is Op.GT and count > 0 else None
        )
        if line is not None and line[0].integer in (1, -1) and session.is_integer(line[1]):
            assert low is not None and high is not None
            first, last = (1 - line[1], high) if line[0] == UNIT else (low, line[1] - 1)
            if session.shows(low - first, NONPOSITIVE) and session.shows(last - high, NONPOSITIVE):
                rest, where = body * Poly.product([(atom, -1)]), node(Op.RANGE, write(first), write(last))
                return session.normal(node(Op.SUM, over.variable.term, write(rest), where))
    return None


@SUM.evaluations.add("entries of a product", rank=40)
def entries(session: Session, over: Over, body: Poly) -> Poly | None:
    has_unit = any(atom.kind is BASIS for atom in body.deep)
    return contraction(session, over.variable, next(iter(body.terms))) if has_unit else None


def terms_between(session: Session, over: Over, body: Poly, first: Poly | None, last: Poly | None) -> Poly | None:
    """A few terms of a sum; a range that runs backwards counts negatively."""
    if first is None or last is None:
        return NIL if first is last else None
    count = (last - first + 1).integer
    if count is None or abs(count) > MAX_PEELED:
        return None
    start = first if count >= 0 else last + 1
    return Poly.sum(over.at(session, body, start + step) for step in range(abs(count))) * (1 if count >= 0 else -1)


def _indices(session: Session, over: Over, body: Poly) -> list[tuple[int, Poly]]:
    return session.remember(("indices", over, body), _find_indices, session, over, body)


def _find_indices(session: Session, over: Over, body: Poly) -> list[tuple[int, Poly]]:
    session.space.meter.spend(3 * len(body.deep))
    atoms = (atom for atom in sorted(body.deep) if atom.kind in (CELL, FUNCTION, BASIS))
    lines = (affine(session, over, arg) for atom in atoms for arg in atom.args)
    slopes = ((line[0].integer, line[1]) for line in lines if line)
    return list(dict.fromkeys((slope, offset) for slope, offset in slopes if slope is not None and abs(slope) == 1))


def _maps(session: Session, over: Over, body: Poly, other: Over, theirs: Poly) -> Iterator[tuple[int, Poly]]:
    """Guesses at i = ±j + d, where i is our variable and j the other's."""
    if own := _indices(session, over, body):
        slope, offset = own[0]
        yield from ((slope * side, (shift - offset) * slope) for side, shift in _indices(session, other, theirs))
        return
    (low, high), (first, last) = ((each.domain.low, each.domain.high) for each in (over, other))
    for step in (0, 1, -1, 2, -2):
        yield 1, Poly.number(step)
    for ours, side, end in ((low, 1, first), (high, 1, last), (high, -1, first)):
        if ours is not None and end is not None:
            yield side, ours - end * side


@SUM.alignments.add("shift of the index")
def shifted(session: Session, over: Over, body: Poly, atom: Atom) -> Poly | None:
    """The same terms as another sum's, after a shift or a reflection, but for a few at the ends."""
    if over.covers(atom) and _indices(session, over, body) == [(1, NIL)] == _indices(
        session, Over(SUM, atom.data), atom.args[0]
    ):
        return None
    other = SUM.measure(session, atom, body.free - {over.variable.name})
    if over.domain.op is not Op.RANGE or other.domain.op is not Op.RANGE:
        return None
    theirs, low, high = other.body(session, atom), over.domain.low, over.domain.high
    for side, shift in dict.fromkeys(_maps(session, over, body, other, theirs)):
        same = side == 1 and not shift
        first, last = (
            None if end is None else end * side + shift for end in (other.domain.low, other.domain.high)[::side]
        )
        gaps = [None if a is None or b is None else (a - b).integer for a, b in ((low, first), (high, last))]
        close = all(a is b or gap is not None for a, b, gap in zip((low, high), (first, last), gaps, strict=True))
        if not close or (same and over.domain == other.domain) or not session.is_integer(shift):
            continue
        moved = session.attempt(over.at, session, body, session.at(other.variable) * side + shift)
        scale = None if moved is None else _scale(session, moved, theirs)
        if moved is None or scale is None:
            continue
        alike = other.variable.name not in scale.free
        if not alike and not _differs_by_a_polynomial(session, other, moved, atom):
            continue
        pieces = [theirs] if alike else map(alone, moved.split(partial(other.varies, session)))
        exists = same or over.converges(session, body) or all(other.converges(session, piece) for piece in pieces)
        if not (exists or _fades(session, over, body)):
            continue
        before = terms_between(session, over, body, low, None if first is None else first - 1)
        after = terms_between(session, over, body, None if last is None else last + 1, high)
        if before is not None and after is not None and all(is_proper(session, each.domain) for each in (over, other)):
            return before + (scale * session.resolved(atom) if alike else other.close(session, moved)) + after
    return None


def _differs_by_a_polynomial(session: Session, other: Over, moved: Poly, atom: Atom) -> bool:
    """As (k + 1)aₖ does from k²aₖ. Such sums all move to the range of the first, or they would go round in circles."""
    first = next(total for total in (*session.totals, atom) if total.kind is SUM and tables(total) == tables(atom))
    if first is not atom or not tables(atom) or moved.shape:
        return False
    parts = moved.split(partial(other.varies, session))
    core = without_powers(session, other, other.body(session, atom))
    return all(without_powers(session, other, alone(monomial)) == core for monomial in parts)


def _scale(session: Session, poly: Poly, monomial: Poly) -> Poly | None:
    if poly == monomial:
        return UNIT
    if poly.shape or monomial.shape:
        ours, theirs = (part.split(lambda atom: bool(atom.shape)) for part in (poly, monomial))
        return _scale(session, *ours.values(), *theirs.values()) if list(ours) == list(theirs) else None
    return ratio(session, poly, monomial)


def _fades(session: Session, over: Over, body: Poly) -> bool:
    """Whether the terms of a series tend to zero, so that shifting it loses nothing at infinity."""
    return over.domain.low is not None and session.attempt(limit_at, session, body, over.variable.name, None, -1) == NIL


@CONDITIONS.add()
def _conditions(term: Term, context: Context) -> Iterable[tuple[Term, Role]]:
    return _of_range(term.args[2]) if term.op in (Op.SUM, Op.PRODUCT) else ()


def _of_range(where: Term) -> Iterator[tuple[Term, Role]]:
    if where.op is Op.WITHOUT:
        yield from _of_range(where.args[0])
        if where.args[0].op is Op.RANGE and where.args[1].op is Op.SYMBOL:
            yield node(Op.MEMBER, where.args[1], where.args[0]), Role.ASSUMED
    elif where.op is Op.RANGE:
        finite = [bound for bound in where.args if not is_infinite(bound)]
        for bound in (each for each in finite if each.names):
            yield node(Op.MEMBER, bound, INTEGERS), Role.IMPLICIT if looks_whole(bound) else Role.ASSUMED
        if len(finite) == 2:
            first, last = map(numeral, finite)
            if first is None or last is None or last < first - 1:  # conventions differ on a range that runs backwards
                yield node(Op.GE, finite[1], finite[0] - 1 if first is None else first - 1), Role.ASSUMED
