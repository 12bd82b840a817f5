"""Where a step sums or integrates the density of a variable, its moments and entropies are under that density."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ....symbolic.terms.lowering import reachable
from ....symbolic.terms.term import INFINITY, REALS, Op, Term, bare, call, node, number, plain, setting_of, substitute
from .conditioning import FIRST_CONDITION, conditions_of

_TOTALS = frozenset({Op.SUM, Op.INTEGRAL})
_OWN_LAWS = ("p", "P", "f")
_INFORMATION = frozenset({Op.ENTROPY, Op.INFORMATION})
_LOG_2 = call("log", number(2))


def label_of(name: str) -> str:
    """The slot of a random variable: x for X."""
    return re.sub(r"(?<![\\A-Za-z])[A-Z]", lambda letter: letter[0].lower(), name, count=1)


class _Weight(NamedTuple):
    total: Term
    """The sum or integral over all values of one variable."""
    density: Term


def _weights(claim: Term) -> Iterator[_Weight]:
    for total in (inner for inner in plain(claim).walk() if inner.op in _TOTALS):
        variable, body, where = total.args
        if where.op is Op.WHOLE or where == REALS or where.args == (-INFINITY, INFINITY):
            for factor in _factors(body):
                values = [slot.args[0] for slot in factor.args[0].args] if factor.op is Op.DENSITY else factor.args
                if variable in values and (factor.op is Op.DENSITY or (factor.op is Op.APPLY and len(values) == 1)):
                    yield _Weight(total, factor)


def _factors(body: Term) -> Iterator[Term]:
    yield body
    inner = {Op.MUL: body.args, Op.NEG: body.args, Op.DIV: body.args[:1], **dict.fromkeys(_TOTALS, body.args[1:2])}
    for part in inner.get(body.op, ()):
        yield from _factors(part)


class Densities:
    """Writes moments and entropies as the sums and integrals that the step itself has."""

    def __init__(self, claim: Term, definitions: Sequence[Term], random: Collection[str], spoken_of: bool) -> None:
        """`spoken_of` says that the prose mentions densities, so that a plain f(x) may be one."""
        wanted = claim.ops & _TOTALS and claim.ops & {*FIRST_CONDITION, *_INFORMATION}
        self._weights = list(_weights(claim)) if wanted else []
        self._definitions, self._random, self._spoken_of = definitions, random, spoken_of
        self._in_bits = _LOG_2 in claim.walk() if wanted else False
        self.used: dict[str, None] = {}

    def __call__(self, term: Term) -> Term:
        if not self._weights or term.ops.isdisjoint((*FIRST_CONDITION, *_INFORMATION)):
            return term
        term = term.map(self)
        written = None
        if term.op is Op.EXPECT:
            written = self._mean(term.args[0], conditions_of(term))
        elif term.op is Op.VARIANCE and (mean := self._mean(term.args[0], conditions_of(term))):
            deviation = node(Op.PAREN, term.args[0] - mean, data="(")
            written = self._mean(deviation * node(Op.TRANSPOSE, deviation), conditions_of(term))
        elif term.op in _INFORMATION:
            written = self._information(term)
        return Term(written.op, written.args, written.data, term.span) if written else term

    def _mean(self, body: Term, conditions: Sequence[Term]) -> Term | None:
        settings = [setting for setting in map(setting_of, conditions) if setting]
        given = _slots([condition for condition in conditions if not setting_of(condition)])
        fixed = {slot.data for slot in given or ()}
        variables = {name: label_of(name) for name in sorted(body.names) if label_of(name) not in fixed}
        weights = [
            w for w in self._weights if w.total.args[0].data in variables.values() and self._fits(w, settings, body)
        ]
        totals = {weight.total.args[0].data: weight.total for weight in weights}
        variables = {name: label for name, label in variables.items() if label in totals}
        names = {weight.density.data for weight in weights}
        if given is None or len(names) != 1 or len(variables) != len(totals) or self._hides(body, variables, fixed):
            return None
        density = weights[0].density
        if density.op is Op.DENSITY:
            own = (node(Op.SLOT, total.args[0], data=label) for label, total in totals.items())
            density = density.with_args((node(Op.TUPLE, *own), node(Op.TUPLE, *given)))
        elif given or len(totals) > 1:
            return None
        self.used[density.data] = None
        values = {name: totals[label].args[0] for name, label in variables.items()}
        term = density * node(Op.PAREN, substitute(body, values), data="[")
        for total in totals.values():
            term = node(total.op, total.args[0], term, total.args[2])
        return term

    def _fits(self, weight: _Weight, settings: Sequence[str], body: Term) -> bool:
        """Whether the density is the one that the expectation's subscript names, or else the variable's own."""
        name, variable = weight.density.data.removesuffix("{}"), weight.total.args[0].data
        if settings and [label_of(setting) for setting in settings] != [variable]:
            return [label_of(setting.rpartition("\\sim")[2].strip()) for setting in settings] == [label_of(name)]
        letter, _, subscript = name.partition("_")
        if subscript:
            return letter in _OWN_LAWS and label_of(subscript) == f"{{{variable}}}"
        return name in _OWN_LAWS and (name != "f" or (self._spoken_of and weight.density.data not in body.names))

    def _hides(self, body: Term, variables: Mapping[str, str], fixed: Collection[str]) -> bool:
        """Whether anything else in the body may be random."""
        others = {name for name in body.names - variables.keys() if label_of(name) not in fixed}
        plainly = [each for each in self._definitions if each.ops.isdisjoint((*FIRST_CONDITION, *_TOTALS))]
        return any(name in self._random or name in variables for name in reachable(others, plainly))

    def _information(self, term: Term) -> Term | None:
        laws = [w for w in self._weights if w.density.op is Op.DENSITY and w.density.data in _OWN_LAWS]
        parts = [_slots(part.args) for part in term.args]
        if not laws or any(part is None for part in parts):
            return None
        *groups, given = (part or [] for part in parts)
        # What is conditioned on as an event keeps its value, and all other variables run over theirs.
        pinned = [slot for slot, item in zip(given, term.args[-1].args, strict=True) if bare(item).op is Op.EQ]
        groups = [[_running(slot) for slot in group] for group in (*groups, [s for s in given if s not in pinned])]
        every = [slot for group in groups for slot in group]
        if len({slot.data for slot in (*every, *pinned)}) < len(every) + len(pinned):
            return None

        def density(own: Sequence[Term], *more: Term) -> Term:
            return laws[0].density.with_args((node(Op.TUPLE, *own), node(Op.TUPLE, *more, *pinned)))

        informed = density(groups[0], *groups[1], *groups[-1]) if term.op is Op.INFORMATION else number(1)
        written = density(every) * call("log", informed / density(groups[0], *groups[-1]))
        domains = {law.total.args[0]: law.total.args[2] for law in laws}
        for slot in every:
            where = domains.get(slot.args[0], Term(Op.WHOLE, data=slot.data))
            written = node(laws[0].total.op, slot.args[0], written, where)
        self.used[laws[0].density.data] = None
        return written / _LOG_2 if self._in_bits else written


def _running(slot: Term) -> Term:
    return slot.with_args((Term(Op.SYMBOL, data=slot.data),))


def _slots(conditions: Sequence[Term]) -> list[Term] | None:
    """Each `X` or `X = x` as a slot; None if there is any other kind."""
    pairs = [
        condition.args if condition.op is Op.EQ else (condition, condition) for condition in map(plain, conditions)
    ]
    if any(variable.op is not Op.SYMBOL for variable, _ in pairs):
        return None
    return [node(Op.SLOT, value, data=label_of(variable.data)) for variable, value in pairs]
