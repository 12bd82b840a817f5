"""Whether a statement is about the index or argument at hand, or about all of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, inf

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import (
    INFINITY,
    INTEGERS,
    ORDERINGS,
    REALS,
    ZERO,
    Op,
    Term,
    bare,
    node,
    plain,
    symbol,
)
from ..formulas.letters import letter_of
from ..formulas.notation import Notation
from ..symbols.table import Mark
from .conditions import SOME_SET
from .definitions import holds_at_one_point
from .ranges import first_cells, instances, is_equation, is_recurrence, is_start, least
from .scope import Entry, FactKind, Scope


def points_of(scope: Scope, entry: Entry) -> set[str]:
    """Its own, and those of the statements in force from which it may have been shown."""
    own = {*entry.points, *(name for stated in entry.ranges if _leaves_gaps(stated) for name in stated.names)}
    if not entry.ranges and _would_fill_a_table(plain(entry.fact.statement)):
        own |= {name for name in roles_of(entry.fact.statement)[0] if not scope.symbols.is_marked(name, Mark.ARBITRARY)}
    if not entry.fact.lemma:
        return own
    sources = (each for name in entry.names for each in scope.about(name) if each.in_force)
    return own.union(*(each.points & entry.names for each in sources if each.serial < entry.serial))


def _leaves_gaps(stated: Term) -> bool:
    """As i ≠ j, k < 5 and a range that was not read do."""
    return stated.args[-1] == SOME_SET or (stated.op is not Op.MEMBER and not is_start(stated))


def _would_fill_a_table(statement: Term) -> bool:
    """As mₖ = 0 and Rᵢⱼ = ρ would. They are said of the odd moments, or of the entries off the diagonal."""
    if statement.op is not Op.EQ or statement.args[0].op is not Op.INDEXED:
        return False
    cell, value = statement.args
    return value == ZERO or (len(cell.args) > 1 and value.names.isdisjoint(cell.names))


def fixed_indices(scope: Scope, entry: Entry, is_case: bool) -> set[str]:
    """A case is about the index at hand. So is a statement about a T that was defined as t_{k+5}."""
    statement = entry.fact.statement
    if not is_equation(statement) and (is_case or _locates(statement)):
        return set(entry.names)
    meanings = (scope.definition(name) for name in entry.names)
    return set().union(*(each.names for each in meanings if each and not each.fact.statement.args[0].args))


def _locates(statement: Term) -> bool:
    """As tᵢ ≤ t and xᵢ ≤ xₖ do. For all indices, they would leave nothing to tell the cells apart."""
    if statement.op not in ORDERINGS or any(side.op not in (Op.SYMBOL, Op.INDEXED) for side in statement.args):
        return False
    left, right = statement.args
    has_other_index = left.names - {left.data} != right.names - {right.data}
    return has_other_index and letter_of(left.data) == letter_of(right.data) and not _is_labelled(left, right)


def _is_labelled(*sides: Term) -> bool:
    """As the bounds x₀ and x_max are."""
    return any(side.data != letter_of(side.data) and len(side.names) == 1 for side in sides)


def generalised(entry: Entry, notation: Notation, bound: set[str], written: Term, fixed: set[str]) -> Iterator[Fact]:
    """`q_k > 0` is about every k, and a formula for p(x) about every x that a step integrates over."""
    fact = entry.fact
    statement = fact.statement
    if entry.kind in (FactKind.DEFINITION, FactKind.SOLVING) or statement.op is Op.FORALL:
        yield fact
        return
    indices, arguments, values = roles_of(statement)
    equates = is_equation(statement)
    running = {name for name in indices - fixed if _runs(name, entry, notation) and (name not in values or equates)}
    if equates and _is_a_boundary_value(statement):
        running = set()
    if entry.kind is FactKind.LEMMA and entry.fact.through:
        running &= bound
    head_arguments = arguments - values
    if entry.head is not None and equates:
        # f(x) = 0 is about one x; f(x) = 2x about all.
        head_arguments = roles_of(entry.head)[1] & statement.args[1].names
        if entry.head.op is Op.APPLY and holds_at_one_point(entry.head, statement.args[1]):
            head_arguments = set()
    everywhere = statement
    for name in sorted((running | (head_arguments & bound)) & statement.names):
        slots = [
            inner.data for inner in statement.walk() if inner.op is Op.SLOT and bare(inner.args[0]) == symbol(name)
        ]
        domain = INTEGERS if name in running else Term(Op.WHOLE, data=slots[0]) if slots else REALS
        lowest = least(entry, name)
        if name in running and lowest > -inf and any(first_cells(written, table) for table in statement.names):
            domain = node(Op.RANGE, ceil(lowest), INFINITY)
        everywhere = node(Op.FORALL, symbol(name), everywhere, domain)
    if everywhere is statement:
        yield fact
    elif equates and running.isdisjoint(bound) and head_arguments.isdisjoint(bound):
        # A recurrence is easy to meet at one index, and hard at all of them.
        yield fact
        for case in instances(entry, min(running), written) if len(running) == 1 else ():
            yield replace(fact, statement=case)
        yield replace(fact, statement=everywhere, lemma=True)
    else:
        yield replace(fact, statement=everywhere)


def _is_a_boundary_value(equation: Term) -> bool:
    """A law for every t would not be written h_{t-1} = 0."""
    cells = [term for term in plain(equation).walk() if term.op is Op.INDEXED]
    is_shifted = len(cells) == 1 and [index.op for index in cells[0].args] == [Op.ADD]
    return is_shifted and not all(side.names for side in equation.args)


def _runs(index: str, entry: Entry, notation: Notation) -> bool:
    """n counts the terms of a sequence, unless it is the size of a sample."""
    if notation.is_index(index) or least(entry, index) > -inf:
        return True
    sizes = (domain.names for domains in notation.ranges.values() for domain in domains)
    return index == "n" and is_recurrence(entry.fact.statement) and not any(index in size for size in sizes)


def roles_of(term: Term) -> tuple[set[str], set[str], set[str]]:
    """The names that occur as indices, as bare arguments of unknown functions, and as values."""
    indices: set[str] = set()
    arguments: set[str] = set()
    values: set[str] = set()

    def visit(inner: Term) -> None:
        if inner.op is Op.INDEXED:
            indices.update(*(index.names for index in inner.args))
        elif inner.op is Op.SYMBOL:
            values.add(inner.data)
        else:
            for argument in inner.args:
                if inner.op in (Op.APPLY, Op.SLOT) and bare(argument).op is Op.SYMBOL:
                    arguments.add(bare(argument).data)
                else:
                    visit(argument)

    visit(term)
    return indices, arguments, values
