"""Slips in what an entropy is conditioned on."""

from collections.abc import Iterator

from ...repair.sites import SLIPS, Rewrite, Site
from ...terms.term import Op, node


def _conditioning(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op not in (Op.ENTROPY, Op.INFORMATION):
        return
    *groups, given = (part.args for part in term.args)
    alike = (atom for atom in site.material.atoms if atom.op in (Op.ENTROPY, Op.INFORMATION))
    others = dict.fromkeys(item for atom in alike for part in atom.args for item in part.args)
    variants = [(*groups[:-1], given, groups[-1]), (*groups[:-1], groups[-1] + given, ())] if given else []
    variants += [(*groups, given[:n] + given[n + 1 :]) for n in range(len(given))]
    variants += [(*groups, (*given, item)) for item in others if all(item not in part.args for part in term.args)]
    for variant in variants:
        yield term.with_args(tuple(node(Op.TUPLE, *part) for part in variant)), "conditioning", 13


SLIPS.append(_conditioning)
