"""Sentences that speak of an operator or a notation, and not of a symbol."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import takewhile

from ....symbolic.terms.term import Op, Term, number
from ..sources.blocks import Formula
from .lexicon import IN_PHRASE, JOINTS, OPENERS, Tag
from .words import Formulas, Word, values_of


class Construct(Enum):
    """A part of the notation, as a message names it."""

    LOGARITHM = "logarithms"
    DIVISION = "division"
    SUPERSCRIPT = "superscripts"
    NORM = "the norm"
    MODULUS = "vertical bars"
    INNER_PRODUCT = "angle brackets"
    SQUARE_BRACKETS = "square brackets"
    ANGLE = "angles"
    REPEATED_INDEX = "repeated indices"
    ARITHMETIC = "arithmetic"
    FIGURES = "rounded figures"


@dataclass(frozen=True)
class Convention:
    construct: Construct
    usual: bool = False
    """The words confirm the meaning that it has anyway."""
    base: Term | None = None
    """Of the logarithm."""
    norm: str = ""
    """The operator that bars without a subscript stand for, if they are still a norm."""
    passing: bool = False
    """It may be a mere remark, as "addition is costly" is, and ends with its section."""


# As the subject of a clause, without "the", these nouns speak of every use of the notation.
_NOUNS = {
    Construct.LOGARITHM: "logarithms logs",
    Construct.DIVISION: "division divisions",
    Construct.SUPERSCRIPT: "superscript superscripts",
    Construct.NORM: "norms",
    Construct.SQUARE_BRACKETS: "brackets",
    Construct.ANGLE: "angles",
    Construct.ARITHMETIC: "arithmetic operations addition subtraction",
}
_BY_NOUN = {noun: construct for construct, nouns in _NOUNS.items() for noun in nouns.split()}
ARGUMENT = r"(\\cdot|\\bullet|\.|\\?\w+)"
BY_FORMULA = {
    Construct.LOGARITHM: re.compile(r"\\log(\(\\cdot\))?"),
    Construct.NORM: re.compile(rf"(\\\||\|\||\\[lr]?Vert){ARGUMENT}(\\\||\|\||\\[lr]?Vert)"),
    Construct.MODULUS: re.compile(r"(\||\\l?vert)(\\cdot|\\bullet)(\||\\r?vert)"),
    Construct.INNER_PRODUCT: re.compile(rf"\\langle{ARGUMENT},{ARGUMENT}\\rangle"),
    Construct.SQUARE_BRACKETS: re.compile(r"\[(\\cdot|\\bullet|[a-z])\]"),
    Construct.DIVISION: re.compile(r"/"),
}
# The names that conventions go by, wherever they stand.
_BY_NAME = {
    Construct.REPEATED_INDEX: re.compile(
        r"\b(einstein('s)? (convention|notation|summation|rule)|summation convention|repeated (ind|subscr))"
        r"|^(?=.*\bsum(m\w+)?\b)(?=.*\bind(ex|ices)\b).*\b(twice|implied|implicit\w*|understood)\b"
        r"|\bindices are contracted"
    ),
    Construct.ARITHMETIC: re.compile(
        r"\b(work\w*|comput\w+|calculat\w+) mod(ulo)? (⟦|\d)"
        r"|\b(work|compute|calculate) (in|over|with) [^,;]*(floating|characteristic (?!zero|0)|finite field)"
    ),
    Construct.FIGURES: re.compile(r"\b(rounded|rounding|to the nearest)\b"),
}
USUAL = {
    Construct.LOGARITHM: {"natural"},
    Construct.NORM: {"euclidean", "frobenius", "length"},
    Construct.MODULUS: {"absolute", "modulus", "determinant"},
    Construct.INNER_PRODUCT: {"euclidean", "standard", "usual", "dot", "frobenius"},
    Construct.ANGLE: {"radians"},
}
_BASES = {"two": "2", "ten": "10", "binary": "2", "decimal": "10", "common": "10"}
_BASE = re.compile(
    r"^(?:we|all|\w+ ,)\b[^⟦]*\b(?:(?:base[ -])(\d{1,3}|two|ten) log|(binary|decimal|common) logarithm"
    r"|log(?:arithm)?s (?:\w+ ){1,3}base[ -](\d{1,3}|two|ten)\b)[^⟦]*$"
)
_SECOND_NORM = re.compile(r"\bthe ((usual|standard) )?((\\ell|l)[_^])?2[ -]+norm\b(?! or)")
UNSEEN = (" ", "{", "}", "\\left", "\\right", "\\,", "\\;")


def conventions(words: Sequence[Word], sources: Sequence[Formula], formulas: Formulas) -> Iterator[Convention]:
    text = " ".join(word.text for word in words)
    yield from (Convention(construct) for construct, name in _BY_NAME.items() if name.search(text))
    if (base := _BASE.search(text)) and not any(word.tag is Tag.HEDGE for word in words):
        digits = _BASES.get(base[base.lastindex or 0], base[base.lastindex or 0])
        yield from [Convention(Construct.LOGARITHM, usual=True, base=number(int(digits)))] * (int(digits) > 1)
        return
    for position, word in enumerate(words):
        if construct := _BY_NOUN.get(word.text) or spelled(word, sources):
            after = list(takewhile(lambda later: later.tag not in JOINTS, words[position + 1 : position + 20]))
            if is_subject(words[max(position - 4, 0) : position], word, after):
                if construct is Construct.NORM and not word.slots and _is_a_state(after):
                    continue
                meaning = _meaning(construct, after, formulas)
                if construct is Construct.ARITHMETIC and word.text != "arithmetic":
                    is_exact = any(each.slots or each.text.isdecimal() for each in after)
                    meaning = replace(meaning, passing=not is_exact)
                yield (
                    _of_norm(meaning, after, words[position + 1 :], sources) if construct is Construct.NORM else meaning
                )


def spelled(word: Word, sources: Sequence[Formula]) -> Construct | None:
    tex = _spelling(word, sources) if word.tag in (Tag.VALUE, Tag.RELATION) else ""
    return next((construct for construct, pattern in BY_FORMULA.items() if pattern.fullmatch(tex)), None)


def _spelling(word: Word, sources: Sequence[Formula]) -> str:
    tokens = sources[word.slots[0]].tokens if word.slots else ()
    return "".join(token.text for token in tokens if token.text not in UNSEEN) if len(tokens) <= 24 else ""


def _of_norm(meaning: Convention, said: Sequence[Word], rest: Sequence[Word], sources: Sequence[Formula]) -> Convention:
    """The words may go on past an "and": the Euclidean norm of a vector, and the spectral norm of a matrix."""

    def has_bars(word: Word) -> bool:
        return any(token.text.endswith(("|", "Vert")) for slot in word.slots for token in sources[slot].tokens)

    texts = {word.text for word in takewhile(lambda word: not has_bars(word), rest)}
    if any(word.tag in (Tag.HEDGE, Tag.MAY_BE) and word.text != "or" for word in said):
        return meaning
    if "spectral" in texts or {"operator", "euclidean"} <= texts:
        return Convention(Construct.NORM, usual=True, norm="spectral")
    if _SECOND_NORM.search(" ".join(_spelling(word, sources) + word.text.rpartition("⟧")[2] for word in said)):
        return Convention(Construct.NORM, usual=True)
    is_norm = not meaning.usual and any(word.text.endswith(("norm", "norms")) for word in said)
    return Convention(Construct.NORM, usual=True, norm="normed") if is_norm else meaning


def is_subject(before: Sequence[Word], word: Word, after: Sequence[Word]) -> bool:
    phrase = list(takewhile(lambda earlier: earlier.tag in IN_PHRASE, reversed(before)))
    opener = before[-len(phrase) - 1] if len(phrase) < len(before) else None
    if (opener and opener.tag not in OPENERS | JOINTS) or not after:
        return False
    if not word.slots:
        generic = all(each.meaning == "any" or each.text in ("a", "square") for each in phrase)
        return generic and not (opener and opener.text.endswith("ing")) and _is_verb(after, phrase)
    if after[0].tag is Tag.PURPOSE or after[0].meaning == "denote" or (opener and opener.tag is Tag.DEFINE):
        return True
    if opener and opener.tag is Tag.SINCE:
        return False  # "since log is a concave function" recalls a property
    # "‖x‖ is small" speaks of x.
    said = (each for each in after[1:4] if each.meaning != "any")  # as in "is bounded for all i"
    return after[0].tag is Tag.BE and any(each.tag is Tag.ARTICLE or each.text == "base" for each in said)


def _is_a_state(said: Sequence[Word]) -> bool:
    """As in "all norms are bounded"."""
    return len(said) == 2 and said[1].text.endswith(("ed", "ent", "ite", "all"))


def _is_verb(said: Sequence[Word], phrase: Sequence[Word]) -> bool:
    """Of the first word. After "all arithmetic", any is one. In "the arithmetic means of x", "means" is none."""
    word, takes_of = said[0], any(later.text == "of" for later in said[1:2])
    is_all = word.tag is Tag.WORD and any(each.text == "all" for each in phrase)
    return word.tag is Tag.BE or is_all or (word.text == "means" and not takes_of)


def has_usual_name(construct: Construct, words: Sequence[Word]) -> bool:
    """An unknown word before the name may change its sense, as in "the weighted Euclidean norm"."""
    names = USUAL.get(construct, set())
    for position, word in enumerate(words):
        if word.text in names:
            before = list(takewhile(lambda each: each.tag in IN_PHRASE, words[:position][::-1]))
            return not (
                any(each.tag is Tag.ARTICLE for each in before[1:3])
                and before[0].tag is Tag.WORD
                and before[0].text not in USUAL[Construct.INNER_PRODUCT] | {"or", "ordinary"}
            )
    return False


def _meaning(construct: Construct, said: Sequence[Word], formulas: Formulas) -> Convention:
    texts = [word.text for word in said]
    if construct is Construct.LOGARITHM and texts[-2:-1] == ["base"] and all(w.tag is not Tag.HEDGE for w in said):
        digits = _BASES.get(texts[-1], texts[-1])
        values = [value for slot in said[-1].slots for value in values_of(formulas[slot])]
        base = number(int(digits)) if digits.isdecimal() and len(digits) < 4 else values[0] if values else None
        if base is not None and base.op is Op.NUMBER and base.data > 1:
            return Convention(construct, usual=True, base=base)
        return Convention(construct, usual=base is not None and base.data == "e")
    plain = construct is Construct.INNER_PRODUCT and texts[-3:] == ["the", "inner", "product"]
    usual = plain or has_usual_name(construct, said)
    return Convention(construct, usual and all(word.tag not in (Tag.HEDGE, Tag.MAY_BE) for word in said))
