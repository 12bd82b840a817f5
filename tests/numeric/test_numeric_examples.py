import doctest
import runpy
from pathlib import Path

import pytest

from derivlint.numeric import delta_from_flip_rates, loss, make_biased_data, rates


@pytest.mark.parametrize("module", [loss, rates])
def test_docstring_examples(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted and not outcome.failed


def test_the_training_example_learns_clean_labels_and_gains_from_the_peer_term():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "train_bfarl.py"))
    fit, evaluate = example["fit"], example["evaluate"]
    train = make_biased_data(w=[-0.2, 1, -1, 0.5], random_state=0)
    test = make_biased_data(w=train.w, random_state=1)
    delta = delta_from_flip_rates(train.theta_plus, train.theta_minus)
    _, plain_gap, _ = evaluate(fit(train, train.y), test)
    _, bfarl_gap, _ = evaluate(fit(train, train.y, delta, beta=1.5), test)
    assert bfarl_gap < plain_gap
    assert list(evaluate(fit(train, train.z), test)) == [100, 0, 100]
