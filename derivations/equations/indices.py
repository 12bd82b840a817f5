"""Which cells of each array a formula reads: where its axes start and end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...symbolic.terms.term import BINDERS, Op, Term, node, number, symbol

Linear = Counter[str]
"""Whole coefficients by name; that of "" is the constant."""
Spot = tuple[str, int]
"""An array's name, and one of its axes."""


class Axis(NamedTuple):
    first: int
    """The paper's index of the first cell."""
    last: Term | None
    """None if the formula does not tell."""


class Use(NamedTuple):
    spot: Spot
    index_term: Term
    bound: tuple[tuple[str, Term], ...]
    """The variables of the sums around it, each with its set, the outermost first."""

    @property
    def variable(self) -> str | None:
        """The index, if that is a plain letter."""
        return self.index_term.data if self.index_term.op is Op.SYMBOL else None


def uses(term: Term, bound: tuple[tuple[str, Term], ...] = ()) -> Iterator[Use]:
    if term.op is Op.INDEXED:
        yield from (Use((term.data, axis), index, bound) for axis, index in enumerate(term.args))
    elif term.op is Op.ENTRY and term.args[0].op is Op.SYMBOL:
        yield from (Use((term.args[0].data, axis), index, bound) for axis, index in enumerate(term.args[1:]))
    for position, argument in enumerate(term.args):
        inside = term.op in BINDERS and position == 1
        yield from uses(argument, (*bound, (term.args[0].data, whole_set(term.args[2]))) if inside else bound)


def whole_set(domain: Term) -> Term:
    """Without the elements that are left out."""
    return whole_set(domain.args[0]) if domain.op is Op.WITHOUT else domain


def linear(term: Term) -> Linear | None:
    if term.op is Op.SYMBOL:
        return Counter({term.data: 1})
    if term.op is Op.NUMBER and term.data.denominator == 1:
        return Counter({"": int(term.data)})
    if term.op is Op.MUL and len(term.args) == 2:
        factor, form = map(linear, term.args)
        if factor is not None and form is not None and factor.keys() == {""}:
            return Counter({name: factor[""] * coefficient for name, coefficient in form.items()})
    if term.op not in (Op.ADD, Op.NEG):
        return None
    total: Linear = Counter()
    for part in map(linear, term.args):
        if part is None:
            return None
        (total.update if term.op is Op.ADD else total.subtract)(part)
    return total


def as_size(term: Term | Linear | None) -> tuple[str, int] | None:
    """n and c for n + c; the name is "" for a constant."""
    form = linear(term) if isinstance(term, Term) else term
    if form is None:
        return None
    names = [name for name, coefficient in form.items() if name and coefficient]
    return ("".join(names), form[""]) if [form[name] for name in names] in ([], [1]) else None


def reach(use: Use, upper: bool) -> Linear | None:
    """The highest or lowest index that a use reads, where the sums around it say so."""
    form = linear(use.index_term)
    for name, domain in reversed(use.bound):
        if form is not None and (coefficient := form.pop(name, 0)):
            limit = linear(domain.args[upper == (coefficient > 0)]) if domain.op is Op.RANGE else None
            if limit is None:
                return None
            form.update({other: coefficient * factor for other, factor in limit.items()})
    return None if form is None else Counter({name: factor for name, factor in form.items() if factor or not name})


def as_term(form: Linear, shift: int = 0) -> Term:
    parts = [symbol(name) if factor == 1 else factor * symbol(name) for name, factor in form.items() if name and factor]
    if (constant := form[""] + shift) or not parts:
        parts.append(number(constant) if constant >= 0 else -number(-constant))
    return node(Op.ADD, *parts) if len(parts) > 1 else parts[0]


def length(axis: Axis, sizes: Mapping[str, int]) -> int | None:
    form = linear(axis.last) if axis.last else None
    if form is None or any(name and name not in sizes for name in form):
        return None
    return sum(factor * (sizes[name] if name else 1) for name, factor in form.items()) - axis.first + 1
