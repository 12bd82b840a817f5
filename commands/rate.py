"""`derivlint rate`: Appendix B's conversion between the combined rate and the flip rate, in exact fractions."""

import argparse
from decimal import Decimal
from fractions import Fraction

from ..numeric import epsilon_from_theta, theta_from_epsilon
from . import OK


def run(arguments: argparse.Namespace) -> int:
    if (arguments.epsilon_plus is None) != (arguments.theta_plus is None):
        raise ValueError("give both --epsilon-plus and --theta-plus, or neither to take them as equal")
    setting = {name: getattr(arguments, name) for name in ("sigma", "r", "epsilon_plus", "theta_plus")}
    if arguments.theta is None:
        print(f"theta = {_written(theta_from_epsilon(arguments.epsilon, **setting))}")
    else:
        print(f"epsilon = {_written(epsilon_from_theta(arguments.theta, **setting))}")
    return OK


def _written(rate: Fraction) -> str:
    if rate.denominator == 1:
        return str(rate)
    decimal = f"{Decimal(rate.numerator) / rate.denominator:.6g}"
    return f"{rate} ({decimal})" if Fraction(decimal) == rate else f"{rate} (about {decimal})"
