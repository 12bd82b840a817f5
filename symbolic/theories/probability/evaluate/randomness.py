"""What a problem says about its random variables and densities, which is the same in every world."""

from __future__ import annotations

from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from ....refuter.conditions import Condition
from ....refuter.problem import Problem, builds_in, complete
from ....refuter.ranges import nodes, note_use
from ....refuter.scope import Scope
from ....terms.term import NAMED, REALS, ZERO, Op, Term, UnsupportedError, node, symbol
from ..families import requirements, support
from .conventions import densities_on_the_line, idle_slots, listed_values, sums_over_a_compound, taking_values
from .dependence import FINITE_FAMILIES, different_cells, layout_of, only_conditions
from .network import Layout

if TYPE_CHECKING:
    from .joint import Query


class Randomness:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.density_formulas: dict[str, list[tuple[Term, Term]]] = {}
        self.independent_families: set[str] = set()
        self.identical_families: set[str] = set()
        self.fixed_cells: set[Term] = set()
        self.independences: list[Term] = []
        self.centred: dict[Term, Term] = {}
        self.queries: dict[Term, Query | None] = {}

    def take(self, condition: Condition) -> bool:
        core = condition.core
        inner = core.args[1] if core.op is Op.IMPLIES else core
        if inner.op is Op.INDEPENDENT_FAMILY:
            self.independent_families.add(inner.data)
            self.identical_families.update(cell.data for cell in inner.args)
        elif inner.op is Op.INDEPENDENT:
            self.independences.append(inner)
            for first, second in combinations(inner.args[1:], 2):
                if not condition.quantifiers and different_cells(first, second):
                    indices = (Term(Op.TUPLE, group.args[0].args) for group in (first, second))
                    self.problem.require(condition.about(node(Op.NE, *indices)))
        elif core.op is Op.EQ and core.args[0] == node(Op.EXPECT, cell := core.args[1]) and _is_one_cell(cell):
            self.fixed_cells.add(cell)
        elif core.op is Op.DISTRIBUTED:
            self._take_law(condition)
        elif core.op is not Op.EQ or not self._define_density(condition):
            if core.op is Op.EQ and self.problem.observed:
                self._check_observable(condition)
            elif core.op is Op.EQ:
                self._centre(*core.args)
            return False
        return True

    def choose_stand_ins(self) -> None:
        problem = self.problem
        if sums_over_a_compound(problem.nodes, problem.context):
            raise UnsupportedError("a sum over the values of a compound random variable")
        # A free x beside a sum over all x, or in P(X = x), is one of the possible values.
        labels = [term.data for term in problem.nodes if term.op is Op.WHOLE]
        taken = taking_values(iter(problem.nodes), problem.context) if not problem.observed else ()
        compared = [(label, value) for label, value in taken if value.op is Op.SYMBOL]
        for label, value in compared:
            if (values := problem.context.symbol(label).values) and value.data in problem.nodes[
                0
            ].names - problem.sampled:
                problem.ranges.note_membership(value, node(Op.FINITE, *values))
        for name in (*labels, *(value.data for _, value in compared)):
            if not problem.ranges.of(name) and name not in problem.sampled:
                problem.ranges.note_membership(symbol(name), node(Op.FINITE, 1, 2))
        if Op.DENSITY in problem.kinds and not labels:
            for name, formula in densities_on_the_line(problem.nodes).items():
                self.density_formulas.setdefault(name, [formula])
                note_use(problem.ranges, formula[1])

    def _centre(self, mean: Term, value: Term) -> None:
        """Meet E[U | X] = g by making U of a free variable less its conditional mean, plus g."""
        problem, subject = self.problem, mean.args[0] if mean.op is Op.EXPECT else mean
        conditions = node(Op.TUPLE, *mean.args[1:])
        if mean.op is not Op.EXPECT or not problem.is_random(mean) or subject.op not in (Op.SYMBOL, Op.INDEXED):
            return
        taken = subject.data in problem.definitions or subject.data in problem.laws
        circular = subject.data in problem.unfolded(conditions.names | value.names)
        if taken or circular or problem.context.symbol(subject.data).values or subject.data not in problem.sampled:
            return
        if all(index.op is Op.SYMBOL for index in subject.args):
            free = Term(subject.op, subject.args, subject.data + "′")
            body = free - mean.replaced((0,), free) + value
            problem.derive(subject, body, free)
            self.centred[subject] = body

    def _take_law(self, condition: Condition) -> None:
        subject, distribution = condition.core.args
        cell = subject.args[0] if self.problem.observed and subject.op is Op.ENTRY else subject
        if cell.op not in NAMED or cell.data in distribution.names:
            raise UnsupportedError("the distribution of a compound expression")
        if not self.problem.observed and cell.data not in self.problem.sampled:
            raise UnsupportedError("the distribution of something that is not random")
        earlier = self.problem.laws.setdefault(cell.data, [])
        if same := next((law for law in earlier if law.core.args[0] == subject), None):
            self.problem.require(condition.about(node(Op.EQ, same.core.args[1], distribution)))
            return
        earlier.append(condition)
        needed = requirements(distribution, self.problem.context)
        if self.problem.observed and support(distribution) != REALS:
            needed.append(node(Op.MEMBER, subject, support(distribution)))
        for requirement in needed:
            used = requirement.names.union(*(within.names for _, within in condition.quantifiers))
            kept = tuple(pair for pair in condition.quantifiers if pair[0] in used)
            self.problem.require(Condition(requirement, kept, condition.source, condition.lemma))

    def _check_observable(self, condition: Condition) -> None:
        """At one outcome, an equation between variables with stated laws would hide what it says of the laws."""
        if condition.names.isdisjoint(self.problem.laws):
            return
        if all(name in self.problem.laws or not self.problem.context.symbol(name).random for name in condition.names):
            parameters = (law.core.args[1].names for laws in self.problem.laws.values() for law in laws)
            if (
                not condition.names.difference(self.problem.laws, *parameters)
                and len(condition.names & self.problem.laws.keys()) > 1
            ):
                raise UnsupportedError("an equation between variables with stated distributions")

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

    @cached_property
    def tabled(self) -> frozenset[str]:
        """The finite random symbols whose joint law is one table."""
        names = self.layout.names
        plain = (name for name in names if "#" not in name and self.problem.context.symbol(name).shape is None)
        finite = frozenset(name for name in plain if self.families(name) <= FINITE_FAMILIES)
        applied = any(term.op is Op.APPLY and term.data in finite for term in self.problem.nodes)
        return frozenset() if applied or any(parent not in finite for parent, _ in self.layout.required) else finite

    @cached_property
    def listed(self) -> dict[str, Term]:
        return listed_values(self.problem.nodes, self.problem.context)

    @cached_property
    def tied_densities(self) -> frozenset[str]:
        """Densities that a fact constrains at every value, which only a finite table can be seen to obey."""
        cores = (condition.core for condition in self.problem.conditions if condition.endless)
        binding = (
            core
            for core in cores
            if core.op not in (Op.GT, Op.GE) or core.args[0].op is not Op.DENSITY or core.args[1] != ZERO
        )
        return frozenset(term.data for term in nodes(*binding) if term.op is Op.DENSITY)

    @cached_property
    def unbounded_slots(self) -> frozenset[str]:
        """Slots that nothing sums over and whose density a fact sets, so that it may exceed one."""
        equations = (c.core for c in self.problem.conditions if c.core.op is Op.EQ)
        sides = (side for core in equations for side in core.args if any(s.op is not Op.DENSITY for s in core.args))
        slots = {slot.data for side in sides if side.op is Op.DENSITY for slot in side.args[0].args}
        return frozenset(slots).difference(
            self.listed, (term.data for term in self.problem.nodes if term.op is Op.WHOLE)
        )

    @cached_property
    def idle_slots(self) -> frozenset[str]:
        # The first node is the claim, which must not shape the world in its own favour.
        return idle_slots([term for term in self.problem.nodes if term is not self.problem.nodes[0]])

    @cached_property
    def compared(self) -> frozenset[str]:
        """Random symbols that occur in an event X = x."""
        return frozenset(name for name, _ in taking_values(iter(self.problem.nodes), self.problem.context))

    @cached_property
    def varied_families(self) -> frozenset[str]:
        """Random tables that a fact ties to a table of constants, so their cells need laws of their own."""
        tables = {term.data for term in self.problem.nodes if term.op is Op.INDEXED} - self.problem.sampled
        tied = (condition.names for condition in self.problem.conditions if not condition.names.isdisjoint(tables))
        fixed = (cell.data for cell in self.fixed_cells)
        return frozenset(fixed).union(*tied) & self.problem.sampled - self.identical_families

    @cached_property
    def filtrations(self) -> set[str]:
        return only_conditions(self.problem)

    @cached_property
    def is_crowded(self) -> bool:
        """Whether so many variables are enumerated together that each must have few values and ancestors."""
        return bool(self.filtrations) or not self.problem.kinds.isdisjoint((Op.ENTROPY, Op.INFORMATION))

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self)

    def families(self, name: str) -> set[str]:
        return {law.core.args[1].data for law in self.problem.laws.get(name, ())}


def _is_one_cell(term: Term) -> bool:
    return term.op is Op.INDEXED and all(index.op is Op.NUMBER for index in term.args)


def _study(problem: Problem) -> Randomness:
    known: Randomness = problem.studies.get(Randomness) or problem.studies.setdefault(Randomness, Randomness(problem))
    return known


def randomness(scope: Scope) -> Randomness:
    known: Randomness = scope.world.problem.studies[Randomness]
    return known


builds_in.register(lambda problem, condition: _study(problem).take(condition) or None)
complete.register(lambda problem: _study(problem).choose_stand_ins())
