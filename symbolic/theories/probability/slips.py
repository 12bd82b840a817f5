"""Slips with expectations and conditions."""

from collections.abc import Iterator
from itertools import pairwise

from ...repair.sites import AVERAGES, SIBLINGS, SLIPS, Rewrite, Site, joined
from ...terms.term import Op, node


def _conditioning(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is not Op.DENSITY:
        return
    outcomes, conditions = (part.args for part in term.args)
    slots = dict.fromkeys(
        slot for atom in material.atoms if atom.op is Op.DENSITY for part in atom.args for slot in part.args
    )
    variants = [(conditions, outcomes), (outcomes + conditions, ())] if conditions else []
    variants += [(outcomes[:cut], outcomes[cut:] + conditions) for cut in range(1, len(outcomes))]
    variants += [(outcomes, conditions[:n] + conditions[n + 1 :]) for n in range(len(conditions))]
    variants += [(outcomes, (*conditions, slot)) for slot in slots if slot not in outcomes + conditions]
    for first, second in variants:
        yield term.with_args((node(Op.TUPLE, *first), node(Op.TUPLE, *second))), "conditioning", 13


def _merged_means(site: Site) -> Iterator[Rewrite]:
    factors = site.term.args if site.term.op is Op.MUL else ()
    for place, (one, other) in enumerate(pairwise(factors)):
        if one.op is other.op is Op.EXPECT and one.args[1:] == other.args[1:]:
            merged = one.replaced((0,), one.args[0] * other.args[0])
            yield joined(Op.MUL, (*factors[:place], merged, *factors[place + 2 :])), "operator", 14


SLIPS += [_conditioning, _merged_means]
SIBLINGS.append((Op.EXPECT, Op.VARIANCE))
AVERAGES.add(Op.EXPECT)
