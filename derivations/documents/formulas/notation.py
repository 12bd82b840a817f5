"""What a section's own usage says about its ambiguous notation."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto

from ....symbolic.terms.term import Term

_USUAL_INDICES = frozenset("ijkt")
_USUAL_FUNCTIONS = frozenset({"f", "g", "F", "G", "\\varphi", "\\phi", "\\psi", "\\ell", "\\mathcal{L}", "\\Phi"})


class Topic(Enum):
    """What the prose around a formula speaks of."""

    PROBABILITY = auto()
    DENSITIES = auto()
    DISTRIBUTIONS = auto()
    STATISTICS = auto()
    INDEPENDENCE = auto()
    SCALE_PARAMETER = auto()
    RATE_PARAMETER = auto()
    PRECISION_PARAMETER = auto()
    DEVIATION_PARAMETER = auto()
    SCALING = auto()
    INDUCTION = auto()
    BITS = auto()
    GAMMA_FUNCTION = auto()
    BETA_FUNCTION = auto()
    INCOMPLETE_GAMMA = auto()
    CONVOLUTION = auto()
    COMPLEX_NUMBERS = auto()
    MATRICES = auto()
    CONJUGATION = auto()
    COMPLEX_CONJUGATES = auto()
    UNITARY = auto()
    ADJOINTS = auto()
    PSEUDOINVERSE = auto()
    COMMUTATORS = auto()
    ANTICOMMUTATORS = auto()
    QUBITS = auto()
    SQUARE_BRACKETS = auto()
    BRACES = auto()
    KRONECKER = auto()
    EXPECTATION = auto()
    SAMPLE_MEANS = auto()
    ONES = auto()
    OTHER_SPECTRUM = auto()
    DIRAC_DELTA = auto()
    PREPARED_DATA = auto()
    GENERIC_CONSTANTS = auto()
    DETERMINANT_SIGN = auto()
    CONDITIONING = auto()
    ENTROPY = auto()
    CONTINUITY = auto()
    NORMAL_CDF = auto()


@dataclass
class Notation:
    """A first reading of a section's formulas notes their usage here. The second also gets the symbol table's view."""

    topics: frozenset[Topic] = frozenset()
    variables: set[str] = field(default_factory=set)
    """Stems that stand alone somewhere, without brackets after them."""
    values: set[str] = field(default_factory=set)
    """The whole names that stand so in a formula, or that the text gives a range. The first reading has none."""
    functions: set[str] = field(default_factory=set)
    """Stems that are used somewhere in a way that only a function can be."""
    signatures: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    called_on: dict[str, set[Term]] = field(default_factory=lambda: defaultdict(set))
    """By whole name, the letters that it is applied to somewhere, though it may also stand alone."""
    dependents: dict[str, list[Term]] = field(default_factory=lambda: defaultdict(list))
    """Symbols that are differentiated, with the variables that they therefore depend on."""
    declared: set[str] = field(default_factory=set)
    """Stems that the prose introduces."""
    forced: dict[str, bool] = field(default_factory=dict)
    """Whether a stem is a function, where a directive says so."""
    matrices: set[str] = field(default_factory=set)
    vectors: set[str] = field(default_factory=set)
    """Whole names, since y_i is no vector where y is one."""
    normed: set[str] = field(default_factory=set)
    """Small letters that stand in a norm, alone or in a linear combination."""
    fields: dict[str, bool] = field(default_factory=dict)
    """Whether a stem is complex, where the text says so."""
    operators: set[str] = field(default_factory=set)
    """Whole names that stand in a commutator, or between a bra and a ket."""
    daggered: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)
    index_letters: set[str] = field(default_factory=set)
    ranges: dict[str, set[Term]] = field(default_factory=lambda: defaultdict(set))
    """By index letter, the ranges that sums give it."""
    slot_items: dict[tuple[str, int, int], set[str]] = field(default_factory=lambda: defaultdict(set))
    """By stem, number of subscripts and position, all that was written there."""
    integration_variables: set[str] = field(default_factory=set)
    log_base: Term | None = None
    """Where the text states one."""
    mean_signs: dict[str, bool] = field(default_factory=lambda: defaultdict(bool))
    """For each subscript on 𝔼, or "" for none, whether the text shows that sign by itself."""
    flags: set[str] = field(default_factory=set)
    """Signs of a field: `densities`, `events`, `gamma`, `imaginary i`, `dirac`, `primed-slots`."""

    def is_index(self, item: str) -> bool:
        """`item` is a letter, digits, or "…" for anything compound."""
        return item == "…" or item in self.index_letters or item in _USUAL_INDICES

    def is_live(self, stem: str, count: int, position: int) -> bool:
        """Whether a subscript runs, as in x_i, or is part of a name, as in f_X and μ_0."""
        items = self.slot_items.get((stem, count, position))
        return bool(items and ("…" in items or items & self.index_letters or _USUAL_INDICES & items))

    def is_function(self, stem: str) -> bool | None:
        """None where the usage points both ways or neither."""
        if stem in self.forced:
            return self.forced.get(stem)
        if (stem in self.functions) != (stem in self.variables):
            return stem in self.functions
        return None

    def is_usually_function(self, stem: str) -> bool:
        return stem not in self.variables and (stem.rstrip("_") in _USUAL_FUNCTIONS or stem.startswith("\\mathrm"))

    def mentions(self, *topics: Topic) -> bool:
        return not self.topics.isdisjoint(topics)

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
