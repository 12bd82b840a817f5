"""Normal forms: a norm is absolutely homogeneous, and an inner product is bilinear and symmetric."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ....prover.domains import CONDITIONS, Role, numeral
from ....prover.factoring import assembled, factors, ratio
from ....prover.polynomial import NIL, UNIT, Atom, Poly, alone, magnitude
from ....prover.rules import COARSE_READERS, COSTLY, NONNEGATIVE, AtomKind, Differential, Signs, head_of, reads, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.writing import write
from ....terms.context import Context
from ....terms.sorts import shape_of
from ....terms.term import NAMED, ONE, Op, Term, UnsupportedError, call, fresh_name, node, number, symbol
from ...exponential.prove.powers import modulus
from ...matrices.prove.definiteness import is_stated
from ...matrices.prove.words import Form, dimensions, letters_of, multiply, spelled, trace, transpose
from ...sums.prove.averages import Average

FIELD = "norms"
_MEASURING = ("norm", "abs", "pnorm", "spectral", "normed", "induced", "pairing")


class Tagged(AtomKind):
    """`data` holds the subscript, if there is one. Two are the same only if they are written alike."""

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, atom: Atom) -> Term:
        return call(self.name, *map(write, atom.args), *atom.data)

    def prepare(self, session: Session, atom: Atom) -> None:
        names = frozenset[str]().union(*(tag.names for tag in atom.data))
        atom.free |= session.space.closure(names)
        atom.random = atom.random or any(session.space.declared(name).random for name in names)

    def sign(self, session: Session, atom: Atom) -> Signs:
        return NONNEGATIVE if atom.args[0] == atom.args[-1] else self.signs

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        raise UnsupportedError("the derivative of such a norm")


class Length(Tagged):
    """A Euclidean norm that is kept whole."""

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        """‖v‖² is the vᵀv that stands beside it."""
        for atom in [atom for atom in poly.atoms if atom.kind is self and len(atom.args[0]) == 1]:
            powers, vector = poly.powers_of(atom), atom.args[0]
            if powers.keys() <= {0, 2} and any(isinstance(other.kind, Form) for other in poly.atoms):
                square = trace(session, multiply(session, transpose(session, vector), vector))
                poly = powers.get(0, NIL) + powers.get(2, NIL) * square
        return poly


LENGTH = Length("norm")
PNORM, SPECTRAL, NORMED, PAIRING = map(Tagged, ("pnorm", "spectral", "normed", "pairing"))


def _outside_norms(term: Term) -> Iterator[str]:
    if term.op in (Op.SYMBOL, Op.INDEXED):
        yield term.data
    is_modulus = term.data == "abs" and all(part.op in NAMED for part in term.args)
    if term.op is not Op.CALL or term.data not in _MEASURING or is_modulus:
        for part in term.args:
            yield from _outside_norms(part)


def _parts(session: Session, operand: Poly) -> list[tuple[Poly, Poly]]:
    """Coefficients, each with its vector. Without shapes, a name is a number only if the claim uses it as one."""
    if not operand.is_real:
        raise UnsupportedError("the norm of what may not be real")
    if operand.shape:
        return [(scalar, alone(word)) for word, scalar in operand.split(lambda atom: bool(atom.shape)).items()]
    space = session.space
    if "numbers" not in space.cache:
        space.cache["numbers"] = frozenset(_outside_norms(space.claim))
    numbers = space.cache["numbers"]
    groups = operand.split(lambda atom: not atom.free - space.variables.keys() <= numbers)
    plain = [(Poly.number(scalar), alone(monomial)) for monomial, scalar in groups.pop((), NIL)]
    return [*plain, *((scalar, alone(vector)) for vector, scalar in groups.items())]


def _common_factor(session: Session, coefficients: list[Poly]) -> Poly:
    common, *others = (dict(factors(session, coefficient)[1]) for coefficient in coefficients)
    for powers in others:
        common = {f: min(e, powers[f], key=magnitude) for f, e in common.items() if f in powers and e * powers[f] > 0}
    return assembled(session, UNIT.offset, list(common.items()))


def _homogeneous(session: Session, kind: Tagged, operand: Poly, *tag: Term) -> Poly:
    if not operand:
        return NIL
    parts = _parts(session, operand)
    factor = _common_factor(session, [scalar for scalar, _ in parts])
    scale, core = Poly.sum(ratio(session, scalar, factor) * vector for scalar, vector in parts).primitive()
    session.space.cite(FIELD, "homogeneity of norms", factor != UNIT or abs(scale) != 1)
    if kind in (LENGTH, SPECTRAL):
        core = min(core, transpose(session, core).primitive()[1], key=lambda poly: sorted(poly.terms))
    return modulus(session, factor * scale) * session.atom(kind, core, data=tag)


def _length(session: Session, term: Term) -> Poly:
    operand = session.normal(term.args[0])
    return _homogeneous(session, LENGTH, operand) if operand.shape else modulus(session, operand)


def _squared_length(session: Session, term: Term) -> Poly | None:
    is_square = head_of(term.args[0]) == "norm()" and numeral(term.args[1]) == 2
    return session.normal(term.args[0]) ** 2 if is_square else None


COARSE_READERS.update({"norm()": _length, Op.POW: _squared_length})
COSTLY.add("norm()")


@reads(FIELD, "normed")
def _normed(session: Session, term: Term) -> Poly:
    return _homogeneous(session, NORMED, session.normal(term.args[0]), term.args[1])


@reads(FIELD, "pnorm")
def _pnorm(session: Session, term: Term) -> Poly:
    vector, order = session.normal(term.args[0]), term.args[1]
    if order == number(2):
        return session.normal(call("norm", term.args[0]))
    if not vector.shape or UNIT not in vector.shape:
        if vector.shape:
            raise UnsupportedError("a p-norm of a matrix")
        return modulus(session, vector)
    return _homogeneous(session, PNORM, vector if vector.shape[1] == UNIT else transpose(session, vector), order)


@reads(FIELD, "spectral")
def _spectral(session: Session, term: Term) -> Poly:
    matrix = session.normal(term.args[0])
    if UNIT in dimensions(matrix):
        return session.normal(call("norm", term.args[0]))
    if len(parts := _parts(session, matrix)) == 1:
        [(scalar, word)] = parts
        letters = list(letters_of(word.atoms[0]))
        for end in (0, -1):
            while letters and _is_orthogonal(session, letters[end]):
                del letters[end]
        if not letters:
            return modulus(session, scalar)
        matrix = scalar * spelled(session, letters)
    return _homogeneous(session, SPECTRAL, matrix)


def _is_orthogonal(session: Session, letter: Atom) -> bool:
    return any(is_stated(session, matrix, "orthogonal") for matrix in (letter.poly, transpose(session, letter.poly)))


def _is_weight(tag: Term, operand: Term, context: Context) -> bool:
    size, shape = shape_of(tag, context), shape_of(operand, context)
    return bool(size and shape and size[0] == size[1] and shape[1] == ONE)


def _paired(session: Session, first: Poly, second: Poly, tag: Term) -> Poly:
    return Poly.sum(
        a * b * _of_vectors(session, u, v, tag) for a, u in _parts(session, first) for b, v in _parts(session, second)
    )


def _of_vectors(session: Session, first: Poly, second: Poly, tag: Term) -> Poly:
    for one, other in ((first, second), (second, first)):
        if (total := one.atom) is not None and total.kind.is_total and isinstance(total.kind, Average):
            avoid = other.free | tag.names
            return total.kind.mapped(session, total, lambda body: _paired(session, body, other, tag), avoid)  # noqa: B023
    return session.atom(PAIRING, *sorted((first, second), key=lambda poly: sorted(poly.terms)), data=(tag,))


@reads(FIELD, "pairing")
def _pairing(session: Session, term: Term) -> Poly:
    (first, second), tag = map(session.normal, term.args[:2]), term.args[2]
    if first and second and first.shape != second.shape:
        raise UnsupportedError("an inner product of unlike things")
    if _is_weight(tag, term.args[1], session.space.scoped_context(term.names)):
        return multiply(session, transpose(session, first), session.normal(tag), second)
    session.space.cite(FIELD, "bilinearity", len(first) + len(second) > 2)
    return _paired(session, first, second, tag)


@reads(FIELD, "induced")
def _induced(session: Session, term: Term) -> Poly:
    square = session.real(call("pairing", term.args[0], *term.args))
    session.grant(square, lambda _: NONNEGATIVE)
    return modulus(session, square, Fraction(1, 2))


@CONDITIONS.add()
def _weights(term: Term, context: Context) -> Iterator[tuple[Term, Role]]:
    if term.op is Op.CALL and term.data in ("induced", "pairing") and _is_weight(term.args[-1], term.args[0], context):
        yield node(Op.HAS, term.args[-1], data="positive-semidefinite"), Role.IMPLICIT


def by_entries(session: Session, atom: Atom) -> Term:
    """The definition of a p-norm."""
    vector, [order] = write(atom.args[0]), atom.data
    index = symbol(fresh_name("§entry", vector.names))
    size, where = call("abs", node(Op.ENTRY, vector, index)), node(Op.RANGE, ONE, write(dimensions(atom.args[0])[0]))
    if order.op is Op.CONSTANT:
        return node(Op.EXTREMUM, index, size, where, data="max")
    return node(Op.SUM, index, size, where) if order == ONE else node(Op.SUM, index, size**order, where) ** (1 / order)


@tactic("definition of the norm", rank=45)
def unfolded(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Where entries are written beside a p-norm."""
    norms = [atom for atom in residual.atoms if atom.kind is PNORM]
    if not norms or session.depth or not any(atom.kind.is_total or atom.kind.is_increasing for atom in residual.deep):
        return False
    for atom in norms:
        residual = residual.replaced(atom, session.real(by_entries(session, atom)))
    return establish(session, residual, wanted)
