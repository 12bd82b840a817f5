"""Rules that find likely slips by reading alone. Real slips are rare, so each asks for strong evidence."""

from collections.abc import Sequence

from .....symbolic.model.suspect import Suspect
from ...symbols.survey import ParsedSentence
from ..passage import Passage
from . import malformed, odd_symbol, shape_mismatch, stray_index
from .manuscript import Manuscript

_RULES = (malformed.check, odd_symbol.check, shape_mismatch.check, stray_index.check)


def lint(passages: Sequence[Passage], sentences: Sequence[ParsedSentence]) -> dict[Passage, list[Suspect]]:
    """The suspects of each display of a document."""
    manuscript = Manuscript(passages, sentences)
    found: dict[Passage, list[Suspect]] = {passage: [] for passage in passages}
    for passage in passages:
        if not passage.erroneous and not passage.display.formula.error:
            suspects = (suspect for rule in _RULES for suspect in rule(passage, manuscript))
            found[passage] += (suspect for suspect in suspects if not passage.skips(suspect.steps))
    return found
