"""Cuts a section into units that share one notation, and parses every formula in them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ....symbolic.terms.term import NAMED, ONE, Op, Term, bare, node, plain
from ..formulas.chains import Chain, listed, parse_chain, size_of
from ..formulas.layout import Layout, lay_out
from ..formulas.names import letter_of, stem_of
from ..formulas.notation import Notation
from ..memory import Ledger
from ..prose.declarations import Declaration, declarations
from ..prose.sentences import SLOT, Cue, Sentence, sentences
from ..sections import Section
from ..sources.blocks import Boundary, Display, Formula, Heading, Prose
from .elaboration import Types, same_shape_groups, settle

_PI_WORDS = "policy|probability|proportion|weight|prior|permutation|distribution|prevalence|profit|inflation|parameter"
_OWN_PI = re.compile(rf"(?:{_PI_WORDS}) ⟦(\d+)⟧|⟦(\d+)⟧ (?:be|is|denotes?) (?:[\w-]+ ){{0,3}}(?:{_PI_WORDS})")


@dataclass(eq=False)
class Shown:
    """A display."""

    formula: Formula
    layout: Layout
    order: int
    leads: list[Said]
    """The sentences since the last display; the last of them leads into this one."""
    chains: list[Chain] = field(default_factory=list)
    types: Types = field(init=False)
    qualifiers: list[Said] = field(default_factory=list)
    trailer: Said | None = None
    """The sentence after it."""

    @property
    def cue(self) -> Cue:
        return self.leads[-1].sentence.cue if self.leads else Cue.NEUTRAL


@dataclass(eq=False)
class Said:
    """A sentence."""

    sentence: Sentence
    layouts: list[Layout]
    formulas: list[list[Chain]] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    types: Types = field(init=False)
    display: Shown | None = None
    """The display that a condition such as "if n = 2" applies to."""

    @property
    def chains(self) -> list[Chain]:
        return [chain for formula in self.formulas for chain in formula]

    def states_something(self, clause: str) -> bool:
        """Whether a part of the sentence was read as a relation, a type or a property."""
        start = self.sentence.lower.find(clause)
        inside = [declaration for declaration in self.declarations if start <= declaration.offset < start + len(clause)]
        if any(declaration.kind or declaration.random or any(declaration.facts()) for declaration in inside):
            return True
        return any(chain.signs and chain.read for slot in SLOT.findall(clause) for chain in self.formulas[int(slot)])


Item = Shown | Said | Heading | Boundary


def outline(section: Section, ledger: Ledger) -> list[Item]:
    """The section's items in the order in which they take effect, with formulas parsed and typed."""
    notation, types = Notation.inherited(ledger), Types.inherited(ledger)
    items: list[Item] = []
    for unit in _units(_items(section)):
        notation = _parse(unit, notation)
        for stretch in _stretches(unit):
            types = _infer_types(stretch, notation, types)
        items += _qualifiers_first(unit)
    notation.hand_on(ledger)
    types.hand_on(ledger)
    return items


def _items(section: Section) -> Iterator[Item]:
    leads: list[Said] = []
    for order, piece in enumerate(section.pieces):
        if isinstance(piece, Prose):
            spoken = [_said(sentence) for sentence in sentences(piece, section.document)]
            leads = spoken or leads
            yield from spoken
        elif isinstance(piece, Display):
            shown = Shown(piece.formula, lay_out(piece.formula), order, leads)
            for said in leads:
                said.display = shown
            leads = []
            yield shown
        elif isinstance(piece, Sentence):
            yield _said(piece)
        else:
            leads = []
            yield piece


def _said(sentence: Sentence) -> Said:
    return Said(sentence, [lay_out(formula) for formula in sentence.formulas])


def _units(items: Iterable[Item]) -> Iterator[list[Item]]:
    unit: list[Item] = []
    for item in items:
        starts = isinstance(item, Boundary) and item.opens and item.kind in ("theorem", "example")
        if starts and unit:
            yield unit
            unit = []
        unit.append(item)
    yield unit


def _parse(unit: list[Item], earlier: Notation) -> Notation:
    """Read everything twice: once to learn the notation, and once to use it."""
    spoken = [item for item in unit if isinstance(item, Said)]
    titles = [item.title.lower() for item in unit if isinstance(item, Heading)]
    notation = Notation(prose=" ".join([*titles, *(said.sentence.lower for said in spoken)]))
    if notation.mentions(
        " modulo ⟦",
        " modulo 2",
        "repeated indices",
        "summation convention",
        "elements of a group",
        "⟧ be a group and",
        "⟧ be a group,",
        "⟧ be a group.",
        "⟧ be a ring",
        "quaternion",
        "finite field",
        "boolean algebra",
        "decibel",
        "in degrees",
    ):
        notation.flags.add("other-arithmetic")
    notation.forced = earlier.forced.revised()
    _parse_all(unit, notation, surveying=True)
    for said in spoken:
        _note_declarations(said, notation)
    for chain in (chain for item in unit if isinstance(item, Shown | Said) for chain in item.chains):
        _note_heads(chain, notation)
    notation.inherit(earlier)
    _parse_all(unit, notation, surveying=False)
    return notation


