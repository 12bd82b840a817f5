"""Slips with matrices: a transpose, or the order of factors."""

from collections.abc import Iterator
from itertools import permutations

from ...repair.sites import SIBLINGS, SLIPS, Rewrite, Site
from ...terms.term import Op, node, number

_MOST_PERMUTED = 6


def _transposes_and_order(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is Op.TRANSPOSE:
        yield term.args[0], "transpose", 10
    elif (
        material.is_matrix(term)
        and not site.under(Op.TRANSPOSE, Op.PAREN)
        and term.op not in (Op.NEG, Op.ADD, Op.MUL, Op.IDENTITY)
    ):
        yield node(Op.TRANSPOSE, term), "transpose", 10
    if term.op is not Op.MUL:
        return
    factors = term.args
    matrices = [position for position, factor in enumerate(factors) if material.is_matrix(factor)]
    for first, second in zip(matrices[-2::-1], matrices[:0:-1], strict=True):
        yield term.replaced((first,), factors[second]).replaced((second,), factors[first]), "order", 11
    if len(matrices) == 2 and factors[0] == number(2) and len(factors) == 3 and site.under(Op.ADD):
        yield node(Op.PAREN, factors[1] * factors[2] + factors[2] * factors[1], data="("), "order", 14
    for source, target in permutations(matrices, 2) if len(matrices) <= _MOST_PERMUTED else ():
        if abs(source - target) > 1:
            rest = factors[:source] + factors[source + 1 :]
            yield term.with_args((*rest[:target], factors[source], *rest[target:])), "order", 13
    if len(matrices) > 2:
        yield term.with_args((*factors[: matrices[0]], *reversed(factors[matrices[0] :]))), "order", 13


SLIPS.append(_transposes_and_order)
SIBLINGS.append(("trace", "det"))
