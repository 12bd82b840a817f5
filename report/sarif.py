"""The audit as a SARIF 2.1.0 log, with each repair as a fix."""

from __future__ import annotations

import json
import os
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from .. import __version__
from ..symbolic.model.audit import Audit
from ..symbolic.model.derivation import Place, Replacement
from .details import change
from .fingerprints import VERSION, keyed
from .notices import RULES, Notice
from .outline import Outline
from .phrases import plain

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(audit: Audit) -> str:
    outline = Outline(audit)
    rules = [
        {"id": rule, "shortDescription": {"text": text}, "defaultConfiguration": {"level": level}}
        for rule, (level, text) in RULES.items()
    ]
    unreadable = any(problem.fatal for problem in audit.derivation.problems)
    run = {
        "tool": {"driver": {"name": "derivlint", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": audit.complete and not unreadable}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(notice, key, outline) for key, notice in keyed(outline) if key not in audit.known],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _result(notice: Notice, key: str, outline: Outline) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": notice.rule,
        "ruleIndex": list(RULES).index(notice.rule),
        "level": notice.level,
        "message": _message(notice.text()),
        "partialFingerprints": {f"mathematics/v{VERSION}": key},
    }
    if notice.place:
        result["locations"] = [_location(notice.place)]
    elif notice.file:
        result["locations"] = [{"physicalLocation": {"artifactLocation": _artifact(notice.file)}}]
    elif notice.entry:
        result["locations"] = [{"logicalLocations": [{"name": notice.entry.step.id}]}]
    if finding := notice.finding:
        others = [
            outline.by_id[step_id].step for step_id in finding.steps if outline.by_id[step_id] is not notice.entry
        ]
        result["relatedLocations"] = [
            {"id": number, "message": _message(f"step {step.id} has the same cause"), **_location(step.place)}
            for number, step in enumerate(others)
            if step.place
        ]
        repairs = {each.replacement: each for each in (finding.repair, *finding.rivals) if each}
        result["fixes"] = [_fix(first, *repair.follow_ups) for first, repair in repairs.items() if first.place]
    if suspect := notice.suspect:
        result["rank"] = suspect.weight
        result["fixes"] = [_fix(suspect.repair)] if suspect.repair and suspect.repair.place else []
    return result


def _message(text: str) -> dict[str, str]:
    """In a message, braces would make a placeholder and `[text](target)` a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _artifact(file: str) -> dict[str, str]:
    path = PurePath(file)
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _location(place: Place) -> dict[str, Any]:
    region = {"startLine": place.line, "startColumn": place.column, "endColumn": place.column + max(place.length, 1)}
    return {"physicalLocation": {"artifactLocation": _artifact(place.file), "region": region}}


def _fix(*replacements: Replacement) -> dict[str, Any]:
    by_file: dict[str, list[dict[str, Any]]] = {}
    for replacement in replacements:
        if replacement.place:
            by_file.setdefault(replacement.place.file, []).append(_replacement(replacement, replacement.place))
    changes = [{"artifactLocation": _artifact(file), "replacements": edits} for file, edits in by_file.items()]
    return {"description": _message(plain(change(replacements[0]))), "artifactChanges": changes}


def _replacement(replacement: Replacement, place: Place) -> dict[str, Any]:
    *earlier, last = replacement.old.split("\n")
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.line + len(earlier),
        "endColumn": (1 if earlier else place.column) + len(last),
    }
    return {"deletedRegion": region, "insertedContent": {"text": replacement.new}}
