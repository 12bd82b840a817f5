"""Maxima, suprema and their places, with the sets that they run over."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.term import COMPARISONS, INFINITY, ORDERINGS, REALS, Op, Term, node
from . import sets
from .cursor import DOTS, is_uninterpreted

if TYPE_CHECKING:
    from .parser import Parser

_SETS = (Op.RANGE, Op.FINITE, Op.INTERVAL, Op.NAMED_SET)


def domains(parser: Parser, items: list[Term], upper: Term | None) -> dict[Term, Term]:
    """The set of each variable, the outermost first. Empty if the subscript is not understood."""
    if items and items[0].op is Op.EQ and _is_variable(items[0].args[0]) and (upper or len(items) > 1):
        variable, first = items[0].args
        listed = node(Op.RANGE, first, upper) if upper else sets.as_set(node(Op.TUPLE, first, *items[1:]))
        return {variable: listed} if listed.op is Op.RANGE and (upper is None or len(items) == 1) else {}
    if upper or any(DOTS.data in item.names for item in items if item.op is not Op.MEMBER):
        return {}
    found: dict[Term, Term] = {}
    waiting: list[Term] = []  # as the x of "x, y ∈ S"
    for item in items:
        if _is_variable(item):
            found[item] = sets.whole(parser, item)
            waiting.append(item)
        elif item.op is Op.MEMBER and _is_variable(item.args[0]):
            found |= {variable: _set(parser, variable, item.args[1]) for variable in (*waiting, item.args[0])}
            waiting = []
        elif not (item.op in (*COMPARISONS, Op.AND) and _restrict(parser, found, item)):
            return {}
    return found


def bar_of_a_set(parser: Parser) -> int | None:
    """Where the conditions start in the braces that come next, if they have any."""
    level = parser.level(parser.position + 1)
    texts = [parser.texts[position] for position in level]
    bars = (":", "\\mid", "|") if texts.count("|") == 1 else (":", "\\mid")
    before = next((count for count, text in enumerate(texts) if text in bars), 0)
    is_closed = parser.texts[parser.matching(parser.position)] == "\\}"
    return level[before] if before and is_closed and "," not in texts[:before] else None


def _is_variable(term: Term) -> bool:
    return term.op is Op.SYMBOL and term != DOTS and not is_uninterpreted(term)


def _set(parser: Parser, variable: Term, domain: Term) -> Term:
    if domain.op is Op.POW and sets.as_set(domain.args[0]) == REALS:
        return Term(Op.WHOLE, data=sets.label_of(parser, variable.data))
    if domain.op in _SETS:
        return sets.own_set(parser, variable, domain)
    if domain.op is Op.APPLY and not is_uninterpreted(domain) and variable.data not in domain.names:
        return Term(Op.NAMED_SET, (domain,), domain.data)  # a set such as A(s), which moves with s
    parser.remarks.opaque = "this kind of set"
    return domain


def _restrict(parser: Parser, found: dict[Term, Term], condition: Term) -> bool:
    """Put a condition on the last variable, or on the one that it brings in, as `‖x‖ ≤ 1` and `0 ≤ t ≤ 1` do."""
    links = condition.args if condition.op is Op.AND else (condition,)
    if not all(link.op in COMPARISONS for link in links):
        return False
    subject = links[-1].args[0]
    named = {part for part in subject.walk() if _is_variable(part) and part.data in subject.names}
    new = [part for part in named if part.data not in parser.bound]
    if not found and (len(new) != 1 or len(links) > 2):
        return False
    if found and not any(variable.data in condition.names for variable in found):
        return False
    variable = next(reversed(found)) if found else new[0]
    within = found.get(variable) or sets.whole(parser, variable)
    if not found and subject == variable and (between := _between(parser, variable, links)):
        found[variable] = between
    else:
        found[variable] = node(Op.SUCH, variable, condition, within)
    return True


def _between(parser: Parser, variable: Term, links: tuple[Term, ...]) -> Term | None:
    """An index takes whole values, and any other variable real ones."""
    last, rest = links[-1], [text for text in parser.texts[parser.position :] if text != "{"]
    counts = variable.data in tuple("ijklmn") or ("_", variable.data) in pairwise(rest)
    if len(links) == 2 and all(link.op in (Op.LT, Op.LE) for link in links):
        low, high, closed = links[0].args[0], last.args[1], (links[0].op is Op.LE, last.op is Op.LE)
    elif len(links) == 1 and last.op in ORDERINGS - {Op.LT, Op.LE}:
        low, high, closed = last.args[1], INFINITY, (last.op is Op.GE, False)
    else:
        return None
    if counts:
        return node(Op.RANGE, low if closed[0] else low + 1, high if closed[1] or high == INFINITY else high - 1)
    return node(Op.INTERVAL, low, high, data="(["[closed[0]] + ")]"[closed[1]])
