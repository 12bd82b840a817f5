"""The expected B-FARL loss as clean, fairness and bias terms: Eq. 7, corrected or as printed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Labels, as_numbers, read_labels
from .groups import PerGroup, require_equal_lengths
from .rates import delta_from_flip_rates
from .sample import LossFunction, Sample, losses_at

Form: TypeAlias = Literal["peer", "risk", "printed"]


@dataclass(frozen=True)
class Decomposition:
    """Eq. 19 is `clean + label_bias`, and Eq. 20 is `fairness + peer_bias`."""

    clean: float
    """The risk on clean labels."""
    fairness: float
    """λ times a gap between the two groups."""
    label_bias: float
    """What flipped labels add to ℓ_B."""
    peer_bias: float
    """What βℓ_A holds besides the fairness term."""
    expected: float
    """The loss's expectation over the flips, worked out without the terms."""
    observed: float
    """The loss on the given `y`. It differs from `expected` by chance, or if the flips depend on x."""

    @property
    def bias(self) -> float:
        return self.label_bias + self.peer_bias

    @property
    def total(self) -> float:
        return self.clean + self.fairness + self.bias

    @property
    def residual(self) -> float:
        """What the terms miss of `expected`: only rounding, unless they are the printed ones."""
        return self.expected - self.total


def decompose_loss(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    clean_labels: ArrayLike,
    groups: ArrayLike,
    beta: PerGroup,
    lam: float,
    theta_plus: PerGroup | None = None,
    theta_minus: PerGroup | None = None,
    form: Form = "peer",
    sample_weight: ArrayLike | None = None,
    loss: LossFunction | None = None,
) -> Decomposition:
    """Split the expectation of `bfarl_loss` into clean, fairness and bias terms.

    The rows stand for the population. The expectation is over labels flipped at rates that depend on
    the group and the clean label alone, and δ is 1 / (1 − θ⁺ − θ⁻). Other arguments are `bfarl_loss`'s.

    Args:
        clean_labels: The labels before flipping.
        groups: Exactly two groups. The one that sorts first is the paper's group 0.
        lam: The paper's λ. It moves weight between the fairness and bias terms.
        theta_plus: P(Y = 1 | Z = 0) for each group; counted from the rows by default.
        theta_minus: P(Y = 0 | Z = 1) for each group; counted from the rows by default.
        form: With p a group's share, Q its risk on a fresh label and J its risk on its own labels,
            "peer" has the fairness term λ(p₀Q₀ − p₁Q₁), and "risk" has λ(J₀ − J₁). Both add up.
            "printed" gives the paper's terms, which miss the expectation by `residual`.
    """
    if form not in get_args(Form):
        raise ValueError(f"form must be 'peer', 'risk' or 'printed', not {form!r}")
    weight = as_numbers("lam", lam)
    if weight.ndim or not np.isfinite(weight):
        raise ValueError(f"lam must be one finite number, not {lam!r}")
    require_equal_lengths(beta=beta, theta_plus=theta_plus, theta_minus=theta_minus)
    sample = Sample.read(y, scores, groups, sample_weight)
    cells = _Cells.count(sample, read_labels("clean_labels", clean_labels, len(sample)), loss)
    theta = np.column_stack([cells.flip_rates(sample, 0, theta_minus), cells.flip_rates(sample, 1, theta_plus)])
    return _terms(cells, theta, sample.groups.values("beta", beta)[cells.codes], float(weight), form)


