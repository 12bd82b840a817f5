"""`shape-mismatch`: a sum, a product or two sides that cannot fit under the sizes that the text states."""

from collections.abc import Iterator
from itertools import pairwise

from .....symbolic.model.derivation import Edit, Line, Replacement
from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.printing import to_tex
from .....symbolic.terms.term import NAMED, ONE, Op, Term, bare, node
from ...formulas.chains import Chain
from ...symbols.elaboration import same_shape_groups
from ...symbols.table import SHAPE
from ..passage import Passage
from ..spelling import Speller, line_id
from .manuscript import Manuscript

_PARTS = {Op.MUL: "the factors of this product", Op.ADD: "the terms of this sum", Op.TUPLE: "the two sides"}
_RULE, _WEIGHT, _MOST_FACTORS = "shape-mismatch", 65, 60


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    sizes = passage.display.sorts.sizes
    for chain in passage.display.parsed:
        if not any(map(sizes.shape, chain.names)) and not any(Op.MATRIX in term.ops for term in chain.terms):
            continue
        yield from _quadratic_forms(passage, chain)
        positions = {id(side.term): position for position, side in enumerate(chain.sides)}
        for group in same_shape_groups(chain):
            for terms in (*([term] for term in group), *map(list, pairwise(group))):
                misfit, position = sizes.contradiction(terms), positions.get(id(terms[-1]))
                if (
                    not misfit
                    or not misfit.sizes
                    or position is None
                    or (misfit.term.op is Op.TUPLE) != (len(terms) > 1)
                ):
                    continue
                one, other = misfit.sizes
                special = bool(one.names) != bool(other.names)  # n may be 3 here
                if special or _may_be_square(misfit.term) or not manuscript.equated.isdisjoint(one.names | other.names):
                    continue
                if any(_is_sized_later(passage, name) for name in misfit.term.names):
                    continue
                sign = chain.clause.signs[position - 1] if len(terms) > 1 else None
                span = (sign.start, sign.end) if sign else misfit.term.span or (chain.formula.start, chain.formula.end)
                yield Suspect(
                    _RULE,
                    passage.beside(chain, position)[: 1 if sign else 2],
                    passage.place(*span),
                    f"{_PARTS.get(misfit.term.op, 'the sizes here')} do not fit: "
                    f"the size ${to_tex(one)}$ meets ${to_tex(other)}$",
                    _WEIGHT,
                    node(Op.EQ, one, other) if one.names else None,
                    None if sign else _transposition(passage, chain, position, group),
                )
                break  # a slip that is carried on is one slip


def _quadratic_forms(passage: Passage, chain: Chain) -> Iterator[Suspect]:
    """x A x and xᵀ A xᵀ fit under no sizes. Only the first in a chain is shown, as the others are its copies."""
    sizes = passage.display.sorts.sizes
    for position, side in enumerate(chain.sides):
        for product in (part for part in side.term.walk() if part.op is Op.MUL) if side.term else ():
            shaped = [factor for factor in product.args if sizes.of(factor)]
            if len(shaped) < 3 or shaped[0] != shaped[-1] or not product.span or not sizes.misfit([product]):
                continue
            is_vector = [ONE in (sizes.of(factor) or ()) for factor in shaped]
            has_a_dot = "\\cdot" in (each.text for each in side.lexemes if each.start in range(*product.span))
            if is_vector[0] and not any(is_vector[1:-1]) and not has_a_dot:
                message = f"${to_tex(shaped[0])}$ stands at both ends of this product, turned the same way"
                yield Suspect(_RULE, passage.beside(chain, position), passage.place(*product.span), message, _WEIGHT)
                return


def _is_sized_later(passage: Passage, name: str) -> bool:
    """A size that the text gives further on may be that of a letter's next meaning."""
    display = passage.display
    known = display.sorts.table.local(name, SHAPE)
    if known is None or known.source is None or known.source.source is not display.formula.source:
        return False
    explains = display.trailer is not None and any(known.source is each for each in display.trailer.sentence.formulas)
    return known.source.start > display.formula.end and not explains


def _may_be_square(term: Term) -> bool:
    """The inverse or trace of an m × n matrix usually follows words that say when it is square."""
    return term.op not in _PARTS and bare(term.args[0]).op in NAMED


def _transposition(passage: Passage, chain: Chain, position: int, group: list[Term]) -> Replacement | None:
    """The one transpose, added or dropped, with which the side fits and has the shape of the sound ones."""
    sizes = passage.display.sorts.sizes
    elaborated = passage.display.chains[chain.position]
    written, line = chain.sides[position].term, elaborated.sides[position].term
    if written is None or line is None:
        return None
    sound = [term for term in group if not sizes.misfit([term])][:1]
    in_line = dict(line.paths())
    edits = [
        Edit(((path, part.args[0] if part.op is Op.TRANSPOSE else node(Op.TRANSPOSE, part)),), "transpose")
        for path, part in written.paths()
        if (part.op is Op.TRANSPOSE or (part.op in NAMED and sizes.shape(part.data)))
        and in_line.get(path) == part
        and not (path and written.at(path[:-1]).op is Op.TRANSPOSE)
    ]
    fitting = [edit for edit in edits[:_MOST_FACTORS] if not sizes.misfit([edit.apply(written), *sound])]
    if len(fitting) != 1 or len(edits) > _MOST_FACTORS:
        return None
    return Speller({passage.name: passage.display})(
        Line(line_id(passage.name, elaborated, position, position), line), fitting[0]
    )
