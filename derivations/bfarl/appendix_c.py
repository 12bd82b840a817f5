"""Appendix C's rule for drawing the biased label. Labels are 0 and 1 here, and β is a flip probability."""

from __future__ import annotations

from sympy import And, Contains, Eq, FiniteSet, Function, Ne, Piecewise, Symbol, evaluate, symbols

from ...symbolic.worksheet import Printed, Worksheet

y, z, a = symbols("y z a")
beta = Symbol(r"\beta")
g, intended = Function("g"), Function(r"\tilde{g}")

labels = FiniteSet(0, 1)

with evaluate(False):
    printed_rule = Piecewise((beta, And(Ne(y, z), Eq(z, a))), (1 - beta, True))
    intended_rule = Piecewise((beta, And(Ne(y, z), Eq(z, a))), (1 - beta, Eq(z, a)), (1, Eq(y, z)), (0, True))


def worksheet() -> Worksheet:
    sheet = Worksheet()
    with evaluate(False):
        sheet.premise(Contains(z, labels), Contains(a, labels), beta > 0, beta < 1)
        sheet.define(g(y, z, a), printed_rule)
        sheet.define(intended(y, z, a), intended_rule)
        printed_total = Printed(
            Eq(g(0, z, a) + g(1, z, a), 1),
            notes=[r"$g(y, z, a)$ is $\beta$ if $y \neq z$ and $z = a$, and $1 - \beta$ otherwise, as printed."],
        )
        intended_total = Printed(
            Eq(intended(0, z, a) + intended(1, z, a), 1),
            notes=[r"$\tilde{g}$ flips the label with probability $\beta$ where $z = a$, and never elsewhere."],
        )
    sheet.result(printed_total, name="C.g", title="Appendix C: the printed rule $g$ sums to one", role="aside")
    sheet.result(intended_total, name="C.intended", title="Appendix C: the intended rule sums to one", role="aside")
    return sheet
