"""What a sum or product runs over: its variables, their sets, and further conditions on them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import COMPARISONS, INFINITY, ONE, ZERO, Op, Term, call, node, number, plain, symbol
from . import names, pairs, sets
from .cursor import DOTS, Item, is_uninterpreted
from .letters import base_letter

if TYPE_CHECKING:
    from .parser import Parser

_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)
_SETS = (Op.RANGE, Op.FINITE, Op.INTERVAL, Op.NAMED_SET)


@dataclass
class Range:
    domains: dict[Term, Term] = field(default_factory=dict)
    """The outermost variable first. One may be a cell, such as x_t."""
    weights: list[Term] = field(default_factory=list)
    """Factors that are 1 where a condition holds, and 0 elsewhere."""


def limits(parser: Parser) -> tuple[tuple[int, int] | None, Term | None]:
    """Where the lower script stands, and the upper one."""
    lower, upper = None, None
    while (parser.peek() == "_" and lower is None) or (parser.peek() == "^" and upper is None):
        if parser.advance() == "_":
            lower = parser.script()
        else:
            upper = parser.argument()
    return (lower if lower and lower[0] < lower[1] else None), upper


def read_range(parser: Parser) -> Range:
    primed = parser.take("'")
    lower, upper = limits(parser)
    if parser.take("'") or primed:
        parser.remarks.opaque = "a sum with a prime, which leaves out or halves some terms"
        more = limits(parser)
        lower, upper = lower or more[0], upper or more[1]
    if upper is not None and upper.op is Op.EQ:
        upper = upper.args[1]
    scripts = [*filter(None, [lower]), *([parser.script()] if parser.take("_") else [])]  # one stacked under the other
    letters = [text for script in scripts for text in parser.texts[slice(*script)] if text in ("e", "i")]
    parser.bound += letters
    items = [item for script in scripts for item in parser.listing(*script)]
    del parser.bound[len(parser.bound) - len(letters) :]
    reader = _Reader(parser, upper)
    if not items or (len(items) == 1 and upper is not None and items[0].term.op in (Op.NUMBER, Op.ADD, Op.NEG)):
        reader.implicit(items[0].term if items else ONE)
    else:
        if len(items) == 1:
            reader.take_partners(items[0])
        for item in items if upper else _with_listed_values(items):
            reader.take(item)
    return reader.finished()


def _is_variable(term: Term) -> bool:
    return term.op in (Op.SYMBOL, Op.INDEXED) and term != DOTS


def _with_listed_values(items: list[Item]) -> list[Item]:
    """`k = 0, 1, 2` and `k = 1, …, n` each name a set."""
    gathered: list[Item] = []
    while items:
        item, *items = items
        values = list(takewhile(lambda x: x.term.op not in (*COMPARISONS, Op.MEMBER, Op.AND, Op.NOT), items))
        if item.term.op is Op.EQ and values and not item.restricts:
            domain = sets.as_set(node(Op.TUPLE, item.term.args[1], *(value.term for value in values)))
            item = item._replace(term=node(Op.MEMBER, item.term.args[0], domain), end=values[-1].end)
            items = items[len(values) :]
        gathered.append(item)
    return gathered


class _Reader:
    def __init__(self, parser: Parser, upper: Term | None) -> None:
        self.parser, self.upper = parser, upper
        self.domains: dict[Term, Term | None] = {}
        self.weights: list[Term] = []
        self.excluding: Term | None = None
        self.shared_range: Term | None = None
        """That of both indices of a pair."""

    def usual(self, variable: Term) -> Term:
        own = node(Op.RANGE, ONE, self.upper) if self.upper else sets.whole(self.parser, variable)
        return own if own.op is Op.RANGE else self.shared_range or own

    def finished(self) -> Range:
        learned = self.parser.learned
        for variable, domain in self.domains.items():
            if domain is None or domain.op in (Op.RANGE, Op.WITHOUT):
                learned.index_letters.add(variable.data)
            if domain is not None and domain.op is Op.RANGE and domain.args[0] == ONE:
                learned.ranges[variable.data].add(plain(domain))
        if not self.domains:
            self.parser.remarks.opaque = "a sum or product whose index is not clear"
        return Range(
            {variable: domain or self.usual(variable) for variable, domain in self.domains.items()}, self.weights
        )

    def implicit(self, first: Term) -> None:
        """`\\sum x_i` runs over the one index that follows it."""
        parser = self.parser
        rest = list(takewhile(lambda text: text not in ("\\sum", "\\prod"), parser.texts[parser.position :][:60]))
        scripted = {(b, c)[b == "{"] for a, b, c in zip(rest, rest[1:], rest[2:], strict=False) if a == "_"}
        indices = [letter for letter in scripted if parser.notation.is_index(letter) and letter not in parser.bound]
        if len(indices) == 1:
            self.domains[symbol(indices[0])] = node(Op.RANGE, first, self.upper) if self.upper else None

    def take_partners(self, item: Item) -> None:
        """Let the j of i < j run too, and the ends of i < j < k."""
        parser, term = self.parser, item.term
        links = term.args if term.op is Op.AND else (term,)
        if not all(link.op in _ORDERS or link == term for link in links) or links[0].op not in (*_ORDERS, Op.NE):
            return
        sign = parser.texts[item.first + 1] if len(links) == 1 else ""
        ends = [links[-1].args, *[links[0].args[::-1]] * (len(links) > 1)]
        for variable, other in (end for end in ends if end[0].op is end[1].op is Op.SYMBOL):
            role = pairs.partner(parser, variable.data, other.data, sign)
            if role is pairs.Partner.RUNS:
                known = [domain for domain in map(self.usual, (other, variable)) if domain.op is Op.RANGE]
                self.domains[other] = known[0] if known else self.usual(variable)
                self.shared_range = self.domains[other]
                parser.remarks.vague[None] = f"the sum may be meant for one ${other.data}$, or for each pair once"
                parser.remarks.notes[f"The sum or product runs over ${other.data}$ too."] = None
            elif role is pairs.Partner.EITHER:
                # A weight that is not known covers both readings: it is 1 for one value, or for all.
                self.domains[other] = Term(Op.WHOLE, data=sets.label_of(parser, other.data))
                about = "a sum that may run over more than one index"
                pattern = "\\mathbf{1}_{\\mathrm{runs}}(#)"
                self.weights.append(parser.uninterpreted(item.first, pattern, other, about=about, scalar=True))

    def take(self, item: Item) -> None:
        term = item.term
        is_run = term.op is Op.MUL and all(part.op is Op.SYMBOL and len(part.data) == 1 for part in term.args)
        is_run = is_run and all(self.parser.notation.is_index(part.data) or self.indexes(part) for part in term.args)
        variables = term.args if term.op is Op.TUPLE or is_run else (term,)  # the last as in Σᵢⱼ
        if self.excluding is not None and term.op in (Op.SYMBOL, Op.NUMBER):  # k ≠ i, j
            if term.op is Op.NUMBER or term.data in self.parser.bound or self.upper:
                term = node(Op.NE, self.excluding, term)
                item, variables = item._replace(term=term), (term,)
        self.excluding = term.args[0] if term.op is Op.NE else None
        if DOTS.data in term.names and term.op is not Op.MEMBER:
            self.parser.remarks.opaque = "a sum or product over a list of variables"
        elif all(map(_is_variable, variables)) and not item.restricts:
            self.domains |= {variable: self.domains.get(variable) for variable in variables}
        elif not (self.chain(item) if term.op is Op.AND else self.bound(item)):
            self.condition(item)

    def indexes(self, letter: Term) -> bool:
        return any(letter.data in items for items in self.parser.notation.slot_items.values())

    def chain(self, item: Item) -> bool:
        """1 ≤ i < j ≤ n"""
        links = item.term.args
        inner = [link.args[1] for link in links[:-1] if link.op in (Op.LT, Op.LE)]
        if len(inner) < len(links) - 1 or links[-1].op not in (Op.LT, Op.LE) or not all(map(self.is_open, inner)):
            return False
        last = links[-1].args[1]
        last = last - 1 if links[-1].op is Op.LT and last != INFINITY else last
        for link in links[:-1]:
            first, variable = link.args
            if first.op is Op.DIV or last.op is Op.DIV or first == -INFINITY:
                self.parser.remarks.opaque = "a range whose ends need not be integers"
            self.domains[variable] = node(Op.RANGE, first + 1 if link.op is Op.LT else first, last)
        if len(inner) == 1 and self.may_run(links[0].args[0]):
            self.parser.remarks.abstraction = "a sum that may run over more than one index"
        return True

    def is_open(self, variable: Term) -> bool:
        return _is_variable(variable) and self.domains.get(variable) is None and variable.data not in self.parser.bound

    def may_run(self, term: Term) -> bool:
        parser = self.parser
        return (
            term.op is Op.SYMBOL
            and self.is_open(term)
            and term not in self.domains
            and parser.notation.is_index(term.data)
        )

    def bound(self, item: Item) -> bool:
        term = item.term
        if term.op not in (*COMPARISONS, Op.MEMBER) or not _is_variable(variable := term.args[0]):
            return False
        new = variable not in self.domains
        if (new and item.restricts) or (self.domains.get(variable) and term.op is not Op.NE):
            return False
        if new and term.op in (*_ORDERS, Op.NE) and variable.op is Op.INDEXED:
            return False  # x_i > 0 selects values of i
        if (domain := self.domain(term)) is None:
            self.domains.setdefault(variable, None)
            return False
        if term.op in (Op.EQ, Op.MEMBER):
            self.domains |= {waiting: domain for waiting, known in self.domains.items() if known is None}
        elif self.may_run(other := term.args[1]) and other.data not in self.parser.texts[: item.first]:
            self.parser.remarks.vague[None] = f"the sum may run over ${other.data}$ too"
        self.domains[variable] = domain
        return True

    def domain(self, term: Term) -> Term | None:
        (variable, bound), parser, upper = term.args, self.parser, self.upper
        if term.op is Op.EQ and upper is None and bound.op is Op.MUL and bound.args[0].data == "pm":
            return node(Op.FINITE, -ONE, ONE) if bound.args[1:] == (ONE,) else None
        if term.op is Op.EQ:
            if upper is None:
                parser.remarks.opaque = "a sum or product with no upper limit"
            may_descend = upper in (ZERO, ONE) and bound.names and bound.op is not Op.NEG
            if may_descend and parser.choose("descending", False, "a sum that counts down", "a sum that counts up"):
                return node(Op.RANGE, upper or ONE, bound)
            return node(Op.RANGE, bound, upper or INFINITY)
        if term.op is Op.MEMBER:
            known = bound.op in _SETS and DOTS not in bound.args and not is_uninterpreted(bound)
            return sets.own_set(parser, variable, bound) if known else None
        if term.op in (Op.GE, Op.GT) and bound.op is Op.NUMBER:
            return node(Op.RANGE, number(bound.data + (term.op is Op.GT)), upper or INFINITY)
        usual = self.domains.get(variable) or self.usual(variable)
        if term.op is Op.NE:
            return node(Op.WITHOUT, usual, bound)
        is_bound = bound.data in parser.bound or bound in self.domains
        if usual.op is Op.RANGE and (is_bound or not parser.notation.is_index(str(bound.data))):
            first, last = usual.args
            ends = {Op.LT: (first, bound - 1), Op.LE: (first, bound), Op.GT: (bound + 1, last), Op.GE: (bound, last)}
            return node(Op.RANGE, *ends[term.op])
        return None

    def condition(self, item: Item) -> None:
        parser, term = self.parser, item.term
        test = term.args[0] if term.op is Op.NOT else term
        subject = test.args[0] if test.op in (*COMPARISONS, Op.MEMBER) else test
        if not item.restricts and (test.op is Op.MEMBER or not self.domains):
            named = [part for part in (subject.args if subject.op is Op.TUPLE else [subject]) if part.op is Op.SYMBOL]
            running = [part for part in subject.walk() if self.may_run(part)]
            self.domains |= {variable: self.domains.get(variable) for variable in named or running}
        parser.remarks.abstraction = "a sum or product over a condition"
        if term.op in COMPARISONS and not any(part.op is Op.TUPLE for part in term.args):
            self.weights.append(call("indicator", term))
            return
        self.weights.append(weight(parser, (item.first, item.end), [*self.domains], parser.remarks.abstraction))
        # The set need not lie within the range that other sums give the same letter.
        for variable in [variable for variable, domain in self.domains.items() if domain is None and not self.upper]:
            self.domains[variable] = Term(Op.WHOLE, data=sets.label_of(parser, variable.data))


def weight(parser: Parser, condition: tuple[int, int], variables: list[Term], about: str) -> Term:
    """In place of its indicator, the modulus of any function of the variables and of all that the condition names."""
    label, operands = names.label(parser, *condition)
    pattern = f"\\mathbf{{1}}_{{{label}}}" + f"({', '.join('#' * len(variables))})" * bool(variables)
    unknown = parser.uninterpreted(condition[0], pattern, *operands, *variables, about=about, scalar=True)
    return call("abs", unknown)


def over_cell(parser: Parser, body: Term, cell: Term) -> tuple[Term, Term]:
    """Let a cell such as x_i run, by giving it a name of its own."""
    indices = iter(cell.args)
    variable = symbol(re.sub("#", lambda _: to_tex(next(indices)), cell.data))

    def rename(term: Term) -> Term:
        if term.op is Op.SLOT and term.args[0] == cell and cell.args:
            return Term(Op.SLOT, (variable,), variable.data, term.span)
        return variable if term == cell else term.map(rename)

    body = rename(body)
    letter = base_letter(cell.data)
    if any(base_letter(name) == letter and ("_" not in name or ":" in name) for name in body.names):
        parser.remarks.opaque = "a sum or integral over one part of a vector"
    elif cell.args and any("_" not in name or "#" in name for name in body.names - cell.names):
        parser.remarks.vague[None] = f"other symbols may depend on ${variable.data}$"
    return body, variable
