"""One hyperbolic function for another."""

from ...repair.sites import SIBLINGS

SIBLINGS.append(("sinh", "cosh", "tanh"))
