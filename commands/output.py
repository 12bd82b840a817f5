"""Prints an audit in the chosen format, and writes its reports."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from ..report.safety import inert
from ..symbolic.model.audit import Audit
from ..symbolic.model.verdict import Status
from .messages import tell

if TYPE_CHECKING:
    from rich.console import RenderableType


def refutes(audit: Audit) -> bool:
    return any(checked.verdict.status is Status.REFUTED for checked in audit.steps)


def print_audit(audit: Audit, format: str, step: str | None, as_text: Callable[[Audit], RenderableType]) -> None:
    if step is not None:
        _print_step(audit, format, step)
    elif format == "text":
        _show(as_text(audit))
    else:
        print_bytes(importlib.import_module(f"..report.{format}", __package__).render(audit))
    sys.stdout.flush()


def print_bytes(data: str | bytes) -> None:
    """Output for other programs is UTF-8 with its line ends untouched, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data.encode(errors="backslashreplace") if isinstance(data, str) else data)
    sys.stdout.buffer.flush()


def print_patch(patch: str) -> None:
    if sys.stdout.isatty():
        print(*map(inert, patch.replace("\r\n", "\n").expandtabs().split("\n")), sep="\n", end="")
    else:
        print_bytes(patch.encode(errors="surrogateescape"))


@contextmanager
def followed_by_reports(audit: Callable[[], Audit], folder: Path | None, pdf: bool, format: str) -> Iterator[None]:
    """Writes the reports once the result is printed, even if its reader has gone, as `head` does."""
    try:
        yield
    except BrokenPipeError:
        if folder:
            _write_reports(audit(), folder, pdf, tell)
        raise
    if folder:
        _write_reports(audit(), folder, pdf, print if format == "text" else tell)


def _write_reports(audit: Audit, folder: Path, pdf: bool, announce: Callable[[str], None]) -> None:
    from ..report import files

    written: list[Path] = []
    try:
        page, tex = written = files.write(audit, folder)
        if pdf:
            written = [page, tex, files.compile_pdf(tex)]
    except files.ReportError as error:
        raise OSError(str(error)) from error
    finally:
        if written:
            announce(inert(f"Wrote {', '.join(map(str, written[:-1]))} and {written[-1]}"))


def _show(renderable: RenderableType) -> None:
    from ..report import terminal

    try:
        terminal.show(renderable)
    except SystemExit:  # Rich's answer to a closed pipe is status 1, which here means a refuted step.
        raise BrokenPipeError from None


def _print_step(audit: Audit, format: str, step: str) -> None:
    from ..report import json, terminal

    try:
        explanation = terminal.explain(audit, step)
    except terminal.UnknownStepError as error:
        raise ValueError(str(error)) from error
    if format == "text":
        _show(explanation)
        return
    whole = json.as_dict(audit)
    part = {
        "steps": [entry for entry in whole["steps"] if entry["id"] == step],
        "findings": [finding for finding in whole["findings"] if step in finding["steps"]],
    }
    print_bytes(dumps(whole | part, indent=2) + "\n")
