"""One try at a goal: draw a world, repair it until it meets the facts, and evaluate the claim there."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..terms.context import Context
from ..terms.term import NAMED, Op, Term, UnsupportedError, node, number
from .building import Builder, Built
from .cells import SQUARE, Cell, CellKind, Sketch, Style
from .claims import UP_TO_A_CONSTANT, Failure, Goal, check_evaluable, failure_of, sides_of
from .conditions import Condition
from .equations import MissedError
from .failures import NoValueError, RestartError, ShapeError, UndefinedError
from .matrices import shape
from .problem import Problem
from .symbols import address, position
from .world import Budget, World

_ATTEMPTS = 10
_INEQUALITIES = (Op.LT, Op.LE, Op.GT, Op.GE)
_MARGIN = number(Fraction(1, 100))


@dataclass
class Trial:
    builder: Builder
    scene: list[Built]
    """One world, or for a claim up to a constant two that differ only in its variables."""
    failure: Failure | None
    marks: tuple[frozenset[str], frozenset[str]]

    @property
    def worlds(self) -> list[World]:
        return [built.world for built in self.scene]

    @property
    def doubt(self) -> Condition | None:
        return next((built.doubt for built in self.scene if built.doubt), None)


class Attack:
    """The tries at one goal under one set of facts."""

    def __init__(self, goal: Goal, context: Context, lemmas: Sequence[Condition] = ()) -> None:
        check_evaluable(goal.statement)
        stated = [Condition(fact, source=f"the fact {_quoted(fact)}") for fact in context.facts]
        if goal.assumed is not None:
            check_evaluable(goal.assumed)
            stated.append(Condition(goal.assumed, source=f"the relation {_quoted(goal.assumed)}"))
        self.goal = goal
        self.problem = Problem(goal.statement, context, [*stated, *lemmas])
        self._variables = goal.statement.args[2:] if goal.statement.op in UP_TO_A_CONSTANT else ()
        self._moving = frozenset(name for variable in self._variables for name in _moved_names(variable))
        if goal.statement.op in UP_TO_A_CONSTANT and not self._moving:
            raise UnsupportedError("a claim up to a constant without a variable")
        self.builder = Builder(self.problem, rigid=self._moving)
        self.keeps_misfits = False
        """Whether a world counts although the claim is ill-shaped in it, as its repair will not be."""
        self.trouble = ""
        """Why the last try came to nothing."""
        self.culprit: Condition | None = None

    @cached_property
    def boundaries(self) -> list[Builder]:
        """Builders of worlds on or just beside the edge of an inequality, where slips in it show."""
        aims = []
        for side in (self.goal.assumed, self.goal.statement):
            for part in () if side is None else side.args if side.op is Op.AND else (side,):
                if part.op in (*_INEQUALITIES, Op.NE) and not self.problem.is_random(part):
                    left, right = part.args
                    closed, greater = part.op in (Op.LE, Op.GE), part.op in (Op.GT, Op.GE)
                    if closed != (side is self.goal.assumed):
                        right = right + _MARGIN if greater != closed else right - _MARGIN
                    aims.append(Condition(node(Op.EQ, left, right), source="the edge of an inequality"))
        return [Builder(self.problem, [aim]) for aim in aims]

    def run(self, builder: Builder, sketch: Sketch, budget: Budget, moved: Sketch | None = None) -> Trial:
        scene = [builder.build(sketch, budget)]
        try:
            return self._judged(builder, scene, moved)
        except Exception:
            scene[0].world.discard()
            raise

    def _judged(self, builder: Builder, scene: list[Built], moved: Sketch | None) -> Trial:
        if self._variables:
            sides_of(self.goal.statement, scene[0].world)
            scene.append(self._second_world(builder, scene[0], moved))
        try:
            failure = failure_of(self.goal, [built.world for built in scene])
        except ShapeError:
            if not self.keeps_misfits:
                raise
            failure = None
        for built in scene:
            builder.confirm(built)
        return Trial(builder, scene, failure, self.problem.marks())

    def _moved_cells(self, world: World) -> list[Cell]:
        cells = []
        for variable in self._variables:
            subject = variable.args[0] if variable.op is Op.ENTRY else variable
            own = [cell for cell in world.cells if cell.kind is CellKind.VALUE and cell.name in _moved_names(variable)]
            if subject.op is Op.INDEXED:
                own = [cell for cell in own if cell.at == address(subject, world.root)[1]]
            if variable.op is Op.ENTRY:
                entry = divmod(position(variable, world.root), shape(world.root.value(subject)).columns)
                own = [cell for cell in own if cell.part[-2:] in (entry, ())]
            cells += own
        return cells

    def _second_world(self, builder: Builder, first: Built, earlier: Sketch | None) -> Built:
        world = first.world
        sketch, cells = world.sketch.copy(), self._moved_cells(world)
        for cell in cells:
            sketch.values.pop(cell, None)
            if earlier is not None and cell in earlier.values:
                sketch.values[cell] = earlier.values[cell]
        second = builder.build(sketch, world.budget)
        sides_of(self.goal.statement, second.world)
        shared = [cell for cell in world.cells if cell in second.world.cells]
        changed = [cell for cell in shared if str(world.cells[cell]) != str(second.world.cells[cell])]
        if cells and not changed:
            raise UndefinedError("the variable did not move")
        followers = builder.solver.defined
        if any(
            cell not in cells and (cell.name not in followers or cell.kind is not CellKind.VALUE) for cell in changed
        ):
            raise UndefinedError("the variable cannot move without other quantities")
        world.sketch.values.update({cell: value for cell, value in sketch.values.items() if cell not in cells})
        return second

    def try_sketch(self, builder: Builder, sketch: Sketch, fallbacks: Sequence[Style], budget: Budget) -> Trial | None:
        """Raises UnsupportedError or UnmetError for what cannot be evaluated."""
        random = sketch.random
        for attempt in range(_ATTEMPTS if builder is self.builder else _ATTEMPTS // 3):
            try:
                return self.run(builder, sketch, budget)
            except RestartError:
                continue
            except MissedError as missed:
                cause = f": {missed.__cause__}" if missed.__cause__ else ""
                self.culprit = missed.condition
                self.trouble = f"no world was found that meets {missed.condition.source}{cause}"
                cells, is_misfit = list(missed.cells) or list(sketch.values), isinstance(missed.__cause__, ShapeError)
            except NoValueError as error:
                self.culprit, self.trouble = None, f"the claim has no value where it was tried: {error}"
                cells, is_misfit = list(sketch.values), isinstance(error, ShapeError)
            if not cells or (is_misfit and fallbacks == (SQUARE,) and attempt > 2):
                return None
            if is_misfit and attempt:
                # Two sizes may be meant to be equal although nothing says so.
                fallbacks = (SQUARE,)
                sketch.values.clear()
            for cell in [cell for cell in cells if random.random() < 0.7] or cells:
                sketch.values.pop(cell, None)
            if attempt > (3 if sketch.style.by_hand else 0):
                sketch.style = fallbacks[attempt // 2 % len(fallbacks)]
            if attempt % 2 or attempt > 3:
                sketch.strategy = random.randrange(1, 1000)
            if attempt % 3 == 2:
                sketch.parents, sketch.network = None, random.randrange(12)
        return None


def _moved_names(variable: Term) -> frozenset[str]:
    subject = variable.args[0] if variable.op is Op.ENTRY else variable
    return frozenset({subject.data}) if subject.op in NAMED else subject.names


def _quoted(fact: Term) -> str:
    names = sorted(fact.names)[:4]
    return "about " + ", ".join(name.replace("#", "·") for name in names) if names else "without symbols"
