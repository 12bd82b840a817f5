"""The notation that SymPy lacks: random variables, their averages, and named parts.

These are inert SymPy objects. They add, multiply and substitute like any other, and never evaluate.
"""

# ruff: noqa: N802

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from ..model.derivation import DerivationError
from ..terms.printing import to_tex, to_text
from ..terms.term import Term
from ..theories.probability.families import FAMILIES
from .operands import as_expression, as_scalar, as_statement, as_sympy, exact


class RandomVariable(sympy.Symbol):  # type: ignore[misc]
    """A real random variable: finite if its `values` are listed, and otherwise of any distribution."""

    __slots__ = ("values",)
    values: tuple[Any, ...]

    def __new__(cls, name: str, values: Iterable[object] | None = None, **assumptions: bool) -> RandomVariable:
        listed = [] if values is None else [exact(as_sympy(value)) for value in values]
        if values is not None and (not listed or len(set(listed)) < len(listed)):
            raise DerivationError(f"the values of {name} must be distinct numbers, and at least one")
        variable: RandomVariable = sympy.Symbol.__xnew__(cls, name, **{"real": True, **assumptions})
        variable.values = tuple(map(sympy.Rational, sorted(listed)))
        return variable

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, bool]]:
        return (self.name, self.values or None), self.assumptions0

    def _hashable_content(self) -> tuple[Any, ...]:
        return (*super()._hashable_content(), *self.values)


class Printable:
    """SymPy's printers go by class name, and would take these for those of `sympy.stats`."""

    args: tuple[Any, ...]
    to_term: ClassVar[Callable[[Any], Term]]  # supplied by the converter, which is built on these classes

    def _latex(self, _printer: Any) -> str:
        return self._printed(to_tex)

    def _sympystr(self, _printer: Any) -> str:
        return self._printed(to_text)

    def _printed(self, printer: Callable[[Term], str]) -> str:
        try:
            return printer(Printable.to_term(self))
        except DerivationError:
            return f"{type(self).__name__}{self.args}"


class _Inert(Printable, sympy.Expr):  # type: ignore[misc]
    is_commutative = True
    is_number = False


class Expectation(_Inert):
    """Arguments: the body, then the conditions."""


class Probability(_Inert):
    """Arguments: the event, then the conditions."""


class Variance(_Inert):
    """Arguments: the body, then the conditions."""


class Covariance(_Inert):
    """Arguments: two bodies, then the conditions."""


class Law(_Inert):
    """Arguments: the variable, its value, an event, then the conditions."""


class JointEntropy(_Inert):
    """Arguments: a Tuple of variables, and one of conditions."""


class SharedInformation(_Inert):
    """Arguments: two Tuples of variables, and one of conditions."""


class Iverson(_Inert):
    """Argument: a statement."""


class NamedPart(_Inert):
    """Arguments: the name and the body."""


class _Binding:
    """The first argument is bound in the second."""

    args: tuple[Any, ...]
    func: Any

    @property
    def free_symbols(self) -> set[Any]:
        variable, body, *others = self.args
        return set(body.free_symbols - {variable}).union(*(other.free_symbols for other in others))

    def _eval_subs(self, old: Any, new: Any) -> Any:
        variable, body, *others = self.args
        if variable not in old.free_symbols:
            if variable in new.free_symbols:
                renamed = sympy.Dummy(variable.name, **variable.assumptions0)
                variable, body = renamed, body._subs(variable, renamed)
            body = body._subs(old, new)
        return self.func(variable, body, *(other._subs(old, new) for other in others))


class ValueSum(_Binding, _Inert):
    """Arguments: the index, the body, the random variable, then the values left out."""


class ValueIntegral(_Binding, _Inert):
    """Arguments: the variable, the body and the random variable."""


class Universal(_Binding, Printable, Boolean):  # type: ignore[misc]
    """Arguments: the variable, the statement, and a set or a random variable."""


class Independence(Printable, Boolean):  # type: ignore[misc]
    """Arguments: a Tuple of conditions, then a Tuple for each group."""


class Distribution(Printable, Boolean):  # type: ignore[misc]
    """Arguments: the variable, the family's name, then its parameters."""


def Event(name: str) -> Any:
    """An event of unknown probability. Combine events with `&`, `|` and `~`."""
    return sympy.Eq(RandomVariable(name, (0, 1)), 1, evaluate=False)


def P(*events: object, given: object = ()) -> Any:
    """The probability that all the events occur. `given` holds events, random variables, or a list of them."""
    if not events:
        raise DerivationError("P needs an event")
    return Probability(_all_of(events), *_listed(given))


