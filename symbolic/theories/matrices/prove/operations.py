"""Matrix operations: transposes, powers, traces, norms, determinants, vec, diag and Kronecker products."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from math import prod

from ....prover.domains import numeral
from ....prover.factoring import reciprocal
from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import ANY, NONNEGATIVE, NONZERO, POSITIVE, AtomKind, Differential, Signs, head_of, reads
from ....prover.session import Session
from ....prover.signs import sign_of_product
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError
from ...exponential.prove.exponents import OTHER_POWERS, power
from ...exponential.prove.powers import modulus
from . import words
from .definiteness import definiteness, has, is_stated
from .entries import BASIS, entry, is_written_out, tabulated, unit
from .inverses import INVERSE, ROOT, inverse, square_root
from .words import FIELD, Letter, dimensions, extent, grouped, identity, is_square, multiply, spelled, trace, transpose

_MAX_POWER, _MAX_SPREAD = 12, 64


class Determinant(AtomKind):
    name = "det"

    def sign(self, session: Session, atom: Atom) -> Signs:
        signs = definiteness(session, atom.args[0])
        return signs & NONZERO if signs != POSITIVE and has(session, atom.args[0], "invertible") else signs

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        for atom in poly.atoms:
            if atom.kind is self and is_stated(session, atom.args[0], "orthogonal"):
                poly = Poly.sum(part * atom.poly ** int(e % 2) for e, part in poly.powers_of(atom).items())
        return poly

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return atom.poly * trace(session, multiply(session, inverse(session, atom.args[0]), d(atom.args[0])))


class Power(Letter):
    """A square matrix to a power that is not a number, without that power's constant term."""

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** write(atom.args[1])

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return matrix_power(session, transpose(session, atom.args[0]), atom.args[1])

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if first.kind is second.kind and first.args[0] == second.args[0]:
            return matrix_power(session, first.args[0], first.args[1] + second.args[1])
        # A power commutes with its base, and goes first.
        commutes = second.kind is self and second.args[0] in (first.poly, *first.args[: first.kind is INVERSE])
        return spelled(session, (second, first)) if commutes else None


class Kronecker(Letter):
    """Of two words."""

    name = "kron"

    def prepare(self, session: Session, atom: Atom) -> None:
        (a, b), (c, d) = map(dimensions, atom.args)
        atom.shape = (a * c, b * d)

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return kronecker(session, *(transpose(session, arg) for arg in atom.args))

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        first, second = (definiteness(session, arg) for arg in atom.args)
        return ANY if ANY in (first, second) else sign_of_product(first, second)

    def inverse(self, session: Session, atom: Atom) -> Poly | None:
        return kronecker(session, *(inverse(session, arg) for arg in atom.args)) if is_square(atom.args[0]) else None

    def trace(self, session: Session, atom: Atom) -> Poly | None:
        return trace(session, atom.args[0]) * trace(session, atom.args[1]) if is_square(atom.args[0]) else None

    def determinant(self, session: Session, atom: Atom) -> Poly | None:
        if not is_square(atom.args[0]):
            return None
        first, second = (
            power(session, determinant(session, one), extent(session, dimensions(other)[0]))
            for one, other in (atom.args, atom.args[::-1])
        )
        return first * second

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if first.kind is second.kind:
            if all(dimensions(a)[1] == dimensions(b)[0] for a, b in zip(first.args, second.args, strict=True)):
                session.space.cite(FIELD, "mixed-product property")
                return kronecker(
                    session, *(multiply(session, *pair) for pair in zip(first.args, second.args, strict=True))
                )
        elif second.kind is VEC and dimensions(second.args[0]) == (
            dimensions(first.args[1])[1],
            dimensions(first.args[0])[1],
        ):
            return stacked(session, multiply(session, first.args[1], second.args[0], transpose(session, first.args[0])))
        return None


class Stacked(Letter):
    """The columns of a word, one below the other."""

    name = "vec"

    def prepare(self, session: Session, atom: Atom) -> None:
        rows, columns = dimensions(atom.args[0])
        atom.shape = (rows * columns, UNIT)

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        other = first.args[0].atom if first.kind is words.TRANSPOSED else None
        if other is None or other.kind is not second.kind or other.args[0].shape != second.args[0].shape:
            return None
        return trace(session, multiply(session, transpose(session, other.args[0]), second.args[0]))

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return stacked(session, d(atom.args[0]))


