"""Indicators, and what they express: cases, signs, maxima and minima. Also floors."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations

from ...prover import rules
from ...prover.factoring import factors
from ...prover.facts import negation
from ...prover.polynomial import NIL, UNIT, Atom, Poly
from ...prover.rules import ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, RELATIONS, ZERO, Signs, reads
from ...prover.session import Session
from ...prover.sets import contains, direction, membership
from ...prover.signs import enclosure, sign_of, sign_of_product, sign_of_sum
from ...prover.workspace import compared
from ...prover.writing import write
from ...prover.zero import is_zero
from ...terms.term import Op, Term, UnsupportedError, node, symbol
from ..exponential.prove.powers import modulus

FIELD = "cases"


class Indicator(rules.AtomKind):
    """1 where its argument is zero (`data` is EQ), positive (GT), or in a set (`data` is the set)."""

    name = "indicator"
    continuous = False
    solvable = False
    signs, is_whole = NONNEGATIVE, True

    def statement(self, atom: Atom) -> Term:
        if isinstance(atom.data, Term):
            return node(Op.MEMBER, write(atom.args[0]), atom.data)
        return compared(atom.data, atom.args[0])

    def write(self, atom: Atom) -> Term:
        return node(Op.CALL, self.statement(atom), data="indicator")

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.idempotent = True
        if isinstance(atom.data, Term):
            atom.free |= session.space.closure(atom.data.names)
            atom.random = atom.random or any(session.space.declared(name).random for name in atom.data.names)

    def bounds(self, session: Session, atom: Atom) -> Iterable[rules.Bound]:
        return [(atom.poly - 1, NONPOSITIVE)]

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        return [self.statement(atom), negation(self.statement(atom))]

    def alternatives(self, atom: Atom) -> list[list[rules.Bound]]:
        if isinstance(atom.data, Term):
            return [[(atom.poly - 1, ZERO)], [(atom.poly, ZERO)]]
        signs = RELATIONS[atom.data]
        return [[(atom.poly - 1, ZERO), (atom.args[0], signs)], [(atom.poly, ZERO), (atom.args[0], ANY & ~signs)]]

    def differential(self, session: Session, atom: Atom, d: rules.Differential) -> Poly:
        """Away from its jump; whoever differentiates checks that."""
        return NIL


class Floor(rules.AtomKind):
    name = "floor"
    continuous = False
    is_whole = True

    def sign(self, session: Session, atom: Atom) -> Signs:
        return NONNEGATIVE if session.shows(atom.args[0], NONNEGATIVE) else NONNEGATIVE | NEGATIVE

    def bounds(self, session: Session, atom: Atom) -> Iterable[rules.Bound]:
        return [(atom.args[0] - atom.poly, NONNEGATIVE), (atom.poly + 1 - atom.args[0], POSITIVE)]


INDICATOR, FLOOR = Indicator(), Floor()


def has_sign(session: Session, poly: Poly, wanted: Signs) -> Poly:
    """The indicator that a polynomial has one of some signs."""
    if not poly.is_real or poly.shape:
        raise UnsupportedError("a condition on something that is not a real number")
    poly, wanted = _bare(session, NIL if is_zero(session, poly) else poly, wanted)
    known, trail = session.space.traced(session.sign, poly)
    if not known & ~wanted or not known & wanted:
        session.space.used |= trail
        return UNIT if known & wanted else NIL
    parts = dict.fromkeys((ZERO, POSITIVE, NEGATIVE), NIL)
    possible = [sign for sign in parts if known & sign]
    session.space.used |= trail if len(possible) < 3 else 0
    # The last possible sign is whatever the others are not.
    for sign in possible[:-1]:
        parts[sign] = session.intern(INDICATOR, poly, data=Op.EQ if sign == ZERO else Op.GT).poly
    parts[possible[-1]] = 1 - Poly.sum(parts.values())
    return Poly.sum(part for sign, part in parts.items() if wanted & sign)


def _bare(session: Session, poly: Poly, wanted: Signs) -> tuple[Poly, Signs]:
    """The same condition without the factors of known sign, and with a fixed orientation."""
    if poly.value is not None:
        return poly, wanted
    scale, powers = factors(session, poly)
    known = [(factor, e) for factor, e in powers if session.attempt(_strict_sign, session, factor)]
    rest = [power for power in powers if power not in known]
    if len(rest) == 1 and rest[0][1] == 1:
        poly, signs = rest[0][0], sign_of(scale)
        for factor, exponent in known:
            signs = sign_of_product(signs, session.sign(factor) if exponent % 2 == 1 else POSITIVE)
        wanted = wanted if signs == POSITIVE else rules.mirrored(wanted)
    scale, poly = poly.primitive()
    return poly, wanted if scale > 0 else rules.mirrored(wanted)


def _strict_sign(session: Session, poly: Poly) -> bool:
    return session.sign(poly) in (POSITIVE, NEGATIVE)


def indicator(session: Session, statement: Term) -> Poly:
    op, args = statement.op, statement.args
    if op in RELATIONS:
        if side := direction(session, args[0]) - direction(session, args[1]):
            return UNIT if RELATIONS[op] & (POSITIVE if side > 0 else NEGATIVE) else NIL
        return has_sign(session, session.scalar(args[0]) - session.scalar(args[1]), RELATIONS[op])
    if op is Op.NOT:
        return 1 - indicator(session, args[0])
    if op in (Op.AND, Op.OR):
        result = UNIT
        for part in args:
            result *= indicator(session, part) if op is Op.AND else 1 - indicator(session, part)
        return result if op is Op.AND else 1 - result
    if op is not Op.MEMBER:
        raise UnsupportedError("the indicator of such a statement")
    if contains(session, args[1], element := session.scalar(args[0])):
        return UNIT
    if (parts := membership(*args)) is not None:
        return indicator(session, node(Op.AND, *parts))
    if session.facts.states(node(Op.NOT, node(Op.MEMBER, write(element), args[1]))):
        return NIL
    return session.intern(INDICATOR, element, data=args[1]).poly


def nested(session: Session, body: Poly) -> Poly | None:
    """A simpler form of a monomial with two indicators whose arguments differ by something of known sign."""
    [monomial] = body.terms
    tests = [
        atom for atom, count in monomial if atom.kind is INDICATOR and count > 0 and not isinstance(atom.data, Term)
    ]
    for first, second in permutations(tests, 2):
        # The second argument is the first plus a gap, or a gap less the first.
        for side in (1, -1):
            gap = second.args[0] - first.args[0] * side
            if gap.random or len(gap) >= len(first.args[0]) + len(second.args[0]):
                continue
            start = RELATIONS[first.data] if side > 0 else rules.mirrored(RELATIONS[first.data])
            signs, wanted = sign_of_sum(start, session.sign(gap)), RELATIONS[second.data]
            if not signs & wanted:
                return NIL
            if not signs & ~wanted:
                return Poly.product(power for power in monomial if power[0] is not second)
    return None


@reads(FIELD, "indicator")
def _indicator(session: Session, term: Term) -> Poly:
    return indicator(session, term.args[0])


@reads(FIELD, Op.CASES)
def _cases(session: Session, term: Term) -> Poly:
    parts, remaining = [], UNIT
    for value, test in zip(term.args[::2], term.args[1::2], strict=True):
        chosen = remaining and remaining * indicator(session, test)
        if chosen:
            parts.append(chosen * session.normal(value))
        remaining -= chosen
    if remaining:
        # Where no case holds the value is unknown, and the same only for the same term.
        parts.append(
            remaining * session.normal(Term(Op.APPLY, tuple(map(symbol, sorted(term.names))), f"§otherwise {term!r}"))
        )
    if len({part.shape for part in parts if part}) > 1:
        raise UnsupportedError("cases of different shapes")
    return Poly.sum(parts)


@reads(FIELD, "sign")
def _sign(session: Session, term: Term) -> Poly:
    poly = session.real(term.args[0])
    if session.shows(poly, NONZERO):
        return poly * modulus(session, poly, -1)
    return has_sign(session, poly, POSITIVE) - has_sign(session, poly, NEGATIVE)


@reads(FIELD, "max", "min")
def _extreme(session: Session, term: Term) -> Poly:
    result, *others = map(session.real, term.args)
    for other in others:
        gap = modulus(session, result - other)
        result = (result + other + (gap if term.data == "max" else -gap)) / 2
    return result


@reads(FIELD, "floor", "ceil")
def _rounded(session: Session, term: Term) -> Poly:
    side = 1 if term.data == "floor" else -1
    poly = session.real(term.args[0]) * side
    whole = Poly.sum(part for monomial, c in poly if session.is_integer(part := Poly({monomial: c})))
    rest = poly - whole
    if rest.value is not None:
        return (whole + int(rest.value.floor())) * side
    if (ball := enclosure(rest)) is not None and (value := ball.floor().unique_fmpz()) is not None:
        return (whole + int(value)) * side
    shift = int(rest.offset.floor())
    return (whole + shift + session.atom(FLOOR, rest - shift)) * side
