"""Block matrices, as sums of Eᵢ Aᵢⱼ Eⱼᵀ, where Eᵢ holds the columns of the identity that belong to one block."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ....prover.polynomial import NIL, UNIT, Atom, Poly
from ....prover.rules import NONZERO, ZERO, Signs, reads, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.writing import write
from ....terms.sorts import shape_of
from ....terms.term import ONE, Op, Term, UnsupportedError, call
from ...matrices.prove import words
from ...matrices.prove.definiteness import has
from ...matrices.prove.entries import unit
from ...matrices.prove.inverses import inverse
from ...matrices.prove.operations import determinant
from ...matrices.prove.words import Letter, dimensions, identity, letters_in, multiply, transpose

FIELD, _COLUMNS = "block matrices", "§columns"
Partition: TypeAlias = tuple[Poly, ...]
"""The sizes of the blocks along one side."""
Table: TypeAlias = list[list[Poly]]


class Columns(Letter):
    """`data` is a partition, and the position of the block in it."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        sizes, position = atom.data
        return call(_COLUMNS, position, *map(write, sizes))

    def prepare(self, session: Session, atom: Atom) -> None:
        sizes, position = atom.data
        atom.shape = (Poly.sum(sizes), sizes[position])

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if second.kind is self and (other := _as_rows(first)) is not None and other.data[0] == second.data[0]:
            return identity(session, dimensions(second)[1]) if other is second else NIL
        if first.kind is not self or _as_rows(second) is not first or first.data[1] + 1 < len(first.data[0]):
            return None
        # The projections add up to the identity, which gives the last one and so makes the form unique.
        others = _columns(session, first.data[0])[:-1]
        projections = Poly.sum(multiply(session, each, transpose(session, each)) for each in others)
        return identity(session, dimensions(first)[0]) - projections


COLUMNS = Columns()


def _as_rows(letter: Atom) -> Atom | None:
    inner = letter.args[0].atom if letter.kind is words.TRANSPOSED else None
    return inner if inner is not None and inner.kind is COLUMNS else None


def _columns(session: Session, sizes: Partition) -> list[Poly]:
    if len(sizes) == 1:
        return [identity(session, sizes[0])]
    if set(sizes) == {UNIT}:
        return [unit(session, UNIT + position, Poly.number(len(sizes))) for position in range(len(sizes))]
    return [session.intern(COLUMNS, data=(sizes, position)).poly for position in range(len(sizes))]


def _assembled(session: Session, table: Table, heights: Partition, widths: Partition) -> Poly:
    columns = [transpose(session, each) for each in _columns(session, widths)]
    return Poly.sum(
        multiply(session, left, block, right)
        for left, row in zip(_columns(session, heights), table, strict=True)
        for block, right in zip(row, columns, strict=True)
        if block
    )


def _partition(matrix: Poly, axis: int) -> Partition:
    """One that the matrix is written in, along its rows or its columns."""
    size = dimensions(matrix)[axis]
    for _, letters in words.grouped(matrix):
        end = None if not letters else _as_rows(letters[-1]) if axis else letters[0]
        if end is not None and end.kind is COLUMNS:
            return tuple(end.data[0])
    return (size,)


def _is_partitioned(matrix: Poly) -> bool:
    return bool(matrix.shape) and any(letter.kind is COLUMNS or _as_rows(letter) for letter in letters_in(matrix))


def _blocks(session: Session, matrix: Poly, heights: Partition, widths: Partition) -> Table:
    rows = [multiply(session, transpose(session, each), matrix) for each in _columns(session, heights)]
    return [[multiply(session, row, each) for each in _columns(session, widths)] for row in rows]


def _extent(session: Session, line: Sequence[Term], axis: int) -> Poly:
    """A block that works out to zero has lost its shape, but not as it is written."""
    blocks = [session.normal(block) for block in line]
    sizes = {dimensions(block)[axis] for block in blocks if block}
    if not sizes:
        context = session.space.scoped_context(name for block in line for name in block.names)
        shapes = (words.size_of(session, shape_of(block, context)) for block in line)
        sizes = {shape[axis] for shape in shapes if shape} or {UNIT}
    if len(sizes) > 1:
        raise UnsupportedError("blocks whose sizes do not match")
    return sizes.pop()


