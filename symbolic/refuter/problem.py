"""Everything about a claim and its facts that is the same in every world."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ..terms.context import Context
from ..terms.term import INFINITY, INTEGERS, NAMED, ONE, REALS, ZERO, Op, Term, UnsupportedError, node, number
from ..theories.probability.families import requirements, support
from .cells import Range
from .conditions import Condition, check_extends, split
from .conventions import densities_on_the_line, idle_slots, index_bounds, listed_values, taking_values
from .dependence import different_cells, layout_of
from .joint import Query
from .laws import FINITE_FAMILIES
from .network import Layout
from .ranges import FLIPPED, Ranges, nodes, set_bounds
from .statements import STATEMENTS

MOMENTS = frozenset({Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE, Op.LAW})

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
        self.to_solve: list[Condition] | None = None
        """The equations among them that do not hold by themselves, once that has been tried."""
        self.definitions: dict[str, tuple[tuple[str, ...], Term]] = {}
        self.laws: dict[str, list[Condition]] = {}
        self.density_formulas: dict[str, list[tuple[Term, Term]]] = {}
        self.table_bounds: list[TableBound] = []
        self.independent_families: set[str] = set()
        self.smooth: set[str] = set()
        """Unknown functions that turned out to need a formula rather than a table."""
        self.settling: set[str] = set()
        """Tables that turned out to be summed to infinity."""
        self.constants: dict[Term, Any] = {}
        self.independences: list[Condition] = []
        self.queries: dict[Term, Query | None] = {}
        self.fixed_ranges: dict[tuple[str, tuple[Any, ...]], Range] = {}
        """Of the cells whose bounds are the same in every world."""
        self._random: dict[Term, frozenset[str]] = {}

        parts = [part for statement in stated for part in split(statement.core, statement)]
        sets = [within for part in parts for _, within in part.quantifiers]
        self.nodes = list(nodes(claim, *(part.core for part in parts), *sets))
        self._endless = [part for part in parts if part.endless]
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
        if Op.DENSITY in self.kinds and Op.WHOLE not in self.kinds:
            for name, formula in densities_on_the_line(self.nodes).items():
                self.density_formulas.setdefault(name, [formula])
                self.ranges.note_use(formula[1])

    def _take(self, condition: Condition) -> None:
        core = condition.core
        inner = core.args[1] if core.op is Op.IMPLIES else core
        if inner.op in (Op.INDEPENDENT, Op.INDEPENDENT_FAMILY):
            self.independences.append(condition.about(inner))
            if inner.op is Op.INDEPENDENT_FAMILY:
                self.independent_families.add(inner.data)
            elif not condition.quantifiers:
                for first, second in combinations(inner.args[1:], 2):
                    if different_cells(first, second):
                        indices = (Term(Op.TUPLE, group.args[0].args) for group in (first, second))
                        self._require(condition.about(node(Op.NE, *indices)))
        elif core.op is Op.DISTRIBUTED:
            self._take_law(condition)
        elif core.op is not Op.EQ or not (self._define(condition) or self._define_density(condition)):
            if core.op is Op.EQ and self.observed:
                self._check_observable(condition)
            self._require(condition.about(self._without_lone_inverse(core)))

    def _without_lone_inverse(self, core: Term) -> Term:
        """WᵀW = V⁻¹ is solved for V."""
        for inverse, other in (core.args, core.args[::-1]) if core.op is Op.EQ else ():
            if inverse.op is Op.POW and inverse.args[1] in (-ONE, number(-1)) and other.op is Op.MUL:
                matrix = inverse.args[0]
                if matrix.op is Op.SYMBOL and self.context.symbol(matrix.data).shape and matrix.data not in other.names:
                    return node(Op.EQ, matrix, other ** inverse.args[1])
        return core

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
            everywhere = bool(variables) and all(_is_everything(within) for _, within in condition.quantifiers)
            # A formula would have to be shown to obey the other facts at every argument.
            everywhere &= not any(head.data in other.names for other in self._endless if other is not condition)
            derived = head.data in self.sampled and self.is_random(body) and not self.context.symbol(head.data).values
            if (everywhere or derived) and head.data not in self.unfolded(body.names):
                self.definitions[head.data] = parameters, body
                self._random.clear()
                return True
        return False

    def _define_density(self, condition: Condition) -> bool:
        """Take `p(x | y) = N(x; ...)` for all x as a formula, if it is one factor of a chain rule."""
        head, body = condition.core.args
        if head.op is not Op.DENSITY or not condition.quantifiers:
            return False
        own, given = (part.args for part in head.args)
        factors = body.args if body.op is Op.MUL else (body,)
        points = [factor.args[0] for factor in factors if factor.op is Op.PDF]
        if len(points) != len(factors) or sorted(map(repr, points)) != sorted(repr(slot.args[0]) for slot in own):
            return False
        if any(len(slot.args) > 1 or slot.args[0].op is not Op.SYMBOL for slot in (*own, *given)):
            return False
        labels = {slot.data for slot in own}
        earlier = self.density_formulas.setdefault(head.data, [])
        for other, _ in earlier:
            other_own, other_given = ({slot.data for slot in part.args} for part in other.args)
            if labels & other_own or (labels & other_given and other_own & {slot.data for slot in given}):
                raise UnsupportedError("two formulas for one density")
        earlier.append((head, body))
        return True

    def marks(self) -> tuple[frozenset[str], frozenset[str]]:
        """What evaluation has found out so far. A world is valid only under the marks that it was built with."""
        return frozenset(self.smooth), frozenset(self.settling)

    def restore(self, marks: tuple[frozenset[str], frozenset[str]]) -> None:
        self.smooth, self.settling = map(set, marks)

    def unfolded(self, names: frozenset[str]) -> frozenset[str]:
        inner = (self.unfolded(self.definitions[name][1].names) for name in names if name in self.definitions)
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
        finite = frozenset(name for name in plain if self.families(name) <= FINITE_FAMILIES)
        applied = any(term.op is Op.APPLY and term.data in finite for term in self.nodes)
        return frozenset() if applied or any(parent not in finite for parent, _ in self.layout.required) else finite

    def is_plain(self, term: Term) -> bool:
        return all(part.op in _PLAIN for part in nodes(term)) and not self.is_random(term)

    @cached_property
    def decaying(self) -> frozenset[str]:
        """Unknown functions that are integrated over an infinite range."""
        integrals = (term for term in self.nodes if term.op is Op.INTEGRAL)
        endless = (term for term in integrals if term.args[2] == REALS or _reaches_infinity(term.args[2]))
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

    @cached_property
    def listed(self) -> dict[str, Term]:
        return listed_values(self.nodes, self.context)

    @cached_property
    def tied_densities(self) -> frozenset[str]:
        """Densities that a fact constrains at every value, which only a finite table can be seen to obey."""
        cores = (condition.core for condition in self.conditions if condition.endless)
        binding = (
            core
            for core in cores
            if core.op not in (Op.GT, Op.GE) or core.args[0].op is not Op.DENSITY or core.args[1] != ZERO
        )
        return frozenset(term.data for term in nodes(*binding) if term.op is Op.DENSITY)

    @cached_property
    def unbounded_slots(self) -> frozenset[str]:
        """Slots that nothing sums over and whose density a fact sets, so that it may exceed one."""
        equations = (c.core for c in self.conditions if c.core.op is Op.EQ)
        sides = (side for core in equations for side in core.args if any(s.op is not Op.DENSITY for s in core.args))
        slots = {slot.data for side in sides if side.op is Op.DENSITY for slot in side.args[0].args}
        return frozenset(slots).difference(self.listed, (term.data for term in self.nodes if term.op is Op.WHOLE))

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

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self)

    def families(self, name: str) -> set[str]:
        return {law.core.args[1].data for law in self.laws.get(name, ())}


def _is_everything(within: Term) -> bool:
    return within in (REALS, INTEGERS) or within.op is Op.WHOLE


def _conditioning(conditions: tuple[Term, ...]) -> list[Term]:
    """The conditions that stand for their own value, unlike events."""
    grouped = [part for term in conditions if term.op in (Op.AND, Op.TUPLE) for part in _conditioning(term.args)]
    return grouped + [term for term in conditions if term.op not in STATEMENTS and term.op is not Op.TUPLE]


def _reaches_infinity(within: Term) -> bool:
    return within.op is Op.INTERVAL and INFINITY in within.walk()
