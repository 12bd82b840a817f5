"""Whether a statement is about the index or argument at hand, or about all of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, inf

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import (
    BINDERS,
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
    substitute,
    symbol,
)
from ..formulas.letters import letter_of
from ..formulas.notation import Notation
from ..symbols.table import Mark
from .coverage import exceeded, is_wanted_elsewhere, reaches_a_number
from .definitions import holds_at_one_point
from .ranges import instances, is_equation, is_named_set, is_recurrence, least, leaves_gaps, parameters
from .scope import Entry, FactKind, Scope
from .summation import counters_in, for_each_term, guarded, summed_places


class Demand:
    """Where one step needs its premises to hold."""

    def __init__(self, scope: Scope, notation: Notation, written: Term, stated: Sequence[Term]) -> None:
        self._scope, self._notation, self._written, self._stated = scope, notation, written, stated
        binders = [term for term in written.walk() if term.op in BINDERS]
        self._bound = {term.args[0].data for term in binders}
        # A bound on f(x) is about one x, though the step takes a derivative in that letter.
        self._ranging = {term.args[0].data for term in binders if term.op is not Op.DERIVATIVE}
        self.places = summed_places(written)

    def facts_from(self, entry: Entry, is_local: bool) -> tuple[list[Fact], bool]:
        """As general as the text allows, and whether it may be meant more generally still."""
        statement, notation, written = entry.fact.statement, self._notation, self._written
        limited = _with_its_limits(self._scope, entry)
        ranged = _ranged_arguments(limited)
        beyond = (exceeded(statement, limited.ranges, written, notation) | (ranged & self._ranging)) - limited.points
        points = limited.points | beyond | ranged
        fixed = (_fixed_indices(self._scope, entry, is_local) - self._bound) | points
        varying = (self._bound if is_equation(statement) else self._ranging) - points
        facts = list(_generalised(limited, notation, varying, written, fixed))
        is_case = is_local or entry.kind in (FactKind.DEFINITION, FactKind.SOLVING)
        if beyond and points == beyond and beyond <= entry.names and entry.kind is not FactKind.SOLVING:
            facts.append(guarded(facts[-1], beyond, limited.ranges, REALS if beyond <= ranged else INTEGERS))
        elif beyond and statement.op is Op.INDEPENDENT_FAMILY:
            facts = []
        elif self.places and facts == [entry.fact] and entry.in_force and not (is_case or points):
            facts += for_each_term(entry.fact, self.places, [*self._stated, *limited.ranges], notation)
        return facts, bool(points) and (not entry.fact.lemma or is_wanted_elsewhere(statement, written))


def _with_its_limits(scope: Scope, entry: Entry) -> Entry:
    """With all its points and ranges. A line holds no further than the statements from which it may have been shown."""
    statement = entry.fact.statement
    points, ranges = set(entry.points), [*entry.ranges]
    if not ranges and _would_fill_a_table(plain(statement)):
        points |= {name for name in roles_of(statement)[0] if not scope.symbols.is_marked(name, Mark.ARBITRARY)}
    for source in _sources(scope, entry) if entry.fact.lemma else ():
        points |= source.points & entry.names
        ranges += _ranges_for(statement, source)
    indices = parameters(statement) if ranges else set()
    points.update(*(stated.names for stated in ranges if leaves_gaps(stated, indices)))
    return replace(entry, points=points, ranges=tuple(dict.fromkeys(ranges)))


def _ranged_arguments(entry: Entry) -> set[str]:
    """Those of its functions that are given bounds. Unlike an index, another letter need not keep within these."""
    bounded = {name for stated in entry.ranges if not is_named_set(stated.args[-1]) for name in stated.names}
    return bounded & roles_of(entry.fact.statement)[1] if bounded else set()


def _sources(scope: Scope, lemma: Entry) -> list[Entry]:
    stated = (each for name in sorted(lemma.names) for each in scope.about(name) if each.in_force)
    defined = filter(None, map(scope.definition, sorted(lemma.names)))
    return [each for each in (*stated, *defined) if each.serial < lemma.serial]


def _ranges_for(statement: Term, source: Entry) -> Iterator[Term]:
    """The ranges of the source, in the letters that the statement has in the same places."""
    theirs = set(counters_in(source.fact.statement)) if source.ranges else set()
    for place, own in sorted(set(counters_in(statement))) if theirs else ():
        for name in sorted(name for other, name in theirs if other == place and own in statement.names):
            yield from (substitute(stated, {name: symbol(own)}) for stated in source.ranges if name in stated.names)


def _would_fill_a_table(statement: Term) -> bool:
    """As mₖ = 0 and Rᵢⱼ = ρ would. They are said of the odd moments, or of the entries off the diagonal."""
    if statement.op is not Op.EQ or statement.args[0].op is not Op.INDEXED:
        return False
    cell, value = statement.args
    return value == ZERO or (len(cell.args) > 1 and value.names.isdisjoint(cell.names))


def _fixed_indices(scope: Scope, entry: Entry, is_case: bool) -> set[str]:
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


def _generalised(entry: Entry, notation: Notation, bound: set[str], written: Term, fixed: set[str]) -> Iterator[Fact]:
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
        if lowest > -inf and is_recurrence(statement) and reaches_a_number(written, statement.names):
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
