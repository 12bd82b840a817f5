"""One circular function for another."""

from ...repair.sites import SIBLINGS

SIBLINGS.append(("sin", "cos", "tan"))
