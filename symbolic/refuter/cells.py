"""The free choices that make up a world, and how values are drawn for them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from random import Random
from typing import Any, NamedTuple

from flint import fmpq

from .numbers import Value


class CellKind(StrEnum):
    VALUE = auto()  # of a symbol, or of a table or function at the arguments `at`
    COEFFICIENT = auto()  # of the formula that stands for a smooth function
    COUNT = auto()  # how many elements a set has, or how many values a random variable
    OUTCOME = auto()  # one of the values of a random variable
    CHANCE = auto()  # its probability, given the variable's parents
    DENSITY = auto()  # a conditional probability in the joint law of a density
    UNIT = auto()  # the density of an outcome over its probability
    SLOPE = auto()  # how that probability, or a normal mean, moves with another variable
    SAMPLE = auto()  # the value that a continuous random variable happened to take


class Cell(NamedTuple):
    kind: CellKind
    name: str
    at: tuple[Any, ...] = ()
    part: tuple[Any, ...] = ()
    """The entry of a matrix, the monomial of a formula, or the row of a probability table."""


def _pool(text: str) -> tuple[fmpq, ...]:
    return tuple(fmpq(*map(int, word.split("/"))) for word in text.split())


BY_SIMPLICITY = _pool("0 1 2 -1 1/2 3 1/4 3/4 -2 4 1/3 2/3 -1/2 3/2 5 10")


@dataclass(frozen=True)
class Style:
    """Where one world draws its values from."""

    reals: tuple[fmpq, ...]
    shares: tuple[fmpq, ...]
    """Positions within a bounded interval."""
    counts: tuple[int, ...]
    """Bounds of sums, and other integers."""
    sizes: tuple[int, ...] = (2, 3)
    distinct: bool = True
    edges: bool = False
    """Whether the closed ends of a range are likely."""
    by_hand: bool = False
    """Whether probabilities are quarters, and what only picks an argument is the identity."""
    outcomes: int = 2
    """How many values a random variable or an arbitrary set has."""


_QUARTERS = _pool("1/2 1/4 3/4")
_ODD_SHARES = _pool("2/7 3/7 5/7 3/11 4/11 7/11 8/11 2/13 5/13 9/13 3/17 7/17 11/17 14/17 6/19 13/19")
_ODD = _pool("5/3 7/3 7/2 7/5 9/5 11/4 11/7 13/5 13/4 17/7 17/5 19/7 13/3 3/7 5/7 4/11 9/13 8/3 19/6 23/11")

PLAIN = Style(_pool("1 2 3 4"), _QUARTERS, (2, 3))
BY_HAND = replace(PLAIN, reals=_pool("1 2"), distinct=False, by_hand=True)
SIGNED = Style(_pool("-2 -1 1 2 3 -3 -1/2"), _pool("1/2 1/3 2/3 1/5 4/5"), (1, 2, 3))
GENERIC = Style(_ODD, _ODD_SHARES, (3, 4, 5), (2, 3, 4), outcomes=3)
GENERIC_SIGNED = replace(GENERIC, reals=_ODD + tuple(-value for value in _ODD), outcomes=2)
SQUARE = replace(GENERIC, counts=(2,), sizes=(2,), outcomes=2)
SMALL = Style(_pool("1/2 1/3 1/4 1/5 1/6 1/9 1/10 2/5 2/3"), _pool("1/4 1/5 1/10 1/3 1/8"), (2, 3), outcomes=3)
ONES = Style(_pool("1"), _pool("1/2"), (1, 2), (2,), distinct=False)
ZEROS = Style(_pool("0 0 1 -1"), _QUARTERS, (1, 2), (2,), distinct=False, edges=True)
SQUARES = Style(_pool("4 9 1/4 1 1/9 16"), _pool("1/4 1/9 4/9 9/16 1/2"), (1, 4), (2,), distinct=False, edges=True)
WIDE = Style(_pool("1/100 1/10 1/2 1 3 10 30 100 1/1000"), _pool("1/100 1/10 1/2 9/10 99/100"), (1, 2, 5, 8))
LONG = replace(PLAIN, counts=(15, 40))
WIDE_SIGNED = replace(WIDE, reals=_pool("-20 -5 -1 -1/10 0 1/10 1 5 20"), edges=True)


@dataclass(frozen=True)
class Range:
    """What a drawn value should satisfy. It only steers: every fact is checked afterwards."""

    lower: fmpq | None = None
    upper: fmpq | None = None
    closed: tuple[fmpq, ...] = ()
    """The ends that belong to the range."""
    choices: tuple[fmpq, ...] = ()
    excluded: tuple[fmpq, ...] = ()
    whole: bool = False
    size: bool = False

    def admits(self, value: fmpq) -> bool:
        if (self.whole and value.q != 1) or value in self.excluded or (self.choices and value not in self.choices):
            return False
        inside = (self.lower is None or value > self.lower) and (self.upper is None or value < self.upper)
        return inside or value in self.closed


ANY = Range()
POSITIVE = Range(lower=fmpq(0))


@dataclass
class Sketch:
    """The choices behind a world. Values are drawn on first use, and kept."""

    style: Style
    random: Random
    values: dict[Cell, Value] = field(default_factory=dict)
    strategy: int = 0
    """Decides which cells the equations are solved for."""
    network: int = 0
    """Decides the order in which random variables depend on each other."""
    uniform: dict[tuple[CellKind, str], Value] = field(default_factory=dict)
    """Tables that have one value in every cell that is yet to be drawn."""
    parents: dict[str, tuple[str, ...]] | None = None
    """Which random variables each one depends on."""
    slots: dict[str, list[Any]] = field(default_factory=dict)
    """For each density, its variables in the order of its chain rule."""
    indices: tuple[int, int] = (1, 2)
    points: tuple[Value, ...] = ()
    """The first and last index, and the arguments, at which facts about whole tables are imposed."""

    def copy(self) -> Sketch:
        return replace(self, values=dict(self.values), slots={k: list(v) for k, v in self.slots.items()})

    def draw(self, allowed: Range, avoid: Sequence[Value] = ()) -> fmpq:
        candidates = self._candidates(allowed)
        start = self.random.randrange(len(candidates))
        fallback = None
        for place in range(start - len(candidates), start):
            if allowed.admits(value := candidates[place]):
                if value not in avoid:
                    return value
                fallback = value if fallback is None else fallback
        return fallback if fallback is not None else self._beside_a_bound(allowed)

    def _candidates(self, allowed: Range) -> Sequence[fmpq]:
        style, lower, upper = self.style, allowed.lower, allowed.upper
        if allowed.choices:
            return allowed.choices
        if style.edges and allowed.closed and not allowed.size and self.random.random() < 0.5:
            return allowed.closed
        if allowed.whole:
            return [fmpq(count) for count in (style.sizes if allowed.size else style.counts)]
        if lower is not None and upper is not None:
            if style.by_hand and (quarters := [value for value in _QUARTERS[1:] if lower < value < upper]):
                return [*quarters, *quarters, *allowed.closed]
            inside = [value for value in style.reals if lower < value < upper]
            return inside if len(inside) > 8 else inside + [lower + (upper - lower) * share for share in style.shares]
        return style.reals

    def _beside_a_bound(self, allowed: Range) -> fmpq:
        lower, upper = allowed.lower, allowed.upper
        if allowed.whole:
            start = lower.ceil() if lower is not None else upper.floor() - 3 if upper is not None else 1
            near = [value for step in range(4) if allowed.admits(value := fmpq(start + step))]
            return self.random.choice(near[:3]) if near else self.draw(replace(allowed, whole=False))
        step = abs(self.random.choice(self.style.reals)) or fmpq(1)
        if lower is not None and upper is not None:
            return self.random.choice((lower, upper, (lower + upper) / 2))
        return lower + step if lower is not None else upper - step if upper is not None else step + 1
