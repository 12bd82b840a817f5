"""`derivlint sweep`: each archive or subfolder of a folder as one paper, on a Dask cluster."""

import argparse
import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import __version__
from ..derivations.documents.sources.archives import is_archive
from ..report.files import ReportError
from ..report.ledger import CHECKED, FAILED, PARTIAL, PENDING, STATUSES, UNREADABLE, Ledger
from ..report.phrases import counted
from ..report.safety import inert
from ..runtime import cluster
from . import ERROR, INCOMPLETE, OK, REFUTED, tell

_ARCHIVES = (".zip", ".tar", ".tgz", ".gz")
_MOST_NAMED = 5


def run(arguments: argparse.Namespace) -> int:
    if arguments.scheduler is not None and arguments.jobs:
        raise ValueError("--jobs cannot be used with --scheduler, whose workers decide it")
    limits = [__version__, arguments.timeout, arguments.budget]
    stamps = {paper.name: _stamp(paper, limits) for paper in _papers(arguments.folder, arguments.out)}
    try:
        ledger = Ledger(arguments.out, stamps)
        summary = ledger.write_summary()
        try:
            _check(ledger, arguments)
        finally:
            ledger.write_summary()
    except ReportError as error:
        raise OSError(str(error)) from error
    counts = {status: len(ledger.having(status)) for status in STATUSES}
    refuted, suspect = (sum(bool(row.get(key)) for row in ledger.rows.values()) for key in ("refuted", "suspects"))
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    print(f"{counted(len(stamps), 'paper')}: {tally}; {refuted:,} with a refuted step, {suspect:,} with a suspect.")
    print(inert(f"Wrote {summary}, and beside it a JSON file for each paper."))
    if counts[FAILED] or counts[UNREADABLE]:
        return ERROR
    return REFUTED if refuted else INCOMPLETE if counts[PARTIAL] else OK


def _papers(folder: Path, out: Path) -> list[Path]:
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    inside = out.resolve()
    if inside == folder.resolve() or any(entry.resolve() in inside.parents for entry in entries):
        raise ValueError(f"{out}: the results cannot go among the papers' files; give them a folder of their own")
    papers = [entry for entry in entries if entry.resolve() != inside and _is_paper(entry)]
    if others := sorted({entry.name for entry in entries} - {paper.name for paper in papers}):
        named = ", ".join(others[:_MOST_NAMED]) + f" and {len(others) - _MOST_NAMED:,} more" * bool(
            others[_MOST_NAMED:]
        )
        tell(inert(f"Not taken as papers: {named}"))
    if not papers:
        raise ValueError(f"{folder}: this folder holds no archive and no subfolder; for one paper, use `check`")
    return papers


def _is_paper(entry: Path) -> bool:
    """A download from arXiv may have no suffix. `check` would run a file named *.py, whatever it holds."""
    if entry.is_dir() or entry.suffix.lower() in _ARCHIVES:
        return True
    return entry.suffix != ".py" and entry.name != "-" and _is_archive(entry)


def _is_archive(entry: Path) -> bool:
    with suppress(OSError):
        if entry.is_file():
            with entry.open("rb") as file:
                return is_archive(file.read(512))
    return False


def _stamp(paper: Path, limits: list[Any]) -> str:
    """Sizes and times stand for the content, so that resuming need not read every paper."""
    found = [os.path.join(parent, name) for parent, _, names in os.walk(paper) for name in names] or [str(paper)]
    marks = []
    for file in sorted(found):
        with suppress(OSError):
            marks.append((os.path.relpath(file, paper), (status := os.stat(file)).st_size, status.st_mtime_ns))
    return hashlib.sha256(json.dumps([limits, marks]).encode()).hexdigest()[:32]


def _check(ledger: Ledger, arguments: argparse.Namespace) -> None:
    names, total = ledger.having(PENDING), len(ledger.rows)
    if earlier := total - len(names):
        tell(f"Resuming: {earlier:,} of {counted(total, 'paper')} need no second check.")
    if not names:
        return
    with cluster.connected(arguments.scheduler, arguments.jobs) as client:
        if not client.nthreads():
            tell("The cluster has no worker yet; waiting for one.")
        folder = str(arguments.folder.resolve())
        results = cluster.check_papers(client, names, folder, arguments.timeout, arguments.budget)
        for done, (name, checked) in enumerate(results, earlier + 1):
            status, error, result = _outcome(checked)
            paper = arguments.folder / name
            if status == CHECKED and not (result["steps"] or paper.is_dir() or _is_archive(paper)):
                status, error = UNREADABLE, "it is named as an archive, and is none"  # such as a failed download
            ledger.enter(name, status, error, result)
            row = ledger.rows[name]
            found = row["error"] or ", ".join(counted(row[f"{noun}s"], noun) for noun in ("step", "finding", "suspect"))
            tell(inert(f"[{done}/{total}] {name}: {row['status']}: {found}"))


def _outcome(checked: cluster.Checked) -> tuple[str, str, dict[str, Any]]:
    try:
        result = json.loads(checked.output)
    except ValueError:
        return FAILED, checked.error, {}
    if checked.status not in (OK, REFUTED, ERROR, INCOMPLETE):  # An interrupted check prints what it has.
        return FAILED, checked.error, {}
    fatal = "; ".join(f"{each['file']}: {each['message']}" for each in result["problems"] if each["fatal"])
    if fatal and not result["steps"]:
        return UNREADABLE, fatal, result
    if fatal or not result["complete"]:
        return PARTIAL, fatal or "the budget ran out", result
    return CHECKED, "", result
