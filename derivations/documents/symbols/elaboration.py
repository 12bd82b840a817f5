"""From parsed trees to sorted terms: |A| becomes a determinant, and I an identity of some size."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NewType

from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.term import BINDERS, NAMED, ONE, ZERO, E, Op, Term, bare, node, symbol
from ..formulas.calculus import GRADIENT
from ..formulas.chains import Chain, Side, enumerates
from ..formulas.cursor import DOTS
from ..formulas.letters import base_letter
from ..formulas.vocabulary import SEMIDEFINITE
from .fields import beyond_the_rules
from .norms import NORMS, paired_tags, settled
from .opacity import sealed
from .shapes import Sizes
from .sorts import MOMENTS, Sorts
from .table import EVENT, NON_REAL, Standing
from .unification import ONES, Misfit, vector_of

_NOT_VALUES = {
    **dict.fromkeys((Op.AND, Op.OR, Op.NOT, Op.FINITE), "sets"),
    **dict.fromkeys((Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE, Op.MEMBER), "a relation used as a value"),
    Op.TUPLE: "lists",
}
_EIGENVALUE = re.compile(r"\\lambda_\{(?:\\\w+\{|\\)?(min|max)\}+")
_ELEMENT = symbol("\\iota")
_ARITHMETIC = frozenset({Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW})
_VARYING = frozenset({Op.PARTIAL, Op.DERIVATIVE, Op.INTEGRAL, Op.LIMIT, Op.EXTREMUM})
_TAKES_ANYTHING = MOMENTS | {Op.DENSITY, Op.APPLY, Op.CASES}


Elaborated = NewType("Elaborated", Term)
"""A term in which all that depends on sorts is settled. Only `elaborate` makes one."""


@dataclass
class ElaboratedSide(Side):
    term: Elaborated | None = None


@dataclass
class ElaboratedChain(Chain):
    """Steps and facts are made of these, never of chains that were only parsed."""

    sides: Sequence[ElaboratedSide]
    sorts: Sorts


def same_shape_groups(chain: Chain) -> Iterable[list[Term]]:
    """Runs of sides that must have one shape."""
    group: list[Term] = []
    for position, side in enumerate(chain.sides):
        sign = chain.signs[position - 1] if position else "="
        if (
            side.term is not None
            and side.term.op is Op.DISTRIBUTION
            and sign == "\\sim"
            and group
            and group[-1].op is not Op.DISTRIBUTION
        ):
            yield [node(Op.DISTRIBUTED, group[-1], side.term)]
        if side.term is None or sign not in ("=", "\\coloneq", "\\approx", "\\le", "\\ge", "<", ">", *SEMIDEFINITE):
            yield group
            group = []
        if side.term is not None and not (side.term.op is Op.TUPLE and not side.term.data) and sign != "\\in":
            group.append(side.term)
    yield group


def elaborate(chain: Chain, sorts: Sorts) -> ElaboratedChain:
    sizes, table = sorts.sizes, sorts.table
    sizes.identities.clear()
    misfits: list[tuple[Term, Misfit]] = []
    if any(sizes.shape(name) for name in chain.names) or any(map(_shows_matrix, chain.terms)):
        misfits = [
            fault for group in same_shape_groups(chain) if not sizes.fits(group) for fault in sizes.misfits(group)
        ]
    sides = [
        ElaboratedSide(side.lexemes, None, replace(side.remarks, vague=dict(side.remarks.vague)), side.error)
        for side in chain.sides
    ]
    paired = paired_tags(chain.terms)
    ranges = (
        inner.args[2] for term in chain.terms if Op.SUM in term.ops for inner in term.walk() if inner.op is Op.SUM
    )
    summed = {where.data for where in ranges if where.op is Op.NAMED_SET} - {"R", "Z"}
    for position, (parsed, side) in enumerate(zip(chain.sides, sides, strict=True)):
        if parsed.term is None:
            continue
        for misfit in (misfit for term, misfit in misfits if term is parsed.term):
            side.remarks.opaque = _described(misfit)
        term = _with_norms(_typed(parsed.term, side, sizes), side, sizes, paired)
        term = _with_counts(term, summed) if summed else term
        if any("prec" in sign or "succ" in sign for sign in chain.signs):
            side.remarks.is_square = ONE not in (sizes.of(parsed.term) or (ONE,))
        table.set(side.remarks.events, EVENT, True, Standing.INFERRED, chain.formula)
        is_set = position > 0 and (chain.signs[position - 1] in ("\\in", "\\notin") or enumerates(chain))
        if not is_set:
            term = _with_rows(term, side, sizes) if Op.TUPLE in term.ops and chain.signs else term
            _note_non_values(term, side, term.op is Op.TUPLE and not term.data)
        if any(map(_is_taken_at_zero, term.walk())):
            side.remarks.opaque = "a bracket that is applied to an argument"
        if _varies_a_gradient(term):
            side.remarks.opaque = "a gradient that does not name its variable"
        if any(table.get(name, NON_REAL) and not _is_square(name, sizes) for name in _value_names(term)):
            side.remarks.opaque = "variables that are neither numbers nor matrices"
        side.remarks.opaque = side.remarks.opaque or beyond_the_rules(parsed.term, sorts)
        side.term = Elaborated(
            sealed(_with_antiderivatives(term, chain) if Op.INTEGRAL in term.ops else term, side.remarks)
        )
    return ElaboratedChain(chain.formula, chain.clause, chain.position, chain.notation, sides, sorts)


def _is_taken_at_zero(term: Term) -> bool:
    """As (f + g)(0) is: nobody multiplies a formula by a 0 in brackets."""
    pairs = pairwise(term.args if term.op is Op.MUL else ())
    return any(one.op is other.op is Op.PAREN and bool(one.names) and other.args[0] == ZERO for one, other in pairs)


def _varies_a_gradient(term: Term) -> bool:
    """Nothing says what a bare ∇u depends on."""
    if not any(name.startswith(GRADIENT) for name in term.names):
        return False
    varying = (part for part in term.walk() if part.op in _VARYING)
    return any(name.startswith(GRADIENT) for part in varying for name in part.names)


def _is_square(name: str, sizes: Sizes) -> bool:
    """An operator that the formulas treat as a matrix is a linear one."""
    return name not in sizes.guessed and ONE not in (sizes.shape(name) or (ONE,))


def _value_names(term: Term) -> frozenset[str]:
    """Without the sets that something is only said to lie in."""
    if Op.MEMBER not in term.ops:
        return term.names
    parts = term.args[:1] if term.op is Op.MEMBER else term.args
    return frozenset([term.data] if term.op in NAMED else ()).union(*map(_value_names, parts))


def _shows_matrix(term: Term) -> bool:
    return any(
        inner.op is Op.MATRIX or (inner.op is Op.CALL and inner.data in ("trace", "det", "ket"))
        for inner in term.walk()
    )


def _described(misfit: Misfit) -> str:
    term = misfit.term
    if term.op is Op.TUPLE:
        return "sides whose sizes, as read, differ"
    if (term.op is Op.CALL and operator_of(term).sort is None) or (term.op is Op.POW and term.args[0] == E):
        return "functions of a vector or a matrix"
    return "matrices whose sizes, as read, do not fit"


def _typed(term: Term, side: Side, sizes: Sizes) -> Term:
    if id(term) in sizes.identities:
        return Term(Op.IDENTITY, (sizes.find(sizes.identities[id(term)]),), span=term.span)
    if iterate := sizes.iterate(term):
        return iterate
    typed = (sizes.entrywise(term) or term).map(lambda argument: _typed(argument, side, sizes))
    if term.op is Op.TRANSPOSE and term.args[0].op is Op.TUPLE and DOTS not in term.args[0].args:
        typed = Term(Op.MATRIX, typed.args[0].args, 1, term.span)
    if sizes.is_squared_length(term):
        side.remarks.vague[None] = "the square of a vector may be meant entry by entry"
        return typed.with_args((Term(Op.CALL, typed.args[:1], "norm", term.args[0].span), typed.args[1]))
    if term.op is Op.IDENTITY:
        return term.map(sizes.find)
    if term.op in (Op.SYMBOL, Op.INDEXED) and ONES.fullmatch(term.data):
        if (size := sizes.shape(term.data)) and size[1] == ONE:
            return Term(Op.CALL, (node(Op.IDENTITY, size[0]),), "ones", term.span)
    if term.op is Op.APPLY and len(term.args) == 1 and (extreme := _EIGENVALUE.fullmatch(term.data)):
        if (size := sizes.of(term.args[0])) and size[0] == size[1] and not sizes.shape(term.data):
            return Term(Op.CALL, typed.args, f"eig{extreme[1]}", term.span)
    if term.op in _ARITHMETIC and any(bare(argument).op is Op.TUPLE for argument in typed.args):
        typed = _with_rows(typed, side, sizes)
        if any(bare(argument).op is Op.TUPLE for argument in typed.args):
            side.remarks.opaque = "lists"
    if term.op is not Op.CALL or term.data not in ("abs", "inner"):
        return typed
    shape = sizes.of(term.args[0].args[1] if term.data == "inner" else term.args[0])
    is_matrix = shape is not None and shape[1] != ONE
    if term.data == "inner":
        return (
            Term(Op.CALL, typed.args, "trace", term.span) if is_matrix else Term(Op.PAREN, typed.args, "(", term.span)
        )
    function = "det" if is_matrix else "norm" if shape else "abs"
    return Term(Op.CALL, typed.args, function, term.span)


def _with_norms(term: Term, side: Side, sizes: Sizes, paired: frozenset[Term]) -> Term:
    if Op.CALL not in term.ops:
        return term
    term = term.map(lambda argument: _with_norms(argument, side, sizes, paired))
    return settled(term, side.remarks, sizes, paired) if term.op is Op.CALL and term.data in NORMS else term


def _with_rows(term: Term, side: Side, sizes: Sizes) -> Term:
    """In arithmetic, (a, b) is a row vector. It may also be an interval or an inner product, so it refutes nothing."""
    if (
        term.op is Op.TUPLE
        and term.data in ("()", "[]")
        and DOTS not in term.args
        and not any(map(sizes.of, term.args))
    ):
        side.remarks.abstraction = "lists"
        return Term(Op.MATRIX, term.args, len(term.args), term.span)
    if term.op is Op.MUL and any(map(sizes.shape, term.names)):
        return term
    called = term.op is Op.MUL and any(
        bare(factor).op is Op.ADD and not factor.ops & {Op.TUPLE} for factor in term.args
    )
    if term.op in (Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.PAREN, Op.TRANSPOSE, Op.CALL) and not called:
        return term.map(lambda argument: _with_rows(argument, side, sizes))
    return term


def _note_non_values(term: Term, side: Side, is_list: bool = False) -> None:
    if term == DOTS and not is_list:
        side.remarks.opaque = "a `…` whose pattern is not plain"
    elif term.op in _NOT_VALUES and not is_list:
        side.remarks.opaque = _NOT_VALUES[term.op]
    elif term.op in _TAKES_ANYTHING or term.data == "indicator":
        if DOTS.data in term.names:
            side.remarks.opaque = "a `…` among arguments"
        if term.op is Op.APPLY and any(bare(argument).op is Op.DISTRIBUTION for argument in term.args):
            side.remarks.opaque = "functions of a distribution"
    elif not is_list:
        for argument in term.args[1:2] if term.op in BINDERS else term.args:
            _note_non_values(argument, side)


def _with_antiderivatives(term: Term, chain: Chain) -> Term:
    """∫ f dx is indefinite if x lives on outside it; otherwise it runs over all of x."""
    term = term.map(lambda argument: _with_antiderivatives(argument, chain))
    unbounded = term.op is Op.INTEGRAL and term.args[2].op is Op.WHOLE and term.args[0].data in chain.names
    if unbounded and term.ops.isdisjoint((Op.DENSITY, Op.PDF, Op.PROBABILITY)):
        return Term(Op.ANTIDERIVATIVE, (*term.args[:2], term.args[0]), span=term.span)
    return term


def with_entries(term: Term, wholes: frozenset[str], sizes: Sizes) -> Term:
    """Read y_i as an entry of y, where the vector y itself takes part."""
    if term.ops.isdisjoint((Op.INDEXED, Op.ENTRY)):
        return term
    if term.op is Op.DEFINE:
        return term.with_args((term.args[0], with_entries(term.args[1], wholes, sizes)))
    term = term.map(lambda argument: with_entries(argument, wholes, sizes))
    if term.op in (Op.SUM, Op.PRODUCT) and term.args[2].op is Op.WHOLE:
        lengths = set(_lengths_along(term.args[0], term.args[1], sizes))
        return term.replaced((2,), node(Op.RANGE, ONE, lengths.pop())) if len(lengths) == 1 else term
    whole = _whole_of(term, wholes, sizes)
    return Term(Op.ENTRY, (symbol(whole), *term.args), span=term.span) if whole else term


def _lengths_along(index: Term, body: Term, sizes: Sizes) -> Iterator[Term]:
    """A sum with no range runs over all the entries that its index picks."""
    for entry in (term for term in body.walk() if term.op is Op.ENTRY and index in term.args[1:]):
        if (shape := sizes.of(entry.args[0])) and (len(entry.args) == 3 or shape[1] == ONE):
            yield from (length for length, used in zip(shape, entry.args[1:], strict=False) if used == index)


def _with_counts(term: Term, sets: set[str]) -> Term:
    """|B| is the number of terms of a sum over B."""
    if term.op is Op.CALL and term.data == "abs" and term.args[0].op is Op.SYMBOL and term.args[0].data in sets:
        return Term(Op.SUM, (_ELEMENT, ONE, Term(Op.NAMED_SET, data=term.args[0].data)), span=term.span)
    return term.map(lambda part: _with_counts(part, sets))


def _whole_of(term: Term, wholes: frozenset[str], sizes: Sizes) -> str | None:
    name = vector_of(term.data) if term.op is Op.INDEXED and not sizes.shape(term.data) else None
    if name is None:
        return None
    for candidate in (
        name,
        f"\\mathbf{{{name}}}",
        f"\\vec{{{name}}}",
        *([name.upper(), f"\\mathbf{{{name.upper()}}}"] if len(term.args) == 2 and name == base_letter(name) else []),
    ):
        shape = sizes.shape(candidate) if candidate in wholes else None
        if shape and (shape[1] == ONE) == (len(term.args) == 1):
            return candidate
    return None
