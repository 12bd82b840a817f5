"""Turns LaTeX, Markdown and notebooks, as their authors typed them, into a Derivation."""

from __future__ import annotations

from collections.abc import Sequence

from ...symbolic.model.derivation import Derivation
from .reading import Reading, Shelf
from .sources.blocks import Document


def read(documents: Sequence[Document], shelf: Shelf | None = None) -> Derivation:
    """One derivation for all the documents."""
    reading = Reading(len(documents) > 1, shelf)
    for document in documents:
        list(reading.take(document))
    return reading.derivation()
