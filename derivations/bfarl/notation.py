"""The symbols of Appendix A, with their definitions from the paper's main text.

Every formula of this package is built under `evaluate(False)`, so that SymPy leaves it as it is printed.
"""

# ruff: noqa: E741, N802, N816

from __future__ import annotations

from typing import Any

from sympy import Eq, Function, IndexedBase, Piecewise, Symbol, evaluate, symbols

from ...symbolic.worksheet import E, Independent, Indicator, P, RandomVariable, SumOver, Worksheet

X = RandomVariable("X")
Y = RandomVariable("Y", (-1, 1))
Z = RandomVariable("Z", (-1, 1))
A = RandomVariable("A", (0, 1))
x, k, l, a = symbols("x k l a")
ell, f = Function(r"\ell"), Function("f")
lam = Symbol(r"\lambda")
beta, gamma, delta = (IndexedBase(name) for name in (r"\beta", r"\gamma", r"\delta"))
ell_B, beta_ell_A = Symbol(r"\ell_B"), Symbol(r"\beta\ell_A")

# The flip rates at x, and their averages over x.
theta_plus, mean_theta_plus = IndexedBase(r"\theta_{#}^{+}"), IndexedBase(r"\bar{\theta}_{#}^{+}")
theta_minus, mean_theta_minus = IndexedBase(r"\theta_{#}^{-}"), IndexedBase(r"\bar{\theta}_{#}^{-}")
theta_sgn = IndexedBase(r"\theta_{#}^{\operatorname{sgn}(#)}")
mean_theta_sgn = IndexedBase(r"\bar{\theta}_{#}^{\operatorname{sgn}(#)}")


def P_A(group: Any) -> Any:
    return P(Eq(A, group))


def P_Z(label: Any) -> Any:
    return P(Eq(Z, label))


def P_Y(observed: Any, clean: Any, group: Any, *more: Any) -> Any:
    """P(Y = observed | Z = clean, A = group, more...)."""
    return P(Eq(Y, observed), given=[Eq(Z, clean), Eq(A, group), *more])


def label_rate(observed: Any, group: Any) -> Any:
    """The chance of a label in a fresh draw from the group."""
    return P(Eq(Y, observed), given=Eq(A, group))


def E_x(clean: Any, group: Any, body: Any) -> Any:
    """The paper's E_{D_{x|Z=clean, A=group}}."""
    return E(body, given=[Eq(Z, clean), Eq(A, group)])


def loss(label: Any, at: Any = X) -> Any:
    return ell(f(at), label)


def risk(label: Any, group: Any) -> Any:
    """The paper's E_{D|A=group} ℓ(f(x), label)."""
    return E(loss(label), given=Eq(A, group))


def setting() -> Worksheet:
    """A worksheet with the definitions, the rates' ranges, and the assumptions on offer."""
    sheet = Worksheet()
    with evaluate(False):
        sheet.define(theta_plus[a], P_Y(+1, -1, a, X))
        sheet.define(theta_minus[a], P_Y(-1, +1, a, X))
        sheet.define(mean_theta_plus[a], P_Y(+1, -1, a))
        sheet.define(mean_theta_minus[a], P_Y(-1, +1, a))
        sheet.define(theta_sgn[a, k], Piecewise((theta_plus[a], Eq(k, 1)), (theta_minus[a], True)))
        sheet.define(mean_theta_sgn[a, k], Piecewise((mean_theta_plus[a], Eq(k, 1)), (mean_theta_minus[a], True)))
        sheet.define(delta[a], 1 / (1 - mean_theta_plus[a] - mean_theta_minus[a]))
        sheet.define(gamma[a], Piecewise((beta[0] + lam, Eq(a, 0)), (beta[1] - lam, True)))
        sheet.define(ell_B, SumOver(a, A, Indicator(Eq(A, a)) * delta[a] * loss(Y)))
        peer_loss = SumOver(k, Y, label_rate(k, a) * loss(k))
        sheet.define(beta_ell_A, -SumOver(a, A, Indicator(Eq(A, a)) * beta[a] * peer_loss))
        sheet.premise(*(mean_theta_plus[group] + mean_theta_minus[group] < 1 for group in (0, 1)))
    sheet.assumption(
        "z-independent-of-a", Independent(Z, A), "The clean label is independent of the group. It follows from §3.1."
    )
    sheet.assumption(
        "constant-flip-rates", Independent(Y, X, given=[Z, A]), "The flip rates do not depend on $x$ (§3.1, Fig. 1)."
    )
    sheet.assumption("a-independent-of-x", Independent(A, X), "The group is independent of $x$ (§3.1).")
    return sheet
