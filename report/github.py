"""The audit as workflow commands, which GitHub Actions shows beside the changed lines."""

from __future__ import annotations

from ..symbolic.model.audit import Audit
from .fingerprints import fresh
from .notices import Notice
from .outline import Outline
from .safety import inert

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(audit: Audit) -> str:
    return "".join(map(_command, fresh(Outline(audit))))


def _command(notice: Notice) -> str:
    properties: dict[str, object] = {"file": notice.file} if notice.file else {}
    if place := notice.place:
        last = place.column + max(place.length, 1) - 1
        properties = {"file": place.file, "line": place.line, "col": place.column, "endColumn": last}
    properties["title"] = f"derivlint: {notice.rule}"
    listed = ",".join(f"{name}={inert(str(value)).translate(_PROPERTY)}" for name, value in properties.items())
    return f"::{_COMMANDS[notice.level]} {listed}::{notice.text().translate(_MESSAGE)}\n"
