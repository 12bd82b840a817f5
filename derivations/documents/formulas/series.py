"""Sums, products and extrema over an index, and the `…` patterns that stand for them."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.term import (
    COMPARISONS,
    INFINITY,
    ZERO,
    Op,
    Term,
    bare,
    node,
    plain,
)
from ....symbolic.theories.asymptotics.powers import leading_base
from ....symbolic.theories.asymptotics.signature import BIG_O, ELLIPSIS, LITTLE_O
from . import extrema, names, patterns, ranges
from . import vocabulary as words
from .cursor import DOTS
from .letters import letter_of

if TYPE_CHECKING:
    from .parser import Parser

SUM_TAIL = "sum-tail"
_RUNNING = (Op.SUM, Op.PRODUCT)
_TIMES = ("\\cdot", "\\times")


def big_operator(parser: Parser) -> Term:
    start, sign = parser.position, parser.advance()
    if sign not in ("\\sum", "\\prod"):
        return other_operator(parser, start, sign)
    op, over = Op.SUM if sign == "\\sum" else Op.PRODUCT, ranges.read_range(parser)
    variables, outer = [variable.data for variable in over.domains], len(parser.bound)
    parser.bound += dict.fromkeys([*variables, *map(letter_of, variables)])  # the m of x_{m_1} runs too
    body = _sum_body(parser, variables) if op is Op.SUM else _product_body(parser, variables)
    del parser.bound[outer:]
    for weight in over.weights:
        body = weight * node(Op.PAREN, body, data="(") if op is Op.SUM else node(Op.PAREN, body, data="(") ** weight
    for variable, domain in reversed(over.domains.items()):
        if "_" in variable.data:
            whole = domain.op is Op.WHOLE and variable.args
            body, variable = ranges.over_cell(parser, body, variable)
            domain = Term(Op.WHOLE, data=variable.data) if whole else domain
        body = parser.make(start, op, variable, body, domain)
    return body


def other_operator(parser: Parser, start: int, sign: str) -> Term:
    """A union, an upper limit or the like, with its conditions."""
    lower, upper = ranges.limits(parser)
    conditions = [item.term for item in parser.listing(*lower)] if lower else []
    body = parser.comparison() if parser.peek() == "\\neg" else parser.signed()
    parser.remarks.opaque = f"the operator ${sign}$"
    pattern = sign + f"_{{{', '.join('#' * len(conditions))}}}" * bool(conditions) + "^{#}" * bool(upper) + " #"
    return parser.uninterpreted(start, pattern, *conditions, *filter(None, [upper]), body, about=parser.remarks.opaque)


def _sum_body(parser: Parser, variables: list[str]) -> Term:
    start = parser.body_start = parser.position
    terms = [parser.signed() if parser.peek() in words.SIGNS else parser.product()]
    terms += later_terms(
        parser, variables, ("sum-scope", "the sum running on over the next term", "the sum ending at the next sign")
    )
    if _ends_in_one_term(parser) and parser.choose(
        SUM_TAIL, False, "the sum running on over the last term", "the sum ending at the next sign"
    ):
        terms.append(parser.signed())
    return terms[0] if len(terms) == 1 else parser.make(start, Op.ADD, *terms)


def _ends_in_one_term(parser: Parser) -> bool:
    """As Σₜ f(xₜ) − f(x*) does. After a bracket, the author has shown how far the sum goes."""
    if parser.peek() not in ("+", "-") or parser.texts[parser.body_start] in ("(", "[", "\\{"):
        return False
    rest = [parser.texts[position] for position in parser.level(parser.position + 1)]
    return not any(text in ("+", "-", "\\sum") for text in rest)


def later_terms(parser: Parser, variables: list[str], choice: tuple[str, str, str] | None = None) -> list[Term]:
    """Those that an operator runs on over, to reach its variable. With a `choice`, that is only the other reading."""
    terms = []
    while parser.peek() in ("+", "-") and _later_term_uses(parser, variables):
        if choice and not parser.choose(choice[0], False, *choice[1:]):
            break
        terms.append(parser.signed())
    return terms


def _later_term_uses(parser: Parser, variables: list[str]) -> bool:
    """Whether the index is free in a later term, before any other sum starts."""
    level = parser.level(parser.position + 1)
    ends = [position for position in level if parser.texts[position] in ("+", "-", ",")]
    start = parser.position + 1
    for end in (*ends, parser.matching(level[-1]) + 1 if level else 0):
        texts = parser.texts[start:end]
        if any(pair in (("\\sum", "_"), ("\\prod", "_"), ("\\word", "_")) for pair in pairwise(texts)):
            return False
        if any(variable in texts for variable in variables):
            return True
        if parser.texts[end] == ",":
            return False
        start = end + 1
    return False


def _product_body(parser: Parser, variables: list[str]) -> Term:
    """A product has no visible end. It usually stops after the last factor that uses its index."""
    start = parser.position
    ends: list[tuple[int, Term]] = []
    while not ends or (parser.starts_factor() or parser.peek() in (*_TIMES, "/")):
        if ends and parser.peek() == "/":
            quotient = parser.divided(start, parser.multiply(start, [factor for _, factor in ends]))
            ends = [(parser.position, quotient)]
            continue
        parser.guard_length(ends)
        if ends:
            parser.take(*_TIMES)
        factor = parser.factor()
        ends.append((parser.position, factor))
    using = [count for count, (_, factor) in enumerate(ends, 1) if not factor.names.isdisjoint(variables)]
    rival = next(
        (n for n, (_, f) in enumerate(ends) if n and f.op in _RUNNING and f.args[0].data in variables), len(ends)
    )
    count = max(using, default=0)
    if count < rival:
        end, last = ends[count - 1]
        set_apart = count > 0 and (parser.texts[end] in _TIMES or (count == 1 and last.op is Op.PAREN))
        if parser.choose(
            "product-scope",
            not set_apart,
            "the product running to the end of its term",
            "the product ending with its last indexed factor",
        ):
            count = rival
    parser.position = ends[max(count, 1) - 1][0]
    return parser.multiply(start, [factor for _, factor in ends[: max(count, 1)]])


def extremum(parser: Parser, start: int, word: str) -> Term:
    if parser.peek() == "\\{" and not word.startswith("arg") and (bar := extrema.bar_of_a_set(parser)):
        return _of_a_built_set(parser, start, word, bar)
    if parser.peek() in ("(", "\\{", "[") and (word in ("max", "min") or parser.peek() == "\\{"):
        arguments = [argument for group in parser.arguments() for argument in group]
        if len(arguments) == 1 or word.startswith("arg") or any(a.op in (*COMPARISONS, Op.MEMBER) for a in arguments):
            parser.remarks.opaque = f"the {word} of a set"
        return parser.make(start, Op.CALL, *arguments, data="max" if word in ("max", "sup") else "min")
    lower, upper = ranges.limits(parser)
    items = [item.term for item in parser.listing(*lower)] if lower else []
    domains = extrema.domains(parser, items, upper)
    if not parser.peek():
        parser.remarks.opaque = f"a {word} that only says what is sought"
        return parser.make(start, Op.APPLY if items else Op.SYMBOL, *items, data=f"\\mathrm{{{word}}}")
    if not domains or (len(domains) > 1 and word.startswith("arg")):
        parser.remarks.opaque = f"the {word} over this kind of set"
        return parser.make(start, Op.APPLY, *items, parser.expression(), data=f"\\mathrm{{{word}}}")
    variables = [variable.data for variable in domains]
    parser.bound += variables
    body = parser.expression() if word.startswith("arg") else _sum_body(parser, variables)
    del parser.bound[-len(variables) :]
    return _nested(parser, start, word, body, domains)


def _of_a_built_set(parser: Parser, start: int, word: str, bar: int) -> Term:
    """As sup {f(x) : x ∈ S} is."""
    first, end, outer = parser.position + 1, parser.matching(parser.position), len(parser.bound)
    conditions = [item.term for item in parser.listing(bar + 1, end)]
    domains = extrema.domains(parser, conditions, None)
    parser.bound += [variable.data for variable in domains]
    body = parser.within(first, bar)
    del parser.bound[outer:]
    parser.position = end + 1
    is_a_value = body.op not in (*COMPARISONS, Op.MEMBER, Op.AND, Op.TUPLE)
    if domains and is_a_value and all(variable.data in body.names for variable in domains):
        return _nested(parser, start, word, body, domains)
    parser.remarks.opaque = f"the {word} of a set"
    return parser.make(start, Op.APPLY, body, *conditions, data=f"\\mathrm{{{word}}}")


def _nested(parser: Parser, start: int, word: str, body: Term, domains: dict[Term, Term]) -> Term:
    for variable, domain in reversed(domains.items()):
        body = parser.make(start, Op.EXTREMUM, variable, body, domain, data=word)
    return body


def remainder(parser: Parser, name: names.Name) -> Term | None:
    """O(…) or o(…). One that hides logarithms, or that holds in probability, stays an unknown function."""
    if parser.peek() != "(" or not name.plain or "tilde" in name.letter or name.letter in parser.notation.declared:
        return None
    if not {",", ";", "\\mid"}.isdisjoint(names.bracket_content(parser)):
        return None
    gauge = bare(parser.primary())
    return parser.make(name.start, Op.CALL, gauge, data=LITTLE_O if name.letter == "o" else BIG_O)


def _cut_off(parser: Parser, parts: list[Term]) -> list[Term] | None:
    """Dots that end a sum: after a general term the sum is infinite, and after rising powers they are a remainder."""
    *terms, dots = parts
    last = terms[-1]
    if last.op is Op.SUM and last.span and dots.span and "\\sum" not in parser.texts:
        variable, body, domain = last.args
        if domain.args[1].op is Op.SYMBOL and domain.args[1].data not in body.names:
            endless = variable, body, node(Op.RANGE, domain.args[0], INFINITY)
            return [*terms[:-1], Term(Op.SUM, endless, span=(last.span[0], dots.span[1]))]
    found = leading_base(terms)
    formula = found and all(Op.INDEXED not in term.ops for term in terms)
    if not formula and dots == DOTS and (run := patterns.endless_run([plain(term) for term in terms])):
        parser.remarks.vague[None] = "the dots are read as an infinite series"
        span = terms[0].span and dots.span and (terms[0].span[0], dots.span[1])
        return [Term(Op.SUM, run[1:], span=span)]
    if found is None:
        return None
    parser.remarks.approximate = True
    return [*terms, Term(Op.CALL, (found[0] ** found[1],), ELLIPSIS, dots.span)]


def fill_in(parser: Parser, parts: list[Term], op: Op) -> list[Term]:
    """Turn `a_1, a_2, …, a_n` among the parts of a sum or product into one operator."""
    gap = next((n for n, part in enumerate(parts) if DOTS in (part, *(part.args if part.op is Op.NEG else ()))), None)
    if gap is None:
        return parts
    if op is Op.SUM and 0 < gap == len(parts) - 1 and (series := _cut_off(parser, parts)):
        return series
    leading = [plain(part) for part in parts[:gap]]
    run = patterns.finite_run(leading, plain(parts[gap + 1])) if 0 < gap < len(parts) - 1 else None
    if run is None or (op is Op.PRODUCT and leading == [ZERO]):  # 0 … n is a range
        parser.remarks.opaque = "a `…` whose pattern is not plain"
        return parts
    count, variable, body, domain = run
    spans = [part.span for part in parts[gap - count : gap + 2] if part.span]
    folded = Term(op, (variable, body, domain), span=(spans[0][0], spans[-1][1]) if spans else None)
    return fill_in(parser, [*parts[: gap - count], folded, *parts[gap + 2 :]], op)


def note_dotted_lists(parser: Parser) -> None:
    """Subscripts near a `…` run, even if none of them is a usual index letter."""
    texts = parser.texts
    for dots in (position for position, text in enumerate(texts) if text == "\\dots"):
        before = {
            texts[n - 1] for n in range(max(dots - 30, 1), dots) if texts[n] == "_" and "1" in texts[n + 1 : n + 3]
        }
        after = {texts[n - 1] for n in range(dots, min(dots + 30, len(texts))) if texts[n] == "_"}
        for letter in before & after:
            if words.is_letter_command(letter) or letter.isalpha():
                parser.learned.slot_items[letter, 1, 0].add("…")
