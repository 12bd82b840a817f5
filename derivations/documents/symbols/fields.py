"""Which names are complex, and which of the operations on them the engines have rules for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ....symbolic.terms.context import Context
from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.sorts import may_be_complex
from ....symbolic.terms.term import BINDERS, NAMED, REALS, Op, Term, bare
from ..formulas.chains import Chain, Side, listed
from ..formulas.letters import base_letter, stem_of
from ..formulas.notation import Notation, Topic
from ..formulas.states import is_state
from ..prose.declarations import Declaration
from .established import real_by_use
from .sorts import Sorts
from .table import COMPLEX, Standing

_MARKS = ("conj", "adjoint", "re", "im")
_COMPLEX_SET = re.compile(r"\\math(bb|bf)C|\\mathcalC(\\mathcal)?N")
_REAL_SET = re.compile(r"\\math(bb|bf)[RZNS]|[\[(]")
_COMPLEX_VARIABLES = ("z", "w", "\\zeta")
_VARYING = (Op.PARTIAL, Op.LIMIT, Op.INTEGRAL)
_OF_REALS = frozenset({Op.VARIANCE, Op.COVARIANCE, Op.PDF, Op.DISTRIBUTION, Op.DENSITY})


def stated_by(chain: Chain) -> Iterator[tuple[str, bool]]:
    """As z ∈ ℂ, x ∈ ℝⁿ, h ∼ 𝒞𝒩(0, 1) and f : ℝ → ℂ say whether a name is complex."""
    for position, sign in enumerate(chain.signs):
        space = chain.sides[position + 1].spelling
        term, first = chain.sides[position].term, chain.sides[position].lexemes[:2]
        names = [item.data for item in listed(term) if item.op in NAMED] if term else []
        if sign == "\\to":
            names = [first[0].text] if [lexeme.text for lexeme in first[1:]] == [":"] else []
        if sign == "=" and _is_written_in_parts(chain.sides[position + 1].term, chain.notation):
            yield from ((name, True) for name in names if base_letter(name) in _COMPLEX_VARIABLES)
        elif sign in ("\\in", "\\sim", "\\to") and _COMPLEX_SET.match(space):
            yield from ((name, True) for name in names)
        elif sign in ("\\in", "\\to") and _REAL_SET.match(space):
            yield from ((name, False) for name in names)


def holds_complex_numbers(space: Side) -> bool:
    """As ℂ and ℂⁿ do, but not the algebra ℂ[G]."""
    return bool(_COMPLEX_SET.fullmatch(space.spelling.partition("^")[0]))


def _is_written_in_parts(term: Term | None, notation: Notation) -> bool:
    """As x + iy is, where i counts nothing."""
    if term is None or term.op is not Op.ADD or len(term.args) != 2:
        return False
    last = term.args[1].args[0] if term.args[1].op is Op.NEG else term.args[1]
    is_index = "i" in notation.index_letters | notation.declared or any("i" in s for s in notation.slot_items.values())
    return not is_index and any(part.data == "i" for part in (last.args if last.op is Op.MUL else (last,)))


def stated_in(declaration: Declaration) -> Iterator[tuple[str, bool]]:
    is_real = declaration.says("real", "integer", "natural", "positive", "non-negative", "symmetric", "orthogonal")
    if (is_complex := declaration.says("complex")) or is_real:
        yield from ((name, is_complex) for name in declaration.names)


def stated_fields(chains: Sequence[Chain], declarations: Sequence[Declaration]) -> dict[str, bool]:
    found = [pair for each in declarations for pair in stated_in(each)]
    found += (pair for chain in chains for pair in stated_by(chain))
    return dict(sorted(found, key=lambda pair: pair[1]))


def infer_fields(groups: Sequence[Sequence[Term]], sorts: Sorts, notation: Notation) -> None:
    """Once the shapes are known. Only what is complex is conjugated, and beside an adjoint any matrix may be."""
    table, terms = sorts.table, [term for group in groups for term in group]
    nodes = [inner for term in terms for inner in term.walk()]
    names = {inner.data for inner in nodes if inner.op in NAMED}
    has_unit = any(inner.op is Op.CONSTANT and inner.data == "i" for inner in nodes)
    marked = [bare(inner.args[0]) for inner in nodes if inner.op is Op.CALL and inner.data in _MARKS]
    found = {operand.data for operand in marked if operand.op in NAMED} | set(filter(is_state, names))
    if any(map(sorts.sizes.of, marked)) or notation.mentions(Topic.UNITARY) or "dirac" in notation.flags:
        found |= {name for name in names if sorts.sizes.shape(name) and table.get(name, COMPLEX) is None}
    elif not (marked or has_unit):
        table.withdraw(names - table.having(COMPLEX, Standing.STATED).keys(), COMPLEX)
    known = {name for name, is_complex in table.having(COMPLEX).items() if is_complex}
    if not (found or known or has_unit):
        return
    letters = {base_letter(name).lower() for name in found | known if sorts.sizes.shape(name)}
    found |= {name for name in names if "#" in name and base_letter(name).lower() in letters}
    ordered = {name for name in real_by_use(terms) if not sorts.sizes.shape(name)}
    ordered |= {inner.args[0].data for inner in nodes if _runs_along_the_reals(inner)}
    # A letter that was only inferred to be complex, in an earlier stretch, is seldom a complex variable here.
    varied = {name for inner in nodes if inner.op in _VARYING for name in inner.args[inner.op is Op.PARTIAL].names}
    stale = {name for name in varied - found if base_letter(name) not in _COMPLEX_VARIABLES}
    table.withdraw((ordered | stale) - table.having(COMPLEX, Standing.STATED).keys(), COMPLEX)
    free = {name for name in names - ordered if not table.local(name, COMPLEX) or table.get(name, COMPLEX) is None}
    while True:
        table.set(sorted(name for name in found & free if not sorts.is_complex(name)), COMPLEX, True, Standing.INFERRED)
        context = Context(sorts.symbols(terms, ()))
        equated = (group for group in groups if any(may_be_complex(term, context) for term in group))
        found = {bare(term).data for group in equated for term in group if bare(term).op in NAMED} & free
        if all(map(sorts.is_complex, found)):
            return


def _runs_along_the_reals(term: Term) -> bool:
    if term.op is not Op.INTEGRAL or term.args[2].op is not Op.INTERVAL:
        return term.op is Op.INTEGRAL and term.args[2] == REALS
    place = term.args[2]
    return not all(end.names for end in place.args) and all(inner.data != "i" for inner in place.walk())


def stems(fields: dict[str, bool]) -> dict[str, bool]:
    return {stem_of(name): value for name, value in fields.items()}


def beyond_the_rules(term: Term, sorts: Sorts) -> str:
    """An operation whose meaning on complex quantities is a matter of convention, or is not the engines' own."""
    if not any(sorts.is_complex(inner.data) for inner in term.walk() if inner.op in NAMED):
        return ""
    context = Context(sorts.symbols([term], ()))
    for inner in term.walk():
        operator = operator_of(inner)
        if inner.op is Op.PARTIAL and any(
            is_state(part.data) for part in inner.walk() if part.op in (Op.SYMBOL, Op.INDEXED)
        ):
            return "a derivative of a state that does not name its variable"
        if inner.op is Op.PARTIAL or (inner.op in BINDERS and inner.op not in (Op.SUM, Op.PRODUCT)):
            if may_be_complex(inner.args[inner.op is Op.PARTIAL], context):
                return "calculus and extrema in a complex variable"
        elif inner.op is Op.CALL and inner.data == "inner" and inner.args[0].args[0].data == "adjoint":
            continue
        elif inner.op in _OF_REALS or (inner.op is Op.CALL and operator.sort and not operator.takes_complex):
            if any(may_be_complex(argument, context) for argument in inner.args):
                return "this operation on complex quantities"
    return ""
