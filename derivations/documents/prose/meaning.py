"""The declarations that one clause makes, and the formulas that it asserts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....symbolic.terms.term import Op, plain
from ..formulas.chains import Chain, Size, size_of
from .clauses import ProseClause
from .conventions import Construct, Convention
from .declarations import Declaration, Stance
from .framing import PLACES, Framing
from .hints import Hint
from .lexicon import IMPERATIVES, IN_PHRASE, RELATIONS, SYMBOLS, Tag
from .parsing import Named, Part, Phrase
from .phrases import describe, singular
from .sentences import Cue
from .words import Formulas, Word, as_text, subjects_of

_UNASSERTED = Stance(Cue.DOUBT)
_NO_PHRASE = Phrase(())
_VERBS = (Tag.BE, Tag.MAY_BE, Tag.HAS, Tag.VERB, Tag.FOLLOW)


@dataclass
class Meaning:
    declarations: list[Declaration] = field(default_factory=list)
    stances: dict[int, Stance] = field(default_factory=dict)
    """By slot; a formula that is not here is only mentioned."""
    conventions: list[Convention] = field(default_factory=list)
    links: set[str] = field(default_factory=set)
    """How it follows on the sentence before: `also`, `first`, `turn`, `general` or `throughout`."""
    framing: set[Framing] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)
    """Those that it uses with "the" and without a symbol."""
    kinds: dict[str, str] = field(default_factory=dict)
    """By the last of these in a phrase, the words that say which one is meant: the "ground" of "the ground state"."""
    owners: set[str] = field(default_factory=set)
    """Those that have such words, and follow a preposition."""
    remarks: dict[str, str] = field(default_factory=dict)
    """By the noun that is their subject, the clauses without a symbol."""
    in_unread_clauses: list[int] = field(default_factory=list)
    """The slots there."""
    has_unread_limits: bool = False
    """Words that were not understood may say where its formulas hold."""
    has_unread_grounds: bool = False
    only_qualifies: bool = False
    """All its clauses say for which values something holds, and for every one of those."""
    grounds: list[int] = field(default_factory=list)
    """The formulas that it gives as reasons, whether or not the grammar takes their clauses."""
    hints: list[tuple[str, Hint | Construct]] = field(default_factory=list)
    """Each with the name that it is about."""

    def stance(self, slot: int) -> Stance:
        return self.stances.get(slot, _UNASSERTED)


class ClauseReader:
    def __init__(self, meaning: Meaning, clause: ProseClause, formulas: Formulas, leads_on: bool) -> None:
        self.meaning, self.clause, self.formulas, self.leads_on = meaning, clause, formulas, leads_on
        offset = clause.words[0].offset if clause.words else 0
        self.stance = Stance(clause.cue, clause.opener.tag, offset)
        aside = Cue.NEUTRAL if clause.presupposes else Cue.CASE if clause.cue is Cue.CASE else Cue.DOUBT
        self.aside = Stance(aside, Tag.HAVING, offset)
        """Of what its noun phrases take for granted."""
        self.names = frozenset[str]().union(*(chain.names for slot in clause.slots for chain in formulas[slot]))

    def read(self) -> None:
        parse = self.clause.parse
        self.meaning.in_unread_clauses += [] if self.clause.is_whole else self.clause.slots
        if parse is None:
            self._unparsed()
        elif parse.rule == "narrative":
            self._narrative(parse.parts)
        elif parse.rule in ("relation", "choice"):
            self._choice(parse.parts)
        elif parse.rule == "introduction":
            self._introduction(parse.parts)
        else:
            self._predication(parse.parts)
        self._note_new_names()
        if self.clause.opener.tag in (Tag.ASSUME, Tag.IF) and [word.tag for word in self.clause.words] == [Tag.VALUE]:
            self._state(self.clause.words[0], self.stance)  # a relation whose sign is not known

    def _declare(self, words: Iterable[Word], stance: Stance) -> list[Declaration]:
        """One declaration for all the symbols, if there are any, after one for each size that they come with."""
        slots = [slot for word in words if word.tag in SYMBOLS for slot in word.slots]
        for slot, following in zip(slots, [*slots[1:], None], strict=False):
            size = self._size(following) if following is not None else None
            if size and (subjects := subjects_of(self.formulas[slot])):
                self.meaning.declarations.append(
                    Declaration(subjects, slot, stance, self.formulas[slot][0].notation, size=size)
                )
        subjects = [subject for slot in slots for subject in subjects_of(self.formulas[slot])]
        if not subjects:
            return []
        others = self.names - {subject.data for subject in subjects}
        declaration = Declaration(subjects, slots[0], stance, self.formulas[slots[0]][0].notation, others=others)
        spaces = [chain for slot in slots for chain in self.formulas[slot] if chain.signs[-1:] == ["\\in"]]
        sizes = [size_of(chain.sides[-1], chain.notation) for chain in spaces]
        if len(sizes) == len(slots) and all(sizes) and len(kinds := {size[1].data == 1 for size in sizes if size}) == 1:
            declaration.traits.add("vector" if kinds.pop() else "matrix")
        self.meaning.declarations.append(declaration)
        return [declaration]

    def _size(self, slot: int) -> Size | None:
        chains = self.formulas[slot]
        return size_of(chains[0].sides[0], chains[0].notation) if chains and not chains[0].signs else None

    def _state(self, word: Word, stance: Stance) -> None:
        self.meaning.stances |= dict.fromkeys(word.slots, stance)

    def _choice(self, parts: Sequence[Part]) -> None:
        first, *rest = parts
        assert isinstance(first, Word)
        self._state(first, self.stance)
        for declaration in self._declare([first], self.stance):
            if rest:
                describe(declaration, _NO_PHRASE, rest, self.formulas, predicate=True)
        self._asides(rest)

    def _introduction(self, parts: Sequence[Part]) -> None:
        named, *rest = parts
        assert isinstance(named, Named)
        stance = self.stance if self.clause.cue is not Cue.DOUBT else self.aside
        # "For large n" says which n are meant, and "with rate r" only what r is.
        selects = self.clause.opener.tag not in (Tag.WITH, Tag.WRITE, Tag.DEFINE)
        if _is_apposition(named, self.formulas):
            self._state(named.formula, stance)
        for declaration in self._declare([named.formula], stance):
            describe(declaration, named.phrase, rest, self.formulas, predicate=selects)
            declaration.renames = named.phrase.determiner != "the" and bool(declaration.noun)
        self._asides(rest)

    def _predication(self, parts: Sequence[Part]) -> None:
        count = 1
        while isinstance(joint := parts[count], Word) and joint.tag is Tag.AND:
            count += 2
        subjects, rest = parts[:count:2], list(parts[count:])
        verb = rest[0] if isinstance(rest[0], Word) else Word(Tag.BE, "", 0)
        rest = rest[isinstance(rest[0], Word) :]
        phrase = rest[0] if rest and isinstance(rest[0], Phrase) and verb.tag is not Tag.HAS else _NO_PHRASE
        symbols = [word for subject in subjects if isinstance(word := _formula_of(subject), Word)]
        for subject, word in zip(subjects, symbols, strict=True):
            # In "x > 0 is impossible", the subject is the relation and not its symbol.
            has_verb = bool(verb.text) or (len(rest) > 1 and not phrase.text.endswith("ly"))
            of_symbol = (has_verb and self.clause.opener.tag in IMPERATIVES - {Tag.ASSUME}) or _is_about_a_symbol(
                verb, phrase
            )
            of_symbol = of_symbol or len(word.slots) > 1
            if not self.clause.borrows and (
                _is_apposition(subject, self.formulas) if isinstance(subject, Named) else of_symbol
            ):
                self._state(word, self.stance if self.clause.cue is not Cue.DOUBT or subject is word else self.aside)
        if len(subjects) == 1 and isinstance(subjects[0], Word) and verb.text != "are":
            symbols = self._agreeing(symbols[0], phrase)
        for subject in subjects if len(subjects) > 1 else ():
            self._apposition(subject, self.stance)
        if verb.tag is Tag.SATISFY and isinstance(rest[0], Word):
            self._state(rest[0], replace(self.stance, cue=Cue.ASSUME) if self.stance.cue is Cue.DEFINE else self.stance)
        for declaration in self._declare(symbols, self.stance):
            if len(subjects) == 1 and isinstance(subjects[0], Named):
                describe(declaration, subjects[0].phrase, (), self.formulas, predicate=False)
                declaration.traits.discard("any")  # "each x_i is …" does not start afresh with x
            self._predicate(declaration, verb, phrase, rest)
        self._asides(rest)

    def _predicate(self, declaration: Declaration, verb: Word, phrase: Phrase, rest: Sequence[Part]) -> None:
        if verb.meaning == "depends":
            slots = [slot for part in map(_formula_of, rest) if isinstance(part, Word) for slot in part.slots]
            variables = [term for slot in slots for term in subjects_of(self.formulas[slot]) if term.op is Op.SYMBOL]
            declaration.attributes["depends on"], declaration.described = variables, True
        elif verb.tag is Tag.VERB:
            declaration.traits |= set() if rest else {verb.meaning}
            declaration.unread = verb.text if rest else declaration.unread
        elif verb.tag in (Tag.HAS, Tag.FOLLOW):
            link = replace(verb, tag=Tag.HAVING) if verb.tag is Tag.HAS else replace(verb, meaning="following")
            if any(isinstance(part, Named) and part.phrase.text in ("mean", "variance") for part in rest):
                declaration.traits.add("random")
            describe(declaration, _NO_PHRASE, [link, *rest], self.formulas, predicate=True)
        elif verb.tag is not Tag.SATISFY:
            before = set(declaration.traits)
            describe(declaration, phrase, rest[1:], self.formulas, predicate=True)
            declaration.renames = verb.meaning == "denote" or self.clause.opener.tag in IMPERATIVES - {Tag.ASSUME}
            if verb.tag is not Tag.BE:
                declaration.attributes.pop("depends on", None)
            if self.clause.opener.tag is Tag.SINCE and declaration.described and not declaration.unread:
                declaration.unread = phrase.text  # what it is, is the reason
            if verb.tag is Tag.MAY_BE:
                _deny(declaration, declaration.traits - before, outright=verb.text.endswith("not"))

    def _agreeing(self, symbols: Word, phrase: Phrase) -> list[Word]:
        """In "let λ > 0 and A be a matrix", the predicate is not said of λ."""
        slots = symbols.slots
        bare = [not any(chain.signs for chain in self.formulas[slot]) for slot in slots]
        if all(bare) or (phrase.words and phrase.words[-1].is_plural):
            return [symbols]
        last = max(n for n, is_bare in enumerate(bare) if not is_bare) + 1
        cut = last if last < len(slots) else len(slots) - 1 if phrase.article else 0
        self._declare([replace(symbols, slots=slots[:cut])], self.stance)
        return [replace(symbols, slots=slots[cut:])]

    def _apposition(self, part: Part, stance: Stance) -> None:
        if isinstance(part, Named) and _agrees(part, self.formulas):
            for declaration in self._declare([part.formula], stance):
                describe(declaration, part.phrase, (), self.formulas, predicate=False)
                declaration.derived &= not self.clause.is_whole  # "with mean m" says how m comes in
                declaration.renames = part.phrase.determiner == "a" and bool(declaration.noun)

    def _asides(self, parts: Sequence[Part]) -> None:
        """The noun phrases and counts among parts that are not understood as a whole."""
        for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
            counted = after.phrase if isinstance(after, Named) else after
            if isinstance(part, Named):
                is_named = self._is_noun_phrase(before, part, after) and _is_apposition(part, self.formulas)
                # In "the bound t ≤ 1 fails", the verb speaks of the relation.
                is_named &= not (len(parts) == 2 and isinstance(after, Phrase) and not after.article)
                if is_named and not self._is_for_a_domain(part, after):
                    self._state(part.formula, self.aside)
                self._apposition(part, self.aside)
            elif isinstance(part, Word) and isinstance(before, Word) and before.tag is Tag.SATISFY:
                if not self._is_infinitive(before) and (after is None or _is_and(after)):
                    self._state(part, self.stance if self.stance.cue is Cue.ASSUME else self.aside)
            elif isinstance(part, Word) and part.tag in SYMBOLS and isinstance(counted, Phrase):
                # In "the inequality x ≤ y fails", the last word is a verb.
                may_count = isinstance(before, Word) and before.tag is not Tag.STATEMENT and len(part.slots) == 1
                if may_count and not counted.article and counted.words[-1].is_plural:
                    self._state(part, self.aside)
                    for declaration in self._declare([part], self.aside):
                        declaration.noun, declaration.described, declaration.renames = (
                            counted.words[-1].text,
                            True,
                            True,
                        )

    def _is_for_a_domain(self, named: Named, after: Part | None) -> bool:
        """As in "the density f(x) = 2x on its support"."""
        chains = (chain for slot in named.formula.slots for chain in self.formulas[slot] if chain.signs == ["="])
        is_function = any(subject.op is Op.APPLY for subject in subjects_of(list(chains)))
        return is_function and after is not None and _text(after) in {"on", *PLACES}

    def _is_infinitive(self, verb: Word) -> bool:
        """As in "fails to satisfy". "Is chosen to satisfy" asserts."""
        before = self.clause.words[: self.clause.words.index(verb)]
        return bool(before) and before[-1].text == "to" and all(word.tag is not Tag.BE for word in before)

    def _is_noun_phrase(self, before: Part | None, named: Named, after: Part | None) -> bool:
        """As opposed to a subject with its verb, as in "the data contradict μ > 0"."""
        if before is self.clause.words[0] and _text(before) == "at" and not named.phrase.article:
            # "At time t > 0" names t, and "at equilibrium x = 2y" a case.
            return not any(chain.signs == ["="] for slot in named.formula.slots for chain in self.formulas[slot])
        if before is not None:
            return bool(named.phrase.article) or (isinstance(before, Word) and _takes_a_noun(before))
        if self.clause.opener.tag is not Tag.PLAIN or self.clause.lists:
            return True
        return bool(named.phrase.article) and (_is_verb(after) or (self.clause.continues and bool(self.clause.joints)))

    def _narrative(self, parts: Sequence[Part]) -> None:
        self._asides(parts)
        tags = [part.tag if isinstance(part, Word) else None for part in parts]
        for position, word in enumerate(parts):
            if not isinstance(word, Word) or word.tag not in RELATIONS or Tag.STATEMENT in tags:
                continue
            before, is_last = tags[position - 1] if position else None, position == len(parts) - 1
            passive = Tag.BE in tags[:position] and _text(parts[position - 1]) == "by"
            is_given = (passive or before in (Tag.BE, Tag.AS, Tag.HAS)) and self._has_one_subject(word)
            is_given = is_given and tags[max(position - 3, 0) : position - 1][:1] != [Tag.AS]  # "as soon as"
            is_given = is_given and tags[0] not in (Tag.PRONOUN, Tag.BE) and "to" not in map(_text, parts)
            is_chosen = not position and word.tag is Tag.DECLARED and self.clause.opener.tag in (Tag.LET, Tag.FIX)
            is_chosen = (
                is_chosen and len(parts) > 2 and isinstance(parts[1], Phrase) and not parts[1].text.endswith("ly")
            )
            is_glossed = not position and tags[1:2] == [Tag.BE] and self.clause.opener.tag is Tag.WHERE
            is_glossed = is_glossed and any(each.meaning == "the" for each in self.clause.words[2:3])
            if is_chosen or is_glossed or (is_last and is_given):
                self._state(word, self.aside if before is Tag.HAS else self.stance)
        self._unparsed()

    def _has_one_subject(self, word: Word) -> bool:
        """As `s = a + b` and `Δt > 0` have."""
        chains = [chain for slot in word.slots for chain in self.formulas[slot]]
        return word.tag is Tag.DECLARED or all(chain.read and not chain.terms[-1].names for chain in chains)

    def _note_new_names(self) -> None:
        """Wherever `s = a + b` stands, it may be what brings s in. Only the scope knows."""
        words = self.clause.words
        self._note_definitions()
        if not self.clause.presupposes or _has_proviso(words) or any(word.tag is Tag.STATEMENT for word in words):
            return
        if words and words[0].text == "at":
            return  # "at equilibrium x = 2y"
        for position, word in enumerate(words):
            is_object = words[0].tag is Tag.PRONOUN and all(each.tag is Tag.WORD for each in words[1:position])
            # "… from s = a + b" may move away from it, and "s = a + b is excluded" speaks of the equation.
            after = [each.tag for each in words[position + 1 : position + 4]]
            is_object |= (position > 0 and words[position - 1].text == "from") or after == [Tag.BE, Tag.WORD]
            for slot in word.slots if word.tag is Tag.DECLARED and not is_object else ():
                if self.meaning.stance(slot).cue is Cue.DOUBT and all(map(_is_formula, self.formulas[slot])):
                    self.meaning.stances[slot] = replace(self.aside, if_new=True)

    def _note_definitions(self) -> None:
        """The sign of `s := a + b` says what it is, whatever the verb of its clause."""
        words = self.clause.words
        if self.clause.is_conditional or _has_proviso(words) or any(word.tag is Tag.HEDGE for word in words):
            return
        for slot in (slot for word in words if word.tag is Tag.DECLARED for slot in word.slots):
            defines = all(chain.signs[:1] == ["\\coloneq"] for chain in self.formulas[slot])
            if defines and self.meaning.stance(slot).cue is Cue.DOUBT:
                self.meaning.stances[slot] = replace(self.aside, cue=Cue.NEUTRAL, if_new=True)

    def _unparsed(self) -> None:
        """The clause may say anything of its subject, and of what its subject belongs to."""
        words = self.clause.words
        # "In a bubble the factor q exceeds one" has its subject after a setting that no comma ends.
        articles = (n for n in range(2, len(words)) if words[n].tag is Tag.ARTICLE and words[n - 1].tag in IN_PHRASE)
        first = next(articles, 0) if words and words[0].tag is Tag.PREPOSITION else 0
        start = next((n for n in range(first, len(words)) if words[n].tag not in IN_PHRASE), len(words))
        verb = next((n for n, word in enumerate(words) if word.tag in _VERBS), None)
        is_subject = start < len(words) - 1 and words[start].tag in SYMBOLS and not words[0].text.endswith("ing")
        is_subject = is_subject and (start == 0 or words[first].tag is Tag.ARTICLE)
        is_subject = is_subject and (verb is not None or words[start + 1].tag in (Tag.WORD, Tag.HEDGE))
        said = as_text(words[start + 1 :])
        gives_formula = self.leads_on or (bool(words) and words[-1].tag in RELATIONS and verb is not None)
        for position, word in enumerate(words):
            if word.tag not in SYMBOLS:
                continue
            named = self.clause.parse is None and position and words[position - 1].tag in (Tag.NOUN, Tag.WORD)
            about = (is_subject and position == start) or (verb is not None and position < verb < len(words) - 1)
            for declaration in self._declare([word], _UNASSERTED) if named or (about and not gives_formula) else ():
                declaration.described = bool(named) or position == start
                declaration.unread = said if about and not gives_formula else ""
                if named and not any(each.tag is Tag.HEDGE for each in words[:position]):
                    self._sort_only(declaration, words[:position])

    def _sort_only(self, declaration: Declaration, before: Sequence[Word]) -> None:
        declaration.noun = singular(before[-1])
        declaration.traits |= {before[-1].meaning} & {"matrix", "vector", "function", "random-variable"}


def _deny(declaration: Declaration, traits: set[str], outright: bool) -> None:
    """What a symbol is not, or need not be, gives it no sort but the contrary one."""
    if outright and traits == {"random"}:
        declaration.traits = declaration.traits - traits | {"constant"}
        return
    declaration.denied = True
    declaration.traits -= traits & {"real", "number", "scalar", "constant", "parameter", "vector", "function"}
    if "real" in traits:
        declaration.traits.add("complex")


def _has_proviso(words: Sequence[Word]) -> bool:
    """As in "f(x) = x on [0, 1]"."""
    after = (other for one, other in pairwise(words) if one.tag is Tag.DECLARED)
    return any(word.tag is Tag.PREPOSITION or word.text in PLACES for word in after)


def _formula_of(part: Part) -> Part:
    return part.formula if isinstance(part, Named) else part


def _text(part: Part) -> str:
    return "" if isinstance(part, Named) else part.text


def _is_and(part: Part) -> bool:
    return isinstance(part, Word) and part.tag is Tag.AND


def _takes_a_noun(word: Word) -> bool:
    return word.tag in (Tag.HAVING, Tag.HAS, Tag.AND) or (word.tag is Tag.PREPOSITION and word.text != "to")


def _is_verb(part: Part | None) -> bool:
    if isinstance(part, Word):
        return part.tag in (Tag.BE, Tag.HAS, Tag.SATISFY, Tag.VERB) or part.text == "of"
    phrase = part.phrase if isinstance(part, Named) else part
    return phrase is not None and phrase.article is None


def _is_about_a_symbol(verb: Word, phrase: Phrase) -> bool:
    known = any(word.tag is not Tag.WORD or word.is_plural for word in phrase.words)
    return verb.tag is not Tag.BE or verb.meaning == "denote" or known or phrase.determiner == "the"


def _agrees(named: Named, formulas: Formulas) -> bool:
    """Whether the last word can be a noun for the symbols. "Rejects μ" and "assuming x" have verbs."""
    *first, last = named.phrase.words or (None,)
    if last is None or last.tag is not Tag.WORD or any(word and word.size for word in first):
        return True
    subjects = [subject for slot in named.formula.slots for subject in subjects_of(formulas[slot])]
    several = len(subjects) > 1 or any(subject.op is Op.INDEXED or "_" in subject.data for subject in subjects)
    is_space = any(chain.signs == ["\\in"] for slot in named.formula.slots for chain in formulas[slot])
    inflected = last.text.endswith(("ing", "ed", "ly")) and not last.text.endswith("eed")
    after_subject = any(word and word.tag is Tag.WORD and word.is_plural for word in first)
    return not (inflected or after_subject) and (several or is_space or not last.is_plural)


def _is_apposition(named: Named, formulas: Formulas) -> bool:
    """Whether the phrase names the symbol of a relation, as in "the rate η > 0", and not the relation itself."""
    chains = [chain for slot in named.formula.slots for chain in formulas[slot]]
    of_event = any(word.meaning == "event" for word in named.phrase.words[-1:]) and any(chain.signs for chain in chains)
    return _agrees(named, formulas) and not of_event


def _is_formula(chain: Chain) -> bool:
    """A value or another name is only a special case."""
    body = plain(chain.terms[1]) if chain.read and chain.signs[:1] == ["="] else None
    return body is not None and bool(body.names) and body.op not in (Op.SYMBOL, Op.INDEXED)
