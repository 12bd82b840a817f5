"""The fields in use. Their tactics and closed forms are tried in this order."""

# ruff: noqa: F401
# isort: skip_file
from . import algebra, powers, piecewise, trigonometry, special, matrices, entries
from .. import ideal
from . import sums, series, derivatives, limits, integrals, densities, expectation
from . import termwise, convexity, monotonicity, growth
