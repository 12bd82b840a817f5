import pytest
from document_fuzzer import case, examine, shrunk


@pytest.mark.parametrize("first_seed", range(0, 1_000, 250))
def test_no_input_gives_a_traceback(first_seed):
    for seed in range(first_seed, first_seed + 250):
        examine(*case(seed))


def test_a_failing_input_is_cut_down():
    assert shrunk(rb"Let $\frac{a}{b} = \sqrt{x}$ hold.", lambda data: rb"\sqrt" in data and b"=" in data) == rb"=\sqrt"
