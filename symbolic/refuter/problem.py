"""Everything about a claim and its facts that is the same in every world."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..terms.context import Context
from ..terms.sorts import may_be_complex
from ..terms.term import INFINITY, INTEGERS, NAMED, ONE, REALS, Op, Term, UnsupportedError, node, number
from .cells import Range
from .conditions import Condition, check_extends, split
from .hooks import MOMENTS, Hook
from .ranges import FLIPPED, Ranges, nodes, note_fact, note_use, set_bounds
from .sets import is_finite

_PLAIN = frozenset({Op.NUMBER, Op.CONSTANT, Op.SYMBOL, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL})


class UnmetError(Exception):
    """No world of ours can be shown to meet a condition."""

    def __init__(self, condition: Condition, why: str) -> None:
        super().__init__(f"{condition.source} {why}")
        self.condition = condition


class TableBound(NamedTuple):
    name: str
    op: Op
    bound: Term


class Problem:
    """`conditions` are checked in each world; definitions, and the facts that a theory builds in, need not be."""

    def __init__(self, claim: Term, context: Context, stated: Sequence[Condition]) -> None:
        self.context = context
        self.stated = stated
        self.ranges = Ranges(context)
        self.conditions: list[Condition] = []
        self.to_solve: list[Condition] | None = None
        """The equations among them that do not hold by themselves, once that has been tried."""
        self.definitions: dict[str, tuple[tuple[str, ...], Term]] = {}
        self.laws: dict[str, list[Condition]] = {}
        self.table_bounds: list[TableBound] = []
        self.smooth: set[str] = set()
        """Unknown functions that turned out to need a formula rather than a table."""
        self.settling: set[str] = set()
        """Tables that turned out to be summed to infinity."""
        self.constants: dict[Term, Any] = {}
        self.fixed_ranges: dict[tuple[str, tuple[Any, ...]], Range] = {}
        """Of the cells whose bounds are the same in every world."""
        self.studies: dict[type, Any] = {}
        """What theories have worked out about the problem, each under a class of its own."""
        self._random: dict[Term, frozenset[str]] = {}

        parts = [part for statement in stated for part in split(statement.core, statement)]
        sets = [within for part in parts for _, within in part.quantifiers]
        self.nodes = list(nodes(claim, *(part.core for part in parts), *sets))
        self._endless = [part for part in parts if part.endless]
        self.kinds = {term.op for term in self.nodes}
        # Where no moment is taken, a random variable is only ever seen at one outcome, like a constant.
        self.observed = self.kinds.isdisjoint(MOMENTS)
        self.sampled = frozenset(() if self.observed else (n for n, kind in context.symbols.items() if kind.random))
        for term in self.nodes:
            note_use(self.ranges, term)
        for sort in context.symbols.values():  # a size is one even where its matrix is left out
            self.ranges.note_whole(sort.shape or (), size=True)
        for part in sorted(parts, key=lambda part: part.core.op is not Op.DISTRIBUTED):
            try:
                if not (part.core.op is Op.EQ and self._define(part)) and not builds_in(self, part):
                    self.require(part.about(self._without_lone_inverse(part.core)))
            except UnsupportedError as error:
                raise UnmetError(part, f"cannot be evaluated: {error}") from error
        for condition in taken_for_granted(claim, context):
            self.require(condition)
        complete(self)

    def _without_lone_inverse(self, core: Term) -> Term:
        """WᵀW = V⁻¹ is solved for V."""
        for inverse, other in (core.args, core.args[::-1]) if core.op is Op.EQ else ():
            if inverse.op is Op.POW and inverse.args[1] in (-ONE, number(-1)) and other.op is Op.MUL:
                matrix = inverse.args[0]
                if matrix.op is Op.SYMBOL and self.context.symbol(matrix.data).shape and matrix.data not in other.names:
                    return node(Op.EQ, matrix, other ** inverse.args[1])
        return core

    def require(self, condition: Condition) -> None:
        if condition.endless:
            check_extends(condition)
            self.table_bounds += self.bounds_a_table(condition)
        note_fact(self.ranges, condition.core)
        self.conditions.append(condition)

    def bounds_a_table(self, condition: Condition) -> list[TableBound]:
        cell, core = condition.only_cell, condition.core
        if cell is None:
            return []
        is_interval = core.op is Op.MEMBER and core.args[1].op is Op.INTERVAL
        bounds = []
        if core.op is Op.NE:
            core = Term(Op.GT, core.args)  # a smooth function that avoids a value stays on one side of it
        for bound in set_bounds(*core.args) if is_interval else [core]:
            if bound.op not in (Op.LT, Op.LE, Op.GT, Op.GE) or cell not in bound.args:
                return []
            left, right = bound.args
            op, other = (bound.op, right) if left == cell else (FLIPPED[bound.op], left)
            if cell.data in other.names:
                return []
            bounds.append(TableBound(cell.data, op, other))
        return bounds

    def _define(self, condition: Condition) -> bool:
        """Take `Y = ...` for a random Y, or `f(x) = ...` for all x, as the definition of the left side."""
        variables, sets = [name for name, _ in condition.quantifiers], [within for _, within in condition.quantifiers]
        for head, body in (condition.core.args, condition.core.args[::-1]):
            if head.op not in NAMED or head.data in self.definitions or head.data in self.laws:
                continue
            parameters = tuple(arg.data for arg in head.args if arg.op is Op.SYMBOL)
            if len(parameters) != len(head.args) or sorted(parameters) != sorted(variables):
                continue
            everywhere = bool(variables) and all(
                within in (REALS, INTEGERS) or within.op is Op.WHOLE for within in sets
            )
            # A formula would have to be shown to obey the other facts at every argument.
            everywhere &= not any(head.data in other.names for other in self._endless if other is not condition)
            derived = head.data in self.sampled and self.is_random(body) and not self.context.symbol(head.data).values
            if (everywhere or derived) and head.data not in self.unfolded(body.names):
                self.definitions[head.data] = parameters, body
                self._random.clear()
                return True
        return False

    def derive(self, head: Term, body: Term, source: Term) -> None:
        """Let a random name stand for a formula in a new random one."""
        self.definitions[head.data] = tuple(index.data for index in head.args), body
        self.sampled |= {source.data}
        self.nodes += nodes(body)
        self._random.clear()

    def marks(self) -> tuple[frozenset[str], frozenset[str]]:
        """What evaluation has found out so far. A world is valid only under the marks that it was built with."""
        return frozenset(self.smooth), frozenset(self.settling)

    def restore(self, marks: tuple[frozenset[str], frozenset[str]]) -> None:
        self.smooth, self.settling = map(set, marks)

    def unfolded(self, names: frozenset[str]) -> frozenset[str]:
        inner = (self.unfolded(self.definitions[name][1].names) for name in names if name in self.definitions)
        return names.union(*inner)

    def sources(self, term: Term) -> frozenset[str]:
        """The random names on whose outcome the value may depend."""
        if (known := self._random.get(term)) is None:
            parts = MOMENTS[term.op](term) if term.op in MOMENTS else term.args
            if term.op in NAMED and term.data in self.definitions:
                parts = (*parts, self.definitions[term.data][1])
            drawn = term.op in NAMED and term.data in self.sampled and term.data not in self.definitions
            known = self._random[term] = frozenset([term.data] if drawn else ()).union(*map(self.sources, parts))
        return known

    def is_random(self, term: Term) -> bool:
        return bool(self.sampled) and bool(self.sources(term))

    def is_plain(self, term: Term) -> bool:
        return all(part.op in _PLAIN for part in nodes(term)) and not self.is_random(term)

    @cached_property
    def is_complex(self) -> bool:
        """Whether any value may be other than real."""
        return any(may_be_complex(term.with_args(()), self.context) for term in self.nodes)

    @cached_property
    def summed_over(self) -> frozenset[str]:
        """The unstated ranges that only count the terms of a sum, and hold no outcomes."""
        sums = (term for term in self.nodes if term.op is Op.SUM and term.args[2].op is Op.WHOLE)
        return frozenset(term.args[2].data for term in sums if self.observed and Op.DENSITY not in self.kinds)

    @cached_property
    def decaying(self) -> frozenset[str]:
        """Unknown functions that are integrated over an infinite range."""
        integrals = (term for term in self.nodes if term.op is Op.INTEGRAL and not is_finite(term.args[2]))
        endless = (term for term in integrals if term.args[2] == REALS or INFINITY in term.args[2].walk())
        return frozenset[str]().union(*(self.unfolded(term.args[1].names) for term in endless))

    @cached_property
    def arguments_only(self) -> frozenset[str]:
        """Random symbols and functions that are passed to an unknown function and never computed with."""
        passed, computed = set[str](), set[str]()
        for term in self.nodes if self.sampled else ():
            if term.op in _PLAIN or term.op is Op.APPLY:
                names = (arg.data for arg in term.args if arg.op is Op.APPLY or arg.data in self.sampled)
                (passed if term.op is Op.APPLY else computed).update(names)
        return frozenset(passed - computed)


@Hook
def builds_in(problem: Problem, condition: Condition) -> bool:
    """Whether a theory has taken the fact, to make it hold by construction."""
    return False


@Hook
def taken_for_granted(claim: Term, context: Context) -> list[Condition]:
    """What a reader assumes. Respecting it gives up only counterexamples that would be pedantic."""
    return []


@Hook
def complete(problem: Problem) -> None:
    """Called when all facts have been taken."""
