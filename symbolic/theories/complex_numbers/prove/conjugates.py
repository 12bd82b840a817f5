"""Conjugates, and real and imaginary parts.

A complex symbol is Re z + i Im z from the start, so every rule for real numbers meets only real atoms. A complex matrix
stays one letter, and the scalars that are made of such letters are taken apart only where their parts are needed.
"""

from __future__ import annotations

from collections.abc import Callable

from ....prover.factoring import IMAGINARY, complex_parts, integer_power
from ....prover.polynomial import NIL, Atom, Poly
from ....prover.rules import ANY, CARTESIAN, ZERO, AtomKind, Differential, Signs, reads, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.workspace import Premise
from ....terms.operators import operator_of
from ....terms.sorts import may_be_complex, shape_of
from ....terms.term import E, Op, Term, UnsupportedError, call, node
from ...algebra.prove import imaginary_unit
from ...matrices.prove import words
from ...matrices.prove.definiteness import HERMITIAN, is_stated
from ...matrices.prove.entries import unit
from ...matrices.prove.inverses import inverse
from ...matrices.prove.words import Letter, is_square, transpose

FIELD = "complex numbers"
_WITH_REAL_COEFFICIENTS = frozenset({Op.MUL, Op.TRANSPOSE, "trace", "det", "kron", "vec", "diag", "hadamard"})
_TOTALS = frozenset({Op.SUM, Op.PRODUCT, Op.INTEGRAL})


class Part(AtomKind):
    """The real or the imaginary part of an atom."""

    def __init__(self, name: str) -> None:
        self.name = name

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.is_real = True

    def sign(self, session: Session, atom: Atom) -> Signs:
        # A form or a determinant has a sign only where it is real.
        inner = atom.args[0].atoms[0]
        has_order = self is RE and (isinstance(inner.kind, words.Form) or inner.kind.name == "det")
        signs = inner.kind.sign(session, inner) if has_order else ANY
        return ANY if signs | ZERO == ANY else signs

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return parts(session, d(atom.args[0]))[self is IM]

    def reconcile(self, session: Session, poly: Poly) -> Poly:
        return cartesian(session, poly)


class Conjugate(Letter):
    """Of a letter that is not made of others."""

    name = "conj"

    def transposed(self, session: Session, atom: Atom) -> Poly | None:
        return atom.poly if transpose(session, atom.args[0]) == atom.args[0] else None

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        return conjugate(session, d(atom.args[0]))


RE, IM, CONJUGATE = Part("re"), Part("im"), Conjugate()


def _atom_by_atom(session: Session, poly: Poly, change: Callable[[Session, Atom], Poly]) -> Poly:
    """With other values for the atoms that may not be real."""
    terms = []
    for monomial, rest in poly.split(lambda atom: not atom.is_real).items():
        for atom, exponent in monomial:
            if not isinstance(exponent, int):
                raise UnsupportedError("a root of a value that may not be real")
            if atom.kind.is_base:
                value = _atom_by_atom(session, atom.base, change)
            else:
                value = session.remember((change, atom), change, session, atom)
            rest *= integer_power(session, value, exponent)
        terms.append(rest)
    return Poly.sum(terms)


@words.CONJUGATES.add()
def conjugate(session: Session, poly: Poly) -> Poly:
    return poly if poly.is_real else _atom_by_atom(session, poly, _conjugate)


def _conjugate(session: Session, atom: Atom) -> Poly:
    if atom.kind is IMAGINARY:
        return -atom.poly
    if atom.kind is CONJUGATE:
        return atom.args[0]
    if (known := _mirrored(session, atom)) is not None:
        return known
    if not atom.shape:
        return session.atom(RE, atom.poly) - imaginary_unit(session) * session.atom(IM, atom.poly)
    if is_square(atom) and is_stated(session, atom.poly, *HERMITIAN):
        return transpose(session, atom.poly)
    if is_square(atom) and is_stated(session, atom.poly, "unitary"):
        session.space.cite(FIELD, "unitarity")
        return inverse(session, transpose(session, atom.poly))
    return session.atom(CONJUGATE, atom.poly)


