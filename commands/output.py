"""Prints an audit in the chosen format, and writes its reports."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path

from ..report import files, fingerprints, github, json, markdown, sarif
from ..report.outline import Outline
from ..report.safety import inert
from ..symbolic.model.audit import Audit
from ..symbolic.model.verdict import Status
from . import tell


def refutes(audit: Audit) -> bool:
    """Other than the steps that a baseline lists."""
    known = fingerprints.known_to_be_false(Outline(audit))
    return any(each.verdict.status is Status.REFUTED and each.step.id not in known for each in audit.steps)


def print_audit(
    audit: Audit, format: str, step: str | None, *, summary: bool = False, verbose: bool = False, quiet: bool = False
) -> None:
    if format != "text" and step is None:
        print_bytes({"json": json, "sarif": sarif, "github": github, "markdown": markdown}[format].render(audit))
        return
    from ..report import terminal  # It loads Rich.

    try:
        if quiet:
            terminal.show(terminal.findings(audit))
        elif step is None:
            terminal.show(terminal.summary(audit) if summary else terminal.diagnostics(audit, verbose=verbose))
        elif format == "text":
            terminal.show(terminal.explain(audit, step))
        else:
            terminal.explain(audit, step)  # It says which ids there are, if this is none of them.
            _print_step(audit, step)
    except terminal.UnknownStepError as error:
        raise ValueError(str(error)) from error
    except SystemExit:  # Rich's answer to a closed pipe is status 1, which here means a refuted step.
        raise BrokenPipeError from None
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


def _print_step(audit: Audit, step: str) -> None:
    whole = json.as_dict(audit)
    part = {
        "steps": [entry for entry in whole["steps"] if entry["id"] == step],
        "findings": [finding for finding in whole["findings"] if step in finding["steps"]],
        "suspects": [suspect for suspect in whole["suspects"] if step in suspect["steps"]],
    }
    print_bytes(dumps(whole | part, indent=2) + "\n")
