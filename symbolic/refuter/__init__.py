"""The refuter: evaluates claims in concrete worlds. It shares no reasoning with the prover."""

from .probe import Probe
from .search import refute

__all__ = ["Probe", "refute"]
