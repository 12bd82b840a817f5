"""The symbol table: one record for each name, with all that the document says or shows of it."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from operator import attrgetter
from typing import Any, Generic, TypeVar

from ....symbolic.terms.term import Term
from ..formulas.chains import Size
from ..sources.blocks import Formula

Value = TypeVar("Value")


class Standing(IntEnum):
    DEFAULTED = auto()
    INFERRED = auto()  # from use
    STATED = auto()


@dataclass(frozen=True)
class Trait(Generic[Value]):
    """One part of a sort."""

    name: str


# The parser must choose before it has read a whole name, so these belong to a stem such as `x` or `x_`.
FUNCTION = Trait[bool]("function")
SIGNATURE = Trait[tuple[Term, ...]]("usual arguments")
MATRIX_LETTER = Trait[bool]("letter for matrices")
RANDOM_LETTER = Trait[bool]("letter for random variables")
DIRECTED = Trait[bool]("function, by a directive")
# These belong to a whole name.
VECTOR = Trait[bool]("vector")
SHAPE = Trait[Size | None]("shape")
RANDOM = Trait[bool]("random")
EVENT = Trait[bool]("event")
COMPLEX = Trait[bool]("complex")
CALLED_REAL = Trait[bool]("called real rather than whole")
NON_REAL = Trait[bool]("neither a number nor a matrix of numbers")


@dataclass(frozen=True)
class Attribute(Generic[Value]):
    value: Value | None
    """None withdraws an earlier one."""
    standing: Standing
    since: int
    """The stretch of text in which it takes effect."""
    source: Formula | None = None


@dataclass(eq=False)
class Region:
    """A section, or a theorem with its proof, or an example."""

    level: int
    title: str = ""
    private: bool = False
    """What is said inside is of no concern outside, unless cited."""
    open: bool = True


class Mark(Enum):
    """What the text has done with a name. It holds to the end of a region."""

    DESCRIBED = auto()  # in words that gave no formula: it may be a matrix, random, or depend on others
    ARBITRARY = auto()
    DISPLAYED = auto()
    WITNESS = auto()  # the text has said that there is one
    RESTRICTED = auto()  # by something that was not understood
    IN_PART = auto()  # its formula came with words that may say for which arguments it is meant


@dataclass
class Symbol:
    traits: dict[Trait[Any], list[Attribute[Any]]] = field(default_factory=dict)
    marks: dict[Mark, tuple[Region, str]] = field(default_factory=dict)
    """Each with its reason."""
    hints: dict[Enum, Region] = field(default_factory=dict)
    """What words that were not understood suggest of it, and where they stand."""
    related: frozenset[str] = frozenset()
    """The other symbols of the clauses that describe it."""
    derived: bool = False
    """They work it out from something else, as "the mean" or "the root of …" does."""
    noun: str = ""
    """What the text has last introduced it as."""
    mentioned: int = -1
    """When the prose or a definition last brought it up."""
    conditioned: int = -1
    """When the text last put a condition on it."""


@dataclass(frozen=True)
class SymbolTable:
    """The records of one document, as seen from one stretch of its text."""

    records: defaultdict[str, Symbol] = field(default_factory=lambda: defaultdict(Symbol))
    stretch: int = 0

    def following(self) -> SymbolTable:
        return SymbolTable(self.records, self.stretch + 1)

    def latest(self, name: str, trait: Trait[Value], least: Standing = Standing.DEFAULTED) -> Attribute[Value] | None:
        history = self.records[name].traits.get(trait, ()) if name in self.records else ()
        for position in range(self._count(history) - 1, -1, -1) if history else ():
            if history[position].standing >= least:
                return history[position]
        return None

    def _count(self, history: Sequence[Attribute[Any]]) -> int:
        return bisect_right(history, self.stretch, key=attrgetter("since"))

    def get(self, name: str, trait: Trait[Value]) -> Value | None:
        known = self.latest(name, trait)
        return known.value if known else None

    def local(self, name: str, trait: Trait[Value]) -> Attribute[Value] | None:
        """The attribute, if this very stretch gives it."""
        known = self.latest(name, trait)
        return known if known and known.since == self.stretch else None

    def having(self, trait: Trait[Value], least: Standing = Standing.DEFAULTED) -> dict[str, Value]:
        found = ((name, self.latest(name, trait)) for name, record in self.records.items() if trait in record.traits)
        return {
            name: known.value for name, known in found if known and known.value is not None and known.standing >= least
        }

    def set(
        self, names: Iterable[str], trait: Trait[Value], value: Value, standing: Standing, source: Formula | None = None
    ) -> None:
        for name in names:
            history = self.records[name].traits.setdefault(trait, [])
            history.insert(self._count(history), Attribute(value, standing, self.stretch, source))

    def withdraw(self, names: Iterable[str], *traits: Trait[Any]) -> None:
        """Forget what earlier stretches gave."""
        for name in names:
            for trait in traits:
                if self.get(name, trait) is not None and not self.local(name, trait):
                    self.set([name], trait, None, Standing.DEFAULTED)

    def mark(self, names: Iterable[str], mark: Mark, region: Region, reason: str = "") -> None:
        for name in names:
            self.records[name].marks[mark] = region, reason

    def is_hinted(self, name: str, hint: Enum, lasting: bool = True) -> bool:
        """One that is `lasting` outlives its section, though not a theorem or an example."""
        region = self.records[name].hints.get(hint) if name in self.records else None
        return region is not None and (region.open or (lasting and not region.private))

    def described_with(self, name: str) -> frozenset[str]:
        return self.records[name].related if name in self.records else frozenset()

    def is_derived(self, name: str) -> bool:
        """Whether the words that describe it may stand for a formula."""
        return self.is_marked(name, Mark.DESCRIBED) and self.records[name].derived

    def is_marked(self, name: str, mark: Mark) -> bool:
        known = self.records[name].marks.get(mark) if name in self.records else None
        return known is not None and known[0].open
