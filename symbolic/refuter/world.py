"""A concrete world: a value for every name, filled in as evaluation asks for it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from ..model.work import odometer
from ..terms.term import Op, Term, UnsupportedError
from .cells import Cell, CellKind, Range, Sketch
from .failures import BudgetError, NoValueError
from .numbers import Token, Value, approximately, rational
from .outcomes import PartialOutcome
from .scope import Scope

if TYPE_CHECKING:
    from .problem import Problem
    from .ranges import Hints
    from .smooth import Formula
    from .unknowns import System


class Budget:
    """Counts evaluated nodes, so that a search stops at the same point on every machine."""

    __slots__ = ("_odometer", "_withheld", "left", "reserve")

    def __init__(self, work: int, reserve: int = 0, at_first: int | None = None) -> None:
        """Only the part `at_first` may be spent before `release`."""
        self.left = work if at_first is None else min(work, at_first)
        self._withheld = work - self.left
        self.reserve = reserve
        self._odometer = odometer()

    def release(self) -> None:
        self.left, self._withheld = self.left + self._withheld, 0

    def open_reserve(self) -> None:
        """Numerical integration needs thousands of evaluations for a single value."""
        self.left, self.reserve = self.left + self.reserve, 0

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetError
        self._odometer.reading += work


class World:
    def __init__(
        self,
        problem: Problem,
        sketch: Sketch,
        budget: Budget,
        solved: Mapping[Cell, Value] | None = None,
        system: System | None = None,
    ) -> None:
        budget.spend(10)
        self.problem, self.sketch, self.budget = problem, sketch, budget
        self.solved = solved or {}
        """Values that equations dictate; they override the sketch."""
        self.solving = system is not None
        self._system = system
        self.cells: dict[Cell, Value] = {}
        """Every cell read so far."""
        self.named: dict[tuple[str, tuple[Token, ...]], Value] = {}
        self.arguments: dict[tuple[str, tuple[Token, ...]], list[Value]] = {}
        self.formulas: dict[tuple[str, int], list[Formula]] = {}
        self.cache: dict[Hashable, Any] = {}
        self.has_gradient = False
        self.row_gradients = False
        """Whether derivatives in a matrix are laid out transposed."""
        self.start = PartialOutcome()
        self.root = Scope(self, {}, (), self.start)
        self.scopes: dict[Hashable, Scope] = {((), self.start): self.root}

    def discard(self) -> None:
        """Its scopes refer back to it. Left to the collector, such cycles cost a sixth of a check's time."""
        vars(self).clear()

    def afresh(self, row_gradients: bool = False) -> World:
        """The same world with nothing read yet, to see which cells an evaluation needs."""
        world = World(self.problem, self.sketch, self.budget, self.solved)
        world.row_gradients = row_gradients
        return world

    def cell(self, cell: Cell, allowed: Range | None = None, solvable: bool = True) -> Value:
        value = self.cells.get(cell)
        if value is None:
            value = self.solved.get(cell)
            if value is None:
                value = self._drawn(cell, allowed)
                if self._system is not None and solvable:
                    value = self._system.open(cell, value)
            self.cells[cell] = value
        return value

    def _drawn(self, cell: Cell, allowed: Range | None) -> Value:
        sketch = self.sketch
        if (value := sketch.values.get(cell)) is None:
            self.budget.spend(6)
            if (value := sketch.uniform.get((cell.kind, cell.name))) is not None:
                return sketch.values.setdefault(cell, value)
            allowed = allowed or self.range_of(cell)
            if sketch.style.by_hand and (value := self._as_identity(cell)) is not None and allowed.admits(value):
                return sketch.values.setdefault(cell, value)
            value = sketch.values[cell] = sketch.draw(allowed, self._taken(cell, allowed))
        return value

    def _as_identity(self, cell: Cell) -> fmpq | None:
        """In g(f(X)), the values of X and f only tell arguments apart."""
        if cell.name not in self.problem.arguments_only:
            return None
        place = cell.part if cell.kind is CellKind.OUTCOME else cell.at if not cell.part else ()
        return fmpq(place[0]) if len(place) == 1 and type(place[0]) is int else None

    def _taken(self, cell: Cell, allowed: Range) -> list[Value]:
        """Values that would be a coincidence for this cell."""
        values = self.sketch.values
        if cell.kind is CellKind.OUTCOME:
            return [value for other, value in values.items() if other[:3] == cell[:3]]
        if not self.sketch.style.distinct or cell.kind is CellKind.COUNT:
            return []
        if allowed.whole:
            return [value for other, value in values.items() if other.kind is CellKind.VALUE and self._is_whole(other)]
        return list(values.values())[-12:]

    def _is_whole(self, cell: Cell) -> bool:
        return not cell.at and not cell.part and any(hints.whole for hints in self.problem.ranges.of(cell.name))

    def range_of(self, cell: Cell) -> Range:
        if (allowed := self.problem.fixed_ranges.get((cell.name, cell.at))) is None:
            hints = self.problem.ranges.of(cell.name, cell.at)
            allowed = self._range_from(hints, cell)
            if all(hint.is_numerical for hint in hints):
                self.problem.fixed_ranges[cell.name, cell.at] = allowed
        return allowed

    def _range_from(self, hints: list[Hints], cell: Cell) -> Range:
        bounds = [
            (op, value)
            for hint in hints
            for op, term in hint.bounds
            if (value := self._estimate(term, cell.name)) is not None
        ]
        lower = max((value for op, value in bounds if op in (Op.GT, Op.GE)), default=None)
        upper = min((value for op, value in bounds if op in (Op.LT, Op.LE)), default=None)
        excluded = tuple(value for op, value in bounds if op in (Op.NE, Op.LT, Op.GT))
        choices = [self._estimate(term, cell.name) for hint in hints for term in hint.choices]
        choices += map(rational, self.problem.context.symbol(cell.name).values)
        return Range(
            lower,
            upper,
            tuple(end for end in (lower, upper) if end is not None and end not in excluded),
            tuple(choice for choice in choices if choice is not None),
            excluded,
            any(hint.whole for hint in hints),
            any(hint.size for hint in hints),
        )

    def _estimate(self, term: Term, subject: str) -> fmpq | None:
        """The value of a bound, if all that it mentions has been drawn already."""
        if term.op is Op.NUMBER:
            return rational(term.data)
        if subject in term.names or any(Cell(CellKind.VALUE, name) not in self.sketch.values for name in term.names):
            return None
        if self.cache.get("estimating") or not self.problem.is_plain(term):
            return None
        draft = self.afresh()
        draft.cache["estimating"] = True
        try:
            value = draft.root.value(term)
            return approximately(value, 100) if type(value) in (fmpq, arb) else None
        except (NoValueError, UnsupportedError):
            return None
