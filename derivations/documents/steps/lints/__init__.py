"""Rules that find likely slips by reading alone. Real slips are rare, so each asks for strong evidence."""

from collections.abc import Sequence

from .....symbolic.model.derivation import Problem
from .....symbolic.model.suspect import Suspect
from ...symbols.survey import ParsedSentence
from ..faults import contained
from ..passage import Passage
from . import malformed, odd_copy, odd_symbol, shape_mismatch, stray_index, zero_difference
from .manuscript import Manuscript

_RULES = (malformed, odd_copy, odd_symbol, shape_mismatch, stray_index, zero_difference)


def lint(
    passages: Sequence[Passage], sentences: Sequence[ParsedSentence], problems: list[Problem]
) -> list[tuple[int, Suspect]]:
    """The suspects of a document, each with the position of its block."""
    manuscript, found = Manuscript(passages, sentences), list[tuple[int, Suspect]]()
    for passage in passages:
        formula = passage.display.formula
        for rule in () if passage.erroneous or formula.error else _RULES:
            with contained([formula], formula.source.name, problems):
                standing = (each for each in rule.check(passage, manuscript) if not passage.skips(each.steps))
                found += ((passage.display.order, each) for each in standing)
    for spoken in (spoken for spoken in sentences if spoken.layouts and not spoken.sentence.declared):
        with contained(spoken.sentence.formulas, "", problems):
            found += ((spoken.order, each) for each in malformed.check_inline(spoken))
    return found