class Diagonal(Letter):
    """The diagonal matrix of a column, or the diagonal of a square matrix, of a word."""

    name = "diag"

    def prepare(self, session: Session, atom: Atom) -> None:
        rows, columns = dimensions(atom.args[0])
        atom.shape = (rows, rows if columns == UNIT else UNIT)

    def transposed(self, session: Session, atom: Atom) -> Poly | None:
        return atom.poly if is_square(atom) else None

    def joined(self, session: Session, first: Atom, second: Atom) -> Poly | None:
        if first.kind is self and is_square(first) and second.kind is BASIS:
            return multiply(session, transpose(session, second.poly), first.args[0]) * second.poly
        commute = first.kind is second.kind and is_square(first) and is_square(second) and first > second
        return spelled(session, (second, first)) if commute else None

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return diagonal(session, d(atom.args[0]))


@words.CANCELLATIONS.add(rank=1)
def _diagonal_times_column(session: Session, letters: words.Letters) -> tuple[int, int, Poly] | None:
    """diag(a) b is diag(b) a, so the least of the columns goes into the diagonal. Likewise for rows."""
    for at, letter in enumerate(letters):
        if letter.kind is not DIAGONAL or not is_square(letter):
            continue
        stop = next((end + 1 for end in range(at, len(letters)) if dimensions(letters[end])[1] == UNIT), 0)
        start = next((end for end in range(at, -1, -1) if dimensions(letters[end])[0] == UNIT), at)
        for first, last, is_row in ((at + 1, stop, False), (start, at, True)):
            run = letters[first:last]
            if run and not any(each.kind in (DIAGONAL, BASIS) for each in run):
                column = transpose(session, spelled(session, run)) if is_row else spelled(session, run)
                if column.atom is not None and sorted(column.terms) < sorted(letter.args[0].terms):
                    swapped = multiply(session, diagonal(session, column), letter.args[0])
                    return (first, at + 1, transpose(session, swapped)) if is_row else (at, last, swapped)
    return None


DETERMINANT, POWER, KRONECKER, VEC, DIAGONAL = Determinant(), Power(), Kronecker(), Stacked(), Diagonal()


def split_words(session: Session, matrix: Poly) -> list[tuple[Poly, Poly]]:
    return [(scalar, words.word(session, letters, dimensions(matrix)[0])) for scalar, letters in grouped(matrix)]


def diagonal(session: Session, matrix: Poly) -> Poly:
    if not matrix.shape:
        return matrix
    if is_written_out(matrix) and dimensions(matrix)[1] == UNIT:
        square = identity(session, dimensions(matrix)[0])
        spread = tabulated(session, square, lambda i, j: entry(session, matrix, i, UNIT) * int(i == j))
    elif is_written_out(matrix):
        column = unit(session, UNIT, dimensions(matrix)[0])
        spread = tabulated(session, column, lambda i, _: entry(session, matrix, i, i))
    else:
        spread = None
    return Poly.sum(c * _diagonal_of(session, w) for c, w in split_words(session, matrix)) if spread is None else spread


def _diagonal_of(session: Session, word: Poly) -> Poly:
    """diag(diag(a) b) is diag(a) diag(b)."""
    first, *rest = words.letters_of(word.atoms[0]) or [word.atoms[0]]
    if first.kind is DIAGONAL and is_square(first) and dimensions(word)[1] == UNIT:
        return multiply(session, first.poly, diagonal(session, spelled(session, rest)))
    return session.atom(DIAGONAL, word)


def stacked(session: Session, matrix: Poly) -> Poly:
    rows, columns = dimensions(matrix)
    if UNIT in (rows, columns):
        return matrix if columns == UNIT else transpose(session, matrix)
    return Poly.sum(c * session.atom(VEC, part) for c, part in split_words(session, matrix))


def kronecker(session: Session, left: Poly, right: Poly) -> Poly:
    if not left.shape or not right.shape:
        return left * right

    def of_words(first: Poly, second: Poly) -> Poly:
        rows = dimensions(first)[0], dimensions(second)[0]
        if (first, second) == tuple(identity(session, size) for size in rows):
            return identity(session, rows[0] * rows[1])
        if is_written_out(first) or is_written_out(second):
            if (spread := _spread(session, first, second)) is not None:
                return spread
        return session.atom(KRONECKER, first, second)

    return Poly.sum(
        a * b * of_words(first, last)
        for a, first in split_words(session, left)
        for b, last in split_words(session, right)
    )


