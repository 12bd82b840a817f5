"""One module for each field of mathematics. Importing a module registers its rules."""

from . import algebra, entries, matrices, monotonicity, piecewise, powers, special, trigonometry  # noqa: F401
