"""From a sketch to a world that is seen to meet every condition."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ..terms.term import NAMED, Op, UnsupportedError
from .cells import GENERIC, Cell, Sketch
from .comparisons import Truth
from .conditions import Condition, instances, widen_windows
from .equations import MissedError, Solution, Solver, is_equation
from .failures import BudgetError, NoValueError, RestartError
from .hooks import Hook
from .problem import Problem, UnmetError
from .scope import Scope
from .statements import truth
from .world import Budget, World

_WORK_TO_TRY = 1_500


@dataclass
class Built:
    world: World
    solution: Solution
    doubt: Condition | None = None
    """A fact whose sides were only seen to be close, so that the world refutes nothing."""


@Hook
def almost_surely(condition: Condition, scope: Scope) -> Truth:
    return truth(condition.core, scope)


def _is_identity(equation: Condition, problem: Problem) -> bool:
    """Whether an equation holds without being solved, so that checking it is enough."""
    if equation.core.op is not Op.EQ or any(side.op in NAMED for side in equation.core.args):
        return False
    for seed in range(2):
        world = World(problem, Sketch(GENERIC, Random(seed), network=seed), Budget(_WORK_TO_TRY))
        try:
            truths = [almost_surely(equation, scope) for scope in instances(equation, world)]
        except (NoValueError, RestartError, UnsupportedError, BudgetError):
            return False
        if not truths or Truth.FAILS in truths:
            return False
    return True


class Builder:
    def __init__(self, problem: Problem, aims: Sequence[Condition] = (), rigid: frozenset[str] = frozenset()) -> None:
        """`aims` are further equations to solve, which steer the world but are not checked."""
        self.problem = problem
        if problem.to_solve is None:
            equations = (condition for condition in problem.conditions if is_equation(condition.core))
            problem.to_solve = [equation for equation in equations if not _is_identity(equation, problem)]
        self.solver = Solver(problem, [*problem.to_solve, *aims], rigid)
        self._endless = [condition for condition in problem.conditions if condition.endless]

    def build(self, sketch: Sketch, budget: Budget) -> Built:
        solution = self.solver.solve(sketch, budget)
        built = Built(World(self.problem, sketch, budget, solution.values), solution)
        try:
            self._check(built, self.problem.conditions)
        except Exception:
            built.world.discard()
            raise
        return built

    def confirm(self, built: Built) -> None:
        """Check the facts about whole tables again, now that more cells are in use."""
        while self._endless:
            before = len(built.world.arguments)
            widen_windows(self._endless, built.world)
            self._check(built, self._endless)
            if len(built.world.arguments) == before:
                return

    def _check(self, built: Built, conditions: Sequence[Condition]) -> None:
        for condition in conditions:
            scope = built.world.root
            try:
                for scope in instances(condition, built.world):
                    result = almost_surely(condition, scope)
                    if result is Truth.FAILS:
                        raise MissedError(condition, self._causes(condition, scope, built))
                    if result is Truth.CLOSE and condition.lemma is None and not _is_met(condition, built.solution):
                        built.doubt = condition
            except UnsupportedError as error:
                raise UnmetError(condition, f"cannot be evaluated: {error}") from error
            except NoValueError as error:
                raise MissedError(condition, self._causes(condition, scope, built)) from error

    def _causes(self, condition: Condition, scope: Scope, built: Built) -> list[Cell]:
        """The cells that one failing instance reads, and those that its solved cells came from."""
        world = built.world.afresh()
        inner, cells = world.root, world.cells
        for name, value in scope.bound.items():
            inner = inner.bind(name, value)
        try:
            almost_surely(condition, inner)
        except (NoValueError, UnsupportedError):
            if not cells:
                return list(built.world.cells)
        finally:
            world.discard()
        sources = (source for cell in cells for source in built.solution.sources.get(cell, ()))
        return list(dict.fromkeys([*cells, *sources]))


def _is_met(condition: Condition, solution: Solution) -> bool:
    if condition.core.op in (Op.LE, Op.GE):
        tight = condition.core.args
        return not condition.quantifiers and any(e.core.op is Op.EQ and e.core.args == tight for e in solution.met)
    return condition in solution.met and (not condition.endless or condition.only_cell is None)
