"""A zero of a function between two points where it has opposite signs."""

from collections.abc import Callable
from fractions import Fraction

from flint import arb, fmpq

from .numbers import Value, approximately, is_zero, rational

_STEPS = 40
_RADIUS = fmpq(1, 2**42)


def _estimate(function: Callable[[Value], Value], lower: fmpq, upper: fmpq) -> float | None:
    """By the Illinois method, in floating point."""
    a, b = float(lower), float(upper)
    values = [function(lower), function(upper)]
    if not all(abs(value) < 10**300 for value in values):
        return None
    at_a, at_b = map(float, values)
    for step in range(_STEPS):
        guess = (a + b) / 2 if step < 3 or at_a == at_b else (a * at_b - b * at_a) / (at_b - at_a)
        value = function(rational(Fraction(guess)))
        if value is None or not abs(value) < 10**300:
            return None
        if (at_guess := float(value)) == 0 or abs(guess - b) < 1e-15 * (1 + abs(b)):
            return guess
        a, at_a = (b, at_b) if (at_guess > 0) != (at_b > 0) else (a, at_a / 2)
        b, at_b = guess, at_guess
    return b


def enclose_root(function: Callable[[Value], Value], lower: fmpq, upper: fmpq) -> Value:
    """A rational zero, a ball that contains a zero, or None. `function` gives None where it has no value."""
    if (estimate := _estimate(function, lower, upper)) is None:
        return None
    nearby = approximately(arb(estimate), 1000)
    if (value := function(nearby)) is not None and is_zero(value):
        return nearby
    centre = rational(Fraction(estimate))
    ends = [centre - _RADIUS, centre + _RADIUS]
    ball = arb(ends[0]).union(arb(ends[1]))
    values = [function(point) for point in (*ends, ball)]
    # Poles and jumps have no value on a ball, so having one there shows continuity.
    return ball if all(value is not None for value in values) and values[0] * values[1] < 0 else None
