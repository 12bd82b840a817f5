"""Formulas that stand for an unknown function where it is differentiated or integrated."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import mul

from ..terms.term import Op, UnsupportedError
from . import matrices
from .cells import ANY, POSITIVE, Cell, CellKind
from .complexes import UNIT
from .failures import UndefinedError
from .functions import exp
from .hooks import FUNCTIONS
from .numbers import HALF, ONE, Value, tidy
from .scalars import divide, level_of, sign
from .scope import Scope

_MAX_INPUTS = 9
_TERMS_PER_NODE = 2


class Formula:
    """One scalar output. `bounds` make it stay strictly inside them, for every argument."""

    def __init__(self, name: str, inputs: int, output: int, scope: Scope) -> None:
        world = scope.world
        self.decays = name in world.problem.decaying
        self.lower, self.upper = (_bound(name, ops, scope) for ops in ((Op.GT, Op.GE), (Op.LT, Op.LE)))
        self.bounded = self.lower is not None or self.upper is not None
        singles = [(i,) for i in range(inputs)]
        monomials = [(), *singles, *((i, i) for i in range(inputs)), *combinations(range(inputs), 2), (0, 0, 0)]
        self.coefficients = {
            monomial: world.cell(
                Cell(CellKind.COEFFICIENT, name, (inputs, output), monomial),
                POSITIVE if self.bounded and not monomial else ANY,
            )
            for monomial in (monomials[: 1 + inputs] if self.bounded else monomials)
        }
        if self.bounded and not world.solving:
            self._check_bounds()

    def _check_bounds(self) -> None:
        two_sided = self.lower is not None and self.upper is not None
        if sign(self.coefficients[()]) <= 0 or (two_sided and sign(self.upper - self.lower) <= 0):
            raise UndefinedError("no simple function fits the bounds")
        if self.decays and (self.upper is not None or sign(self.lower) > 0):
            raise UnsupportedError("a bounded unknown function on an infinite range")

    def __call__(self, monomials: Sequence[Value]) -> Value:
        """From the values of its monomials at the arguments, and without its decay."""
        constant, *others = self.coefficients.values()
        # Adding a plain number to a series costs as much as adding another series, so those go first.
        varying = matrices.total(sorted(map(tidy, map(mul, monomials, others)), key=level_of))
        if not self.bounded:
            return constant + varying
        line = ONE + varying
        positive = constant * (ONE + line * line)
        if self.decays:
            return positive
        if self.lower is None or self.upper is None:
            return self.lower + positive if self.upper is None else self.upper - positive
        return self.lower + divide(self.upper - self.lower, ONE + positive)


def _bound(name: str, ops: tuple[Op, Op], scope: Scope) -> Value:
    world = scope.world
    terms = [fact.bound for fact in world.problem.table_bounds if fact.name == name and fact.op in ops]
    if not terms:
        return None
    return FUNCTIONS["max" if Op.GT in ops else "min"](*world.root.values(tuple(terms)))


def smooth_value(name: str, arguments: list[Value], shape: matrices.Shape, scope: Scope) -> Value:
    inputs = [entry for argument in arguments for entry in matrices.entries(argument)]
    if not 0 < len(inputs) <= _MAX_INPUTS:
        raise UnsupportedError("an unknown function of this many variables")
    formulas = scope.world.formulas
    count, is_complex = shape.rows * shape.columns, scope.world.problem.context.symbol(name).is_complex
    if (name, len(inputs)) not in formulas:
        outputs = range(count * (1 + is_complex))
        formulas[name, len(inputs)] = [Formula(name, len(inputs), output, scope) for output in outputs]
    first, *_ = own = formulas[name, len(inputs)]
    scope.spend(len(own) * len(first.coefficients) // _TERMS_PER_NODE)
    monomials = [reduce(mul, map(inputs.__getitem__, monomial)) for monomial in first.coefficients if monomial]
    values = [formula(monomials) for formula in own]
    if first.decays:
        decay = exp(-matrices.total(x * x for x in inputs) * HALF)
        values = [value * decay for value in values]
    return matrices.matrix(shape, [a + UNIT * b for a, b in zip(values, values[count:], strict=False)] or values)
