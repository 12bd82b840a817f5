"""What is concluded in one branch of an argument is not known in the next, though the two share no letter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..prose.framing import Framing
from ..prose.sentences import Cue
from ..sources.blocks import Placing
from ..symbols.survey import ParsedDisplay, ParsedSentence
from .scope import Entry, Scope

_REACH = 4  # sentences; what comes later need not rest on the supposition


@dataclass
class _Branch:
    opening: ParsedSentence
    suppositions: Sequence[Entry]
    """Empty for one in words."""
    conclusions: list[Entry] = field(default_factory=list)
    age: int = 0

    def ends_at(self, later: ParsedSentence) -> bool:
        links = later.meaning.links
        is_next = self.age <= _REACH and (
            "turn" in links or (Framing.CASE in later.meaning.framing and "also" not in links)
        )
        return is_next or not all(entry.alive for entry in self.suppositions)


@dataclass
class Branches:
    scope: Scope
    _branch: _Branch | None = None
    _list: ParsedSentence | None = None
    """The sentence that has announced a list of alternatives."""
    _item_start: int = 0

    def before(self, spoken: ParsedSentence) -> None:
        """An alternative ends with its item."""
        sentence = spoken.sentence
        is_item = sentence.placing is Placing.ITEM
        if self._list and (sentence.opens_paragraph or not is_item) and not sentence.text[:1].islower():
            for entry in [entry for entry in self.scope.stated_since(self._item_start) if entry.alive]:
                entry.alive = False
                self.scope.put_on_offer(entry, self._list.sentence.title)
            self._list, self._item_start = self._list if is_item else None, self.scope.now()

    def after(self, spoken: ParsedSentence, told: Iterable[Entry]) -> None:
        """`told` is what the sentence has stated without choosing it."""
        scope, branch = self.scope, self._branch
        if branch:
            branch.age += 1
            if branch.ends_at(spoken):
                self._end()
        supposed = [entry for entry in scope.case if entry.serial > scope.recent[1]]
        if supposed or spoken.sentence.supposes or Framing.CASE in spoken.meaning.framing:
            self._branch = _Branch(spoken, supposed)
        self._conclude(spoken, told)
        if Framing.CONTRADICTION in spoken.meaning.framing and not spoken.completed_by:
            self._end()
        if spoken.sentence.announces_alternatives and not spoken.completed_by:
            self._list, self._item_start = spoken, scope.now()

    def after_display(self, display: ParsedDisplay, stated: Iterable[Entry]) -> None:
        for lead in display.leads[-1:] if display.cue not in (Cue.DEFINE, Cue.ASSUME) else ():
            self._conclude(lead, (entry for entry in stated if entry.fact.step))

    def _end(self) -> None:
        for entry in self._branch.conclusions if self._branch else ():
            entry.alive = False
        self._branch = None

    def _conclude(self, spoken: ParsedSentence, stated: Iterable[Entry]) -> None:
        branch = self._branch
        if (
            branch
            and branch.age < _REACH
            and (spoken is branch.opening or Framing.CONCLUSION in spoken.meaning.framing)
        ):
            branch.conclusions += (entry for entry in stated if entry not in branch.suppositions)
