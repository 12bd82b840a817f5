"""The two engines, imported when first used: a process that only hands steps to workers never needs them."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Probe", "contradiction", "prove", "refute", "simplified"]

if TYPE_CHECKING:
    from ..prover import contradiction, prove, simplified
    from ..refuter import Probe, refute
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("..refuter" if name in ("Probe", "refute") else "..prover", __package__), name)
