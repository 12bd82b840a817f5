"""Sentences that name a notation, and may give it another meaning in words that state no convention."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..sources.blocks import Formula
from .conventions import ARGUMENT, BY_FORMULA, UNSEEN, USUAL, Construct, is_subject, spelled
from .lexicon import Tag
from .words import Word

# The names of a notation, in the singular too.
_MENTIONS = {
    Construct.LOGARITHM: r"logarithms?|logs",
    Construct.NORM: r"(semi)?norms?|(banach|normed) space",
    Construct.INNER_PRODUCT: r"(inner|scalar|dot) products?|(?<=we use the )\w+ metric|angle brackets",
    Construct.MODULUS: r"absolute values?|modulus|bars",
    Construct.ANGLE: r"angles?|trigonometric|(?<=in )degrees",
    Construct.SUPERSCRIPT: r"superscripts?|upper ind(ex|ices)",
    Construct.ARITHMETIC: r"mod(ulo)? (⟦\d+⟧|\d+|a prime)|wraps? around|semiring"
    r"|^(all )?arithmetic( \w+){0,5} is (over|in|mod\w*)(?! the reals?)"
    r"|(boolean|max-plus|min-plus|tropical) (algebra|arithmetic)"
    r"|(addition|plus|multiplication|juxtaposition|division|slash|arithmetic|computations?|equalities)"
    r" (means(?! of)|denotes|stands for|truncates?|takes? place|(is|are) (understood|taken|carried|performed|done))",
}
_MENTIONED = {construct: re.compile(rf"\b({names})(?!\w)") for construct, names in _MENTIONS.items()}
_ANY_MENTION = re.compile("|".join(_MENTIONS.values()))
_SAYING = frozenset({"is", "are", "denote", "denotes", "mean", "means", "stand", "stands", "here"})
_INNER = frozenset({"inner", "inner-product", "scalar", "hilbert"})
_ADOPTING = re.compile(
    r"\b(we use|equip\w*|endow\w*|measured in|we measure|adopt\w*|employ\w*|work with|choose|carries)\b"
)


def mentions(words: Sequence[Word], sources: Sequence[Formula]) -> Iterator[Construct]:
    texts = [word.text for word in words]
    for position, word in enumerate(words):
        if _is_lone_sign(word, sources, texts) and (construct := spelled(word, sources)) in USUAL:
            yield from [construct] * USUAL[construct].isdisjoint([*texts, *_formulas_as_words(sources)])
        elif word.tag is Tag.RELATION and position and words[position - 1].tag in (Tag.LET, Tag.DEFINE):
            yield from _defined(sources[word.slots[0]])
        elif word.tag is Tag.VALUE and (construct := _in_bars(sources[word.slots[0]])):
            said = words[position + 1 : position + 8]
            names_it = is_subject(words[max(position - 4, 0) : position], word, said) or "mean" in texts[position:][:3]
            names_it |= texts[position - 1 : position] in (["written"], ["denoted"])
            yield from [construct] * (names_it and USUAL[construct].isdisjoint(texts))
    text = " ".join(texts)
    for construct, name in _MENTIONED.items() if _ANY_MENTION.search(text) else ():
        match = name.search(text)
        if match and USUAL.get(construct, set()).isdisjoint([*texts, *_formulas_as_words(sources)]):
            before, after = text[: match.start()].rpartition(",")[2].split(), text[match.end() :].split()
            yield from [construct] * _gives_a_meaning(construct, before, match[0], after, len(sources))


def _gives_a_meaning(construct: Construct, before: list[str], name: str, after: list[str], formulas: int) -> bool:
    """ "The norm of the gradient" is a quantity, and "the norm of a matrix is the …" a notation."""
    if construct is Construct.ANGLE:
        return "degrees" in (*before, name, *after) and "freedom" not in after
    if construct in (Construct.ARITHMETIC, Construct.SUPERSCRIPT):
        return formulas <= (construct is Construct.ARITHMETIC)  # with more, it speaks of those
    if after[:1] == ["of"]:
        return after[1:2] in (["a"], ["an"]) and _SAYING.issuperset(after[3:4]) and after[4:5] == ["the"]
    before = before[before[:1] == ["here"] :]
    is_subject = before in ([], ["the"], ["all"], ["our"]) or (
        len(before) == 1 + ("all" in before) and name.endswith("s")
    )
    if is_subject and after[:1] and after[0] in _SAYING:
        return len(after) > 2 or after[0] != "are"  # "all norms are bounded"
    adopted = _ADOPTING.search(" ".join(before[-7:])) and name != "bars" and before[-1] != "a"
    has_base = "base" in (*before[-3:], *after[:3])
    return bool(adopted) or has_base or (name.endswith("space") and (formulas > 0 or "in" in before[-3:]))


def _is_lone_sign(word: Word, sources: Sequence[Formula], said: Sequence[str]) -> bool:
    """Prose writes ‖·‖ or log by itself only to say what it means. ⟨·,·⟩ may be just "an inner product"."""
    texts = [token.text for slot in word.slots[:1] for token in sources[slot].tokens[:24]]
    return texts == ["\\log"] or ("\\cdot" in texts and ("\\langle" not in texts or _INNER.isdisjoint(said)))


def _formulas_as_words(sources: Sequence[Formula]) -> Iterator[str]:
    """ℓ₂ is the Euclidean norm."""
    written = ("".join(token.text for token in formula.tokens[:6] if token.text not in UNSEEN) for formula in sources)
    return ("euclidean" for tex in written if re.fullmatch(r"(\\ell|[lL])?[_^]?2", tex))


def _defined(formula: Formula) -> Iterator[Construct]:
    """A root of squares is the usual norm, and a plain product or sum the usual inner product."""
    left, _, right = "".join(token.text for token in formula.tokens[:80] if token.text not in UNSEEN).partition("=")
    if BY_FORMULA[Construct.NORM].fullmatch(left.rstrip(":")) and re.search(r"\\(max|sup)|\|", right):
        yield from [Construct.NORM] * ("\\sqrt" not in right and not right.endswith("2"))
    if BY_FORMULA[Construct.INNER_PRODUCT].fullmatch(left.rstrip(":")) and re.search(r"\^(T|\\top)[A-Z]\\?\w", right):
        yield Construct.INNER_PRODUCT


def _in_bars(formula: Formula) -> Construct | None:
    tex = "".join(token.text for token in formula.tokens[:24] if token.text not in UNSEEN)
    if re.fullmatch(rf"(\||\\l?vert){ARGUMENT}(\||\\r?vert)", tex):
        return Construct.MODULUS
    return Construct.NORM if BY_FORMULA[Construct.NORM].fullmatch(tex) else None
