"""Checks on what the user passes in. A string is never parsed."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from ..model.derivation import DerivationError

_FLOAT_DIGITS = 15


def as_sympy(value: object) -> Any:
    if isinstance(value, sympy.Basic):
        return value
    if isinstance(value, bool):
        raise DerivationError(f"got Python's {value}; write Eq(a, b) for a == b, Ne for !=, and & for `and`")
    if isinstance(value, Decimal) and value.is_finite():
        value = Fraction(value)
    try:
        return sympy.sympify(value, strict=True)
    except sympy.SympifyError:
        hint = "; strings are not parsed" if isinstance(value, str) else ""
        raise DerivationError(f"expected a SymPy expression, got {type(value).__name__} {value!r:.60}{hint}") from None


def as_expression(value: object) -> Any:
    expression = as_sympy(value)
    if not isinstance(expression, sympy.Expr):
        raise DerivationError(f"expected an expression, got {expression}")
    return expression


def as_scalar(value: object) -> Any:
    expression = as_expression(value)
    if expression.is_Matrix or expression.is_commutative is False:
        raise DerivationError(f"expected a scalar, got the matrix {expression}; take its trace or an entry")
    return expression


def is_statement(value: object) -> bool:
    # SymPy lets a bare symbol pass for a proposition.
    return isinstance(value, Boolean) and not isinstance(value, sympy.Expr)


def as_statement(value: object) -> Any:
    statement = as_sympy(value)
    if not is_statement(statement):
        raise DerivationError(f"expected a statement such as Eq(a, b) or a < b, got {statement}")
    return statement


def exact(number: Any) -> Fraction:
    """The value of a rational, or the decimal that a float was typed as."""
    if number.is_Rational:
        return Fraction(number.p, number.q)
    if not number.is_Float:
        raise DerivationError(f"expected a rational number, got {number}")
    if number._prec != sympy.Float(1.0)._prec or sympy.Float(float(number)) != number:
        return Fraction(str(number))
    typed = Decimal(repr(float(number)))
    if len(typed.normalize().as_tuple().digits) > _FLOAT_DIGITS:
        raise DerivationError(f"the float {typed} looks rounded, as 1/3 is in Python; write Rational(1, 3) and so on")
    return Fraction(typed)
