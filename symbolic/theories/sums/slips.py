"""Slips with sums and their indices."""

from collections.abc import Iterator

from ...model.derivation import Edit
from ...repair.sites import AVERAGES, LINE_SLIPS, SIBLINGS, SLIPS, Material, Rewrite, Site, joined
from ...terms.term import Op, Path, Term


def _ended_early(site: Site) -> Iterator[Rewrite]:
    """Σ a Σ b where Σ a + Σ b was meant: a plus sign lost at the end of a row."""
    total, path = site.term, Path()
    while total.at(path).op is Op.SUM and not site.under(Op.SUM):
        path = (*path, 1)
    if path and (body := total.at(path)).op is Op.MUL and body.args[-1].op is Op.SUM:
        yield total.replaced(path, joined(Op.MUL, body.args[:-1])) + body.args[-1], "operator", 9


def _other_index(line: Term, material: Material) -> Iterator[Edit]:
    """Σ_x where Σ_y was meant."""
    for path, term in line.paths():
        if term.op in (Op.SUM, Op.PRODUCT, Op.INTEGRAL) and term.args[0].data not in term.args[1].names:
            for atom in material.atoms:
                if atom.op is Op.SYMBOL and atom.data in term.args[1].names:
                    domain = [((*path, 2), Term(Op.WHOLE, data=atom.data))] if term.args[2].op is Op.WHOLE else []
                    yield Edit((((*path, 0), atom), *domain), "index", 11)


SLIPS.append(_ended_early)
LINE_SLIPS.append(_other_index)
SIBLINGS.append((Op.SUM, Op.PRODUCT))
AVERAGES.add(Op.SUM)
