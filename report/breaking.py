"""Cuts a long formula where a compositor would: at relations, then signs, then between factors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from .formulas import Atom, AtomClass, concatenated, tex_of, width_of


@dataclass(frozen=True)
class Chunk:
    tex: str
    width: float


@dataclass(frozen=True)
class Run:
    """Boxes that are best kept on one line. With a label, they are a named part."""

    boxes: tuple[Box, ...]
    label: str | None = None

    @property
    def width(self) -> float:
        return sum(box.width for box in self.boxes)


Box: TypeAlias = Chunk | Run

_BRACKET_WIDTH = 0.6
_INDENT = 2.0  # a break after less than this gains nothing


def _before_relation(before: Atom, atom: Atom) -> bool:
    return before.kind is AtomClass.COMMA or atom.kind is AtomClass.RELATION


def _before_sign(before: Atom, atom: Atom) -> bool:
    signed = atom.kind is AtomClass.SIGN or (atom.kind is AtomClass.MARK and atom.tex.startswith(atom.opener + "{{} -"))
    return signed and before.kind not in (AtomClass.SIGN, AtomClass.RELATION, AtomClass.TIMES) and before.tex != "{}"


def _before_factor(before: Atom, atom: Atom) -> bool:
    if before.kind in (AtomClass.SIGN, AtomClass.RELATION, AtomClass.TIMES):
        return False
    return (
        bool(before.inner)
        or atom.kind in (AtomClass.TIMES, AtomClass.PART)
        or atom.kind is AtomClass.OPERATOR is not before.kind
    )


def _before_anything(before: Atom, atom: Atom) -> bool:
    return bool(atom.inner) or before.kind not in (AtomClass.SIGN, AtomClass.RELATION, AtomClass.TIMES)


def _cut(atoms: Sequence[Atom], here: Callable[[Atom, Atom], bool]) -> list[Sequence[Atom]]:
    starts = [0, *(at for at in range(1, len(atoms)) if here(atoms[at - 1], atoms[at]))]
    return [atoms[start:end] for start, end in zip(starts, [*starts[1:], len(atoms)], strict=True)]


def _has_part(atoms: Sequence[Atom]) -> bool:
    return any(atom.kind is AtomClass.PART or _has_part(atom.inner) for atom in atoms)


def broken(atoms: Sequence[Atom], limit: float, *, open_parts: bool = False) -> Box:
    """Chunks no wider than `limit`, where that can be done. `open_parts` makes a Run of every named part."""

    def box(atoms: Sequence[Atom]) -> Box:
        if width_of(atoms) <= limit and not (open_parts and _has_part(atoms)):
            return Chunk(tex_of(atoms), width_of(atoms))
        for here in (_before_relation, _before_sign, _before_factor):
            if len(pieces := _cut(atoms, here)) > 1:
                return Run(tuple(box(_continuing(piece) if at else piece) for at, piece in enumerate(pieces)))
        *head, last = atoms
        if last.inner and width_of(head) <= limit / 3 and not _has_part(head):
            return opened(head, last)
        if len(pieces := _cut(atoms, _before_anything)) > 1:
            return Run(tuple(map(box, pieces)))
        return Chunk(tex_of(atoms), width_of(atoms))

    def opened(head: Sequence[Atom], atom: Atom) -> Box:
        content = box(atom.inner)
        if atom.kind is AtomClass.FENCE:
            start = Chunk(concatenated(tex_of(head), atom.opener), width_of(head) + _BRACKET_WIDTH)
            return _attached(_attached(content, start, 0), Chunk(atom.closer, _BRACKET_WIDTH), -1)
        content = Run((content,), atom.opener) if atom.kind is AtomClass.PART else _marked(content, atom.opener)
        return _attached(content, Chunk(tex_of(head) + "{}", width_of(head)), 0) if head else content

    return box(atoms)


def _continuing(atoms: Sequence[Atom]) -> Sequence[Atom]:
    """An empty group keeps the spacing of a leading sign."""
    first = atoms[0]
    if first.kind in (AtomClass.SIGN, AtomClass.TIMES, AtomClass.RELATION):
        return [replace(first, tex="{}" + first.tex), *atoms[1:]]
    return atoms


def _attached(box: Box, chunk: Chunk, end: int) -> Box:
    """The box with a chunk joined to its start (0) or its end (-1)."""
    if isinstance(box, Chunk):
        return Chunk(concatenated(*((box.tex, chunk.tex) if end else (chunk.tex, box.tex))), box.width + chunk.width)
    if box.label is not None:
        return Run((box, chunk) if end else (chunk, box))
    boxes = list(box.boxes)
    boxes[end] = _attached(boxes[end], chunk, end)
    return Run(tuple(boxes))


def _marked(box: Box, command: str) -> Box:
    if isinstance(box, Chunk):
        return Chunk(f"{command}{{{box.tex}}}", box.width)
    return Run(tuple(_marked(inner, command) for inner in box.boxes), box.label)


def lines(box: Box, limit: float) -> list[Chunk]:
    """The chunks filled into lines. A run too long for what is left of a line starts a new one."""
    rows = [Chunk("", 0)]
    for chunk, wanted in _flattened(box, limit):
        used = rows[-1].width
        worth_a_line = used > limit / 2 or (chunk.tex.startswith("{}") and used > limit / 5)
        if used > _INDENT and used + (wanted if worth_a_line else chunk.width) > limit:
            rows.append(Chunk("", 0))
        tex = chunk.tex.removeprefix("{}") if rows[-1].tex else chunk.tex
        rows[-1] = Chunk(concatenated(rows[-1].tex, tex), rows[-1].width + chunk.width)
    return rows


def _flattened(box: Box, limit: float) -> Iterator[tuple[Chunk, float]]:
    """Each chunk, with the width of the largest run that starts with it."""
    if isinstance(box, Chunk):
        yield box, box.width
    elif box.label is not None:
        for at, row in enumerate(lines(Run(box.boxes), limit)):
            label = box.label + r"\text{, continued}" * bool(at)
            yield Chunk(rf"\underbrace{{{row.tex}}}_{{{label}}}", row.width), row.width
    else:
        (first, _), *rest = (pair for inner in box.boxes for pair in _flattened(inner, limit))
        yield first, box.width
        yield from rest
