"""A document's displays as they stand on the page, for the reports. The checker never looks at them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..terms.term import Term

if TYPE_CHECKING:
    from .derivation import Place


@dataclass(frozen=True)
class Cell:
    """One side of a chain, with the sign that leads into it."""

    content: Term | str
    """As it was read, or else its source text."""
    sign: str = ""
    """TeX. Before the first side of a chain it is an arrow, or nothing."""
    step: str = ""
    """The id of the sign's step; none for the first side of a chain."""
    number: str = ""
    """What the document prints beside it."""


@dataclass(frozen=True, eq=False)
class Heading:
    """Two sections may have one title, so each is equal only to itself."""

    title: str
    """Prose with `$TeX$`."""


@dataclass(frozen=True)
class Display:
    place: Place
    chains: tuple[tuple[Cell, ...], ...]
    headings: tuple[Heading, ...]
    """Of the sections that hold it, the outermost first."""
    lines: tuple[Place, ...]
    """Its source lines, with a few before and after."""
