"""Eqs. 15–19, which decompose E[ℓ_B]: one expression for each printed line, in the paper's order."""

# ruff: noqa: N816

from __future__ import annotations

from sympy import Eq, evaluate

from ...symbolic.worksheet import Cov, Density, E, IntegralOver, Part, Printed, SumOver
from .notation import (
    P_A,
    P_Y,
    P_Z,
    A,
    E_x,
    X,
    Y,
    Z,
    a,
    delta,
    ell_B,
    k,
    l,
    loss,
    mean_theta_minus,
    mean_theta_plus,
    risk,
    theta_minus,
    theta_plus,
    theta_sgn,
    x,
)

_FLIPS_VARY = (
    r"Inside $\mathbb{E}_{D_x}$, the flip rates and $P(Y = k \mid Z, A)$ are functions of $x$; otherwise every "
    r"covariance would be 0. $\delta_a$ is built from their averages $\bar{\theta}_a^\pm$."
)
_BRACKETS = "The printed brackets do not balance; they are closed here where the next line needs them."

# fmt: off
with evaluate(False):
    given_l_a = [Eq(Z, l), Eq(A, a)]

    eq15_0 = Printed(E(ell_B), r"\mathbb{E}_{\bar{D}}[\ell_B(\boldsymbol{\omega})]")

    eq15_1 = Printed(
        SumOver(k, Y, SumOver(l, Z, SumOver(a, A,
            IntegralOver(x, X,
                P_Y(k, l, a, Eq(X, x)) * Density(X, x, given=given_l_a) * delta[a] * loss(k, at=x))
            * P_Z(l) * P_A(a)))),
        r"\sum_k \sum_l \sum_a \int_x P(Y = k \mid Z = l, A = a, x) P(x \mid Z = l, A = a) \delta_a \ell(f(x), k)"
        r" \, dx \, P(Z = l) P(A = a)",
        title="Write out the expectation",
        notes=[r"$\ell_B = \delta_a \ell(f(x), y)$ for the row's own group $a$, as in the main text."],
    )

    eq15_2 = Printed(
        SumOver(k, Y, SumOver(l, Z, SumOver(a, A,
            P_Z(l) * P_A(a) * E_x(l, a, P_Y(k, l, a, X) * delta[a] * loss(k))))),
        r"\sum_k \sum_l \sum_a P(Z = l) P(A = a) \mathbb{E}_{D_{x|Z=l, A=a}}"
        r" [P(Y = k \mid Z = l, A = a) \delta_a \ell(f(x), k)]",
        title="The integral as an expectation",
        notes=[_FLIPS_VARY],
    )

    A_term = E_x(l, a, P_Y(k, l, a, X)) * E_x(l, a, delta[a] * loss(k))
    B_term = Cov(P_Y(k, l, a, X), delta[a] * loss(k), given=given_l_a)
    eq15_3 = Printed(
        SumOver(k, Y, SumOver(l, Z, SumOver(a, A, P_Z(l) * P_A(a) * (Part("A", A_term) + Part("B", B_term))))),
        r"\sum_k \sum_l \sum_a P(Z = l) P(A = a) ["
        r"\underbrace{\mathbb{E}_{D_{x|Z=l, A=a}} P(Y = k \mid Z = l, A = a)"
        r" \cdot \mathbb{E}_{D_{x|Z=l, A=a}} \delta_a \ell(f(x), k)}_A"
        r" + \underbrace{\text{Cov}_{D_{x|Z=l, A=a}} [P(Y = k \mid Z = l, A = a) \cdot \delta_a \ell(f(x), k)]}_B]",
        title="Split off the covariance",
        notes=[r"The sums cover both A and B, and $\text{Cov}[u \cdot v]$ is the covariance of $u$ and $v$."],
    )

    part_A = Printed(
        SumOver(k, Y, SumOver(l, Z, SumOver(a, A, P_Z(l) * P_A(a) * A_term))),
        r"\text{part A of Eq. 15}",
    )

    part_E = SumOver(a, A, P_A(a) * delta[a] * SumOver(k, Y, SumOver(l, Z,
        P_Z(l) * E_x(l, a, P_Y(k, l, a, X)) * E_x(l, a, loss(k)), excluding=k)))
    _PART_E = (
        r"\sum_a P(A = a) \delta_a \sum_k \sum_{l, l \neq k} P(Z = l)"
        r" \cdot \mathbb{E}_{D_{x|Z=l, A=a}} P(Y = k \mid Z = l, A = a) \cdot \mathbb{E}_{D_{x|Z=l, A=a}} \ell(f(x), k)"
    )

    eq16_1 = Printed(
        SumOver(a, A, P_A(a) * delta[a] * (
            P_Z(1) * E_x(1, a, 1 - theta_minus[a]) * E_x(1, a, loss(1))
            + P_Z(-1) * E_x(-1, a, 1 - theta_plus[a]) * E_x(-1, a, loss(-1))))
        + part_E,
        r"\sum_a P(A = a) \delta_a ["
        r"P(Z = 1) \cdot \mathbb{E}_{D_{x|Z=1, A=a}} (1 - \theta_a^-) \cdot \mathbb{E}_{D_{x|Z=1, A=a}} \ell(f(x), 1)"
        r" + P(Z = -1) \cdot \mathbb{E}_{D_{x|Z=-1, A=a}} (1 - \theta_a^+)"
        r" \cdot \mathbb{E}_{D_{x|Z=-1, A=a}} \ell(f(x), -1)] + " + _PART_E,
        title="Expand part A",
        notes=[_FLIPS_VARY, _BRACKETS],
    )

    C_term = E(1 - theta_minus[a] - theta_plus[a]) * risk(Z, a)
    D_term = (
        P_Z(1) * E_x(1, a, theta_plus[a]) * E_x(1, a, loss(1))
        + P_Z(-1) * E_x(-1, a, theta_minus[a]) * E_x(-1, a, loss(-1))
    )
    parts_C_and_D = SumOver(a, A, P_A(a) * delta[a] * (Part("C", C_term) + Part("D", D_term)))
    eq16_2 = Printed(
        parts_C_and_D + Part("E", part_E),
        r"\sum_a P(A = a) \delta_a ["
        r"\underbrace{\mathbb{E}_{D_x} (1 - \theta_a^- - \theta_a^+) \cdot \mathbb{E}_{D|a} \ell(f(x), Z)}_C"
        r" + \underbrace{P(Z = 1) \cdot \mathbb{E}_{D_{x|Z=1, A=a}} \theta_a^+"
        r" \cdot \mathbb{E}_{D_{x|Z=1, A=a}} \ell(f(x), 1)"
        r" + P(Z = -1) \cdot \mathbb{E}_{D_{x|Z=-1, A=a}} \theta_a^-"
        r" \cdot \mathbb{E}_{D_{x|Z=-1, A=a}} \ell(f(x), -1)}_D]"
        r" + \underbrace{" + _PART_E + "}_E",
        title="Regroup as C + D + E",
        notes=[r"$\sum_a P(A = a) \delta_a$ covers both C and D."],
    )

    part_B = Printed(
        SumOver(k, Y, SumOver(l, Z, SumOver(a, A, P_Z(l) * P_A(a) * B_term))),
        r"\text{part B of Eq. 15}",
    )

    eq17 = Printed(
        SumOver(a, A, P_A(a) * delta[a] * (
            SumOver(k, Y, P_Z(k) * E_x(k, a,
                (P_Y(k, k, a, X) - E_x(k, a, P_Y(k, k, a, X))) * (loss(k) - E_x(k, a, loss(k)))))
            + SumOver(k, Y, SumOver(l, Z, P_Z(l) * E_x(l, a,
                (P_Y(k, l, a, X) - E_x(l, a, P_Y(k, l, a, X))) * (loss(k) - E_x(l, a, loss(k)))), excluding=k)))),
        r"\sum_a P(A = a) \delta_a [\sum_k P(Z = k) \mathbb{E}_{D_{x|Z=k, A=a}}"
        r" ((P(Y = k \mid Z = k, A = a) - \mathbb{E}_{D_{x|Z=k, A=a}} (P(Y = k \mid Z = k, A = a)))"
        r" \times (\ell(f(x), k) - \mathbb{E}_{D_{x|Z=k, A=a}} [\ell(f(x), k)]))"
        r" + \sum_k \sum_{l, l \neq k} P(Z = l) \mathbb{E}_{D_{x|Z=l, A=a}}"
        r" ((P(Y = k \mid Z = l, A = a) - \mathbb{E}_{D_{x|Z=l, A=a}} (P(Y = k \mid Z = l, A = a)))"
        r" \times (\ell(f(x), k) - \mathbb{E}_{D_{x|Z=l, A=a}} [\ell(f(x), k)]))]",
        title="Expand part B",
        notes=[_BRACKETS],
    )

    eq17_and_part_E = Printed(eq17.content + part_E, r"\text{Eq. 17} + \text{part E of Eq. 16}")

    eq18_1 = Printed(
        SumOver(a, A, P_A(a) * delta[a] * SumOver(k, Y,
            SumOver(l, Z, P_Z(l) * E_x(l, a, P_Y(k, l, a, X) * loss(k)), excluding=k)
            + P_Z(k) * E_x(k, a, (P_Y(k, k, a, X) - E_x(k, a, P_Y(k, k, a, X))) * loss(k)))),
        r"\sum_a P(A = a) \delta_a \sum_k [\sum_{l, l \neq k} P(Z = l) \mathbb{E}_{D_{x|Z=l, A=a}}"
        r" (P(Y = k \mid Z = l, A = a) \ell(f(x), k))"
        r" + P(Z = k) \mathbb{E}_{D_{x|Z=k, A=a}}"
        r" ((P(Y = k \mid Z = k, A = a) - \mathbb{E}_{D_{x|Z=k, A=a}} (P(Y = k \mid Z = k, A = a))) \ell(f(x), k))]",
        title="Add part E to Eq. 17",
        notes=[_BRACKETS, r"The first expectation covers the product of $P$ and $\ell$."],
    )

    eq18_2 = Printed(
        SumOver(a, A, P_A(a) * delta[a] * (
            P_Z(1) * E_x(1, a, (1 - theta_minus[a] - E_x(1, a, 1 - theta_minus[a])) * loss(1))
            + P_Z(-1) * E_x(-1, a, (1 - theta_plus[a] - E_x(-1, a, 1 - theta_plus[a])) * loss(-1))
            + P_Z(-1) * E_x(-1, a, theta_plus[a] * loss(1))
            + P_Z(1) * E_x(1, a, theta_minus[a] * loss(-1)))),
        r"\sum_a P(A = a) \delta_a [P(Z = 1) \mathbb{E}_{D_{x|Z=1, A=a}}"
        r" (1 - \theta_a^- - \mathbb{E}_{D_{x|Z=1, A=a}} (1 - \theta_a^-)) \ell(f(x), 1)"
        r" + P(Z = -1) \mathbb{E}_{D_{x|Z=-1, A=a}}"
        r" (1 - \theta_a^+ - \mathbb{E}_{D_{x|Z=-1, A=a}} (1 - \theta_a^+)) \ell(f(x), -1)"
        r" + P(Z = -1) \mathbb{E}_{D_{x|Z=-1, A=a}} (\theta_a^+ \ell(f(x), 1))"
        r" + P(Z = 1) \mathbb{E}_{D_{x|Z=1, A=a}} (\theta_a^- \ell(f(x), -1))]",
        title="Write the probabilities as flip rates",
        notes=[_BRACKETS],
    )

    eq18_and_parts_C_and_D = Printed(
        eq18_2.content + parts_C_and_D, r"\text{Eq. 18} + \text{parts C and D of Eq. 16}"
    )

    label_bias = SumOver(k, Y, SumOver(l, Z, P_Z(l) * E_x(l, a, delta[a] * theta_sgn[a, k] * loss(k))))

    eq19_1 = Printed(
        SumOver(a, A, P_A(a) * delta[a] * (
            (1 - mean_theta_plus[a] - mean_theta_minus[a]) * risk(Z, a) + label_bias)),
        r"\sum_a P(A = a) \delta_a [(1 - \theta_a^+ - \theta_a^-) \mathbb{E}_{D|A=a} \ell(f(x), Z)"
        r" + \sum_k \sum_l P(Z = l) \mathbb{E}_{D_{x|l, a}} \delta_a \theta_a^{\text{sgn}(k)} \ell(f(x), k)]",
        title="Add parts C and D to Eq. 18",
        notes=[r"The factor $1 - \theta_a^+ - \theta_a^-$ stands outside any expectation, so it takes the averages."],
    )

    eq19_2 = Printed(
        SumOver(a, A, P_A(a) * (risk(Z, a) + label_bias)),
        r"\sum_a P(A = a) [\mathbb{E}_{D|A=a} \ell(f(x), Z) + \sum_{k \in [C]} \sum_{l \in [C]} P(Z = l)"
        r" \mathbb{E}_{D_{x|l, a}} \delta_a \theta_a^{\text{sgn}(k)} \ell(f(x), k)]",
        title=r"Multiply out $\delta_a$",
        notes=[r"$[C]$ is $\{-1, +1\}$."],
    )

    eq19_3 = Printed(
        E(loss(Z)) + SumOver(a, A, P_A(a) * label_bias),
        r"\mathbb{E}_D[\ell(f(X), Z)] + \sum_a P(A = a) \sum_k \sum_l P(Z = l)"
        r" \mathbb{E}_{D_{x|l, a}} \delta_a \theta_a^{\text{sgn}(k)} \ell(f(x), k)",
        title="Sum the groups' clean risks",
    )
