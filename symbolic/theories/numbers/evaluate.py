"""Each base unit is a positive number that a world chooses, so sides of different dimensions differ in some world."""

from flint import arb, fmpq

from ...refuter.cells import Cell, CellKind, Range
from ...refuter.comparisons import Truth, compare, every, paired
from ...refuter.complexes import Complex
from ...refuter.failures import InexactError, UndefinedError
from ...refuter.hooks import CALLS, FUNCTIONS, RULES
from ...refuter.numbers import Value, is_zero, rational
from ...refuter.scalars import fixed
from ...refuter.scope import Scope
from ...refuter.witness import Row, cell_row, show, shown_sides
from ...refuter.world import World
from ...terms.term import Op, Term, symbol
from .units import size_of

_BASE_UNIT = ("base unit",)
_SIZES = Range(choices=(fmpq(1), fmpq(2), fmpq(3), fmpq(5)))


def _unit(term: Term, scope: Scope) -> Value:
    scale, powers = size_of(term.data)
    value = rational(scale)
    for base, power in powers:
        size = scope.world.cell(Cell(CellKind.SAMPLE, base, (), _BASE_UNIT), _SIZES, solvable=False)
        if size <= 0:
            raise UndefinedError("a unit is not positive")
        value *= size**power
    return value


def _blurred(term: Term, names: dict[Term, Term]) -> Term:
    return names.get(term) or term.map(lambda arg: _blurred(arg, names))


def _modulus(value: Value) -> Value:
    return fixed(FUNCTIONS["abs"](value)) if type(value) is Complex else abs(value)


def _is_near(gap: Value, slack: Value) -> Truth:
    distance = _modulus(gap)
    if type(distance) is fmpq:
        return Truth.CLOSE if is_zero(distance) or distance < slack else Truth.FAILS
    if not distance.is_finite():
        raise InexactError("a rounded number may stand for a pole")
    return Truth.FAILS if distance > slack else Truth.CLOSE


def _rounded(term: Term, scope: Scope) -> Truth:
    """Every rounded input is a ball. The claim fails if the sides stay apart all the same."""
    left, right, _, slack, *inputs = term.args
    if (exact := compare(Op.EQ, scope.value(left), scope.value(right))) is not Truth.FAILS:
        return exact
    names, inner = {}, scope
    for position, (value, _, radius) in enumerate(each.args for each in inputs):
        names[value] = symbol(f"§rounded {position}")
        inner = inner.bind(names[value].data, rational(value.data) + arb(0, 1) * rational(radius.data))
    margin = _modulus(scope.value(slack))
    sides = inner.value(_blurred(left, names)), inner.value(_blurred(right, names) if is_zero(margin) else right)
    return every(_is_near(fixed(one - other), margin) for one, other in paired(*sides))


def _as_decimal(value: Value) -> str:
    """A fraction says little beside a decimal."""
    if type(value) is not fmpq or value.q == 1:
        return show(value)
    text = arb(value).str(12, radius=False)
    return text.rstrip("0") if "e" not in text and 10**12 % value.q == 0 else show(arb(value), 8)


@shown_sides.register
def _sides(statement: Term, scope: Scope) -> tuple[str, str, str] | None:
    if statement.op is not Op.ROUNDED:
        return None
    left, right = map(_as_decimal, scope.values(statement.args[:2]))
    sizes = {value for cell, value in scope.world.cells.items() if cell.part == _BASE_UNIT}
    units = " The values are in SI units." if sizes == {fmpq(1)} else ""
    return left, right, "Rounding does not account for the difference." + units


@cell_row.register
def _unit_row(cell: Cell, value: Value, world: World) -> Row | None:
    return (rf"\mathrm{{{cell.name}}}", show(value)) if cell.part == _BASE_UNIT else None


RULES |= {Op.UNIT: _unit, Op.ROUNDED: _rounded}
CALLS["magnitude"] = lambda term, scope: rational(size_of(term.args[0].data).scale)
