"""Turns one chain into steps, one for each relation sign."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ....symbolic.model.derivation import Fact, Line, OpaqueAtom, Step
from ....symbolic.model.doubt import Doubt, Ground, Reach, doubt
from ....symbolic.terms.term import COMPARISONS, NAMED, ONE, ORDERINGS, ZERO, Op, Term, node, plain
from ....symbolic.theories.numbers.figures import with_figures
from ..context.assertions import restrict_by_set, restrict_by_unread
from ..context.definitions import definition, is_head
from ..context.grounds import beside_row, under_braces
from ..context.scope import Entry, FactKind, Scope, Value
from ..formulas import vocabulary as words
from ..formulas.chains import statements
from ..formulas.cursor import DOTS, is_uninterpreted
from ..formulas.letters import letter_of
from ..formulas.lexemes import Lead
from ..prose.sentences import Cue
from ..symbols.elaboration import ElaboratedChain
from ..symbols.table import Mark
from ..symbols.unification import vector_of
from .approximations import approximate_figure, decimals_in, expansion
from .claims import Claim, build
from .conclusions import Recorder
from .links import Links
from .passage import Passage, Relation
from .roles import Roles

_MOST_SIBLINGS = 4


def _is_alternative(part: ElaboratedChain, first: ElaboratedChain) -> bool:
    lead, arrow = part.clause.lead, first.clause.connective
    return not part.clause.opens_row and (
        Lead.ALTERNATIVE in lead
        or (bool(lead & (Lead.CONJUNCTION | Lead.COMMA)) and arrow is not None and arrow.text == "\\Leftrightarrow")
    )


def _is_marked_name(term: Term) -> bool:
    """As Cᵀ, C⁻¹ and −C are."""
    is_marked = term.op in (Op.NEG, Op.TRANSPOSE) or term.data in ("adjoint", "conj")
    is_marked |= term.op is Op.POW and term.args[1] == -ONE
    return (term.args[0] if is_marked else term).op is Op.SYMBOL


class ChainReader:
    def __init__(
        self, scope: Scope, passage: Passage, chain: ElaboratedChain, following: ElaboratedChain | None
    ) -> None:
        self.scope, self.passage, self.chain = scope, passage, chain
        if (following and _is_alternative(following, chain)) or Lead.ALTERNATIVE in chain.clause.lead:
            for side in chain.sides:
                side.remarks.opaque = "statements joined by “or”, or by “and” after ⇔"
        scope.mark([name for name in chain.names if words.UNDEFINED in letter_of(name)], Mark.DESCRIBED)
        self.links = Links(passage, chain)
        self.roles = Roles(scope, passage, self.links, following)
        arrows = chain.clause.connective or (following and following.clause.connective)
        self.recorder = Recorder(scope, self.links, solving=bool(arrows))
        self._own: list[Entry] = []
        """What the chain's first link gives to its later ones."""
        self._braces: dict[int, list[Entry]] = {}
        """By side, what the labels of its braces state."""
        self._stands_in: dict[int, Line] = {}
        """By position, the line for which a side is only a new name."""

    def read(self) -> list[Step]:
        self.recorder.implied()
        self._braces = under_braces(self.scope, self.chain)
        steps = [self._step(position) for position in range(len(self.links))]
        self.recorder.conclude()
        return steps

    def _step(self, position: int) -> Step:
        chain, passage, sign = self.chain, self.passage, self.chain.clause.signs[position]
        before, after = self.links.lines[position : position + 2]
        relation = self.links.relations[position]
        place = passage.place(sign.start, sign.end)
        step = Step(
            self.links.ids[position], place=place, group=passage.group, role=passage.role, rests_on=passage.rests_on
        )
        step = replace(step, equation=passage.equation(chain.clause.sign_rows[position]))
        if step.id in passage.skipped:
            return replace(step, given="skipped by a directive")
        if passage.erroneous:
            return replace(step, given="quoted as a mistake")
        if before is None or after is None:
            error = next(side.error for side in chain.sides[position : position + 2] if side.error)
            if position == 0 and self.roles.cue is not Cue.FOLLOWS:
                restrict_by_unread(self.scope, chain, f"{self.links.citation(0)} was not read")
            return replace(step, before=before, unread=str(error), caret=passage.place(error.start, error.end))
        step = self._with_remarks(step, position)
        shown = partial(replace, step, before=before, after=after, relation=relation or Op.EQ)
        if checked := self._inexact(step, Claim(chain, position, before, after, relation or Op.EQ)):
            return checked
        if sign.text in words.APPROXIMATE or (
            sign.text == "\\sim" and after.term.op not in (Op.DISTRIBUTION, Op.APPLY)
        ):
            return shown(given="premise" if sign.text == "\\sim" else "approximation", sign=sign.text)
        if any(side.remarks.approximate for side in chain.sides[position : position + 2]):
            return shown(given="approximation")
        if relation is None or relation in (Op.MEMBER, Op.DISTRIBUTED) or self.links.opaque(position, position + 1):
            return self._beyond_the_engines(position, shown(sign=sign.text), before)
        if position == 0 and (solution := self._solution(step)):
            return solution
        if position and passage.all_given and self.roles.is_worked_out(position):
            step = self._claim(step, Claim(chain, position, before, after, relation))
            self.recorder.given(position)
            return replace(step, tentative=True)
        if given := self._given(position, before):
            return shown(given=given)
        if position == 0 and (previous := self.roles.antecedent()):
            return self._consequence(step, previous)
        return self._claim(step, Claim(chain, position, self._stands_in.get(position, before), after, relation))

    def _inexact(self, step: Step, claim: Claim) -> Step | None:
        """An approximation that says how good it is."""
        position, sign = claim.position, self.chain.signs[claim.position]
        has_remainder = any(side.remarks.approximate for side in self.chain.sides[position : position + 2])
        if not (has_remainder or sign == "\\approx") or self.passage.all_given:
            return None
        if self.links.opaque(position, position + 1):
            return None
        if sign == "=" or (sign == "\\le" and has_remainder):
            return expansion(self.scope, self.passage, claim, step, self._is_stipulated(position))
        plain_figure = sign == "\\approx" and not has_remainder
        return approximate_figure(self.scope, self.passage, claim, step) if plain_figure else None

    def _with_remarks(self, step: Step, position: int) -> Step:
        remarks = [side.remarks for side in self.chain.sides[position : position + 2]]
        step = replace(step, notes=(*step.notes, *(remarks[0].notes | remarks[1].notes)))
        found = [atom for each in remarks for atom in each.atoms]
        if not found:
            return step
        atoms = tuple(OpaqueAtom(name, self.passage.place(e.start, e.end), str(e)) for name, e in found)
        notes = dict.fromkeys(f"`{atom.name[1:-1]}` is an opaque atom, since {atom.message}." for atom in atoms)
        return replace(step, atoms=atoms, caret=atoms[0].place, notes=(*step.notes, *notes))

    def _beyond_the_engines(self, position: int, step: Step, before: Line) -> Step:
        chain, roles = self.chain, self.roles
        is_range = len(self.links) == 2 and len(set(chain.clause.sign_rows)) == 1 and not chain.terms[1].args
        is_link = self.links.relations[position] in COMPARISONS and not is_range
        states = position == 0 or not (chain.signs[position] == "=" or is_link)
        is_unused, is_member = states and not any(statements(chain, position)), chain.signs[position] == "\\in"
        is_dotted = DOTS in chain.terms and all(term.op in NAMED for term in chain.terms[:2])
        if is_dotted or (is_unused and not is_member):
            restrict_by_unread(self.scope, chain, f"{self.links.citation(position)} says more than can be used")
        if is_unused and is_member:
            restrict_by_set(self.scope, chain, position)
        names = position == 0 and roles.is_new_name(before.term) and not is_uninterpreted(plain(before.term))
        asserted = roles.cue is not Cue.FOLLOWS or names
        premise = states and asserted and not roles.is_result and not chain.clause.connective
        obstacle = self.links.opaque(position, position + 1)
        sides, relation = chain.sides[position : position + 2], self.links.relations[position]
        provable = relation in COMPARISONS and not any(side.remarks.opaque for side in sides)
        if premise and (names or self._is_stipulated(position) or not (provable or step.atoms)):
            return replace(step, given=self.recorder.given(position))
        self.recorder.unchecked(position)
        if provable and relation and step.after:
            step = build(self.scope, self.passage, Claim(chain, position, before, step.after, relation, premise), step)
            if not step.unsupported:
                return replace(step, abstraction=obstacle, sign="")
        if step.atoms:
            return replace(step, unread=step.atoms[0].message)
        return replace(step, unsupported=f"no rule covers {obstacle or 'claims of this kind'}")

    def _is_stipulated(self, position: int) -> bool:
        """Whether the sign is a definition or premise, whatever its sides turn out to mean."""
        chain, roles = self.chain, self.roles
        if self.passage.all_given or chain.clause.heading or chain.signs[position] in words.DEFINING:
            return True
        return position == 0 and roles.cue in (Cue.ASSUME, Cue.DEFINE)

    def _given(self, position: int, before: Line) -> str:
        """File the link and say as what, if it is taken on trust."""
        roles, recorder = self.roles, self.recorder
        if position == 0 and roles.lists_values():
            self.scope.forget(plain(before.term).data)
            self.scope.restrict(before.term.names, f"{self.links.citation(0)} gives one of several values")
            recorder.givens += 1
            return "premise"
        if roles.defines(position):
            recorder.defines |= position == 0
            return recorder.given(position)
        follows = position == 0 and roles.antecedent() is not None
        exact = self.links.relations[position] not in (Op.OFFSET, Op.PROPORTIONAL)
        if self.chain.clause.heading or self.passage.all_given:
            return recorder.given(position) if exact else "premise"
        if roles.defines_right_side(position) and not (follows and len(self.links) == 1):
            self._stands_in[position + 1] = before
            return recorder.given(position, reverse=True)
        assumed = (position == 0 and roles.is_premise()) or (recorder.givens == position and roles.is_assumed(position))
        if follows or not assumed:
            return ""
        return recorder.given(position, may_define=False) if exact else "premise"

    def _solution(self, step: Step) -> Step | None:
        """A stated solution claims that the equations before it hold with it, and defines the function from here on."""
        equations, line = self.roles.solved_equations(), self.links.statement(0, 1)
        if not (equations and line and definition(line.term.args[0], line.term.args[1], self.scope)):
            return None
        for entry in equations:
            entry.alive = False
        self.recorder.given(0)
        met = node(Op.AND, *(entry.fact.statement for entry in equations))
        before, after = (Line(f"{line.id}:{n}", term, editable=False) for n, term in enumerate((line.term, met)))
        return build(self.scope, self.passage, Claim(self.chain, 0, before, after, Op.IMPLIES), step)

    def _claim(self, step: Step, claim: Claim) -> Step:
        claim.premises = [*self._own, *self._grounds(claim.position)]
        claim.tentative = claim.position not in self._stands_in and self.roles.is_tentative(claim.position)
        head = plain(claim.before.term)
        value = self.scope.value(head) if claim.position == 0 and is_head(head) and not self.passage.quoted else None
        if value is not None:
            if self.roles.is_result and value.given and plain(value.line.term) == plain(claim.after.term):
                detail = "the proof states this without deriving it"
                return replace(step, before=claim.before, after=claim.after, unsupported=detail)
            self._continue_from(value, claim)
        elif len(self.links) == 1 and ((unasserted := self.roles.may_be_unasserted()) or self.roles.stands_alone()):
            message = "a lone relation may be an equation to solve, an update or a quoted law"
            claim.doubts.append(doubt(Ground.PREMISE, message, (), Reach.ANY if unasserted else Reach.NONE))
        elif claim.position and self._only_names_before(claim.position, plain(claim.after.term)):
            claim.tentative = True
            claim.doubts.append(doubt(Ground.PREMISE, "it may give several names one value", (), Reach.ANY))
        elif claim.position == len(self.links) - 1 > 0 and self.roles.is_solved_for(claim.position):
            claim.doubts.append(doubt(Ground.PREMISE, "it may be an equation to solve", (), Reach.ANY))
        if claim.position == 0 and not claim.restated and self.roles.may_introduce():
            claim.doubts.append(Doubt(Ground.NAMED, "it may say what one of its sides is"))
        if why := self._why_a_statement(claim):
            claim.doubts.append(doubt(Ground.PREMISE, why, (), Reach.ANY))
        if claim.relation in ORDERINGS and self._orders_names(claim):
            claim.doubts.append(doubt(Ground.PREMISE, "it may say in what order the names lie", (), Reach.ANY))
        step = build(self.scope, self.passage, claim, step)
        return with_figures(step, decimals_in(self.chain)) if claim.relation is Op.EQ else step

    def _why_a_statement(self, claim: Claim) -> str:
        """What the form of an equation shows, if that is a statement about its symbols and no calculation."""
        scope, lines = self.scope, [plain(term) for term in self.chain.terms]
        if claim.relation is not Op.EQ or claim.restated or not self.chain.read:
            return ""
        left, right = lines[claim.position : claim.position + 2]
        earlier = scope.definition(left.data) if left.op is Op.SYMBOL and len(lines) == 2 else None
        if earlier and not earlier.region.open and self.roles.cue is not Cue.FOLLOWS:
            return "it may give the name a new meaning"
        value = scope.value(lines[0]) if claim.position and is_head(lines[0]) and not right.names else None
        if value and plain(value.line.term) == right:
            return "it may spell out an equation that the text has set"
        if any(map(scope.definition, left.names | right.names)):
            return ""
        are_values = left.op is right.op and left.op in (Op.APPLY, Op.PROBABILITY) and is_head(left) and is_head(right)
        if are_values and not lines[-1].names and not claim.position:
            return "it may give several quantities one value"
        letters = {letter_of(name) for line in lines for name in line.names}
        if len(lines) > 2 and len(letters) == 1 and all(map(_is_marked_name, lines)):
            return "it may list the laws of one symbol"
        return ""

    def _orders_names(self, claim: Claim) -> bool:
        sides = [plain(line.term) for line in (claim.before, claim.after)]
        are_names = all(side.op in (Op.SYMBOL, Op.INDEXED) for side in sides)
        return are_names and not all(self.scope.definition(side.data) for side in sides)

    def _only_names_before(self, position: int, after: Term) -> bool:
        """Before a formula, they must all have one letter above them, which is then hardly an exponent."""
        terms = [plain(line.term) if line else ZERO for line in self.links.lines[: position + 1]]
        raised = all(term.op is Op.POW and term.args[1] == terms[0].args[1] for term in terms)
        if raised and terms[0].args[1].op is Op.SYMBOL:
            return all(term.args[0].op in NAMED for term in terms)
        is_unknown = after.op in (Op.SYMBOL, Op.INDEXED) and not self.scope.definition(after.data)
        return (is_unknown or not after.names) and all(term.op in NAMED for term in terms[0 if terms[0].names else 1 :])

    def _grounds(self, position: int) -> list[Entry]:
        """The author's reasons for a link. After "Var(x) = σ²", that is also what the next link knows of σ²."""
        found = [*self.passage.grounds, *beside_row(self.scope, self.chain, position), *self._braces.get(position, ())]
        earlier = self.links.statement(position - 1, position) if position else None
        if earlier and earlier.term.op is Op.EQ and self.roles.is_unexplained_name(earlier.term.args[1]):
            fact = Fact(self.links.citation(position - 1), earlier.term, self.links.ids[position - 1], lemma=True)
            found.append(self.scope.entry(fact, FactKind.LEMMA, plain(earlier.term.args[0])))
        return found

    def _continue_from(self, value: Value, claim: Claim) -> None:
        """`L = …` after an earlier `L = …` is judged against that earlier line."""
        claim.before, claim.restated, claim.continues = value.line, True, value.through
        self.recorder.history = value.through
        old, new = ({vector_of(name) or name for name in line.term.names} for line in (value.line, claim.after))
        lone = (
            name for name in claim.after.term.names | value.line.term.names if (vector_of(name) or name) in old ^ new
        )
        since = [name for name in lone if self.scope.mentioned_since(name, value.entry.serial)]
        claim.doubts.append(
            doubt(Ground.EARLIER, "it restates an earlier equation", () if self.roles.is_result else since)
        )
        near = value.source is self.passage.display or value.source in self.passage.display.leads[-1:]
        constrains = value.given and claim.relation is not Op.EQ and not claim.after.term.names
        claim.tentative = self.roles.cue is not Cue.FOLLOWS and (constrains or not near)
        if claim.tentative:
            claim.doubts.append(doubt(Ground.PREMISE, "it may give the name a new meaning", (), Reach.ANY))
        is_worked_afresh = plain(claim.after.term).op in (Op.ADD, Op.MUL) and not (old or new or near)
        if is_worked_afresh and claim.relation is Op.EQ and plain(value.line.term).op is Op.NUMBER:
            claim.doubts.append(doubt(Ground.CASE, "it may work the name out for another case", (), Reach.ANY))
        if value.conditional or self.passage.is_case:
            claim.doubts.append(
                doubt(Ground.CASE, "one of the two equations is stated for a special case", (), Reach.ANY)
            )

    def _consequence(self, step: Step, previous: Relation) -> Step:
        passage, arrow, line = self.passage, self.chain.clause.connective, self.links.statement(0, 1)
        assert line is not None
        before, after = (line, previous.line) if arrow and arrow.text == "\\Leftarrow" else (previous.line, line)
        relation = Op.IFF if arrow and arrow.text == "\\Leftrightarrow" else Op.IMPLIES
        claim = Claim(self.chain, 0, before, after, relation, tentative=arrow is None or passage.quoted)
        claim.premises = passage.siblings if relation is Op.IMPLIES else []
        claim.antecedent = previous.through[-1:] if previous.signs == 1 else ()
        name = self.links.citation(0)
        if arrow is None and line.term.op in ORDERINGS and self.roles.cue is not Cue.FOLLOWS:
            claim.doubts.append(doubt(Ground.PREMISE, "it may be one more condition of a list", (), Reach.ANY))
        if arrow is None:
            above = Fact(name, previous.line.term, step.id, lemma=True, through=previous.through)
            passage.siblings = [*passage.siblings, self.scope.entry(above, FactKind.SOLVING)][-_MOST_SIBLINGS:]
        self.recorder.solving, self.recorder.history = True, previous.through
        self._own.append(self.scope.entry(Fact(name, line.term, step.id, lemma=True), FactKind.SOLVING))
        return build(self.scope, passage, claim, step)
