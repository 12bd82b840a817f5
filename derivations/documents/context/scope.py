"""What the text has said so far, and how long each statement stays in force."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import count, takewhile
from typing import NamedTuple

from ....symbolic.model.derivation import Fact, Line
from ....symbolic.terms.term import NAMED, ORDERINGS, Op, Term, bare
from ..formulas.letters import base_letter, letter_of
from ..sources.blocks import Formula
from ..symbols.table import Mark, Region, SymbolTable

_MOST_PER_NAME = 24
_MOST_JUST_DEFINED = 4
_MOST_MENTIONS = 120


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
    on_an_event: bool = False
    """It holds with some probability only, and so says nothing of a mean."""
    ranges: tuple[Term, ...] = ()
    """Those of its arguments or indices for which a formula is given."""
    points: Set[str] = frozenset()
    """Those that stand for one value, so that it says nothing of others."""
    hypotheses: tuple[Fact, ...] = ()
    """For a theorem's result, the bounds and values under which it is stated."""
    offer: Entry | None = None
    """What is left of it once the text has turned to another situation."""

    @property
    def can_be_cited(self) -> bool:
        return self.alive or (self.offer is not None and self.offer.alive)

    @property
    def names(self) -> frozenset[str]:
        return self.fact.statement.names

    @property
    def in_force(self) -> bool:
        """An update rule outlives its section, as a definition does."""
        return self.region.open or (not self.region.private and self.is_update)

    @property
    def is_update(self) -> bool:
        head, statement = self.head, self.fact.statement
        if self.kind is not FactKind.PREMISE or self.fact.lemma or head is None or head.op is not Op.INDEXED:
            return False
        return len(head.names) > 1 and statement.op is Op.EQ and head.data in statement.args[1].names


@dataclass(frozen=True)
class Setting:
    """What held at one place in the text."""

    entries: tuple[Entry, ...] = ()
    definitions: Mapping[str, Entry] = field(default_factory=dict)
    """Those of earlier sections too."""
    marks: tuple[tuple[str, Mark, str], ...] = ()
    serial: int = 0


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


class Mention(NamedTuple):
    statement: Term
    region: Region
    source: Formula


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
    recent: tuple[int, int] = (0, 0)
    """When the last two sentences began."""
    standing: Region | None = None
    """Takes what is said for the rest of the document, while such a statement is being read."""
    stated: dict[Region, list[Entry]] = field(default_factory=dict)
    conditions: dict[str, list[Term]] = field(default_factory=dict)
    """By letter, the bounds and sets in the latest condition on it."""
    mentions: deque[Mention] = field(default_factory=partial(deque, maxlen=_MOST_MENTIONS))
    """The latest short relations, whether or not they were asserted."""
    _on_leaving: dict[Region, list[Callable[[], object]]] = field(default_factory=dict)

    @property
    def region(self) -> Region:
        return self.standing or self.regions[-1]

    def now(self) -> int:
        return next(self.clock)

    def enter(self, level: int, title: str, private: bool = False) -> None:
        self.leave(level)
        self.regions.append(Region(level, title, private))

    def leave(self, level: int) -> None:
        while self.regions[-1].level >= level > 0:
            region = self.regions.pop()
            region.open = False
            for undo in reversed(self._on_leaving.pop(region, ())):
                undo()
        self.stated = {region: entries for region, entries in self.stated.items() if region.open or not region.level}

    def stated_since(self, serial: int) -> Iterator[Entry]:
        for region in {self.regions[0], self.region}:
            yield from takewhile(lambda entry: entry.serial > serial, reversed(self.stated.get(region, ())))

    def setting(self, only: Region | None = None) -> Setting:
        """All that is in force, or what was said in one region."""
        regions = [only] if only else [region for region in self.stated if region.open]
        entries = tuple(entry for region in regions for entry in self.stated.get(region, ()) if entry.alive)
        marks = tuple(
            (name, mark, reason)
            for name, record in self.symbols.records.items()
            for mark, (region, reason) in record.marks.items()
            if (region is only if only else region.open)
        )
        definitions = {} if only else {name: entry for name, entry in self.definitions.items() if entry.alive}
        return Setting(entries, definitions, marks, self.now())

    def resume(self, setting: Setting, overrule: bool = True) -> None:
        """Put a setting in force again until the region ends. With `overrule`, its letters mean what they did."""
        borrowed = Region(self.region.level, private=True)
        self._until_leaving(borrowed, "open", True, afterwards=False)
        self._resume_definitions(setting, borrowed, overrule)
        for entry in setting.entries:
            for later in self.about(entry.head.data) if overrule and entry.head and entry.is_update else ():
                if later.is_update and later.head == entry.head and later.serial > setting.serial:
                    self._until_leaving(later, "alive", False, afterwards=True)
            if (entry.kind is not FactKind.DEFINITION or entry.noise) and not self._repeated(entry):
                self.keep(replace(entry, region=borrowed, alive=True, serial=self.now()))
        for name, mark, reason in setting.marks:
            if mark is not Mark.DESCRIBED and not self.symbols.is_marked(name, mark):
                self.symbols.mark([name], mark, borrowed, reason)

    def _resume_definitions(self, setting: Setting, borrowed: Region, overrule: bool) -> None:
        then = {name: entry for name, entry in setting.definitions.items() if _outlasts_section(entry)}
        stated = (entry for entry in setting.entries if entry.kind is FactKind.DEFINITION and not entry.noise)
        then |= {bare(entry.fact.statement.args[0]).data: entry for entry in stated}
        # A letter that was free then is free again, whatever a later section has made of it.
        free = {name for entry in setting.entries for name in entry.names} if overrule else set()
        for name in sorted(then.keys() | free):
            now, wanted = self.definition(name), then.get(name)
            own = now and now.region.open and (not overrule or now.serial > setting.serial)
            if now is not wanted and not own:
                self._on_leaving[self.region].insert(0, partial(self._put_back, name, now))
                self.definitions.pop(name, None)
                if wanted:
                    self.definitions[name] = copy = replace(wanted, region=borrowed, alive=True)
                    self.stated.setdefault(borrowed, []).append(copy)

    def _put_back(self, name: str, definition: Entry | None) -> None:
        if definition and not self.definition(name):
            self.definitions[name] = definition

    def _until_leaving(self, owner: Entry | Region, flag: str, value: bool, afterwards: bool) -> None:
        setattr(owner, flag, value)
        self._on_leaving.setdefault(self.region, []).append(partial(setattr, owner, flag, afterwards))

    def set_aside(self, regions: Iterable[Region]) -> None:
        """Until the region ends, what was said in these is only on offer."""
        for region in regions:
            self._until_leaving(region, "open", False, afterwards=region.open)

    def put_on_offer(self, entry: Entry, source: str) -> None:
        """From here on, a step that needs it is conditional, and a counterexample still keeps it."""
        closed = Region(entry.region.level, source, open=False)
        if entry.region.private or entry.fact.lemma:
            self._until_leaving(closed, "private", False, afterwards=True)
        kind = FactKind.RANGE if entry.kind is FactKind.RANGE else FactKind.PREMISE
        head = None if entry.is_update else entry.head  # an update rule would stay in force
        fact = Fact(entry.fact.name, as_equation(entry.fact.statement))
        entry.offer = self.keep(replace(entry, fact=fact, kind=kind, region=closed, head=head, alive=True))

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
        lasting = entry.is_update and not entry.region.private and entry.region.level > 0
        self.stated.setdefault(self.regions[0] if lasting else entry.region, []).append(entry)
        return entry

    def _repeated(self, entry: Entry) -> Entry | None:
        earlier = self.about(min(entry.names)) if entry.names else ()
        return next((old for old in earlier if old.region.open and old.fact.statement == entry.fact.statement), None)

    def about(self, name: str) -> list[Entry]:
        """The latest statements that mention a name, newest first."""
        return [entry for entry in reversed(self.statements.get(name) or ()) if entry.alive]

    def definition(self, name: str) -> Entry | None:
        entry = self.definitions.get(name)
        if entry is None or not entry.alive:
            return None
        return entry if entry.region.open or _outlasts_section(entry) else None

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
        self._forget_mentions(name)
        self.definitions.pop(name, None)
        self.symbols.records[name].marks.clear()
        self.symbols.records[name].hints.clear()

    def forget_consequences(self, name: str) -> None:
        for entry in self.about(name):
            entry.alive = entry.kind is FactKind.RANGE
        self._forget_mentions(name)

    def _forget_mentions(self, name: str) -> None:
        self.mentions = deque((each for each in self.mentions if name not in each.statement.names), _MOST_MENTIONS)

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


