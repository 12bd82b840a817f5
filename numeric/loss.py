"""The B-FARL loss, ℓ_B + βℓ_A, of the paper's Eqs. 4 to 6.

Every row's cost is a combination of ℓ(s, negative) and ℓ(s, positive), with two coefficients that
depend only on its group and label. One small table of them serves every function here.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, blocks
from .groups import PerGroup, require_equal_lengths
from .sample import LossFunction, Sample, losses_at


def bfarl_loss(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    groups: ArrayLike,
    delta: PerGroup,
    beta: PerGroup,
    sample_weight: ArrayLike | None = None,
    label_rates: PerGroup | None = None,
    loss: LossFunction | None = None,
) -> float:
    """The mean of ℓ_B + βℓ_A over the rows.

    A row with score s, label y and group a costs δ_a ℓ(s, y) − β_a E[ℓ(s, Y) | A = a], where Y is a
    fresh draw from the group's labels, positive with probability q_a.

    With the logistic loss this is convex in the scores for β ≤ δ. It is **unbounded below** once a
    group with both labels has β > 0: a row's cost then falls without end as its score moves towards
    its label. A fit needs a penalty on the model's weights.

    Args:
        y: Observed labels, as 0/1, −1/+1 or booleans.
        scores: The model's output for each row: logits, not probabilities, for the logistic loss.
        groups: Each row's group, as numbers from 0, booleans or names.
        delta: δ for each group; see `delta_from_flip_rates`. A sequence serves groups numbered from
            0, a mapping serves any, and a single number serves all alike.
        beta: β for each group, given like `delta`.
        sample_weight: Non-negative weights, for the mean and for q.
        label_rates: q for each group, given like `delta`. It is counted from `y` by default; with
            minibatches, pass the rates of the whole training set.
        loss: Any ℓ(score, label) in place of the logistic loss. It gets labels in the code that `y`
            uses, with booleans as 0/1.

    Raises:
        ValueError: For NaN, mixed label codes, unequal lengths, empty input or a value out of range.

    >>> round(bfarl_loss([1, 0, 1, 0], [800, -800, 40, -40], groups=[0, 0, 1, 1], delta=[2, 2], beta=[0.5, 0.5]), 9)
    -105.0
    """
    sample = Sample.read(y, scores, groups, sample_weight)
    coefficients = _coefficients(sample, delta, beta, label_rates)
    if loss is None:
        return _logistic_mean(sample, coefficients)
    return float(np.average(_row_costs(sample, coefficients, loss), weights=sample.weights))


def bfarl_loss_and_gradient(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    groups: ArrayLike,
    delta: PerGroup,
    beta: PerGroup,
    sample_weight: ArrayLike | None = None,
    label_rates: PerGroup | None = None,
) -> tuple[float, Floats]:
    """The logistic `bfarl_loss` and its gradient in the scores, as `scipy.optimize.minimize(jac=True)` takes them.

    The gradient is that of the mean, in float64 and in the shape of `scores`. For scores `X @ w`, the
    gradient in `w` is `X.T @ gradient`. The loss is unbounded below for β > 0, so add a penalty.
    """
    sample = Sample.read(y, scores, groups, sample_weight)
    coefficients = _coefficients(sample, delta, beta, label_rates)
    gradient = np.empty(len(sample))
    return _logistic_mean(sample, coefficients, gradient), gradient.reshape(np.shape(scores))


def bfarl_loss_per_row(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    groups: ArrayLike,
    delta: PerGroup,
    beta: PerGroup,
    sample_weight: ArrayLike | None = None,
    label_rates: PerGroup | None = None,
    loss: LossFunction | None = None,
) -> Floats:
    """Each row's cost. Their mean, weighted by `sample_weight`, is `bfarl_loss`."""
    sample = Sample.read(y, scores, groups, sample_weight)
    return _row_costs(sample, _coefficients(sample, delta, beta, label_rates), loss)


def _coefficients(sample: Sample, delta: PerGroup, beta: PerGroup, label_rates: PerGroup | None) -> Floats:
    """For each of `Sample.cells`, the coefficients of ℓ(s, negative) and ℓ(s, positive)."""
    require_equal_lengths(delta=delta, beta=beta, label_rates=label_rates)
    deltas = sample.groups.values("delta", delta, low=0)
    betas = sample.groups.values("beta", beta)
    if label_rates is None:
        shares = sample.label_shares()
    else:
        rates = sample.groups.values("label_rates", label_rates, low=0, high=1)
        shares = np.column_stack([1 - rates, rates])
    own_label = deltas[:, None, None] * np.eye(2)
    peer_label = betas[:, None, None] * shares[:, None, :]
    table: Floats = (own_label - peer_label).reshape(-1, 2)
    return table


def _row_costs(sample: Sample, coefficients: Floats, loss: LossFunction | None) -> Floats:
    cells = sample.cells(slice(None))
    costs = np.zeros(len(sample))
    for label, column in zip((sample.labels.negative_code, 1), coefficients.T, strict=True):
        factors = column[cells]
        needed = factors != 0  # ℓ may be infinite where it does not count
        if not needed.any():
            continue
        if label is None and loss is not None:
            raise ValueError(
                "y is all 1, so it does not show whether loss takes 0 or -1 as the other label; "
                "pass y as booleans, and loss gets 0/1"
            )
        costs[needed] += factors[needed] * losses_at(loss, sample.scores[needed], label or 0)
    return costs


def _logistic_mean(sample: Sample, coefficients: Floats, gradient: Floats | None = None) -> float:
    """The mean cost, block by block, filling `gradient` if there is one.

    A row costs slope·|s| + curvature·log(1 + exp(−|s|)). Its slope is the coefficient of the label
    that the score speaks against, and its curvature is δ − β. No large terms cancel in this form.
    """
    slopes = coefficients.ravel()
    curvatures = coefficients.sum(axis=1).repeat(2)
    total_weight = sample.total_weight()
    sums = []
    with np.errstate(under="ignore"):
        for block in blocks(len(sample)):
            scores = sample.scores[block].astype(np.float64, copy=False)
            positions = 2 * sample.cells(block) + np.signbit(scores)
            share: float | Floats = 1 / total_weight
            if sample.weights is not None:
                share = sample.weights[block].astype(np.float64, copy=False) / total_weight
            slope = slopes.take(positions) * share
            curvature = curvatures.take(positions) * share
            size = np.abs(scores)
            tail = np.exp(-size)
            sums.append((slope * size + curvature * np.log1p(tail)).sum())
            if gradient is not None:
                np.multiply(slope - curvature * tail / (1 + tail), np.copysign(1.0, scores), out=gradient[block])
    return math.fsum(sums)