@dataclass(frozen=True)
class _Cells:
    """Sums over the rows. Axes are a: group, z: clean label, y: observed label, k: the label given to ℓ."""

    codes: list[int]
    names: list[object]
    mass: Floats
    """P(a, z, y)."""
    loss: Floats
    """E[1(a, z, y) ℓ(s, k)]."""

    @classmethod
    def count(cls, sample: Sample, clean: Labels, loss: LossFunction | None) -> _Cells:
        weights = np.ones(len(sample)) if sample.weights is None else sample.weights.astype(np.float64)
        weights /= sample.total_weight()
        positions = 4 * sample.groups.codes.astype(np.intp) + 2 * clean.positive + sample.labels.positive

        def sums(values: Floats) -> Floats:
            return np.bincount(positions, values, 4 * len(sample.groups.names)).astype(np.float64).reshape(-1, 2, 2)

        mass = sums(weights)
        codes = _two_groups(sample, mass)
        negative = clean.negative_code if sample.labels.negative_code is None else sample.labels.negative_code
        if negative is None and loss is not None:
            raise ValueError("y and clean_labels are all 1; pass them as booleans, so that loss is known to take 0/1")
        losses = [sums(weights * losses_at(loss, sample.scores, label)) for label in (negative or 0, 1)]
        return cls(codes, [sample.groups.names[code] for code in codes], mass[codes], np.stack(losses, axis=-1)[codes])

    def flip_rates(self, sample: Sample, to_label: int, given: PerGroup | None) -> Floats:
        name = "theta_plus" if to_label else "theta_minus"
        if given is not None:
            return sample.groups.values(name, given, low=0, high=1)[self.codes]
        self.require_rows(1 - to_label, f"so {name} cannot be counted; pass it")
        at_risk = self.mass[:, 1 - to_label]
        rates: Floats = at_risk[:, to_label] / at_risk.sum(axis=1)
        return rates

    def require_rows(self, clean_label: int, consequence: str) -> None:
        for name, mass in zip(self.names, self.mass[:, clean_label], strict=True):
            if not mass.any():
                kind = "positive" if clean_label else "negative"
                raise ValueError(f"clean_labels has no {kind} in group {name!r}, {consequence}")


def _two_groups(sample: Sample, mass: Floats) -> list[int]:
    names = sample.groups.names
    codes = [code for code in range(len(names)) if mass[code].any()]
    if len(codes) != 2:
        raise ValueError(f"groups must hold exactly two groups to compare, but holds {len(codes)}")
    try:
        return sorted(codes, key=names.__getitem__)
    except TypeError:
        raise ValueError(f"groups must be all names or all numbers, not {[names[code] for code in codes]}") from None


def _terms(cells: _Cells, theta: Floats, beta: Floats, lam: float, form: Form) -> Decomposition:
    """`theta[a, k]` is the rate of flips to label k: the paper's θ_a^sgn(k)."""
    by_group = delta_from_flip_rates(*(dict(zip(cells.names, theta[:, k], strict=True)) for k in (1, 0)))
    delta = np.array(list(by_group.values()))
    mass, loss = cells.mass.sum(axis=2), cells.loss.sum(axis=2)  # by (a, z) and (a, z, k)
    share = mass.sum(axis=1)
    flips = theta[:, None, :] + np.eye(2) / delta[:, None, None]  # P(k | a, z)
    label_rates = np.einsum("az,azk->ak", mass, flips) / share[:, None]
    risk = np.einsum("azk,azk->a", flips, loss) / share
    peer_risk = np.einsum("ak,azk->a", label_rates, loss) / share

    bias_loss = _with_marginal_labels(cells, mass, loss) if form == "printed" else loss
    sign = np.array([1, -1])
    gamma = beta + sign * lam / (share if form == "risk" else 1)
    peer_bias = -np.einsum("a,ak,azk->", gamma, label_rates, bias_loss)
    if form == "risk":
        peer_bias -= lam * sign @ (risk - peer_risk)
    observed_rates = cells.mass.sum(axis=1) / share[:, None]
    return Decomposition(
        clean=float(np.einsum("azz->", loss)),
        fairness=float(lam * sign @ (share * peer_risk if form == "peer" else risk)),
        label_bias=float(np.einsum("a,ak,azk->", delta, theta, bias_loss)),
        peer_bias=float(peer_bias),
        expected=float(share @ (delta * risk - beta * peer_risk)),
        observed=float(np.einsum("a,azyy->", delta, cells.loss) - np.einsum("a,ak,azk->", beta, observed_rates, loss)),
    )


def _with_marginal_labels(cells: _Cells, mass: Floats, loss: Floats) -> Floats:
    """The paper weighs E[ℓ | a, z] by P(a) P(z), where P(a, z) belongs."""
    independent = np.outer(mass.sum(axis=1), mass.sum(axis=0))
    for clean_label in np.flatnonzero(mass.any(axis=0)):
        cells.require_rows(int(clean_label), "so the printed terms are not defined")
    reweighted: Floats = loss * (independent / np.where(mass > 0, mass, 1))[:, :, None]
    return reweighted
