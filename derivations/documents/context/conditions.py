"""A condition on a letter that gives no range, as "for even n" and x → ∞ do not, still confines a formula."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set

from ....symbolic.terms.term import INTEGERS, REALS, Op, Term, node, plain, symbol
from ..formulas import vocabulary as words
from ..formulas.chains import enumerates, listed, statements
from ..formulas.lexemes import Lead
from ..formulas.sets import as_set
from ..prose.framing import Framing
from ..prose.lexicon import Tag
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain
from ..symbols.survey import ParsedDisplay, ParsedSentence
from ..symbols.table import Mark
from .scope import Entry, Scope, is_simple_range

SOME_SET = Term(Op.NAMED_SET, data="\\mathcal{S}")
_CONDITIONAL = (Tag.FOR, Tag.IF, Tag.SINCE)
_GIVING = words.GIVING - {"\\equiv"}
_PART_OF_A_SET = ("\\partial", "\\setminus")


def note_conditions(scope: Scope, item: ParsedSentence | ParsedDisplay) -> None:
    for name in dict.fromkeys(name for name, _ in _conditions(item)):
        scope.symbols.records[name].conditioned = scope.now()
        scope.conditions[name] = [*_bounds_on(name, item), *_in_named_sets(item, {name})]


def _bounds_on(name: str, item: ParsedSentence | ParsedDisplay) -> Iterator[Term]:
    """With a value as a range, and "not in" as a set that is not known."""
    letter = symbol(name)
    for chain in (chain for chain in item.chains if chain.read and letter in chain.terms):
        yield from [node(Op.MEMBER, letter, SOME_SET)] * (chain.signs == ["\\notin"])
        for stated in (each for position in range(len(chain.signs)) for each in statements(chain, position)):
            value = stated.args[-1]
            yield node(Op.MEMBER, stated.args[0], node(Op.RANGE, value, value)) if stated.op is Op.EQ else stated


def note_limits(scope: Scope, entry: Entry, around: Iterable[ParsedSentence]) -> None:
    """Words such as "on its support" name no letter, and may yet say for which arguments a formula is meant."""
    head = entry.head
    if head is None or entry.is_update or entry.ranges or not any(each.meaning.has_unread_limits for each in around):
        return
    if head.op in (Op.APPLY, Op.INDEXED) and len(head.names) > 1:
        scope.mark([head.data], Mark.IN_PART)


def unread_ranges(item: ParsedSentence | ParsedDisplay, entry: Entry, names: Set[str]) -> list[Term]:
    """A condition such as pᵢ > 0 picks the indices of a given equation. For anything else it is a premise or a case."""
    is_given = entry.head is not None and not entry.fact.lemma
    unread = {name for name, is_read in _conditions(item, is_given) if not is_read} if names else set()
    if isinstance(item, ParsedSentence) and _picks_values(item):
        stated = _conditions(item.completed_by) if item.completed_by else ()
        alone = (term.data for chain in item.chains for side in chain.terms for term in listed(side) if not term.args)
        unread |= set(names).difference(alone, (name for name, _ in stated))
    return [*(node(Op.MEMBER, symbol(name), SOME_SET) for name in sorted(unread & names)), *_in_named_sets(item, names)]


def _in_named_sets(item: ParsedSentence | ParsedDisplay, names: Set[str]) -> Iterator[Term]:
    for chain in (chain for chain in item.chains if names and chain.read and chain.signs == ["\\in"]):
        domain = as_set(plain(chain.terms[1]))
        for member in listed(chain.terms[0]) if domain.op is Op.NAMED_SET else ():
            if member.op is Op.SYMBOL and member.data in names:
                yield from [node(Op.MEMBER, member, domain)] * (domain not in (REALS, INTEGERS))


def _picks_values(spoken: ParsedSentence) -> bool:
    """ "At interior nodes", "when the warm-up is over" and "otherwise" name no letter, and yet pick its values."""
    framing, is_the_rest = spoken.meaning.framing, spoken.sentence.lower.rstrip(" .").endswith("otherwise")
    return {Framing.PLACE, Framing.SETTING} <= framing or Framing.CASE in framing or is_the_rest


def later_conditions(scope: Scope, entry: Entry, names: Iterable[str]) -> dict[str, list[Term]]:
    """Those that the text has put on the letters since it stated the entry, and since the last display."""
    since = max(entry.serial, scope.last_display)
    return {name: scope.conditions[name] for name in names if scope.symbols.records[name].conditioned > since}


def still_met(scope: Scope, entry: Entry) -> list[Term]:
    """Its unread ranges, until the text puts another condition on the letter."""
    unread = (stated for stated in entry.ranges if stated.args[-1] == SOME_SET)
    return [stated for stated in unread if scope.symbols.records[stated.args[0].data].conditioned < entry.serial]


def _conditions(item: ParsedSentence | ParsedDisplay, needs_bounds: bool = True) -> Iterator[tuple[str, bool]]:
    """Each letter that it puts one on, and whether that was understood."""
    if isinstance(item, ParsedDisplay):
        for chain in item.chains[1:]:
            lead = chain.clause.lead
            if Lead.CONDITION in lead or (chain.signs and not chain.clause.opens_row and not chain.clause.connective):
                yield from _in_formula(chain, Lead.UNIVERSAL not in lead, needs_bounds)
                if chain.signs == ["="] and chain.read and chain.terms[0].op is Op.SYMBOL and not enumerates(chain):
                    yield chain.terms[0].data, False  # one value
        return
    for slot, chains in enumerate(item.formulas):
        said = [each for each in item.declarations if each.slot == slot]
        stance = said[0].stance if said else item.meaning.stance(slot)
        is_unread = slot in item.meaning.in_unread_clauses and item.sentence.puts_a_condition_on(slot)
        if is_unread or (stance.opener in _CONDITIONAL and stance.cue is not Cue.DOUBT):
            is_qualified = is_unread or item.sentence.approximates or any(each.unread for each in said)
            for chain in chains:
                yield from _in_formula(chain, is_qualified, needs_bounds)


def _in_formula(chain: ElaboratedChain, is_qualified: bool, needs_bounds: bool) -> Iterator[tuple[str, bool]]:
    """`is_qualified` tells whether words say which values of a bare letter are meant."""
    if not chain.signs:
        yield from ((term.data, False) for term in chain.terms if is_qualified and term.op is Op.SYMBOL)
    for position, sign in enumerate(chain.signs):
        found = list(statements(chain, position))
        if sign == "\\in":
            is_read = not any(part in chain.sides[position + 1].spelling for part in _PART_OF_A_SET)
        elif enumerates(chain):
            is_read = bool(found)
        else:
            is_read = sign in _GIVING or (bool(found) and (not needs_bounds or all(map(_bounds_a_letter, found))))
        if sign not in _GIVING or any(term.op is Op.SYMBOL for term in chain.terms[:1]):
            yield from ((name, is_read) for name in chain.names)


def _bounds_a_letter(statement: Term) -> bool:
    return is_simple_range(statement) and statement.ops.isdisjoint((Op.APPLY, Op.INDEXED))
