"""Cuts a section into units that share one notation, and parses every formula in them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ....symbolic.terms.term import NAMED, Op, Term
from ..formulas.chains import Chain, parse_chain
from ..formulas.layout import Layout, lay_out
from ..formulas.letters import stem_of
from ..formulas.notation import Notation, Topic
from ..prose.conventions import Construct
from ..prose.declarations import Declaration
from ..prose.framing import Framing
from ..prose.meaning import Meaning
from ..prose.reading import read_sentence
from ..prose.remarks import lead_of
from ..prose.sentences import Cue, Sentence, sentences
from ..prose.topics import topics
from ..prose.words import subjects_of
from ..sources.blocks import Boundary, Display, Formula, Heading, Prose
from .conventions import Conventions
from .declaring import compared, declare, declare_by_formula, note_heads, note_own_meanings
from .elaboration import ElaboratedChain, elaborate, same_shape_groups
from .fields import infer_fields, stated_fields, stems
from .sorts import Sorts
from .states import declare_states
from .table import (
    CALLED_REAL,
    COMPLEX,
    DIRECTED,
    FUNCTION,
    MATRIX_LETTER,
    NON_REAL,
    RANDOM,
    RANDOM_LETTER,
    SIGNATURE,
    VECTOR,
    Standing,
    SymbolTable,
)

_LASTING_FLAGS = frozenset(
    {"densities", "entropies", "finite-variables", "normal-cdf", "gamma", "dirac", "hermitian-mark"}
)
Piece = Prose | Display | Heading | Boundary | Sentence


@dataclass(eq=False)
class ParsedDisplay:
    formula: Formula
    layout: Layout
    order: int
    leads: list[ParsedSentence]
    """The sentences since the last display; the last of them leads into this one."""
    earlier_lead: list[ParsedSentence] = field(default_factory=list)
    """If it follows other displays with no words between, the sentence that leads into those."""
    is_resumed: bool = False
    """Its first left side is the last line of the display before those sentences."""
    parsed: list[Chain] = field(default_factory=list)
    chains: list[ElaboratedChain] = field(default_factory=list)
    sorts: Sorts = field(init=False)
    qualifiers: list[ParsedSentence] = field(default_factory=list)
    trailer: ParsedSentence | None = None
    """The sentence after it."""

    @property
    def cue(self) -> Cue:
        return self.leads[-1].sentence.cue if self.leads else Cue.NEUTRAL

    @property
    def sequel(self) -> ParsedSentence | None:
        """The rest of its own sentence."""
        return self.trailer if self.trailer and not self.trailer.sentence.text[0].isupper() else None

    @property
    def is_spoken_of(self) -> bool:
        """Its sentence gives it as somebody's words, or goes on to object to it."""
        is_reported = any(Framing.REPORT in spoken.meaning.framing for spoken in self.leads[-1:])
        return is_reported or (self.sequel is not None and Framing.OBJECTION in self.sequel.meaning.framing)

    @property
    def is_denied(self) -> bool:
        before = any(Framing.DENIAL in spoken.meaning.framing for spoken in self.leads[-1:])
        return before or (self.sequel is not None and self.sequel.sentence.denies_last_display)

    @property
    def is_left_open(self) -> bool:
        before = any(Framing.OPEN in spoken.meaning.framing for spoken in self.leads[-1:])
        return before or (self.sequel is not None and self.sequel.sentence.leaves_last_display_open)

    @property
    def is_quoted_mistake(self) -> bool:
        before = any(spoken.sentence.quotes_an_error for spoken in self.leads[-1:])
        before |= self.is_denied and sum(len(chain.signs) for chain in self.chains) == 1
        return before or (self.trailer is not None and self.trailer.sentence.calls_last_display_wrong)


