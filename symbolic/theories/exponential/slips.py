"""A logarithm or an exponential that is lost, or stands for the other."""

from ...repair.sites import FORGOTTEN, SIBLINGS

SIBLINGS.append(("exp", "log"))
FORGOTTEN.append((15, ("log", "exp")))
