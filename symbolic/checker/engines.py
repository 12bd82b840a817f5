"""The two engines with their theories, imported when first used: a process that only hands out steps needs none."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ..theories import load
from .pacing import checkpoint, untimed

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
        return getattr(_engine(refuting), name)

    @cache
    def _engine(refuting):
        with untimed():
            for part in ("evaluate",) if refuting else ("prove", "lemmas"):
                load(part)
            return import_module("..refuter" if refuting else "..prover", __package__)
