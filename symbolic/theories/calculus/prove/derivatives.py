"""Derivatives, gradients and Jacobians, all read off the differential of the normal form."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ....prover.domains import CONDITIONS, Role
from ....prover.facts import cells
from ....prover.polynomial import NIL, UNIT, Atom, Monomial, Poly
from ....prover.rules import NEGATIVE, NONZERO, POSITIVE, ZERO, reads
from ....prover.session import Session
from ....prover.sets import EVERYWHERE, between, opened
from ....prover.workspace import Domain, Variable
from ....prover.writing import renamed, write
from ....terms.context import Context
from ....terms.sorts import Sort
from ....terms.term import INTEGERS, Op, Term, UnsupportedError, fresh_name, node, number, plain, substitute, symbol
from ...algebra.prove import CELL, SYMBOL
from ...exponential.prove.exponents import power
from ...matrices.prove.entries import unit
from ...matrices.prove.words import Form, dimensions, identity, letters_of, multiply, spelled, transpose
from ...piecewise.prove import INDICATOR, has_sign
from ...sums.prove.averages import Average

FIELD = "differentiation"


def differential(session: Session, poly: Poly, name: str, seed: Callable[[Atom], Poly]) -> Poly:
    """The differential, given that of each symbol or cell of one name."""
    known: dict[Atom, Poly] = {}

    def of_atom(atom: Atom) -> Poly:
        if atom not in known:
            session.space.meter.spend(5)
            if atom.kind in (SYMBOL, CELL) and atom.data == name:
                known[atom] = seed(atom)
            else:
                known[atom] = NIL if atom.kind is SYMBOL else atom.kind.differential(session, atom, d)
        return known[atom]

    def d(part: Poly) -> Poly:
        return Poly.sum(
            Poly.product(((other, e - (other is atom)) for other, e in monomial), coefficient) * change * exponent
            for monomial, coefficient in part
            for atom, exponent in monomial
            if name in atom.free and (change := of_atom(atom))
        )

    return d(poly)


def derivative(session: Session, poly: Poly, name: str) -> Poly:
    return differential(session, poly, name, lambda _: UNIT)


def _jumps(poly: Poly, name: str) -> list[Poly]:
    """What must not be zero for a formula to be smooth."""
    atoms = [atom for atom in sorted(poly.deep) if name in atom.free and atom.kind is INDICATOR]
    if any(isinstance(atom.data, Term) for atom in atoms):
        raise UnsupportedError("the derivative of the indicator of a set")
    return [atom.args[0] for atom in atoms if name in atom.args[0].free]


def _neighbourhood(session: Session, body: Term, point: Poly) -> Domain:
    """An open set around the point in which the signs that matter most stay the same."""

    def depends_on_signs(part: Term) -> bool:
        if part.op is Op.POW:
            return part.args[1].op is not Op.NUMBER or part.args[1].data.denominator != 1
        return part.op in (Op.INTEGRAL, Op.PDF, Op.PRODUCT, Op.SUM) or (
            part.op is Op.CALL and part.data in ("sqrt", "root")
        )

    if point.shape or not any(map(depends_on_signs, body.walk())):
        return EVERYWHERE
    low = next((end for end in (NIL, -UNIT) if session.shows(point - end, POSITIVE)), None)
    high = next((end for end in (NIL, UNIT) if session.shows(point - end, NEGATIVE)), None)
    return between(Op.INTERVAL, low, high)


@reads(FIELD, Op.DERIVATIVE)
def _derivative(session: Session, term: Term) -> Poly:
    point = session.normal(term.args[2])
    if not point.is_real:
        raise UnsupportedError("a derivative at a point that may not be real")
    if _moves_a_law(session, term):
        raise UnsupportedError("a derivative in a parameter of a distribution that is stated at one point")
    # The variable has the shape of the point.
    declared = Sort((write(point.shape[0]), write(point.shape[1]))) if point.shape else None
    variable, inner = opened(session, term, _neighbourhood(session, term.args[1], point), declared)
    body = session.normal(inner)
    for jump in _jumps(body, variable.name):
        if not session.shows(session.substituted(jump, variable.name, point), NONZERO):
            raise UnsupportedError("a derivative at what may be a jump")
    if session.at(variable).shape:
        slope = gradient(session, body, variable.name, variable.declared)
    else:
        slope = derivative(session, body, variable.name)
    return _at_point(session, slope, variable.name, point)


def _moves_a_law(session: Session, term: Term) -> bool:
    facts, (variable, body, _) = session.facts, term.args
    premises = [*facts.plain.get(Op.DISTRIBUTED, ()), *(g.premise for g in facts.general.get(Op.DISTRIBUTED, ()))]
    laws = (premise.statement.args for premise in premises)
    averaged = any(part.op in (Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE, Op.LAW) for part in body.walk())
    return averaged and any(variable.data in law.names and subject.names & body.names for subject, law in laws)


def _at_point(session: Session, poly: Poly, name: str, point: Poly) -> Poly:
    """Substitute. An atom that is written as a DERIVATIVE is moved directly, or reading it would lead back here."""
    parts = []
    for monomial, rest in poly.split(lambda atom: name in atom.free and atom.kind.is_derivative).items():
        part = session.substituted(rest, name, point)
        for atom, count in monomial:
            moved = atom.kind.moved(session, atom, *(session.substituted(arg, name, point) for arg in atom.args))
            part *= moved if count == 1 else power(session, moved, Poly.number(count))
        parts.append(part)
    return Poly.sum(parts)


def gradient(
    session: Session, body: Poly, name: str, sort: Sort, moves: Callable[[Atom], Poly] = lambda _: UNIT
) -> Poly:
    """`moves` is 1 for the cells of that name in which it is taken, and 0 for the others."""
    taken = {name, *(a.data.name for a in body.deep if isinstance(a.data, Variable)), *body.free}
    step = session.variable(EVERYWHERE, taken, sort)
    change = differential(session, body, name, lambda atom: moves(atom) * session.at(step))
    if body.shape and (dimensions(body)[1] != UNIT or dimensions(session.at(step))[1] != UNIT):
        raise UnsupportedError("the derivative of a matrix in a matrix")
    return _coefficient(session, change, session.at(step).atoms[0])


def _coefficient(session: Session, change: Poly, step: Atom) -> Poly:
    """The G of a differential tr(Gᵀ dX), or the J of a differential J dx."""
    return Poly.sum(_of_monomial(session, monomial, step) * coefficient for monomial, coefficient in change)


def _of_monomial(session: Session, monomial: Monomial, step: Atom) -> Poly:
    carriers = [(atom, e) for atom, e in monomial if step.data in atom.free]
    if len(carriers) != 1 or carriers[0][1] != 1:
        raise UnsupportedError("a differential that is not linear")
    atom = carriers[0][0]
    rest = Poly.product(power for power in monomial if power[0] is not atom)
    letters = letters_of(atom)
    at = next(at for at, letter in enumerate(letters) if step.data in letter.free)
    before, letter, after = spelled(session, letters[:at]), letters[at], spelled(session, letters[at + 1 :])
    if isinstance(letter.kind, Average):
        measure = letter.kind.measure(session, letter, Poly.product(monomial).free)
        if any(measure.varies(session, other) for other in (*rest.atoms, *before.atoms, *after.atoms)):
            raise UnsupportedError("a gradient through an expectation")
        inner = multiply(session, before, measure.body(session, letter), after)
        inner = atom.kind.closed(session, inner) if isinstance(atom.kind, Form) else inner
        return measure.close(session, _coefficient(session, rest * inner, step))
    if step.poly not in (letter.poly, transpose(session, letter.poly)):
        raise UnsupportedError("a gradient through such a matrix")
    unit_matrix = identity(session, dimensions(step)[0])
    if atom.shape:
        if letter is not step or at + 1 < len(letters):
            raise UnsupportedError("such a Jacobian")
        return rest * multiply(session, before, unit_matrix)
    around = multiply(session, after, before) if len(letters) > 1 else unit_matrix
    found = transpose(session, around) if letter is step else around
    return multiply(session, rest, transpose(session, found)) if rest.shape else rest * found


@reads(FIELD, Op.PARTIAL)
def _partial(session: Session, term: Term) -> Poly:
    """In one cell of a table or entry of a matrix. The facts are about one point, so the table is renamed."""
    body, target = term.args
    table = target.args[0] if target.op is Op.ENTRY else target
    if table.op is not (Op.SYMBOL if target.op is Op.ENTRY else Op.INDEXED):
        raise UnsupportedError("a derivative in such an expression")
    name = fresh_name(table.data + "′" * 4, body.names)
    poly = session.normal(renamed(body, {table.data: name}))
    indices = [session.real(index) for index in target.args[target.op is Op.ENTRY :]]
    if _jumps(poly, name):
        raise UnsupportedError("a derivative at what may be a jump")
    # A bound index would be captured by the sums in the body, so a stand-in takes its place.
    standing = {
        f"{name}§{position}": write(index) for position, index in enumerate(indices) if session.space.scope(index.free)
    }
    indices = [
        session.normal(symbol(key)) if (key := f"{name}§{at}") in standing else index
        for at, index in enumerate(indices)
    ]

    def seed(atom: Atom) -> Poly:
        if target.op is Op.ENTRY:
            rows, columns = dimensions(atom)
            return multiply(
                session, unit(session, indices[0], rows), transpose(session, unit(session, indices[-1], columns))
            )
        result = UNIT
        for arg, index in zip(atom.args, indices, strict=True):
            result *= has_sign(session, arg - index, ZERO)
        return result

    if target.op is Op.INDEXED and (shape := session.normal(target).shape):
        slope = gradient(session, poly, name, Sort((write(shape[0]), write(shape[1]))), seed)
    else:
        slope = differential(session, poly, name, seed)
    return session.normal(substitute(renamed(write(slope), {name: table.data}), standing))


@CONDITIONS.add()
def _of_cell(term: Term, context: Context) -> Iterator[tuple[Term, Role]]:
    """The cell that a derivative is taken in is one of those that the sums range over."""
    if term.op is not Op.PARTIAL or term.args[1].op is not Op.INDEXED:
        return
    body, cell = term.args
    start = cell.with_args((number(0),))
    if len(cell.args) == 1 and cell.args[0].op is Op.SYMBOL and start in plain(body).walk():
        yield node(Op.NE, *cell.args, *start.args), Role.ASSUMED  # a derivative in xₜ holds x₀ fixed
    for position, index in enumerate(cell.args):
        yield node(Op.MEMBER, index, INTEGERS), Role.IMPLICIT
        for total in body.walk():
            if total.op in (Op.SUM, Op.PRODUCT) and total.args[2].op is Op.RANGE and total.args[2].names <= body.names:
                if ((Op.INDEXED, cell.data), position, total.args[0]) in cells(total.args[1]):
                    yield node(Op.MEMBER, index, total.args[2]), Role.ASSUMED
                    break