def _parse_all(unit: list[Item], notation: Notation, surveying: bool) -> None:
    def chains(formula: Formula, layout: Layout) -> list[Chain]:
        return [parse_chain(formula, clause, n, notation, surveying) for n, clause in enumerate(layout.clauses)]

    for item in unit:
        if isinstance(item, Shown):
            item.chains = chains(item.formula, item.layout)
        elif isinstance(item, Said):
            in_displays = set(notation.variables) if surveying and item.layouts else notation.variables
            dependents = {name: list(targets) for name, targets in notation.dependents.items()} if surveying else {}
            item.formulas = [chains(*pair) for pair in zip(item.sentence.formulas, item.layouts, strict=True)]
            item.declarations = list(declarations(item.sentence, item.formulas))
            if surveying and dependents != notation.dependents:
                # A derivative in passing, as in a substitution, does not make x a function everywhere.
                notation.dependents = defaultdict(list, dependents)
            if not any(chain.signs for chain in item.chains):
                # "The function f" names f without using it as a variable.
                notation.variables = in_displays


def _note_declarations(said: Said, notation: Notation) -> None:
    for declaration in said.declarations:
        stems = {stem_of(name) for name in declaration.names}
        is_function = declaration.says(r"\b(functions?|maps?|mappings?|polynomials?)$")
        if is_function:
            notation.functions.fill(stems, True)
        elif declaration.kind or any(declaration.facts()):
            notation.variables |= {stem_of(s.data) for s in declaration.subjects if s.op is not Op.APPLY}
        if said.sentence.declared and (is_function or declaration.kind):
            notation.forced.fill(stems, is_function)
        if variables := declaration.varies_with:
            for name in (subject.data for subject in declaration.subjects if subject.op is Op.SYMBOL):
                notation.dependents[name] += variables
        if declaration.phrase and not declaration.says(r"imaginary|euler|\bbase\b"):
            notation.declared |= stems
        if declaration.kind not in ("", "scalar"):
            notation.matrices.fill(stems, True)
        if declaration.kind == "vector":
            notation.vectors.fill(declaration.names, True)
        if declaration.random and not declaration.says(r"\bevents?\b"):
            notation.random.fill(stems, True)
    for slot in _OWN_PI.findall(said.sentence.lower):
        if [token.text for token in said.sentence.formulas[int("".join(slot))].tokens] == ["\\pi"]:
            notation.declared.add("\\pi")
    for chain in said.chains:
        if len(chain.signs) == 1 and chain.signs != ["="] and chain.clause.sides[0]:
            notation.declared.add(chain.clause.sides[0][0].text if len(chain.clause.sides[0]) == 1 else "")


def _note_heads(chain: Chain, notation: Notation) -> None:
    _note_averages(chain, notation)
    head = chain.sides[0].term
    if head is None or not chain.signs:
        return
    if (
        chain.signs[0] in ("=", "\\coloneq")
        and len(chain.clause.sides[0]) == 1
        and chain.clause.sides[0][0].text in ("e", "i")
    ):
        counts = chain.sides[1].term is not None and chain.sides[1].term.op is Op.TUPLE
        if not counts and not any(
            lexeme.text in ("\\lim", "lim", "\\sum", "\\sqrt") for lexeme in chain.clause.sides[1]
        ):
            notation.declared.add(chain.clause.sides[0][0].text)
    if (
        head.op is Op.SYMBOL
        and chain.sides[1].term is not None
        and chain.sides[1].term.op is Op.TUPLE
        and not chain.sides[1].term.data
    ):
        notation.index_letters.add(head.data)
    if chain.signs[0] == "\\sim" and head.op in NAMED:
        notation.random[stem_of(head.data)] = True
    for term in (inner for side in chain.terms for inner in side.walk()):
        if term.op is Op.TRANSPOSE and bare(term.args[0]).op in NAMED and "T" not in notation.variables:
            notation.matrices[stem_of(bare(term.args[0]).data)] = True


def _note_averages(chain: Chain, notation: Notation) -> None:
    """In (1/n) Σ_i, the index runs to n."""
    for term in (inner for side in chain.terms if Op.WHOLE in side.ops for inner in plain(side).walk()):
        pairs = (
            pairwise(term.args)
            if term.op is Op.MUL
            else [(ONE / term.args[1], term.args[0])]
            if term.op is Op.DIV
            else []
        )
        for share, total in pairs:
            counted = share.op is Op.DIV and share.args[0] == ONE and share.args[1].data in tuple("nNmMTKB")
            if counted and total.op is Op.SUM and total.args[2].op is Op.WHOLE and Op.INDEXED in total.ops:
                notation.ranges[total.args[0].data].add(node(Op.RANGE, ONE, share.args[1]))


