"""The whole document, as far as a rule needs it to judge one display."""

from collections.abc import Sequence

from ...symbols.survey import ParsedSentence
from ..passage import Passage


class Manuscript:
    def __init__(self, passages: Sequence[Passage], sentences: Sequence[ParsedSentence]) -> None:
        self._by_order = {passage.display.order: passage for passage in passages}
        self._sentences = sentences

    def adjoining(self, passage: Passage) -> list[Passage]:
        """The displays that touch this one, with no prose between. One long formula may run through them."""
        order = passage.display.order
        return [self._by_order[near] for near in (order - 1, order + 1) if near in self._by_order]
