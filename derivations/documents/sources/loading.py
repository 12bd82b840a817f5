"""A file or a text as a `Document`."""

from __future__ import annotations

import os
import re

from ....symbolic.model.derivation import Problem
from . import limits
from .blocks import Document, Formula
from .builder import Builder
from .encoding import Overlay, check_size, decode, read_bytes, readable, size_limit
from .formulas import LATEX
from .latex import LatexScanner
from .limits import Refusal
from .markdown import MarkdownScanner
from .notebook import NotebookSource
from .project import Project
from .text import TextSource

FORMATS = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd", ".myst", ".mdx"), "markdown"),
    ".ipynb": "notebook",
}

_NOTEBOOK = re.compile(r'\s*+\{\s*+"(?:cells|metadata|nbformat\w*)"\s*+:')
_WHOLE_LATEX = re.compile(r"^[ \t]*+\\(?:documentclass|begin\{document\})", re.M)
_FENCE = re.compile(r"^(?:```|~~~|:::)", re.M)
_LATEX = re.compile(
    r"^[ \t]*+%|\\(?:(?:sub)*section|chapter|usepackage|input|include|emph|item|cite|iffalse|verb|newenvironment)\b"
    r"|\\begin\{(?:verbatim|comment|theorem|lemma|proof|document)\}|^\\(?:newcommand|def|Declare)|\w~[$\\]",
    re.M,
)
_MARKDOWN = re.compile(r"\A---$|^#{1,6} |\*\*\w|<!--|\w\]\([\w/#]++[.:/)]|^> |(?<!`)`[^`'\n]++`", re.M)


def load(path: str | os.PathLike[str], *, allow_outside: bool = False, overlay: Overlay | None = None) -> Document:
    """Reads a file and all it includes. One that cannot be read gives a document with a fatal problem."""
    name = os.fspath(path)
    try:
        data = read_bytes(name, overlay)
    except Refusal as refusal:
        return _unreadable(name, refusal)
    return load_text(data, name, allow_outside=allow_outside, overlay=overlay)


def load_text(
    content: str | bytes, name: str = "<stdin>", *, allow_outside: bool = False, overlay: Overlay | None = None
) -> Document:
    """The suffix of `name` gives the format; failing that, the content does."""
    out = Builder()
    try:
        check_size(len(content), size_limit(name))
        text = decode(content).text if isinstance(content, bytes) else readable(content.removeprefix("\ufeff"))
        kind = format_of(name) or _sniff(text)
        source = NotebookSource(name, text) if kind == "notebook" else TextSource(name, text)
    except Refusal as refusal:
        return _unreadable(name, refusal)
    project = Project(name, allow_outside=allow_outside, overlay=overlay)
    try:
        if kind == "latex":
            LatexScanner(source, out, project).scan()
        else:
            MarkdownScanner(source, out, project).scan(source.cells if isinstance(source, NotebookSource) else None)
    except Refusal as refusal:
        return _unreadable(name, refusal, *out.problems[: limits.PROBLEMS])
    out.end_paragraph()
    return Document(name, tuple(out.blocks), tuple(out.problems), tuple(project.files))


def math(text: str, name: str) -> Formula:
    """A formula that stands alone, without delimiters."""
    source = TextSource(name, readable(text))
    try:
        return Builder().formula(source, 0, len(source.text), LATEX.lex(source.text, 0))
    except Refusal as refusal:
        return Formula(source, 0, len(source.text), (), lambda _: (), error=Problem(str(refusal), name))


def format_of(name: str) -> str:
    return FORMATS.get(os.path.splitext(name)[1].lower(), "")


def _sniff(text: str) -> str:
    if _NOTEBOOK.match(text):
        return "notebook"
    if _FENCE.search(text):
        return "markdown"
    if _WHOLE_LATEX.search(text):
        return "latex"
    latex, markdown = len(_LATEX.findall(text)), len(_MARKDOWN.findall(text))
    return "markdown" if markdown > latex or (markdown == latex and "$$" in text) else "latex"


def _unreadable(name: str, refusal: Refusal, *earlier: Problem) -> Document:
    return Document(name, (), (*earlier, Problem(str(refusal), name, fatal=True)), (name,))
