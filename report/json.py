"""The audit as one JSON object. Outside scripts rely on these fields: add some, but change none."""

from __future__ import annotations

import json
from typing import Any

from .. import __version__
from ..symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from ..symbolic.model.derivation import Fact, Place, Problem, Replacement
from ..symbolic.model.evidence import Counterexample
from ..symbolic.model.suspect import Suspect
from ..symbolic.model.verdict import Reason, Status
from ..symbolic.terms.printing import to_tex
from .fingerprints import news
from .outline import MAIN_ROLES, Outline

SCHEMA = 1


def render(audit: Audit) -> str:
    # ASCII survives any locale, and leaves no control character for a terminal to act on.
    return json.dumps(as_dict(audit), indent=1).replace("\x7f", r"\u007f") + "\n"


def as_dict(audit: Audit) -> dict[str, Any]:
    outline = Outline(audit)
    findings, suspects = news(outline)
    return {
        "schema": SCHEMA,
        "version": __version__,
        "title": audit.derivation.title,
        "files": list(audit.derivation.files),
        "complete": audit.complete,
        "summary": {
            "steps": len(outline.main),
            "verdicts": {status.value: outline.statuses[status] for status in Status},
            "reasons": {reason.value: outline.reasons[reason] for reason in Reason},
            "suspects": len(suspects),
            "known": len(audit.known),
        },
        "steps": [_step(entry) for entry in outline.main],
        "findings": [_finding(finding) for finding in findings],
        "suspects": [_suspect(suspect) for suspect in suspects],
        "supplements": [_step(entry) for entry in audit.steps if entry.step.role not in MAIN_ROLES],
        "stepless": [_place(place) for place in audit.derivation.stepless],
        "problems": [_problem(problem) for problem in audit.derivation.problems],
    }


def _place(place: Place | None) -> dict[str, Any]:
    return {field: getattr(place, field, None) for field in ("file", "line", "column")}


def _step(entry: CheckedStep) -> dict[str, Any]:
    step, verdict = entry.step, entry.verdict
    return {
        "id": step.id,
        **_place(step.place),
        "verdict": verdict.status.value,
        "reason": verdict.reason.value if verdict.reason else None,
        "needs": [fact.name for fact in verdict.needs],
        "counterexample": _counterexample(verdict.counterexample) if verdict.counterexample else None,
        "role": step.role.value,
        "group": step.group,
        "equation": step.equation or None,
        "title": step.title,
        "claim": to_tex(claim) if (claim := step.claim or (step.after and step.after.term)) else None,
        "notes": list(step.notes),
        "detail": verdict.detail,
        "hint": verdict.hint,
        "caret": _place(step.caret) if step.caret else None,
        "points": verdict.points,
        "assumptions": [_fact(fact) for fact in verdict.needs],
        "premises": [_fact(fact) for fact in verdict.premises],
        "side_conditions": [to_tex(condition) for condition in verdict.side_conditions],
        "rests_on": list(step.rests_on),
        "tainted_by": list(entry.tainted_by),
    }


def _fact(fact: Fact) -> dict[str, Any]:
    return {"name": fact.name, "statement": to_tex(fact.statement), "step": fact.step or None}


def _counterexample(example: Counterexample) -> dict[str, Any]:
    return {
        "values": dict(example.values),
        "left": example.left,
        "right": example.right,
        "exact": example.exact,
        "note": example.note,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "steps": list(finding.steps),
        "repair": _repair(finding.repair) if finding.repair else None,
        "rivals": [_repair(rival) for rival in finding.rivals],
        "cause": finding.cause,
        "residual": to_tex(finding.residual) if finding.residual else None,
        "recovers": finding.recovers,
        "reaches": list(finding.reaches),
        "dependents": list(finding.dependents),
    }


def _suspect(suspect: Suspect) -> dict[str, Any]:
    return {
        "rule": suspect.rule,
        "steps": list(suspect.steps),
        **_place(suspect.place),
        "message": suspect.message,
        "unless": to_tex(suspect.unless) if suspect.unless else None,
        "repair": _replacement(suspect.repair) if suspect.repair else None,
        "weight": suspect.weight,
    }


def _repair(repair: Repair) -> dict[str, Any]:
    return {
        **_replacement(repair.replacement),
        "kind": repair.kind,
        "follow_ups": [_replacement(replacement) for replacement in repair.follow_ups],
        "mended": [
            {"id": entry.step.id, "verdict": entry.verdict.status.value, "needs": [f.name for f in entry.verdict.needs]}
            for entry in repair.mended
        ],
    }


def _replacement(replacement: Replacement) -> dict[str, Any]:
    return {**_place(replacement.place), "old": replacement.old, "new": replacement.new}


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        **_place(problem.place),
        "file": problem.file,
        "message": problem.message,
        "fatal": problem.fatal,
        "skips": problem.skips,
    }