def _spread(session: Session, left: Poly, right: Poly) -> Poly | None:
    """A Kronecker product of small matrices, entry by entry."""
    sizes = [size.integer or 0 for size in (*dimensions(left), *dimensions(right))]
    if not 0 < prod(sizes) <= _MAX_SPREAD:
        return None
    rows, columns = Poly.number(sizes[0] * sizes[2]), Poly.number(sizes[1] * sizes[3])
    return Poly.sum(
        multiply(
            session,
            entry(session, left, UNIT + i, UNIT + j) * entry(session, right, UNIT + k, UNIT + m),
            unit(session, UNIT + i * sizes[2] + k, rows),
            transpose(session, unit(session, UNIT + j * sizes[3] + m, columns)),
        )
        for i, j, k, m in product(*map(range, sizes))
    )


def matrix_power(session: Session, base: Poly, exponent: Poly) -> Poly:
    if not is_square(base):
        raise UnsupportedError("a power of a matrix that is not square")
    size, halves = dimensions(base)[0], (2 * Poly.number(exponent.offset)).integer
    if halves is None or abs(halves) > 2 * _MAX_POWER:
        raise UnsupportedError("such a power of a matrix")
    parts = [identity(session, size)]
    if varying := exponent - exponent.offset:
        if halves % 2:
            raise UnsupportedError("a root of a power of a matrix")
        if (simpler := _power_of_word(session, base, exponent)) is not None:
            return simpler
        # Only where both are sure to exist is a power split into two.
        if not ((halves >= 0 and session.shows(varying, NONNEGATIVE)) or has(session, base, "invertible")):
            return session.atom(POWER, base, exponent)
        parts.append(session.atom(POWER, base, varying))
    if halves % 2:
        parts.append(square_root(session, base))
    return multiply(session, *parts, *[inverse(session, base) if halves < 0 else base] * abs(halves // 2))


def _power_of_word(session: Session, base: Poly, exponent: Poly) -> Poly | None:
    """(cA)ᵏ is cᵏ Aᵏ, and (P A P⁻¹)ᵏ is P Aᵏ P⁻¹."""
    [(scalar, letters), *others] = grouped(base)
    if others or not session.is_integer(exponent):
        return None
    if scalar != UNIT or not letters:
        rest = words.word(session, letters, dimensions(base)[0])
        return power(session, scalar, exponent) * (matrix_power(session, rest, exponent) if letters else rest)
    parts = similarity(session, letters)
    return None if parts is None else multiply(session, parts[0], matrix_power(session, parts[1], exponent), parts[2])


def similarity(session: Session, letters: words.Letters) -> tuple[Poly, Poly, Poly] | None:
    """A word as P, A and P⁻¹."""
    if len(letters) < 3 or not is_square(letters[0]):
        return None
    first, last = letters[0].poly, letters[-1].poly
    if multiply(session, last, first) != identity(session, dimensions(first)[0]):
        return None
    session.space.cite(FIELD, "similar matrices")
    return first, spelled(session, letters[1:-1]), last


def determinant(session: Session, matrix: Poly) -> Poly:
    if not matrix.shape:
        return matrix
    if not is_square(matrix):
        raise UnsupportedError("the determinant of a matrix that is not square")
    if (explicit := words.DETERMINANTS.first(session, matrix)) is not None:
        return explicit
    scalar, before, core, after = words.pulled_apart(session, matrix)
    session.space.cite(FIELD, "determinant of a product", len(before + after) > 1)
    result = power(session, scalar, extent(session, matrix.shape[0])) * _of_core(session, core)
    for letter in (*before, *after):
        result *= _of_letter(session, letter)
    return result


def _of_letter(session: Session, letter: Atom) -> Poly:
    if letter.kind in (INVERSE, ROOT, words.TRANSPOSED):
        inner = determinant(session, letter.args[0])
        if letter.kind is ROOT:
            return modulus(session, inner, Fraction(1, 2))
        return reciprocal(session, inner) if letter.kind is INVERSE else inner
    if isinstance(letter.kind, Letter) and (known := letter.kind.determinant(session, letter)) is not None:
        return known
    return session.atom(DETERMINANT, letter.poly)


def _of_core(session: Session, core: Poly) -> Poly:
    terms, size = grouped(core), dimensions(core)[0]
    if len(terms) == 1 and not terms[0][1]:
        return UNIT
    for position, (scalar, letters) in enumerate(terms if len(terms) == 2 else ()):
        cut = next((at for at, letter in enumerate(letters) if dimensions(letter)[0] == UNIT), None)
        rest = terms[1 - position][0] * words.word(session, terms[1 - position][1], size)
        if cut and has(session, rest, "invertible"):
            session.space.cite(FIELD, "matrix determinant lemma")
            form = multiply(
                session, spelled(session, letters[cut:]), inverse(session, rest), spelled(session, letters[:cut])
            )
            return determinant(session, rest) * (1 + scalar * form)
    if len(terms) == 2 and (turned := _turned(session, terms, size)) is not None:
        return turned
    flipped = transpose(session, core)
    return session.atom(DETERMINANT, flipped if sorted(flipped.terms) < sorted(core.terms) else core)


def _turned(session: Session, terms: words.Relation, size: Poly) -> Poly | None:
    """det(cI + AB) is det(cI + BA), up to a power of c if the two differ in size."""
    (shift, none), (scale, letters) = sorted(terms, key=lambda term: len(term[1]))
    if none or not (all(map(is_square, letters)) or session.shows(shift, NONZERO)):
        return None
    options = [spelled(session, turned) for turned in words.rotations(letters)]
    options += [transpose(session, option) for option in options]
    simplest = min(options, key=lambda poly: (len(poly), _longest(poly), sorted(poly.terms)))
    if simplest == options[0]:
        return None
    session.space.cite(FIELD, "Sylvester's determinant identity")
    other = dimensions(simplest)[0]
    inner = shift * identity(session, other) + scale * simplest
    return determinant(session, inner) * power(session, shift, extent(session, size - other))


def squared_norm(session: Session, matrix: Poly) -> Poly:
    return session.cartesian(trace(session, multiply(session, words.adjoint(session, matrix), matrix)))


@reads(FIELD, Op.TRANSPOSE)
def _transpose(session: Session, term: Term) -> Poly:
    matrix = session.normal(term.args[0])
    products = [words.letters_of(atom) for atom in matrix.atoms if atom.shape]
    session.space.cite(FIELD, "transpose of a product", any(len(letters) > 1 for letters in products))
    session.space.cite(
        FIELD, "transpose of an inverse", any(a.kind is INVERSE for letters in products for a in letters)
    )
    return transpose(session, matrix)


@reads(FIELD, Op.IDENTITY)
def _identity(session: Session, term: Term) -> Poly:
    size = words.size_of(session, (term.args[0], term.args[0]))
    return identity(session, size[0]) if size else UNIT


@reads(FIELD, "trace", "det", "vec")
def _function(session: Session, term: Term) -> Poly:
    matrix = session.normal(term.args[0])
    session.space.cite(FIELD, "linearity of the trace", term.data == "trace" and len(matrix) > 1)
    return {"trace": trace, "det": determinant, "vec": stacked}[term.data](session, matrix)


@reads(FIELD, "diag")
def _diagonal(session: Session, term: Term) -> Poly:
    matrix = session.normal(term.args[0])
    if not is_square(matrix) and dimensions(matrix)[1] != UNIT:
        raise UnsupportedError("the diagonal of a matrix that is not square")
    return diagonal(session, matrix)


@reads(FIELD, "kron")
def _kronecker(session: Session, term: Term) -> Poly:
    return kronecker(session, *map(session.normal, term.args))


@reads(FIELD, "norm")
def _norm(session: Session, term: Term) -> Poly:
    return modulus(session, read_squared_norm(session, term), Fraction(1, 2))


def read_squared_norm(session: Session, term: Term) -> Poly:
    square = squared_norm(session, session.normal(term.args[0]))
    session.grant(square, lambda _: NONNEGATIVE)
    session.space.met.setdefault(head_of(term), {})[term] = None
    return square


@OTHER_POWERS.add()
def _power(session: Session, base: Term, exponent: Term) -> Poly | None:
    if base.op is Op.CALL and base.data == "norm" and numeral(exponent) == 2:
        return read_squared_norm(session, base)
    matrix = session.normal(base)
    return matrix_power(session, matrix, session.real(exponent)) if matrix.shape else None


def _longest(poly: Poly) -> int:
    return max(len(letters) for _, letters in grouped(poly)) if poly.shape else 0
