"""One display while it is being read: its step ids, its lines, and what holds inside it alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ....symbolic.model.derivation import Line, Place, Role
from ..context.scope import Entry
from ..formulas.chains import Chain, parse_chain
from ..formulas.lexemes import Lead
from ..prose.references import withdrawn
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain, elaborate
from ..symbols.survey import ParsedDisplay

_LONGEST_NUMBER = 9


def number_rows(display: ParsedDisplay, next_number: Callable[[], str]) -> list[str]:
    """For step ids: the rows counted through the document, or their tags; "" where a row has no number."""
    rows, numbers = display.layout.rows, list[str]()
    by_row = display.formula.environment not in ("equation", "multline", "")
    pending: str | None = None
    for position, row in enumerate(rows):
        pending = row.tag if row.tag is not None else pending
        if position == len(rows) - 1 or (row.outer and (by_row or row.tag)):
            if pending is None and display.formula.numbered:
                pending = next_number()
            numbers += [pending or ""] * (position + 1 - len(numbers))
            pending = None
    return numbers


def printed_numbers(display: ParsedDisplay, counted: list[str]) -> list[str]:
    """The number that is printed beside each row. Only the formula's reader sees one that was typed by hand."""
    formula = display.formula
    if not formula.numbers:
        return counted
    typed = not any(number for _, number in formula.numbers) and not formula.numbered
    starts = accumulate((row.lexemes[0].start if row.lexemes else 0 for row in display.layout.rows), max)
    return counted if typed else [formula.number_at(start) for start in starts]


class Relation(NamedTuple):
    """A chain as one statement, which the next row may follow from."""

    line: Line
    through: tuple[str, ...]
    defines: bool
    names: frozenset[str]
    signs: int
    chain: ElaboratedChain


@dataclass(eq=False)
class Passage:
    display: ParsedDisplay
    name: str
    group: str
    numbers: list[str]
    local: list[Entry]
    role: Role = Role.STEP
    rests_on: tuple[str, ...] = ()
    skipped: set[str] = field(default_factory=set)
    """Step ids."""
    wholly_skipped: bool = False
    quoted: bool = False
    """It recalls a general result, whose letters are its own."""
    erroneous: bool = False
    """The text itself calls it wrong."""
    all_given: bool = False
    """It is being read for its conditions, or is what a theorem assumes."""
    cases: list[Entry] = field(default_factory=list)
    """The local conditions that restrict it to one case."""
    grounds: list[Entry] = field(default_factory=list)
    """The reasons that the words around it give."""
    conclusions: list[tuple[int, Entry]] = field(default_factory=list)
    """What it claims as a theorem's result, by row."""
    by_row: list[tuple[int, Entry]] = field(default_factory=list)
    stated: list[Entry] = field(default_factory=list)
    """What it has stated, which must not outlive its cases."""
    postponed: list[Callable[[], Entry]] = field(default_factory=list)
    """Files the equations that its rows solve, which must not be facts for those rows."""
    solution: Callable[[], Entry] | None = None
    ids: dict[tuple[int, int], str] = field(default_factory=dict)
    previous: Relation | None = None
    siblings: list[Entry] = field(default_factory=list)
    """Earlier rows that the row before does not simply follow from."""
    _flipped: dict[tuple[int, str], ElaboratedChain] = field(default_factory=dict)

    def __post_init__(self) -> None:
        signs = [
            (sign.start, chain.position, n)
            for chain in self.display.chains
            for n, sign in enumerate(chain.clause.signs)
        ]
        self.ids = {(position, n): f"{self.name}.{count}" for count, (_, position, n) in enumerate(sorted(signs), 1)}

    def flipped(self, chain: ElaboratedChain, choice: str) -> ElaboratedChain:
        """The chain with one ambiguity settled the other way."""
        if (key := (chain.position, choice)) not in self._flipped:
            parsed = parse_chain(chain.formula, chain.clause, chain.position, chain.notation, flipped={choice})
            self._flipped[key] = elaborate(parsed, chain.sorts)
        return self._flipped[key]

    def cue(self, chain: ElaboratedChain) -> Cue:
        if self.role is Role.RESULT or Lead.CONCLUSION in chain.clause.lead:
            return Cue.FOLLOWS
        return self.display.cue

    @property
    def is_case(self) -> bool:
        """Whether the display holds for one case only, be the condition understood or not."""
        in_words = any(Lead.CASE in chain.clause.lead for chain in self.display.chains)
        return bool(self.cases) or in_words or any(spoken.sentence.has_condition for spoken in self.display.leads[-1:])

    def conditions_on(self, chain: ElaboratedChain, position: int) -> list[Entry]:
        """The conditions that stand beside this row of the chain, or beside an earlier one."""
        rows = chain.clause.sign_rows[: position + 1]
        return [entry for row, entry in self.by_row if row in rows]

    def cited(self, chain: Chain, position: int) -> list[str]:
        """The labels that the row or the prose around the display gives as reasons."""
        after = (each for each in filter(None, [self.display.trailer]) if each.sentence.justifies_last_display)
        around = dict.fromkeys((*self.display.leads[-1:], *self.display.qualifiers, *after))
        labels = (
            label for each in around for label in each.sentence.references if label not in withdrawn(each.sentence)[0]
        )
        return [*chain.clause.cited(position), *labels]

    def skips(self, ids: Iterable[str]) -> bool:
        return self.wholly_skipped or not self.skipped.isdisjoint(ids)

    def beside(self, chain: Chain, side: int) -> tuple[str, ...]:
        """The ids of the steps into and out of one side of a chain."""
        return tuple(self.ids[key] for sign in (side - 1, side) if (key := (chain.position, sign)) in self.ids)

    def place(self, start: int, end: int) -> Place:
        return self.display.formula.source.place(start, end)

    def labels(self, row: int) -> list[str]:
        """All the names by which the text may cite a row."""
        rows, number = self.display.layout.rows, self.numbers[row]
        alone = sum(len(other.labels) for other in rows) <= 1 and len(set(self.numbers) - {""}) <= 1
        peers = [
            other
            for other, its in zip(rows, self.numbers, strict=True)
            if alone or (its == number and number) or other is rows[row]
        ]
        numbers = set(self.numbers) if alone else {number}
        return [
            name
            for name in (
                *sorted(numbers),
                self.display.formula.label,
                *(label for other in peers for label in other.labels),
            )
            if name
        ]

    def equation(self, row: int) -> str:
        """A chain is often numbered once, at its end. A long tag is a reason, not a number."""
        near = (*self.numbers[row:], *reversed(self.numbers[:row]))
        return next((number for number in near if 0 < len(number) <= _LONGEST_NUMBER), "")

    def citation(self, row: int) -> str:
        return (
            f"({self.numbers[row]})"
            if self.numbers[row]
            else self.group.replace("Line", "the equation in line").replace("Eq. ", "equation ")
        )
