"""The letter in the TeX of a name."""

import re
from functools import lru_cache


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
