"""Nobody displays a + b = b + a of real numbers. Beside words that were not read, it is likely said of other things."""

from __future__ import annotations

from collections.abc import Iterator

from .....symbolic.model.derivation import LAW, Default
from .....symbolic.terms.term import COMPARISONS, Op, Term, node, plain
from ...context.scope import Scope
from ...prose.framing import Framing
from ...prose.hints import Hint, names_a_quantity
from ...symbols.declaring import compared
from ...symbols.established import real_by_use
from ...symbols.survey import ParsedDisplay
from .notations import as_unknown_operation

_LONGEST_LAW, _LONGEST_LAW_OF_OPERATIONS = 11, 16  # nodes
_NEAR = 3  # sentences
_OPERATIONS = frozenset({Op.ADD, Op.MUL, Op.DIV, Op.POW, Op.DERIVATIVE})
_ELEMENTARY = _OPERATIONS | COMPARISONS | {Op.NEG, Op.SYMBOL, Op.INDEXED, Op.NUMBER, Op.APPLY}


def ordinary_arithmetic(
    scope: Scope, display: ParsedDisplay, claim: Term, known: list[Term], is_lone: bool
) -> Iterator[Default]:
    if not (is_lone or is_one_calculation(display)):
        return
    nodes = list(plain(claim).walk())
    if len(nodes) > _LONGEST_LAW_OF_OPERATIONS or any(t.op not in _ELEMENTARY and t.data != "abs" for t in nodes):
        return
    is_bare = is_lone and len(nodes) <= _LONGEST_LAW and not any(map(scope.definition, claim.names))
    is_of_others = is_bare and bool((of_unknown_kind(display) & claim.names) - real_by_use(known))
    if is_of_others or is_framed_nearby(display, Framing.OPERATION):
        meanings = tuple({term: as_unknown_operation(term) for term in claim.walk() if term.op in _OPERATIONS}.items())
        if meanings and not any(map(display.sorts.shape, claim.names)):
            yield Default(LAW, "arithmetic is that of the real numbers", node(Op.EQ, *meanings[0]), {}, meanings)


def is_one_calculation(display: ParsedDisplay) -> bool:
    """As r = a + b = c is, in one row or in two."""
    return sum(len(chain.signs) for chain in display.chains) <= 2


def is_short(claim: Term) -> bool:
    return len(list(plain(claim).walk())) <= _LONGEST_LAW_OF_OPERATIONS


def is_framed_nearby(display: ParsedDisplay, framing: Framing) -> bool:
    return any(framing in spoken.meaning.framing for spoken in (*display.leads[-_NEAR:], *display.qualifiers))


def of_unknown_kind(display: ParsedDisplay) -> set[str]:
    """The names that the sentences around a display describe, and give neither a sort nor a quantity's noun."""
    near = (*display.leads[-_NEAR:], *display.qualifiers)
    said = [each for spoken in near for each in spoken.declarations]
    sorted_ = (each for each in said if each.kind or each.random is not None or names_a_quantity(each.noun))
    described = {name for each in said if each.described for name in each.names}
    described |= {name for each in said for name in each.names if display.sorts.table.is_hinted(name, Hint.CLASSIFIED)}
    shaped = (name for name in described if display.sorts.shape(name))
    return described.difference(*(each.names for each in sorted_), shaped, with_a_bound(display))


def with_a_bound(display: ParsedDisplay) -> set[str]:
    chains = (chain for spoken in (*display.leads[-_NEAR:], *display.qualifiers) for chain in spoken.chains)
    return {name for term in compared(chains) for name in term.names}
