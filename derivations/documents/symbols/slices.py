"""Ties the slices x_{1:t} among the variables of densities and entropies to each other and to the cells x_t."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ....symbolic.terms.term import BINDERS, NAMED, Op, Term, number
from ....symbolic.theories.probability.slices import is_slice, own_slot, table_name
from ..formulas.slices import as_run, split_index

_LISTS = frozenset({Op.DENSITY, Op.ENTROPY, Op.INFORMATION})


def sliced_tables(terms: Iterable[Term]) -> frozenset[str]:
    names = {
        inner for term in terms if term.ops & _LISTS for inner in term.walk() if inner.op in NAMED and ":" in inner.data
    }
    return frozenset(table_name(run.data) for run in map(as_run, names) if run)


def with_runs(term: Term, tables: Collection[str], bound: tuple[Term, ...] = ()) -> Term:
    if not tables:
        return term
    if term.op in BINDERS:
        variable, body, *rest = term.args
        return term.with_args((variable, with_runs(body, tables, (*bound, variable)), *rest))
    if term.op in _LISTS:
        return term.map(lambda group: group.with_args(tuple(v for g in group.args for v in _listed(g, tables, bound))))
    if (whole := _holder(term, bound)) is not None:
        return Term(Op.APPLY, (whole, *term.args), term.data, term.span)
    return term.map(lambda part: with_runs(part, tables, bound))


def _listed(item: Term, tables: Collection[str], bound: tuple[Term, ...]) -> list[Term]:
    value = item.args[0] if item.op is Op.SLOT else item
    run = as_run(value)
    is_own = item.op is not Op.SLOT or item.data == value.data
    if run is None or not is_own or value in bound or table_name(run.data) not in tables:
        return [with_runs(item, tables, bound)]
    for variable in bound:
        if (rest := _around(run, as_run(variable))) is not None:
            return [own_slot(part) if item.op is Op.SLOT else part for part in (*rest, variable)]
    if _holder(value, bound) is not None:
        return [with_runs(item, tables, bound)]
    return [own_slot(run) if item.op is Op.SLOT else run]


def _gap(one: Term, other: Term) -> int | None:
    first, second = split_index(one), split_index(other)
    return second[1] - first[1] if first and second and first[0] == second[0] else None


def _around(outer: Term, inner: Term | None) -> list[Term] | None:
    """What is left of a slice without one that lies in it."""
    if inner is None or inner.data != outer.data or not is_slice(outer.data):
        return None
    before, after = _gap(outer.args[0], inner.args[0]), _gap(inner.args[1], outer.args[1])
    if before is None or after is None or min(before, after) < 0:
        return None
    head, tail = (outer.args[0], _moved(inner.args[0], -1)), (_moved(inner.args[1], 1), outer.args[1])
    return [outer.with_args(pair) for pair in [head] * (before > 0) + [tail] * (after > 0)]


def _moved(index: Term, by: int) -> Term:
    if index.op is Op.NUMBER:
        return number(index.data + by)
    return index + by if by > 0 else index - -by


def _holder(term: Term, bound: tuple[Term, ...]) -> Term | None:
    """The bound slice that a cell or another slice may be part of, and so varies with."""
    run = as_run(term) if bound and term not in bound else None
    for variable in bound if run else ():
        whole = as_run(variable)
        if run and whole and is_slice(whole.data) and table_name(whole.data) == table_name(run.data):
            gaps = _gap(run.args[-1], whole.args[0]), _gap(whole.args[1], run.args[0])
            if not any(gap is not None and gap > 0 for gap in gaps):
                return variable
    return None
