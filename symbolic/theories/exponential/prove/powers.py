"""Rational powers, moduli, exponentials and logarithms.

A logarithm is kept as a sum of logarithms of moduli of irreducible factors, and a root as a product
of powers of such moduli. That is right wherever the term is defined, whatever the factors' signs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from flint import arb, fmpq, fmpz

from ....prover import polynomial, rules
from ....prover.factoring import cancelled, complex_parts, factors, integer_power, raised, reciprocal
from ....prover.hooks import Hook
from ....prover.polynomial import MAX_BITS, NIL, UNIT, Atom, Cycle, Exponent, Poly, alone, magnitude, partition
from ....prover.rules import ANY, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO, AtomKind, Bound, Signs, reads
from ....prover.session import Session
from ....prover.workspace import compared
from ....prover.writing import write
from ....prover.zero import is_zero
from ....terms.term import Op, Term, UnsupportedError, call

FIELD, ROOTS = "exponentials and logarithms", "powers and roots"
_LAWS_OF_LOG: dict[Op | str, str] = {Op.MUL: "a product", Op.PRODUCT: "a product", Op.DIV: "a quotient"}
_LAWS_OF_LOG |= {Op.POW: "a power", "sqrt()": "a power", "exp()": "an exponential"}
MAX_EXPONENT, _SMALL_PRIMES = 2_000, 500
SHORTER: Hook[[Session, Poly], Poly] = Hook()
"""Spellings of a polynomial that factor better."""
SQUARED_MODULI: Hook[[Session, Poly, Poly], Poly] = Hook()
"""a² + b², of the parts of a complex number."""
ROTATIONS: Hook[[Session, Poly], Poly] = Hook()
"""exp(it), of a real t."""


class Modulus(AtomKind):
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


class Logarithm(AtomKind):
    """Of the modulus of a prime, an atom or an irreducible sum."""

    name = "log"
    ball = staticmethod(lambda value: abs(value).log())

    def write(self, atom: Atom) -> Term:
        inner = write(atom.args[0])
        return call("log", inner if atom.args[0].value else call("abs", inner))

    def sign(self, session: Session, atom: Atom) -> Signs:
        return session.sign(modulus(session, atom.args[0]) - 1)

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(atom.args[0], NONZERO)]

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return reciprocal(session, atom.args[0])


class Exponential(AtomKind):
    """Of one monomial."""

    name, is_power = "exp", True
    ball = staticmethod(arb.exp)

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


ABS, LOG, EXP = Modulus(), Logarithm(), Exponential()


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
    powers = [power for power in powers if (atom := power[0].atom) is None or atom.kind.name != "phase"]
    if not all(factor.is_real for factor, _ in powers):
        raise UnsupportedError("a root or logarithm of a value that may not be real")
    return scale, powers


def modulus(session: Session, poly: Poly, exponent: Exponent = 1) -> Poly:
    """|poly| to a rational power."""
    poly = session.cartesian(poly)
    if (parts := complex_parts(poly))[1]:
        if not (parts[0].is_real and parts[1].is_real) or (square := SQUARED_MODULI.first(session, *parts)) is None:
            raise UnsupportedError("the modulus of a value that may not be real")
        return modulus(session, square, Fraction(exponent, 2))
    if magnitude(exponent) > MAX_EXPONENT:
        raise UnsupportedError("too large an exponent")
    if is_zero(session, poly):
        return NIL if exponent > 0 else reciprocal(session, NIL)
    scale, powers = _real_factors(session, SHORTER.first(session, poly) or poly)
    if exponent.denominator == 1:
        result = integer_power(session, Poly.number(abs(scale)), int(exponent))
    else:
        result, powers = UNIT, [*_primes(session, scale), *powers]
    for factor, count in powers:
        result *= _modulus_of_factor(session, factor, count * exponent)
    return result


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
    poly = session.cartesian(poly)
    if is_zero(session, poly):
        raise polynomial.UndefinedError("the logarithm of zero")
    scale, powers = _real_factors(session, SHORTER.first(session, poly) or poly)
    return Poly.sum(_of_factor(session, factor) * count for factor, count in (*_primes(session, scale), *powers))


def _of_factor(session: Session, factor: Poly) -> Poly:
    atom = factor.atom
    if atom is not None and atom.kind is EXP:
        return atom.args[0]
    if atom is not None and atom.kind is ABS:
        return logarithm(session, atom.args[0])
    return session.atom(LOG, factor if factor.value else factor.primitive()[1])


def exponential(session: Session, poly: Poly) -> Poly:
    real, imaginary = complex_parts(session.cartesian(poly))
    if poly.shape or not (real.is_real and imaginary.is_real):
        raise UnsupportedError("the exponential of a matrix, or of a value that may not be real")
    if (result := ROTATIONS.first(session, imaginary) if imaginary else UNIT) is None:
        raise UnsupportedError("the exponential of a complex number")
    for monomial, coefficient in cancelled(session, real):
        result *= _of_monomial(session, alone(monomial), polynomial.exponent_of(coefficient))
    return result


def _of_monomial(session: Session, poly: Poly, count: Exponent) -> Poly:
    if (atom := poly.atom) is not None and atom.kind is LOG:
        return modulus(session, atom.args[0], count)
    [monomial] = poly.terms
    switches, rest = partition(monomial, lambda atom: atom.idempotent)
    if switches and all(power > 0 for _, power in switches) and all(a.kind is LOG and not a.free for a, _ in rest):
        return 1 + alone(switches) * (_of_monomial(session, alone(rest), count) - 1)
    value = session.atom(EXP, poly)
    is_plain = value.atom is not None and value.atom.kind is EXP
    return Poly.product([(value.atoms[0], count)]) if is_plain else modulus(session, value, count)


@reads(FIELD, "e", "exp")
def _exp(session: Session, term: Term) -> Poly:
    exponent = session.scalar(term.args[0]) if term.args else UNIT
    session.space.cite(FIELD, "exponential of a sum", len(exponent) > 1 and term.args[0].op is Op.ADD)
    return exponential(session, exponent)


@reads(FIELD, "log")
def _log(session: Session, term: Term) -> Poly:
    inner = term.args[0]
    law = _LAWS_OF_LOG.get(rules.head_of(inner))
    session.space.cite(FIELD, f"logarithm of {law}", law)
    return logarithm(session, session.scalar(inner))


@reads(ROOTS, "abs", "sqrt")
def _modulus(session: Session, term: Term) -> Poly:
    inner = (session.real if term.data == "sqrt" else session.scalar)(term.args[0])
    return modulus(session, inner, 1 if term.data == "abs" else Fraction(1, 2))
