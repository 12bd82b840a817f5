"""Runs that end early, put off costly tasks, or show results on the way. Events drive them, not the clock."""

import pytest
import runtime_chores as chores

from derivlint.derivations.documents import read, sources
from derivlint.runtime.cache import Cached
from derivlint.runtime.deadline import Deadline
from derivlint.runtime.pool import Workers
from derivlint.symbolic.checker.pacing import within
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.checker.stages import examine
from derivlint.symbolic.model.runner import UNREACHED


def test_a_stop_keeps_what_was_finished_and_the_rest_is_tried_again(tmp_path):
    deadline, tasks = Deadline(), ["fine", "sleep", "later"]
    with Workers(1, timeout=60, deadline=deadline) as pool:
        runner = Cached(pool, tmp_path)
        results = runner(chores.misbehave, tasks, "", meanwhile=lambda found: found and deadline.stop())
        assert (results, deadline.missed) == (["fine", UNREACHED, UNREACHED], True)
        assert Cached(pool, tmp_path)(chores.misbehave, tasks, "") == results
        deadline.start()
        assert (runner(chores.misbehave, ["later"], ""), deadline.missed) == (["later"], False)


def test_a_budget_ends_a_task_that_hangs_in_c():
    deadline = Deadline()
    deadline.start(0.3)
    with Workers(1, timeout=600, deadline=deadline) as pool:
        assert pool(chores.misbehave, ["power"], "") == [UNREACHED]


def test_a_deadline_that_cost_no_work_is_not_missed():
    deadline = Deadline()
    with Workers(1, deadline=deadline) as pool:
        runner = Cached(pool, None)
        runner(chores.square, [3], "")
        deadline.stop()
        assert (runner(chores.square, [3], ""), deadline.missed) == ([9], False)


def test_a_call_from_meanwhile_goes_before_the_waiting_tasks(tmp_path):
    order = []
    with Workers(1) as pool:

        def meanwhile(found):
            if not order:
                order.extend(pool(chores.square, [2], ""))
                order.append(len(list(tmp_path.iterdir())))

        assert pool(chores.mark, [tmp_path / str(n) for n in range(8)], "", meanwhile=meanwhile) == [None] * 8
    assert order[0] == 4 and order[1] < 8


def test_in_a_hurry_costly_tasks_are_put_off_and_not_failed():
    deadline = Deadline()
    with Workers(1, timeout=0.3, deadline=deadline) as pool:
        runner = Cached(pool, None)
        with deadline.hurrying():
            assert runner(chores.misbehave, ["loop", "fine"], "") == [UNREACHED, "fine"]
        assert "time budget" in runner(chores.misbehave, ["loop"], "")[0].detail
    assert not deadline.missed


@pytest.mark.parametrize("right", ["a^2 + 2ab + b^2", "a^2 + b^2"])
def test_a_step_is_put_off_between_the_engines_or_has_its_usual_evidence(right):
    question = Question.of(read([sources.load_text(rf"Hence \[ (a + b)^2 = {right} \]", "a.tex")]).steps[0])
    assert within(-1, examine, question) == UNREACHED
    assert within(600, examine, question) == examine(question)
