"""The gamma function and what it expresses; digamma, erf and the incomplete integrals."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import comb, factorial

from flint import arb, fmpq

from ...prover.factoring import reciprocal
from ...prover.polynomial import NIL, UNIT, Atom, Poly, UndefinedError
from ...prover.rules import ANY, NONNEGATIVE, NONZERO, POSITIVE, AtomKind, Bound, Signs, reads
from ...prover.session import Session
from ...prover.sets import direction
from ...prover.writing import write
from ...prover.zero import is_zero
from ...terms.term import Op, Term, UnsupportedError, call, node, symbol
from ..algebra.prove import pi
from ..exponential.prove.exponents import power
from ..exponential.prove.powers import exponential, modulus

FIELD = "special functions"
_MAX_SHIFT, _MAX_FACTORIAL = 30, 1000
_HALF = Fraction(1, 2)


class Gamma(AtomKind):
    name = "gamma"
    has_identities = True
    ball = staticmethod(arb.gamma)

    def sign(self, session: Session, atom: Atom) -> Signs:
        # Away from its poles, an integer argument is positive.
        return POSITIVE if session.shows(atom.args[0], NONNEGATIVE) or session.is_integer(atom.args[0]) else NONZERO

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(atom.args[0], POSITIVE)]

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return atom.poly * polygamma(session, atom.args[0], 0)

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """Γ(x) = Γ(x + 1)/x holds wherever Γ(x) is defined, so arguments are only ever raised."""
        atoms = [atom for atom in poly.atoms if atom.kind is self]
        for atom in atoms:
            steps, top = max(((other.args[0] - atom.args[0]).integer or 0, other) for other in atoms)
            if 0 < steps <= _MAX_SHIFT:
                poly = poly.replaced(atom, top.poly * _rising_inverse(session, atom.args[0], steps))
        return poly


class Polygamma(AtomKind):
    """`data` is the number of derivatives of digamma."""

    is_derivative = True

    def write(self, atom: Atom) -> Term:
        place = symbol("§§")
        term = call("digamma", place if atom.data else write(atom.args[0]))
        for left in reversed(range(atom.data)):
            term = node(Op.DERIVATIVE, place, term, place if left else write(atom.args[0]))
        return term

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(atom.args[0], POSITIVE)]

    def moved(self, session: Session, atom: Atom, *args: Poly) -> Poly:
        return polygamma(session, args[0], atom.data)

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return polygamma(session, atom.args[0], atom.data + 1)


class Erf(AtomKind):
    name = "erf"
    keeps_sign, ball = True, staticmethod(arb.erf)

    def bounds(self, session: Session, atom: Atom) -> Iterable[Bound]:
        return [(1 - atom.poly, POSITIVE), (1 + atom.poly, POSITIVE)]

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return 2 * modulus(session, pi(session), -_HALF) * exponential(session, -(atom.args[0] ** 2))


class Incomplete(AtomKind):
    """The lower incomplete gamma or beta integral, whose upper limit is the argument at `limit`."""

    def __init__(self, name: str, limit: int) -> None:
        self.name, self.limit = name, limit

    def sign(self, session: Session, atom: Atom) -> Signs:
        return NONNEGATIVE if session.shows(atom.args[self.limit], NONNEGATIVE) else ANY

    def singularities(self, atom: Atom) -> Iterable[Bound]:
        return [(arg, POSITIVE) for arg in atom.args]

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        if position != self.limit:
            raise UnsupportedError("the derivative of an incomplete integral in a parameter")
        if self is GAMMAINC:
            return power(session, atom.args[1], atom.args[0] - 1) * exponential(session, -atom.args[1])
        x, a, b = atom.args
        return power(session, x, a - 1) * power(session, 1 - x, b - 1)


GAMMA, POLYGAMMA, ERF = Gamma(), Polygamma(), Erf()
GAMMAINC, BETAINC = Incomplete("gammainc", 1), Incomplete("betainc", 0)


def _rising_inverse(session: Session, start: Poly, count: int) -> Poly:
    result = UNIT
    for step in range(count):
        result *= reciprocal(session, start + step)
    return result


def _steps_down(argument: Poly) -> int:
    """How far the argument is from having its constant term in (0, 1]."""
    steps = int(argument.offset.ceil()) - 1
    if abs(steps) > (_MAX_SHIFT if argument.value is None else _MAX_FACTORIAL):
        raise UnsupportedError("too large an argument")
    return steps


def gamma(session: Session, argument: Poly) -> Poly:
    steps = _steps_down(argument)
    if argument.integer is not None:
        if steps < 0:
            raise UndefinedError("the gamma function at a pole")
        return Poly.number(factorial(steps))
    result = _rising_inverse(session, argument, -steps)
    argument += max(-steps, 0)
    for _ in range(steps):
        if not session.shows(argument - 1, NONZERO):
            break
        argument -= 1
        result *= argument
    half = argument.value == fmpq(1, 2)
    return result * (modulus(session, pi(session), _HALF) if half else session.atom(GAMMA, argument))


def over_gamma(session: Session, argument: Poly) -> Poly:
    """1/Γ, which is zero at the poles."""
    whole = argument.integer
    return NIL if whole is not None and whole <= 0 else reciprocal(session, gamma(session, argument))


def beta(session: Session, first: Poly, second: Poly) -> Poly:
    return gamma(session, first) * gamma(session, second) * reciprocal(session, gamma(session, first + second))


def binomial(session: Session, total: Poly, chosen: Poly) -> Poly:
    if total.integer is not None and chosen.integer is not None and 0 <= total.integer <= _MAX_FACTORIAL:
        return Poly.number(comb(total.integer, chosen.integer) if chosen.integer >= 0 else 0)
    if (count := chosen.integer) is not None and 0 <= count <= _MAX_SHIFT:
        result = UNIT
        for step in range(count):
            result *= (total - step) / (step + 1)
        return result
    return gamma(session, total + 1) * over_gamma(session, chosen + 1) * over_gamma(session, total - chosen + 1)


def polygamma(session: Session, argument: Poly, order: int) -> Poly:
    def jump(at: Poly) -> Poly:
        return reciprocal(session, at) ** (order + 1) * factorial(order) * (-1 if order % 2 else 1)

    steps, result = _steps_down(argument), NIL
    for _ in range(-steps):
        result, argument = result - jump(argument), argument + 1
    for _ in range(steps):
        if not session.shows(argument - 1, NONZERO):
            break
        result, argument = result + jump(argument - 1), argument - 1
    return result + session.atom(POLYGAMMA, argument, data=order)


def erf(session: Session, argument: Poly) -> Poly:
    if is_zero(session, argument):
        return NIL
    return session.atom(ERF, argument) if argument.primitive()[0] > 0 else -session.atom(ERF, -argument)


@reads(FIELD, "gamma", "factorial")
def _gamma(session: Session, term: Term) -> Poly:
    return gamma(session, session.real(term.args[0]) + int(term.data == "factorial"))


@reads(FIELD, "beta", "binomial")
def _two_arguments(session: Session, term: Term) -> Poly:
    return (beta if term.data == "beta" else binomial)(session, *map(session.real, term.args))


@reads(FIELD, "digamma")
def _digamma(session: Session, term: Term) -> Poly:
    return polygamma(session, session.real(term.args[0]), 0)


@reads(FIELD, "erf")
def _erf(session: Session, term: Term) -> Poly:
    side = direction(session, term.args[0])
    return Poly.number(side) if side else erf(session, session.real(term.args[0]))


@reads(FIELD, "gammainc", "betainc")
def _incomplete(session: Session, term: Term) -> Poly:
    return incomplete(session, GAMMAINC if term.data == "gammainc" else BETAINC, *map(session.real, term.args))


def incomplete(session: Session, kind: Incomplete, *args: Poly) -> Poly:
    if not args[kind.limit]:
        return NIL
    if kind is BETAINC and args[0] == UNIT:
        return beta(session, *args[1:])
    if kind is GAMMAINC and args[0] == UNIT:
        return 1 - exponential(session, -args[1])
    return session.atom(kind, *args)
