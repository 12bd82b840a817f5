"""A document as a flat run of prose and formulas, whatever its file format."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from ....symbolic.model.derivation import Place, Problem, Replacement


class Source(Protocol):
    """Decoded text with `\\n` line ends, which offsets count into."""

    @property
    def name(self) -> str: ...

    @property
    def text(self) -> str: ...

    def line(self, offset: int) -> str:
        """The line's number, for use in a name or a message."""

    def place(self, start: int, end: int) -> Place: ...

    def replacement(self, start: int, end: int, new: str) -> Replacement: ...


class Token(NamedTuple):
    """A control sequence, `\\begin{name}`, `\\end{name}`, one character, or " " for white space.

    User macros are expanded, comments are gone, and Unicode is spelled as LaTeX (θ is `\\theta`,
    x² is `x ^ { 2 }`). A token from a macro's body spans the whole call; one from an argument
    keeps its own span.
    """

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Formula:
    source: Source
    start: int
    end: int
    """The offsets of the content, without its delimiters or outer environment."""
    tokens: tuple[Token, ...]
    retokenize: Callable[[str], tuple[Token, ...]]
    """The tokens that other content would have at this place, under the same macros."""
    environment: str = ""
    """The outer environment without a star or its arguments, such as `align`; "" for `\\[` or `$`."""
    numbered: bool = False
    label: str = ""
    """A label written outside the formula, as MyST and Quarto do."""
    error: Problem | None = None
    """Why the tokens cannot be trusted, such as a macro that does not end."""
    numbers: tuple[tuple[int, str], ...] = ()
    """In LaTeX, for each row of the outer environment, the offset where it starts and its printed number or ""."""

    def number_at(self, offset: int) -> str:
        return next((number for start, number in reversed(self.numbers) if start <= offset), "")

    @property
    def line(self) -> str:
        return self.source.line(self.start)


@dataclass(frozen=True)
class Reference:
    label: str


Part: TypeAlias = str | Formula | Reference


class Placing(Enum):
    RUNNING = auto()
    ITEM = auto()  # the start of a list's item, or of a paragraph under a bold title
    ASIDE = auto()  # in a figure, a table or a remark


@dataclass(frozen=True)
class Prose:
    """One paragraph, or its part between displays. Strings are plain words, without markup."""

    parts: tuple[Part, ...]
    placing: Placing = Placing.RUNNING


@dataclass(frozen=True)
class Display:
    formula: Formula


@dataclass(frozen=True)
class Heading:
    level: int
    """1 for a chapter or `#`, 2 for a section or `##`, and so on."""
    title: str
    parts: tuple[Part, ...] = ()
    """The title as prose, with its references."""


@dataclass(frozen=True)
class Boundary:
    """The start or end of a `theorem` (anything to be proved), `proof`, `definition`, `assumption` or `example`."""

    kind: str
    opens: bool
    name: str = ""
    """That of the environment, or the word that starts a statement in Markdown. Only a start has what follows."""
    title: tuple[Part, ...] = ()
    label: str = ""
    number: str = ""
    restates: bool = False
    """It stands for the earlier statement with this label and number, and has no content of its own."""


@dataclass(frozen=True)
class Directive:
    """The text after `derivlint:` in a comment. Inside a display, it comes just before that display."""

    content: Formula
    inside_display: bool = False


Block: TypeAlias = Prose | Display | Heading | Boundary | Directive


@dataclass(frozen=True)
class Document:
    """A root file with everything that it includes."""

    name: str
    blocks: tuple[Block, ...]
    problems: tuple[Problem, ...] = ()
    files: tuple[str, ...] = ()
    consulted: tuple[str, ...] = ()
    """Other paths that matter to it: the main file of a chapter, and those where a missing file was looked for."""
    settings: Path | None = None
    """Its `derivlint.toml`."""
    chapter: bool = False
    """It is one part of a main file, whose other parts were not read."""
