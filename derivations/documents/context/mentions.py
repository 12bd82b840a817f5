"""A short relation that the text has written down may explain a failure, even where it gave the step no fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice

from ....symbolic.terms.term import COMPARISONS, INTEGERS, NAMED, ONE, ZERO, Op, Term, node, plain, symbol
from ..formulas.chains import statements
from ..prose.sentences import Cue
from ..sources.blocks import Formula
from ..symbols.elaboration import ElaboratedChain
from ..symbols.survey import ParsedSentence
from .generality import roles_of
from .scope import Mention, Scope, identifies

_LARGEST = 12  # nodes; a longer relation is a result, and may be the very slip
_MOST = 2


def note_sentence(scope: Scope, spoken: ParsedSentence, in_a_theorem: bool) -> None:
    """The case in "if x = 0, we are done" is left behind with its sentence."""
    opens_a_case = not in_a_theorem and spoken.sentence.lower.startswith(("if", "for", "when"))
    for slot, chains in enumerate(spoken.formulas):
        if not (opens_a_case and spoken.meaning.stance(slot).cue is Cue.CASE):
            note(scope, chains, spoken.meaning.stance(slot).cue, in_a_theorem)


def note(scope: Scope, chains: Iterable[ElaboratedChain], cue: Cue, in_a_theorem: bool = False) -> None:
    """What is defined or assumed has its own lifetime, but for a value such as c = 1, which ends with its section."""
    for chain in chains:
        is_one = len(chain.signs) == 1 or (len(chain.signs) == 2 and "=" not in chain.signs)
        found = [plain(each) for position in range(len(chain.signs) * is_one) for each in statements(chain, position)]
        is_kept = cue not in (Cue.DEFINE, Cue.ASSUME) or (not scope.region.private and all(map(_is_a_unit, found)))
        if found and is_kept and all(map(_may_constrain, found)) and (in_a_theorem or not _wipes_out(found[0])):
            statement = found[0] if len(found) == 1 else node(Op.AND, *found)
            scope.mentions.append(Mention(statement, scope.region, chain.formula))


def _wipes_out(statement: Term) -> bool:
    """θ = 0 and x₁ = x₂ would explain most slips."""
    return identifies(statement) or (
        statement.op is Op.EQ and statement.args[0].op in NAMED and statement.args[1] == ZERO
    )


def _is_a_unit(statement: Term) -> bool:
    return statement.op is Op.EQ and statement.args[0].op is Op.SYMBOL and statement.args[1] == ONE


def _may_constrain(statement: Term) -> bool:
    is_short = next(islice(statement.walk(), _LARGEST, None), None) is None
    return is_short and bool(statement.names) and statement.op in COMPARISONS - {Op.NE}


def mentioned(scope: Scope, own: Formula, claim: Term, names: Set[str], known: Sequence[Term]) -> list[Term]:
    """The latest that speak of these names alone. Of earlier theorems and examples, only the last one counts."""
    sides = {frozenset(plain(each).args[:2]) for each in (claim, *known)}
    related = (each for each in _visible(scope, own) if not (each.names.isdisjoint(names) or _is_among(each, sides)))
    found = (general for each in related if (general := _for_all_indices(each, names)).names <= names)
    return list(dict.fromkeys(found))[:_MOST]


def _for_all_indices(statement: Term, names: Set[str]) -> Term:
    for index in sorted((roles_of(statement)[0] & statement.names) - names):
        statement = node(Op.FORALL, symbol(index), statement, INTEGERS)
    return statement


def _visible(scope: Scope, own: Formula) -> Iterator[Term]:
    last = None
    for statement, region, _ in (each for each in reversed(scope.mentions) if each.source is not own):
        last = last or (region if region.private and not region.open else None)
        if region.open or not region.private or (region is last and not scope.region.private):
            yield statement


def _is_among(statement: Term, sides: Set[frozenset[Term]]) -> bool:
    return all(frozenset(part.args) in sides for part in (statement.args if statement.op is Op.AND else [statement]))
