"""A fast filter for candidate repairs."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from flint import ctx

from ..terms.context import Context
from ..terms.term import Term
from . import cells
from .cells import Sketch
from .claims import UP_TO_A_CONSTANT, Goal, failure_of, goals
from .failures import BudgetError, NoValueError, RestartError, ShapeError, UndefinedError
from .numbers import PRECISION
from .search import QUADRATURE_WORK, UNREADABLE, counterexample_trial
from .trials import Attack, Trial
from .world import Budget

_WORLDS = 3
_TURNS = 6
_WORK_TO_BUILD, _WORK_PER_CANDIDATE = 60_000, 30_000
_SMALL = replace(cells.GENERIC, reals=tuple(share / 2 for share in cells.GENERIC.shares))
_STYLES = (cells.GENERIC, cells.GENERIC_SIGNED, replace(cells.GENERIC_SIGNED, counts=(2, 3, 4)))
_FALLBACKS = (cells.GENERIC, replace(_SMALL, shares=_SMALL.reals), _SMALL)


class _Worlds:
    """Generic worlds that meet the facts and one assumption, built when first needed."""

    def __init__(self, goal: Goal, context: Context, refuting: bool) -> None:
        self._found: list[Trial] = []
        self._source = self._build(goal, context, refuting)

    def _build(self, goal: Goal, context: Context, refuting: bool) -> Iterator[Trial]:
        budget, random, strategy = Budget(_WORK_TO_BUILD, QUADRATURE_WORK), Random(1), 0
        with suppress(BudgetError, *UNREADABLE):
            attack = Attack(goal, context)
            attack.keeps_misfits = True
            for turn in range(_TURNS):
                sketch = Sketch(_STYLES[turn % len(_STYLES)], random, strategy=strategy + turn % 2 * turn)
                if trial := attack.try_sketch(attack.builder, sketch, _FALLBACKS, budget):
                    strategy = sketch.strategy
                    yield trial
                if len(self._found) >= _WORLDS or (turn > 1 and not self._found) or (trial and not sketch.values):
                    break
            for builder in attack.boundaries:
                if trial := attack.try_sketch(builder, Sketch(cells.GENERIC, random), _FALLBACKS, budget):
                    yield trial
        needs_one = refuting and not any(trial.failure for trial in self._found)
        if needs_one and (trial := counterexample_trial(goal, context)):
            yield trial

    def __iter__(self) -> Iterator[Trial]:
        yield from list(self._found)
        for trial in self._source:
            self._found.append(trial)
            yield trial


class Probe:
    """Evaluates many small edits of one claim in the same few worlds, sharing the values of subterms."""

    def __init__(self, claim: Term, context: Context) -> None:
        self._context = context
        self.spent = 0
        """The work of evaluating all edits so far."""
        self._worlds = {_key(goal): _Worlds(goal, context, refuting=True) for goal in goals(claim)}

    def admits(self, candidate: Term) -> bool | None:
        """False if the candidate fails or makes no sense, True if it always held, None if it was not evaluated."""
        results = []
        with ctx.workprec(PRECISION):
            # A direction whose worlds exist already is the cheaper one to fail in.
            for goal in sorted(goals(candidate), key=lambda goal: _key(goal) not in self._worlds):
                worlds = self._worlds.get(_key(goal)) or _Worlds(goal, self._context, refuting=False)
                budgets: list[Budget] = []
                results.append(_survives(goal, worlds, budgets))
                self.spent += sum(_WORK_PER_CANDIDATE - budget.left for budget in budgets)
                if results[-1] is False:
                    return False
        return None if None in results else True


def _key(goal: Goal) -> tuple[Term | None, tuple[Term, ...]]:
    return goal.assumed, goal.statement.args[2:] if goal.statement.op in UP_TO_A_CONSTANT else ()


def _survives(goal: Goal, worlds: _Worlds, budgets: list[Budget]) -> bool | None:
    held = undefined = False
    for trial in worlds:
        trial.builder.problem.restore(trial.marks)
        for world in trial.worlds:
            world.budget = Budget(_WORK_PER_CANDIDATE)
            budgets.append(world.budget)
        try:
            if (failure := failure_of(goal, trial.worlds)) and not failure.undefined:
                return False
        except ShapeError:
            return False
        except UndefinedError:
            undefined = True
        except (RestartError, BudgetError, *UNREADABLE):
            return None
        except NoValueError:
            continue
        else:
            # Where only the right side is undefined, a range may be missing, which the proof will name.
            held, undefined = held or failure is None, undefined or failure is not None
    return True if held else False if undefined else None
