"""Factorials and their relatives that are off by one."""

from ...repair.sites import COUNTING, SIBLINGS

SIBLINGS.append(("gamma", "factorial"))
COUNTING |= {"gamma", "digamma", "factorial", "binomial", "beta"}
