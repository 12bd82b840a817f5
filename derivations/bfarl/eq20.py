"""Eq. 20, which decomposes E[βℓ_A]: one expression for each printed line, in the paper's order."""

from __future__ import annotations

from sympy import Eq, evaluate

from ...symbolic.worksheet import Density, E, IntegralOver, Printed, SumOver
from .notation import P_A, P_Z, A, E_x, X, Y, Z, a, beta, beta_ell_A, gamma, k, l, label_rate, lam, loss, risk, x

_RISKS = r"$\mathbb{E}_{\bar{D}|A=a}$ and $\ell_{A=a}$ are conditional risks, as in the paper's Definition 1."
_LABEL_RATE = r"$P(Y = k)$ is $P(Y = k \mid A = a)$."
_PEER_0 = r"\mathbb{E}_{Y|\bar{D}, A=0} (1 - a_i) \ell(f(x), Y)"
_PEER_1 = r"\mathbb{E}_{Y|\bar{D}, A=1} a_i \ell(f(x), Y)"

# fmt: off
with evaluate(False):
    peer_0 = SumOver(k, Y, label_rate(k, 0) * (1 - A) * loss(k))
    peer_1 = SumOver(k, Y, label_rate(k, 1) * A * loss(k))

    eq20_0 = Printed(E(beta_ell_A), r"\mathbb{E}_{\bar{D}}[\boldsymbol{\beta} \ell_A(\boldsymbol{\omega})]")

    eq20_1 = Printed(
        E(-beta[0] * peer_0 - beta[1] * peer_1),
        rf"\mathbb{{E}}_{{\bar{{D}}}}[-\beta_0 \cdot {_PEER_0} - \beta_1 \cdot {_PEER_1}]",
        title=r"The definition of $\beta \ell_A$",
        notes=[r"In $\mathbb{E}_{Y|\bar{D}, A=a}$, $Y$ is a fresh draw from the observed labels of group $a$."],
        given="definition",
    )

    eq20_2 = Printed(
        E(lam * (peer_0 - peer_1) + (-beta[0] - lam) * peer_0 + (-beta[1] + lam) * peer_1),
        rf"\mathbb{{E}}_{{\bar{{D}}}}[\lambda \cdot ({_PEER_0} - {_PEER_1})"
        rf" + (-\beta_0 - \lambda) \cdot {_PEER_0} + (-\beta_1 + \lambda) \cdot {_PEER_1}]",
        title=r"Add and subtract a $\lambda$ term",
    )

    eq20_3 = Printed(
        lam * (risk(Y, 0) - risk(Y, 1))
        + (-beta[0] - lam) * IntegralOver(x, X, SumOver(k, Y, Density(X, x, Eq(Y, k), Eq(A, 0)) * loss(k, at=x)))
        + (-beta[1] + lam) * IntegralOver(x, X, SumOver(k, Y, Density(X, x, Eq(Y, k), Eq(A, 1)) * loss(k, at=x))),
        r"\lambda \cdot [\mathbb{E}_{\bar{D}|A=0} \ell(f(x), Y) - \mathbb{E}_{\bar{D}|A=1} \ell_{A=1}(f(x), Y)]"
        r" + (-\beta_0 - \lambda) \int_x \sum_k P(X = x, Y = k, A = 0) (1 - 0) \ell(f(x), k) \, dx"
        r" + (-\beta_1 + \lambda) \int_x \sum_k P(X = x, Y = k, A = 1) (1) \ell(f(x), k) \, dx",
        title="Take the expectation of each term",
        notes=[_RISKS],
    )

    eq20_4 = Printed(
        lam * (risk(Y, 0) - risk(Y, 1))
        - P_A(0) * (beta[0] + lam) * SumOver(k, Y, SumOver(l, Z, P_Z(l) * E_x(l, 0, label_rate(k, 0) * loss(k))))
        - P_A(1) * (beta[1] - lam) * SumOver(k, Y, SumOver(l, Z, P_Z(l) * E_x(l, 1, label_rate(k, 1) * loss(k)))),
        r"\lambda \cdot \mathbb{E}_{\bar{D}}[\ell_{A=0}(f(x), Y) - \ell_{A=1}(f(x), Y)]"
        r" - P(A = 0) (\beta_0 + \lambda) \sum_k \sum_l P(Z = l) \mathbb{E}_{D_{x|l, 0}} P(Y = k) \ell(f(x), k)"
        r" - P(A = 1) (\beta_1 - \lambda) \sum_k \sum_l P(Z = l) \mathbb{E}_{D_{x|l, 1}} P(Y = k) \ell(f(x), k)",
        title="Factor the joint distribution",
        notes=[_RISKS, _LABEL_RATE],
    )

    eq20_5 = Printed(
        lam * (risk(Y, 0) - risk(Y, 1))
        - SumOver(a, A, P_A(a) * SumOver(k, Y, SumOver(l, Z,
            P_Z(l) * E_x(l, a, gamma[a] * label_rate(k, a) * loss(k))))),
        r"\lambda \cdot [\mathbb{E}_{\bar{D}|A=0} \ell(f(x), Y) - \mathbb{E}_{\bar{D}|A=1} \ell(f(x), Y)]"
        r" - \sum_a P(A = a) \sum_k \sum_l P(Z = l) \mathbb{E}_{D_{x|l, a}} \gamma_a \cdot P(Y = k) \ell(f(x), k)",
        title=r"Collect the groups with $\gamma_a$",
        notes=[_LABEL_RATE],
    )
