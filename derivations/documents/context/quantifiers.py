"""What is said "for all x, y" becomes a fact about every x and y, which outlives those letters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ....symbolic.terms.term import COMPARISONS, REALS, Op, Term, node, plain, symbol
from ....symbolic.theories.properties.laws import recognised
from ..formulas.chains import listed, size_of, statements
from ..formulas.lexemes import Lead
from ..prose.universals import may_limit, universal_slots
from ..symbols.elaboration import ElaboratedChain
from ..symbols.survey import ParsedDisplay, ParsedSentence
from .scope import Entry, FactKind, Scope
from .summation import loose_indices

_REALS = ("\\mathbb{R}", "\\mathbf{R}")


@dataclass
class Quantifier:
    variables: list[str] = field(default_factory=list)
    guards: list[Term] = field(default_factory=list)
    understood: bool = True

    def take_sentence(self, spoken: ParsedSentence) -> None:
        slots, is_limited = universal_slots(spoken.sentence, spoken.trees, spoken.completed_by is not None)
        self.understood &= not is_limited
        for chain in (chain for slot in slots for chain in spoken.formulas[slot]):
            self.take(chain)
        for declaration in (each for each in spoken.declarations if each.slot in slots):
            self.understood &= not (declaration.unread or declaration.described)
            self.guards += declaration.facts()
        self.take_signs(spoken.chains)

    def take_signs(self, chains: Iterable[ElaboratedChain]) -> None:
        """The clauses after a ∀, of which only the first has the sign before it."""
        following = False
        for chain in chains:
            following = Lead.UNIVERSAL in chain.clause.lead or (following and Lead.COMMA in chain.clause.lead)
            if following:
                self.take(chain)

    def take(self, chain: ElaboratedChain) -> None:
        place = int(len(chain.sides) == 3)
        subject = chain.sides[place].term
        members = [plain(term) for term in listed(subject)] if subject else []
        if not members or any(member.op is not Op.SYMBOL for member in members) or "=" in chain.signs:
            self.understood = False
            return
        self.variables += [member.data for member in members]
        for position, sign in enumerate(chain.signs):
            found = list(statements(chain, position))
            is_space = sign == "\\in" and _is_space(chain, position + 1)
            self.understood &= bool(found) or is_space
            self.guards += [guard for guard in found if not is_space and guard.args[-1] != REALS]


def _is_space(chain: ElaboratedChain, position: int) -> bool:
    """ℝⁿ or a function's domain, but neither ℝ₊ⁿ nor {0, 1}ⁿ."""
    side = chain.sides[position]
    if any(lexeme.text == "dom" for lexeme in side.lexemes[:3]):
        return True
    space = side.term and plain(side.term)
    name = str((space.args[0] if space.op is Op.POW else space).data) if space else ""
    return name.partition("^")[0] in _REALS and (name in _REALS or size_of(side, chain.notation) is not None)


def in_sentence(scope: Scope, spoken: ParsedSentence, entries: Sequence[Entry]) -> None:
    if entries:
        quantifier = Quantifier()
        quantifier.take_sentence(spoken)
        _quantify(scope, quantifier, entries, [])


def in_display(scope: Scope, display: ParsedDisplay, entries: Sequence[Entry], cases: Sequence[Entry]) -> None:
    """`cases` are the conditions under which the display is stated."""
    quantifier = Quantifier()
    for spoken in display.leads[-1:]:
        if spoken.completed_by is display:
            quantifier.take_sentence(spoken)
    for spoken in display.qualifiers:
        count = len(quantifier.variables)
        quantifier.take_sentence(spoken)
        # "where y is the projection of x" makes y move with x.
        quantifier.understood &= len(quantifier.variables) > count or spoken.names.isdisjoint(quantifier.variables)
    if quantifier.variables or any(Lead.UNIVERSAL in chain.clause.lead for chain in display.chains):
        quantifier.understood &= not (display.trailer and may_limit(display.trailer.sentence, display.trailer.trees))
    if sum(bool(chain.signs) and Lead.UNIVERSAL not in chain.clause.lead for chain in display.chains) == 1:
        quantifier.take_signs(display.chains)
    _quantify(scope, quantifier, entries, [case.fact.statement for case in cases])


def _quantify(scope: Scope, quantifier: Quantifier, entries: Sequence[Entry], cases: Sequence[Term]) -> None:
    for entry in entries if quantifier.understood and quantifier.variables else ():
        statement = entry.fact.statement
        indices = {name for part in statement.walk() if part.op is Op.INDEXED for i in part.args for name in i.names}
        variables = [name for name in dict.fromkeys(quantifier.variables) if name in statement.names]
        if statement.op is Op.DEFINE and not loose_indices(*statement.args).isdisjoint(variables):
            scope.restrict(statement.args[0].names, f"{entry.fact.name} may hold in general")
        is_claim = entry.kind in (FactKind.PREMISE, FactKind.LEMMA, FactKind.RANGE) and statement.op in COMPARISONS
        if not is_claim or indices.issuperset(variables) or statement in quantifier.guards:
            continue
        if any(_may_move_with(scope, name, variables) for name in statement.names.difference(variables)):
            continue
        guards = [guard for guard in (*quantifier.guards, *cases) if not _is_vacuous(guard)]
        named = None if guards or any(map(scope.definition, statement.names)) else recognised(statement, variables)
        general, met = statement, node(Op.AND, *dict.fromkeys(guards))
        for name in reversed(variables):
            is_guarded = bool(guards) and general is statement
            within = node(Op.SUCH, symbol(name), met, REALS) if is_guarded else REALS
            general = node(Op.FORALL, symbol(name), general, within)
        # No world can be seen to meet a formula at every point, unless it is a property that has models.
        fact = replace(entry.fact, statement=named or general, lemma=entry.fact.lemma or not named)
        kept = scope.keep(Entry(fact, FactKind.PREMISE, entry.region, scope.now()))
        entry.alive &= not named
        for labelled in scope.labels.values():
            labelled += [kept] * (entry in labelled)


def _may_move_with(scope: Scope, name: str, variables: Sequence[str]) -> bool:
    """Words, or an equation that defines nothing, tie a name to a variable."""
    record = scope.symbols.records[name]
    return not scope.definition(name) and record.derived and not record.related.isdisjoint(variables)


def _is_vacuous(guard: Term) -> bool:
    return guard.op is Op.MEMBER and guard.args[1] == REALS
