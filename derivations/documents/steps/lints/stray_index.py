"""`stray-index`: an index that is free on one side of a sign only, where a sum or the other side shows the slip."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.term import BINDERS, Op, Term
from ...formulas.chains import Chain, Side
from ...symbols.sorts import MOMENTS
from ..passage import Passage
from .manuscript import Manuscript
from .words import is_letter

_BIG = {Op.SUM: "sum", Op.PRODUCT: "product"}
_USUAL_INDICES = "ijk"


class Use(NamedTuple):
    """A free index in a subscript."""

    letter: str
    cell: Term
    within: tuple[Term, ...]
    """The terms around the cell, the outermost first."""


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    for chain in passage.display.chains:
        for position, side in enumerate(chain.sides):
            if not chain.signs or side.term is None or side.remarks.opaque:
                continue
            reported = set()
            for use in _uses(side.term):
                if use.letter not in reported and use.cell.span and not _is_given(use.letter, passage, chain, side):
                    if message := _escaped(use, side.term) or _unsummed(use, side) or _one_sided(use, chain, position):
                        reported.add(use.letter)
                        place = passage.place(*use.cell.span)
                        yield Suspect("stray-index", passage.beside(chain, position), place, message, 55)


def _uses(term: Term, bound: frozenset[str] = frozenset(), within: tuple[Term, ...] = ()) -> Iterator[Use]:
    if term.op is Op.INDEXED and "^" not in term.data:
        for index in sorted(frozenset[str]().union(*(argument.names for argument in term.args)) - bound):
            if is_letter(index.rstrip("'")):
                yield Use(index, term, within)
    for position, argument in enumerate(term.args):
        binds = term.op in BINDERS and position == 1
        yield from _uses(argument, bound | term.args[0].names if binds else bound, (*within, term))


def _is_given(index: str, passage: Passage, chain: Chain, side: Side) -> bool:
    """The index is free elsewhere too: on another side, in a condition, or in the sentence around the display."""
    display = passage.display
    around = [*display.leads[-1:], *filter(None, [display.trailer])]
    chains = [*display.chains, *(each for spoken in around for each in spoken.chains)]
    return any(_mentions(other, index) for each in chains for other in each.sides if other is not side)


def _mentions(side: Side, index: str) -> bool:
    if side.term is not None and index in side.term.names:
        return True
    return _is_written(side, index) and not (side.term and any(big.args[0].data == index for big in _sums(side.term)))


def _is_written(side: Side, letter: str, span: tuple[int, int] | None = None) -> bool:
    """Labels and unread parts count too."""
    inside = (lexeme for lexeme in side.lexemes if span is None or span[0] <= lexeme.start < span[1])
    return any(letter.rstrip("'") in (lexeme.text, *(token.text for token in lexeme.inner)) for lexeme in inside)


def _sums(term: Term) -> list[Term]:
    return [inner for inner in term.walk() if inner.op in _BIG]


def _escaped(use: Use, term: Term) -> str:
    own = [big for big in _sums(term) if big.args[0].data == use.letter]
    is_label = _is_label(use.cell, {use.letter}) and any(use.cell in big.args[2].walk() for big in own)  # n_{el}
    if not own or is_label or any(_runs_on(big, use) for big in own):
        return ""
    return f"${use.letter}$ stands outside the {_BIG[own[0].op]} that runs over it"


def _runs_on(big: Term, use: Use) -> bool:
    """Many authors let Σᵢ aᵢ + bᵢ cover both terms. Only a bracket or a fraction surely ends a sum."""

    def ends_with(term: Term) -> bool:
        return term is big or (term.op in (Op.ADD, Op.MUL, Op.NEG, *BINDERS) and any(map(ends_with, term.args)))

    for outer, inner in pairwise((*use.within, use.cell)):
        place = next(at for at, argument in enumerate(outer.args) if argument is inner)
        if outer.op in (Op.ADD, Op.MUL) and any(map(ends_with, outer.args[:place])):
            return True
    return False


def _unsummed(use: Use, side: Side) -> str:
    """Σⱼ xᵢ"""
    idle = [big for big in use.within if big.op in _BIG and big.args[0].data not in big.args[1].names]
    for big in idle if len(idle) == 1 else ():  # several letters under one sign may list the values of the index
        variable = big.args[0].data
        if is_letter(variable) and use.letter in big.args[1].names:
            if (body := big.args[1].span) and not _is_written(side, variable, (body[0], side.lexemes[-1].end)):
                return (
                    f"the {_BIG[big.op]} runs over ${variable}$, but its terms have ${use.letter}$ and no ${variable}$"
                )
    return ""


def _one_sided(use: Use, chain: Chain, position: int) -> str:
    """Under an expectation one term may stand for all, and so may an argument of what the first side names."""
    side, running = chain.sides[position], {*_USUAL_INDICES, *chain.notation.index_letters}
    around = {outer.op for outer in use.within}
    is_argument = not around.isdisjoint((Op.APPLY, Op.TUPLE, Op.MATRIX))
    if side.term is None or around & MOMENTS or (is_argument and position == 0) or _is_label(use.cell, running):
        return ""
    for near in (position - 1, position + 1):
        equal = 0 <= near < len(chain.sides) and chain.signs[min(near, position)] == "="
        if equal and (other := chain.sides[near].term) and not chain.sides[near].remarks.opaque:
            if lost := _lost_sum(use.letter, side.term, other):
                return f"${use.letter}$ is free here, but the other side has a {_BIG[lost.op]} over it"
            theirs = [each.letter for each in _uses(other) if each.letter in running]
            unmatched = [letter for letter in theirs if not _is_written(side, letter)]
            if unmatched and near < position and use.within and not is_argument and use.letter in running:
                return f"${use.letter}$ is free on this side only, and ${unmatched[0]}$ on the other only"
    return ""


def _is_label(cell: Term, running: set[str]) -> bool:
    """The subscript spells something with a letter that never runs, as in x_{sp}."""
    letters = {*cell.data.partition("_")[2], *(name for index in cell.args for name in index.names)}
    return any(letter.isalpha() and letter not in running for letter in letters)


def _lost_sum(index: str, term: Term, other: Term) -> Term | None:
    """In Σᵢ xᵢ = n xᵢ, the terms are meant to be alike."""
    own, theirs = _sums(term), _sums(other)
    if len(own) >= len(theirs) or any(big.args[0].data == index for big in own):
        return None
    return next((big for big in theirs if big.args[0].data == index and big.args[2].names.isdisjoint(term.names)), None)
