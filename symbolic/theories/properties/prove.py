"""Instances of the named properties, at the points where the function or its gradient is taken."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ...prover.congruence import MONOTONE, Pair, factors_of, summands
from ...prover.facts import CONSEQUENCES
from ...prover.rules import NONNEGATIVE, ZERO
from ...prover.search import compare
from ...prover.session import Session
from ...prover.sets import domain_of, evident, opened
from ...prover.workspace import Effort
from ...prover.writing import joined
from ...terms.context import Context
from ...terms.term import ONE, Op, Term, node
from ...terms.term import ZERO as NOUGHT
from ..inequalities.prove.gaps import RELATED, Scene, at_most
from .laws import LAWS, Function

_MAX_POINTS = 4
_PLACES = ("least-at", "greatest-at")
_TITLES = {"convex": "convexity", "concave": "concavity", "strongly-convex": "strong convexity", "smooth": "smoothness"}


def _function_of(application: Term) -> Function | None:
    count = application.data.count("#")
    if len(application.args) != count + 1:
        return None
    return Function(Term(Op.INDEXED if count else Op.SYMBOL, application.args[:-1], application.data))


def _properties(session: Session, function: Function) -> Iterator[Term]:
    for statement, trail, _ in session.facts.about(Op.HAS, function.subject):
        if statement.data in LAWS and statement.args[0] == function.subject:
            session.space.used |= trail
            yield statement


def _points(scene: Scene) -> dict[Function, list[Term]]:
    found: dict[Function, dict[object, Term]] = {}
    for term in scene.written(Op.APPLY, Op.DERIVATIVE):
        application = term if term.op is Op.APPLY else term.args[1]
        is_plain = term is application or application.args[-1:] == term.args[:1]
        if application.op is Op.APPLY and is_plain and (function := _function_of(application)):
            found.setdefault(function, {}).setdefault(scene.session.normal(term.args[-1]), term.args[-1])
    return {function: list(points.values())[:_MAX_POINTS] for function, points in found.items()}


def _instances(scene: Scene, name: str) -> Iterator[Term]:
    """A law with a gradient is used only where that gradient is written, and so exists."""
    session, facts = scene.session, scene.session.facts
    stated = [*facts.plain.get(Op.HAS, ()), *(general.premise for general in facts.general.get(Op.HAS, ()))]
    if all(premise.statement.data != name for premise in stated):
        return
    for function, points in _points(scene).items():
        known = list(_properties(session, function))
        places = [each.args[1] for each in known if each.data in _PLACES]
        everywhere = list(dict.fromkeys((*points, *places)))
        for statement in (each for each in known if each.data == name):
            for law, x, y in product(LAWS[name], everywhere, everywhere):
                instance = law(function, statement.args[-1], x, y)
                if x == y and law(function, statement.args[-1], x, NOUGHT) != instance:
                    continue
                instance = _without(instance, [function.gradient(place) for place in places])
                written = [scene.occurs(part) for part in instance.walk() if part.op is Op.DERIVATIVE]
                if instance.op is Op.IMPLIES:
                    yield from [instance.args[1]] * evident(session, instance.args[0])
                elif all(written) or (name == "smooth" and (any(written) or len(written) == 1)):
                    yield instance
            for point in points if name in ("convex", "strongly-convex", "concave") else ():
                yield from _jensen(session, function, point, is_convex=name != "concave")


def _without(term: Term, zeros: list[Term]) -> Term:
    return NOUGHT if term in zeros else term.map(lambda part: _without(part, zeros)) if zeros else term


def _register(name: str) -> None:
    def rule(scene: Scene) -> Iterator[Term]:
        return _instances(scene, name)

    RELATED.add(_TITLES.get(name, name.replace("-", " ")))(rule)


for _name in LAWS:
    _register(_name)


def _jensen(session: Session, function: Function, point: Term, *, is_convex: bool) -> Iterator[Term]:
    mixture = session.attempt(_mixture, session, function, point, True)
    if mixture and mixture[1] != function(point):
        if session.space.within(Effort.EQUATIONS, compare, session, mixture[0], ONE, ZERO):
            yield at_most(function(point), mixture[1]) if is_convex else at_most(mixture[1], function(point))


def _mixture(session: Session, function: Function, term: Term, outermost: bool) -> tuple[Term, Term] | None:
    """The total weight of a combination of points, and the same combination of the function's values."""
    if term.op is Op.EXPECT and outermost:
        is_fixed = not any(session.space.declared(name).random for name in function.subject.names)
        return (ONE, term.replaced((0,), function(term.args[0]))) if is_fixed else None
    if term.op is Op.ADD and outermost:
        parts = [_mixture(session, function, part, False) for part in summands(term)]
        found = [part for part in parts if part]
        return None if None in parts else (node(Op.ADD, *(w for w, _ in found)), node(Op.ADD, *(v for _, v in found)))
    if term.op is Op.SUM and outermost:
        variable, body = opened(session, term, domain_of(session, term.args[2]))
        if variable.name in function.subject.names or not (inner := _mixture(session, function, body, False)):
            return None
        weight, value = (node(Op.SUM, variable.term, part, term.args[2]) for part in inner)
        return weight, value
    if term.op in (Op.MUL, Op.DIV):
        *others, last = factors_of(term) if term.op is Op.MUL else (1 / term.args[1], term.args[0])
        scale = joined(Op.MUL, others, ONE)
        inner = _mixture(session, function, last, outermost)
        return (
            (scale * inner[0], scale * inner[1]) if inner and session.shows(session.real(scale), NONNEGATIVE) else None
        )
    return ONE, function(term)


@MONOTONE.add()
def _monotone(session: Session, pair: Pair) -> Iterator[list[Pair]]:
    left, right, wanted = pair
    function = _function_of(left) if left.op is right.op is Op.APPLY and wanted & ZERO else None
    for statement in _properties(session, function) if function and function == _function_of(right) else ():
        if statement.data in ("increasing", "decreasing"):
            points = [left.args[-1], right.args[-1]][:: 1 if statement.data == "increasing" else -1]
            yield [Pair(points[0], points[1], wanted)]


@CONSEQUENCES.add()
def _stationary(statement: Term, context: Context) -> Iterator[Term]:
    if statement.op is Op.HAS and statement.data in _PLACES:
        yield node(Op.EQ, Function(statement.args[0]).gradient(statement.args[1]), NOUGHT)
