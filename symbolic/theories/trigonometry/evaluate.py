"""The values of the circular functions and their inverses."""

from collections.abc import Callable

from flint import arb

from ...refuter.failures import DomainError
from ...refuter.functions import Primitive, power
from ...refuter.hooks import BRANCHING, FUNCTIONS
from ...refuter.numbers import HALF, Value
from ...refuter.scalars import divide, reciprocal


def _arc(name: str, method: Callable[[Value], Value], slope: int) -> Primitive:
    def enclosure(ball: Value) -> Value:
        if abs(ball) > 1:
            raise DomainError(f"{name} of a number outside [-1, 1]")
        return method(ball)

    def on_path(ball: Value, _: bool) -> Value:
        return method(ball) if abs(ball.real) < 1 else None

    return Primitive(name, lambda x: power(1 - x * x, -HALF) * slope, enclosure, on_path=on_path)


sin: Primitive = Primitive("sin", lambda x: cos(x), takes_complex=True)
cos: Primitive = Primitive("cos", lambda x: -sin(x), takes_complex=True)

FUNCTIONS |= {
    "sin": sin,
    "cos": cos,
    "tan": lambda x: divide(sin(x), cos(x)),
    "arcsin": _arc("arcsin", lambda ball: ball.asin(), 1),
    "arccos": _arc("arccos", lambda ball: ball.acos(), -1),
    "arctan": Primitive(
        "arctan",
        lambda x: reciprocal(1 + x * x),
        arb.atan,
        limit=lambda end: arb.pi() * end / 2,
        on_path=lambda ball, _: ball.atan() if abs(ball.imag) < 1 or not ball.real.contains(0) else None,
    ),
}
BRANCHING |= {"arcsin", "arccos", "arctan"}