def E(body: object, *, given: object = ()) -> Any:
    """The expectation."""
    return Expectation(as_scalar(body), *_listed(given))


def Var(body: object, *, given: object = ()) -> Any:
    """The variance."""
    return Variance(as_scalar(body), *_listed(given))


def Cov(first: object, second: object, *, given: object = ()) -> Any:
    """The covariance."""
    return Covariance(as_scalar(first), as_scalar(second), *_listed(given))


def Density(variable: RandomVariable, value: object, *events: object, given: object = ()) -> Any:
    """The density of `variable` at `value`, jointly with any events: p(x, Y = 1 | given)."""
    return Law(_random(variable), as_scalar(value), _all_of(events), *_listed(given))


def Entropy(*variables: object, given: object = ()) -> Any:
    """The joint entropy of discrete random variables, in nats."""
    return JointEntropy(_variables(variables), sympy.Tuple(*_listed(given)))


def MutualInformation(first: object, second: object, *, given: object = ()) -> Any:
    """The mutual information of two discrete random variables, or lists of them, in nats."""
    return SharedInformation(_variables(first), _variables(second), sympy.Tuple(*_listed(given)))


def Indicator(statement: object) -> Any:
    """1 where the statement holds, and 0 elsewhere."""
    return Iverson(as_statement(statement))


def Part(name: str, body: object) -> Any:
    """The body, shown with a name under it."""
    return NamedPart(Str(name), as_scalar(body))


def SumOver(index: Any, variable: RandomVariable, body: object, *, excluding: object = ()) -> Any:
    """The sum of `body` as `index` takes each value of a random variable."""
    return ValueSum(_index(index), as_scalar(body), _random(variable), *map(as_scalar, _listed(excluding)))


def IntegralOver(point: Any, variable: RandomVariable, body: object) -> Any:
    """The integral of `body` as `point` takes each value of a random variable that is not finite."""
    if _random(variable).values:
        raise DerivationError(f"{variable} is finite; use SumOver")
    return ValueIntegral(_index(point), as_scalar(body), variable)


def ForAll(index: Any, domain: object, statement: object) -> Any:
    """The statement, for each member of a SymPy set or each value of a random variable."""
    if not isinstance(domain, sympy.Set | RandomVariable):
        raise DerivationError(f"expected a set such as S.Integers, or a random variable, got {domain!r:.60}")
    return Universal(_index(index), as_statement(statement), domain)


def Independent(*groups: object, given: object = ()) -> Any:
    """Mutual independence of variables, events or lists of them; or of the cells of one random table."""
    is_table = len(groups) == 1 and isinstance(groups[0], sympy.IndexedBase) and not _listed(given)
    if len(groups) < 2 and not is_table:
        raise DerivationError("Independent needs two or more variables, or one table of them")
    return Independence(*(sympy.Tuple(*_listed(group)) for group in (given, *groups)))


def Distributed(variable: object, family: str, *parameters: object) -> Any:
    """The variable has a standard distribution, as in `Distributed(X, "normal", mean, variance)`."""
    if family not in FAMILIES:
        raise DerivationError(f"unknown distribution {family!r}; choose from {', '.join(FAMILIES)}")
    if len(parameters) != (count := len(FAMILIES[family].parameters)):
        raise DerivationError(f"the {family} distribution has {count} parameter(s), got {len(parameters)}")
    return Distribution(as_expression(variable), Str(family), *map(as_expression, parameters))


def _listed(items: object) -> list[Any]:
    return [as_sympy(item) for item in (items if isinstance(items, list | tuple) else [items])]


def _variables(items: object) -> Any:
    variables = [as_scalar(item) for item in _listed(items)]
    if not variables or not all(variable.has(RandomVariable) for variable in variables):
        raise DerivationError(f"expected one or more random variables, got {items!r:.60}")
    return sympy.Tuple(*variables)


def _all_of(events: Iterable[object]) -> Any:
    return sympy.And(*map(as_statement, events))


def _random(variable: object) -> RandomVariable:
    if not isinstance(variable, RandomVariable):
        raise DerivationError(f"expected a RandomVariable, got {variable!r:.60}")
    return variable


def _index(index: Any) -> Any:
    if not isinstance(index, sympy.Symbol | sympy.Idx) or isinstance(index, RandomVariable):
        raise DerivationError(f"expected a plain symbol to range over the values, got {index!r:.60}")
    return index
