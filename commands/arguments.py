"""The arguments of each subcommand. This module imports nothing slow, which keeps `--help` quick."""

from __future__ import annotations

import argparse
import math
import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..runtime.defaults import TIMEOUT

REPORT_FOLDER = Path("derivlint-report")

# The short exponent keeps `1e999999999` from being worked out.
_NUMBER = re.compile(r"[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")
_LONGEST_NUMBER = 100


def check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a document, a folder, an archive, - for stdin, or a .py derivation (which is run); "
        "default: `main` in derivlint.toml",
    )
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("-v", "--verbose", action="store_true", help="show every step, with its verdict")
    amount.add_argument("-q", "--quiet", action="store_true", help="print only findings and suspects")
    parser.add_argument("--progress", action="store_true", help="log progress and early findings on stderr")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    parser.add_argument("--allow-outside", action="store_true", help="read files outside the project's folder")
    _add_output_options(parser, ("text", "json", "sarif", "github", "markdown"), "default: no reports")

    suspects = parser.add_argument_group("suspects")
    suspects.add_argument("--strict", action="store_true", help="exit with status 1 if there is a suspect, too")
    suspects.add_argument(
        "--disable",
        action="extend",
        type=lambda text: [name.strip() for name in text.split(",")],
        default=[],
        metavar="RULE,...",
        help="report no suspects of these rules",
    )

    baseline = parser.add_argument_group("baseline").add_mutually_exclusive_group()
    baseline.add_argument("--baseline", type=Path, metavar="FILE", help="report only what this file does not list")
    baseline.add_argument("--write-baseline", type=Path, metavar="FILE", help="accept all that is reported today")
    baseline.add_argument("--no-baseline", action="store_true", help="ignore the one that derivlint.toml names")

    repairs = parser.add_argument_group("repairs").add_mutually_exclusive_group()
    repairs.add_argument("--diff", action="store_true", help="print what --fix would change, as a patch")
    repairs.add_argument("--fix", action="store_true", help="apply the unambiguous repairs, and check again")

    limits = _add_budget_options(parser)
    parser.set_defaults(timeout=None)  # derivlint.toml may have one
    limits.add_argument(
        "--budget", type=_seconds, metavar="SECONDS", help="end the whole run by then; cheap steps go first"
    )
    _add_cache_options(limits)


def lsp(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="show only findings, suspects and unreadable files")
    parser.add_argument("--allow-outside", action="store_true", help="read files outside the project's folder")
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors pass it")
    _add_cache_options(_add_budget_options(parser, jobs=2))
    parser.set_defaults(timeout=None)


def sweep(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run the same command again to resume. Example: derivlint sweep submissions --out results"
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="holds an archive or a subfolder for each paper")
    add("--out", type=Path, required=True, metavar="DIR", help="write a JSON file for each paper, and summary.csv")
    add("--scheduler", metavar="ADDRESS", help="use this Dask cluster, whose workers see FOLDER at the same path")
    _add_budget_options(parser).add_argument(
        "--budget", type=_seconds, default=600.0, metavar="SECONDS", help="time for each paper (default: 600)"
    )


def audit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if a step is refuted")
    default = f"default: {REPORT_FOLDER}; none with --step or --format json"
    _add_output_options(parser, ("text", "json"), default)
    _add_cache_options(_add_budget_options(parser, jobs=2))  # More would add memory, and save little time.


def rate(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Numbers are read exactly. Example: derivlint rate --epsilon 1/4 --sigma 1.1 --r 1/2"
    known = parser.add_mutually_exclusive_group(required=True)
    known.add_argument(
        "--epsilon",
        type=_exact_number,
        metavar="RATE",
        help="share of positives lost to selection and flipping; gives theta",
    )
    known.add_argument(
        "--theta", type=_exact_number, metavar="RATE", help="rate of flips among positives; gives epsilon"
    )
    parser.add_argument(
        "--sigma", type=_exact_number, required=True, help="selection takes the share of positives from r to r/sigma"
    )
    parser.add_argument(
        "--r", type=_exact_number, required=True, help="the group's share of positives before selection"
    )
    general = parser.add_argument_group("rates of the negatives", "Give both, or neither to take them as equal.")
    general.add_argument("--epsilon-plus", type=_exact_number, metavar="RATE", help="their combined rate")
    general.add_argument("--theta-plus", type=_exact_number, metavar="RATE", help="their flip rate")


def generate(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: derivlint generate --seed 1 --out train.csv"
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help="a .csv or .npz file (default: CSV on standard output)")
    add("--force", action="store_true", help="replace FILE if it exists")
    add("--seed", type=_seed, metavar="N", help="the same seed gives the same data (default: a new one, reported)")
    add("--weights-seed", type=_seed, metavar="N", help="use the weights of seed N, as a test set must")
    add = parser.add_argument_group("the data").add_argument
    add("--n-samples", type=int, metavar="N", help="rows, before selection (default: 2000)")
    add("--n-features", type=int, metavar="N", help="features (default: 14)")
    add("--protected-share", type=_exact_number, metavar="P", help="chance that a = 1 (default: 0.1)")
    add("--rarity", type=_exact_number, metavar="R", help="feature j is 1 with chance (j+1)^-R (default: 0.5)")
    add = parser.add_argument_group("the bias").add_argument
    add("--flip", type=_exact_number, metavar="P", help="chance of a flip where z = a (default: 0.5)")
    pair: dict[str, Any] = {"type": _exact_number, "nargs": 2, "metavar": ("P0", "P1")}
    add("--theta-plus", **pair, help="instead of --flip: chance of a flip from 0 to 1, in groups 0 and 1")
    add("--theta-minus", **pair, help="instead of --flip: chance of a flip from 1 to 0, in groups 0 and 1")
    add("--selection-bias", type=_exact_number, metavar="SIGMA", help="divide group 1's share of positives by this")


def _add_output_options(parser: argparse.ArgumentParser, formats: tuple[str, ...], out_default: str) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=formats, default="text", help="what to print on stdout (default: text)")
    group.add_argument("--step", metavar="ID", help="explain one step in full")
    group.add_argument(
        "--out", type=Path, metavar="DIR", help=f"write the HTML and LaTeX reports to this folder ({out_default})"
    )
    group.add_argument("--pdf", action="store_true", help="write the reports, and compile the LaTeX with pdflatex")


def _add_budget_options(parser: argparse.ArgumentParser, jobs: int | None = None) -> argparse._ArgumentGroup:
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


def _add_cache_options(group: argparse._ArgumentGroup) -> None:
    cache = group.add_mutually_exclusive_group()
    cache.add_argument("--no-cache", action="store_true", help="neither read nor write stored results")
    cache.add_argument("--cache-dir", type=Path, metavar="DIR", help="store results here, not in the user's cache")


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


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not {text!r}")
    return int(text)


def _exact_number(text: str) -> Fraction:
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError(f"expected a decimal such as 0.25 or a fraction such as 1/4, not {text!r}")
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise argparse.ArgumentTypeError(f"{text!r} divides by zero") from None
