"""Meeting equations: exactly by elimination where possible, otherwise by enclosing a root."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple
from zlib import crc32

from flint import acb, arb, fmpq

from ..terms.term import NAMED, Op, Term, UnsupportedError
from .cells import BY_SIMPLICITY, Cell, CellKind, Sketch
from .comparisons import Truth, paired
from .complexes import Complex, parts
from .conditions import Condition, instances
from .failures import NoValueError
from .numbers import Value, is_zero
from .outcomes import at_each_outcome
from .problem import Problem, UnmetError
from .roots import enclose_root
from .scope import Scope
from .statements import truth
from .unknowns import System
from .world import Budget, World

_MAX_ROOTS = 4
_CELLS_TRIED = 3
_SEARCH_GRID = (*BY_SIMPLICITY, *(fmpq(p, q) for p, q in ((1, 10), (9, 10), (1, 1000), (-5, 1), (-30, 1), (100, 1))))


class MissedError(Exception):
    """This sketch does not meet a condition; other values for `cells` might."""

    def __init__(self, condition: Condition, cells: Sequence[Cell]) -> None:
        self.condition = condition
        self.cells = cells


class Solution(NamedTuple):
    values: Mapping[Cell, Value]
    met: frozenset[Condition]
    """Equations that hold by construction, even where their sides can only be enclosed."""
    sources: Mapping[Cell, Sequence[Cell]]
    """For each solved cell, the cells that its value came from."""


@dataclass
class _Pass:
    """One elimination, as far as the first equation that it cannot meet."""

    system: System
    met: set[Condition] = field(default_factory=set)
    sources: dict[Cell, Sequence[Cell]] = field(default_factory=dict)
    stuck: tuple[Condition, int] | None = None
    residual: Value = None


def is_equation(core: Term) -> bool:
    if core.op is Op.IMPLIES:
        return is_equation(core.args[1])
    return core.op is Op.EQ or (core.op is Op.OR and any(map(is_equation, core.args)))


def _bare_sides(condition: Condition) -> list[str]:
    return [side.data for side in condition.core.args if side.op in (*NAMED, Op.DENSITY)]


class Solver:
    def __init__(self, problem: Problem, equations: Sequence[Condition], rigid: frozenset[str] = frozenset()) -> None:
        self._problem = problem
        self._rigid = rigid
        claim = problem.nodes[0]
        # Where a relation is rearranged, the name that it ends up solved for is the natural unknown.
        self._sought = [side.data for side in claim.args[:1] if side.op in NAMED]
        self._equations = sorted(equations, key=lambda equation: (equation.lemma is not None, len(equation.names)))
        self.defined = [name for equation in equations for name in _bare_sides(equation)[:1]]
        """Names that an equation has alone on one side."""
        self._plans: dict[int, tuple[list[Condition], Callable[[Cell], float]]] = {}
        self._uses: dict[str, int] = {}
        for equation in equations:
            for name in equation.names:
                self._uses[name] = self._uses.get(name, 0) + 1

    def _preference(self, strategy: int) -> Callable[[Cell], float]:
        @cache
        def preference(cell: Cell) -> float:
            hints = self._problem.ranges.of(cell.name)
            if cell.name in self._rigid or any(hint.whole or hint.choices for hint in hints):
                return -100 - (cell.name in self._rigid)
            score = 4 * (cell.name in self.defined) + 3 * (self._uses.get(cell.name) == 1)
            score += (
                2 * (cell.kind is CellKind.VALUE) + 5 * (cell.kind is CellKind.UNIT) + 3 * (cell.name in self._sought)
            )
            score -= any(hint.bounds or hint.properties for hint in hints)
            noise = crc32(f"{cell.name} {cell.kind} {strategy}".encode()) % 1000 / 1000
            return score + noise * (0 if strategy == 0 else 4 if strategy % 3 else 40)

        return preference

    def _ordered(self, strategy: int) -> list[Condition]:
        """A name is defined before it is used, where the equations allow."""
        waiting = list(self._equations)
        if strategy % 2:
            Random(strategy).shuffle(waiting)
        ordered = []
        while waiting:
            facts = [equation for equation in waiting if equation.lemma is None] or waiting
            pending = {name: equation for equation in facts for name in _bare_sides(equation)[:1]}
            ready = (
                equation for equation in facts if all(pending.get(n, equation) is equation for n in equation.names)
            )
            ordered.append(next(ready, facts[0]))
            waiting.remove(ordered[-1])
        return ordered

    def solve(self, sketch: Sketch, budget: Budget) -> Solution:
        if not self._equations:
            return Solution({}, frozenset(), {})
        if sketch.strategy not in self._plans:
            self._plans[sketch.strategy] = self._ordered(sketch.strategy), self._preference(sketch.strategy)
        run = _Run(self._problem, sketch, budget, *self._plans[sketch.strategy])
        for _ in range(_MAX_ROOTS):
            result = run.eliminate(run.pins)
            if result.stuck is None:
                sources = {**dict.fromkeys(run.pins, tuple(run.pins)), **result.sources}
                return Solution({**run.pins, **result.system.solution()}, frozenset(result.met), sources)
            if not run.find_root(result):
                break
        assert result.stuck is not None
        raise MissedError(result.stuck[0], [*result.system.frozen, *run.pins, *run.last_read])


class _Run:
    def __init__(
        self,
        problem: Problem,
        sketch: Sketch,
        budget: Budget,
        equations: list[Condition],
        preference: Callable[[Cell], float],
    ) -> None:
        self._problem, self._sketch, self._budget = problem, sketch, budget
        self._equations, self._preference = equations, preference
        self.pins: dict[Cell, Value] = {}
        self.last_read: list[Cell] = []
        self._enclosed: set[tuple[Condition, int]] = set()

    def eliminate(self, pins: Mapping[Cell, Value], until: tuple[Condition, int] | None = None) -> _Pass:
        result = _Pass(System(self._preference))
        world = World(self._problem, self._sketch, self._budget, pins, result.system)
        try:
            for equation in self._equations:
                self._meet(equation, world, result, until)
                if result.stuck is not None:
                    break
            self.last_read = list(world.cells)
            return result
        except UnsupportedError as error:
            raise UnmetError(equation, f"cannot be evaluated: {error}") from error
        except NoValueError as error:
            raise MissedError(equation, list(world.cells)) from error
        finally:
            world.discard()

    def _meet(self, equation: Condition, world: World, result: _Pass, until: tuple[Condition, int] | None) -> None:
        system, exact = result.system, True
        for place, gap in enumerate(self._gaps(equation, world)):
            self._budget.spend(4)
            before = len(system.pivots)
            residual = system.make_zero(gap)
            for pivot in system.pivots[before:]:
                result.sources[pivot] = list(world.cells)
            if (equation, place) in self._enclosed:
                continue
            near_zero = type(residual) in (arb, acb) and residual.contains(0)
            if (equation, place) == until or not (near_zero or is_zero(residual)):
                result.stuck, result.residual = (equation, place), residual
                return
            exact &= is_zero(residual)
        if exact:
            result.met.add(equation)

    def _gaps(self, equation: Condition, world: World) -> Iterator[Value]:
        def sides(scope: Scope) -> list[tuple[Value, Value]]:
            core = equation.core
            while core.op in (Op.IMPLIES, Op.OR):
                if core.op is Op.OR:
                    options = [option for option in core.args if is_equation(option)]
                    core = options[self._sketch.strategy % len(options)]
                elif truth(core.args[0], scope) is Truth.FAILS:
                    return []
                else:
                    core = core.args[1]
            return paired(*scope.values(core.args))

        for scope in instances(equation, world):
            for _, _, pairs in at_each_outcome(sides, scope):
                for gap in (left - right for left, right in pairs):
                    yield from parts(gap) if type(gap) in (Complex, acb) else (gap,)

    def find_root(self, stuck: _Pass) -> bool:
        """Hold every frozen cell but one, and look along that one for a zero of the residual."""
        assert stuck.stuck is not None
        place, frozen, random = stuck.stuck, stuck.system.frozen, self._sketch.random
        cells = [cell for cell in frozen if cell.name in place[0].names or cell.kind is CellKind.DENSITY] or list(
            frozen
        )
        random.shuffle(cells)
        cells.sort(key=lambda cell: self._preference(cell) < -50)
        for cell in cells[:_CELLS_TRIED]:

            def residual(point: Value, cell: Cell = cell) -> Value:
                try:
                    result = self.eliminate({**self.pins, **frozen, cell: point}, place)
                except MissedError:
                    return None
                same = result.stuck == place and result.system.pivots == stuck.system.pivots
                return result.residual if same and type(result.residual) in (fmpq, arb) else None

            if (root := self._root_along(cell, residual)) is not None:
                self.pins.update({**frozen, cell: root})
                self._enclosed.add(place)
                return True
        return False

    def _root_along(self, cell: Cell, residual: Callable[[Value], Value]) -> Value:
        allowed = World(self._problem, self._sketch, self._budget).range_of(cell)
        points = {point for point in _SEARCH_GRID if allowed.admits(point)}
        if allowed.lower is not None and allowed.upper is not None and not allowed.whole:
            points |= {allowed.lower + (allowed.upper - allowed.lower) * fmpq(k, 50) for k in (1, 25, 49)}
        samples = [(point, value) for point in sorted(points) if (value := residual(point)) is not None]
        brackets = [(a, b) for (a, low), (b, high) in pairwise(samples) if low * high < 0 and not allowed.whole]
        options = [(point, point) for point, value in samples if is_zero(value)] + brackets
        self._sketch.random.shuffle(options)
        for lower, upper in options[:2]:
            if (root := lower if lower == upper else enclose_root(residual, lower, upper)) is not None:
                return root
        return None
