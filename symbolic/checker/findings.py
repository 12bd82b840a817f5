"""Groups refuted steps by cause, and traces what each cause reaches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..model.audit import CheckedStep, Finding, Repair
from ..model.derivation import Derivation, Role, Step
from ..model.verdict import Status
from ..terms.printing import to_tex
from ..terms.term import BINDERS, Op, Term
from .diagnosis import Chains, Diagnosis

_LONGEST_QUOTE = 90
_CAUSES = {
    "sign": "A sign is wrong",
    "number": "A number is wrong",
    "constant": "A constant factor is wrong",
    "offset": "Something is off by a constant",
    "symbol": "A symbol is wrong",
    "index": "A sum or integral runs over the wrong variable",
    "subscript": "An index is wrong",
    "power": "A power or root is wrong",
    "factor": "A factor is missing or extra",
    "term": "A term is missing or extra",
    "function": "A function is missing or extra",
    "operator": "An operator is wrong",
    "order": "Two parts are swapped",
    "conjugate": "A conjugate is wrong",
    "transpose": "A transpose is missing or extra",
    "conditioning": "A density is conditioned wrongly",
    "phrase": "A part is miscopied",
    "relation": "The relation sign is wrong",
}


def findings(
    derivation: Derivation, checked: Mapping[str, CheckedStep], diagnoses: Sequence[Diagnosis]
) -> tuple[Finding, ...]:
    chains = Chains(derivation.steps)
    refuted = {name for name, entry in checked.items() if entry.verdict.status is Status.REFUTED}
    groups = _groups(checked, refuted, chains, {diagnosis.steps[0]: diagnosis for diagnosis in diagnoses})
    users = _users(checked)
    found = []
    for steps, diagnosis in groups:
        recovers = _recovers(steps, diagnosis, checked, chains)
        affected = [] if recovers else _affected(steps, users)
        fallen = [
            name
            for name in affected
            if checked[name].step.role is Role.RESULT and (name in refuted or checked[name].tainted_by)
        ]
        repair, *rivals = diagnosis.repairs or (None,)
        first = checked[steps[0]].step
        cause = cause_of(first, repair)
        also_broken = [name for name in fallen if name in refuted and not any(name in group for group, _ in groups)]
        dependents = [name for name in affected if checked[name].step.role is Role.STEP]
        found.append(
            Finding(
                (*steps, *also_broken),
                cause,
                repair,
                tuple(filter(None, rivals)),
                diagnosis.residual,
                recovers,
                tuple(fallen),
                tuple(dependents),
            )
        )
    explained = {name for finding in found for name in finding.steps}
    unexplained = [
        name for name, entry in checked.items() if name in refuted - explained and entry.step.role is Role.RESULT
    ]
    return (*found, *(Finding((name,), cause_of(checked[name].step, None)) for name in unexplained))


def _groups(
    checked: Mapping[str, CheckedStep], refuted: set[str], chains: Chains, diagnoses: Mapping[str, Diagnosis]
) -> list[tuple[list[str], Diagnosis]]:
    """Steps that one repair mends belong together, and so do neighbours that none mends."""
    groups: list[tuple[list[str], Diagnosis]] = []
    group_of: dict[str, tuple[list[str], Diagnosis]] = {}
    for name, entry in checked.items():
        if name not in refuted or name in group_of or (entry.step.role is not Role.STEP and name not in diagnoses):
            continue
        diagnosis = diagnoses.get(name, Diagnosis((name,)))
        previous = chains.previous(entry.step)
        group = group_of.get(previous.id) if previous and entry.step.role is Role.STEP else None
        if group and not group[1].repairs and not diagnosis.repairs:
            group[0].append(name)
        else:
            group = (list(diagnosis.steps), diagnosis)
            groups.append(group)
        group_of |= dict.fromkeys(group[0], group)
    return groups


def _users(checked: Mapping[str, CheckedStep]) -> dict[str, list[str]]:
    """For each step, the later ones that rest on it."""
    users: dict[str, list[str]] = {}
    for name, entry in checked.items():
        step = entry.step
        cited = step.rests_on if step.general is None else ()
        for source in (*cited, *step.continues, *entry.tainted_by) if step.role in (Role.STEP, Role.RESULT) else ():
            users.setdefault(source, []).append(name)
    return users


def _affected(steps: Sequence[str], users: Mapping[str, list[str]]) -> list[str]:
    reached = list(steps)
    for name in reached:
        reached += [user for user in dict.fromkeys(users.get(name, ())) if user not in reached]
    return reached[len(steps) :]


def _recovers(
    steps: Sequence[str], diagnosis: Diagnosis, checked: Mapping[str, CheckedStep], chains: Chains
) -> bool | None:
    later = [checked[step.id] for step in chains.following(checked[steps[-1]].step)]
    if any(entry.verdict.status not in (Status.PROVED, Status.CONDITIONAL) for entry in later):
        return None
    equalities = all(entry.step.relation in (Op.EQ, Op.IFF) for entry in (*later, *map(checked.__getitem__, steps)))
    if len(steps) == 2 and diagnosis.bridged is not None:
        return diagnosis.bridged or (False if equalities else None)
    first_line_blamed = any(repair.line == checked[steps[0]].step.before for repair in diagnosis.repairs[:1])
    return False if len(steps) == 1 and (equalities or not later) and not first_line_blamed else None


def cause_of(step: Step, repair: Repair | None) -> str:
    if index := _escaped_index(step):
        return f"The index ${index}$ is used outside the sum that it belongs to."
    if repair is None:
        return "The step does not hold, and no small edit mends it."
    old, new = (
        [to_tex(inner.args[0]) for inner in line.walk() if inner.op is Op.MARK]
        for line in (repair.before, repair.after)
    )
    gone, added = (", ".join(f"${tex}$" for tex in dict.fromkeys(texts)) for texts in (old, new))
    if not (gone or added) or max(len(gone), len(added)) > _LONGEST_QUOTE:
        return f"{_CAUSES[repair.kind]}."
    if not added or not gone:
        if repair.kind == "subscript":
            return f"An index is off by {gone or added}."
        part = "term" if repair.kind in ("term", "offset") else "factor"
        return f"The {part} {gone} is one too many." if gone else f"The {part} {added} is missing."
    return f"{_CAUSES[repair.kind]}: {gone} should be {added}."


def _escaped_index(step: Step) -> str | None:
    claim = step.claim
    if claim is None or step.relation in (Op.IMPLIES, Op.IFF):
        return None
    summed = [inner.args[0].data for inner in claim.walk() if inner.op in (Op.SUM, Op.PRODUCT)]
    left, right = claim.args[:2]
    return next((name for name in summed if name in left.names ^ right.names and _indexes(name, claim)), None)


def _indexes(name: str, term: Term) -> bool:
    """Whether the name stands free in a subscript."""
    if term.op in BINDERS and term.args[0].data == name:
        return False
    if term.op in (Op.INDEXED, Op.ENTRY):
        return name in term.names
    return any(_indexes(name, part) for part in term.args)
