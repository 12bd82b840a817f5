"""The reports' numerical section: the paper's results against seeded simulation. It decides no verdict."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numeric import (
    BiasedData,
    Decomposition,
    bfarl_loss,
    decompose_loss,
    delta_from_flip_rates,
    epsilon_from_theta,
    make_biased_data,
    theta_from_epsilon,
)
from ...symbolic.model.derivation import Paragraph, Plot, Section, Series, Table

_SEEDS = range(20)
_ROWS = 2000
# Fixed, so that the data sets are draws from one population. About half of its clean labels are positive.
_WEIGHTS = (-0.25, 1.0, -1.0, 0.8, -0.8, 0.6, -0.6, 0.4, -0.4, 0.3, -0.3, 0.2, -0.2, 0.1)

# Pairs (theta_plus, theta_minus) by group. Each gives both groups one delta, which `_label_bias_row` relies on.
_FLIP_RATES = (((0.25, 0.0), (0.0, 0.25)), ((0.5, 0.0), (0.0, 0.5)), ((0.25, 0.25), (0.25, 0.25)))
_BETA = 0.5
_LAMBDAS = (0.0, 0.5, 1.0, 1.5, 2.0)
_THETA = 0.25
_SIGMAS = (1.0, 1.1, 1.5, 2.0)

_Content = tuple[Paragraph | Table | Plot, ...]


def sections() -> tuple[Section, ...]:
    method = Paragraph(
        f"These figures illustrate the verdicts and decide none of them. Each is a mean over {len(_SEEDS)} data sets "
        f"(seeds {_SEEDS[0]} to {_SEEDS[-1]}) of {_ROWS} rows from the generator of Appendix C, with its standard "
        r"error after the $\pm$. All share one weight vector $w$; the loss is logistic, and the score is $w^\top x$."
    )
    return (
        Section("Numerical checks", (method, *_label_bias(), *_peer_term(), *_rate_conversion())),
        Section("The synthetic data of Appendix C", _generator_notes()),
    )


def _label_bias() -> _Content:
    text = Paragraph(
        r"Eq. 19: the mean of $\ell_B$ on flipped labels, beside the equation's last line and its first line as "
        r"printed, both computed from the clean labels. The last line should agree with the simulation; the first "
        r"has $\delta_a$ twice. Flip rates are listed for groups 0 and 1."
    )
    header = (r"$\theta^+$", r"$\theta^-$", "Simulated", "Last line", "Difference", "First line")
    return text, Table(header, tuple(_label_bias_row(*rates) for rates in _FLIP_RATES))


def _label_bias_row(theta_plus: Sequence[float], theta_minus: Sequence[float]) -> tuple[str, ...]:
    delta = delta_from_flip_rates(theta_plus, theta_minus)
    samples = _draw(theta_plus=theta_plus, theta_minus=theta_minus)
    simulated = np.array([_loss(data, delta=delta, beta=0) for data in samples])
    terms = [_terms(data, beta=0, lam=0, form="printed") for data in samples]
    last_line = np.array([term.clean + term.label_bias for term in terms])
    first_line = [term.clean + delta[0] * term.label_bias for term in terms]
    rates = (", ".join(f"{rate:g}" for rate in pair) for pair in (theta_plus, theta_minus))
    return (*rates, *map(_estimate, (simulated, last_line, simulated - last_line, first_line)))


def _peer_term() -> _Content:
    samples = _draw()
    left, left_error = _mean_and_error([_loss(data, delta=0, beta=_BETA) for data in samples])
    printed, corrected = (_right_side(samples, form) for form in ("printed", "peer"))
    text = Paragraph(
        rf"Eq. 20, with the paper's default data and $\beta_0 = \beta_1 = {_BETA}$: the left side has no $\lambda$ "
        rf"in it, and is simulated as {_written(left, left_error)}. At $\lambda = {_LAMBDAS[-1]:g}$ the printed right "
        f"side is {_estimate(printed[-1])}, and the corrected one is {_estimate(corrected[-1])}."
    )
    plot = Plot(
        r"The sides of Eq. 20 against $\lambda$. Bars show one standard error, and may be smaller than the markers.",
        r"$\lambda$",
        "Expected peer term",
        (
            Series("Left side, simulated", _LAMBDAS, (left,) * len(_LAMBDAS), (left_error,) * len(_LAMBDAS)),
            Series("Right side as printed", _LAMBDAS, tuple(float(np.mean(values)) for values in printed)),
            Series("Right side, corrected", _LAMBDAS, tuple(float(np.mean(values)) for values in corrected)),
        ),
    )
    return text, plot


def _right_side(samples: Sequence[BiasedData], form: str) -> list[list[float]]:
    """Eq. 20's right side, by λ and data set."""
    terms = ([_terms(data, beta=_BETA, lam=lam, form=form) for data in samples] for lam in _LAMBDAS)
    return [[term.fairness + term.peer_bias for term in at_lambda] for at_lambda in terms]


