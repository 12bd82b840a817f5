"""Rules that find likely slips by reading alone. Real slips are rare, so each asks for strong evidence."""

from collections.abc import Sequence

from .....symbolic.model.derivation import Problem
from .....symbolic.model.suspect import Suspect
from ...symbols.survey import ParsedSentence
from ..faults import contained
from ..passage import Passage
from . import malformed, odd_copy, odd_symbol, shape_mismatch, stray_index
from .manuscript import Manuscript

_RULES = (malformed.check, odd_copy.check, odd_symbol.check, shape_mismatch.check, stray_index.check)


def lint(
    passages: Sequence[Passage], sentences: Sequence[ParsedSentence], problems: list[Problem]
) -> dict[Passage, list[Suspect]]:
    """The suspects of each display of a document."""
    manuscript = Manuscript(passages, sentences)
    found: dict[Passage, list[Suspect]] = {passage: [] for passage in passages}
    for passage in passages:
        formula = passage.display.formula
        for rule in () if passage.erroneous or formula.error else _RULES:
            with contained([formula], formula.source.name, problems):
                found[passage] += (each for each in rule(passage, manuscript) if not passage.skips(each.steps))
    return found
