"""Writes out every average over finite random variables, cell by cell."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from .....terms.term import BINDERS, ONE, TRUE, ZERO, Op, Term, UnsupportedError, call, node, number, symbol
from .arithmetic import CONDITIONS, folded, indicator, product, total
from .atoms import Atoms, Cell
from .network import REST, Network
from .survey import Survey

Values: TypeAlias = Mapping[str, Term]
"""A number for each finite or bound variable in scope; for the x of ∫ … dx, the random symbol X."""

_MOST_REWRITES = 200_000
_MOST_CELLS = 2048
_LONGEST_RANGE = 32
_UNROLLED = {Op.SUM: Op.ADD, Op.PRODUCT: Op.MUL, Op.FORALL: Op.AND}


class _Row(NamedTuple):
    values: Values
    factors: tuple[Term, ...]
    """Their product is the cell's probability, times the density of REST if that is among its nodes."""


class _Given(NamedTuple):
    pinned: Cell
    """The conditions that give a finite variable a known value."""
    events: tuple[Term, ...]
    pointwise: bool
    """Whether the variables that are not finite are among the conditions."""


class Expansion:
    def __init__(
        self, survey: Survey, network: Network, atoms: Atoms, rest: Sequence[str], bound: Collection[str]
    ) -> None:
        self.visited: set[str] = set()
        """The nodes whose conditional laws have been used."""
        self._survey = survey
        self._network = network
        self._atoms = atoms
        self._rest = frozenset(rest)
        self._bound = bound
        self._inputs: dict[Term, tuple[str, ...]] = {}
        self._memo: dict[tuple[Term | None, ...], Term] = {}
        self._tables: dict[tuple[tuple[str, ...], Cell], list[_Row]] = {}
        self._ancestries: dict[tuple[frozenset[str], bool], tuple[str, ...]] = {}
        self._denominators: dict[_Given, tuple[set[Term], Term]] = {}

    def rewrite(self, term: Term, values: Values) -> Term:
        if not term.args:
            return values.get(term.data, term) if term.op is Op.SYMBOL else self._leaf(term)
        inputs = self._inputs.get(term)
        if inputs is None:
            bound = (name for name in term.names if name in self._bound)
            inputs = self._inputs[term] = (*self._survey.depends_on(term), *bound)
        key = (term, *map(values.get, inputs))
        known = self._memo.get(key)
        if known is None:
            if len(self._memo) > _MOST_REWRITES:
                raise UnsupportedError("too many cells")
            known = self._memo[key] = self._rewrite_new(term, values)
        return known

    def _leaf(self, term: Term) -> Term:
        if term.op is Op.WHOLE and self._survey.is_finite(term.data):
            return node(Op.FINITE, *self._survey.context.symbol(term.data).values)
        return term

    def _rewrite_new(self, term: Term, values: Values) -> Term:
        args = term.args
        match term.op:
            case Op.EXPECT:
                return self._average(args[0], args[1:], values)
            case Op.PROBABILITY:
                return self._average(call("indicator", args[0]), args[1:], values)
            case Op.COVARIANCE:
                first, second, both = (self._average(body, args[2:], values) for body in (*args[:2], args[0] * args[1]))
                return both - first * second
            case Op.LAW:
                return self._law(term, values)
            case Op.CASES:
                return self._cases(term, values)
            case Op.CALL if term.data == "indicator":
                return indicator(self.rewrite(args[0], values))
            case op if op in BINDERS:
                return self._binder(term, values)
        return folded(term.map(lambda arg: self.rewrite(arg, values)))

    def _cases(self, term: Term, values: Values) -> Term:
        still_open: list[Term] = []
        for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
            test = self.rewrite(condition, values)
            holds = indicator(test)
            if holds == ONE:
                last = self.rewrite(value, values)
                return node(Op.CASES, *still_open, last, TRUE) if still_open else last
            if holds != ZERO:
                still_open += [self.rewrite(value, values), test]
        if not still_open:
            raise UnsupportedError("no case applies")
        return node(Op.CASES, *still_open)

    def _binder(self, term: Term, values: Values) -> Term:
        variable, body, domain = term.args
        domain = self.rewrite(domain, values)
        if term.op in _UNROLLED and (members := _members(domain)) is not None:
            parts = tuple(self.rewrite(body, {**values, variable.data: member}) for member in members)
            if not parts and term.op is not Op.FORALL:
                return ZERO if term.op is Op.SUM else ONE
            return parts[0] if len(parts) == 1 else folded(Term(_UNROLLED[term.op], parts))
        if term.op in (Op.SUM, Op.INTEGRAL) and domain.op is Op.WHOLE and self._rest == {domain.data}:
            if self._rest & self._survey.depends_on(body) or _has_point([term], values):
                raise UnsupportedError("an integrand that holds a second copy of its random variable")
            return self._atoms.integral(self.rewrite(body, {**values, variable.data: symbol(domain.data)}))
        outer = {name: value for name, value in values.items() if name != variable.data}
        return term.with_args((variable, self.rewrite(body, outer), domain))

    def _law(self, term: Term, values: Values) -> Term:
        variable, value, event, *conditions = term.args
        point = self.rewrite(value, values)
        if self._survey.is_finite(variable.data) and not self._atoms.varies(point):
            body = call("indicator", node(Op.AND, node(Op.EQ, variable, point), event))
            return self._average(body, conditions, values)
        given = self._given(conditions, values)
        hidden_point = _has_point([event, *conditions], values)
        if self._rest != {variable.data} or point != variable or given.pointwise or hidden_point:
            raise UnsupportedError("a density at a value that is not integrated over")
        return self._ratio(call("indicator", event), given, values, keep_density=True)

    def _average(self, body: Term, conditions: Sequence[Term], values: Values) -> Term:
        given = self._given(conditions, values)
        if not given.pointwise and _has_point([body, *conditions], values):
            raise UnsupportedError("an average that holds a second copy of its random variable")
        return self._ratio(body, given, values, keep_density=given.pointwise)

    def _given(self, conditions: Sequence[Term], values: Values) -> _Given:
        pinned, events, seen = [], [], set[str]()
        for condition in conditions:
            if pin := self._pin(condition, values):
                pinned.append(pin)
                continue
            names = self._survey.depends_on(condition)
            if condition.op is Op.SYMBOL and names & self._rest:
                seen |= names
            elif condition.op is Op.EQ and _is_point(condition, values):
                seen.add(condition.args[0].data)
            elif not names or self._may_fix_the_rest(condition):
                raise UnsupportedError("a condition that is not an event of positive probability")
            elif condition.op in CONDITIONS:
                events.append(condition)
            else:
                events.append(node(Op.EQ, condition, _numeral(self.rewrite(condition, values))))
        if seen and seen != self._rest:
            raise UnsupportedError("conditioning on only some of the variables that are not finite")
        return _Given(tuple(pinned), tuple(events), bool(seen))

    def _pin(self, condition: Term, values: Values) -> tuple[str, Term] | None:
        if condition.op is not Op.EQ:
            return None
        variable, value = condition.args
        if variable.args or variable.data not in self._network.parents or self._survey.depends_on(value):
            return None
        value = self.rewrite(value, values)
        return (variable.data, value) if variable.op is Op.SYMBOL and value.op is Op.NUMBER else None

    def _may_fix_the_rest(self, condition: Term) -> bool:
        """An equation in a variable that is not finite conditions on its value, which no ratio describes."""
        if condition.op in (Op.AND, Op.OR):
            return any(map(self._may_fix_the_rest, condition.args))
        is_inequality = condition.op in (Op.LT, Op.LE, Op.GT, Op.GE)
        return not is_inequality and not self._rest.isdisjoint(self._survey.depends_on(condition))

    def _ratio(self, body: Term, given: _Given, values: Values, keep_density: bool) -> Term:
        """E[body; given] / P(given), without the factors that all their cells share."""
        if given.events or given not in self._denominators:  # only events can depend on `values`
            self._denominators[given] = self._denominator(given, values)
        shared, denominator = self._denominators[given]
        rows = self._rows(given, values, body, keep_density)
        numerator = total(self._mass(row, shared, self.rewrite(body, row.values), keep_density) for row in rows)
        return numerator if denominator == ONE else folded(numerator / denominator)

    def _denominator(self, given: _Given, values: Values) -> tuple[set[Term], Term]:
        rows = self._rows(given, values, ONE, given.pointwise)
        if not rows:
            raise UnsupportedError("a condition that never holds")
        common = set(rows[0].factors).intersection(*(row.factors for row in rows))
        shared = {factor for factor in common if given.pointwise or not self._atoms.varies(factor)}
        return shared, total(self._mass(row, shared, ONE, given.pointwise) for row in rows)

    def _mass(self, row: _Row, shared: Collection[Term], value: Term, keep_density: bool) -> Term:
        if value == ZERO:
            return ZERO
        factors = [*(factor for factor in row.factors if factor not in shared), value]
        if keep_density or not (varying := list(filter(self._atoms.varies, factors))):
            return product(factors)
        constants = [factor for factor in factors if not self._atoms.varies(factor)]
        return product([*constants, self._atoms.integral(product(varying))])

    def _rows(self, given: _Given, values: Values, body: Term, with_rest: bool) -> list[_Row]:
        """The cells that the conditions allow, over just the nodes that they and the body need."""
        names = self._survey.depends_on(body).union(*map(self._survey.depends_on, given.events), dict(given.pinned))
        rows = []
        for row in self._table(self._nodes(names, with_rest), given.pinned):
            inner = {**values, **row.values}
            holds = [indicator(self.rewrite(event, inner)) for event in given.events]
            if ZERO not in holds:
                rows.append(_Row(inner, (*row.factors, *holds)))
        return rows

    def _nodes(self, names: frozenset[str], with_rest: bool) -> tuple[str, ...]:
        if (names, with_rest) not in self._ancestries:
            nodes = self._survey.nodes(names)
            self._ancestries[names, with_rest] = self._network.ancestry(nodes | {REST} if with_rest else nodes)
        return self._ancestries[names, with_rest]

    def _table(self, nodes: tuple[str, ...], pinned: Cell) -> list[_Row]:
        """The joint law of nodes that include their own parents, where it agrees with `pinned`."""
        if not nodes:
            return [_Row({}, ())]
        if (known := self._tables.get((nodes, pinned))) is None:
            self.visited.add(nodes[-1])
            earlier = self._table(nodes[:-1], pinned)
            known = self._tables[nodes, pinned] = [
                new for row in earlier for new in self._grown(row, nodes[-1], pinned)
            ]
        if len(known) > _MOST_CELLS:
            raise UnsupportedError("too many cells")
        return known

    def _grown(self, row: _Row, variable: str, pinned: Cell) -> list[_Row]:
        if variable == REST:
            return [_Row(row.values, (*row.factors, self._atoms.density(row.values)))]
        return [
            _Row({**row.values, variable: value}, (*row.factors, chance))
            for value, chance in self._atoms.chances(variable, row.values).items()
            if all(value == wanted for name, wanted in pinned if name == variable)
        ]


