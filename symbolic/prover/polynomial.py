"""The normal form: sums of rational multiples of monomials, whose atoms carry rational exponents.

An atom has a fractional exponent only where it is known not to be negative. A monomial of a
matrix holds exactly one atom with a shape.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from flint import fmpq

from ..model.work import odometer
from ..terms.term import Term, UnsupportedError

if TYPE_CHECKING:
    from .rules import AtomKind

Exponent: TypeAlias = int | Fraction
Monomial: TypeAlias = "tuple[tuple[Atom, Exponent], ...]"
Scalar: TypeAlias = "int | Fraction | fmpq"
Size: TypeAlias = "tuple[Poly, Poly] | None"

MAX_BITS = 40_000
_IS_REAL = attrgetter("is_real")


_Value = TypeVar("_Value")


class _cached(Generic[_Value]):  # noqa: N801
    """`functools.cached_property` without the lock that makes it slow in Python 3.11."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self.compute = compute

    def __get__(self, owner: Any, _: type) -> _Value:
        value = owner.__dict__[self.compute.__name__] = self.compute(owner)
        return value


class UndefinedError(UnsupportedError):
    """A division by zero, or a function at its pole."""


class ExhaustedError(Exception):
    """The work budget is spent."""


class Meter:
    """Counts work rather than time, so that the answer is the same on every machine."""

    def __init__(self, budget: int) -> None:
        self.left = budget
        self._odometer = odometer()

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise ExhaustedError
        self._odometer.reading += amount


class Cycle(NamedTuple):
    """`atom ** period` is `up`, and its reciprocal is `down`, if that is simpler."""

    period: int
    up: Poly
    down: Poly | None


class Atom(int):
    """An interned quantity that arithmetic does not look into. The integer is its order of creation."""

    kind: AtomKind
    data: Any
    args: tuple[Poly, ...]
    meter: Meter
    free: frozenset[str]
    random: bool
    is_real: bool
    shape: Size = None
    cycle: Cycle | None = None
    idempotent = False

    @_cached
    def poly(self) -> Poly:
        return Poly({((self, 1),): fmpq(1)})

    @property
    def base(self) -> Poly:
        """What a power of this atom is a power of."""
        return self.args[0] if self.kind.is_base else self.poly

    @_cached
    def term(self) -> Term:
        return self.kind.write(self)

    @_cached
    def within(self) -> frozenset[Atom]:
        """The atoms in its arguments, at any depth."""
        return frozenset[Atom]().union(*(arg.deep for arg in self.args))

    def __repr__(self) -> str:
        return repr(self.term)


def rational(value: Scalar) -> fmpq:
    if isinstance(value, fmpq):
        return value
    return fmpq(value) if isinstance(value, int) else fmpq(value.numerator, value.denominator)


class _Ratio(Fraction):
    """An exponent is hashed with every monomial that holds it, and a Fraction works its hash out each time."""

    digest: int

    def __hash__(self) -> int:  # type: ignore[override]
        return self.digest


@lru_cache(1024)
def _exponent(numerator: int, denominator: int) -> Exponent:
    if denominator == 1:
        return numerator
    ratio = _Ratio(numerator, denominator)
    ratio.digest = Fraction.__hash__(ratio)
    return ratio


def magnitude(exponent: Exponent) -> Exponent:
    return -exponent if exponent < 0 else exponent


def exponent_of(value: fmpq) -> Exponent:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


