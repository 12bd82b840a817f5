"""Stated ranges as bounds: which of them a later one replaces, and how far a formula that is given for one holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import (
    BINDERS,
    INFINITY,
    INTEGERS,
    NAMED,
    ORDERINGS,
    REALS,
    TRUE,
    Op,
    Term,
    bare,
    node,
    number,
    plain,
    substitute,
    symbol,
)
from ..formulas.chains import GENERAL_INDEX, statements
from ..formulas.cursor import DOTS
from ..formulas.notation import Notation
from ..formulas.sets import as_set
from ..prose.lexicon import Tag
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .conditions import SOME_SET
from .coverage import exceeded, general_form, split, subject_of
from .scope import Entry, FactKind, Scope, is_simple_range

_MOST_INSTANCES = 6


class Bounds(NamedTuple):
    name: str
    lower: float
    upper: float


def _value(term: Term) -> float | None:
    if term.op is Op.NUMBER or term.data == "inf":
        return float(term.data)
    parts = [_value(part) for part in term.args] if term.op in (Op.NEG, Op.DIV) else [None]
    if parts[0] is None or not parts[-1]:
        return None
    return -parts[0] if term.op is Op.NEG else parts[0] / parts[-1]


def bounds(statement: Term) -> Bounds | None:
    """The numbers between which a statement puts one symbol."""
    statement = plain(statement)
    if statement.op is Op.MEMBER and statement.args[1].op in (Op.INTERVAL, Op.RANGE):
        subject, (lower, upper) = statement.args[0], map(_value, statement.args[1].args)
    elif statement.op in ORDERINGS:
        small, large = statement.args if statement.op in (Op.LT, Op.LE) else statement.args[::-1]
        subject, lower, upper = (small, None, _value(large)) if small.names else (large, _value(small), None)
    else:
        return None
    if subject.op not in NAMED or (lower is None and upper is None):
        return None
    return Bounds(subject.data, -inf if lower is None else lower, inf if upper is None else upper)


def replaces(new: Term, old: Term) -> bool:
    """Whether a later range takes the place of an earlier one, rather than adding to it."""
    one, other = bounds(new), bounds(old)
    if one is None or other is None:
        return new.op in ORDERINGS and old.op in ORDERINGS and new.names == old.names and not (one or other)
    if one.name != other.name or (new.op is Op.MEMBER and new.args[1].op is Op.RANGE):
        return False  # that a symbol counts something says nothing new of its size
    apart = one.lower >= other.upper or one.upper <= other.lower
    return apart or -inf < one.lower <= other.lower or inf > one.upper >= other.upper


def parameters(statement: Term) -> set[str]:
    """What a formula is given for: the arguments of its functions, and the indices of its tables."""
    if statement.op is Op.DEFINE:
        return {parameter.data for parameter in bare(statement.args[0]).args}
    statement = general_form(statement)
    cells = (term for term in statement.walk() if term.op in (Op.INDEXED, Op.APPLY))
    places = (place for cell in cells for place in cell.args if cell.op is Op.INDEXED or place.op is Op.SYMBOL)
    return {name for place in places for name in place.names} & statement.names


def is_equation(statement: Term) -> bool:
    alternatives = statement.args if statement.op is Op.OR else (statement,)
    return all(part.op in (Op.EQ, Op.PROPORTIONAL, Op.OFFSET) for part in alternatives)


def is_recurrence(statement: Term) -> bool:
    tables = [cell.data for cell in set(_cells(plain(statement))) if len(cell.names) > 1]
    return is_equation(statement) and len(set(tables)) < len(tables)


def ranges_in(spoken: ParsedSentence, names: set[str]) -> Iterator[Term]:
    """Those that a sentence gives for any of the names. An interval by itself is that of the only one."""
    yield from _in_words(spoken, names)
    for chain in spoken.chains:
        for statement in (found for position in range(len(chain.signs)) for found in statements(chain, position)):
            bounded = any(_without_bars(side).op is Op.SYMBOL and side.names <= names for side in statement.args)
            if bounded and is_simple_range(statement) and statement.args[-1] not in (REALS, INTEGERS):
                yield statement
        if chain.read and not chain.signs and len(names) == 1 and names.isdisjoint(chain.names):
            inside = node(Op.MEMBER, symbol(min(names)), as_set(chain.terms[0]))
            yield from [inside] if inside.args[1].op is Op.INTERVAL and bounds(inside) else ()


def _in_words(spoken: ParsedSentence, names: set[str]) -> Iterator[Term]:
    """As "for every positive integer k" gives."""
    chosen = (each for each in spoken.declarations if each.stance.opener is Tag.FOR and names.issuperset(each.names))
    return (fact for each in chosen for fact in each.facts() if fact.op in ORDERINGS)


def listed_ranges(spoken: ParsedSentence, statement: Term) -> Iterator[Term]:
    """What is said of x₁, …, xₙ is said of xᵢ for i = 1, …, n."""
    lists = (plain(term) for chain in spoken.chains for term in chain.terms if term.op is Op.TUPLE)
    for items in (term.args for term in lists if DOTS in term.args):
        first, last = items[0], items[-1]
        is_a_table = first.op is Op.INDEXED and len(first.args) == 1 and (last == DOTS or last.data == first.data)
        if is_a_table and first.with_args((GENERAL_INDEX,)) in general_form(statement).walk():
            yield node(Op.MEMBER, GENERAL_INDEX, node(Op.RANGE, *first.args, *last.args or [INFINITY]))


def _without_bars(side: Term) -> Term:
    side = bare(side)
    return bare(side.args[0]) if side.op is Op.CALL and side.data in ("abs", "norm") else side


def is_named_set(domain: Term) -> bool:
    return domain.op is Op.NAMED_SET and domain != SOME_SET


def leaves_gaps(stated: Term, indices: set[str]) -> bool:
    """As i ≠ j, i < j and a range that was not read do."""
    return stated.args[-1] == SOME_SET or subject_of(stated, indices) is None


def least(entry: Entry, index: str) -> float:
    """The first value of an index for which an entry is stated."""
    ends = ((found.lower, stated) for stated in entry.ranges if (found := bounds(stated)) and found.name == index)
    return max((lower + (stated.op in (Op.LT, Op.GT) and lower.is_integer()) for lower, stated in ends), default=-inf)


def confined(entry: Entry, written: Term, in_force: Sequence[Term], notation: Notation) -> Fact:
    """A definition that says nothing outside its range. It stays plain where the step keeps within that."""
    head, body = entry.fact.statement.args
    named = [stated for stated in entry.ranges if is_named_set(stated.args[-1])]
    if head.op is Op.INDEXED and not any(
        leaves_gaps(stated, parameters(entry.fact.statement)) for stated in entry.ranges
    ):
        inside = not exceeded(head, entry.ranges, written, notation)
    elif len(named) == len(entry.ranges):
        inside = not exceeded(head, named, _bound_parts(written), notation)
    else:
        uses = {term for term in written.walk() if term.op is head.op and term.data == head.data}
        moved = any(_moves_argument(term, head.data) for term in written.walk())
        ranged = [n for n, part in enumerate(head.args) if any(part.names & stated.names for stated in entry.ranges)]
        same = all(use.args[n : n + 1] == head.args[n : n + 1] for use in uses for n in ranged)
        inside = same and not moved and all(stated in (*in_force, *named) for stated in entry.ranges)
    if inside:
        return entry.fact
    elsewhere = Term(head.op, head.args, continuation(entry.fact.statement))
    cases = node(Op.CASES, body, node(Op.AND, *entry.ranges), elsewhere, TRUE)
    return replace(entry.fact, statement=node(Op.DEFINE, head, cases))


def continuation(definition: Term) -> str:
    """The name of the unknown function that takes over where a formula ends."""
    return f"\\tilde{{{definition.args[0].data}}}"


def _bound_parts(written: Term) -> Term:
    """A function that is given on a named set is taken to be defined wherever the text applies it."""
    return node(Op.TUPLE, *(term for term in written.walk() if term.op in (Op.SUM, Op.PRODUCT)))


def _moves_argument(term: Term, function: str) -> bool:
    at_own_point = term.op is Op.DERIVATIVE and term.args[0] == term.args[2]
    return term.op in BINDERS and function in term.names and not at_own_point


def instances(entry: Entry, index: str, written: Term) -> Iterator[Term]:
    """The cases of a recurrence that lead from the lowest cell in the step to the highest."""
    statement = entry.fact.statement
    own = [(term.data, *split(term.args[0])) for term in _cells(plain(statement)) if index in term.names]
    if not own or any(base != symbol(index) for _, base, _ in own):
        return
    table, _, top = max(own, key=lambda cell: cell[2])
    bottom = min(shift for name, _, shift in own if name == table)
    used: dict[Term | None, list[Fraction]] = {}
    for base, shift in (split(term.args[0]) for term in _cells(written) if term.data == table):
        used.setdefault(base, []).append(shift)
    for base, shifts in used.items():
        first, last = int(min(shifts) - bottom), int(max(shifts) - top)
        if top == bottom or last - first >= _MOST_INSTANCES or (base and not base.names <= written.names):
            continue
        for offset in range(first, last + 1):
            if base is None and offset >= least(entry, index):
                yield substitute(statement, {index: number(offset)})
            elif base is not None and offset >= 0 and (offset or base != symbol(index)):
                yield substitute(statement, {index: base + offset if offset else base})


def _cells(term: Term) -> Iterator[Term]:
    return (inner for inner in term.walk() if inner.op is Op.INDEXED and len(inner.args) == 1)


def still_standing(earlier: Sequence[Entry], in_force: Sequence[Entry]) -> list[Entry]:
    """Of the ranges of earlier sections, those that nothing later has replaced."""
    later = [entry for entry in in_force if entry.kind is FactKind.RANGE]
    kept = []
    for old in sorted(earlier, key=lambda entry: -entry.serial):
        others = (new for new in later if new.region is not old.region)
        if not any(replaces(new.fact.statement, old.fact.statement) for new in others):
            kept.append(old)
        later.append(old)
    return kept[::-1]


def with_stated_ranges(term: Term, scope: Scope) -> Term:
    """An extremum of an explicit formula keeps to what the text has said of its variable."""
    if Op.EXTREMUM not in term.ops:
        return term
    term = term.map(lambda part: with_stated_ranges(part, scope))
    if term.op is not Op.EXTREMUM or term.args[2].op is not Op.WHOLE:
        return term
    variable, body, _ = term.args
    if any(inner.args and inner.op in NAMED and variable.data in inner.names for inner in body.walk()):
        return term
    said = [entry.fact.statement for entry in scope.about(variable.data) if entry.kind is FactKind.RANGE]
    if scope.symbols.is_marked(variable.data, Mark.RESTRICTED):
        said.append(node(Op.MEMBER, variable, SOME_SET))
    return term.replaced((2,), node(Op.SUCH, variable, node(Op.AND, *said), REALS)) if said else term
