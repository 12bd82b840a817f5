"""Products of matrices, as words in letters that do not commute.

A letter is an atom with a shape. A word that multiplies out to 1×1 is a scalar form, and a form or
a trace is the same whichever way it is read.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ....prover.hooks import Hook
from ....prover.polynomial import NIL, UNIT, Atom, Monomial, Poly, Size, alone, content, divided, partition
from ....prover.rules import ANY, POSITIVE, AtomKind, Differential, Signs
from ....prover.session import Session
from ....prover.writing import write
from ....terms.term import Op, Term, UnsupportedError, call, node

Letters: TypeAlias = tuple[Atom, ...]
Relation: TypeAlias = list[tuple[Poly, Letters]]
"""Scalar multiples of words that add up to zero, not rewritten."""

CANCELLATIONS: Hook[[Session, Letters], tuple[int, int, Poly]] = Hook()
"""A stretch of a word, and its simpler value."""
SYMMETRIC: Hook[[Session, Atom], bool] = Hook()
FORM_VALUES: Hook[[Session, Form, Letters], Poly] = Hook()
FORM_SIGNS: Hook[[Session, Atom], Signs] = Hook()
FORM_IDENTITIES: Hook[[Session, Poly], Poly] = Hook()
CONJUGATES: Hook[[Session, Poly], Poly] = Hook()
DETERMINANTS: Hook[[Session, Poly], Poly] = Hook()
INVERSES: Hook[[Session, Poly], Poly] = Hook()
"""Of matrices that are written out, by entries or by blocks."""
FIELD, _CYCLIC = "matrix algebra", "cyclic property of the trace"
_MAX_LETTERS = 40


def size_of(session: Session, shape: tuple[Term, Term] | None) -> Size:
    """Sizes are compared without any fact, so that a letter has one shape in every session."""
    if shape is None:
        return None
    key = ("size", shape)
    if key not in session.space.cache:
        rows, columns = session.space.traced(tuple, map(Session(session.space).real, shape))[0]
        session.space.cache[key] = None if rows == columns == UNIT else (rows, columns)
    size: Size = session.space.cache[key]
    return size


def dimensions(value: Poly | Atom) -> tuple[Poly, Poly]:
    return value.shape or (UNIT, UNIT)


def is_square(value: Poly | Atom) -> bool:
    rows, columns = dimensions(value)
    return rows == columns


def extent(session: Session, size: Poly) -> Poly:
    """A size as a number in a formula."""
    return session.normal(write(size))


class Identity(AtomKind):
    name, never_zero, spectrum = "identity", True, POSITIVE
    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.IDENTITY, write(atom.data))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = (atom.data, atom.data)
        atom.free = atom.data.free

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return atom.poly


class Transposed(AtomKind):
    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.TRANSPOSE, write(atom.args[0]))

    def prepare(self, session: Session, atom: Atom) -> None:
        rows, columns = dimensions(atom.args[0])
        atom.shape = (columns, rows)

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return atom.args[0]

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return transpose(session, d(atom.args[0]))


class Letter(AtomKind):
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


class Word(AtomKind):
    """Two or more letters. A form is a word too, with no shape."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        return Term(Op.MUL, tuple(map(write, atom.args)))

    def prepare(self, session: Session, atom: Atom) -> None:
        rows, columns = dimensions(atom.args[0])[0], dimensions(atom.args[-1])[1]
        atom.shape = None if rows == columns == UNIT else (rows, columns)

    def closed(self, session: Session, product: Poly) -> Poly:
        return product

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        args = atom.args
        changes = (multiply(session, *args[:at], d(arg), *args[at + 1 :]) for at, arg in enumerate(args) if d(arg))
        return self.closed(session, Poly.sum(changes))


class Form(Word):
    solvable = True

    def sign(self, session: Session, atom: Atom) -> Signs:
        return FORM_SIGNS.first(session, atom) or ANY

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        return poly if (other := FORM_IDENTITIES.first(session, poly)) is None else other


class Trace(Form):
    def write(self, atom: Atom) -> Term:
        return call("trace", super().write(atom) if len(atom.args) > 1 else write(atom.args[0]))

    def prepare(self, session: Session, atom: Atom) -> None:
        pass

    def closed(self, session: Session, product: Poly) -> Poly:
        return trace(session, product)


