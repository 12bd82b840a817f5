"""Compares a Python function with a paper's formula on seeded inputs."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...symbolic.model.derivation import DerivationError
from ...symbolic.terms.term import INFINITY, Op, Term, node, number, symbol
from .equation import Equation, converting
from .evaluation import Values
from .formula import Condition, Formula
from .function import NumpyFunction
from .sampling import Sampler

_CAVEAT = "This is a test, not a proof."
_DRAWS_PER_TRIAL = 50
_FEWEST_INPUTS = 10
_ILL_CONDITIONED = 1e6


class _Difference(NamedTuple):
    kind: str
    """A simpler input must fail in the same way."""
    text: str


def assert_implements(
    function: Callable[..., Any],
    equation: Equation,
    *,
    names: Mapping[str, str] | None = None,
    ranges: Mapping[str, tuple[float, float]] | None = None,
    fixed: Mapping[str, Any] | None = None,
    where: Callable[..., Any] | None = None,
    trials: int = 200,
    seed: int = 0,
    rtol: float = 1e-7,
) -> str:
    """Fail, with the simplest input found, if `function` differs from the right side of `equation`.

    Inputs are seeded, and lie within the ranges that the paper states. This is a test, not a proof.
    Returns a sentence that says what was tried.

    Args:
        names: For each parameter of `function` that is named otherwise, the formula's argument.
        ranges: Open intervals for arguments, or for each of their cells, within those that the paper states.
        fixed: Values for some arguments. An unknown function of the formula needs one.
        where: Takes any of the arguments by name, and says whether an input is to be tried.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    if not isinstance(equation, Equation):
        raise TypeError(f"the second argument must come from derivlint.equation, not be a {type(equation).__name__}")
    if trials < 1 or not 0 <= rtol < 1:
        raise ValueError("trials must be at least 1, and rtol from 0 to below 1")
    formula = equation._formula
    with converting(formula.statement):
        test = _Test(formula, function, names or {}, fixed or {}, where, rtol)
    sampler = Sampler(formula, [test.within(name, *ends) for name, ends in (ranges or {}).items()], test.fixed, seed)
    cases: list[tuple[Values, Any]] = []
    for attempt in range(trials * _DRAWS_PER_TRIAL):
        drawn = sampler.draw(min(max(len(cases), attempt / 10) / trials, 0.99))
        if drawn is not None and (expected := test.expected(drawn)) is not None:
            cases.append((drawn, expected))
        if len(cases) == trials:
            break
    context = _context(formula, sampler)
    if len(cases) < min(trials, _FEWEST_INPUTS):
        problem = f"only {len(cases)} inputs were found in range at which the formula has a value"
        raise DerivationError("\n".join([f"{formula.statement.where}: {problem}; try `ranges` or `fixed`.", *context]))
    test.calibrate(expected for _, expected in cases)
    subject = getattr(function, "__name__", "the function")
    for values, expected in cases:
        if first := test.difference(values, expected):
            values = sampler.simplest(values, partial(test.fails, kind=first.kind))
            found = test.difference(values, expected := test.expected(values)) or first
            lines = [
                f"{subject} differs from {equation!r}",
                *(f"  {name} = {_shown(value)}" for name, value in test.inputs(values).items()),
                f"The formula gives {_shown(expected)}, and {subject} {found.text}.",
            ]
            advice = ["If that input is out of range, narrow the test with `ranges` or `where`."] * (
                first.kind == "error"
            )
            raise AssertionError("\n".join([*lines, *advice, *context, _CAVEAT]))
    return " ".join([f"{subject} agrees with the formula on {len(cases)} inputs (seed {seed}).", *context, _CAVEAT])


