"""Files what a chain states or shows, for the steps that come after it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ....symbolic.model.derivation import Fact, Role
from ....symbolic.terms.term import INTEGERS, NAMED, REALS, Op, Term, node, plain
from ..context.assertions import adopt, entry_for, implied_entries, independence_entries, points_in
from ..context.conditions import note_limits, unread_ranges
from ..context.definitions import definition, is_head, noise_of, unknowns
from ..context.ranges import parameters, ranges_in
from ..context.scope import Entry, FactKind, Scope, Value
from ..context.usual import adopt_usual_meanings
from ..formulas.chains import enumerates, statements
from ..formulas.lexemes import Lead
from ..prose.remarks import limits_a_relation
from ..prose.sentences import Cue
from ..sources.stream import spelled
from ..symbols.table import Mark
from .links import Links
from .passage import Relation

_LONGEST_HISTORY = 50
_UPDATES = ("\\leftarrow", "\\gets", "\\coloneq")


def _overwrites(statement: Term) -> bool:
    """x ← x − ηg does, and neither x_{t+1} ← x_t − ηg nor f(x) := ax does."""
    target, value = map(plain, statement.args)
    if target.op is Op.APPLY:
        return target.data in value.names
    return target in value.walk() if target.op is Op.INDEXED else bool(target.names & value.names)


class Recorder:
    def __init__(self, scope: Scope, links: Links, solving: bool) -> None:
        self.scope, self.links, self.passage, self.chain = scope, links, links.passage, links.chain
        self.solving = solving
        """The chain is one of a run of rows that rearrange an equation."""
        self.history: tuple[str, ...] = ()
        """The earlier steps that the chain continues."""
        self.givens = 0
        self.defines = False
        self._first_given: Entry | None = None
        headings = {chain.clause.heading for chain in self.passage.display.chains} - {""}
        heading = self.chain.clause.heading
        self._is_hypothesis = bool(heading) and (len(headings) > 1 or heading.startswith("H"))
        remarks = map(spelled, self.chain.clause.remarks.values())
        display = self.passage.display
        after = [display.trailer] if display.trailer and display.trailer.sentence.text[:1].islower() else []
        self._around = [*display.leads[-1:], *after]
        self._is_limited = any(map(limits_a_relation, [*remarks, *(spoken.sentence.text for spoken in after)]))

    def implied(self) -> None:
        signs = self.chain.signs
        laws = [
            law for position, sign in enumerate(signs) if sign == "\\sim" for law in statements(self.chain, position)
        ]
        for entry in implied_entries(self.scope, [*self.chain.terms, *laws], self.passage.display.sorts):
            self._file(entry)
        for entry in independence_entries(self.scope, self.chain):
            self._file(entry)
        adopt_usual_meanings(self.scope, self.chain)

    def given(self, position: int, may_define: bool = True, reverse: bool = False) -> str:
        """File a sign that is taken on trust, and say as what."""
        kind = "definition" if reverse else "premise"
        for statement in statements(self.chain, position):
            if reverse or self.chain.signs[position] == "\\eqqcolon":
                statement = statement.with_args(statement.args[::-1])
            if self.chain.signs[position] in _UPDATES and _overwrites(statement):
                for name in statement.args[0].names:
                    self.scope.forget(name)  # x ← x − ηg is no equation
                continue
            # g⁻¹(Y) := X would make g⁻¹ a constant.
            defines = (
                may_define and not (reverse and statement.args[0].op is Op.APPLY) and not self.chain.clause.heading
            )
            name, step = self.links.citation(position), self.links.ids[position]
            points = points_in(self.scope, statement, self._around, self.chain.notation)
            entry = entry_for(self.scope, statement, name, step, defines and not self._is_limited, points)
            kind = "definition" if entry.kind is FactKind.DEFINITION else kind
            entry.ranges = self._ranges(entry)
            entry.noise = noise_of(entry.fact.statement, self.passage.display.sorts)
            if self.solving and len(self.links) == 1 and not (self.passage.quoted or self.passage.all_given):
                self.passage.postponed.append(partial(self._file_solved, entry, statement))
                continue
            if self._is_hypothesis:
                self.scope.restrict(statement.args[0].names, f"{self.links.citation(position)} is a hypothesis")
            entry = self._file(entry, position)
            if entry.head and entry.head.op is Op.APPLY:  # a displayed table is mostly meant for each of its cells
                note_limits(self.scope, entry, self.passage.display.leads[-1:])
            if position == 0:
                self._first_given = entry
        self.givens += 1
        return kind

    def _ranges(self, entry: Entry) -> tuple[Term, ...]:
        """f(x) = … for x > 0 says nothing of other x."""
        names, display = parameters(entry.fact.statement), self.passage.display
        cases = [*self.passage.cases, *self.passage.conditions_on(self.chain, 0)]
        found = [case.fact.statement for case in cases if case.kind is FactKind.RANGE and case.names & names]
        counted = (each for chain in display.chains if enumerates(chain) for each in statements(chain, 0))
        found += (stated for stated in counted if stated.args[0].op is Op.SYMBOL and stated.args[0].data in names)
        around = (*display.leads[-1:], *display.qualifiers)
        found += (stated for spoken in around for stated in ranges_in(spoken, names))
        near = dict.fromkeys((*around, *self._around))
        own = (spoken for spoken in near if spoken.completed_by or spoken not in display.leads)
        found += (stated for spoken in own for stated in unread_ranges(spoken, entry, names))
        found += unread_ranges(display, entry, names)
        return tuple(stated for stated in dict.fromkeys(found) if stated.args[-1] not in (REALS, INTEGERS))

    def unchecked(self, position: int) -> None:
        """File a claim that no engine can check, such as that X has some distribution."""
        for statement in statements(self.chain, position) if self.passage.role is Role.STEP else ():
            fact = Fact(self.links.citation(position), statement, self.links.ids[position], lemma=True)
            self._file(self.scope.entry(fact, FactKind.PREMISE), position)

    def _alternatives(self) -> None:
        """Two equations that are assumed with "or" between them, often as two forms of one."""
        chains = self.passage.display.chains
        if len(chains) == 2 and self.chain is chains[1] and Lead.ALTERNATIVE in self.chain.clause.lead:
            links = [link for chain in chains if chain.signs == ["="] and (link := chain.link(0))]
            if len(links) == 2 and self.givens and self.passage.cue(self.chain) is Cue.ASSUME:
                statement = node(Op.OR, *(node(Op.EQ, *link) for link in links))
                entry = self.scope.entry(Fact(self.links.citation(0), statement, self.links.ids[0]), FactKind.PREMISE)
                self._file(replace(entry, ranges=self._ranges(entry)))

    def conclude(self) -> None:
        scope, passage, links = self.scope, self.passage, self.links
        self._alternatives()
        whole = links.statement(0, len(links))
        asserted = passage.skipped.isdisjoint(links.ids) and not (passage.erroneous or self.chain.clause.heading)
        if passage.role is Role.STEP and asserted:
            self._record_runs()
            if whole and whole.term.op is not Op.EQ and self.givens < len(links):
                self._lemma(whole.term, 0, len(links))
                self._record_bounds()
        elif asserted and whole and not passage.quoted and len(links.ids) > self.givens:
            fact = Fact(links.citation(0), whole.term, links.ids[-1], lemma=True, through=tuple(links.ids[:-1]))
            entry = scope.entry(fact, FactKind.LEMMA, plain(whole.term.args[0]))
            entry.ranges = self._ranges(entry)
            passage.conclusions.append((self.chain.clause.sign_rows[-1], entry))
        defines = self._first_given is not None and (self.defines or self._first_given.kind is FactKind.DEFINITION)
        through = (*self.history, *links.ids)[-_LONGEST_HISTORY:]
        passage.previous = (
            Relation(whole, through, defines, self.chain.names, len(links), self.chain) if whole else None
        )
        scope.mark(
            [name for name in self.chain.names if not scope.symbols.is_marked(name, Mark.DISPLAYED)], Mark.DISPLAYED
        )

    def _file(self, entry: Entry, position: int = 0) -> Entry:
        if self.passage.quoted or any(lead.sentence.is_counterfactual for lead in self.passage.display.leads[-1:]):
            self.passage.local.append(entry)
        elif self._is_limited:
            self.scope.restrict(
                entry.fact.statement.args[0].names, f"{entry.fact.name} is limited by words that were not read"
            )
        elif entry.kind is FactKind.RANGE and not entry.fact.step:
            entry = self.scope.keep(entry)
        elif entry.kind is FactKind.RANGE or not self._is_hypothesis:
            entry = self.scope.keep(entry) if entry.fact.lemma else adopt(self.scope, entry)
            self.passage.stated.append(entry)
        rows = self.chain.clause.sign_rows[position:] if entry.fact.step else []
        for label in dict.fromkeys(label for row in rows for label in self.passage.labels(row)):
            self.scope.labels.setdefault(label, []).append(entry)
        return entry

    def _file_solved(self, entry: Entry, statement: Term) -> Entry:
        """Once its rows are done, an equation that was solved binds only what cites it or follows on."""
        if entry.kind is not FactKind.DEFINITION or not statement.args[1].names:
            entry.kind, entry.fact = FactKind.SOLVING, replace(entry.fact, statement=statement, lemma=True)
            for old in self.scope.about(min(statement.names, default="")):
                old.alive &= old.kind is not FactKind.SOLVING or not old.names <= statement.names
        return self._file(entry)

    def _lemma(self, statement: Term, first: int, last: int) -> Entry:
        ids = self.links.ids
        through = (*(self.history if first == 0 else ()), *ids[first : last - 1])[-_LONGEST_HISTORY:]
        fact = Fact(self.links.citation(last - 1), statement, ids[last - 1], lemma=True, through=through)
        entry = self.scope.entry(fact, FactKind.SOLVING if self.solving else FactKind.LEMMA, plain(statement.args[0]))
        entry.ranges = self._ranges(entry)
        entry.points = parameters(statement) & {name for spoken in self._around for name in spoken.witnesses}
        if not self.solving:
            return self._file(entry, first)
        self.passage.solution = partial(self._file, entry, first)
        return entry

    def _record_bounds(self) -> None:
        """0 ≤ a ≤ 1 says more than that 0 ≤ 1."""
        links = self.links
        if len(links) == 2 and links.lines[1] and plain(links.lines[1].term).op in NAMED:
            for position in range(self.givens, 2):
                if link := links.statement(position, position + 1):
                    self._lemma(link.term, position, position + 1)

    def _record_runs(self) -> None:
        """Each quantity named in a run of equalities now has the run's last side as its value."""
        start = 0
        for end in range(len(self.links) + 1):
            exact = end < len(self.links) and not (end > start and self.links.may_round(end))
            if not exact or self.links.relations[end] is not Op.EQ or self.chain.signs[end] == "\\sim":
                for position in range(start, end):
                    self._record(position, end)
                start = end + 1

    def _record(self, first: int, last: int) -> None:
        start, line = self.links.lines[first], self.links.lines[last]
        named = start is not None and is_head(start.term)
        statement = self.links.statement(first, last) if named or first == 0 else None
        if statement is None or line is None:
            return
        all_given = self.givens == len(self.links)
        entry = self._first_given if all_given and last == 1 else self._lemma(statement.term, first, last)
        if entry is None or not named or self.passage.quoted or self._is_limited:
            return
        head, through = plain(statement.term.args[0]), (*entry.fact.through, entry.fact.step)
        self.scope.set_value(head, Value(line, through, entry, self.passage.display, self.passage.is_case, all_given))
        self._update_definition(head, line.term, entry)

    def _update_definition(self, head: Term, body: Term, entry: Entry) -> None:
        """After L := log p(y) = −n log σ − …, later steps need the formula. A restated name may have a new one."""
        old = self.scope.definition(head.data) if head.op in NAMED else None
        if old is None or old is entry or self.solving or self.passage.cases:
            return
        earlier = old.fact.statement.args[1]
        restated = self.passage.cue(self.chain) is not Cue.FOLLOWS and self._first_given is None
        if (restated or unknowns(body) < unknowns(earlier)) and (new := definition(head, body, self.scope)):
            updated = self.scope.entry(replace(entry.fact, statement=new), FactKind.DEFINITION, head)
            self.scope.keep(replace(updated, ranges=old.ranges if head == old.head else ()))
            if restated and not head.args and earlier.names.isdisjoint(body.names):
                # Two expressions for one quantity, with no symbol in common, are both meant to hold.
                both = replace(entry.fact, statement=node(Op.EQ, earlier, body))
                self._file(self.scope.entry(both, FactKind.LEMMA, plain(earlier)))
