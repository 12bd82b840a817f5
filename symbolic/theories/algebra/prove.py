"""Numbers, symbols, tables, unknown functions, and the four operations."""

from __future__ import annotations

from flint import arb

from ...prover.factoring import IMAGINARY, reciprocal
from ...prover.polynomial import UNIT, Atom, Poly
from ...prover.rules import POSITIVE, AtomKind, Differential, reads
from ...prover.session import Session
from ...prover.sets import EVERYWHERE
from ...prover.writing import write
from ...terms.sorts import Sort
from ...terms.term import PI, Op, Term, UnsupportedError, node, substitute, symbol
from ..matrices.prove.definiteness import grant_square
from ..matrices.prove.words import FIELD as MATRICES
from ..matrices.prove.words import dimensions, multiply, size_of, trace, transpose


class Named(AtomKind):
    """A symbol, or a cell of a table. `data` is its name."""

    def __init__(self, op: Op) -> None:
        self.op = op
        self.continuous, self.is_derivative = op is not Op.INDEXED, op is Op.APPLY

    def name_of(self, atom: Atom) -> str:
        return str(atom.data[0] if self.is_derivative else atom.data)

    def write(self, atom: Atom) -> Term:
        return Term(self.op, tuple(map(write, atom.args)), atom.data)

    def prepare(self, session: Session, atom: Atom) -> None:
        name = self.name_of(atom)
        declared = session.space.declared(name)
        atom.free |= session.space.closure([name])
        atom.random = atom.random or declared.random
        atom.is_real = atom.is_real and not declared.is_complex
        atom.shape = size_of(session, declared.shape)

    def is_integer(self, session: Session, atom: Atom) -> bool:
        variable = session.space.variables.get(self.name_of(atom))
        if variable is None:
            return False
        where = variable.domain.term
        return (where.args[0] if where.op is Op.WITHOUT else where).op is Op.RANGE


class Function(Named):
    """An unknown function. `data` is its name, and how often it is differentiated in each argument."""

    def write(self, atom: Atom) -> Term:
        name, orders = atom.data
        places = [symbol(f"§§{position}") for position in range(len(orders))]
        term = Term(Op.APPLY, tuple(places), name)
        for place, order in zip(places, orders, strict=True):
            for _ in range(order):
                term = node(Op.DERIVATIVE, place, term, place)
        return substitute(term, {place.data: write(arg) for place, arg in zip(places, atom.args, strict=True)})

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        parts = []
        for position, arg in enumerate(atom.args):
            if not (change := d(arg)):
                continue
            if not arg.shape:
                parts.append(self.slope(session, atom, position) * change)
            elif atom.shape or any(atom.data[1]):
                raise UnsupportedError("the derivative of an unknown matrix in a matrix")
            else:
                place = session.variable(EVERYWHERE, (), Sort((write(arg.shape[0]), write(arg.shape[1]))))
                slope = session.atom(GRADIENT, *atom.args, data=(atom.data[0], position, place, 1))
                parts.append(trace(session, multiply(session, transpose(session, slope), change)))
        return Poly.sum(parts)

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        name, orders = atom.data
        raised = tuple(order + (place == position) for place, order in enumerate(orders))
        return session.atom(self, *atom.args, data=(name, raised))


class Gradient(Named):
    """Of an unknown function. `data` is its name, the argument, a variable of that shape, and the order: 1 or 2."""

    def write(self, atom: Atom) -> Term:
        name, position, place, order = atom.data
        places = [place.term if at == position else symbol(f"§§{at}") for at in range(len(atom.args))]
        term = Term(Op.APPLY, tuple(places), name)
        for _ in range(order):
            term = node(Op.DERIVATIVE, place.term, term, place.term)
        return substitute(term, {place.data: write(arg) for place, arg in zip(places, atom.args, strict=True)})

    def prepare(self, session: Session, atom: Atom) -> None:
        super().prepare(session, atom)
        shape = size_of(session, atom.data[2].declared.shape)
        atom.shape = (shape[0], shape[0]) if shape and atom.data[3] == 2 else shape

    def transposed(self, session: Session, atom: Atom) -> Poly | None:
        return atom.poly if atom.data[3] == 2 else None

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        name, position, place, order = atom.data
        others = (arg for at, arg in enumerate(atom.args) if at != position)
        if order == 2 or dimensions(atom)[1] != UNIT or any(map(d, others)):
            raise UnsupportedError("such a higher derivative of an unknown function")
        hessian = session.atom(self, *atom.args, data=(name, position, place, 2))
        return multiply(session, hessian, d(atom.args[position]))


