"""The meaning of a phrase such as "a symmetric matrix of size n × n", for the symbols that it is said of."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ....symbolic.terms.term import ONE, Op, Term
from .declarations import DEPENDENCE, SIGNS, SQUARE, Declaration
from .laws import LAWS
from .lexicon import Tag
from .parsing import Named, Part, Phrase
from .properties import is_named, of_projection, signs, stated
from .words import Formulas, Word, values_of

# What a noun says by itself, and what it says only where no other word may change its sense.
_SORTS = {
    "eigenvector": {"vector", "eigenvector"},
    "orthonormal": {"vector", "orthonormal"},
    "covariance": {"matrix", "square", "positive-semidefinite"},
    "precision": {"matrix", "square", "positive-definite"},
    "variance": {"positive"},
    "deviation": {"positive"},
    "rotation": {"matrix"},
    "projection": set[str](),
}
_EXACT = {"rotation": {"orthogonal"}, "projection": {"matrix", "idempotent"}}
_QUANTITIES = frozenset({"mean", "means", "variance", "deviation", "probability", "eigenvector", "projection"})
_TRANSFORMS = frozenset({"log", "inverse", "negative", "cross"})
_LINKS = (Tag.GIVEN, Tag.PREPOSITION)
_ORIGINS = ("from", "on", "according to")
_STANDARD = frozenset({"imaginary", "euler's", "base"})
# A word that is missing here costs a proof, and makes no false one.
_PICKING = re.compile(r"even|odd|(co)?prime|large|small|distinct|consecutive|unique|least|\w+(est|ed|ing)")
_MOMENTS = frozenset({"mean", "variance", "standard deviation"})


def singular(word: Word) -> str:
    return word.text.replace("ices", "ix").removesuffix("s" if word.is_plural else "")


def describe(
    declaration: Declaration, phrase: Phrase, rest: Sequence[Part], formulas: Formulas, *, predicate: bool
) -> None:
    """Enters a phrase and the parts that follow it. A `predicate` is what a clause is there to say of its subject."""
    if phrase.text == "sets" and any(chain.signs[:1] == ["="] for chain in formulas[declaration.slot]):
        return  # the verb, as in "the method sets x = 0"
    if _projects_onto_convex_set(phrase, rest):
        declaration.properties += of_projection(declaration.subjects, declaration.notation)
        declaration.described = True
        return
    words = [word for word in phrase.words if word.tag is not Tag.SIZE]
    head = words[-1] if words else None
    noun = head if head and head.tag is Tag.NOUN else None
    if head and head.meaning in ("constant", "scalar", "real") and (phrase.article or len(words) == 1):
        noun = head
    unknown = [word for word in words if word.tag is Tag.WORD or (word.tag is Tag.NOUN and word is not noun)]
    nominal = head is not None and head.tag in (Tag.NOUN, Tag.WORD)
    nominal = nominal and bool(noun or phrase.article or not predicate or (head and head.is_plural))
    properties = {word.meaning for word in words if word.tag is Tag.PROPERTY}
    if nominal and head:
        declaration.noun = singular(head)
    if predicate and noun and _is_for_some(rest) and not declaration.is_function:
        declaration.described, declaration.unread = True, " ".join((phrase.text, *map(_text, rest)))
        return
    if noun and noun.meaning == "integer" and _names_another_kind(words[:-1]):
        declaration.described, declaration.derived, declaration.unread = True, True, phrase.text
        return
    declaration.traits |= _sorts(phrase, words, noun, bool(unknown))
    if phrase.determiner == "a" and not noun and _is_of_matrices(declaration, rest):
        declaration.traits.add("matrix")
    _take_size(declaration, phrase, noun)
    attributes, carried, unread_rest = _attributes(declaration, rest, formulas)
    properties |= carried
    exact = not unknown and not unread_rest
    named = [word for word in words if is_named(word)]
    declaration.properties += signs(named)
    if named and exact and (facts := stated(declaration.subjects, named, attributes, declaration.notation)):
        declaration.properties += facts
        properties, attributes = properties - {word.meaning for word in named}, {}
    elif noun in named:
        unknown.append(noun)
    sound = not phrase.qualified and (exact or (noun is not None and not declaration.is_function))
    sound = (
        sound and not (properties & LAWS and properties & SIGNS.keys()) and not (unknown and "negative" in properties)
    )
    if noun and noun.tag is Tag.NOUN:
        _take_noun(declaration, phrase, noun, rest, formulas, exact=not unknown and not declaration.says("random"))
    kept = _applicable(declaration, properties, noun, exact) if sound else set()
    if unread_rest and any(
        isinstance(part, Word) and part.tag in _LINKS and part.text not in _ORIGINS for part in rest
    ):
        kept -= DEPENDENCE  # it may hold "given the past" or "under the null" only
    declaration.traits |= kept
    unused = _take_attributes(declaration, attributes, phrase) if sound else set(attributes)
    lost = bool(properties - kept) or bool(kept & LAWS and not declaration.law)
    is_quantity = noun is not None and noun.meaning in _QUANTITIES
    declaration.described |= bool(unknown or unread_rest or unused) or is_quantity
    declaration.derived |= is_quantity or (declaration.described and bool(rest) and phrase.determiner == "the")
    definite = phrase.determiner == "the"
    # "An even function" restricts, where "the loss function" and "a loss" only describe.
    restrictive = predicate and not definite and (noun is not None or not nominal or not phrase.article)
    detailed = predicate and not definite and bool(unread_rest or unused) and not declaration.varies_with
    no_projector = noun is not None and noun.meaning == "projection" and not declaration.says("idempotent")
    if (lost and not (definite and properties <= LAWS)) or (unknown and restrictive) or detailed or no_projector:
        declaration.unread = " ".join(filter(None, (phrase.text, *map(_text, rest))))


def _names_another_kind(modifiers: Sequence[Word]) -> bool:
    """As the word before "integer" does in "Gaussian integer", unless it is known to pick among the integers."""
    last = modifiers[-1] if modifiers else None
    return last is not None and (last.tag is Tag.WORD or last.meaning in LAWS) and not _PICKING.fullmatch(last.text)


def _is_for_some(rest: Sequence[Part]) -> bool:
    """In "an integer for bosons, and a half-integer for fermions", neither holds throughout."""
    links = [_text(part) for part in rest if isinstance(part, Word) and not part.slots]
    return links[1:2] in (["and"], ["or"]) and links[:1] == links[2:3] in (["for"], ["in"], ["on"])


def _is_of_matrices(declaration: Declaration, rest: Sequence[Part]) -> bool:
    """In "A(t) is a curve of matrices", each value is one."""
    has_values = all(subject.op in (Op.APPLY, Op.INDEXED) for subject in declaration.subjects)
    return has_values and len(rest) > 1 and _text(rest[0]) == "of" and _text(rest[1]).endswith("matrices")


def _projects_onto_convex_set(phrase: Phrase, rest: Sequence[Part]) -> bool:
    if phrase.text not in ("projection", "euclidean projection", "orthogonal projection") or len(rest) != 2:
        return False
    return _text(rest[0]) == "onto" and "convex" in _meanings(rest[1])


def _text(part: Part) -> str:
    if isinstance(part, Named):
        return f"{part.phrase.text} …"
    return "…" if isinstance(part, Word) and part.slots else part.text


def _sorts(phrase: Phrase, words: Sequence[Word], noun: Word | None, has_unknown: bool) -> set[str]:
    first_unknown = next((n for n, word in enumerate(words) if word.tag is Tag.WORD), len(words))
    sorts = {
        word.meaning
        for position, word in enumerate(words)
        if word.tag is Tag.SORT
        and (position < first_unknown or word is noun or word.meaning in ("random", "non-real", "complex"))
    }
    if noun and (noun.tag is Tag.SORT or noun.text == "constants") and sorts & {"real", "scalar"}:
        sorts.add("number")
    if phrase.determiner == "any" or any(word.meaning == "any" for word in words):
        sorts.add("any")
    if noun and noun.text in ("reals", "scalars"):
        sorts.add("real" if noun.text == "reals" else "scalar")
    if has_unknown and not _STANDARD.isdisjoint(word.text for word in words):
        sorts.add("standard")
    return sorts - {""}


def _take_size(declaration: Declaration, phrase: Phrase, noun: Word | None) -> None:
    for word in phrase.words:
        # "n-dimensional" may as well be said of a space or a problem.
        if word.size and (word.meaning != "dimensional" or (noun and noun.meaning == "vector")):
            declaration.size = word.size


def _take_noun(
    declaration: Declaration, phrase: Phrase, noun: Word, rest: Sequence[Part], formulas: Formulas, exact: bool
) -> None:
    meaning, link = noun.meaning, _text(rest[0]) if rest else ""
    traits = set(_SORTS.get(meaning, {meaning}))
    if not _TRANSFORMS.isdisjoint(word.text for word in phrase.words):
        traits &= {"matrix", "vector", "function"}
    if noun.is_plural and [subject.op for subject in declaration.subjects] == [Op.SYMBOL]:
        traits -= {"probability", "positive"}  # one letter for all of them
    if meaning == "number" and link == "of" and phrase.determiner == "the":
        traits |= {"natural"} if exact or phrase.words[0].text == "total" else set()
    if exact and meaning in ("mean", "variance", "deviation") and noun.text != "average" and _is_of_one(rest, formulas):
        traits.add("constant")
    onto = link == "onto" and isinstance(rest[1:2] and rest[1], Phrase | Named)
    if exact and (not rest or (onto and "subspace" in _meanings(rest[1]))):
        traits |= _EXACT.get(meaning, set())
    if noun.text.endswith(("matrix", "matrices")):
        traits.add("matrix")
    if noun.text == "sets" and not exact:
        traits.clear()  # "data sets"
    if meaning in ("logistic", "softplus") and not exact:
        traits = {"function"}
    declaration.traits |= traits


def _is_of_one(rest: Sequence[Part], formulas: Formulas) -> bool:
    """The mean "of X" is a number, where that of X₁, …, Xₙ is random."""
    if len(rest) != 2 or _text(rest[0]) != "of" or not isinstance(rest[1], Word):
        return False
    return [value.op for slot in rest[1].slots for value in values_of(formulas[slot])] == [Op.SYMBOL]


def _meanings(part: Part) -> set[str]:
    phrase = part.phrase if isinstance(part, Named) else part
    return {word.meaning for word in phrase.words} if isinstance(phrase, Phrase) else set()


def _applicable(declaration: Declaration, properties: set[str], noun: Word | None, exact: bool) -> set[str]:
    """The properties that have their known sense for this sort of thing: a symmetric function is no matrix."""
    meaning = noun.meaning if noun and noun.tag is Tag.NOUN else ""
    capitals = all(name.lstrip("\\")[0].isupper() or "mathbf" in name for name in declaration.names)
    telling = properties & {"positive-definite", "positive-semidefinite", "hermitian", "unitary"} or (
        capitals and properties & SQUARE
    )
    if telling and not (meaning or declaration.kind or declaration.is_function or declaration.says("random-variable")):
        declaration.traits.add("matrix")
    kind, kept = declaration.kind, set[str]()
    if meaning == "projection":
        if declaration.says("idempotent") and "orthogonal" in properties:
            properties ^= {"orthogonal"}
            properties.add("symmetric")
        properties -= set() if declaration.says("idempotent") else {"orthogonal"}
    if kind in ("matrix", "square"):
        kept |= properties & SQUARE
    elif kind == "vector":
        kept |= properties & {"unit"}
    else:
        kept |= properties & {*SIGNS, "integer"}
    if meaning in ("", "variable", "random-variable", "distribution") and exact and not declaration.says("discrete"):
        kept |= properties & LAWS
    if meaning != "variable" and (exact or meaning in ("random-variable", "event") or declaration.says("random")):
        kept |= properties & {*DEPENDENCE, "disjoint", "centred", "unit-variance"}
    return kept | (properties & {"commuting"} if exact else set())


def _attributes(
    declaration: Declaration, rest: Sequence[Part], formulas: Formulas
) -> tuple[dict[str, list[Term]], set[str], bool]:
    """The formulas after a phrase by the words before them, the properties there, and whether more stands there."""
    attributes: dict[str, list[Term]] = {}
    properties: set[str] = set()
    link, unread = "", False
    for before, part in zip([None, *rest], rest, strict=False):
        if isinstance(before, Word) and before.tag is Tag.SATISFY:
            continue
        formula = part.formula if isinstance(part, Named) else part if isinstance(part, Word) and part.slots else None
        values = [value for slot in formula.slots for value in values_of(formulas[slot])] if formula else []
        if isinstance(part, Word) and not part.slots:
            link = link if part.tag is Tag.AND else "with" if part.tag is Tag.HAVING else part.meaning
            unread |= part.tag is Tag.REFERENCE
        elif isinstance(part, Phrase):
            tags, sizes = {word.tag for word in part.words}, [word.size for word in part.words if word.size]
            if link == "of" and sizes and part.words[0].text in ("size", "shape", "dimension", "dimensions"):
                declaration.size = sizes[0]
            elif link == "following" and "distribution" in _meanings(part):
                declaration.traits.add("random")
                exact = Tag.WORD not in tags
                properties |= _meanings(part) & LAWS if exact else set()
                unread |= not (exact and Tag.PROPERTY in tags)
            elif link == "with" and _meanings(part) <= {"random", "centred", "unit-variance"} and Tag.WORD not in tags:
                declaration.traits.add("random")
                properties |= _meanings(part) - {"random"}
            else:
                unread |= not (link == "onto" and "subspace" in _meanings(part))
        else:
            named = part.phrase.text.removeprefix("real ") if isinstance(part, Named) else ""
            if link == "of" and named in ("length", "dimension") and declaration.says("vector") and len(values) == 1:
                declaration.size = values[0], ONE
                continue
            if link == "in" and isinstance(part, Word) and part.size and _is_real_space(values, declaration):
                declaration.size = part.size
                continue
            key = named if link == "with" and named else "of" if link in ("from", "with") else link
            unread |= key in attributes or not values
            attributes[key] = values
    return attributes, properties, unread


def _is_real_space(values: Sequence[Term], declaration: Declaration) -> bool:
    """As in "vectors in ℝⁿ"."""
    is_real = len(values) == 1 and values[0].op is Op.POW and values[0].args[0].data == "\\mathbb{R}"
    return is_real and declaration.noun in ("vector", "matrix")


def _take_attributes(declaration: Declaration, attributes: dict[str, list[Term]], phrase: Phrase) -> set[str]:
    """Gives those that nothing in the phrase has a use for."""
    declaration.attributes |= attributes
    if declaration.law:
        return set()
    usable = set(_MOMENTS) if declaration.random else set[str]()
    if declaration.says(*DEPENDENCE):
        adjective = bool(phrase.words) and phrase.words[-1].tag is not Tag.NOUN
        usable |= {"of", "given"} if adjective else {"given"}
    if declaration.says("eigenvector") and len(attributes) == 2:
        usable |= {"of", "eigenvalue"}
    if declaration.says("function") and phrase.text in ("function", "functions") and "of" in attributes:
        declaration.attributes["depends on"] = [term for term in attributes["of"] if term.op is Op.SYMBOL]
    unused = attributes.keys() - usable
    for key in unused:
        del declaration.attributes[key]
    if unused and (not phrase.words or phrase.words[-1].tag in (Tag.PROPERTY, Tag.SORT) or declaration.is_function):
        # As in "positive on [0, 1]" or "orthogonal to v".
        declaration.traits -= {word.meaning for word in phrase.words if word.tag is Tag.PROPERTY}
    if unused:
        declaration.traits -= LAWS
    if "given" in attributes:
        declaration.traits -= {"centred", "unit-variance", *SIGNS}
        for key in _MOMENTS:
            declaration.attributes.pop(key, None)
    return unused
