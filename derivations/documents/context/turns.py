"""What is said of one situation is only on offer once the text has turned to another, in whatever words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from ....symbolic.terms.term import COMPARISONS, OPPOSITE_ORDERING, ORDERINGS, Op, Term, plain
from ..prose.framing import Framing
from ..prose.sentences import Cue
from ..sources.blocks import Placing
from ..symbols.sorts import MOMENTS
from ..symbols.survey import ParsedDisplay, ParsedSentence
from .assertions import entry_for
from .scope import Entry, FactKind, Scope, is_special_case

_REACH = 4  # sentences; a supposition that has lasted longer is a standing one
_TURNING = frozenset({Framing.SETTING, Framing.CASE, Framing.CONTRAST})
_CONFINING = frozenset({Framing.PLACE, Framing.CASE})
_RULING_OUT = frozenset({Framing.CASE, Framing.CONTRADICTION})
_PROPERTIES = (Op.HAS, Op.INDEPENDENT, Op.INDEPENDENT_FAMILY)
_CHANGES = ("now", "then", "throughout")


class Footing(Enum):
    """How a sentence has brought in a statement."""

    SUPPOSED = auto()  # "suppose x > 0"
    MENTIONED = auto()  # "the method stops when x = 0"
    REPORTED = auto()  # "the naive model has a + b = 1"
    IN_PASSING = auto()  # "the upper branch has x > 0"
    FRAMED = auto()  # "on the coarse grid h = 1/N"
    TOLD = auto()  # "the residuals satisfy Σ e = 0"
    OWNED = auto()  # "the energy of the ground state is E = ω/2"
    CHOSEN = auto()  # "let Z be standard normal"
    TYPED = auto()  # "let A be symmetric"


@dataclass
class Situation:
    """What one sentence has stated, with its display."""

    spoken: ParsedSentence
    entries: Sequence[Entry]
    footing: Footing
    since: int
    age: int = 0
    """In sentences."""
    is_settled: bool = False
    """The text has gone on in it, to a conclusion or a display."""
    is_used: bool = False
    """A display has followed it."""
    is_remarked_on: bool = False
    """A sentence without a relation has followed it, and was not understood."""

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset[str]().union(*(side.names for each in self.entries for side in each.fact.statement.args[:1]))

    def ends_at(self, later: ParsedSentence) -> bool:
        framing = later.meaning.framing
        objects = {Framing.CONTRAST, Framing.REMARK} <= framing and not later.chains
        if self.footing is Footing.MENTIONED:
            goes_on = Framing.CONCLUSION in framing or later.sentence.cue is Cue.FOLLOWS
            return _turns(later) or not (goes_on or later.sentence.text[:1].islower() or self.is_used)
        if self.footing is Footing.REPORTED:
            return _turns(later) and not (self.is_used or later.sentence.references)
        if self.footing in (Footing.FRAMED, Footing.IN_PASSING) and "general" in later.meaning.links:
            return True
        if self.footing is Footing.OWNED:
            return not self.is_used and self._has_another_owner(later)
        if (
            self._has_a_rival(later)
            or self._is_acted_on(later)
            or self._is_left_behind(later)
            or self._is_taken_elsewhere(later)
        ):
            return True
        if self.footing is Footing.SUPPOSED:
            if Framing.CONTRADICTION in framing:
                return later.completed_by is None
            is_special = any(len(entry.names) == 1 and entry.kind is FactKind.DEFINITION for entry in self.entries)
            moves_on = later.completed_by is not None or (is_special and not later.chains)
            is_next_item = later.sentence.placing is Placing.ITEM and later.sentence.opens_paragraph
            turns = objects or Framing.CASE in framing or (Framing.SETTING in framing and moves_on)
            is_converse = "turn" in later.meaning.links and not later.sentence.takes_the_contrary
            turns |= is_converse or (is_next_item and later.sentence.supposes)
            return turns and self.is_settled and "also" not in later.meaning.links
        if self.footing is Footing.IN_PASSING:
            moves_on = Framing.REMARK in framing or not (later.completed_by or later.chains)
            return _turns(later) or (moves_on and not self.is_used)
        if Framing.OTHER_CASE in framing and not later.chains:
            return any(entry.fact.statement.op in _PROPERTIES for entry in self.entries)
        if self.is_used or self.footing is Footing.TYPED:
            return not self.is_used and self._is_revised(later)
        remarks = Framing.REMARK in framing and self.age == 1
        if self.footing is Footing.FRAMED:
            turns = Framing.SETTING in framing or "turn" in later.meaning.links
            return objects or remarks or turns or self._is_revised(later)
        is_property = all(entry.kind is not FactKind.DEFINITION for entry in self.entries)
        dissents = objects or (is_property and not (later.chains or later.completed_by))
        return (self.footing is Footing.TOLD and remarks and dissents) or self._is_revised(later)

    def _has_a_rival(self, later: ParsedSentence) -> bool:
        """As "under H₁" is of "under H₀"."""
        are_placed = all(Framing.PLACE in each.meaning.framing for each in (self.spoken, later))
        is_confined = self.footing is Footing.FRAMED and later.completed_by is not None
        return are_placed and is_confined and later.sentence.opening != self.spoken.sentence.opening

    def _has_another_owner(self, later: ParsedSentence) -> bool:
        """As "the excited state" is after "of the ground state", and "outside the wire" after "inside the wire"."""
        own, other = self.spoken.meaning, later.meaning
        return any(noun in other.kinds and other.kinds[noun] not in ("", own.kinds[noun]) for noun in own.owners)

    def _is_acted_on(self, later: ParsedSentence) -> bool:
        """As by "we sort them" and "we overwrite A", in the very next sentence."""
        if self.age > 1 or self.is_used or Framing.ACTION not in later.meaning.framing:
            return False
        if any(entry.kind is FactKind.DEFINITION for entry in self.entries):
            return False  # it holds of the new values too
        names = frozenset[str]().union(*(entry.names for entry in self.entries))
        nouns = {noun for each in self.spoken.declarations for noun in each.noun.split()}
        is_meant = not (later.names.isdisjoint(names) and later.meaning.nouns.isdisjoint(nouns))
        return is_meant or Framing.PRONOUN in later.meaning.framing

    def _is_taken_elsewhere(self, later: ParsedSentence) -> bool:
        """The very next sentence, in words that were not read, gives its symbol another setting or another noun."""
        framing, sentence = later.meaning.framing, later.sentence
        if self.age > 1 or self.is_used or Framing.CONCLUSION in framing or any(each.signs for each in later.chains):
            return False
        is_remark = Framing.REMARK in framing
        nouns = {name: each.noun for each in self.spoken.declarations for name in each.names if each.noun}
        for each in (each for each in later.declarations if not self.subjects.isdisjoint(each.names)):
            is_renamed = bool(each.noun) and any(nouns.get(name, each.noun) != each.noun for name in each.names)
            if (is_renamed and Framing.NARRATIVE in framing) or (each.unread and (is_renamed or is_remark)):
                return True
        turns = is_remark and not framing.isdisjoint((Framing.SETTING, Framing.CONTRAST))
        if later.chains:
            return turns and not self.subjects.isdisjoint(later.named_alone)
        return sentence.reuses_a_letter or (turns and sentence.has_a_pronoun)

    def _is_left_behind(self, later: ParsedSentence) -> bool:
        """Before it was ever used, words tell of something else, and a display is given in a new setting."""
        framing = later.meaning.framing
        turns = later.completed_by is not None and not framing.isdisjoint((Framing.SETTING, Framing.CONTRAST))
        return turns and self.is_remarked_on and not self.is_used

    def _is_revised(self, later: ParsedSentence) -> bool:
        """As by "from now on, Z is such a draw"."""
        described = frozenset(name for each in later.declarations if each.unread for name in each.names)
        changes = not (_TURNING.isdisjoint(later.meaning.framing) and later.meaning.links.isdisjoint(_CHANGES))
        subjects = [side.names for entry in self.entries for side in entry.fact.statement.args[:1]]
        return changes and bool(described) and described in subjects


@dataclass
class Turns:
    scope: Scope
    _open: list[Situation] = field(default_factory=list)
    _alone: Entry | None = None
    """The last supposition, if it is one inequality and nothing else."""
    _case_start: int | None = None
    _item: list[Situation] = field(default_factory=list)
    """What the last item has supposed on the way to a display. One without a display may list assumptions."""
    _aside: tuple[ParsedSentence, int] | None = None
    """How and when the figure or remark began that the text is in."""

    def reset(self) -> None:
        self._leave_aside()
        self._open, self._alone, self._case_start, self._item = [], None, None, []

    def _next_case(self) -> None:
        """A numbered case ends all but the definitions of the one before."""
        for entry in () if self._case_start is None else self.scope.stated_since(self._case_start):
            entry.alive &= entry.kind is FactKind.DEFINITION
        self._case_start = self.scope.now()

    def _follow_placing(self, spoken: ParsedSentence) -> None:
        """A special case ends with its aside, and with its item once the next one starts."""
        placing = spoken.sentence.placing
        if placing is Placing.ASIDE:
            self._aside = self._aside or (spoken, self.scope.now())
        else:
            self._leave_aside()
        while self._item and placing is Placing.ITEM and spoken.sentence.opens_paragraph:
            self._end(self._item.pop(), is_ruled_out=False)

    def _leave_aside(self) -> None:
        if self._aside:
            self._end(self._special_cases(*self._aside), is_ruled_out=False)
        self._aside = None

    def _special_cases(self, spoken: ParsedSentence, since: int) -> Situation:
        return Situation(spoken, list(filter(is_special_case, self.scope.stated_since(since))), Footing.CHOSEN, since)

    def before(self, spoken: ParsedSentence) -> list[Entry]:
        """Ends what the sentence turns from. Gives the case that it turns to, if it says "otherwise"."""
        scope, framing = self.scope, spoken.meaning.framing
        if spoken.sentence.numbers_a_case:
            self._next_case()
        self._follow_placing(spoken)
        for situation in self._open:
            situation.age += 1
            situation.is_used = scope.last_display > situation.since
            situation.is_settled |= situation.is_used
        ended = [situation for situation in self._open if situation.ends_at(spoken)]
        for situation in ended:
            self._end(situation, situation.footing is Footing.SUPPOSED and not _RULING_OUT.isdisjoint(framing))
        self._open = [each for each in self._open if each not in ended and each.age < _REACH]
        for situation in self._open:
            situation.is_settled |= Framing.CONCLUSION in framing or not spoken.chains
            is_remark = Framing.REMARK in framing or not situation.subjects.isdisjoint(spoken.only_named)
            situation.is_remarked_on |= is_remark and not any(each.signs for each in spoken.chains)
        case = self._alone
        if spoken.sentence.may_branch or spoken.sentence.takes_the_contrary:
            self._alone = None
        if not (case and case.alive and spoken.sentence.takes_the_contrary and spoken.completed_by):
            return []
        statement = case.fact.statement
        return [entry_for(scope, Term(OPPOSITE_ORDERING[statement.op], statement.args))]

    def after(self, spoken: ParsedSentence, stated: Mapping[Footing, Sequence[Entry]]) -> None:
        sentence, supposed = spoken.sentence, stated[Footing.SUPPOSED]
        _confine_to_event(spoken, [entry for entries in stated.values() for entry in entries])
        if spoken.stands_throughout or sentence.declared:
            return
        if sentence.placing is Placing.ITEM and spoken.display:
            self._item.append(self._special_cases(spoken, self.scope.recent[1]))
        if sentence.supposes:
            self._open = [situation for situation in self._open if situation.footing is not Footing.SUPPOSED]
            self._begin(spoken, supposed, Footing.SUPPOSED)
            is_alone = sentence.opens_two_cases and len(spoken.chains) == len(supposed) == 1
            is_alone = is_alone and len(spoken.chains[0].signs) == 1 and supposed[0].fact.statement.op in ORDERINGS
            self._alone = supposed[0] if is_alone else None
            return
        for footing, entries in stated.items():
            if footing is not Footing.SUPPOSED:
                self._begin(spoken, entries, footing)

    def after_display(self, display: ParsedDisplay, stated: Sequence[Entry]) -> None:
        """A formula that is given "inside the ball" says nothing of the outside."""
        leads = [spoken for spoken in display.leads[-1:] if spoken.completed_by]
        for spoken in filter(None, (*leads, *display.qualifiers, display.sequel)):
            _confine_to_event(spoken, stated)
        for spoken in leads:
            is_lone = sum(len(chain.signs) for chain in display.chains) == 1
            written = [entry for entry in stated if entry.fact.step]
            if display.is_denied:
                self._end(Situation(spoken, written, Footing.MENTIONED, self.scope.now()), is_ruled_out=True)
            elif display.is_left_open:
                self._begin(spoken, written, Footing.MENTIONED)
            elif footing := _footing(spoken, written if is_lone else ()):
                self._begin(spoken, written, footing)

    def _begin(self, spoken: ParsedSentence, entries: Sequence[Entry], footing: Footing) -> None:
        if entries:
            self._open.append(Situation(spoken, entries, footing, self.scope.now()))

    def _end(self, situation: Situation, is_ruled_out: bool) -> None:
        """With what has been shown from it."""
        scope, is_case = self.scope, situation.footing is Footing.SUPPOSED and situation.spoken.completed_by
        for entry in (entry for entry in situation.entries if entry.alive and entry.region.open):
            entry.alive = False
            for later in (later for name in entry.names for later in scope.about(name)):
                is_shown = later.kind is FactKind.LEMMA or (
                    is_case and later.kind is FactKind.PREMISE and later.fact.step
                )
                later.alive = not is_shown or later.serial < entry.serial
            if is_ruled_out:
                scope.restrict(entry.names, f"the text has turned from the case {entry.fact.name} to another")
            else:
                scope.put_on_offer(entry, situation.spoken.sentence.title)


def _turns(later: ParsedSentence) -> bool:
    meaning = later.meaning
    return not (_TURNING.isdisjoint(meaning.framing) and meaning.links.isdisjoint(("turn", "general")))


def _footing(lead: ParsedSentence, alone: Sequence[Entry]) -> Footing | None:
    """Of what a display states, unless that simply stands. `alone` is that, if it has only one relation."""
    sentence, framing = lead.sentence, lead.meaning.framing
    of_a_condition = bool(alone) and all(map(_is_a_condition, alone))
    is_drawn = sentence.cue in (Cue.DEFINE, Cue.FOLLOWS) or bool(sentence.references) or lead.stands_throughout
    if alone and sentence.supposes and not lead.stands_throughout:
        return Footing.SUPPOSED
    if sentence.is_inexact:
        return Footing.MENTIONED
    if lead.is_framed or (alone and not framing.isdisjoint(_CONFINING)) or (of_a_condition and sentence.approximates):
        return Footing.FRAMED
    if of_a_condition and not is_drawn and (Framing.NARRATIVE in framing or sentence.has_condition):
        return Footing.IN_PASSING
    if lead.meaning.owners:
        return Footing.OWNED
    is_a_formula = any(entry.kind is FactKind.DEFINITION or entry.is_update for entry in alone)
    return Footing.REPORTED if alone and not (is_drawn or is_a_formula) and Framing.NARRATIVE in framing else None


def _is_a_condition(entry: Entry) -> bool:
    """An inequality, λ = 0 or W = K, as opposed to a formula."""
    statement = plain(entry.fact.statement)
    is_simple = all(side.op in (Op.SYMBOL, Op.INDEXED, Op.NUMBER) for side in statement.args)
    return statement.op in ORDERINGS or (statement.op in (Op.EQ, Op.DEFINE) and is_simple)


def _confine_to_event(spoken: ParsedSentence, entries: Sequence[Entry]) -> None:
    if spoken.sentence.holds_on_an_event and not spoken.sentence.says_almost_surely:
        for entry in (entry for entry in entries if entry.fact.statement.op in COMPARISONS):
            entry.on_an_event = entry.kind is not FactKind.DEFINITION and MOMENTS.isdisjoint(entry.fact.statement.ops)
