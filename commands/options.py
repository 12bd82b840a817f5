"""Options that `audit` and `check` share."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

from ..runtime.defaults import TIMEOUT

REPORT_FOLDER = Path("derivlint-report")


def add_output_options(parser: argparse.ArgumentParser, formats: tuple[str, ...], out_default: str) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=formats, default="text", help="what to print on stdout (default: text)")
    group.add_argument("--step", metavar="ID", help="explain one step in full")
    group.add_argument(
        "--out", type=Path, metavar="DIR", help=f"write the HTML and LaTeX reports to this folder ({out_default})"
    )
    group.add_argument("--pdf", action="store_true", help="write the reports, and compile the LaTeX with pdflatex")


def add_budget_options(parser: argparse.ArgumentParser, jobs: int | None = None) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("speed and limits")
    group.add_argument(
        "-j",
        "--jobs",
        type=_count,
        default=jobs,
        metavar="N",
        help=f"worker processes (default: {jobs or 'one for each core'})",
    )
    group.add_argument(
        "--timeout",
        type=_seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"processor time for each step (default: {TIMEOUT:g})",
    )
    return group


def report_folder(arguments: argparse.Namespace, by_default: bool = False) -> Path | None:
    folder: Path | None = arguments.out or (REPORT_FOLDER if arguments.pdf or by_default else None)
    if folder and folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: the reports need a folder, and this is a file")
    return folder


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"expected a positive number of seconds, not {text!r}")
    return seconds
