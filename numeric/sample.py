"""The checked rows that the loss and its decomposition work on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Labels, as_numbers, blocks, read_labels, read_scores, read_weights, shown
from .groups import Groups, read_groups

LossFunction: TypeAlias = Callable[[Any, Any], ArrayLike]
"""ℓ(score, label), for arrays or for single numbers."""


@dataclass(frozen=True)
class Sample:
    labels: Labels
    scores: NDArray[Any]
    groups: Groups
    weights: NDArray[Any] | None

    @classmethod
    def read(cls, y: ArrayLike, scores: ArrayLike, groups: ArrayLike, sample_weight: ArrayLike | None) -> Sample:
        labels = read_labels("y", y)
        rows = labels.positive.size
        weights = None if sample_weight is None else read_weights(sample_weight, rows)
        return cls(labels, read_scores(scores, rows), read_groups(groups, rows), weights)

    def __len__(self) -> int:
        return self.scores.size

    def total_weight(self) -> float:
        return len(self) if self.weights is None else float(self.weights.sum(dtype=np.float64))

    def cells(self, block: slice) -> NDArray[np.intp]:
        """Each row's position in a flattened table by group and label."""
        cells = self.groups.codes[block].astype(np.intp)
        cells *= 2
        cells += self.labels.positive[block]
        return cells

    def label_shares(self) -> Floats:
        """P(Y | A) by group and label, negative first; 0 for a group with no weight."""
        counts = np.zeros(2 * len(self.groups.names))
        for block in blocks(len(self)):
            weights = None if self.weights is None else self.weights[block].astype(np.float64, copy=False)
            counts += np.bincount(self.cells(block), weights, minlength=counts.size)
        table = counts.reshape(-1, 2)
        totals = table.sum(axis=1, keepdims=True)
        shares: Floats = table / np.where(totals > 0, totals, 1)
        return shares


def losses_at(loss: LossFunction | None, scores: NDArray[Any], label: int) -> Floats:
    """ℓ(score, label) for each score; None stands for the logistic loss."""
    scores = scores.astype(np.float64)
    if loss is None:
        with np.errstate(under="ignore"):
            logistic: Floats = np.logaddexp(0.0, -scores if label == 1 else scores)
        return logistic
    if not callable(loss):
        raise ValueError(f"loss must be a function of (score, label), or None for the logistic loss, not {loss!r}")
    values = as_numbers("the result of loss", _call(loss, scores, label))
    if values.shape != scores.shape:
        raise ValueError(f"loss must give one number per score, but gave shape {values.shape} for {scores.size} scores")
    finite = np.isfinite(values)
    if not finite.all():
        row = finite.argmin()
        raise ValueError(f"loss must be finite, but loss({scores[row]}, {label}) is {shown(values[row])}")
    return values.astype(np.float64)


def _call(loss: LossFunction, scores: Floats, label: int) -> object:
    """Call once with arrays, or else row by row, where a real fault in `loss` shows again."""
    try:
        values = loss(scores.copy(), np.full(scores.size, label))
        if np.shape(values) == scores.shape:
            return values
    except (TypeError, ValueError):
        pass
    return [loss(score, label) for score in scores.tolist()]
