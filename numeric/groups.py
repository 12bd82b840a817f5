"""Which group each row is in, and the arguments that take one value per group."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, as_array, as_column, as_numbers, shown

PerGroup: TypeAlias = ArrayLike | Mapping[Any, Any]
"""One number for all groups, a sequence for groups 0, 1, ..., or a mapping or pandas Series by group."""

_BYTE_VALUES = 256
# Up to here, a sequence as long as the batch may well be for groups that the batch lacks.
_MANY_GROUPS = 32


def is_keyed(values: object) -> TypeGuard[Mapping[Any, Any]]:
    """A pandas Series is no Mapping, but one from `groupby` must be read by its index."""
    return hasattr(values, "keys")


@dataclass(frozen=True)
class Groups:
    codes: NDArray[np.integer[Any]]
    """Each row's position in `names`."""
    names: tuple[Any, ...]
    """May include groups that have no row."""

    def values(self, name: str, given: PerGroup, low: float = -np.inf, high: float = np.inf) -> Floats:
        """An argument's value for each of `names`; 0 for a group with neither a value nor a row."""
        table = self._table(name, given)
        for group, value in table.items():
            if not (np.isfinite(value) and low <= value <= high):
                raise ValueError(f"{name} must be {_range(low, high)}, but is {shown(value)} for group {group!r}")
        for code, group in enumerate(self.names):
            if group not in table and (self.codes == code).any():
                raise ValueError(_no_value(name, group, given, table))
        return np.array([table.get(group, 0.0) for group in self.names])

    def _table(self, name: str, given: PerGroup) -> dict[Any, float]:
        keyed = dict(given) if is_keyed(given) else None
        numbers = as_numbers(name, given if keyed is None else list(keyed.values())).astype(np.float64)
        if numbers.ndim == 0:
            return dict.fromkeys(self.names, float(numbers))
        if numbers.ndim > 1:
            raise ValueError(f"{name} must have one value per group, but has shape {numbers.shape}")
        if keyed is None and numbers.size == self.codes.size > max(len(self.names), _MANY_GROUPS):
            raise ValueError(f"{name} seems to have one value per row; pass one per group, if need be as a mapping")
        return dict(zip(keyed or range(numbers.size), numbers.tolist(), strict=True))


def require_equal_lengths(**arguments: PerGroup | None) -> None:
    """Sequences of different lengths cannot all have one value per group."""
    lengths = {
        name: len(array)
        for name, given in arguments.items()
        if not is_keyed(given) and (array := as_array(name, given)).ndim == 1
    }
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has length {length}" for name, length in lengths.items())
        raise ValueError(f"{found}, but each must have one value per group")


def read_groups(values: object, rows: int) -> Groups:
    # NumPy would turn the NaN in a list of strings into a group called "nan".
    array = as_array("groups", values)
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        array = np.array(values, dtype=object)
    array = as_column("groups", array, rows)
    return _numbered(array) or _named(array)


def _numbered(array: NDArray[Any]) -> Groups | None:
    """Small whole numbers are their own codes, which spares a sort."""
    if array.dtype.kind not in "biuf":
        return None
    largest = array.max()
    if not (array.min() >= 0 and float(largest) < _BYTE_VALUES):
        return None
    codes = array.astype(np.uint8)
    if array.dtype.kind == "f" and not np.array_equal(codes, array):
        return None
    return Groups(codes, tuple(range(int(largest) + 1)))


def _named(array: NDArray[Any]) -> Groups:
    if array.dtype.kind == "O":
        positions: dict[Any, int] = {}
        try:
            codes = np.fromiter((positions.setdefault(group, len(positions)) for group in array), np.intp, array.size)
        except TypeError as error:
            raise ValueError(f"groups must hold numbers or names: {error}") from None
        names = tuple(positions)
    else:
        distinct, codes = np.unique(array, return_inverse=True)
        names = tuple(distinct.tolist())
    for code, group in enumerate(names):
        if _is_missing(group):
            raise ValueError(f"groups must not be missing, but groups[{(codes == code).argmax()}] is {shown(group)}")
    return Groups(codes, names)


def _is_missing(value: object) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value
        return True


def _range(low: float, high: float) -> str:
    if high < np.inf:
        return f"between {low:g} and {high:g}"
    return f"finite and at least {low:g}" if low > -np.inf else "finite"


def _no_value(name: str, group: object, given: PerGroup, table: Mapping[Any, float]) -> str:
    problem = f"{name} has no value for {group!r}, which is in groups"
    if is_keyed(given):
        return f"{problem}; its keys are {list(table)}"
    # Pairing a sequence with sorted names would shift its values in a batch that lacks a group.
    kind = f"A sequence of length {len(table)} covers the groups numbered 0 to {len(table) - 1}"
    if not (table and isinstance(group, Real)):
        kind = "A sequence covers groups numbered from 0"
    return f"{problem}. {kind}; for other groups pass a mapping, as in {name}={{{group!r}: ..., ...}}"
