"""The exponential of a square matrix. Two of them join only where their exponents are seen to commute."""

from __future__ import annotations

from itertools import product

from ....prover.factoring import ratio
from ....prover.polynomial import NIL, UNIT, Atom, Poly
from ....prover.rules import Differential
from ....prover.session import Session
from ....prover.writing import write
from ....prover.zero import is_zero
from ....terms.sorts import shape_of
from ....terms.term import E, Term, UnsupportedError
from ...algebra.prove import imaginary_unit
from ...exponential.prove.exponents import OTHER_POWERS
from ...exponential.prove.powers import exponential
from . import words
from .entries import entry, is_written_out, table_of, tabulated
from .operations import similarity, split_words
from .words import FIELD, Letter, dimensions, grouped, identity, is_square, multiply, spelled, trace, transpose


class Exponential(Letter):
    def write(self, atom: Atom) -> Term:
        return E ** write(atom.args[0])

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return matrix_exponential(session, transpose(session, atom.args[0]))

    def inverse(self, session: Session, atom: Atom) -> Poly:
        return matrix_exponential(session, -atom.args[0])

    def determinant(self, session: Session, atom: Atom) -> Poly:
        return exponential(session, trace(session, atom.args[0]))

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if second.kind is not self or not _commute(
            session, first.args[0] if first.kind is self else first.poly, second
        ):
            return None
        if first.kind is not self:
            return spelled(session, (second, first))
        total = first.args[0] + second.args[0]
        return matrix_exponential(session, total) if total else identity(session, dimensions(first)[0])

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        if (change := d(atom.args[0])) and not _commute(session, change, atom):
            raise UnsupportedError("the derivative of a matrix exponential whose exponent may turn")
        return multiply(session, atom.poly, change)


EXPONENTIAL = Exponential()


def _commute(session: Session, matrix: Poly, letter: Atom) -> bool:
    exponent = letter.args[0]
    if matrix.shape != exponent.shape:
        return False
    return is_zero(session, multiply(session, matrix, exponent) - multiply(session, exponent, matrix))


def matrix_exponential(session: Session, matrix: Poly) -> Poly:
    if not is_square(matrix):
        raise UnsupportedError("the exponential of a matrix that is not square")
    unit = identity(session, dimensions(matrix)[0])
    if is_written_out(matrix) and (known := _of_entries(session, matrix, unit)) is not None:
        return known
    shift = next((scalar for scalar, letters in grouped(matrix) if not letters), NIL)
    rest = matrix - shift * unit
    if len(terms := grouped(rest)) == 1 and (parts := similarity(session, terms[0][1])) is not None:
        unit = multiply(session, parts[0], matrix_exponential(session, terms[0][0] * parts[1]), parts[2])
    elif rest:
        unit = session.atom(EXPONENTIAL, rest)
    return exponential(session, shift) * unit


def _of_entries(session: Session, matrix: Poly, unit: Poly) -> Poly | None:
    """Of a diagonal matrix, or of one whose square is r² I, as that of a Pauli matrix or a rotation's generator is."""
    if (table := table_of(session, matrix)) is None:
        return None
    if not any(value for i, row in enumerate(table) for value in row[:i] + row[i + 1 :]):
        return tabulated(session, matrix, lambda i, j: exponential(session, entry(session, matrix, i, i)) * int(i == j))
    if not (square := multiply(session, matrix, matrix)):
        return unit + matrix
    for root in (value * turn for value, turn in product(filter(None, table[0]), (UNIT, imaginary_unit(session)))):
        direction = Poly.sum(ratio(session, scalar, root) * word for scalar, word in split_words(session, matrix))
        if not direction.free and not any(map(any, table_of(session, square - root**2 * unit) or ())):
            up, down = exponential(session, root), exponential(session, -root)
            return ((up + down) * unit + (up - down) * direction) / 2
    return None


@OTHER_POWERS.add(rank=-1)
def _exponential(session: Session, base: Term, exponent: Term) -> Poly | None:
    if base != E:
        return None
    if (matrix := session.normal(exponent)).shape:
        session.space.cite(FIELD, "matrix exponential")
        return matrix_exponential(session, matrix)
    size = None if matrix else words.size_of(session, shape_of(exponent, session.space.scoped_context(exponent.names)))
    return identity(session, size[0]) if size else None
