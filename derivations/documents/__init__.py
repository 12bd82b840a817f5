"""Turns LaTeX, Markdown and notebooks, as their authors typed them, into a Derivation."""

from __future__ import annotations

from collections.abc import Sequence

from ...symbolic.model.derivation import Derivation
from .builder import DerivationBuilder
from .sources.blocks import Document


def read(documents: Sequence[Document]) -> Derivation:
    """One derivation for all the documents."""
    builder = DerivationBuilder(len(documents) > 1)
    for document in documents:
        list(builder.take(document))
    return builder.derivation()
