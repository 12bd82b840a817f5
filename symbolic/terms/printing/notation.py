"""How each sign, function, set and distribution is written."""

from __future__ import annotations

from ..term import Op

SIGNS = {
    Op.EQ: "=",
    Op.NE: r"\neq",
    Op.LT: "<",
    Op.LE: r"\leq",
    Op.GT: ">",
    Op.GE: r"\geq",
    Op.PROPORTIONAL: r"\propto",
    Op.OFFSET: "=",
    Op.MEMBER: r"\in",
    Op.DISTRIBUTED: r"\sim",
    Op.DEFINE: ":=",
    Op.IMPLIES: r"\Rightarrow",
    Op.IFF: r"\Leftrightarrow",
}
PLUS_CONSTANT = r" + \text{const}"
CONSTANTS = {"pi": r"\pi", "e": "e", "i": "i", "inf": r"\infty"}
SETS = {"R": r"\mathbb{R}", "Z": r"\mathbb{Z}"}
TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh"})
PREFIX_FUNCTIONS = TRIGONOMETRIC | {"log", "arcsin", "arccos", "arctan"}
FUNCTION_HEADS = {
    "exp": r"\exp",
    "det": r"\det",
    "max": r"\max",
    "min": r"\min",
    "gamma": r"\Gamma",
    "digamma": r"\psi",
    "beta": r"\mathrm{B}",
    "betainc": r"\mathrm{B}",
    "gammainc": r"\gamma",
    "indicator": r"\mathbf{1}",
    "sign": r"\operatorname{sgn}",
    "trace": r"\operatorname{tr}",
}
FENCES = {"abs": ("|", "|"), "norm": (r"\|", r"\|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
MOMENTS = {
    Op.EXPECT: (r"\mathbb{E}", "[", "]"),
    Op.PROBABILITY: ("P", "(", ")"),
    Op.VARIANCE: (r"\operatorname{Var}", "(", ")"),
    Op.COVARIANCE: (r"\operatorname{Cov}", "(", ")"),
}
DISTRIBUTIONS = {
    "normal": r"\mathcal{N}",
    "gamma": r"\mathrm{Gam}",
    "exponential": r"\mathrm{Exp}",
    "chi-squared": r"\chi^2",
    "beta": r"\mathrm{Beta}",
    "uniform": r"\mathcal{U}",
    "bernoulli": r"\mathrm{Bern}",
    "binomial": r"\mathrm{Bin}",
    "poisson": r"\mathrm{Poiss}",
    "matrix-normal": r"\mathcal{MN}",
}
