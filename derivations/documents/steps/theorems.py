"""Walks through a section, keeping track of theorems and proofs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ....symbolic.model.derivation import Problem, Role, Step
from ....symbolic.terms.term import Op, bare
from ..anchors import name_of_display
from ..context.assertions import Listener
from ..context.scope import Entry, Kind, is_simple_range
from ..formulas.chains import Chain, enumerates, statements
from ..handover import Handover
from ..memory import Ledger
from ..prose.sentences import Cue
from ..sources.blocks import Boundary, Heading
from ..symbols.survey import Item, Said, Shown
from .passage import WHOLE_DISPLAY, Label, Passage, Relation, number_rows
from .signs import ChainReader
from .skips import Skipped

_INNER_LEVEL = 10
_CONDITION_WORDS = re.compile(r"\b(for|if|when|whenever|provided|since|because|using|as|given)\b")
_DEFINING_WORDS = re.compile(r"\b(where|with|s\.t|such that|subject to)\b")
_THEN = re.compile(r"\b(then|it holds|we have|it follows)\b")


class Reader:
    def __init__(self, section: int, next_level: int, skipped: Skipped, ledger: Ledger) -> None:
        self._section, self._next_level, self._skipped, self._ledger = section, next_level, skipped, ledger
        self._handover = Handover(section, ledger)
        self.scope = self._handover.scope
        self.problems: list[Problem] = []
        self.labels: list[Label] = []
        self._steps: list[tuple[int, int, Step]] = []
        self._local: dict[Shown | None, list[Entry]] = {}
        self._numbers: dict[Shown, list[str]] = {}
        self._numbered = 0
        self._part = ""
        """`premises` or `conclusion` of a theorem, `after` it, `proof`, or none."""
        self._results: list[Passage] = []
        self._proof_start = 0
        self._previous: list[Relation | None] = []
        """How each display so far has ended."""

    def read(self, items: Sequence[Item]) -> list[Step]:
        for shown in sorted((item for item in items if isinstance(item, Shown)), key=lambda item: item.order):
            self._numbers[shown] = number_rows(shown, self._next_number)
        for position, item in enumerate(items):
            self._take(item, items[position + 1 : position + 40])
        self._close_theorem()
        self.scope.leave(self._next_level)
        self._handover.finish()
        if self._previous:
            self._handover.end_on(self._previous[-1])
        return [step for _, _, step in sorted(self._steps, key=lambda entry: entry[:2])]

    def _next_number(self) -> str:
        self._numbered += 1
        number = str(int(self._ledger.read("equations") or 0) + self._numbered)
        self._ledger.write("equations", number)
        return number

    def _take(self, item: Item, ahead: Sequence[Item]) -> None:
        if isinstance(item, Heading):
            self.scope.enter(item.level, item.title)
        elif isinstance(item, Boundary):
            self._boundary(item, ahead)
        elif isinstance(item, Said):
            self._sentence(item)
        else:
            self._display(item)

    def _boundary(self, boundary: Boundary, ahead: Sequence[Item]) -> None:
        if boundary.kind == "theorem" and not boundary.opens:
            self._part = "after"
        elif boundary.kind == "proof" and boundary.opens:
            if not self._part:
                self.scope.enter(_INNER_LEVEL, "a proof", private=True)
            self._part, self._proof_start = "proof", len(self._steps)
        elif boundary.kind != "definition":
            self._close_theorem()
            if boundary.opens:
                self.scope.enter(_INNER_LEVEL, f"a {boundary.kind}", private=True)
            if boundary.opens and boundary.kind == "theorem":
                self._part = "premises" if _has_then(ahead) else "conclusion"

    def _close_theorem(self) -> None:
        """A statement is checked last, against what its proof has shown."""
        proof = tuple(
            step.id for _, _, step in self._steps[self._proof_start :] if self._part == "proof" and not step.given
        )
        for passage in self._results:
            passage.rests_on = proof
            self._chains(passage, [chain for chain in passage.shown.chains if not _qualifies(chain)])
        self._results, self._part = [], ""
        self.scope.leave(_INNER_LEVEL)

    def _sentence(self, said: Said) -> None:
        if self._part == "premises" and _THEN.search(said.sentence.lower):
            self._part = "conclusion"
        types = said.display.types if said.display else said.types
        listener = Listener(self.scope, said, types, concluding=self._part == "conclusion")
        listener.listen()
        self.problems += listener.problems
        self._local.setdefault(said.display, []).extend(listener.local if said.display else ())

    def _display(self, shown: Shown) -> None:
        if self._part == "after":
            self._close_theorem()
        passage = self._passage(shown)
        for label in (label for row in range(len(passage.numbers)) for label in passage.labels(row)):
            self.scope.labels[label] = []
        self._conditions(passage)
        qualifying = bool(shown.leads) and shown.leads[-1].sentence.qualifies_last_display
        if self._part == "conclusion" and shown.cue not in (Cue.DEFINE, Cue.ASSUME) and not qualifying:
            passage.role = Role.RESULT
            self._results.append(passage)
        else:
            passage.all_given = self._part in ("premises", "conclusion")
            self._chains(passage, [chain for chain in shown.chains if not _qualifies(chain)])
        self.scope.end_display()

    def _passage(self, shown: Shown) -> Passage:
        numbers = self._numbers[shown]
        labels = [shown.formula.label, *(label for row in shown.layout.rows for label in row.labels)]
        title = next(filter(None, (*numbers, *labels)), "")
        group = f"Eq. {title.removeprefix('eq:').removeprefix('eq-')}"
        local = self._local.pop(shown, [])
        passage = Passage(
            shown,
            name_of_display(self._section, shown.order),
            group if title else f"Line {shown.formula.line}",
            numbers,
            local,
        )
        self.labels.append(Label(shown.order, [*filter(None, (*numbers, *labels))], len(passage.ids)))
        passage.cases = list(local)
        passage.skipped = {
            "" if step == WHOLE_DISPLAY else f"{passage.name}.{step}"
            for position, step in self._skipped
            if position == shown.order
        }
        arrow = next((n for n, chain in enumerate(shown.chains) if chain.clause.connective), 0)
        passage.quoted = shown.cue is Cue.DOUBT or any("\\sim" in chain.signs for chain in shown.chains[:arrow])
        passage.erroneous = bool(shown.leads) and shown.leads[-1].sentence.quotes_an_error
        return passage

    def _conditions(self, passage: Passage) -> None:
        """`where …` and `for x > 0` at the end of a row come into force before the row."""
        passage.all_given = True
        chains = passage.shown.chains
        rows = {chain.clause.sign_rows[0] for chain in filter(_qualifies, chains)}
        last_row = max((row for chain in chains for row in chain.clause.sign_rows), default=0)
        main_rows = {row for chain in chains if not _qualifies(chain) for row in chain.clause.sign_rows}
        if rows.isdisjoint(main_rows):
            rows = {last_row}  # conditions on rows of their own are about the whole display
        for chain in filter(_qualifies, chains):
            lasting = bool(_DEFINING_WORDS.search(chain.clause.lead)) or enumerates(chain) or self._part == "premises"
            quoted, passage.quoted = passage.quoted, passage.quoted or not lasting
            count = len(passage.local)
            self._add(passage, ChainReader(self.scope, passage, chain, None).read())
            added = [entry for entry in passage.local[count:] if entry.fact.step and not quoted]
            if rows != {last_row}:
                passage.by_row += [(chain.clause.sign_rows[0], entry) for entry in added]
                del passage.local[count:]
            else:
                passage.cases += added
            passage.quoted = quoted
        passage.all_given, passage.stated = False, []
        passage.previous = None
        if passage.shown.chains[:1] and passage.shown.chains[0].clause.connective:
            passage.previous = self._previous[-1] if self._previous else self._handover.last_relation()

    def _chains(self, passage: Passage, chains: list[Chain]) -> None:
        chains = [chain for chain in chains if chain.signs]
        for chain, following in zip(chains, [*chains[1:], None], strict=False):
            self._add(passage, ChainReader(self.scope, passage, chain, following).read())
        for file in (*passage.postponed, *filter(None, [passage.solution])):
            file()
        self._previous.append(passage.previous)
        self._end_cases(passage)
        self._report_stray_errors(passage)

    def _end_cases(self, passage: Passage) -> None:
        """What was shown for one case is not known in general."""
        passage.cases += [entry for _, entry in passage.by_row]
        for entry in passage.stated if passage.cases else ():
            statement = entry.fact.statement
            parameters = (
                {parameter.data for parameter in bare(statement.args[0]).args} if statement.op is Op.DEFINE else set()
            )
            if all(case.kind is Kind.RANGE and case.names & parameters for case in passage.cases):
                for case in passage.cases:
                    self.scope.keep(case)  # f(x) = … for x > 0
            else:
                entry.alive = False
        for case in passage.cases:
            self.scope.tie(case.names, f"the case {case.fact.name} may still apply")

    def _report_stray_errors(self, passage: Passage) -> None:
        """An expression without a sign is no step, but a fault in it is not passed over."""
        for chain in passage.shown.chains:
            error = chain.sides[0].error
            if (
                not chain.signs
                and error
                and not chain.formula.error
                and ("closed" in str(error) or "closes" in str(error))
            ):
                place = passage.place(error.start, error.end)
                self.problems.append(Problem(str(error), place.file, place))

    def _add(self, passage: Passage, steps: list[Step]) -> None:
        for step in steps:
            self._steps.append((passage.shown.order, int(step.id.rpartition(".")[2]), step))


def _has_then(ahead: Sequence[Item]) -> bool:
    for item in ahead:
        if isinstance(item, Boundary | Heading):
            break
        if isinstance(item, Said) and _THEN.search(item.sentence.lower):
            return True
    return False


def _qualifies(chain: Chain) -> bool:
    """Whether a clause is a condition on its display, rather than one of its statements."""
    clause = chain.clause
    if not chain.signs or clause.connective or (chain.position == 0 and not clause.lead):
        return False
    if chain.position == 0 and clause.opens_row:
        return False
    if _CONDITION_WORDS.search(clause.lead) or _DEFINING_WORDS.search(clause.lead) or enumerates(chain):
        return True
    found = [statement for position in range(len(chain.signs)) for statement in statements(chain, position)]
    return (
        not clause.opens_row
        and not clause.lead.startswith(("and", "or"))
        and all(map(is_simple_range, found))
        and (bool(found) or chain.signs == ["\\in"])
    )
