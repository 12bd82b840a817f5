"""The operators that belong to no field: statements, sets and brackets. The printer itself lays them out."""

from __future__ import annotations

from .operators import Operator, declare
from .sorts import Inference, Shape
from .term import ONE, WRAPPERS, Op, Term, number


def _equation(infer: Inference, term: Term) -> None:
    infer.agree(term, term.args)


def _tuple(infer: Inference, term: Term) -> Shape:
    """One that is written in brackets is a row."""
    if term.data and infer.checks:
        return ONE, infer.computed(number(len(term.args)))
    infer.check(term.args)
    return None


declare(
    Operator(Op.EQ, sort=_equation, sympy="Equality"),
    Operator(Op.NE, sympy="Unequality"),
    Operator(Op.LT, sympy="StrictLessThan"),
    Operator(Op.LE, sympy="LessThan"),
    Operator(Op.GT, sympy="StrictGreaterThan"),
    Operator(Op.GE, sympy="GreaterThan"),
    Operator(Op.OR, sympy="Or"),
    Operator(Op.NOT, sympy="Not"),
    Operator(Op.IMPLIES, sympy="Implies"),
    Operator(Op.FORALL, binds=True),
    Operator(Op.FINITE, sympy="FiniteSet"),
    Operator(Op.TUPLE, sort=_tuple, sympy="Tuple"),
    *(Operator(op, linear=0, definition=lambda content: content) for op in WRAPPERS),
)
