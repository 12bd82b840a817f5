"""Slips in a Lipschitz bound: a difference of values or gradients, for one of points or values."""

from collections.abc import Callable, Iterator

from ...repair.sites import SLIPS, Rewrite, Site
from ...terms.term import Op, Term


def _application(term: Term) -> Term | None:
    """f(x), of f(x) or of ∇f(x)."""
    if term.op is Op.DERIVATIVE and term.args[1].op is Op.APPLY and term.args[1].args == term.args[:1]:
        return term.args[1].with_args(term.args[2:])
    return term if term.op is Op.APPLY and len(term.args) == 1 else None


def _difference(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is not Op.ADD or len(term.args) != 2 or term.args[1].op is not Op.NEG or not site.under(Op.CALL):
        return
    first, second = _application(term.args[0]), _application(term.args[1].args[0])
    if first is None or second is None or first.data != second.data:
        return
    changes: list[Callable[[Term], Term]] = [lambda value: value.args[0]]
    if first != term.args[0]:
        changes.append(lambda value: value)
    for change in changes:
        subtracted = change(second)
        subtracted = Term(Op.PAREN, (subtracted,), "(") if subtracted.op in (Op.ADD, Op.NEG) else subtracted
        yield change(first) - subtracted, "function", 14


SLIPS.append(_difference)
