"""What the facts and the formulas suggest about each name, so that drawn values are likely to fit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from ..terms.context import Context
from ..terms.term import INFINITY, NAMED, ONE, REALS, Op, Term, node, number
from .hooks import Hook

FLIPPED = {Op.LT: Op.GT, Op.LE: Op.GE, Op.GT: Op.LT, Op.GE: Op.LE, Op.NE: Op.NE, Op.EQ: Op.EQ}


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
        self.context = context
        self._hints: defaultdict[tuple[str, tuple[int, ...] | None], Hints] = defaultdict(Hints)

    def of(self, name: str, at: tuple[object, ...] = ()) -> list[Hints]:
        return [self._hints[key] for key in ((name, None), (name, at)) if key in self._hints]  # type: ignore[index]

    def about(self, subject: Term) -> Hints:
        literal = subject.args and all(arg.op is Op.NUMBER and arg.data.denominator == 1 for arg in subject.args)
        return self._hints[subject.data, tuple(int(arg.data) for arg in subject.args) if literal else None]

    def note_comparison(self, left: Term, op: Op, right: Term) -> None:
        if op is Op.EQ:
            if left.op is Op.SUM and right == ONE and (weight := _subject(left.args[1])):
                # Small weights leave room for the one that is solved for.
                self.about(weight).bounds.append((Op.LT, number(Fraction(1, 2))))
        elif subject := _subject(left):
            self.about(subject).bounds.append((op, right))
        elif left.op is Op.CALL and left.data == "abs" and op in (Op.LT, Op.LE):
            self.note_comparison(left.args[0], op, right)
            self.note_comparison(left.args[0], FLIPPED[op], -right)

    def note_membership(self, element: Term, within: Term) -> None:
        for bound in set_bounds(element, within):
            note_fact(self, bound)
        if subject := _subject(element):
            hints = self.about(subject)
            hints.whole |= within.op is Op.RANGE or (within.op is Op.NAMED_SET and within != REALS)
            if within.op is Op.FINITE:
                hints.choices = within.args

    def has_matrix(self, term: Term) -> bool:
        return any(self.context.symbol(name).shape for name in term.names)

    def note_whole(self, terms: tuple[Term, ...], size: bool = False) -> None:
        for term in terms:
            for part in _plain_parts(term):
                hints = self.about(part)
                hints.whole = True
                hints.size |= size


@Hook
def note_fact(ranges: Ranges, fact: Term) -> None:
    if fact.op is Op.MEMBER:
        ranges.note_membership(*fact.args)
    elif fact.op in FLIPPED:
        ranges.note_comparison(fact.args[0], fact.op, fact.args[1])
        ranges.note_comparison(fact.args[1], FLIPPED[fact.op], fact.args[0])


@Hook
def note_use(ranges: Ranges, term: Term) -> None:
    """Take in what one node needs in order to make sense."""
    if term.op in (Op.RANGE, Op.INDEXED, Op.ENTRY, Op.IDENTITY):
        ranges.note_whole(term.args[term.op is Op.ENTRY :], size=term.op is Op.IDENTITY)
    if term.op in NAMED and (shape := ranges.context.symbol(term.data).shape):
        ranges.note_whole(shape, size=True)
