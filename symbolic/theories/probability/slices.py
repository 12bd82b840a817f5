"""A slice such as x_{1:t} stands for a run of cells. It is a table of its own, indexed by its first and last cell."""

from ...terms.term import Op, Term

_ENDS = "#:#"


def is_slice(name: str) -> bool:
    return _ENDS in name


def slice_name(table: str) -> str:
    return table.replace("#", _ENDS)


def table_name(name: str) -> str:
    return name.replace(_ENDS, "#")


def own_slot(cell: Term) -> Term:
    """The slot in which a cell or a slice is both the variable and its value."""
    return Term(Op.SLOT, (cell, *cell.args), cell.data, cell.span)