def _stretches(unit: list[Item]) -> Iterator[list[Item]]:
    """Parts of a unit in which no name is declared both a scalar and a matrix."""
    stretch: list[Item] = []
    kinds: dict[str, object] = {}
    for item in unit:
        declared = item.declarations if isinstance(item, Said) else []
        new = {name: d.kind == "scalar" for d in declared if d.kind for name in d.names}
        if any(kinds.get(name, kind) != kind for name, kind in new.items()):
            yield stretch
            stretch, kinds = [], {}
        kinds |= new
        stretch.append(item)
    yield stretch


def _infer_types(stretch: list[Item], notation: Notation, earlier: Types) -> Types:
    sizes = earlier.sizes.followed(about_matrices=notation.mentions("matrix", "matrices", "operator", "commut"))
    types = Types(sizes, earlier.random.revised(dropped=notation.declared))
    chains = [chain for item in stretch if isinstance(item, Shown | Said) for chain in item.chains]
    declared = [declaration for item in stretch if isinstance(item, Said) for declaration in item.declarations]
    for declaration in declared:
        _declare(declaration, types)
    for chain in chains:
        _declare_by_formula(chain, types)
    variables = [subject for d in declared if d.says(r"random variables?$") for subject in d.subjects]
    sizes.infer(
        [group for chain in chains for group in same_shape_groups(chain) if group], [*_compared(chains), *variables]
    )
    for chain in chains:
        settle(chain, types)
    for item in stretch:
        if isinstance(item, Shown | Said):
            item.types = types
    return types


def _declare(declaration: Declaration, types: Types) -> None:
    for name in declaration.names:
        if declaration.kind:
            types.sizes.declare(name, declaration.kind, declaration.size)
        if declaration.random is not None:
            types.declare_random(name, declaration.random)
        if declaration.says(
            r"\b(complex|hermitian|unitary|quaternions?|boolean)\b|\b(operators?|group elements?)$|^(two )?sets$"
        ):
            types.complex.add(name)


def _declare_by_formula(chain: Chain, types: Types) -> None:
    for position, sign in enumerate(chain.signs):
        link = chain.link(position)
        names = [term.data for term in listed(link[0]) if term.op in NAMED] if link else []
        for name in names if link else ():
            space = link and (link[1].args[0] if link[1].op is Op.POW else link[1])
            if sign == "\\sim":
                types.declare_random(name, True)
            elif sign == "\\in" and space and space.op is Op.SYMBOL and letter_of(space.data) == "\\mathbb{C}":
                types.complex.add(name)
            elif sign == "\\in" and (size := size_of(chain.sides[position + 1], chain.notation)):
                types.sizes.declare(name, "matrix", size)
            elif sign == "\\in" and space and (space.op is Op.TUPLE or space.data == "\\mathbb{R}"):
                types.sizes.declare(name, "scalar")
            elif sign in ("\\succ", "\\succeq"):
                types.sizes.declare(name, "square")


def _compared(chains: Iterable[Chain]) -> Iterator[Term]:
    """Terms that are ordered, and therefore scalars."""
    for chain in chains:
        for position, sign in enumerate(chain.signs):
            if sign in ("<", ">", "\\le", "\\ge") and (link := chain.link(position)):
                yield from (item for side in link for item in (side.args if side.op is Op.TUPLE else (side,)))


def _qualifiers_first(unit: list[Item]) -> list[Item]:
    """ "…, where K = a + b" speaks of the display before it, so it takes effect first."""
    ordered: list[Item] = []
    anchor: int | None = None  # where the last display stands, while only its qualifiers follow it
    host: Shown | None = None
    for previous, item in zip([None, *unit], unit, strict=False):
        if isinstance(previous, Shown) and isinstance(item, Said):
            previous.trailer = item
        if (
            isinstance(item, Said)
            and host
            and anchor is not None
            and isinstance(previous, Shown)
            and item.sentence.qualifies_last_display
        ):
            host.qualifiers.append(item)
            if item.sentence.cue is not Cue.FOLLOWS or item.display is None:
                item.display = host
                ordered.insert(anchor, item)
                anchor += 1
                continue
        elif isinstance(item, Shown) and host and anchor is not None and item.leads and item.leads[-1].display is host:
            if item.leads[-1] is previous and not item.leads[-1].sentence.text.rstrip().endswith("."):
                ordered.insert(anchor, item)
                anchor += 1
                continue
        anchor, host = (len(ordered), item) if isinstance(item, Shown) else (None, None)
        ordered.append(item)
    return ordered
