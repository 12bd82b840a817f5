"""Appendix C's synthetic data, with Appendix B's selection bias on request."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, as_column, as_numbers, blocks, require, shown
from .groups import Groups, PerGroup, is_keyed

RandomState: TypeAlias = "int | np.random.Generator | np.random.RandomState | None"

_PAPER_FLIP = 0.5
_PAPER_FEATURES = 14


@dataclass(frozen=True, eq=False)
class BiasedData:
    X: NDArray[np.uint8]
    """Features, 0 or 1; the first column is all 1. Convert to floats before `X.T @ X`, which overflows a byte."""
    a: NDArray[np.int32]
    """Groups; 1 is the protected one."""
    z: NDArray[np.int32]
    """Clean labels: 1 where `X @ w` is positive, else 0."""
    y: NDArray[np.int32]
    """Observed labels, 0 or 1."""
    w: Floats
    """The weights behind `z`."""
    theta_plus: Floats
    """P(y = 1 | z = 0) in groups 0 and 1."""
    theta_minus: Floats
    """P(y = 0 | z = 1) in groups 0 and 1."""


def make_biased_data(
    n_samples: int = 2000,
    *,
    flip: float = _PAPER_FLIP,
    random_state: RandomState = None,
    theta_plus: PerGroup | None = None,
    theta_minus: PerGroup | None = None,
    selection_bias: float = 1.0,
    protected_share: float = 0.1,
    n_features: int | None = None,
    rarity: float = 0.5,
    weight_variance: float = 1.0,
    w: ArrayLike | None = None,
) -> BiasedData:
    """Draw the paper's synthetic data. The defaults are Appendix C's.

    Args:
        n_samples: Rows drawn, before selection removes any.
        flip: Appendix C's β: the chance that a label is flipped where z = a. Other labels are kept.
        random_state: A seed or a NumPy generator. One seed gives the same rows and the same `w`
            whatever the flip rates, and selection keeps a subset of those rows.
        theta_plus: P(y = 1 | z = 0) in groups 0 and 1. With `theta_minus`, it replaces `flip`.
        theta_minus: P(y = 0 | z = 1) in groups 0 and 1.
        selection_bias: Appendix B's σ, at least 1. Clean positives of the protected group are removed
            at random until their share of it has gone from r to r/σ, as nearly as whole rows allow.
        protected_share: Appendix C's α: the chance that a = 1.
        n_features: Appendix C's k − 1: 14, or the length of `w`.
        rarity: Appendix C's r: feature j, counted from 0, is 1 with chance (j + 1) ** -rarity.
        weight_variance: Appendix C's σ: the variance of each weight. The labels do not depend on it.
        w: Weights to use instead of drawing them. Give a test set its training set's `w` and another seed.
    """
    rows = _count("n_samples", n_samples)
    plus, minus = _flip_rates(flip, theta_plus, theta_minus)
    sigma = _number("selection_bias", selection_bias, low=1)
    share = _number("protected_share", protected_share, low=0, high=1)
    for_weights, for_features, for_groups, for_flips, for_selection = _streams(random_state, 5)
    weights = _weights(w, n_features, weight_variance, for_weights)
    chances = np.arange(1.0, weights.size + 1) ** -_number("rarity", rarity, low=0)
    flip_chances = np.column_stack([plus, minus])

    X = np.empty((rows, weights.size), np.uint8)
    a, z, y = (np.empty(rows, np.uint8) for _ in range(3))
    for block in blocks(rows):
        size = block.stop - block.start
        X[block] = for_features.random((size, weights.size)) < chances
        a[block] = for_groups.random(size) < share
        z[block] = X[block] @ weights > 0
        y[block] = z[block] ^ (for_flips.random(size) < flip_chances[a[block], z[block]])
    if sigma > 1:
        kept = _selected(a, z, sigma, for_selection)
        X, a, z, y = (_compacted(array, kept) for array in (X, a, z, y))
    # In bytes, a caller's `2 * y - 1` or `y @ z` would wrap round.
    return BiasedData(X, a.astype(np.int32), z.astype(np.int32), y.astype(np.int32), weights, plus, minus)


def _selected(a: NDArray[np.uint8], z: NDArray[np.uint8], sigma: float, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Which rows selection keeps: all but some of the protected positives (Eq. 23)."""
    positives = np.flatnonzero(a & z)
    kept = np.ones(a.size, np.bool_)
    if positives.size == 0:
        return kept
    r = positives.size / np.count_nonzero(a)
    if r == 1:
        raise ValueError(
            "selection_bias cannot lower the protected group's share of positives, as it has no negatives; "
            "draw more rows or other weights"
        )
    rng.shuffle(positives)
    kept[positives[round(positives.size * (1 - r) / (sigma - r)) :]] = False
    return kept


