"""The steps and results again, under the other ways to read the paper's notation."""

from __future__ import annotations

from typing import Any

from sympy import And, Eq, Implies, evaluate

from ...symbolic.worksheet import E, Indicator, P, SumOver, Worksheet
from . import appendix_b as rates
from . import eq15_to_19 as b
from . import eq20 as peer
from .notation import (
    P_Y,
    A,
    X,
    Y,
    a,
    k,
    l,
    label_rate,
    loss,
    mean_theta_minus,
    mean_theta_plus,
    mean_theta_sgn,
    risk,
    theta_minus,
    theta_plus,
    theta_sgn,
)

with evaluate(False):
    averages = {
        theta_plus: mean_theta_plus,
        theta_minus: mean_theta_minus,
        theta_sgn: mean_theta_sgn,
        P_Y(k, l, a, X): P_Y(k, l, a),
        P_Y(k, k, a, X): P_Y(k, k, a),
    }
    own_label = {peer.peer_0: (1 - A) * loss(Y), peer.peer_1: A * loss(Y)}
    unnormalised = {risk(Y, group): E(Indicator(Eq(A, group)) * loss(Y)) for group in (0, 1)}
    unnormalised_and_fresh = {
        risk(Y, group): E(Indicator(Eq(A, group)) * SumOver(k, Y, label_rate(k, group) * loss(k))) for group in (0, 1)
    }
    marginal_rate = {label_rate(k, a): P(Eq(Y, k))}
    pointwise_rate = {label_rate(k, a): P_Y(k, l, a, X)}

    eq23_1_in_the_pdf = And(
        Eq(rates.N_hat_plus / (rates.N_hat_plus + rates.N_minus), rates.r / rates.sigma), rates.share_before_selection
    )

_AVERAGES = "with every flip rate averaged over $x$"
_UNNORMALISED = r"with $\mathbb{E}_{\bar{D}|A=a}$ as the unnormalised $\mathbb{E}[\mathbf{1}(A = a) \, \cdot \,]$"
_POINTWISE = r"$P(Y = k)$ as $P(Y = k \mid Z = l, A = a, x)$"

_LOSS_READINGS = (
    ("15.2", "averages", b.eq15_1, b.eq15_2, averages, _AVERAGES),
    ("16.2", "averages", b.eq16_1, b.eq16_2, averages, _AVERAGES),
    ("19.1", "averages", b.eq18_and_parts_C_and_D, b.eq19_1, averages, _AVERAGES),
    ("20.3", "own-label", peer.eq20_2, peer.eq20_3, own_label, "with the row's own $Y$ for the fresh draw"),
    ("20.3", "unnormalised", peer.eq20_2, peer.eq20_3, unnormalised, _UNNORMALISED),
    ("result-20", "marginal", peer.eq20_1, peer.eq20_5, marginal_rate, "with $P(Y = k)$ taken over both groups"),
    ("result-20", "pointwise", peer.eq20_1, peer.eq20_5, pointwise_rate, f"with {_POINTWISE}"),
    (
        "result-20",
        "unnormalised-fresh",
        peer.eq20_1,
        peer.eq20_5,
        unnormalised_and_fresh,
        f"{_UNNORMALISED}, and a fresh $Y$ throughout",
    ),
    (
        "result-20",
        "unnormalised-own",
        peer.eq20_1,
        peer.eq20_5,
        {**unnormalised, **own_label, **pointwise_rate},
        f"{_UNNORMALISED}, the row's own $Y$ throughout, and {_POINTWISE}",
    ),
)


def add_to(loss_sheet: Worksheet, rate_sheet: Worksheet) -> None:
    with evaluate(False):
        for step, name, before, after, changes, words in _LOSS_READINGS:
            _add(loss_sheet, step, name, Eq(before.content, after.content).xreplace(changes), words)
        as_in_the_pdf = Implies(eq23_1_in_the_pdf, rates.eq23_2.content)
    _add(rate_sheet, "23.2", "pdf", as_in_the_pdf, r"with the PDF's denominator $\hat{N}_{+1,1} + N_{-1,1}$")


def _add(sheet: Worksheet, step: str, name: str, claim: Any, words: str) -> None:
    subject = step.replace("result-", "Eq. ") + " as a whole" if step.startswith("result") else f"Step {step}"
    sheet.result(claim, name=f"{step}-{name}", title=f"{subject}, {words}", rests_on=step, role="reading")
