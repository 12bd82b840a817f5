"""The fields in use. Their tactics and closed forms are tried in this order."""

# ruff: noqa: F401, I001
from . import algebra, powers, piecewise, trigonometry, special, monotonicity, matrices, entries
from .. import ideal
from . import sums, series, derivatives, limits, integrals, densities, expectation, termwise, convexity
