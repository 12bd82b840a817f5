"""Writes the reports to a folder, whole or not at all, and compiles the PDF."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ..symbolic.model.audit import Audit
from .safety import SIGNATURE, inert

_INSTALL = (
    "On Debian or Ubuntu, install texlive-latex-recommended, texlive-fonts-recommended and lmodern; "
    "elsewhere, install TeX Live, MacTeX or MiKTeX."
)
_PASS_SECONDS = 600
_HEAD_BYTES = 400


class ReportError(Exception):
    """A report could not be written or compiled; the message says why and what to do."""


def write(audit: Audit, folder: Path) -> list[Path]:
    """Write report.html and report.tex, with any plots that the latter includes, and return the first two."""
    from . import html, latex

    reports = {"report.html": html.render(audit).encode(), "report.tex": latex.render(audit).encode()}
    store(folder, reports | latex.figures(audit))
    return [folder / name for name in reports]


def compile_pdf(tex: Path) -> Path:
    """Compile in a scratch folder, so that only the finished PDF appears beside `tex`."""
    pdflatex = shutil.which("pdflatex")
    if pdflatex is None:
        raise ReportError(f"cannot make the PDF: pdflatex was not found. {_INSTALL}")
    pdf = tex.with_suffix(".pdf")
    try:
        refuse_foreign(pdf)
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copyfile(tex, Path(scratch, "report.tex"))
            for plot in tex.parent.glob("report-plot-*.pdf"):
                shutil.copyfile(plot, Path(scratch, plot.name))
            _run(pdflatex, scratch, tex)
            store(tex.parent, {pdf.name: Path(scratch, "report.pdf").read_bytes()})
    except OSError as error:
        raise ReportError(inert(f"cannot compile {tex}: {error.strerror}")) from error
    return pdf


def _run(pdflatex: str, folder: str, tex: Path) -> None:
    """One pass is enough: the document has no cross-references to resolve."""
    command = [pdflatex, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    confined = os.environ | {"openin_any": "p", "openout_any": "p"}
    try:
        done = subprocess.run(
            command, cwd=folder, env=confined, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PASS_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ReportError(inert(f"pdflatex did not finish {tex} in {_PASS_SECONDS} seconds")) from None
    if done.returncode:
        log = done.stdout.decode(errors="replace").splitlines()
        cause = next((line[2:] for line in log if line.startswith("! ")), f"exit status {done.returncode}")
        advice = f" {_INSTALL}" if "not found" in cause or "not loadable" in cause else ""
        raise ReportError(inert(f"pdflatex failed on {tex}: {cause}{advice}"))


def refuse_foreign(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if path.is_file() and not path.is_symlink():
        with path.open("rb") as file:
            if SIGNATURE.encode() in file.read(-1 if path.suffix == ".pdf" else _HEAD_BYTES):
                return
    raise ReportError(inert(f"{path} exists and is not a derivlint report; move it, or choose another folder"))


def store(folder: Path, contents: Mapping[str, bytes]) -> None:
    try:
        for name in contents:
            refuse_foreign(folder / name)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".derivlint-", dir=folder) as staging:
            for name, data in contents.items():
                Path(staging, name).write_bytes(data)
            for name in contents:
                Path(staging, name).replace(folder / name)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ReportError(inert(f"cannot write to {folder}: {cause}")) from error
