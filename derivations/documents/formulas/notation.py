"""What a section's own usage says about its ambiguous notation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ....symbolic.terms.term import Term
from ..memory import Ledger, Table

_LASTING_TABLES = ("functions", "signatures", "forced", "matrices", "vectors", "random")
_LASTING_FLAGS = frozenset({"densities", "gamma"})
_USUAL_INDICES = frozenset("ijkt")
_USUAL_FUNCTIONS = frozenset({"f", "g", "F", "G", "\\varphi", "\\phi", "\\psi", "\\ell", "\\mathcal{L}", "\\Phi"})


@dataclass
class Notation:
    """Filled by a first reading of every formula of a section, and consulted by the second."""

    prose: str = ""
    """The section's words, in lower case."""
    variables: set[str] = field(default_factory=set)
    """Stems that stand alone somewhere, without brackets after them."""
    functions: Table[bool] = field(default_factory=Table)
    """Stems that are used somewhere in a way that only a function can be."""
    signatures: Table[tuple[Term, ...]] = field(default_factory=Table)
    dependents: dict[str, list[Term]] = field(default_factory=lambda: defaultdict(list))
    """Symbols that are differentiated, with the variables that they therefore depend on."""
    declared: set[str] = field(default_factory=set)
    """Stems that the prose introduces."""
    forced: Table[bool] = field(default_factory=Table)
    """Whether a stem is a function, where a directive says so."""
    matrices: Table[bool] = field(default_factory=Table)
    vectors: Table[bool] = field(default_factory=Table)
    """Whole names, since y_i is no vector where y is one."""
    random: Table[bool] = field(default_factory=Table)
    index_letters: set[str] = field(default_factory=set)
    ranges: dict[str, set[Term]] = field(default_factory=lambda: defaultdict(set))
    """By index letter, the ranges that sums give it."""
    slot_items: dict[tuple[str, int, int], set[str]] = field(default_factory=lambda: defaultdict(set))
    """By stem, number of subscripts and position, all that was written there."""
    integration_variables: set[str] = field(default_factory=set)
    flags: set[str] = field(default_factory=set)
    """Signs of a field: `densities`, `events`, `gamma`, `imaginary`, `primed-slots`."""

    def is_index(self, item: str) -> bool:
        """`item` is a letter, digits, or "…" for anything compound."""
        return item == "…" or item in self.index_letters or item in _USUAL_INDICES

    def is_live(self, stem: str, count: int, position: int) -> bool:
        """Whether a subscript runs, as in x_i, or is part of a name, as in f_X and μ_0."""
        return any(map(self.is_index, self.slot_items.get((stem, count, position), ())))

    def is_function(self, stem: str) -> bool | None:
        """None where the usage points both ways or neither."""
        if stem in self.forced:
            return self.forced.get(stem)
        if (stem in self.functions) != (stem in self.variables):
            return stem in self.functions
        return None

    def is_usually_function(self, stem: str) -> bool:
        return stem not in self.variables and (stem.rstrip("_") in _USUAL_FUNCTIONS or stem.startswith("\\mathrm"))

    def mentions(self, *phrases: str) -> bool:
        return any(phrase in self.prose for phrase in phrases)

    def index_set_label(self, letter: str) -> str:
        """Letters that index the same position of a table run over the same set."""
        peers = {letter}
        for _ in range(2):
            for items in self.slot_items.values():
                if not peers.isdisjoint(items):
                    peers |= items & self.index_letters
        return min(peers)

    def range_of_table(self, cell: Term) -> Term | None:
        """The one range over which the section sums a table with one index."""
        letter = cell.data.partition("_")[0]
        found = {domain for index in self.slot_items.get((letter, 1, 0), ()) for domain in self.ranges.get(index, ())}
        return found.pop() if len(found) == 1 else None

    def inherit(self, earlier: Notation) -> None:
        """Keep what an earlier unit settled, for the stems that this one leaves open."""
        self.functions = earlier.functions.revised(self.variables | self.declared, self.functions)
        doubted = self.variables.union(self.declared, (stem for stem, _ in earlier.signatures.touched()))
        self.signatures = earlier.signatures.revised(self._no_functions(doubted), self.signatures)
        self.matrices = earlier.matrices.revised(self.declared, self.matrices)
        self.vectors = earlier.vectors.revised(self.declared, self.vectors)
        self.random = earlier.random.revised(self.declared, self.random)
        self.flags |= earlier.flags & _LASTING_FLAGS

    def _no_functions(self, stems: Iterable[str]) -> list[str]:
        return [stem for stem in stems if stem not in self.functions]

    @classmethod
    def inherited(cls, ledger: Ledger) -> Notation:
        tables: dict[str, Any] = {name: ledger.table(name) for name in _LASTING_TABLES}
        return cls(flags=set(ledger.read("flags").split()), **tables)

    def hand_on(self, ledger: Ledger) -> None:
        own = [stem for stem, signature in self.signatures.touched() if signature]
        lasting = replace(self, signatures=self.signatures.revised(self._no_functions(own)))
        for name in _LASTING_TABLES:
            ledger.hand_on(name, getattr(lasting, name))
        ledger.hand_on_count("matrices", self.matrices)
        ledger.write("flags", " ".join(sorted(self.flags & _LASTING_FLAGS)))
