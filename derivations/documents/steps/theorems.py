"""Walks through a document, keeping track of theorems and proofs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, filterfalse, groupby, takewhile

from ....symbolic.model.derivation import Problem, Role, Step
from ....symbolic.model.suspect import Silence, Suspect
from ....symbolic.terms.term import ORDERINGS, Op
from ..context import mentions, quantifiers
from ..context.branches import Branches
from ..context.conditions import note_conditions, unread_ranges
from ..context.definitions import is_head
from ..context.grounds import claimed_in_words, in_words
from ..context.ranges import listed_ranges, parameters, ranges_in
from ..context.scope import Entry, Scope, Setting
from ..context.sentences import SentenceReader
from ..context.settings import Statement, Statements, assume_conditions, claims_more
from ..context.turns import Footing, Turns
from ..context.witnesses import renew_constants
from ..formulas.chains import enumerates, statements
from ..formulas.lexemes import Lead, normal_tag
from ..formulas.vocabulary import COMPARISONS
from ..prose.directives import Allowance, Instruction, Skip, interpret
from ..prose.references import is_proof_title, opens_proof
from ..prose.sentences import Cue
from ..sources.blocks import Block, Boundary, Directive, Display, Formula, Heading, Prose, Reference
from ..symbols.elaboration import ElaboratedChain
from ..symbols.survey import Item, ParsedDisplay, ParsedSentence, Piece, Survey
from ..symbols.table import Mark, Region, SymbolTable
from .cases import end_cases, qualifies
from .faults import contained, formulas_of, surveyed
from .lints import lint
from .passage import Passage, Relation, number_rows, printed_numbers
from .signs import ChainReader
from .silences import silences
from .skips import Skips

_INNER_LEVEL = 10
_DEEPEST_SECTION = 4  # a deeper heading, such as that of a paragraph, may stand inside a proof


class DocumentReader:
    def __init__(self, document: str, prefix: str, taken: Counter[str]) -> None:
        """Names of displays start with `prefix`, and are counted in `taken`."""
        self._document, self._prefix, self._taken = document, prefix, taken
        self.scope = Scope(SymbolTable())
        self._survey = Survey(document, self.scope.symbols)
        self._skips = Skips()
        self._turns = Turns(self.scope)
        self._branches = Branches(self.scope)
        self.problems: list[Problem] = []
        self.suspects: list[Suspect] = []
        self.silences: list[Silence] = []
        self.passages: list[Passage] = []
        self.displays: dict[str, ParsedDisplay] = {}
        self._sentences: list[ParsedSentence] = []
        self._steps: list[tuple[int, int, Step]] = []
        self._local: dict[ParsedDisplay | None, list[Entry]] = {}
        self._numbers: dict[ParsedDisplay, list[str]] = {}
        self._numbered = map(str, count(1))
        self._part = ""
        """`premises` or `conclusion` of a theorem, `after` it, `proof`, or none."""
        self._results: list[Passage] = []
        self._unproved: dict[Statement, tuple[list[Passage], list[Step]]] = {}
        """The results of theorems whose proof may come later, and their steps in case that it does not."""
        self._announced: Sequence[Statement] = ()
        """The theorems that the heading promises to prove."""
        self._proof_start = 0
        self._statements = Statements(self.scope)
        self._theorem: Statement | None = None
        """The latest, while its proof may still follow."""
        self._assumption: Statement | None = None
        self._proofs: list[Setting] = []
        """For each proof that has not ended, what held when a lemma or a heading last interrupted it."""
        self._unassumed: list[Entry] = []
        """What the displays of the latest example state, other than by defining or assuming it."""
        self._previous: Relation | None = None
        """How the last display has ended."""
        self.after_display: Callable[[Passage], None] = lambda _: None
        """Called while the scope is as that display has left it."""

    def read(self, blocks: Iterable[Block | Instruction]) -> Iterator[Step]:
        """The steps in their order, but for those of a theorem, which wait for its proof."""
        section: list[tuple[int, Piece]] = []
        allowances: list[tuple[int, Allowance]] = []
        for position, block in enumerate(blocks):
            piece = interpret(block.content) if isinstance(block, Directive) else block
            if isinstance(piece, Heading):
                yield from self._section(surveyed(self._survey, section, self._document, self.problems))
                section = []
            elif isinstance(piece, Display):
                self._skips.meet_display(position)
            if isinstance(piece, Skip):
                self._skips.add(piece, position)
            elif isinstance(piece, Allowance):
                allowances.append((position, piece))
            elif isinstance(piece, Problem):
                self.problems.append(piece)
            else:
                section += ((position, each) for each in (piece, *_in_a_title(piece)))
        yield from self._section(surveyed(self._survey, section, self._document, self.problems))
        yield from (step for _, steps in self._unproved.values() for step in steps)
        self.problems += self._skips.unused()
        found = lint(self.passages, self._sentences, self.problems)
        self.suspects += (suspect for _, suspect in found)
        self.silences += silences(allowances, self.passages, found)

    def _section(self, items: Sequence[Item]) -> list[Step]:
        self._steps, self._proof_start = [], 0
        _note_uses(items)
        for display in sorted((item for item in items if isinstance(item, ParsedDisplay)), key=lambda item: item.order):
            self._numbers[display] = number_rows(display, self._numbered.__next__)
        for position, item in enumerate(items):
            with contained(formulas_of(item), self._document, self.problems):
                self._take(item, items[position + 1 : position + 40])
        with contained([passage.display.formula for passage in self._results], self._document, self.problems):
            self._interrupt()
        return [step for _, _, step in sorted(self._steps, key=lambda entry: entry[:2])]

    def _take(self, item: Item, ahead: Sequence[Item]) -> None:
        if isinstance(item, Heading):
            self._heading(item)
        elif isinstance(item, Boundary):
            self._boundary(item, ahead)
        elif isinstance(item, ParsedSentence):
            self._sentences.append(item)
            self._sentence(item)
        else:
            self._display(item)
            self.after_display(self.passages[-1])

    def _heading(self, heading: Heading) -> None:
        self.scope.enter(heading.level, heading.title)
        self._theorem, self.scope.standing = None, None
        self._turns.reset()
        self._branches = Branches(self.scope)
        if heading.level <= _DEEPEST_SECTION:
            self._proofs = []
        theorems = self._statements.theorems_in(heading.parts or [heading.title])
        self._announced = theorems if is_proof_title(heading.title) else ()
        if self._announced:
            self._statements.resume(theorems)
        self._carry_on()

    def _boundary(self, boundary: Boundary, ahead: Sequence[Item]) -> None:
        self.scope.case = []  # a hypothesis is no case that a later "otherwise" could end
        self._turns.reset()
        self._branches = Branches(self.scope)
        if boundary.kind == "assumption":
            self._assumption_boundary(boundary)
        elif boundary.kind == "theorem" and not boundary.opens:
            if self._theorem:
                self._theorem.setting = self.scope.setting()
            self._part = "after"
        elif _opens_proof(boundary):
            self._open_proof(self._statements.theorems_in(boundary.title))
            self._proofs.append(Setting())
        elif boundary.kind != "definition" and boundary.opens:
            self._interrupt()
            self.scope.enter(_INNER_LEVEL, f"a {boundary.kind}", private=True)
            self._theorem, self._unassumed = None, []
            for outer in self._proofs[-1:]:
                self.scope.resume(outer)
            if boundary.kind == "theorem":
                self._open_theorem(boundary, ahead)
        elif boundary.kind == "example" and any(map(_opens_proof, ahead[:1])):
            self._part = "after"  # the solution of an exercise works in its setting, without what it is to show
            for entry in self._unassumed:
                entry.alive = False
        elif boundary.kind != "definition":
            self._close_theorem()
            if boundary.kind == "proof":
                self._theorem, self._proofs = None, self._proofs[:-1]
            self._carry_on()

    def _open_theorem(self, start: Boundary, ahead: Sequence[Item]) -> None:
        sentences = [item.sentence for item in takewhile(_is_content, ahead) if isinstance(item, ParsedSentence)]
        self._part = "premises" if any(sentence.concludes for sentence in sentences) else "conclusion"
        self._theorem = Statement(start, set_aside=self._statements.not_assumed_in(sentences))
        self.scope.set_aside(self._theorem.set_aside)
        if original := self._statements.restated_by(start):
            self._theorem.original = original
            self._statements.resume([original])
        if not start.restates:
            self._statements.add(self._theorem)

    def _open_proof(self, theorems: Sequence[Statement]) -> None:
        """Without a title that names one, it proves the latest theorem."""
        latest = self._theorem
        if theorems and (latest is None or theorems not in ([latest], [latest.original])):
            self._interrupt()
        named = theorems or ([latest] if latest else [])
        proved = named or self._announced
        if not self._part:
            self.scope.enter(_INNER_LEVEL, "a proof", private=True)
            if named:
                self._statements.resume(named)
            if len(proved) == 1:
                self._results = self._unproved.pop(proved[0], ([], []))[0]
        for theorem in proved:
            assume_conditions(self.scope, theorem, is_alone=len(theorems or self._announced) < 2)
        self._part, self._proof_start = "proof", len(self._steps)

    def _assumption_boundary(self, boundary: Boundary) -> None:
        """One that is part of a theorem or an example ends with it. Any other stands for the rest of the document."""
        if boundary.opens:
            if self._part == "after":
                self._close_theorem()
            if not self.scope.region.private:
                self.scope.standing = Region(0, f"{boundary.name.capitalize()} {boundary.number}".strip())
            self._assumption = Statement(boundary, self.scope.standing)
        elif assumption := self._assumption:
            if assumption.region:
                assumption.setting = self.scope.setting(only=assumption.region)
                self._statements.add(assumption)
            self._assumption = self.scope.standing = None

    def _interrupt(self) -> None:
        if self._part == "proof" and self._proofs:
            self._proofs[-1] = self.scope.setting()
        self._close_theorem()

    def _carry_on(self) -> None:
        """With the proof that was interrupted, if there is one."""
        if self._proofs:
            self.scope.enter(_INNER_LEVEL, "a proof", private=True)
            self.scope.resume(self._proofs[-1])
            self._part, self._proof_start = "proof", len(self._steps)

    def _close_theorem(self) -> None:
        """A statement is checked last, against what its proof has shown."""
        proof = tuple(
            step.id for _, _, step in self._steps[self._proof_start :] if self._part == "proof" and not step.given
        )
        start = len(self._steps)
        for passage in self._results:
            is_offered, passage.rests_on = bool(passage.conclusions), proof
            self._chains(passage, [chain for chain in passage.display.chains if not qualifies(chain)])
            if not is_offered:
                self._offer(passage)
        if self._theorem and self._results and self._part != "proof":
            self._unproved[self._theorem] = self._results, [step for _, _, step in self._steps[start:]]
            del self._steps[start:]
        if self._theorem and self._theorem.claims:
            claims = map(self._theorem.with_hypotheses, self._theorem.claims)
            self.scope.labels.setdefault(normal_tag(self._theorem.start.label), []).extend(claims)
            self._theorem.claims = []
        self._results, self._part = [], ""
        self.scope.leave(_INNER_LEVEL)

    def _offer(self, result: Passage) -> None:
        """What a theorem concludes is a fact for the steps that cite it, or its equation."""
        label = normal_tag(self._theorem.start.label) if self._theorem else ""
        for row, entry in () if result.cases or result.display.is_denied else result.conclusions:
            entry = self._theorem.with_hypotheses(entry) if self._theorem else entry
            for name in dict.fromkeys(filter(None, (label, *result.labels(row)))):
                self.scope.labels.setdefault(name, []).append(entry)

    def _sentence(self, spoken: ParsedSentence) -> None:
        sentence, scope = spoken.sentence, self.scope
        stating = self._part in ("premises", "conclusion")
        if self._part == "premises" and sentence.concludes:
            self._part = "conclusion"
        elif not stating and opens_proof(sentence.text):
            # What it names after the first is what the proof draws on.
            if theorems := self._statements.theorems_in([*map(Reference, sentence.references[:1]), sentence.text]):
                self._open_proof(theorems[:1])
        scope.recent = scope.recent[1], scope.now()
        outer = scope.standing
        if spoken.stands_throughout and not scope.region.private:
            scope.standing = outer or scope.regions[0]
        elif self._part == "after" and scope.region.private:
            scope.standing = scope.regions[-2]  # the theorem stays open for its proof, but the text has left it
        sorts = spoken.display.sorts if spoken.display else spoken.sorts
        reader = SentenceReader(self.scope, spoken, sorts, concluding=self._part == "conclusion")
        contrary = self._turns.before(spoken)
        self._branches.before(spoken)
        arbitrary = {name for name in spoken.names if scope.symbols.is_marked(name, Mark.ARBITRARY)}
        note_conditions(scope, spoken)
        reader.read()
        chosen = (entry for entry in reader.stated[Footing.CHOSEN] if entry.head and entry.head.data in arbitrary)
        self._suppose([*reader.stated[Footing.SUPPOSED], *chosen], scope.stated_since(scope.recent[1]))
        if not (stating or self._assumption):
            self._turns.after(spoken, reader.stated)
            self._branches.after(spoken, (*reader.stated[Footing.TOLD], *reader.stated[Footing.TYPED]))
        for entry in (*scope.stated_since(scope.recent[1]), *reader.local):
            names = parameters(entry.fact.statement)
            listed = listed_ranges(spoken, entry.fact.statement)
            entry.ranges = (*ranges_in(spoken, names), *unread_ranges(spoken, entry, names), *listed)
        quantifiers.in_sentence(scope, spoken, list(scope.stated_since(scope.recent[1])))
        mentions.note_sentence(scope, spoken, stating)
        scope.standing = outer
        if stating:
            self._statements.adopt(sentence)
        elif not self._assumption:
            self._statements.withdraw(sentence)
        if self._part == "conclusion" and self._theorem and self._theorem.start.label:
            self._theorem.claims += claimed_in_words(scope, spoken)
        if stating and self._theorem and claims_more(spoken, concluding=self._part == "conclusion"):
            self._theorem.conditions.append([])
        self.problems += reader.problems
        self._local.setdefault(spoken.display, []).extend([*reader.local, *contrary] if spoken.display else ())

    def _display(self, display: ParsedDisplay) -> None:
        if self._part == "after":
            self._close_theorem()
            self._carry_on()
        passage = self._passage(display)
        self.passages.append(passage)
        for label in (label for row in range(len(passage.numbers)) for label in passage.labels(row)):
            self.scope.labels[label] = []
        note_conditions(self.scope, display)
        self._conditions(passage)
        passage.grounds = in_words(self.scope, display)
        qualifying = bool(display.leads) and display.leads[-1].sentence.qualifies_last_display
        predicates = any(lead.sentence.has_satisfies_as_main_verb for lead in display.leads[-1:])
        is_claimed = predicates and self._part == "conclusion"
        stated = self._assumption or qualifying or (display.cue in (Cue.DEFINE, Cue.ASSUME) and not is_claimed)
        if self._part == "conclusion" and self._theorem and not qualifying:
            self._theorem.conditions += [[*passage.local], *([entry] for _, entry in passage.by_row)]
        if self._part == "conclusion" and not stated:
            passage.role = Role.RESULT
            self._results.append(passage)
        else:
            passage.all_given = self._part in ("premises", "conclusion") or self._assumption is not None
            start = self.scope.now()
            self._chains(passage, [chain for chain in display.chains if not qualifies(chain)])
            written = [entry for entry in self.scope.stated_since(start) if entry.fact.step]
            self._suppose(written if display.cue is Cue.ASSUME else (), written)
            self._unassumed += () if stated else self.scope.stated_since(start)
        mentions.note(self.scope, () if passage.erroneous else filterfalse(qualifies, display.chains), display.cue)
        self.scope.end_display()
        if not passage.all_given:
            self._turns.after_display(display, passage.stated)
            self._branches.after_display(display, passage.stated)

    def _suppose(self, assumed: Iterable[Entry], stated: Iterable[Entry]) -> None:
        """Besides what a proof assumes, that is whatever it asserts of the result's own symbols, but for a formula."""
        if self._part != "proof":
            return
        names = {name for result in self._results for chain in result.display.chains for name in chain.names}
        asserted = (entry for entry in stated if entry.names <= names and _constrains(entry))
        for entry in (entry for entry in (*assumed, *asserted) if not (entry.fact.lemma and entry.fact.step)):
            entry.fact = replace(entry.fact, supposed=True)

    def _passage(self, display: ParsedDisplay) -> Passage:
        counted = self._numbers[display]
        numbers = printed_numbers(display, counted)
        labels = [display.formula.label, *(label for row in display.layout.rows for label in row.labels)]
        title = next(filter(None, (*numbers, *labels)), "")
        group = f"Eq. {title.removeprefix('eq:').removeprefix('eq-')}"
        aliases, local = [*filter(None, (*counted, *numbers, *labels))], self._local.pop(display, [])
        name = self._unique(self._prefix + next(filter(None, (*counted, *labels)), f"L{display.formula.line}"))
        self.displays[name] = display
        passage = Passage(
            display, name, group if title else f"Line {display.formula.line}", numbers, local, cases=[*local]
        )
        ids = passage.ids.values()
        passage.skipped = {id for id in ids if self._skips.names([id.removeprefix(self._prefix)], display.order)}
        if self._skips.whole_display(aliases, display.order):
            passage.skipped, passage.wholly_skipped = set(ids), True
        arrow = next((n for n, chain in enumerate(display.chains) if chain.clause.connective), 0)
        passage.quoted = display.cue is Cue.DOUBT or any("\\sim" in chain.signs for chain in display.chains[:arrow])
        if [lead.sentence.lower.strip(" ,") for lead in display.leads] == ["or"]:
            passage.quoted |= any(earlier.quoted for earlier in self.passages[-1:])  # after "either"
        passage.erroneous = display.is_quoted_mistake
        return passage

    def _unique(self, wanted: str) -> str:
        name = wanted
        while self._taken[name]:
            self._taken[wanted] += 1
            name = f"{wanted}~{self._taken[wanted]}"
        self._taken[name] = 1
        return name

    def _conditions(self, passage: Passage) -> None:
        """`where …` and `for x > 0` at the end of a row come into force before the row."""
        passage.all_given = True
        chains = passage.display.chains
        rows = {chain.clause.sign_rows[0] for chain in filter(qualifies, chains)}
        last_row = max((row for chain in chains for row in chain.clause.sign_rows), default=0)
        main_rows = {row for chain in chains if not qualifies(chain) for row in chain.clause.sign_rows}
        if rows.isdisjoint(main_rows):
            rows = {last_row}  # conditions on rows of their own are about the whole display
        for chain in filter(qualifies, chains):
            lasting = Lead.DEFINITION in chain.clause.lead or enumerates(chain) or self._part == "premises"
            quoted, passage.quoted = passage.quoted, passage.quoted or not lasting
            known = len(passage.local)
            self._add(passage, ChainReader(self.scope, passage, chain, None).read())
            added = [entry for entry in passage.local[known:] if entry.fact.step and not quoted]
            if rows != {last_row}:
                passage.by_row += [(chain.clause.sign_rows[0], entry) for entry in added]
                del passage.local[known:]
            else:
                passage.cases += added
            passage.quoted = quoted
        passage.all_given, passage.stated = False, []
        passage.previous = None
        if passage.display.chains[:1] and passage.display.chains[0].clause.connective:
            passage.previous = self._previous

    def _chains(self, passage: Passage, chains: list[ElaboratedChain]) -> None:
        chains = [chain for chain in chains if chain.signs]
        for chain, following in zip(chains, [*chains[1:], None], strict=False):
            self._add(passage, ChainReader(self.scope, passage, chain, following).read())
        for file in (*passage.postponed, *filter(None, [passage.solution])):
            file()
        self._previous = passage.previous
        quantifiers.in_display(self.scope, passage.display, passage.stated, passage.local)
        end_cases(self.scope, passage)
        for chain in chains[:1]:
            renew_constants(self.scope, passage.stated, chain.notation)

    def _add(self, passage: Passage, steps: list[Step]) -> None:
        for step in steps:
            self._steps.append((passage.display.order, int(step.id.rpartition(".")[2]), step))


