"""The unknowns that describe a joint law: conditional probabilities, densities and moments."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import TypeAlias

from .....terms.context import Context
from .....terms.printing import to_tex
from .....terms.term import ONE, ZERO, Op, Term, UnsupportedError, fresh_name, node, number, symbol
from .arithmetic import complement, folded, product, total
from .network import REST, Network

Cell: TypeAlias = tuple[tuple[str, Term], ...]
"""A value for each of some finite variables."""
Polynomial: TypeAlias = dict[tuple[int, ...], Term]
"""Coefficients that are not random, by the sorted numbers of the random factors that they multiply."""

_MOST_MONOMIALS = 2000
_HIGHEST_POWER = 12


class Atoms:
    """Names the unknowns, each after what it means, so that a residual can be read.

    `varying` holds the names whose values depend on the variables that are not finite: those variables,
    the densities, and each probability that is conditioned on them.
    """

    def __init__(
        self, context: Context, network: Network, rest: Sequence[str], bound: Collection[str], taken: Collection[str]
    ) -> None:
        self.varying = set(rest)
        self.bounds: list[Term] = []
        self._context = context
        self._network = network
        self._rest = ", ".join(rest)
        self._bound = bound
        self._taken = set(taken)
        self._symbols: dict[Hashable, Term] = {}
        self._chances: dict[tuple[str, Cell], dict[Term, Term]] = {}
        self._densities: dict[Term, Cell] = {}
        self._in_unit_interval: set[Term] = set()
        self._factors: list[Term] = []
        self._polynomials: dict[Term, Polynomial] = {}
        self._integrals: dict[Term, Term] = {}
        self._moments: dict[tuple[tuple[int, ...], Cell], Term] = {}

    def varies(self, term: Term) -> bool:
        return not self.varying.isdisjoint(term.names)

    def chances(self, variable: str, cell: Mapping[str, Term]) -> dict[Term, Term]:
        """For each value of the variable, its probability given the values of its parents in `cell`."""
        key = variable, self._parent_cell(variable, cell)
        if key not in self._chances:
            self._chances[key] = self._new_chances(*key)
        return self._chances[key]

    def density(self, cell: Mapping[str, Term]) -> Term:
        """The density of the variables that are not finite, given the values of their parents in `cell`."""
        parents = self._parent_cell(REST, cell)
        if (REST, parents) not in self._symbols:
            density = self._symbols[REST, parents] = self._new_symbol(f"p({self._rest}{_bar(parents)})")
            self._densities[density] = parents
            self.varying.add(density.data)
        return self._symbols[REST, parents]

    def integral(self, term: Term) -> Term:
        """The integral over all values of the variables that are not finite. Each summand must hold a density."""
        if (known := self._integrals.get(term)) is None:
            known = self._integrals[term] = total(self._moments_of(term))
        return known

    def _moments_of(self, term: Term) -> Iterator[Term]:
        for monomial, coefficient in self._polynomial(term).items():
            place = next((i for i, factor in enumerate(monomial) if self._factors[factor] in self._densities), None)
            if place is None:
                raise UnsupportedError("an integral that is not an expectation")
            parents = self._densities[self._factors[monomial[place]]]
            yield product([coefficient, self._moment(monomial[:place] + monomial[place + 1 :], parents)])

    def _parent_cell(self, variable: str, cell: Mapping[str, Term]) -> Cell:
        return tuple((parent, cell[parent]) for parent in self._network.parents[variable] if parent != REST)

    def _new_symbol(self, name: str) -> Term:
        name = fresh_name(name, self._taken)
        self._taken.add(name)
        return symbol(name)

    def _new_chances(self, variable: str, parents: Cell) -> dict[Term, Term]:
        pointwise = REST in self._network.parents[variable]
        bar = _bar(parents, self._rest if pointwise else "")
        first, *others = map(number, self._context.symbol(variable).values)
        chances = {value: self._new_symbol(f"P({variable} = {value.data}{bar})") for value in others}
        remainder = complement(total(chances.values()))
        if pointwise:
            self.varying.update(chance.data for chance in chances.values())
            self._in_unit_interval.update(chances.values())
        elif others:
            self.bounds += [node(Op.GE, chance, ZERO) for chance in chances.values()]
            self.bounds.append(node(Op.LE, total(chances.values()), ONE))
        return {first: remainder, **chances}

    def _moment(self, monomial: tuple[int, ...], parents: Cell) -> Term:
        if not monomial:
            return ONE
        if (monomial, parents) not in self._moments:
            self._moments[monomial, parents] = self._new_moment([self._factors[n] for n in monomial], parents)
        return self._moments[monomial, parents]

    def _new_moment(self, factors: list[Term], parents: Cell) -> Term:
        body = product(factors)
        atom = self._new_symbol(rf"\mathbb{{E}}[{to_tex(body)}{_bar(parents)}]")
        # A moment must not hide its dependence on the variable of an enclosing sum or integral.
        if arguments := [symbol(name) for name in sorted(body.names) if name in self._bound]:
            return node(Op.APPLY, *arguments, data=atom.data)
        if all(factor in self._in_unit_interval or _is_indicator(factor) for factor in factors):
            self.bounds += [node(Op.GE, atom, ZERO), node(Op.LE, atom, ONE)]
        return atom

    def _polynomial(self, term: Term) -> Polynomial:
        if not self.varies(term):
            return {} if term == ZERO else {(): term}
        if (known := self._polynomials.get(term)) is None:
            known = self._polynomials[term] = self._new_polynomial(term)
        return known

    def _new_polynomial(self, term: Term) -> Polynomial:
        args = term.args
        match term.op:
            case Op.ADD:
                return _collected([item for arg in args for item in self._polynomial(arg).items()])
            case Op.NEG:
                return {monomial: folded(-coefficient) for monomial, coefficient in self._polynomial(args[0]).items()}
            case Op.MUL:
                return self._multiplied(args)
            case Op.DIV if args[0] != ONE:
                return self._multiplied([args[0], folded(ONE / args[1])])
            case Op.POW if args[1].op is Op.NUMBER and args[1].data in range(1, _HIGHEST_POWER + 1):
                return self._multiplied([args[0]] * int(args[1].data))
        self._factors.append(term)
        return {(len(self._factors) - 1,): ONE}

    def _multiplied(self, factors: Sequence[Term]) -> Polynomial:
        constant = product(factor for factor in factors if not self.varies(factor))
        result = self._polynomial(constant)
        for factor in filter(self.varies, factors):
            other = self._polynomial(factor)
            if len(result) * len(other) > _MOST_MONOMIALS:
                raise UnsupportedError("too many monomials in one expectation")
            result = _collected(
                [(tuple(sorted(m + n)), product([c, d])) for m, c in result.items() for n, d in other.items()]
            )
        return result


def _collected(items: Sequence[tuple[tuple[int, ...], Term]]) -> Polynomial:
    alike: dict[tuple[int, ...], list[Term]] = {}
    for monomial, coefficient in items:
        alike.setdefault(monomial, []).append(coefficient)
    return {monomial: total(coefficients) for monomial, coefficients in alike.items()}


def _is_indicator(term: Term) -> bool:
    return term.op is Op.CALL and term.data == "indicator"


def _bar(cell: Cell, more: str = "") -> str:
    conditions = [f"{name} = {value.data}" for name, value in cell] + ([more] if more else [])
    return rf" \mid {', '.join(conditions)}" if conditions else ""
