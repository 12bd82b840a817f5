"""One folder for each field of mathematics. A folder is found by being here: no list names it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules, walk_packages
from typing import Literal, TypeAlias

Part: TypeAlias = Literal["signature", "lemmas", "prove", "evaluate", "slips"]


@cache
def load(part: Part) -> None:
    """Import one part of every theory that has it, which registers what the part declares."""
    for theory in iter_modules(__path__):
        if theory.ispkg and (spec := find_spec(f"{__name__}.{theory.name}.{part}")):
            import_module(spec.name)
            # A package's modules are imported from here, so that one of them can be imported without the others.
            for module in walk_packages(spec.submodule_search_locations or [], f"{spec.name}."):
                import_module(module.name)
