"""Powers, roots, moduli, exponentials and logarithms.

A logarithm is kept as a sum of logarithms of moduli of irreducible factors, and a root as a product
of powers of such moduli. That is right wherever the term is defined, whatever the factors' signs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from flint import arb, fmpq, fmpz

from ...term import BINDERS, INTEGERS, E, Op, Term, UnsupportedError, call, node
from ..domains import numeral
from ..factoring import cancelled, complex_parts, factors, integer_power, raised, reciprocal
from ..polynomial import (
    MAX_BITS,
    NIL,
    UNIT,
    Atom,
    Cycle,
    Exponent,
    Poly,
    UndefinedError,
    alone,
    exponent_of,
    magnitude,
    partition,
)
from ..rules import ANY, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, Bound, Differential, Kind, Signs, reads
from ..session import Premise, Session
from ..workspace import Continuity, compared
from ..writing import write
from ..zero import is_zero
from .algebra import imaginary_unit, inverse_of

FIELD, ROOTS = "exponentials and logarithms", "powers and roots"
PHASE_CALL = "§phase"
_MAX_EXPONENT, _SMALL_PRIMES = 2_000, 500


class Modulus(Kind):
    name = "abs"
    solvable = False

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.cycle = Cycle(2, atom.args[0] ** 2, raised(session, atom.args[0], -2))

    def sign(self, session: Session, atom: Atom) -> Signs:
        return POSITIVE if session.shows(atom.args[0], NONZERO) else NONNEGATIVE

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        return [(atom.poly - atom.args[0], NONNEGATIVE), (atom.poly + atom.args[0], NONNEGATIVE)]

    def is_integer(self, session: Session, atom: Atom) -> bool:
        return session.is_integer(atom.args[0])

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        return [compared(op, atom.args[0]) for op in (Op.GE, Op.LT)]

    def alternatives(self, atom: Atom) -> list[list[Bound]]:
        return [[(atom.poly, NONNEGATIVE), (atom.poly - atom.args[0] * side, ZERO)] for side in (1, -1)]

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return atom.poly * raised(session, atom.args[0], -1)


class Logarithm(Kind):
    """Of the modulus of a prime, an atom or an irreducible sum."""

    name = "log"

    def write(self, atom: Atom) -> Term:
        inner = write(atom.args[0])
        return call("log", inner if atom.args[0].value else call("abs", inner))

    def sign(self, session: Session, atom: Atom) -> Signs:
        return session.sign(modulus(session, atom.args[0]) - 1)

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(atom.args[0], NONZERO)]

    def enclosure(self, atom: Atom, *args: arb) -> arb:
        return abs(args[0]).log()

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return reciprocal(session, atom.args[0])


class Exponential(Kind):
    """Of one monomial."""

    name = "exp"

    def sign(self, session: Session, atom: Atom) -> Signs:
        # xⁿ is kept as exp(n log|x|) even where x may be zero.
        bases = (inner.args[0] for inner in sorted(atom.within) if inner.kind is LOG)
        return POSITIVE if all(session.shows(base, NONZERO) for base in bases) else NONNEGATIVE

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        signs = session.sign(atom.args[0]) if self.sign(session, atom) == POSITIVE else ANY
        return [] if signs == ANY else [(atom.poly - 1, signs)]

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        bases = (inner.args[0] for inner in atom.args[0].atoms if inner.kind is LOG)
        base = next((base for base in bases if not session.shows(base, NONZERO)), None)
        return [] if base is None else [compared(op, base) for op in (Op.NE, Op.EQ)]

    def enclosure(self, atom: Atom, *args: arb) -> arb:
        return args[0].exp()

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return atom.poly

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """Collect the terms whose exponents are equal, though they were split in different ways."""

        def is_disguised(atom: Atom) -> bool:
            return atom.kind is self and any(inner.kind.has_identities for inner in atom.args[0].atoms)

        kept: list[tuple[Poly, Poly]] = []
        parts = []
        for monomial, rest in poly.split(is_disguised).items():
            exponent = Poly.sum(atom.args[0] * power for atom, power in monomial)
            for other, value in kept:
                if (gap := _undisguised(session, exponent - other)) is not None:
                    parts.append(rest * value * exponential(session, gap))
                    break
            else:
                kept.append((exponent, alone(monomial)))
                parts.append(rest * alone(monomial))
        return Poly.sum(parts)


class Phase(Kind):
    """(f/|f|) to the power of a monomial. `data` says whether that is an integer; if not, it may be complex."""

    name = "phase"
    solvable = False
    continuous = False

    def write(self, atom: Atom) -> Term:
        return call(PHASE_CALL, *map(write, atom.args))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.is_real = atom.data
        if atom.data:
            atom.cycle = Cycle(2, UNIT, UNIT)

    def sign(self, session: Session, atom: Atom) -> Signs:
        return NONZERO

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        return [(atom.poly + 1, NONNEGATIVE), (atom.poly - 1, NONPOSITIVE)]

    def cases(self, session: Session, atom: Atom) -> Iterable[Term]:
        return [compared(op, atom.args[0]) for op in (Op.GE, Op.LT)] if atom.args[0].free else []

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        if d(atom.args[1]):
            raise UnsupportedError("a derivative in the exponent of a base that may be negative")
        return NIL


ABS, LOG, EXP, PHASE = Modulus(), Logarithm(), Exponential(), Phase()


def _undisguised(session: Session, gap: Poly) -> Poly | None:
    if is_zero(session, gap):
        return NIL
    gap = cancelled(session, gap)
    return None if any(atom.kind.has_identities for atom in gap.atoms) else gap


def _primes(session: Session, value: fmpq) -> Iterator[tuple[Poly, int]]:
    """Small prime factors, and what is left over."""
    if value.height_bits() > MAX_BITS // 10:
        raise UnsupportedError("too large a number")
    for whole, side in ((abs(value.p), 1), (value.q, -1)):
        parts = whole.factor() if whole < 2**64 else fmpz(whole).factor(trial_limit=_SMALL_PRIMES)
        yield from ((Poly.number(int(prime)), side * int(count)) for prime, count in parts)


def _real_factors(session: Session, poly: Poly) -> tuple[fmpq, list[tuple[Poly, Exponent]]]:
    """The factors that make up the modulus."""
    if poly.shape:
        raise UnsupportedError("a scalar function of a matrix")
    scale, powers = factors(session, poly)
    powers = [power for power in powers if (atom := power[0].atom) is None or atom.kind is not PHASE]
    if not all(factor.is_real for factor, _ in powers):
        raise UnsupportedError("a root or logarithm of a value that may not be real")
    return scale, powers


def modulus(session: Session, poly: Poly, exponent: Exponent = 1) -> Poly:
    """|poly| to a rational power."""
    if (parts := complex_parts(poly))[1]:
        if not (parts[0].is_real and parts[1].is_real):
            raise UnsupportedError("the modulus of a value that may not be real")
        from .trigonometry import linearised

        return modulus(session, linearised(session, parts[0] ** 2 + parts[1] ** 2), Fraction(exponent, 2))
    if magnitude(exponent) > _MAX_EXPONENT:
        raise UnsupportedError("too large an exponent")
    if is_zero(session, poly):
        return NIL if exponent > 0 else reciprocal(session, NIL)
    scale, powers = _real_factors(session, _simplest(session, poly))
    if exponent.denominator == 1:
        result = integer_power(session, Poly.number(abs(scale)), int(exponent))
    else:
        result, powers = UNIT, [*_primes(session, scale), *powers]
    for factor, count in powers:
        result *= _modulus_of_factor(session, factor, count * exponent)
    return result


def _simplest(session: Session, poly: Poly) -> Poly:
    if len(poly) > 1 and any(atom.kind.name in ("sin", "cos") for atom in poly.atoms):
        from .trigonometry import shortest

        return shortest(session, poly)
    return poly


def _modulus_of_factor(session: Session, factor: Poly, exponent: Exponent) -> Poly:
    if exponent.denominator == 1 and exponent % 2 == 0:
        return raised(session, factor, int(exponent))
    exponent = int(exponent) if exponent.denominator == 1 else exponent
    atom = factor.atom
    if (atom is not None and atom.kind in (EXP, ABS)) or session.shows(factor, NONNEGATIVE):
        return raised(session, factor, exponent)
    if session.shows(factor, NONPOSITIVE):
        return raised(session, -factor, exponent)
    return Poly.product([(session.intern(ABS, factor.primitive()[1]), exponent)])


def logarithm(session: Session, poly: Poly) -> Poly:
    """log|poly|."""
    if is_zero(session, poly):
        raise UndefinedError("the logarithm of zero")
    scale, powers = _real_factors(session, _simplest(session, poly))
    return Poly.sum(_of_factor(session, factor) * count for factor, count in (*_primes(session, scale), *powers))


def _of_factor(session: Session, factor: Poly) -> Poly:
    atom = factor.atom
    if atom is not None and atom.kind is EXP:
        return atom.args[0]
    if atom is not None and atom.kind is ABS:
        return logarithm(session, atom.args[0])
    return session.atom(LOG, factor if factor.value else factor.primitive()[1])


def exponential(session: Session, poly: Poly) -> Poly:
    real, imaginary = complex_parts(poly)
    if poly.shape or not (real.is_real and imaginary.is_real):
        raise UnsupportedError("the exponential of a matrix, or of a value that may not be real")
    result = UNIT
    if imaginary:
        from .trigonometry import cosine, sine

        result = cosine(session, imaginary) + imaginary_unit(session) * sine(session, imaginary)
    for monomial, coefficient in cancelled(session, real):
        result *= _of_monomial(session, alone(monomial), exponent_of(coefficient))
    return result


def _of_monomial(session: Session, poly: Poly, count: Exponent) -> Poly:
    if (atom := poly.atom) is not None and atom.kind is LOG:
        return modulus(session, atom.args[0], count)
    [monomial] = poly.terms
    switches, rest = partition(monomial, lambda atom: atom.idempotent)
    if switches and all(power > 0 for _, power in switches) and all(a.kind is LOG and not a.free for a, _ in rest):
        return 1 + alone(switches) * (_of_monomial(session, alone(rest), count) - 1)
    value = session.atom(EXP, poly)
    return (
        Poly.product([(value.atoms[0], count)])
        if value.atom and value.atom.kind is EXP
        else modulus(session, value, count)
    )


def power(session: Session, base: Poly, exponent: Poly) -> Poly:
    if (value := exponent.value) is not None:
        if abs(value) > _MAX_EXPONENT and base.integer not in (0, 1, -1):
            raise UnsupportedError("too large an exponent")
        return (
            integer_power(session, base, int(value.p)) if value.q == 1 else modulus(session, base, exponent_of(value))
        )
    if is_zero(session, base):
        from .piecewise import indicator

        return indicator(session, compared(Op.EQ, exponent))
    if not exponent.is_real and not session.shows(base, POSITIVE):
        raise UnsupportedError("a complex power of a base that may not be positive")
    return (
        unless_zero(session, base)
        * exponential(session, exponent * logarithm(session, base))
        * phase(session, base, exponent)
    )


def unless_zero(session: Session, base: Poly) -> Poly:
    """1, with a note that a base is about to be treated as nonzero, unless it is shown to be."""
    if not session.shows(base, NONZERO):
        session.space.note(Continuity(base.free))
    return UNIT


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
    base, exponent = session.normal(term.args[0]), session.scalar(term.args[1])
    if base.shape:
        from .matrices import matrix_power

        return matrix_power(session, base, exponent)
    if (count := exponent.integer) is None:
        session.space.note(FIELD if term.args[0].op is Op.CONSTANT and exponent.free else ROOTS)
        if term.args[0] == E:
            _written(session, exponent)
    elif -_MAX_EXPONENT < count < 0:
        return inverse_of(session, term.args[0]) ** -count
    return power(session, base, exponent)


@reads(ROOTS, PHASE_CALL)
def _phase(session: Session, term: Term) -> Poly:
    return phase(session, *map(session.scalar, term.args))


@reads(FIELD, "e", "exp")
def _exp(session: Session, term: Term) -> Poly:
    return exponential(session, _written(session, session.scalar(term.args[0])) if term.args else UNIT)


@reads(FIELD, "log")
def _log(session: Session, term: Term) -> Poly:
    return _written(session, logarithm(session, session.scalar(term.args[0])))


def _written(session: Session, exponent: Poly) -> Poly:
    if exponent.is_real:
        session.space.exponents[exponent] = None
    return exponent


@reads(ROOTS, "abs", "sqrt")
def _modulus(session: Session, term: Term) -> Poly:
    inner = session.scalar(term.args[0])
    if term.data == "sqrt" and complex_parts(inner)[1]:
        raise UnsupportedError("the root of a complex number")
    return modulus(session, inner, 1 if term.data == "abs" else Fraction(1, 2))


@reads(ROOTS, "root")
def _root(session: Session, term: Term) -> Poly:
    radicand, index = map(session.real, term.args)
    if (count := index.integer) and count > 0:
        size = modulus(session, radicand, Fraction(1, count))
        return size * session.normal(call("sign", term.args[0])) if count % 2 else size
    if not session.shows(radicand, NONNEGATIVE):
        raise UnsupportedError("a root of unknown order")
    return power(session, radicand, reciprocal(session, index))


@reads(FIELD, "sinh", "cosh", "tanh")
def _hyperbolic(session: Session, term: Term) -> Poly:
    argument = session.scalar(term.args[0])
    up, down = exponential(session, argument), exponential(session, -argument)
    if term.data == "tanh":
        return (up - down) * reciprocal(session, up + down)
    return (up - down if term.data == "sinh" else up + down) / 2


def is_power_defined(session: Session, condition: Term, claim: Term) -> bool:
    """A power on the right is defined if its exponent is made up of those that the base has on the left."""
    if condition.op is Op.FORALL and condition.args[1].op is Op.OR:
        # The same letter on the left must range over the same set.
        binders = [part for part in claim.args[0].walk() if part.op in BINDERS and part.args[0] == condition.args[0]]
        same = [binder for binder in binders if binder.args[2] == condition.args[2]]
        return (
            bool(same)
            and same == binders
            and is_power_defined(session, condition.args[1], node(Op.TUPLE, same[0].args[1]))
        )
    if condition.op is not Op.OR or condition.data != "power":
        return False
    base, exponent = condition.args[0].args[0], condition.args[1].args[0]
    written = [part.args for part in claim.args[0].walk() if part.op is Op.POW and numeral(part.args[1]) is None]

    def is_covered() -> bool:
        known = [node(Op.MEMBER, other, INTEGERS) for same, other in written if same == base]
        return session.assuming(*map(Premise, known)).is_integer(session.real(exponent))

    return bool(session.attempt(is_covered))
