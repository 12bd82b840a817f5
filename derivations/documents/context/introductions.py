"""When a declaration gives a letter a new meaning, and how much of the old one ends."""

from __future__ import annotations

from math import inf

from ....symbolic.terms.term import Op, plain
from ..prose.declarations import Declaration
from ..prose.lexicon import Tag
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain
from ..symbols.survey import ParsedSentence
from .ranges import Bounds, bounds
from .scope import FactKind, Scope

_ORDERS = {"<", ">", "\\le", "\\ge"}
_FOR_LETTERS = ("letter", "symbol")


def introduce(scope: Scope, spoken: ParsedSentence, declaration: Declaration) -> None:
    """A letter that gets a new meaning loses the old one: "let x be real", "s denotes the sum"."""
    stance = declaration.stance
    if stance.cue is Cue.DOUBT:
        _may_rename(scope, declaration)
        return
    chooses = stance.opener in (Tag.LET, Tag.FIX) or (stance.opener is Tag.SET and bool(declaration.traits))
    general = declaration.general and not declaration.denied and stance.opener is not Tag.WHERE
    only_bounds = not (declaration.noun or declaration.traits - {"vector", "matrix"})
    for name in declaration.names:
        record, meaning = scope.symbols.records[name], scope.definition(name)
        is_recent = scope.mentioned_since(name, scope.last_display)
        other_noun = declaration.described and declaration.noun not in ("", record.noun)
        is_anew = other_noun and not spoken.meaning.links.isdisjoint(("now", "throughout"))
        is_anew = is_anew and (bool(meaning and record.noun) or (chooses and not meaning))
        is_anew |= declaration.noun in _FOR_LETTERS and meaning is not None and "for" in spoken.sentence.lower.split()
        is_anew |= chooses and meaning is not None and not meaning.region.open and not declaration.definition
        if general or is_anew or (chooses and not (is_recent or only_bounds)):
            scope.forget(name)
        elif chooses and not is_recent:
            _end_bounds(scope, name, spoken.formulas[declaration.slot])
        elif other_noun and meaning and not meaning.region.open and (declaration.renames or record.noun):
            scope.forget(name)
        elif other_noun and declaration.renames and stance.opener not in (Tag.WHERE, Tag.HAVING):
            if meaning or record.noun or not is_recent:
                scope.forget(name)
        if declaration.described and declaration.noun:
            record.noun = declaration.noun


def _may_rename(scope: Scope, declaration: Declaration) -> None:
    """ "For the second claim, s stands for the length" gives no fact, but the old formula for s is not meant."""
    for name in declaration.names if declaration.renames and declaration.derived else ():
        known = scope.symbols.records[name].noun
        if scope.definition(name) and declaration.noun not in ("", known):
            scope.forget(name)


def _end_bounds(scope: Scope, name: str, chains: list[ElaboratedChain]) -> None:
    """After "let η < 1", the old range of η ends, but an update rule that mentions it does not."""
    ranges = [entry for entry in scope.about(name) if entry.kind is FactKind.RANGE]
    was_bounded = any(entry.region.open for entry in ranges)
    only_orders = all(chain.signs and set(chain.signs) <= _ORDERS for chain in chains)
    if scope.definition(name) and not was_bounded:
        return
    if scope.definition(name) or not only_orders:
        scope.forget(name)
        return
    scope.forget_lemmas([name])
    if any(entry.is_update for entry in scope.about(name)) and all(_only_caps(chain, name) for chain in chains):
        ranges = [entry for entry in ranges if bounds(entry.fact.statement) != Bounds(name, 0, inf)]
    for entry in (*ranges, *(entry for entry in scope.about(name) if entry.head and entry.head.data == name)):
        entry.alive = False


def _only_caps(chain: ElaboratedChain, name: str) -> bool:
    """As in "let η ≤ 1/L", after which the step size of an update rule is still positive."""
    if name not in chain.names:
        return True
    is_cap = chain.read and chain.signs in (["<"], ["\\le"]) and plain(chain.terms[0]).data == name
    return is_cap and bool(chain.terms[1].names) and Op.NEG not in chain.terms[1].ops
