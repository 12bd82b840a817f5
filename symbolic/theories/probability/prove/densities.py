"""Densities: the standard ones, and the marginals and conditionals of an arbitrary joint law."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from ....prover.domains import CONDITIONS, Role
from ....prover.factoring import reciprocal
from ....prover.facts import CONSEQUENCES
from ....prover.polynomial import UNIT, Atom, Poly
from ....prover.rules import NONNEGATIVE, POSITIVE, AtomKind, Differential, Signs, reads
from ....prover.session import Session
from ....prover.sets import between, domain_of, oriented
from ....prover.writing import write
from ....terms.context import Context
from ....terms.term import REALS, Op, Term, UnsupportedError, node
from ...matrices.prove.words import multiply, trace, transpose
from ...piecewise.prove import indicator
from ...sums.prove.binders import INTEGRAL, SUM, Over
from ..families import FAMILIES, density, requirements, support
from ..slices import is_slice
from .runs import Run, joined

FIELD = "densities"
Slot: TypeAlias = tuple[str, tuple[Poly, ...]]


class Joint(AtomKind):
    """`data` is the law's name, and for each slot its label and number of arguments."""

    name, is_unknown = "density", True
    continuous = False

    def slots(self, atom: Atom) -> list[Slot]:
        """Each slot's label, with its value and indices."""
        args = iter(atom.args)
        return [(label, tuple(next(args) for _ in range(count))) for label, count in atom.data[1]]

    def write(self, atom: Atom) -> Term:
        slots = tuple(Term(Op.SLOT, tuple(map(write, args)), label) for label, args in self.slots(atom))
        return Term(Op.DENSITY, (Term(Op.TUPLE, slots), Term(Op.TUPLE)), atom.data[0])

    def sign(self, session: Session, atom: Atom) -> Signs:
        session.space.note(Role.TACIT)
        return POSITIVE

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        parts = []
        for position, arg in enumerate(atom.args):
            if change := d(arg):
                slope = self.slope(session, atom, position)
                paired = trace(session, multiply(session, transpose(session, slope), change)) if arg.shape else None
                parts.append(slope * change if paired is None else paired)
        return Poly.sum(parts)

    def slope(self, session: Session, atom: Atom, position: int) -> Poly:
        return session.atom(SLOPE, *atom.args, data=(atom.data, position))


class Slope(AtomKind):
    """The derivative of a joint density. `data` is the density's, and the position of the argument."""

    is_derivative = True

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.shape = atom.args[atom.data[1]].shape

    def moved(self, session: Session, atom: Atom, *args: Poly) -> Poly:
        if args[atom.data[1]].shape != atom.shape:
            raise UnsupportedError("the gradient of a density at zero")
        return super().moved(session, atom, *args)

    def write(self, atom: Atom) -> Term:
        (name, layout), position = atom.data
        place = Term(Op.SYMBOL, data="§§")
        args = iter(place if at == position else write(arg) for at, arg in enumerate(atom.args))
        slots = tuple(Term(Op.SLOT, tuple(next(args) for _ in range(count)), label) for label, count in layout)
        body = Term(Op.DENSITY, (Term(Op.TUPLE, slots), Term(Op.TUPLE)), name)
        return node(Op.DERIVATIVE, place, body, write(atom.args[position]))


JOINT, SLOPE = Joint(), Slope()


def _joint(session: Session, name: str, slots: list[Slot]) -> Poly:
    if any(is_slice(label) for label, _ in slots):
        slots = _with_runs_joined(session, slots)
    slots = sorted(dict.fromkeys(slots), key=lambda slot: (slot[0], [sorted(arg.terms.items()) for arg in slot[1][1:]]))
    if len({(label, args[1:]) for label, args in slots}) < len(slots):
        raise UnsupportedError("a density with two values for one variable")
    layout = tuple((label, len(args)) for label, args in slots)
    return session.atom(JOINT, *(arg for _, args in slots for arg in args), data=(name, layout)) if slots else UNIT


def _with_runs_joined(session: Session, slots: list[Slot]) -> list[Slot]:
    runs, others = [], []
    for label, (value, *indices) in slots:
        run = Run.of(label, indices)
        if run and value == session.normal(Term(Op.INDEXED, tuple(map(write, indices)), label)):
            runs.append(run)
        else:
            others.append((label, (value, *indices)))
    return others + [(cell.data, tuple(map(session.normal, (cell, *cell.args)))) for cell in joined(runs)]


@reads(FIELD, Op.DENSITY)
def _density(session: Session, term: Term) -> Poly:
    own, given = ([(slot.data, tuple(map(session.normal, slot.args))) for slot in part.args] for part in term.args)
    session.space.cite(FIELD, "product rule of probability", given)
    return _joint(session, term.data, own + given) * reciprocal(session, _joint(session, term.data, given))


@SUM.evaluations.add("marginalisation", rank=10)
@INTEGRAL.evaluations.add("marginalisation", rank=10)
def marginal(session: Session, over: Over, body: Poly) -> Poly | None:
    atom = body.atom
    if atom is not None and atom.kind is SLOPE:
        return _marginal_slope(session, over, atom)
    on_the_line = over.kind is INTEGRAL and over.domain == domain_of(session, REALS)
    if atom is None or atom.kind is not JOINT or not (on_the_line or over.domain.op is Op.WHOLE):
        return None
    slots = JOINT.slots(atom)
    varying = [slot for slot in slots if any(over.variable.name in arg.free for arg in slot[1])]
    (label, (value, *indices)), others = varying[0], [slot for slot in slots if slot not in varying]
    if len(varying) > 1 or not (on_the_line or label == over.domain.data) or value != session.at(over.variable):
        return None
    return None if any(over.variable.name in index.free for index in indices) else _joint(session, atom.data[0], others)


