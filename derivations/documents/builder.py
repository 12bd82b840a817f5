"""Builds one derivation out of several documents. Nothing that one of them says reaches another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...symbolic.model.derivation import Derivation, Problem, Step
from ...symbolic.model.display import Display
from ...symbolic.model.suspect import Silence, Suspect
from .prose.directives import settings
from .sources.blocks import Document
from .steps.displays import displays
from .steps.spelling import Speller
from .steps.theorems import DocumentReader
from .symbols.survey import ParsedDisplay


class DerivationBuilder:
    def __init__(self, several: bool) -> None:
        self._several = several
        self._files: dict[str, tuple[str, ...]] = {}
        self._steps: list[Step] = []
        self._problems: list[Problem] = []
        self._suspects: list[Suspect] = []
        self._silences: list[Silence] = []
        self._taken = Counter[str]()
        self._displays: dict[str, ParsedDisplay] = {}
        self._shown: list[Display] = []

    def take(self, document: Document) -> Iterator[Step]:
        """Gives each step as soon as its section is read. If that raises, nothing of the document is kept."""
        prefix = f"{Path(document.name).stem}:" if self._several else ""
        reader = DocumentReader(document.name, prefix, self._taken)
        steps = []
        for step in reader.read([*(settings(document.settings) if document.settings else ()), *document.blocks]):
            steps.append(step)
            yield step
        self._steps += steps
        self._suspects += reader.suspects
        self._silences += reader.silences
        self._displays |= reader.displays
        self._shown += displays(document.blocks, reader.passages, document.name if self._several else "")
        self.leave_out(document, *document.problems, *reader.problems)

    def leave_out(self, document: Document, *problems: Problem) -> None:
        self._files[document.name] = document.files or (document.name,)
        self._problems += problems

    def derivation(self) -> Derivation:
        title = next(iter(self._files)) if len(self._files) == 1 else f"{len(self._files)} documents"
        files = tuple(dict.fromkeys(file for files in self._files.values() for file in files))
        problems = tuple(dict.fromkeys(self._problems))
        stepless = (each.formula for each in self._displays.values() if not any(chain.signs for chain in each.chains))
        return Derivation(
            title,
            tuple(self._steps),
            problems,
            files,
            spell=Speller(self._displays),
            suspects=tuple(self._suspects),
            stepless=tuple(formula.source.place(formula.start, formula.start + 1) for formula in stepless),
            silences=tuple(self._silences),
            displays=tuple(self._shown),
        )