def _mirrored(session: Session, atom: Atom) -> Poly | None:
    """The conjugate of an operation that commutes with conjugation."""
    term = atom.term
    if (term.data if term.op is Op.CALL else term.op) in _WITH_REAL_COEFFICIENTS:
        return session.normal(term.map(lambda part: call("conj", part)))
    if term.op in _TOTALS or term.op is Op.EXPECT:
        body = int(term.op in _TOTALS)
        return session.normal(term.replaced((body,), call("conj", term.args[body])))
    if term.op is Op.POW and term.args[0] == E:
        return session.normal(E ** call("conj", term.args[1]))
    if term.op is Op.POW and (atom.shape or session.is_integer(session.scalar(term.args[1]))):
        return session.normal(call("conj", term.args[0]) ** term.args[1])
    return None


@CARTESIAN.add()
def cartesian(session: Session, poly: Poly) -> Poly:
    """The same value, in which the imaginary unit is the only scalar that is not real."""
    if all(atom.is_real or atom.shape or atom.kind is IMAGINARY for atom in poly.atoms):
        return poly
    return _atom_by_atom(session, poly, _cartesian)


def _cartesian(session: Session, atom: Atom) -> Poly:
    if atom.shape or atom.kind is IMAGINARY:
        return atom.poly
    term, i = atom.term, imaginary_unit(session)
    if (atom.kind.is_total or atom.kind.is_mean) and (body := operator_of(term).linear) is not None:
        real, imaginary = (session.normal(term.replaced((body,), call(p, term.args[body]))) for p in ("re", "im"))
        return real + i * imaginary
    mirror = _mirrored(session, atom)
    if mirror == atom.poly:
        return session.atom(RE, atom.poly)
    if mirror is not None and (other := mirror.atom) is not None and other < atom and not other.is_real:
        return session.atom(RE, mirror) - i * session.atom(IM, mirror)
    if mirror is not None and mirror.is_real:
        return mirror
    return session.atom(RE, atom.poly) + i * session.atom(IM, atom.poly)


def parts(session: Session, poly: Poly) -> tuple[Poly, Poly]:
    """The real and the imaginary part."""
    if poly.is_real:
        return poly, NIL
    if not poly.shape:
        return complex_parts(cartesian(session, poly))
    mirror = conjugate(session, poly)
    return (poly + mirror) / 2, imaginary_unit(session) * (mirror - poly) / 2


@reads(FIELD, "conj")
def _conj(session: Session, term: Term) -> Poly:
    return conjugate(session, session.normal(term.args[0]))


@reads(FIELD, "re", "im")
def _part(session: Session, term: Term) -> Poly:
    return parts(session, session.normal(term.args[0]))[term.data == "im"]


@reads(FIELD, "ket")
def _ket(session: Session, term: Term) -> Poly:
    size = words.dimensions(session.normal(term.args[1]))[0]
    return unit(session, session.real(term.args[0]) + 1, size)


@tactic("real and imaginary parts", rank=25)
def by_parts(session: Session, residual: Poly, wanted: Signs) -> bool:
    if residual.shape or residual.is_real or wanted != ZERO:
        return False
    real, imaginary = parts(session, residual)
    return establish(session, imaginary, ZERO) and establish(session, real, ZERO)


@tactic("conjugating an equation", rank=26)
def by_conjugate_equations(session: Session, residual: Poly, wanted: Signs) -> bool:
    """Only where the step itself takes parts, so that no other proof rests on a symbol's being real."""
    if session.depth or not any(atom.kind in (RE, IM, CONJUGATE) for atom in residual.deep):
        return False
    context, found = session.space.context, []
    for statement, trail, scope in session.facts.plain.get(Op.EQ, ()):
        if may_be_complex(statement, context) and not statement.names.isdisjoint(residual.free):
            names = ("conj",) if any(shape_of(side, context) for side in statement.args) else ("re", "im")
            found += [Premise(node(Op.EQ, *(call(n, side) for side in statement.args)), trail, scope) for n in names]
    return bool(found) and establish(session.assuming(*found), residual, wanted)
