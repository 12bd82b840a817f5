"""Products entry by entry: bilinear, commutative and associative."""

from __future__ import annotations

from functools import reduce

from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import ANY, NONNEGATIVE, Differential, Signs, reads
from ....prover.session import Session
from ....prover.signs import sign_of_product
from ....prover.writing import write
from ....terms.term import Term, UnsupportedError, call
from ...matrices.prove import words
from ...matrices.prove.definiteness import definiteness
from ...matrices.prove.entries import BASIS, entry, is_written_out, tabulated
from ...matrices.prove.operations import diagonal, split_words
from ...matrices.prove.words import Letter, dimensions, multiply, transpose

FIELD = "Hadamard products"


class Hadamard(Letter):
    """Of two or more words, in a fixed order."""

    def write(self, atom: Atom) -> Term:
        return reduce(lambda left, right: call("hadamard", left, right), map(write, atom.args))

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return hadamard(session, *(transpose(session, arg) for arg in atom.args))

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        """Schur's product theorem."""
        signs = [definiteness(session, arg) for arg in atom.args]
        return ANY if any(each & ~NONNEGATIVE for each in signs) else reduce(sign_of_product, signs)

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        args = atom.args
        return Poly.sum(hadamard(session, *args[:at], d(arg), *args[at + 1 :]) for at, arg in enumerate(args))


HADAMARD = Hadamard()


def hadamard(session: Session, *factors: Poly) -> Poly:
    return reduce(lambda left, right: _product(session, left, right), factors)


def _product(session: Session, left: Poly, right: Poly) -> Poly:
    if not (left and right and (left.shape or right.shape)):
        return left * right
    if left.shape != right.shape:
        raise UnsupportedError("a Hadamard product of different shapes")
    if is_written_out(left) or is_written_out(right):
        found = tabulated(session, left, lambda i, j: entry(session, left, i, j) * entry(session, right, i, j))
        if found is not None:
            return found
    rows, columns = dimensions(left)
    if columns == UNIT:
        return multiply(session, diagonal(session, left), right)
    if rows == UNIT:
        return transpose(session, _product(session, transpose(session, left), transpose(session, right)))
    others = split_words(session, right)
    return Poly.sum(
        a * b * _of_words(session, one, other) for a, one in split_words(session, left) for b, other in others
    )


def _of_words(session: Session, *pair: Poly) -> Poly:
    atoms = (word.atom for word in pair)
    factors = [
        factor
        for word, atom in zip(pair, atoms, strict=True)
        for factor in (atom.args if atom is not None and atom.kind is HADAMARD else (word,))
    ]
    return session.atom(HADAMARD, *sorted(factors, key=lambda word: sorted(word.terms)))


@words.FORM_VALUES.add()
def _entry(session: Session, kind: words.Form, letters: words.Letters) -> Poly | None:
    if kind is not words.FORM or len(letters) != 3 or letters[1].kind is not HADAMARD or letters[2].kind is not BASIS:
        return None
    row, product, column = (letter.poly for letter in letters)
    if (first := transpose(session, row).atom) is None or first.kind is not BASIS:
        return None
    return multiply(session, *(multiply(session, row, factor, column) for factor in product.atoms[0].args))


@reads(FIELD, "hadamard")
def _hadamard(session: Session, term: Term) -> Poly:
    return hadamard(session, *map(session.normal, term.args))
