"""The values that a random variable or a slot runs over where no range is stated."""

from functools import lru_cache

from ....refuter import matrices
from ....refuter.conditions import Condition, window
from ....refuter.hooks import RULES
from ....refuter.matrices import Elements
from ....refuter.numbers import Value
from ....refuter.outcomes import at_each_outcome
from ....refuter.ranges import Ranges, nodes, note_fact, note_use
from ....refuter.scope import Scope
from ....refuter.sets import in_shape_of, range_of, summand
from ....terms.term import Op, Term, UnsupportedError, symbol
from ..families import requirements, support
from .densities import cut_to_support, densities_of, slot_values
from .joint import joint_of
from .laws import stated_law
from .randomness import randomness

_OPAQUE = frozenset({Op.INDEXED, Op.APPLY, Op.DENSITY, Op.LAW, Op.PROBABILITY, Op.EXPECT, Op.ENTRY})


def _whole(term: Term, scope: Scope) -> list[Value]:
    if term.data not in scope.world.problem.sampled:
        return slot_values(term.data, scope)
    if term.data in randomness(scope).tabled:
        return joint_of(scope.world).values(term.data)
    outcomes = at_each_outcome(lambda inner: inner.value(symbol(term.data)), scope.world.root)
    distinct: dict[object, Value] = {}
    for _, _, value in outcomes:
        key = matrices.token(value)
        distinct.setdefault(("inexact", id(value)) if key is None else key, value)
    return list(distinct.values())


@lru_cache(maxsize=1024)
def _is_formula_in(name: str, body: Term) -> bool:
    return name in body.names and not any(term.op in _OPAQUE and name in term.names for term in nodes(body))


@range_of.register
def _unstated_range(term: Term, scope: Scope) -> Term | None:
    """The support of a density in the body, if there is one."""
    variable, body, within = term.args
    if within.op is not Op.WHOLE:
        return None
    problem = scope.world.problem
    if within.data in problem.laws and (stated := stated_law((within.data, ()), scope.world.root)):
        return support(stated[0])
    for head, formula in (pair for pairs in randomness(scope).density_formulas.values() for pair in pairs):
        for slot in head.args[0].args:
            for found in densities_of(slot.args[0].data, formula) if slot.data == within.data else ():
                return support(found.args[1])
    siblings = (other for other in problem.nodes if other.op is term.op and other.args[2] == within)
    for binder in (term, *siblings) if Op.PDF in problem.kinds else ():
        for found in densities_of(binder.args[0].data, binder.args[1]):
            if found.args[0] != binder.args[0]:
                raise UnsupportedError("a density of a transformed variable over an unstated range")
            return support(found.args[1])
    in_facts = Op.DENSITY in body.ops and any(part.op is Op.PDF and part.args[0] == variable for part in problem.nodes)
    if in_facts or _is_formula_in(variable.data, body):
        # The writer has a particular range in mind, and a small set would misrepresent it.
        raise UnsupportedError("an explicit formula over a range that is not stated")
    return within


@window.register
def _slot_window(condition: Condition, variable: str, scope: Scope) -> list[Value] | None:
    slots = [term for term in condition.tables if term.op is Op.SLOT and variable in term.args[0].names]
    # In p(y_i), i says which variable is meant, and is none of its values.
    is_value = slots and not any(variable in index.names for slot in slots for index in slot.args[1:])
    return in_shape_of(variable, slot_values(slots[0].data, scope), scope) if is_value else None


@note_use.register
def _note_support(ranges: Ranges, term: Term) -> None:
    if term.op is Op.PDF:
        ranges.note_membership(term.args[0], support(term.args[1]))
        for requirement in requirements(term.args[1], ranges.context):
            note_fact(ranges, requirement)


RULES[Op.WHOLE] = lambda term, scope: Elements(_whole(term, scope))
summand.register(lambda name, body: cut_to_support(name, body) if Op.PDF in body.ops else None)
