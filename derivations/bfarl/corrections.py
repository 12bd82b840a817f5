"""The results in forms that hold. Each is a claim like any other: the checker has to prove it."""

from __future__ import annotations

from collections.abc import Sequence

from sympy import And, Eq, Equivalent, IndexedBase, Le, Piecewise, evaluate

from ...symbolic.worksheet import Cov, E, Indicator, P, Part, Printed, Stated, SumOver, Worksheet
from .appendix_b import conversion, epsilon_minus, epsilon_plus, r, selection_ranges, sigma, theta_minus, theta_plus
from .notation import (
    P_A,
    A,
    E_x,
    Y,
    Z,
    a,
    beta,
    beta_ell_A,
    delta,
    ell_B,
    gamma,
    k,
    l,
    label_rate,
    lam,
    loss,
    risk,
    theta_sgn,
)

p, Q, J, c = (IndexedBase(name) for name in "pQJc")
gamma_prime = IndexedBase(r"\gamma'_{#}")

_PEER_RISK = (
    r"$p_a = P(A = a)$, and $Q_a = \sum_k P(Y = k \mid A = a) \, \mathbb{E}[\ell(f(X), k) \mid A = a]$ is the risk "
    r"of group $a$ against a fresh draw of its labels."
)
_ORDINARY_RISK = (
    r"$J_a = \mathbb{E}[\ell(f(X), Y) \mid A = a]$ is the group's ordinary risk, and "
    r"$c_a = \sum_k \operatorname{Cov}(\mathbf{1}(Y = k), \ell(f(X), k) \mid A = a) = J_a - Q_a$. "
    r"$\gamma'_0 = \beta_0 + \lambda / p_0$ and $\gamma'_1 = \beta_1 - \lambda / p_1$."
)

with evaluate(False):
    definitions = {
        p[a]: P_A(a),
        Q[a]: SumOver(k, Y, label_rate(k, a) * risk(k, a)),
        J[a]: risk(Y, a),
        c[a]: SumOver(k, Y, Cov(Indicator(Eq(Y, k)), loss(k), given=Eq(A, a))),
        gamma_prime[a]: Piecewise((beta[0] + lam / p[0], Eq(a, 0)), (beta[1] - lam / p[1], True)),
    }

    clean_risk = E(loss(Z))
    flipped_loss = P(Eq(Z, l), given=Eq(A, a)) * E_x(l, a, delta[a] * theta_sgn[a, k] * loss(k))
    label_bias = SumOver(a, A, P_A(a) * SumOver(k, Y, SumOver(l, Z, flipped_loss)))

    peer_gap = lam * (p[0] * Q[0] - p[1] * Q[1])
    peer_gap_bias = -SumOver(a, A, p[a] * gamma[a] * Q[a])

    risk_gap = lam * (J[0] - J[1])
    risk_gap_bias = -lam * (c[0] - c[1]) - SumOver(a, A, p[a] * gamma_prime[a] * Q[a])

    decomposition = Part("clean", clean_risk) + Part("fairness", risk_gap) + Part("bias", label_bias + risk_gap_bias)

    general_conversion = conversion - (sigma - r) * (epsilon_plus - theta_plus) / r
    inverse_conversion = ((1 - r) * theta_minus + sigma - 1) / (sigma - r)
    least_epsilon = (sigma - 1) / (sigma - r)


def add_to_loss(sheet: Worksheet) -> None:
    for name, body in definitions.items():
        sheet.define(name, body)
    with evaluate(False):
        claims = {
            ("corrected-19", "result-19"): Printed(
                Eq(E(ell_B), clean_risk + label_bias),
                title=r"Eq. 19 with $P(Z = l \mid A = a)$ for $P(Z = l)$, so that $Z$ may depend on the group",
            ),
            ("corrected-20-peer", "result-20"): Printed(
                Eq(E(beta_ell_A), peer_gap + peer_gap_bias),
                title=r"Eq. 20 with the paper's $\gamma_a$: the gap is between peer risks, weighted by group size",
                notes=[_PEER_RISK, r"$\gamma_0 = \beta_0 + \lambda$ and $\gamma_1 = \beta_1 - \lambda$."],
            ),
            ("corrected-20-risk", "result-20"): Printed(
                Eq(E(beta_ell_A), risk_gap + risk_gap_bias),
                title=r"Eq. 20 with Definition 1's gap: the bias term gains covariances, and $\gamma_a$ changes",
                notes=[_PEER_RISK, _ORDINARY_RISK],
            ),
            ("corrected-14", "result-14"): Printed(
                Eq(E(ell_B + beta_ell_A), decomposition),
                title="Eq. 14 (the paper's Eq. 7) with Definition 1's gap and the bias terms that go with it",
                notes=[_PEER_RISK, _ORDINARY_RISK],
            ),
        }
    for (name, replaces), claim in claims.items():
        sheet.result(claim, name=name, rests_on=replaces, role="correction")


def add_to_rates(sheet: Worksheet, premises: Sequence[Stated]) -> None:
    sheet.result(
        Eq(theta_minus, general_conversion, evaluate=False),
        *premises,
        name="corrected-24",
        title=r"Eq. 24 without $\varepsilon_1^+ = \theta_1^+$",
        rests_on="result-24",
        role="correction",
    )


def conversion_worksheet() -> Worksheet:
    """What Eq. 24 itself implies. It takes no range for the rates, as their range is in question."""
    sheet = Worksheet()
    with evaluate(False):
        sheet.premise(*selection_ranges)
        inverse = Equivalent(Eq(theta_minus, conversion), Eq(epsilon_minus, inverse_conversion))
        is_a_rate = And(Le(0, theta_minus), Le(theta_minus, 1))
        in_range = Equivalent(is_a_rate, And(Le(least_epsilon, epsilon_minus), Le(epsilon_minus, 1)))
    sheet.result(inverse, name="corrected-24-inverse", title="The inverse of Eq. 24", role="correction")
    sheet.define(theta_minus, conversion)
    sheet.result(in_range, name="corrected-24-range", title="Where Eq. 24 gives a rate", role="correction")
    return sheet
