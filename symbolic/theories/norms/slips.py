"""Slips with norms: the wrong one of the usual three."""

from collections.abc import Iterator

from ...repair.sites import SIBLINGS, SLIPS, Rewrite, Site
from ...terms.term import INFINITY, ONE, Op, call


def _other_order(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is Op.CALL and term.data == "pnorm":
        yield call("norm", term.args[0]), "function", 14
        for order in (ONE, INFINITY):
            if order != term.args[1]:
                yield call("pnorm", term.args[0], order), "function", 14


SLIPS.append(_other_order)
SIBLINGS.append(("spectral", "frobenius"))
