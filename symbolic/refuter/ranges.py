"""What the facts and the formulas suggest about each name, so that drawn values are likely to fit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from ..terms.context import Context
from ..terms.term import INFINITY, NAMED, ONE, REALS, ZERO, Op, Term, node, number
from ..theories.probability.families import requirements, support

FLIPPED = {Op.LT: Op.GT, Op.LE: Op.GE, Op.GT: Op.LT, Op.GE: Op.LE, Op.NE: Op.NE, Op.EQ: Op.EQ}
PROJECTION = "projection"
IMAGINARY_UNIT = Term(Op.CONSTANT, data="i")

_HALF = number(Fraction(1, 2))


@dataclass
class Hints:
    bounds: list[tuple[Op, Term]] = field(default_factory=list)
    """Each says `name op term`."""
    choices: tuple[Term, ...] = ()
    whole: bool = False
    size: bool = False
    properties: set[str] = field(default_factory=set)

    @property
    def is_numerical(self) -> bool:
        """Whether they say the same in every world."""
        return all(term.op is Op.NUMBER for term in (*(bound for _, bound in self.bounds), *self.choices))


def nodes(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, however often unfolding has repeated it."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))


def set_bounds(element: Term, within: Term) -> list[Term]:
    """Membership of an interval or a range, as comparisons."""
    if within.op not in (Op.INTERVAL, Op.RANGE):
        return []
    opening, closing = within.data or "[]"
    lower, upper = within.args
    bounds = [(Op.GE if opening == "[" else Op.GT, lower), (Op.LE if closing == "]" else Op.LT, upper)]
    return [node(op, element, bound) for op, bound in bounds if INFINITY not in bound.walk()]


def _subject(term: Term) -> Term | None:
    term = term.args[0] if term.op is Op.ENTRY else term
    return term if term.op in NAMED else None


def _plain_parts(term: Term) -> Iterator[Term]:
    """The names that an integer expression such as n + 2k − 1 is made of."""
    if term.op in NAMED:
        yield term
    elif term.op in (Op.ADD, Op.NEG, Op.MUL, Op.POW, Op.DIV):
        for arg in term.args:
            yield from _plain_parts(arg)


class Ranges:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._hints: defaultdict[tuple[str, tuple[int, ...] | None], Hints] = defaultdict(Hints)

    def of(self, name: str, at: tuple[object, ...] = ()) -> list[Hints]:
        return [self._hints[key] for key in ((name, None), (name, at)) if key in self._hints]  # type: ignore[index]

    def _about(self, subject: Term) -> Hints:
        literal = subject.args and all(arg.op is Op.NUMBER and arg.data.denominator == 1 for arg in subject.args)
        return self._hints[subject.data, tuple(int(arg.data) for arg in subject.args) if literal else None]

    def note_fact(self, fact: Term) -> None:
        if fact.op is Op.HAS:
            self._note_property(fact.args[0], fact.data)
        elif fact.op is Op.MEMBER:
            self._note_membership(*fact.args)
        elif fact.op in FLIPPED:
            left, right = fact.args
            self._note_comparison(left, fact.op, right)
            self._note_comparison(right, FLIPPED[fact.op], left)

    def _note_comparison(self, left: Term, op: Op, right: Term) -> None:
        if op is Op.EQ:
            self._note_equation(left, right)
        elif subject := _subject(left):
            self._about(subject).bounds.append((op, right))
        elif left.op is Op.CALL and left.data == "abs" and op in (Op.LT, Op.LE):
            self._note_comparison(left.args[0], op, right)
            self._note_comparison(left.args[0], FLIPPED[op], -right)

    def _note_equation(self, left: Term, right: Term) -> None:
        if left.op is Op.SUM and right == ONE and (weight := _subject(left.args[1])):
            # Small weights leave room for the one that is solved for.
            self._about(weight).bounds.append((Op.LT, _HALF))
        if right == node(Op.TRANSPOSE, left):
            self._note_property(left, "symmetric")
        square = left.op is Op.POW and left.args[1] == number(2)
        factors = left.args[:1] * 2 if square else left.args if left.op is Op.MUL else ()
        if len(factors) != 2:
            return
        if factors[0] == factors[1] == right:
            self._note_property(right, PROJECTION)
        for first, second in (factors, factors[::-1]):
            if first == node(Op.TRANSPOSE, second) and right.op is Op.IDENTITY:
                self._note_property(second, "orthogonal")

    def _note_membership(self, element: Term, within: Term) -> None:
        for bound in set_bounds(element, within):
            self.note_fact(bound)
        if subject := _subject(element):
            hints = self._about(subject)
            hints.whole |= within.op is Op.RANGE or (within.op is Op.NAMED_SET and within != REALS)
            if within.op is Op.FINITE:
                hints.choices = within.args

    def _note_property(self, term: Term, name: str) -> None:
        if term.op in NAMED:
            if self._context.symbol(term.data).shape:
                self._about(term).properties.add(name)
            elif name == "positive-definite":
                self._about(term).bounds.append((Op.GT, ZERO))
        elif term.op in (Op.POW, Op.DIV, Op.TRANSPOSE):
            self._note_property(term.args[0], name)
        elif term.op is Op.MUL and sum(map(self._has_matrix, term.args)) == 1:
            for factor in term.args:
                self._note_property(factor, name)

    def _has_matrix(self, term: Term) -> bool:
        return any(self._context.symbol(name).shape for name in term.names)

    def note_use(self, term: Term) -> None:
        """Take in what one node needs in order to make sense."""
        op = term.op
        if op is Op.RANGE or op is Op.INDEXED or (op is Op.CALL and term.data in ("factorial", "binomial")):
            self._note_whole(term.args)
        elif op is Op.ENTRY:
            self._note_whole(term.args[1:])
        elif op is Op.IDENTITY:
            self._note_whole(term.args, size=True)
        elif op is Op.PDF:
            self._note_membership(term.args[0], support(term.args[1]))
            for requirement in requirements(term.args[1], self._context):
                self.note_fact(requirement)
        elif op is Op.POW and self._has_matrix(term.args[0]) and _HALF in (term.args[1], *term.args[1].args):
            self._note_property(term.args[0], "positive-definite")
        if op in NAMED and (shape := self._context.symbol(term.data).shape):
            self._note_whole(shape, size=True)

    def _note_whole(self, terms: tuple[Term, ...], size: bool = False) -> None:
        for term in terms:
            for part in _plain_parts(term):
                hints = self._about(part)
                hints.whole = True
                hints.size |= size
