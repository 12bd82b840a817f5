"""Inverses, and the other ways in which neighbouring letters of a word cancel."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ...terms.term import Op, Term, UnsupportedError, number
from ..factoring import content, divided, reciprocal
from ..polynomial import UNIT, Atom, Poly, UndefinedError
from ..rules import NONNEGATIVE, NONZERO, POSITIVE, ZERO, Differential, Kind, Signs, tactic
from ..session import Session
from ..writing import write
from .words import (
    TRANSPOSED,
    Letters,
    Relation,
    Word,
    dimensions,
    grouped,
    identity,
    is_square,
    letters_of,
    multiply,
    relation_of,
    spelled,
    transpose,
    word,
)

_MAX_ISOLATED = 2


class Letter(Kind):
    """A matrix built from others, with its own rules for products, inverses and traces."""

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = atom.args[0].shape

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        """The product of two neighbours, one of which is of this kind, if it is simpler than the pair."""
        return None

    def inverse(self, session: Session, atom: Atom) -> Poly | None:
        return None

    def trace(self, session: Session, atom: Atom) -> Poly | None:
        return None

    def determinant(self, session: Session, atom: Atom) -> Poly | None:
        return None


class Inverse(Letter):
    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** -1

    def inverse(self, session: Session, atom: Atom) -> Poly:
        return atom.args[0]

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return inverse(session, transpose(session, atom.args[0]))

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        from .definiteness import definiteness

        signs = definiteness(session, atom.args[0])
        return POSITIVE if signs == NONNEGATIVE else signs

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return -multiply(session, atom.poly, d(atom.args[0]), atom.poly)


class Root(Letter):
    """The positive definite square root."""

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** number(Fraction(1, 2))

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return atom.poly

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        return POSITIVE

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
    return matrix if atom is not None and not letters_of(atom) else session.atom(ROOT, matrix)


def pulled_apart(session: Session, matrix: Poly) -> tuple[Poly, Letters, Poly, Letters]:
    """A square matrix as a scalar, square letters, a core, and square letters, all common to its terms."""
    common = content(matrix)
    scale, core = divided(matrix, common).primitive()
    terms, size = grouped(core), dimensions(matrix)[0]
    outer: list[list[Atom]] = [[], []]
    for side, end in zip(outer, (0, -1), strict=True):
        while all(letters and letters[end] is terms[0][1][end] for _, letters in terms) and is_square(terms[0][1][end]):
            side.append(terms[0][1][end])
            terms = [(scalar, letters[:-1] if end else letters[1:]) for scalar, letters in terms]
    if outer[0] or outer[1]:
        again, core = Poly.sum(scalar * word(session, letters, size) for scalar, letters in terms).primitive()
        scale *= again
    scalar = Poly.product(common.items(), scale)
    if len(terms) == 1 and len(core) > 1:
        [(factor, letters)] = grouped(core)
        scalar, core = scalar * factor, word(session, letters, size)
    return scalar, tuple(outer[0]), core, tuple(reversed(outer[1]))


def inverse(session: Session, matrix: Poly) -> Poly:
    if not matrix.shape:
        return reciprocal(session, matrix)
    if not is_square(matrix):
        raise UnsupportedError("the inverse of a matrix that is not square")
    return session.remember(("inverse", matrix), _inverse, session, matrix)


def _inverse(session: Session, matrix: Poly) -> Poly:
    from .entries import explicit_inverse

    if (explicit := explicit_inverse(session, matrix)) is not None:
        return explicit
    scalar, before, core, after = pulled_apart(session, matrix)
    [(_, letters), *others] = grouped(core)
    if not others and _is_thin(letters):
        raise UndefinedError("the inverse of an outer product")
    middle = session.atom(INVERSE, core) if others or letters else core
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
    from .definiteness import is_stated

    plain = letter.args[0] if letter.kind is TRANSPOSED else letter.poly
    return is_square(letter) and is_stated(session, plain, "orthogonal")


def trace_of_letter(session: Session, letter: Atom) -> Poly | None:
    return letter.kind.trace(session, letter) if isinstance(letter.kind, Letter) else None


def cancellation(session: Session, letters: Letters) -> tuple[int, int, Poly] | None:
    """A stretch of a word, and its simpler value."""
    for at, letter in enumerate(letters):
        if at and (value := session.attempt(_joined, session, letters[at - 1], letter)) is not None:
            return at - 1, at + 1, value
        if letter.kind is INVERSE and (lead := session.remember(("lead", letter), _lead, session, letter.args[0])):
            scalar, pattern = lead
            count, unit = len(pattern), identity(session, dimensions(letter)[0])
            rest = letter.args[0] - scalar * spelled(session, pattern)
            if at >= count and letters[at - count : at] == pattern:
                return at - count, at + 1, (unit - multiply(session, rest, letter.poly)) * reciprocal(session, scalar)
            if letters[at + 1 : at + 1 + count] == pattern:
                return at, at + 1 + count, (unit - multiply(session, letter.poly, rest)) * reciprocal(session, scalar)
    return None


def _joined(session: Session, first: Atom, second: Atom) -> Poly | None:
    from .definiteness import is_stated

    for kind in dict.fromkeys((first.kind, second.kind)):
        if isinstance(kind, Letter) and (value := kind.joined(session, first, second)) is not None:
            return value
    if Op.HAS not in session.facts.plain or not is_square(first):
        return None
    if _is_orthogonal(session, first) and transpose(session, first.poly) == second.poly:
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


def letters_in(poly: Poly) -> list[Atom]:
    words = (atom for atom in poly.atoms if atom.shape or isinstance(atom.kind, Word))
    return sorted({letter for atom in words for letter in letters_of(atom)})


def defining_relations(poly: Poly) -> Iterator[Relation]:
    """That each inverse of a sum undoes the sum, from either side."""
    for letter in letters_in(poly):
        if letter.kind is INVERSE and len(letter.args[0]) > 1:
            terms = relation_of(letter.args[0])
            yield [(-UNIT, ()), *((scalar, (*letters, letter)) for scalar, letters in terms)]
            yield [(-UNIT, ()), *((scalar, (letter, *letters)) for scalar, letters in terms)]


def without_invertible_ends(session: Session, poly: Poly) -> Poly:
    """Cancel the invertible letters with which all terms of an equation begin or end."""
    from .definiteness import has

    for end in (0, -1):
        terms = grouped(poly) if poly.shape else []
        if terms and all(letters and letters[end] is terms[0][1][end] for _, letters in terms):
            letter = terms[0][1][end]
            if is_square(letter) and has(session, letter.poly, "invertible"):
                size = dimensions(letter)[0]
                rest = (c * word(session, letters[:-1] if end else letters[1:], size) for c, letters in terms)
                return without_invertible_ends(session, Poly.sum(rest))
    return poly


def isolations(session: Session, poly: Poly) -> list[Poly]:
    """Forms of a matrix equation in which a letter stands alone, its invertible neighbours undone."""
    from .definiteness import has

    found = []
    terms = grouped(poly) if poly.shape else []
    for scalar, letters in terms if len(terms) <= _MAX_ISOLATED else ():
        stuck = [at for at, letter in enumerate(letters) if not has(session, letter.poly, "invertible")]
        if len(letters) == 1 and letters[0].kind is INVERSE and session.shows(scalar, NONZERO) and len(terms) > 1:
            found.append(letters[0].args[0] - inverse(session, letters[0].poly - poly * reciprocal(session, scalar)))
        for at in stuck or range(len(letters)) if len(stuck) < 2 <= len(letters) else ():
            before, after = (inverse(session, spelled(session, part)) for part in (letters[:at], letters[at + 1 :]))
            found.append(multiply(session, before, poly, after))
    return [form for form in found if form]


@tactic("matrices")
def undo_inverses(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Multiply a matrix equation, on one side, by a matrix whose inverse stands there."""
    return wanted == ZERO and bool(residual.shape) and _vanishes_undone(session, residual, 3)


def _vanishes_undone(session: Session, residual: Poly, depth: int) -> bool:
    from ..ideal import combination
    from ..zero import is_zero

    if is_zero(session, residual) or (depth == 2 and session.attempt(combination, session, residual, ZERO)):
        return True
    for end in (0, -1) if depth else ():
        outer = {letters[end] for _, letters in grouped(residual) if letters and letters[end].kind is INVERSE}
        for letter in sorted(outer, key=lambda letter: (-len(letter.args[0]), letter))[:2]:
            pair = (residual, letter.args[0]) if end else (letter.args[0], residual)
            if _vanishes_undone(session, multiply(session, *pair), depth - 1):
                return True
    return False