class Pi(AtomKind):
    signs, ball = POSITIVE, staticmethod(arb.pi)

    def write(self, atom: Atom) -> Term:
        return PI


SYMBOL, CELL, FUNCTION = Named(Op.SYMBOL), Named(Op.INDEXED), Function(Op.APPLY)
GRADIENT, _PI = Gradient(Op.APPLY), Pi()


def pi(session: Session) -> Poly:
    return session.intern(_PI).poly


def imaginary_unit(session: Session) -> Poly:
    return session.intern(IMAGINARY, data=Term(Op.CONSTANT, data="i")).poly


@reads("", Op.NUMBER)
def _number(session: Session, term: Term) -> Poly:
    return Poly.number(term.data)


@reads("", "pi", "i")
def _constant(session: Session, term: Term) -> Poly:
    return pi(session) if term == PI else imaginary_unit(session)


@reads("", Op.SYMBOL, Op.INDEXED)
def _named(session: Session, term: Term) -> Poly:
    session.space.cite(MATRICES, when=session.space.declared(term.data).shape)
    return _in_parts(
        session, term, session.atom(CELL if term.args else SYMBOL, *map(session.normal, term.args), data=term.data)
    )


@reads("", Op.APPLY)
def _function(session: Session, term: Term) -> Poly:
    orders = (0,) * len(term.args)
    return _in_parts(session, term, session.atom(FUNCTION, *map(session.normal, term.args), data=(term.data, orders)))


def _in_parts(session: Session, term: Term, value: Poly) -> Poly:
    return session.cartesian(value) if session.space.declared(term.data).is_complex else value


@reads("", Op.ADD)
def _add(session: Session, term: Term) -> Poly:
    parts = [session.normal(arg) for arg in term.args]
    if len({part.shape for part in parts if part}) > 1:
        raise UnsupportedError("a sum of terms of different shapes")
    session.space.meter.spend(sum(map(len, parts)) // 4)
    return Poly.sum(parts)


@reads("", Op.NEG)
def _negate(session: Session, term: Term) -> Poly:
    return -session.normal(term.args[0])


def _factors_of(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors_of(arg)] if term.op is Op.MUL else [term]


@reads("", Op.MUL)
def _multiply(session: Session, term: Term) -> Poly:
    parts = [session.normal(arg) for arg in term.args]
    product = multiply(session, *parts)
    if len(product) > 1 and not product.shape and any(part.shape for part in parts):
        grant_square(session, product, [session.normal(factor) for factor in _factors_of(term)])
    return product


@reads("", Op.DIV)
def _divide(session: Session, term: Term) -> Poly:
    return session.normal(term.args[0]) * inverse_of(session, term.args[1])


def inverse_of(session: Session, term: Term) -> Poly:
    """The reciprocal of a scalar, factor by factor as it is written, which saves factoring it again."""
    if term.op is Op.POW and term.args[1].op is Op.NUMBER and (count := term.args[1].data).denominator == 1:
        if count > 0:
            return inverse_of(session, term.args[0]) ** int(count)
    elif term.op is Op.MUL and not any(session.normal(arg).shape for arg in term.args):
        result = UNIT
        for arg in term.args:
            result *= inverse_of(session, arg)
        return result
    return reciprocal(session, session.scalar(term))
