"""What the text has said so far, and how long each statement stays in force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ....symbolic import codec
from ....symbolic.model.derivation import Fact, Line
from ....symbolic.terms.term import NAMED, TRUE, Op, Term, bare
from ..formulas.names import base_letter
from ..memory import Table

_MOST_PER_NAME = 24
_MOST_JUST_DEFINED = 4


class Kind(Enum):
    DEFINITION = auto()
    RANGE = auto()  # a range, type or property of a symbol
    PREMISE = auto()
    LEMMA = auto()
    SOLVING = auto()  # an equation being solved, or its solution


@dataclass(eq=False)
class Region:
    """A section, or a theorem with its proof, or an example."""

    serial: int
    level: int
    title: str = ""
    private: bool = False
    """What is said inside is of no concern outside, unless cited."""
    open: bool = True


@dataclass(eq=False)
class Entry:
    fact: Fact
    kind: Kind
    region: Region
    serial: int
    head: Term | None = None
    """The left side of an equation."""
    alive: bool = True
    conventional: bool = False
    """The text has not spelled it out."""
    noise: str = ""
    """For a model such as y = Xβ + ε, the name of ε. It is a definition only for steps that need it."""

    @property
    def names(self) -> frozenset[str]:
        return self.fact.statement.names


DEAD = Entry(Fact("", TRUE), Kind.LEMMA, Region(-1, 0, open=False), -1, alive=False)
"""Stands for any entry that an earlier section has overruled."""


@dataclass(frozen=True)
class Value:
    """The latest expression that the text has given for a quantity."""

    line: Line
    through: tuple[str, ...]
    entry: Entry
    source: object
    """The display or sentence that gave it."""
    conditional: bool = False
    given: bool = False


@dataclass
class Scope:
    regions: list[Region]
    definitions: Table[Entry]
    values: Table[Value]
    labels: Table[list[Entry]]
    """By label or number, what an equation states; empty where it was not understood."""
    statements: Table[list[Entry]]
    """By name, all that mentions it, but for definitions."""
    ties: Table[tuple[str, Region]]
    """Names, or bare letters, that something not understood may constrain."""
    described: Table[Region]
    general: Table[Region]
    used: Table[Region]
    """Names that have stood in a display."""
    mentioned: Table[int]
    """When the prose or a definition last brought a name up."""
    speaks_of_means: bool
    """The prose has called a barred letter a mean."""
    last_display: int
    clock: Iterator[int]
    just_defined: list[str]
    """The last few names defined since the last display."""

    @property
    def region(self) -> Region:
        return self.regions[-1]

    def now(self) -> int:
        return next(self.clock)

    def enter(self, level: int, title: str, private: bool = False) -> None:
        self.leave(level)
        self.regions.append(Region(self.now(), level, title, private))

    def leave(self, level: int) -> None:
        while self.region.level >= level > 0:
            self.regions.pop().open = False

    def end_display(self) -> None:
        self.last_display, self.just_defined = self.now(), []

    def entry(self, fact: Fact, kind: Kind, head: Term | None = None) -> Entry:
        return Entry(fact, kind, self.region, self.now(), head)

    def keep(self, entry: Entry) -> Entry:
        if entry.kind is Kind.DEFINITION and not entry.noise:
            name = bare(entry.fact.statement.args[0]).data
            if old := self.definitions.get(name):
                old.alive = False
            self.definitions[name] = entry
            self.just_defined = [*self.just_defined, name][-_MOST_JUST_DEFINED:]
        elif entry.kind is Kind.RANGE and (known := self._repeated(entry)):
            return known
        else:
            for name in entry.names:
                self.statements[name] = _thinned([*(self.statements.get(name) or ()), entry])
        return entry

    def _repeated(self, entry: Entry) -> Entry | None:
        earlier = self.about(min(entry.names)) if entry.names else ()
        return next((old for old in earlier if old.region.open and old.fact.statement == entry.fact.statement), None)

    def about(self, name: str) -> list[Entry]:
        """The latest statements that mention a name, newest first."""
        return [entry for entry in reversed(self.statements.get(name) or ()) if entry.alive]

    def definition(self, name: str) -> Entry | None:
        """A definition outlives its section, unless it only fixed a number."""
        entry = self.definitions.get(name)
        if entry is None or not entry.alive:
            return None
        lasting = entry.fact.statement.args[1].names and not entry.region.private
        return entry if entry.region.open or lasting else None

    def value(self, head: Term) -> Value | None:
        value = self.values.get(codec.encode(head))
        return value if value and value.entry.alive and value.entry.region.open else None

    def set_value(self, head: Term, value: Value) -> None:
        self.values[codec.encode(head)] = value

    def mentioned_since(self, name: str, serial: int) -> bool:
        return (self.mentioned.get(name) or -1) > serial

    def reach(self, names: Iterable[str]) -> set[str]:
        """The names, and all that their definitions mention."""
        found = set(names)
        pending = list(found)
        while pending and len(found) < 400:
            if entry := self.definition(pending.pop()):
                head, body = entry.fact.statement.args
                new = body.names - {parameter.data for parameter in bare(head).args} - found
                found |= new
                pending += new
        return found

    def forget(self, name: str) -> None:
        """The name gets a new meaning, so nothing said about the old one holds."""
        for entry in filter(None, (*(self.statements.get(name) or ()), self.definitions.get(name))):
            entry.alive = False
        for table in (self.statements, self.definitions, self.ties, self.described, self.general, self.used):
            table.drop(name)

    def forget_consequences(self, name: str) -> None:
        for entry in self.about(name):
            entry.alive = entry.kind is Kind.RANGE

    def forget_lemmas(self, names: Iterable[str]) -> None:
        for name in names:
            for entry in self.about(name):
                entry.alive = entry.kind is not Kind.LEMMA

    def tie(self, names: Iterable[str], reason: str) -> None:
        self.ties.fill(names, (reason, self.region))

    def tie_on(self, name: str) -> str:
        for key in (name, "letter " + base_letter(name)):
            if (tie := self.ties.get(key)) and tie[1].open:
                return tie[0]
        return ""

    @staticmethod
    def current(table: Table[Region], name: str) -> bool:
        region = table.get(name)
        return region is not None and region.open


def _thinned(entries: list[Entry]) -> list[Entry]:
    """A bounded list, in which ranges and premises are not crowded out by later results."""
    if len(entries) <= 4 * _MOST_PER_NAME:
        return entries
    living = [entry for entry in entries if entry.alive]
    stated = [e for e in living[:-_MOST_PER_NAME] if e.kind in (Kind.RANGE, Kind.PREMISE) and e.region.open]
    return stated[-_MOST_PER_NAME:] + living[-_MOST_PER_NAME:]


def is_simple_range(statement: Term) -> bool:
    """Whether a statement only bounds or types symbols, as `0 < k < n` does."""
    if statement.op in (Op.MEMBER, Op.HAS):
        return bare(statement.args[0]).op in NAMED
    ordering = statement.op in (Op.LT, Op.LE, Op.GT, Op.GE, Op.NE)
    return ordering and any(bare(side).op in NAMED or not side.names for side in statement.args)
