"""What the small words of a sentence show of its place in the argument, though its other words are not known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile, groupby, takewhile

from .lexicon import JOINTS, OPENERS, RELATIONS, Tag
from .words import Word, as_text

# Words for the text itself, and for its working. One that is missing here makes a verdict more cautious.
_OF_THE_WORKING = re.compile(
    r"(step|line|term|side|hand|form|formula|equation|identit|rule|definition|notation|example"
    r"|section|appendix|chapter|proof|above|below|previous|last|latter|former|easy|easily|little|direct"
    r"|lemma|theorem|result|expression|bracket|numerator|denominator|detail|word|summary|total|sum|end|order|turn"
    r"|calculation|computation|completeness|reference|brevity|simplicity|bound|instance|way|follow"
    r"|expan[ds]|simplif|substitut|rearrang|collect|combin|factor|cancel|multipl|divid|add|subtract|integra|differentia"
    r"|deriv|evaluat|comput|calculat|rewrit|insert|plug|appl|solv|obtain|check|verif|straightforward)"
    r"(e?[sd]?|y|ies|ying|ied|ing|ming|ging|t?ion|t(e[sd]?|ing)|ly)"
)
_OPERATIONS = re.compile(
    r"(arithmetic|operation|convention|addition|subtraction|multiplication|division|prime|numeral)s?|equalities"
)
_DERIVING = frozenset({"we get", "we obtain", "we find", "we find that"})
PLACES = frozenset(
    {"inside", "outside", "out", "above", "below", "beyond", "beneath", "behind", "away", "far", "until"}
)
_FINITE = (Tag.BE, Tag.MAY_BE, Tag.HAS)
_CLAUSE_ENDS = (Tag.COMMA, Tag.STOP, Tag.AND, Tag.THEN, Tag.GIVES)
_OBJECTS = (Tag.NAME, Tag.ARTICLE)
_FOR_IDENTITIES = frozenset({"identity", "formula", "expansion", "following", "result", "equality", "fact"})
_SUBJECTS = frozenset({"we", "us", "it", "this", "these", "one", "i"})
_PAST = re.compile(r"\w+[^e]ed|had|wrote|gave|took|said|got|found|thought")
_CONTRAST = re.compile(
    r"^\W*(\w+ )?(now|next|but|however|yet|later|afterwards?|elsewhere)\b|\b(instead|contrast|remains)\b"
)
_NAMES_A_CASE = re.compile(
    r"((in|for) )?the (?!same |former |latter |present )([\w-]+ ){0,2}case\b"
    r"|the (reverse|opposite|converse) |without (?!\w+ing\b)"
)
_REASONING = re.compile(r"^\W*(\w+ing|by|as|from|since)\b|\b(we (have|get|know|see|obtain)|assum\w+|using)\b")
_NEGATED_VERB = re.compile(
    r"(\b(is|are|do|does|did|need|may|can|will) not|\bcannot|n't|\bnever|\bno longer)"
    r"(?! (\w+ )?(hard|difficult|only|surprising)\b)(?!.* (is|are)\b)"
)
_ABSURD = re.compile(r"\b(contradict\w+|absurd\w*|impossible|nonsense)\b")
_NOTATES = re.compile(
    r"\b(we (write|label|measure|represent)|writing|(is|are) (written|printed|labell?ed|measured|represented))\b"
)
_ANNOUNCED = re.compile(r"\b(for|towards?|by|to \w+|seeking) (the sake of |way of )?(a )?contradiction")


class Framing(Enum):
    SETTING = auto()  # "In binary, …"
    PLACE = auto()  # "On E, …", "under the null hypothesis, …"
    CASE = auto()  # "If the graph has a cycle, …"
    OTHER_CASE = auto()  # "In the correlated case, …", "without convexity, …"
    CONTRAST = auto()  # "Now add friction."
    CONCLUSION = auto()  # "Then we are done."
    CONTRADICTION = auto()  # "This is absurd."
    NARRATIVE = auto()  # "Prey are abundant, with x > K": it starts in unknown words
    REMARK = auto()  # "The two waves are in phase": it speaks of things that have no letter
    REPORT = auto()  # "The pupil wrote …", "the roots of …": the display is spoken of
    ACTION = auto()  # "We rescale the columns": the author does something, and it is no calculation
    PRONOUN = auto()  # "We sort them"
    OBJECTION = auto()  # "…, so there is no solution"
    HEDGE = auto()  # "Prove or refute:", "the null hypothesis reads", "all x with": the display need not hold
    DENIAL = auto()  # "We do not have …": the display is said not to hold
    OPEN = auto()  # "We stop when …", "one might hope that …": the display holds only sometimes
    OPERATION = auto()  # "All divisions discard the remainder"
    NOTATION = auto()  # "Points are written in homogeneous coordinates"


def framing(text: str, words: Sequence[Word], leads_on: bool) -> Iterator[Framing]:
    """`text` is in lower case. A sentence that `leads_on` is completed by a display."""
    pieces = [list(piece) for is_joint, piece in groupby(words, _is_boundary) if not is_joint]
    in_words = not any(word.slots for word in words)
    is_set = bool(pieces) and _is_setting(words, pieces[0])
    is_absurd = bool(_ABSURD.search(text)) and not _ANNOUNCED.search(text)
    denies = any(word.text in ("no", "not", "never") or word.text.endswith((" not", "no longer")) for word in words)
    remarks = pieces[:-1] if leads_on and pieces and _names_a_quantity(pieces[-1], words[-1]) else pieces
    # In "working out the cube, we get", the author only calculates.
    derives = leads_on and bool(words) and words[-1].text in _DERIVING
    remarks = [piece for piece in remarks if not derives or any(word.tag in _FINITE for word in piece)]
    acts, texts = not leads_on and _acts(words), [word.text for word in words]
    completed = _last_clause(words) if leads_on else ()
    found = {
        Framing.SETTING: is_set,
        Framing.PLACE: bool(pieces) and _is_a_place(pieces[0]),
        Framing.CASE: _supposes_in_words(words),
        Framing.OTHER_CASE: bool(_NAMES_A_CASE.match(as_text(words[:5]))) or " the general " in text,
        Framing.CONTRAST: bool(_CONTRAST.search(text)) or (denies and in_words),
        Framing.CONCLUSION: any(word.tag in (Tag.THEN, Tag.GIVES) for word in words),
        Framing.CONTRADICTION: is_absurd,
        Framing.NARRATIVE: bool(pieces) and _is_in_words(pieces[0]) and not _REASONING.search(text),
        Framing.REMARK: (is_set and not derives) or any(map(_is_remark, remarks)),
        Framing.REPORT: leads_on and bool(pieces) and _reports(pieces[-1], words[-1]),
        Framing.ACTION: acts,
        Framing.PRONOUN: acts and not {"it", "them"}.isdisjoint(word.text for word in words),
        Framing.OBJECTION: in_words and (is_absurd or _objects(words)),
        Framing.HEDGE: leads_on and bool(words) and _hedges(words),
        Framing.DENIAL: bool(_NEGATED_VERB.search(as_text(completed))),
        Framing.OPEN: _leaves_open(completed),
        Framing.OPERATION: any(map(_is_an_operation, ["", *texts], texts, [*texts[1:], ""])),
        Framing.NOTATION: not leads_on and bool(_NOTATES.search(text)) and any(map(_is_of_other_things, pieces)),
    }
    return (each for each, holds in found.items() if holds)


def _last_clause(words: Sequence[Word]) -> Sequence[Word]:
    backwards = dropwhile(lambda word: word.text == ":", reversed(words))
    return list(takewhile(lambda word: word.tag not in _CLAUSE_ENDS, backwards))[::-1]


def _leaves_open(words: Sequence[Word]) -> bool:
    is_unreal = any(word.text in ("might", "could", "should", "until", "unless", "whether") for word in words)
    is_unreal |= any(word.text in ("iff", "if and only if", "only if", "only when", "either") for word in words[-1:])
    return is_unreal or any(word.tag is Tag.IF or word.text in ("for", "need") for word in words[-1:])


def _hedges(words: Sequence[Word]) -> bool:
    if words[-1].tag in (Tag.WITH, Tag.HAVING, Tag.SUCH) and len(words) > 1 and words[-1].text != "so that":
        return words[-2].tag is not Tag.COMMA
    is_drawn = any(word.tag in (Tag.THEN, Tag.GIVES) for word in words)
    names_it = words[0].meaning == "the" and any(word.tag is Tag.STATEMENT for word in words[1:3])
    names_it |= words[-1].tag is Tag.STATEMENT
    return (names_it and not is_drawn) or any(word.text in ("whether", "or") for word in words[:4])


def _is_an_operation(before: str, word: str, after: str) -> bool:
    """ "The sum" and "a sum of" are quantities, and "by division" is a way of working."""
    if word.removesuffix("s") in ("sum", "product"):
        return before in ("", ";", "a", "all", "with") and after != "of"
    if word in ("added", "multiplied"):
        return before == "are" and after in ("by", "as", "in")
    is_generic = before not in ("the", "this", "by") or word in ("arithmetic", "convention")
    return is_generic and bool(_OPERATIONS.fullmatch(word))


def _is_boundary(word: Word) -> bool:
    return word.tag in JOINTS or word.tag in OPENERS


def _names_a_quantity(piece: Sequence[Word], last: Word) -> bool:
    """The last words before a display may only say what it computes, as "the loss equals" does."""
    is_definite = piece[0].tag is Tag.PRONOUN or piece[0].meaning in ("the", "any")
    return not _is_boundary(last) and (is_definite or last.tag is not Tag.WORD)


def _is_in_words(piece: Sequence[Word]) -> bool:
    is_plain = not any(word.slots or word.tag is Tag.REFERENCE for word in piece)
    return is_plain and any(word.tag is Tag.WORD for word in piece)


def is_of_the_working(word: str) -> bool:
    return bool(_OF_THE_WORKING.fullmatch(word))


def _is_of_other_things(words: Sequence[Word]) -> bool:
    """Less than a third of its unknown words are for the working."""
    working = sum(is_of_the_working(word.text) for word in words)
    return _is_in_words(words) and 3 * working < sum(word.tag is Tag.WORD for word in words)


def _is_remark(piece: Sequence[Word]) -> bool:
    """Without one known word, it may be in another language."""
    return len(piece) > 1 and any(word.tag is not Tag.WORD for word in piece) and _is_of_other_things(piece)


def _is_setting(words: Sequence[Word], piece: Sequence[Word]) -> bool:
    first = words[0]
    is_preposition = first.tag in (Tag.PREPOSITION, Tag.WITH, Tag.FOR) or first.text in PLACES
    if not is_preposition or first.text in ("by", "to", "from", "of"):
        return False
    states = piece[-1] is words[-1] and piece[-1].tag in RELATIONS  # "inside the horizon r < R"
    rest = piece[piece[0] is first : len(piece) - states]
    rest = rest[bool(rest) and rest[0].text in ("from", "of") :]  # "away from the wall"
    frame = [*rest[:1], *takewhile(lambda word: word.tag is not Tag.ARTICLE, rest[1:])]
    if first.text in PLACES:  # "inside the ball of radius R"
        frame = list(takewhile(lambda word: not word.slots, frame))
    return not any(word.tag is Tag.PRONOUN for word in frame[:1]) and _is_of_other_things(frame)


def _is_a_place(piece: Sequence[Word]) -> bool:
    first, *frame = piece
    points_back = any(word.tag in (Tag.PRONOUN, Tag.REFERENCE) or is_of_the_working(word.text) for word in frame[:3])
    is_everywhere = any(word.meaning == "any" for word in frame[:1])
    return first.text in ("on", "under", "at") and not (points_back or is_everywhere)


def _acts(words: Sequence[Word]) -> bool:
    """ "We", a verb that is not known, and an object. With a relation, the sentence says what comes of it."""
    if any(word.tag in RELATIONS or word.tag is Tag.REFERENCE for word in words):
        return False
    if [word.tag for word in words[:2]] == [Tag.WORD, Tag.NAME] and as_text(words[2:3]) in ("by", "with"):
        return _is_of_other_things(words[:1]) and not words[0].text.endswith("ing")  # "replace y by its negative"
    return any(
        subject.text == "we" and _is_of_other_things([verb]) and (thing.tag in _OBJECTS or thing.text in ("it", "them"))
        for subject, verb, thing in zip(words, words[1:], words[2:], strict=False)
    )


def _supposes_in_words(words: Sequence[Word]) -> bool:
    if _NAMES_A_CASE.match(as_text(words[:5])):
        return True
    if not words or words[0].tag not in (Tag.IF, Tag.ASSUME) or words[0].text.startswith(("in th", "we ")):
        return False
    condition = list(takewhile(lambda word: not _is_boundary(word), words[1:]))
    is_plain = not any(word.tag in (Tag.DECLARED, Tag.RELATION) or word.text == "we" for word in condition)
    return is_plain and any(word.tag in (*_FINITE, Tag.HEDGE) for word in condition)


def _reports(piece: Sequence[Word], last: Word) -> bool:
    """Of the words just before a display, whose subject is neither the author nor the working."""
    verb, tags = piece[-1], [word.tag for word in piece]
    if len(piece) < 2 or last.text == ",":
        return False
    if not _SUBJECTS.isdisjoint(word.text for word in piece) or not _is_of_other_things(piece[:-1]):
        return False
    if verb.text in ("of", "on", "for", "at") or (tags[-2] is Tag.ARTICLE and verb is last):
        return verb.text not in _FOR_IDENTITIES  # "the solutions of", "meet on the line"
    is_infinitive = tags[-3:] == [Tag.BE, Tag.PREPOSITION, Tag.WORD] and piece[-2].text == "to"
    is_past = bool(_PAST.fullmatch(verb.text)) and {*_FINITE, Tag.AS, Tag.HEDGE}.isdisjoint(tags[:-1])
    return is_infinitive or is_past or (last.text == "that" and verb.tag is Tag.WORD and tags[-2] is not Tag.ARTICLE)


def _objects(words: Sequence[Word]) -> bool:
    """Of the rest of a sentence, after its display."""
    return bool(re.match(r"(, )?(which (was|were) |(so|which|and|but)\b(?!.* we ).* no )", as_text(words)))
