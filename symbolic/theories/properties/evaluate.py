"""Models of the named properties: quadratics, whose coefficients are drawn from ranges that make each one hold.

The model is f(u) = a + b·v₁ + (s·v₁² + q·(‖v‖² - v₁²))/2, where v is u less the place of the extremum, if one is named.
"""

from collections.abc import Iterator

from ...refuter.conditions import Condition
from ...refuter.problem import Problem, UnmetError, builds_in, complete
from ...terms.sorts import shape_of
from ...terms.term import ONE, ZERO, Op, Term, UnsupportedError, call, node, symbol
from .laws import is_property

_POINT = symbol("§point")


class _Stated(dict[str, list[Condition]]):
    """The properties of each function."""


@builds_in.register
def _takes(problem: Problem, condition: Condition) -> bool | None:
    if not is_property(condition.core):
        return None
    subject, *constants = condition.core.args
    if any(constant.names & {name for name, _ in condition.quantifiers} for constant in constants):
        raise UnsupportedError("a property whose constant varies with an index")
    problem.studies.setdefault(_Stated, _Stated()).setdefault(subject.data, []).append(condition)
    return True


def _ranges(name: str, c: Term, height: Term, slope: Term, curvatures: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Pairs of which the first is at most the second."""
    flat, level = name in ("Lipschitz", "increasing", "decreasing"), name.startswith(("bounded", "least", "greatest"))
    lower = {"strongly-convex": c, "smooth": -c} | dict.fromkeys(("convex", "bounded-below", "least-at"), ZERO)
    upper = {"semiconcave": c, "smooth": c} | dict.fromkeys(("concave", "bounded-above", "greatest-at"), ZERO)
    for curvature in curvatures:
        yield from [(lower.get(name, ZERO), curvature)] * (flat or name in lower)
        yield from [(curvature, upper.get(name, ZERO))] * (flat or name in upper)
    yield from [(ZERO, slope), (slope, ZERO)] * level
    yield from {
        "Lipschitz": [(-c, slope), (slope, c)],
        "increasing": [(ONE / 4, slope)],
        "decreasing": [(slope, -ONE / 4)],
        "bounded-below": [(c, height)],
        "bounded-above": [(height, c)],
    }.get(name, [])


@complete.register
def _define_models(problem: Problem) -> None:
    for name, conditions in problem.studies.get(_Stated, {}).items():
        uses = [term for term in problem.nodes if term.op is Op.APPLY and term.data == name]
        if uses:
            _define_model(problem, name, conditions, uses)


def _define_model(problem: Problem, name: str, conditions: list[Condition], uses: list[Term]) -> None:
    context, count = problem.context, name.count("#")
    shapes = [shape_of(use.args[-1], context) for use in uses]
    places = {each.core.args[1] for each in conditions if each.core.data in ("least-at", "greatest-at")}
    projects = any(each.core.data == "projection" for each in conditions)
    is_plain = all(len(use.args) == count + 1 for use in uses) and (projects or not context.symbol(name).shape)
    is_plain &= not projects or len(conditions) == 1
    if not is_plain or len(places) > 1 or name in problem.definitions or name in problem.sampled:
        raise UnmetError(conditions[0], "has no simple model")
    for other in (other for other in problem.conditions if other.endless and name in other.names):
        raise UnmetError(other, "cannot be checked at every value of a model")
    label, indices = name.replace("#", "i"), [symbol(f"§index{place}") for place in range(count)]
    parameters = *(index.data for index in indices), _POINT.data
    if projects:
        problem.definitions[name] = parameters, _POINT / call("max", ONE, call("norm", _POINT))
        return
    height, slope, along, across = (
        symbol(pattern.replace("@", label))
        for pattern in (r"\operatorname{height}(@)", r"\operatorname{slope}(@)", r"\partial_1^2 @", r"\partial_2^2 @")
    )
    offset = _POINT - next(iter(places)) if places else _POINT
    shape = next(filter(None, shapes), None)
    first = node(Op.ENTRY, offset, *[ONE] * (1 if ONE in shape else 2)) if shape else offset
    body = height + slope * first + along * first**2 / 2
    if shape:
        body += across * (call("norm", offset) ** 2 - first**2) / 2
    problem.definitions[name] = parameters, body
    for condition in conditions:
        core = condition.core
        for small, large in _ranges(core.data, core.args[-1], height, slope, [along, across][: 1 + bool(shape)]):
            problem.require(Condition(node(Op.LE, small, large), source=condition.source, lemma=condition.lemma))
