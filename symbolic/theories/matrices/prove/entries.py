"""Entries and written-out matrices, through the unit vectors: the entry (i, j) of A is eᵢᵀ A eⱼ."""

from __future__ import annotations

from collections.abc import Callable

from ....prover.domains import CONDITIONS, Role
from ....prover.factoring import reciprocal
from ....prover.polynomial import NIL, UNIT, Atom, Monomial, Poly, alone
from ....prover.rules import ZERO, Signs, reads, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.workspace import Variable
from ....prover.writing import write
from ....terms.context import Context
from ....terms.sorts import shape_of
from ....terms.term import ONE, Op, Term, UnsupportedError, node
from ...piecewise.prove import has_sign
from . import words
from .words import FIELD, FORM, TRACE, Form, Letter, dimensions, extent, letters_of, multiply, spelled, trace, transpose

_MAX_SIZE = 6
UNIT_VECTOR = "§unit"


class Basis(Letter):
    """A unit vector. `data` is its length."""

    continuous = False
    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.CALL, write(atom.args[0]), write(atom.data), data=UNIT_VECTOR)

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = (atom.data, UNIT)

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        row = _unit_row(first)
        return None if row is None or second.kind is not self else has_sign(session, row.args[0] - second.args[0], ZERO)


class Ones(Letter):
    """A vector of ones. `data` is its length."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.CALL, node(Op.IDENTITY, write(atom.data)), data="ones")

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = (atom.data, UNIT)

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        row = first.args[0].atom if first.kind is words.TRANSPOSED else None
        kinds = {row.kind if row else None, second.kind}
        return extent(session, second.data) if kinds == {self} else UNIT if kinds == {self, BASIS} else None


BASIS, ONES = Basis(), Ones()


@reads(FIELD, "ones")
def _ones(session: Session, term: Term) -> Poly:
    return ones(session, dimensions(session.normal(term.args[0]))[0])


def ones(session: Session, size: Poly) -> Poly:
    return UNIT if size == UNIT else session.intern(ONES, data=size).poly


def _unit_row(letter: Atom) -> Atom | None:
    inner = letter.args[0].atom if letter.kind is words.TRANSPOSED else None
    return inner if inner is not None and inner.kind is BASIS else None


def unit(session: Session, index: Poly, size: Poly) -> Poly:
    if index.value is not None and size.value is not None and not 1 <= index.value <= size.value:
        raise UnsupportedError("an index outside the matrix")
    return UNIT if size == UNIT else session.intern(BASIS, index, data=size).poly


def entry(session: Session, matrix: Poly, row: Poly, column: Poly) -> Poly:
    rows, columns = dimensions(matrix)
    return multiply(session, transpose(session, unit(session, row, rows)), matrix, unit(session, column, columns))


def _indices(size: Poly) -> list[Poly] | None:
    count = size.integer
    return [Poly.number(index + 1) for index in range(count)] if count is not None and count <= _MAX_SIZE else None


def table_of(session: Session, matrix: Poly) -> list[list[Poly]] | None:
    rows, columns = map(_indices, dimensions(matrix))
    return [[entry(session, matrix, i, j) for j in columns] for i in rows] if rows and columns else None


def _from_table(session: Session, table: list[list[Poly]]) -> Poly:
    rows, columns = Poly.number(len(table)), Poly.number(len(table[0]))
    return Poly.sum(
        multiply(session, value, unit(session, UNIT + i, rows), transpose(session, unit(session, UNIT + j, columns)))
        for i, row in enumerate(table)
        for j, value in enumerate(row)
    )


def is_written_out(poly: Poly) -> bool:
    return any(atom.kind is BASIS and atom.args[0].value is not None for atom in poly.deep)


def tabulated(session: Session, like: Poly, value: Callable[[Poly, Poly], Poly]) -> Poly | None:
    """The matrix of this shape with a value for each row and column, if it is small."""
    rows, columns = map(_indices, dimensions(like))
    return _from_table(session, [[value(i, j) for j in columns] for i in rows]) if rows and columns else None


def _minor(table: list[list[Poly]], row: int, column: int) -> Poly:
    """The cofactor."""
    rest = [line[:column] + line[column + 1 :] for at, line in enumerate(table) if at != row]
    return _determinant(rest) * (-1 if (row + column) % 2 else 1)


def _determinant(table: list[list[Poly]]) -> Poly:
    return Poly.sum(value * _minor(table, 0, at) for at, value in enumerate(table[0])) if table else UNIT


@words.DETERMINANTS.add(rank=1)
def explicit_determinant(session: Session, matrix: Poly) -> Poly | None:
    table = table_of(session, matrix) if is_written_out(matrix) else None
    return None if table is None else _determinant(table)


@words.INVERSES.add(rank=1)
def explicit_inverse(session: Session, matrix: Poly) -> Poly | None:
    if not is_written_out(matrix) or (table := table_of(session, matrix)) is None:
        return None
    adjugate = [[_minor(table, j, i) for j in range(len(table))] for i in range(len(table))]
    return _from_table(session, adjugate) * reciprocal(session, _determinant(table))


@words.FORM_IDENTITIES.add()
def in_entries(session: Session, poly: Poly) -> Poly:
    """Spell out the forms of small matrices, where some entries are written."""
    if not is_written_out(poly):
        return poly
    for atom in poly.atoms:
        if isinstance(atom.kind, Form) and (value := _spelled_out(session, atom)) is not None:
            poly = poly.replaced(atom, value)
    return poly


def _spelled_out(session: Session, atom: Atom) -> Poly | None:
    letters = letters_of(atom)
    for cut in range(atom.kind is FORM, len(letters)):
        size = dimensions(letters[cut])[0]
        if letters[cut].kind is not BASIS and _unit_row(letters[cut - 1]) is None and (indices := _indices(size)):
            whole = Poly.sum(multiply(session, e := unit(session, i, size), transpose(session, e)) for i in indices)
            return trace(
                session, multiply(session, spelled(session, letters[:cut]), whole, spelled(session, letters[cut:]))
            )
    return None


def contraction(session: Session, variable: Variable, monomial: Monomial) -> Poly | None:
    """The sum over all i of a product in which eᵢ stands twice, by Σ eᵢeᵢᵀ = I."""
    index, stumps = session.at(variable), list[tuple[words.Letters, bool, bool]]()
    if variable.domain.low != UNIT:
        return None
    for atom, count in monomial:
        if atom.kind is TRACE or not (atom.shape or atom.kind is FORM) or count not in (1, 2):
            return None
        letters = letters_of(atom)
        ends = [_unit_row(letters[0]), letters[-1] if letters[-1].kind is BASIS else None]
        first, last = (end is not None and end.args[0] == index for end in ends)
        inner = letters[first : len(letters) - last]
        if any(variable.name in letter.free for letter in inner):
            return None
        sizes = [end.data for end, used in zip(ends, (first, last), strict=True) if used and end is not None]
        if any(extent(session, size) != variable.domain.high for size in sizes):
            return None
        stumps += [(inner, first, last)] * int(count)
    if len(stumps) == 1 and stumps[0][1:] == (True, True):
        return trace(session, spelled(session, stumps[0][0]))
    if len(stumps) == 1 and stumps[0][0] and "ones()" in session.space.met and not alone(monomial).shape:
        (inner, first, last), vector = stumps[0], spelled(session, stumps[0][0])
        column = vector if first else transpose(session, vector)
        if first != last and column.shape:
            return multiply(session, transpose(session, ones(session, column.shape[0])), column)
    if len(stumps) != 2 or any(first == last for _, first, last in stumps) or alone(monomial).shape:
        return None
    columns = [
        spelled(session, inner) if first else transpose(session, spelled(session, inner)) for inner, first, _ in stumps
    ]
    return (
        multiply(session, transpose(session, columns[0]), columns[1]) if all(part.shape for part in columns) else None
    )


@reads(FIELD, UNIT_VECTOR)
def _unit(session: Session, term: Term) -> Poly:
    return unit(session, session.real(term.args[0]), (words.size_of(session, (term.args[1], ONE)) or (UNIT,))[0])


@reads(FIELD, Op.ENTRY)
def _entry(session: Session, term: Term) -> Poly:
    matrix, indices = session.normal(term.args[0]), [session.real(index) for index in term.args[1:]]
    if not matrix:
        return NIL
    if not matrix.shape or (len(indices) == 1 and UNIT not in matrix.shape):
        raise UnsupportedError("an entry with the wrong number of indices")
    if len(indices) == 1:
        indices.insert(matrix.shape[1] == UNIT, UNIT)
    return entry(session, matrix, *indices)


@tactic("entry by entry", rank=30)
def entrywise(session: Session, residual: Poly, wanted: Signs) -> bool:
    if wanted != ZERO or not residual.shape or not is_written_out(residual):
        return False
    table = table_of(session, residual)
    return table is not None and all(establish(session, value, ZERO) for row in table for value in row)


@CONDITIONS.add()
def _within_size(term: Term, context: Context) -> list[tuple[Term, Role]]:
    sizes = zip(term.args[1:], shape_of(term.args[0], context) or (), strict=False) if term.op is Op.ENTRY else ()
    return [(node(Op.MEMBER, index, node(Op.RANGE, ONE, size)), Role.IMPLICIT) for index, size in sizes if size != ONE]
