"""The values of exponentials and logarithms."""

from ...refuter.functions import exp, log
from ...refuter.hooks import CALLS, FUNCTIONS
from ...refuter.numbers import ONE
from ...refuter.symbols import of_scalars
from ...terms.term import E

FUNCTIONS |= {"exp": exp, "log": log}
CALLS["log"] = lambda term, scope: ONE if term.args[0] == E else of_scalars(term, scope)