@dataclass(eq=False)
class ParsedSentence:
    sentence: Sentence
    layouts: list[Layout]
    order: int
    """That of its block."""
    formulas: list[list[ElaboratedChain]] = field(default_factory=list)
    trees: list[list[Chain]] = field(default_factory=list)
    meaning: Meaning = field(default_factory=Meaning)
    by_noun: dict[str, frozenset[str]] = field(default_factory=dict)
    """The symbols that it speaks of only by the noun that introduced them."""
    completed_by: ParsedDisplay | None = None
    sorts: Sorts = field(init=False)
    display: ParsedDisplay | None = None
    """The display that a condition such as "if n = 2" applies to."""

    @property
    def parsed(self) -> list[Chain]:
        return [chain for formula in self.trees for chain in formula]

    @property
    def chains(self) -> list[ElaboratedChain]:
        return [chain for formula in self.formulas for chain in formula]

    @property
    def declarations(self) -> list[Declaration]:
        return self.meaning.declarations

    @property
    def names(self) -> frozenset[str]:
        """The symbols that it speaks of, by letter or by noun."""
        return frozenset[str]().union(*(chain.names for chain in self.chains), *self.by_noun.values())

    @property
    def singled_out(self) -> set[str]:
        """The symbols of which its formula says which one is meant, as in "choose p so that"."""
        slot = self.sentence.characterised_slot
        return set() if slot is None else {subject.data for subject in subjects_of(self.trees[slot])}

    @property
    def witnesses(self) -> set[str]:
        """The symbols of which it says that there is one."""
        subjects = (subject for slot in self.sentence.existential_slots for subject in subjects_of(self.trees[slot]))
        return {subject.data for subject in subjects}

    @property
    def unexplained(self) -> frozenset[str]:
        """The symbols of which it says something that gave no fact."""
        mentioned = (
            chain.names
            for slot, chains in enumerate(self.formulas)
            for chain in chains
            if chain.signs and (not chain.read or self.meaning.stance(slot).cue is Cue.DOUBT)
        )
        unread = (declaration.names for declaration in self.declarations if declaration.unread)
        remarked = (self.by_noun.get(noun, ()) for noun in self.meaning.remarks)
        return frozenset[str]().union(*mentioned, *unread, *remarked)

    @property
    def named_alone(self) -> set[str]:
        """The symbols that are a formula by themselves."""
        terms = (term for chain in self.chains if not chain.signs for term in chain.terms)
        return {term.data for term in terms if term.op is Op.SYMBOL}

    @property
    def only_named(self) -> frozenset[str]:
        """The symbols that stand in no relation, in a clause that was not understood."""
        chains = (chain for slot in self.meaning.in_unread_clauses for chain in self.formulas[slot])
        return frozenset[str]().union(*(chain.names for chain in chains if not chain.signs))

    @property
    def understood(self) -> bool:
        return not self.unexplained

    @property
    def offers_unread_grounds(self) -> bool:
        return self.meaning.has_unread_grounds

    @property
    def is_framed(self) -> bool:
        """It starts with a setting in words, and does not define or choose anything in so many words."""
        has_an_event = self.completed_by is not None and self.sentence.holds_on_an_event
        return (has_an_event or Framing.SETTING in self.meaning.framing) and self.sentence.cue is not Cue.DEFINE

    @property
    def stands_throughout(self) -> bool:
        return "throughout" in self.meaning.links


Item = ParsedDisplay | ParsedSentence | Heading | Boundary


class Survey:
    """Enters one section after another in the symbol table."""

    def __init__(self, document: str, table: SymbolTable) -> None:
        self._document, self._table = document, table
        self._flags: set[str] = set()
        self._log_base: Term | None = None
        self._conventions = Conventions()
        self._nouns: dict[str, frozenset[str]] = {}

    def items(self, pieces: Sequence[tuple[int, Piece]]) -> list[Item]:
        """In the order in which they take effect, with their formulas elaborated."""
        items: list[Item] = []
        for unit in _units(_items(pieces, self._document)):
            notation = _parse(unit, self._table, self._flags, self._log_base)
            self._flags = notation.flags & _LASTING_FLAGS
            self._log_base = [self._log_base, *_log_bases(unit)][-1]
            for stretch in _stretches(unit):
                _elaborate(stretch, notation, self._table)
                self._table = self._table.following()
            items += _qualifiers_first(unit)
        for item in items:
            self._follow(item)
        return items

    def _follow(self, item: Item) -> None:
        """Carries nouns and conventions from one item to the next."""
        if isinstance(item, Heading):
            self._conventions.end_section()
        if isinstance(item, ParsedSentence):
            self._conventions.state(item.meaning.conventions, item.stands_throughout)
            item.by_noun = {noun: self._nouns[noun] for noun in item.meaning.nouns if noun in self._nouns}
            self._nouns |= {each.noun: frozenset(each.names) for each in item.declarations if each.noun}
        for chain in item.chains if isinstance(item, ParsedSentence | ParsedDisplay) else ():
            self._conventions.apply(chain)
        if not isinstance(item, ParsedSentence) or not (item.completed_by or item.sentence.qualifies_last_display):
            self._conventions.end_passage()


