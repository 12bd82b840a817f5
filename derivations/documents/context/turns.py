"""What is said of one situation is only on offer once the text has turned to another, in whatever words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....symbolic.terms.term import ORDERINGS, Op, Term
from ..prose.framing import Framing
from ..prose.sentences import SLOT
from ..symbols.survey import ParsedSentence
from .assertions import entry_for
from .scope import Entry, FactKind, Scope

_REACH = 4  # sentences; a supposition that has lasted longer is a standing one
_TITLE_WORDS = 6
_TURNING = frozenset({Framing.SETTING, Framing.CASE, Framing.CONTRAST})
_RULING_OUT = frozenset({Framing.CASE, Framing.CONTRADICTION})
_CONTRARY = {Op.LT: Op.GE, Op.LE: Op.GT, Op.GT: Op.LE, Op.GE: Op.LT}


@dataclass
class Situation:
    """What one sentence has supposed, or has said of something that it names in words."""

    spoken: ParsedSentence
    entries: Sequence[Entry]
    is_supposed: bool
    age: int = 0
    """In sentences."""
    is_settled: bool = False
    """The text has gone on in it, to a conclusion or a display."""
    is_used: bool = False
    """A display has followed it."""

    def ends_at(self, later: ParsedSentence) -> bool:
        framing = later.meaning.framing
        if not self.is_supposed:
            moves_on = Framing.REMARK in framing or not (later.completed_by or later.chains)
            return not _TURNING.isdisjoint(framing) or (moves_on and not self.is_used)
        if Framing.CONTRADICTION in framing:
            return later.completed_by is None
        turns = Framing.CASE in framing or (Framing.SETTING in framing and later.completed_by is not None)
        turns |= {Framing.CONTRAST, Framing.REMARK} <= framing and not later.chains
        return turns and self.is_settled and "also" not in later.meaning.links


@dataclass
class Turns:
    scope: Scope
    _open: list[Situation] = field(default_factory=list)
    _alone: Entry | None = None
    """The last supposition, if it is one inequality and nothing else."""

    def reset(self) -> None:
        self._open, self._alone = [], None

    def before(self, spoken: ParsedSentence) -> list[Entry]:
        """Ends what the sentence turns from. Gives the case that it turns to, if it says "otherwise"."""
        scope, framing = self.scope, spoken.meaning.framing
        for situation in self._open:
            situation.age += 1
            situation.is_used = scope.last_display > situation.entries[0].serial
            situation.is_settled |= situation.is_used
        ended = [situation for situation in self._open if situation.ends_at(spoken)]
        for situation in ended:
            self._end(situation, situation.is_supposed and not _RULING_OUT.isdisjoint(framing))
        self._open = [each for each in self._open if each not in ended and each.age < _REACH]
        for situation in self._open:
            situation.is_settled |= Framing.CONCLUSION in framing or not spoken.chains
        case = self._alone
        if spoken.sentence.may_branch or spoken.sentence.takes_the_contrary:
            self._alone = None
        if not (case and case.alive and spoken.sentence.takes_the_contrary and spoken.completed_by):
            return []
        statement = case.fact.statement
        return [entry_for(scope, Term(_CONTRARY[statement.op], statement.args))]

    def after(self, spoken: ParsedSentence, supposed: Sequence[Entry], in_passing: Sequence[Entry]) -> None:
        sentence = spoken.sentence
        if spoken.stands_throughout or sentence.declared:
            return
        if sentence.supposes:
            self._open = [situation for situation in self._open if not situation.is_supposed]
            self._open += [Situation(spoken, supposed, True)] * bool(supposed)
            is_alone = sentence.opens_two_cases and len(spoken.chains) == len(supposed) == 1
            is_alone = is_alone and len(spoken.chains[0].signs) == 1 and supposed[0].fact.statement.op in ORDERINGS
            self._alone = supposed[0] if is_alone else None
        elif in_passing:
            self._open.append(Situation(spoken, in_passing, False))

    def _end(self, situation: Situation, is_ruled_out: bool) -> None:
        """With what has been shown from it."""
        scope = self.scope
        start = SLOT.sub("…", situation.spoken.sentence.text).split()[:_TITLE_WORDS]
        for entry in (entry for entry in situation.entries if entry.alive and entry.region.open):
            entry.alive = False
            for later in (later for name in entry.names for later in scope.about(name)):
                later.alive = later.kind is not FactKind.LEMMA or later.serial < entry.serial
            if is_ruled_out:
                scope.restrict(entry.names, f"the text has turned from the case {entry.fact.name} to another")
            else:
                scope.put_on_offer(entry, " ".join(start).rstrip(" .,…") + " …")
