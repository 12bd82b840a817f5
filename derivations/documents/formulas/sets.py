"""The sets that variables lie in, and that sums and integrals run over."""

from __future__ import annotations

from ....symbolic.terms.term import INFINITY, INTEGERS, ONE, REALS, ZERO, Op, Term, node
from .cursor import DOTS, Cursor, is_uninterpreted
from .letters import base_letter

_POSITIVE = node(Op.INTERVAL, ZERO, INFINITY, data="()")
_STANDARD_SETS = {
    "\\mathbb{R}": REALS,
    "\\mathbf{R}": REALS,
    "\\mathbb{Z}": INTEGERS,
    "\\mathbb{N}": node(Op.RANGE, ZERO, INFINITY),
    "\\mathbb{N}_{0}": node(Op.RANGE, ZERO, INFINITY),
    **dict.fromkeys(("\\mathbb{R}_{>0}", "\\mathbb{R}^{+}", "\\mathbb{R}_{++}"), _POSITIVE),
    **dict.fromkeys(("\\mathbb{R}_{+}", "\\mathbb{R}_{\\ge0}"), node(Op.INTERVAL, ZERO, INFINITY, data="[)")),
    **dict.fromkeys(
        ("\\mathbb{N}^{+}", "\\mathbb{N}_{+}", "\\mathbb{Z}^{+}", "\\mathbb{Z}_{>0}", "\\mathbb{N}^{*}"),
        node(Op.RANGE, ONE, INFINITY),
    ),
}


def as_set(term: Term) -> Term:
    """The set that a term names where only a set can stand."""
    if term.op is Op.SYMBOL and not is_uninterpreted(term):
        return _STANDARD_SETS.get(term.data, Term(Op.NAMED_SET, data=term.data))
    if term.op is Op.TUPLE and len(term.args) == 2 and term.data:
        return Term(Op.INTERVAL, term.args, term.data, term.span)
    if term.op is Op.PAREN and term.data == "[":
        return node(Op.RANGE, ONE, term.args[0])
    if term.op is Op.PAREN and term.data == "\\{":
        return node(Op.FINITE, term.args[0])
    if term.op in (Op.TUPLE, Op.FINITE) and len(term.args) > 2 and term.args[-2] == DOTS and _counts_up(term.args[:-2]):
        return node(Op.RANGE, term.args[0], term.args[-1])
    if term.op in (Op.TUPLE, Op.FINITE) and term.args[-1:] == (DOTS,) and _counts_up(term.args[:-1]):
        return node(Op.RANGE, term.args[0], INFINITY)
    return Term(Op.FINITE, term.args) if term.op is Op.TUPLE and not term.data else term


def _counts_up(items: tuple[Term, ...]) -> bool:
    if len(items) == 1:
        return items[0].op is not Op.INDEXED
    return bool(items) and all(
        item.op is Op.NUMBER and item.data == items[0].data + offset for offset, item in enumerate(items)
    )


def label_of(parser: Cursor, name: str) -> str:
    """The variable that a symbol is a value of: x′ is another value of x."""
    return name if "primed-slots" in parser.notation.flags else name.replace("'", "")


def whole(parser: Cursor, variable: Term) -> Term:
    """The range of a sum that names none: the one that the section gives its index elsewhere."""
    notation, name = parser.notation, variable.data
    if len(notation.ranges.get(name, ())) == 1:
        return next(iter(notation.ranges[name]))
    is_index = any(name in items for items in notation.slot_items.values())
    return Term(Op.WHOLE, data=notation.index_set_label(name) if is_index else label_of(parser, name))


def own_set(parser: Cursor, variable: Term, domain: Term) -> Term:
    """𝒳 for x and Θ for θ hold all of that variable's values."""
    if domain.op is Op.NAMED_SET and domain.data not in "RZ":
        if base_letter(domain.data).lower() == base_letter(variable.data).lower() and "_" not in domain.data:
            return Term(Op.WHOLE, data=label_of(parser, variable.data))
        parser.remarks.vague[domain.data] = f"the set ${domain.data}$ is not known"
    elif domain.op not in (Op.RANGE, Op.FINITE, Op.INTERVAL, Op.NAMED_SET) or DOTS in domain.args:
        parser.remarks.opaque = "this kind of set"
    return domain