def _items(pieces: Sequence[tuple[int, Piece]], document: str) -> Iterator[Item]:
    leads: list[ParsedSentence] = []
    last: ParsedDisplay | None = None
    for order, piece in pieces:
        if isinstance(piece, Prose):
            around = [_sentence_of(sentence, order) for sentence in sentences(piece, document)]
            leads = around or leads
            yield from around
        elif isinstance(piece, Display):
            display = ParsedDisplay(piece.formula, lay_out(piece.formula, lead_of), order, leads)
            if last and last.order == order - 1 and last.formula.source is piece.formula.source:
                display.layout.continue_from(last.layout)
                display.earlier_lead = last.leads[-1:] or last.earlier_lead
            elif last and 0 < len(leads) <= 2 and last.formula.source is piece.formula.source:
                goes_on = last.order == order - 2 and not leads[-1].sentence.names_a_subject
                display.is_resumed = goes_on and display.layout.resume(last.layout)
            for spoken in leads:
                spoken.display = display
            if leads and not leads[-1].sentence.is_finished:
                leads[-1].completed_by = display
            leads, last = [], display
            yield display
        elif isinstance(piece, Sentence):
            yield _sentence_of(piece, order)
        else:
            leads = []
            yield piece


def _sentence_of(sentence: Sentence, order: int) -> ParsedSentence:
    return ParsedSentence(sentence, [lay_out(formula, lead_of) for formula in sentence.formulas], order)


def _units(items: Iterable[Item]) -> Iterator[list[Item]]:
    unit: list[Item] = []
    for item in items:
        starts = isinstance(item, Boundary) and item.opens and item.kind in ("theorem", "example")
        if starts and unit:
            yield unit
            unit = []
        unit.append(item)
    yield unit


def _parse(unit: list[Item], table: SymbolTable, flags: set[str], log_base: Term | None) -> Notation:
    """Read everything twice: once to learn the notation, and once to use it."""
    around = [item for item in unit if isinstance(item, ParsedSentence)]
    titles = [item.title for item in unit if isinstance(item, Heading)]
    usage = Notation(topics(" ".join([*titles, *(spoken.sentence.text for spoken in around)])))
    usage.forced, usage.flags = table.having(DIRECTED), flags & {"dirac", "hermitian-mark"}
    _parse_all(unit, usage, surveying=True)
    table.set(usage.functions, FUNCTION, True, Standing.INFERRED)
    usage.values = _standing_alone(unit)
    alone = set(map(stem_of, usage.values))
    usage.variables -= set(table.having(FUNCTION)) - alone
    for stem, signature in usage.signatures.items():
        table.set([stem], SIGNATURE, signature, Standing.INFERRED)
    for spoken in around:
        _note_declarations(spoken, usage, table, alone)
    chains = [chain for item in unit if isinstance(item, ParsedDisplay | ParsedSentence) for chain in item.parsed]
    earlier = {name: True for name, value in table.having(COMPLEX, Standing.STATED).items() if value}
    for chain in chains:
        note_heads(chain, usage, table)
    for item in (item for item in unit if isinstance(item, ParsedDisplay | ParsedSentence)):
        for chain in item.parsed:
            note_own_meanings(chain, usage, is_inline=isinstance(item, ParsedSentence))
    table.withdraw(usage.variables | usage.declared, FUNCTION)
    table.withdraw(usage.declared, MATRIX_LETTER, VECTOR, RANDOM_LETTER)
    table.withdraw([stem for stem in table.having(SIGNATURE) if not table.get(stem, FUNCTION)], SIGNATURE)
    notation = replace(
        usage,
        functions=set(table.having(FUNCTION)),
        signatures=table.having(SIGNATURE),
        forced=table.having(DIRECTED),
        matrices=set(table.having(MATRIX_LETTER)),
        vectors=set(table.having(VECTOR)),
        random=set(table.having(RANDOM_LETTER)),
        fields=stems(earlier | stated_fields(chains, [each for spoken in around for each in spoken.declarations])),
        flags=usage.flags | flags,
        log_base=[*_log_bases(unit), log_base][0],
    )
    _parse_all(unit, notation, surveying=False)
    return notation


