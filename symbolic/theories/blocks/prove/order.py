"""The semidefinite order: a matrix is semidefinite if taking semidefinite parts off it leaves one that plainly is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ....prover.claims import CLAIMS
from ....prover.factoring import ratio
from ....prover.facts import CONSEQUENCES
from ....prover.polynomial import NIL, UNIT, Atom, Poly
from ....prover.rules import ESTIMATES, NONNEGATIVE, POSITIVE, Estimate
from ....prover.search import establish
from ....prover.session import Session
from ....prover.workspace import Trail
from ....prover.writing import write
from ....terms.context import Context
from ....terms.term import SEMIDEFINITE, ZERO, Op, Term, node
from ...matrices.prove.definiteness import definiteness, of_product
from ...matrices.prove.inverses import INVERSE, inverse
from ...matrices.prove.words import (
    FORM,
    TRACE,
    adjoint,
    dimensions,
    grouped,
    identity,
    is_square,
    letters_in,
    letters_of,
    multiply,
    rotations,
    spelled,
    trace,
    word,
)

FIELD = "the semidefinite order"
_DEFINITE = ("positive-definite", "positive-semidefinite")
_MOST_PARTS, _MOST_FACTORS = 3, 6


def _stated(session: Session, poly: Poly) -> Iterator[tuple[Poly, Trail]]:
    """The semidefinite differences among the premises, and for A ⪯ B also A⁻¹ - B⁻¹."""
    inverted = any(letter.kind is INVERSE for letter in letters_in(poly))
    for premise in session.facts.about(Op.HAS, write(poly)):
        if premise.statement.data in _DEFINITE and premise.statement.args[0].op is Op.ADD:
            gap, trail = session.space.traced(session.attempt, session.normal, premise.statement.args[0])
            if gap and gap.shape:
                yield gap, trail | premise.trail
                turned, more = session.space.traced(session.attempt, _inverted, session, gap) if inverted else (None, 0)
                yield from [(turned, trail | premise.trail | more)] if turned else []


def _inverted(session: Session, gap: Poly) -> Poly | None:
    lower = -Poly({monomial: coefficient for monomial, coefficient in gap if coefficient < 0})
    if not lower or definiteness(session, lower) != POSITIVE:
        return None
    return inverse(session, lower) - inverse(session, gap + lower)


def _right_factors(session: Session, matrix: Poly) -> list[Poly]:
    """Each K for which the matrix may hold K† P K."""
    tails = (letters[cut:] for _, letters in grouped(matrix) for cut in range((len(letters) + 1) // 2, len(letters)))
    return [spelled(session, tail) for tail in dict.fromkeys(tails)][:_MOST_FACTORS]


def _parts(session: Session, matrix: Poly) -> Iterator[tuple[Poly, Trail]]:
    unit, factors = identity(session, dimensions(matrix)[0]), _right_factors(session, matrix)
    for gap, trail in _stated(session, matrix):
        for factor in (factor for factor in (unit, *factors) if dimensions(factor)[0] == dimensions(gap)[0]):
            part, more = session.space.traced(_congruent, session, gap, factor)
            yield part, trail | more
    for first, second in combinations((unit, *factors), 2):
        if first.shape == second.shape:
            yield from (session.space.traced(_congruent, session, UNIT, first + second * side) for side in (1, -1))
    for row in (factor for factor in factors if dimensions(factor)[0] == UNIT):
        yield session.space.traced(_complement, session, row)


def _congruent(session: Session, middle: Poly, factor: Poly) -> Poly:
    return multiply(session, adjoint(session, factor), middle, factor)


def _complement(session: Session, row: Poly) -> Poly:
    """‖x‖² I - x x†, which is semidefinite by the Cauchy–Schwarz inequality."""
    length = multiply(session, row, adjoint(session, row))
    return length * identity(session, dimensions(row)[1]) - _congruent(session, UNIT, row)


def is_semidefinite(session: Session, matrix: Poly, depth: int = _MOST_PARTS) -> bool:
    if not matrix.shape:
        return establish(session, matrix, NONNEGATIVE)
    if not definiteness(session, matrix) & ~NONNEGATIVE:
        return True
    present = {letters: scalar for scalar, letters in grouped(matrix)}
    # Some part must account for the first term that is not semidefinite by itself.
    size = dimensions(matrix)[0]
    terms = ((letters, scalar * word(session, letters, size)) for letters, scalar in present.items())
    odd = next((letters for letters, term in terms if definiteness(session, term) & ~NONNEGATIVE), None)
    for part, trail in _parts(session, matrix) if depth and odd is not None else ():
        own = next((scalar for scalar, letters in grouped(part) if letters == odd), NIL) if part.shape else NIL
        if odd is not None and own and session.attempt(_holds_less, session, matrix, part, (present[odd], own), depth):
            session.space.used |= trail
            return True
    return False


def _holds_less(session: Session, matrix: Poly, part: Poly, scalars: tuple[Poly, Poly], depth: int) -> bool:
    if not (session.shows(scalars[1], POSITIVE) or session.shows(-scalars[1], POSITIVE)):
        return False
    share = ratio(session, *scalars)
    return session.shows(share, NONNEGATIVE) and is_semidefinite(session, matrix - share * part, depth - 1)


@CONSEQUENCES.add()
def _as_difference(statement: Term, _: Context) -> Iterator[Term]:
    if statement.op in SEMIDEFINITE:
        lower, upper = statement.args if statement.op is Op.PRECEQ else statement.args[::-1]
        yield node(Op.HAS, upper if lower == ZERO else upper - lower, data="positive-semidefinite")


@CLAIMS.add()
def _claimed(session: Session, claim: Term) -> bool | None:
    claim = next(_as_difference(claim, session.space.context), claim)
    if claim.op is not Op.HAS or claim.data != "positive-semidefinite":
        return None
    session.space.cite(FIELD)
    return is_square(matrix := session.normal(claim.args[0])) and is_semidefinite(session, matrix)


@ESTIMATES.add(FIELD)
def _of_forms(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Estimate]:
    """A ⪯ B orders tr(AM) and tr(BM) for a semidefinite M, such as the x xᵀ of the form xᵀAx."""
    forms = [letters_of(atom) for atom in atoms if atom.kind in (FORM, TRACE)]
    for gap, trail in _stated(session, residual) if forms and session.facts.has(Op.HAS) else ():
        own = letters_in(gap)
        for rest in dict.fromkeys(turned[1:] for form in forms for turned in rotations(form) if turned[0] in own):
            if not of_product(session, [letter.poly for letter in rest]) & ~NONNEGATIVE:
                session.space.used |= trail
                yield session.cartesian(trace(session, multiply(session, gap, spelled(session, rest)))), NONNEGATIVE
