"""`check --watch`. Polling needs no service, and works on network drives and in containers."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn, TypeAlias

from ..derivations.documents.sources import documents_in
from .messages import complain, tell

Stamp: TypeAlias = tuple[int, int, int]
_PAUSE = 0.2


def watch(paths: Sequence[str], check: Callable[[], Iterable[str]]) -> NoReturn:
    """Runs until Ctrl-C. `check` returns the files that it read."""
    read: Iterable[str] = ()
    while True:
        # Stamped before the check, so that an edit made during it is noticed.
        before = _stamps(paths, read)
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J", end="", flush=True)
        try:
            read = {*read, *check()}
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            complain(error)
        checked = {file: stamp for file, stamp in _stamps((), read).items() if file not in before} | before
        tell(f"[{time.strftime('%H:%M:%S')}] Watching for changes; Ctrl-C stops.")
        _wait_for_change(paths, read, checked)


def _wait_for_change(paths: Sequence[str], read: Iterable[str], checked: dict[str, Stamp | None]) -> None:
    """Returns once the files differ and have come to rest, since editors save in several moves."""
    previous, pause = checked, _PAUSE
    while True:
        time.sleep(pause)
        started = time.monotonic()
        current = _stamps(paths, read)
        if current == previous != checked:
            return
        previous, pause = current, max(_PAUSE, 10 * (time.monotonic() - started))


def _stamps(paths: Sequence[str], read: Iterable[str]) -> dict[str, Stamp | None]:
    files = set(read)
    for path in paths:
        files.update(documents_in(path) if os.path.isdir(path) else [path])
    folders = {folder for file in files for folder in Path(file).absolute().parents}
    files.update(str(folder / "derivlint.toml") for folder in folders)
    return {file: _stamp(file) for file in files}


def _stamp(file: str) -> Stamp | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
