"""The named distributions, their densities, and Φ."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare, plain, symbol
from ....symbolic.theories.probability.families import FAMILIES
from . import names, ranges
from . import vocabulary as words
from .functions import word_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_STANDARD_NORMAL = {"\\Phi": "normalcdf", "\\phi": "normalpdf", "\\varphi": "normalpdf"}


def named(parser: Parser, name: names.Name) -> Term | None:
    if name.letter in _STANDARD_NORMAL:
        return _standard_normal(parser, name)
    return _density_of_family(parser, name) if (word_of(name) or name.letter) in words.DISTRIBUTIONS else None


def _standard_normal(parser: Parser, name: names.Name) -> Term | None:
    """Φ is the distribution function where the prose names that, and then φ is the density."""
    notation, function = parser.notation, _STANDARD_NORMAL[name.letter]
    inside = names.bracket_content(parser) if parser.peek() == "(" else [","]
    spoken_of = notation.mentions(Topic.NORMAL_CDF) and function == "normalcdf"
    if not (spoken_of or "normal-cdf" in notation.flags) or {",", ";"} & set(inside) or names.has_bar(inside):
        return None
    if function == "normalcdf":
        parser.learned.flags.update(("normal-cdf", "normal-cdf-here"))
    elif "normal-cdf-here" not in notation.flags or name.stem in notation.variables:
        return None
    letter = f"${name.letter}$"
    if not parser.choose(function, True, f"{letter} as that of the standard normal law", f"{letter} as any function"):
        return None
    return parser.make(name.start, Op.CALL, parser.primary(), data=function)


def _density_of_family(parser: Parser, name: names.Name) -> Term | None:
    """𝒩(x; μ, σ²) is a density, and 𝒩(μ, σ²) a distribution."""
    family = words.DISTRIBUTIONS[word_of(name) or name.letter]
    resume = parser.position
    if family == "chi-squared":
        return _chi_squared(parser, name)
    inside = names.bracket_content(parser) if parser.peek() == "(" else []
    at_value = ";" in inside or names.has_bar(inside)
    whole_side = resume == name.start + (len(name.letter) == 1) == 1 and not parser.texts[parser.matching(resume) + 1]
    if not inside or (
        len(name.letter) == 1 and not (whole_side and "," in inside) and not (at_value and "," in inside)
    ):
        return None
    groups = parser.arguments()
    expected = len(FAMILIES[family].parameters)
    if len(groups) != 1 + at_value or len(groups[-1]) != expected or (at_value and len(groups[0]) != 1):
        parser.position = resume
        return None
    parameters = groups[-1]
    last = plain(parameters[-1])
    if family in ("gamma", "exponential"):
        scale, rate = map(parser.notation.mentions, (Topic.SCALE_PARAMETER, Topic.RATE_PARAMETER))
        is_theta = last == symbol("\\theta")
        if is_theta and scale and rate:
            parser.remarks.opaque = "a parameter that may be a rate or a scale"
        usual = not rate and (is_theta or (scale and not parser.notation.mentions(Topic.SCALING)))
        if parser.choose(
            family,
            usual,
            f"the {family} law's last parameter as a scale",
            f"the {family} law's last parameter as a rate",
        ):
            parameters[-1] = 1 / parameters[-1]
    elif family == "normal" and parser.notation.mentions(Topic.PRECISION_PARAMETER) and not last.args:
        if parser.choose(family, True, "the normal law's last parameter as a precision", "it as a variance"):
            parameters[-1] **= -1
    elif family == "normal" and parser.notation.mentions(Topic.DEVIATION_PARAMETER) and not last.args:
        if parser.choose(family, True, "the normal law's last parameter as a standard deviation", "it as a variance"):
            parameters[-1] **= 2
    elif family == "normal" and last.op in (Op.SYMBOL, Op.INDEXED) and re.fullmatch(r"\\sigma(_.*)?", last.data):
        if parser.choose(family, True, "σ in 𝒩(μ, σ) as a standard deviation", "σ in 𝒩(μ, σ) as a variance"):
            parameters[-1] = parameters[-1] ** 2
    law = parser.make(name.start, Op.DISTRIBUTION, *parameters, data=family)
    return parser.make(name.start, Op.PDF, groups[0][0], law) if at_value else law


def _chi_squared(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    if name.start or "2" not in parser.texts:
        return None
    script, power = ranges.limits(parser)
    if power is not None and power.op is Op.NUMBER and power.data == 2:
        if script and not parser.peek():
            return parser.make(name.start, Op.DISTRIBUTION, parser.within(*script), data="chi-squared")
        if not script and parser.peek() == "(":
            return parser.make(name.start, Op.DISTRIBUTION, bare(parser.primary()), data="chi-squared")
    parser.position = resume
    return None
