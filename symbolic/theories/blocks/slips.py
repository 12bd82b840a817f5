"""Slips in written-out matrices: entries or blocks on the wrong side of the diagonal."""

from collections.abc import Iterator

from ...repair.sites import SLIPS, Rewrite, Site
from ...terms.term import Op


def _exchanged(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is Op.MATRIX and len(term.args) == term.data**2 > 1:
        mirrored = tuple(entry for column in range(term.data) for entry in term.args[column :: term.data])
        yield term.with_args(mirrored), "transpose", 13
        if term.data == 2:
            yield term.with_args(mirrored[::-1]), "order", 13


SLIPS.append(_exchanged)
