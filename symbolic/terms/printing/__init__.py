"""Terms as TeX, and TeX as text for a terminal."""

from ..term import Term
from .tex import to_tex
from .text import tex_to_text

__all__ = ["tex_to_text", "to_tex", "to_text"]


def to_text(term: Term) -> str:
    """The term as one line of Unicode."""
    return tex_to_text(to_tex(term))
