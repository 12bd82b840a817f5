"""`derivlint rate`: Appendix B's conversion between the combined rate and the flip rate, in exact fractions."""

from __future__ import annotations

import argparse
import re
from decimal import Decimal
from fractions import Fraction

from . import OK

# The short exponent keeps `1e999999999` from being worked out.
_NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")
_LONGEST_NUMBER = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Numbers are read exactly. Example: derivlint rate --epsilon 1/4 --sigma 1.1 --r 1/2"
    known = parser.add_mutually_exclusive_group(required=True)
    known.add_argument(
        "--epsilon",
        type=exact_number,
        metavar="RATE",
        help="share of positives lost to selection and flipping; gives theta",
    )
    known.add_argument(
        "--theta", type=exact_number, metavar="RATE", help="rate of flips among positives; gives epsilon"
    )
    parser.add_argument(
        "--sigma", type=exact_number, required=True, help="selection takes the share of positives from r to r/sigma"
    )
    parser.add_argument("--r", type=exact_number, required=True, help="the group's share of positives before selection")
    general = parser.add_argument_group("rates of the negatives", "Give both, or neither to take them as equal.")
    general.add_argument("--epsilon-plus", type=exact_number, metavar="RATE", help="their combined rate")
    general.add_argument("--theta-plus", type=exact_number, metavar="RATE", help="their flip rate")


def run(arguments: argparse.Namespace) -> int:
    from ..numeric import epsilon_from_theta, theta_from_epsilon

    if (arguments.epsilon_plus is None) != (arguments.theta_plus is None):
        raise ValueError("give both --epsilon-plus and --theta-plus, or neither to take them as equal")
    setting = {name: getattr(arguments, name) for name in ("sigma", "r", "epsilon_plus", "theta_plus")}
    if arguments.theta is None:
        print(f"theta = {_written(theta_from_epsilon(arguments.epsilon, **setting))}")
    else:
        print(f"epsilon = {_written(epsilon_from_theta(arguments.theta, **setting))}")
    return OK


def exact_number(text: str) -> Fraction:
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError(f"expected a decimal such as 0.25 or a fraction such as 1/4, not {text!r}")
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise argparse.ArgumentTypeError(f"{text!r} divides by zero") from None


def _written(rate: Fraction) -> str:
    if rate.denominator == 1:
        return str(rate)
    decimal = f"{Decimal(rate.numerator) / rate.denominator:.6g}"
    return f"{rate} ({decimal})" if Fraction(decimal) == rate else f"{rate} (about {decimal})"