def _outlasts_section(definition: Entry) -> bool:
    """All do but special cases, such as n = 2 and x₁ = x₂."""
    statement = definition.fact.statement
    is_special = identifies(statement) or all(bare(side).op is Op.SYMBOL for side in statement.args)
    return bool(statement.args[1].names) and not (definition.region.private or is_special)


def as_equation(statement: Term) -> Term:
    return Term(Op.EQ, statement.args) if statement.op is Op.DEFINE else statement


def is_special_case(entry: Entry) -> bool:
    """A bound on a symbol, or a number for it."""
    statement = entry.fact.statement
    is_bound = entry.kind is FactKind.RANGE and statement.op in ORDERINGS
    return is_bound or (entry.kind is FactKind.DEFINITION and not statement.args[1].names)


def identifies(statement: Term) -> bool:
    """Whether it only equates two of a kind, as x₁ = x₂ does."""
    sides = [bare(side) for side in statement.args if statement.op in (Op.EQ, Op.DEFINE)]
    single = bool(sides) and all(side.op in (Op.SYMBOL, Op.INDEXED) and len(side.names) == 1 for side in sides)
    return single and letter_of(sides[0].data) == letter_of(sides[1].data)


def _thinned(entries: list[Entry]) -> list[Entry]:
    """A bounded list, in which ranges and premises are not crowded out by later results."""
    if len(entries) <= 4 * _MOST_PER_NAME:
        return entries
    living = [entry for entry in entries if entry.alive]
    old = living[:-_MOST_PER_NAME]
    stated = [e for e in old if e.kind in (FactKind.RANGE, FactKind.PREMISE) and e.in_force]
    earlier = {e.fact.statement: e for e in old if e.kind is FactKind.RANGE and not (e.in_force or e.region.private)}
    return [*earlier.values()][-_MOST_PER_NAME:] + stated[-_MOST_PER_NAME:] + living[-_MOST_PER_NAME:]


def is_simple_range(statement: Term) -> bool:
    """Whether a statement only bounds or types symbols, as `0 < k < n` does."""
    if statement.op in (Op.MEMBER, Op.HAS):
        return bare(statement.args[0]).op in NAMED
    ordering = statement.op in (Op.LT, Op.LE, Op.GT, Op.GE, Op.NE)
    return ordering and any(bare(side).op in NAMED or not side.names for side in statement.args)
