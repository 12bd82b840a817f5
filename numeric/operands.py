"""The arguments of a formula in rates: broadcast together, exact if they all are, and checked against ranges."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import as_array, as_numbers, shown

# A rate is often the result of a few operations, each of which rounds.
_ROUNDINGS = 4


@dataclass(frozen=True)
class Operands:
    columns: dict[str, NDArray[Any]]
    """Flat arrays of one length: all of Fractions, or all of float64."""
    shape: tuple[int, ...]
    rounding: float
    """How far rounding may have moved a number near 1, in the coarsest argument; 0 for exact ones."""

    @classmethod
    def read(cls, **arguments: object) -> Operands:
        arrays = {name: as_array(name, value) for name, value in arguments.items()}
        rounding: float = 0
        # Integers alone give floats, as they do under Python's own division.
        if all(map(_is_exact, arrays.values())) and any(array.dtype.kind == "O" for array in arrays.values()):
            arrays = {name: np.vectorize(_fraction, otypes=[object])(array) for name, array in arrays.items()}
        else:
            arrays = {name: as_numbers(name, array) for name, array in arrays.items()}
            precisions = [np.finfo(array.dtype).eps for array in arrays.values() if array.dtype.kind == "f"]
            rounding = _ROUNDINGS * float(max([np.finfo(np.float64).eps, *precisions]))
            arrays = {name: array.astype(np.float64) for name, array in arrays.items()}
        try:
            shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
        except ValueError:
            shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
            raise ValueError(f"the shapes do not broadcast together: {shapes}") from None
        return cls({name: np.broadcast_to(array, shape).ravel() for name, array in arrays.items()}, shape, rounding)

    def first_failure(self, valid: NDArray[np.bool_]) -> int | None:
        return None if valid.all() else int(valid.argmin())

    def quote(self, name: str, position: int) -> str:
        return f"{name} = {shown(self.columns[name][position])}"

    def where(self, position: int) -> str:
        index = ", ".join(map(str, np.unravel_index(position, self.shape))) if self.shape else ""
        return index and f" at index [{index}]"

    def require(self, name: str, valid: NDArray[np.bool_], rule: str) -> None:
        if (position := self.first_failure(valid)) is not None:
            raise ValueError(
                f"{name} must be {rule}, but is {shown(self.columns[name][position])}{self.where(position)}"
            )

    def rate(self, name: str) -> NDArray[Any]:
        column = self.columns[name]
        self.require(name, (column >= -self.rounding) & (column <= 1 + self.rounding), "between 0 and 1")
        return self.clipped(column)

    def clipped(self, rates: NDArray[Any]) -> NDArray[Any]:
        """Rates that rounding has pushed over 0 or 1, put back."""
        return np.clip(rates, 0, 1) if self.rounding else rates

    def result(self, column: NDArray[Any]) -> Any:
        """An array in the arguments' shape, or a plain float or Fraction if they were all scalars."""
        return column.reshape(self.shape) if self.shape else column.item()


def _is_exact(array: NDArray[Any]) -> bool:
    if array.dtype.kind != "O":
        return array.dtype.kind in "biu"
    return all(
        isinstance(value, Rational) or (isinstance(value, Decimal) and value.is_finite()) for value in array.flat
    )


def _fraction(value: Rational | Decimal) -> Fraction:
    # NumPy's integers would overflow inside a Fraction.
    return Fraction(value) if isinstance(value, Decimal) else Fraction(int(value.numerator), int(value.denominator))
