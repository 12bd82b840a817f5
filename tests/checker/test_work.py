"""Both engines count their work on one odometer, which no other thread moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from documents.checked_text import derivation, display

from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.model.work import Allowance, odometer


def question(claim, prose=""):
    return Question.of(derivation(prose + display(claim)).steps[-1])


def work_of(attempt):
    before = odometer().reading
    attempt()
    return odometer().reading - before


@pytest.mark.parametrize("engine", [Question.prove, Question.refute])
def test_an_engine_spends_the_allowance_of_its_own_thread(engine):
    square = question(r"(a+b)^2 = a^2 + 2ab + b^2")
    small, large = Allowance(10), Allowance(10**6)
    with ThreadPoolExecutor(1) as other:
        other.submit(engine, square).result()
    assert not small.is_spent
    engine(square)
    assert small.is_spent
    assert not large.is_spent


def test_the_count_repeats():
    bound = question(r"(a+b)^2 \le 2a^2 + 2b^2")
    assert work_of(bound.refute) == work_of(bound.refute) > 0
    assert work_of(bound.prove) == work_of(bound.prove) > 0
