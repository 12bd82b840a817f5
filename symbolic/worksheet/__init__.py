"""Stating a derivation in SymPy."""

from .analysis import Extremum, Gradient, Has, Norm
from .loader import load
from .notation import (
    Cov,
    Density,
    Distributed,
    E,
    Entropy,
    Event,
    ForAll,
    Independent,
    Indicator,
    IntegralOver,
    MutualInformation,
    P,
    Part,
    RandomVariable,
    SumOver,
    Var,
)
from .sheet import Printed, Stated, Worksheet

__all__ = [
    "Cov",
    "Density",
    "Distributed",
    "E",
    "Entropy",
    "Event",
    "Extremum",
    "ForAll",
    "Gradient",
    "Has",
    "Independent",
    "Indicator",
    "IntegralOver",
    "MutualInformation",
    "Norm",
    "P",
    "Part",
    "Printed",
    "RandomVariable",
    "Stated",
    "SumOver",
    "Var",
    "Worksheet",
    "load",
]
