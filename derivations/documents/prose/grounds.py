"""The formulas that a sentence gives as its reasons: "the last step uses a + b = 1"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .lexicon import RELATIONS, Tag
from .words import Formulas, Word

_REACH = 8  # words from the one that offers a reason to the formula
_OFFERS = re.compile(
    r"by|us(e|es|ed|ing)|since|because|as|due|thanks|together|according to|fact"
    r"|by (setting|taking|substituting)|recall(ing)?|see|it follows.*|.* fact that"
)
_FOLLOWS = re.compile(r"\b(is|are|follows?|comes?|results?|obtained|derived|know|recall|\w+ly|,)$")
_ONLY_AIMS = re.compile(
    r"(show|prov|verify|check|claim|want|need|hop|guess)(e|ing)?"
    r"|suffices|contradict\w+|wrong\w*|false"
)


def grounds(words: Sequence[Word], formulas: Formulas) -> Iterator[int]:
    """Their slots. A reason that comes with a condition of its own is left out."""
    reach = 0
    for position, word in enumerate(words):
        if word.tag in (Tag.HEDGE, Tag.MAY_BE) or _ONLY_AIMS.fullmatch(word.text):
            return
        cites = position > 0 and words[position - 1].tag is Tag.REFERENCE and word.tag is Tag.GIVES
        before = words[position - 1].text if position else "is"
        if word.text == "as" and position > 1 and words[position - 2].text == "as":
            reach = 0  # "as soon as" names a moment
        elif word.tag is Tag.ASSUME or (before, word.text) == ("used", "to"):
            reach = 0
        elif cites or (word.text == "from" and _FOLLOWS.search(before)) or _OFFERS.fullmatch(word.text):
            reach = _REACH
        elif word.tag in (Tag.STOP, Tag.IF, Tag.FOR, Tag.THEN):
            reach = 0
        elif word.tag in RELATIONS and reach:
            yield from () if _is_limited(words[position + 1 : position + 5], formulas) else word.slots
            reach = _REACH
        else:
            reach = max(reach - 1, 0)


def _is_limited(after: Sequence[Word], formulas: Formulas) -> bool:
    if not after:
        return False
    if after[0].tag is Tag.FOR:
        signs = (sign for word in after for slot in word.slots for chain in formulas[slot] for sign in chain.signs)
        return any(sign != "\\in" for sign in signs)
    is_place = after[0].tag is Tag.PREPOSITION and after[0].text in ("to", "on", "near", "for")
    return is_place or after[0].tag in (Tag.IF, Tag.HEDGE, Tag.BE, Tag.MAY_BE)


def gives_a_reason(remark: str) -> bool:
    """Whether the formulas among the words beside a row are meant to hold."""
    return not re.search(r"\b(not|no|if|iff|or|unless|when|otherwise|(?<!due )to|at)\b", remark.lower())
