"""A derivation as the checker takes it, wherever it came from."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from ..terms.sorts import Sort
from ..terms.term import Op, Path, Term
from .doubt import Doubt

if TYPE_CHECKING:
    from .display import Display
    from .suspect import Silence, Suspect


class DerivationError(ValueError):
    """The derivation cannot be checked as stated; the message says where and why."""


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int
    length: int = 1
    excerpt: str = ""
    """The whole source line."""


@dataclass(frozen=True)
class Replacement:
    """`old` is the source text at `place`. Without a source file both texts are TeX."""

    old: str
    new: str
    place: Place | None = None


@dataclass(frozen=True)
class Problem:
    """Something wrong with the input itself, outside any one step."""

    message: str
    file: str
    place: Place | None = None
    fatal: bool = False
    """The file could not be read."""
    skips: bool = False
    """A part of the document, such as an included file, was not read because of it."""


@dataclass(frozen=True)
class Line:
    """One side of a step: an expression, or a whole relation where one follows from another.

    Steps that meet in a line share its `id`.
    """

    id: str
    term: Term
    tex: str = ""
    """The line as printed, where the derivation's author supplies it."""
    editable: bool = True
    """Whether a repair may change it."""


@dataclass(frozen=True)
class Fact:
    name: str
    statement: Term
    step: str = ""
    """The id of the step that states it, if one does."""
    lemma: bool = False
    """Claimed to follow from other facts: a proof may use it, and a counterexample may ignore it."""
    description: str = ""
    through: tuple[str, ...] = ()
    """Ids of the earlier steps of its chain, which it rests on too."""
    supposed: bool = False
    """A proof assumes it or just asserts it, so its theorem must not rest on it."""

    @property
    def sources(self) -> tuple[str, ...]:
        """The steps that claim it."""
        return (*self.through, self.step) if self.lemma else ()


@dataclass(frozen=True)
class Reading:
    """Another way to understand an ambiguous step."""

    note: str
    claim: Term
    symbols: Mapping[str, Sort]
    conventional: bool = False
    """It is as right as the main reading, so a proof of it counts."""
    premise: Term | None = None
    """A relation that the text mentions, and that the step may rest on."""


LAW = "law"
"""The kind of a default that says no more than any other does, and is named only if no other is needed."""


@dataclass(frozen=True)
class Default:
    """What the reading takes for granted of a symbol that the text describes in words, and the reading without it."""

    kind: str
    name: str
    statement: Term
    symbols: Mapping[str, Sort] = field(default_factory=dict)
    """The sorts that change without it."""
    meanings: tuple[tuple[Term, Term], ...] = ()
    """Subterms as read, each with what it may mean without it."""


@dataclass(frozen=True)
class OpaqueAtom:
    """Notation that was not understood. In the claim it is a quantity with no properties."""

    name: str
    place: Place
    message: str


class Role(StrEnum):
    STEP = auto()
    RESULT = auto()  # an end-to-end claim; `rests_on` lists the steps that lead to it
    READING = auto()  # a step again, under another reading; `rests_on` names that step
    CORRECTION = auto()  # a result as it should have been stated
    ASIDE = auto()  # a claim that stands apart from the derivation


@dataclass(frozen=True)
class Step:
    id: str
    before: Line | None = None
    after: Line | None = None
    relation: Op = Op.EQ
    """A comparison, or another relation such as OFFSET, between expressions; IMPLIES or IFF between relations."""
    variables: tuple[Term, ...] = ()
    """For PROPORTIONAL and OFFSET, what the constant must be free of. For others, their further arguments."""
    symbols: Mapping[str, Sort] = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    assumptions: tuple[Fact, ...] = ()
    """Not stated, but on offer. A refutation satisfies all of them."""
    given: str = ""
    """Why the step is taken on trust: `definition`, `premise` or `approximation`."""
    unread: str = ""
    """What was not understood; `caret` points at it."""
    atoms: tuple[OpaqueAtom, ...] = ()
    """With these, a step that is neither proved nor `given` is unread."""
    abstraction: str = ""
    """A construct of which the claim keeps only some properties: a proof counts, and a counterexample would not."""
    place: Place | None = None
    caret: Place | None = None
    role: Role = Role.STEP
    group: str = ""
    """The equation or heading under which reports list the step."""
    equation: str = ""
    """The number that the document prints beside the step's row, or else beside the nearest row of its display."""
    title: str = ""
    notes: tuple[str, ...] = ()
    """How the step was read, as prose with `$TeX$`."""
    rests_on: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    defaults: tuple[Default, ...] = ()
    """Those of one kind stand together."""
    doubts: tuple[Doubt, ...] = ()
    unsupported: str = ""
    """A construct that was read but has no meaning for the engines."""
    continues: tuple[str, ...] = ()
    """Ids of the earlier steps whose last line stands in for this step's left side."""
    restated: bool = False
    """It gives again a quantity that the text has given before."""
    sign: str = ""
    """The sign as TeX, where `relation` does not say it, as for `\\approx`."""
    approximate: bool = False
    """Its accuracy is left open: unless proved or refuted, it is `given`."""
    tentative: bool = False
    """It may be a new premise: unless proved, or refuted with a repair, it is `given`."""
    general: frozenset[str] | None = None
    """Names that the text calls arbitrary. None forbids all guessing of assumptions."""

    @property
    def claim(self) -> Term | None:
        if self.before is None or self.after is None:
            return None
        return Term(self.relation, (self.before.term, self.after.term, *self.variables))


@dataclass(frozen=True)
class Edit:
    """Subterms of a line to replace, all at once; or, with `relation`, the sign that leads into it."""

    changes: tuple[tuple[Path, Term], ...]
    kind: str
    cost: int = 1
    relation: Op | None = None

    def fits(self, line: Term, other: Term) -> bool:
        """The two steps beside a line may have read it in different ways, as a mean and as an integral."""
        for path, _ in self.changes:
            ours, theirs = line, other
            for position in path:
                if ours.op is not theirs.op or len(ours.args) != len(theirs.args):
                    return False
                ours, theirs = ours.args[position], theirs.args[position]
        return True

    def apply(self, term: Term) -> Term:
        for path, new in self.changes:
            term = term.replaced(path, new)
        return term


@dataclass(frozen=True)
class Paragraph:
    text: str
    """Prose with `$TeX$`."""


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Series:
    label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    error: tuple[float, ...] = ()
    """Standard errors; a series that has them is drawn as points."""


@dataclass(frozen=True)
class Plot:
    caption: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Section:
    """Further material for the written reports."""

    title: str
    content: tuple[Paragraph | Table | Plot, ...]


@dataclass(frozen=True)
class Derivation:
    title: str
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...] = ()
    files: tuple[str, ...] = ()
    introduction: str = ""
    sections: tuple[Section, ...] = ()
    commentary: Mapping[str, str] = field(default_factory=dict)
    """By step id, prose for a finding that starts at that step. It decides nothing."""
    spell: Callable[[Line, Edit], Replacement | None] | None = None
    """Writes an edit in the source's own notation, or declines if it cannot."""
    suspects: tuple[Suspect, ...] = ()
    """Those that reading alone shows. The audit holds the ones to report."""
    silences: tuple[Silence, ...] = ()
    stepless: tuple[Place, ...] = ()
    """The displays that state no relation."""
    displays: tuple[Display, ...] = ()
