"""Withdraws the proofs that beg the question: they lean on the statement itself, or on what its proof supposes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..model import verdict
from ..model.audit import CheckedStep
from ..model.derivation import Fact, Role
from ..model.verdict import Reason, Status
from ..terms.term import Op, Term, plain
from .dependence import HOLDS, Examine
from .policy import judge

_ARITHMETIC = (Op.ADD, Op.NEG, Op.MUL, Op.DIV)


def withdraw_repetitions(checked: dict[str, CheckedStep]) -> None:
    """A statement is not proved by having been made before. Only the link of a chain may just cite an equation."""
    lines = Counter(line.id for entry in checked.values() for line in (entry.step.before, entry.step.after) if line)
    for step, premises in [(entry.step, entry.verdict.premises) for entry in checked.values()]:
        if not (premises and step.claim and step.before and step.after):
            continue
        follows, is_result = step.relation in (Op.IMPLIES, Op.IFF), step.role is Role.RESULT
        if not (follows or is_result or lines[step.before.id] == lines[step.after.id] == 1):
            continue
        shown = plain(step.claim.args[1] if follows else step.claim)
        for fact in (fact for fact in premises if shown in _forms(fact.statement)):
            status = _standing(checked.get(fact.step))
            if status is Status.GIVEN and not is_result:
                checked[step.id] = CheckedStep(step, verdict.given("premise"))
            elif status not in HOLDS:
                detail = f"it only repeats {fact.name}, which is not established"
                checked[step.id] = CheckedStep(step, verdict.undecided(Reason.NEEDS_CONTEXT, detail))


def _standing(source: CheckedStep | None) -> Status:
    """A second formula that is given for a name makes the two formulas equal, though no line says so."""
    status = source.verdict.status if source else Status.GIVEN
    return Status.PROVED if source and source.step.restated and status is Status.GIVEN else status


def _forms(statement: Term) -> list[Term]:
    statement = plain(statement)
    if statement.op in (Op.EQ, Op.DEFINE):
        return [Term(Op.EQ, statement.args), Term(Op.EQ, statement.args[::-1])]
    return [statement, *(_forms(statement.args[1]) if statement.op is Op.FORALL else ())]


def withdraw_special_cases(checked: dict[str, CheckedStep], examine: Examine) -> None:
    """Check each result again without what was supposed in a proof, and without what was shown from that."""
    results = [entry for entry in checked.values() if entry.step.role is Role.RESULT]
    supposition = dict(_goals(checked, results))  # by step

    def behind(fact: Fact) -> Fact | None:
        return fact if fact.supposed else next(filter(None, map(supposition.get, fact.sources)), None)

    for entry in (entry for entry in checked.values() if entry.step.role is not Role.RESULT):
        if found := next(filter(None, map(behind, entry.verdict.premises)), None):
            supposition[entry.step.id] = found
    for step, outcome in ((entry.step, entry.verdict) for entry in results if entry.verdict.status in HOLDS):
        continued = [supposition[name] for name in step.continues if name in supposition]
        if not (cases := [*continued, *filter(None, map(behind, outcome.premises))]):
            continue
        step = replace(step, facts=tuple(fact for fact in step.facts if not behind(fact)))
        fresh = None if continued else judge(step, examine([step])[step.id])
        if fresh is None or fresh.status not in HOLDS:
            detail = f"it follows only from {cases[0].name}, which its proof supposes"
            fresh = verdict.undecided(Reason.NEEDS_CONTEXT, detail)
        checked[step.id] = CheckedStep(step, fresh)


def _goals(checked: dict[str, CheckedStep], results: Sequence[CheckedStep]) -> Iterator[tuple[str, Fact]]:
    """The first rows of arrows that have just a result's symbols. Such a proof works back from what it is to show."""
    for result in (entry.step for entry in results if entry.step.claim):
        sources = (checked[name].step for fact in result.facts for name in fact.sources if name in checked)
        for step in sources:
            if step.given == "premise" and step.claim and result.claim and step.claim.names == result.claim.names:
                if step.claim.op is not Op.EQ or plain(step.claim.args[0]).op in _ARITHMETIC:
                    yield step.id, Fact(f"step {step.id}", step.claim)
