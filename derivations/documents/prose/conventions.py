"""Sentences that speak of an operator or a notation, and not of a symbol."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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


# As the subject of a clause, without "the", these nouns speak of every use of the notation.
_NOUNS = {
    Construct.LOGARITHM: "logarithms logs",
    Construct.DIVISION: "division divisions",
    Construct.SUPERSCRIPT: "superscript superscripts",
    Construct.NORM: "norms",
    Construct.SQUARE_BRACKETS: "brackets",
    Construct.ANGLE: "angles",
    Construct.ARITHMETIC: "arithmetic operations addition",
}
_BY_NOUN = {noun: construct for construct, nouns in _NOUNS.items() for noun in nouns.split()}
_ARGUMENT = r"(\\cdot|\\bullet|\.|\\?\w+)"
_BY_FORMULA = {
    Construct.LOGARITHM: re.compile(r"\\log(\(\\cdot\))?"),
    Construct.NORM: re.compile(rf"(\\\||\|\||\\[lr]?Vert){_ARGUMENT}(\\\||\|\||\\[lr]?Vert)"),
    Construct.MODULUS: re.compile(r"(\||\\l?vert)(\\cdot|\\bullet)(\||\\r?vert)"),
    Construct.INNER_PRODUCT: re.compile(rf"\\langle{_ARGUMENT},{_ARGUMENT}\\rangle"),
    Construct.SQUARE_BRACKETS: re.compile(r"\[(\\cdot|\\bullet|[a-z])\]"),
    Construct.DIVISION: re.compile(r"/"),
}
# The names that conventions go by, wherever they stand.
_BY_NAME = {
    Construct.REPEATED_INDEX: re.compile(
        r"\b(einstein('s)? (convention|notation|summation)|summation convention|repeated ind)"
        r"|^(?=.*\bsum(m\w+)?\b)(?=.*\bind(ex|ices)\b).*\b(twice|implied|implicit\w*|understood)\b"
        r"|\bindices are contracted"
    ),
    Construct.ARITHMETIC: re.compile(
        r"\b(work\w*|comput\w+|calculat\w+|taken|are|is) mod(ulo)? (⟦|\d)"
        r"|\b(work|compute|calculate) (in|over|with) [^,;]*(floating|characteristic (?!zero|0)|finite field)"
    ),
    Construct.FIGURES: re.compile(r"\b(rounded|rounding|to the nearest)\b"),
}
_USUAL = {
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
# The names of a notation, in the singular too.
_MENTIONS = {
    Construct.LOGARITHM: r"logarithms?|logs",
    Construct.NORM: r"(semi)?norms?|(banach|normed) space",
    Construct.INNER_PRODUCT: r"(inner|scalar|dot) products?|metric",
    Construct.MODULUS: r"absolute values?|modulus|bars",
    Construct.ANGLE: r"angles?|trigonometric",
    Construct.SUPERSCRIPT: r"superscripts?|upper ind(ex|ices)",
    Construct.ARITHMETIC: r"modulo (⟦\d+⟧|\d+|a prime)|wraps? around|semiring|(boolean|max-plus|min-plus|tropical) (algebra|arithmetic)"
    r"|(addition|plus|multiplication|juxtaposition|division|slash|arithmetic|computations|equalities)"
    r" (means|denotes|stands for|truncates?|(is|are) (understood|taken|carried|performed|done))",
}
_MENTIONED = {construct: re.compile(rf"\b({names})(?!\w)") for construct, names in _MENTIONS.items()}
_ANY_MENTION = re.compile("|".join(_MENTIONS.values()))
_ADOPTING = re.compile(r"\b(us(e|es|ed)|equip\w*|endow\w*|measur\w+|adopt\w*|employ\w*|work with|choose|carries)\b")
_UNSEEN = (" ", "{", "}", "\\left", "\\right", "\\,", "\\;")


def conventions(words: Sequence[Word], sources: Sequence[Formula], formulas: Formulas) -> Iterator[Convention]:
    text = " ".join(word.text for word in words)
    yield from (Convention(construct) for construct, name in _BY_NAME.items() if name.search(text))
    if (base := _BASE.search(text)) and not any(word.tag is Tag.HEDGE for word in words):
        digits = _BASES.get(base[base.lastindex or 0], base[base.lastindex or 0])
        yield from [Convention(Construct.LOGARITHM, usual=True, base=number(int(digits)))] * (int(digits) > 1)
        return
    for position, word in enumerate(words):
        if construct := _BY_NOUN.get(word.text) or _spelled(word, sources):
            after = list(takewhile(lambda later: later.tag not in JOINTS, words[position + 1 : position + 20]))
            if _is_subject(words[max(position - 4, 0) : position], word, after):
                meaning = _meaning(construct, after, formulas)
                yield (
                    _of_norm(meaning, after, words[position + 1 :], sources) if construct is Construct.NORM else meaning
                )


def mentions(words: Sequence[Word], sources: Sequence[Formula]) -> Iterator[Construct]:
    """The notations that a sentence may give another meaning, in words that state no convention."""
    texts = [word.text for word in words]
    for position, word in enumerate(words):
        if _is_lone_sign(word, sources) and (construct := _spelled(word, sources)) in _USUAL:
            yield from [construct] * _USUAL[construct].isdisjoint([*texts, *_formulas_as_words(sources)])
        elif word.tag is Tag.VALUE and (construct := _in_bars(sources[word.slots[0]])):
            said = words[position + 1 : position + 8]
            names_it = _is_subject(words[max(position - 4, 0) : position], word, said) or "mean" in texts[position:][:3]
            yield from [construct] * (names_it and _USUAL[construct].isdisjoint(texts))
    text = " ".join(texts)
    for construct, name in _MENTIONED.items() if _ANY_MENTION.search(text) else ():
        match = name.search(text)
        if match is None or not _USUAL.get(construct, set()).isdisjoint(texts):
            continue
        before, after = text[: match.start()].rpartition(",")[2].split(), text[match.end() :].split()
        # "The norm of the gradient" is a quantity, and "the norm is induced by …" a notation.
        if (after[:1] == ["of"] and construct is not Construct.ARITHMETIC) or (
            construct is Construct.NORM and any(_formulas_as_words(sources))
        ):
            continue
        opens = before in ([], ["the"], ["all"], ["our"], ["a"]) and not any(word.slots for word in words[:6])
        is_named = construct in (Construct.SUPERSCRIPT, Construct.MODULUS, Construct.ARITHMETIC) or match[0].endswith(
            "space"
        )
        if opens or is_named or _ADOPTING.search(text) or "degrees" in after:
            yield construct


def _is_lone_sign(word: Word, sources: Sequence[Formula]) -> bool:
    """Prose writes ‖·‖ or log by itself only to say what it means."""
    texts = [token.text for slot in word.slots[:1] for token in sources[slot].tokens[:24]]
    return texts == ["\\log"] or ("\\cdot" in texts and "\\langle" not in texts)


def _formulas_as_words(sources: Sequence[Formula]) -> Iterator[str]:
    """ℓ₂ is the Euclidean norm."""
    spelled = ("".join(token.text for token in formula.tokens[:6] if token.text not in _UNSEEN) for formula in sources)
    return ("euclidean" for tex in spelled if re.fullmatch(r"(\\ell|[lL])?[_^]?2", tex))


def _in_bars(formula: Formula) -> Construct | None:
    tex = "".join(token.text for token in formula.tokens[:24] if token.text not in _UNSEEN)
    if re.fullmatch(rf"(\||\\l?vert){_ARGUMENT}(\||\\r?vert)", tex):
        return Construct.MODULUS
    return Construct.NORM if _BY_FORMULA[Construct.NORM].fullmatch(tex) else None


def _spelled(word: Word, sources: Sequence[Formula]) -> Construct | None:
    if word.tag not in (Tag.VALUE, Tag.RELATION) or len(sources[word.slots[0]].tokens) > 24:
        return None
    tex = "".join(token.text for token in sources[word.slots[0]].tokens if token.text not in _UNSEEN)
    return next((construct for construct, pattern in _BY_FORMULA.items() if pattern.fullmatch(tex)), None)


def _of_norm(meaning: Convention, said: Sequence[Word], rest: Sequence[Word], sources: Sequence[Formula]) -> Convention:
    """The words may go on past an "and": the Euclidean norm of a vector, and the spectral norm of a matrix."""

    def has_bars(word: Word) -> bool:
        return any(token.text.endswith(("|", "Vert")) for slot in word.slots for token in sources[slot].tokens)

    texts = {word.text for word in takewhile(lambda word: not has_bars(word), rest)}
    if any(word.tag in (Tag.HEDGE, Tag.MAY_BE) and word.text != "or" for word in said):
        return meaning
    if "spectral" in texts or {"operator", "euclidean"} <= texts:
        return Convention(Construct.NORM, usual=True, norm="spectral")
    is_norm = not meaning.usual and any(word.text.endswith(("norm", "norms")) for word in said)
    return Convention(Construct.NORM, usual=True, norm="normed") if is_norm else meaning


def _is_subject(before: Sequence[Word], word: Word, after: Sequence[Word]) -> bool:
    phrase = list(takewhile(lambda earlier: earlier.tag in IN_PHRASE, reversed(before)))
    opener = before[-len(phrase) - 1] if len(phrase) < len(before) else None
    if (opener and opener.tag not in OPENERS | JOINTS) or not after:
        return False
    if not word.slots:
        generic = all(each.meaning == "any" or each.text in ("a", "square") for each in phrase)
        return generic and not (opener and opener.text.endswith("ing")) and _is_verb(after[0], phrase)
    if after[0].tag is Tag.PURPOSE or after[0].meaning == "denote" or (opener and opener.tag is Tag.DEFINE):
        return True
    # "‖x‖ is small" speaks of x.
    return after[0].tag is Tag.BE and any(each.tag is Tag.ARTICLE or each.text == "base" for each in after[1:4])


def _is_verb(word: Word, phrase: Sequence[Word]) -> bool:
    """After "all arithmetic", any word is one."""
    is_all = word.tag is Tag.WORD and any(each.text == "all" for each in phrase)
    return word.tag is Tag.BE or is_all or word.text == "means"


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
    usual = plain or not _USUAL.get(construct, set()).isdisjoint(texts)
    return Convention(construct, usual and all(word.tag not in (Tag.HEDGE, Tag.MAY_BE) for word in said))
