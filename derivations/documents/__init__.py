"""Turns LaTeX, Markdown and notebooks, as their authors typed them, into a Derivation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...symbolic.derivation import Derivation, Problem, Step
from .blocks import Document
from .directives import settings, settings_file
from .outline import outline
from .passage import Numbering
from .reader import Reader
from .spelling import Speller


def read(documents: Sequence[Document]) -> Derivation:
    """One derivation for all the documents. Nothing that one of them says reaches another."""
    speller = Speller()
    steps: list[Step] = []
    problems: list[Problem] = []
    taken = Counter[str]()
    for document in documents:
        path = settings_file(document.name)
        prefix = f"{Path(document.name).stem}:" if len(documents) > 1 else ""
        reader = Reader(speller, Numbering(prefix, taken=taken))
        steps += reader.read(outline(document, settings(path) if path else ()))
        problems += [*document.problems, *reader.problems]
    title = documents[0].name if len(documents) == 1 else f"{len(documents)} documents"
    files = tuple(dict.fromkeys(file for document in documents for file in document.files or (document.name,)))
    return Derivation(title, tuple(steps), tuple(dict.fromkeys(problems)), files, spell=speller)
