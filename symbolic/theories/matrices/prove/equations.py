"""Equations between matrices: cancelling, isolating a letter, and putting one word for another."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from ....prover.equations import SHAPED_FORMS
from ....prover.factoring import reciprocal
from ....prover.ideal import DEFINING_RELATIONS, SHAPED_RELATIONS, Multiples, cofactor, combination
from ....prover.polynomial import UNIT, Monomial, Poly, alone, quotient
from ....prover.rules import NONZERO, ZERO, Signs, tactic
from ....prover.session import Session
from ....prover.workspace import Trail
from ....prover.zero import is_zero
from . import words
from .definiteness import has
from .inverses import INVERSE, inverse
from .words import Relation, dimensions, grouped, is_square, letters_in, multiply, relation_of, spelled, word

_MAX_ISOLATED = 2


@SHAPED_RELATIONS.add()
def _with_transpose(session: Session, poly: Poly) -> Iterator[tuple[Multiples, Trail]]:
    for form, trail in ((poly, 0), session.space.traced(words.transpose, session, poly)):
        yield partial(_multiples, session, relation_of(form)), trail


@DEFINING_RELATIONS.add()
def _of_inverses(session: Session, poly: Poly) -> Iterator[Multiples]:
    """That each inverse of a sum undoes the sum, from either side."""
    for letter in letters_in(poly):
        if letter.kind is INVERSE and len(letter.args[0]) > 1:
            terms = relation_of(letter.args[0])
            yield partial(_multiples, session, [(-UNIT, ()), *((c, (*letters, letter)) for c, letters in terms)])
            yield partial(_multiples, session, [(-UNIT, ()), *((c, (letter, *letters)) for c, letters in terms)])


def _multiples(session: Session, relation: Relation, monomial: Monomial) -> Iterator[Poly]:
    """The relation, put in each place where one of its words occurs in a monomial."""
    session.space.meter.spend(len(relation))
    for (scalar, pattern), (atom, exponent) in product(relation, monomial):
        if not pattern or exponent < 1 or not (atom.shape or isinstance(atom.kind, words.Form)):
            continue
        letters, traced = words.letters_of(atom), atom.kind is words.TRACE
        for turned in words.rotations(letters) if traced else [letters]:
            for start in range(1 if traced else len(turned)):
                if turned[start : start + len(pattern)] == pattern:
                    before, after, rows = turned[:start], turned[start + len(pattern) :], dimensions(turned[0])[0]
                    others = tuple(sorted(quotient(monomial, {atom: 1})))
                    rest = cofactor(session, others, next(iter(scalar.terms))) or alone(others)
                    placed = ((c, word(session, before + new + after, rows)) for c, new in relation)
                    yield rest * Poly.sum(c * (words.trace(session, part) if traced else part) for c, part in placed)


def without_invertible_ends(session: Session, poly: Poly) -> Poly:
    """Cancel the invertible letters with which all terms of an equation begin or end."""
    for end in (0, -1):
        terms = grouped(poly) if poly.shape else []
        if terms and all(letters and letters[end] is terms[0][1][end] for _, letters in terms):
            letter = terms[0][1][end]
            if is_square(letter) and has(session, letter.poly, "invertible"):
                size = dimensions(letter)[0]
                rest = (c * word(session, letters[:-1] if end else letters[1:], size) for c, letters in terms)
                return without_invertible_ends(session, Poly.sum(rest))
    return poly


@SHAPED_FORMS.add()
def isolations(session: Session, poly: Poly) -> list[Poly]:
    """Forms of a matrix equation in which a letter stands alone, its invertible neighbours undone."""
    poly = without_invertible_ends(session, poly)
    found = []
    terms = grouped(poly) if poly.shape else []
    for scalar, letters in terms if len(terms) <= _MAX_ISOLATED else ():
        stuck = [at for at, letter in enumerate(letters) if not has(session, letter.poly, "invertible")]
        if len(letters) == 1 and letters[0].kind is INVERSE and session.shows(scalar, NONZERO) and len(terms) > 1:
            found.append(letters[0].args[0] - inverse(session, letters[0].poly - poly * reciprocal(session, scalar)))
        for at in stuck or range(len(letters)) if len(stuck) < 2 <= len(letters) else ():
            before, after = (inverse(session, spelled(session, part)) for part in (letters[:at], letters[at + 1 :]))
            found.append(multiply(session, before, poly, after))
    return [poly, *filter(None, found)]


@tactic("clearing inverses", rank=20)
def undo_inverses(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Multiply a matrix equation, on one side, by a matrix whose inverse stands there."""
    return wanted == ZERO and bool(residual.shape) and _vanishes_undone(session, residual, 3)


def _vanishes_undone(session: Session, residual: Poly, depth: int) -> bool:
    if is_zero(session, residual) or (depth == 2 and session.attempt(combination, session, residual, ZERO)):
        return True
    for end in (0, -1) if depth else ():
        outer = {letters[end] for _, letters in grouped(residual) if letters and letters[end].kind is INVERSE}
        for letter in sorted(outer, key=lambda letter: (-len(letter.args[0]), letter))[:2]:
            pair = (residual, letter.args[0]) if end else (letter.args[0], residual)
            if _vanishes_undone(session, multiply(session, *pair), depth - 1):
                return True
    return False
