"""The exponential and the natural logarithm."""

from ...terms.operators import Operator, declare
from ...terms.printing.tex import Prefix
from ...terms.term import ZERO, Op, node

declare(
    Operator("exp", spellings=r"\exp", tex=r"\exp", sympy="exp"),
    Operator("log", domain=lambda x: [node(Op.GT, x, ZERO)], spellings=r"\log \ln \lg", tex=Prefix(r"\log")),
)
