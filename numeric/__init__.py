"""The rate conversion, loss and data generator of *Bias-Tolerant Fair Classification*, in NumPy alone."""

from .decomposition import Decomposition, decompose_loss
from .generator import BiasedData, make_biased_data
from .loss import bfarl_loss, bfarl_loss_and_gradient, bfarl_loss_per_row
from .rates import delta_from_flip_rates, epsilon_from_theta, theta_from_epsilon

__all__ = [
    "BiasedData",
    "Decomposition",
    "bfarl_loss",
    "bfarl_loss_and_gradient",
    "bfarl_loss_per_row",
    "decompose_loss",
    "delta_from_flip_rates",
    "epsilon_from_theta",
    "make_biased_data",
    "theta_from_epsilon",
]