def _rate_conversion() -> _Content:
    sigma, r = Fraction(3, 2), Fraction(1, 2)
    text = Paragraph(
        rf"Eq. 24: the protected group's positives are thinned by $\sigma$ and flipped at $\theta_1^- = {_THETA}$. "
        r"The combined rate $\varepsilon_1^-$ is counted as the share of its original positives that are no longer "
        r"seen as positive, and is converted back with each data set's own $r$. The table's rows share their draws, "
        "so they err together."
    )
    header = (r"$\sigma$", "$r$", r"Valid $\varepsilon_1^-$", r"Counted $\varepsilon_1^-$", r"Converted $\theta_1^-$")
    unselected = _draw(flip=_THETA)
    table = Table(header, tuple(_conversion_row(unselected, sigma) for sigma in _SIGMAS))
    valid_range = Paragraph(
        r"The closed form gives a rate only for $(\sigma - 1)/(\sigma - r) \le \varepsilon_1^- \le 1$, since "
        rf"selection alone removes that share. With $\sigma = {sigma}$ and $r = {r}$, for example, any "
        rf"$\varepsilon_1^-$ below ${epsilon_from_theta(0, sigma=sigma, r=r)}$ gives a negative $\theta_1^-$."
    )
    return text, table, valid_range


def _conversion_row(unselected: Sequence[BiasedData], sigma: float) -> tuple[str, ...]:
    positives = np.array([np.sum(data.a & data.z) for data in unselected])
    r = positives / [np.sum(data.a) for data in unselected]
    still_positive = [np.sum(data.a & data.z & data.y) for data in _draw(flip=_THETA, selection_bias=sigma)]
    epsilon = 1 - still_positive / positives
    lowest = epsilon_from_theta(0, sigma=sigma, r=r.mean())
    theta = theta_from_epsilon(epsilon, sigma=sigma, r=r)
    return f"{sigma:g}", f"{r.mean():.3f}", f"{lowest:.3f} to 1", _estimate(epsilon), _estimate(theta)


def _generator_notes() -> _Content:
    features = make_biased_data(1, random_state=0).w.size
    return (
        Paragraph(
            r"As printed, $g$ is not a distribution: where $z \ne a$ its two values add up to $2(1 - \beta)$. That "
            r"is 1 only at the paper's $\beta = 0.5$, where $y$ is a fair coin and $\delta_a$ is infinite. The data "
            r"here follow the rule of Wick, Panda and Tristan (NeurIPS 2019), which the paper builds on: a label is "
            r"flipped with probability $\beta$ where $z = a$, and kept otherwise."
        ),
        Paragraph(
            rf"The range $j = 0, \dots, k - 2$ gives {features} features for {features + 1} weights, and feature 0 "
            f"is constant. The data here have {features} of each, so the group plays no part in the clean label, "
            "as the paper requires."
        ),
    )


def _draw(**settings: Any) -> list[BiasedData]:
    return [make_biased_data(_ROWS, w=_WEIGHTS, random_state=seed, **settings) for seed in _SEEDS]


def _loss(data: BiasedData, **settings: Any) -> float:
    return bfarl_loss(data.y, data.X @ data.w, groups=data.a, **settings)


def _terms(data: BiasedData, **settings: Any) -> Decomposition:
    return decompose_loss(
        data.y,
        data.X @ data.w,
        clean_labels=data.z,
        groups=data.a,
        theta_plus=data.theta_plus,
        theta_minus=data.theta_minus,
        **settings,
    )


def _mean_and_error(values: ArrayLike) -> tuple[float, float]:
    array = np.asarray(values)
    return float(array.mean()), float(array.std(ddof=1) / np.sqrt(array.size))


def _estimate(values: ArrayLike) -> str:
    return _written(*_mean_and_error(values))


def _written(mean: float, error: float) -> str:
    return rf"${mean:z.4f} \pm {error:.4f}$"
