"""One folder for each field of mathematics. A folder is found by being here: no list names it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Literal, TypeAlias

Part: TypeAlias = Literal["signature", "lemmas", "prove", "evaluate", "slips"]


@cache
def load(part: Part) -> None:
    """Import one part of every theory that has it, which registers what the part declares."""
    for theory in iter_modules(__path__):
        if theory.ispkg and find_spec(name := f"{__name__}.{theory.name}.{part}"):
            import_module(name)
