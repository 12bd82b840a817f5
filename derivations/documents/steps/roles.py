"""Decides what a relation sign is: a definition, a premise, a claim, or a consequence of the row above."""

from __future__ import annotations

from dataclasses import dataclass

from ....symbolic.model.derivation import Role
from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import NAMED, ZERO, Op, Term, bare, plain
from ..context.definitions import definition, is_head
from ..context.scope import Entry, Scope
from ..formulas import vocabulary as words
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import MOMENTS
from ..symbols.table import Mark
from .links import Links
from .passage import Passage, Relation

_MOST_NEW_NAMES = 2
_DERIVATIVES = (Op.PARTIAL, Op.DERIVATIVE)
_COMPUTED = MOMENTS | {*_DERIVATIVES, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.LIMIT, Op.SUM, Op.PRODUCT}


@dataclass
class Roles:
    """Each method takes the position of a sign whose two sides were read."""

    scope: Scope
    passage: Passage
    links: Links
    following: ElaboratedChain | None

    def __post_init__(self) -> None:
        self.chain = self.links.chain
        self.cue = self.passage.cue(self.chain)
        self.is_result = self.passage.role is Role.RESULT

    def _sides(self, position: int) -> tuple[Term, Term]:
        link = self.chain.link(position)
        assert link is not None
        return bare(link[0]), link[1]

    def _was_used(self, head: Term) -> bool:
        return self.scope.symbols.is_marked(head.data, Mark.DISPLAYED)

    def _has_meaning(self, head: Term) -> bool:
        return bool(self.scope.definition(head.data) or self.scope.value(plain(head)))

    def is_new_name(self, term: Term) -> bool:
        return bare(term).op in NAMED and not self._was_used(bare(term))

    def is_unexplained_name(self, term: Term) -> bool:
        """A symbol, or its square, for which the text has given no formula."""
        name = squared_symbol(plain(term)) or plain(term)
        return name.op in NAMED and not self._has_meaning(name)

    def defines(self, position: int) -> bool:
        (head, body), sign = self._sides(position), self.chain.signs[position]
        if sign in words.DEFINING and (sign != "\\equiv" or head.op in NAMED):
            return True
        if sign == "=" and position == 0 and not self.is_result and self._is_new_cell(head, body):
            return True
        if sign != "=" or self.is_result or Op.ANTIDERIVATIVE in body.ops or not definition(head, body, self.scope):
            return False
        if self.passage.quoted:
            return position == 0 or not self.scope.definition(head.data)
        if position > 0:
            return head.op is Op.APPLY and not self._has_meaning(head)
        if self._is_solved_for(head):
            return False
        if self._has_meaning(head):
            if self._is_next_value(head, body):
                return True
            value = self.scope.value(plain(head))
            return self.cue in (Cue.DEFINE, Cue.ASSUME) and not (value and value.source is self.passage.display)
        return self.cue is not Cue.FOLLOWS or not self._was_used(head)

    def _is_next_value(self, head: Term, body: Term) -> bool:
        """After λ = 1, a λ = −1 that follows from nothing starts the next case."""
        known = self.scope.definition(head.data)
        numbers = (body, known.fact.statement.args[1]) if known else ()
        is_alone = len(self.links) == 1 and self.cue is not Cue.FOLLOWS and not self.chain.clause.connective
        return is_alone and bool(numbers) and all(plain(number).ops <= {Op.NUMBER, Op.NEG} for number in numbers)

    def lists_values(self) -> bool:
        """Of the first sign: its display goes through several values of a name, none of which lasts."""
        head, body = self._sides(0)
        value = self.scope.value(plain(head)) if head.op is Op.SYMBOL and self.chain.signs[0] == "=" else None
        return value is not None and value.source is self.passage.display and self._is_next_value(head, body)

    def _is_new_cell(self, head: Term, body: Term) -> bool:
        """`x_1 = …` or `x_{t+1} = …` says what one cell of a table is."""
        if head.op is not Op.INDEXED or definition(head, body, self.scope) or self.scope.definition(head.data):
            return False
        cell, previous = plain(head), self.passage.previous
        above = [previous.line.term] if previous and (self.chain.clause.connective or not previous.defines) else []
        if self.scope.value(cell) or any(cell in plain(term).walk() for term in (body, *above)):
            return False
        return self.cue is not Cue.FOLLOWS or not self._was_used(head)

    def _is_solved_for(self, head: Term) -> bool:
        """Whether the rows above are an equation in this name."""
        previous = self.passage.previous
        if previous is None or (previous.defines and not self.chain.clause.connective):
            return False
        above = previous.names.union(*(entry.names for entry in self.passage.siblings))
        return head.data in above or (self._was_used(head) and not previous.defines)

    def defines_right_side(self, position: int) -> bool:
        """`… = λ` may name what stands on its left."""
        left, right = self._sides(position)
        head = bare(right)
        if self.chain.signs[position] != "=" or self.is_result or not left.names or not self.is_new_name(head):
            return False
        if any(head.data in term.names for term in self.chain.terms[: position + 1]) or self._has_meaning(head):
            return False
        if position == 0 and left.op not in NAMED and (is_head(left) or self.following):
            return False  # it gives a value, or is an equation that the next rows solve
        return head.op is Op.APPLY or (not self.scope.mentioned_since(head.data) and not self.scope.about(head.data))

    def is_premise(self) -> bool:
        """Of the first sign."""
        if self.is_result:
            return False
        (head, right), single = self._sides(0), len(self.links) == 1
        if single and self.following and self.following.clause.connective:
            return True
        leads, trailer = self.passage.display.leads, self.passage.display.trailer
        if single and trailer and trailer.sentence.has_last_display_as_subject and not self._like_identity(0):
            return True
        if single and right == ZERO and leads and leads[-1].sentence.sets_to_zero:
            return True
        bounds_a_name = head.op in NAMED and self.links.relations[0] is not Op.EQ and not self._has_meaning(head)
        if bounds_a_name and head.data not in self.scope.reach(right.names):
            return not self._was_used(head) or (single and not right.names and self.cue is not Cue.FOLLOWS)
        if head.op in _DERIVATIVES and right.names and self.cue is not Cue.ASSUME:
            return False  # "set the derivative to zero" computes it first
        return single and (self.cue is Cue.ASSUME or (self.cue is Cue.DEFINE and not self._like_identity(0)))

    def is_assumed(self, position: int) -> bool:
        """ "We assume a = b = c" assumes both signs."""
        one_row = len(set(self.chain.clause.sign_rows)) == 1
        return self.cue is Cue.ASSUME and one_row and not self._like_identity(position)

    def is_worked_out(self, position: int) -> bool:
        """Within a definition or a hypothesis, a later `=` between the same symbols still is a calculation."""
        left, right = self._sides(position)
        return self.chain.signs[position] == "=" and left.names == right.names and not is_head(left)

    def _like_identity(self, position: int) -> bool:
        """Both sides have the same symbols, and it is not just an equation in one unknown."""
        sides = self._sides(position)
        left, right = (self.scope.reach(side.names) for side in sides)
        return left == right and (len(left) != 1 or any(side.ops & _COMPUTED for side in sides))

    def is_tentative(self, position: int) -> bool:
        """Whether a claim might as well be a premise that the prose does not announce."""
        left, single = self._sides(position)[0], len(self.links) == 1
        if self.passage.quoted:
            return True
        if single and self.following and self.following.clause.opens_row and not is_head(left):
            return True  # it may be an equation that the next rows solve
        if single and left.op in _DERIVATIVES and is_head(left) and self._sides(0)[1] == ZERO:
            return True
        names = left.names | self._sides(position)[1].names
        for_all = bool(names) and all(self.scope.symbols.is_marked(name, Mark.ARBITRARY) for name in names)
        if position > 0 or self._like_identity(position) or self.cue is Cue.FOLLOWS or (for_all and not is_head(left)):
            return False
        meanings = [entry.fact.statement for name in left.names if (entry := self.scope.definition(name))]
        if any(Op.PDF in meaning.ops for meaning in meanings):
            return True  # the text may parametrise the density in its own way
        named = is_head(left) and left.op is not Op.PDF
        if named and not left.ops.isdisjoint(_DERIVATIVES):
            return any(not self.scope.definition(inner.data) for inner in left.walk() if inner.op is Op.APPLY)
        return named or single

    def solved_equations(self) -> list[Entry]:
        """The differential equation, with its conditions, of which the text gives this as the solution."""
        head, leads = self._sides(0)[0], self.passage.display.leads
        if head.op is not Op.APPLY or len(self.links) > 1 or not (leads and leads[-1].sentence.gives_a_solution):
            return []
        stated = [
            entry for entry in self.scope.about(head.data) if entry.region.open and entry.fact.statement.op is Op.EQ
        ]
        equations = [entry for entry in stated if not entry.fact.statement.ops.isdisjoint(_DERIVATIVES)]
        return stated if len(equations) == 1 else []

    def stands_alone(self) -> bool:
        """Whether nothing in its structure says that the relation is meant for all values of its symbols."""
        left, right = self._sides(0)
        names = self.scope.reach(left.names | right.names)
        if not (left.args or right.args or names):
            return True  # 0 = 3 ends an argument by contradiction
        free = [name for name in names if not self.scope.definition(name)]
        unknown = any(inner.op is Op.APPLY and not self.scope.definition(inner.data) for inner in left.walk())
        evaluates = bool(left.ops & _COMPUTED) and not unknown and right != ZERO
        return not (evaluates or all(self.scope.symbols.is_marked(name, Mark.ARBITRARY) for name in free))

    def may_introduce(self) -> bool:
        """Of the first sign: one side is a named quantity for which this section has given no formula."""
        left, right = self._sides(0)
        named = left if left.names else bare(right)
        meanings = (self.scope.definition(name) for name in named.names)
        if named.op in _COMPUTED and named.op in right.ops & left.ops:
            return False  # a law of the operator is being applied
        return is_head(named) and not any(entry and entry.region.open for entry in meanings)

    def may_be_unasserted(self) -> bool:
        """It is asked about, supposed or spoken of; or it is a new equation for an unknown that has been solved for."""
        leads, trailer = self.passage.display.leads, self.passage.display.trailer
        if any(spoken.sentence.is_unreal for spoken in leads[-1:]):
            return True
        if any(spoken.sentence.asks for spoken in leads[-2:]):
            return True
        left, right = (side.names for side in self._sides(0))
        if self.passage.display.is_spoken_of and not any(map(self.scope.definition, left | right)):
            return True
        solved = (
            left == right and len(left) == 1 and self.scope.reach(left) == left and self.scope.definition(min(left))
        )
        return bool(solved or (trailer and trailer.sentence.has_last_display_as_subject))

    def is_solved_for(self, position: int) -> bool:
        """Of a link in one unknown, where the sentence speaks of its display, as "the solutions of" does."""
        names = {name for side in self._sides(position) for name in side.names}
        return len(names) == 1 and self.passage.display.is_spoken_of and not self.scope.definition(min(names))

    def antecedent(self) -> Relation | None:
        """The row that the first sign follows from, with or without an arrow."""
        previous, clause = self.passage.previous, self.chain.clause
        if previous is None or self.links.relations[0] not in words.COMPARISONS.values():
            return None
        if clause.connective:
            return previous
        if not (clause.opens_row and previous.chain.formula is self.chain.formula):
            return None
        own_case = any(self.passage.conditions_on(chain, 0) for chain in (self.chain, previous.chain))
        if own_case or previous.defines or self.is_result or self.chain.names.isdisjoint(previous.names):
            return None
        known = self.scope.reach(previous.names)
        strangers = [name for name in self.chain.names - known if not self.scope.definition(name)]
        if len(strangers) > _MOST_NEW_NAMES or (min(len(self.links), previous.signs) > 1 and strangers):
            return None
        left, above = plain(self._sides(0)[0]), previous.line.term
        if (above.op is Op.EQ) != (self.links.relations[0] is Op.EQ) and self.cue is not Cue.FOLLOWS:
            return None  # no rearrangement turns an equation into an inequality
        if strangers and above.args[1] == self._sides(0)[1] == ZERO:
            return None  # the next equation of a system
        if not is_head(left):
            return previous
        above_it = known.union(*(entry.names for entry in self.passage.siblings))
        if left.op is Op.SYMBOL and left.data not in above_it and self._has_meaning(left):
            return None  # the rows above say nothing of it
        if self.cue is Cue.ASSUME and self.is_premise() and is_head(previous.line.term.args[0]):
            return None  # the next equation of a system
        return (
            previous if left.op in (Op.SYMBOL, Op.INDEXED, Op.POW) or left in plain(previous.line.term).walk() else None
        )
