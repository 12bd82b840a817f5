"""The whole document, as far as a rule needs it to judge one display."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from .....symbolic.terms.term import Op
from ...formulas import vocabulary
from ...symbols.survey import ParsedSentence
from ..passage import Passage
from .concordance import Concordance
from .words import Word, is_letter, words_in

_RUNNING = (Op.SUM, Op.PRODUCT, Op.INTEGRAL)


class Manuscript:
    def __init__(self, passages: Sequence[Passage], sentences: Sequence[ParsedSentence]) -> None:
        self._by_order = {passage.display.order: passage for passage in passages}
        self._sentences = sentences

    def adjoining(self, passage: Passage) -> list[Passage]:
        """The displays that touch this one, with no prose between. One long formula may run through them."""
        order = passage.display.order
        return [self._by_order[near] for near in (order - 1, order + 1) if near in self._by_order]

    @cached_property
    def uses(self) -> Counter[Word]:
        """How often each symbol is written, in displays and in prose."""
        displayed = (passage.display.layout for passage in self._by_order.values())
        inline = (layout for spoken in self._sentences for layout in spoken.layouts)
        return Counter(word for layout in (*displayed, *inline) for word in words_in(layout) if word.is_symbol)

    @cached_property
    def concordance(self) -> Concordance:
        displayed = (chain for passage in self._by_order.values() for chain in passage.display.parsed)
        inline = (chain for spoken in self._sentences for chains in spoken.trees for chain in chains)
        return Concordance((*displayed, *inline))

    @cached_property
    def stem_uses(self) -> Counter[Word]:
        """The same, whatever the subscript."""
        return Counter(word.stem for word in self.uses.elements())

    @cached_property
    def equated(self) -> frozenset[str]:
        """The names that stand alone beside an equals sign somewhere, as m and n do in "if m = n"."""
        displayed = (chain for passage in self._by_order.values() for chain in passage.display.chains)
        inline = (chain for spoken in self._sentences for chain in spoken.chains)
        return frozenset(
            side.data
            for chain in (*displayed, *inline)
            for position, sign in enumerate(chain.signs)
            if sign == "=" or sign in vocabulary.DEFINING
            for side in chain.link(position) or ()
            if side.op is Op.SYMBOL
        )

    @cached_property
    def counters(self) -> frozenset[str]:
        """The letters that some sum, product or integral runs over."""
        sides = (
            term for passage in self._by_order.values() for chain in passage.display.parsed for term in chain.terms
        )
        binders = (part for term in sides if not term.ops.isdisjoint(_RUNNING) for part in term.walk())
        return frozenset(part.args[0].data for part in binders if part.op in _RUNNING and is_letter(part.args[0].data))
