"""Seeded inputs for a formula that meet what the text states, and simpler inputs near a given one.

Values are multiples of powers of two, so that sums such as 1 − a − b are exact and a pole is met exactly or not at all.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from ...symbolic.terms.term import COMPARISONS, Op, Term, UnsupportedError
from .evaluation import Closure, Compiler, Values
from .formula import Argument, Condition, Formula
from .indices import length, whole_set

_SIMPLE = (0, 1, -1, 2, -2, 3, 4, 0.5, -0.5, 1.5, 0.25, 0.75, 0.125)
_SCALES = (1, 1, 1, 4, 4, 1 / 8, 16)
_LARGEST_SIZE = 5
_SPARE_CELLS = 3
_TRIES = 40


class Sampler:
    def __init__(self, formula: Formula, extra: Sequence[Condition], fixed: Values, seed: int) -> None:
        self._formula, self.fixed, self._random = formula, fixed, Random(seed)
        self._compile = Compiler(formula)
        self._tests: dict[Condition, Closure] = {}
        self.left_out: list[Condition] = []
        """What the text states, but inputs cannot be drawn for."""
        for condition in (*formula.conditions, *extra):
            if condition.statement.names <= fixed.keys():
                continue
            try:
                test = self._compile(condition.statement)
                if condition.statement.op is Op.EQ and not self._solved(condition):
                    raise UnsupportedError
                self._tests[condition] = test
            except UnsupportedError:
                self.left_out.append(condition)
        free = [argument for key, argument in formula.arguments.items() if key not in fixed]
        self._free = sorted(free, key=lambda each: (each.key not in formula.extents, bool(each.axes)))
        self._bounds = {condition: list(self._ends(condition.statement)) for condition in self._tests}

    @property
    def imposed(self) -> list[Condition]:
        return list(self._tests)

    def _ends(self, statement: Term) -> Iterator[tuple[Term, Closure]]:
        ends = statement.args if statement.op in COMPARISONS else ()
        for end in whole_set(statement.args[1]).args if statement.op is Op.MEMBER else ends:
            yield end, self._compile(end)

    def _solved(self, condition: Condition) -> str | None:
        """The argument that an equation gives, or whose sum it gives. No other equation would be met by chance."""
        left, right = condition.statement.args
        cell = left.args[1] if left.op is Op.SUM else left
        cell = cell.args[0] if cell.op is Op.ENTRY else cell
        wanted = (Op.INDEXED, Op.SYMBOL) if left.op is Op.SUM else (Op.SYMBOL,) * (left.op is Op.SYMBOL)
        key = cell.data if cell.op in wanted else None
        return key if key in self._formula.arguments and key not in right.names and key not in self.fixed else None

    def allows(self, values: Values) -> bool:
        return all(_holds(test, values) for test in self._tests.values())

    def draw(self, progress: float) -> dict[str, Any] | None:
        """Sizes grow, and simple values become rarer, as `progress` goes from 0 to 1."""
        values = dict(self.fixed)
        for argument in self._free:
            shape = self._shape(argument, values)
            own = [each for each in self._tests if argument.key in each.statement.names]
            ready = [each for each in own if each.statement.names - {argument.key} <= values.keys()]
            if shape:  # Conditions on the whole array, or on several arrays, are left to the final test.
                ready = [each for each in ready if each.cellwise and not _has_array(each, values)]
            ends = (end(values) for each in ready for term, end in self._bounds[each] if argument.key not in term.names)
            with np.errstate(all="ignore"):
                bounds = [float(end) for end in ends if np.ndim(end) == 0 and np.isfinite(end)]
            tests = [self._tests[each] for each in ready if each.statement.op is not Op.EQ]
            whole = argument.key in self._formula.integers
            cells = [self._cell(argument, whole, bounds, tests, values, progress) for _ in range(math.prod(shape))]
            if None in cells:
                return None
            values[argument.key] = self._structured(argument, np.reshape(np.array(cells, float), shape))[()]
        return self._settled(values)

    def _shape(self, argument: Argument, values: Values) -> tuple[int, ...]:
        known = {key: int(value) for key, value in values.items() if np.ndim(value) == 0 and not callable(value)}
        lengths = (length(axis, known) for axis in argument.axes)
        return tuple(_LARGEST_SIZE + _SPARE_CELLS if found is None else max(found, 0) for found in lengths)

    def _cell(
        self,
        argument: Argument,
        whole: bool,
        bounds: Sequence[float],
        tests: Sequence[Closure],
        values: Values,
        progress: float,
    ) -> float | None:
        random, is_size = self._random, argument.key in self._formula.extents
        for attempt in range(_TRIES):
            step = random.randint(-64, 64) / 64
            if (is_size or argument.counts) and not (bounds and attempt > _TRIES // 4):
                value: float = random.randint(is_size, 2 + int(progress * (_LARGEST_SIZE - 1)))
            elif random.random() < 0.35 - progress / 4:
                value = random.choice([*_SIMPLE, *bounds])
            elif len(set(bounds)) > 1 and random.random() < 0.7:
                low, high = random.sample(bounds, 2)
                value = low + abs(step) * (high - low)
            else:
                start = random.choice(bounds or [0])
                value = start + step * (4 if whole else random.choice(_SCALES)) * max(1, abs(start))
            value = np.float64(round(value) if whole else value)
            if value >= (1 if is_size else -math.inf) and all(
                _holds(t, {**values, argument.key: value}) for t in tests
            ):
                return value
        return None

    def _properties(self, key: str) -> set[str]:
        stated = (each.statement for each in self._tests if each.statement.op is Op.HAS)
        return {each.data for each in stated if each.args[0].op is Op.SYMBOL and each.args[0].data == key}

    def _structured(self, argument: Argument, array: Any) -> Any:
        wanted = self._properties(argument.key)
        if array.ndim != 2 or not wanted or array.shape[0] != array.shape[1]:
            return array
        array = np.diag(np.diag(array)) if "diagonal" in wanted else array
        if "orthogonal" in wanted:
            return np.linalg.qr(array)[0]
        if wanted & {"positive-definite", "positive-semidefinite"}:
            return array @ array.T + np.eye(len(array)) * ("positive-definite" in wanted) / 4
        return np.triu(array) + np.triu(array, 1).T if "symmetric" in wanted else array

    def _settled(self, values: dict[str, Any]) -> dict[str, Any] | None:
        """With the equations met, if all else then holds."""
        for condition in self._tests:
            if condition.statement.op is Op.EQ and (key := self._solved(condition)):
                left, right = condition.statement.args
                with np.errstate(all="ignore"):
                    wanted = self._compile(right)(values)
                    if left.op is not Op.SUM:
                        values[key] = np.resize(wanted, np.shape(values[key]))[()]
                    elif np.ndim(wanted) == 0:
                        gap = values[key] - np.mean(values[key])
                        values[key] = values[key] * wanted / np.sum(values[key]) if wanted else gap
        finite = all(callable(value) or np.all(np.isfinite(value)) for value in values.values())
        return values if finite and self.allows(values) else None

    def simplest(self, values: Values, fails: Callable[[Values], bool]) -> Values:
        """Takes a simpler input for as long as there is one that still fails. Each is simpler, so this ends."""
        while True:
            start = values
            for argument in self._free:
                for place in [None, *np.ndindex(np.shape(values[argument.key]))]:
                    cost = self._cost(values)
                    settled = filter(None, map(self._settled, self._changes(values, argument, place)))
                    values = next((each for each in settled if self._cost(each) < cost and fails(each)), values)
            if values is start:
                return values

    def _changes(self, values: Values, argument: Argument, place: tuple[int, ...] | None) -> Iterator[dict[str, Any]]:
        """Of one cell, or without a `place` of the whole argument."""
        key, value = argument.key, values[argument.key]
        if key in self._formula.extents:
            for size in range(1, int(value)) if place is None else ():
                smaller = {**values, key: np.float64(size)}
                arrays = [each for each in self._free if any(a.last and key in a.last.names for a in each.axes)]
                for part in (lambda n: slice(n), lambda n: slice(-n, None)):
                    yield smaller | {
                        each.key: values[each.key][tuple(map(part, self._shape(each, smaller)))] for each in arrays
                    }
        elif place is None:
            square = np.ndim(value) == 2 and value.shape[0] == value.shape[1]
            for simple in (*(np.full_like(value, x) for x in (0, 1)), *([np.eye(len(value))] if square else [])):
                yield {**values, key: simple[()]}
        else:
            mirrored = len(place) == 2 and self._properties(key) - {"invertible", "orthogonal"}
            for number in (*_SIMPLE, *(round(value[place] * scale) / scale for scale in (1, 2, 4, 8))):
                if not (argument.counts and (number < 0 or number % 1)):
                    changed = np.array(value)
                    changed[place] = changed[place[::-1] if mirrored else place] = number
                    yield {**values, key: changed[()]}

    def _cost(self, values: Values) -> tuple[int, int, int, int]:
        """The one meaning of "simpler": fewer cells, then smaller denominators, numerators and fewer signs."""
        cells = [Fraction(cell) for each in self._free for cell in np.ravel(values[each.key])]
        return (
            len(cells),
            sum(cell.denominator for cell in cells),
            sum(abs(cell.numerator) for cell in cells),
            sum(cell < 0 for cell in cells),
        )


def _holds(test: Closure, values: Values) -> bool:
    try:
        with np.errstate(all="ignore"):
            return bool(np.all(test(values)))
    except (IndexError, ValueError):
        return False


def _has_array(condition: Condition, values: Mapping[str, Any]) -> bool:
    return any(np.ndim(values[name]) for name in condition.statement.names if name in values)
