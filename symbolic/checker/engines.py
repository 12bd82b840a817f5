"""The two engines with their theories, imported when first used: a process that only hands out steps needs none."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..theories import load
from .pacing import checkpoint

__all__ = ["Probe", "contradiction", "prove", "refute", "simplified"]

if TYPE_CHECKING:
    from ..prover import contradiction, prove, simplified
    from ..refuter import Probe, refute
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        checkpoint()
        refuting = name in ("Probe", "refute")
        for part in ("evaluate",) if refuting else ("prove", "lemmas"):
            load(part)
        return getattr(import_module("..refuter" if refuting else "..prover", __package__), name)
