"""Theorems and assumptions by label and number, each with what held in it, so that a later proof can take it up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ....symbolic.model.derivation import Fact
from ..formulas.lexemes import normal_tag
from ..prose.references import is_restatement, numbered, supposed, withdrawn
from ..prose.sentences import Cue, Sentence
from ..sources.blocks import Boundary, Part, Reference
from ..symbols.survey import ParsedSentence
from ..symbols.table import Region
from .scope import Entry, FactKind, Scope, Setting, as_equation, is_special_case


@dataclass(eq=False)
class Statement:
    """A theorem or an assumption."""

    start: Boundary
    region: Region | None = None
    """That of an assumption."""
    setting: Setting = field(default_factory=Setting)
    """For a theorem, all that was in force at its end. For an assumption, what it says itself."""
    set_aside: Sequence[Region] = ()
    """The standing assumptions that a theorem does without."""
    original: "Statement | None" = None
    """The theorem that it restates."""
    claims: list[Entry] = field(default_factory=list)
    """What its sentences conclude, until its proof has ended."""
    conditions: list[list[Entry]] = field(default_factory=list)
    """For each thing that it concludes, those under which it does."""

    def with_hypotheses(self, result: Entry) -> Entry:
        own = (entry for entry in self.setting.entries if entry.region.private and is_special_case(entry))
        stated = (Fact(entry.fact.name, as_equation(entry.fact.statement)) for entry in own if not entry.fact.lemma)
        result.hypotheses = tuple(stated)
        return result


def claims_more(spoken: ParsedSentence, concluding: bool) -> bool:
    """Whether a sentence of a theorem may do more than set the scene, or give the conditions of a display."""
    cues = {each.stance.cue for each in spoken.declarations if each.traits or each.unread}
    slots = (slot for slot, chains in enumerate(spoken.formulas) if any(chain.signs for chain in chains))
    cues |= {spoken.meaning.stance(slot).cue for slot in slots}
    if spoken.display is None:
        return concluding or not cues <= {Cue.DEFINE, Cue.ASSUME}
    is_apart = spoken in spoken.display.leads[:-1] and Cue.CASE in cues
    is_apart |= spoken in spoken.display.qualifiers and not spoken.meaning.only_qualifies
    return is_apart or "turn" in spoken.meaning.links or not cues <= {Cue.DEFINE, Cue.ASSUME, Cue.CASE}


def assume_conditions(scope: Scope, theorem: Statement, is_alone: bool) -> None:
    """The proof of "if x > 0, then …" has x > 0. If the theorem concludes more, it may have it for a part only."""
    for entry in (entry for entries in theorem.conditions for entry in entries):
        if is_alone and len(theorem.conditions) == 1:
            scope.keep(replace(entry, region=scope.region))
        else:
            scope.restrict(entry.names, f"the case {entry.fact.name} may still apply")


class Statements:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._labelled: dict[str, Statement] = {}
        self._numbered: dict[str, list[Statement]] = {}
        self._assumptions: list[Statement] = []

    def add(self, statement: Statement) -> None:
        start, label = statement.start, normal_tag(statement.start.label)
        if label:
            self._labelled[label] = statement
        self._numbered.setdefault(start.number, []).append(statement)
        if start.kind == "assumption":
            self._assumptions.append(statement)
            if label:
                self._scope.labels[label] = list(statement.setting.entries)

    def cited(self, labels: Iterable[str], text: str = "") -> list[Statement]:
        found = [self._labelled[label] for label in labels if label in self._labelled]
        for word, number in numbered(text):
            # Environments are named `thm`, `lem` or `ass`, and each may have a counter of its own.
            alike = [known for known in self._numbered.get(number, ()) if known.start.name.lower()[:2] == word[:2]]
            found += alike[-1:]
        return list(dict.fromkeys(found))

    def theorems_in(self, title: Sequence[Part]) -> list[Statement]:
        labels = [normal_tag(part.label) for part in title if isinstance(part, Reference)]
        # Beside a label, a typed number is that of another document.
        text = "" if labels else " ".join("".join(part for part in title if isinstance(part, str)).split())
        return [statement for statement in self.cited(labels, text) if statement.start.kind == "theorem"]

    def restated_by(self, start: Boundary) -> Statement | None:
        if start.restates:
            first = replace(start, restates=False)
            return next((known for known in self._numbered.get(start.number, ()) if known.start == first), None)
        # A title such as "Extension of Theorem 2" does not say that its hypotheses hold.
        named = self.theorems_in(start.title)
        plain_title = is_restatement("".join(part for part in start.title if isinstance(part, str)))
        return named[0] if len(named) == 1 and plain_title else None

    def resume(self, theorems: Sequence[Statement]) -> None:
        """One proof of several theorems may use only what they have in common."""
        first, *others = (theorem.setting for theorem in theorems)
        theirs = [{entry.fact.statement for entry in setting.entries} for setting in others]
        common = tuple(entry for entry in first.entries if all(entry.fact.statement in known for known in theirs))
        self._scope.set_aside(region for theorem in theorems for region in theorem.set_aside)
        self._scope.resume(replace(first, entries=common))

    def not_assumed_in(self, sentences: Sequence[Sentence]) -> list[Region]:
        """A theorem that names some of the assumptions does without the others."""
        cited = {known for sentence in sentences for known in self.cited(sentence.references, sentence.text)}
        if cited.isdisjoint(self._assumptions):
            return []
        adopted = {known for sentence in sentences for known in self.cited(*supposed(sentence))}
        return [statement.region for statement in self._assumptions if statement.region and statement not in adopted]

    def withdraw(self, sentence: Sentence) -> None:
        """After "without Assumption 2", that one is only on offer until the section ends."""
        self._scope.set_aside(each.region for each in self.cited(*withdrawn(sentence)) if each.region)

    def adopt(self, sentence: Sentence) -> None:
        """Put in force what a hypothesis cites: assumptions, the setting of another theorem, or equations."""
        labels, words = supposed(sentence)
        for statement in self.cited(labels, words):
            self._scope.resume(statement.setting, overrule=False)
        equations = (entry for label in labels for entry in self._scope.labels.get(label, ()))
        stated = tuple(entry for entry in equations if entry.kind is not FactKind.SOLVING)
        if stated:
            self._scope.resume(Setting(stated), overrule=False)
