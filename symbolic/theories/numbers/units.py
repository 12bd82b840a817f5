"""The units that a text may name, and what Pint says they are. Pint is only ever given a name from these tables."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

_PREFIXES = {"": "", "f": "femto", "p": "pico", "n": "nano", "µ": "micro", "m": "milli", "c": "centi"}
_PREFIXES |= {"k": "kilo", "M": "mega", "G": "giga", "T": "tera"}
_METRIC = {"m": "meter", "g": "gram", "s": "second", "A": "ampere", "K": "kelvin", "mol": "mole", "L": "liter"}
_METRIC |= {"Hz": "hertz", "N": "newton", "Pa": "pascal", "J": "joule", "W": "watt", "C": "coulomb", "V": "volt"}
_METRIC |= {"F": "farad", "Ω": "ohm", "S": "siemens", "Wb": "weber", "T": "tesla", "H": "henry", "rad": "radian"}
_METRIC |= {"eV": "electron_volt", "Wh": "watt_hour", "Ah": "ampere_hour", "bar": "bar", "cal": "calorie"}
_OTHERS = {"min": "minute", "h": "hour", "hr": "hour", "sec": "second", "yr": "year", "ml": "milliliter"}
_OTHERS |= {"atm": "standard_atmosphere", "hPa": "hectopascal", "psi": "psi", "ft": "foot", "mi": "mile"}
_OTHERS |= {"mph": "mile_per_hour", "pc": "parsec", "kpc": "kiloparsec", "Mpc": "megaparsec"}
_OTHERS |= {"pb": "picobarn", "fb": "femtobarn", "nb": "nanobarn"}

UNITS = {short + symbol: long + name for short, long in _PREFIXES.items() for symbol, name in _METRIC.items()} | _OTHERS
"""Pint's name for each symbol."""

_BASES = {"[mass]": "kg", "[length]": "m", "[time]": "s", "[current]": "A", "[temperature]": "K", "[substance]": "mol"}


class Size(NamedTuple):
    """A unit is `scale` times a product of powers of the SI base units."""

    scale: Fraction
    powers: tuple[tuple[str, int], ...]


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)


@cache
def size_of(symbol: str) -> Size:
    registry = _registry()
    unit = registry.UnitsContainer({registry.get_name(UNITS[symbol]): 1})
    powers = {_BASES[dimension]: int(power) for dimension, power in registry.get_dimensionality(unit).items()}
    in_grams = Fraction(registry.get_root_units(unit)[0])
    return Size(in_grams / Fraction(1000) ** powers.get("kg", 0), tuple(sorted(powers.items())))


def is_natural(symbol: str) -> bool:
    """Whether it belongs to a system with ħ = c = 1, in which dimensions need not agree."""
    return symbol.endswith("eV")
