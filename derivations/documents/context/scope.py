"""What the text has said so far, and how long each statement stays in force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count

from ....symbolic.model.derivation import Fact, Line
from ....symbolic.terms.term import NAMED, Op, Term, bare
from ..formulas.names import base_letter
from ..symbols.table import Mark, Region, SymbolTable

_MOST_PER_NAME = 24
_MOST_JUST_DEFINED = 4


class FactKind(Enum):
    DEFINITION = auto()
    RANGE = auto()  # a range, type or property of a symbol
    PREMISE = auto()
    LEMMA = auto()
    SOLVING = auto()  # an equation being solved, or its solution


@dataclass(eq=False)
class Entry:
    fact: Fact
    kind: FactKind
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
    symbols: SymbolTable
    regions: list[Region] = field(default_factory=lambda: [Region(0)])
    definitions: dict[str, Entry] = field(default_factory=dict)
    values: dict[Term, Value] = field(default_factory=dict)
    labels: dict[str, list[Entry]] = field(default_factory=dict)
    """By label or number, what an equation states; empty where it was not understood."""
    statements: dict[str, list[Entry]] = field(default_factory=dict)
    """By name, all that mentions it, but for definitions."""
    speaks_of_means: bool = False
    """The prose has called a barred letter a mean."""
    last_display: int = -1
    clock: Iterator[int] = field(default_factory=count)
    just_defined: list[str] = field(default_factory=list)
    """The last few names defined since the last display."""
    case: list[Entry] = field(default_factory=list)
    """What the text has last supposed, which ends where it turns to another case."""

    @property
    def region(self) -> Region:
        return self.regions[-1]

    def now(self) -> int:
        return next(self.clock)

    def enter(self, level: int, title: str, private: bool = False) -> None:
        self.leave(level)
        self.regions.append(Region(level, title, private))

    def leave(self, level: int) -> None:
        while self.region.level >= level > 0:
            self.regions.pop().open = False

    def end_display(self) -> None:
        self.last_display, self.just_defined = self.now(), []

    def entry(self, fact: Fact, kind: FactKind, head: Term | None = None) -> Entry:
        return Entry(fact, kind, self.region, self.now(), head)

    def keep(self, entry: Entry) -> Entry:
        if entry.kind is FactKind.DEFINITION and not entry.noise:
            name = bare(entry.fact.statement.args[0]).data
            if old := self.definitions.get(name):
                old.alive = False
            self.definitions[name] = entry
            self.just_defined = [*self.just_defined, name][-_MOST_JUST_DEFINED:]
        elif entry.kind is FactKind.RANGE and (known := self._repeated(entry)):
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
        value = self.values.get(head)
        return value if value and value.entry.alive and value.entry.region.open else None

    def set_value(self, head: Term, value: Value) -> None:
        self.values[head] = value

    def mention(self, names: Iterable[str]) -> None:
        for name in names:
            self.symbols.records[name].mentioned = self.now()

    def mentioned_since(self, name: str, serial: int = -1) -> bool:
        return self.symbols.records[name].mentioned > serial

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
        self.statements.pop(name, None)
        self.definitions.pop(name, None)
        self.symbols.records[name].marks.clear()

    def forget_consequences(self, name: str) -> None:
        for entry in self.about(name):
            entry.alive = entry.kind is FactKind.RANGE

    def forget_lemmas(self, names: Iterable[str]) -> None:
        for name in names:
            for entry in self.about(name):
                entry.alive = entry.kind is not FactKind.LEMMA

    def mark(self, names: Iterable[str], mark: Mark) -> None:
        self.symbols.mark(names, mark, self.region)

    def restrict(self, names: Iterable[str], reason: str) -> None:
        """Something that was not understood may constrain these names, or all with a `letter x`."""
        self.symbols.mark(names, Mark.RESTRICTED, self.region, reason)

    def restriction(self, name: str) -> str:
        marked = [key for key in (name, "letter " + base_letter(name)) if self.symbols.is_marked(key, Mark.RESTRICTED)]
        return self.symbols.records[marked[0]].marks[Mark.RESTRICTED][1] if marked else ""


def _thinned(entries: list[Entry]) -> list[Entry]:
    """A bounded list, in which ranges and premises are not crowded out by later results."""
    if len(entries) <= 4 * _MOST_PER_NAME:
        return entries
    living = [entry for entry in entries if entry.alive]
    stated = [e for e in living[:-_MOST_PER_NAME] if e.kind in (FactKind.RANGE, FactKind.PREMISE) and e.region.open]
    return stated[-_MOST_PER_NAME:] + living[-_MOST_PER_NAME:]


def is_simple_range(statement: Term) -> bool:
    """Whether a statement only bounds or types symbols, as `0 < k < n` does."""
    if statement.op in (Op.MEMBER, Op.HAS):
        return bare(statement.args[0]).op in NAMED
    ordering = statement.op in (Op.LT, Op.LE, Op.GT, Op.GE, Op.NE)
    return ordering and any(bare(side).op in NAMED or not side.names for side in statement.args)
