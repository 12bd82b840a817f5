"""Reads documents section by section, and takes from a shelf the sections that were read before."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Protocol

from ...symbolic import codec
from ...symbolic.model.derivation import Derivation, Problem, Step
from .anchors import filled, located
from .memory import Memory
from .prose.directives import settings, settings_file
from .sections import Remark, Section, sections
from .sources.blocks import Display, Document
from .steps.passage import Label
from .steps.skips import Skipped, Skips
from .steps.spelling import Speller
from .symbols.survey import Shown, outline
from .transcript import Transcript, transcribe


class Shelf(Protocol):
    """Texts by key. It gives back only what this very version of derivlint put there."""

    def get(self, keys: Iterable[bytes]) -> Mapping[bytes, str]: ...

    def put(self, texts: Mapping[bytes, str]) -> None: ...


class Reading:
    """One derivation for several documents. Nothing that one of them says reaches another."""

    def __init__(self, several: bool, shelf: Shelf | None = None) -> None:
        self._several, self._shelf = several, shelf
        self._documents: list[Document] = []
        self._steps: list[Step] = []
        self._problems: list[Problem] = []
        self._taken = Counter[str]()
        self._homes: dict[str, tuple[_Copy, int, int]] = {}
        """By the name of a display, its document, section and position."""

    def take(self, document: Document) -> Iterator[Step]:
        """Gives each step as soon as its section is read. If that raises, nothing of the document is kept."""
        prefix = f"{Path(document.name).stem}:" if self._several else ""
        copy = _Copy(prefix, self._taken, self._shelf)
        path = settings_file(document.name)
        steps = []
        for step in copy.read(list(sections(document, settings(path) if path else ()))):
            steps.append(step)
            yield step
        self._documents.append(replace(document, blocks=()))
        self._steps += steps
        self._problems += [*document.problems, *copy.problems]
        for section, names in enumerate(copy.names):
            self._homes |= {name: (copy, section, position) for position, name in names.items()}

    def leave_out(self, document: Document, problem: Problem) -> None:
        self._documents.append(replace(document, blocks=()))
        self._problems.append(problem)

    def derivation(self) -> Derivation:
        documents, homes = self._documents, self._homes
        title = documents[0].name if len(documents) == 1 else f"{len(documents)} documents"
        files = tuple(dict.fromkeys(file for document in documents for file in document.files or (document.name,)))
        displays = lru_cache(4)(_Copy.displays)

        def display(name: str) -> Shown:
            copy, section, position = homes[name]
            return displays(copy, section)[position]

        return Derivation(
            title, tuple(self._steps), tuple(dict.fromkeys(self._problems)), files, spell=Speller(display)
        )


class _Copy:
    """One document, as far as it has been read."""

    def __init__(self, prefix: str, taken: Counter[str], shelf: Shelf | None) -> None:
        self._prefix, self._taken, self._shelf = prefix, taken, shelf
        self._memory, self._skips = Memory(), Skips()
        self._sections: list[Section] = []
        self._stored: dict[bytes, str] = {}
        self._new: dict[bytes, str] = {}
        self.names: list[dict[int, str]] = []
        """For each section, the names of its displays by position."""
        self.problems: list[Problem] = []

    def read(self, parts: list[tuple[Section, list[Remark]]]) -> Iterator[Step]:
        if self._shelf is not None:
            self._stored.update(self._shelf.get(section.fingerprint for section, _ in parts))
        for section, remarks in parts:
            self.problems += [remark.content for remark in remarks if isinstance(remark.content, Problem)]
            self._skips.add(section, remarks)
            yield from self._section(section)
        self.problems += self._skips.unused()
        if self._shelf is not None and self._new:
            self._shelf.put(self._new)
        self._stored, self._new = {}, {}

    def displays(self, section: int) -> dict[int, Shown]:
        """Parsed anew: a transcript does not say where in the source each part of a formula stands."""
        items = outline(self._sections[section], self._memory.earlier_ledger(section))
        return {item.order: item for item in items if isinstance(item, Shown)}

    def _section(self, section: Section) -> list[Step]:
        skipped = self._skips.by_position(section)
        transcript = self._transcript(section, skipped)
        names = {label.position: self._unique(section, label) for label in transcript.labels}
        plain_names = {position: name.removeprefix(self._prefix) for position, name in names.items()}
        if named := self._skips.by_name(section, transcript.labels, plain_names):
            transcript = self._transcript(section, skipped | named)
        self._memory.add_section(transcript.changes)
        self._sections.append(section)
        self.names.append(names)

        steps, problems = codec.decode(transcript.content, partial(filled, self._line, self._name))
        real = partial(located, formulas=section.formulas)
        self.problems += [replace(problem, place=problem.place and real(problem.place)) for problem in problems]
        return [replace(step, place=real(step.place), caret=step.caret and real(step.caret)) for step in steps]

    def _transcript(self, section: Section, skipped: Skipped) -> Transcript:
        if self._shelf is None:
            return transcribe(section, skipped, self._memory)
        key = section.fingerprint + (repr(sorted(skipped)).encode() if skipped else b"")
        text = (self._shelf.get([key]) if skipped else self._stored).get(key)
        if text and (stored := Transcript.from_text(text)).holds_after(self._memory):
            return stored
        transcript = transcribe(section, skipped, self._memory)
        self._new[key] = transcript.as_text()
        return transcript

    def _unique(self, section: Section, label: Label) -> str:
        display = section.pieces[label.position]
        assert isinstance(display, Display)
        name = wanted = self._prefix + next(iter(label.aliases), f"L{display.formula.line}")
        while self._taken[name]:
            self._taken[wanted] += 1
            name = f"{wanted}~{self._taken[wanted]}"
        self._taken[name] = 1
        return name

    def _line(self, section: int, position: int) -> str:
        return self._sections[section].formulas[position].line

    def _name(self, section: int, position: int) -> str:
        return self.names[section][position]
