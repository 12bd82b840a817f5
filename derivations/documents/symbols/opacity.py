"""Keeps the engines from assuming anything of an opaque atom, or of an operation whose result has no known sort.

They take an unknown function for a scalar that depends on its arguments alone. That is harmless in a sum of multiples.
Wherever more could be concluded, the surrounding term becomes opaque too.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ....symbolic.terms.lowering import reachable
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import NAMED, WRAPPERS, Op, Term, node, plain, symbol
from ..formulas.cursor import Remarks, is_uninterpreted, is_unsorted
from .shapes import Sizes

_ADDITIVE = WRAPPERS | {Op.ADD, Op.NEG}
_RANGED = (Op.SUM, Op.INTEGRAL)
_POINTWISE = (Op.MUL, Op.DIV, Op.POW, Op.TRANSPOSE, Op.CALL)
_HOLE = symbol("§")


def sealed(term: Term, remarks: Remarks) -> Term:
    return _Sealer(remarks).seal(term, ())[0] if remarks.atoms or remarks.abstraction else term


def with_hidden_variables(term: Term, known: Sequence[Term]) -> Term:
    """The max over θ of an L that does not show θ is some function of L, and not L itself. So is such a limit."""
    if term.ops.isdisjoint((Op.EXTREMUM, Op.LIMIT)):
        return term
    term = term.map(lambda part: with_hidden_variables(part, known))
    if term.op not in (Op.EXTREMUM, Op.LIMIT):
        return term
    variable, body, place = term.args
    names = reachable(body.names, known)
    # A lone letter under a limit is the rule for constants.
    if not names or variable.data in names or (term.op is Op.LIMIT and not plain(body).args):
        return term
    pattern = to_tex(term.with_args((variable, _HOLE, place))).replace(_HOLE.data, "#")
    operands = (body if body.op is Op.PAREN else node(Op.PAREN, body, data="("), *map(symbol, sorted(place.names)))
    return Term(Op.APPLY, operands, f"{{{pattern}}}{{}}", term.span)


def has_upper_indices(claim: Term) -> bool:
    """Whether it has Tᵃᵇ and Tᵇᵃ, or TᵃTᵇ and TᵇTᵃ. Nobody reorders exponents and does nothing else."""
    neighbours = {pair for term in plain(claim).walk() if term.op is Op.MUL for pair in pairwise(term.args)}
    raised = {pair for pair in neighbours if all(part.op is Op.POW and part.args[1].op is Op.SYMBOL for part in pair)}
    if any(one != other and one.args[0] == other.args[0] and (other, one) in raised for one, other in raised):
        return True
    powers = {term.args for term in plain(claim).walk() if term.op is Op.POW and term.args[0].op in NAMED}
    runs = [(base, run) for base, run in powers if run.op is Op.MUL and run.ops == {Op.MUL, Op.SYMBOL}]
    return len({(base.data, run.names) for base, run in runs}) < len({(base.data, run) for base, run in runs})


def sorts_of_summands(claim: Term, sizes: Sizes) -> dict[str, Sort]:
    """What is added to a vector, or equals one, is a vector."""
    shape = next(filter(None, map(sizes.of, claim.args[:2])), None) if any(map(is_unsorted, claim.names)) else None
    return {name: Sort(shape) for side in claim.args[:2] for name in _summands(side)} if shape else {}


def _summands(term: Term) -> list[str]:
    if term.op in NAMED:
        return [term.data] * is_unsorted(term.data)
    linear = {Op.MUL: term.args[-1:], Op.DIV: term.args[:1], **dict.fromkeys(_RANGED, term.args[1:2])}
    return [name for part in linear.get(term.op, term.args * (term.op in _ADDITIVE)) for name in _summands(part)]


class _Sealer:
    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self.atoms = {atom.name for atom in remarks.atoms}

    def has_atom(self, *terms: Term) -> bool:
        return any(inner.op in NAMED and inner.data in self.atoms for term in terms for inner in term.walk())

    def seal(self, term: Term, bound: tuple[Term, ...]) -> tuple[Term, bool]:
        """The term, and whether its sort is unknown."""
        if term.op in NAMED and term.data in self.atoms:
            return _atom(term.data, term, bound), True
        if term.op in _RANGED and not self.has_atom(term.args[0], term.args[2]):
            body, unknown = self.seal(term.args[1], (*bound, term.args[0]))
            return term.with_args((term.args[0], body, term.args[2])), unknown
        transparent = term.op in (*_ADDITIVE, *_POINTWISE, *NAMED) and term.data != "indicator"
        if not transparent and self.has_atom(term):
            # Under a derivative or an expectation, not even its arguments say what an atom depends on.
            return _atom(f"{{{to_tex(plain(term))}}}", term, bound), True
        parts = [self.seal(part, bound) for part in term.args]
        term, unsorted = term.with_args(tuple(part for part, _ in parts)), [flag for _, flag in parts]
        if term.op in NAMED:
            return term, is_unsorted(term.data)
        if not any(unsorted) or term.op in _ADDITIVE or (term.op is Op.DIV and not unsorted[1]):
            return term, any(unsorted)
        if term.op is Op.MUL:
            return _ordered(term), True
        if transparent:
            return _function(term), True
        if term.op is not Op.EXPECT or any(unsorted[1:]):
            self.remarks.opaque = self.remarks.opaque or self.remarks.abstraction
        return term, True


def _atom(name: str, term: Term, bound: tuple[Term, ...]) -> Term:
    # The names of the bound variables belong to it, since its text may mention them.
    name = f"{{{name}_{{{','.join(f'{variable.data}=#' for variable in bound)}}}}}" if bound else name
    free = {inner.data for inner in term.walk() if inner.op is Op.SYMBOL and not is_uninterpreted(inner)} & term.names
    arguments = (*bound, *map(symbol, sorted(free)))
    return Term(Op.APPLY if arguments else Op.SYMBOL, arguments, name, term.span)


def _function(term: Term) -> Term:
    pattern = to_tex(term.with_args((_HOLE,) * len(term.args))).replace(_HOLE.data, "#")
    return Term(Op.APPLY, term.args[:: -1 if term.data == "root" else 1], f"{{{pattern}}}", term.span)


def _ordered(product: Term) -> Term:
    """Only leading numbers, and a ±, are sure to commute with the rest."""
    count = next(n for n, factor in enumerate(product.args) if factor.names and factor.data != "pm")
    rest = product.args[count:]
    joined = rest[0] if len(rest) == 1 else _function(Term(Op.MUL, rest, span=None if count else product.span))
    return product.with_args((*product.args[:count], joined)) if count else joined
