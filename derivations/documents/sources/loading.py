"""A file or a text as a `Document`."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from ....symbolic.model.derivation import Problem
from . import limits
from .archives import is_archive, unpack
from .blocks import Display, Document, Formula
from .builder import Builder
from .encoding import Overlay, check_size, decode, read_bytes, readable, size_limit
from .formulas import LATEX
from .limits import Refusal
from .markdown import MarkdownScanner
from .notebook import NotebookSource
from .project import IncludeError, Project, top_of
from .roots import is_main_file, scanner_for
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


def load(
    path: str | os.PathLike[str],
    *,
    allow_outside: bool = False,
    overlay: Overlay | None = None,
    folder: str | None = None,
) -> Document:
    """Reads a file and all it includes. One that cannot be read gives a document with a fatal problem.

    `folder` is the named folder in which the file was found, if it was not named itself.
    """
    name = os.fspath(path)
    try:
        data = read_bytes(name, overlay)
    except Refusal as refusal:
        return _unreadable(name, refusal)
    project = Project(name, top_of(folder or os.path.dirname(name)), allow_outside=allow_outside, overlay=overlay)
    if not project.allows(name):
        return _unreadable(name, Refusal("this is a link that leaves the project's folder (see --allow-outside)"))
    return _document(data, project, search=folder is None)


def load_text(content: str | bytes, name: str = "<stdin>", *, allow_outside: bool = False) -> Document:
    """The suffix of `name` gives the format; failing that, the content does."""
    return _document(content, Project(name, top_of(os.path.dirname(name)), allow_outside=allow_outside, overlay=None))


def _document(content: str | bytes, project: Project, search: bool = False) -> Document:
    name = project.root
    try:
        check_size(len(content), size_limit(name))
        if isinstance(content, bytes) and is_archive(content):
            document = _archived(name, content)
        else:
            text = decode(content).text if isinstance(content, bytes) else readable(content.removeprefix("\ufeff"))
            document = _scanned(text, project, search)
    except Refusal as refusal:
        return _unreadable(name, refusal)
    try:
        return replace(document, settings=project.settings_file())
    except IncludeError as error:
        return replace(document, problems=(*document.problems, Problem(str(error), name, fatal=True)))


def _scanned(text: str, project: Project, search: bool = False) -> Document:
    name, out, own = project.root, Builder(), project
    kind = format_of(name) or _sniff(text)
    source = NotebookSource(name, text) if kind == "notebook" else TextSource(name, text)
    try:
        if kind == "latex":
            scanner = scanner_for(source, project, search)
            out, project = scanner.out, scanner.project
            scanner.scan()
        else:
            MarkdownScanner(source, out, project).scan_page()
    except Refusal as refusal:
        return _unreadable(name, refusal, *out.problems[: limits.PROBLEMS])
    out.end_paragraph()
    files, consulted = tuple(project.files), tuple(project.consulted)
    return Document(name, tuple(out.blocks), tuple(out.problems), files, consulted, chapter=project is not own)


def _archived(name: str, data: bytes) -> Document:
    """Its files go by paths below its own name. The main file is the one that reaches the most text."""
    files, refused = unpack(data)
    top = Path(os.path.realpath(name))
    overlay = {top / member: content for member, content in files.items()}
    project = Project(name, top, allow_outside=False, overlay=overlay)
    problems = [
        Problem(f"the member {member} is refused, as it is a link or would leave the folder", name, skips=True)
        for member in refused[: limits.PROBLEMS]
    ]
    texts = {}
    for path in (os.path.normpath(os.path.join(name, member)) for member in sorted(files) if format_of(member)):
        try:
            texts[path] = project.text(path)
        except IncludeError as error:
            problems.append(Problem(str(error), name, skips=True))
    roots = [path for path, text in texts.items() if format_of(path) == "latex" and is_main_file(text)] or [*texts]
    if not roots:
        raise Refusal(problems[0].message if problems else "the archive holds no LaTeX or Markdown file")
    roots.sort(key=lambda path: -len(texts[path]))
    documents = [_scanned(texts[root], project.for_root(root)) for root in roots[: limits.MAIN_FILES]]
    main = max(documents, key=lambda document: len(document.blocks))
    plain = {other.name for other in documents if not any(isinstance(block, Display) for block in other.blocks)}
    problems += [
        Problem(
            f"{root} is not read, as it is no part of {main.name}; unpack the archive to check it", name, skips=True
        )
        for root in roots
        if root not in main.files and root not in plain
    ]
    return replace(main, name=name, problems=(*main.problems, *problems[: limits.PROBLEMS]), consulted=())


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
