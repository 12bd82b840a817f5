"""The files that one document may include, and those it has."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import limits
from .encoding import Overlay, decode, read_bytes
from .limits import Refusal
from .text import TextSource


class IncludeError(Exception):
    """One file is left out; the rest of the document is still read."""


class Project:
    def __init__(self, root: str, *, allow_outside: bool, overlay: Overlay | None) -> None:
        self.folder = os.path.dirname(root)
        self.files = {root: None}  # an ordered set
        self._allow_outside = allow_outside
        self._overlay = overlay
        self._open = [os.path.realpath(root)]
        self._includes = 0
        self._characters = 0

    def find(self, name: str, folders: Iterable[str], suffix: str = "") -> str | None:
        names = [name] if name.endswith(suffix) else [name + suffix, name]
        for folder in folders:
            for candidate in names:
                path = os.path.normpath(os.path.join(folder, candidate))
                if os.path.isfile(path):
                    return path
        return None

    @contextmanager
    def include(self, path: str) -> Iterator[TextSource]:
        real = os.path.realpath(path)
        if not self._allow_outside and not Path(real).is_relative_to(os.path.realpath(self.folder)):
            raise IncludeError(f"{path} is not read, as it is outside the document's folder (see --allow-outside)")
        if real in self._open:
            raise IncludeError(f"{path} is not read again, as it includes itself")
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise IncludeError(f"{path} is not read: includes nest deeper than the limit of {limits.INCLUDE_DEPTH}")
        self._count()
        try:
            text = decode(read_bytes(path, self._overlay)).text
        except Refusal as refusal:
            raise IncludeError(f"{path} is not read: {refusal}") from None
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
