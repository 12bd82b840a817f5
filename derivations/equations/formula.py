"""A statement's right side as a function: its arguments, their shapes, and what the text requires of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from ...symbolic.terms.context import Context
from ...symbolic.terms.printing import to_tex, to_text
from ...symbolic.terms.sorts import Shape, Sort, shape_of
from ...symbolic.terms.term import (
    INTEGERS,
    NAMED,
    ONE,
    Op,
    Term,
    UnsupportedError,
    node,
    substitute,
    symbol,
)
from ..documents.symbols.unification import UNKNOWN_SIZE, is_unknown_size
from .explicit import explicit
from .indices import Axis, Spot, Use, as_size, as_term, linear, reach, uses, whole_set
from .names import identifiers
from .reading import Statement
from .sizes import fitted, resized

_COUNTING = frozenset({"factorial", "binomial"})
_RUNNING = frozenset({Op.SUM, Op.PRODUCT, Op.EXTREMUM})


@dataclass(frozen=True)
class Argument:
    key: str
    """Its name in terms."""
    name: str
    axes: tuple[Axis, ...] = ()
    """Those of its subscripts, and then those of its shape."""
    shape: Shape = None
    """Of the symbol, of each cell of a table, or of a function's values."""
    is_function: bool = False
    counts: bool = False
    """It stands as an index, a limit or the like."""


@dataclass(frozen=True)
class Condition:
    statement: Term
    text: str
    cellwise: bool = False
    """In the statement, an array stands for each of its cells."""


