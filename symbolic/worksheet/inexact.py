"""Steps of a chain with SymPy's `O(…)`, with floats, or with its physical units."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sympy

from ..model.derivation import DerivationError, Step
from ..terms.lowering import Lowering
from ..terms.term import Op, Term
from ..theories.asymptotics.powers import Limit, is_tied
from ..theories.numbers.figures import last_place, mantissa, with_figures
from ..theories.numbers.units import UNITS
from .operands import exact


def unit(quantity: Any) -> Term:
    symbols = [symbol for symbol, name in UNITS.items() if name == str(getattr(quantity, "name", ""))]
    if not symbols:
        raise DerivationError(f"the unit {quantity} is not known")
    return Term(Op.UNIT, data=symbols[0])


def with_accuracy(step: Step, sides: Sequence[Any], convert: Callable[[Any], Term]) -> Step:
    """`sides` are the step's two expressions. An approximation that does not say how good it is, is `given`."""
    assert step.before is not None and step.after is not None
    approximate = bool(step.sign)
    if step.given:
        return step
    if not approximate and (limits := {order.args[1:] for side in sides for order in side.atoms(sympy.Order)}):
        limit = limits.pop()
        if limits or len(limit) != 1 or step.relation is not Op.EQ:
            raise DerivationError(f"step {step.id} must be an equation with O(…) in one variable and one point")
        variable, point = map(convert, limit[0])
        tied = is_tied(Limit(variable, point), (*step.facts, *step.assumptions))
        return replace(step, relation=Op.ASYMPTOTIC, variables=() if tied else (variable, point))
    floats = [abs(exact(value)) for value in sides[1].atoms(sympy.Float)]
    if step.relation is Op.EQ and (floats or approximate):
        closed = not Lowering({}, [fact.statement for fact in step.facts])(step.before.term).names
        if closed and mantissa(step.after.term) is not None:
            decimals = {value: place for value in floats if value.denominator > 1 and (place := last_place(value))}
            rounded = with_figures(step, decimals, approximate)
            if rounded.relation is Op.ROUNDED:
                return replace(rounded, approximate=approximate)
    return replace(step, given="approximation") if approximate else step
