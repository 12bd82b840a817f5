"""One circular function for another, and a square for a double angle."""

from collections.abc import Iterator

from ...repair.sites import SIBLINGS, SLIPS, Rewrite, Site
from ...terms.term import Op, bare, call, node, number

_CIRCULAR = ("sin", "cos", "tan")


def _double_angles(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is Op.POW and term.args[1] == number(2) and (base := bare(term.args[0])).op is Op.CALL:
        if base.data in _CIRCULAR:
            yield call(base.data, node(Op.PAREN, 2 * base.args[0], data="(")), "power", 14


SIBLINGS.append(_CIRCULAR)
SLIPS.append(_double_angles)
