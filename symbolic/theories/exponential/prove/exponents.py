"""Powers with any exponent: bᵉ is exp(e log|b|) times the sign of b to the power e."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ....prover.domains import numeral
from ....prover.factoring import factors, integer_power, raised, reciprocal
from ....prover.hooks import Hook
from ....prover.polynomial import NIL, UNIT, Atom, Cycle, Poly, alone, exponent_of
from ....prover.proving import DEFINED
from ....prover.rules import NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, AtomKind, Bound, Differential, reads
from ....prover.session import Session
from ....prover.tidying import RESPELLINGS
from ....prover.workspace import Continuity, Premise, compared
from ....prover.writing import write
from ....prover.zero import is_zero
from ....terms.term import BINDERS, INTEGERS, Op, Term, UnsupportedError, call, node
from ...algebra.prove import inverse_of
from ...piecewise.prove import indicator
from .powers import FIELD, LOG, MAX_EXPONENT, ROOTS, exponential, logarithm, modulus

OTHER_POWERS: Hook[[Session, Term, Term], Poly] = Hook()
"""Readers for a base and an exponent that are not treated as two scalars."""
PHASE_CALL = "§phase"


class Phase(AtomKind):
    """(f/|f|) to the power of a monomial. `data` says whether that is an integer; if not, it may be complex."""

    name = "phase"
    solvable = False
    continuous = False
    signs = NONZERO

    def write(self, atom: Atom) -> Term:
        return call(PHASE_CALL, *map(write, atom.args))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.is_real = atom.data
        if atom.data:
            atom.cycle = Cycle(2, UNIT, UNIT)

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        return [(atom.poly + 1, NONNEGATIVE), (atom.poly - 1, NONPOSITIVE)]

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        return [compared(op, atom.args[0]) for op in (Op.GE, Op.LT)] if atom.args[0].free else []

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        if d(atom.args[1]):
            raise UnsupportedError("a derivative in the exponent of a base that may be negative")
        return NIL


PHASE = Phase()


def power(session: Session, base: Poly, exponent: Poly) -> Poly:
    if (value := exponent.value) is not None:
        if abs(value) > MAX_EXPONENT and base.integer not in (0, 1, -1):
            raise UnsupportedError("too large an exponent")
        if value.q != 1 and not session.cartesian(base).is_real:
            raise UnsupportedError("the root of a complex number")
        return (
            integer_power(session, base, int(value.p)) if value.q == 1 else modulus(session, base, exponent_of(value))
        )
    if is_zero(session, base):
        return indicator(session, compared(Op.EQ, exponent))
    if not exponent.is_real and not session.shows(base, POSITIVE):
        raise UnsupportedError("a complex power of a base that may not be positive")
    note_if_zero(session, base)
    return exponential(session, exponent * logarithm(session, base)) * phase(session, base, exponent)


def note_if_zero(session: Session, base: Poly) -> None:
    """Note that a base is about to be treated as nonzero, unless it is shown to be."""
    if not session.shows(base, NONZERO):
        session.space.note(Continuity(base.free))


def phase(session: Session, base: Poly, exponent: Poly) -> Poly:
    """The sign of a base to a power; for a negative base, the principal value."""
    if session.shows(base, NONNEGATIVE):
        return UNIT
    scale, powers = factors(session, base)
    negative, unknown = scale < 0, []
    for factor, count in powers:
        atom = factor.atom
        if not factor.is_real or (count.denominator == 1 and count % 2 and not session.shows(factor, NONNEGATIVE)):
            if session.shows(factor, NONPOSITIVE):
                negative = not negative
            else:
                unknown.append(raised(session, factor, count) if atom is not None and not atom.is_real else factor)
    result = UNIT
    for monomial, coefficient in exponent:
        part = alone(monomial)
        if coefficient.q == 1 and session.is_integer(part) and all(factor.is_real for factor in unknown):
            for factor in [*unknown, *[-UNIT] * negative] if coefficient.p % 2 else ():
                result *= _odd_power(session, factor, part)
        elif unknown or negative:
            product = -UNIT if negative else UNIT
            for factor in unknown:
                product *= factor
            if not monomial and coefficient.q == 1:
                result *= _odd_power(session, product, UNIT) ** (int(coefficient.p) % 2)
            else:
                result *= Poly.product([(session.intern(PHASE, product, part, data=False), exponent_of(coefficient))])
    return result


def _odd_power(session: Session, factor: Poly, exponent: Poly) -> Poly:
    if exponent == UNIT:
        return factor * modulus(session, factor, -1)
    if (atom := factor.atom) is not None and atom.kind is PHASE:
        return phase(session, atom.args[0], atom.args[1] * exponent)
    if factor == -UNIT and (atom := exponent.atom) is not None and atom.idempotent:
        return 1 - 2 * exponent
    return session.intern(PHASE, factor, exponent, data=True).poly


@reads("", Op.POW)
def _power(session: Session, term: Term) -> Poly:
    if (other := OTHER_POWERS.first(session, term.args[0], term.args[1])) is not None:
        return other
    base, exponent = map(session.scalar, term.args)
    if (count := exponent.integer) is None:
        session.space.cite(FIELD if term.args[0].op is Op.CONSTANT and exponent.free else ROOTS)
    elif -MAX_EXPONENT < count < 0:
        return inverse_of(session, term.args[0]) ** -count
    return power(session, base, exponent)


@reads(ROOTS, PHASE_CALL)
def _phase(session: Session, term: Term) -> Poly:
    return phase(session, *map(session.scalar, term.args))


@reads(ROOTS, "root")
def _root(session: Session, term: Term) -> Poly:
    radicand, index = map(session.real, term.args)
    if (count := index.integer) and count > 0:
        size = modulus(session, radicand, Fraction(1, count))
        return size * session.normal(call("sign", term.args[0])) if count % 2 else size
    if not session.shows(radicand, NONNEGATIVE):
        raise UnsupportedError("a root of unknown order")
    return power(session, radicand, reciprocal(session, index))


@DEFINED.add()
def is_power_defined(session: Session, condition: Term, claim: Term) -> bool:
    """A power on the right is defined if its exponent is made up of those that the base has on the left."""
    if condition.op is Op.FORALL and condition.args[1].op is Op.OR:
        # The same letter on the left must range over the same set.
        binders = [part for part in claim.args[0].walk() if part.op in BINDERS and part.args[0] == condition.args[0]]
        where = condition.args[2]
        ends = where.op is Op.INTERVAL and all(binder.args[2].args == where.args for binder in binders)
        if not binders or not (ends or all(binder.args[2] == where for binder in binders)):
            return False
        return is_power_defined(session, condition.args[1], node(Op.TUPLE, binders[0].args[1]))
    if condition.op is not Op.OR or condition.data != "power":
        return False
    base, exponent = condition.args[0].args[0], condition.args[1].args[0]
    written = [part.args for part in claim.args[0].walk() if part.op is Op.POW and numeral(part.args[1]) is None]

    def is_same(one: Term, other: Term) -> bool:
        return one == other or bool(session.attempt(lambda: is_zero(session, session.real(one - other))))

    def is_covered(part: Term) -> bool:
        """Where this factor of the base is negative, the exponent is an integer."""
        known = [node(Op.MEMBER, other, INTEGERS) for same, other in written if is_same(same, part)]
        if session.assuming(*map(Premise, known)).is_integer(session.real(exponent)):
            return True
        if part.op in (Op.MUL, Op.DIV):
            return all(map(is_covered, part.args))
        return not part.names and session.shows(session.real(part), NONNEGATIVE)

    return bool(session.attempt(is_covered, base))


@RESPELLINGS.add()
def _as_powers(session: Session, term: Term) -> Term | None:
    """Drop moduli that the facts make needless, and write powers as powers."""
    if term.op is not Op.CALL or term.data not in ("abs", "exp", PHASE_CALL):
        return None
    first, poly = term.args[0], session.normal(term.args[0])
    if term.data == PHASE_CALL:
        return (call("sign", first) if first.names else first) ** term.args[1]
    if term.data == "abs":
        return first if session.shows(poly, NONNEGATIVE) else None
    logarithms = [atom for atom in poly.atoms if atom.kind is LOG]
    if len(poly) != 1 or len(logarithms) != 1 or (parts := poly.linear_in(logarithms[0])) is None:
        return None
    return call("abs", write(logarithms[0].args[0])) ** write(parts[0])
