"""Values proposed by z3, for narrow regions that drawing misses. They are checked like any others."""

import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from flint import fmpq

from ..terms.term import Op, Term, UnsupportedError
from .cells import Cell, CellKind
from .numbers import Value
from .problem import Problem
from .ranges import nodes, set_bounds
from .statements import STATEMENTS

_RESOURCE_LIMIT = 30_000
_MAX_NODES = 150
_MAX_POWER = 8
_FOLDS: dict[Op, Callable[[Any, Any], Any]] = {
    Op.ADD: operator.add,
    Op.MUL: operator.mul,
    Op.EQ: operator.eq,
    Op.NE: operator.ne,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}
_UNDERSTOOD = {*_FOLDS, Op.NUMBER, Op.SYMBOL, Op.NEG, Op.DIV, Op.POW, Op.AND, Op.OR, Op.NOT, Op.MEMBER, Op.INTERVAL}


def _is_algebraic(statement: Term, problem: Problem) -> bool:
    parts = list(nodes(statement))
    if len(parts) > _MAX_NODES or any(problem.context.symbol(name).shape for name in statement.names):
        return False
    if any((arg.op in STATEMENTS) != (part.op in (Op.AND, Op.OR, Op.NOT)) for part in parts for arg in part.args):
        return False
    return not problem.is_random(statement) and all(
        part.op in _UNDERSTOOD or part.data in ("sqrt", "abs", "max", "min", "inf") for part in parts
    )


class _Translation:
    def __init__(self) -> None:
        import z3

        self.z3, self.context = z3, z3.Context()
        self.solver = z3.Tactic("qfnra-nlsat", self.context).solver()
        self.solver.set(rlimit=_RESOURCE_LIMIT)
        self.symbols: dict[str, Any] = {}
        self._known: dict[Term, Any] = {}

    def of(self, term: Term) -> Any:
        if term not in self._known:
            self._known[term] = self._translate(term)
        return self._known[term]

    def _translate(self, term: Term) -> Any:
        z3, op = self.z3, term.op
        if op is Op.NUMBER:
            return z3.RealVal(str(term.data), self.context)
        if op is Op.SYMBOL:
            return self.symbols.setdefault(term.data, z3.Real(f"v{len(self.symbols)}", self.context))
        if op is Op.MEMBER:
            return z3.And(*map(self.of, set_bounds(*term.args)), self.context)
        args = [self.of(arg) for arg in term.args]
        if op in _FOLDS:
            return reduce(_FOLDS[op], args)
        if op in (Op.AND, Op.OR, Op.NOT):
            return {Op.AND: z3.And, Op.OR: z3.Or, Op.NOT: z3.Not}[op](*args, self.context)
        if op is Op.NEG:
            return -args[0]
        if op is Op.DIV:
            return self._quotient(*args)
        if op is Op.POW:
            return self._power(args[0], term.args[1])
        return self._call(term, args)

    def _quotient(self, numerator: Any, denominator: Any) -> Any:
        result = self.z3.FreshReal("t", self.context)
        self.solver.add(denominator != 0, result * denominator == numerator)
        return result

    def _power(self, base: Any, exponent: Term) -> Any:
        if exponent.op is Op.NEG:
            return self._quotient(1, self._power(base, exponent.args[0]))
        if exponent.op is not Op.NUMBER or exponent.data.denominator > 1 or not 0 < abs(exponent.data) <= _MAX_POWER:
            raise UnsupportedError("this power")
        result = reduce(operator.mul, [base] * abs(int(exponent.data)))
        return result if exponent.data > 0 else self._quotient(1, result)

    def _call(self, term: Term, args: list[Any]) -> Any:
        if term.op is not Op.CALL:
            raise UnsupportedError(f"a {term.op.value}")
        result = self.z3.FreshReal("t", self.context)
        if term.data in ("sqrt", "abs"):
            self.solver.add(result >= 0, result * result == (args[0] if term.data == "sqrt" else args[0] * args[0]))
        else:
            self.solver.add(*(result >= arg if term.data == "max" else result <= arg for arg in args))
            self.solver.add(self.z3.Or(*(result == arg for arg in args), self.context))
        return result

    def require(self, statements: Iterable[Term]) -> None:
        for statement in statements:
            with suppress(UnsupportedError):
                self.solver.add(self.of(statement))

    def model(self) -> dict[Cell, Value]:
        if self.solver.check() != self.z3.sat:
            return {}
        model, values = self.solver.model(), {}
        for name, variable in self.symbols.items():
            value = model.eval(variable, model_completion=True)
            value = value if self.z3.is_rational_value(value) else value.approx(6)
            values[Cell(CellKind.VALUE, name)] = fmpq(value.numerator_as_long(), value.denominator_as_long())
        return values


def propose(problem: Problem, broken: Term | None) -> dict[Cell, Value]:
    """Values that meet the algebraic facts, and break the statement if one is given. Empty if none are found."""
    facts = [c.core for c in problem.conditions if not c.quantifiers and _is_algebraic(c.core, problem)]
    if not (facts if broken is None else _is_algebraic(broken, problem)):
        return {}
    translation = _Translation()
    translation.require([*facts, *([] if broken is None else [Term(Op.NOT, (broken,))])])
    for name, variable in translation.symbols.items():
        if any(hints.whole for hints in problem.ranges.of(name)):
            translation.solver.add(translation.z3.Or(*(variable == count for count in range(1, 9))))
    return translation.model()
