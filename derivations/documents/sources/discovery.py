"""Which files a list of paths stands for."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from os.path import abspath
from pathlib import Path

from ....symbolic.model.derivation import Problem
from .encoding import decode, describe, read_bytes
from .limits import Refusal
from .loading import FORMATS, format_of, load
from .project import up_to_repository
from .settings import settings_in
from .vocabulary import words

_GENERATED = words("build _build dist _site _book _freeze node_modules site-packages venv __pycache__")
_INCLUDES = re.compile(r"include(?!graphics)|input|import|subfile|documentclass|child|in_header", re.I)


def discover(
    named: Iterable[str | os.PathLike[str]], *, allow_outside: bool = False
) -> tuple[tuple[str, ...], tuple[Problem, ...]]:
    """The files to load, each once, in order. A named file is kept whatever its suffix, and so is `-`."""
    files: dict[str, str] = {}
    problems: list[Problem] = []
    unlisted: list[OSError] = []
    paths = [os.fspath(given) for given in named]
    for path in paths:
        if os.path.isdir(path):
            found = [*filterfalse(os.path.isdir, walk(path, unlisted.append))]
            if not found:
                problems.append(Problem(f"this folder has no documents ({', '.join(FORMATS)})", path, fatal=True))
        elif path == "-" or os.path.lexists(path):
            found = [path]
        else:
            found = []
            problems.append(Problem("no such file or folder", path, fatal=True))
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    problems += [Problem(describe(error), str(error.filename), fatal=True) for error in unlisted]
    included = _included(files, paths, allow_outside) if len(files) > 1 else set()
    return tuple(file for real, file in files.items() if real not in included), tuple(problems)


def walk(folder: str, on_error: Callable[[OSError], None] | None = None) -> Iterator[str]:
    """The folder, and the folders and documents below it that are not hidden, generated, excluded or ignored."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        yield parent
        ignored = _ignoring(Path(parent).resolve())
        folders[:] = sorted(name for name in folders if not _is_skipped(parent, name) and not ignored(name + "/"))
        for name in sorted(names):
            if format_of(name) and not name.startswith(".") and not ignored(name) and not _is_report(parent, name):
                yield os.path.join(parent, name).removeprefix(os.curdir + os.sep)


def folder_of(file: str, paths: Sequence[str]) -> str | None:
    """The widest of the named folders that holds the file."""
    holding = (path for path in paths if os.path.isdir(path) and Path(abspath(file)).is_relative_to(abspath(path)))
    return min(holding, key=lambda path: len(abspath(path)), default=None)


def _is_report(parent: str, name: str) -> bool:
    """One that an earlier run wrote with `--out`."""
    with suppress(Refusal):
        return name == "report.tex" and b"Written by derivlint" in read_bytes(os.path.join(parent, name))[:400]
    return False


def _is_skipped(parent: str, name: str) -> bool:
    return name.startswith(".") or name in _GENERATED or os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))


def _ignoring(folder: Path) -> Callable[[str], bool]:
    """The nearest rule decides, `exclude` before Git's. Those that ignore the folder itself are dropped."""
    import pathspec

    folders = up_to_repository(folder)
    specs = [(above, pathspec.GitIgnoreSpec.from_lines(settings_in(above).exclude)) for above in folders]
    for above in folders:
        if os.path.isfile(file := above / ".gitignore"):
            try:
                spec = pathspec.GitIgnoreSpec.from_lines(file.read_text("utf-8-sig", "replace").splitlines())
            except (ValueError, re.error) as error:
                raise ValueError(f"{file}: {describe(error)}") from None
            specs.append((above, spec))
    rules = []
    for above, spec in specs:
        prefix = "".join(f"{part}/" for part in folder.relative_to(above).parts)
        rules += [] if prefix and spec.match_file(prefix) else [(spec, prefix)]
    return lambda name: next(
        (verdict for spec, prefix in rules if (verdict := spec.check_file(prefix + name).include) is not None), False
    )


def _included(files: dict[str, str], paths: Sequence[str], allow_outside: bool) -> set[str]:
    """Those read as part of another. Of files that include each other, the first is kept."""
    parts = {real: _parts(file, folder_of(file, paths), allow_outside) for real, file in files.items()}
    included: set[str] = set()
    kept: set[str] = set()
    for real in sorted(parts, key=lambda real: -len(parts[real])):
        if real not in included:
            kept.add(real)
            included |= parts[real] - kept
    return included


def _parts(file: str, folder: str | None, allow_outside: bool) -> set[str]:
    try:
        if not format_of(file) or not _INCLUDES.search(decode(read_bytes(file)).raw):
            return set()
    except Refusal:
        return set()  # loading it will say why
    return {os.path.realpath(part) for part in load(file, allow_outside=allow_outside, folder=folder).files[1:]}
