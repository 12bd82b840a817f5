"""Keeps a fault of ours in reading one display from costing the rest of the document."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ....symbolic.model.derivation import Problem
from ..prose.sentences import Sentence
from ..sources.blocks import Display, Formula, Prose
from ..symbols.survey import Item, ParsedDisplay, ParsedSentence, Piece, Survey


@contextmanager
def contained(formulas: Sequence[Formula], document: str, problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        place = formulas[0].source.place(formulas[0].start, formulas[0].start + 1) if formulas else None
        message = f"internal error ({type(error).__name__}): this part was not read; please report it as a bug"
        problems.append(Problem(message, place.file if place else document, place, skips=True))


def surveyed(survey: Survey, pieces: Sequence[tuple[int, Piece]], document: str, problems: list[Problem]) -> list[Item]:
    """Pieces are read together, so the one at fault is found by halving."""
    with contained(formulas_of(pieces[0][1]) if pieces else (), document, problems if len(pieces) < 2 else []):
        return survey.items(pieces)
    half = len(pieces) // 2
    halves = (pieces[:half], pieces[half:]) if half else ()
    return [item for part in halves for item in surveyed(survey, part, document, problems)]


def formulas_of(piece: Piece | Item) -> Sequence[Formula]:
    if isinstance(piece, Prose):
        return [part for part in piece.parts if isinstance(part, Formula)]
    if isinstance(piece, Display | ParsedDisplay):
        return [piece.formula]
    sentence = piece.sentence if isinstance(piece, ParsedSentence) else piece
    return sentence.formulas if isinstance(sentence, Sentence) else []
