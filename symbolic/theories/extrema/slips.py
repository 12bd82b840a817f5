"""Slips with extrema: the largest for the least."""

from collections.abc import Iterator

from ...repair.sites import SLIPS, Rewrite, Site
from ...terms.term import Op, Term

_PAIRS = (("max", "min"), ("sup", "inf"), ("argmax", "argmin"))
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def _opposite(site: Site) -> Iterator[Rewrite]:
    if site.term.op is Op.EXTREMUM:
        yield Term(Op.EXTREMUM, site.term.args, _OPPOSITE[site.term.data]), "operator", 12


SLIPS.append(_opposite)
