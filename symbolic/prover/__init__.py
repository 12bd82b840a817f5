"""The prover: reduces a claim to a normal form, and reasons about what is left.

`rules.py` says how a field of mathematics is added.
"""

from .api import contradiction, prove, simplified

__all__ = ["contradiction", "prove", "simplified"]
