"""Makes one size of those that a formula needs to be equal. Unfolded definitions each bring their own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ...symbolic.terms.context import Context
from ...symbolic.terms.printing import to_text
from ...symbolic.terms.sorts import REAL, Inference, Sort, shape_of
from ...symbolic.terms.term import NAMED, ONE, Op, Term, UnsupportedError, substitute, symbol
from ..documents.symbols.unification import UNKNOWN_SIZE, is_unknown_size

_NORMS = frozenset({"norm", "euclidean", "pnorm"})


def fitted(term: Term, sorts: Mapping[str, Sort]) -> tuple[Term, dict[str, Sort]]:
    sorts = _with_vectors(term, sorts)
    fitting = _Fitting(sorts)
    fitting.visit(term)
    term, found = resized(term, sorts, fitting.known)
    for name in sorted(term.names & found.keys()):
        if any(Op.INDEXED in size.ops for size in found[name].shape or ()):
            raise UnsupportedError(f"`{name.replace('#', 'i')}`, whose size depends on an index")
    return term, found


def _with_vectors(term: Term, sorts: Mapping[str, Sort]) -> dict[str, Sort]:
    """The x and y of ‖x − y‖ are vectors even where nothing says so. As numbers, they would make a weak test."""
    found = dict(sorts)
    for at, norm in enumerate(inner for inner in term.walk() if inner.op is Op.CALL and inner.data in _NORMS):
        if shape_of(norm.args[0], Context(found)) is None:
            for name in _summands(norm.args[0], norm):
                found[name] = replace(found.get(name, REAL), shape=(symbol(f"{UNKNOWN_SIZE}dim}}_{{{at + 1}}}"), ONE))
    return found


def _summands(term: Term, norm: Term) -> list[str]:
    if term.op in (Op.ADD, Op.NEG):
        return [name for part in term.args for name in _summands(part, norm)]
    if term.op not in NAMED:
        raise UnsupportedError(f"`{to_text(norm)}`, since the text does not say which of its symbols are vectors")
    return [term.data]


def resized(term: Term, sorts: Mapping[str, Sort], sizes: Mapping[str, Term]) -> tuple[Term, dict[str, Sort]]:
    found = dict(sorts)
    for name, sort in sorts.items():
        if sort.shape:
            found[name] = replace(sort, shape=(substitute(sort.shape[0], sizes), substitute(sort.shape[1], sizes)))
    return substitute(term, sizes), found


class _Fitting(Inference):
    checks = True

    def __init__(self, sorts: Mapping[str, Sort]) -> None:
        super().__init__(lambda name: sorts.get(name, REAL).shape)
        self.known: dict[str, Term] = {}

    def unify(self, one: Term, other: Term) -> bool:
        one, other = sorted((substitute(size, self.known) for size in (one, other)), key=is_unknown_size)
        if one != other and one != ONE and is_unknown_size(other) and other.data not in one.names:
            self.known = {name: substitute(size, {other.data: one}) for name, size in self.known.items()}
            self.known[other.data] = one
            return True
        return one == other

    def mismatch(self, term: Term) -> None:
        raise UnsupportedError(f"`{to_text(term)}`, whose sizes, as read, do not fit")
