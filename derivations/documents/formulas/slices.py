"""Runs of cells in a list of variables: x_{1:t}, and x_1, …, x_n."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ....symbolic.terms.term import Op, Term, bare, number, plain, symbol
from ....symbolic.theories.probability.slices import slice_name
from .cursor import DOTS

_END = r"\d+|(?:[A-Za-z#]|\\[a-z]+)(?:[+-]\d+)?"
_SCRIPTED = re.compile(rf"([^_#]+)_\{{({_END})(?::({_END}))?\}}")


def index_of(text: str, running: Iterator[Term] | None = None) -> Term | None:
    """A number, or a letter with an offset. Each `#` stands for the next running index."""
    text = text.replace(" ", "")
    if not re.fullmatch(_END, text):
        return None
    if text.isdigit():
        return number(int(text))
    letter, sign, offset = re.split(r"([+-]|$)", text, maxsplit=1)
    base = next(running or iter(()), None) if letter == "#" else symbol(letter)
    if base is None or not sign:
        return base
    return base + int(offset) if sign == "+" else base - int(offset)


def split_index(index: Term) -> tuple[str, int] | None:
    """The letter, if any, and the offset of an index such as t − 1."""
    index = plain(index)
    if index.op is Op.NUMBER:
        return ("", int(index.data)) if index.data.denominator == 1 else None
    if index.op is Op.SYMBOL:
        return index.data, 0
    parts = [split_index(part) for part in index.args] if index.op in (Op.ADD, Op.NEG) else [None]
    known = [part for part in parts if part]
    letters = [letter for letter, _ in known if letter]
    if len(known) < len(parts) or len(letters) > (index.op is Op.ADD):
        return None
    return "".join(letters), sum(offset for _, offset in known) * (1 if index.op is Op.ADD else -1)


def as_run(term: Term) -> Term | None:
    """A cell or a slice as a table with its indices, even where its subscript was read as part of a name."""
    term = bare(term)
    match = _SCRIPTED.fullmatch(term.data.replace(" ", "")) if term.op in (Op.SYMBOL, Op.INDEXED) else None
    if match is None:
        return None
    running = iter(term.args)
    ends = [index_of(text, running) for text in match.groups()[1:] if text]
    table = f"{match[1]}_{{#}}"
    indices = tuple(end for end in ends if end is not None)
    return Term(Op.INDEXED, indices, slice_name(table) if match[3] else table, term.span) if all(ends) else None


def with_slices(items: Sequence[Term]) -> list[Term]:
    """The list, with a slice for each `x_1, …, x_n`. In `x_1, x_3, …` the pattern is another."""
    for at, item in enumerate(items[1:-1], 1):
        first, last = as_run(items[at - 1]), as_run(items[at + 1])
        if item == DOTS and first and last and first.data == last.data and len(first.args) == 1:
            if _counts_up(first, as_run(items[at - 2]) if at > 1 else None, last):
                span = first.span and last.span and (first.span[0], last.span[1])
                run = Term(Op.INDEXED, (*first.args, *last.args), slice_name(first.data), span)
                return with_slices([*items[: at - 1], run, *items[at + 2 :]])
    return list(items)


def _counts_up(first: Term, before: Term | None, last: Term) -> bool:
    start, end = split_index(first.args[0]), split_index(last.args[0])
    if start is None or end is None:
        return False
    if before is not None and before.data == first.data:
        return split_index(before.args[0]) == (start[0], start[1] - 1)
    return start[1] < end[1] if start[0] == end[0] else bool(end[0])
