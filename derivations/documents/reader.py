"""Walks through a document, keeping track of sections, theorems and proofs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ...symbolic.derivation import Problem, Role, Step
from ...symbolic.term import Op, bare
from .blocks import Boundary, Heading
from .chains import Chain, enumerates, statements
from .directives import Skip
from .knowledge import Listener
from .meaning import Types
from .outline import Item, Said, Shown
from .passage import Numbering, Passage, Relation
from .scope import Entry, Kind, Region, Scope, is_simple_range
from .sentences import Cue
from .sizes import Sizes
from .spelling import Speller
from .steps import ChainReader

_INNER_LEVEL = 10
_CONDITION_WORDS = re.compile(r"\b(for|if|when|whenever|provided|since|because|using|as|given)\b")
_DEFINING_WORDS = re.compile(r"\b(where|with|s\.t|such that|subject to)\b")
_THEN = re.compile(r"\b(then|it holds|we have|it follows)\b")


class Reader:
    def __init__(self, speller: Speller, numbering: Numbering) -> None:
        self.scope, self.speller, self.numbering = Scope(), speller, numbering
        self.problems: list[Problem] = []
        self._steps: list[tuple[int, int, Step]] = []
        self._types = Types(Sizes())
        self._local: dict[Shown | None, list[Entry]] = {}
        self._skips: list[Skip] = []
        self._used_skips: set[Skip] = set()
        self._numbers: dict[Shown, list[str]] = {}
        self._part = ""
        """`premises` or `conclusion` of a theorem, `after` it, `proof`, or none."""
        self._results: list[Passage] = []
        self._proof_start = 0
        self._previous: Relation | None = None

    def read(self, items: Iterable[Item]) -> list[Step]:
        everything = list(items)
        for shown in sorted((item for item in everything if isinstance(item, Shown)), key=lambda item: item.order):
            self._numbers[shown] = self.numbering.number_rows(shown)
        for position, item in enumerate(everything):
            self._take(item, everything[position + 1 : position + 40])
        self._close_theorem()
        self.problems += [skip.origin for skip in self._skips if skip not in self._used_skips and not skip.shared]
        return [step for _, _, step in sorted(self._steps, key=lambda entry: entry[:2])]

    def _take(self, item: Item, ahead: Sequence[Item]) -> None:
        if isinstance(item, Heading):
            self._close_theorem()
            self.scope.enter(Region(item.level, item.title))
        elif isinstance(item, Boundary):
            self._boundary(item, ahead)
        elif isinstance(item, Said):
            self._sentence(item)
        elif isinstance(item, Shown):
            self._display(item)
        elif isinstance(item, Skip):
            self._skips.append(item)
        else:
            self.problems.append(item)

    def _boundary(self, boundary: Boundary, ahead: Sequence[Item]) -> None:
        if boundary.kind == "theorem" and not boundary.opens:
            self._part = "after"
        elif boundary.kind == "proof" and boundary.opens:
            if not self._part:
                self.scope.enter(Region(_INNER_LEVEL, "a proof", private=True))
            self._part, self._proof_start = "proof", len(self._steps)
        elif boundary.kind != "definition":
            self._close_theorem()
            if boundary.opens:
                self.scope.enter(Region(_INNER_LEVEL, f"a {boundary.kind}", private=True))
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
        types = said.display.types if said.display else self._types
        listener = Listener(self.scope, said, types, concluding=self._part == "conclusion")
        listener.listen()
        self.problems += listener.problems
        self._local.setdefault(said.display, []).extend(listener.local if said.display else ())

    def _display(self, shown: Shown) -> None:
        if self._part == "after":
            self._close_theorem()
        self._types = shown.types
        passage = self._passage(shown)
        for row in range(len(passage.numbers)):
            self.scope.labels |= {label: [] for label in passage.labels(row)}
        self._conditions(passage)
        qualifying = bool(shown.leads) and shown.leads[-1].sentence.qualifies_last_display
        if self._part == "conclusion" and shown.cue not in (Cue.DEFINE, Cue.ASSUME) and not qualifying:
            passage.role = Role.RESULT
            self._results.append(passage)
        else:
            passage.all_given = self._part in ("premises", "conclusion")
            self._chains(passage, [chain for chain in shown.chains if not _qualifies(chain)])
        self.scope.last_display = self.scope.now()

    def _passage(self, shown: Shown) -> Passage:
        numbers = self._numbers[shown]
        labels = [shown.formula.label, *(label for row in shown.layout.rows for label in row.labels)]
        line = shown.formula.source.place(shown.formula.start, shown.formula.start + 1).line
        title = next(filter(None, (*numbers, *labels)), "")
        local = self._local.pop(shown, [])
        passage = Passage(
            shown,
            self.numbering.unique(title or f"L{line}"),
            f"Eq. {title.removeprefix('eq:').removeprefix('eq-')}" if title else f"Line {line}",
            numbers,
            local,
        )
        passage.cases = list(local)
        for skip in self._skips:
            whole = skip.target in (*numbers, *labels) if skip.target else skip not in self._used_skips
            steps = {
                name
                for name in passage.ids.values()
                if skip.target and name.removeprefix(self.numbering.prefix) == skip.target
            }
            if whole or steps:
                passage.skipped |= {""} if whole else steps
                self._used_skips.add(skip)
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
            self._add(passage, ChainReader(self.scope, self.speller, passage, chain, None).read())
            added = [entry for entry in passage.local[count:] if entry.fact.step and not quoted]
            if rows != {last_row}:
                passage.by_row += [(chain.clause.sign_rows[0], entry) for entry in added]
                del passage.local[count:]
            else:
                passage.cases += added
            passage.quoted = quoted
        passage.all_given, passage.stated = False, []
        passage.previous = (
            self._previous if passage.shown.chains[:1] and passage.shown.chains[0].clause.connective else None
        )

    def _chains(self, passage: Passage, chains: list[Chain]) -> None:
        chains = [chain for chain in chains if chain.signs]
        for chain, following in zip(chains, [*chains[1:], None], strict=False):
            self._add(passage, ChainReader(self.scope, self.speller, passage, chain, following).read())
        for file in (*passage.postponed, *filter(None, [passage.solution])):
            file()
        self._previous = passage.previous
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
