"""What ties sines and cosines to each other and to their angles."""

from ...model.lemma import LEMMAS, Lemma, increasing
from ...terms.sorts import REAL
from ...terms.term import Op, call, node, symbol

x, y = symbol("x"), symbol("y")
sin, cos = call("sin", x), call("cos", x)
_SMALL = node(Op.AND, node(Op.LE, sin**2, x**2), node(Op.GE, cos, 1 - x**2 / 2))
_DOUBLE = node(Op.AND, node(Op.EQ, call("sin", y), 2 * sin * cos), node(Op.EQ, call("cos", y), cos**2 - sin**2))
_WAVES = [sin, cos, call("sin", y), call("cos", y)]

LEMMAS += [
    Lemma("Pythagorean identity", node(Op.EQ, sin**2 + cos**2, 1), {"x": REAL}, [sin, cos]),
    Lemma("small-angle bounds", _SMALL, {"x": REAL}, [sin, cos]),
    Lemma("double-angle formulas", _DOUBLE, {"x": REAL, "y": REAL}, _WAVES, conditions=(node(Op.EQ, y, 2 * x),)),
    *map(increasing, ("arcsin", "arctan")),
]
