"""Properties of matrices: symmetric, invertible, positive definite."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....prover.facts import CONSEQUENCES
from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import ANY, NONNEGATIVE, NONZERO, POSITIVE, Signs
from ....prover.session import Session
from ....prover.sets import EVIDENT
from ....prover.signs import sign_of_product
from ....prover.writing import write
from ....prover.zero import is_zero
from ....terms.context import Context
from ....terms.term import ONE, Op, Term, call, node, number
from . import words
from .words import FORM_SIGNS, SYMMETRIC, TRACE, TRANSPOSED, dimensions, grouped, is_square, multiply, transpose

HERMITIAN = ("hermitian", "positive-definite", "positive-semidefinite")
_SYMMETRIC = ("symmetric", "diagonal")
_INVERTIBLE = ("invertible", "positive-definite", "orthogonal", "unitary")


def is_stated(session: Session, matrix: Poly, *properties: str) -> bool:
    """Whether a premise gives this very matrix one of the properties."""
    if not session.facts.has(Op.HAS):
        return False
    return session.decide(("stated", matrix, properties), _find_stated, session, matrix, properties)


def _find_stated(session: Session, matrix: Poly, properties: tuple[str, ...]) -> bool:
    premises = [p for p in session.facts.about(Op.HAS, write(matrix)) if p.statement.data in properties]
    for statement, trail, _ in sorted(premises, key=lambda premise: len(premise.statement.args[0].args)):
        subject = statement.args[0]
        # A letter is looked up by name: normalising a product here would ask about its letters again.
        if matrix.atom is not None and not matrix.atom.args and subject.op is not Op.SYMBOL:
            continue
        if session.solved or session.space.closure(subject.names) == matrix.free:
            found, reasons = session.space.traced(session.attempt, session.normal, subject)
            if found == matrix:
                session.space.used |= trail | reasons
                return True
    return False


@SYMMETRIC.add()
def is_stated_symmetric(session: Session, letter: Atom) -> bool:
    if not is_square(letter):
        return False
    if is_stated(session, letter.poly, *_SYMMETRIC, *HERMITIAN * letter.is_real):
        return True
    flipped = node(Op.TRANSPOSE, letter.term)
    return any(session.facts.states(node(Op.EQ, *pair)) for pair in ((flipped, letter.term), (letter.term, flipped)))


def has(session: Session, matrix: Poly, wanted: str) -> bool:
    return bool(matrix.shape) and is_square(matrix) and bool(session.attempt(_has, session, matrix, wanted))


def _has(session: Session, matrix: Poly, wanted: str) -> bool:
    if is_stated(session, matrix, wanted):
        return True
    if wanted == "symmetric":
        return is_zero(session, matrix - transpose(session, matrix))
    if wanted == "hermitian":
        return is_zero(session, matrix - words.adjoint(session, matrix))
    if wanted == "unitary":
        product = multiply(session, words.adjoint(session, matrix), matrix)
        return is_zero(session, product - words.identity(session, dimensions(matrix)[0]))
    if wanted == "invertible":
        return _is_invertible(session, matrix)
    allowed = {"positive-definite": POSITIVE, "positive-semidefinite": NONNEGATIVE}.get(wanted)
    return allowed is not None and not definiteness(session, matrix) & ~allowed


def _is_invertible(session: Session, matrix: Poly) -> bool:
    if is_stated(session, matrix, *_INVERTIBLE):
        return True
    if (letter := matrix.atom) is not None and (letter.kind is TRANSPOSED or letter.kind.is_inverse):
        return letter.kind.is_inverse or _is_invertible(session, letter.args[0])
    if definiteness(session, matrix, invertibility=False) == POSITIVE:
        return True
    scalar, before, core, after = words.pulled_apart(session, matrix)
    parts = [*(letter.poly for letter in (*before, *after)), core]
    if matrix in parts or not session.shows(scalar, NONZERO):
        return False
    return all(_is_invertible(session, part) for part in parts)


def definiteness(session: Session, matrix: Poly, *, invertibility: bool = True) -> Signs:
    """POSITIVE or NONNEGATIVE if the matrix is shown Hermitian with such eigenvalues, else ANY."""
    if not matrix.shape:
        return session.sign(matrix)
    if not is_square(matrix):
        return ANY
    if is_stated(session, matrix, "positive-definite"):
        return POSITIVE
    if (letter := matrix.atom) is not None and len(grouped(matrix)[0][1]) < 2:
        signs = letter.kind.definiteness(session, letter)
    else:
        signs = _of_sum(session, matrix)
    if signs == ANY and is_stated(session, matrix, "positive-semidefinite"):
        signs = NONNEGATIVE
    if signs == NONNEGATIVE and invertibility and is_stated(session, matrix, "invertible"):
        return POSITIVE
    return signs


def _of_sum(session: Session, matrix: Poly) -> Signs:
    total = NONNEGATIVE
    for scalar, letters in grouped(matrix):
        part = of_product(session, [letter.poly for letter in letters]) if letters else POSITIVE
        if part == ANY or (part := sign_of_product(session.sign(scalar), part)) & ~NONNEGATIVE:
            return ANY
        total = POSITIVE if part == POSITIVE else total
    return total


def of_product(session: Session, parts: Sequence[Poly]) -> Signs:
    """The definiteness of a product that reads B† C B."""
    if len(parts) < 2:
        return definiteness(session, parts[0]) if parts else POSITIVE
    if words.adjoint(session, parts[0]) != parts[-1] or (inner := of_product(session, parts[1:-1])) & ~NONNEGATIVE:
        return ANY
    if len(parts) > 2 and dimensions(parts[0])[1] != dimensions(parts[1])[0]:
        return ANY
    return POSITIVE if inner == POSITIVE and _is_injective(session, parts[-1]) else NONNEGATIVE


def _is_injective(session: Session, matrix: Poly) -> bool:
    if dimensions(matrix)[1] == UNIT:
        return session.facts.is_stated_nonzero(write(matrix))
    return has(session, matrix, "invertible")


def of_trace(session: Session, parts: Sequence[Poly]) -> Signs:
    """The trace of a product of two semidefinite matrices is not negative."""
    for at in range(len(parts)):
        turned = [*parts[at:], *parts[:at]]
        for cut in range(len(parts)):
            halves = [turned[:cut], turned[cut:]]
            if all(is_square(multiply(session, *half)) for half in halves):
                first, second = (of_product(session, half) for half in halves)
                if not (first | second) & ~NONNEGATIVE:
                    return first | second
    return ANY


@EVIDENT.add()
def _has_property(session: Session, statement: Term) -> bool | None:
    return has(session, session.normal(statement.args[0]), statement.data) if statement.op is Op.HAS else None


@CONSEQUENCES.add()
def _of_definite(statement: Term, context: Context) -> Iterator[Term]:
    if statement.op is Op.HAS and statement.data == "positive-definite":
        [matrix] = statement.args
        if matrix.op is Op.POW and matrix.args[1] in (number(-1), -ONE):
            yield statement.with_args(matrix.args[:1])
        elif matrix.args and matrix.op is not Op.INDEXED:
            yield node(Op.GT, call("det", matrix), 0)


def grant_square(session: Session, product: Poly, parts: list[Poly]) -> None:
    """Keep the sign of a quadratic form that has been multiplied out."""
    matrices = [part for part in parts if part.shape]
    if all(part.value is not None and part.value > 0 for part in parts if not part.shape) and len(matrices) > 1:
        session.grant(product, lambda later: later.attempt(of_product, later, matrices) or ANY)


@FORM_SIGNS.add()
def _of_form(session: Session, atom: Atom) -> Signs:
    return (of_trace if atom.kind is TRACE else of_product)(session, atom.args)