IDENTITY, TRANSPOSED, WORD, FORM, TRACE = Identity(), Transposed(), Word(), Form(), Trace()


def identity(session: Session, size: Poly) -> Poly:
    return UNIT if size == UNIT else session.intern(IDENTITY, data=size).poly


def letters_of(atom: Atom) -> Letters:
    if atom.kind is IDENTITY:
        return ()
    return tuple(arg.atoms[0] for arg in atom.args) if isinstance(atom.kind, Word) else (atom,)


def relation_of(poly: Poly) -> Relation:
    """The terms of a matrix, as a scalar and a word each."""
    terms = []
    for monomial, coefficient in poly:
        word, scalars = partition(monomial, lambda atom: bool(atom.shape))
        terms.append((Poly({scalars: coefficient}), letters_of(word[0][0])))
    return terms


def grouped(poly: Poly) -> Relation:
    """The words of a matrix, each with its whole coefficient."""
    return [(scalar, letters_of(word[0][0])) for word, scalar in poly.split(lambda atom: bool(atom.shape)).items()]


def multiply(session: Session, *parts: Poly) -> Poly:
    """The product in this order. A run that multiplies out to 1×1 is a scalar wherever it stands."""
    scalar, runs = UNIT, list[Poly]()
    for part in parts:
        if part.shape and runs and dimensions(runs[-1])[1] == part.shape[0]:
            part = _product(session, runs.pop(), part)
        if part.shape:
            runs.append(part)
        else:
            scalar = part if scalar is UNIT else scalar * part
    if len(runs) > 1 and scalar:
        raise UnsupportedError("a product of matrices whose sizes do not match")
    return scalar * runs[0] if runs else scalar


def _product(session: Session, left: Poly, right: Poly) -> Poly:
    rows, after = dimensions(left)[0], grouped(right)
    return Poly.sum(a * b * word(session, first + last, rows) for a, first in grouped(left) for b, last in after)


def word(session: Session, letters: Letters, rows: Poly) -> Poly:
    """The normal form of a word; `rows` gives the empty word its size."""
    if len(letters) < 2:
        return letters[0].poly if letters else identity(session, rows)
    return session.remember(("word", letters), _word, session, letters)


def spelled(session: Session, letters: Sequence[Atom]) -> Poly:
    """A word as a factor, which is 1 if it is empty."""
    return word(session, tuple(letters), UNIT)


def _word(session: Session, letters: Letters) -> Poly:
    session.space.meter.spend(3 + len(letters))
    if len(letters) > _MAX_LETTERS:
        raise UnsupportedError("too long a product of matrices")
    if (shorter := _rewritten(session, letters)) is not None:
        return shorter
    starts = [at for at, letter in enumerate(letters) if dimensions(letter)[0] == UNIT]
    for start in starts:
        for stop in range(start + 1, len(letters) + 1):
            if dimensions(letters[stop - 1])[1] == UNIT:
                if stop - start == len(letters):
                    return _closed(session, FORM, letters)
                return spelled(session, letters[start:stop]) * spelled(session, letters[:start] + letters[stop:])
    return session.intern(WORD, *(letter.poly for letter in letters)).poly


def _rewritten(session: Session, letters: Letters) -> Poly | None:
    if (found := CANCELLATIONS.first(session, letters)) is None:
        return None
    start, stop, value = found
    return multiply(session, spelled(session, letters[:start]), value, spelled(session, letters[stop:]))


