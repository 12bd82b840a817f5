"""Decides what each relation sign of a display is: a definition, a premise, or a claim."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ...symbolic.derivation import EVERY_NAME, Fact, Line, Role, Step
from ...symbolic.term import NAMED, Op, Term, bare, node, plain
from .chains import Chain, enumerates, statements
from .claims import Claim, build, without_constant
from .formulas import vocabulary as words
from .heads import definition, is_head, unknowns
from .knowledge import adopt, entry_for, implied_entries, tie_unread
from .meaning import MOMENTS
from .passage import Passage, Relation
from .scope import Entry, Kind, Scope, Value
from .selection import has_op
from .sentences import Cue
from .sizes import vector_of
from .spelling import Speller

_LONGEST_HISTORY = 50
_COMPUTED = MOMENTS | {Op.PARTIAL, Op.DERIVATIVE, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.LIMIT, Op.SUM, Op.PRODUCT}
_RISING, _FALLING = (Op.LT, Op.LE), (Op.GT, Op.GE)


def overall(relations: list[Op | None]) -> Op | None:
    """What a chain says of its first and last side."""
    used = set(relations) - {Op.EQ}
    for family in (_RISING, _FALLING):
        if used and used <= set(family):
            return family[0] if family[0] in used else family[1]
    return None if used else Op.EQ


class ChainReader:
    """Turns one chain into steps, and files what it establishes."""

    def __init__(self, scope: Scope, speller: Speller, passage: Passage, chain: Chain, following: Chain | None) -> None:
        self.scope, self.speller, self.passage, self.chain = scope, speller, passage, chain
        self.cue = passage.cue(chain)
        self.following = following
        self._relations: dict[int, Op | None] = {}
        self.lines = [self._line(position) for position in range(len(chain.sides))]
        self.ids = [passage.ids[chain.position, position] for position in range(len(chain.signs))]
        self.history: tuple[str, ...] = ()
        self.own: list[Entry] = []
        """What the chain's earlier links give to its later ones."""
        self.defined: Entry | None = None
        self.in_run = bool(chain.clause.connective) or bool(following and following.clause.connective)
        self.stands_in: dict[int, Line] = {}
        self.taken_as_given = 0

    def _line(self, position: int) -> Line | None:
        term = self.chain.sides[position].term
        if term is None:
            return None
        return self.speller.side(self.passage, self.chain, position, without_constant(term, self.chain))

    def read(self) -> list[Step]:
        for entry in implied_entries(self.scope, self._implying(), self.passage.shown.types):
            self.file(entry)
        steps = [self._link(position) for position in range(len(self.ids))]
        self._conclude()
        return steps

    def _implying(self) -> list[Term]:
        laws = [
            s
            for position, sign in enumerate(self.chain.signs)
            if sign == "\\sim"
            for s in statements(self.chain, position)
        ]
        return [*self.chain.terms, *laws]

    def file(self, entry: Entry, position: int = 0) -> Entry:
        if self.passage.quoted or (self.chain.clause.heading and entry.kind is not Kind.RANGE and self._is_hypothesis):
            if self.passage.quoted:
                self.passage.local.append(entry)
        elif entry.kind is Kind.RANGE and not entry.fact.step:
            entry = self.scope.keep(entry)
        else:
            entry = adopt(self.scope, entry) if not entry.fact.lemma else self.scope.keep(entry)
            self.passage.conditional.append(entry)
        if entry.fact.step:
            rows = self.chain.clause.sign_rows
            for label in dict.fromkeys(label for row in rows[position:] for label in self.passage.labels(row)):
                self.scope.labels.setdefault(label, []).append(entry)
        return entry

    @property
    def _is_hypothesis(self) -> bool:
        headings = {chain.clause.heading for chain in self.passage.shown.chains} - {""}
        return len(headings) > 1 or self.chain.clause.heading.startswith("H")

    def _name(self, position: int) -> str:
        return self.passage.citation(self.chain.clause.sign_rows[position])

    def _link(self, position: int) -> Step:
        chain, passage = self.chain, self.passage
        sign = chain.clause.signs[position]
        step = Step(
            self.ids[position], place=passage.place(sign.start, sign.end), group=passage.group, role=passage.role
        )
        step = replace(step, rests_on=passage.rests_on)
        before, after = self.lines[position : position + 2]
        if not passage.skipped.isdisjoint(("", step.id)):
            return replace(step, given="skipped by a directive")
        if before is None or after is None:
            error = next(side.error for side in chain.sides[position : position + 2] if side.error)
            if position == 0 and self.cue is not Cue.FOLLOWS:
                tie_unread(self.scope, chain, f"{self._name(0)} was not read")
            return replace(step, unread=str(error), caret=passage.place(error.start, error.end))
        step = replace(step, before=before, after=after, relation=self.relation(position) or Op.EQ)
        return self._classify(position, step, before, after)

    def relation(self, position: int) -> Op | None:
        if position not in self._relations:
            self._relations[position] = self._relation(position)
        return self._relations[position]

    def _relation(self, position: int) -> Op | None:
        sign, link = self.chain.signs[position], self.chain.link(position)
        if link is None:
            return None
        if sign == "\\propto":
            return Op.PROPORTIONAL
        if sign == "\\sim":
            return Op.EQ if link[0].op is link[1].op is Op.DISTRIBUTION else Op.DISTRIBUTED
        if sign == "\\in" or enumerates(self.chain):
            return Op.MEMBER
        loose = any(
            without_constant(side, self.chain) is not side or has_op(side, [Op.ANTIDERIVATIVE]) for side in link
        )
        if sign == "=" and loose:
            return Op.OFFSET
        return Op.EQ if sign in words.DEFINING else words.COMPARISONS.get(sign)

    def _classify(self, position: int, step: Step, before: Line, after: Line) -> Step:
        sign, relation = self.chain.signs[position], self.relation(position)
        sides = self.chain.sides[position : position + 2]
        opaque = next((side.remarks.opaque for side in sides if side.remarks.opaque), "")
        if sign in words.APPROXIMATE or (sign == "\\sim" and after.term.op not in (Op.DISTRIBUTION, Op.APPLY)):
            return replace(step, given="approximation" if sign != "\\sim" else "premise", sign=sign)
        if opaque or relation in (None, Op.MEMBER, Op.DISTRIBUTED):
            return self._beyond_the_engines(position, replace(step, sign=sign), opaque)
        assert relation is not None
        if self.chain.clause.heading or self.passage.all_given:
            return self._given(position, step)
        if self._defines(position):
            return self._given(position, step)
        follows = self._follows() if position == 0 else None
        if self._defines_right_side(position) and not (follows and len(self.ids) == 1):
            self.stands_in[position + 1] = before
            return self._given(position, step, reverse=True)
        if follows:
            return self._consequence(step, follows)
        if (position == 0 and self._is_premise()) or self._is_assumed(position):
            return self._given(position, step, defines=False)
        claim = Claim(
            self.chain,
            position,
            self.stands_in.get(position, before),
            after,
            relation,
            self._tentative(position),
            self.own,
        )
        if position == 0:
            self._link_to_earlier_value(claim)
        if position in self.stands_in:
            claim.tentative = False
        if (
            self.passage.role is Role.RESULT
            and claim.restated
            and len(claim.continues) <= 1
            and self._merely_repeats(claim)
        ):
            return replace(step, unsupported="the proof states this without deriving it")
        return build(self.scope, self.passage, claim, step)

    def _merely_repeats(self, claim: Claim) -> bool:
        return (
            plain(claim.before.term) == plain(claim.after.term) and self.scope.values[plain(self.chain.terms[0])].given
        )

    def _beyond_the_engines(self, position: int, step: Step, opaque: str) -> Step:
        head = step.before and step.before.term
        fresh = (
            position == 0
            and head
            and bare(head).op in NAMED
            and not self.scope.current(self.scope.used, bare(head).data)
        )
        asserted = (
            (self.cue is not Cue.FOLLOWS or fresh)
            and self.passage.role is Role.STEP
            and not self.chain.clause.connective
        )
        stated = position == 0 or self.chain.signs[position] != "="
        if not any(statements(self.chain, position)) and self.chain.signs[position] != "\\in" and stated:
            tie_unread(self.scope, self.chain, f"{self._name(position)} says more than can be used")
        if asserted and stated:
            return self._given(position, step)
        for statement in statements(self.chain, position) if self.passage.role is Role.STEP else ():
            self.file(
                self.scope.entry(Fact(self._name(position), statement, step.id, lemma=True), Kind.PREMISE), position
            )
        return replace(step, unsupported=f"no rule covers {opaque or 'claims of this kind'}")

    def _given(self, position: int, step: Step, defines: bool = True, reverse: bool = False) -> Step:
        kind = "premise"
        found = list(statements(self.chain, position))
        if self.relation(position) in (Op.OFFSET, Op.PROPORTIONAL) and not self._defines(position):
            found = []
        for statement in found:
            if reverse or self.chain.signs[position] == "\\eqqcolon":
                statement = statement.with_args(statement.args[::-1])
            # g⁻¹(Y) := X would make g⁻¹ a constant, and an equation about to be solved must stay one.
            as_definition = (
                defines and not (reverse and statement.args[0].op is Op.APPLY) and not self.chain.clause.heading
            )
            entry = entry_for(self.scope, statement, self._name(position), step.id, as_definition)
            kind = "definition" if entry.kind is Kind.DEFINITION or reverse else kind
            if self.in_run and len(self.ids) == 1 and not self.passage.quoted and not self.passage.all_given:
                self.passage.postponed.append(partial(self._file_solved, entry))
                continue
            if self.chain.clause.heading and self._is_hypothesis:
                self.scope.tie(statement.args[0].names, f"{self._name(position)} is a hypothesis")
            entry = self.file(entry, position)
            self.defined = entry if position == 0 else self.defined
        self.taken_as_given += 1
        return replace(step, given=kind)

    def _file_solved(self, entry: Entry) -> Entry:
        """Once its rows are done, an equation that was solved binds only what cites it or follows on."""
        if entry.kind is not Kind.DEFINITION or not entry.fact.statement.args[1].names:
            statement = next(statements(self.chain, 0))
            entry.kind, entry.fact = Kind.SOLVING, replace(entry.fact, statement=statement, lemma=True)
            for old in self.scope.about(min(statement.names, default="")):
                old.alive &= old.kind is not Kind.SOLVING or not old.names <= statement.names
        return self.file(entry)

    def _defines(self, position: int) -> bool:
        scope, link = self.scope, self.chain.link(position)
        sign = self.chain.signs[position]
        if sign in words.DEFINING and (sign != "\\equiv" or (link and bare(link[0]).op in NAMED)):
            return True
        if link is None or sign != "=" or self.passage.role is Role.RESULT or has_op(link[1], [Op.ANTIDERIVATIVE]):
            return False
        head = bare(link[0])
        if not definition(head, link[1], scope) or (
            self.chain.clause.connective and position == 0 and not self.passage.quoted and self._in_previous_row(head)
        ):
            return False
        if self.passage.quoted:
            return not scope.definition(head.data) or position == 0
        if position > 0:
            return not scope.definition(head.data) and head.op is Op.APPLY and not scope.value(plain(head))
        previous = self.passage.previous
        if previous and not previous.defines and self._in_previous_row(head):
            return False
        if scope.definition(head.data) or scope.value(plain(head)):
            value = scope.value(plain(head))
            return self.cue in (Cue.DEFINE, Cue.ASSUME) and not (value and value.source is self.passage.shown)
        return self.cue is not Cue.FOLLOWS or not scope.current(scope.used, head.data)

    def _in_previous_row(self, head: Term) -> bool:
        previous = self.passage.previous
        if previous is None:
            return False
        siblings = {name for entry in self.passage.siblings for name in entry.names}
        return head.data in previous.chain.names | siblings or (
            self.scope.current(self.scope.used, head.data) and not previous.defines
        )

    def _defines_right_side(self, position: int) -> bool:
        link = self.chain.link(position)
        if link is None or self.chain.signs[position] != "=" or self.passage.role is Role.RESULT:
            return False
        head, scope = bare(link[1]), self.scope
        seen = scope.current(scope.used, head.data) or any(
            head.data in term.names for term in self.chain.terms[: position + 1]
        )
        unknown = head.op in NAMED and not seen and not scope.definition(head.data) and bool(link[0].names)
        return (
            unknown
            and (head.op is Op.APPLY or not scope.about(head.data))
            and not (position == 0 and is_head(link[0]) and bare(link[0]).op not in NAMED)
        )

    def _is_premise(self) -> bool:
        if self.passage.role is Role.RESULT:
            return False
        single = len(self.ids) == 1
        if single and self.following and self.following.clause.connective:
            return True
        head = bare(self.chain.terms[0])
        unknown = head.op in NAMED and not self.scope.definition(head.data) and not self.scope.value(plain(head))
        if unknown and self.relation(0) is not Op.EQ and head.data not in self.scope.reach(self.chain.terms[1].names):
            return not self.scope.current(self.scope.used, head.data)
        if head.op in (Op.PARTIAL, Op.DERIVATIVE) and self.chain.terms[1].names and self.cue is not Cue.ASSUME:
            return False  # "set the derivative to zero" computes it first
        return single and (self.cue is Cue.ASSUME or (self.cue is Cue.DEFINE and not self._like_identity(0)))

    def _is_assumed(self, position: int) -> bool:
        one_row = len(set(self.chain.clause.sign_rows)) == 1 and self.taken_as_given == position
        return self.cue is Cue.ASSUME and one_row and not self._like_identity(position)

    def _like_identity(self, position: int) -> bool:
        left, right = (self.scope.reach(side.names) for side in self.chain.link(position) or ())
        computed = any(has_op(side, _COMPUTED) for side in self.chain.link(position) or ())
        return (left == right and (len(left) != 1 or computed)) or (not left and not right)

    def _tentative(self, position: int) -> bool:
        if self.passage.quoted:
            return True
        if (
            position == 0
            and len(self.ids) == 1
            and self.following
            and self.following.clause.opens_row
            and not is_head(self.chain.terms[0])
        ):
            return True  # it may be an equation that the next rows solve
        if self._like_identity(position) or (position == 0 and self.cue is Cue.FOLLOWS):
            return False
        left = self.lines[position]
        named = left is not None and is_head(left.term) and bare(left.term).op is not Op.PDF
        if left is not None and has_op(node(Op.TUPLE, *self._definitions(left.term)), [Op.PDF]):
            return True  # the text may parametrise the density in its own way
        if named and left and has_op(left.term, [Op.PARTIAL, Op.DERIVATIVE]):
            return any(not self.scope.definition(inner.data) for inner in left.term.walk() if inner.op is Op.APPLY)
        return named or len(self.ids) == 1

    def _definitions(self, term: Term) -> list[Term]:
        return [entry.fact.statement for name in term.names if (entry := self.scope.definition(name))]

    def _link_to_earlier_value(self, claim: Claim) -> None:
        """`L = …` after an earlier `L = …` is judged against that earlier line."""
        head = plain(claim.before.term)
        value = self.scope.value(head) if is_head(head) and not self.passage.quoted else None
        if value is None:
            return
        claim.before, claim.restated, claim.continues = value.line, True, value.through
        self.history = value.through
        old, new = ({vector_of(name) or name for name in line.term.names} for line in (value.line, claim.after))
        lone = (
            name for name in claim.after.term.names | value.line.term.names if (vector_of(name) or name) in old ^ new
        )
        since = [name for name in lone if self.scope.mentioned.get(name, -1) > value.entry.serial]
        claim.gaps.add("it restates an earlier equation", since if self.passage.role is Role.STEP else ())
        claim.tentative = False
        near = value.source is self.passage.shown or value.source in self.passage.shown.leads[-1:]
        if self.cue is not Cue.FOLLOWS and not near:
            claim.tentative = True
            claim.gaps.add("it may give the name a new meaning", [EVERY_NAME])
        if value.conditional or self.passage.conditional_on_case:
            claim.gaps.add("the earlier equation was stated for one case", [EVERY_NAME])

    def _follows(self) -> Relation | None:
        previous, clause = self.passage.previous, self.chain.clause
        if previous is None or self.relation(0) not in words.COMPARISONS.values():
            return None
        if clause.connective:
            return previous
        left = plain(self.chain.terms[0])
        if (
            not clause.opens_row
            or previous.chain.formula is not self.chain.formula
            or self.chain.names.isdisjoint(previous.chain.names)
        ):
            return None
        listed = self.cue is Cue.ASSUME and is_head(left) and self._is_premise() and is_head(previous.line.term.args[0])
        if previous.defines or listed or self.passage.role is Role.RESULT:
            return None
        return (
            None
            if is_head(left) and left.op not in NAMED | {Op.POW} and left not in plain(previous.line.term).walk()
            else previous
        )

    def _consequence(self, step: Step, previous: Relation) -> Step:
        connective = self.chain.clause.connective
        line = self.statement(0, 1)
        assert line is not None
        before, after = previous.line, line
        relation = Op.IFF if connective and connective.text == "\\Leftrightarrow" else Op.IMPLIES
        if connective and connective.text == "\\Leftarrow":
            before, after = after, before
        premises = self.passage.siblings if relation is Op.IMPLIES else []
        claim = Claim(self.chain, 0, before, after, relation, connective is None or self.passage.quoted, list(premises))
        claim.antecedent = previous.through[-1:] if len(previous.chain.signs) == 1 else ()
        if connective is None:
            fact = Fact(self._name(0), previous.line.term, step.id, lemma=True, through=previous.through)
            self.passage.siblings = [*self.passage.siblings[-3:], self.scope.entry(fact, Kind.SOLVING)]
        self.in_run = True
        self.history = previous.through
        self.own.append(self.scope.entry(Fact(self._name(0), line.term, step.id, lemma=True), Kind.SOLVING))
        return build(self.scope, self.passage, claim, step)

    def statement(self, first: int, last: int) -> Line | None:
        """The relation between two sides, as a line of its own."""
        relation = (
            overall([self.relation(position) for position in range(first, last)])
            if last - first > 1
            else self.relation(first)
        )
        left, right = self.lines[first], self.lines[last]
        if left is None or right is None or relation not in words.COMPARISONS.values():
            return None
        if any(self.chain.sides[position].remarks.opaque for position in (first, last)):
            return None
        return self.speller.relation(self.passage, self.chain, first, last, node(relation, left.term, right.term))

    def _conclude(self) -> None:
        scope, passage = self.scope, self.passage
        through = (*self.history, *self.ids)[-_LONGEST_HISTORY:]
        whole = self.statement(0, len(self.ids))
        all_given = self.taken_as_given == len(self.ids)
        if passage.role is Role.STEP and passage.skipped.isdisjoint(("", *self.ids)) and not self.chain.clause.heading:
            self._record_values(all_given, whole)
        defines = self.defined is not None and self.defined.kind is Kind.DEFINITION
        passage.previous = whole and Relation(self.chain, whole, through, defines)
        for name in self.chain.names:
            scope.used.setdefault(name, scope.region)
            if not scope.used[name].open:
                scope.used[name] = scope.region

    def _record_values(self, all_given: bool, whole: Line | None) -> None:
        """Each quantity named in a run of equalities now has the run's last side as its value."""
        start = 0
        for end in range(len(self.ids) + 1):
            if end == len(self.ids) or self.relation(end) is not Op.EQ or self.chain.signs[end] == "\\sim":
                for position in range(start, end):
                    self._record(position, end, all_given)
                start = end + 1
        if whole and whole.term.op is not Op.EQ and not all_given:
            self._lemma(whole.term, 0, len(self.ids))

    def _lemma(self, statement: Term, first: int, last: int) -> Entry:
        through = (*(self.history if first == 0 else ()), *self.ids[first : last - 1])[-_LONGEST_HISTORY:]
        fact = Fact(self._name(last - 1), statement, self.ids[last - 1], lemma=True, through=through)
        entry = self.scope.entry(fact, Kind.SOLVING if self.in_run else Kind.LEMMA, plain(statement.args[0]))
        if self.in_run:
            self.passage.solution = partial(self.file, entry, first)
            return entry
        return self.file(entry, first)

    def _record(self, first: int, last: int, all_given: bool) -> None:
        scope, line = self.scope, self.lines[last]
        statement = self.statement(first, last)
        if statement is None or line is None or (first > 0 and not is_head(statement.term.args[0])):
            return
        head = plain(statement.term.args[0])
        entry = (
            self.defined
            if all_given and last == 1 and self.defined
            else None
            if all_given and last == 1
            else self._lemma(statement.term, first, last)
        )
        if entry is None or not is_head(head) or self.passage.quoted:
            return
        through = (*entry.fact.through, entry.fact.step)
        scope.values[head] = Value(
            line, through, entry, self.passage.shown, self.passage.conditional_on_case, given=all_given
        )
        self._sharpen_definition(head, line.term, entry)

    def _sharpen_definition(self, head: Term, body: Term, entry: Entry) -> None:
        """After L := log p(y) = −n log σ − …, later steps need the formula, not the name."""
        old = self.scope.definition(head.data) if head.op in NAMED else None
        if old is None or old is entry or self.in_run or self.passage.cases:
            return
        renamed = self.cue is not Cue.FOLLOWS and self.defined is None
        if (renamed or unknowns(body) < unknowns(old.fact.statement.args[1])) and (
            new := definition(head, body, self.scope)
        ):
            self.scope.keep(self.scope.entry(replace(entry.fact, statement=new), Kind.DEFINITION, head))
            earlier = old.fact.statement.args[1]
            if renamed and not head.args and earlier.names.isdisjoint(body.names):
                # Two expressions for one quantity, with no symbol in common, are both meant to hold.
                self.file(
                    self.scope.entry(
                        replace(entry.fact, statement=node(Op.EQ, earlier, body)), Kind.LEMMA, plain(earlier)
                    )
                )
