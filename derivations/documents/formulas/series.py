"""Sums, products and extrema over an index, and the `…` patterns that stand for them."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.term import INFINITY, ONE, ZERO, Op, Term, fresh_name, node, number, plain, substitute, symbol
from . import sets
from . import vocabulary as words
from .cursor import DOTS

if TYPE_CHECKING:
    from .parser import Parser

Binding = tuple[Term, Term]
_TIMES = ("\\cdot", "\\times")


def big_operator(parser: Parser) -> Term:
    start = parser.position
    op = Op.SUM if parser.advance() == "\\sum" else Op.PRODUCT
    bindings = _bindings(parser, start)
    variables = [variable.data for variable, _ in bindings]
    parser.bound += variables
    body = _sum_body(parser, variables) if op is Op.SUM else _product_body(parser, variables)
    del parser.bound[-len(variables) :]
    for variable, domain in reversed(bindings):
        body = parser.make(start, op, variable, body, domain)
    return body


def _sum_body(parser: Parser, variables: list[str]) -> Term:
    start = parser.position
    terms = [parser.signed() if parser.peek() == "-" else parser.product()]
    while parser.peek() in ("+", "-") and next_term_uses(parser, variables):
        if not parser.choose(
            "sum-scope", False, "the sum running on over the next term", "the sum ending at the next sign"
        ):
            break
        terms.append(parser.signed())
    return terms[0] if len(terms) == 1 else parser.make(start, Op.ADD, *terms)


def next_term_uses(parser: Parser, variables: list[str]) -> bool:
    level = parser.level(parser.position + 1)
    end = next((position for position in level if parser.texts[position] in ("+", "-", ",")), None)
    texts = parser.texts[parser.position + 1 : end or (parser.matching(level[-1]) + 1 if level else 0)]
    rebound = any(pair in (("\\sum", "_"), ("\\prod", "_"), ("\\word", "_")) for pair in pairwise(texts))
    return any(variable in texts for variable in variables) and not rebound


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
        (n for n, (_, f) in enumerate(ends) if n and f.op is Op.PRODUCT and f.args[0].data in variables), len(ends)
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


def limits(parser: Parser) -> tuple[tuple[int, int] | None, Term | None]:
    """Where the lower script stands, and the upper one."""
    lower, upper = None, None
    while (parser.peek() == "_" and lower is None) or (parser.peek() == "^" and upper is None):
        if parser.advance() == "_":
            lower = parser.script()
        else:
            upper = parser.argument()
    return lower, upper


def _bindings(parser: Parser, start: int) -> list[Binding]:
    lower, upper = limits(parser)
    if lower is None:
        return [_implicit_binding(parser, start)]
    first, end = lower
    if parser.texts[first] == "\\substack":
        first, end = first + 2, end - 1
    cuts = [p for p in parser.level(first) if p < end and parser.texts[p] in (",", "\\\\", ":", ";")]
    letters = [parser.texts[p] for p in (first, *(cut + 1 for cut in cuts)) if parser.texts[p] in ("e", "i")]
    parser.bound += letters
    items = [parser.within(a, b) for a, b in zip([first, *(cut + 1 for cut in cuts)], [*cuts, end], strict=True)]
    del parser.bound[len(parser.bound) - len(letters) :]
    domains: dict[Term, Term | None] = {}
    for item in items:
        _restrict(parser, first, domains, item, upper)
    for variable, domain in domains.items():
        if domain is None or domain.op in (Op.RANGE, Op.WITHOUT):
            parser.learned.index_letters.add(variable.data)
        if domain is not None and domain.op is Op.RANGE and domain.args[0] == ONE:
            parser.learned.ranges[variable.data].add(plain(domain))
    return [
        (variable, domain or (node(Op.RANGE, ONE, upper) if upper else sets.whole(parser, variable)))
        for variable, domain in domains.items()
    ]


def _implicit_binding(parser: Parser, start: int) -> Binding:
    """`\\sum x_i` runs over the one index that follows it."""
    rest = parser.texts[parser.position : parser.position + 60]
    rest = rest[: next((n for n, text in enumerate(rest) if text in ("\\sum", "\\prod")), len(rest))]
    scripted = {b for a, b, c in zip(rest, rest[1:], rest[2:], strict=False) for b in ((b, c)[b == "{"],) if a == "_"}
    indices = [letter for letter in scripted if parser.notation.is_index(letter) and letter not in parser.bound]
    if len(indices) != 1:
        raise parser.error("the index of this sum or product is not written", start)
    parser.learned.index_letters.add(indices[0])
    return symbol(indices[0]), sets.whole(parser, symbol(indices[0]))


def _restrict(parser: Parser, place: int, domains: dict[Term, Term | None], item: Term, upper: Term | None) -> None:
    if item.op is Op.SYMBOL:
        domains.setdefault(item, None)
        return
    domain: Term | None
    if item.op is Op.AND and [link.op for link in item.args] == [Op.LE, Op.LE]:
        variable, domain = item.args[0].args[1], node(Op.RANGE, item.args[0].args[0], item.args[1].args[1])
    elif item.op in (Op.EQ, Op.GE, Op.GT, Op.NE, Op.MEMBER, Op.LT, Op.LE):
        variable, domain = item.args[0], _domain(parser, item, domains.get(item.args[0]), upper)
    else:
        variable, domain = item, None
    if variable.op is not Op.SYMBOL or domain is None or (domains.get(variable) and item.op is not Op.NE):
        raise parser.error("this range of summation is not understood", place)
    if item.op in (Op.NE, Op.LT, Op.LE, Op.GT) and item.args[1].op is Op.SYMBOL and item.args[1] not in domains:
        other = item.args[1].data
        if other not in parser.bound and parser.notation.is_index(other) and other not in parser.texts[:place]:
            parser.remarks.vague[None] = f"the sum may run over ${other}$ too"
    if item.op in (Op.EQ, Op.MEMBER):
        domains |= {waiting: domain for waiting, known in domains.items() if known is None}
    domains[variable] = domain


def _domain(parser: Parser, item: Term, so_far: Term | None, upper: Term | None) -> Term | None:
    variable, bound = item.args
    if variable.op is not Op.SYMBOL:
        return None
    if item.op is Op.EQ:
        return node(Op.RANGE, bound, upper) if upper else None
    if item.op is Op.MEMBER:
        return sets.own_set(parser, variable, bound)
    if item.op in (Op.GE, Op.GT) and bound.op is Op.NUMBER:
        return node(Op.RANGE, number(bound.data + (item.op is Op.GT)), upper or INFINITY)
    usual = so_far or (node(Op.RANGE, ONE, upper) if upper else sets.whole(parser, variable))
    if item.op is Op.NE:
        return node(Op.WITHOUT, usual, bound)
    if usual.op is Op.RANGE and (bound.data in parser.bound or not parser.notation.is_index(str(bound.data))):
        first, last = usual.args
        ends = {Op.LT: (first, bound - 1), Op.LE: (first, bound), Op.GT: (bound + 1, last), Op.GE: (bound, last)}
        return node(Op.RANGE, *ends[item.op])
    return None


def extremum(parser: Parser, start: int, word: str) -> Term:
    if parser.peek() in ("(", "\\{", "[") and word in ("max", "min"):
        arguments = [argument for group in parser.arguments() for argument in group]
        if len(arguments) == 1:
            parser.remarks.opaque = f"the {word} of a set"
        return parser.make(start, Op.CALL, *arguments, data=word)
    lower, _ = limits(parser)
    if lower is None:
        raise parser.error(f"the variable of this {word} is not written", start)
    item = parser.within(*lower)
    variable = item if item.op is Op.SYMBOL else item.args[0] if item.args else item
    if variable.op is not Op.SYMBOL or item.op not in (Op.SYMBOL, Op.MEMBER):
        parser.remarks.opaque = f"the {word} over this kind of set"
        return parser.make(start, Op.APPLY, item, parser.expression(), data=f"\\mathrm{{{word}}}")
    domain = sets.own_set(parser, variable, item.args[1]) if item.args else sets.whole(parser, variable)
    parser.bound.append(variable.data)
    body = parser.expression() if word.startswith("arg") else _sum_body(parser, [variable.data])
    parser.bound.pop()
    return parser.make(start, Op.EXTREMUM, variable, body, domain, data=word)


def fill_in(parser: Parser, parts: list[Term], op: Op) -> list[Term]:
    """Turn `a_1, a_2, …, a_n` among the parts of a sum or product into one operator."""
    gap = next((n for n, part in enumerate(parts) if DOTS in (part, *(part.args if part.op is Op.NEG else ()))), None)
    if gap is None:
        return parts
    run = _run([plain(part) for part in parts[:gap]], plain(parts[gap + 1])) if 0 < gap < len(parts) - 1 else None
    if run is None:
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
            if letter in words.GREEK or letter.isalpha():
                parser.learned.slot_items[letter, 1, 0].add("…")


def _run(leading: list[Term], last: Term) -> tuple[int, Term, Term, Term] | None:
    """How many leading parts belong to the pattern, its index, general part and range."""
    variable = symbol(fresh_name("k", last.names.union(*(part.names for part in leading))))
    for end in dict.fromkeys(term for term in last.walk() if term.op in (Op.SYMBOL, Op.ADD, Op.NUMBER)):
        for body in _generalisations(last, end, variable):
            for first in (1, 0, 2, 3, 4):
                count = _matched(leading, body, variable, first)
                if count and (count > 1 or (end.op is not Op.NUMBER or end.data > first)):
                    return count, variable, body, node(Op.RANGE, number(first), end)
    return None


def _generalisations(last: Term, end: Term, variable: Term) -> list[Term]:
    places = [path for path, term in last.paths() if term == end]
    everywhere = last
    for path in places:
        everywhere = everywhere.replaced(path, variable)
    return [everywhere, *(last.replaced(path, variable) for path in places[:4] if len(places) > 1)]


def _matched(leading: list[Term], body: Term, variable: Term, first: int) -> int:
    """The longest tail of `leading` that the pattern gives from `first` on, if no odd number precedes it."""
    for count in range(min(len(leading), 6), 0, -1):
        expected = [_folded(substitute(body, {variable.data: number(first + n)})) for n in range(count)]
        if expected == [_folded(part) for part in leading[-count:]]:
            stray = count < len(leading) and leading[-count - 1].names <= expected[0].names
            return 0 if stray and (count == 1 or not expected[0].names) else count
    return 0


def _folded(term: Term) -> Term:
    """Do the arithmetic that an author does when writing out a first term: x¹, 1·x, 2·1 − 1."""
    term = term.map(_folded)
    values = [arg.data for arg in term.args if arg.op is Op.NUMBER]
    if len(values) == len(term.args) > 0:
        if term.op is Op.ADD:
            return number(sum(values))
        if term.op is Op.NEG:
            return number(-values[0])
        if term.op is Op.DIV and values[1]:
            return number(Fraction(values[0], values[1]))
        if term.op is Op.POW and values[1] in range(9) and abs(values[0]) < 100:
            return number(values[0] ** int(values[1]))
    if term.op is Op.POW and term.args[1] in (ZERO, ONE):
        return ONE if term.args[1] == ZERO else term.args[0]
    if term.op is Op.MUL:
        coefficient = Fraction(1)
        for value in values:
            coefficient *= value
        factors = [number(coefficient)] * (coefficient != 1) + [arg for arg in term.args if arg.op is not Op.NUMBER]
        return node(Op.MUL, *factors) if len(factors) > 1 else factors[0] if factors else ONE
    return term.args[0] if term.op is Op.DIV and term.args[1] == ONE else term