def _marginal_slope(session: Session, over: Over, atom: Atom) -> Poly | None:
    """The derivative in another slot passes through the sum or integral."""
    slope = atom.term
    if over.variable.name in slope.args[2].names:
        return None
    total = node(over.kind.op, over.variable.term, slope.args[1], over.domain.term)
    if any(inner.kind is over.kind for inner in session.normal(total).atoms):
        return None
    return session.normal(slope.with_args((slope.args[0], total, slope.args[2])))


@reads(FIELD, Op.PDF)
def _standard(session: Session, term: Term) -> Poly:
    value, law = term.args
    if law.op is not Op.DISTRIBUTION or law.data not in FAMILIES:
        raise UnsupportedError("an unknown distribution")
    inside = UNIT if support(law) == REALS else indicator(session, node(Op.MEMBER, value, support(law)))
    return inside and inside * session.scalar(
        density(value, law, session.space.scoped_context(value.names | law.names))
    )


def _factors(body: Term) -> Iterator[Term]:
    if body.op is Op.MUL:
        yield from (factor for arg in body.args for factor in _factors(arg))
    else:
        yield from _factors(body.args[0]) if body.op in (Op.DIV, Op.NEG) else [body]


def standard_factors(binder: Term) -> list[Term]:
    """The factors of a body that are standard densities in the bound variable."""
    variable = binder.args[0]
    found = (factor for factor in _factors(binder.args[1]) if factor.op is Op.PDF and factor.args[0] == variable)
    return [pdf for pdf in found if pdf.args[1].data in FAMILIES and variable.data not in pdf.args[1].names]


def cut_to_support(session: Session, binder: Term) -> Term:
    """The set of a sum or integral, without the part where a density in its body is zero."""
    where = binder.args[2]
    for pdf in standard_factors(binder)[:1]:
        inner = domain_of(session, support(pdf.args[1]))
        if (inner.op is Op.RANGE) != (binder.op is Op.SUM):
            break
        if where.op is Op.WHOLE:
            return inner.term
        outer, side = oriented(session, where)
        if outer.op is inner.op and side > 0 and outer.data in (None, "()"):
            low, high = _tighter(session, outer.low, inner.low, 1), _tighter(session, outer.high, inner.high, -1)
            if low is None or high is None or session.shows(high - low, NONNEGATIVE):
                return between(inner.op, low, high).term
    return where


def _tighter(session: Session, outer: Poly | None, inner: Poly | None, side: int) -> Poly | None:
    return (
        inner if outer is None or (inner is not None and session.shows((inner - outer) * side, NONNEGATIVE)) else outer
    )


def total_mass(session: Session, binder: Term, where: Term) -> Poly | None:
    """The integral of a constant multiple of a normal density, which may be over vectors."""
    variable, weights = binder.args[0], standard_factors(binder)
    if len(weights) != 1 or weights[0].args[1].data not in ("normal", "matrix-normal"):
        return None
    rest = without_factor(binder.args[1], weights[0])
    domain, side = oriented(session, where)
    return (
        session.normal(rest) * side if variable.data not in rest.names and domain == domain_of(session, REALS) else None
    )


def without_factor(body: Term, factor: Term) -> Term:
    if body == factor:
        return write(UNIT)
    if body.op is Op.MUL:
        return body.map(lambda arg: without_factor(arg, factor))
    return (
        body.with_args((without_factor(body.args[0], factor), *body.args[1:])) if body.op in (Op.DIV, Op.NEG) else body
    )


@CONDITIONS.add()
def _conditions(term: Term, context: Context) -> Iterator[tuple[Term, Role]]:
    if term.op is Op.PDF:
        yield from ((needed, Role.ASSUMED) for needed in _in_support(term.args[0], term.args[1], context))
    elif term.op is Op.DENSITY:
        yield node(Op.GT, term, 0), Role.TACIT


@CONSEQUENCES.add()
def _consequences(statement: Term, context: Context) -> list[Term]:
    return _in_support(statement.args[0], statement.args[1], context) if statement.op is Op.DISTRIBUTED else []


@CONSEQUENCES.add()
def _positive_factor(statement: Term, context: Context) -> list[Term]:
    """Where a density is a product of others and one more factor, that one is positive as they are."""
    if statement.op is not Op.EQ or statement.args[0].op is not Op.DENSITY or statement.args[1].op is not Op.MUL:
        return []
    others = [factor for factor in statement.args[1].args if not _is_of_densities(factor)]
    return [node(Op.GT, others[0], 0)] if len(others) == 1 and others[0].op is Op.APPLY else []


def _is_of_densities(term: Term) -> bool:
    parts = {Op.MUL: term.args, Op.PRODUCT: term.args[1:2]}.get(term.op)
    return all(map(_is_of_densities, parts)) if parts else term.op is Op.DENSITY


def _in_support(value: Term, law: Term, context: Context) -> list[Term]:
    return [*requirements(law, context), node(Op.MEMBER, value, support(law))] if law.data in FAMILIES else []
