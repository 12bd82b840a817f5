"""The clauses that say "for all x", in a sentence that does nothing to limit them."""

from __future__ import annotations

from .clauses import ProseClause, clauses
from .lexicon import Tag
from .sentences import Sentence
from .words import Formulas, tagged


def universal_slots(sentence: Sentence, formulas: Formulas, leads_on: bool = False) -> tuple[list[int], bool]:
    """The formulas that name the variables, and whether other words may restrict them or depend on them."""
    found = clauses(tagged(sentence.lower, formulas)[0]) if "for " in sentence.lower else []
    starts = [position for position, clause in enumerate(found) if _is_universal(clause)]
    if not starts:
        return [], False
    hedged = any(c.opener.tag is Tag.IF or any(word.tag is Tag.HEDGE for word in c.words) for c in found)
    later = [clause for clause in found[starts[0] :] if not _is_universal(clause)]
    limited = hedged or not all(map(_only_states, later)) or sum(bool(c.slots) for c in later) + leads_on > 1
    return [slot for position in starts for slot in found[position].slots], limited


def may_limit(sequel: Sentence, formulas: Formulas) -> bool:
    """Whether the words after a display go on with its sentence, other than by "for all", "where" or "and"."""
    if not sequel.text[:1].islower():
        return False
    words = tagged(sequel.lower, formulas)[0]
    return bool(words) and words[0].tag not in (Tag.WHERE, Tag.AND) and not universal_slots(sequel, formulas)[0]


def _is_universal(clause: ProseClause) -> bool:
    is_plain = clause.parse is not None and clause.parse.rule == "introduction" and len(clause.parse.parts) == 1
    return clause.opener.tag is Tag.FOR and is_plain and clause.words[0].meaning == "any"


def _only_states(clause: ProseClause) -> bool:
    """It is empty, as "we have" is before a display, or it is one relation that is no condition."""
    if clause.opener.tag not in (Tag.PLAIN, Tag.THEN, Tag.FOR):
        return False
    states = clause.opener.tag is Tag.THEN or (clause.continues and not clause.joined_by(Tag.AND))
    return not clause.words or (states and [word.tag for word in clause.words] == [Tag.RELATION])