class _Test:
    def __init__(
        self,
        formula: Formula,
        function: Callable[..., Any],
        names: Mapping[str, str],
        fixed: Mapping[str, Any],
        where: Callable[..., Any] | None,
        rtol: float,
    ) -> None:
        self._formula, self._rtol, self._atol, self._fragile = formula, rtol, 0.0, False
        self._reference = NumpyFunction(formula, self._note_inverse)
        self._keys = {each.name: key for key, each in formula.arguments.items() if key not in formula.unnamed}
        own = {name: self._key(target) for name, target in names.items()}
        self._keys = {name: key for name, key in self._keys.items() if name not in own} | own
        self._labels = {key: name for name, key in self._keys.items()}
        self.fixed = self._reference.values({formula.names[self._key(name)]: fixed[name] for name in fixed})
        for key in (key for key, each in formula.arguments.items() if each.is_function and key not in self.fixed):
            raise TypeError(f"{formula.names[key]} is a function in the formula: give one in `fixed`")
        needed = formula.arguments.keys() - {*formula.sizes, *self.fixed}
        self._call = self._caller(function, needed)
        self._where = self._caller(where, ()) if where else lambda _: True

    def _key(self, name: str) -> str:
        if name not in self._keys:
            raise TypeError(f"the formula has no argument `{name}`; it takes {', '.join(self._keys) or 'none'}")
        return self._keys[name]

    def _caller(self, function: Callable[..., Any], needed: Collection[str]) -> Callable[[Values], Any]:
        parameters = inspect.signature(function).parameters.values()
        plain = [each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
        taken = {each.name: self._keys[each.name] for each in plain if each.name in self._keys}
        if any(each.kind is each.VAR_KEYWORD for each in parameters):
            rest = self._labels.keys() - {*self._formula.sizes, *taken.values()}
            taken |= {self._labels[key]: key for key in sorted(rest)}
        unknown = [each.name for each in plain if each.name not in taken and each.default is each.empty]
        missing = [
            self._formula.names[key] for key in self._formula.arguments if key in needed and key not in taken.values()
        ]
        if unknown or missing:
            problems = [f"the formula has no {', '.join(unknown)}"] * bool(unknown)
            problems += [f"the function takes no {', '.join(missing)}"] * bool(missing)
            raise TypeError(
                f"{' and '.join(problems)}; match them with `names`. The formula takes {', '.join(self._keys)}"
            )
        positional = [each.name for each in plain if each.kind is each.POSITIONAL_ONLY and each.name in taken]

        def call(values: Values) -> Any:
            named = {name: self._given(key, values[key]) for name, key in taken.items()}
            return function(*[named.pop(name) for name in positional], **named)

        return call

    def _given(self, key: str, value: Any) -> Any:
        """An array is copied, since the function may change it."""
        if callable(value) or np.ndim(value):
            return value if callable(value) else np.array(value)
        return int(value) if key in self._formula.integers and not value % 1 else np.asarray(value).item()

    def inputs(self, values: Values) -> dict[str, Any]:
        return {name: self._given(key, values[key]) for key, name in self._labels.items()}

    def within(self, name: str, low: float, high: float) -> Condition:
        if not low < high:
            raise ValueError(f"the range of {name} is empty")
        ends = (
            Term(Op.NEG, (INFINITY,)) if x == -math.inf else INFINITY if x == math.inf else number(Fraction(x))
            for x in (low, high)
        )
        interval = node(Op.INTERVAL, *ends, data="()")
        return Condition(node(Op.MEMBER, symbol(self._key(name)), interval), f"{low:g} < {name} < {high:g}", True)

    def _note_inverse(self, matrix: Any) -> None:
        self._fragile |= not np.all(np.isfinite(matrix)) or bool(np.linalg.cond(matrix) > _ILL_CONDITIONED)

    def expected(self, values: Values) -> Any:
        """None where the input is not to be tried, or the formula has no value that floats can be trusted with."""
        self._fragile = False
        with np.errstate(all="ignore"):
            try:
                if not np.all(self._where(values)):
                    return None
                value = self._reference.at(values)
            except (IndexError, ZeroDivisionError):
                return None
        return value if np.all(np.isfinite(value)) and not self._fragile else None

    def calibrate(self, expected: Iterable[Any]) -> None:
        """Near zero, the tolerance follows the formula's usual size, so that tiny values are compared too."""
        sizes = [size for value in expected if (size := np.max(np.abs(value), initial=0))]
        self._atol = self._rtol * min(1.0, float(np.median(sizes or [1])))

    def difference(self, values: Values, expected: Any) -> _Difference | None:
        try:
            with np.errstate(all="ignore"):
                result = self._call(values)
        except Exception as error:
            return _Difference("error", f"raises {type(error).__name__}: {str(error).rstrip('.')}")
        try:
            found = np.asarray(result).astype(complex, casting="unsafe")
            if result is None or isinstance(result, str):
                raise TypeError
        except (TypeError, ValueError):
            return _Difference("type", f"gives {result!r}, which is no number or array")
        if np.squeeze(found).shape != np.squeeze(expected).shape:
            return _Difference("shape", f"gives the shape {found.shape} for {np.shape(expected)}")
        close = np.allclose(np.squeeze(found), np.squeeze(expected), self._rtol, self._atol)
        return None if close else _Difference("value", f"gives {_shown(found)}")

    def fails(self, values: Values, kind: str) -> bool:
        expected = self.expected(values)
        found = None if expected is None else self.difference(values, expected)
        return found is not None and found.kind == kind


def _context(formula: Formula, sampler: Sampler) -> list[str]:
    imposed, left_out = (", ".join(dict.fromkeys(c.text for c in each)) for each in (sampler.imposed, sampler.left_out))
    return [
        f"Ranges: {imposed}." if imposed else "No range was found in the text.",
        *[f"Stated but not imposed: {left_out}."] * bool(left_out),
        *(
            f"The formula does not tell the length of {each.name}, and may read only a part of it."
            for each in formula.arguments.values()
            if any(axis.last is None for axis in each.axes)
        ),
        *(
            f"{each.name} is complex, and was given only real values."
            for key, each in formula.arguments.items()
            if formula.context.symbol(key).is_complex and key not in sampler.fixed
        ),
        *formula.statement.notes,
    ]


def _shown(value: Any) -> str:
    if callable(value):
        return str(getattr(value, "__name__", value))
    if np.ndim(value):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{value.real + 0:.12g}" if not value.imag else f"{value:.12g}"
