"""What the build of a clause shows of its symbols, though its words are not known. A hint gives no fact."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile, takewhile

from ....symbolic.terms.term import NAMED, Op, Term, plain
from ..formulas.chains import listed
from .clauses import ProseClause
from .lexicon import IMPERATIVES, IN_PHRASE, SYMBOLS, Tag
from .words import Formulas, Word, as_text, subjects_of

EVERY_SYMBOL = "*"
_COPULAS = (Tag.BE, Tag.MAY_BE)
_FOR_SYMBOLS = frozenset({"variables", "quantities", "coefficients", "parameters", "symbols", "scalars", "numbers"})
# A kind of thing that is missing here costs a proof, and makes no false one.
_QUANTITIES = re.compile(
    r"(coefficient|weight|length|price|rate|size|count|value|level|cost|time|mass|distance|angle|factor|score|term"
    r"|power|output|input|error|residual|sample|bound|sum|mean|observation|measurement|fraction|ratio|threshold|hyperparameter|quantit|probabilit)(e?s|y|ies)?"
)
_WORKING = frozenset({"work", "compute", "calculate"})
_ORDINARY = frozenset({"real", "reals", "euclidean", "units", "coordinates"})
_ALGEBRA = re.compile(r"(groups?|rings?|algebras?|monoids?|operators?|quantum|(non-?|anti-?)?commut\w+)$")
_CHANGING = re.compile(r"(variable|varying|changing|dependent|non-?(uniform|constant))$(?<!independent)")
_NOT_COMMUTING = re.compile(r"\b(non-?|not (\w+ ){0,4})commut")
_OWN = re.compile(r"\b(own|different)\b")
_UNEQUAL = re.compile(
    r"\bfrom (\w+) to \1\b|\bfrom one \w+ to (another|the next)|^(is|are) not the same"
    r"|^(differs?|vary|varies) (between|across|among)"
    r"|^(is|are) (?!the |an? |fixed|constant|common|equal|identical|\w+ive )[^…]* (each|every) \w+$"
)
_SOURCES = frozenset({"from", "on", "according to", "at"})


class Hint(Enum):
    CLASSIFIED = auto()  # "σ is a permutation" says what kind of thing it is; "m is the mass" only names a quantity
    DERIVED = auto()  # "λ is a root of …" need not lie where its source does
    VARYING = auto()  # "m falls with time", as opposed to "λ weights the penalty"
    UNEQUAL = auto()  # "each household has its own c"
    PICKED = auto()  # "let k be the place of the largest", which may depend on the sample
    UPPER_INDEX = auto()  # "the iterate xᵏ"
    MATRIX_NORM = auto()  # the text names a norm of matrices
    ALGEBRA = auto()  # the text speaks of structures whose products need not commute


def hints(found: Sequence[ProseClause], formulas: Formulas) -> Iterator[tuple[str, Hint]]:
    for position, clause in enumerate(found):
        words, later = clause.words, found[position + 1 : position + 2]
        yield from ((EVERY_SYMBOL, hint) for hint in _of_every_symbol(words))
        for place, word in enumerate(words):
            before, after = _phrase(words[:place][::-1])[::-1], words[place + 1 :]
            lead = words[: place - len(before)]  # "the number of parameters p"
            is_subject = not lead or (bool(before) and lead[-1].text == "of" and len(_phrase(lead)) == len(lead) - 1)
            if is_subject and before and not after and later and later[0].joined_by(Tag.AND):
                after = _predicate_of(later[0].words)  # "the position x and the momentum p act on …"
            if word.tag in SYMBOLS:
                after = _without_owner(after) if is_subject and before else after
                names = [subject.data for slot in word.slots for subject in subjects_of(formulas[slot])]
                said = {*_of_apposition(before, after), *(_of_predicate(after, len(names)) if is_subject else ())}
                if is_subject and clause.opener.tag is Tag.LET and after and after[0].tag is Tag.WORD:
                    said.add(Hint.DERIVED)  # "let r solve …"
                if any(_ALGEBRA.search(each.text) for other in found for each in other.words):
                    said |= {Hint.CLASSIFIED} if not before else set()
                if place > 1 and words[place - 2].text in ("dependence", "dependency", "argument", "arguments"):
                    said.add(Hint.VARYING)
                if _differs_between_items(words, before, after if is_subject else ()):
                    said |= {Hint.VARYING, Hint.UNEQUAL}
                yield from ((name, hint) for name in names for hint in said)
            if word.slots and (_is_named(clause, before, after) or _is_one_of_a_run(word, words, formulas)):
                yield from ((name, Hint.UPPER_INDEX) for name in _raised(word, formulas))


def speaks_of_symbols(words: Sequence[Word]) -> bool:
    """Whether a sentence without formulas may hold a hint."""
    return any(word.text in _FOR_SYMBOLS or word.text in _WORKING or _ALGEBRA.match(word.text) for word in words)


def names_a_quantity(noun: str) -> bool:
    return bool(_QUANTITIES.fullmatch(noun))


def _phrase(words: Sequence[Word]) -> Sequence[Word]:
    return list(takewhile(lambda word: word.tag in IN_PHRASE, words))


def _predicate_of(words: Sequence[Word]) -> Sequence[Word]:
    rest = words[len(_phrase(words)) :]
    return rest[1:] if rest and rest[0].tag in SYMBOLS else ()


def _differs_between_items(words: Sequence[Word], before: Sequence[Word], after: Sequence[Word]) -> bool:
    if words[0].text in ("each", "every") and _OWN.search(as_text(words)) and len(before) < len(words) - 1:
        return not after and bool(before)
    return bool(_UNEQUAL.search(as_text(after)))


def _without_owner(words: Sequence[Word]) -> Sequence[Word]:
    """The predicate in "(the density ρ) of the air is lower at …"."""
    rest = list(dropwhile(lambda word: word.tag in IN_PHRASE or word.tag is Tag.PREPOSITION, words))
    return rest if rest and words[0].text == "of" and rest[0].tag in (*_COPULAS, Tag.VERB, Tag.FOLLOW) else words


def _is_unknown_kind(phrase: Sequence[Word]) -> bool:
    """Its noun is not known, or is "variable" or the like after a word that is not."""
    inner = next((n for n, word in enumerate(phrase) if n > 1 and word.tag is Tag.ARTICLE), None)
    phrase = phrase[: inner and inner - 1]  # "modules carrying the action": the word before an article governs it
    if any(word.meaning == "non-real" for word in phrase[-1:]):
        return True
    if not phrase or (not phrase[-1].is_plural and any(word.meaning == "the" for word in phrase)):
        return False
    if any(word.meaning in ("real", "scalar", "constant") or word.size for word in phrase):
        return False
    if any(word.meaning in ("positive", "non-negative", "negative") for word in phrase):
        return False
    vague = phrase[-1].meaning in ("variable", "number") and any(word.tag is Tag.WORD for word in phrase)
    vague |= phrase[-1].meaning == "projection"
    return vague or (phrase[-1].tag is Tag.WORD and not _QUANTITIES.fullmatch(phrase[-1].text))


def _of_apposition(before: Sequence[Word], after: Sequence[Word]) -> Iterator[Hint]:
    start = max((n for n, word in enumerate(before) if word.tag is Tag.ARTICLE), default=0)
    phrase = before[start:]
    yield from [Hint.VARYING] * any(_CHANGING.search(word.text) for word in phrase[:-1])
    if (
        _is_unknown_kind(phrase)
        and phrase[0].meaning != "the"
        and (phrase[0].tag is Tag.ARTICLE or phrase[-1].is_plural)
    ):
        yield Hint.CLASSIFIED
        yield from [Hint.DERIVED] * any(word.text == "of" for word in after[:1])


def _of_predicate(words: Sequence[Word], count: int = 1) -> Iterator[Hint]:
    if not words:
        return
    verb, phrase = words[0], _phrase(words[1:])
    rest = words[1 + len(phrase) :]
    if verb.tag is Tag.NOUN or verb.meaning == "a":  # "with ξ and η vector fields", "and s a reflection"
        yield from [Hint.CLASSIFIED] * _is_unknown_kind(_phrase(words))
    elif verb.tag in (*_COPULAS, Tag.PURPOSE):
        if _is_unknown_kind(phrase):
            yield Hint.CLASSIFIED
            yield from [Hint.DERIVED] * (phrase[0].meaning != "the" and any(word.text == "of" for word in rest[:1]))
        yield from [Hint.VARYING] * _says_it_varies(verb, phrase, rest)
    elif verb.tag is Tag.WORD:
        rest = [word for word in words[1:] if not word.text.endswith("ly")]
        has_object = bool(rest) and rest[0].tag not in (Tag.PREPOSITION, Tag.AS, Tag.HAVING)
        has_object &= [word.tag for word in rest[:2]] != [Tag.WORD, Tag.ARTICLE]  # a preposition that is not known
        yield from () if has_object else (Hint.CLASSIFIED, Hint.DERIVED, Hint.VARYING)
    elif verb.tag is Tag.FOLLOW or (verb.tag is Tag.VERB and verb.meaning == "depends"):
        yield from [Hint.VARYING] * (not any(word.slots for word in words))
    elif verb.text == "of":  # in "of the rod grows fast", an unknown verb hides among the nouns
        has_verb = any(word.tag in (*_COPULAS, Tag.VERB, Tag.HAS) or word.slots for word in rest)
        yield from [Hint.VARYING] * (
            not has_verb and any(word.tag is Tag.WORD and word.is_plural for word in phrase[2:])
        )
    elif verb.tag is Tag.HEDGE:
        yield from [Hint.CLASSIFIED] * (count > 1)
        yield from [Hint.VARYING] * any(word.tag is Tag.WORD for word in words[1:2])


def _says_it_varies(verb: Word, phrase: Sequence[Word], rest: Sequence[Word]) -> bool:
    """Of "is time-dependent", "is not uniform" and "is estimated from the data"."""
    if not phrase or phrase[0].tag is Tag.ARTICLE or phrase[-1].meaning == "function":
        return bool(phrase) and phrase[-1].meaning == "function" and not any(word.slots for word in rest)
    if any(word.meaning == "random" for word in phrase):
        return True
    if verb.tag is Tag.MAY_BE:
        return any(word.meaning in ("constant", "uniform") or word.tag is Tag.WORD for word in phrase)
    unknown = [word.text for word in phrase if word.tag is Tag.WORD]
    is_changing = phrase[-1].text.endswith("ing") and bool(unknown or rest)
    if is_changing or _CHANGING.search(phrase[-1].text):
        return True
    if not (unknown and rest) or any(word.is_plural for word in phrase):
        return False
    is_place = rest[0].tag is Tag.PREPOSITION and rest[0].text not in ("of", "to", "than", "by")
    return rest[0].text in _SOURCES or (is_place and not unknown[-1].endswith(("ed", "en")))


def _of_every_symbol(words: Sequence[Word]) -> Iterator[Hint]:
    """ "We work over a ring", "all coefficients are functions of time"."""
    texts = [word.text for word in words]
    yield from [Hint.ALGEBRA] * any(map(_ALGEBRA.match, texts))
    if texts[:1] == ["we"] and _WORKING.intersection(texts[1:2]) and {"in", "over"}.intersection(texts[2:3]):
        yield from (Hint.CLASSIFIED, Hint.DERIVED) * _ORDINARY.isdisjoint(texts)
    if _NOT_COMMUTING.search(" ".join(texts)) and not any(word.slots for word in words):
        yield Hint.CLASSIFIED
    subject = _phrase(words)
    generic = bool(subject) and subject[0].meaning == "any"
    if not _FOR_SYMBOLS.isdisjoint(texts[: 1 + (bool(subject) and subject[0].tag is Tag.ARTICLE)]) and not any(
        word.slots for word in words
    ):
        start = next(n for n, text in enumerate(texts) if text in _FOR_SYMBOLS)
        said = list(words[start + 1 :])
        meanings = {word.meaning for word in said}
        if meanings & {"non-real", "complex"}:
            yield from (Hint.CLASSIFIED, Hint.DERIVED)
        elif meanings & {"function", "random", "random-variable", "evolving", "depends"}:
            yield Hint.VARYING
        elif generic:
            yield from _of_predicate(said)


def _is_named(clause: ProseClause, before: Sequence[Word], after: Sequence[Word]) -> bool:
    """Whether a formula is brought in as a name: after its noun, or as what "denotes" or "is" one."""
    if after and (after[0].tag is Tag.PURPOSE or after[0].meaning == "denote"):
        return True
    if after and after[0].tag is Tag.BE and not before:
        return any(word.tag is Tag.ARTICLE for word in after[1:2])
    if not before:
        return clause.opener.tag is Tag.DEFINE and (bool(after) or any(word.text == "by" for word in clause.words[-2:]))
    has_noun = before[-1].tag in (Tag.NOUN, Tag.WORD) and not re.fullmatch("(term|factor|power)s?", before[-1].text)
    has_article = any(word.tag is Tag.ARTICLE for word in before)
    return has_noun and (has_article or before[-1].is_plural or clause.opener.tag in IMPERATIVES)


def _is_one_of_a_run(word: Word, words: Sequence[Word], formulas: Formulas) -> bool:
    """As each of "Uⁿ⁺¹ is computed from Uⁿ"."""
    if word.tag is not Tag.VALUE:
        return False
    others = (other for other in words if other.tag is Tag.VALUE and other is not word)
    terms = (plain(chain.terms[0]) for other in others for chain in formulas[other.slots[0]] if chain.read)
    bases = {term.args[0].data for term in terms if term.op is Op.POW and term.args[1].op is Op.ADD}
    return not bases.isdisjoint(_raised(word, formulas))


def _raised(word: Word, formulas: Formulas) -> Iterator[str]:
    chains = (chain for slot in word.slots for chain in formulas[slot] if chain.read)
    for term in (item for chain in chains for item in listed(plain(chain.terms[0]))):
        if term.op is Op.POW and term.args[0].op in NAMED and _is_like_an_index(term.args[1]):
            yield term.args[0].data


def _is_like_an_index(exponent: Term) -> bool:
    return exponent.op is Op.SYMBOL or (exponent.op is Op.NUMBER and exponent.data % 1 == 0 and exponent.data != 2)
