"""Builds one derivation out of several documents. Nothing that one of them says reaches another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from ...symbolic.model.derivation import Derivation, Problem, Step
from ...symbolic.model.display import Display
from ...symbolic.model.suspect import Silence, Suspect
from .formulas.undefined import with_undefined_letters
from .prose.directives import Skip, settings
from .sources import blocks
from .sources.blocks import Document
from .steps.adaptation import Adaptation
from .steps.displays import displays
from .steps.spelling import Speller
from .steps.theorems import DocumentReader
from .symbols.survey import ParsedDisplay


class DerivationBuilder:
    def __init__(self, several: bool, out_of_time: Callable[[], bool] = lambda: False) -> None:
        """`out_of_time` is asked between sections."""
        self._several, self._out_of_time = several, out_of_time
        self._files: dict[str, tuple[str, ...]] = {}
        self._steps: list[Step] = []
        self._problems: list[Problem] = []
        self._suspects: list[Suspect] = []
        self._silences: list[Silence] = []
        self._shared_skips: set[Problem] = set()
        self._met_skips: set[Problem] = set()
        self._in_hand: tuple[list[Step], dict[str, ParsedDisplay]] = [], {}
        self._taken = Counter[str]()
        self._displays: dict[str, ParsedDisplay] = {}
        self._shown: list[Display] = []

    def take(self, document: Document) -> Iterator[Step]:
        """Gives each step as soon as its section is read. If that raises, nothing of the document is kept."""
        prefix = f"{Path(document.name).stem}:" if self._several else ""
        reader = DocumentReader(document.name, prefix, self._taken)
        adapted = Adaptation(settings(document.settings) if document.settings else [])
        instructions = adapted.instructions
        steps: list[Step] = []
        self._in_hand = steps, reader.displays
        for step in reader.read(chain(instructions, map(adapted.block, self._in_time(document)))):
            steps.append(adapted.step(step, reader.displays))
            yield steps[-1]
        self._steps += sorted(steps, key=lambda step: reader.displays[step.id.rpartition(".")[0]].order)
        self._suspects += reader.suspects
        self._silences += reader.silences
        self._displays |= reader.displays
        self._shown += displays(document.blocks, reader.passages, document.name if self._several else "")
        # A skip in the settings need match in only one document, which may be a chapter that was not read.
        skips = {each.origin for each in instructions if isinstance(each, Skip)}
        self._met_skips |= skips if document.chapter else skips.difference(reader.problems)
        self._shared_skips |= skips
        self.leave_out(document, *document.problems, *reader.problems)

    def _in_time(self, document: Document) -> Iterator[blocks.Block]:
        """The reader works through a section when it is given the next heading."""
        fresh_section = False
        for block in with_undefined_letters(document.blocks):
            if fresh_section and isinstance(block, blocks.Display):
                if self._out_of_time():
                    place = block.formula.source.place(block.formula.start, block.formula.start + 1)
                    message = "the run ended before the document was read from here on"
                    self._problems.append(Problem(message, place.file, place, skips=True))
                    return
                fresh_section = False
            fresh_section = fresh_section or isinstance(block, blocks.Heading)
            yield block

    def leave_out(self, document: Document, *problems: Problem) -> None:
        self._in_hand = [], {}
        self._files[document.name] = document.files or (document.name,)
        self._problems += problems

    def so_far(self) -> Derivation:
        """Just the steps, with those of the document in hand up to its latest display, which may yet give more."""
        steps, displays = self._in_hand
        settled = (step for step in steps if step.group != steps[-1].group)
        return Derivation("", (*self._steps, *settled), spell=Speller(self._displays | displays))

    def derivation(self) -> Derivation:
        title = next(iter(self._files)) if len(self._files) == 1 else f"{len(self._files)} documents"
        files = tuple(dict.fromkeys(file for files in self._files.values() for file in files))
        partly_read = any(problem.skips or problem.fatal for problem in self._problems)
        excused = self._shared_skips if partly_read else self._met_skips
        problems = tuple(problem for problem in dict.fromkeys(self._problems) if problem not in excused)
        stepless = (each.formula for each in self._displays.values() if not any(one.signs for one in each.chains))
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
