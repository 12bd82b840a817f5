"""The circular functions and their inverses."""

from ...terms.operators import Operator, declare
from ...terms.printing.tex import Prefix
from ...terms.term import ONE, ZERO, Op, Term, call, node


def _circular(name: str, inverse: str = "") -> Operator:
    return Operator(name, spellings="\\" + name, inverse=inverse, tex=Prefix("\\" + name, True), sympy=name)


def _arc(name: str) -> Operator:
    return Operator(f"arc{name}", spellings=rf"\arc{name} a{name}", tex=Prefix(rf"\arc{name}"), sympy=f"a{name}")


def _within_one(x: Term) -> list[Term]:
    return [node(Op.GE, x, -ONE), node(Op.LE, x, ONE)]


declare(
    _circular("sin", "arcsin"),
    _circular("cos", "arccos"),
    _circular("tan", "arctan")._replace(domain=lambda x: [node(Op.NE, call("cos", x), ZERO)]),
    _circular("cot")._replace(definition=lambda x: call("cos", x) / call("sin", x)),
    _circular("sec")._replace(definition=lambda x: 1 / call("cos", x)),
    _circular("csc")._replace(definition=lambda x: 1 / call("sin", x)),
    _arc("sin")._replace(domain=_within_one),
    _arc("cos")._replace(domain=_within_one),
    _arc("tan"),
)
