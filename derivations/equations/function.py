"""A formula as a Python function of named arrays."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature
from itertools import product
from typing import Any

import numpy as np

from ...symbolic.terms.term import ONE
from .evaluation import Compiler, Values, as_given, whole
from .formula import Argument, Formula
from .indices import as_size, length


class NumpyFunction:
    def __init__(self, formula: Formula, fragile: Callable[[Any], None] = lambda _: None) -> None:
        self._formula = formula
        compiled = Compiler(formula, fragile)
        self._body = compiled(formula.right)
        self._outer = {name: (axis.first, compiled(axis.last)) for name, axis in formula.outer.items() if axis.last}
        self._broadcasts = not any(argument.axes for argument in formula.arguments.values())
        self._broadcasts &= not formula.has_matrices
        self.__signature__ = Signature(
            [
                Parameter(each.name, Parameter.KEYWORD_ONLY, default=None if key in formula.sizes else Parameter.empty)
                for key, each in formula.arguments.items()
                if key not in formula.unnamed
            ]
        )

    def __call__(self, /, *unnamed: Any, **named: Any) -> Any:
        try:
            self.__signature__.bind(*unnamed, **named)
        except TypeError as error:
            raise TypeError(f"{error}; the formula takes {self.__signature__}") from None
        return self.at(self.values(named))

    def __repr__(self) -> str:
        return f"<the formula at {self._formula.statement.where}: {self.__signature__}>"

    def values(self, named: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments as floats under their names in terms, with the sizes that their shapes give."""
        arguments = [each for each in self._formula.arguments.values() if named.get(each.name) is not None]
        values = {each.key: self.converted(each, named[each.name]) for each in arguments}
        sizes = {key: whole(values[key]) for key in self._formula.extents if key in values}
        axes = [
            (each, axis, found)
            for each in arguments
            if not each.is_function
            for axis, found in zip(each.axes, np.shape(values[each.key]), strict=False)
        ]
        for _, axis, found in axes:
            if (size := as_size(axis.last)) and size[0]:
                sizes.setdefault(size[0], found + axis.first - 1 - size[1])
        for each, axis, found in axes:
            if (wanted := length(axis, sizes)) not in (None, found):
                raise ValueError(f"{each.name} has {found} cells along an axis where the formula needs {wanted}")
        return values | {key: np.float64(size) for key, size in sizes.items()}

    def converted(self, argument: Argument, given: Any) -> Any:
        if argument.is_function:
            if not callable(given):
                raise TypeError(f"{argument.name} stands for a function in the formula, and {given!r} is none")
            return given
        is_complex = self._formula.context.symbol(argument.key).is_complex
        if np.iscomplexobj(given) and not is_complex:
            raise TypeError(f"{argument.name} must be real")
        value = np.asarray(given, complex if is_complex else float)
        if argument.shape and value.ndim == len(argument.axes) + 1 == 2 and ONE in argument.shape and 1 in value.shape:
            value = value.ravel()
        if value.ndim != len(argument.axes) and not self._broadcasts:
            raise ValueError(
                f"{argument.name} was read as {self._formula.described(argument)}, not of shape {value.shape}"
            )
        return value[()]

    def at(self, values: Values) -> Any:
        ranges = [np.arange(first, last(values) + 1) for first, last in self._outer.values()]
        with np.errstate(all="ignore"):
            cells = [
                as_given(self._body({**values, **dict(zip(self._outer, point, strict=True))}), self._formula.shape)
                for point in product(*ranges)
            ]
        return np.reshape(cells, (*map(len, ranges), *np.shape(cells[0] if cells else 0)))[()]
