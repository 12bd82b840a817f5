"""Takes what one sentence says into the scope."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from ....symbolic.model.derivation import Fact, Line, Problem
from ....symbolic.terms.printing import to_text
from ....symbolic.terms.term import INTEGERS, NAMED, REALS, Op, Term, bare, plain
from ..formulas import vocabulary as words
from ..formulas.chains import Side, enumerates, listed, statements
from ..prose.declarations import Declaration, Stance
from ..prose.framing import Framing
from ..prose.hints import EVERY_SYMBOL, Hint
from ..prose.lexicon import IMPERATIVES, Tag
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain
from ..symbols.fields import holds_complex_numbers
from ..symbols.sorts import MOMENTS, Sorts
from ..symbols.survey import ParsedSentence
from ..symbols.table import Mark
from .assertions import (
    adopt,
    entry_for,
    implied_entries,
    independence_entries,
    points_in,
    restrict_by_set,
    restrict_by_unread,
)
from .conditions import note_limits
from .definitions import is_head
from .introductions import introduce
from .scope import Entry, FactKind, Scope, Value, identifies
from .turns import Footing
from .usual import adopt_usual_meanings
from .witnesses import renew_witnesses

_FEW_NAMES = 3
_SUPPOSING = (Tag.ASSUME, Tag.FOR, Tag.IF, Tag.LET, Tag.SET, Tag.FIX)


class SentenceReader:
    """Takes in one sentence. `local` collects what holds for its display only."""

    def __init__(self, scope: Scope, spoken: ParsedSentence, sorts: Sorts, concluding: bool) -> None:
        self.scope, self.spoken, self.sorts = scope, spoken, sorts
        self.sentence = spoken.sentence
        self.concluding = concluding
        """It belongs to what a theorem claims."""
        self.local: list[Entry] = []
        self.problems: list[Problem] = []
        self.stated: dict[Footing, list[Entry]] = {footing: [] for footing in Footing}
        self._case: list[Entry] = []
        self._has_a_passing_case = False

    def read(self) -> None:
        scope, meaning = self.scope, self.spoken.meaning
        if "turn" in meaning.links or ("general" in meaning.links and not _are_ranges(scope.case)):
            self._end_case()
        if "retraction" in meaning.links:
            self._retract()
        for name in self.spoken.named_alone if self.sentence.reuses_a_letter else ():
            scope.forget(name)
        for declaration in meaning.declarations:
            introduce(scope, self.spoken, declaration)
        renew_witnesses(scope, self.spoken)
        for convention in meaning.conventions if any(each.usual for each in meaning.conventions) else ():
            scope.symbols.records[EVERY_SYMBOL].hints.pop(convention.construct, None)
        for name, hint in () if self.sentence.declared else meaning.hints:
            scope.symbols.records[name].hints[hint] = scope.region
        for declaration in meaning.declarations:
            self._declare(declaration)
        for slot, chains in enumerate(self.spoken.formulas):
            stance = self._in_theorem(meaning.stance(slot))
            if stance.if_new and not all(map(self._is_new, chains)):
                stance = replace(stance, cue=Cue.DOUBT)
            for chain in chains:
                scope.mention(chain.names)
                if chain.signs == ["\\leftarrow"] and chain.read and (head := plain(chain.terms[0])).op is Op.SYMBOL:
                    scope.forget(head.data)
                    scope.restrict([head.data], f"{to_text(head)} is given a new value in line {chain.formula.line}")
                if chain.signs:
                    self._formula(chain, stance)
                elif not chain.read and stance.cue in (Cue.ASSUME, Cue.CASE):
                    restrict_by_unread(scope, chain, f"the formula in line {chain.formula.line} was not understood")
                if self.sentence.declared:
                    self._complain(chain)
        for noun, remark in meaning.remarks.items():
            scope.restrict(self.spoken.by_noun.get(noun, ()), f"the words “{remark}” were not understood")
        if self.sentence.names_a_decomposition:
            factors = (name for chain in self.spoken.chains for name in chain.names if self.sorts.shape(name))
            scope.restrict(factors, "the factors of a decomposition have properties that were not read")
        if self._case:
            scope.case = self._case

    @property
    def _ranges_last(self) -> bool:
        """ "For x > 0" brings x in where a formula is said of it, but not in "for x > 0 this is easy"."""
        limited = any(stance.ranges for stance in self.spoken.meaning.stances.values())
        return self.sentence.declares and (limited or self.spoken.completed_by is not None)

    def _is_new(self, chain: ElaboratedChain) -> bool:
        scope, head = self.scope, plain(chain.terms[0])
        if head.op is Op.INDEXED and any(index.args for index in head.args):
            return not any(entry.head == head for entry in scope.about(head.data))  # an update rule
        if head.op not in NAMED:
            return scope.value(head) is None
        used = scope.mentioned_since(head.data, scope.last_display) or scope.symbols.is_marked(
            head.data, Mark.DISPLAYED
        )
        return not (used or scope.definition(head.data))

    def _end_case(self) -> None:
        """What was supposed ends, and so does what has been shown from it."""
        for entry in (entry for entry in self.scope.case if entry.alive and entry.region.open):
            entry.alive = False
            self.scope.forget_lemmas(entry.names)
            if not identifies(entry.fact.statement):  # nearly all values lie outside such a case
                self.scope.restrict(entry.names, f"the text has turned from the case {entry.fact.name} to another")
        self.scope.case = []

    def _retract(self) -> None:
        """What the sentence before has stated ends, or else what was last supposed."""
        scope = self.scope
        stated = [entry for entry in scope.stated_since(scope.recent[0]) if entry.kind is not FactKind.DEFINITION]
        scope.case = stated or scope.case
        self._end_case()

    def _complain(self, chain: ElaboratedChain) -> None:
        error = next((side.error for side in chain.sides if side.error), None)
        stating = self.sentence.text.startswith(("Assume", "Define"))
        if error or (stating and not any(any(statements(chain, n)) for n in range(len(chain.signs)))):
            start, end = (error.start, error.end) if error else (chain.formula.start, chain.formula.end)
            place = chain.formula.source.place(start, end)
            self.problems.append(
                Problem(f"this directive is not understood: {error or 'it states no relation'}", place.file, place)
            )

    def _in_theorem(self, stance: Stance) -> Stance:
        """What a theorem claims is not yet known."""
        claimed = self.concluding and stance.cue in (Cue.NEUTRAL, Cue.FOLLOWS)
        return replace(stance, cue=Cue.DOUBT) if claimed and self.sentence.concludes_at(stance.offset) else stance

    def _declare(self, declaration: Declaration) -> None:
        scope, stance = self.scope, self._in_theorem(declaration.stance)
        if declaration.general:
            scope.mark(declaration.names, Mark.ARBITRARY)
        names = [] if self.sentence.declared else [name for name in declaration.names if not self._gets_formula(name)]
        for name in names if declaration.described else ():
            record = scope.symbols.records[name]
            record.related = declaration.others.union(record.related if Mark.DESCRIBED in record.marks else ())
            record.derived = declaration.derived or (record.derived and Mark.DESCRIBED in record.marks)
            scope.mark([name], Mark.DESCRIBED)
        # In "thus z is a sum of squares:", the words only announce what the display claims.
        announces = stance.cue is Cue.FOLLOWS and self.spoken.completed_by is not None
        if declaration.unread and not (self.concluding or announces):
            letters = (f"letter {name}" for name in names)
            scope.restrict([*names, *letters], f"the words “{declaration.unread}” were not understood")
        if declaration.says("mean", "means"):
            scope.speaks_of_means |= any(name.startswith("\\bar{") for name in declaration.names)
        if declaration.denied:
            self._deny(declaration)
            return
        if function := declaration.definition:
            self._file(entry_for(scope, function), stance)
        if stance.opener is Tag.FOR and stance.cue is Cue.CASE and (self._ranges_last or declaration.kind):
            stance = replace(stance, cue=Cue.ASSUME)
        for statement in declaration.facts():
            entry = entry_for(scope, statement, defines=False)
            implied = implied_entries(scope, [statement] * (statement.op is Op.DISTRIBUTED), self.sorts)
            for stated in (entry, *implied):
                self._file(stated, self._within_ranges(stance, statement))

    def _deny(self, declaration: Declaration) -> None:
        """As in "X and Y are no longer independent"."""
        denied = {(fact.op, fact.data) for fact in declaration.facts()}
        for entry in (entry for name in declaration.names for entry in self.scope.about(name)):
            entry.alive = (entry.fact.statement.op, entry.fact.statement.data) not in denied

    def _gets_formula(self, name: str) -> bool:
        """Whether the words only announce an equation or a law, in the sentence or in its display."""
        stated = (
            chain
            for slot, chains in enumerate(self.spoken.formulas)
            for chain in chains
            if self.spoken.meaning.stance(slot).cue is not Cue.DOUBT
        )
        shown = self.spoken.completed_by.chains if self.spoken.completed_by else ()
        return any(
            chain.signs and chain.signs[0] in words.GIVING and chain.read and name in _heads(chain)
            for chain in (*stated, *shown)
        )

    def _within_ranges(self, stance: Stance, statement: Term) -> Stance:
        """What is said "for x > 0" lasts no longer than that range. A function's formula is confined later."""
        chains = [chain for slot in stance.ranges for chain in self.spoken.formulas[slot]]
        head = bare(statement.args[0]) if statement.args else statement
        indices = {name for part in statement.walk() if part.op is Op.INDEXED for i in part.args for name in i.names}
        free = [chain for chain in chains if not enumerates(chain) and chain.names.isdisjoint(indices)]
        passing = any("\\in" not in chain.signs for chain in free) and not self.sentence.declares
        return replace(stance, cue=Cue.CASE) if passing and head.op is not Op.APPLY else stance

    def _formula(self, chain: ElaboratedChain, stance: Stance) -> None:
        scope = self.scope
        if chain.clause.heading or any(
            other.clause.connective for other in self.spoken.chains if other.formula is chain.formula
        ):
            stance = replace(stance, cue=Cue.DOUBT)
        is_of_a_piece = stance.opener in (Tag.FOR, Tag.IF) and bool(self._pieces)
        is_by_chance = chain.signs in (["="], ["\\sim"]) and self.sentence.follows_with_a_chance(chain.formula)
        if is_of_a_piece or is_by_chance or ("\\sim" in chain.signs and self.sentence.modifies_a_formula):
            stance = replace(stance, cue=Cue.DOUBT)
        if any(piece is chain for piece in self._pieces):
            for name in _heads(chain):
                scope.forget(name)
            restrict_by_unread(scope, chain, f"the function in line {chain.formula.line} is given piece by piece")
            return
        if chain.signs:
            adopt_usual_meanings(scope, chain)
        for position, sign in enumerate(chain.signs):
            found = list(statements(chain, position))
            if not found and sign not in ("\\in", "\\to", "\\approx"):
                restrict_by_unread(scope, chain, f"the formula in line {chain.formula.line} was not understood")
            elif not found and sign == "\\in" and (members := chain.sides[position].term):
                restrict_by_set(scope, chain, position)
                unsorted = (term.data for term in listed(members) if term.op in NAMED)
                self._classify([name for name in unsorted if not self.sorts.shape(name)], chain.sides[position + 1])
            elif sign == "\\in":
                named = [name for each in found if _is_in_named_set(each) for name in each.args[0].names]
                self._classify(named, chain.sides[position + 1])
            for statement in found:
                self._statement(statement, chain, self._within_ranges(stance, statement))
            for entry in implied_entries(scope, found if sign == "\\sim" else (), self.sorts):
                self._file(entry, stance)
        for entry in independence_entries(scope, chain):
            self._file(entry, stance)

    def _classify(self, members: list[str], space: Side) -> None:
        """Those of a set that is not known may be anything."""
        self.scope.mark(members, Mark.DESCRIBED)
        is_ordinary = holds_complex_numbers(space) or _is_a_domain(space.spelling)
        for name in () if is_ordinary else members:
            self.scope.symbols.records[name].hints[Hint.CLASSIFIED] = self.scope.region

    @cached_property
    def _pieces(self) -> list[ElaboratedChain]:
        """As in "f(x) = x for x ≥ 0 and f(x) = −x otherwise", where neither formula holds everywhere."""
        equations = [(each, plain(each.terms[0])) for each in self.spoken.chains if each.signs == ["="] and each.read]
        counts = Counter(head for _, head in equations)
        openers = (self.spoken.meaning.stance(slot).opener for slot in range(len(self.spoken.formulas)))
        has_cases = self.sentence.holds_on_an_event or not {Tag.FOR, Tag.IF}.isdisjoint(openers)
        return [each for each, head in equations if counts[head] > 1 and (head.op is Op.APPLY or has_cases)]

    def _statement(self, statement: Term, chain: ElaboratedChain, stance: Stance) -> None:
        scope, cue, opener = self.scope, stance.cue, stance.opener
        head = bare(statement.args[0])
        equates = statement.op is Op.EQ and head.op in NAMED
        fixes_number = equates and not statement.args[1].names
        # "The balanced design x = y" names a case, where "the sum s = x + y" defines.
        is_special = equates and bare(statement.args[1]).op is head.op is Op.SYMBOL
        if is_special and cue is Cue.DEFINE and not identifies(statement):  # "let u = x" may bring u in
            is_special = bool(scope.about(head.data)) or scope.symbols.is_marked(head.data, Mark.DISPLAYED)
        # A letter is often given a value in passing. A quantity named by a word keeps the one that it is said to have.
        fixes_number &= not (cue is Cue.NEUTRAL and opener is not Tag.SET and "\\mathrm" in str(head.data))
        if (cue is not Cue.DOUBT and opener in (Tag.HAVING, Tag.WITH) and is_special) or (
            cue is not Cue.DOUBT and fixes_number and (cue in (Cue.NEUTRAL, Cue.FOLLOWS) or opener is Tag.SET)
        ):
            cue = Cue.CASE
        elif cue is Cue.CASE and opener is Tag.FOR and statement.op is not Op.EQ and self._ranges_last:
            self._replace_range(statement)
            cue = Cue.ASSUME
        elif cue is Cue.ASSUME and opener is Tag.ASSUME and self._is_next_case(statement):
            self._end_case()
        known = head.op in NAMED and scope.definition(head.data) is not None
        if is_special and cue is Cue.DEFINE:
            scope.forget_consequences(head.data)
            scope.definitions.pop(head.data, None)
        entry = entry_for(
            scope,
            statement,
            defines=cue is not Cue.CASE and not is_special and not (known and cue in (Cue.NEUTRAL, Cue.FOLLOWS)),
            points=points_in(scope, statement, [self.spoken], chain.notation),
        )
        if (
            entry.kind is FactKind.PREMISE
            and statement.op is not Op.DISTRIBUTED
            and _is_quoted_rule(statement, cue, opener)
        ):
            scope.restrict(statement.names, f"the rule quoted in line {chain.formula.line} is not taken on trust")
            return
        if entry.kind is FactKind.PREMISE and cue is Cue.FOLLOWS and statement.op is not Op.DISTRIBUTED:
            entry.kind, entry.fact = FactKind.LEMMA, Fact(entry.fact.name, statement, lemma=True)
        if self._file(entry, replace(stance, cue=cue)) and statement.op is Op.EQ and is_head(head):
            line = Line(f"inline:{entry.serial}", statement.args[1], editable=False)
            scope.set_value(plain(head), Value(line, (), entry, self.spoken))
            note_limits(scope, entry, [self.spoken])

    def _is_next_case(self, statement: Term) -> bool:
        """As the second of "suppose x > 0 … suppose x < 0"."""
        if self.sentence.declared or "also" in self.spoken.meaning.links:
            return False
        earlier = [entry for entry in self.scope.case if entry.serial < self.scope.last_display]
        return any(entry.names == statement.names and entry.fact.statement != statement for entry in earlier)

    def _replace_range(self, statement: Term) -> None:
        """A new "for x < 0" ends an earlier "for x > 0"."""
        for entry in self.scope.about(min(statement.names, default="")):
            stated = entry.kind is FactKind.RANGE and entry.fact.statement.op is not Op.MEMBER
            if stated and entry.serial < self.scope.recent[1] and entry.names == statement.names:
                entry.alive = entry.fact.statement == statement
                if not entry.alive:
                    self.scope.forget_lemmas(statement.names)

    def _is_about_a_remark(self) -> bool:
        """As the case in "with equality if x > 0" is. The display before it claims more."""
        is_after = self.spoken.display is not None and self.spoken in self.spoken.display.qualifiers
        return is_after and {Framing.NARRATIVE, Framing.REMARK} <= self.spoken.meaning.framing

    def _reaches_display(self) -> bool:
        """A case ends where the text turns to another, and a passing remark ends with its sentence."""
        leads = self.spoken.display.leads if self.spoken.display else []
        later = leads[leads.index(self.spoken) + 1 :] if self.spoken in leads else []
        return not later or self.sentence.case_runs_through([spoken.sentence for spoken in later])

    def _is_in_passing(self, entry: Entry, stance: Stance) -> bool:
        """As in "the first group has μ > 0". "The rate μ > 0" brings the symbol in."""
        statement, meaning = entry.fact.statement, self.spoken.meaning
        is_special = statement.op in words.COMPARISONS.values() or identifies(statement)
        is_special |= statement.op is Op.DEFINE and len(entry.names) == 1
        is_said = stance.cue in (Cue.NEUTRAL, Cue.FOLLOWS) or stance.opener in (Tag.WHERE, Tag.SUCH)
        if not (is_special and is_said) or self.sentence.qualifies_last_display:
            return False
        is_named = any(each.noun and not entry.names.isdisjoint(each.names) for each in meaning.declarations)
        if is_named and not (Framing.SETTING in meaning.framing and self.sentence.is_one_phrase):
            return False
        if len(entry.names) > _FEW_NAMES or not statement.ops.isdisjoint((Op.APPLY, Op.INDEXED, *MOMENTS)):
            return False
        hangs_on_words = Framing.NARRATIVE in meaning.framing and stance.opener is not Tag.PLAIN
        return hangs_on_words or stance.opener is Tag.HAVING or Framing.SETTING in meaning.framing

    def _footing(self, stance: Stance) -> Footing:
        if stance.opener in (*IMPERATIVES, Tag.WHERE) or self.sentence.qualifies_last_display:
            return Footing.CHOSEN
        return Footing.FRAMED if self.spoken.is_framed else Footing.TOLD

    def _file(self, entry: Entry, stance: Stance) -> bool:
        cue, statement = stance.cue, entry.fact.statement
        if cue is Cue.FOLLOWS and stance.opener is Tag.GIVES and self._has_a_passing_case:
            cue = Cue.CASE  # "setting z = 0 gives …"
        self._has_a_passing_case |= cue is Cue.CASE
        is_case = statement.op in words.COMPARISONS.values() or (statement.op is Op.DEFINE and len(entry.names) == 1)
        if is_case and cue is not Cue.DOUBT and stance.opener in _SUPPOSING and not self.sentence.declared:
            self._case += [] if self.spoken.stands_throughout else [entry]
        if cue not in (Cue.CASE, Cue.DOUBT):
            is_new = adopt(self.scope, entry) is entry
            is_supposed = is_new and (cue is Cue.ASSUME or (is_case and stance.opener is Tag.LET))
            if is_supposed:
                self.stated[Footing.SUPPOSED].append(entry)
            if not is_supposed and self._is_in_passing(entry, stance):
                self.stated[Footing.IN_PASSING].append(entry)
            else:
                self.stated[Footing.TYPED if entry.kind is FactKind.RANGE else self._footing(stance)].append(entry)
            return True
        is_a_hypothesis = self.concluding and stance.opener is Tag.IF and self.spoken.display is None
        is_aside = cue is Cue.CASE and (is_a_hypothesis or self._is_about_a_remark())
        if cue is Cue.CASE and not is_aside and self._reaches_display():
            self.local.append(entry)
        elif is_aside or not self.concluding:
            self.scope.restrict(entry.names, f"the text speaks of {entry.fact.name} without asserting it")
        return False


def _are_ranges(entries: list[Entry]) -> bool:
    return all(entry.kind is FactKind.RANGE for entry in entries)


def _is_in_named_set(statement: Term) -> bool:
    space = statement.args[-1]
    return statement.args[0].op is Op.SYMBOL and space.op is Op.NAMED_SET and space not in (REALS, INTEGERS)


def _is_a_domain(space: str) -> bool:
    """A script letter stands for one, unless it builds a structure on another space, as 𝓑(H) does."""
    return "mathcal" in space and not re.search(r"\((\\math[a-z]+)?[A-Z]", space)


def _heads(chain: ElaboratedChain) -> set[str]:
    return {term.data for term in map(bare, listed(chain.terms[0])) if term.op in NAMED}


def _is_quoted_rule(statement: Term, cue: Cue, opener: Tag) -> bool:
    """ "Using (a+b)² = a² + b²" states an identity, which the checker must not take for a premise."""
    if cue is Cue.ASSUME or opener in (Tag.LET, Tag.IF) or statement.op not in words.COMPARISONS.values():
        return False
    left, right = statement.args
    names_a_law = bare(left).op is Op.DENSITY and Op.DENSITY not in right.ops
    return bool(left.names) and left.names == right.names and not names_a_law
