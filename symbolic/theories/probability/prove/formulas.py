"""Restates a claim about densities whose formulas are known."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....prover.api import TRANSLATIONS, Translation
from ....terms.context import Context
from ....terms.sorts import Sort, shape_of
from ....terms.term import BINDERS, ONE, REALS, Op, Term, node, substitute, symbol
from .densities import standard_factors, without_factor

_VARYING = frozenset({Op.DERIVATIVE, Op.PARTIAL, Op.LIMIT, Op.PROPORTIONAL, Op.OFFSET})


class _Formula(NamedTuple):
    position: int
    variables: frozenset[str]
    head: Term
    body: Term


@TRANSLATIONS.add(rank=10)
def with_formulas(claim: Term, context: Context) -> Translation | None:
    """Put stated laws in place of arbitrary densities, and means in place of integrals over normal vectors."""
    if Op.INTEGRAL not in claim.ops and Op.SUM not in claim.ops:
        return None
    formulas = list(_stated(context)) if Op.DENSITY in claim.ops else []
    used: set[int] = set()
    restated = _filled_in(claim, formulas, frozenset(), used) if formulas else claim
    draws: dict[Term, Term] = {}
    if Op.PDF in restated.ops and restated.ops.isdisjoint(_VARYING):
        restated = _as_means(restated, context, frozenset(), draws)
    if restated == claim:
        return None
    sorts = {draw.data: Sort(shape_of(pdf.args[0], context), random=True) for pdf, draw in draws.items()}
    laws = (node(Op.DISTRIBUTED, draw, pdf.args[1]) for pdf, draw in draws.items())
    wider = Context({**context.symbols, **sorts}, (*context.facts, *laws))
    return Translation(restated, wider, tuple(sorted(used)), "the stated distribution")


def _stated(context: Context) -> Iterator[_Formula]:
    for position, fact in enumerate(context.facts):
        variables = set()
        while fact.op is Op.FORALL and (fact.args[2].op is Op.WHOLE or fact.args[2] == REALS):
            variables.add(fact.args[0].data)
            fact = fact.args[1]
        if fact.op is Op.EQ and fact.args[0].op is Op.DENSITY and Op.DENSITY not in fact.args[1].ops:
            if Op.PDF in fact.args[1].ops:
                yield _Formula(position, frozenset(variables), *fact.args)


def _filled_in(term: Term, formulas: list[_Formula], bound: frozenset[str], used: set[int]) -> Term:
    if Op.DENSITY not in term.ops:
        return term
    if term.op in BINDERS:
        inner = _filled_in(term.args[1], formulas, bound | term.args[0].names, used)
        return term.replaced((1,), inner)
    if term.op is not Op.DENSITY:
        return term.map(lambda arg: _filled_in(arg, formulas, bound, used))
    values = {slot.data: slot.args[0] for part in term.args for slot in part.args}
    for position, variables, head, body in formulas:
        own = (slot for part in head.args for slot in part.args if slot.args[0].data in variables)
        chosen = {
            slot.args[0].data: values[slot.data] for slot in own if slot.args[0].op is Op.SYMBOL and slot.data in values
        }
        fixed = (head.names | body.names) - variables
        if chosen.keys() == variables and fixed.isdisjoint(bound) and substitute(head, chosen) == term:
            used.add(position)
            return substitute(body, chosen)
    return term


def _as_means(term: Term, context: Context, bound: frozenset[str], draws: dict[Term, Term]) -> Term:
    """∫ 𝒩(x; μ, Σ) g(x) dx is E[g(ξ)] for a new ξ with that law, if nothing else in g is random."""
    if Op.PDF not in term.ops:
        return term
    if term.op is Op.INTEGRAL and (term.args[2].op is Op.WHOLE or term.args[2] == REALS):
        variable, body = term.args[:2]
        found = standard_factors(term)
        shape = shape_of(variable, context)
        if len(found) == 1 and found[0].args[1].data == "normal" and shape and shape[1] == ONE:
            is_random = any(context.symbol(name).random for name in body.names)
            if bound.isdisjoint(found[0].args[1].names) and not is_random and Op.EXPECT not in body.ops:
                draw = draws.setdefault(found[0], symbol(f"§draw {len(draws)}"))
                return node(Op.EXPECT, substitute(without_factor(body, found[0]), {variable.data: draw}))
    inner = bound | term.args[0].names if term.op in BINDERS else bound
    return term.map(lambda arg: _as_means(arg, context, inner, draws))
