"""Suprema: constants and positive factors come out, each value is below, and any bound on all values is above.

An infimum is the negative of a supremum, and a maximum that is written is taken to exist.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ...prover.factoring import reciprocal
from ...prover.facts import CONSEQUENCES, cells
from ...prover.polynomial import NIL, Atom, Poly, content, divided
from ...prover.rules import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    AtomKind,
    Signs,
    mirrored,
    reads,
    tactic,
)
from ...prover.search import establish
from ...prover.session import Session
from ...prover.sets import LINE, conditions_of, contains, domain_of, opened
from ...prover.workspace import Premise, Variable
from ...prover.writing import write
from ...terms.context import Context
from ...terms.term import Op, Term, node, substitute, symbol
from ..calculus.prove.derivatives import derivative, gradient
from ..exponential.prove.powers import logarithm
from ..inequalities.prove.gaps import RELATED, Scene, at_most
from ..matrices.prove.words import Form, size_of

FIELD = "extrema"
_LARGEST = ("max", "sup", "argmax")
_AVERAGES = frozenset({Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE})
_MAX_DEPTH, _MAX_POINTS = 2, 6


class Extremum(AtomKind):
    """`data` is its variable."""

    continuous = False

    def __init__(self, name: str) -> None:
        self.name, self.is_increasing = name, name == "sup"

    def write(self, atom: Atom) -> Term:
        return node(Op.EXTREMUM, atom.data.term, write(atom.args[0]), atom.data.domain.term, data=self.name)

    def prepare(self, session: Session, atom: Atom) -> None:
        variable: Variable = atom.data
        atom.free = (atom.free | variable.free) - {variable.name}
        atom.random = atom.random or any(session.space.declared(name).random for name in variable.domain.free)
        if self is PLACE:
            atom.shape = size_of(session, variable.declared.shape)

    def sign(self, session: Session, atom: Atom) -> Signs:
        signs = session.sign(atom.args[0]) if self is SUPREMUM else ANY
        return NONPOSITIVE if signs == NEGATIVE else ANY if signs & NONZERO == NONZERO else signs

    def moved(self, session: Session, atom: Atom, *args: Poly) -> Poly:
        return supremum(session, atom.data, args[0])


SUPREMUM, PLACE = Extremum("sup"), Extremum("argmax")


def _taken_apart(session: Session, variable: Variable, body: Poly, allowed: Signs) -> tuple[Poly, Poly, Poly]:
    """A constant, a factor with one of the allowed signs, and what is left of the body."""
    constant = Poly({m: c for m, c in body if all(variable.name not in atom.free for atom, _ in m)})
    if not (rest := body - constant):
        return constant, NIL, NIL
    factor = Poly.number(abs(rest.primitive()[0]))
    rest = rest / factor.offset
    for atom, exponent in content(rest).items():
        if variable.name not in atom.free:
            for side in (1, -1):
                if session.shows(power := Poly.product([(atom, exponent)], side), allowed):
                    factor, rest = factor * power, divided(rest, {atom: exponent}) * side
                    break
    coefficients = set(rest.split(lambda atom: variable.name in atom.free).values())
    if len(coefficients) == 1 and len(shared := coefficients.pop()) > 1:
        for side in (1, -1):
            if session.shows(shared * side, allowed):
                core = Poly.sum(Poly.product(m, side) for m in rest.split(lambda atom: variable.name in atom.free))
                return constant, factor * shared * side, core
    return constant, factor, rest


def _atom(session: Session, kind: Extremum, variable: Variable, body: Poly) -> Poly:
    first = session.variable(variable.domain, body.free - {variable.name}, variable.declared)
    return session.atom(
        kind, session.substituted(body, variable.name, first.term) if first != variable else body, data=first
    )


def supremum(session: Session, variable: Variable, body: Poly) -> Poly:
    constant, factor, rest = _taken_apart(session, variable, body, NONNEGATIVE)
    return constant + factor * _atom(session, SUPREMUM, variable, rest) if rest else constant


def _vertex(session: Session, variable: Variable, body: Poly) -> Poly | None:
    """Where a concave quadratic with the same curvature in every direction is greatest."""
    name, point = variable.name, session.at(variable)
    if any(name in atom.free and atom.args and not isinstance(atom.kind, Form) for atom in body.atoms):
        return None
    slope = gradient(session, body, name, variable.declared) if point.shape else derivative(session, body, name)
    line = slope.linear_in(point.atoms[0])
    if line is None or name in line[0].free | line[1].free or line[0].shape or not session.shows(line[0], NEGATIVE):
        return None
    vertex = -line[1] * reciprocal(session, line[0])
    is_free = variable.domain.op is Op.WHOLE or variable.domain == LINE
    return vertex if is_free or (not point.shape and contains(session, variable.domain.term, vertex)) else None


@reads(FIELD, Op.EXTREMUM)
def _extremum(session: Session, term: Term) -> Poly:
    variable, inner = opened(session, term, domain_of(session, term.args[2]))
    side = 1 if term.data in _LARGEST else -1
    body = session.real(inner) * side
    if (vertex := session.attempt(_vertex, session, variable, body)) is not None:
        session.space.cite(FIELD, "the vertex of a quadratic")
        return vertex if term.data.startswith("arg") else session.substituted(body, variable.name, vertex) * side
    if term.data.startswith("arg"):
        return _atom(session, PLACE, variable, _taken_apart(session, variable, body, POSITIVE)[2])
    return supremum(session, variable, body) * side


@tactic("least upper bound", rank=8)
def at_every_element(session: Session, residual: Poly, wanted: Signs) -> bool:
    """What is at least each value is at least their supremum."""
    if wanted not in (NONNEGATIVE, NONPOSITIVE) or session.depth > _MAX_DEPTH or residual.shape:
        return False
    for atom in reversed(residual.atoms):
        parts = residual.linear_in(atom) if atom.kind is SUPREMUM else None
        if parts and session.shows(parts[0], mirrored(wanted)):
            variable = session.variable(atom.data.domain, residual.free, atom.data.declared)
            value = session.substituted(atom.args[0], atom.data.name, variable.term)
            scope = session.space.scope([variable.name])
            known = [] if atom.random else conditions_of(variable.term, variable.domain.term)
            inner = session.assuming(*(Premise(condition, 0, scope) for condition in known))
            inner.depth += 1
            if establish(inner, parts[0] * value + parts[1], wanted):
                return True
    return False


@tactic("an increasing function keeps the place of a maximum", rank=9)
def same_place(session: Session, residual: Poly, wanted: Signs) -> bool:
    places = [atom for atom in residual.atoms if atom.kind is PLACE]
    if wanted != ZERO or len(places) != 2 or residual not in (gap := places[0].poly - places[1].poly, -gap):
        return False
    for first, second in permutations(places):
        for body in _increased(session, first.args[0]) if first.data == second.data else ():
            if _taken_apart(session, first.data, body, POSITIVE)[2] == second.args[0]:
                return True
    return False


def _increased(session: Session, body: Poly) -> Iterator[Poly]:
    """Strictly increasing functions of a body that keeps to one sign."""
    for side in (1, -1):
        if session.shows(body * side, NONNEGATIVE):
            yield logarithm(session, body * side) * side
            yield body * body * side


def _candidates(scene: Scene, extremum: Term) -> list[Term]:
    """The terms that stand, somewhere in the goal, where the variable does in the body."""
    variable, body, _ = extremum.args
    places = {(head, at) for head, at, arg in cells(body) if arg == variable}
    space, names = scene.space, scene.goal.free.union(*(atom.free for atom in scene.poly.deep))
    found = [arg for head, at, arg in cells(write(scene.poly)) if (head, at) in places]
    if not places:
        found = [symbol(name) for name in sorted(names) if name in space.variables or name not in body.names]
    return list(dict.fromkeys(found))[:_MAX_POINTS]


def _belongs(session: Session, point: Term, extremum: Term) -> bool:
    variable, _, where = extremum.args
    value = session.normal(point)
    if bool(value.shape) != bool(session.space.declared(variable.data).shape):
        return False
    if _AVERAGES & extremum.ops and (value.random or session.normal(extremum).random):
        return False  # it would be averaged over too
    if value.atom is not None and value.atom.kind is PLACE and value.atom.data.domain == domain_of(session, where):
        return True
    return contains(session, where, value)


@RELATED.add("a bound on all values")
def _values(scene: Scene) -> Iterator[Term]:
    session = scene.session
    for extremum in scene.written(Op.EXTREMUM) if Op.EXTREMUM in scene.space.met else ():
        variable, body, _ = extremum.args
        best = substitute(body, {variable.data: extremum}) if extremum.data.startswith("arg") else extremum
        for point in _candidates(scene, extremum):
            if session.attempt(_belongs, session, point, extremum):
                value = substitute(body, {variable.data: point})
                yield at_most(value, best) if extremum.data in _LARGEST else at_most(best, value)


@CONSEQUENCES.add()
def _of_a_place(statement: Term, context: Context) -> Iterator[Term]:
    """x = argmin f says that no value of f is less than f(x)."""
    if statement.op is Op.EQ and statement.args[1].op is Op.EXTREMUM and statement.args[1].data.startswith("arg"):
        place, (variable, body, where) = statement.args[0], statement.args[1].args
        if variable.data not in place.names and _AVERAGES.isdisjoint(body.ops):
            pair = body, substitute(body, {variable.data: place})
            yield node(
                Op.FORALL, variable, at_most(*(pair if statement.args[1].data in _LARGEST else pair[::-1])), where
            )
