"""What one sentence says: of which symbols, in what words, and how each of its formulas is meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from ....symbolic.terms.term import NAMED, Op, plain
from ..formulas.chains import Chain, enumerates
from ..sources.blocks import Formula
from .clauses import ProseClause, clauses
from .conventions import Construct, conventions
from .declarations import DEPENDENCE, Declaration, Stance
from .framing import PLACES, Framing, framing, is_of_the_working
from .grounds import grounds
from .hints import EVERY_SYMBOL, Hint, hints, speaks_of_symbols
from .lexicon import IN_PHRASE, SYMBOLS, Tag
from .meaning import ClauseReader, Meaning
from .mentions import mentions
from .phrases import singular
from .sentences import Cue, Sentence
from .words import Formulas, Word, as_text, subjects_of, tagged

_DEFINITE = frozenset({"positive-definite", "positive-semidefinite"})
_ORDERS = ("<", ">", "\\le", "\\ge")
_SOME = frozenset({"large", "small", "most", "almost", "many", "even", "odd"})
_OTHER_CASE = re.compile(r"^\W*(we )?(now|next|finally)\b[^⟦]* the (remaining|other|opposite) ")
_OF_MATRICES = re.compile(r"\b(operator|spectral|nuclear|trace|matrix|matrices)\b")
_RETRACTION = re.compile(
    r"((^|\bwe |\bus )(drop|relax|remove|lift|abandon)(p?ing)?|\bwithout) (this|that|the|these)( \w+)? "
    r"(assumption|hypothes[ie]|condition|restriction|requirement)s?( ,|$| and| we)"
    r"|\b(no longer|not) (assume|require)( \w+)?$"
    r"|\bif (this|that)( \w+)? (fails|is false|does not hold|is not (so|true|the case))"
    r"|\b(this|that) (assumption|hypothesis|condition|property) (\w+ ){0,2}(lost|fails?|violated|false)\b"
    r"|^(, )?(this|that)( \w+)? (is only true|is true only|holds only|only holds|fails|is no longer|no longer holds)\b"
)

_ARITHMETIC = re.compile(r"[-+/]|\\cdot|\\times|(\\\w+?)?GF\(.*|\\mathbb(F_|Z_[2-9p]|Z/).*")


def read_sentence(sentence: Sentence, formulas: Formulas, leads_on: bool) -> Meaning:
    """A sentence that `leads_on` is completed by a display."""
    words, links = tagged(sentence.lower, formulas)
    meaning = Meaning(conventions=list(conventions(words, sentence.formulas, formulas)), links=links)
    meaning.framing.update(framing(sentence.lower, words, leads_on))
    is_convention = "throughout" in links and not formulas and Framing.REMARK in meaning.framing
    if is_convention or any(map(_speaks_of_arithmetic, sentence.formulas)):
        meaning.framing.add(Framing.OPERATION)
    if _retracts(words):
        links.add("retraction")
    if _OTHER_CASE.search(sentence.lower):
        links.add("turn")
    found = clauses(words) if formulas or leads_on or speaks_of_symbols(words) else []
    meaning.hints += hints(found, formulas)
    stated = {convention.construct for convention in meaning.conventions}
    for construct in (each for each in mentions(words, sentence.formulas) if each not in stated):
        of_matrices = construct is Construct.NORM and _OF_MATRICES.search(sentence.lower)
        meaning.hints.append((EVERY_SYMBOL, Hint.MATRIX_NORM if of_matrices else construct))
    found = found if formulas or leads_on else []
    for clause in (clause for clause in found if _goes_on_in_words(clause, formulas)):
        clause.cue, clause.presupposes = Cue.DOUBT, False
    for position, clause in enumerate(found):
        later = found[position + 1 : position + 3]
        ClauseReader(meaning, clause, formulas, leads_on and not any(each.words for each in later)).read()
    for clause, following in pairwise(found[: -1 if leads_on else None]):
        _note_unread_sequel(meaning, clause, following)
    _relate_to_the_rest(meaning, formulas)
    _withdraw_weakened(meaning, found)
    if formulas and words[0].tag is Tag.LET:
        picked = (each for each in meaning.declarations if each.unread or (each.noun == "index" and each.derived))
        meaning.hints += ((name, Hint.PICKED) for each in picked for name in each.names)
    _limit_to_ranges(meaning, found, formulas)
    _limit_to_conditions(meaning, found, formulas)
    _limit_to_value(meaning, found, formulas)
    _limit_to_frame(meaning, found, formulas)
    _note_nouns(meaning, words, leads_on)
    meaning.stances |= dict.fromkeys(sentence.goals, Stance(Cue.DOUBT))
    _withdraw_respective(meaning, found, sentence)
    meaning.has_unread_limits = any(_may_limit(clause) for clause in found if not clause.is_whole)
    meaning.only_qualifies = all(map(_qualifies_throughout, found)) and all(
        word.tag is not Tag.AND for word in words[-1:]
    )
    if formulas and sentence.is_inexact:
        meaning.stances = {slot: stance for slot, stance in meaning.stances.items() if _is_supposed(stance)}
    elif formulas:
        meaning.grounds += (slot for slot in grounds(words, formulas) if slot not in sentence.goals)
    meaning.has_unread_grounds = any(
        _is_unread_ground(meaning, *pair) for pair in zip(found, [*found[1:], None], strict=False)
    )
    # In "the cross term vanishes, and …", the words come before the formula as its reason.
    meaning.has_unread_grounds |= leads_on and not formulas and len(words) > 2 and words[-1].text == "and"
    return meaning


def _goes_on_in_words(clause: ProseClause, formulas: Formulas) -> bool:
    """In "let a = b plus noise", the words are part of the right side."""
    if clause.parse is None or clause.parse.rule != "elliptical" or clause.continues:
        return False
    subject, first = clause.words[:2]
    is_equation = any(chain.signs == ["="] for slot in subject.slots for chain in formulas[slot])
    return is_equation and first.text in ("plus", "minus", "times", "modulo", "up")


def _speaks_of_arithmetic(formula: Formula) -> bool:
    """Prose writes + by itself only to say what it means, and GF(2) or 𝔽₂ to say where it is taken."""
    return bool(_ARITHMETIC.fullmatch("".join(token.text for token in formula.tokens[:16] if token.text not in "{ }")))


def _qualifies_throughout(clause: ProseClause) -> bool:
    """As "for all x > 0" does. "For some x > 0" does not, nor does a second main clause."""
    is_another = clause.joined_by(Tag.STOP) or (clause.joined_by(Tag.COMMA) and clause.joined_by(Tag.AND))
    is_another |= bool(clause.joints) and clause.opener.tag in (Tag.PLAIN, Tag.THEN)
    is_existential = clause.opener.tag is Tag.FOR and any(word.meaning == "a" for word in clause.words[:1])
    return not (is_another or is_existential or clause.opener.tag is Tag.THERE)


def _may_limit(clause: ProseClause) -> bool:
    """As "at integer points" and "all terms but the first" may, and "the loss of the model is" does not."""
    limiting = (Tag.PREPOSITION, Tag.HAVING, Tag.HEDGE, Tag.VALUE)
    is_subordinate = clause.opener.text in ("where", "for", "from") or clause.joined_by(Tag.WHICH)
    is_subordinate |= any(joint.text == "but" for joint in clause.joints)
    return is_subordinate or any(word.tag in limiting and word.text not in ("of", "by") for word in clause.words)


def _withdraw_respective(meaning: Meaning, found: Sequence[ProseClause], sentence: Sentence) -> None:
    """In "A and B are symmetric and diagonal, respectively", neither is said of both."""
    for clause in found if "respectively" in sentence.lower else ():
        if len(clause.slots) > 1 and clause.words[-1].tag is Tag.PROPERTY:
            for declaration in (each for each in meaning.declarations if each.slot in clause.slots):
                declaration.stance, declaration.unread = Stance(Cue.DOUBT), as_text(clause.words)


def _withdraw_weakened(meaning: Meaning, found: Sequence[ProseClause]) -> None:
    """ "Positive definite" takes symmetry for granted, and "a minimiser" a search over all points."""
    denies_symmetry = any(word.meaning == "any" and "symmetric" in word.text for each in found for word in each.words)
    denies_symmetry |= any(each.denied and each.says("symmetric") for each in meaning.declarations)
    is_plain = all(each.is_whole and each.opener.text != "subject to" for each in found)
    for declaration in meaning.declarations:
        extreme = [fact for fact in declaration.properties if str(fact.data).endswith("-at")]
        if denies_symmetry and declaration.says(*_DEFINITE):
            declaration.traits, declaration.unread = declaration.traits - _DEFINITE, "not symmetric"
        elif extreme and (not is_plain or any(each.denied for each in meaning.declarations)):
            declaration.properties = [fact for fact in declaration.properties if fact not in extreme]
            declaration.unread = declaration.noun


def _is_supposed(stance: Stance) -> bool:
    return stance.cue in (Cue.DEFINE, Cue.ASSUME, Cue.CASE)


def _retracts(words: Sequence[Word]) -> bool:
    """Whether it takes back what was last supposed: "we drop this assumption", "this holds only locally"."""
    text = as_text(words)
    return bool(_RETRACTION.search(text)) and not any(word.tag is Tag.REFERENCE for word in words)


def _note_unread_sequel(meaning: Meaning, clause: ProseClause, sequel: ProseClause) -> None:
    """In "n is the size, which is at least four", the words without a subject still speak of n."""
    if sequel.is_whole or not (clause.is_whole and sequel.continues and sequel.words) or sequel.joined_by(Tag.STOP):
        return
    if sequel.joined_by(Tag.WHICH) or sequel.words[0].tag in (Tag.BE, Tag.HAS, Tag.HEDGE) or clause.cue is Cue.DOUBT:
        for declaration in (each for each in meaning.declarations if each.slot == next(iter(clause.slots), None)):
            declaration.unread = declaration.unread or as_text(sequel.words)


def _relate_to_the_rest(meaning: Meaning, formulas: Formulas) -> None:
    """Words that were not read may tie their subject to a symbol of any later clause: "m is redrawn for each i"."""
    for declaration in (each for each in meaning.declarations if each.unread):
        later = (term for chains in formulas[declaration.slot + 1 :] for term in subjects_of(chains))
        declaration.others |= {term.data for term in later if term.op is Op.SYMBOL}.difference(declaration.names)


def _limit_to_ranges(meaning: Meaning, found: Sequence[ProseClause], formulas: Formulas) -> None:
    """What is said "for x > 0" holds there only, and what is said "for n = 2" or "for some i" does not last."""
    for position, clause in enumerate(found):
        if clause.opener.tag is not Tag.FOR or not clause.is_whole:
            continue
        trailing = position > 0 and not clause.continues and not clause.joined_by(Tag.AND, Tag.STOP)
        trailing = trailing and bool(found[position - 1].slots) and found[position - 1].opener.tag is not Tag.FOR
        limited = found[position - 1 : position] if trailing else found[position + 1 : position + 4]
        chains = [chain for slot in clause.slots for chain in formulas[slot]]
        ranges = tuple(slot for slot in clause.slots if any(chain.signs for chain in formulas[slot]))
        own = [each for each in meaning.declarations if each.slot in clause.slots]
        special = any(chain.signs == ["="] and not enumerates(chain) for chain in chains) or any(
            each.unread for each in own
        )
        # An adverb or an adjective picks some of the values: "for all sufficiently large n".
        special |= any(word.text.endswith("ly") or word.text in _SOME for word in clause.words if word.tag is Tag.WORD)
        if trailing and clause.words[0].text == "some":
            special |= any(each.names[0] in _arguments(limited[0], formulas) for each in own)
        for other in (other for other in limited if other.opener.tag is not Tag.FOR):
            for slot in other.slots:
                meaning.stances[slot] = _limited(meaning.stance(slot), special, trailing, ranges)
            for declaration in (each for each in meaning.declarations if each.slot in other.slots):
                is_local = declaration.has_property and _bounds_an_argument(chains, declaration)
                declaration.stance = _limited(declaration.stance, special or is_local, trailing, ranges)


def _bounds_an_argument(chains: Sequence[Chain], declaration: Declaration) -> bool:
    """In "f is increasing for x > 0" the x is where f is taken, and in "fₖ is convex for k > 0" it is not."""
    bounded = {name for chain in chains if chain.signs and chain.signs[0] in _ORDERS for name in chain.names}
    indices = (part for subject in declaration.subjects for part in subject.args[: subject.data.count("#")])
    return bool(bounded) and all(bounded.isdisjoint(index.names) for index in indices) and bounded <= set("xyzrstu")


def _limit_to_conditions(meaning: Meaning, found: Sequence[ProseClause], formulas: Formulas) -> None:
    """ "Given Z, X and Y are independent" says nothing of their joint law."""
    first = found[0] if found else None
    if first is None or first.opener.text != "given" or not first.words:
        return
    if first.words[0].tag is not Tag.NAME and not (first.words[0].meaning == "the" and first.words[-1].tag is Tag.NAME):
        return
    for declaration in (each for each in meaning.declarations if each.says(*DEPENDENCE) or each.random):
        given = [term for term in subjects_of(formulas[first.slots[0]]) if term not in declaration.subjects]
        if given and declaration.says(*DEPENDENCE):
            declaration.attributes.setdefault("given", given)
        elif given:
            declaration.stance = replace(declaration.stance, cue=Cue.DOUBT)


def _limit_to_value(meaning: Meaning, found: Sequence[ProseClause], formulas: Formulas) -> None:
    """What holds "given Z = 0" does not outlast that value."""
    for clause, following in pairwise(found):
        chains = [chain for slot in clause.slots for chain in formulas[slot]]
        is_a_value = len(chains) == 1 and chains[0].signs == ["="] and chains[0].read and not chains[0].terms[1].names
        if is_a_value and clause.opener.text in ("given", "with") and not following.joined_by(Tag.AND):
            for slot in following.slots:
                meaning.stances[slot] = _limited(meaning.stance(slot), True, False, ())


def _limit_to_frame(meaning: Meaning, found: Sequence[ProseClause], formulas: Formulas) -> None:
    """ "Inside the sphere" and "for the first m rounds" may say at which arguments or indices a formula holds."""
    if not (found and _opens_with_frame(found[0])):
        return
    for slot, stance in meaning.stances.items():
        heads = (plain(chain.terms[0]) for chain in formulas[slot] if chain.read and chain.signs)
        if stance.cue in (Cue.NEUTRAL, Cue.FOLLOWS) and any(head.op in (Op.APPLY, Op.INDEXED) for head in heads):
            meaning.stances[slot] = replace(stance, cue=Cue.DOUBT, if_new=False)


def _opens_with_frame(clause: ProseClause) -> bool:
    """Words that were not read stand before its subject."""
    if clause.is_whole or not clause.words or clause.words[-1].tag is Tag.REFERENCE:
        return False
    if clause.opener.tag is Tag.FOR:
        return clause.words[0].meaning != "any"
    lead = list(takewhile(lambda word: word.tag is not Tag.ARTICLE, clause.words))
    is_plain = all(word.tag in (Tag.WORD, Tag.PREPOSITION, Tag.HEDGE) for word in lead)
    return is_plain and 0 < len(lead) < len(clause.words) and not lead[0].text.endswith(("ly", "ing", "by"))


def _arguments(clause: ProseClause, formulas: Formulas) -> set[str]:
    terms = (
        inner for slot in clause.slots for chain in formulas[slot] for term in chain.terms for inner in term.walk()
    )
    return {name for term in terms if term.op in NAMED for argument in term.args for name in argument.names}


def _limited(stance: Stance, special: bool, trailing: bool, ranges: tuple[int, ...]) -> Stance:
    if stance.cue is Cue.DOUBT or stance.opener is Tag.HAVING:
        return stance
    if special:
        return replace(stance, cue=Cue.DOUBT if trailing else Cue.CASE)
    return replace(stance, ranges=(*stance.ranges, *ranges))


def _note_nouns(meaning: Meaning, words: Sequence[Word], leads_on: bool) -> None:
    for start, end in _definite_phrases(words):
        nouns = [singular(word) for word in words[start:end] if word.tag in (Tag.NOUN, Tag.WORD)]
        if end == len(words) or words[end].tag not in SYMBOLS:
            meaning.nouns.update(nouns)
            if nouns and not is_of_the_working(nouns[-1]):
                _note_kind(meaning, words[: start - 1][-1:], nouns)
            has_verb = end < len(words) and words[end].tag in (Tag.BE, Tag.HAS, Tag.HEDGE, Tag.VERB, Tag.MAY_BE)
            if start == 1 and nouns and has_verb and not leads_on and not any(word.slots for word in words):
                meaning.remarks[nouns[-1]] = " ".join(word.text for word in words[end:])


def _note_kind(meaning: Meaning, before: Sequence[Word], nouns: Sequence[str]) -> None:
    place = [word.text for word in before if word.text in PLACES]
    meaning.kinds[nouns[-1]] = kind = " ".join([*place, *nouns[:-1]])
    if kind and (place or any(word.tag in (Tag.PREPOSITION, Tag.HAVING) for word in before)):
        meaning.owners.add(nouns[-1])


def _definite_phrases(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    for position, word in enumerate(words):
        if word.tag is Tag.ARTICLE and word.meaning in ("the", "any"):
            end = position + 1
            while end < len(words) and words[end].tag in IN_PHRASE - {Tag.ARTICLE}:
                end += 1
            yield position + 1, end


def _is_unread_ground(meaning: Meaning, clause: ProseClause, following: ProseClause | None) -> bool:
    if all(word.tag in (Tag.REFERENCE, Tag.PRONOUN) for word in clause.words) or clause.words[-1].tag is Tag.REFERENCE:
        return False
    if clause.is_whole:
        understood = not any(each.unread for each in meaning.declarations if each.slot in clause.slots)
        if understood and clause.cue is not Cue.DOUBT:
            return False
    fronted = clause.words[0].tag in (Tag.PREPOSITION, Tag.HEDGE) or clause.words[0].text.endswith("ing")
    concludes = following is not None and following.opener.tag is Tag.THEN and " " not in following.opener.text
    supposes = clause.opener.tag is Tag.ASSUME and not clause.slots  # "if we assume independence,"
    return clause.is_subordinate or supposes or concludes or (fronted and not clause.joined_by(Tag.WHICH))