def _standing_alone(unit: list[Item]) -> set[str]:
    """The names without arguments in a formula. In "let f be convex and x > 0", the f only names a function."""
    chains = (chain for item in unit if isinstance(item, ParsedDisplay | ParsedSentence) for chain in item.parsed)
    terms = (term for chain in chains for term in chain.terms if chain.signs or term.op not in (*NAMED, Op.TUPLE))
    return {part.data for term in terms for part in term.walk() if part.op in (Op.SYMBOL, Op.INDEXED)}


def _log_bases(unit: list[Item]) -> list[Term | None]:
    stated = (each for item in unit if isinstance(item, ParsedSentence) for each in item.meaning.conventions)
    return [each.base for each in stated if each.construct is Construct.LOGARITHM]


def _parse_all(unit: list[Item], notation: Notation, surveying: bool) -> None:
    def chains(formula: Formula, layout: Layout) -> list[Chain]:
        return [parse_chain(formula, clause, n, notation, surveying) for n, clause in enumerate(layout.clauses)]

    for item in unit:
        if isinstance(item, ParsedDisplay):
            item.parsed = chains(item.formula, item.layout)
        elif isinstance(item, ParsedSentence):
            in_displays = set(notation.variables) if surveying and item.layouts else notation.variables
            dependents = {name: list(targets) for name, targets in notation.dependents.items()} if surveying else {}
            item.trees = [chains(*pair) for pair in zip(item.sentence.formulas, item.layouts, strict=True)]
            if surveying or item.trees:
                item.meaning = read_sentence(item.sentence, item.trees, item.completed_by is not None)
            written = (token.text for formula in item.sentence.formulas for token in formula.tokens)
            if surveying and dependents != notation.dependents and "\\dot" not in written:
                # A derivative in passing, as in a substitution, does not make x a function everywhere.
                notation.dependents = defaultdict(list, dependents)
            if not any(chain.signs for chain in item.parsed):
                # "The function f" names f without using it as a variable.
                notation.variables = in_displays


def _note_declarations(spoken: ParsedSentence, notation: Notation, table: SymbolTable, alone: set[str]) -> None:
    for declaration in spoken.declarations:
        stems = {stem_of(name) for name in declaration.names}
        is_function, source = (
            declaration.is_function or declaration.has_property,
            spoken.sentence.formulas[declaration.slot],
        )
        if is_function:
            table.set(stems, FUNCTION, True, Standing.STATED, source)
            notation.variables -= (stems - alone) if declaration.has_property else set()
        elif declaration.kind or any(fact not in declaration.properties for fact in declaration.facts()):
            values = {subject.data for subject in declaration.subjects if subject.op is not Op.APPLY}
            notation.values |= values
            notation.variables |= set(map(stem_of, values))
        if spoken.sentence.declared and (is_function or declaration.kind):
            table.set(stems, DIRECTED, is_function, Standing.STATED, source)
        if variables := declaration.varies_with:
            for name in (subject.data for subject in declaration.subjects if subject.op is Op.SYMBOL):
                notation.dependents[name] += variables
        if declaration.gives_own_meaning:
            notation.declared |= stems
        if declaration.kind not in ("", "scalar"):
            table.set(stems, MATRIX_LETTER, True, Standing.STATED, source)
        if declaration.says("real", "integer", "natural"):
            table.set(declaration.names, CALLED_REAL, declaration.says("real"), Standing.STATED, source)
        if declaration.kind == "vector":
            table.set(declaration.names, VECTOR, True, Standing.STATED, source)
        if declaration.random and not declaration.says("event"):
            table.set(stems, RANDOM_LETTER, True, Standing.STATED, source)
    notation.declared |= spoken.sentence.own_letters
    for chain in spoken.parsed:
        if len(chain.signs) == 1 and chain.signs != ["="] and chain.clause.sides[0]:
            notation.declared.add(chain.clause.sides[0][0].text if len(chain.clause.sides[0]) == 1 else "")


