"""Seeded chains that are true by construction, each with a twin that has one slip.

A chain is a Python expression. It is typeset and evaluated here, by code that shares nothing with derivlint.
"""

from . import blocks, complex_numbers, expansions, extrema, figures, identities, norms, properties, stochastic
from . import samples as of_scalars
from .samples import Sample

__all__ = ["FIELDS", "Sample", "samples"]

_FAMILIES = {"norms": norms.FAMILY, "extrema": extrema.FAMILY, "properties": properties.FAMILY}
_FAMILIES |= {"blocks": blocks.FAMILY, "complex": complex_numbers.FAMILY}
_FAMILIES |= {"stochastic": stochastic.FAMILY}
_FAMILIES |= {"expansions": expansions.FAMILY, "figures": figures.FAMILY}
FIELDS = identities.FIELDS | {field: family.identities for field, family in _FAMILIES.items()}


def samples(field, seed):
    """The true chain, then its twin."""
    return _FAMILIES[field].samples(seed) if field in _FAMILIES else of_scalars.samples(field, seed)
