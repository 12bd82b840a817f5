"""The files that one document may read, and those it has."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import limits
from .encoding import Overlay, decode, read_bytes
from .limits import Refusal
from .text import TextSource

SETTINGS_FILE = "derivlint.toml"


class IncludeError(Exception):
    """One file is left out; the rest of the document is still read."""


def up_to_repository(folder: str | Path) -> list[Path]:
    """The folder and those above it, as far as the top of its Git repository if it has one."""
    start = Path(os.path.realpath(folder))
    folders = [start, *start.parents]
    return folders[: next((n for n, above in enumerate(folders, 1) if os.path.exists(above / ".git")), None)]


def top_of(named: str) -> Path:
    """The project's folder: the top of the Git repository, or else the folder that was named."""
    folders = up_to_repository(named)
    return folders[-1] if os.path.exists(folders[-1] / ".git") else folders[0]


class Project:
    def __init__(self, root: str, top: Path, *, allow_outside: bool, overlay: Overlay | None) -> None:
        self.root, self.top = root, top
        self.folder = os.path.dirname(root)
        self.files = {root: None}  # an ordered set
        self.consulted: dict[str, None] = {}
        self._allow_outside = allow_outside
        self._overlay = overlay or {}
        self._open = [os.path.realpath(root)]
        self._includes = 0
        self._characters = 0

    def for_root(self, root: str) -> Project:
        return Project(root, self.top, allow_outside=self._allow_outside, overlay=self._overlay)

    def allows(self, path: str | Path) -> bool:
        return self._allow_outside or Path(os.path.realpath(path)).is_relative_to(self.top)

    def folders_above(self) -> list[str]:
        """The root's folder and those above it that may be read, spelled as the root is."""
        count = min(len(up_to_repository(self.folder)), limits.FOLDERS_ABOVE + 1)
        folders = (os.path.normpath(os.path.join(self.folder, *[os.pardir] * n)) for n in range(count))
        return [folder for folder in folders if self.allows(folder)]

    def find(self, name: str, folders: Iterable[str], suffix: str = "") -> str | None:
        names = [name] if name.endswith(suffix) else [name + suffix, name]
        paths = [os.path.normpath(os.path.join(folder, own)) for folder in folders for own in names if "\0" not in own]
        for path in paths:
            if os.path.isfile(path) or (self._overlay and Path(os.path.realpath(path)) in self._overlay):
                return path
        self.consulted |= dict.fromkeys(paths[:4])
        return None

    def text(self, path: str) -> str:
        if not self.allows(path):
            raise IncludeError(f"{path} is not read, as it is outside the project's folder (see --allow-outside)")
        try:
            return decode(read_bytes(path, self._overlay)).text
        except Refusal as refusal:
            raise IncludeError(f"{path} is not read: {refusal}") from None

    @contextmanager
    def include(self, path: str) -> Iterator[TextSource]:
        real = os.path.realpath(path)
        if real in self._open:
            raise IncludeError(f"{path} is not read again, as it includes itself")
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise IncludeError(f"{path} is not read: includes nest deeper than the limit of {limits.INCLUDE_DEPTH}")
        self._count()
        text = self.text(path)
        self._characters += len(text)
        self.files[path] = None
        self._open.append(real)
        try:
            yield TextSource(path, text)
        finally:
            self._open.pop()

    def _count(self) -> None:
        self._includes += 1
        if self._includes > limits.INCLUDES:
            raise Refusal(f"the document includes files more often than the limit of {limits.INCLUDES:,} times")
        if self._characters > limits.DOCUMENT_CHARACTERS:
            raise Refusal(f"the included files exceed the limit of {limits.DOCUMENT_CHARACTERS:,} characters")

    def narrow_to(self, chapter: str) -> None:
        """What was read so far was only its setting."""
        self.consulted |= self.files
        self.files, self._open = {chapter: None}, [os.path.realpath(chapter)]

    def settings_file(self) -> Path | None:
        """The nearest one, from the root's folder up to the top of its repository."""
        for folder in up_to_repository(self.folder):
            if os.path.isfile(file := folder / SETTINGS_FILE):
                if not (self.allows(file) or file.resolve().is_relative_to(folder)):
                    raise IncludeError(
                        f"{file} is not read, as it links out of the project's folder (see --allow-outside)"
                    )
                return file
        return None