class Poly:
    """Immutable. Equal polynomials are equal in value; `zero.is_zero` sees more equalities."""

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms

    @staticmethod
    def number(value: Scalar) -> Poly:
        return Poly({(): rational(value)} if value else {})

    @staticmethod
    def product(powers: Iterable[tuple[Atom, Exponent]], coefficient: Scalar = 1) -> Poly:
        """A monomial of distinct atoms, with the powers that they know how to reduce reduced."""
        kept, spilled = [], []
        for atom, exponent in powers:
            if atom.idempotent and exponent > 0:
                exponent = 1
            elif atom.cycle:
                turns = exponent // atom.cycle.period
                if value := turns and (atom.cycle.up if turns > 0 else atom.cycle.down):
                    spilled.append(value ** abs(turns))
                    exponent -= turns * atom.cycle.period
            if exponent:
                kept.append((atom, exponent if type(exponent) is int else _exponent(*exponent.as_integer_ratio())))
        result = Poly({tuple(sorted(kept)): rational(coefficient)})
        for factor in spilled:
            result *= factor
        return result

    @staticmethod
    def sum(parts: Iterable[Poly]) -> Poly:
        terms: dict[Monomial, fmpq] = {}
        for part in parts:
            if len(part.terms) > 2:
                part.charge(len(part.terms) // 2)
            if not terms:
                terms.update(part.terms)
                continue
            for monomial, coefficient in part.terms.items():
                known = terms.get(monomial)
                terms[monomial] = coefficient if known is None else known + coefficient
        return _without_zeros(terms)

    def charge(self, work: int) -> None:
        """Spend work on the meter of its atoms; it must have one."""
        next(filter(None, self.terms))[0][0].meter.spend(work)

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[tuple[Monomial, fmpq]]:
        return iter(self.terms.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    @_cached
    def _hash(self) -> int:
        return hash((frozenset(self.terms), int(self.offset.p)))

    def __repr__(self) -> str:
        return " + ".join(f"{c}" + "".join(f"*{a!r}^{e}" for a, e in monomial) for monomial, c in self) or "0"

    def __add__(self, other: Poly | Scalar) -> Poly:
        return Poly.sum((self, other if isinstance(other, Poly) else Poly.number(other)))

    __radd__ = __add__

    def __neg__(self) -> Poly:
        return Poly({monomial: -coefficient for monomial, coefficient in self.terms.items()})

    def __sub__(self, other: Poly | Scalar) -> Poly:
        return self + -other

    def __rsub__(self, other: Scalar) -> Poly:
        return -self + other

    def __truediv__(self, other: Scalar) -> Poly:
        return self * (1 / rational(other))

    def __mul__(self, other: Poly | Scalar) -> Poly:
        """The commutative product: at most one factor may be a matrix."""
        if not isinstance(other, Poly):
            if (scale := rational(other)) == 1:
                return self
            return Poly({monomial: value * scale for monomial, value in self.terms.items()} if scale else {})
        if (work := len(self.terms) * len(other.terms)) > 3:
            (self if len(self.terms) > 1 else other).charge(2 * work)
        elif self is UNIT or other is UNIT:
            return other if self is UNIT else self
        terms: dict[Monomial, fmpq] = {}
        for left, first in self.terms.items():
            for right, second in other.terms.items():
                for monomial, coefficient in _times(left, right, first * second):
                    known = terms.get(monomial)
                    terms[monomial] = coefficient if known is None else known + coefficient
        return _without_zeros(terms)

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Poly:
        if exponent <= 1:
            return self if exponent else UNIT
        if exponent * max((c.height_bits() for c in self.terms.values()), default=0) > MAX_BITS:
            raise UnsupportedError("a power too large to expand")
        if len(self.terms) == 1:
            [(monomial, coefficient)] = self
            return Poly.product(((atom, power * exponent) for atom, power in monomial), coefficient**exponent)
        result = self
        for _ in range(exponent - 1 if self else 0):
            result *= self
        return result

    @property
    def offset(self) -> fmpq:
        """The constant term."""
        return self.terms.get((), _NOUGHT)

    @property
    def value(self) -> fmpq | None:
        """The number that this is, if it is one."""
        terms = self.terms
        return _NOUGHT if not terms else terms.get(()) if len(terms) == 1 else None

    @property
    def integer(self) -> int | None:
        value = self.value
        return int(value.p) if value is not None and value.q == 1 else None

    @property
    def atom(self) -> Atom | None:
        """The atom that this is, if it is one."""
        if len(self.terms) == 1:
            [(monomial, coefficient)] = self.terms.items()
            if len(monomial) == 1 and monomial[0][1] == 1 and coefficient == 1:
                return monomial[0][0]
        return None

    @_cached
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @_cached
    def deep(self) -> frozenset[Atom]:
        return frozenset(self.atoms).union(*[atom.within for atom in self.atoms])

    @_cached
    def free(self) -> frozenset[str]:
        return _NO_NAMES.union(*[atom.free for atom in self.atoms])

    @property
    def random(self) -> bool:
        return any(atom.random for atom in self.atoms)

    @_cached
    def is_real(self) -> bool:
        return all(map(_IS_REAL, self.atoms))

    @property
    def shape(self) -> Size:
        for atom, _ in next(iter(self.terms), ()):
            if atom.shape:
                return atom.shape
        return None

    def primitive(self) -> tuple[fmpq, Poly]:
        """A number and a polynomial with coprime integer coefficients, the last of them positive."""
        scale = _NOUGHT
        for coefficient in self.terms.values():
            scale = scale.gcd(coefficient)
        if self.terms[max(self.terms)] < 0:
            scale = -scale
        return scale, self if scale == 1 else self / scale

    def split(self, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
        """The coefficient of each monomial in the chosen atoms."""
        if len(self.terms) > 1:
            self.charge(len(self.terms))
        groups: dict[Monomial, dict[Monomial, fmpq]] = {}
        for monomial, coefficient in self.terms.items():
            inside, outside = partition(monomial, chosen)
            groups.setdefault(inside, {})[outside] = coefficient
        return {monomial: Poly(terms) for monomial, terms in groups.items()}

    def powers_of(self, atom: Atom) -> dict[Exponent, Poly]:
        return {key[0][1] if key else 0: part for key, part in self.split(atom.__eq__).items()}

    def replaced(self, atom: Atom, value: Poly) -> Poly:
        """With a value for the atom, unless that stands in a denominator or under a root."""
        parts = self.powers_of(atom)
        whole = all(isinstance(count, int) and count >= 0 for count in parts)
        return Poly.sum(part * value ** int(count) for count, part in parts.items()) if whole else self

    def linear_in(self, atom: Atom) -> tuple[Poly, Poly] | None:
        """Slope and intercept, if the atom occurs in no other way."""
        parts = self.powers_of(atom)
        if not parts.keys() <= {0, 1} or any(atom in other.within for other in self.atoms):
            return None
        return parts.get(1, NIL), parts.get(0, NIL)


def _without_zeros(terms: dict[Monomial, fmpq]) -> Poly:
    return Poly(terms if all(terms.values()) else {monomial: c for monomial, c in terms.items() if c})


def alone(monomial: Monomial) -> Poly:
    return monomial[0][0].poly if len(monomial) == 1 and monomial[0][1] == 1 else Poly({monomial: fmpq(1)})


def partition(monomial: Monomial, chosen: Callable[[Atom], bool]) -> tuple[Monomial, Monomial]:
    inside = tuple([power for power in monomial if chosen(power[0])])
    return inside, tuple([power for power in monomial if power not in inside]) if inside else monomial


def quotient(monomial: Monomial, divisor: Mapping[Atom, Exponent]) -> list[tuple[Atom, Exponent]]:
    powers = dict(monomial)
    for atom, exponent in divisor.items():
        powers[atom] = powers.get(atom, 0) - exponent
    return [power for power in powers.items() if power[1]]


def _times(left: Monomial, right: Monomial, coefficient: fmpq) -> Iterable[tuple[Monomial, fmpq]]:
    if not left or not right:
        return ((left or right, coefficient),)
    powers, plain = dict(left), True
    for atom, exponent in right:
        if atom not in powers:
            powers[atom] = exponent
        elif total := powers[atom] + exponent:
            powers[atom] = total
            plain = plain and type(total) is int and not (atom.cycle or atom.idempotent)
        else:
            del powers[atom]
    return ((tuple(sorted(powers.items())), coefficient),) if plain else Poly.product(powers.items(), coefficient)


_NOUGHT, _NO_NAMES = fmpq(0), frozenset[str]()
NIL, UNIT = Poly({}), Poly.number(1)


def content(poly: Poly) -> dict[Atom, Exponent]:
    """The lowest power of each atom over all terms, unless that is 0."""
    rows = [dict(monomial) for monomial in poly.terms]
    lowest = {atom: min(row.get(atom, 0) for row in rows) for atom in poly.atoms if not atom.shape}
    return {atom: exponent for atom, exponent in lowest.items() if exponent}


def divided(poly: Poly, divisor: dict[Atom, Exponent]) -> Poly:
    if poly.atoms:
        poly.atoms[0].meter.spend(len(poly))
    return Poly.sum(Poly.product(quotient(monomial, divisor), coefficient) for monomial, coefficient in poly)


def without(monomial: Monomial, atom: Atom) -> Poly:
    """The monomial, divided once by one of its atoms."""
    return Poly.product((other, count - (other is atom)) for other, count in monomial)