def _compacted(array: NDArray[np.uint8], kept: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """`array[kept]` in the array's own memory, since a copy of the features would double the peak."""
    filled = 0
    for block in blocks(kept.size):
        rows = array[block][kept[block]]
        array[filled : filled + len(rows)] = rows
        filled += len(rows)
    return array[:filled]


def _flip_rates(flip: float, theta_plus: PerGroup | None, theta_minus: PerGroup | None) -> tuple[Floats, Floats]:
    flip = _number("flip", flip, low=0, high=1)
    if theta_plus is None and theta_minus is None:
        return np.array([flip, 0.0]), np.array([0.0, flip])
    if theta_plus is None or theta_minus is None:
        raise ValueError("give both theta_plus and theta_minus, or neither to use flip")
    if flip != _PAPER_FLIP:
        raise ValueError("give either flip, or theta_plus and theta_minus, not both")
    return _pair("theta_plus", theta_plus), _pair("theta_minus", theta_minus)


def _pair(name: str, rates: PerGroup) -> Floats:
    if not is_keyed(rates) and (shape := as_numbers(name, rates).shape) not in ((), (2,)):
        raise ValueError(f"{name} must have one rate for each of the groups 0 and 1, but has shape {shape}")
    return Groups(np.arange(2), (0, 1)).values(name, rates, low=0, high=1)


def _weights(w: ArrayLike | None, n_features: int | None, variance: float, rng: np.random.Generator) -> Floats:
    count = _PAPER_FEATURES if n_features is None else _count("n_features", n_features)
    if (variance := _number("weight_variance", variance, low=0)) == 0:
        raise ValueError("weight_variance must be above 0")
    if w is None:
        return rng.normal(0.0, variance**0.5, count)
    weights = as_numbers("w", w)
    if weights.ndim != 1:
        raise ValueError(f"w must have one weight per feature, but has shape {weights.shape}")
    require("w", as_column("w", weights), np.isfinite(weights), "be finite")
    if n_features is not None and weights.size != count:
        raise ValueError(f"w has length {weights.size}, but n_features is {count}")
    return weights.astype(np.float64)


def _streams(random_state: Any, count: int) -> list[np.random.Generator]:
    """One stream for each kind of draw, so that changing one setting leaves the other draws alone."""
    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31, size=4, dtype=np.int64)
    try:
        entropy = np.random.default_rng(random_state).integers(2**63, size=4)
    except (TypeError, ValueError):
        raise ValueError(
            f"random_state must be a whole number from 0 up, a NumPy generator or None, not {random_state!r}"
        ) from None
    return [np.random.default_rng(seed) for seed in np.random.SeedSequence(entropy.tolist()).spawn(count)]


def _count(name: str, value: object) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < 1:
        raise ValueError(f"{name} must be an integer from 1 up, not {value!r}")
    return int(value)


def _number(name: str, value: object, low: float, high: float = np.inf) -> float:
    number = as_numbers(name, value)
    if number.ndim or not (np.isfinite(number) and low <= number <= high):
        allowed = f"between {low} and {high}" if high < np.inf else f"that is finite and at least {low}"
        raise ValueError(f"{name} must be one number {allowed}, not {shown(value)}")
    return float(number)