def _stretches(unit: list[Item]) -> Iterator[list[Item]]:
    """Parts of a unit in which no name is declared both a scalar and a matrix."""
    stretch: list[Item] = []
    kinds: dict[str, object] = {}
    for item in unit:
        declared = item.declarations if isinstance(item, ParsedSentence) else []
        new = {name: d.kind == "scalar" for d in declared if d.kind for name in d.names}
        if any(kinds.get(name, kind) != kind for name, kind in new.items()):
            yield stretch
            stretch, kinds = [], {}
        kinds |= new
        stretch.append(item)
    yield stretch


def _elaborate(stretch: list[Item], notation: Notation, table: SymbolTable) -> None:
    sorts = Sorts.after(table, notation.mentions(Topic.MATRICES) or "dirac" in notation.flags)
    table.withdraw([name for name in table.having(RANDOM) if stem_of(name) in notation.declared], RANDOM)
    items = [item for item in stretch if isinstance(item, ParsedDisplay | ParsedSentence)]
    chains = [chain for item in items for chain in item.parsed]
    declared = [(item.sentence, d) for item in items if isinstance(item, ParsedSentence) for d in item.declarations]
    renewed = {name for _, d in declared if d.renames or d.kind == "scalar" for name in d.names}
    renewed |= {term.data for term in compared(chains) if term.op in NAMED}
    table.withdraw(renewed, NON_REAL, COMPLEX)
    for name, is_complex in stated_fields(chains, [declaration for _, declaration in declared]).items():
        table.set([name], COMPLEX, is_complex, Standing.STATED)
    for sentence, declaration in declared:
        declare(declaration, sorts, sentence.formulas[declaration.slot])
    for chain in chains:
        declare_by_formula(chain, sorts)
    variables = [subject for _, d in declared if d.says("random-variable") and not d.kind for subject in d.subjects]
    declare_states(chains, sorts, notation)
    groups = [group for chain in chains for group in same_shape_groups(chain) if group]
    sorts.sizes.infer(groups, [*compared(chains), *variables])
    table.withdraw(sorts.sizes.used_as_numbers(), NON_REAL)
    infer_fields(groups, sorts, notation)
    for item in items:
        item.sorts = sorts
        if isinstance(item, ParsedDisplay):
            item.sorts = sorts.of_display([group for chain in item.parsed for group in same_shape_groups(chain)])
            item.chains = [elaborate(chain, item.sorts) for chain in item.parsed]
        else:
            item.formulas = [[elaborate(chain, sorts) for chain in formula] for formula in item.trees]
            if any(declaration.attributes for declaration in item.declarations):
                item.meaning = read_sentence(item.sentence, item.formulas, item.completed_by is not None)
    sorts.record_shapes()


def _qualifiers_first(unit: list[Item]) -> list[Item]:
    """ "…, where K = a + b" speaks of the display before it, so it takes effect first."""
    ordered: list[Item] = []
    anchor: int | None = None  # where the last display stands, while only its qualifiers follow it
    host: ParsedDisplay | None = None
    for previous, item in zip([None, *unit], unit, strict=False):
        if isinstance(previous, ParsedDisplay) and isinstance(item, ParsedSentence):
            previous.trailer = item
        if (
            isinstance(item, ParsedSentence)
            and host
            and anchor is not None
            and isinstance(previous, ParsedDisplay)
            and item.sentence.qualifies_last_display
        ):
            host.qualifiers.append(item)
            if item.sentence.cue is not Cue.FOLLOWS or item.display is None:
                item.display = host
                ordered.insert(anchor, item)
                anchor += 1
                continue
        elif (
            isinstance(item, ParsedDisplay)
            and host
            and anchor is not None
            and item.leads
            and item.leads[-1].display is host
        ):
            if item.leads[-1] is previous and not item.leads[-1].sentence.is_finished:
                ordered.insert(anchor, item)
                anchor += 1
                continue
        anchor, host = (len(ordered), item) if isinstance(item, ParsedDisplay) else (None, None)
        ordered.append(item)
    return ordered