def _note_uses(items: Sequence[Item]) -> None:
    spoken = (item for item in items if isinstance(item, ParsedDisplay | ParsedSentence))
    for sorts, stretch in groupby(spoken, key=lambda item: item.sorts):
        chains = [chain for item in stretch for chain in item.chains]
        stated = (found for chain in chains for sign in range(len(chain.signs)) for found in statements(chain, sign))
        sorts.note_uses([*(term for chain in chains for term in chain.terms), *stated])


def _constrains(entry: Entry) -> bool:
    statement = entry.fact.statement
    if statement.op is Op.MEMBER:
        return statement.args[1].op is Op.INTERVAL
    return statement.op in (*ORDERINGS, Op.HAS) or (statement.op is Op.EQ and not is_head(statement.args[0]))


def _opens_proof(item: Item) -> bool:
    return isinstance(item, Boundary) and item.kind == "proof" and item.opens


def _is_content(item: Item) -> bool:
    return not isinstance(item, Boundary | Heading)


def _in_a_title(piece: Piece) -> list[Prose]:
    """The relation in "The case q = 1" is not asserted, and yet all the section may rest on it."""
    formulas = (part for part in piece.parts if isinstance(part, Formula)) if isinstance(piece, Heading) else ()
    relations = (
        formula for formula in formulas if any(token.text.removesuffix("q") in COMPARISONS for token in formula.tokens)
    )
    return [Prose(("Whether ", formula, ".")) for formula in relations]
