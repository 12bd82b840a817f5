"""Making a counterexample small enough to check by hand."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from ..terms.term import Op, UnsupportedError
from .cells import BY_HAND, BY_SIMPLICITY, PLAIN, Cell, CellKind, Sketch
from .equations import MissedError
from .failures import BudgetError, NoValueError, RestartError
from .matrices import token
from .numbers import ONE, ZERO, Value
from .problem import UnmetError
from .trials import Attack, Trial
from .world import Budget

_WORK = 8_000
_TRIES = 80
_VALUES_TRIED = 4
_RANKS = {str(value): rank for rank, value in enumerate(BY_SIMPLICITY)}
_TABLES = (CellKind.CHANCE, CellKind.DENSITY)


def _rank(value: Value) -> int:
    if type(value) is not fmpq:
        return 100
    return _RANKS.get(str(value), len(_RANKS) + 2 * value.height_bits())


def complexity(trial: Trial) -> int:
    """The one measure of how hard a counterexample is to check."""
    return sum(4 + _rank(value) for value in trial.worlds[0].cells.values())


def _without_edge(sketch: Sketch, parent: str, child: str) -> Sketch:
    smaller = sketch.copy()
    parents = dict(sketch.parents or {})
    smaller.parents = {**parents, child: tuple(name for name in parents[child] if name != parent)}
    for cell, value in sketch.values.items():
        if cell.kind is CellKind.CHANCE and cell.name == child:
            row = tuple(given for given in cell.part[1:] if given[0][0] != parent)
            smaller.values.setdefault(cell._replace(part=(cell.part[0], *row)), value)
    return smaller


def _with_values(sketch: Sketch, cells: list[Cell], value: fmpq) -> Sketch:
    simpler = sketch.copy()
    if len(cells) > 1:
        simpler.uniform = {**sketch.uniform, cells[0][:2]: value}
    elif (old := token(sketch.values.get(cells[0]))) is not None:
        # Where the value is an argument, the function keeps its result: the point is merely renamed.
        for cell, result in sketch.values.items():
            if old in cell.at and cell.kind is CellKind.VALUE and "#" not in cell.name:
                simpler.values.setdefault(
                    cell._replace(at=tuple(token(value) if k == old else k for k in cell.at)), result
                )
    simpler.values.update(dict.fromkeys(cells, value))
    return simpler


class _Shrinker:
    def __init__(self, attack: Attack, trial: Trial) -> None:
        self._attack, self.best = attack, trial
        self._budget, self._tries = Budget(_WORK), _TRIES
        self._style = BY_HAND if self._sketch.style.by_hand else PLAIN

    @property
    def _sketch(self) -> Sketch:
        return self.best.worlds[0].sketch

    def _accepts(self, sketch: Sketch) -> bool:
        self._tries -= 1
        if self._tries < 0:
            raise BudgetError
        sketch.style = self._style
        best = self.best
        try:
            trial = self._attack.run(best.builder, sketch, self._budget, best.worlds[-1].sketch)
        except (MissedError, UnmetError, NoValueError, RestartError, UnsupportedError):
            return False
        finally:
            self._attack.problem.restore(best.marks)
        if trial.failure is None or best.failure is None or trial.doubt:
            return False
        if trial.failure.undefined != best.failure.undefined or complexity(trial) >= complexity(best):
            return False
        self.best = trial
        return True

    def _free_cells(self) -> list[Cell]:
        world = self.best.worlds[0]
        return [cell for cell in world.cells if cell not in self.best.scene[0].solution.sources]

    def _simpler_values(self, cells: list[Cell]) -> Iterator[fmpq]:
        world, first = self.best.worlds[0], cells[0]
        worst = max(_rank(world.cells[cell]) for cell in cells)
        if first.kind in _TABLES:
            candidates = [fmpq(1, 2), fmpq(1, 4), fmpq(3, 4)]
        elif first.kind is CellKind.COUNT:
            # On a single point every density is 1, which shows a reader nothing.
            candidates = [fmpq(2)] if Op.DENSITY in world.problem.kinds else [ONE, fmpq(2)]
        elif first.kind in (CellKind.COEFFICIENT, CellKind.SLOPE):
            candidates = [ZERO, ONE]
        else:
            allowed = world.range_of(first)
            candidates = [v for v in BY_SIMPLICITY if allowed.admits(v) and not (allowed.whole and v <= 0)]
        yield from [value for value in candidates if _rank(value) < worst and (value or not self._style.by_hand)][
            : _VALUES_TRIED if len(cells) == 1 else 2
        ]

    def _simplify(self, cells: list[Cell]) -> None:
        if cells := [cell for cell in cells if cell in self.best.worlds[0].cells]:
            any(self._accepts(_with_values(self._sketch, cells, value)) for value in self._simpler_values(cells))

    def shrink(self) -> None:
        """Sizes first, then dependences, then whole tables, then single cells."""
        for cell in self._free_cells() if not self._style.by_hand else ():
            if cell.kind is CellKind.COUNT or (
                cell.kind is CellKind.VALUE and self.best.worlds[0].range_of(cell).whole
            ):
                self._simplify([cell])
        groups: dict[tuple[CellKind, str], list[Cell]] = {}
        for cell in self._free_cells():
            groups.setdefault((cell.kind, cell.name), []).append(cell)
        for (kind, name), cells in groups.items():
            if kind is not CellKind.OUTCOME and kind not in _TABLES and name not in self._attack.problem.arguments_only:
                self._simplify(cells)
        for child, parents in list((self._sketch.parents or {}).items()):
            for parent in parents:
                self._accepts(_without_edge(self._sketch, parent, child))
        # Values that were drawn to be worked by hand gain too little from being tried one by one.
        for cell in self._free_cells() if not self._style.by_hand else ():
            if cell[:2] in self._sketch.uniform:
                continue
            if len(groups.get((cell.kind, cell.name), ())) != 1 or cell.kind in (CellKind.OUTCOME, *_TABLES):
                self._simplify([cell])


def shrunk(attack: Attack, trial: Trial) -> Trial:
    attack.problem.restore(trial.marks)
    shrinker = _Shrinker(attack, trial)
    with suppress(BudgetError):
        shrinker.shrink()
    return shrinker.best
