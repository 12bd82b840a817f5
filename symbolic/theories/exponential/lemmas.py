"""The exponential lies above its tangents, and the logarithm below its own."""

from ...model.lemma import LEMMAS, Lemma, increasing, same_sign
from ...terms.sorts import REAL
from ...terms.term import E, Op, call, node, symbol

x = symbol("x")
exp, log = call("exp", x), call("log", x)
_EXP = node(Op.AND, same_sign(exp - 1, x), same_sign(exp - 1 - x, x**2), node(Op.GE, x * exp, exp - 1))
_LOG = node(Op.AND, same_sign(x - 1, log), same_sign(x - 1 - log, log**2), node(Op.GE, x * log, x - 1))

LEMMAS += [
    Lemma("tangent bounds on exp", _EXP, {"x": REAL}, [exp, E**x], as_written=True),
    Lemma("tangent bounds on log", _LOG, {"x": REAL}, [log], as_written=True),
    *map(increasing, ("exp", "log")),
]
