"""Products of matrices, as words in letters that do not commute.

A letter is an atom with a shape. A word that multiplies out to 1×1 is a scalar form, and a form or
a trace is the same whichever way it is read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from ...terms.term import Op, Term, UnsupportedError, call, node
from ..polynomial import NIL, UNIT, Atom, Monomial, Poly, Size, alone, partition, quotient
from ..rules import ANY, POSITIVE, Differential, Kind, Signs
from ..session import Session
from ..writing import write

Letters: TypeAlias = tuple[Atom, ...]
Relation: TypeAlias = list[tuple[Poly, Letters]]
"""Scalar multiples of words that add up to zero, not rewritten."""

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


class Identity(Kind):
    name = "identity"
    solvable = False

    def write(self, atom: Atom) -> Term:
        return node(Op.IDENTITY, write(atom.data))

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = (atom.data, atom.data)
        atom.free = atom.data.free

    def transposed(self, session: Session, atom: Atom) -> Poly:
        return atom.poly

    def definiteness(self, session: Session, atom: Atom) -> Signs:
        return POSITIVE


class Transposed(Kind):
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


class Word(Kind):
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
        from .definiteness import of_product

        return of_product(session, atom.args)

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        from .entries import in_entries

        return in_entries(session, poly)


class Trace(Form):
    def write(self, atom: Atom) -> Term:
        return call("trace", super().write(atom) if len(atom.args) > 1 else write(atom.args[0]))

    def prepare(self, session: Session, atom: Atom) -> None:
        pass

    def closed(self, session: Session, product: Poly) -> Poly:
        return trace(session, product)

    def sign(self, session: Session, atom: Atom) -> Signs:
        from .definiteness import of_trace

        return of_trace(session, atom.args)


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
    from .inverses import cancellation

    if (found := cancellation(session, letters)) is None:
        return None
    start, stop, value = found
    return multiply(session, spelled(session, letters[:start]), value, spelled(session, letters[stop:]))


def _closed(session: Session, kind: Form, letters: Letters) -> Poly:
    """A form or a trace, by the least of its equal spellings."""
    from .averages import absorbed

    if (total := absorbed(session, letters, lambda product: kind.closed(session, product))) is not None:
        return total
    spellings = [(letters, UNIT)]
    flipped = [transpose(session, letter.poly) for letter in reversed(letters)]
    if all(len(part) == 1 for part in flipped):
        terms = [relation_of(part)[0] for part in flipped]
        spellings.append((tuple(a for _, part in terms for a in part), multiply(session, *(c for c, _ in terms))))
    if kind is TRACE:
        spellings = [(turned, scalar) for part, scalar in spellings for turned in rotations(part)]
    least, scalar = min(spellings, key=lambda spelling: spelling[0])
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


def _flipped(session: Session, letter: Atom) -> Poly:
    from .definiteness import is_stated_symmetric

    def compute() -> Poly:
        if (known := letter.kind.transposed(session, letter)) is not None:
            return known
        return letter.poly if is_stated_symmetric(session, letter) else session.intern(TRANSPOSED, letter.poly).poly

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
    from .inverses import trace_of_letter

    if len(letters) == 1 and (known := trace_of_letter(session, letters[0])) is not None:
        return known
    for turned in rotations(letters):
        if dimensions(turned[0])[0] == UNIT:
            return spelled(session, turned)
    for turned in rotations(letters)[1:]:
        if (shorter := _rewritten(session, turned)) is not None:
            return trace(session, shorter)
    return _closed(session, TRACE, letters)


def occurrences(
    session: Session, monomial: Monomial, pattern: Letters
) -> Iterator[tuple[Monomial, Callable[[Letters], Poly]]]:
    """Each place where a word occurs in a monomial: the other factors, and how to put another word there."""
    for atom, exponent in monomial if pattern else ():
        if exponent < 1 or not (atom.shape or isinstance(atom.kind, Form)):
            continue
        letters, traced = letters_of(atom), atom.kind is TRACE
        for turned in rotations(letters) if traced else [letters]:
            for start in range(1 if traced else len(turned)):
                if turned[start : start + len(pattern)] == pattern:
                    before, after = turned[:start], turned[start + len(pattern) :]
                    rows = dimensions(turned[0])[0]
                    yield (
                        tuple(sorted(quotient(monomial, {atom: 1}))),
                        partial(_placed, session, before, after, rows, traced),
                    )


def _placed(session: Session, before: Letters, after: Letters, rows: Poly, traced: bool, new: Letters) -> Poly:
    product = word(session, before + new + after, rows)
    return trace(session, product) if traced else product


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


def grant_square(session: Session, product: Poly, parts: list[Poly]) -> None:
    """Keep the sign of a quadratic form that has been multiplied out."""
    from .definiteness import of_product

    matrices = [part for part in parts if part.shape]
    if all(part.value is not None and part.value > 0 for part in parts if not part.shape) and len(matrices) > 1:
        session.grant(product, lambda later: later.attempt(of_product, later, matrices) or ANY)
