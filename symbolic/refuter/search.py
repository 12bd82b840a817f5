"""The search for a counterexample, simplest worlds first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from flint import ctx

from ..model.evidence import Counterexample, Search
from ..terms.context import Context
from ..terms.term import Op, Term, UnsupportedError
from . import cells
from .building import Builder, almost_surely
from .cells import Sketch
from .claims import Goal, goals, is_analytic
from .comparisons import Truth
from .conditions import Condition, instances, split
from .failures import BudgetError, NoValueError, RestartError
from .numbers import PRECISION
from .outcomes import UnsampledError
from .problem import UnmetError
from .proposals import propose
from .shrinking import shrunk
from .trials import Attack, Trial
from .witness import describe
from .world import Budget

UNREADABLE = (UnsupportedError, UnmetError, UnsampledError, RecursionError)
QUADRATURE_WORK = 150_000

_SCHEDULE = (
    *(cells.PLAIN, cells.SIGNED, cells.GENERIC, cells.ONES, cells.GENERIC_SIGNED, cells.WIDE),
    *(cells.ZEROS, cells.SMALL, cells.SIGNED, cells.WIDE_SIGNED, cells.SQUARES, cells.WIDE, cells.SIGNED),
)
_SCHEDULE_BY_HAND = (replace(cells.BY_HAND, outcomes=1), cells.BY_HAND, cells.BY_HAND, *_SCHEDULE[2:])
_FALLBACKS = (cells.PLAIN, cells.SMALL, cells.GENERIC, cells.SIGNED, cells.WIDE)
_BASE_WORK, _WORK_PER_WORLD, _WORK_PER_STAGE = 25_000, 500, 10_000
_WORK_TO_FIRST_WORLD = 10_000
"""In a document, whose facts may clash. A search that has found no world by then seldom finds one."""
_WORLDS_WITH_LEMMAS, _LEMMAS_DROPPED = 14, 4
_ENOUGH_FOR_AN_IDENTITY = 10
_NO_CELLS = str([])
"""The one world of a claim without symbols."""

_BLANK = Counterexample((), "", "")
_USUAL_WORLDS = 40
_PATIENCE = 6
"""Tries in a row that may come to nothing before the first world is found."""


@dataclass
class _Result:
    """What the tries at one goal came to."""

    points: int = 0
    obstacle: str = ""
    culprit: Condition | None = None
    attack: Attack | None = None
    refuting: Trial | None = None

    @property
    def decisive(self) -> bool:
        return bool(self.refuting and self.refuting.failure and not self.refuting.failure.undefined)


class _Explorer:
    """Spends one budget on one goal."""

    def __init__(self, attack: Attack, worlds: int, budget: Budget, result: _Result) -> None:
        self._attack, self._worlds, self._result = attack, worlds, result
        self._budget, self._random = budget, Random(0)
        self._seen: set[str] = set()
        self._strategy = 0
        self._suspect = self._unsupported = False

    def explore(self) -> None:
        result = self._result
        for stage in (self._try_drawing, self._try_boundaries, self._try_long_sums, self._try_proposals):
            try:
                if not result.decisive and _NO_CELLS not in self._seen:
                    stage()
            except BudgetError:
                result.obstacle = result.obstacle or "evaluation takes too much work"
            # The later stages are extras for claims that are cheap to evaluate.
            self._budget = Budget(_WORK_PER_STAGE if self._budget.left > 0 else _WORK_PER_STAGE // 8)

    def _try_drawing(self) -> None:
        attack, result = self._attack, self._result
        enough = _ENOUGH_FOR_AN_IDENTITY if is_analytic(attack.goal) else self._worlds
        for turn in range(self._worlds):
            self._try(attack.builder, self._sketch(turn))
            hopeless = turn + 1 >= _PATIENCE and not (self._seen or self._suspect or result.refuting)
            if result.decisive or hopeless or _NO_CELLS in self._seen or result.points >= enough:
                return

    def _try_long_sums(self) -> None:
        attack = self._attack
        if (
            self._seen
            and self._worlds > _PATIENCE
            and Op.RANGE in attack.problem.kinds
            and not is_analytic(attack.goal)
        ):
            for _ in range(3):
                if not self._result.decisive:
                    self._try(attack.builder, Sketch(cells.LONG, self._random))

    def _try_boundaries(self) -> None:
        for turn in range((self._worlds - _PATIENCE) // 6 if self._seen else 0):
            for builder in self._attack.boundaries:
                if not self._result.decisive:
                    self._try(builder, self._sketch(turn))

    def _sketch(self, turn: int) -> Sketch:
        strategy = self._strategy if turn % 2 == 0 else self._random.randrange(1, 1000)
        styles = _SCHEDULE_BY_HAND if self._attack.problem.arguments_only else _SCHEDULE
        return Sketch(styles[turn % len(styles)], self._random, strategy=strategy, network=5 * max(0, turn - 2))

    def _try_proposals(self) -> None:
        attack, result = self._attack, self._result
        goal = attack.goal
        # An identity that fails anywhere fails almost everywhere, so drawing finds that.
        narrow = self._worlds > _PATIENCE and (goal.assumed is not None or goal.statement.op is not Op.EQ)
        unmet = not self._seen and result.culprit is not None and not self._unsupported
        for broken in [goal.statement] * (narrow or unmet) + [None] * unmet:
            if not result.decisive and (values := propose(attack.problem, broken)):
                self._try(attack.builder, Sketch(cells.PLAIN, self._random, values))

    def _try(self, builder: Builder, sketch: Sketch) -> None:
        attack, result = self._attack, self._result
        try:
            trial = attack.try_sketch(builder, sketch, _FALLBACKS, self._budget)
            trouble, culprit = attack.trouble, attack.culprit
        except (UnsupportedError, UnmetError) as error:
            trial, trouble, culprit = None, _obstacle(error), getattr(error, "condition", None)
            self._unsupported = True
        if trial is not None:
            self._strategy = sketch.strategy if builder is attack.builder else self._strategy
            self._record(trial)
        elif builder is attack.builder:
            result.obstacle, result.culprit = result.obstacle or trouble, result.culprit or culprit

    def _record(self, trial: Trial) -> None:
        result = self._result
        self._budget.release()
        if trial.failure is None:
            self._seen.add(str([*trial.worlds[0].cells.values()]))
            trial.worlds[0].discard()
        elif doubt := trial.doubt:
            # The claim seems to fail, so the worlds where it held must not be taken for agreement.
            self._suspect = True
            result.obstacle, result.culprit = f"{doubt.source} could be met only approximately", doubt
        elif result.refuting is None or not trial.failure.undefined:
            result.refuting = trial
        result.points = 0 if self._suspect else len(self._seen)


def _obstacle(error: BaseException) -> str:
    if isinstance(error, UnsupportedError):
        return f"cannot evaluate {error}"
    if isinstance(error, UnsampledError):
        return f"cannot evaluate a set or a bound that depends on the random {error.variable[0]}"
    return str(error) if isinstance(error, UnmetError) else "the formula is nested too deeply"


def _attack(goal: Goal, context: Context, lemmas: Sequence[Condition], worlds: int, budget: Budget) -> _Result:
    result = _Result()
    try:
        result.attack = Attack(goal, context, lemmas)
        _Explorer(result.attack, worlds, budget, result).explore()
    except UNREADABLE as error:
        result.obstacle, result.culprit = _obstacle(error), getattr(error, "condition", None)
    return result


def counterexample_trial(goal: Goal, context: Context) -> Trial | None:
    return _attack(goal, context, (), _USUAL_WORLDS, Budget(_BASE_WORK, QUADRATURE_WORK)).refuting


def _pursue(goal: Goal, context: Context, lemmas: Sequence[Term], worlds: int, insist: bool) -> _Result:
    """Lemmas can only rule worlds out, so they are imposed only once a world would break the claim without them."""
    at_first = _WORK_TO_FIRST_WORLD if insist else None
    work = _BASE_WORK + _WORK_PER_WORLD * worlds
    plain = _attack(goal, context, (), worlds, Budget(work, QUADRATURE_WORK, at_first))
    if not lemmas or (plain.points and not plain.refuting) or (plain.culprit and not plain.refuting):
        return plain
    imposed = [Condition(lemma, source="a lemma", lemma=place) for place, lemma in enumerate(lemmas)]
    budget = Budget(_BASE_WORK, at_first=at_first)
    for _ in range(_LEMMAS_DROPPED + 1):
        result = _attack(goal, context, imposed, min(worlds, _WORLDS_WITH_LEMMAS), budget)
        if result.refuting or result.points:
            return result if result.decisive or insist or not plain.refuting else plain
        blamed = result.culprit.lemma if result.culprit and budget.left > 0 else None
        if not (imposed := [lemma for lemma in imposed if blamed is not None and lemma.lemma != blamed]):
            break
    return plain


def _unconfirmed(lemmas: Sequence[Term], attack: Attack, trial: Trial) -> tuple[int, ...]:
    imposed = {condition.lemma for condition in attack.problem.stated}

    def seen_to_hold(lemma: Term) -> bool:
        try:
            return all(
                not part.endless and almost_surely(part, scope) is not Truth.FAILS
                for world in trial.worlds
                for part in split(lemma, Condition(lemma))
                for scope in instances(part, world)
            )
        except (NoValueError, RestartError, BudgetError, *UNREADABLE):
            return False

    for world in trial.worlds:
        world.budget = Budget(_BASE_WORK)
    return tuple(place for place, lemma in enumerate(lemmas) if place not in imposed and not seen_to_hold(lemma))


def _report(result: _Result, lemmas: Sequence[Term], points: int, shrink: bool) -> Search:
    assert result.attack is not None and result.refuting is not None
    trial = shrunk(result.attack, result.refuting) if shrink else result.refuting
    result.attack.problem.restore(trial.marks)
    counterexample = describe(result.attack.goal, trial.worlds, 20 * _BASE_WORK)
    return Search(counterexample, points, unconfirmed=_unconfirmed(lemmas, result.attack, trial))


def refute(
    claim: Term,
    context: Context,
    *,
    lemmas: Sequence[Term] = (),
    insist: bool = False,
    worlds: int = _USUAL_WORLDS,
    witness: bool = True,
    shrink: bool = True,
) -> Search:
    """Look for a world that meets every fact and breaks the claim.

    `lemmas` should follow from the facts: a world that satisfies them too is preferred. With `insist`,
    no other is given where they can be met. `worlds` is how many to try for each direction of the claim.
    Without `witness`, a counterexample is left blank, and without `shrink`, as it was found.
    """
    with ctx.workprec(PRECISION):
        try:
            results = []
            for goal in goals(claim):
                results.append(_pursue(goal, context, lemmas, worlds, insist))
                if results[-1].decisive:
                    break
            points = sum(result.points for result in results)
            if refuting := [result for result in results if result.refuting]:
                return _report(refuting[-1], lemmas, points, shrink) if witness else Search(_BLANK, points)
        except (BudgetError, NoValueError, RestartError, *UNREADABLE) as error:
            return Search(obstacle=_obstacle(error) if isinstance(error, UNREADABLE) else "evaluation was cut short")
    blocked = next((result for result in results if not result.points), None)
    if blocked is None:
        return Search(points=points)
    return Search(obstacle=blocked.obstacle or "no world was tried", blames_claim=blocked.culprit is None)
