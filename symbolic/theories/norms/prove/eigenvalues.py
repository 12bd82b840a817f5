"""The least and the greatest eigenvalue of a symmetric matrix bound its quadratic form."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import POSITIVE, AtomKind, Signs, reads
from ....prover.session import Session
from ....terms.term import Op, Term, UnsupportedError, call, node
from ...inequalities.prove.gaps import Scene, at_most, bounds
from ...matrices.prove.definiteness import definiteness
from ...matrices.prove.words import transpose
from .forms import FIELD


class Eigenvalue(AtomKind):
    def __init__(self, name: str) -> None:
        self.name = name

    def sign(self, session: Session, atom: Atom) -> Signs:
        return definiteness(session, atom.args[0])


_KINDS = {name: Eigenvalue(name) for name in ("eigmin", "eigmax")}


@reads(FIELD, *_KINDS)
def _eigenvalue(session: Session, term: Term) -> Poly:
    matrix = session.normal(term.args[0])
    if not matrix.is_real:
        raise UnsupportedError("an eigenvalue of a matrix that may not be real")
    return session.atom(_KINDS[term.data], matrix) if matrix.shape else matrix


def _measured(scene: Scene) -> Iterator[Term]:
    yield from (norm.args[0] for norm in scene.written("norm()", "induced()"))
    yield from (product.args[-1] for product in scene.written(Op.MUL))


@bounds("Rayleigh quotient", "eigmin()", "eigmax()")
def _rayleigh(scene: Scene, extreme: Term) -> Iterator[Term]:
    session, [matrix] = scene.session, extreme.args
    value = session.normal(matrix)
    if not value.shape or transpose(session, value) != value:
        return
    yield at_most(call("eigmin", matrix), call("eigmax", matrix))
    order = 1 if extreme.data == "eigmin" else -1
    for vector in dict.fromkeys(_measured(scene)):
        if session.normal(vector).shape == (value.shape[0], UNIT):
            row, square = node(Op.TRANSPOSE, vector), call("norm", vector) ** 2
            yield at_most(*(extreme * square, row * matrix * vector)[::order])
            if definiteness(session, value) == POSITIVE:
                yield at_most(*(row * matrix**-1 * vector, square / extreme)[::order])
