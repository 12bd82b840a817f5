"""Functions of an integration variable x that have a closed-form integral.

A kernel is a sum of pieces  c · x^a · (log x)^j · B^e · (log B)^k · exp(p x + q x²),  where B is 1 + s xⁿ.
That covers polynomials and the normal, gamma, beta, t and F densities with their log moments.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import comb
from typing import NamedTuple

from flint import acb, fmpq, fmpq_poly

from ....refuter.failures import DomainError, ShapeError, UndefinedError
from ....refuter.functions import Primitive, exp, log, power
from ....refuter.matrices import Matrix, token, total
from ....refuter.numbers import HALF, ONE, ZERO, Value, is_integer, is_natural, is_zero, tidy
from ....refuter.scalars import Extension, Infinity, divide, fixed, level_of, new_level, reciprocal, sign
from ....terms.term import UnsupportedError
from ...piecewise.evaluate import by_sign

_MAX_PIECES = 120
_MAX_DEGREE = 60


class SplitError(Exception):
    """The integrand changes its formula at `point`, so the range must be cut there."""

    def __init__(self, level: int, point: Value) -> None:
        self.level = level
        self.point = point


class Axis(NamedTuple):
    level: int
    lower: Value
    upper: Value
    discrete: bool = False


class Binomial(NamedTuple):
    """1 + scale · x^degree, positive on the axis."""

    scale: Value
    degree: fmpq


class Form(NamedTuple):
    """A piece without its coefficient."""

    x_power: Value = ZERO
    x_logs: int = 0
    base: Binomial | None = None
    base_power: Value = ZERO
    base_logs: int = 0
    linear: Value = ZERO
    square: Value = ZERO

    @property
    def is_power(self) -> bool:
        return not self.x_logs and self.base is None and is_zero(self.linear) and is_zero(self.square)

    def key(self) -> Hashable:
        """Equal only for forms that are certainly equal."""
        parts = (self.x_power, self.base_power, self.linear, self.square, self.base.scale if self.base else ZERO)
        exact = [0 if part is ZERO else ("same", id(part)) if (key := token(part)) is None else key for part in parts]
        return *exact, self.x_logs, self.base_logs, self.base and str(self.base.degree)

    def times(self, other: Form) -> Form:
        if other is CONSTANT or self is CONSTANT:
            return self if other is CONSTANT else other
        if self.base and other.base:
            same = self.base.scale is other.base.scale or is_zero(self.base.scale - other.base.scale)
            if not same or self.base.degree != other.base.degree:
                raise UnsupportedError("an integrand with several different denominators or roots")
        base_power, base_logs = _sum(self.base_power, other.base_power), self.base_logs + other.base_logs
        return Form(
            _sum(self.x_power, other.x_power),
            self.x_logs + other.x_logs,
            None if is_zero(base_power) and not base_logs else self.base or other.base,
            base_power,
            base_logs,
            _sum(self.linear, other.linear),
            _sum(self.square, other.square),
        )


CONSTANT = Form()


def _sum(first: Value, second: Value) -> Value:
    return first if second is ZERO else second if first is ZERO else tidy(first + second)


class Kernel(Extension):
    __slots__ = ("axis", "level", "pieces")

    def __init__(self, axis: Axis, pieces: list[tuple[Value, Form]]) -> None:
        self.axis, self.level, self.pieces = axis, axis.level, pieces

    def _of(self, pieces: list[tuple[Value, Form]]) -> Value:
        merged: dict[Hashable, tuple[Value, Form]] = {}
        for coefficient, form in pieces:
            key = form.key()
            merged[key] = (tidy(merged[key][0] + coefficient), form) if key in merged else (coefficient, form)
        kept = [(coefficient, form) for coefficient, form in merged.values() if not is_zero(coefficient)]
        if len(kept) > _MAX_PIECES:
            raise UnsupportedError("an integrand with this many terms")
        if all(form.is_power and is_zero(form.x_power) for _, form in kept):
            return total(coefficient for coefficient, _ in kept)
        return Kernel(self.axis, kept)

    def plus(self, other: Value) -> Value:
        return self._of(self.pieces + pieces_of(other, self.level))

    def times(self, other: Value) -> Value:
        if level_of(other) < self.level:
            return ZERO if is_zero(other) else Kernel(self.axis, [(c * other, form) for c, form in self.pieces])
        return self._of([(a * b, first.times(second)) for a, first in self.pieces for b, second in other.pieces])

    def _single(self) -> tuple[Value, Form]:
        """The kernel as one piece without logarithms, as it is if it has the form c · x^a · (1 + s xⁿ)^m."""
        if len(self.pieces) == 1 and not (self.pieces[0][1].x_logs or self.pieces[0][1].base_logs):
            return self.pieces[0]
        refusal = UnsupportedError("an integrand with this denominator, root or logarithm")
        if not all(form.is_power and type(form.x_power) is fmpq for _, form in self.pieces):
            raise refusal
        terms = sorted(((form.x_power, c) for c, form in self.pieces), key=lambda term: term[0])
        (low, constant), count = terms[0], len(terms) - 1
        base = Binomial(divide(terms[1][1], constant * count), terms[1][0] - low)
        for k, (degree, c) in enumerate(terms[2:], 2):
            if degree != low + k * base.degree or not is_zero(
                c - constant * comb(count, k) * power(base.scale, fmpq(k))
            ):
                raise refusal
        if sign(self._of([(ONE, CONSTANT), (base.scale, Form(base.degree))])) <= 0:
            raise refusal
        return constant, Form(low, base=base, base_power=fmpq(count))

    def _raised(self, coefficient: Value, form: Form, exponent: Value) -> Value:
        scaled = (ZERO if is_zero(part) else part * exponent for part in (form.x_power, form.base_power, *form[5:]))
        x_power, base_power, linear, square = scaled
        return self._of([(coefficient, Form(x_power, 0, form.base, base_power, 0, linear, square))])

    def reciprocal(self) -> Value:
        coefficient, form = self._single()
        if not is_zero(form.x_power):
            self._side_of(ZERO)
        return self._raised(reciprocal(coefficient), form, -ONE)

    def _positive_piece(self) -> tuple[Value, Form]:
        if self.sign() < 0:
            raise DomainError("a logarithm or root of a negative integrand")
        coefficient, form = self._single()
        if not is_zero(form.x_power) and self._side_of(ZERO) < 0:
            raise UnsupportedError("a logarithm or root on the negative axis")
        return coefficient, form

    def power(self, exponent: Value) -> Value:
        coefficient, form = self._positive_piece()
        return self._raised(power(coefficient, exponent), form, exponent)

    def apply(self, function: Primitive) -> Value:
        if function.name in ("abs", "sign"):
            return by_sign(function.name, self)
        if function.name == "exp":
            return self._exp()
        if function.name in ("sin", "cos"):
            return self._wave(function.name)
        if function.name != "log":
            raise UnsupportedError(f"{function.name} in an integrand")
        coefficient, form = self._positive_piece()
        logs = [(form.x_power, Form(x_logs=1)), (form.base_power, Form(base=form.base, base_logs=1))]
        return self._of([(log(coefficient), CONSTANT), *logs, (form.linear, Form(ONE)), (form.square, Form(fmpq(2)))])

    def _wave(self, function: str) -> Value:
        turn = acb(0, 1)
        forward, backward = exp(self * turn), exp(self * -turn)
        return (forward + backward) * HALF if function == "cos" else (forward - backward) * (-turn / 2)

    def _exp(self) -> Value:
        factor, result = ONE, CONSTANT
        for coefficient, form in self.pieces:
            if form.is_power and is_natural(form.x_power) and form.x_power <= 2:
                degree = int(form.x_power.p)
                factor = factor * exp(coefficient) if degree == 0 else factor
                part = (CONSTANT, Form(linear=coefficient), Form(square=coefficient))[degree]
            elif form.key() == Form(x_logs=1).key():
                part = Form(coefficient)
            elif form.base and form.key() == Form(base=form.base, base_logs=1).key():
                part = Form(base=form.base, base_power=coefficient)
            else:
                raise UnsupportedError("this exponent in an integrand")
            result = result.times(part)
        return self._of([(factor, result)])

    def _side_of(self, point: Value) -> int:
        """The sign of x − point, which must not change along the axis."""
        if sign(self.axis.lower - point) >= 0:
            return 1
        if sign(self.axis.upper - point) <= 0:
            return -1
        raise SplitError(self.level, point)

    def sign(self) -> int:
        """Almost everywhere on the axis."""
        if self.axis.discrete:
            raise UnsupportedError("the sign of a function of a count")
        terms = coefficients(self, self.level)
        if terms is not None and len(terms) == 2:
            return sign(terms[1]) * self._side_of(-divide(terms[0], terms[1]))
        if terms is not None and all(type(term) is fmpq for term in terms):
            result = sign(terms[-1])
            for root, multiplicity in real_roots(fmpq_poly(terms)):
                result *= self._side_of(root) ** multiplicity
            return result
        signs = {self._sign_of_piece(*piece) for piece in self.pieces}
        if len(signs) > 1:
            raise UnsupportedError("the sign of this integrand")
        return signs.pop()

    def _sign_of_piece(self, coefficient: Value, form: Form) -> int:
        if form.x_logs or form.base_logs or acb in (type(form.linear), type(form.square)):
            raise UnsupportedError("the sign of this integrand")
        odd = is_integer(form.x_power) and form.x_power.p % 2
        return sign(coefficient) * (self._side_of(ZERO) if odd else 1)


def variable(lower: Value, upper: Value, discrete: bool = False) -> Kernel:
    return Kernel(Axis(new_level(), lower, upper, discrete), [(ONE, Form(ONE))])


def pieces_of(value: Value, level: int) -> list[tuple[Value, Form]]:
    if type(value) is Matrix:
        raise ShapeError("a matrix stands where a scalar should")
    if level_of(value) > level:
        raise UndefinedError("an integrand is infinite")
    return value.pieces if level_of(value) == level else [(value, CONSTANT)]


def coefficients(value: Value, level: int) -> list[Value] | None:
    """From the constant term up, if the value is a polynomial in the variable of that level."""
    pieces = pieces_of(value, level)
    if not all(form.is_power and is_natural(form.x_power) and form.x_power <= _MAX_DEGREE for _, form in pieces):
        return None
    terms: list[Value] = [ZERO] * (1 + max(int(form.x_power.p) for _, form in pieces))
    for coefficient, form in pieces:
        terms[int(form.x_power.p)] += coefficient
    return terms


def real_roots(polynomial: fmpq_poly) -> list[tuple[Value, int]]:
    """Exact where they are rational. Arb gives a real root an imaginary part of exactly zero."""
    roots: list[tuple[Value, int]] = []
    for factor, multiplicity in polynomial.factor()[1]:
        if factor.degree() == 1:
            roots.append((-factor[0] / factor[1], multiplicity))
        else:
            isolated: list[Value] = factor.complex_roots()
            roots += [(root.real, multiplicity) for root, _ in isolated if root.imag.is_zero()]
    return roots


def critical_points(height: Callable[[Value], Value], lower: Value, upper: Value, largest: bool) -> list[Value]:
    """The points of an interval among which a polynomial has its extremum."""
    x = variable(lower, upper)
    try:
        terms = coefficients(height(x), x.level)
    except SplitError:
        terms = None
    if terms is None or any(type(fixed(term)) is not fmpq for term in terms) or len(terms) < 2:
        raise UnsupportedError("the extremum of anything but a polynomial")
    polynomial = fmpq_poly([fixed(term) for term in terms])
    for end in (lower, upper):
        if isinstance(end, Infinity) and (sign(terms[-1]) * end.direction ** (len(terms) - 1) > 0) == largest:
            raise UndefinedError("an extremum is infinite")
    inside = [root for root, _ in real_roots(polynomial.derivative()) if sign(root - lower) > 0 < sign(upper - root)]
    return inside + [end for end in (lower, upper) if not isinstance(end, Infinity)]