def _has_point(terms: Iterable[Term], values: Values) -> bool:
    """Whether any of the terms holds the x of an enclosing integral over X."""
    points = [name for name, value in values.items() if isinstance(value.data, str)]
    return bool(points) and any(not term.names.isdisjoint(points) for term in terms)


def _is_point(equation: Term, values: Values) -> bool:
    """Whether this is X = x, for the x of an enclosing integral over X."""
    variable, value = equation.args
    return value.op is Op.SYMBOL and variable.op is Op.SYMBOL and values.get(value.data) == variable


def _numeral(term: Term) -> Term:
    if term.op is not Op.NUMBER:
        raise UnsupportedError("conditioning on a value that is not a known number")
    return term


def _members(domain: Term) -> list[Term] | None:
    """The members of a set of known numbers."""
    if domain.op is Op.WITHOUT:
        members, excluded = _members(domain.args[0]), domain.args[1]
        return None if members is None or excluded.op is not Op.NUMBER else [m for m in members if m != excluded]
    if any(arg.op is not Op.NUMBER for arg in domain.args):
        return None
    if domain.op is Op.RANGE:
        first, last = (arg.data for arg in domain.args)
        regular = first.denominator == last.denominator == 1 and -1 <= last - first < _LONGEST_RANGE
        return [number(value) for value in range(int(first), int(last) + 1)] if regular else None
    return list(dict.fromkeys(domain.args)) if domain.op is Op.FINITE else None
