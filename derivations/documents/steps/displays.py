"""Sets out the displays that were read as the reports show them: by section, with their numbers and source lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....symbolic.model import display as model
from ....symbolic.model.derivation import Place
from ..formulas.chains import Side
from ..sources.blocks import Block, Display, Formula, Heading
from .passage import Passage

_LINES_AROUND = 4
_REACH = 2000  # characters; a whole document may stand on one line


def displays(blocks: Iterable[Block], passages: Iterable[Passage], title: str = "") -> Iterator[model.Display]:
    """In the order of the text. A `title` stands above all the document's headings."""
    read = {id(passage.display.formula): passage for passage in passages}
    above = [(-99, model.Heading(title))] if title else []
    for block in blocks:
        if isinstance(block, Heading):
            above = [*(each for each in above if each[0] < block.level), (block.level, model.Heading(block.title))]
        elif isinstance(block, Display) and (passage := read.get(id(block.formula))):
            formula = block.formula
            place = formula.source.place(formula.start, formula.start + 1)
            yield model.Display(place, _chains(passage), tuple(heading for _, heading in above), _lines(formula))


def _chains(passage: Passage) -> tuple[tuple[model.Cell, ...], ...]:
    chains: list[list[model.Cell]] = []
    spots: list[tuple[int, int, int]] = []  # for each cell: its row, its chain, and its position in that
    for chain in passage.display.chains:
        clause, cells = chain.clause, list[model.Cell]()
        for position, side in enumerate(chain.sides):
            sign = clause.signs[position - 1] if position else clause.connective
            step = passage.ids.get((chain.position, position - 1), "")
            cells.append(model.Cell(side.term or _source(side, chain.formula), sign.text if sign else "", step))
            spots.append((clause.sign_rows[position - 1] if position else clause.row, len(chains), position))
        chains.append(cells)
    spots.sort()
    for number, row in _last_rows(passage.numbers).items():
        for _, which, position in [spot for spot in spots if spot[0] <= row][-1:]:
            cell = chains[which][position]
            chains[which][position] = replace(cell, number=f"{cell.number}, {number}" if cell.number else number)
    return tuple(map(tuple, chains))


def _last_rows(numbers: Sequence[str]) -> dict[str, int]:
    return {number: row for row, number in enumerate(numbers) if number}


def _source(side: Side, formula: Formula) -> str:
    start, end = (
        min((each.start for each in side.lexemes), default=0),
        max((each.end for each in side.lexemes), default=0),
    )
    return " ".join(formula.source.text[start:end].split())


def _lines(formula: Formula) -> tuple[Place, ...]:
    text, first = formula.source.text, max(0, formula.start - _REACH)
    starts, offset = list[int](), first
    for line in text[first : formula.end + _REACH].split("\n"):
        starts += [offset] * bool(line.strip())
        offset += len(line) + 1
    before = sum(start <= formula.start for start in starts) - 1
    through = sum(start <= formula.end for start in starts)
    kept = starts[max(0, before - _LINES_AROUND) : through + _LINES_AROUND]
    return tuple({(place := formula.source.place(start, start + 1)).line: place for start in kept}.values())
