"""Runs the repair search on every step with a counterexample, and blames one line for each slip."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..model.audit import CheckedStep, Repair
from ..model.derivation import Derivation, Edit, Line, Replacement, Role, Step
from ..model.doubt import Ground, Reach, leeway
from ..model.evidence import AFTER, BEFORE, Candidate, Evidence
from ..model.runner import Failure, Runner
from ..repair.search import BrokenStep, Neighbour, Proposal, search
from ..repair.sites import difference
from ..terms.printing import to_tex
from ..terms.term import BINDERS, Op, Term, bare, node, plain
from .policy import judge
from .question import Question
from .weighing import Weight, doubts, ignored_definitions, is_calculation, weigh

_LONGEST_CARRY = 8
_SEARCH_BUDGETS = 3


@dataclass(frozen=True)
class Diagnosis:
    steps: tuple[str, ...]
    repairs: tuple[Repair, ...] = ()
    """The best one, then those that fit as well."""
    weight: Weight = Weight.NONE
    residual: Term | None = None
    bridged: bool | None = None
    unless: Term | None = None
    lost: Failure | None = None
    """Why the search gave no answer."""


class Chains:
    """Which steps meet in a line."""

    def __init__(self, steps: tuple[Step, ...]) -> None:
        linked = [step for step in steps if step.role is Role.STEP]
        self._into = {step.after.id: step for step in linked if step.after}
        self._out_of = {step.before.id: step for step in reversed(linked) if step.before}

    def previous(self, step: Step) -> Step | None:
        return self._into.get(step.before.id) if step.before else None

    def beside(self, step: Step) -> list[Step]:
        return [other for other in (self.previous(step), next(self.following(step), None)) if other]

    def name_at_head(self, step: Step) -> Term | None:
        """The symbol with which the earlier steps of its chain start."""
        seen = {step.id}
        while (earlier := self.previous(step)) and earlier.id not in seen:
            seen.add((step := earlier).id)
        head = plain(step.before.term) if step.before and len(seen) > 1 else None
        return head if head and head.op is Op.SYMBOL else None

    def following(self, step: Step) -> Iterator[Step]:
        seen = {step.id}
        while step.after and (later := self._out_of.get(step.after.id)) and later.id not in seen:
            seen.add(later.id)
            yield (step := later)


def diagnose(derivation: Derivation, evidence: Mapping[str, Evidence | Failure], runner: Runner) -> list[Diagnosis]:
    known = {name: found for name, found in evidence.items() if isinstance(found, Evidence)}
    chains = Chains(derivation.steps)
    broken = [step for step in derivation.steps if step.id in known and _needs_repair(step, known, chains)]
    broken_ids = {step.id for step in broken}
    later = [step for step in broken if (previous := chains.previous(step)) and previous.id in broken_ids]
    later_ids = {step.id for step in later}

    def propose(steps: list[Step]) -> list[Diagnosis]:
        tasks = [_broken_step(step, known, chains) for step in steps]
        outcomes = runner(search, tasks, "Searching for repairs", budgets=_SEARCH_BUDGETS) if tasks else []
        return [
            Diagnosis((step.id,), lost=outcome)
            if isinstance(outcome, Failure)
            else _diagnosis(derivation, step, known, chains, outcome)
            for step, outcome in zip(steps, outcomes, strict=True)
        ]

    # Mending the step into a wrong line often mends the step out of it, which then needs no search.
    proposals = propose([step for step in broken if step.id not in later_ids])
    mended = {name for proposal in proposals for name in proposal.steps}
    proposals += propose([step for step in later if step.id not in mended])
    chosen: list[Diagnosis] = []
    explained: set[str] = set()
    for proposal in sorted(proposals, key=lambda proposal: -len(proposal.steps)):
        if explained.isdisjoint(proposal.steps):
            chosen.append(proposal)
            explained.update(proposal.steps)
    return chosen


def _needs_repair(step: Step, known: Mapping[str, Evidence], chains: Chains) -> bool:
    if known[step.id].counterexample is None:
        return False
    if step.role is not Role.STEP:
        return step.role is Role.RESULT and step.general is not None
    if step.abstraction:
        return is_calculation(step)
    if leeway(step.doubts).reach < Reach.ANY or is_calculation(step):
        return True
    return any(_neighbour(other, known).broken for other in chains.beside(step))


def _neighbour(step: Step, known: Mapping[str, Evidence]) -> Neighbour:
    evidence = known.get(step.id)
    if evidence is None:
        return Neighbour(None)
    broken = evidence.counterexample is not None and not step.abstraction
    return Neighbour(_as_searched(step, evidence), broken, evidence.proof is not None and not broken)


def _as_searched(step: Step, evidence: Evidence) -> Question:
    """Without the definitions that its counterexample had to leave out."""
    return Question.of(step).forgetting(ignored_definitions(step, evidence))


def _broken_step(step: Step, known: Mapping[str, Evidence], chains: Chains) -> BrokenStep:
    assert step.before is not None and step.after is not None
    previous, evidence = chains.previous(step), known[step.id]
    following = []
    for later in chains.following(step):
        following.append(_neighbour(later, known))
        if len(following) == _LONGEST_CARRY or not following[-1].proved:
            break
    question = _as_searched(step, evidence)
    found = [doubt for doubt in doubts(step, evidence) if doubt.ground is not Ground.MENTION]
    return BrokenStep(
        question,
        (step.before.editable and step.role is Role.STEP, step.after.editable),
        _neighbour(previous, known) if previous else None,
        tuple(following),
        question.lemmas if evidence.proof or not question.open_world else frozenset(evidence.search.unconfirmed),
        open_to=leeway(found) if found or evidence.proof else None,
        restated=step.restated and all(id.rpartition(".")[0] != step.id.rpartition(".")[0] for id in step.continues),
    )


def _diagnosis(
    derivation: Derivation, step: Step, known: Mapping[str, Evidence], chains: Chains, outcome: Proposal
) -> Diagnosis:
    evidence, first_line = known[step.id], chains.previous(step) is None
    offered = [(c, repair) for c in outcome.candidates if (repair := _repair(derivation, step, chains, c))]
    of_step_before = bool(outcome.candidates) and outcome.candidates[0].mends_step_before
    if not offered:
        weight = weigh(step, evidence, detour=bool(outcome.bridged))
        residual, unless = (None, None) if of_step_before else (outcome.residual, outcome.unless)
        return Diagnosis((step.id,), (), weight, residual, outcome.bridged, unless)
    best, first = offered[0]
    beside = (_neighbour(other, known) for other in chains.beside(step))
    equals = {repair.replacement: repair for candidate, repair in offered if candidate.score == best.score}
    broken = tuple(entry.step.id for entry in first.mended)
    return Diagnosis(
        broken,
        tuple(equals.values()),
        weigh(step, evidence, best, first_line, beside_a_proof=any(other.proved for other in beside)),
        outcome.residual if best.mends_step_before == of_step_before else None,
        True if best.neighbour else None,
        outcome.unless,
    )


def _marked(line: Term, edit: Edit, side: int) -> Term:
    """The line before or after the edit, with the parts that differ marked."""
    marks = []
    for path, new in edit.changes:
        term = new if side == AFTER else line.at(path)
        differing = difference(line.at(path), new)[side]
        if term.op is Op.WHOLE or (path and line.at(path[:-1]).op in BINDERS and path[-1] == 0):
            marks.append((path, term))
        elif term not in differing and 0 < len(differing) < len(term.args):
            positions = {max(n for n, part in enumerate(term.args) if part == different) for different in differing}
            marks.append(
                (
                    path,
                    term.with_args(tuple(_mark(part) if n in positions else part for n, part in enumerate(term.args))),
                )
            )
        else:
            marks.append((path, _mark(term) if differing else term))
    return replace(edit, changes=tuple(marks)).apply(line)


def _mark(term: Term) -> Term:
    return node(Op.MARK, term)


def _spell(derivation: Derivation, line: Line, edit: Edit, relation: Op) -> Replacement | None:
    if derivation.spell is not None:
        return derivation.spell(line, edit)
    if edit.relation is not None:
        current = line.term.op if relation in (Op.IMPLIES, Op.IFF) else relation
        old, sign = (to_tex(node(op, 0, 0)).strip("0 ") for op in (current, edit.relation))
        return Replacement(old, sign)
    path, new = edit.changes[0]
    return Replacement(to_tex(bare(line.term.at(path))), to_tex(bare(new)))


def _mended_line(line: Line, edit: Edit, relation: Op) -> Line:
    follows = relation in (Op.IMPLIES, Op.IFF)
    term = Term(edit.relation, line.term.args) if edit.relation and follows else edit.apply(line.term)
    return replace(line, term=term, tex="")


def _mended(step: Step, side: int, edit: Edit, evidence: Evidence) -> CheckedStep:
    assert step.before is not None and step.after is not None
    lines = [step.before, step.after]
    lines[side] = _mended_line(lines[side], edit, step.relation)
    step = replace(step, before=lines[BEFORE], after=lines[AFTER])
    if edit.relation and step.relation not in (Op.IMPLIES, Op.IFF):
        step = replace(step, relation=edit.relation)
    return CheckedStep(step, judge(step, evidence))


def _repair(derivation: Derivation, step: Step, chains: Chains, candidate: Candidate) -> Repair | None:
    line, edit = (step.before, step.after)[candidate.side], candidate.edit
    assert line is not None
    replacement = _spell(derivation, line, edit, step.relation)
    if replacement is None or plain(edit.apply(line.term)) == chains.name_at_head(step):  # it would mend any line
        return None
    mended = [_mended(step, candidate.side, edit, candidate.evidence)]
    beside = chains.previous(step) if candidate.side == BEFORE else next(chains.following(step), None)
    if candidate.neighbour and beside:
        mended.insert(candidate.side, _mended(beside, 1 - candidate.side, edit, candidate.neighbour))
    carried = [
        _spell(derivation, later.after, follow_up, later.relation)
        for later, follow_up in zip(chains.following(step), candidate.follow_ups, strict=False)
        if later.after
    ]
    before, after = (_marked(line.term, edit, side) for side in (BEFORE, AFTER))
    if edit.relation and step.relation in (Op.IMPLIES, Op.IFF):
        after = Term(edit.relation, after.args)
    return Repair(
        edit.kind, line, replacement, before, after, tuple(mended), edit.relation, tuple(filter(None, carried))
    )
