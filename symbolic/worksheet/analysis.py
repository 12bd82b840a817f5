"""Norms, extrema, gradients and named properties of functions, as SymPy expressions."""

# ruff: noqa: N802 - named as SymPy names its own

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import sympy
from sympy.core.function import UndefinedFunction
from sympy.logic.boolalg import Boolean

from ..model.derivation import DerivationError
from ..terms.term import Op, Term, call, node
from ..theories.properties.laws import LAWS, WITHOUT_CONSTANT, Function
from .notation import Printable, _Binding, _Inert
from .operands import as_expression, as_scalar

_KINDS = ("max", "min", "sup", "inf")
_PROPERTIES = tuple(LAWS)


class VectorNorm(_Inert):
    """Arguments: the vector and the order."""


class SpectralNorm(_Inert):
    """Argument: the matrix."""


class FrobeniusNorm(_Inert):
    """Argument: the matrix."""


class Best(_Binding, _Inert):
    """Arguments: the variable, the body, the set, and the position of its kind."""


class Slope(Printable, sympy.MatrixExpr):  # type: ignore[misc]
    """Argument: a function, applied to the point."""

    @property
    def shape(self) -> Any:
        return self.args[0].args[0].shape


class Property(Printable, Boolean):  # type: ignore[misc]
    """Arguments: the function applied to 0, the position of the property's name, then its constant."""


def Norm(value: object, order: object = 2) -> Any:
    """The p-norm of a vector, where `order` may be `oo`. A matrix has the orders 2, the spectral norm, and "fro"."""
    operand = as_expression(value)
    if not operand.is_Matrix:
        raise DerivationError(f"Norm needs a vector or a matrix, got {operand!r:.60}")
    if order == "fro":
        return FrobeniusNorm(operand)
    if 1 in operand.shape:
        if as_scalar(order).is_extended_positive is False:
            raise DerivationError(f"the order of a norm must be positive, got {order}")
        return FrobeniusNorm(operand) if order == 2 else VectorNorm(operand, as_scalar(order))
    if order != 2:
        raise DerivationError(f'the norm of a matrix has the order 2 or "fro", got {order!r:.60}')
    return SpectralNorm(operand)


def Extremum(kind: str, variable: Any, body: object, domain: object = sympy.S.Reals) -> Any:
    """The "max", "min", "sup" or "inf" of `body`, as a symbol or a vector runs over a SymPy set."""
    if kind not in _KINDS:
        raise DerivationError(f"unknown extremum {kind!r}; choose from {', '.join(_KINDS)}")
    if not isinstance(variable, sympy.Symbol | sympy.MatrixSymbol) or not isinstance(domain, sympy.Set):
        raise DerivationError(f"Extremum needs a symbol and a set, got {variable!r:.60} and {domain!r:.60}")
    return Best(variable, as_scalar(body), domain, sympy.Integer(_KINDS.index(kind)))


def Gradient(function: object, point: object) -> Any:
    """The gradient of a `Function` of one vector or matrix, at a point."""
    if not as_expression(point).is_Matrix:
        raise DerivationError(f"Gradient needs a vector or a matrix as its point, got {point!r:.60}")
    return Slope(_function(function)(as_expression(point)))


def Has(function: object, name: str, constant: object = None) -> Any:
    """A `Function` of one argument has a named property, as in `Has(f, "convex")` and `Has(f, "smooth", L)`."""
    if name not in LAWS:
        raise DerivationError(f"unknown property {name!r}; choose from {', '.join(LAWS)}")
    if (constant is None) != (name in WITHOUT_CONSTANT):
        raise DerivationError(f"the property {name} takes {'a' if constant is None else 'no'} constant")
    constants = [] if constant is None else [as_expression(constant)]
    return Property(_function(function)(0), sympy.Integer(_PROPERTIES.index(name)), *constants)


def _function(function: Any) -> Any:
    if not isinstance(function, UndefinedFunction):
        raise DerivationError(f"expected a SymPy Function that is not applied, got {function!r:.60}")
    return function


def _name(application: Term) -> Term:
    return Term(Op.SYMBOL, data=application.data)


BUILDERS: Mapping[Any, Callable[..., Term]] = {
    VectorNorm: lambda vector, order: call("pnorm", vector, order),
    SpectralNorm: lambda matrix: call("spectral", matrix),
    FrobeniusNorm: lambda matrix: call("norm", matrix),
    Best: lambda variable, body, domain, kind: node(Op.EXTREMUM, variable, body, domain, data=_KINDS[int(kind.data)]),
    Slope: lambda value: Function(_name(value)).gradient(value.args[0]),
    Property: lambda value, name, *constants: node(Op.HAS, _name(value), *constants, data=_PROPERTIES[int(name.data)]),
}
