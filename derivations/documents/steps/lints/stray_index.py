"""`stray-index`: an index that is free on one side of a sign only, where a sum or the other side shows the slip."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.term import BINDERS, NAMED, Op, Term
from ...formulas.chains import Chain, Side
from ...symbols.sorts import MOMENTS
from ..passage import Passage
from .manuscript import Manuscript
from .words import is_letter

_BIG = {Op.SUM: "sum", Op.PRODUCT: "product"}
_BINDING = _BIG | {Op.INTEGRAL: "integral", Op.EXTREMUM: "extremum"}
_CALLS = (Op.APPLY, Op.SLOT)
_USUAL_INDICES, _COUNTING = "ijk", frozenset("jklmnt")


class Use(NamedTuple):
    """A free index."""

    letter: str
    cell: Term
    within: tuple[Term, ...]
    """The terms around the cell, the outermost first."""


class Fault(NamedTuple):
    letter: str
    at: Term
    message: str


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    for written, chain in zip(passage.display.parsed, passage.display.chains, strict=True):
        for position, side in enumerate(written.sides if chain.signs else ()):
            faults = [*_bound_twice(side), *_free_indices(passage, chain, position)]
            faults += _unsummed(side, manuscript.counters, partial(_is_given, passage, chain, position))
            first = {fault.letter: fault for fault in reversed(faults) if fault.at.span}
            for _, at, message in reversed(first.values()):
                assert at.span is not None
                yield Suspect("stray-index", passage.beside(chain, position), passage.place(*at.span), message, 55)


def _bound_twice(side: Side) -> Iterator[Fault]:
    """Σᵢ Σᵢ, and a sum over n up to n."""
    for big in _sums(side.term) if side.term and not side.remarks.opaque else ():
        index, body, where = big.args
        if body.op is big.op and body.args[0] == index:
            yield Fault(index.data, body, f"two {_BIG[big.op]}s in a row run over ${index.data}$")
        for use in _symbols(where) if where.op in (Op.RANGE, Op.WITHOUT) else ():
            if use.cell == index and all(outer.op not in NAMED for outer in use.within):
                yield Fault(index.data, use.cell, f"${index.data}$ stands in the range of its own {_BIG[big.op]}")


def _free_indices(passage: Passage, chain: Chain, position: int) -> Iterator[Fault]:
    side = chain.sides[position]
    for use in _uses(side.term) if side.term and not side.remarks.opaque else ():
        if side.term and not _is_given(passage, chain, position, use.letter):
            if message := _escaped(use, side.term) or _one_sided(use, chain, position):
                yield Fault(use.letter, use.cell, message)


def _unsummed(side: Side, counters: frozenset[str], is_given: Callable[[str], bool]) -> Iterator[Fault]:
    """Σⱼ xᵢ. A letter outside a subscript counts if the document sums or integrates over it elsewhere."""
    if side.term is None or side.remarks.opaque:
        return
    symbols, blamed = list(_symbols(side.term)), set[Term]()
    possible = counters.difference(use.letter for use in symbols if not _idle(use))
    for use in (*_uses(side.term), *(use for use in symbols if use.letter in possible and _may_count(use))):
        # Several letters under one sign may list the values of the index.
        if len(idle := _idle(use)) != 1 or (big := idle[0]) in blamed or not (span := big.args[1].span):
            continue
        variable, reach = big.args[0].data, span if big.op is Op.INTEGRAL else (span[0], side.lexemes[-1].end)
        is_constant = big.op is Op.INTEGRAL and use.within[-1].op not in _CALLS  # as the cᵢ of ∫ cᵢ dt is
        if is_letter(variable) and not (is_constant or _is_written(side, variable, reach) or is_given(use.letter)):
            blamed.add(big)
            has = f"its terms have ${use.letter}$ and no ${variable}$"
            yield Fault(use.letter, use.cell, f"the {_BINDING[big.op]} runs over ${variable}$, but {has}")


def _idle(use: Use) -> list[Term]:
    """The sums and the like whose terms have the letter, and lack their own."""
    around = (big for big in use.within if big.op in _BINDING and use.letter in big.args[1].names)
    return [big for big in around if big.args[0].data not in big.args[1].names]


def _may_count(use: Use) -> bool:
    return use.letter in _COUNTING or use.within[-1].op in _CALLS


def _symbols(term: Term, bound: frozenset[str] = frozenset(), within: tuple[Term, ...] = ()) -> Iterator[Use]:
    """The free ones."""
    if term.op is Op.SYMBOL and term.data not in bound:
        yield Use(term.data, term, within)
    for position, argument in enumerate(term.args):
        binds = term.op in BINDERS and position < 2
        yield from _symbols(argument, bound | term.args[0].names if binds else bound, (*within, term))


def _uses(term: Term) -> Iterator[Use]:
    """Of the letters in subscripts. Each is shown by its cell."""
    for letter, _, within in _symbols(term):
        depth = next((n for n, outer in enumerate(within) if outer.op is Op.INDEXED and "^" not in outer.data), None)
        if depth is not None and is_letter(letter.rstrip("'")):
            yield Use(letter, within[depth], within[:depth])


def _is_given(passage: Passage, chain: Chain, position: int, index: str) -> bool:
    """The index is free elsewhere too: on another side, in a condition, or in the sentence around the display."""
    display, side = passage.display, chain.sides[position]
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
