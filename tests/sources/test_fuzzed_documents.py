import pytest
from document_fuzzer import case, examine, shrunk


@pytest.mark.parametrize("first_seed", range(0, 1_000, 250))
def test_no_input_gives_a_traceback(first_seed):
    for seed in range(first_seed, first_seed + 250):
        examine(*case(seed))


def test_a_failing_input_is_cut_down():
    assert shrunk(rb"Let $\frac{a}{b} = \sqrt{x}$ hold.", lambda data: rb"\sqrt" in data and b"=" in data) == rb"=\sqrt"


@pytest.mark.parametrize(
    "text",
    [r"\newif\DeclarePairedDelimiter\usepackage{physics}", r"\[ \sum_{(w) 2 \le 2} x = 1 \]", r"\[ =u \]\[ x_{ \]"],
)
def test_odd_inputs_give_no_traceback_and_no_stray_place(text):
    examine("a.tex", text.encode())
