"""Antiderivatives. The rules only guess; a guess counts once its derivative has been checked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from ....prover.factoring import BASE, factors, ratio, reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Poly, alone
from ....prover.rules import NEGATIVE, NONZERO, POSITIVE
from ....prover.session import Session
from ....prover.zero import is_zero
from ...algebra.prove import FUNCTION, pi
from ...exponential.prove.powers import EXP, LOG, exponential, logarithm, modulus
from ...special.prove import erf
from ...sums.prove.binders import Over
from ...sums.prove.series import partial_fractions
from ...trigonometry.prove import ARCSIN, ARCTAN, COS, Arc, Wave, arc, cosine, linearised, sine
from .derivatives import derivative

_HALF = Fraction(1, 2)
_MAX_DEPTH = 7


def antiderivative(session: Session, over: Over, poly: Poly) -> Poly | None:
    """A formula whose derivative is `poly` wherever both are defined."""
    guess = None if poly.shape else session.attempt(_Guesser(session, over).of, poly, 0)
    return (
        guess if guess is not None and is_zero(session, derivative(session, guess, over.variable.name) - poly) else None
    )


def exponent_in(monomial: Poly) -> Poly:
    return Poly.sum(atom.args[0] * count for atom, count in next(iter(monomial.terms)) if atom.kind is EXP)


def quadratic(session: Session, over: Over, poly: Poly) -> tuple[Poly, Poly, Poly] | None:
    """The a, b and c of ax² + bx + c."""
    parts = poly.powers_of(session.at(over.variable).atoms[0])
    if 2 not in parts or not parts.keys() <= {0, 1, 2} or any(over.variable.name in c.free for c in parts.values()):
        return None
    return parts[2], parts.get(1, NIL), parts.get(0, NIL)


class _Guesser:
    def __init__(self, session: Session, over: Over) -> None:
        self.session, self.over, self.name = session, over, over.variable.name
        self.x = session.at(over.variable)

    def d(self, poly: Poly) -> Poly:
        return derivative(self.session, poly, self.name)

    def of(self, poly: Poly, depth: int) -> Poly | None:
        if depth > _MAX_DEPTH:
            return None
        if (exact := self._without_derivative(poly)) is not None:
            rest = self.of(poly - self.d(exact), depth + 1)
            return None if rest is None else exact + rest
        parts = poly.split(lambda atom: self.name in atom.free)
        total = NIL
        for monomial, scale in parts.items():
            if (found := self._of_monomial(alone(monomial), depth)) is None:
                return self.session.attempt(self._by_substitution, poly) if len(parts) > 1 else None
            total += scale * found
        return total

    def _without_derivative(self, poly: Poly) -> Poly | None:
        """Undo the product rule on the highest derivative of an unknown function."""
        derived = [
            atom for atom in poly.atoms if atom.kind is FUNCTION and self.name in atom.free and any(atom.data[1])
        ]
        for atom in sorted(derived, key=lambda atom: (-sum(atom.data[1]), atom))[:1]:
            (name, orders), parts = atom.data, poly.linear_in(atom)
            place = next((at for at, arg in enumerate(atom.args) if orders[at] and self.name in arg.free), None)
            if parts is None or place is None:
                return None
            lower = self.session.intern(
                FUNCTION, *atom.args, data=(name, tuple(n - (at == place) for at, n in enumerate(orders)))
            )
            weight = ratio(self.session, parts[0], self.d(atom.args[place]))
            if not any(lower in other.within for other in weight.atoms):
                return Poly.sum(
                    c * (logarithm(self.session, lower.poly) if e == -1 else Poly.product([(lower, e + 1)]) / (e + 1))
                    for e, c in weight.powers_of(lower).items()
                )
        return None

    def _of_monomial(self, body: Poly, depth: int) -> Poly | None:
        self.session.space.meter.spend(30)
        if body == UNIT:
            return self.x
        rules: tuple[Callable[[Poly, int], Poly | None], ...] = (
            self._rewritten,
            self._gaussian,
            self._circular,
            self._by_parts,
        )
        if (found := self.session.attempt(self._by_substitution, body)) is not None:
            return found
        return next((found for rule in rules if (found := self.session.attempt(rule, body, depth)) is not None), None)

    def _constant(self, above: Poly, below: Poly) -> Poly | None:
        value = self.session.attempt(ratio, self.session, above, below)
        return None if value is None or self.name in value.free else value

    def _by_substitution(self, body: Poly) -> Poly | None:
        for guess in self._candidates(body):
            scale = self._constant(self.d(guess), body)
            if scale is not None and self.session.shows(scale, NONZERO):
                return guess * reciprocal(self.session, scale)
        return None

    def _candidates(self, body: Poly) -> Iterator[Poly]:
        session = self.session
        varying = [(factor, count) for factor, count in factors(session, body)[1] if self.name in factor.free]
        atoms = [atom for factor, _ in varying if (atom := factor.atom) is not None]
        inner = [factor for factor, _ in varying]
        inner += [atom.args[0] for atom in sorted(body.deep) if atom.kind is LOG and self.name in atom.free]
        if exponent := Poly.sum(f.atoms[0].args[0] * count for f, count in varying if f.atom and f.atom.kind is EXP):
            if slope := self.d(exponent):
                yield ratio(session, body, slope)
        for factor in dict.fromkeys(inner):
            if slope := self.d(factor):
                guess = ratio(session, body * factor, slope)
                yield guess if self.name in guess.free else logarithm(session, factor)
        for atom in atoms:
            if isinstance(atom.kind, Wave):
                yield (sine if atom.kind is COS else cosine)(session, atom.args[0])
                yield ratio(session, sine(session, atom.args[0]), cosine(session, atom.args[0]))

    def _rewritten(self, body: Poly, depth: int) -> Poly | None:
        waves = linearised(self.session, body)
        other = waves if waves != body else partial_fractions(self.session, self.over, body)
        return self._shifted(body, depth) if other is None else self.of(other, depth + 1)

    def _shifted(self, body: Poly, depth: int) -> Poly | None:
        """Take a power of x into a denominator or radicand."""
        [(degree, rest)] = body.powers_of(self.x.atoms[0]).items()
        atom = rest.atoms[0] if len(rest.atoms) == 1 and rest.atoms[0].kind is BASE else None
        if atom is None or not isinstance(degree, int):
            return None
        parts = atom.args[0].powers_of(self.x.atoms[0])
        top = max(parts)
        if not isinstance(top, int) or not 0 < top <= degree or any(self.name in part.free for part in parts.values()):
            return None
        lower = atom.args[0] - parts[top] * self.x**top
        scale = self.x ** (degree - top) * reciprocal(self.session, parts[top])
        raised = Poly.product((other, count + 1) for other, count in next(iter(rest.terms)))
        return self.of(scale * (raised - lower * rest), depth + 1) if self.session.shows(parts[top], NONZERO) else None

    def _gaussian(self, body: Poly, depth: int) -> Poly | None:
        session = self.session
        [(degree, rest)] = body.powers_of(self.x.atoms[0]).items()
        form = quadratic(session, self.over, exponent_in(rest))
        if form is None or any(a.kind is not EXP for a in rest.atoms) or not isinstance(degree, int) or degree < 0:
            return None
        a, b, _ = form
        if not session.shows(a, NEGATIVE):
            return None
        half = reciprocal(session, 2 * a)
        if degree:
            first = self.x ** (degree - 1) * rest * half
            others = self.of(body - self.d(first), depth + 1)
            return None if others is None else first + others
        scale = modulus(session, pi(session) * half / 2, _HALF) * exponential(session, -(b**2) * half / 2)
        return scale * erf(session, modulus(session, a, _HALF) * (self.x + b * half))

    def _circular(self, body: Poly, depth: int) -> Poly | None:
        """1/q and 1/√q for a quadratic q, and a wave times an exponential."""
        session, [monomial] = self.session, body.terms
        waves = [atom for atom, count in monomial if isinstance(atom.kind, Wave) and count == 1]
        if len(waves) == 1 and all(atom.kind is EXP or atom in waves for atom in body.atoms):
            rate, speed = self.d(exponent_in(body)), self.d(waves[0].args[0])
            size = rate**2 + speed**2
            return (
                (2 * rate * body - self.d(body)) * reciprocal(session, size) if session.shows(size, POSITIVE) else None
            )
        [(degree, rest)] = body.powers_of(self.x.atoms[0]).items()
        [(atom, count), *others] = next(iter(rest.terms)) or monomial
        if others or atom.kind is not BASE or (form := quadratic(session, self.over, atom.args[0])) is None:
            return None
        a, b, c = form
        gap, slope = 4 * a * c - b**2, self.d(atom.args[0])
        if degree == 1 and count == -1 and session.shows(a, NONZERO):
            plain = self.of(rest, depth + 1)
            return (
                None if plain is None else (logarithm(session, atom.args[0]) - b * plain) * reciprocal(session, 2 * a)
            )
        if degree:
            return None
        if count == -1 and session.shows(gap, POSITIVE):
            scale = modulus(session, gap, -_HALF)
            return 2 * scale * arc(session, ARCTAN, slope * scale)
        if count == -_HALF and session.shows(a, NEGATIVE) and session.shows(gap, NEGATIVE):
            return -modulus(session, a, -_HALF) * arc(session, ARCSIN, slope * modulus(session, gap, -_HALF))
        return None

    def _by_parts(self, body: Poly, depth: int) -> Poly | None:
        [monomial] = body.terms

        def is_simplified(atom: Atom) -> bool:
            return atom.kind is LOG or isinstance(atom.kind, Arc) or atom.kind.name == "erf"

        whole = [power for power in monomial if isinstance(power[1], int) and power[1] > 0]
        chosen = [power for power in whole if is_simplified(power[0])] or [p for p in whole if p[0].poly == self.x]
        if not chosen:
            return None
        first = Poly.product(chosen[:1])
        primitive = self.of(Poly.product(power for power in monomial if power != chosen[0]), depth + 1)
        rest = None if primitive is None else self.of(primitive * self.d(first), depth + 1)
        return None if primitive is None or rest is None else first * primitive - rest
