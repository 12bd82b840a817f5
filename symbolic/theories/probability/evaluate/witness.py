"""Probability tables as the rows of a counterexample."""

from ....refuter.cells import Cell, CellKind
from ....refuter.numbers import Value
from ....refuter.outcomes import Variable
from ....refuter.scope import Scope
from ....refuter.witness import Row, cell_name, cell_row, law_rows, show
from ....refuter.world import World
from ....terms.printing import to_tex
from .densities import slot_values
from .laws import support_of
from .randomness import randomness


def _event(variable: Variable, place: int, scope: Scope) -> str:
    return f"{cell_name(*variable)}={show(support_of(variable, scope)[place])}"


def _slot(slot: Variable, place: int, scope: Scope) -> str:
    return f"{cell_name(*slot)}={show(slot_values(slot[0], scope)[place])}"


def _conditional(name: str, own: str, given: list[str]) -> str:
    return f"{name}({own}" + (rf" \mid {', '.join(given)})" if given else ")")


@law_rows.register
def _values_and_covariances(world: World) -> list[Row]:
    rows = [(to_tex(subject), to_tex(body)) for subject, body in randomness(world.root).centred.items()]
    for key, variable in list(world.cache.items()):
        if type(key) is tuple and key[0] == "table" and not world.problem.context.symbol(key[1]).values:
            values = [show(value) for value in support_of(variable, world.root)]
            rows.append((cell_name(*key[1:]), values[0] if len(values) == 1 else f"one of {', '.join(values)}"))
        elif type(key) is tuple and key[0] == "covariance":
            rows.append((rf"\operatorname{{Cov}}({cell_name(*key[1])}, {cell_name(*key[2])})", show(variable)))
    return rows


@cell_row.register
def _table_entry(cell: Cell, value: Value, world: World) -> Row | None:
    if cell.kind is CellKind.CHANCE:
        own = support_of(world.cache["table", cell.name, cell.at], world.root)[cell.part[0]]
        given = [_event(parent, place, world.root) for parent, place in cell.part[1:]]
        return _conditional("P", f"{cell_name(cell.name, cell.at)}={show(own)}", given), show(value)
    if cell.kind is CellKind.DENSITY:
        own, *given = (_slot(slot, place, world.root) for slot, place in ((cell.at, cell.part[0]), *cell.part[1:]))
        return _conditional(cell.name, own, given), show(value)
    if cell.kind is CellKind.UNIT:
        return rf"\text{{density per unit mass of }} {cell.name}({cell_name(*cell.at)})", show(value)
    return None
