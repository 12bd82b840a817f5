"""Files what the text states under the right kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.printing import to_text
from ....symbolic.terms.term import NAMED, ORDERINGS, Op, Term, fresh_name, node, plain, symbol
from ..formulas import vocabulary as words
from ..formulas.chains import listed, size_of
from ..formulas.cursor import DOTS
from ..formulas.notation import Notation, Topic
from ..prose.framing import Framing
from ..prose.hints import Hint
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import Sorts
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .definitions import definition, is_head
from .implied import implied_ranges, independence
from .scope import Entry, FactKind, Scope, is_simple_range

_LONGEST_NAME = 60


def describe(statement: Term) -> str:
    text = to_text(statement)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def entry_for(
    scope: Scope, statement: Term, name: str = "", step: str = "", defines: bool = True, points: Set[str] = frozenset()
) -> Entry:
    """A given statement as a definition, a range or a premise."""
    head = plain(statement.args[0]) if statement.op is Op.EQ else None
    if head and head.op in NAMED and any(argument.data in points for argument in head.args):
        head = None
    defined = definition(head, statement.args[1], scope) if head is not None and defines else None
    kind = (
        FactKind.DEFINITION
        if defined or statement.op is Op.DEFINE
        else FactKind.RANGE
        if is_simple_range(statement)
        else FactKind.PREMISE
    )
    entry = scope.entry(Fact(name or describe(statement), defined or statement, step), kind, head)
    entry.points = points
    return entry


def points_in(scope: Scope, statement: Term, around: Sequence[ParsedSentence], notation: Notation) -> set[str]:
    """Its arguments and indices that stand for one value.

    Such are chosen ones, the end of time, the n of an induction, and the t of "an iterate with gₜ < ε".
    """
    places = (place for part in statement.walk() if part.op in NAMED for place in part.args)
    letters = {place.data for place in places if place.op is Op.SYMBOL}
    is_inductive = any(spoken.sentence.supposes_one_instance(notation.mentions(Topic.INDUCTION)) for spoken in around)
    is_met = statement.op in ORDERINGS and any(Framing.HEDGE in spoken.meaning.framing for spoken in around)
    if (is_met and all(side.names for side in statement.args)) or (is_inductive and not is_simple_range(statement)):
        return letters
    if statement.op is Op.EQ and any(_names_a_root(spoken) for spoken in around):
        return letters & set[str]().union(*(spoken.named_alone for spoken in around))
    singled_out = {name for spoken in around for name in letters & spoken.singled_out}
    if any(spoken.sentence.declares for spoken in around):
        return singled_out
    picked = {name for name in letters if scope.symbols.is_hinted(name, Hint.PICKED, lasting=False)}
    ends = {name for name in letters if name == "T" or name.startswith("t_")} if scope.mentioned_since("t") else set()
    return ends | picked | singled_out


def _names_a_root(spoken: ParsedSentence) -> bool:
    """As "let x be the solution of" does."""
    return spoken.completed_by is not None and bool(spoken.named_alone) and spoken.sentence.lower.endswith(" of")


def adopt(scope: Scope, entry: Entry) -> Entry:
    """Keep a given statement. What it overrules is forgotten."""
    statement = entry.fact.statement
    if entry.kind is FactKind.DEFINITION:
        name = statement.args[0].data
        old = scope.definition(name)
        if old and not (old.conventional and old.names == entry.names):
            scope.forget_consequences(name)
        scope.symbols.records[name].marks.pop(Mark.RESTRICTED, None)
        scope.symbols.records[name].marks.pop(Mark.IN_PART, None)
        scope.symbols.records[name].mentioned = entry.serial
    elif entry.kind is FactKind.PREMISE and statement.op in (Op.EQ, Op.DISTRIBUTED):
        for old in scope.about(min(statement.args[0].names, default="")):
            same = old.fact.statement.op is statement.op and plain(old.fact.statement.args[0]) == plain(
                statement.args[0]
            )
            old.alive &= not (same and is_head(statement.args[0]))
    if statement.op is Op.DISTRIBUTED:
        _name_density(scope, entry)
    return scope.keep(entry)


def _name_density(scope: Scope, entry: Entry) -> None:
    """Once X has a known law, f_X is its density."""
    variable, law = entry.fact.statement.args
    if variable.op is Op.SYMBOL and len(variable.data) == 1 and variable.data.isupper():
        value = symbol(fresh_name(variable.data.lower(), law.names))
        head = node(Op.APPLY, value, data=f"f_{{{variable.data}}}")
        fact = Fact(
            f"{to_text(head)} is the density of {entry.fact.name}", node(Op.DEFINE, head, node(Op.PDF, value, law))
        )
        scope.keep(scope.entry(fact, FactKind.DEFINITION, head))


def implied_entries(scope: Scope, terms: Iterable[Term], sorts: Sorts) -> list[Entry]:
    found = dict.fromkeys(statement for term in terms for statement in implied_ranges(term, sorts))
    return [scope.entry(Fact(describe(statement), statement), FactKind.RANGE) for statement in found]


def independence_entries(scope: Scope, chain: ElaboratedChain) -> list[Entry]:
    return [entry_for(scope, statement) for statement in independence(chain)]


def restrict_by_unread(scope: Scope, chain: ElaboratedChain, reason: str) -> None:
    """A statement that was not understood may constrain any letter in it."""
    if "\\sim" in chain.signs and chain.read:
        # A law that is not known says what its variable is like, and only bounds its parameters.
        scope.restrict((term.data for term in listed(chain.terms[0]) if term.op in NAMED), reason)
        return
    for name in _in_a_commutator(chain):
        scope.symbols.records[name].hints[Hint.CLASSIFIED] = scope.region
    for side in () if _only_lists(chain) else chain.sides:
        if side.term is not None:
            scope.restrict(side.term.names, reason)
        if side.error:
            letters = (
                x.text
                for x in side.lexemes
                if words.is_letter_command(x.text) or (len(x.text) == 1 and x.text.isalpha())
            )
            scope.restrict((f"letter {letter}" for letter in letters), reason)


def _in_a_commutator(chain: ElaboratedChain) -> frozenset[str]:
    """The letters of [x, p] = iħ, which makes no sense of a row of two numbers."""
    pair = chain.terms[0] if chain.read and chain.signs == ["="] else None
    is_a_pair = pair is not None and pair.op is Op.MATRIX and pair.data == len(pair.args) == 2
    return pair.names if pair and is_a_pair and Op.MATRIX not in chain.terms[1].ops else frozenset()


def _only_lists(chain: ElaboratedChain) -> bool:
    """`y = {y_1, …, y_n}` names the parts of y, and constrains nothing."""
    terms = [plain(term) for term in chain.terms] if chain.read else []
    terms = [term.args[0] if term.op is Op.TRANSPOSE else term for term in terms]
    parts = [part for term in terms if term.op in (Op.TUPLE, Op.FINITE) for part in term.args if part != DOTS]
    are_names = all(part.op in NAMED for part in parts) and len(set(parts)) == len(parts)
    return bool(parts) and are_names and all(term.op in NAMED | {Op.TUPLE, Op.FINITE} for term in terms)


def restrict_by_set(scope: Scope, chain: ElaboratedChain, position: int) -> None:
    """A set that is written out or marked, as {0, 1}ⁿ and V^⊥ are, constrains its members even if it gave no fact."""
    members, space = chain.sides[position : position + 2]
    texts = [lexeme.text for lexeme in space.lexemes]
    is_marked = "^" in texts and size_of(space, chain.notation) is None
    if members.term and (is_marked or texts[:1] in (["\\{"], ["["], ["("])):
        scope.restrict(members.term.names, f"the set in line {chain.formula.line} was not understood")


def cited_entries(scope: Scope, labels: Sequence[str]) -> Iterator[Entry]:
    return (entry for label in labels for entry in scope.labels.get(label) or () if entry.can_be_cited)
