"""A letter for "some" value may stand for another one each time, so no step gets two statements of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ....symbolic.terms.term import ORDERINGS
from ..formulas.letters import base_letter
from ..formulas.notation import Notation, Topic
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .generality import roles_of
from .scope import Entry, Scope


def renew_witnesses(scope: Scope, spoken: ParsedSentence) -> None:
    """The ξ of a second "there is a point ξ" is not that of the first."""
    for name in sorted(spoken.witnesses):
        if scope.symbols.is_marked(name, Mark.WITNESS):
            _retire(scope, name, scope.now())
        scope.mark([name], Mark.WITNESS)


def renew_constants(scope: Scope, stated: Sequence[Entry], notation: Notation) -> None:
    """After a display. The C of its bounds is not that of earlier ones, if it may change from line to line."""
    bounds = [entry for entry in stated if entry.fact.step and entry.fact.statement.op in ORDERINGS]
    for entry in bounds[:1] if notation.mentions(Topic.GENERIC_CONSTANTS) else ():
        for name in sorted(possible_constants(scope, (name for each in bounds for name in each.names))):
            _retire(scope, name, entry.serial)


def possible_constants(scope: Scope, names: Iterable[str]) -> set[str]:
    return {name for name in names if base_letter(name) in ("C", "c", "K") and not scope.definition(name)}


def _retire(scope: Scope, name: str, since: int) -> None:
    for entry in scope.about(name):
        indices, arguments, values = roles_of(entry.fact.statement)
        is_about_it = name in arguments | values or name not in indices
        if is_about_it and entry.serial < since and len(entry.names) > 1 and entry.region.open:
            entry.alive = False
            scope.restrict([name], f"the {name} of {entry.fact.name} may be another one")
