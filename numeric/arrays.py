"""Turns what a caller passes into checked arrays. Every error names the argument."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Temporaries of this many rows stay in the processor's cache.
BLOCK_ROWS = 16_384


class Labels(NamedTuple):
    positive: NDArray[np.bool_]
    negative_code: int | None
    """0 or -1; None if the labels are all 1 and could be in either code."""


def blocks(rows: int) -> Iterator[slice]:
    return (slice(start, min(start + BLOCK_ROWS, rows)) for start in range(0, rows, BLOCK_ROWS))


def as_array(name: str, values: object) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; drop or fill them first")
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is not a regular array: {error}") from None


def as_numbers(name: str, values: object) -> NDArray[Any]:
    """An array of booleans, integers or floats. One that is already so is not copied."""
    array = as_array(name, values)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} must hold real numbers, but holds dates or durations")
    for value in array.astype(object).flat:
        if not isinstance(value, Real | Decimal | np.bool_):
            raise ValueError(f"{name} must hold real numbers, but holds {value!r}")
    try:
        return array.astype(np.float64)
    except OverflowError:
        raise ValueError(f"{name} holds a number too large for a float") from None


def as_column(name: str, array: NDArray[Any], rows: int | None = None) -> NDArray[Any]:
    """One value per row, from shape (n,) or (n, 1)."""
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must have one value per row, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if rows is not None and array.size != rows:
        raise ValueError(f"{name} has length {array.size}, but y has length {rows}")
    return array


def require(name: str, array: NDArray[Any], valid: NDArray[np.bool_], rule: str) -> None:
    """Complain of the first entry of a column that is not valid."""
    if not valid.all():
        row = int(valid.argmin())
        raise ValueError(f"{name} must {rule}, but {name}[{row}] is {shown(array[row])}")


def shown(value: object) -> str:
    text = str(value)
    return "NaN" if text == "nan" else text


def read_labels(name: str, values: object, rows: int | None = None) -> Labels:
    array = as_column(name, as_numbers(name, values), rows)
    positive = array == 1
    negatives = array.size - np.count_nonzero(positive)
    if negatives == 0:
        return Labels(positive, 0 if array.dtype.kind in "bu" else None)
    for code in (0, -1):
        if np.count_nonzero(array == code) == negatives:
            return Labels(positive, code)
    require(name, array, np.isin(array, (-1, 0, 1)), "hold labels 0/1, -1/+1 or booleans")
    raise ValueError(f"{name} mixes label codes: it holds both 0 and -1. Use 0/1, -1/+1 or booleans throughout")


def read_scores(values: object, rows: int) -> NDArray[Any]:
    array = as_numbers("scores", values)
    if array.shape == (rows, 2):
        raise ValueError(
            f"scores must have one value per row, but has shape {array.shape}; "
            "from two logits per row, pass scores[:, 1] - scores[:, 0]"
        )
    array = as_column("scores", array, rows)
    require("scores", array, np.isfinite(array), "be finite")
    return array


def read_weights(values: object, rows: int) -> NDArray[Any]:
    array = as_column("sample_weight", as_numbers("sample_weight", values), rows)
    require("sample_weight", array, np.isfinite(array) & (array >= 0), "be finite and not negative")
    with np.errstate(over="ignore"):
        total = array.sum(dtype=np.float64)
    if not 0 < total < np.inf:
        raise ValueError(f"sample_weight must have a positive, finite sum, but sums to {total}")
    return array