@reads(words.FIELD, Op.MATRIX)
def _matrix(session: Session, term: Term) -> Poly:
    if not term.args or len(term.args) % term.data:
        raise UnsupportedError("a ragged matrix")
    rows = [term.args[start : start + term.data] for start in range(0, len(term.args), term.data)]
    heights = tuple(_extent(session, row, 0) for row in rows)
    widths = tuple(_extent(session, column, 1) for column in zip(*rows, strict=True))
    session.space.cite(FIELD, when={*heights, *widths} != {UNIT})
    return _assembled(session, [[session.normal(block) for block in row] for row in rows], heights, widths)


@reads(FIELD, _COLUMNS)
def _written_columns(session: Session, term: Term) -> Poly:
    sizes = tuple((words.size_of(session, (size, ONE)) or (UNIT,))[0] for size in term.args[1:])
    return _columns(session, sizes)[int(term.args[0].data)]


def _square_blocks(session: Session, matrix: Poly) -> tuple[Table, Partition] | None:
    sizes = _partition(matrix, 0) if _is_partitioned(matrix) else ()
    return (_blocks(session, matrix, sizes, sizes), sizes) if len(sizes) > 1 else None


def _is_alone(table: Table, at: int) -> bool:
    """Whether the rest of a diagonal block's row, or of its column, is zero."""
    others = [other for other in range(len(table)) if other != at]
    return not any(table[at][other] for other in others) or not any(table[other][at] for other in others)


def _pivot(session: Session, table: Table) -> int | None:
    """A diagonal block to eliminate with. One whose inverse is written goes before one that merely has an inverse."""
    if (alone := next((at for at in range(len(table)) if _is_alone(table, at)), None)) is not None:
        return alone
    # The inverses that a step writes are the last of its premises.
    stated = [premise.statement.args[0] for premise in session.premises if premise.statement.data == "invertible"]
    ranks = {subject: rank for rank, subject in enumerate(stated)}
    for at in sorted(range(len(table)), key=lambda at: -ranks.get(write(table[at][at]), -1)):
        block = table[at][at]
        if has(session, block, "invertible") if block.shape else session.shows(block, NONZERO):
            return at
    return None


def _around(session: Session, table: Table, sizes: Partition, at: int) -> tuple[Poly, Poly, Poly]:
    """The rest of the pivot's row, the rest of its column, and what is outside both."""
    others = [other for other in range(len(table)) if other != at]
    rest, own = tuple(sizes[other] for other in others), sizes[at : at + 1]
    return (
        _assembled(session, [[table[at][j] for j in others]], own, rest),
        _assembled(session, [[table[i][at]] for i in others], rest, own),
        _assembled(session, [[table[i][j] for j in others] for i in others], rest, rest),
    )


@words.DETERMINANTS.add()
def _determinant(session: Session, matrix: Poly) -> Poly | None:
    if (found := _square_blocks(session, matrix)) is None or (at := _pivot(session, found[0])) is None:
        return None
    table, sizes = found
    row, column, rest = _around(session, table, sizes, at)
    session.space.cite(FIELD, "Schur complement" if row and column else "determinant of a block triangular matrix")
    if row and column:
        rest -= multiply(session, column, inverse(session, table[at][at]), row)
    return determinant(session, table[at][at]) * determinant(session, rest)


@words.INVERSES.add()
def _inverse(session: Session, matrix: Poly) -> Poly | None:
    """Where the matrix and the pivot have inverses, the Schur complement has one too."""
    found = _square_blocks(session, matrix)
    if found is None or len(found[1]) != 2 or (at := _pivot(session, found[0])) is None:
        return None
    table, sizes = found
    row, column, rest = _around(session, table, sizes, at)
    session.space.cite(FIELD, "Schur complement")
    pivot = inverse(session, table[at][at])
    right, below = multiply(session, pivot, row), multiply(session, column, pivot)
    corner = inverse(session, rest - multiply(session, column, right))
    blocks = [
        [pivot + multiply(session, right, corner, below), -multiply(session, right, corner)],
        [-multiply(session, corner, below), corner],
    ]
    return _assembled(session, [line[::-1] for line in blocks[::-1]] if at else blocks, sizes, sizes)


@tactic("block by block", rank=15)
def blockwise(session: Session, residual: Poly, wanted: Signs) -> bool:
    if wanted != ZERO or not _is_partitioned(residual):
        return False
    heights, widths = _partition(residual, 0), _partition(residual, 1)
    table = _blocks(session, residual, heights, widths) if len(heights + widths) > 2 else None
    return table is not None and all(establish(session, block, ZERO) for row in table for block in row)
