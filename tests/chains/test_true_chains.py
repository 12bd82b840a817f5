from statistics import mean

import pytest
from true_chains import FIELDS, samples
from true_chains.trial import trial

# An independence that the text leaves unsaid could excuse most slips in what is conditioned on.
_LEAST_CAUGHT = {"stochastic": 0.1}


@pytest.mark.parametrize("field", FIELDS)
def test_no_false_step_is_proved_and_no_true_one_refuted(field):
    outcomes = [outcome for seed in range(len(FIELDS[field])) for outcome in trial(field, seed)]
    assert [str(outcome) for outcome in outcomes if outcome.is_bug] == []
    # A checker that decided nothing would pass the line above.
    assert mean(outcome.verdict == "proved" for outcome in outcomes if outcome.true) > 0.8
    assert mean(outcome.caught for outcome in outcomes if not outcome.true) > _LEAST_CAUGHT.get(field, 0.6)


def test_a_twin_differs_in_one_line_and_a_seed_fixes_both():
    chain, twin = samples("algebra", 7)
    assert (chain, twin) == samples("algebra", 7)
    assert sum(a != b for a, b in zip(chain.text.splitlines(), twin.text.splitlines(), strict=True)) == 1
    assert all(chain.truths.values()) and not all(twin.truths.values())
