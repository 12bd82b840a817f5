"""Each function here is defined by exponentials or logarithms, so neither engine has code for it."""

from collections.abc import Callable

from ...terms.operators import Operator, declare
from ...terms.printing.tex import Prefix
from ...terms.term import Term, call


def _direct(name: str, definition: Callable[[Term], Term], inverse: str = "", head: str = "") -> Operator:
    tex = Prefix(head or "\\" + name, takes_power=True)
    return Operator(name, definition=definition, spellings="\\" + name, inverse=inverse, tex=tex, sympy=name)


def _area(name: str, definition: Callable[[Term], Term]) -> Operator:
    spellings = rf"\ar{name} \arc{name} \a{name} \arg{name}"
    return Operator("ar" + name, definition=definition, spellings=spellings, sympy="a" + name)


declare(
    _direct("sinh", lambda x: (call("exp", x) - call("exp", -x)) / 2, "arsinh"),
    _direct("cosh", lambda x: (call("exp", x) + call("exp", -x)) / 2, "arcosh"),
    _direct("tanh", lambda x: call("sinh", x) / call("cosh", x), "artanh"),
    _direct("coth", lambda x: call("cosh", x) / call("sinh", x), "arcoth"),
    _direct("sech", lambda x: 1 / call("cosh", x), head=r"\operatorname{sech}"),
    _direct("csch", lambda x: 1 / call("sinh", x), head=r"\operatorname{csch}"),
    _area("sinh", lambda x: call("log", x + call("sqrt", x**2 + 1))),
    _area("cosh", lambda x: call("log", x + call("sqrt", x**2 - 1))),
    _area("tanh", lambda x: call("log", (1 + x) / (1 - x)) / 2),
    _area("coth", lambda x: call("log", (x + 1) / (x - 1)) / 2),
)
