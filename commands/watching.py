"""`check --watch`."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from ..derivations.documents.sources import walk
from ..runtime.errors import explanation
from . import complain, tell


def watch(paths: Sequence[str], check: Callable[[], object], consulted: Iterable[str]) -> NoReturn:
    """Runs until Ctrl-C. `check` adds to `consulted` the files that it read or looked for."""
    files = {Path(path) for path in paths if not os.path.isdir(path)}
    while True:
        started = time.time()
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J", end="", flush=True)
        try:
            check()
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            complain(explanation(error))
        files.update(map(Path, consulted))
        _wait(lambda: _watched(files, paths), started)


def _watched(files: set[Path], paths: Sequence[str]) -> set[Path]:
    """The files that matter, with every folder on the way to them."""
    found = set(files)
    with suppress(ValueError):  # The check has reported the faulty settings, which may yet be mended.
        found.update(Path(entry) for path in paths for entry in walk(path))
    found = {name for path in found for name in (path.resolve(), path.parent.resolve() / path.name)}
    found |= {folder for path in found for folder in path.parents}
    return found | {path / "derivlint.toml" for path in found}


def _wait(watched: Callable[[], set[Path]], since: float) -> None:
    import watchfiles

    known, announced = watched(), False
    folders = [path for path in known if os.path.isdir(path) and os.access(path, os.R_OK)]
    for changes in watchfiles.watch(
        *folders, watch_filter=None, recursive=False, rust_timeout=100, yield_on_timeout=True
    ):
        if not announced:  # Only now is the watcher in place, so it has missed any edit made during the check.
            tell(f"[{time.strftime('%H:%M:%S')}] Watching for changes; Ctrl-C stops.")
            announced = True
            if any(os.path.isfile(path) and since < os.path.getctime(path) <= time.time() for path in known):
                return
        changed = {Path(path) for change, path in changes if change != change.modified or not os.path.isdir(path)}
        if changed and changed & (known | watched()):
            return
