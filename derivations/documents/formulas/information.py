"""Entropy and mutual information."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.term import COMPARISONS, NAMED, ONE, Op, Term, bare, node
from ....symbolic.theories.information.signature import DIFFERENTIAL
from ....symbolic.theories.probability.slices import is_slice, slice_name
from . import names
from .cursor import DOTS
from .letters import base_letter, stem_of
from .notation import Topic
from .slices import as_run, with_slices

if TYPE_CHECKING:
    from .parser import Parser

_ENTROPIES = ("H", "\\mathrm{H}", "\\mathbb{H}", "\\mathcal{H}", "\\mathsf{H}", "h")
_INFORMATIONS = ("I", "\\mathrm{I}", "\\mathbb{I}", "\\mathcal{I}", "\\mathsf{I}", "\\mathrm{MI}")
_LAWS = frozenset({"P", "Q", "p", "q", "\\pi", "\\mu", "\\nu", "\\rho"})
"""H(p) is the entropy of a distribution, and H(p, q) a cross-entropy."""


def named(parser: Parser, name: names.Name) -> Term | None:
    if name.letter not in (*_ENTROPIES, *_INFORMATIONS) or parser.peek() not in ("(", "["):
        return None
    notation, resume, inside = parser.notation, parser.position, names.bracket_content(parser)
    mutual = name.letter in _INFORMATIONS
    spoken_of = notation.mentions(Topic.ENTROPY)
    if not (spoken_of or {"entropies", "named-laws"} & notation.flags) or (";" in inside) != mutual:
        if mutual and ";" in inside and all(text.isupper() for text in inside if text.isalpha()):
            parser.learned.flags.add("entropies")
        return None
    paired = "\\cdot" not in inside and "\\times" not in inside
    groups = [_variables(group, paired) for group in parser.arguments()]
    groups += [[]] * (len(groups) == 1 + mutual)
    # A small letter is a variable only where the form leaves no doubt: H(q, p) may be a Hamiltonian.
    small = name.letter != "h" and spoken_of and (mutual or bool(groups[-1]))
    values = [item for group in groups[:-1] for item in group] + [g for g in groups[-1] if g.op not in COMPARISONS]
    if len(groups) != 2 + mutual or not all(_is_variable(parser, item, small) for item in values):
        parser.position = resume
        return None
    parser.learned.flags.add("entropies")
    parser.remarks.vague[None] = "the text may say more of the variables of an entropy, or measure it in bits"
    continuous = name.letter == "h" or (notation.mentions(Topic.CONTINUITY) and not notation.mentions(Topic.BITS))
    parts = (node(Op.TUPLE, *group) for group in groups)
    op = Op.INFORMATION if mutual else Op.ENTROPY
    return parser.make(name.start, op, *parts, data=DIFFERENTIAL if continuous else None)


def _variables(items: list[Term], paired: bool) -> list[Term]:
    """XY is the pair, and Xⁿ the first n cells."""
    found = []
    for item in map(bare, items):
        listed = item.op is Op.TUPLE or (item.op is Op.MUL and paired and all(map(_is_capital, item.args)))
        found += _variables(list(item.args), paired) if listed else [_as_block(item)]
    return with_slices(found)


def _is_capital(item: Term) -> bool:
    item = item.args[0] if item.op is Op.POW else item
    return item == DOTS or (item.op in (Op.SYMBOL, Op.INDEXED) and base_letter(item.data).lstrip("\\")[:1].isupper())


def _as_block(item: Term) -> Term:
    if item.op is not Op.POW or not item.args[1].names or not _is_capital(item):
        return item
    base, last = item.args
    if (cell := as_run(base)) and not is_slice(cell.data):
        return Term(Op.INDEXED, (cell.args[0], last), slice_name(cell.data), item.span)
    return Term(Op.INDEXED, (ONE, last), slice_name(f"{base.data}_{{#}}"), item.span) if "_" not in base.data else item


def _is_variable(parser: Parser, item: Term, small: bool) -> bool:
    if item.op in (Op.SYMBOL, Op.INDEXED):
        stated = stem_of(item.data) in parser.notation.random
        return item != DOTS and base_letter(item.data) not in _LAWS and (small or stated or _is_capital(item))
    if item.op in NAMED and base_letter(item.data) in _LAWS:
        return False
    parts = item.args if item.op in (Op.ADD, Op.NEG, Op.MUL, Op.APPLY, Op.PAREN) else ()
    return any(_is_variable(parser, part, False) for part in parts)