class Formula:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        right, self._sorts = fitted(statement.right, statement.symbols)
        self._cells: dict[Term, Term] = {}
        self.outer: dict[str, Axis] = {}
        """The left side's indices that run over an array. Each is an axis of the result."""
        right = self._with_ranges(self._with_single_cells(right))
        self.context = Context(self._sorts)
        self.shape = shape_of(right, self.context)
        self.right = explicit(right, self.context)
        found = list(self._arguments(right))
        axes = [axis for argument in found for axis in argument.axes if not argument.is_function]
        self.sizes = list(dict.fromkeys(size[0] for axis in axes if (size := as_size(axis.last)) and size[0]))
        """The names whose values the shapes of the arrays give."""
        self.extents = {name for axis in axes if axis.last for name in axis.last.names}
        """All the names on which those shapes depend."""
        known = {argument.key for argument in found}
        found += [
            Argument(key, "", counts=True)
            for key in (*self.sizes, *sorted(self.extents - {*self.sizes}))
            if key not in known
        ]
        parts = (*right.walk(), *statement.left.walk())
        sizes = (size for sort in self._sorts.values() for size in sort.shape or ())
        others = {name for term in sizes for name in term.names}
        self.names = identifiers(argument.key for argument in found)
        others |= {inner.data for inner in parts if inner.op in NAMED}
        # The arguments' names must not depend on what else there is.
        for key, name in identifiers(others - self.names.keys()).items():
            self.names[key] = self.free_name(name)
        self.arguments = {each.key: replace(each, name=self.names[each.key]) for each in found}
        self.unnamed = {key for key in self.sizes if is_unknown_size(symbol(key))}
        """The sizes that the text has no letter for."""
        self.has_matrices = any(map(self.shape_of, self.right.walk())) or Op.MATRIX in self.right.ops
        self.conditions = self._conditions()
        """What the text states of the arguments alone."""
        whole = (each.statement.args[0].data for each in self.conditions if _says_whole(each.statement))
        self.integers = {*self.extents, *whole, *(each.key for each in found if each.counts)}

    def shape_of(self, term: Term) -> Shape:
        return shape_of(term, self.context)

    def described(self, argument: Argument) -> str:
        if argument.is_function:
            return "a function"
        if argument.key in self.sizes:
            return "a size, which the arrays give"
        if not argument.axes:
            return "a whole number" if argument.key in self.integers else "a number"
        lengths = [
            to_text(as_term(form, 1 - first) if (form := linear(last)) else last) if last else "any"
            for first, last in argument.axes
        ]
        first = min(axis.first for axis in argument.axes)
        return f"an array of shape ({', '.join(lengths)})" + f", indexed from {first}" * (first != 1)

    def free_name(self, name: str) -> str:
        while name in self.names.values():
            name += "_"
        return name

    def _with_single_cells(self, right: Term) -> Term:
        """A table that no sum runs through is no array: each of its cells, such as x_{t-1}, is an argument."""
        found = list(uses(right))
        arrays = {use.spot[0] for use in found if use.index_term.names & dict(use.bound).keys()}
        arrays |= {use.spot[0] for use in found if "#" not in use.spot[0]}
        left = self.statement.left
        limits = {name for inner in right.walk() if inner.op is Op.RANGE for name in inner.names}
        letters = [index.data for index in left.args[left.op is Op.ENTRY :] if index.op is Op.SYMBOL]
        for letter in letters if left.op in (Op.INDEXED, Op.ENTRY) else ():
            own = [use for use in found if letter in use.index_term.names and letter not in dict(use.bound)]
            if any(use.spot[0] in arrays for use in own) and all(use.variable for use in own) and letter not in limits:
                self.outer[letter] = Axis(1, None)
                arrays |= {use.spot[0] for use in own}
        for cell in (inner for inner in right.walk() if inner.op is Op.INDEXED and inner.data not in arrays):
            self._cells[cell] = symbol(to_tex(cell))
            self._sorts[to_tex(cell)] = self._sorts.get(cell.data, Sort())
        return self.with_cells(right)

    def with_cells(self, term: Term) -> Term:
        return self._cells.get(term) or term.map(self.with_cells)

    def _with_ranges(self, right: Term) -> Term:
        """Finds each array's axes. A sum without limits runs over the axis that it indexes."""
        found = list(uses(right))
        for use in found:  # Σ_{j=1}^m x_j tells the size of a vector whose size is not stated.
            axes, top = self._shape_axes(use.spot[0]), reach(use, True)
            if "#" not in use.spot[0] and use.variable in dict(use.bound) and top and use.spot[1] < len(axes):
                if (size := axes[use.spot[1]].last) and is_unknown_size(size):
                    right, self._sorts = resized(right, self._sorts, {size.data: as_term(top)})
        self._axes: dict[Spot, Axis] = {}
        for spot in dict.fromkeys(use.spot for use in found):
            if "#" not in spot[0]:
                self._axes |= {(spot[0], at): axis for at, axis in enumerate(self._shape_axes(spot[0]))}
            elif axis := _axis([use for use in found if use.spot == spot and not self._is_open(use)]):
                self._axes[spot] = axis
        waiting: dict[str, list[Spot]] = {}
        for use in found:
            if use.variable and self._is_open(use):
                waiting.setdefault(use.variable, []).append(use.spot)
        ranges: dict[str, Axis] = {}
        fresh = (symbol(f"{UNKNOWN_SIZE}length}}_{{{at}}}") for at in count(1))
        while waiting:
            told = {letter: self._axes[spot] for letter in waiting for spot in waiting[letter] if spot in self._axes}
            letter = next(iter(told or waiting))
            axis = told.get(letter, Axis(1, None))
            ranges[letter] = axis if axis.last else Axis(axis.first, next(fresh))
            for spot in waiting.pop(letter):
                if spot not in self._axes or self._axes[spot].last is None:
                    self._axes[spot] = ranges[letter]
        self.outer = {letter: ranges[letter] for letter in self.outer}
        return _bounded(right, ranges)

    def _is_open(self, use: Use) -> bool:
        """Whether its index runs over the whole axis."""
        domain = dict(use.bound).get(use.variable or "")
        return domain.op is Op.WHOLE if domain else use.variable in self.outer

    def _shape_axes(self, name: str) -> tuple[Axis, ...]:
        return tuple(Axis(1, size) for size in self._sorts.get(name, Sort()).shape or () if size != ONE)

    def _arguments(self, right: Term) -> Iterator[Argument]:
        counted = {name for use in uses(right) for name in use.index_term.names}
        for inner in right.walk():
            if inner.op in (Op.RANGE, Op.IDENTITY) or (inner.op is Op.CALL and inner.data in _COUNTING):
                counted |= inner.names
        free = self.right.names - self.outer.keys()
        firsts: dict[str, Term] = {}
        for inner in (*right.walk(), *self.right.walk()):
            if inner.op in NAMED and inner.data in free:
                if (first := firsts.setdefault(inner.data, inner)).op is not inner.op:
                    raise UnsupportedError(f"`{first.data}` both as a function and as a value")
        for key, first in firsts.items():
            subscripts = range(len(first.args) if first.op is Op.INDEXED else 0)
            axes = (*(self._axes.get((key, at), Axis(1, None)) for at in subscripts), *self._shape_axes(key))
            yield Argument(key, "", axes, self.context.symbol(key).shape, first.op is Op.APPLY, key in counted)

    def _conditions(self) -> list[Condition]:
        found: dict[Term, Condition] = {}
        for fact in self.statement.facts:
            for statement, cellwise in self._instances(fact):
                if statement.names and statement.names <= self.arguments.keys():
                    found.setdefault(statement, Condition(statement, to_text(fact), cellwise))
        return list(found.values())

    def _instances(self, fact: Term) -> Iterator[tuple[Term, bool]]:
        """`p_k > 0` is about each cell of an array, and about each of the table's cells that is an argument."""
        letters: list[Term] = []
        while fact.op is Op.FORALL:
            letters, fact = [*letters, fact.args[0]], fact.args[1]
        if fact.op is Op.AND:
            yield from (instance for part in fact.args for instance in self._instances(_for_all(letters, part)))
            return
        try:
            fact = explicit(fact, self.context)
        except UnsupportedError:
            return
        yield self.with_cells(fact), False
        cells = [inner for inner in fact.walk() if inner.op in (Op.INDEXED, Op.ENTRY)]
        subscripts = {cell.args[cell.op is Op.ENTRY :] for cell in cells}
        if len(subscripts) != 1 or len(own := subscripts.pop()) != len({*own} & {*letters}):
            return  # It is about one cell or row, or it ties different cells together.
        for cell in (cell for cell in self._cells if len(cell.args) == len(own)):
            at = {letter.data: index for letter, index in zip(own, cell.args, strict=True)}
            yield self.with_cells(substitute(fact, at)), False
        if not any(cell.op is Op.INDEXED and self.context.symbol(cell.data).shape for cell in cells):
            yield _as_wholes(fact), True


