"""Replacements as a patch, or written into their files."""

from __future__ import annotations

import difflib
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ....symbolic.model.derivation import Place, Replacement
from .encoding import LINE_END, Decoded, Overlay, decode, describe, read_bytes, readable
from .limits import Refusal


class EditError(ValueError):
    """The edits were not made; the message names the file and the cause."""


@dataclass(frozen=True)
class _Change:
    name: str
    before: bytes
    after: bytes


@dataclass(frozen=True)
class Draft:
    """Edits held in memory, so that they can be checked before any file is touched."""

    _changes: Mapping[Path, _Change] = field(default_factory=dict)

    @property
    def overlay(self) -> Overlay:
        """For `load`."""
        return {path: change.after for path, change in self._changes.items()}

    def edited(self, replacements: Iterable[Replacement]) -> Draft:
        """A new draft with these edits too. Their places count in this draft's text."""
        changes = dict(self._changes)
        for path, edits in _by_file(replacements).items():
            name = edits[0][0].file
            with _naming(name):
                present = read_bytes(name, self.overlay)
                decoded = decode(present)
                original = changes[path].before if path in changes else present
                changes[path] = _Change(name, original, decoded.encode(_edited(decoded, edits)))
        return Draft({path: change for path, change in changes.items() if change.after != change.before})

    def diff(self) -> str:
        """A patch for `git apply` or `patch -p1`. Write it as UTF-8 with `surrogateescape`, line ends untouched."""
        return "".join(line for path, change in self._changes.items() for line in _patch(path, change))

    def write(self) -> tuple[str, ...]:
        """Replaces the files once all are ready beside them, and returns their names."""
        with ExitStack() as cleanup:
            ready = {path: _beside(path, change, cleanup) for path, change in self._changes.items()}
            for path, change in self._changes.items():
                with _naming(change.name):
                    os.replace(ready[path], path)
        return tuple(change.name for change in self._changes.values())


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise EditError(f"{name}: {refusal}") from None
    except OSError as error:
        raise EditError(f"{name}: {describe(error)}") from None
    except UnicodeEncodeError as error:
        raise EditError(f"{name}: the file's encoding has no `{error.object[error.start]}`") from None


def _beside(path: Path, change: _Change, cleanup: ExitStack) -> str:
    """A temporary file with the new content and the old permissions."""
    with _naming(change.name):
        if read_bytes(str(path)) != change.before:
            raise Refusal("the file has changed since it was checked")
        status = path.stat()
        if not os.access(path, os.W_OK) or not status.st_mode & 0o222:
            raise Refusal("the file is read-only")
        descriptor, temporary = tempfile.mkstemp(prefix=".derivlint-", dir=path.parent)
        cleanup.callback(Path(temporary).unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as file:
            file.write(change.after)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError, AttributeError):  # not every user, or system, can set an owner
            os.chown(temporary, status.st_uid, status.st_gid)
        shutil.copymode(path, temporary)
    return temporary


def _by_file(replacements: Iterable[Replacement]) -> dict[Path, list[tuple[Place, Replacement]]]:
    files: dict[Path, list[tuple[Place, Replacement]]] = {}
    for replacement in replacements:
        if replacement.place is None:
            raise EditError(f"`{replacement.old}` has no place in a file")
        files.setdefault(Path(os.path.realpath(replacement.place.file)), []).append((replacement.place, replacement))
    return files


def _edited(decoded: Decoded, edits: list[tuple[Place, Replacement]]) -> str:
    raw = decoded.raw
    starts = [0, *(match.end() for match in LINE_END.finditer(raw))]
    spans = {(*_span(raw, starts, place, edit.old), edit.new): place for place, edit in edits}
    pieces, position, previous = [], 0, -1
    for (start, end, new), place in sorted(spans.items(), key=lambda item: item[0]):
        if start < position or start == previous:
            raise EditError(f"{place.file}:{place.line}:{place.column}: two edits overlap here")
        pieces += [raw[position:start], _with_line_ends(new, raw, start)]
        position, previous = end, start
    return "".join([*pieces, raw[position:]])


def _span(raw: str, starts: list[int], place: Place, old: str) -> tuple[int, int]:
    if 1 <= place.line <= len(starts):
        start = end = starts[place.line - 1] + place.column - 1
        for _ in old:
            end += 2 if raw.startswith("\r\n", end) else 1
        on_line = start <= len(raw) and not LINE_END.search(raw, starts[place.line - 1], start)
        if on_line and readable(raw[start:end]) == old:
            return start, end
    raise EditError(f"{place.file}:{place.line}:{place.column}: the text here is no longer `{old}`")


def _with_line_ends(new: str, raw: str, start: int) -> str:
    """Each line of `new` ends as the line that it replaces did."""
    ends = (match[0] for match in LINE_END.finditer(raw, start))
    first = LINE_END.search(raw)
    return re.sub("\n", lambda _: next(ends, first[0] if first else "\n"), new)


def _patch(path: Path, change: _Change) -> Iterator[str]:
    name = os.path.relpath(path)
    name = (str(path).lstrip(os.sep) if name.startswith(os.pardir + os.sep) else name).replace(os.sep, "/")
    before, after = _lines(change.before), _lines(change.after)
    for line in difflib.unified_diff(before, after, _quoted(f"a/{name}"), _quoted(f"b/{name}")):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _lines(data: bytes) -> list[str]:
    """As a patch tool sees them. Such tools take no UTF-16, so that is shown as text to be read."""
    text = decode(data).raw if b"\0" in data else data.decode("utf-8", "surrogateescape")
    return io.StringIO(text, newline="\n").readlines()


def _quoted(name: str) -> str:
    if name.isprintable() and not re.search(r'["\\]', name):
        return name + "\t" * (" " in name)
    escaped = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in os.fsencode(name))
    return f'"{"".join(escaped)}"'
