"""Cuts a document at its headings, and says all that the reading of one section can see of it."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b

from ...symbolic.model.derivation import Problem
from .anchors import Anchor
from .prose.directives import Instruction, Skip, interpret
from .prose.sentences import Sentence
from .sources.blocks import Boundary, Directive, Display, Document, Formula, Heading, Prose

Piece = Prose | Display | Heading | Boundary | Sentence


@dataclass(frozen=True)
class Section:
    number: int
    document: str
    pieces: tuple[Piece, ...]
    next_level: int
    """That of the next heading, which ends the sections as deep as itself or deeper."""

    @cached_property
    def formulas(self) -> list[Formula]:
        return [formula for piece in self.pieces for formula in _formulas(piece)]

    @cached_property
    def fingerprint(self) -> bytes:
        """It stays the same when the section moves up or down in its file."""
        seen = (self.number, self.document, self.next_level, [*map(_described, self.pieces)])
        contents = [*map(_content, self.formulas)]
        # Version 2 does not depend on which objects are shared.
        return blake2b(marshal.dumps((seen, contents), 2), digest_size=20).digest()

    def detached(self) -> Section:
        """The section with no way to learn its line numbers, or any text but its tokens."""
        anchors = (Anchor(f.source.name, self.number, position, f.start) for position, f in enumerate(self.formulas))

        def detach(formula: Formula) -> Formula:
            error = formula.error and replace(formula.error, place=None)
            return replace(formula, source=next(anchors), error=error)

        return replace(self, pieces=tuple(_with_formulas(piece, detach) for piece in self.pieces))


@dataclass(frozen=True)
class Remark:
    """A skip, or a fault in a directive, and the position of the piece that comes after it."""

    position: int
    content: Skip | Problem


def sections(document: Document, settings: Sequence[Instruction]) -> Iterator[tuple[Section, list[Remark]]]:
    number, pieces, remarks = 0, list[Piece](), list[Remark]()
    for block in (*settings, *document.blocks):
        item = interpret(block.content) if isinstance(block, Directive) else block
        if isinstance(item, Heading):
            yield Section(number, document.name, tuple(pieces), item.level), remarks
            number, pieces, remarks = number + 1, [], []
        if isinstance(item, Skip | Problem):
            remarks.append(Remark(len(pieces), item))
        else:
            pieces.append(item)
    yield Section(number, document.name, tuple(pieces), 1), remarks


def _formulas(piece: Piece) -> Sequence[Formula]:
    if isinstance(piece, Prose):
        return [part for part in piece.parts if isinstance(part, Formula)]
    return (piece.formula,) if isinstance(piece, Display) else piece.formulas if isinstance(piece, Sentence) else ()


def _with_formulas(piece: Piece, change: Callable[[Formula], Formula]) -> Piece:
    if isinstance(piece, Prose):
        return Prose(tuple(change(part) if isinstance(part, Formula) else part for part in piece.parts))
    if isinstance(piece, Sentence):
        return replace(piece, formulas=[*map(change, piece.formulas)])
    return Display(change(piece.formula)) if isinstance(piece, Display) else piece


def _described(piece: Piece) -> object:
    """All but its formulas."""
    if isinstance(piece, Prose):
        return [None if isinstance(part, Formula) else repr(part) for part in piece.parts]
    if isinstance(piece, Sentence):
        return repr(replace(piece, formulas=[]))
    return None if isinstance(piece, Display) else repr(piece)


def _content(formula: Formula) -> object:
    origin = formula.start
    return (
        formula.source.name,
        formula.end - origin,
        [(text, start - origin, end - origin) for text, start, end in formula.tokens],
        formula.environment,
        formula.numbered,
        formula.label,
        formula.error and formula.error.message,
    )
