"""Everything about a claim and its facts that is the same in every world."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ..context import Context
from ..distributions import requirements, support
from ..shapes import shape_of
from ..term import INFINITY, INTEGERS, NAMED, ONE, REALS, Op, Term, UnsupportedError, node, number
from .conditions import Condition, check_extends, split
from .conventions import idle_slots, index_bounds, listed_values, taking_values
from .joint import Query
from .network import Layout, Separation
from .ranges import FLIPPED, Ranges, nodes, set_bounds
from .statements import STATEMENTS

MOMENTS = frozenset({Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE, Op.LAW})
FINITE_FAMILIES = ("bernoulli", "binomial")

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
    """`conditions` are checked in each world; laws, independences and definitions hold by construction."""

    def __init__(self, claim: Term, context: Context, stated: Sequence[Condition]) -> None:
        self.context = context
        self.stated = stated
        self.ranges = Ranges(context)
        self.conditions: list[Condition] = []
        self.definitions: dict[str, tuple[tuple[str, ...], Term]] = {}
        self.laws: dict[str, list[Condition]] = {}
        self.table_bounds: list[TableBound] = []
        self.independent_families: set[str] = set()
        self.smooth: set[str] = set()
        """Unknown functions that turned out to need a formula rather than a table."""
        self.settling: set[str] = set()
        """Tables that turned out to be summed to infinity."""
        self.constants: dict[Term, Any] = {}
        self._independences: list[Condition] = []
        self.queries: dict[Term, Query | None] = {}
        self._random: dict[Term, frozenset[str]] = {}

        parts = [part for statement in stated for part in split(statement.core, statement)]
        sets = [within for part in parts for _, within in part.quantifiers]
        self.nodes = list(nodes(claim, *(part.core for part in parts), *sets))
        self.kinds = {term.op for term in self.nodes}
        # Where no moment is taken, a random variable is only ever seen at one outcome, like a constant.
        self.observed = MOMENTS.isdisjoint(self.kinds)
        self.sampled = frozenset(() if self.observed else (n for n, kind in context.symbols.items() if kind.random))
        for term in self.nodes:
            self.ranges.note_use(term)
        for part in sorted(parts, key=lambda part: part.core.op is not Op.DISTRIBUTED):
            try:
                self._take(part)
            except UnsupportedError as error:
                raise UnmetError(part, f"cannot be evaluated: {error}") from error
        if Op.INDEXED in self.kinds or Op.ENTRY in self.kinds:
            for bound in index_bounds(claim, context):
                self._require(Condition(bound, source="the range of an index"))
        self._suggest_members()

    def _take(self, condition: Condition) -> None:
        core = condition.core
        inner = core.args[1] if core.op is Op.IMPLIES else core
        if inner.op in (Op.INDEPENDENT, Op.INDEPENDENT_FAMILY):
            self._independences.append(condition.about(inner))
            if inner.op is Op.INDEPENDENT_FAMILY:
                self.independent_families.add(inner.data)
        elif core.op is Op.DISTRIBUTED:
            self._take_law(condition)
        elif core.op is not Op.EQ or not self._define(condition):
            if core.op is Op.EQ and self.observed:
                self._check_observable(condition)
            self._require(condition)

    def _require(self, condition: Condition) -> None:
        if condition.endless:
            check_extends(condition)
            self.table_bounds += self.bounds_a_table(condition)
        self.ranges.note_fact(condition.core)
        self.conditions.append(condition)

    def bounds_a_table(self, condition: Condition) -> list[TableBound]:
        cell, core = condition.only_cell, condition.core
        if cell is None:
            return []
        is_interval = core.op is Op.MEMBER and core.args[1].op is Op.INTERVAL
        bounds = []
        for bound in set_bounds(*core.args) if is_interval else [core]:
            if bound.op not in (Op.LT, Op.LE, Op.GT, Op.GE) or cell not in bound.args:
                return []
            left, right = bound.args
            op, other = (bound.op, right) if left == cell else (FLIPPED[bound.op], left)
            if cell.data in other.names:
                return []
            bounds.append(TableBound(cell.data, op, other))
        return bounds

    def _take_law(self, condition: Condition) -> None:
        subject, distribution = condition.core.args
        cell = subject.args[0] if self.observed and subject.op is Op.ENTRY else subject
        if cell.op not in NAMED or cell.data in distribution.names:
            raise UnsupportedError("the distribution of a compound expression")
        if not self.observed and cell.data not in self.sampled:
            raise UnsupportedError("the distribution of something that is not random")
        earlier = self.laws.setdefault(cell.data, [])
        if same := next((law for law in earlier if law.core.args[0] == subject), None):
            self._require(condition.about(node(Op.EQ, same.core.args[1], distribution)))
            return
        earlier.append(condition)
        needed = requirements(distribution, self.context)
        if self.observed and support(distribution) != REALS:
            needed.append(node(Op.MEMBER, subject, support(distribution)))
        for requirement in needed:
            used = requirement.names.union(*(within.names for _, within in condition.quantifiers))
            kept = tuple(pair for pair in condition.quantifiers if pair[0] in used)
            self._require(Condition(requirement, kept, condition.source, condition.lemma))

    def _check_observable(self, condition: Condition) -> None:
        """At one outcome, an equation between variables with stated laws would hide what it says of the laws."""
        if condition.names.isdisjoint(self.laws):
            return
        if all(name in self.laws or not self.context.symbol(name).random for name in condition.names):
            parameters = (law.core.args[1].names for laws in self.laws.values() for law in laws)
            if not condition.names.difference(self.laws, *parameters) and len(condition.names & self.laws.keys()) > 1:
                raise UnsupportedError("an equation between variables with stated distributions")

    def _define(self, condition: Condition) -> bool:
        """Take `Y = ...` for a random Y, or `f(x) = ...` for all x, as the definition of the left side."""
        variables = tuple(name for name, _ in condition.quantifiers)
        for head, body in (condition.core.args, condition.core.args[::-1]):
            if head.op not in NAMED or head.data in self.definitions or head.data in self.laws:
                continue
            parameters = tuple(arg.data for arg in head.args if arg.op is Op.SYMBOL)
            if len(parameters) != len(head.args) or sorted(parameters) != sorted(variables):
                continue
            everywhere = bool(variables) and all(within in (REALS, INTEGERS) for _, within in condition.quantifiers)
            derived = head.data in self.sampled and self.is_random(body) and not self.context.symbol(head.data).values
            if (everywhere or derived) and head.data not in self._unfolded(body.names):
                self.definitions[head.data] = parameters, body
                self._random.clear()
                return True
        return False

    def _unfolded(self, names: frozenset[str]) -> frozenset[str]:
        inner = (self._unfolded(self.definitions[name][1].names) for name in names if name in self.definitions)
        return names.union(*inner)

    def _suggest_members(self) -> None:
        """A free x beside a sum over all x, or in P(X = x), is one of the possible values."""
        labels = [term.data for term in self.nodes if term.op is Op.WHOLE]
        compared = taking_values(iter(self.nodes), self.context) if not self.observed else ()
        for name in (*labels, *(value.data for label, value in compared if value.op is Op.SYMBOL)):
            if not self.ranges.of(name) and name not in self.sampled:
                self.ranges.note_fact(node(Op.MEMBER, Term(Op.SYMBOL, data=name), node(Op.FINITE, ONE, number(2))))

    def sources(self, term: Term) -> frozenset[str]:
        """The random names on whose outcome the value may depend."""
        if (known := self._random.get(term)) is None:
            parts = term.args
            if term.op in MOMENTS:
                own = {Op.COVARIANCE: 2, Op.LAW: 3}.get(term.op, 1)
                parts = (*_conditioning(parts[own:]), *parts[1:2] * (term.op is Op.LAW))
            elif term.op in NAMED and term.data in self.definitions:
                parts = (*parts, self.definitions[term.data][1])
            drawn = term.op in NAMED and term.data in self.sampled and term.data not in self.definitions
            known = self._random[term] = frozenset([term.data] if drawn else ()).union(*map(self.sources, parts))
        return known

    def is_random(self, term: Term) -> bool:
        return bool(self.sampled) and bool(self.sources(term))

    @cached_property
    def tabled(self) -> frozenset[str]:
        """The finite random symbols whose joint law is one table."""
        names = self.layout.names
        plain = (name for name in names if "#" not in name and self.context.symbol(name).shape is None)
        finite = frozenset(name for name in plain if self._families(name) <= set(FINITE_FAMILIES))
        applied = any(term.op is Op.APPLY and term.data in finite for term in self.nodes)
        return frozenset() if applied or any(parent not in finite for parent, _ in self.layout.required) else finite

    def is_plain(self, term: Term) -> bool:
        return all(part.op in _PLAIN for part in nodes(term)) and not self.is_random(term)

    @cached_property
    def decaying(self) -> frozenset[str]:
        """Unknown functions that are integrated over an infinite range."""
        integrals = (term for term in self.nodes if term.op is Op.INTEGRAL)
        endless = (term for term in integrals if term.args[2] == REALS or _reaches_infinity(term.args[2]))
        return frozenset[str]().union(*(self._unfolded(term.args[1].names) for term in endless))

    @cached_property
    def listed(self) -> dict[str, Term]:
        return listed_values(self.nodes, self.context)

    @cached_property
    def idle_slots(self) -> frozenset[str]:
        # The first node is the claim, which must not shape the world in its own favour.
        return idle_slots([term for term in self.nodes if term is not self.nodes[0]])

    @cached_property
    def compared(self) -> frozenset[str]:
        """Random symbols that occur in an event X = x."""
        return frozenset(name for name, _ in taking_values(iter(self.nodes), self.context))

    @cached_property
    def varied_families(self) -> frozenset[str]:
        """Random tables that a fact ties to a table of constants, so their cells need laws of their own."""
        tables = {term.data for term in self.nodes if term.op is Op.INDEXED} - self.sampled
        tied = (condition.names for condition in self.conditions if not condition.names.isdisjoint(tables))
        return frozenset[str]().union(*tied) & self.sampled

    def _mentioned(self, term: Term) -> frozenset[str]:
        return (self._unfolded(term.names) & self.sampled).difference(self.definitions)

    def _separations(self, statement: Term) -> list[Separation]:
        given, *groups = statement.args
        # Conditioning on a function of C is harmless to groups that are independent of C as well.
        plain = frozenset(
            subject.data
            for item in given.args
            for subject in [item.args[0] if item.op is Op.EQ and not self.is_random(item.args[1]) else item]
            if subject.op is Op.SYMBOL and subject.data in self._mentioned(subject)
        )
        hidden = self._mentioned(given) - plain
        sources = [self._mentioned(group) for group in groups]
        for first, second in combinations(range(len(groups)), 2):
            for name in sources[first] & sources[second]:
                if _different_cells(name, groups[first], groups[second]):
                    self.independent_families.add(name)
                    sources[second] -= {name}
        return [Separation(sources[i], hidden.union(*sources[i + 1 :]), plain) for i in range(len(groups) - 1)]

    @cached_property
    def layout(self) -> Layout:
        mentioned = dict.fromkeys(term.data for term in self.nodes if term.op in NAMED)
        names = [name for name in mentioned if name in self.sampled and name not in self.definitions]
        separations = [
            separation
            for condition in self._independences
            if condition.core.op is Op.INDEPENDENT
            for separation in self._separations(condition.core)
        ]
        # Causes first: what is conditioned on most comes before what it explains.
        outcomes = [term.args[0].names for term in self.nodes if term.op is Op.PROBABILITY and len(term.args) > 1]
        names.sort(key=lambda name: sum(name in event for event in outcomes))
        required = [
            (parent, name)
            for name in names
            for law in self.laws.get(name, ())
            for parent in sorted(self._mentioned(law.core.args[1]))
        ]
        allowed = frozenset(edge for a, b in combinations(names, 2) for edge in ((a, b), (b, a)) if self._may(*edge))
        return Layout(tuple(names), allowed, tuple(required), tuple(separations))

    def _families(self, name: str) -> set[str]:
        return {law.core.args[1].data for law in self.laws.get(name, ())}

    def _may(self, parent: str, child: str) -> bool:
        """Whether we can build a law in which the child depends on the parent."""
        if "#" in parent and (child.count("#") != parent.count("#") or parent not in self.independent_families):
            return False
        if child in self.independent_families and "#" not in parent:
            return False
        if child not in self.laws:
            return self._families(parent) <= set(FINITE_FAMILIES)
        scalars = all(shape_of(law.core.args[0], self.context) is None for law in self.laws[child])
        fixed = not any(
            self._mentioned(law.core.args[1]) for name in (parent, child) for law in self.laws.get(name, ())
        )
        normal = self._families(parent) == self._families(child) == {"normal"}
        return normal and scalars and fixed and self.context.symbol(parent).shape is None


def _conditioning(conditions: tuple[Term, ...]) -> list[Term]:
    """The conditions that stand for their own value, unlike events."""
    grouped = [part for term in conditions if term.op in (Op.AND, Op.TUPLE) for part in _conditioning(term.args)]
    return grouped + [term for term in conditions if term.op not in STATEMENTS and term.op is not Op.TUPLE]


def _reaches_infinity(within: Term) -> bool:
    return within.op is Op.INTERVAL and INFINITY in within.walk()


def _different_cells(name: str, first: Term, second: Term) -> bool:
    """Whether two groups are single, differently indexed cells of one table."""
    cells = [group.args[0] for group in (first, second) if len(group.args) == 1]
    return len(cells) == 2 and cells[0] != cells[1] and all(c.op is Op.INDEXED and c.data == name for c in cells)
