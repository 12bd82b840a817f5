"""A sentence as tagged words, in which a list of symbols is one word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from ....symbolic.terms.term import NAMED, ONE, Op, Term, node, plain, symbol
from ..formulas.chains import Chain, Size, listed, size_of
from ..formulas.cursor import DOTS
from .lexicon import IMPERATIVES, IN_PHRASE, JOINTS, LEXICON, OPENERS, RELATIONS, SYMBOLS, Tag

Formulas = Sequence[Sequence[Chain]]
_TOKEN = re.compile(
    r"\(?\((?:ref|\d+(?:\.\d+)*)\)\)?|i\.i\.d\.?|i\.e\.|e\.g\.|⟦\d+⟧(?:-?th\b|-\w[\w-]*)?|\w+(?:[-'.]\w+)*|[^\w\s.]"
)
_NUMBERING = re.compile(r"\((?:[ivx]{1,4}|[a-e])\)")
_NEGATED = re.compile(r"(non-?|skew-|anti-?|a)(.+)")
_FORMULA = re.compile(r"⟦(\d+)⟧-?(.*)")
_FUNCTION_NAME = re.compile(r"([A-Za-z]|\\[a-z]+)(_([ijkt]))?")
_STARTS = {phrase[:length] for phrase in LEXICON for length in range(1, len(phrase) + 1)}
_WITH_CONSTANT = {"smooth": "smooth", "lipschitz": "Lipschitz", "strongly-convex": "strongly-convex"}
_ADJECTIVES = (Tag.PROPERTY, Tag.SORT)
_QUANTITIES = frozenset({Op.PROBABILITY, Op.DENSITY, Op.EXPECT, Op.VARIANCE})
FACTIVE = ("know", "see", "follows", "conclude")
_LONGEST_PHRASE = 8


@dataclass(frozen=True)
class Word:
    tag: Tag
    text: str
    offset: int
    meaning: str = ""
    slots: tuple[int, ...] = ()
    """The formulas that it stands for."""
    size: Size | None = None
    constant: Term | None = None
    """The L of "L-smooth"."""

    @property
    def is_plural(self) -> bool:
        return self.text.endswith("s") and not self.text.endswith(("ss", "us", "is", "ias", "'s"))


def subjects_of(chains: Sequence[Chain]) -> list[Term]:
    """The symbols that a formula introduces: `x`, `a, b > 0`, `0 < p < 1`."""
    return [term for term in values_of(chains) if term.op in NAMED]


def values_of(chains: Sequence[Chain]) -> list[Term]:
    """What a formula stands for as a part of a sentence: the σ² of `σ² > 0`."""
    found: list[Term] = []
    for chain in (chain for chain in chains if not chain.sides[0].error):
        terms = [plain(term) for term in chain.terms]
        if chain.signs == ["\\to"] and (name := _FUNCTION_NAME.fullmatch(chain.clause.heading)):
            # f: ℝⁿ → ℝ
            found.append(node(Op.INDEXED, symbol(name[3]), data=name[1] + "_{#}") if name[3] else symbol(name[1]))
            continue
        middle = len(terms) == 3 and "=" not in chain.signs and not (terms[0].names and terms[1].op not in NAMED)
        found += listed(terms[chain.read and (middle or (len(terms) == 2 and not terms[0].names))])
    return [term for term in found if term != DOTS]


def tagged(text: str, formulas: Formulas) -> tuple[list[Word], set[str]]:
    """The words of a sentence in lower case, and the meanings of those that only link it to the one before."""
    words, links = _looked_up(text)
    return _in_context(_lists(_without_joints([_formula(word, formulas) for word in words]))), set(links)


@lru_cache(maxsize=1024)
def _looked_up(text: str) -> tuple[list[Word], set[str]]:
    """Fillers go first, so that "we now assume" is found as "we assume"."""
    text = _NUMBERING.sub(lambda match: " " * len(match[0]), text.replace("’", "'"))
    text = text.replace("⟧-strongly convex", "⟧-strongly-convex")
    tokens = [Word(Tag.WORD, match[0], match.start()) for match in _TOKEN.finditer(text)]
    kept: list[Word] = []
    links: set[str] = set()
    for word, parts in _phrases(tokens):
        inside = word.tag is Tag.THEN and len(parts) == 1 and kept and kept[-1].text in ("we", "is", "are")
        if word.tag is Tag.FILLER or inside:
            links |= {word.meaning} if word.meaning in ("also", "throughout") or len(kept) < 3 else set()
        else:
            kept += parts
    return [_contrary(word) for word, _ in _phrases(kept)], links


def _contrary(word: Word) -> Word:
    """ "Non-symmetric" only rules a property out, and "skew-symmetric" also says more than is understood."""
    match = _NEGATED.fullmatch(word.text) if word.tag is Tag.WORD else None
    if match is None or LEXICON.get((match[2],), (None,))[0] is not Tag.PROPERTY:
        return word
    return replace(word, tag=Tag.WORD if match[1].startswith(("skew", "anti")) else Tag.SORT, meaning="any")


def _phrases(tokens: Sequence[Word]) -> Iterator[tuple[Word, Sequence[Word]]]:
    start = 0
    while start < len(tokens):
        if (tokens[start].text,) not in _STARTS:
            yield tokens[start], tokens[start : start + 1]
            start += 1
            continue
        texts = tuple(token.text for token in tokens[start : start + _LONGEST_PHRASE])
        begun = list(takewhile(_STARTS.__contains__, (texts[: n + 1] for n in range(len(texts)))))
        known = next((phrase for phrase in reversed(begun) if phrase in LEXICON), texts[:1])
        tag, meaning = LEXICON.get(known, (Tag.WORD, ""))
        yield Word(tag, " ".join(known), tokens[start].offset, meaning), tokens[start : start + len(known)]
        start += len(known)


def _formula(word: Word, formulas: Formulas) -> Word:
    if word.tag is not Tag.WORD or word.text[0].isalnum():
        return replace(word, tag=Tag.HEDGE) if word.text.endswith("n't") else word
    match = _FORMULA.fullmatch(word.text)
    if match is None:
        return replace(word, tag=Tag.COMMA if word.text in "()–—-" else Tag.REFERENCE if word.text[1:] else Tag.WORD)
    word, chains = replace(word, slots=(int(match[1]),)), formulas[int(match[1])]
    values, relates = values_of(chains), any(chain.signs for chain in chains)
    if match[2] in _WITH_CONSTANT and len(values) == 1 and not relates:
        return replace(word, tag=Tag.PROPERTY, meaning=_WITH_CONSTANT[match[2]], constant=values[0])
    if match[2]:
        sized = match[2] in ("dimensional", "vector") and len(values) == 1
        tag = Tag.WORD if not sized else Tag.NOUN if match[2] == "vector" else Tag.SIZE
        return replace(word, tag=tag, meaning=match[2], size=(values[0], ONE) if sized else None)
    if not relates and chains and (size := size_of(chains[0].sides[0], chains[0].notation)):
        return replace(word, tag=Tag.SIZE if "\\times" in _texts(chains[0]) else Tag.VALUE, size=size)
    named = bool(values) and all(value.op in NAMED or _is_square(value) for value in values)
    if relates:
        quantities = bool(values) and all(value.op in _QUANTITIES for value in values)
        return replace(word, tag=Tag.DECLARED if named or quantities else Tag.RELATION)
    return replace(word, tag=Tag.NAME if named else Tag.VALUE)


def _texts(chain: Chain) -> list[str]:
    return [lexeme.text for lexeme in chain.sides[0].lexemes]


def _is_square(term: Term) -> bool:
    return term.op is Op.POW and term.args[0].op is Op.SYMBOL and term.args[1].data == 2


def _without_joints(words: Sequence[Word]) -> list[Word]:
    """Drops the joints inside a phrase: "real, symmetric and invertible", "independent, given Z"."""
    kept: list[Word] = []
    for position, word in enumerate(words):
        ahead = [later.tag for later in words[position + 1 : position + 3]]
        joint = word.text in (",", "and") and kept and ahead
        adjectives = joint and kept[-1].tag in _ADJECTIVES and ahead[0] in _ADJECTIVES and ahead[1:] != [Tag.NAME]
        adjectives = adjectives and not any(each.tag in (Tag.WITH, Tag.HAS) for each in kept[-2:])
        inferred = word.tag is Tag.THEN and kept and kept[-1].tag is Tag.AND and ahead[:1] == [Tag.PROPERTY]
        attached = word.text == "," and ahead[:1] in ([Tag.GIVEN], [Tag.WITH]) and RELATIONS.isdisjoint(ahead)
        if word.text == ")" and [each.tag for each in kept[-3:]] == [Tag.NAME, Tag.COMMA, Tag.SIZE]:
            kept[-3:] = [replace(kept[-3], meaning="sized", slots=(*kept[-3].slots, *kept[-1].slots))]
        elif word.text == "," and _ends_an_apposition(kept, ahead):
            kept[:-1] = takewhile(lambda each: each.tag in IN_PHRASE, kept[:-2])  # without "of the rocket"
        elif not (adjectives or inferred or (attached and kept)):
            kept.append(word)
    return kept


def _ends_an_apposition(before: Sequence[Word], ahead: Sequence[Tag]) -> bool:
    """Of the second comma in "the mass of the rocket, m, decreases"."""
    if len(before) < 4 or before[-1].tag is not Tag.NAME or before[-2].text != "," or before[0].meaning != "the":
        return False
    is_subject = all(word.tag in IN_PHRASE or word.text == "of" for word in before[:-2])
    return is_subject and bool(ahead) and ahead[0] in (Tag.BE, Tag.HAS, Tag.VERB, Tag.WORD)


def _lists(words: Sequence[Word]) -> list[Word]:
    merged: list[Word] = []
    start, has_verb = 0, False
    while start < len(words):
        items = _list_at(words, start) if words[start].tag in SYMBOLS else [start]
        if len(items) > 1:
            following = words[items[-1] + 1] if items[-1] + 1 < len(words) else None
            is_fronted = _is_fronted(merged, words[start + 1], following)
            items = items[
                : 1 if is_fronted else _list_length(len(items), merged[-_LONGEST_PHRASE:], following, has_verb)
            ]
        word = words[start]
        if len(items) > 1:
            tag = Tag.DECLARED if any(words[n].tag is Tag.DECLARED for n in items) else Tag.NAME
            word = replace(word, tag=tag, slots=tuple(slot for n in items for slot in words[n].slots))
        has_verb = word.tag is Tag.BE or (has_verb and word.tag not in OPENERS - {Tag.WITH, Tag.FOR} | {Tag.STOP})
        merged.append(word)
        start = items[-1] + 1
    return merged


def _is_fronted(before: Sequence[Word], joint: Word, after: Word | None) -> bool:
    """Of the Z in "given Z, X and Y are independent", where no other words could be the main clause."""
    opens = bool(before) and before[0].text in ("given", "for", "conditional on", "conditioned on")
    is_all = after is None or (after.tag in (Tag.BE, Tag.HAS, Tag.FOLLOW) and after.text != "being")
    return opens and is_all and joint.text == "," and all(word.tag in IN_PHRASE for word in before[1:])


def _list_at(words: Sequence[Word], start: int) -> list[int]:
    items = [start]
    while len(items) < 3 * _LONGEST_PHRASE:
        ahead = words[items[-1] + 1 : items[-1] + 4]
        gap = sum(1 for _ in takewhile(lambda word: word.text in (",", "and"), ahead))
        if not 0 < gap < len(ahead) or ahead[gap].tag not in SYMBOLS or (gap == 2 and len(items) == 1):
            break
        if len(items) > 1 and words[items[-1] - 1].text == "and" and ahead[0].text == ",":
            break  # "i and j, m and n" are two lists
        items.append(items[-1] + gap + 1)
    return items


def _list_length(count: int, before: Sequence[Word], after: Word | None, has_verb: bool) -> int:
    """The last symbols may start the next clause, as in "m is the mean of X and v is its variance"."""
    if before and before[-1].tag in (Tag.NOUN, Tag.WORD) and not before[-1].is_plural:
        return 1
    link = next((word for word in reversed(before) if word.tag not in IN_PHRASE), None)
    is_object = link is not None and (link.tag not in OPENERS | JOINTS or (link.tag is Tag.WITH and has_verb))
    if after and is_object and has_verb and after.tag in (Tag.BE, Tag.ARTICLE):
        return 1 if after.text == "are" else count - 1
    return count - 1 if after and after.text in ("is", "has", "denotes") and not is_object else count


def _in_context(words: Sequence[Word]) -> list[Word]:
    """Settles the words whose class depends on their place: "set x = 1" but "the set S"."""
    settled: list[Word] = []
    opener: Word | None = None
    for position, word in enumerate(words):
        first = not settled or settled[-1].tag in JOINTS | OPENERS
        tag = _tag_at(word, first, words[position + 1 : position + _LONGEST_PHRASE], opener)
        last = settled[-1].tag if settled else None
        if last is Tag.ARTICLE and tag in (Tag.NAME, Tag.VALUE) and _goes_on(words[position + 1 : position + 2]):
            tag = Tag.SORT  # a count, as in "the n points"
        elif (
            word.text == "or"
            and _is_definite(settled[-_LONGEST_PHRASE:])
            and _goes_on(words[position + 1 : position + 2])
        ):
            tag = Tag.WORD  # another name, as in "the mean or expected value"
        elif word.text == "here" and last in IN_PHRASE and _tags(words[position + 1 : position + 2]) == [Tag.BE]:
            continue  # "division here is …"
        elif word.tag is Tag.ASSUME and tag is Tag.WORD and settled[-1].is_plural:
            tag = Tag.HEDGE  # it is others who assume
        elif word.text == "by" and last in RELATIONS:
            tag = Tag.SINCE
        elif word.tag is Tag.WITH and all(earlier.tag in JOINTS for earlier in settled[-2:]):
            tag = Tag.WITH
        settled.append(word if tag is word.tag else replace(word, tag=tag))
        opener = settled[-1] if tag in OPENERS or opener is None else opener
    return settled


def _tags(words: Sequence[Word]) -> list[Tag]:
    return [word.tag for word in words]


def _goes_on(ahead: Sequence[Word]) -> bool:
    return any(word.tag in IN_PHRASE - {Tag.ARTICLE} for word in ahead)


def _is_attribute(ahead: Sequence[Word]) -> bool:
    """Of the symbol before it: "with w₀ fixed", as opposed to "with n random samples"."""
    return bool(ahead) and (ahead[0].tag is Tag.PROPERTY or (ahead[0].tag is Tag.SORT and not _goes_on(ahead[1:])))


def _is_definite(before: Sequence[Word]) -> bool:
    phrase = list(takewhile(lambda word: word.tag in (Tag.WORD, Tag.NOUN, Tag.ARTICLE), reversed(before)))
    return len(phrase) > 1 and phrase[-1].meaning == "the"


def _tag_at(word: Word, first: bool, ahead: Sequence[Word], opener: Word | None) -> Tag:
    if word.tag is Tag.WORD and not first:
        return word.tag
    tags = [later.tag for later in ahead]
    relation = not RELATIONS.isdisjoint(tags[:1])
    if word.tag in IMPERATIVES and not first and not word.text.startswith(("we ", "let", "subject")):
        return Tag.WORD
    if word.tag is Tag.IF and word.text.split()[0] in ("case", "special") and not first:
        return Tag.STATEMENT
    if word.tag is Tag.WITH:
        return Tag.WITH if relation or (tags[:1] == [Tag.NAME] and _is_attribute(ahead[1:3])) else Tag.HAVING
    if word.tag is Tag.FOR and not first:
        phrase = list(takewhile(lambda later: later.tag in IN_PHRASE, ahead))
        if opener and opener.tag is Tag.WRITE and tags[:1] in ([Tag.ARTICLE], [Tag.WORD]) and ahead[0].meaning != "any":
            return Tag.PURPOSE
        symbols = tags[len(phrase) : len(phrase) + 1]
        quantified = symbols == [Tag.NAME] and any(each.meaning in ("a", "any") for each in phrase[:1])
        ranges = quantified or not RELATIONS.isdisjoint(symbols)
        return Tag.FOR if ranges else Tag.PREPOSITION
    if word.text == "at" and relation and (first or (opener and opener.text.endswith("ing"))):
        return Tag.IF
    if word.text == "one" and not _goes_on(ahead[:1]):
        return Tag.WORD
    if first and word.text in ("given", "as", "by", "using", "from") and not (opener and opener.text.endswith(FACTIVE)):
        return Tag.FIX if word.text == "given" else Tag.SINCE
    return word.tag


def as_text(words: Sequence[Word]) -> str:
    return " ".join("…" if word.slots else word.text for word in words)
