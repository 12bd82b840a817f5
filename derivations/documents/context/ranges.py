"""Stated ranges as bounds: which of them a later one replaces, and how far a formula that is given for one holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import (
    BINDERS,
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
from ..formulas.chains import statements
from ..formulas.sets import as_set
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .conditions import SOME_SET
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
    """What a formula is given for: the arguments of the function that it defines, or the indices of its tables."""
    if statement.op is Op.DEFINE:
        return {parameter.data for parameter in bare(statement.args[0]).args}
    cells = (term for term in statement.walk() if term.op is Op.INDEXED and is_equation(statement))
    return {name for cell in cells for index in cell.args for name in index.names} & statement.names


def is_equation(statement: Term) -> bool:
    alternatives = statement.args if statement.op is Op.OR else (statement,)
    return all(part.op in (Op.EQ, Op.PROPORTIONAL, Op.OFFSET) for part in alternatives)


def is_recurrence(statement: Term) -> bool:
    tables = [cell.data for cell in set(_cells(plain(statement))) if len(cell.names) > 1]
    return is_equation(statement) and len(set(tables)) < len(tables)


def ranges_in(spoken: ParsedSentence, names: set[str]) -> Iterator[Term]:
    """Those that a sentence gives for any of the names. An interval by itself is that of the only one."""
    for chain in spoken.chains:
        for statement in (found for position in range(len(chain.signs)) for found in statements(chain, position)):
            bounded = any(_without_bars(side).op is Op.SYMBOL and side.names <= names for side in statement.args)
            if bounded and is_simple_range(statement) and statement.args[-1] not in (REALS, INTEGERS):
                yield statement
        if chain.read and not chain.signs and len(names) == 1 and names.isdisjoint(chain.names):
            inside = node(Op.MEMBER, symbol(min(names)), as_set(chain.terms[0]))
            yield from [inside] if inside.args[1].op is Op.INTERVAL and bounds(inside) else ()


def _without_bars(side: Term) -> Term:
    side = bare(side)
    return bare(side.args[0]) if side.op is Op.CALL and side.data in ("abs", "norm") else side


def is_start(statement: Term) -> bool:
    """Whether a range only says where an index starts, or that it runs through a whole family."""
    found = bounds(statement)
    return (found is not None and found.upper == inf) or statement.args[-1].op is Op.RANGE


def least(entry: Entry, index: str) -> float:
    """The first value of an index for which an entry is stated."""
    ends = ((found.lower, stated) for stated in entry.ranges if (found := bounds(stated)) and found.name == index)
    return max((lower + (stated.op in (Op.LT, Op.GT) and lower.is_integer()) for lower, stated in ends), default=-inf)


def _split(index: Term) -> tuple[Term | None, Fraction]:
    """n + 2 as n and 2, and a number as nothing and itself."""
    if index.op is Op.NUMBER:
        return None, index.data
    if index.op is Op.ADD and len(index.args) == 2 and (shift := _value(index.args[1])) is not None:
        return index.args[0], Fraction(shift)
    return index, Fraction(0)


def first_cells(written: Term, table: str) -> list[float]:
    """The indices that are known to be used: numbers, and the starts of sums."""
    sums = (term for term in written.walk() if term.op in (Op.SUM, Op.PRODUCT) and term.args[2].op is Op.RANGE)
    starts: dict[Term | None, float | None] = {term.args[0]: _value(term.args[2].args[0]) for term in sums}
    starts[None] = 0
    indices = (index for term in written.walk() if term.op is Op.INDEXED and term.data == table for index in term.args)
    return [start + float(shift) for base, shift in map(_split, indices) if (start := starts.get(base)) is not None]


def confined(entry: Entry, written: Term, in_force: Sequence[Term]) -> Fact:
    """A definition that says nothing outside its range. It stays plain where the step keeps within that."""
    head, body = entry.fact.statement.args
    if head.op is Op.INDEXED and all(map(is_start, entry.ranges)):
        lowest = min(least(entry, index.data) for index in head.args)
        inside = all(index >= lowest for index in first_cells(written, head.data))
    else:
        uses = {term for term in written.walk() if term.op is head.op and term.data == head.data}
        moved = any(_moves_argument(term, head.data) for term in written.walk())
        ranged = [n for n, part in enumerate(head.args) if any(part.names & stated.names for stated in entry.ranges)]
        same = all(use.args[n : n + 1] == head.args[n : n + 1] for use in uses for n in ranged)
        inside = same and not moved and all(stated in in_force for stated in entry.ranges)
    if inside:
        return entry.fact
    elsewhere = Term(head.op, head.args, f"\\tilde{{{head.data}}}")
    cases = node(Op.CASES, body, node(Op.AND, *entry.ranges), elsewhere, TRUE)
    return replace(entry.fact, statement=node(Op.DEFINE, head, cases))


def _moves_argument(term: Term, function: str) -> bool:
    at_own_point = term.op is Op.DERIVATIVE and term.args[0] == term.args[2]
    return term.op in BINDERS and function in term.names and not at_own_point


def instances(entry: Entry, index: str, written: Term) -> Iterator[Term]:
    """The cases of a recurrence that lead from the lowest cell in the step to the highest."""
    statement = entry.fact.statement
    own = [(term.data, *_split(term.args[0])) for term in _cells(plain(statement)) if index in term.names]
    if not own or any(base != symbol(index) for _, base, _ in own):
        return
    table, _, top = max(own, key=lambda cell: cell[2])
    bottom = min(shift for name, _, shift in own if name == table)
    used: dict[Term | None, list[Fraction]] = {}
    for base, shift in (_split(term.args[0]) for term in _cells(written) if term.data == table):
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
