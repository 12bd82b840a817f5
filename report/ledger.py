"""The folder of a sweep: one JSON file for each paper, and a table of them all."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..symbolic.model.verdict import Status
from . import files
from .safety import SIGNATURE, inert

SUMMARY = "summary.csv"
CHECKED, PARTIAL, UNREADABLE, FAILED, PENDING = STATUSES = ("checked", "partial", "unreadable", "failed", "pending")

# The last heading marks the table as ours; its column holds the version that checked each paper.
_COLUMNS = ("paper", "status", "steps", *map(str, Status), "findings", "suspects", "error", SIGNATURE)


class Ledger:
    def __init__(self, folder: Path, stamps: Mapping[str, str]) -> None:
        """A paper's stamp covers all on which its result depends. Refuses if another's file is in the way."""
        self._folder, self._stamps = folder, stamps
        self.rows: dict[str, dict[str, Any]] = {name: {"paper": name, "status": PENDING} for name in stamps}
        for name in (SUMMARY, *(f"{name}.json" for name in stamps)):
            files.refuse_foreign(folder / name)
        for name, stamp in stamps.items():
            with suppress(OSError, ValueError, LookupError, TypeError):  # Missing or damaged: it is checked again.
                record = json.loads((folder / f"{name}.json").read_bytes())
                if record["sweep"]["stamp"] == stamp and record["sweep"]["status"] != FAILED:
                    self.rows[name] = _row(record)

    def having(self, status: str) -> list[str]:
        return [name for name, row in self.rows.items() if row["status"] == status]

    def enter(self, name: str, status: str, error: str, result: Mapping[str, Any]) -> None:
        about = {"paper": name, "status": status, "error": error or None, "stamp": self._stamps[name]}
        record = {"generator": SIGNATURE, "sweep": about, **result}
        self.rows[name] = _row(record)
        try:
            files.store(self._folder, {f"{name}.json": json.dumps(record, indent=1).encode() + b"\n"})
        except files.ReportError as problem:
            self.rows[name] |= {"status": FAILED, "error": str(problem)}

    def write_summary(self) -> Path:
        table = csv.DictWriter(text := io.StringIO(), _COLUMNS, lineterminator="\n")
        table.writeheader()
        table.writerows({column: _cell(value) for column, value in row.items()} for row in self.rows.values())
        files.store(self._folder, {SUMMARY: text.getvalue().encode()})
        return self._folder / SUMMARY


def _row(record: Mapping[str, Any]) -> dict[str, Any]:
    row = {column: record["sweep"][column] for column in ("paper", "status", "error")}
    if "summary" in record:
        row |= {status: record["summary"]["verdicts"][status] for status in map(str, Status)}
        row |= {column: len(record[column]) for column in ("steps", "findings", "suspects")}
        row[SIGNATURE] = record["version"]
    return row


def _cell(value: object) -> object:
    """A spreadsheet would run a name such as `=CMD(…)` as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * inert(value).lstrip().startswith(("=", "+", "-", "@")) + inert(value)
