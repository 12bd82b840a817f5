"""Inverses, and the other ways in which neighbouring letters of a word cancel."""

from __future__ import annotations

from fractions import Fraction

from ....prover.factoring import reciprocal
from ....prover.polynomial import UNIT, Atom, Poly, UndefinedError
from ....prover.rules import NONNEGATIVE, NONZERO, POSITIVE, Differential, Signs
from ....prover.session import Session
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError, number
from . import words
from .definiteness import definiteness, is_stated
from .words import FIELD, Letter, Letters, dimensions, grouped, identity, is_square, multiply, spelled, transpose


class Inverse(Letter):
    is_inverse = True

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** -1

    def inverse(self, session: Session, atom: Atom) -> Poly:
        return atom.args[0]

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return inverse(session, transpose(session, atom.args[0]))

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        signs = definiteness(session, atom.args[0])
        return POSITIVE if signs == NONNEGATIVE else signs

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return -multiply(session, atom.poly, d(atom.args[0]), atom.poly)


class Root(Letter):
    """The positive definite square root."""

    spectrum = POSITIVE

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** number(Fraction(1, 2))

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return atom.poly if atom.is_real else square_root(session, transpose(session, atom.args[0]))

    def inverse(self, session: Session, atom: Atom) -> Poly:
        return multiply(session, atom.poly, inverse(session, atom.args[0]))

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if first is second:
            return first.args[0]
        # A root commutes with its radicand, and goes first.
        if second.kind is self and second.args[0] in (first.poly, first.args[0] if first.kind is INVERSE else None):
            return spelled(session, (second, first))
        return None


INVERSE, ROOT = Inverse(), Root()


def square_root(session: Session, matrix: Poly) -> Poly:
    if (atom := matrix.atom) is not None and atom.kind is INVERSE:
        return inverse(session, square_root(session, atom.args[0]))
    return matrix if atom is not None and not words.letters_of(atom) else session.atom(ROOT, matrix)


def inverse(session: Session, matrix: Poly) -> Poly:
    if not matrix.shape:
        return reciprocal(session, matrix)
    if not is_square(matrix):
        raise UnsupportedError("the inverse of a matrix that is not square")
    return session.remember(("inverse", matrix), _inverse, session, matrix)


def _inverse(session: Session, matrix: Poly) -> Poly:
    if (explicit := words.INVERSES.first(session, matrix)) is not None:
        return explicit
    scalar, before, core, after = words.pulled_apart(session, matrix)
    [(_, letters), *others] = grouped(core)
    if not others and _is_thin(letters):
        raise UndefinedError("the inverse of an outer product")
    middle = session.atom(INVERSE, core) if others or letters else core
    session.space.cite(FIELD, "inverse of a product", len(before + after) + bool(others or letters) > 1)
    parts = [_of_letter(session, letter) for letter in reversed(after)]
    parts += [middle, *(_of_letter(session, letter) for letter in reversed(before))]
    return multiply(session, reciprocal(session, scalar), *parts)


def _is_thin(letters: Letters) -> bool:
    return any(UNIT in dimensions(letter) for letter in letters)


def _of_letter(session: Session, letter: Atom) -> Poly:
    if isinstance(letter.kind, Letter) and (known := letter.kind.inverse(session, letter)) is not None:
        return known
    return transpose(session, letter.poly) if _is_orthogonal(session, letter) else session.atom(INVERSE, letter.poly)


def _is_orthogonal(session: Session, letter: Atom) -> bool:
    plain = letter.args[0] if letter.kind is words.TRANSPOSED else letter.poly
    return is_square(letter) and is_stated(session, plain, "orthogonal", *["unitary"] * letter.is_real)


@words.CANCELLATIONS.add()
def cancellation(session: Session, letters: Letters) -> tuple[int, int, Poly] | None:
    for at, letter in enumerate(letters):
        if at and (value := session.attempt(_joined, session, letters[at - 1], letter)) is not None:
            return at - 1, at + 1, value
        if letter.kind is INVERSE and (lead := session.remember(("lead", letter), _lead, session, letter.args[0])):
            scalar, pattern = lead
            count, unit = len(pattern), identity(session, dimensions(letter)[0])
            rest = letter.args[0] - scalar * spelled(session, pattern)
            follows, precedes = letters[:at][-count:] == pattern, letters[at + 1 :][:count] == pattern
            session.space.cite(FIELD, "cancelling an inverse", follows or precedes)
            if follows:
                return at - count, at + 1, (unit - multiply(session, rest, letter.poly)) * reciprocal(session, scalar)
            if precedes:
                return at, at + 1 + count, (unit - multiply(session, letter.poly, rest)) * reciprocal(session, scalar)
    return None


def _joined(session: Session, first: Atom, second: Atom) -> Poly | None:
    for kind in dict.fromkeys((first.kind, second.kind)):
        if isinstance(kind, Letter) and (value := kind.joined(session, first, second)) is not None:
            return value
    if Op.HAS not in session.facts.plain or not is_square(first):
        return None
    if _is_orthogonal(session, first) and transpose(session, first.poly) == second.poly:
        session.space.cite(FIELD, "orthogonality")
        return identity(session, dimensions(first)[0])
    plain = [letter.args[0] if letter.kind is INVERSE else letter.poly for letter in (first, second)]
    if first > second and plain[0] != plain[1] and all(is_stated(session, part, "diagonal") for part in plain):
        return spelled(session, (second, first))
    return None


def _lead(session: Session, matrix: Poly) -> tuple[Poly, Letters] | None:
    """The word of a matrix that is rewritten where it meets the matrix's inverse."""
    terms = grouped(matrix)

    def is_end_of_another(letters: Letters) -> bool:
        count = len(letters)
        return any(len(other) > count and letters in (other[:count], other[-count:]) for _, other in terms)

    ranked = sorted(terms, key=lambda term: (_is_thin(term[1]), term[0].value is None, -len(term[1]), term[1]))
    usable = (term for term in ranked if term[1] and not is_end_of_another(term[1]))
    return next((term for term in usable if session.shows(term[0], NONZERO)), None)
