"""Formulas in flip rates: Appendix B's conversion between ε and θ, and the loss's δ."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .groups import PerGroup, is_keyed
from .operands import Operands

Rate: TypeAlias = ArrayLike | Fraction | Sequence[Fraction]


def theta_from_epsilon(
    epsilon: Rate, *, sigma: Rate, r: Rate, epsilon_plus: Rate | None = None, theta_plus: Rate | None = None
) -> Any:
    """The flip rate θ⁻ behind a combined rate ε⁻ (Eq. 24): θ⁻ = ((σ − r) ε⁻ + 1 − σ) / (1 − r).

    Arguments broadcast together. Fractions or Decimals, with no float among them, give exact Fractions.

    Args:
        epsilon: The share of the protected group's positives lost to selection and flipping together.
            It lies between (σ − 1)/(σ − r), which selection alone removes, and 1.
        sigma: Selection takes the group's share of positives from r to r/σ; at least 1.
        r: That share before selection; strictly between 0 and 1.
        epsilon_plus: With `theta_plus`, drops the paper's unstated assumption that ε⁺ = θ⁺. The
            result is then lower by (σ − r)(ε⁺ − θ⁺)/r, and the valid range moves with it.
        theta_plus: The rate at which the group's negatives are flipped.

    Raises:
        ValueError: For NaN, or a value outside its range by more than rounding. It states the range.

    >>> theta_from_epsilon(Fraction(2, 5), sigma=Fraction(13, 10), r=Fraction(3, 10))
    Fraction(1, 7)
    """
    return _Conversion.read(sigma, r, epsilon_plus, theta_plus, epsilon=epsilon).to_theta()


def epsilon_from_theta(
    theta: Rate, *, sigma: Rate, r: Rate, epsilon_plus: Rate | None = None, theta_plus: Rate | None = None
) -> Any:
    """The inverse of `theta_from_epsilon`: ε⁻ = ((1 − r) θ⁻ + σ − 1) / (σ − r).

    At θ⁻ = 0 and 1 this gives the ends of ε⁻'s valid range.

    >>> epsilon_from_theta(0, sigma=1.5, r=0.5)
    0.5
    """
    return _Conversion.read(sigma, r, epsilon_plus, theta_plus, theta=theta).to_epsilon()


def delta_from_flip_rates(theta_plus: Rate | PerGroup, theta_minus: Rate | PerGroup) -> Any:
    """δ = 1 / (1 − θ⁺ − θ⁻), from θ⁺ = P(Y = 1 | Z = 0) and θ⁻ = P(Y = 0 | Z = 1).

    Takes numbers or arrays as `theta_from_epsilon` does. Mappings by group give a dict by group.

    Raises:
        ValueError: If a rate is not between 0 and 1, or θ⁺ + θ⁻ is within rounding of 1 or above it.

    >>> delta_from_flip_rates([0.5, 0.0], [0.0, 0.75])
    array([2., 4.])
    """
    if is_keyed(theta_plus) or is_keyed(theta_minus):
        return _delta_by_group(theta_plus, theta_minus)
    operands = Operands.read(theta_plus=theta_plus, theta_minus=theta_minus)
    plus, minus = operands.rate("theta_plus"), operands.rate("theta_minus")
    remainder = 1 - plus - minus
    if (position := operands.first_failure(remainder > operands.rounding)) is not None:
        rates = f"{operands.quote('theta_plus', position)} and {operands.quote('theta_minus', position)}"
        raise ValueError(f"theta_plus + theta_minus must be below 1, but {rates}{operands.where(position)}")
    return operands.result(1 / remainder)


def _delta_by_group(theta_plus: Any, theta_minus: Any) -> dict[Any, Any]:
    names = dict(theta_plus if is_keyed(theta_plus) else theta_minus)
    plus, minus = _by_group(theta_plus, names), _by_group(theta_minus, names)
    if plus.keys() != minus.keys():
        raise ValueError(f"theta_plus is for the groups {list(plus)}, but theta_minus is for {list(minus)}")
    deltas = {}
    for group in names:
        try:
            deltas[group] = delta_from_flip_rates(plus[group], minus[group])
        except ValueError as error:
            raise ValueError(f"for group {group!r}, {error}") from None
    return deltas


def _by_group(rates: Any, names: Iterable[Any]) -> dict[Any, Any]:
    if is_keyed(rates):
        return dict(rates)
    return dict(enumerate(rates)) if np.ndim(rates) else dict.fromkeys(names, rates)


@dataclass(frozen=True)
class _Conversion:
    """ε⁻ is linear in θ⁻: it is `offset + slope * θ⁻`."""

    operands: Operands
    offset: NDArray[Any]
    slope: NDArray[Any]
    slack: NDArray[Any]
    """How far rounding in the arguments may have moved ε⁻."""

    @classmethod
    def read(cls, sigma: Any, r: Any, epsilon_plus: Any, theta_plus: Any, **rate: Rate) -> _Conversion:
        if (epsilon_plus is None) != (theta_plus is None):
            raise ValueError("give both epsilon_plus and theta_plus, or neither to take them as equal")
        plus_rates = {} if theta_plus is None else {"epsilon_plus": epsilon_plus, "theta_plus": theta_plus}
        operands = Operands.read(**rate, sigma=sigma, r=r, **plus_rates)
        sigma, r = operands.columns["sigma"], operands.columns["r"]
        operands.require("sigma", (sigma >= 1 - operands.rounding) & (sigma < np.inf), "finite and at least 1")
        operands.require("r", (r > 0) & (r < 1), "strictly between 0 and 1")
        sigma = np.maximum(sigma, 1)
        offset = (sigma - 1) / (sigma - r)
        # With no selection the offset is exactly 0, however close r is to 1.
        sensitivity = np.where(sigma > 1, sigma / (sigma - r), 1)
        if plus_rates:
            epsilon_plus, theta_plus = operands.rate("epsilon_plus"), operands.rate("theta_plus")
            offset = offset + (1 - r) * (epsilon_plus - theta_plus) / r
            sensitivity = sensitivity + np.where(epsilon_plus != theta_plus, epsilon_plus + theta_plus, 0) / r
        return cls(operands, offset, (1 - r) / (sigma - r), operands.rounding * sensitivity)

    def to_theta(self) -> Any:
        epsilon = self._within("epsilon", self.offset, self.offset + self.slope, self.slack)
        return self.operands.result(self.operands.clipped((epsilon - self.offset) / self.slope))

    def to_epsilon(self) -> Any:
        theta = self._within(
            "theta", -self.offset / self.slope, (1 - self.offset) / self.slope, self.slack / self.slope
        )
        return self.operands.result(self.operands.clipped(self.offset + self.slope * theta))

    def _within(self, name: str, low: NDArray[Any], high: NDArray[Any], slack: NDArray[Any]) -> NDArray[Any]:
        """The rate to convert, which must be in [0, 1], and in [low, high] for its image to be a rate too."""
        operands = self.operands
        rate = operands.columns[name]
        valid = (rate >= np.maximum(low - slack, -operands.rounding)) & (
            rate <= np.minimum(high + slack, 1 + operands.rounding)
        )
        if (position := operands.first_failure(valid)) is None:
            return rate
        setting = ", ".join(operands.quote(other, position) for other in operands.columns if other != name)
        least, most = max(low[position], 0), min(high[position], 1)
        if least > most:
            raise ValueError(f"no {name} between 0 and 1 is possible for {setting}{operands.where(position)}")
        ends = [f"{end:z.15g}" if operands.rounding else str(end) for end in (least, most)]
        raise ValueError(
            f"{name} must be between {ends[0]} and {ends[1]} for {setting}, "
            f"but {operands.quote(name, position)}{operands.where(position)}"
        )
