import pytest

from derivlint.derivations.bfarl.simulation import sections
from derivlint.symbolic.model.derivation import Plot, Table


@pytest.fixture(scope="module")
def figures():
    return [item for section in sections() for item in section.content if isinstance(item, Table | Plot)]


def estimate(cell):
    return map(float, cell.strip("$").split(r"\pm"))


def test_the_section_is_the_same_every_time():
    assert sections() == sections()


def test_the_last_line_of_eq_19_agrees_with_simulation_and_the_first_does_not(figures):
    for *_, simulated, _, difference, first_line in figures[0].rows:
        gap, error = estimate(difference)
        assert abs(gap) < 4 * error
        assert next(estimate(first_line)) - next(estimate(simulated)) > 10 * error


def test_only_the_printed_side_of_eq_20_moves_with_lambda(figures):
    left, printed, corrected = figures[1].series
    assert corrected.y == pytest.approx(left.y, abs=4 * left.error[0])
    assert printed.y[0] == pytest.approx(left.y[0], abs=4 * left.error[0])
    assert abs(printed.y[-1] - left.y[-1]) > 100 * left.error[0]


def test_the_conversion_recovers_the_flip_rate_from_counts(figures):
    for *_, converted in figures[2].rows:
        theta, error = estimate(converted)
        assert theta == pytest.approx(0.25, abs=4 * error)
