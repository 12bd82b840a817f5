"""Remembers results, so that a second run redoes only what changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from platformdirs import user_cache_dir

from ..symbolic import codec
from ..symbolic.model.runner import UNREACHED, Failure, Meanwhile, Result, Runner, Task
from .keys import key_of
from .store import Store

_TASKS_PER_LOOKUP = 64


class Cached:
    """Wraps another runner, and keeps results in memory and, given a folder, on disk.

    A failure never reaches the disk, since another run may have a longer budget.
    """

    def __init__(self, runner: Runner, folder: Path | None) -> None:
        self._runner = runner
        self._store = Store(folder) if folder else None
        self._known: dict[bytes, Any] = {}

    def __call__(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        label: str,
        *,
        budgets: int = 1,
        meanwhile: Meanwhile | None = None,
    ) -> list[Result | Failure]:
        keys: list[bytes] = []
        handed_out: dict[bytes, None] = {}

        def missing(waiting: Iterator[Task]) -> Iterator[Task]:
            while batch := list(islice(waiting, _TASKS_PER_LOOKUP)):
                batch_keys = [key_of(work, task) for task in batch]
                keys.extend(batch_keys)
                self._recall([key for key in batch_keys if key not in self._known])
                for key, task in zip(batch_keys, batch, strict=True):
                    if key not in self._known and key not in handed_out:
                        handed_out[key] = None
                        yield task

        def keep(results: Mapping[int, Any]) -> None:
            by_key = {key: results.get(position, UNREACHED) for position, key in enumerate(handed_out)}
            if fresh := {key: found for key, found in by_key.items() if key not in self._known and found != UNREACHED}:
                self._remember(fresh)

        def so_far(results: Mapping[int, Any]) -> None:
            keep(results)  # A run that is killed has then not been in vain.
            if meanwhile:
                meanwhile({position: self._known[key] for position, key in enumerate(keys) if key in self._known})

        keep(dict(enumerate(self._runner(work, missing(iter(tasks)), label, budgets=budgets, meanwhile=so_far))))
        return [self._known.get(key, UNREACHED) for key in keys]

    def _recall(self, keys: Collection[bytes]) -> None:
        if self._store is None or not keys:
            return
        decode = cache(codec.decode)  # Many steps have the very same result.
        for key, text in self._store.get(keys).items():
            with suppress(codec.CodecError):
                self._known[key] = decode(text)

    def _remember(self, results: dict[bytes, Any]) -> None:
        self._known |= results
        if self._store is None:
            return
        texts = {}
        for key, result in results.items():
            if not isinstance(result, Failure):
                with suppress(codec.CodecError):
                    texts[key] = codec.encode(result)
        self._store.put(texts)


def default_folder() -> Path:
    """The user's own cache folder. One inside a project could arrive from a stranger, full of false proofs."""
    return Path(os.environ.get("DERIVLINT_CACHE_DIR") or user_cache_dir("derivlint", appauthor=False))
