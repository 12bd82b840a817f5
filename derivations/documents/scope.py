"""What the text has said so far, and how long each statement stays in force."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count, islice

from ...symbolic.derivation import Fact, Line
from ...symbolic.term import NAMED, Op, Term, bare
from .formulas.names import base_letter

_MOST_PER_NAME = 24


class Kind(Enum):
    DEFINITION = auto()
    RANGE = auto()  # a range, type or property of a symbol
    PREMISE = auto()
    LEMMA = auto()
    SOLVING = auto()  # an equation being solved, or its solution


@dataclass(eq=False)
class Region:
    """A section, or a theorem with its proof, or an example."""

    level: int
    title: str = ""
    open: bool = True
    private: bool = False
    """What is said inside is of no concern outside, unless cited."""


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
    regions: list[Region] = field(default_factory=lambda: [Region(0)])
    definitions: dict[str, Entry] = field(default_factory=dict)
    values: dict[Term, Value] = field(default_factory=dict)
    labels: dict[str, list[Entry]] = field(default_factory=dict)
    """By label or number, what an equation states; empty where it was not understood."""
    ties: dict[str, tuple[str, Region]] = field(default_factory=dict)
    """Names, or bare letters, that something not understood may constrain."""
    described: dict[str, Region] = field(default_factory=dict)
    general: dict[str, Region] = field(default_factory=dict)
    used: dict[str, Region] = field(default_factory=dict)
    """Names that have stood in a display."""
    mentioned: dict[str, int] = field(default_factory=dict)
    """When the prose or a definition last brought a name up."""
    speaks_of_means: bool = False
    """The prose has called a barred letter a mean."""
    last_display: int = -1
    _by_name: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    _clock: Iterator[int] = field(default_factory=count)

    @property
    def region(self) -> Region:
        return self.regions[-1]

    def now(self) -> int:
        return next(self._clock)

    def enter(self, region: Region) -> None:
        self.leave(region.level)
        self.regions.append(region)

    def leave(self, level: int) -> None:
        while self.region.level >= level > 0:
            self.regions.pop().open = False

    def entry(self, fact: Fact, kind: Kind, head: Term | None = None) -> Entry:
        return Entry(fact, kind, self.region, self.now(), head)

    def keep(self, entry: Entry) -> Entry:
        if entry.kind is Kind.DEFINITION and not entry.noise:
            name = bare(entry.fact.statement.args[0]).data
            if name in self.definitions:
                self.definitions[name].alive = False
            self.definitions[name] = entry
        elif entry.kind is Kind.RANGE and (known := self._repeated(entry)):
            return known
        else:
            for name in entry.names:
                self._by_name[name].append(entry)
        return entry

    def _repeated(self, entry: Entry) -> Entry | None:
        earlier = self.about(min(entry.names)) if entry.names else ()
        return next((old for old in earlier if old.region.open and old.fact.statement == entry.fact.statement), None)

    def about(self, name: str) -> list[Entry]:
        """The latest statements that mention a name, newest first. Ranges are never crowded out."""
        entries = self._by_name.get(name, [])
        if len(entries) > 4 * _MOST_PER_NAME:
            living = [entry for entry in entries if entry.alive]
            ranges = [
                entry
                for entry in living[:-_MOST_PER_NAME]
                if entry.kind in (Kind.RANGE, Kind.PREMISE) and entry.region.open
            ]
            entries[:] = ranges[-_MOST_PER_NAME:] + living[-_MOST_PER_NAME:]
        return list(islice((entry for entry in reversed(entries) if entry.alive), 4 * _MOST_PER_NAME))

    def definition(self, name: str) -> Entry | None:
        """A definition outlives its section, unless it only fixed a number."""
        entry = self.definitions.get(name)
        if entry is None or not entry.alive:
            return None
        lasting = entry.fact.statement.args[1].names and not entry.region.private
        return entry if entry.region.open or lasting else None

    def value(self, head: Term) -> Value | None:
        value = self.values.get(head)
        return value if value and value.entry.alive and value.entry.region.open else None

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
        for entry in self._by_name.pop(name, ()):
            entry.alive = False
        if name in self.definitions:
            self.definitions.pop(name).alive = False
        for table in (self.ties, self.described, self.general, self.used):
            table.pop(name, None)

    def forget_consequences(self, name: str) -> None:
        for entry in self.about(name):
            entry.alive = entry.kind is Kind.RANGE

    def forget_lemmas(self, names: Iterable[str]) -> None:
        for name in names:
            for entry in self.about(name):
                entry.alive = entry.kind is not Kind.LEMMA

    def tie(self, names: Iterable[str], reason: str) -> None:
        self.ties.update(dict.fromkeys(names, (reason, self.region)))

    def tie_on(self, name: str) -> str:
        for key in (name, "letter " + base_letter(name)):
            if key in self.ties and self.ties[key][1].open:
                return self.ties[key][0]
        return ""

    @staticmethod
    def current(table: dict[str, Region], name: str) -> bool:
        return name in table and table[name].open


def is_simple_range(statement: Term) -> bool:
    """Whether a statement only bounds or types symbols, as `0 < k < n` does."""
    if statement.op in (Op.MEMBER, Op.HAS):
        return bare(statement.args[0]).op in NAMED
    ordering = statement.op in (Op.LT, Op.LE, Op.GT, Op.GE, Op.NE)
    return ordering and any(bare(side).op in NAMED or not side.names for side in statement.args)
