"""Reads a chapter as its main file would: with that file's macros, counters and folders."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from . import limits
from .builder import Builder
from .declarations import Declarations
from .encoding import decode, read_bytes
from .latex import ChapterReached, LatexScanner
from .limits import Refusal
from .project import IncludeError, Project
from .text import TextSource

WHOLE_DOCUMENT = re.compile(r"^[^%\n]{0,200}?\\(?:documentclass|begin\{document\})", re.M)
_PART_CLASS = re.compile(r"\\documentclass(?:\[[^\]]{0,500}\])?\s*+\{(?:subfiles|standalone)\}")
_NAMED_ROOT = re.compile(
    r"^%[ \t]*+![ \t]*+tex[ \t]++root[ \t]*+=[ \t]*+(?P<comment>[^\n]{1,500})"
    r"|^[ \t]*+\\documentclass\[(?P<option>[^\]\n]{1,500})\]\{subfiles\}",
    re.M | re.I,
)


def is_main_file(text: str) -> bool:
    return bool(WHOLE_DOCUMENT.search(text)) and not _PART_CLASS.search(text)


def scanner_for(source: TextSource, project: Project, search: bool) -> LatexScanner:
    """With `search`, a fragment that names no main file is looked for in those nearby."""
    alone = LatexScanner(source, Builder(), project)
    if is_main_file(source.text):
        return alone
    if named := _NAMED_ROOT.search(source.text):
        name = (named["comment"] or named["option"]).strip(' \t"')
        root = project.find(name, [project.folder], ".tex")
        try:
            if root is None:
                raise IncludeError(f"the main file {name} was not found")
            if os.path.realpath(root) != os.path.realpath(source.name):
                return _within(root, source, project)[0]
        except (IncludeError, Refusal) as error:
            alone.out.problem(source, str(error), *named.span())
    elif search:
        including = []
        for root in _main_files_near(project):
            with suppress(IncludeError, Refusal):
                scanner, reached = _within(root, source, project)
                including += [(root, scanner)] if reached else []
        if len(including) == 1:
            return including[0][1]
        if including:
            roots = " and ".join(root for root, _ in including[:2])
            alone.out.problem(source, f"both {roots} include this file; name one in `% !TEX root = …`", 0, 1)
    return alone


def _main_files_near(project: Project) -> list[str]:
    found = []
    for file in (file for folder in project.folders_above() for file in sorted(Path(folder).glob("*.tex"))):
        with suppress(OSError, Refusal):
            if (not file.is_symlink() or project.allows(file)) and _may_include(
                file.absolute(), file.stat().st_ctime_ns
            ):
                found.append(str(file))
    return found[: limits.MAIN_FILES]


@lru_cache(limits.INCLUDES)
def _may_include(file: Path, changed: int) -> bool:
    """Remembered, since each of many fragments in a folder asks about all the others."""
    text = decode(read_bytes(str(file))).text
    return is_main_file(text) and bool(re.search("input|include|import|subfile", text, re.I))


def _within(root: str, chapter: TextSource, project: Project) -> tuple[LatexScanner, bool]:
    """Scans the main file up to the chapter, and tells whether it got there."""
    whole, out = project.for_root(root), Builder()
    declared = Declarations(chapter=os.path.realpath(chapter.name))
    imports, reached = tuple[str, ...](), False
    try:
        LatexScanner(TextSource(root, whole.text(root)), out, whole, declared).scan()
    except ChapterReached as stop:
        imports, reached = stop.imports, True
    out.end_paragraph()
    out.blocks.clear()
    # What went wrong in the preamble may have cost the chapter a macro.
    out.problems[:] = [replace(problem, skips=False) for problem in out.problems[: declared.preamble_problems]]
    declared.chapter, declared.statements.unlabelled = "", None
    declared.statements.restatable.clear()
    whole.narrow_to(chapter.name)
    return LatexScanner(chapter, out, whole, declared, imports), reached
