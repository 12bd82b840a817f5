"""The left sides that name a quantity, as opposed to computing one."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ....symbolic.terms.context import Context
from ....symbolic.terms.lowering import Lowering, in_terms_of_square, reachable, squared_symbol
from ....symbolic.terms.sorts import shape_of
from ....symbolic.terms.term import NAMED, Op, Term, bare, fresh_name, node, plain, symbol
from ..symbols.sorts import MOMENTS, Sorts
from .scope import Scope

_UNKNOWNS = MOMENTS | {Op.DENSITY, Op.APPLY}
_SPECIAL_VALUE = re.compile(r"^\\(hat|bar)\{|(_\{0|[_^]\{(\*|\\star)|max\}?|min\}?)\}$")
_NOISE = re.compile(r"(\\(var)?epsilon|e)(_|$)")


def is_head(term: Term) -> bool:
    """x, f(x), s², E[X], p(x|y), log p(y) or dL/dθ, but not a + b."""
    term = bare(term)
    if term.op in NAMED or term.op in _UNKNOWNS or term.op is Op.PDF or squared_symbol(term):
        return True
    if term.op in (Op.PARTIAL, Op.DERIVATIVE):
        return is_head(term.args[term.op is Op.DERIVATIVE])
    if term.op is Op.INTEGRAL:
        return bare(term.args[1]).op in (Op.DENSITY, Op.INTEGRAL) and is_head(term.args[1])
    return term.op is Op.CALL and term.data == "log" and bare(term.args[0]).op in _UNKNOWNS


def definition(head: Term, body: Term, scope: Scope) -> Term | None:
    """`head := body`, if the head is a name with distinct parameters that the body does not depend on."""
    head = plain(head)
    if head.op not in NAMED or head.data in scope.reach(body.names) or body.op is Op.DISTRIBUTION:
        return None
    parameters = []
    for parameter in head.args:
        if root := squared_symbol(parameter):
            parameter = symbol(fresh_name(root.data, body.names | head.names))
            body = in_terms_of_square(body, root, parameter)
        parameters.append(parameter)
    if any(parameter.op is not Op.SYMBOL for parameter in parameters) or len(set(parameters)) < len(parameters):
        return None
    if head.op is Op.INDEXED and not any(parameter.data in body.names for parameter in parameters):
        return None  # x_n = 0 is about one cell
    if head.op is Op.INDEXED and any(_is_a_horizon(parameter, body) for parameter in parameters):
        return None
    if head.op is Op.APPLY:
        reached = scope.reach(body.names)
        used = [parameter.data in reached for parameter in parameters]
        if holds_at_one_point(head, body) or not (all(used) if _shows_arguments(head) else any(used)):
            return None  # so are f(a) = 0, H(X) = log 2 and u(x, T) = g(x)
    variables = {term.data for term in body.walk() if term.op is Op.SLOT}
    if any(each.data in variables - body.names for each in parameters):
        return None  # in r(a) = p(a = 1), no argument can take the place of a
    return node(Op.DEFINE, head.with_args(tuple(parameters)), body)


def _shows_arguments(head: Term) -> bool:
    """The reading gives a y that is differentiated in x and t both as arguments, though neither is written."""
    last = head.args[-1].span if head.args else None
    return bool(head.span and last and head.span[0] <= last[0] < head.span[1])


def holds_at_one_point(head: Term, body: Term) -> bool:
    """As f(x₀) = c x₀ does, a fixed point f(p) = p, and D(p) = S(p), where two curves meet."""
    body = plain(body)
    if head.args == (body,) and body.data not in ("x", "t", "z"):
        return True
    curves_meet = body.op is head.op is Op.APPLY and body.args == head.args and _shows_arguments(head)
    return curves_meet or all(_SPECIAL_VALUE.search(str(argument.data)) for argument in head.args)


def _is_a_horizon(index: Term, body: Term) -> bool:
    """The T of u_T = K_T x_T is the last step, and not any step."""
    cells = (part for part in body.walk() if part.op is Op.INDEXED)
    as_index = sum(list(cell.walk()).count(index) for cell in cells)
    return index.data in ("T", "N") and as_index == list(body.walk()).count(index)


def has_lost_its_shape(statement: Term, others: Sequence[Term], sorts: Sorts) -> bool:
    """Whether it would make a number of a matrix, since the shapes of its parts are not known here."""
    if statement.op is not Op.DEFINE or not sorts.shape(statement.args[0].data) or not statement.args[1].names:
        return False
    body = Lowering({}, others)(statement.args[1])
    return shape_of(body, Context(sorts.symbols([body], frozenset()))) is None


def noise_of(statement: Term, sorts: Sorts) -> str:
    """The ε of a model y := Xβ + ε. Such an equation does not make the data y depend on β."""
    if statement.op is not Op.DEFINE or statement.args[1].op is not Op.ADD:
        return ""
    *signal, last = statement.args[1].args
    alone = last.op in NAMED and all(last.data not in part.names for part in signal)
    return last.data if alone and sorts.is_random(last.data) else ""


def is_matrix_property(statement: Term, sorts: Sorts) -> bool:
    """Aᵀ = A and P² = P are said of one matrix, and are no rules for all."""
    alone = statement.op is Op.EQ and len(statement.names) == 1 and any(bare(s).op in NAMED for s in statement.args)
    return alone and sorts.shape(min(statement.names)) is not None


def is_held_fixed(statement: Term, claim: Term, others: Sequence[Term]) -> bool:
    """Whether a claim's derivatives take a defined name for a variable or for data, so that its formula must go."""
    return _is_data(statement, claim, others) or _is_a_table_of_variables(statement, claim, others)