def _closed(session: Session, kind: Form, letters: Letters) -> Poly:
    """A form or a trace, by the least of its equal spellings."""
    if (total := FORM_VALUES.first(session, kind, letters)) is not None:
        return total
    spellings = [(letters, UNIT)]
    flipped = [transpose(session, letter.poly) for letter in reversed(letters)]
    if all(len(part) == 1 for part in flipped):
        terms = [relation_of(part)[0] for part in flipped]
        spellings.append((tuple(a for _, part in terms for a in part), multiply(session, *(c for c, _ in terms))))
    unturned = [part for part, _ in spellings]
    if kind is TRACE:
        spellings = [(turned, scalar) for part, scalar in spellings for turned in rotations(part)]
    least, scalar = min(spellings, key=lambda spelling: spelling[0])
    # A law is told only if it takes one spelling that was met to another.
    if (first := session.space.cache.setdefault(("spelling", kind, least), letters)) != letters:
        turned = kind is TRACE and first in rotations(letters)
        session.space.cite(FIELD, _CYCLIC, kind is TRACE and first not in unturned)
        session.space.cite(FIELD, "trace of a transpose" if kind is TRACE else "transpose of a scalar", not turned)
    if any(other == least and factor == -scalar for other, factor in spellings):
        return NIL
    return scalar * session.atom(kind, *(letter.poly for letter in least))


def rotations(letters: Letters) -> list[Letters]:
    return [letters[at:] + letters[:at] for at in range(len(letters))]


def transpose(session: Session, poly: Poly) -> Poly:
    if not poly.shape:
        return poly
    return Poly.sum(
        multiply(session, scalar, *(_flipped(session, letter) for letter in reversed(letters)))
        if letters
        else scalar * identity(session, poly.shape[0])
        for scalar, letters in grouped(poly)
    )


def adjoint(session: Session, poly: Poly) -> Poly:
    """The transpose of a real matrix. All that is positive about Aᵀ A holds only with this in its place."""
    mirror = CONJUGATES.first(session, poly)
    assert mirror is not None
    return transpose(session, mirror)


def _flipped(session: Session, letter: Atom) -> Poly:
    def compute() -> Poly:
        if (known := letter.kind.transposed(session, letter)) is not None:
            return known
        return letter.poly if SYMMETRIC.first(session, letter) else session.intern(TRANSPOSED, letter.poly).poly

    return session.remember(("transpose", letter), compute)


def trace(session: Session, poly: Poly) -> Poly:
    if not poly.shape:
        return poly
    if not is_square(poly):
        raise UnsupportedError("the trace of a matrix that is not square")
    size = poly.shape[0]
    return Poly.sum(
        c * (_trace(session, letters) if letters else extent(session, size)) for c, letters in grouped(poly)
    )


def _trace(session: Session, letters: Letters) -> Poly:
    kind = letters[0].kind
    if len(letters) == 1 and isinstance(kind, Letter) and (known := kind.trace(session, letters[0])) is not None:
        return known
    for turned in rotations(letters):
        if dimensions(turned[0])[0] == UNIT:
            session.space.cite(FIELD, _CYCLIC)
            return spelled(session, turned)
    for turned in rotations(letters)[1:]:
        # A letter that commutes with the others only turns the word back.
        if (shorter := _rewritten(session, turned)) is not None and not _is_rotation(shorter, letters):
            session.space.cite(FIELD, _CYCLIC)
            return trace(session, shorter)
    return _closed(session, TRACE, letters)


def _is_rotation(poly: Poly, letters: Letters) -> bool:
    return any(other in rotations(letters) for _, other in grouped(poly))


def ends(session: Session, monomial: Monomial, inside: Callable[[Atom], bool]) -> tuple[Poly, Monomial, Poly]:
    """The letters at the two ends of a monomial's word that are not `inside`, and what lies between."""
    shaped, scalars = partition(monomial, lambda atom: bool(atom.shape))
    if not shaped:
        return UNIT, monomial, UNIT
    letters = letters_of(shaped[0][0])
    positions = [at for at, letter in enumerate(letters) if inside(letter)]
    if not positions:
        return alone(shaped), scalars, UNIT
    start, stop = positions[0], positions[-1] + 1
    core = letters[start] if stop - start == 1 else session.intern(WORD, *(a.poly for a in letters[start:stop]))
    return spelled(session, letters[:start]), tuple(sorted((*scalars, (core, 1)))), spelled(session, letters[stop:])


def letters_in(poly: Poly) -> list[Atom]:
    words = (atom for atom in poly.atoms if atom.shape or isinstance(atom.kind, Word))
    return sorted({letter for atom in words for letter in letters_of(atom)})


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