def _says_whole(statement: Term) -> bool:
    if statement.op is not Op.MEMBER or statement.args[0].op is not Op.SYMBOL:
        return False
    return whole_set(statement.args[1]).op is Op.RANGE or whole_set(statement.args[1]) == INTEGERS


def _for_all(letters: list[Term], statement: Term) -> Term:
    for letter in letters:
        statement = node(Op.FORALL, letter, statement, Term(Op.WHOLE, data=letter.data))
    return statement


def _as_wholes(term: Term) -> Term:
    if term.op is Op.INDEXED:
        return symbol(term.data)
    return term.args[0] if term.op is Op.ENTRY else term.map(_as_wholes)


def _axis(found: list[Use]) -> Axis | None:
    """It starts at 1, unless the formula reads a cell before that."""
    if not found:
        return None
    lows = (as_size(reach(use, False)) for use in found)
    first = min([1, *(low[1] for low in lows if low and not low[0])])
    tops = [reach(use, True) for use in found if use.index_term.names & dict(use.bound).keys()]
    limits = {name for use in found for _, domain in use.bound for name in domain.names}
    # The t of Σ_k x_{t−k} is a place in the array, and not its end.
    if not tops or tops[0] is None or not tops[0].keys() <= {"", *limits}:
        return Axis(first, None)
    growth = as_term(tops[0], -tops[0][""])
    alike = [top for use in found if (top := reach(use, True)) is not None and as_term(top, -top[""]) == growth]
    return Axis(first, as_term(max(alike, key=lambda top: top[""])) if all(top in alike for top in tops) else None)


def _bounded(term: Term, ranges: Mapping[str, Axis]) -> Term:
    term = term.map(lambda argument: _bounded(argument, ranges))
    if term.op not in _RUNNING or whole_set(term.args[2]).op is not Op.WHOLE:
        return term
    axis = ranges.get(term.args[0].data)
    if axis is None or axis.last is None:
        return term
    path = next(path for path, inner in term.args[2].paths() if inner.op is Op.WHOLE)
    return term.replaced((2, *path), node(Op.RANGE, axis.first, axis.last))
