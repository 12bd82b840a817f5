"""A lost modulus, and a maximum or a floor that goes the wrong way."""

from ...repair.sites import FORGOTTEN, SIBLINGS

SIBLINGS += [("max", "min"), ("floor", "ceil")]
FORGOTTEN.append((14, ("abs",)))
