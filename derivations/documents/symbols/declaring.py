"""Enters in the symbol table what one formula or declaration says of its symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import NAMED, ONE, PI, Op, Term, bare, call, node, plain
from ..formulas.calculus import OPERATOR_ALONE
from ..formulas.chains import Chain, Side, listed, size_of
from ..formulas.letters import is_capital, stem_of
from ..formulas.notation import Notation
from ..formulas.vocabulary import DEFINING, KRONECKER_DELTA
from ..prose.declarations import Declaration
from ..prose.sentences import Cue
from ..sources.blocks import Formula
from .sorts import Sorts
from .table import (
    MATRIX_LETTER,
    NON_REAL,
    RANDOM,
    RANDOM_LETTER,
    Standing,
    SymbolTable,
)
from .unification import may_count

_OTHER_FIELD = re.compile(r"\\mathbb\{?[FH]|\\mathbb\{?Z\}?(_[^+>\\]|/)|^(\\math\w\w\{?)?GF")
_MATRICES = re.compile(r"(\\math\w+\{?)?(M|Mat|GL|SL|SO|O)\}?(_.*)?\(.*(\\mathbb|n)")


def _is_whole_number(term: Term) -> bool:
    numbers = (part.data for part in term.walk() if part.op is Op.NUMBER)
    return term.ops <= {Op.NUMBER, Op.ADD, Op.NEG, Op.MUL, Op.PAREN} and all(each % 1 == 0 for each in numbers)


def _constants_as_letters(chain: Chain) -> Iterator[str]:
    """As a profit, a probability or an eccentricity is: in π = 30, π = k/n, π = 1/2, 1 − π, e < 1 and e ∈ (0, 1)."""
    terms = [plain(term) for term in chain.terms]
    if terms[0] == PI and chain.signs[0] in ("=", "\\coloneq"):
        is_a_share = terms[1].op is Op.DENSITY or (terms[1].op is Op.DIV and terms[1].args[0] == ONE)
        yield from ["\\pi"] * bool(terms[1].names or is_a_share or _is_whole_number(terms[1]))
    yield from ["\\pi"] * any(1 - PI in term.walk() for term in terms if Op.CONSTANT in term.ops)
    for side, sign, bound in zip(chain.sides, chain.signs, terms[1:], strict=False):
        is_small = sign in ("<", "\\le", "\\in") and ONE in (bound, *bound.args[1:]) and not bound.names
        yield from [side.spelling] * (is_small and side.spelling in ("e", "\\pi"))


def note_heads(chain: Chain, notation: Notation, table: SymbolTable) -> None:
    _note_averages(chain, notation)
    _note_counters(chain, notation)
    head = chain.sides[0].term
    if head is None or not chain.signs:
        return
    if head.op is Op.SYMBOL and chain.read and chain.signs[0] in ("=", "\\coloneq"):
        if head.data not in chain.terms[1].names and len(chain.terms[1].names) > 1:
            notation.flags.add(f"formula:{head.data}")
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
    notation.declared.update(_constants_as_letters(chain) if chain.read else ())
    if chain.read and chain.sides[0].spelling == "j" and plain(chain.terms[1]) == call("sqrt", -ONE):
        notation.flags.add("imaginary j")
    if set(chain.signs) <= {"<", "\\le"} and any(side.spelling == "i" for side in chain.sides):
        notation.index_letters.add("i")
    if (
        head.op is Op.SYMBOL
        and chain.sides[1].term is not None
        and chain.sides[1].term.op is Op.TUPLE
        and not chain.sides[1].term.data
    ):
        notation.index_letters.add(head.data)
    if chain.signs[0] == "\\in" and size_of(chain.sides[1], notation) and "\\mathbb{C}" in chain.names:
        members = [stem_of(member.data) for member in listed(head) if member.op in NAMED]
        table.set(members, MATRIX_LETTER, True, Standing.STATED, chain.formula)
    listing = chain.sides[1].term if chain.signs[0] == "\\in" else None
    if listing and listing.op is Op.FINITE and head.op is Op.SYMBOL and table.get(stem_of(head.data), RANDOM_LETTER):
        notation.flags.add("finite-variables")
    if chain.signs[0] == "\\sim" and head.op in NAMED:
        table.set([stem_of(head.data)], RANDOM_LETTER, True, Standing.STATED, chain.formula)
    for term in (inner for side in chain.terms for inner in side.walk()):
        if term.op is Op.TRANSPOSE and bare(term.args[0]).op in NAMED and "T" not in notation.variables:
            table.set([stem_of(bare(term.args[0]).data)], MATRIX_LETTER, True, Standing.INFERRED, chain.formula)


def note_own_meanings(chain: Chain, notation: Notation, is_inline: bool) -> None:
    """Nobody defines Dirac's δ by a formula, bounds or names Kronecker's, or defines a weighted norm as it is usual."""
    head = bare(chain.terms[0]) if chain.terms else ONE
    if head.op is Op.APPLY and head.data.removesuffix("{}") == "\\delta" and chain.signs:
        notation.declared.add("\\delta")
    subject = head.args[0] if head.op is Op.CALL and head.data == "abs" else head
    is_matrix = any(side.op is Op.PAREN and _is_delta(bare(side)) for side in chain.terms)
    if is_matrix or _is_delta(subject) or (set(chain.signs) - {"="} and is_inline and any(map(_is_delta, head.walk()))):
        notation.flags.add("own-delta")
    norm = head.args[0] if head.op is Op.POW else head
    if norm.op is Op.CALL and norm.data == "normed" and is_inline and chain.signs and chain.read:
        tag, value = plain(norm.args[1]), plain(chain.terms[1])
        factors = (factor for term in value.walk() if term.op is Op.MUL for factor in term.args)
        if chain.signs[0] in ("=", "\\coloneq") and (tag not in factors or any(t.data == "norm" for t in value.walk())):
            notation.flags.add(f"own-norm:{to_tex(tag)}")


def _is_delta(term: Term) -> bool:
    return term.op in (Op.SYMBOL, Op.INDEXED) and bool(KRONECKER_DELTA.fullmatch(term.data))


def _note_counters(chain: Chain, notation: Notation) -> None:
    """Beside x_{s+1}, the s of g_s is an index too. The usual letters for sizes may only name the last cell."""
    cells = (term for side in chain.terms if Op.INDEXED in side.ops for term in side.walk() if term.op is Op.INDEXED)
    for index in (index for cell in cells for index in cell.args if index.op is Op.ADD and len(index.args) == 2):
        letter, shift = index.args
        if letter.op is Op.SYMBOL and not shift.names and letter.data in ("s", "r", "l", "h", "\\ell", "\\tau"):
            notation.index_letters.add(letter.data)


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


def declare(declaration: Declaration, sorts: Sorts, source: Formula) -> None:
    # To take numbers for matrices only costs a proof.
    is_unasserted = declaration.kind == "scalar" and declaration.stance.cue is Cue.DOUBT and not declaration.described
    for name in declaration.names if declaration.kind and not is_unasserted else ():
        sorts.declare_shape(name, declaration.kind, declaration.size, source)
    if declaration.random is not None:
        whole = [name for name in declaration.names if name not in {cell.data for cell in declaration.fixed_cells}]
        sorts.table.set(whole, RANDOM, declaration.random, Standing.STATED, source)
    if declaration.says("non-real") or (declaration.says("operator") and not declaration.kind):
        sorts.table.set(declaration.names, NON_REAL, True, Standing.STATED, source)


def declare_by_formula(chain: Chain, sorts: Sorts) -> None:
    for position, sign in enumerate(chain.signs):
        if sign == "\\in":
            _declare_by_space(chain, position, sorts)
        if position == 0 and _defines_an_operator(chain):
            sorts.table.set([bare(chain.terms[0]).data], NON_REAL, True, Standing.STATED, chain.formula)
        link = chain.link(position)
        names = [term.data for term in listed(link[0]) if term.op in NAMED] if link else []
        if link and sign == "\\in" and size_of(chain.sides[position + 1], chain.notation):
            names += [term.args[0].data for term in listed(link[0]) if may_count(term)]  # x^k ∈ ℝⁿ
        for name in names if link else ():
            space = link and (link[1].args[0] if link[1].op is Op.POW else link[1])
            if sign == "\\sim":
                sorts.table.set([name], RANDOM, True, Standing.STATED, chain.formula)
            elif sign == "\\in" and (size := size_of(chain.sides[position + 1], chain.notation)):
                sorts.declare_shape(name, "matrix", size, chain.formula)
            elif sign == "\\in" and space and _holds_scalars(space, chain.sides[position + 1]):
                sorts.declare_shape(name, "scalar", None, chain.formula)
            elif sign in ("\\succ", "\\succeq") or (sign == "\\preceq" and is_capital(name)):
                sorts.declare_shape(name, "square", None, chain.formula)


def _defines_an_operator(chain: Chain) -> bool:
    """As D = d/dx does."""
    head, value = chain.sides[:2]
    is_named = head.term is not None and bare(head.term).op in (Op.SYMBOL, Op.INDEXED)
    return is_named and chain.signs[0] in ("=", *DEFINING) and value.remarks.opaque == OPERATOR_ALONE


def _holds_scalars(space: Term, written: Side) -> bool:
    """An interval or a field, but not an algebra over one, such as ℝ[G]."""
    return space.op is Op.TUPLE or (space.data in ("\\mathbb{R}", "\\mathbb{C}") and "[" not in written.spelling)


def _declare_by_space(chain: Chain, position: int, sorts: Sorts) -> None:
    """By the spelling of the set, which need not be a term."""
    members = chain.sides[position].term
    names = [term.data for term in listed(members) if term.op in NAMED] if members else []
    space = chain.sides[position + 1].spelling
    if _OTHER_FIELD.search(space):
        sorts.table.set(names, NON_REAL, True, Standing.STATED, chain.formula)
    for name in names if _MATRICES.match(space) else ():
        sorts.declare_shape(name, "matrix", None, chain.formula)


def compared(chains: Iterable[Chain]) -> Iterator[Term]:
    """Terms that are ordered, and therefore scalars."""
    for chain in chains:
        for position, sign in enumerate(chain.signs):
            if sign in ("<", ">", "\\le", "\\ge") and (link := chain.link(position)):
                yield from (item for side in link for item in (side.args if side.op is Op.TUPLE else (side,)))
