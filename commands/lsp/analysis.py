"""Checks one open file within its project, with the editor's unsaved text in place of what is on disk."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...derivations.documents import sources
from ...derivations.documents.builder import DerivationBuilder
from ...derivations.documents.sources.blocks import Document
from ...derivations.documents.sources.settings import RunSettings, run_settings, short_name
from ...report import fingerprints
from ...report.notices import Notice
from ...report.outline import Outline
from ...runtime.deadline import Deadline
from ...runtime.defaults import TIMEOUT
from ...runtime.errors import explanation
from ...runtime.pool import Workers
from ...symbolic.checker.auditing import conclude, gather
from ...symbolic.checker.policy import without_engines
from ...symbolic.model.audit import Audit
from ...symbolic.model.derivation import Derivation, Problem
from ...symbolic.model.runner import UNREACHED, Runner
from ..baseline import Baseline


def real(file: str | Path) -> Path:
    return Path(os.path.realpath(file))


@dataclass(frozen=True, eq=False)
class Analysis:
    audit: Audit
    texts: Mapping[Path, str]
    """The open files as they were checked."""
    consulted: frozenset[Path] = frozenset()
    """The files whose change could change the result."""
    of_main: bool = False
    """It is of the project's main file, and so serves each part of that."""

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.audit)

    @cached_property
    def paths(self) -> dict[str, Path]:
        """By the name that places use."""
        derivation = self.audit.derivation
        names = (*derivation.files, *(notice.place.file if notice.place else notice.file for notice in self.notices))
        return {name: real(name) for name in set(names) if name}

    @cached_property
    def notices(self) -> list[Notice]:
        return fingerprints.fresh(self.outline)


@dataclass(frozen=True)
class Analyst:
    workers: Workers
    runner: Runner
    deadline: Deadline
    timeout: float | None
    allow_outside: bool

    def analyses(self, path: Path, texts: Mapping[Path, str], first: bool) -> Iterator[Analysis]:
        """Ever fuller ones, the cheap steps first. Discard any that comes after the deadline was stopped.

        The `first` time, when little is cached, the file's own steps go before those of its other chapters.
        """
        try:
            yield from self._analyses(path, texts, first)
        except Exception as error:
            name = short_name(path)
            derivation = Derivation(name, (), (Problem(explanation(error), name, fatal=True),), (name,))
            yield Analysis(Audit(derivation, (), ()), texts)

    def _analyses(self, path: Path, texts: Mapping[Path, str], first: bool) -> Iterator[Analysis]:
        settings = run_settings(str(path))
        baseline = Baseline.read(settings.baseline) if settings.baseline and settings.baseline.exists() else None
        self.workers.timeout = self.timeout or settings.timeout or TIMEOUT
        document, of_main = self._document(path, texts, settings)
        consulted = frozenset(map(real, filter(None, (*document.files, *document.consulted, settings.baseline))))
        builder = DerivationBuilder(False, self.deadline.cuts_short)
        asked = [step for step in builder.take(document) if not without_engines(step)]
        derivation = builder.derivation()
        names = {name for name in document.files if real(name) == path}
        own = [step for step in asked if step.place and step.place.file in names] if first else asked
        for steps, hurried in ((own, True), (own, False), (asked, False)):
            with self.deadline.hurrying() if hurried else nullcontext():
                evidence = {step.id: UNREACHED for step in asked} | gather(steps, self.runner)
                audit = conclude(derivation, evidence, self.runner)
            if self.deadline.stopped:
                return
            audit = replace(audit, complete=not hurried and len(steps) == len(asked))
            analysis = Analysis(baseline.hiding(audit) if baseline else audit, texts, consulted, of_main)
            analysis.paths  # noqa: B018 - worked out here, off the thread that answers the editor
            yield analysis
            if audit.complete:
                return

    def _document(self, path: Path, texts: Mapping[Path, str], settings: RunSettings) -> tuple[Document, bool]:
        overlay = {file: text.encode(errors="replace") for file, text in texts.items()}
        for main in settings.main:
            document = sources.load(main, allow_outside=self.allow_outside, overlay=overlay)
            if path in map(real, document.files):
                return document, True
        return sources.load(short_name(path), allow_outside=self.allow_outside, overlay=overlay), False
