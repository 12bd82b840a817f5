"""The symbols of one step, sorted by what the text has said of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from .....symbolic.terms.lowering import definitions, reachable
from .....symbolic.terms.sorts import Sort
from .....symbolic.terms.term import (
    BINDERS,
    NAMED,
    Op,
    Term,
    bare,
)
from ...formulas.chains import Side
from ...formulas.notation import Notation
from ...prose.framing import Framing
from ...prose.hints import EVERY_SYMBOL, Hint
from ...symbols.established import counted, real_by_use
from ...symbols.sorts import MOMENTS, Sorts
from ...symbols.survey import ParsedSentence
from ...symbols.table import RANDOM, Mark

VALUES = (Op.SYMBOL, Op.INDEXED)


@dataclass
class StepSymbols:
    claim: Term
    known: Sequence[Term]
    """The facts, and the assumptions on offer."""
    symbols: Mapping[str, Sort]
    sorts: Sorts
    sides: Sequence[Side]
    notation: Notation
    leads: Sequence[ParsedSentence]

    def __post_init__(self) -> None:
        names = reachable(self.claim.names, self.known)
        self.defined = definitions(self.known)
        meanings = [self.known[position] for name, position in self.defined.items() if name in names]
        self.nodes = [term for outer in (self.claim, *meanings) for term in outer.walk()]
        self.everything = [self.claim, *self.known]
        parameters = {name for meaning in meanings for part in bare(meaning.args[0]).args for name in part.names}
        bound = {term.args[0].data for term in self.nodes if term.op in BINDERS}
        # The variables of a density, and what a moment is conditioned on, are given.
        bound |= {name for term in self.nodes for part in _given_parts(term) for name in part.names}
        free = names - self.defined.keys() - parameters - bound - counted(self.everything)
        self.free = free
        self.classified, self.derived, self.varying = map(self._hinted, (Hint.CLASSIFIED, Hint.DERIVED, Hint.VARYING))
        self.unread = {name for name in free if self.sorts.table.is_marked(name, Mark.RESTRICTED)}
        self.named = {name for spoken in self.leads for name in spoken.only_named} & free
        self.unexplained = {name for spoken in self.leads[-2:] for name in spoken.unexplained} & self.unread
        remarks = (spoken for spoken in self.leads if Framing.REMARK in spoken.meaning.framing)
        self.talked_of = free & self.unread.union(*(names for spoken in remarks for names in spoken.by_noun.values()))
        self.described = {name for name in free if self.sorts.is_described(name)} | self.classified | self.varying

    def _hinted(self, hint: Hint) -> set[str]:
        """What is said of every symbol, or of how one varies, holds for its section."""
        table = self.sorts.table
        if table.is_hinted(EVERY_SYMBOL, hint, lasting=False):
            return set(self.free)
        return {name for name in self.free if table.is_hinted(name, hint, lasting=hint is not Hint.VARYING)}

    def sort(self, name: str) -> Sort:
        return self.symbols.get(name, Sort())

    def uses(self, name: str) -> list[Term]:
        found = (term for outer in self.everything for term in outer.walk() if term.op in NAMED and term.data == name)
        return list(dict.fromkeys(found))

    def values(self, names: set[str], also: Iterable[str] = ()) -> Iterator[tuple[str, list[Term]]]:
        """The described ones that are no functions, each with its occurrences."""
        for name in sorted(names & self.described.union(also)):
            if (uses := self.uses(name)) and all(use.op in VALUES for use in uses):
                yield name, uses

    def is_stated_constant(self, name: str) -> bool:
        """The "own constant" of each client is not."""
        table = self.sorts.table
        return table.get(name, RANDOM) is False and not table.is_hinted(name, Hint.UNEQUAL, lasting=False)

    def is_parameter(self, name: str) -> bool:
        """It is introduced with its range, as in m > 0, and no words that were not understood say more of it."""
        ranged = any(fact.names == {name} and name in real_by_use([fact]) for fact in self.known)
        return ranged and name not in self.talked_of


def _given_parts(term: Term) -> tuple[Term, ...]:
    if term.op in MOMENTS:
        return term.args[2 if term.op is Op.COVARIANCE else 1 :]
    return term.args if term.op is Op.SLOT else ()
