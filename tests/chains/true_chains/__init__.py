"""Seeded chains that are true by construction, each with a twin that has one slip.

A chain is a Python expression. It is typeset and evaluated here, by code that shares nothing with derivlint.
"""

from .identities import FIELDS
from .samples import Sample, samples

__all__ = ["FIELDS", "Sample", "samples"]
