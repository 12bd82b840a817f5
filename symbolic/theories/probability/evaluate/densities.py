"""Densities: the standard families, and arbitrary joint laws as small positive tables."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

from ....refuter import matrices
from ....refuter.cells import ANY, POSITIVE, Cell, CellKind
from ....refuter.comparisons import Truth
from ....refuter.failures import InexactError, ShapeError, UndefinedError
from ....refuter.hooks import RULES
from ....refuter.matrices import Items
from ....refuter.numbers import ONE, Token, Value
from ....refuter.ranges import nodes
from ....refuter.scalars import Extension, divide, fixed, integer, sign
from ....refuter.scope import Scope
from ....refuter.sets import EVERY_WHOLE, elements, first_numbers
from ....refuter.statements import belongs, truth
from ....terms.term import TRUE, ZERO, Op, Term, UnsupportedError, node
from ..families import density, requirements, support
from ..slices import is_slice, own_slot, table_name
from .laws import chances
from .randomness import randomness

Slot: TypeAlias = tuple[str, tuple[Token, ...]]

_MAX_SLOTS = 7


def _pdf(term: Term, scope: Scope) -> Value:
    point, distribution = term.args
    world, context = scope.world, scope.world.problem.context
    if term not in world.problem.constants:
        world.problem.constants[term] = density(point, distribution, context), requirements(distribution, context)
    formula, needed = world.problem.constants[term]
    if any(truth(requirement, scope) is not Truth.HOLDS for requirement in needed):
        raise UndefinedError("the parameters of a distribution are not valid")
    if belongs(scope.value(point), support(distribution), scope) is not Truth.HOLDS:
        raise UndefinedError("a value is outside the support of its distribution")
    return scope.value(formula)


def _uses_value(term: Term, name: str) -> bool:
    if name not in term.names or term.op is Op.INDEXED:
        return False
    return term.op is Op.SYMBOL or any(
        _uses_value(arg, name) for arg in term.args[: 1 if term.op is Op.ENTRY else None]
    )


def densities_of(name: str, body: Term) -> list[Term]:
    """The standard densities in the body that are taken at the variable."""
    return [term for term in nodes(body) if term.op is Op.PDF and _uses_value(term.args[0], name)]


def _factors(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args[: {Op.MUL: None, Op.NEG: 1, Op.DIV: 1}.get(term.op, 0)]:
        yield from _factors(arg)


@lru_cache(maxsize=1024)
def cut_to_support(name: str, body: Term) -> Term:
    """The body of a sum or an integral, with each term zero where its density is."""
    found = densities_of(name, body)
    if not found:
        return body
    inside = [node(Op.MEMBER, term.args[0], support(term.args[1])) for term in _factors(body) if term in found]
    if inside:
        return node(Op.CASES, body, node(Op.AND, *inside), ZERO, TRUE)
    return body.map(lambda arg: cut_to_support(name, arg))


def slot_values(label: str, scope: Scope) -> list[Value]:
    listed = randomness(scope).listed
    return elements(listed[label], scope.world.root) if label in listed else first_numbers(EVERY_WHOLE, scope)


def _anchor(value: Value) -> Value:
    """The point at which a differentiated quantity stands."""
    value = fixed(value)
    while isinstance(value, Extension):
        if not hasattr(value, "anchor"):
            raise UnsupportedError("an arbitrary density over an explicit range")
        value = fixed(value.anchor())
    return value


def _key(value: Value) -> Token:
    if (key := matrices.token(value)) is None:
        raise InexactError("a density at an inexact value")
    return key


def _outcome(label: str, value: Value, scope: Scope) -> int:
    """Which row of the table a value stands for. Any value that is not listed copies one that is."""
    key = _key(value)
    keys = [matrices.token(member) for member in slot_values(label, scope)]
    if not keys:
        raise UndefinedError("a random variable has no values")
    if key in keys:
        return keys.index(key)
    if ("member", key) in scope.world.cache:
        return int(scope.world.cache["member", key]) % len(keys)
    return (key - 1 if type(key) is int else crc32(str(key).encode())) % len(keys)


def cells_of(term: Term, scope: Scope) -> list[Term]:
    """The cells of a slice; any other term stands for itself."""
    if term.op is not Op.INDEXED or not is_slice(term.data):
        return [term]
    first, last = (integer(end, "the end of a slice") for end in scope.values(term.args))
    if not -1 <= last - first < _MAX_SLOTS:
        raise UndefinedError("a slice is too long, or runs backwards")
    return [node(Op.INDEXED, index, data=table_name(term.data)) for index in range(first, last + 1)]


def _cell_by_cell(slot: Term, scope: Scope) -> list[Term]:
    return [*map(own_slot, cells_of(slot.args[0], scope))] if is_slice(slot.data) else [slot]


def _assignment(slots: tuple[Term, ...], scope: Scope) -> dict[Slot, tuple[int, list[Value]]]:
    """For each slot its outcome, and the infinitesimal steps by which its value stands off it."""
    assigned: dict[Slot, tuple[int, list[Value]]] = {}
    for slot in (cell for listed in slots for cell in _cell_by_cell(listed, scope)):
        value, *indices = scope.values(slot.args)
        at = tuple(_key(fixed(index)) for index in indices)
        anchor = matrices.entrywise(_anchor, value)
        scope.world.arguments[slot.data, (_key(anchor), *at)] = [anchor, *indices]
        steps = matrices.entries(matrices.subtract(matrices.entrywise(fixed, value), anchor))
        key: Slot = (slot.data, at)
        outcome = _outcome(slot.data, anchor, scope)
        if assigned.setdefault(key, (outcome, steps))[0] != outcome:
            raise UndefinedError("a density gives one variable two values")
    return assigned


def _marginal(name: str, assigned: dict[Slot, tuple[int, list[Value]]], scope: Scope) -> Value:
    """By the chain rule in the order in which the slots were met, so that a later slot changes nothing."""
    order: list[Slot] = scope.world.sketch.slots.setdefault(name, [])
    order += [slot for slot in assigned if slot not in order]
    last = max((order.index(slot) for slot in assigned), default=-1)
    if last >= _MAX_SLOTS:
        raise UnsupportedError("a joint density of this many variables")

    def onwards(row: tuple[tuple[Slot, int], ...]) -> Value:
        if len(row) > last:
            return ONE
        slot = order[len(row)]
        masses = _row(name, slot, row, assigned, scope)
        outcomes = [assigned[slot][0]] if slot in assigned else range(len(masses))
        return matrices.total(masses[outcome] * onwards((*row, (slot, outcome))) for outcome in outcomes)

    return onwards(())


def _row(
    name: str,
    slot: Slot,
    row: tuple[tuple[Slot, int], ...],
    assigned: dict[Slot, tuple[int, list[Value]]],
    scope: Scope,
) -> list[Value]:
    scope.world.budget.spend(3)
    masses = chances(Cell(CellKind.DENSITY, name, slot, row), len(slot_values(slot[0], scope)), scope)
    if not scope.world.solving and any(sign(mass) <= 0 for mass in masses):
        raise UndefinedError("a density is not positive")
    for moved in (*(earlier for earlier, _ in row), slot):
        for entry, step in enumerate(assigned[moved][1] if moved in assigned else ()):
            if isinstance(step, Extension) and len(masses) > 1:
                # Near a listed value the table is linear in it, and each row still sums to one.
                _require_untied(name, scope)
                slope = scope.world.cell(Cell(CellKind.SLOPE, name, slot, (moved, entry, *row)), ANY)
                masses = [masses[0] - slope * step, masses[1] + slope * step, *masses[2:]]
    return masses


def _require_untied(name: str, scope: Scope) -> None:
    if name in randomness(scope).tied_densities:
        raise UnsupportedError("a smooth density that a fact constrains at every value")


def _labels(term: Term) -> list[list[str]]:
    return [sorted(slot.data for slot in part.args) for part in term.args]


def _by_formula(term: Term, formulas: list[tuple[Term, Term]], scope: Scope) -> Value:
    slots = {slot.data: slot for part in term.args for slot in part.args}
    for head, body in formulas:
        if _labels(head) == _labels(term) and all(len(slot.args) == 1 for slot in slots.values()):
            inner = scope.world.root
            for slot in (slot for part in head.args for slot in part.args):
                inner = inner.bind(slot.args[0].data, scope.value(slots[slot.data].args[0]))
            return inner.value(body)
    raise UnsupportedError("a density that follows from stated ones only by integration")


def _density(term: Term, scope: Scope) -> Value:
    slots = [slot for part in term.args for slot in part.args]
    if [part.op for part in term.args] != [Op.TUPLE] * 2 or any(s.op is not Op.SLOT or not s.args for s in slots):
        raise ShapeError("a density is not of variables with values")
    world = scope.world
    if formulas := randomness(scope).density_formulas.get(term.data):
        _require_untied(term.data, scope)
        return _by_formula(term, formulas, scope)
    own = _assignment(term.args[0].args, scope)
    given = _assignment(
        tuple(slot for slot in term.args[1].args if slot.data not in randomness(scope).idle_slots), scope
    )
    if any(given[slot][0] != outcome for slot, (outcome, _) in own.items() if slot in given):
        raise UndefinedError("a density gives one variable two values")
    result = divide(_marginal(term.data, {**given, **own}, scope), _marginal(term.data, given, scope))
    for slot in own:
        if slot[0] in randomness(scope).unbounded_slots and slot not in given:
            # Against a measure that gives each outcome the mass 1 / unit, a density can be any positive number.
            unit = world.cell(Cell(CellKind.UNIT, term.data, slot), POSITIVE)
            if not world.solving and sign(unit) <= 0:
                raise UndefinedError("a density is not positive")
            result = result * unit
    return result


RULES |= {Op.PDF: _pdf, Op.DENSITY: _density}
RULES[Op.DISTRIBUTION] = lambda term, scope: Items((term.data, *scope.values(term.args)))
