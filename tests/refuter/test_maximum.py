"""A maximum of values that vary together."""

from flint import arb, fmpq

from derivlint.symbolic.refuter.cells import Cell, CellKind
from derivlint.symbolic.refuter.scalars import fixed
from derivlint.symbolic.refuter.unknowns import System
from derivlint.symbolic.theories.piecewise.evaluate import maximum


def test_two_open_values_that_cannot_be_told_apart_have_a_maximum():
    unknown = System(lambda _: 0).open(Cell(CellKind.VALUE, "x"), fmpq(3))
    largest = fixed(maximum(unknown + arb(2).log(), unknown + arb(2).log()))
    assert largest.overlaps(3 + arb(2).log())
    assert largest.rad() < 1e-10
