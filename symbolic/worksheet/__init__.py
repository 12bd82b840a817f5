"""Stating a derivation in SymPy."""

from .analysis import Extremum, Gradient, Has, Norm
from .loader import load
from .notation import (
    Cov,
    Density,
    Distributed,
    E,
    Event,
    ForAll,
    Independent,
    Indicator,
    IntegralOver,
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
    "Event",
    "Extremum",
    "ForAll",
    "Gradient",
    "Has",
    "Independent",
    "Indicator",
    "IntegralOver",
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
