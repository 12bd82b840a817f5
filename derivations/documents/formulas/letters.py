"""The letter in the TeX of a name."""

import re
from functools import lru_cache

from .vocabulary import UNDEFINED


def stem_of(name: str) -> str:
    """The letter of a name, and `_` if it has a subscript: the key under which usage is noted."""
    letter = letter_of(name)
    return letter + "_" * name[len(letter) :].lstrip("'").startswith("_")


@lru_cache(4096)
def letter_of(name: str) -> str:
    depth = 0
    for position, character in enumerate(name):
        depth += (character == "{") - (character == "}")
        if depth == 0 and character in "_^'′":
            return name[:position].removesuffix("{}")
    return name.removesuffix("{}")


@lru_cache(4096)
def base_letter(name: str) -> str:
    """The letter without accents and fonts."""
    return re.sub(r"^(\\\w+\{)+|\}+$", "", letter_of(name))


@lru_cache(4096)
def is_capital(name: str) -> bool:
    """An undefined command may stand for one."""
    if UNDEFINED in letter_of(name):
        return True
    letter = base_letter(name).lstrip("\\")
    return letter[:1].isupper() and "mathrm" not in name[:12] and "mathcal" not in name[:12]


def as_vectors(name: str) -> tuple[str, str]:
    """Its letter in bold, and with an arrow."""
    return f"\\mathbf{{{letter_of(name)}}}", f"\\vec{{{letter_of(name)}}}"