def _is_a_table_of_variables(statement: Term, claim: Term, others: Sequence[Term]) -> bool:
    """The derivative of a sum over all yₖ in one of them needs the cells, whatever they are made from."""
    if statement.op is not Op.DEFINE or statement.args[0].op is not Op.INDEXED or Op.PARTIAL not in claim.ops:
        return False
    name = statement.args[0].data
    for body, target in (map(plain, term.args) for term in claim.walk() if term.op is Op.PARTIAL):
        if target.op is Op.INDEXED and target.data == name:
            reached = reachable(body.names, others) - {name}
            bodies = (other.args[1] for other in others if other.op is Op.DEFINE and other.args[0].data in reached)
            if any(cell.data == name and cell != target for part in (body, *bodies) for cell in plain(part).walk()):
                return True
    return False


def _is_data(statement: Term, claim: Term, others: Sequence[Term]) -> bool:
    """As the y of y := Xβ + e is, where the claim differentiates y − Xβ, or the like, in β."""
    if statement.op is not Op.DEFINE or statement.args[0].op not in NAMED or statement.args[1].op is not Op.ADD:
        return False
    name, parts = statement.args[0].data, statement.args[1].args
    for term in claim.walk() if claim.ops & {Op.PARTIAL, Op.DERIVATIVE} else ():
        if term.op in (Op.PARTIAL, Op.DERIVATIVE):
            body, variable = term.args if term.op is Op.PARTIAL else term.args[1::-1]
            written = reachable(body.names, [other for other in others if other is not statement])
            written |= _indices(statement.args[0])
            moving = [part for part in parts if not part.names.isdisjoint(variable.names - _indices(variable))]
            rest = [part.data for part in parts if part.op in NAMED and part.data not in written]
            # z := w + b may well be differentiated beside w; a model has a product, or a letter for noise.
            is_model = any(part.op is Op.MUL for part in moving) or any(map(_NOISE.match, rest))
            if name in written and moving and rest and is_model and all(part.names <= written for part in moving):
                return True
    return False


def _indices(variable: Term) -> frozenset[str]:
    return frozenset[str]().union(*(index.names for index in variable.args if variable.op is Op.INDEXED))


def unknowns(term: Term) -> int:
    """How much of a term is itself only named."""
    return sum(inner.op in _UNKNOWNS or inner.op is Op.WHOLE for inner in term.walk())
