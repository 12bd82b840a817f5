"""Cuts a sentence into clauses, and finds which of them stand in a place that asserts them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .lexicon import IMPERATIVES, JOINTS, OPENERS, RELATIONS, Tag
from .parsing import Named, Parse, Phrase, parse_clause, parse_narrative
from .sentences import Cue
from .words import FACTIVE, Word

# In words. Nothing longer is parsed, so that time stays linear in the length of the prose.
_LONGEST_CLAUSE, _LONGEST_SENTENCE = 40, 300
_PLAIN = Word(Tag.PLAIN, "", 0)
_SUBORDINATE = frozenset({Tag.FOR, Tag.IF, Tag.SINCE, Tag.WITH})
_BOUNDARIES = JOINTS | OPENERS
_VERBS = frozenset({Tag.BE, Tag.MAY_BE, Tag.HAS, Tag.FOLLOW, Tag.SATISFY, Tag.VERB})
_CUES = {
    **dict.fromkeys((Tag.LET, Tag.DEFINE, Tag.WRITE, Tag.SET, Tag.WHERE), Cue.DEFINE),
    **dict.fromkeys((Tag.ASSUME, Tag.FIX, Tag.SUCH), Cue.ASSUME),
    **dict.fromkeys((Tag.IF, Tag.FOR), Cue.CASE),
    **dict.fromkeys((Tag.THEN, Tag.GIVES), Cue.FOLLOWS),
}


@dataclass(eq=False)
class ProseClause:
    joints: Sequence[Word]
    opener: Word
    """Its own, or that of the clause which it continues."""
    words: Sequence[Word]
    parse: Parse | None
    """None if no rule takes it."""
    continues: bool = False
    """It has no opener of its own."""
    borrows: bool = False
    """Its subject is that of the clause before."""
    cue: Cue = Cue.DOUBT
    """How what it says is meant."""
    presupposes: bool = False
    """Whether what its noun phrases take for granted holds, as the η > 0 of "the rate η > 0"."""
    is_conditional: bool = False
    """It stands under an "if", before or after it."""
    lists: bool = False
    """It goes on with a list of nouns, as in "with mass m and speed v"."""

    @property
    def is_whole(self) -> bool:
        return self.parse is not None and self.parse.rule != "narrative"

    @property
    def slots(self) -> list[int]:
        return [slot for word in self.words for slot in word.slots]

    @property
    def is_subordinate(self) -> bool:
        return self.opener.tag in _SUBORDINATE or self.opener.text.endswith("ing")

    def joined_by(self, *tags: Tag) -> bool:
        return any(joint.tag in tags for joint in self.joints)


def clauses(words: Sequence[Word]) -> list[ProseClause]:
    if len(words) > _LONGEST_SENTENCE:
        pieces = (words[start : start + _LONGEST_CLAUSE] for start in range(0, len(words), _LONGEST_CLAUSE))
        return [ProseClause((), _PLAIN, piece, None) for piece in pieces]
    found = list(_cut(words))
    _assert(found)
    for clause, following in pairwise(found):
        if _qualifies(following, clause):
            _withdraw(found, clause)
            clause.is_conditional |= following.opener.tag is Tag.IF and not following.continues
            clause.presupposes &= not clause.is_conditional
            if following.opener.tag in (Tag.IF, Tag.GIVES):
                following.cue, following.presupposes = Cue.DOUBT, False
    return found


def _cut(words: Sequence[Word]) -> Iterator[ProseClause]:
    start = 0
    previous: ProseClause | None = None
    while start < len(words):
        first = start
        while start < len(words) and words[start].tag in JOINTS:
            start += 1
        joints, opener = words[first:start], None
        while start < len(words) and words[start].tag in OPENERS:
            if opener and (words[start].tag in _SUBORDINATE or opener.tag is Tag.IF) and words[start].tag != Tag.THEN:
                break
            # In "so let", the second word counts; in "suppose we have", the first.
            opener = opener if opener and words[start].tag in (Tag.THEN, Tag.THERE) else words[start]
            start += 1
        if opener and opener.tag in (Tag.THEN, Tag.WHERE) and start < len(words) and words[start].text == ",":
            start += 1
            if start < len(words) and words[start].tag in OPENERS:
                continue
        if opener or start < len(words):
            previous = _longest(joints, opener, words[start : start + _LONGEST_CLAUSE + 1], previous)
            start += len(previous.words)
            yield previous


def _longest(
    joints: Sequence[Word], opener: Word | None, ahead: Sequence[Word], previous: ProseClause | None
) -> ProseClause:
    tags = {joint.tag for joint in joints}
    goes_on = opener is None and previous is not None and Tag.STOP not in tags
    inherited = previous.opener if previous and goes_on else _PLAIN
    if previous and goes_on and previous.is_subordinate and not previous.is_whole and Tag.COMMA in tags:
        inherited = _PLAIN
    beginnings = [[opener]] if opener else [[inherited], [_PLAIN]]
    if previous and goes_on and Tag.WHICH in tags and not _is_known(joints, previous):
        beginnings = []
    if previous and goes_on and ahead and (tags & {Tag.AND, Tag.WHICH} or ahead[0].tag is Tag.MAY_BE):
        beginnings += _borrowed(previous, ahead[0])
    elliptical = bool(previous and goes_on and previous.is_whole and any(w.tag is Tag.BE for w in previous.words))
    if elliptical and inherited.tag not in IMPERATIVES - {Tag.ASSUME}:
        beginnings.append([replace(inherited, tag=Tag.LET, meaning="elliptical")])
    for beginning in beginnings:
        reach = len(ahead)
        for end in reversed(_ends(ahead, beginning[0])):
            parse = parse_clause([*beginning, *ahead[:end]]) if end <= reach else reach + len(beginning)
            if isinstance(parse, Parse) and beginning[0].meaning == "elliptical":
                if parse.rule == "elliptical":
                    return ProseClause(joints, inherited, ahead[:end], parse, continues=True)
                break
            if isinstance(parse, Parse):
                return ProseClause(joints, beginning[0], ahead[:end], parse, opener is None, len(beginning) > 1)
            reach = parse - len(beginning)
    end = next((n for n, word in enumerate(ahead) if word.tag in _BOUNDARIES or _is_we(word, n)), len(ahead))
    parse_ = parse_narrative(ahead[:end]) if end <= _LONGEST_CLAUSE else None
    leading = opener or (inherited if Tag.COMMA not in tags and joints else _PLAIN)
    return ProseClause(joints, leading, ahead[:end], parse_, opener is None)


def _is_known(joints: Sequence[Word], previous: ProseClause | None) -> bool:
    """After "we know from (3) that", or the "and that" of a second such clause."""
    if previous is None or all(joint.text != "that" for joint in joints):
        return False
    if any(joint.tag is Tag.AND for joint in joints):
        return previous.is_whole and bool(previous.opener.text)
    return previous.opener.text.endswith(FACTIVE) and previous.parse is not None and previous.words[0].text == "from"


def _is_we(word: Word, position: int) -> bool:
    return position > 0 and word.text == "we"


def _ends(ahead: Sequence[Word], opener: Word) -> list[int]:
    """Where a clause may end. "For x > 0 the root is real" needs no comma."""
    fronted = opener.tag in _SUBORDINATE or opener.text.endswith("ing")
    ends = [
        position
        for position, word in enumerate(ahead)
        if word.tag in _BOUNDARIES
        or _is_we(word, position)
        or (fronted and word.tag in (Tag.ARTICLE, Tag.PRONOUN) and position and ahead[position - 1].slots)
    ]
    return [end for end in (*ends, len(ahead)) if 0 < end <= _LONGEST_CLAUSE]


def _borrowed(previous: ProseClause, first: Word) -> list[list[Word]]:
    """The start of the clause before, for "… and is symmetric" or "… and symmetric"."""
    if _has_lone_object(previous) and first.tag in _VERBS:
        symbol = previous.words[-1]
        return [[_PLAIN, Word(Tag.NAME, symbol.text, first.offset, slots=symbol.slots)]]
    if previous.parse is None or not previous.is_whole:
        return []
    subject, *others = previous.parse.parts
    symbols = subject.formula if isinstance(subject, Named) else subject
    if not isinstance(symbols, Word):
        return []
    opener = previous.opener if previous.parse.rule == "predication" else _PLAIN
    name = Word(Tag.NAME, symbols.text, first.offset, slots=symbols.slots)
    copula = [part for part in others[:1] if isinstance(part, Word) and part.tag is Tag.BE]
    if first.tag in _VERBS:
        return [[opener, name]]
    return [[opener, name, *copula]] if copula and len(others) == 2 and first.tag is not Tag.ARTICLE else []


def _has_lone_object(clause: ProseClause) -> bool:
    """As "we minimise f" has: whatever the verb means, a relative clause after it speaks of f."""
    words = clause.words
    is_ours = len(words) == 3 and words[0].text == "we" and words[1].tag is Tag.WORD
    return is_ours and not clause.is_whole and words[2].tag in (Tag.NAME, Tag.DECLARED)


def _assert(found: Sequence[ProseClause]) -> None:
    """Gives each clause its cue, from its opener and from what stands before it."""
    case = False  # under an "if"
    hedged = False  # after a clause that may deny or merely report what follows
    framed = False  # after words that may limit what follows, such as "In the worst case,"
    is_limited = any(
        first.words and not (first.is_whole or first.is_subordinate or _has_verb(first)) for first in found[:1]
    )
    previous: ProseClause | None = None
    for clause in found:
        tag, own = clause.opener.tag, not clause.continues
        if any(joint.text == ";" for joint in clause.joints) and not (case and own and tag is Tag.THEN):
            case = hedged = framed = False
            previous = None
        if _is_known(clause.joints, previous):
            framed = False
        else:
            hedged |= clause.joined_by(Tag.WHICH) and not (clause.borrows or _is_relative(clause, previous))
        apart = clause.joined_by(Tag.COMMA) and (
            tag in IMPERATIVES or clause.opener.text in ("where", "since", "because")
        )
        if own and (apart or clause.opener.text == "let"):
            hedged = False
        # In "earlier analyses, which take x > 0", it is others who do.
        hedged |= clause.joined_by(Tag.WHICH) and own and tag in IMPERATIVES and " " not in clause.opener.text
        case |= tag is Tag.IF
        if clause.joined_by(Tag.AND) and clause.joined_by(Tag.COMMA) and not is_limited:
            framed = False
        if previous and clause.joined_by(Tag.AND) and not is_limited and _are_coordinate(previous, clause):
            framed = False
        if previous and clause.continues and clause.joined_by(Tag.AND, Tag.COMMA):
            clause.lists = previous.lists or any(word.tag in (Tag.HAVING, Tag.HAS) for word in previous.words)
        clause.presupposes, clause.is_conditional = not (hedged or case) and clause.parse is not None, case
        if not hedged and clause.parse and _is_free(clause, previous, framed):
            temporary = case or (framed and tag is Tag.ASSUME)
            clause.cue = Cue.CASE if temporary else _CUES.get(tag, Cue.NEUTRAL)
            if previous and tag in (Tag.WITH, Tag.SUCH) and previous.is_whole and previous.cue is Cue.CASE:
                clause.opener, clause.cue = previous.opener, Cue.CASE
        if clause.parse is None and clause.words and tag not in (Tag.SINCE, Tag.IF):
            hedged = True
        if clause.words and not clause.is_whole and tag not in (Tag.SINCE, Tag.IF):
            framed = True
        elif clause.is_whole and clause.cue not in (Cue.DOUBT, Cue.CASE):
            framed = False
        previous = clause if clause.words else previous


def _are_coordinate(first: ProseClause, second: ProseClause) -> bool:
    """Each has a subject and a verb of its own."""
    has_verbs = all(any(word.tag in _VERBS for word in clause.words) for clause in (first, second))
    return has_verbs and second.words[0].tag is Tag.ARTICLE


def _is_relative(clause: ProseClause, previous: ProseClause | None) -> bool:
    """As in "…, which gives", as opposed to "we hope that"."""
    return all(joint.text != "that" for joint in clause.joints) or bool(previous and previous.is_whole)


def _is_free(clause: ProseClause, previous: ProseClause | None, framed: bool) -> bool:
    """Whether the clause stands by itself, or hangs on one that is asserted."""
    tag = clause.opener.tag
    if previous is None:
        return True
    sound = previous.is_whole and previous.cue is not Cue.DOUBT
    if clause.borrows and _has_lone_object(previous):
        return previous.presupposes and clause.joined_by(Tag.WHICH) and clause.joined_by(Tag.COMMA)
    if clause.borrows:
        # In "the rank of A, which is positive", the subject may be either.
        assert previous.parse is not None
        return sound and (not clause.joined_by(Tag.WHICH) or len(previous.parse.parts) <= 3)
    if clause.continues:
        return sound or not framed
    if tag in (Tag.WHERE, Tag.WITH, Tag.SUCH):
        last = previous.words[-1]
        after_formula = bool(last.slots) if tag is Tag.WHERE else tag is Tag.WITH and last.tag in RELATIONS
        bound = previous.is_whole and previous.parse is not None and previous.opener.tag is not Tag.THERE
        bound = bound and sound and not _ends_in_object(previous)
        bound = bound or (tag is not Tag.WHERE and previous.presupposes and _introduces(previous))
        # In "unlike the Gaussian case, where …", the clause holds in that case only.
        of_a_case = tag is Tag.WHERE and not (previous.slots or previous.is_whole or _has_verb(previous))
        return bound or (clause.joined_by(Tag.COMMA, Tag.AND) and not of_a_case) or after_formula
    if tag is Tag.GIVES:
        return previous.is_subordinate or previous.words[0].text.endswith("ing") or _only_points(previous) or sound
    if tag in (Tag.THEN, Tag.PLAIN) and clause.opener.text.startswith(("we ", "it ")):
        if previous.opener.tag is Tag.FOR and not (previous.is_whole or previous.slots):
            return False  # "for the first group we have n = m"
        return not framed or _has_verb(previous) or previous.words[0].text.endswith("ing")
    return True


def _has_verb(clause: ProseClause) -> bool:
    """A clause with a subject of its own, as opposed to "In steady state"."""
    return clause.words[0].tag in (Tag.ARTICLE, Tag.PRONOUN, Tag.NAME) or any(w.tag in _VERBS for w in clause.words)


def _introduces(clause: ProseClause) -> bool:
    """It ends in "a function f", which the next clause specifies."""
    last = clause.parse.parts[-1] if clause.parse and clause.opener.tag is not Tag.THERE else None
    phrase = last.phrase if isinstance(last, Named) else last
    is_all = last is phrase and len(clause.words) == len(getattr(phrase, "words", ())) + 1  # "some authors scale"
    return isinstance(phrase, Phrase) and phrase.determiner == "a" and not (is_all and clause.opener.tag is Tag.PLAIN)


def _ends_in_object(clause: ProseClause) -> bool:
    """As in "S is the set of all x", where a following "such that" binds x."""
    last = clause.parse.parts[-1] if clause.parse and len(clause.parse.parts) > 3 else None
    return isinstance(last, Named) and last.phrase.determiner == "any"


def _only_points(clause: ProseClause) -> bool:
    return all(word.tag in (Tag.PRONOUN, Tag.REFERENCE) for word in clause.words[-1:])


def _qualifies(following: ProseClause, clause: ProseClause) -> bool:
    """Whether a clause takes back or limits the one before it, as in "x > 0 if …" or "…, at least roughly"."""
    if following.joined_by(Tag.AND, Tag.STOP, Tag.WHICH) or not any(word.slots for word in clause.words):
        return False
    tag, first = following.opener.tag, following.words[0].tag if following.words else None
    if not following.continues and tag is Tag.GIVES:
        return clause.opener.tag in (Tag.PLAIN, Tag.THEN) and any(word.tag in RELATIONS for word in clause.words)
    if clause.is_subordinate and following.parse is not None:
        return False
    if not following.continues:
        return tag is Tag.IF or (tag is Tag.FOR and not following.is_whole)
    if clause.is_subordinate:
        return following.words[0].text == "or"
    if following.words[-1].tag is Tag.REFERENCE:
        return False
    fragment = first not in (Tag.ARTICLE, Tag.PRONOUN, Tag.NAME, Tag.VALUE, Tag.REFERENCE, *RELATIONS)
    return clause.is_whole and not following.is_whole and fragment


def _withdraw(found: Sequence[ProseClause], last: ProseClause) -> None:
    """With the clauses that "and" joins to it."""
    for clause in reversed(found[: found.index(last) + 1]):
        clause.cue = Cue.DOUBT
        clause.presupposes &= not clause.is_whole
        if not clause.continues:
            break
