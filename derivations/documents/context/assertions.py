"""Files what the text states under the right kind, and takes in what its sentences say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....symbolic.model.derivation import Fact, Line, Problem
from ....symbolic.terms.printing import to_text
from ....symbolic.terms.term import NAMED, Op, Term, bare, fresh_name, node, plain, symbol
from ..formulas import vocabulary as words
from ..formulas.chains import listed, statements
from ..prose.declarations import Declaration, known_function
from ..prose.sentences import SLOT, Cue, Verb
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import Sorts
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .definitions import definition, is_head
from .implied import implied_ranges, independence
from .scope import Entry, FactKind, Scope, Value, is_simple_range

_LONGEST_NAME = 60


def describe(statement: Term) -> str:
    text = to_text(statement)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def entry_for(scope: Scope, statement: Term, name: str = "", step: str = "", defines: bool = True) -> Entry:
    """A given statement as a definition, a range or a premise."""
    head = plain(statement.args[0]) if statement.op is Op.EQ else None
    defined = definition(head, statement.args[1], scope) if head is not None and defines else None
    kind = (
        FactKind.DEFINITION
        if defined or statement.op is Op.DEFINE
        else FactKind.RANGE
        if is_simple_range(statement)
        else FactKind.PREMISE
    )
    return scope.entry(Fact(name or describe(statement), defined or statement, step), kind, head)


def adopt(scope: Scope, entry: Entry) -> Entry:
    """Keep a given statement. What it overrules is forgotten."""
    statement = entry.fact.statement
    if entry.kind is FactKind.DEFINITION:
        name = statement.args[0].data
        old = scope.definition(name)
        if old and not (old.conventional and old.names == entry.names):
            scope.forget_consequences(name)
        scope.symbols.records[name].marks.pop(Mark.RESTRICTED, None)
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
    for side in () if _only_lists(chain) else chain.sides:
        if side.term is not None:
            scope.restrict(side.term.names, reason)
        else:
            letters = (x.text for x in side.lexemes if x.text in words.GREEK or (len(x.text) == 1 and x.text.isalpha()))
            scope.restrict((f"letter {letter}" for letter in letters), reason)


class SentenceReader:
    """Takes in one sentence. `local` collects what holds for its display only."""

    def __init__(self, scope: Scope, spoken: ParsedSentence, sorts: Sorts, concluding: bool) -> None:
        self.scope, self.spoken, self.sorts = scope, spoken, sorts
        self.sentence = spoken.sentence
        self.concluding = concluding
        """It belongs to what a theorem claims."""
        self.local: list[Entry] = []
        self.problems: list[Problem] = []

    def read(self) -> None:
        offsets = {int(match[1]): match.start() for match in SLOT.finditer(self.sentence.lower)}
        for declaration in self.spoken.declarations:
            self._introduce(declaration)
        for declaration in self.spoken.declarations:
            self._declare(declaration)
        for position, chains in enumerate(self.spoken.formulas):
            for chain in chains:
                self.scope.mention(chain.names)
                if chain.signs:
                    self._formula(chain, *self._cue(offsets[position]))
                elif not chain.read and self._cue(offsets[position])[0] in (Cue.ASSUME, Cue.CASE):
                    restrict_by_unread(
                        self.scope, chain, f"the formula in line {chain.formula.line} was not understood"
                    )
                if self.sentence.declared:
                    self._complain(chain)
        for slot in self.sentence.not_always:
            subjects = (name for chain in self.spoken.formulas[slot] for name in chain.names)
            self.scope.mark(subjects, Mark.ARBITRARY)
        if self.sentence.names_a_decomposition:
            factors = (name for chain in self.spoken.chains for name in chain.names if self.sorts.shape(name))
            self.scope.restrict(factors, "the factors of a decomposition have properties that were not read")

    def _complain(self, chain: ElaboratedChain) -> None:
        error = next((side.error for side in chain.sides if side.error), None)
        stating = self.sentence.cue_at(len(self.sentence.text))[1] in (Verb.ASSUME, Verb.DEFINE)
        if error or (stating and not any(any(statements(chain, n)) for n in range(len(chain.signs)))):
            start, end = (error.start, error.end) if error else (chain.formula.start, chain.formula.end)
            place = chain.formula.source.place(start, end)
            self.problems.append(
                Problem(f"this directive is not understood: {error or 'it states no relation'}", place.file, place)
            )

    def _cue(self, offset: int) -> tuple[Cue, Verb]:
        cue, verb = self.sentence.cue_at(offset)
        if self.concluding and cue in (Cue.NEUTRAL, Cue.FOLLOWS) and self.sentence.concludes_at(offset):
            return Cue.DOUBT, Verb.OTHER
        return cue, verb

    def _introduce(self, declaration: Declaration) -> None:
        """ "Let x be real" and "let x < 0" start afresh with x."""
        cue, verb = self.sentence.cue_at(declaration.offset)
        anew = verb in (Verb.LET, Verb.TAKE) or (verb is not Verb.HERE and declaration.general and cue is not Cue.DOUBT)
        for subject in declaration.subjects if anew else ():
            name = subject.data
            known = [entry for entry in self.scope.about(name) if entry.kind is FactKind.RANGE and entry.region.open]
            refines = not declaration.general and self.scope.mentioned_since(name, self.scope.last_display)
            bounds = verb in (Verb.LET, Verb.TAKE) and not declaration.phrase and not known
            if not refines and not (bounds and self.scope.definition(name)):
                self.scope.forget(name)

    def _declare(self, declaration: Declaration) -> None:
        scope = self.scope
        cue, verb = self._cue(declaration.offset)
        if declaration.general or (verb is Verb.NOT and any(declaration.facts())):
            scope.mark(declaration.names, Mark.ARBITRARY)
        if declaration.derived:
            scope.mark(declaration.names, Mark.DESCRIBED)
        if declaration.obscure and not self.concluding:
            scope.restrict(
                [*declaration.names, *(f"letter {name}" for name in declaration.names)],
                f"the words “{declaration.predicate or declaration.phrase}” were not understood",
            )
        if declaration.is_mean:
            scope.speaks_of_means |= any(name.startswith("\\bar{") for name in declaration.names)
        if function := known_function(declaration):
            adopt(scope, entry_for(scope, function))
        for statement in declaration.facts():
            entry = entry_for(scope, statement, defines=False)
            implied = implied_entries(scope, [statement] * (statement.op is Op.DISTRIBUTED), self.sorts)
            for stated in (entry, *implied):
                self._file(stated, Cue.ASSUME if verb is Verb.FOR else cue)

    def _formula(self, chain: ElaboratedChain, cue: Cue, verb: Verb) -> None:
        scope = self.scope
        if chain.clause.heading or any(
            other.clause.connective for other in self.spoken.chains if other.formula is chain.formula
        ):
            cue = Cue.DOUBT
        if self._defines_piecewise(chain):
            scope.forget(bare(chain.terms[0]).data)
            restrict_by_unread(scope, chain, f"the function in line {chain.formula.line} is given piece by piece")
            return
        for position, sign in enumerate(chain.signs):
            found = list(statements(chain, position))
            if not found and sign not in ("\\in", "\\to", "\\approx"):
                restrict_by_unread(scope, chain, f"the formula in line {chain.formula.line} was not understood")
            for statement in found:
                self._statement(statement, chain, cue, verb)
            for entry in implied_entries(scope, found if sign == "\\sim" else (), self.sorts):
                self._file(entry, cue)
        for entry in independence_entries(scope, chain):
            self._file(entry, cue)

    def _defines_piecewise(self, chain: ElaboratedChain) -> bool:
        """As in "f(x) = x for x ≥ 0 and f(x) = −x otherwise", where neither formula holds everywhere."""
        heads = [plain(other.terms[0]) for other in self.spoken.chains if other.signs == ["="] and other.read]
        head = plain(chain.terms[0]) if chain.signs == ["="] and chain.read else None
        return head is not None and head.op is Op.APPLY and heads.count(head) > 1

    def _statement(self, statement: Term, chain: ElaboratedChain, cue: Cue, verb: Verb) -> None:
        scope = self.scope
        head = bare(statement.args[0])
        fixes_number = statement.op is Op.EQ and head.op in NAMED and not statement.args[1].names
        if fixes_number and (cue in (Cue.NEUTRAL, Cue.FOLLOWS) or verb in (Verb.SET, Verb.TAKE)):
            cue = Cue.CASE
        elif verb is Verb.FOR and statement.op is not Op.EQ and self.sentence.declares:
            self._replace_range(statement)
            cue = Cue.ASSUME
        if cue is Cue.DOUBT and verb in (Verb.NOT, Verb.UNLESS):
            scope.mark(statement.names, Mark.ARBITRARY)  # so it is not offered as an assumption
        known = head.op in NAMED and scope.definition(head.data) is not None
        entry = entry_for(
            scope, statement, defines=cue is not Cue.CASE and not (known and cue in (Cue.NEUTRAL, Cue.FOLLOWS))
        )
        if (
            entry.kind is FactKind.PREMISE
            and statement.op is not Op.DISTRIBUTED
            and _is_quoted_rule(statement, cue, verb)
        ):
            scope.restrict(statement.names, f"the rule quoted in line {chain.formula.line} is not taken on trust")
            return
        if entry.kind is FactKind.PREMISE and cue is Cue.FOLLOWS and statement.op is not Op.DISTRIBUTED:
            entry.kind, entry.fact = FactKind.LEMMA, Fact(entry.fact.name, statement, lemma=True)
        if self._file(entry, cue) and statement.op is Op.EQ and is_head(head):
            line = Line(f"inline:{entry.serial}", statement.args[1], editable=False)
            scope.set_value(plain(head), Value(line, (), entry, self.spoken))

    def _replace_range(self, statement: Term) -> None:
        """A new "for x < 0" ends an earlier "for x > 0"."""
        for entry in self.scope.about(min(statement.names, default="")):
            stated = entry.kind is FactKind.RANGE and entry.fact.statement.op is not Op.MEMBER
            if stated and entry.serial < self.scope.last_display and entry.names == statement.names:
                entry.alive = entry.fact.statement == statement
                if not entry.alive:
                    self.scope.forget_lemmas(statement.names)

    def _reaches_display(self) -> bool:
        """A case ends where the text turns to another, and a passing remark ends with its sentence."""
        leads = self.spoken.display.leads if self.spoken.display else []
        later = leads[leads.index(self.spoken) + 1 :] if self.spoken in leads else []
        return not later or self.sentence.case_runs_through([spoken.sentence for spoken in later])

    def _file(self, entry: Entry, cue: Cue) -> bool:
        if cue not in (Cue.CASE, Cue.DOUBT):
            adopt(self.scope, entry)
            return True
        if cue is Cue.CASE and self._reaches_display():
            self.local.append(entry)
        elif not self.concluding:
            self.scope.restrict(entry.names, f"the text speaks of {entry.fact.name} without asserting it")
        return False


def _only_lists(chain: ElaboratedChain) -> bool:
    """`y = {y_1, …, y_n}` names the parts of y, and constrains nothing."""
    return chain.read and all(bare(term).op in NAMED | {Op.TUPLE, Op.FINITE, Op.TRANSPOSE} for term in chain.terms)


def _is_quoted_rule(statement: Term, cue: Cue, verb: Verb) -> bool:
    """ "Using (a+b)² = a² + b²" states an identity, which the checker must not take for a premise."""
    if cue is Cue.ASSUME or verb in (Verb.LET, Verb.IF) or statement.op not in words.COMPARISONS.values():
        return False
    left, right = statement.args
    return bool(left.names) and left.names == right.names


def cited_entries(scope: Scope, labels: Sequence[str]) -> Iterator[Entry]:
    return (entry for label in labels for entry in scope.labels.get(label) or () if entry.alive)
