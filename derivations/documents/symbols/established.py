"""What the place of a symbol in a formula shows of its sort."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.term import INTEGERS, NAMED, ORDERINGS, REALS, WRAPPERS, E, Op, Term, bare

_ARITHMETIC = WRAPPERS | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.SUM}
_ON_REALS = frozenset({"log", "sqrt", "root", "max", "min", "floor", "ceil", "sign", "factorial", "binomial"})


def counted(terms: Iterable[Term]) -> set[str]:
    """The names in indices and limits."""
    parts = (part for term in _nodes(terms) if term.op in (Op.RANGE, Op.INDEXED) for part in term.args)
    return {name for part in parts for name in _operands(part)}


def real_by_use(terms: Iterable[Term]) -> set[str]:
    return {name for term in _nodes(terms) for part in _real_parts(term) for name in _operands(part)}


def scalar_by_use(terms: Iterable[Term]) -> set[str]:
    parts = (part for term in _nodes(terms) for part in (*_real_parts(term), *_scalar_parts(term)))
    return {name for part in parts for name in _operands(part)}


def under_matrix_functions(terms: Iterable[Term]) -> set[str]:
    """The names in an exponential or under a root. Those are mostly scalars, but matrices have both too."""
    powers = [term.args for term in _nodes(terms) if term.op is Op.POW]
    parts = [exponent if base == E else base for base, exponent in powers if base == E or bare(exponent).op is Op.DIV]
    return {name for part in parts for name in _operands(part)}


def standing_alone(terms: Iterable[Term]) -> set[str]:
    """The names that occur as values, other than just before a bracket, where they might be functions."""
    found = set()
    for term in _nodes(terms):
        for part, following in zip_longest(term.args, term.args[1:] if term.op is Op.MUL else ()):
            if part.op in (Op.SYMBOL, Op.INDEXED) and (following is None or following.op is not Op.PAREN):
                found.add(part.data)
    return found


def _nodes(terms: Iterable[Term]) -> Iterator[Term]:
    return (inner for term in terms for inner in term.walk() if inner.args)


def _real_parts(term: Term) -> tuple[Term, ...]:
    if term.op is Op.MEMBER and term.args[1].op is Op.NAMED_SET and term.args[1] not in (REALS, INTEGERS):
        return ()
    ordered = term.op in ORDERINGS or term.op in (Op.RANGE, Op.INTERVAL, Op.INDEXED, Op.MEMBER)
    return term.args if ordered or (term.op is Op.CALL and term.data in _ON_REALS) else ()


def _scalar_parts(term: Term) -> tuple[Term, ...]:
    if term.op is Op.DIV:
        return term.args[1:]
    if term.op is Op.POW:
        return () if term.args[0] == E else term.args[1:]
    if term.op is Op.ADD and any(not part.names and part.op is not Op.IDENTITY for part in term.args):
        return term.args
    return term.args if term.op is Op.CALL and term.data != "abs" and operator_of(term).sort is None else ()


def _operands(term: Term) -> Iterator[str]:
    """The names that the value is made of by arithmetic. In xᵀAy and |z| the parts need not be like the whole."""
    if term.op in NAMED:
        yield term.data
    elif term.op in _ARITHMETIC and Op.TRANSPOSE not in term.ops:
        for part in term.args:
            yield from _operands(part)
